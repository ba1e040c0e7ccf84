//! The whole command line: its commands, and running the one that is asked for.

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use rookpath::frontend::memory;

use crate::commands::{batch, completions, field, info, judge, matrix, route, tradeoffs, wires};
use crate::failure::{Exit, Failure, Result};
use crate::query::{check_refused, hide_refused};
use crate::usage::{printable_arguments, with_common_flags_only, with_tip};

/// Exact routes on grids when turning matters
#[derive(Parser)]
#[command(name = "rookpath", bin_name = "rookpath", version, propagate_version = true)]
#[command(max_term_width = 100, after_help = AFTER_HELP)]
struct Program {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Example:
  printf 'A.#.\\n....\\n.#.B\\n' | rookpath route -

Exit status: 0 answered, 1 no route, 2 bad input or usage.
'rookpath COMMAND --help' has a command's options and an example.";

/// Enough for clap's definition of the commands, and for a completion script.
const PARSER_BYTES: usize = 1 << 20;

#[derive(Subcommand)]
enum Command {
    Route(route::Route),
    Tradeoffs(tradeoffs::Tradeoffs),
    Batch(batch::Batch),
    Field(field::Field),
    Matrix(matrix::Matrix),
    Wires(wires::Wires),
    Info(info::Info),
    Judge(judge::Judge),
    Completions(completions::Completions),
}

/// Runs the command and returns its exit status. The first argument is the program's name.
#[doc(hidden)]
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    execute(&args).unwrap_or_else(Failure::report) as u8
}

fn execute(args: &[OsString]) -> Result<Exit> {
    memory::ensure_room(PARSER_BYTES)?;
    match parse(args) {
        Ok(Command::Route(command)) => command.run(),
        Ok(Command::Tradeoffs(command)) => command.run(),
        Ok(Command::Batch(command)) => command.run(),
        Ok(Command::Field(command)) => command.run(),
        Ok(Command::Matrix(command)) => command.run(),
        Ok(Command::Wires(command)) => command.run(),
        Ok(Command::Info(command)) => command.run(),
        Ok(Command::Judge(command)) => command.run(),
        Ok(Command::Completions(command)) => command.run(definition()),
        Err(usage) => {
            // Clap quotes arguments as they are, so it words its error about printable ones.
            let usage =
                printable_arguments(args).and_then(|args| parse(&args).err()).unwrap_or(usage);
            // Help that nobody is left to read is no failure.
            let _ = usage.print();
            Ok(if usage.use_stderr() { Exit::Failed } else { Exit::Answered })
        }
    }
}

fn definition() -> clap::Command {
    hide_refused(Program::command())
}

fn parse(args: &[OsString]) -> clap::error::Result<Command> {
    let is_brief = args.iter().any(|arg| arg == "-h");
    let program = if is_brief { with_common_flags_only(definition()) } else { definition() };
    let matches = program.try_get_matches_from(args).map_err(with_tip)?;
    check_refused(&matches)?;
    Ok(Program::from_arg_matches(&matches)?.command)
}
