//! Text for people.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use rookpath::Route;
use rookpath::draw::Picture;
use rookpath::write::number;
use terminal_size::{Height, Width, terminal_size_of};

use super::join;
use crate::units::Units;
use crate::{Failure, Result};

/// The columns and rows that a map may take where there is no terminal to ask.
const PAGE: (u16, u16) = (100, 50);

/// As [`super::print`], for text that may hold colours.
pub fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Failure::of_stdout)
}

/// The picture and an empty line, if the picture fits the terminal.
pub fn map(picture: Picture) -> Option<String> {
    let size = terminal_size_of(io::stdout()).map(|(Width(columns), Height(rows))| (columns, rows));
    let (columns, rows) = size.unwrap_or(PAGE);
    let color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    Some(picture.ansi_colors(color).text_within(columns.into(), rows.into())? + "\n")
}

/// Lines of a label and a value, with the values aligned.
pub fn labelled(lines: &[(&str, String)]) -> String {
    let width = lines.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    lines.iter().map(|(label, value)| format!("{label:width$}  {value}\n")).collect()
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A route's commands. A terminal gets only the first `most`, lest they push the rest off it.
pub fn commands(route: &Route, units: Units, most: usize) -> String {
    let shown = if io::stdout().is_terminal() { most } else { usize::MAX };
    let mut text = Vec::new();
    super::commands(route.moves().take(shown), units, &mut text);
    let text = String::from_utf8_lossy(&text);
    match route.moves().skip(shown).count() {
        0 if text.is_empty() => "none".to_owned(),
        0 => text.into_owned(),
        rest => format!("{text} ... ({rest} more in --format json)"),
    }
}

pub fn cells(route: &Route, units: Units) -> String {
    let mut text = Vec::new();
    join(&mut text, b' ', route.cells(), |cell, text| join(text, b',', units.place(cell), number));
    String::from_utf8_lossy(&text).into_owned()
}
