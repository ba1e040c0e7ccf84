//! Lanes, turning room, reversing, stops, seconds and poses.

use serde_json::json;

use crate::support::{Folder, on_map, run};

#[test]
fn worked_examples() {
    let dock = "--facing N --no-turn 1,0:1,1";
    let backing_out = &format!("{dock} --reverse-cost 2 --turn-cost 1");
    let cases = [
        ("B...A/.###./.....", "--one-way 1,0:3,0=E", json!({"steps": 8, "turns": 2})),
        ("A./.B", "--cut-corners --thin-wall 0,0=E", json!({"steps": 1})),
        ("A./.B", "--diagonal --thin-wall 0,0=E", json!({"steps": 2, "turns": 2})),
        ("#A#/#.#/..B", dock, json!({"status": "unreachable"})),
        ("#A#/#.#/..B", backing_out, json!({"commands": "B2 R F1", "cost": 6})),
        (
            "A..../...../....B",
            "--via 4,0=N --turn-cost 1",
            json!({"steps": 6, "turns": 3, "cost": 9}),
        ),
        ("A......B", "--via 5,0 --via 2,0", json!({"steps": 13, "turns": 4, "stops": [0, 1]})),
        ("A......B", "--via 5,0 --via 2,0", json!({"commands": "F5 P R R F3 P R R F5"})),
        ("A......B", "--via 5,0 --via 2,0 --any-order", json!({"steps": 7, "stops": [1, 0]})),
        (
            "A........../.........../..........B",
            "--facing E --end-facing E --centre",
            json!({"commands": "F5 R F2 L F5"}),
        ),
        ("A.../...B", "--facing E --end-facing E --center", json!({"commands": "F1 R F1 L F2"})),
        ("A.#../...../...../..#..", "--size 2 --to 3,0", json!({"steps": 5, "turns": 2})),
        ("A.B/...", "--no-exit 0,0:1,0=E,N", json!({"steps": 4})),
        ("A#.B", "--from 2,0 --via 1,0 --snap 1", json!({"status": "unreachable"})),
        ("A..B/.#..", "--via 1,1 --snap 1", json!({"commands": "F1 P F2"})),
    ];
    for (rows, options, expected) in cases {
        let answer = &on_map(rows, "route", &format!("--format json {options}")).json_lines()[0];
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&answer[key], value, "{rows} {options}: {answer}");
        }
    }
}

#[test]
fn seconds_and_poses() {
    let options = "--format json --speed 2 --turn-time 3 --poses --via 1,0 --end-facing W";
    let answer = on_map("A../##B", "route", options).json();
    assert_eq!((&answer["cost"], &answer["time"]), (&json!(15), &json!(7.5)));
    let poses: Vec<[f64; 3]> = serde_json::from_value(answer["poses"].clone()).unwrap();
    let degrees: Vec<_> = poses
        .iter()
        .map(|&[x, y, yaw]| [x, y, yaw.to_degrees().round()].map(|it| it as i32))
        .collect();
    assert_eq!(degrees, [[0, 0, 0], [1, 0, 0], [2, 0, 0], [2, 0, -90], [2, 1, -90], [2, 1, 180]]);
    assert!(poses.iter().all(|pose| pose[2] <= std::f64::consts::PI), "{poses:?}");
    assert_eq!(
        on_map("A..", "field", "--from 0,0 --speed 4 --within 0.25").answer(),
        "0,0.25,inf\n"
    );

    let folder = Folder::with(&[("map.txt", "..#.\n")]);
    let rows = folder.run("batch map.txt - --speed 4", "0,0,1,0\n0,0,3,0\n");
    let expected = "end_y,time\n1,0,0,1,0,found,0,1,1,1,1,0,0.25\n2,0,0,3,0,unreachable,,,,,,,\n";
    assert!(rows.answer().ends_with(expected), "{rows:?}");
    let objects = folder.run("batch map.txt - --format json --poses", "0,0,1,0\n");
    assert_eq!(objects.json()["poses"], json!([[0, 0, 0], [1, 0, 0]]));
}

#[test]
fn metres_hold_for_every_length_but_not_for_seconds_or_a_size() {
    let ask = |options: &str| {
        run(&format!("route examples/office.yaml --format json {options}"), "").json()
    };
    let cells = ask(
        "--from 20,60 --to 60,60 --facing W --reverse-cost 1.5 --speed 10 --turn-time 9 --poses",
    );
    let metres = ask(
        "--world --from 0.025,-0.025 --to 2.025,-0.025 --facing W --reverse-cost 1.5 --speed 0.5 --turn-time 9 --poses",
    );
    assert_eq!((&cells["commands"], &metres["commands"]), (&json!("B40"), &json!("B2")));
    assert_eq!((&cells["time"], &metres["time"]), (&json!(6), &json!(6)));
    assert_eq!(metres["poses"][1][0], json!(2.025));
    let slow = ask("--world --from 0,0 --to 2,0 --speed 0.0166666666666666667");
    assert_eq!(slow["time"], json!(120));
    let info = |options: &str| {
        run(&format!("info examples/office.yaml --format json --size 2 {options}"), "").json()
    };
    assert_eq!(
        info("--turn-clearance 4")["no_turn"],
        info("--world --turn-clearance 0.2")["no_turn"]
    );
}

