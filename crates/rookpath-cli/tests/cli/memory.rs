//! Under a cap on its address space, a command gives the right answer or says that memory ran out.

use std::process::{Command, Output};

use crate::support::Folder;

/// In the KiB that `ulimit` counts.
const MEBIBYTE: usize = 1024;

/// Runs `line` with at most `cap` KiB of address space.
fn capped(folder: &Folder, cap: usize, line: &str) -> Output {
    let script = format!("ulimit -v {cap} && exec \"$0\" {line}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_rookpath")]).current_dir(folder.path());
    shell.output().unwrap()
}

/// Raises the cap by `step` KiB at a time, from the least that the program starts with until `line`
/// has answered a few times. `file` is where it writes, if not to standard output.
///
/// Returns the most lines that it printed before running out of memory.
fn sweep(folder: &Folder, line: &str, file: Option<&str>, step: usize) -> usize {
    const ENOUGH_ANSWERS: usize = 2;
    let take_file = || {
        let path = folder.path().join(file?);
        std::fs::read(&path).ok().inspect(|_| std::fs::remove_file(&path).unwrap())
    };
    let (printed, written) = (folder.run(line, "").answer().to_owned(), take_file());
    assert_eq!(written.is_some(), file.is_some());
    let mut caps = (MEBIBYTE..1024 * MEBIBYTE).step_by(step);
    caps.find(|&cap| capped(folder, cap, "--version").status.success()).unwrap();

    let (mut answers, mut most_lines) = (0, None);
    while answers < ENOUGH_ANSWERS {
        let cap = caps.next().expect("no cap was enough");
        let ran = capped(folder, cap, line);
        let [out, err] = [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let context = format!("{line} under {cap} KiB: {}, {err}", ran.status);
        if ran.status.success() {
            assert!(out == printed && take_file() == written, "{context}");
            answers += 1;
        } else {
            assert!(ran.status.code() == Some(2) && err.contains("out of memory"), "{context}");
            // The answers before the failure stand, and no row is called invalid for it.
            assert!(printed.starts_with(&out) && take_file().is_none(), "{context}");
            most_lines = most_lines.max(Some(out.lines().count()));
        }
    }
    most_lines.unwrap_or_else(|| panic!("{line} never ran out of memory"))
}

/// A square map with the symbol that `cell` picks for each column and row.
fn square(side: usize, mut cell: impl FnMut(usize, usize) -> char) -> String {
    (0..side).map(|y| (0..side).map(|x| cell(x, y)).collect::<String>() + "\n").collect()
}

/// A fifth of the cells are blocked, but none on the edge.
fn noise(side: usize) -> String {
    let (mut random, inside) = (fastrand::Rng::with_seed(1), 1..side - 1);
    square(side, |x, y| {
        if inside.contains(&x) && inside.contains(&y) && random.u8(..5) == 0 { '#' } else { '.' }
    })
}

#[test]
fn a_batch_keeps_its_earlier_answers() {
    // The first rows need next to no memory, and the last one a search of most of the map.
    const EASY_ROWS: usize = 40;
    let queries = "0,0,1,0\n".repeat(EASY_ROWS) + "0,0,599,599\n";
    let folder = Folder::with(&[("map.txt", &noise(600)), ("queries.csv", &queries)]);
    for options in ["--threads 1", "--threads 1 --format json", "--threads 2"] {
        let line = format!("batch map.txt queries.csv --max-run 4 --turn-cost 3 {options}");
        assert!(sweep(&folder, &line, None, MEBIBYTE / 2) >= EASY_ROWS, "{line}");
    }
}

#[test]
fn a_batch_may_lack_the_room_for_its_text() {
    // Long ids make the text of the answers outweigh the searches.
    let row = format!("{},0,0,29,29\n", "x".repeat(2000));
    let queries = format!("id,from_x,from_y,to_x,to_y\n{}", row.repeat(3000));
    let folder = Folder::with(&[("map.txt", &noise(30)), ("queries.csv", &queries)]);
    for format in ["csv", "json"] {
        let line = format!("batch map.txt queries.csv --threads 1 --format {format}");
        assert!(sweep(&folder, &line, None, MEBIBYTE / 2) > 0, "{line}");
    }
}

#[test]
fn threads_start_only_where_there_is_room_for_them() {
    let folder =
        Folder::with(&[("map.txt", &noise(30)), ("queries.csv", &"0,0,29,29\n".repeat(99))]);
    let line = "batch map.txt queries.csv --threads 3";
    let expected = folder.run(line, "").answer().to_owned();
    // The last caps have room for the heaps of all the threads.
    let caps = (MEBIBYTE..600 * MEBIBYTE).step_by(MEBIBYTE / 3);
    let caps = caps.skip_while(|&cap| !capped(&folder, cap, line).status.success());
    // Just above the least cap, the heap's layout still decides.
    let answers: Vec<_> = caps.skip(6).map(|cap| (cap, capped(&folder, cap, line))).collect();
    assert!(answers.len() > 100);
    for (cap, ran) in answers {
        assert!(ran.stdout == expected.as_bytes(), "under {cap} KiB: {ran:?}");
    }
}

#[test]
fn a_field_is_written_whole_or_not_at_all() {
    let folder = Folder::with(&[("map.txt", &noise(800))]);
    for file in ["heat.png", "heat.svg", "field.npy"] {
        let line = format!("field map.txt --to 0,0 --turn-cost 0.5 --output {file}");
        sweep(&folder, &line, Some(file), MEBIBYTE / 2);
    }
}

#[test]
fn a_layout_is_printed_and_drawn_whole_or_not_at_all() {
    // One wire makes room for the other, which takes a second copy of the map.
    let wires = "0,300,599,300\n300,0,300,310\n";
    let folder = Folder::with(&[("map.txt", &square(600, |_, _| '.')), ("wires.csv", wires)]);
    let line = "wires map.txt wires.csv --no-crossings --format json --draw wires.svg";
    sweep(&folder, line, Some("wires.svg"), MEBIBYTE / 2);
}

#[test]
fn any_number_of_markers_is_listed_and_drawn() {
    let markers = |side| square(side, |x, _| if x % 2 == 0 { 'A' } else { 'B' });
    let folder = Folder::with(&[("many.txt", &markers(600))]);
    sweep(&folder, "info many.txt --format json", None, MEBIBYTE / 2);
    sweep(&folder, "info many.txt --draw markers.svg", Some("markers.svg"), MEBIBYTE);
}
