//! Errors and notes, as they appear on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use rookpath::{Error, Location};
use unicode_width::UnicodeWidthStr;

use crate::Exit;
use crate::units::Units;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const NOTE: Style = AnsiColor::Cyan.on_default().bold();

/// Why a command stopped.
pub enum Failure {
    /// Not yet in words, since those depend on the map's units.
    Library(Error),
    Worded(Box<Complaint>),
    /// Whoever read standard output has gone.
    ClosedPipe,
}

/// An error in the command line's own terms.
#[derive(Default)]
pub struct Complaint {
    cause: String,
    location: Location,
    hint: Option<String>,
}

impl Failure {
    pub fn new(cause: impl Into<String>) -> Self {
        Complaint::of(cause.into()).into()
    }

    pub fn of_stdout(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write to standard output: {error}")),
        }
    }

    pub fn report(self) -> Exit {
        match self {
            Self::Library(error) => Complaint::new(&error, Units::CELLS).print(),
            Self::Worded(complaint) => complaint.print(),
            Self::ClosedPipe => return Exit::Answered,
        }
        Exit::BadInput
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<Complaint> for Failure {
    fn from(complaint: Complaint) -> Self {
        Self::Worded(Box::new(complaint))
    }
}

impl Complaint {
    pub fn new(error: &Error, units: Units) -> Self {
        let cause = error.message().render(&units);
        Self { cause, location: error.location().clone(), hint: None }
    }

    pub fn of(cause: String) -> Self {
        Self { cause, ..Self::default() }
    }

    /// Names the flag whose value is at fault.
    pub fn of_flag(self, flag: &str) -> Self {
        Self { cause: format!("{flag}: {}", self.cause), ..self }
    }

    pub fn with_hint(self, hint: Option<String>) -> Self {
        Self { hint, ..self }
    }

    /// The place and the cause.
    pub fn summary(&self) -> String {
        let place = self.location.to_string();
        if place.is_empty() { self.cause.clone() } else { format!("{place}: {}", self.cause) }
    }

    pub fn print(&self) {
        let mut text = format!("{ERROR}error:{ERROR:#} {}\n", printable(&self.summary()));
        if let Some((line, before)) = self.location.excerpt() {
            let line = printable(line);
            let number = self.location.line().map(|line| line.to_string()).unwrap_or_default();
            text += &format!("  {number} | {line}\n");
            if self.location.column().is_some() {
                let indent = " ".repeat(line.chars().take(before).collect::<String>().width());
                text += &format!("  {} | {indent}{ERROR}^{ERROR:#}\n", " ".repeat(number.len()));
            }
        }
        if let Some(hint) = &self.hint {
            text += &format!("{NOTE}hint:{NOTE:#} {hint}\n");
        }
        to_stderr(&text);
    }
}

pub fn note(text: impl Display) {
    to_stderr(&format!("{NOTE}note:{NOTE:#} {}\n", printable(&text.to_string())));
}

fn to_stderr(text: &str) {
    // There is nowhere left to report that this failed.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// One character for each of `text`, and none that a terminal would obey.
fn printable(text: &str) -> String {
    let shown = |letter: char| match letter {
        '\t' => ' ',
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(shown).collect()
}
