//! The command line's modules import in one direction only.

use std::path::Path;

/// Every module may use those before it. A folder comes after its files, so none can use its parent.
const ORDER: &str = "
    printable dialect diagnostic failure
    args::values args::input args::threads args::changes args::map args
    map changes query
    output::stdout output::buffer output::csv output::listed output::json output::signals output::file
    output::picture output::progress output::text output
    commands::batch::csv commands::batch::json commands::batch::answerer commands::batch::printer
    commands::batch::command commands::batch
    commands::completions commands::field commands::info commands::judge commands::matrix
    commands::route commands::tradeoffs commands::wires commands
    usage program";

/// The paths in the `source` of `module` that do not lead to an earlier module.
fn forbidden_paths<'a>(module: &str, source: &'a str) -> Vec<&'a str> {
    let order: Vec<_> = ORDER.split_whitespace().collect();
    let rank = order.iter().position(|&known| known == module);
    let rank = rank.unwrap_or_else(|| panic!("{module} has no place in ORDER"));
    let is_earlier = |path: &str| {
        let holds = |known: &&str| {
            path.strip_prefix(known).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
        };
        // Files stand before their folder, so this finds the innermost module.
        order.iter().position(holds).is_some_and(|found| found < rank)
    };
    // In a file's own tests, `super` is that file.
    let (code, tests) = source.split_once("#[cfg(test)]\nmod tests {").unwrap_or((source, ""));
    let lines = code.lines().chain(tests.lines().filter(|line| line.trim() != "use super::*;"));
    lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':'))
        .filter(|path| match path.split_once("::").unwrap_or((path, "")) {
            ("crate", rest) => !is_earlier(rest),
            (first, _) => first == "super",
        })
        .collect()
}

/// The name and the source of each module in `folder`.
fn modules(folder: &Path, parents: &[&str]) -> Vec<(String, String)> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let of_entry = |path: std::path::PathBuf| {
        let names = match path.file_stem().unwrap().to_str().unwrap() {
            "lib" | "main" if parents.is_empty() => return Vec::new(),
            "mod" => parents.to_vec(),
            name => [parents, &[name]].concat(),
        };
        match path.is_dir() {
            true => modules(&path, &names),
            false => vec![(names.join("::"), std::fs::read_to_string(&path).unwrap())],
        }
    };
    entries.flat_map(of_entry).collect()
}

#[test]
fn each_module_uses_only_those_before_it() {
    let modules = modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    for (module, source) in &modules {
        assert_eq!(forbidden_paths(module, source), [""; 0], "in {module}");
    }
    assert_eq!(modules.len(), ORDER.split_whitespace().count(), "ORDER names a missing module");
}

#[test]
fn every_way_to_a_later_module_is_noticed() {
    let forbidden = |source| forbidden_paths("output::file", source).len();
    assert_eq!(forbidden("use crate::map::LoadedMap;\nuse crate::output::json::{a, b};"), 0);
    for source in [
        "use crate::commands::route::Route;",
        "use crate::output::text;",
        "use crate::output::{json, text};",
        "use crate::{map, program};",
        "use crate::Exit;",
        "use crate as root;",
        "use super::text;",
        "use super::*;",
        "fn f() { crate::run([]); }",
    ] {
        assert_eq!(forbidden(source), 1, "{source}");
    }
}
