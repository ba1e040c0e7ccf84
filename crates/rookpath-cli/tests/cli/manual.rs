//! The `console` blocks of the README and the manual, run as they are written.

use std::fs;
use std::io::Read;
use std::path::Path;

use crate::support::{Folder, command, repository};

/// Each `$` line of a page's `console` blocks, with the lines shown below it.
fn sessions(page: &str) -> Vec<(String, String)> {
    let mut found: Vec<(String, String)> = Vec::new();
    for rest in page.split("```console\n").skip(1) {
        let block = rest.split("```").next().unwrap().replace("\\\n", " ");
        for line in block.lines() {
            match line.strip_prefix("$ ") {
                Some(typed) => found.push((typed.to_owned(), String::new())),
                None => found.last_mut().expect("output before a command").1.extend([line, "\n"]),
            }
        }
    }
    found
}

/// What a terminal would show: both streams, in the order that they were written.
fn transcript(folder: &Path, typed: &str) -> String {
    if let Some(name) = typed.strip_prefix("cat ") {
        return fs::read_to_string(folder.join(name)).unwrap();
    }
    let programs = ["rookpath ", "cargo run --release -- "];
    let arguments = programs.iter().find_map(|program| typed.strip_prefix(program));
    let arguments =
        arguments.unwrap_or_else(|| panic!("only rookpath and cat can be run: {typed}"));
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = command(folder, arguments)
        .stderr(writer.try_clone().unwrap())
        .stdout(writer)
        .spawn()
        .unwrap();
    drop(child.stdin.take());
    let mut shown = String::new();
    reader.read_to_string(&mut shown).unwrap();
    child.wait().unwrap();
    shown
}

/// As much of the repository as the manual's commands use, so that what they write lands elsewhere.
fn scratch_root() -> Folder {
    let root = Folder::with(&[]);
    for name in ["examples", "docs"] {
        fs::create_dir(root.path().join(name)).unwrap();
    }
    for entry in fs::read_dir(repository().join("examples")).unwrap().map(Result::unwrap) {
        if entry.path().is_file() {
            fs::copy(entry.path(), root.path().join("examples").join(entry.file_name())).unwrap();
        }
    }
    root
}

#[test]
fn every_console_block_runs_as_written() {
    let root = scratch_root();
    let docs = fs::read_dir(repository().join("docs")).unwrap();
    let files = fs::read_dir(repository()).unwrap().chain(docs).map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in files.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        for (typed, shown) in sessions(&fs::read_to_string(&page).unwrap().replace("\r\n", "\n")) {
            let actual = transcript(root.path(), &typed);
            let page = page.display();
            assert!(actual.trim_end() == shown.trim_end(), "{page}: `{typed}` prints\n{actual}");
            commands += 1;
        }
    }
    assert!(commands >= 10, "only {commands} commands were found");
}

#[test]
fn the_stored_pictures_are_what_the_program_draws() {
    let root = scratch_root();
    let read = |name: &str| fs::read_to_string(repository().join(name)).unwrap();
    for (page, picture) in [
        ("commands", "docs/route.svg"),
        ("recipes", "docs/depot.svg"),
        ("recipes", "docs/wires.svg"),
    ] {
        let text = read(&format!("docs/{page}.md")).replace("\r\n", "\n").replace("\\\n", " ");
        let line =
            text.lines().find(|line| line.ends_with(picture)).unwrap().trim_start_matches("$ ");
        transcript(root.path(), line);
        assert!(root.text(picture).lines().eq(read(picture).lines()), "run `{line}`");
    }
}
