use crate::support::{Folder, on_map, run};

#[test]
fn a_bad_start_is_named_with_its_fault() {
    on_map(".../...", "route", "--from 1,2 --to 0,0").refused(&[
        "--from",
        "1,2",
        "outside a grid 3 wide and 2 high",
    ]);
    on_map(".../...", "route", "--from 0,0 --to -1,0").refused(&["--to", "-1,0", "outside"]);
    on_map("A.B", "route", "--from 4294967296,0").refused(&["4294967296,0", "outside"]);
    on_map("A#./..B", "route", "--from 1,0").refused(&[
        "the start 1,0 is blocked",
        "0,0",
        "--snap",
    ]);
    on_map("A../.B./...", "route", "--clearance 1").refused(&[
        "0,0",
        "clearance margin",
        "1,1",
        "--snap",
    ]);
    on_map("..B", "route", "").refused(&["no start", "--from"]);
}

#[test]
fn a_start_blocked_by_a_guess_suggests_the_other_values() {
    on_map("1,1,0/1,1,1", "route", "--from 0,0 --to 2,1").refused(&["--values weights"]);
    for options in ["--from 0,0 --values walls", "--from 2,0 --block 2,0"] {
        let ran = on_map("1,1,0/1,1,1", "route", &format!("{options} --to 2,0"));
        assert!(ran.status == 2 && !ran.err.contains("hint:"), "{ran:?}");
    }
}

#[test]
fn a_command_refuses_the_options_that_it_cannot_obey() {
    let cases = [
        ("route", "", &["--within 3"][..]),
        ("tradeoffs", "", &["--minimize cost", "--turn-cost 0", "--closest", "--within 3"]),
        ("batch", "examples/picks.csv", &["--from 2,2", "--to 2,2", "--within 3"]),
        ("field", "", &["--closest", "--max-turns 3"]),
        (
            "matrix",
            "examples/stations.csv",
            &["--from 2,2", "--to 2,2", "--closest", "--max-turns 3", "--within 3"],
        ),
    ];
    for (name, file, options) in cases {
        let help = run(&format!("{name} --help"), "");
        for option in options {
            let flag = option.split(' ').next().unwrap();
            run(&format!("{name} examples/warehouse.txt {file} {option}"), "")
                .refused(&[name, flag]);
            assert!(!help.answer().contains(&format!("  {flag} ")), "{name} offers {flag}");
        }
    }
}

#[test]
fn conflicting_options_are_both_named() {
    let cases = [
        ("route", "--minimize turns --turn-cost 1", ["--minimize turns", "--turn-cost"]),
        ("route", "--facing NE", ["--facing NE", "--diagonal"]),
        ("route", "--max-bend 45", ["--max-bend 45", "--diagonal"]),
        ("route", "--min-run 3 --max-run 2", ["--min-run", "--max-run"]),
        ("route", "--clearance-shape square", ["--clearance-shape", "--clearance <R>"]),
        ("route", "--world", ["--world", "resolution"]),
        ("route", "--invert", ["--invert", "text"]),
        ("route", "--unknown free", ["--unknown", "text"]),
        ("field", "--from 0,0 --to 1,0", ["--from", "--to"]),
        ("batch", "-", ["MAP", "QUERIES"]),
        ("matrix", "-", ["MAP", "POINTS"]),
    ];
    for (name, options, words) in cases {
        on_map("A.B", name, options).refused(&words);
    }
}

#[test]
fn values_out_of_range_name_their_flag() {
    for flag in ["--turn-cost", "--clearance", "--snap"] {
        for value in ["nan", "-1", "-inf", "1e300", "much"] {
            on_map("A.B", "route", &format!("{flag} {value}")).refused(&[flag]);
        }
    }
    let others = [
        "--from 1",
        "--from 0.5,0",
        "--from nan,0",
        "--to 1,0,0",
        "--block 1,0:",
        "--facing up",
        "--min-run -1",
        "--max-run 0",
        "--max-turns -1",
        "--max-bend 60",
        "--weight m",
        "--draw route.gif",
        "--format csv",
    ];
    for option in others {
        on_map("A.B", "route", option).refused(&[option.split(' ').next().unwrap()]);
    }
    run("batch examples/warehouse.txt examples/picks.csv --threads 0", "").refused(&["--threads"]);
}

#[test]
fn an_error_shows_the_line_with_the_place_marked() {
    let folder = Folder::with(&[("hall.txt", "A....\n..?..\n....B\n")]);
    let words = ["hall.txt, line 2, column 3", "--blocked", "\n  2 | ..?..\n    |   ^\n"];
    folder.run("route hall.txt", "").refused(&words);
}

#[test]
fn files_that_are_no_map_are_refused() {
    let header = |height: u64| format!("type octile\nheight {height}\nwidth 3\nmap\n...\n");
    let folder = Folder::with(&[
        ("cut.map", &header(2)),
        ("huge.map", &header(99_999_999_999)),
        ("empty.txt", ""),
    ]);
    folder.run("info missing.txt", "").refused(&["missing.txt"]);
    folder.run("info .", "").refused(&["folder"]);
    folder.run("info empty.txt", "").refused(&["empty.txt"]);
    folder.run("info cut.map", "").refused(&["cut.map", "line"]);
    folder.run("info huge.map", "").refused(&["huge.map", "line", "65536"]);
}

#[test]
fn a_bad_point_names_its_line_before_any_answer() {
    let folder = Folder::with(&[("map.txt", "..#\n")]);
    folder.run("matrix map.txt -", "x,y\n0,0\n2,0\n").refused(&["line 3", "2,0 is blocked"]);
    folder.run("matrix map.txt -", "0,0\n7,0\n").refused(&["line 2", "outside"]);
}

#[test]
fn no_arguments_is_a_usage_error() {
    run("", "").refused(&["Usage: rookpath"]);
}

#[test]
fn a_guessed_flag_leads_to_the_real_one() {
    for (command, typed, tip) in [
        ("route", "--radius 0.3", "--clearance R"),
        ("route", "--goal 1,0", "--to X,Y"),
        ("route", "--from -2, -0.5", "no space"),
        ("field", "--draw heat.png", "--output FILE"),
    ] {
        on_map("A.B", command, typed).refused(&[tip]);
    }
}
