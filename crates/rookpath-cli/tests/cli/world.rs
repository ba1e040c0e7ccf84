use serde_json::json;

use crate::support::Folder;

/// Six by four cells of 0.05 m from -1,-1, with the top right one blocked.
fn room() -> Folder {
    let pixels = format!("P2\n6 4\n255\n{}0\n{}", "254 ".repeat(5), "254 ".repeat(18));
    let yaml = "image: room.pgm\nresolution: 0.05\norigin: [-1, -1, 0]\n";
    Folder::with(&[("room.pgm", &pixels), ("room.yaml", yaml)])
}

const ACROSS: &str = "route room.yaml --world --from -1,-1 --to -0.85,-0.9 --facing E";

#[test]
fn a_route_is_in_metres() {
    let route = room().run(&format!("{ACROSS} --turn-cost 0.5 --cells --format json"), "").json();
    assert_eq!(route["waypoints"], json!([[-0.975, -0.975], [-0.825, -0.975], [-0.825, -0.875]]));
    assert_eq!(route["cells"][1], json!([-0.925, -0.975]));
    assert_eq!(route["commands"], "F0.15 L F0.1");
    assert_eq!(json!([route["steps"], route["length"], route["cost"]]), json!([5, 0.25, 0.75]));
}

#[test]
fn a_diagonal_run_is_as_long_as_it_drives() {
    let line = "route room.yaml --world --from -1,-1 --to -0.9,-0.9 --diagonal --format json";
    assert_eq!(room().run(line, "").json()["commands"], "F0.141421356");
}

#[test]
fn run_limits_become_whole_steps() {
    let status = |limit| room().run(&format!("{ACROSS} {limit}"), "").status;
    assert_eq!([status("--min-run 0.1"), status("--min-run 0.11")], [0, 1]);
    let turns =
        |limit| room().run(&format!("{ACROSS} {limit} --format json"), "").json()["turns"].clone();
    assert_eq!([turns("--max-run 0.15"), turns("--max-run 0.149")], [1, 2]);
}

#[test]
fn changes_to_the_grid_are_in_metres() {
    let free = |change| {
        room().run(&format!("info room.yaml --world {change} --format json"), "").json()["free"]
            .clone()
    };
    assert_eq!([free("--block -1,-1:-0.95,-0.95"), free("--clearance 0.05")], [19, 7]);
}

#[test]
fn batch_field_and_matrix_are_in_metres() {
    let batch = room().run("batch room.yaml - --world", "-1,-1,-0.85,-0.9\n");
    assert!(batch.answer().ends_with("1,-1,-1,-0.85,-0.9,found,1,5,0.25,0.25,-0.825,-0.875\n"));
    let points = "-1,-1\n-0.85,-0.9\n";
    assert_eq!(room().run("matrix room.yaml - --world", points).answer(), "0,0.25\n0.25,0\n");
    assert_eq!(
        room().run("matrix room.yaml - --world --minimize turns", points).answer(),
        "0,1\n1,0\n"
    );
    let field = |options| room().run(&format!("field room.yaml --world --to -1,-1 {options}"), "");
    assert!(field("").answer().ends_with("\n0,0.05,0.1,0.15,0.2,0.25\n"));
    assert!(field("--minimize turns").answer().starts_with("0,1,1,1,1,inf\n"));
}

#[test]
fn messages_are_in_metres() {
    let from =
        |start| room().run(&format!("route room.yaml --world --to -1,-1 --from {start}"), "");
    from("-0.72,-0.82").refused(&["-0.725,-0.825 is blocked", "-0.775,-0.825", "--snap of 0.05 m"]);
    from("5,5")
        .refused(&["5,5 is outside the map\n", "x from -1 to -0.7 m and y from -1 to -0.8 m"]);
    room()
        .run("matrix room.yaml - --world", "5,5\n")
        .refused(&["5,5 is outside the map\n", "-0.7 m"]);
    from("1e300,0").refused(&["1e300,0", "outside"]);
    from("-1,-1 --turn-cost -1e-9").refused(&["--turn-cost", "50000 m"]);
    assert_eq!(from("-0.72,-0.82 --snap 0.05").status, 0);
}

