use serde_json::json;

use crate::support::{Folder, command, finish, on_map, repository};

const DETOUR: &str = "....../A.###./#..##./##..#./###.B.";
const CRUCIBLE: &str = "111111111111/999999999991/999999999991/999999999991/999999999991";

#[test]
fn known_routes_have_their_measures() {
    // The map, the options, and turns, steps and cost.
    let cases = [
        (".A#./..../.#.#/...B", "--turn-cost 3", [2, 7, 13]),
        ("A../.../..B", "--facing E --end-facing E", [2, 4, 4]),
        ("A../.../..B", "--facing e --end-facing N,S", [1, 4, 4]),
        (".../...", "--from 2,1 --to 2,1 --facing N --end-facing S", [2, 0, 0]),
        (DETOUR, "", [6, 7, 7]),
        (DETOUR, "--max-turns 5", [3, 11, 11]),
        (DETOUR, "--minimize turns", [3, 11, 11]),
        ("B#A..B/.#..../......", "", [0, 3, 3]),
        ("......", "--from 0,0 --from 3,0 --to 5,0", [0, 2, 2]),
        (CRUCIBLE, "--from 0,0 --to 11,4 --min-run 4 --max-run 10", [2, 15, 71]),
        ("#..B", "--from 0,0 --snap 1", [0, 2, 2]),
        ("A.B/...", "--block 1,0", [2, 4, 4]),
        ("A.B/.../...", "--block 1,1:1,-7", [2, 6, 6]),
        ("AmB", "--weight m=4", [0, 2, 5]),
        ("A.B/...", "--facing W --max-bend 90", [3, 4, 4]),
    ];
    for (map, options, expected) in cases {
        let route = on_map(map, "route", &format!("{options} --format json")).json();
        assert_eq!(
            json!([route["turns"], route["steps"], route["cost"]]),
            json!(expected),
            "{map} {options}"
        );
    }
}

#[test]
fn diagonal_lengths_have_decimals() {
    let route = on_map("A#/.B", "route", "--cut-corners --format json");
    assert!(route.answer().contains(r#""length":1.414213562,"#), "{route:?}");
    assert_eq!(on_map("A#/.B", "route", "--diagonal --format json").json()["steps"], 2);
}

#[test]
fn no_route_is_exit_status_one() {
    for name in ["route", "tradeoffs"] {
        let text = on_map("A#./#.B", name, "");
        assert!(text.status == 1 && text.out.contains("no route"), "{text:?}");
        let json = on_map("A#./#.B", name, "--format json");
        assert_eq!((json.status, json.out.as_str()), (1, "{\"status\":\"unreachable\"}\n"));
    }
    let closest = on_map("A.#B", "route", "--closest --format json").json();
    assert_eq!((&closest["status"], &closest["waypoints"][1]), (&json!("closest"), &json!([1, 0])));
}

#[test]
fn text_shows_the_route_on_the_map() {
    let expected = "· ██A↓\n┌───┘\nB↓██·\n\n\
        route     from 2,0 facing S to 0,2 facing S\n\
        measures  2 turns, 4 steps, length 4, cost 4\n\
        commands  F1 R F2 L F1\n\
        cells     2,0 2,1 1,1 0,1 0,2\n";
    assert_eq!(on_map(".xA/.../Bx.", "route", "--cells").answer(), expected);
}

#[test]
fn a_map_too_large_to_show_gets_a_note() {
    let ran = on_map(&format!("A{}B", ".".repeat(300)), "route", "");
    assert!(ran.answer().starts_with("route "));
    ran.says(&["--draw"]);
}

#[test]
fn colour_needs_a_terminal_and_yields_to_no_color() {
    let coloured = |variables: &[&str]| {
        let mut command = command(&repository(), "route examples/warehouse.txt");
        command.envs(variables.iter().map(|name| (name, "1")));
        finish(command, "").answer().contains('\x1b')
    };
    assert!(!coloured(&[]));
    assert!(coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn tradeoffs_come_by_rising_turns() {
    let routes = on_map(DETOUR, "tradeoffs", "--format json").json_lines();
    let front: Vec<_> = routes.iter().map(|route| json!([route["turns"], route["cost"]])).collect();
    assert_eq!(front, [json!([3, 11]), json!([6, 7])]);
    assert!(on_map(DETOUR, "tradeoffs", "").answer().contains("+1.333 "));
}

#[test]
fn a_mover_of_radius_one_and_a_half_needs_a_door_of_three() {
    let through = |door: &str| {
        let room = ["......."; 3].join("/");
        let options = "--from 3,1 --to 3,5 --clearance 1.5";
        on_map(&format!("{room}/{door}/{room}"), "route", options).status
    };
    assert_eq!((through("##...##"), through("##..###")), (0, 1));
}

#[test]
fn changes_that_do_nothing_get_a_note() {
    on_map("A.B", "route", "--clearance 0.3").says(&["note:", "--clearance 0.3"]);
    on_map("A.B", "route", "--block 3,0:9,9").says(&["note:", "--block"]);
    assert_eq!(on_map("A.B.", "route", "--clearance 0 --block 3,0:9,9").err, "");
}

#[test]
fn info_counts_after_the_changes() {
    let free = |options| {
        let map = ["......."; 7].join("/");
        on_map(&map, "info", &format!("--block 3,3 {options} --format json")).json()["free"].clone()
    };
    assert_eq!(free(""), 48);
    assert_eq!(free("--clearance 0.6"), 20);
    assert_eq!(free("--clearance 0.6 --clearance-shape square"), 16);
}

#[test]
fn fields_run_to_goals_or_from_starts() {
    assert_eq!(on_map("..B/.#.", "field", "").answer(), "2,1,0\n3,inf,1\n");
    assert_eq!(
        on_map("..B/.#.", "field", "--minimize turns --facing N").answer(),
        "1,1,0\n1,inf,0\n"
    );
    assert_eq!(on_map("2,3,4", "field", "--from 0,0").answer(), "0,3,7\n");
    assert_eq!(on_map("2,3,4", "field", "--to 0,0").answer(), "0,2,5\n");
}

#[test]
fn a_matrix_need_not_be_symmetric() {
    let folder = Folder::with(&[("map.csv", "2,3,4,0,1\n")]);
    let ran = folder.run("matrix map.csv - --values weights", "x,y\n0,0\n2,0\n4,0\n");
    assert_eq!(ran.answer(), "0,7,inf\n5,0,inf\ninf,inf,0\n");
}

#[test]
fn a_matrix_of_many_chunks_keeps_its_order() {
    let folder = Folder::with(&[("map.txt", &".".repeat(90))]);
    let points: String = (0..90).map(|x| format!("{x},0\n")).collect();
    let row =
        |i: i32| (0..90).map(|j| (i - j).abs().to_string()).collect::<Vec<_>>().join(",") + "\n";
    let ran = folder.run("matrix map.txt - --threads 2", &points);
    assert_eq!(ran.answer(), (0..90).map(row).collect::<String>());
}

#[test]
fn a_minimum_run_is_rounded_up_and_a_maximum_down() {
    let status = |limit| on_map("A../.../..B", "route", limit).status;
    assert_eq!([status("--min-run 1.5"), status("--min-run 2.1")], [0, 1]);
    let turns = |limit| {
        on_map("A../.../..B", "route", &format!("{limit} --format json")).json()["turns"].clone()
    };
    assert_eq!([turns("--max-run 2.1"), turns("--max-run 1.9")], [1, 3]);
    on_map("A.B", "route", "--max-run 0.9").refused(&["--max-run", "at least 1"]);
}
