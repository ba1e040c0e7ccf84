//! What programs rely on. These lists may grow, and nothing may leave them.

use serde_json::{Value, json};

use crate::support::{Folder, on_map, run};

const MAP: &str = "--world --block --clearance --clearance-shape --map-format --blocked --free \
    --weight --values --skip-lines --skip-columns --threshold --invert --unknown \
    --keep-out --speed-mask --size --wall-cost --wall-range --turn-clearance --no-turn --no-exit \
    --one-way --thin-wall --arrows --empty --blocked-value --free-value --value-weight \
    --weight-scale --layer --sheet";
const QUERY: &str = "--facing --end-facing --snap --diagonal --cut-corners --min-run --max-run --max-bend --reverse-cost";

#[test]
fn every_flag_is_still_there() {
    let commands = [
        (
            "route",
            QUERY,
            "--format --cells --draw --from --to --closest --minimize --turn-cost --max-turns",
        ),
        ("tradeoffs", QUERY, "--format --cells --draw --from --to --max-turns"),
        ("batch", QUERY, "--format --threads --closest --minimize --turn-cost --max-turns"),
        ("field", QUERY, "--output --from --to --minimize --turn-cost"),
        ("field", "", "--within"),
        ("matrix", QUERY, "--threads --minimize --turn-cost"),
        ("route", "", "--via --any-order --centre --poses --speed --turn-time"),
        ("tradeoffs", "", "--centre --poses"),
        ("batch", "", "--centre --poses --speed --turn-time"),
        ("field", "", "--speed --turn-time"),
        ("matrix", "", "--stations --speed --turn-time"),
        ("info", "", "--format --draw"),
        ("wires", "", "--format --cells --draw --facing --end-facing --snap --turn-cost --min-run"),
        ("wires", "", "--centre --crossing-cost --no-crossings"),
    ];
    for (name, query, own) in commands {
        let help = run(&format!("{name} --help"), "");
        let offered: Vec<_> = help
            .answer()
            .lines()
            .filter_map(|line| line.strip_prefix("      --")?.split(' ').next())
            .collect();
        for flag in [MAP, query, own].iter().flat_map(|flags| flags.split_whitespace()) {
            assert!(offered.contains(&&flag[2..]), "{name} has lost {flag}");
        }
    }
}

#[test]
fn every_named_value_is_still_there() {
    let flags = [
        ("route", "--minimize", "cost turns length"),
        ("route", "--format", "text json"),
        ("tradeoffs", "--format", "text json"),
        ("info", "--format", "text json"),
        ("batch", "--format", "csv json"),
        ("info", "--clearance-shape", "disc square"),
        ("info", "--map-format", "text movingai image ros npy"),
        ("info", "--values", "walls weights"),
        ("info", "--map-format", "tiled asc maze xlsx"),
        ("info", "--values", "tiles"),
        ("info", "--empty", "blocked free"),
        ("info", "--unknown", "blocked free"),
    ];
    for (name, flag, values) in flags {
        // Values are checked as they are met, so a bad one is an error before the help is reached.
        let status = |value| run(&format!("{name} {flag} {value} --help"), "").status;
        assert!(values.split(' ').all(|value| status(value) == 0), "{name} {flag}");
        assert_eq!(status("other"), 2);
    }
}

/// Checks that `line` is one JSON object with every key of `released` and its value. It may have more.
#[track_caller]
fn assert_has_keys(line: &str, released: Value) {
    assert_eq!(line.find('\n'), Some(line.len() - 1), "{line:?} is not one line");
    let object: Value = serde_json::from_str(line).unwrap();
    for (key, value) in released.as_object().unwrap() {
        // `Value` tells 4 from 4.0, so this also checks that a whole number has no fraction.
        assert_eq!(object.get(key), Some(value), "{key} in {line}");
    }
}

/// Checks that each row of `text` starts with the columns of the `released` one. It may have more.
#[track_caller]
fn assert_has_columns(text: &str, released: &[&str]) {
    let rows: Vec<Vec<_>> =
        text.split_terminator('\n').map(|row| row.split(',').collect()).collect();
    assert!(text.ends_with('\n') && rows.len() == released.len(), "{text:?}");
    for (row, released) in rows.iter().zip(released) {
        assert!(row.starts_with(&released.split(',').collect::<Vec<_>>()), "{text:?}");
        assert_eq!(row.len(), rows[0].len(), "{text:?}");
    }
}

