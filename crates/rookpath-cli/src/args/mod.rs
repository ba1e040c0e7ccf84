//! The arguments that several commands share, and parsing the whole command line.

mod input;
mod map;
mod query;
mod values;

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser};

pub use input::Input;
pub use map::MapArgs;
pub use query::{Asked, QueryArgs};
pub use values::{Block, Position};

use crate::commands::Command;

/// Exact routes on grids when turning matters
#[derive(Parser)]
#[command(name = "rookpath", bin_name = "rookpath", version, propagate_version = true)]
#[command(max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Example:
  printf 'A.#.\\n....\\n.#.B\\n' | rookpath route -

Exit status: 0 answered, 1 no route, 2 bad input or usage.
'rookpath COMMAND --help' has a command's options and an example.";

/// The query options that each command cannot obey. They are left out of its help, but still
/// parsed, so that the error can say more than that they are unknown.
const REFUSED: [(&str, &[&str]); 4] = [
    ("tradeoffs", &["minimize", "turn_cost", "closest"]),
    ("batch", &["from", "to"]),
    ("field", &["closest", "max_turns"]),
    ("matrix", &["from", "to", "closest", "max_turns"]),
];

pub fn definition() -> clap::Command {
    REFUSED.iter().fold(Cli::command(), |cli, (name, refused)| {
        let hide = |arg: clap::Arg| {
            let hidden = refused.contains(&arg.get_id().as_str());
            arg.hide(hidden)
        };
        cli.mut_subcommand(name, |command| command.mut_args(hide))
    })
}

pub fn parse(
    args: impl IntoIterator<Item = impl Into<OsString> + Clone>,
) -> clap::error::Result<Command> {
    let matches = definition().try_get_matches_from(args).map_err(with_tip)?;
    for (name, refused) in REFUSED {
        let Some(options) = matches.subcommand_matches(name) else { continue };
        let given = |id: &&&str| options.value_source(id) == Some(ValueSource::CommandLine);
        if let Some(id) = refused.iter().find(given) {
            let cause = format!("{name} cannot obey --{}\n", id.replace('_', "-"));
            return Err(clap::Error::raw(ErrorKind::ArgumentConflict, cause));
        }
    }
    Ok(Cli::from_arg_matches(&matches)?.command)
}

/// Names the flag that was likely meant, where it is spelled too differently for clap to find it.
fn with_tip(mut error: clap::Error) -> clap::Error {
    let typed = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let tip = match typed.as_str() {
        _ if error.kind() != ErrorKind::UnknownArgument => return error,
        "--start" | "--source" | "--goal" | "--end" | "--target" => {
            "a route goes --from X,Y --to X,Y"
        }
        "--radius" | "--robot-radius" | "--inflate" | "--margin" => {
            "the mover's radius is --clearance R"
        }
        "--heading" | "--yaw" | "--dock" => "headings are --facing H and --end-facing H",
        "--metres" | "--meters" | "--units" => "--world puts positions and lengths in metres",
        "--json" | "--csv" => {
            "the kind of output is --format, or for field the name of its --output"
        }
        "--draw" | "--output" | "-o" => {
            "route, tradeoffs and info take --draw FILE, and field takes --output FILE; redirect other output with >"
        }
        _ if typed
            .strip_prefix('-')
            .unwrap_or(&typed)
            .starts_with(|c: char| c.is_ascii_digit()) =>
        {
            "write a position with no space in it, such as 3,12"
        }
        _ => return error,
    };
    error.remove(ContextKind::SuggestedArg);
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}

/// The library's builders tell an option that was left out from one set to its default.
trait Builder: Sized {
    fn given<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl Builder for rookpath::Query {}
impl Builder for rookpath::read::MapReader {}
