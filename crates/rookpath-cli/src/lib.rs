//! The `rookpath` command. It parses arguments and prints answers; the work is the library's.
//!
//! This crate has no stable Rust interface. Programs use the `rookpath` crate.

// Each module uses only those before it, which `tests/cli/structure.rs` checks file by file.
mod printable;

mod dialect;

mod diagnostic;

mod failure;

mod args;

mod map;

mod changes;

mod query;

mod output;

mod commands;

mod usage;

mod program;

pub use program::run;