fn route() -> Value {
    json!({
        "status": "found", "turns": 2, "steps": 4, "length": 4, "cost": 4,
        "start_heading": "S", "end_heading": "S",
        "waypoints": [[2, 0], [2, 1], [0, 1], [0, 2]], "commands": "F1 R F2 L F1",
    })
}

#[test]
fn json_keeps_its_keys() {
    for name in ["route", "tradeoffs"] {
        let plain = on_map(".xA/.../Bx.", name, "--format json");
        assert_has_keys(plain.answer(), route());
        assert_eq!(plain.json().get("cells"), None);
        let full = on_map(".xA/.../Bx.", name, "--format json --cells");
        assert_has_keys(full.answer(), route());
        assert_has_keys(full.answer(), json!({"cells": [[2, 0], [2, 1], [1, 1], [0, 1], [0, 2]]}));
        assert_has_keys(
            &on_map("AxB", name, "--format json").out,
            json!({"status": "unreachable"}),
        );
    }
    let info = json!({
        "format": "text", "width": 3, "height": 2, "free": 4, "blocked": 2, "weighted": false,
        "regions": 2, "starts": [[0, 0]], "goals": [[2, 0], [2, 1]],
    });
    assert_has_keys(on_map("A#B/.#B", "info", "--format json").answer(), info);
    let ros = run("info examples/office.yaml --format json", "");
    assert_has_keys(ros.answer(), json!({"resolution": 0.05, "origin": [-1, -1, 0]}));
}

#[test]
fn batch_keeps_its_columns_and_keys() {
    let folder = Folder::with(&[("map.txt", ".x.\n...\n.x.\n")]);
    let header = "id,from_x,from_y,to_x,to_y,status,turns,steps,length,cost,end_x,end_y";
    assert_has_columns(folder.run("batch map.txt -", "").answer(), &[header]);
    let csv = folder.run("batch map.txt -", "2,0,0,2\n");
    assert_has_columns(csv.answer(), &[header, "1,2,0,0,2,found,2,4,4,4,0,2"]);
    let json = folder.run("batch map.txt - --format json", "2,0,0,2\n");
    assert_has_keys(json.answer(), json!({"id": "1", "from": [2, 0], "to": [0, 2]}));
    assert_has_keys(json.answer(), route());
}

#[test]
fn every_command_has_help_with_an_example() {
    for name in "route tradeoffs batch field matrix wires info judge completions".split(' ') {
        let help = run(&format!("{name} --help"), "");
        let (_, examples) = help.answer().split_once("\nExample").unwrap();
        assert!(examples.contains(&format!("rookpath {name} ")));
    }
    assert_eq!(run("--version", "").answer(), format!("rookpath {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn the_common_flags_come_first_and_are_all_of_the_short_help() {
    let (long, short) = (run("route --help", ""), run("route -h", ""));
    let place = |flag: &str| long.answer().find(&format!("\n      {flag} ")).unwrap();
    let flags = ["--from", "--turn-cost", "--draw", "--world", "--via", "--block", "--layer"];
    assert!(flags.map(place).is_sorted());
    let is_listed = flags.map(|flag| short.answer().contains(&format!("\n      {flag} ")));
    assert_eq!(is_listed, [true, true, true, true, false, false, false]);
    assert!(short.answer().contains("--help lists"));
}

#[test]
fn the_keys_and_columns_for_movers_and_wires_are_kept() {
    let options = "--format json --via 1,0 --poses --speed 2 --no-turn 1,0 --no-exit 1,0=W";
    let stop = json!({"time": 1, "stops": [0], "poses": [[0, 0, 0], [1, 0, 0], [2, 0, 0]]});
    assert_has_keys(on_map("A.B", "route", options).answer(), stop);
    let info = on_map("A.B", "info", "--format json --no-turn 1,0 --thin-wall 1,0=W");
    assert_has_keys(info.answer(), json!({"closed_steps": 2, "no_turn": 1}));
    let folder = Folder::with(&[("map.txt", ".x.\n...\n.x.\n")]);
    let wire = folder.run("wires map.txt - --format json", "2,0,0,2\n");
    assert_has_keys(
        wire.answer(),
        json!({"id": "1", "crossings": 0, "status": "found", "steps": 4}),
    );
    let header = "id,from_x,from_y,to_x,to_y,status,turns,steps,length,cost,end_x,end_y,time";
    assert_has_columns(folder.run("batch map.txt - --speed 1", "").answer(), &[header]);
    assert!(on_map("A.B", "route", "--center").answer().contains("F2"));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}"), "").answer().contains("turn-cost"));
    }
}
