//! Stage 1: bytes to text, and text to lines.

use std::borrow::Cow;
use std::io::Read;

use super::growth::{Growth, WINDOW};
use super::sheet::Sheet;
use crate::formats::read::source::{Source, decode_visible};
use crate::geometry::{Result, memory};

/// The whole text. Input that outgrows the limits is refused on the way, so it need never end.
pub(super) fn read(source: &mut Source<impl Read>, mut growth: Growth) -> Result<Cow<'_, str>> {
    while source.peek(growth.len + WINDOW)?.len() >= growth.len + WINDOW {
        growth.advance(source.bytes())?;
    }
    decode_visible(source.bytes())
}

/// The first line, and what follows its end.
pub(super) fn first_line(text: &str) -> (&str, &str) {
    let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
    let (line, rest) = text.split_at(end);
    (line, &rest[if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) }..])
}

pub(super) fn after_lines(mut text: &str, count: usize) -> &str {
    for _ in 0..count.min(text.len()) {
        text = first_line(text).1;
    }
    text
}

/// Makes each line a row, less a fence around them and quotes around whole rows.
pub(super) fn split_lines<'a>(sheet: &mut Sheet<'a>, mut body: &'a str) -> Result<()> {
    while !body.is_empty() {
        let line;
        (line, body) = first_line(body);
        memory::push(&mut sheet.rows, line)?;
    }
    let filled = |row: &&str| !row.trim().is_empty();
    let ends = sheet.rows.iter().position(filled).zip(sheet.rows.iter().rposition(filled));
    if let Some((first, last)) = ends.filter(|(first, last)| first < last)
        && is_fence(sheet.rows[first].trim(), sheet.rows[last].trim())
    {
        sheet.rows.truncate(last);
        sheet.rows.drain(..=first);
    }
    if sheet.rows.iter().copied().filter(filled).all(|row| unquoted(row).is_some()) {
        sheet.rows.iter_mut().for_each(|row| *row = unquoted(row).unwrap_or(row));
    }
    Ok(())
}

/// Whether two lines open and close a block in Markdown, or a long string in Python.
fn is_fence(first: &str, last: &str) -> bool {
    first.starts_with("```") && last.starts_with("```")
        || matches!(last, "\"\"\"" | "'''") && first.trim_end_matches('\\').ends_with(last)
}

/// The inside of `"#..#"` or `"#..#",`.
fn unquoted(row: &str) -> Option<&str> {
    let inside = row.trim().trim_end_matches(',').strip_prefix('"')?.strip_suffix('"')?;
    (!inside.contains('"')).then_some(inside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_end_in_three_ways() {
        assert_eq!(Sheet::of("a\nb\r\nc\r\rd", "").rows, ["a", "b", "c", "", "d"]);
        assert_eq!(after_lines("a\r\n\nc", 2), "c");
        assert_eq!(after_lines("a", usize::MAX), "");
    }

    #[test]
    fn a_fence_and_quotes_around_rows_are_dropped() {
        assert_eq!(Sheet::of("\n```text\n\"A.\",\n\".B\"\n```\n", "").rows, ["A.", ".B"]);
        assert_eq!(Sheet::of("\"A\",\"B\"", "").rows, ["\"A\",\"B\""]);
    }

    #[test]
    fn invisible_characters_are_dropped() {
        let mut source = Source::new("#\u{a0}■\u{fe0f}\n\u{1a}".as_bytes());
        assert_eq!(read(&mut source, Growth::default()).unwrap(), "# ■\n");
    }
}
