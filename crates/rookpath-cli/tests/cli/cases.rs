//! Small files that invite a wrong reading. `cases.tsv` has a command for each, the keys of its first
//! answer or `exit 2`, and what standard error must name.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use crate::support::{command, finish, on_map};

/// Rows name the files that others made by this folder.
const LEVELS: &str = "../levels/";

/// Runs the rows that do, or do not, read a file from `levels`, and gives their number.
fn check_rows(levels: Option<&Path>) -> usize {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let table = fs::read_to_string(folder.join("cases.tsv")).unwrap();
    let rows = table.lines().skip(1).filter(|row| row.contains(LEVELS) == levels.is_some());
    let check = |row: &&str| {
        let [line, answer, named] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let line = line.replace(LEVELS, "") + " --format json";
        let ran = finish(command(levels.unwrap_or(&folder), &line), "");
        ran.says(&[named]);
        assert_eq!(ran.status, if answer == "exit 2" { 2 } else { 0 }, "{line}: {ran:?}");
        if ran.status == 0 {
            for (key, value) in serde_json::from_str::<Map<String, Value>>(answer).unwrap() {
                assert_eq!(ran.json_lines()[0][&key], value, "{key} of {line}");
            }
        }
    };
    rows.inspect(check).count()
}

#[test]
fn every_case_holds() {
    assert!(check_rows(None) >= 34);
}

#[test]
#[ignore = "needs ROOKPATH_DATA"]
fn every_case_on_a_real_level_holds() {
    let data = PathBuf::from(std::env::var_os("ROOKPATH_DATA").expect("ROOKPATH_DATA is not set"));
    assert!(check_rows(Some(&data.join("levels"))) >= 4);
}

#[test]
fn the_flags_for_numbers_take_negative_ones_and_refuse_lists() {
    let flags = "--blocked-value -1 --free-value −2 --value-weight -3=2.5 --format json";
    let route = on_map("-2,-3,-2/-1,-1,-1", "route", &format!("--from 0,0 --to 2,0 {flags}"));
    assert_eq!(route.json()["cost"], 3.5);
    on_map("1,2", "info", "--blocked-value 1,2").refused(&["repeat the flag"]);
    on_map("1,2", "info", "--value-weight 2").refused(&["23=4"]);
    on_map("1,17", "info", "--weight 17=4").refused(&["--value-weight"]);
    on_map("1,2", "info", "--weight-scale -1").refused(&["--weight-scale", "above 0"]);
}

#[test]
fn a_route_that_doubles_back_gets_one_note_unless_bends_were_chosen() {
    let folder = crate::support::Folder::with(&[("hall", "A......B")]);
    let notes =
        |line: &str| folder.run(line, "0,0,7,0\n7,0,0,0\n").err.matches("--max-bend").count();
    for command in ["route hall", "tradeoffs hall", "batch hall -"] {
        assert_eq!(notes(&format!("{command} --max-run 3")), 1, "{command}");
        assert_eq!(notes(&format!("{command} --max-run 3 --max-bend 180")), 0, "{command}");
        assert_eq!(notes(&format!("{command} --max-run 7 --facing W")), 0, "{command}");
    }
}

#[test]
fn a_file_without_queries_gets_one_note() {
    let folder = crate::support::Folder::with(&[("hall", "A.B")]);
    for input in ["", "\n\n", "from_x,from_y,to_x,to_y\n", "version 1\n"] {
        let ran = folder.run("batch hall - --format json", input);
        assert_eq!((ran.answer(), &ran.err[..]), ("", "note: the file has no queries\n"));
    }
}
