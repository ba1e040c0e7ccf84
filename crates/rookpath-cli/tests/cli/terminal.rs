//! What a terminal gets: progress, and no command from a user's text.

use std::fs::File;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;

use nix::pty::{Winsize, openpty};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;

use crate::support::{Folder, command};

/// The command for a window's title, a DEL, and the one-character form of `ESC [`.
const HOSTILE: &str = "a\u{1b}]0b\u{7}\u{7f}\u{9b}c";
const SHOWN: &str = "a\u{fffd}]0b\u{fffd}\u{fffd}\u{fffd}c";

/// What `line` sends to a terminal, on both streams.
fn on_terminal(folder: &Folder, line: &str) -> String {
    let terminal = openpty(None, None).unwrap();
    let mut command = command(folder.path(), line);
    // With colours on, escape codes pass unfiltered.
    command.env("TERM", "xterm").env("CLICOLOR_FORCE", "1");
    command.stdout(terminal.slave.try_clone().unwrap()).stderr(terminal.slave);
    let mut child = command.spawn().unwrap();
    drop(command);
    let mut bytes = Vec::new();
    // A terminal that has been closed gives an error in place of an end.
    File::from(terminal.master).read_to_end(&mut bytes).unwrap_err();
    child.wait().unwrap();
    let text = String::from_utf8(bytes).unwrap().replace("\r\n", "\n");
    let is_control = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\u{1b}');
    assert!(!text.contains(is_control) && !text.contains("\u{1b}]"), "{line}: {text:?}");
    text
}

fn with_hostile_ids() -> Folder {
    let rows = format!("{HOSTILE},0,0,1,0\n\"{HOSTILE},\",0,0,1,0\n");
    Folder::with(&[("map.txt", "A.B"), ("ids.csv", &format!("id,from_x,from_y,to_x,to_y\n{rows}"))])
}

#[test]
fn ids_are_harmless_on_a_terminal() {
    let folder = with_hostile_ids();
    let csv = on_terminal(&folder, "batch map.txt ids.csv");
    assert!(csv.contains(&format!("\n{SHOWN},0,0,1,0,found")), "{csv}");
    assert!(csv.contains(&format!("\n\"{SHOWN},\",0,0,1,0,found")), "{csv}");
    let json = on_terminal(&folder, "batch map.txt ids.csv --format json");
    let first: Value = serde_json::from_str(json.lines().next().unwrap()).unwrap();
    assert_eq!(first["id"], HOSTILE);
}

#[test]
fn so_are_those_of_wires() {
    let rows = format!("id,from_x,from_y,to_x,to_y\n{HOSTILE},0,0,1,0\n{HOSTILE},2,0,4,0\n");
    let folder = Folder::with(&[("map.txt", "...#."), ("ids.csv", &rows)]);
    // Each has a row, the first its cells, and the second a note.
    assert_eq!(on_terminal(&folder, "wires map.txt ids.csv --cells").matches(SHOWN).count(), 4);
    assert!(on_terminal(&folder, "wires map.txt ids.csv --format json").contains("\\u009b"));
}

#[test]
fn a_long_layout_shows_its_progress_until_it_is_interrupted() {
    const SIDE: u32 = 1500;
    let map = (".".repeat(SIDE as usize) + "\n").repeat(SIDE as usize);
    let rows = (1..SIDE / 2).map(|at| format!("0,{},{},{}\n", 2 * at, SIDE - 1, SIDE - 2 * at));
    let folder = Folder::with(&[("map.txt", &map), ("wires.csv", &rows.collect::<String>())]);
    let size = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
    let terminal = openpty(&size, None).unwrap();
    let mut command = command(folder.path(), "wires map.txt wires.csv --draw wires.png");
    let mut child = command.env("TERM", "xterm").stderr(terminal.slave).spawn().unwrap();
    drop(command);
    let (mut screen, mut shown) = (File::from(terminal.master), Vec::new());
    while !String::from_utf8_lossy(&shown).contains(" of 749 routed, ") {
        let mut more = [0; 256];
        let count = screen.read(&mut more).expect("it ended with no progress shown");
        shown.extend(&more[..count]);
    }
    // SIGINT would be ignored if a script had started the tests in the background.
    kill(Pid::from_raw(child.id() as i32), Signal::SIGTERM).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::SIGTERM as i32));
    assert!(!folder.path().join("wires.png").exists());
}

#[test]
fn a_pipe_gets_ids_as_they_are() {
    let folder = with_hostile_ids();
    assert!(folder.run("batch map.txt ids.csv", "").answer().contains(HOSTILE));
    let json = folder.run("batch map.txt ids.csv --format json", "");
    assert!(json.answer().contains("\\u0007\u{7f}\u{9b}c"));
}

#[test]
fn arguments_and_file_names_are_harmless_in_errors() {
    let bad_name = format!("{HOSTILE}.csv");
    let folder = Folder::with(&[("map.txt", "A.B"), (&bad_name, "0,0,9,0\n")]);
    for line in [
        "'TEXT'",
        "route 'TEXT'",
        "route map.txt '--TEXT'",
        "route map.txt --from 'TEXT'",
        "route map.txt --facing 'TEXT'",
        "route map.txt --minimize 'TEXT'",
        "route map.txt --draw 'TEXT/route.svg'",
        "batch map.txt 'TEXT.csv' --format json",
    ] {
        let text = on_terminal(&folder, &line.replace("TEXT", HOSTILE));
        assert!(text.contains(SHOWN), "{line}: {text}");
    }
}
