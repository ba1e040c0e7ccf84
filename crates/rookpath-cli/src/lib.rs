//! The `rookpath` command. It parses arguments and prints answers; the work is the library's.
//!
//! This crate has no stable Rust interface. Programs use the `rookpath` crate.

mod args;
mod commands;
mod failure;
mod output;
mod site;
mod units;

use std::ffi::OsString;

use failure::Failure;

/// How a command ended. The values are the exit statuses.
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Answered = 0,
    NoRoute = 1,
    BadInput = 2,
}

type Result<T, E = Failure> = std::result::Result<T, E>;

/// Runs the command and returns its exit status. The first argument is the program's name.
#[doc(hidden)]
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let exit = match args::parse(args) {
        Ok(command) => command.run().unwrap_or_else(Failure::report),
        Err(usage) => {
            // Help that nobody is left to read is no failure.
            let _ = usage.print();
            if usage.use_stderr() { Exit::BadInput } else { Exit::Answered }
        }
    };
    exit as u8
}