#[test]
fn metres_without_the_flag_suggest_it() {
    room().run("route room.yaml --from -0.9,-0.9 --to 0,0", "").refused(&["--world"]);
    room().run("route room.yaml --from -1,-1 --to 0,0", "").refused(&["--world"]);
    room().run("info room.yaml --clearance 0.3", "").says(&["note:", "--world"]);
}

#[test]
fn info_and_pictures_say_where_a_map_lies() {
    let room = room();
    let info = room.run("info room.yaml --world --draw room.svg", "");
    assert!(info.answer().contains("x from -1 to -0.7 m and y from -1 to -0.8 m"));
    assert!(room.text("room.svg").contains("-0.9 m"));
    let turned = room.run("info -", &room.text("room.yaml").replace("0]", "1.5707963]"));
    assert!(turned.answer().contains("corners -1,-1 -1,-0.7 -1.2,-0.7 -1.2,-1"));
    turned.says(&["heading E is 90° anticlockwise"]);
}

#[test]
fn a_picture_never_replaces_the_image_however_it_is_named() {
    let pixels = "P2 1 1 255 255\n";
    let yaml = "image: \"hall #1, east.png\"\nresolution: 1\norigin: [0, 0, 0]\n";
    let folder = Folder::with(&[("hall #1, east.png", pixels), ("hall.yaml", yaml)]);
    for map in ["hall.yaml", "-"] {
        folder
            .run(&format!("info {map} --draw 'hall #1, east.png'"), yaml)
            .refused(&["read from it"]);
    }
    assert_eq!(folder.text("hall #1, east.png"), pixels);
}

#[test]
fn notes_explain_a_surprising_answer() {
    let says =
        |options: &str, words| room().run(&format!("route room.yaml {options}"), "").says(words);
    says("--from 0,0 --to 2,2", &["in cells; for metres, add --world"]);
    says("--from 0,0 --to 5,0 --snap 1", &["--snap moved the goal to 4,0"]);
    says("--from 0,0 --to 2,2 --max-turns 0", &["not within the limits"]);
    says("--from 0,0 --to 2,2 --block 1,0:1,3", &["walls cut the goal off", "--closest"]);
    says(
        "--from 1,1 --to 4,1 --block 3,3 --block 2,3 --block 3,0 --clearance 0.6",
        &["--clearance margin cut"],
    );
    assert_eq!(room().run(ACROSS, "").err, "");
}

#[test]
fn unknown_space_and_turned_blocks_are_named() {
    let yaml = "image: a.pgm\nresolution: 1\norigin: [0, 0, 0.1]\n";
    let folder = Folder::with(&[("a.pgm", "P2 3 1 255 254 205 0"), ("a.yaml", yaml)]);
    let run = |line| folder.run(line, "");
    run("route a.yaml --from 0,0 --to 1,0").refused(&["1,0 is blocked", "--unknown free"]);
    assert!(!run("route a.yaml --from 0,0 --to 2,0").err.contains("--unknown"));
    run("info a.yaml --world --block 0.5,0.5:1.5,0.5").says(&["follow the image, which"]);
}

#[test]
fn text_for_people_is_rounded_and_json_is_not() {
    let line = "route room.yaml --world --from -1,-1 --to -0.9,-0.9 --diagonal --speed 3";
    let text = room().run(line, "");
    assert!(text.answer().contains("length 0.141 m, cost 0.141, time 0.047 s\ncommands  F0.141\n"));
    assert_eq!(room().run(&format!("{line} --format json"), "").json()["commands"], "F0.141421356");
}

#[test]
fn a_pose_as_ros_writes_it_is_explained() {
    room().run("route room.yaml --world --from -1,-1,0", "").refused(&["--facing"]);
    room().run("route room.yaml --world --end-facing 90", "").refused(&["N one of 90 degrees"]);
}