#[test]
fn info_counts_between_free_cells() {
    let options = "--format json --one-way 0,0:9,0=E --thin-wall 0,0:3,0=S --no-turn 2,0:3,1";
    let info = on_map("...#/....", "info", options).json();
    assert_eq!([&info["closed_steps"], &info["no_turn"], &info["regions"]], [8, 3, 2]);
}

#[test]
fn the_terminal_shows_signs_backward_runs_and_stops() {
    let options = "--facing W --reverse-cost 1 --via 3,0 --one-way 0,1:2,1=W --no-turn 2,1:3,1 --thin-wall 4,1=E --thin-wall 0,1=S";
    let shown = on_map("A....B/....../......", "route", options);
    assert!(
        shown.answer().starts_with("A←╌╌╌╌⓪╌╌╌B←\n←▁← ⇐ × ·┃·\n· · · · · ·\n"),
        "{}",
        shown.out
    );
    assert!(shown.out.contains("B3 P B2") && shown.out.contains("stops     0\n"));
    let shown = on_map("........", "info", "--one-way 2,0=E --no-exit 5,0=E");
    assert!(shown.answer().contains("· · → · · ← · ·\n"), "{}", shown.out);
}

#[test]
fn no_route_comes_with_its_reason() {
    for (rows, options, words) in [
        ("A.B", "--one-way 1,0=W", "lanes or thin walls cut the goal off"),
        ("A./#B", "--no-turn 1,0", "cells without turns cut the goal off"),
        ("A#B", "--no-turn 0,0", "walls cut the goal off"),
        ("#A#/#.#/..B", "--facing N --no-turn 1,0:1,1", "--reverse-cost lets the mover back out"),
        ("AB#.", "--via 3,0", "walls cut the stop 3,0 off from the start"),
        ("AB..", "--via 3,0 --one-way 2,0=E", "cut the stop 3,0 off from the goal"),
        ("#A#/#.#/#.B", "--no-turn 1,0 --facing N --max-turns 50", "for want of room to turn\n"),
        ("#A#/#.#/#.B", "--no-turn 1,0 --facing S --max-turns 0", "not within the limits"),
        ("#A#/#.#/#.B", "--no-turn 1,0 --facing E", "for want of room to turn\n"),
        (
            "#A#/#.#/#.B",
            "--no-turn 1,1 --via 1,0 --via 1,1=E",
            "the stop 1,1 with its heading, for want of room to turn\n",
        ),
        (
            "A....B",
            "--via 4,0 --via 2,0 --one-way 0,0:5,0=E",
            "the stop 2,0 after the stop 4,0; --any-order has a route",
        ),
    ] {
        let ran = on_map(rows, "route", options);
        assert_eq!(ran.status, 1);
        ran.says(&[words]);
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let seventeen = &format!("--any-order {}", "--via 1,0 ".repeat(17));
    let cases: [(_, _, &[_]); 22] = [
        ("route", "--reverse-cost 2 --min-run 2", &["--reverse-cost does not go with --min-run"]),
        ("route", "--via 1,0 --closest", &["--via does not go with --closest"]),
        ("route", "--size 2.5", &["--size", "a whole number of cells"]),
        ("route", "--speed 1e-300", &["from 0.000001 to 1000000 a second, not 1e-300"]),
        ("route", "--wall-cost 1e6 --wall-range 1e6", &["with this --wall-cost", "over the limit"]),
        ("route", "--turn-time 2", &["--turn-time needs --speed"]),
        ("route", "--wall-cost 2", &["--wall-range"]),
        ("route", "--size 2 --one-way 0,0=E", &["--size above 1", "--one-way"]),
        ("route", "--no-turn 7,0:9,1", &["--no-turn: the area 7,0:9,1 is outside a grid 4 wide"]),
        ("route", "--thin-wall -1,0=E", &["--thin-wall: the area -1,0 is outside"]),
        ("route", "--one-way 0,0=NE", &["--one-way", "NE is diagonal"]),
        ("route", "--one-way 0,0=N,E", &["one heading"]),
        ("route", "--no-exit 0,0", &["--no-exit", "N, E, S or W"]),
        ("route", "--via 1,1", &["the stop 1,1 is blocked", "--snap"]),
        ("route", "--via 9,1=N", &["--via", "outside"]),
        ("route", "--via 1,0=SW", &["the stop 1,0 faces SW, which needs --diagonal"]),
        ("route", "--keep-out gone.yaml", &["--keep-out: gone.yaml"]),
        ("route", seventeen, &["--any-order has a limit of 16 stops"]),
        ("tradeoffs", "--via 1,0", &["tradeoffs cannot obey --via"]),
        ("tradeoffs", "--speed 1", &["tradeoffs cannot obey --speed"]),
        ("field", "--centre", &["field cannot obey --centre"]),
        ("field", "--poses", &["--poses", "only route, tradeoffs and batch"]),
    ];
    for (name, options, words) in cases {
        on_map("A..B/.#..", name, options).refused(words);
    }
    on_map("A.B", "route", "--speed-mask examples/office.yaml")
        .refused(&["--speed-mask needs a map with a resolution"]);
    run("info examples/office.yaml --keep-out examples/office.png", "")
        .refused(&["give the YAML file"]);
    run("batch examples/warehouse.txt examples/picks.csv --poses", "").refused(&["--format json"]);
}
