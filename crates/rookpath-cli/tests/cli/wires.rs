//! `rookpath wires`

use serde_json::json;

use crate::support::{Folder, Ran, run};

const HEADER: &str = "id,from_x,from_y,to_x,to_y,facing,end_facing\n";
const CROSSED: &str = "across,0,1,2,1,,\ndown,1,0,1,2,S,S\n";

fn wires(rows: &str, options: &str) -> Ran {
    let folder = Folder::with(&[("map.txt", "...#\n...#\n...#\n")]);
    folder.run(&format!("wires map.txt - {options}"), &format!("{HEADER}{rows}"))
}

#[test]
fn json_is_a_route_for_each_wire_with_its_id_and_crossings() {
    let ran = wires(CROSSED, "--format json --cells --crossing-cost 7");
    let down = json!({
        "id": "down", "status": "found", "turns": 0, "steps": 2, "length": 2, "cost": 2,
        "start_heading": "S", "end_heading": "S", "waypoints": [[1, 0], [1, 2]], "commands": "F2",
        "cells": [[1, 0], [1, 1], [1, 2]], "crossings": 1,
    });
    assert_eq!((ran.status, ran.json_lines().len(), &ran.json_lines()[1]), (0, 2, &down));
}

#[test]
fn text_draws_the_wires_and_gives_the_totals() {
    let ran = wires(CROSSED, "--crossing-cost 7 --cells");
    assert!(ran.answer().starts_with("· A↓· ██\nA→┼─B→██\n· B↓· ██\n"), "{}", ran.out);
    assert!(ran.out.contains("cells of down: 1,0 1,1 1,2\n"));
    assert!(ran.out.ends_with("2 of 2 wires routed: 0 turns, 4 steps, 1 crossing, total 11\n"));
}

#[test]
fn text_draws_a_map_that_is_larger_than_a_page() {
    let ran = run("wires examples/boxes.txt examples/wires.csv --turn-cost 3", "");
    let crossings = ran.answer().matches('┼').count();
    assert!(
        crossings > 20 && ran.out.contains(&format!(" {crossings} crossings, ")),
        "{}",
        ran.out
    );
}

#[test]
fn an_unrouted_wire_makes_the_exit_status_1() {
    let ran = wires(CROSSED, "--no-crossings --format json");
    let unrouted = json!({"id": "down", "status": "unreachable", "crossings": 0});
    assert_eq!((ran.status, &ran.json_lines()[1]), (1, &unrouted));
    for (rows, options, reason) in [
        (CROSSED, "--no-crossings", "wire down: other wires or their ends are in the way"),
        ("a,0,0,2,0,,\n", "--block 1,0:1,2", "wire a: walls cut the goal off"),
        ("a,0,0,2,0,N,\n", "--min-run 1", "wire a: there is no room for it with this --min-run"),
        ("a,0,0,0,0,E,N\n", "--min-run 1", "wire a: its route would run into itself"),
    ] {
        let ran = wires(rows, options);
        assert!(ran.status == 1 && ran.out.contains("unrouted"), "{ran:?}");
        ran.says(&[reason]);
    }
}

#[test]
fn a_fault_names_the_wire_and_its_line() {
    for (row, words) in [
        ("bus,2,2,2,1,,", "the goal 2,1 is also the goal of wire across"),
        ("bus,3,0,2,2,,", "the start 3,0 is blocked"),
        ("bus,0,0,9,9,,", "the goal 9,9 is outside"),
        ("bus,0,0,two,2,,", "to_x"),
        ("bus,0,0,2,2,up,", "up"),
        ("bus,0,0,2,2,,SE", "end_facing SE is diagonal"),
    ] {
        wires(&format!("{CROSSED}{row}\n"), "--format json").refused(&[
            "line 4",
            "wire bus: ",
            words,
        ]);
    }
    wires("a,0,0,,,,\nb,0,1,2,1,,\n,x,2,2,2,,\n", "").refused(&["wire a: ", "wire 3: "]);
}

#[test]
fn options_that_wires_cannot_obey_are_refused() {
    for flag in ["--diagonal", "--minimize turns", "--max-turns 3", "--from 0,0", "--speed 2"] {
        wires(CROSSED, flag).refused(&["wires cannot obey", flag.split(' ').next().unwrap()]);
    }
    wires(CROSSED, "--facing ne").refused(&["--facing NE is diagonal"]);
    wires(CROSSED, "--crossing-cost -1").refused(&["--crossing-cost must be from 0"]);
    run("route examples/warehouse.txt --no-crossings", "").refused(&["cannot obey --no-crossings"]);
}

#[test]
fn reading_ends_once_there_are_more_wires_than_cells() {
    let ran = wires(&format!("{}last,x,,,,,\n", "a,0,0,1,1,,\n".repeat(10)), "");
    ran.refused(&["line 3", "is also the start"]);
    assert!(!ran.err.contains("last"));
}

#[test]
fn the_crossing_cost_is_in_metres_under_world() {
    let rows = "0,0,0.5,0\n0.25,-0.05,0.25,0.05\n";
    let total = |options| {
        let ran = run(&format!("wires examples/office.yaml - --world {options}"), rows);
        ran.answer().rsplit_once(" steps, ").unwrap().1.to_owned()
    };
    assert_eq!(total("--crossing-cost 0.125"), "1 crossing, total 0.725\n");
    assert_eq!(total("--crossing-cost 0.25"), "0 crossings, total 0.8\n");
}

#[test]
fn a_picture_labels_each_wire_with_its_id_as_text() {
    let rows = format!("{HEADER}<b>&\u{7},0,1,2,1,,\n{},1,0,1,2,,\n", "long".repeat(99));
    let folder = Folder::with(&[("map.txt", "...\n...\n...\n"), ("wires.csv", &rows)]);
    assert_eq!(folder.run("wires map.txt wires.csv --no-crossings --draw a.svg", "").status, 1);
    let svg = folder.text("a.svg");
    for text in [">&lt;b&gt;&amp;?<", ">longlonglon...nglonglong<", ">1 unrouted<"] {
        assert!(svg.contains(text), "no {text} in {svg}");
    }
}
