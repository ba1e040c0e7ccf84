//! Errors and notes, as they appear on standard error.

use std::io::Write;

use clap::builder::styling::{AnsiColor, Style};
use rookpath::frontend::Units;
use rookpath::{Error, Location, Message};
use unicode_width::UnicodeWidthStr;

use crate::dialect::render;
use crate::printable::Printable;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const NOTE: Style = AnsiColor::Cyan.on_default().bold();

/// An error in the command line's own words.
#[derive(Default)]
pub struct Diagnostic {
    /// The flag whose value is at fault, with a colon, or nothing.
    flag: String,
    cause: String,
    location: Location,
    hint: Option<String>,
}

impl Diagnostic {
    pub fn new(cause: String) -> Self {
        Self { cause, ..Self::default() }
    }

    pub fn of_error(error: &Error, units: Units) -> Self {
        Self {
            cause: render(error.message(), units),
            location: error.location().clone(),
            ..Self::default()
        }
    }

    /// Names the flag whose value is at fault.
    pub fn with_flag(self, flag: &str) -> Self {
        Self { flag: format!("{flag}: "), ..self }
    }

    pub fn with_hint(self, hint: Option<Message>, units: Units) -> Self {
        Self { hint: hint.map(|hint| render(&hint, units)), ..self }
    }

    /// The place and the cause.
    pub fn summary(&self) -> String {
        let place = self.location.to_string();
        let colon = if place.is_empty() { "" } else { ": " };
        format!("{}{place}{colon}{}", self.flag, self.cause)
    }

    pub fn print(&self) {
        let mut text = format!("{ERROR}error:{ERROR:#} {}\n", Printable(&self.summary()));
        if let Some((line, before)) = self.location.excerpt() {
            let line = Printable(line).to_string();
            let number = self.location.line().map(|line| line.to_string()).unwrap_or_default();
            text += &format!("  {number} | {line}\n");
            if self.location.column().is_some() {
                let indent = " ".repeat(line.chars().take(before).collect::<String>().width());
                text += &format!("  {} | {indent}{ERROR}^{ERROR:#}\n", " ".repeat(number.len()));
            }
        }
        if let Some(hint) = &self.hint {
            text += &format!("{NOTE}hint:{NOTE:#} {}\n", Printable(hint));
        }
        to_stderr(&text);
    }
}

pub fn note(text: &str) {
    to_stderr(&format!("{NOTE}note:{NOTE:#} {}\n", Printable(text)));
}

/// Prints each of the library's `messages` as a note.
pub fn notes(messages: &[Message], units: Units) {
    messages.iter().for_each(|message| note(&render(message, units)));
}

fn to_stderr(text: &str) {
    // There is nowhere left to report that this failed.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
