//! Improvements to clap's help and usage errors.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command};

use crate::printable::Printable;

/// Hides every flag that has a heading. Clap's own short help would give each flag of the long one three lines.
pub fn with_common_flags_only(program: Command) -> Command {
    let is_rare = |arg: &Arg| arg.get_help_heading().is_some();
    program.mut_subcommands(|command| {
        if !command.get_arguments().any(is_rare) {
            return command;
        }
        let examples = command.get_after_help().cloned().unwrap_or_default();
        let command = command.mut_args(|arg| if is_rare(&arg) { arg.hide(true) } else { arg });
        command.after_help(format!("--help lists all the other options.\n\n{examples}"))
    })
}

/// The arguments without their control characters, if they have any.
pub fn printable_arguments(args: &[OsString]) -> Option<Vec<OsString>> {
    let mut texts = args.iter().map(|arg| arg.to_string_lossy());
    let printable = texts.clone().map(|text| Printable(&text).to_string().into());
    texts.any(|text| text.contains(char::is_control)).then(|| printable.collect())
}

/// Names the flag that was likely meant, where it is spelled too differently for clap to find it.
pub fn with_tip(mut error: clap::Error) -> clap::Error {
    let typed = error.get(ContextKind::InvalidArg).or(error.get(ContextKind::InvalidSubcommand));
    let typed = typed.map(ToString::to_string).unwrap_or_default();
    let tip = match typed.as_str() {
        "obstacle-course" | "analogimon" if error.kind() == ErrorKind::InvalidSubcommand => {
            "the contest problems are 'rookpath judge obstacle-course' and 'rookpath judge analogimon'"
        }
        "flow" | "reachable" | "prepare" if error.kind() == ErrorKind::InvalidSubcommand => {
            "that is a call of the libraries; 'field --within V' gives a range, and batch prepares by itself"
        }
        _ if error.kind() != ErrorKind::UnknownArgument => return error,
        "--start" | "--source" | "--goal" | "--end" | "--target" => {
            "a route goes --from X,Y --to X,Y"
        }
        "--radius" | "--robot-radius" | "--inflate" | "--margin" => {
            "the mover's radius is --clearance R"
        }
        "--stop" | "--waypoint" | "--through" => "a stop on the way is --via X,Y",
        "--lane" | "--oneway" => "a lane is --one-way X0,Y0:X1,Y1=H",
        "--reverse" | "--backward" => "--reverse-cost F allows steps backward",
        "--poses" => "only route, tradeoffs and batch take --poses",
        "--heading" | "--yaw" | "--dock" => "headings are --facing H and --end-facing H",
        "--metres" | "--meters" | "--units" => "--world puts positions and lengths in metres",
        "--json" | "--csv" => {
            "the kind of output is --format, or for field the name of its --output"
        }
        "--draw" | "--output" | "-o" => {
            "route, tradeoffs, wires and info take --draw FILE, and field takes --output FILE; redirect other output with >"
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
