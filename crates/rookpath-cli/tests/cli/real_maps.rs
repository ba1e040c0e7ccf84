//! Files made by others, against answers that were found without rookpath.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use crate::support::{Ran, command, finish};

fn data() -> PathBuf {
    std::env::var_os("ROOKPATH_DATA").expect("ROOKPATH_DATA is not set").into()
}

fn run(line: &str, input: &str) -> Ran {
    finish(command(&data(), line), input)
}

#[test]
#[ignore = "needs ROOKPATH_DATA"]
fn every_expected_row_holds() {
    let table = fs::read_to_string(data().join("expected.tsv")).unwrap();
    let (header, rows) = table.split_once('\n').unwrap();
    assert!(rows.lines().count() >= 29);
    for line in rows.lines() {
        let row: HashMap<_, _> = header.split('\t').zip(line.split('\t')).collect();
        let map = format!("{} {} --format json", row["file"], row["options"]);
        let route = format!("route {map} --from {} --to {}", row["from"], row["to"]);
        let checks = [
            (
                format!("info {map}"),
                &[("width", "width"), ("height", "height"), ("free", "free")][..],
            ),
            (route.clone(), &[("steps", "shortest_steps"), ("turns", "shortest_turns")]),
            (
                route + " --minimize turns",
                &[("turns", "fewest_turns"), ("steps", "fewest_turns_steps")],
            ),
        ];
        for (command, columns) in checks {
            let answer = run(&command, "").json();
            for (key, column) in columns {
                assert_eq!(answer[key].to_string(), row[column], "{key} of {command}");
            }
        }
    }
}

#[test]
#[ignore = "needs ROOKPATH_DATA"]
fn scenarios_have_their_published_lengths() {
    const SAMPLES: usize = 12;
    let mut scenarios = 0;
    for entry in fs::read_dir(data().join("benchmark")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let Some(stem) = name.strip_suffix(".map.scen").or(name.strip_suffix("-random-1.scen"))
        else {
            continue;
        };
        let text = fs::read_to_string(data().join("benchmark").join(&name)).unwrap();
        let (version, rows) = text.split_once('\n').unwrap();
        let rows: Vec<_> = rows.lines().filter(|row| !row.trim().is_empty()).collect();
        let sample: Vec<_> =
            (0..SAMPLES).map(|n| rows[n * (rows.len() - 1) / (SAMPLES - 1)]).collect();
        let line =
            format!("batch benchmark/{stem}.map - --diagonal --minimize length --format json");
        let answers = run(&line, &format!("{version}\n{}\n", sample.join("\n"))).json_lines();
        assert_eq!(answers.len(), SAMPLES, "{name}");
        for (row, answer) in sample.iter().zip(answers) {
            let published: f64 = row.split_whitespace().last().unwrap().parse().unwrap();
            let length = answer["length"].as_f64().unwrap();
            assert!((length - published).abs() <= 0.006, "{length} for {row} of {name}");
        }
        scenarios += 1;
    }
    assert!(scenarios >= 11);
}

#[test]
#[ignore = "needs ROOKPATH_DATA"]
fn the_euler_grid_costs_2166() {
    let route = run("route text/euler_5x5_weights.csv --from 0,0 --to 4,4 --format json", "");
    assert_eq!(route.json()["cost"], 2166);
}

#[test]
#[ignore = "needs ROOKPATH_DATA"]
fn the_judges_accept_their_samples() {
    assert_eq!(run("judge obstacle-course judges/obstacle.sample.in", "").answer(), "2\n");
    assert_eq!(run("judge analogimon judges/analogimon.sample.in", "").answer(), "5\n");
}
