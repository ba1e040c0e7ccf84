//! Stage 1: bytes to text, and text to lines.

use std::borrow::Cow;
use std::io::Read;

use super::Sheet;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_CELLS, MAX_SIDE};
use crate::memory;
use crate::read::source::{Source, decode};

/// The whole text. Input that outgrows the limits is refused on the way, so it need never end.
pub(super) fn read(source: &mut Source<impl Read>, skip_lines: usize) -> Result<Cow<'_, str>> {
    let mut goal = 1 << 22;
    while source.peek(goal)?.len() >= goal {
        check_growth(source.bytes(), skip_lines)?;
        goal += goal / 2;
    }
    let text = decode(source.bytes())?;
    // Web pages and chats pad with no-break spaces and leave invisible marks; DOS ends with ^Z.
    let invisible = ['\u{200b}', '\u{fe0f}', '\u{feff}', '\u{1a}'];
    let odd = |symbol| symbol == '\u{a0}' || invisible.contains(&symbol);
    if text.is_ascii() && !text.trim_end().ends_with('\u{1a}') || !text.contains(odd) {
        return Ok(text);
    }
    let mut plain = String::new();
    plain.try_reserve_exact(text.len()).map_err(|_| memory::exhausted(text.len()))?;
    let visible = text.chars().filter(|symbol| !invisible.contains(symbol));
    plain.extend(visible.map(|symbol| if symbol == '\u{a0}' { ' ' } else { symbol }));
    Ok(Cow::Owned(plain))
}

/// Judges the start of a large text by its number of rows and the length of the latest.
fn check_growth(bytes: &[u8], skip_lines: usize) -> Result<()> {
    // Room for titles, and for the longest spelling of a number in every cell.
    let (most_rows, longest_row) = (2 * MAX_SIDE, 64 * MAX_SIDE as usize);
    // Lists in brackets may put all their cells on one line, or each on its own. A title's
    // brackets are in the first half.
    if memchr::memchr3(b'[', b'{', b'(', &bytes[bytes.len() / 2..]).is_some() {
        return Ok(());
    }
    let (mut rows, mut latest, mut start) = (0_u64, &bytes[..0], 0);
    for end in memchr::memchr2_iter(b'\n', b'\r', bytes) {
        let line = &bytes[std::mem::replace(&mut start, end + 1)..end];
        if line.iter().any(|byte| !b" \t;,".contains(byte)) {
            (rows, latest) = (rows + 1, line);
        }
    }
    let rows = rows.saturating_sub(skip_lines as u64);
    let latest = String::from_utf8_lossy(latest);
    let words = latest.split([' ', '\t', ';', ',']).filter(|word| !word.is_empty()).count();
    let width = if words > 1 { words } else { latest.trim().chars().count() } as u64;
    let cause = if rows > most_rows || bytes.len() - start > longest_row {
        format!("the grid is over the limit of {MAX_SIDE} cells a side")
    } else if rows * width > MAX_CELLS + MAX_CELLS / 64 {
        format!("the grid is over the limit of {MAX_CELLS} cells in all")
    } else {
        return Ok(());
    };
    let line = 1 + crate::read::fault::line_ends(bytes);
    Err(Error::new(ErrorKind::TooLarge, cause).on_line(line))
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

/// Makes each line a row, less a Markdown fence around them and quotes around whole rows.
pub(super) fn split_lines<'a>(sheet: &mut Sheet<'a>, mut body: &'a str) -> Result<()> {
    while !body.is_empty() {
        let line;
        (line, body) = first_line(body);
        memory::push(&mut sheet.rows, line)?;
    }
    let filled = |row: &&str| !row.trim().is_empty();
    let ends = sheet.rows.iter().position(filled).zip(sheet.rows.iter().rposition(filled));
    if let Some((first, last)) = ends.filter(|(first, last)| first < last)
        && [first, last].iter().all(|&end| sheet.rows[end].trim().starts_with("```"))
    {
        sheet.rows.truncate(last);
        sheet.rows.drain(..=first);
    }
    if sheet.rows.iter().copied().filter(filled).all(|row| unquoted(row).is_some()) {
        sheet.rows.iter_mut().for_each(|row| *row = unquoted(row).unwrap_or(row));
    }
    Ok(())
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
        assert_eq!(read(&mut source, 0).unwrap(), "# ■\n");
    }
}
