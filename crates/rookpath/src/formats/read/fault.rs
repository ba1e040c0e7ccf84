//! Errors that point at a place in a file.

use std::io;
use std::path::Path;

use crate::geometry::{Error, ErrorKind, Message, Part, message};

/// How many characters an excerpt keeps on each side of the fault.
const REACH: usize = 40;

/// The error for a malformed or ambiguous file.
pub(crate) fn malformed(message: impl Into<Message>) -> Error {
    Error::new(ErrorKind::Parse, message)
}

pub(crate) fn unreadable(error: io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::IsADirectory => "this is a folder, not a file".to_owned(),
        _ => format!("the file cannot be read: {error}"),
    };
    Error::new(ErrorKind::Io(error.kind()), cause)
}

pub(crate) fn needs_feature(what: &str, feature: &str) -> Error {
    malformed(message!["reading ", what, " needs ", Part::Feature(feature.to_owned())])
}

/// Text from a file, in quotes, and short and harmless enough for a terminal.
pub(crate) fn quoted(text: &str) -> String {
    let mut shown = String::new();
    for symbol in text.chars().take(REACH) {
        match symbol {
            '"' | '\'' | '\\' => shown.push(symbol),
            _ => shown.extend(symbol.escape_debug()),
        }
    }
    let more = if text.chars().nth(REACH).is_some() { "…" } else { "" };
    format!("'{shown}{more}'")
}

/// With a space for each control character, so that it fits in a line of a message.
#[cfg(any(feature = "image", feature = "npy", feature = "tiled", feature = "xlsx"))]
pub(super) fn on_one_line(text: impl ToString) -> String {
    text.to_string().replace(char::is_control, " ")
}

pub(super) fn title_note(line: u64, title: &str) -> String {
    format!("skipped line {line}, {}, as a title", quoted(title))
}

/// The first of these names from a file, each in quotes.
pub(crate) fn listed(names: impl ExactSizeIterator<Item = String>) -> String {
    const MOST: usize = 30;
    let more = names.len().checked_sub(MOST + 1).map(|more| format!("and {} more", more + 1));
    names.take(MOST).map(|name| quoted(&name)).chain(more).collect::<Vec<_>>().join(", ")
}

/// Where `part`, which is a slice of `text`, begins in it.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The number of line ends in `bytes`, of which CRLF is one.
pub(crate) fn line_ends(bytes: &[u8]) -> u64 {
    let feeds = memchr::memchr_iter(b'\n', bytes).count();
    let returns = memchr::memchr_iter(b'\r', bytes).filter(|at| bytes.get(at + 1) != Some(&b'\n'));
    (feeds + returns.count()) as u64
}

/// The line, from 1, on which a slice of `text` begins.
pub(crate) fn line_of(text: &str, part: &str) -> u64 {
    1 + line_ends(&text.as_bytes()[..offset_in(text, part)])
}

impl Error {
    /// Names the file, unless the error is already about another.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.location_mut().path.get_or_insert_with(|| path.to_owned());
        self
    }

    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.location_mut().line = Some(line);
        self
    }

    /// Points at `part`, a slice of `text`, which begins on line `first_line`.
    pub(crate) fn at(mut self, first_line: u64, text: &str, part: &str) -> Self {
        let (before, after) = text.split_at(offset_in(text, part));
        let before = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let after = after.split(['\n', '\r']).next().unwrap_or_default();
        let column = before.chars().count();
        let visible = |symbol: char| match symbol {
            '\t' => ' ',
            _ if symbol.is_control() => char::REPLACEMENT_CHARACTER,
            _ => symbol,
        };
        let mut excerpt = String::from(if column > REACH { "…" } else { "" });
        excerpt.extend(before.chars().skip(column.saturating_sub(REACH)).map(visible));
        let mark = excerpt.chars().count();
        excerpt.extend(after.chars().take(REACH).map(visible));
        excerpt.extend(after.chars().nth(REACH).map(|_| '…'));
        let location = self.location_mut();
        location.column = Some(column as u64 + 1);
        location.excerpt = Some((excerpt, mark));
        self.on_line(first_line - 1 + line_of(text, part))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_counts_characters_and_every_kind_of_line_end() {
        let text = "a\r\nb\rc\n█\t\u{1b}?!\nd";
        let error = malformed("").at(1, text, &text[text.find('?').unwrap()..]);
        assert_eq!(error.location().to_string(), "line 4, column 4");
        assert_eq!(error.location().excerpt(), Some(("█ \u{fffd}?!", 3)));
    }

    #[test]
    fn a_long_line_is_shortened_around_the_fault() {
        let text = format!("{0}?{0}", ".".repeat(500));
        let error = malformed("").at(7, &text, &text[500..]);
        let (excerpt, before) = error.location().excerpt().unwrap();
        assert_eq!(error.location().to_string(), "line 7, column 501");
        assert_eq!((excerpt.chars().count(), excerpt.chars().nth(before)), (82, Some('?')));
    }
}
