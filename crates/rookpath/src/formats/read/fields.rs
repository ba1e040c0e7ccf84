//! Cuts a row of text into cells. Each cell is a slice of the row, so an error can point at it.
//!
//! `csv-core` finds where a quoted cell ends. It is given one cell at a time, from the opening
//! quote on, because it knows no padding and would let a stray quote run on into the next cells.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

thread_local! {
    /// For double and for single quotes. Building a reader takes as long as reading many rows.
    static READERS: RefCell<[Reader; 2]> =
        RefCell::new([b'"', b'\''].map(|quote| ReaderBuilder::new().quote(quote).build()));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Split {
    /// Each character is a cell, and a space is an empty one.
    Characters,
    /// White space separates cells, which may be quoted.
    Spaces,
    /// This ASCII character separates cells, which may be quoted or empty.
    Separator(u8),
}

impl Split {
    /// The first of [`Self::all_in`].
    pub(super) fn of(row: &str, allowed: impl Fn(char) -> bool) -> Option<Self> {
        Self::all_in(row).find(|split| matches!(*split, Self::Separator(it) if allowed(it.into())))
    }

    /// Those of tab, semicolon and comma that separate something in `row`, outside quotes. Tabs that
    /// only indent the row or pad another separator do not count.
    pub(super) fn all_in(row: &str) -> impl Iterator<Item = Self> {
        let row = row.trim();
        let padded = row.contains(",\t") || row.contains(";\t");
        let occurs =
            |byte: &u8| row.split('"').step_by(2).any(|outside| outside.as_bytes().contains(byte));
        b"\t;,".iter().copied().skip(usize::from(padded)).filter(occurs).map(Self::Separator)
    }

    /// The cells, without the quotes and white space around them.
    #[inline]
    pub(super) fn cells(self, row: &str) -> Cells<'_> {
        Cells { split: self, rest: Some(row), single_quotes: true }
    }
}

#[derive(Clone)]
pub(super) struct Cells<'a> {
    split: Split,
    rest: Option<&'a str>,
    single_quotes: bool,
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest?;
        match self.split {
            Split::Characters => {
                let (cell, rest) = rest.split_at(rest.chars().next()?.len_utf8());
                self.rest = Some(rest);
                Some(if cell == " " { &cell[..0] } else { cell })
            }
            Split::Spaces => {
                let rest = Some(rest.trim_ascii_start()).filter(|rest| !rest.is_empty())?;
                Some(self.field(rest, |byte| byte.is_ascii_whitespace()))
            }
            Split::Separator(separator) => Some(self.field(rest, |byte| byte == separator)),
        }
    }
}

impl<'a> Cells<'a> {
    /// Leaves apostrophes in the cells, for free text.
    pub(super) fn double_quotes_only(self) -> Self {
        Self { single_quotes: false, ..self }
    }

    #[inline(always)]
    fn field(&mut self, text: &'a str, ends: impl Fn(u8) -> bool) -> &'a str {
        let mut end = text.bytes().position(&ends).unwrap_or(text.len());
        let mut cell = trim(&text[..end]);
        if cell.starts_with('"') || self.single_quotes && cell.starts_with('\'') {
            let start = super::fault::offset_in(text, cell);
            let with_separators = || {
                let end = start + quoted_len(&text.as_bytes()[start..], ends)?;
                Some((trim(&text[start..end]), end)).filter(|(all, _)| is_quoted(all.as_bytes()))
            };
            // A quote that is not closed at the end of a cell is part of the text.
            let quoted = is_quoted(cell.as_bytes()).then_some((cell, end)).or_else(with_separators);
            if let Some((quoted, after)) = quoted {
                (cell, end) = (trim(&quoted[1..quoted.len() - 1]), after);
            }
        }
        self.rest = text.get(end + 1..);
        cell
    }
}

#[inline(always)]
fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim(),
    }
}

/// The number of cells up to the last that is not empty.
pub(super) fn filled_len<'a>(cells: impl Iterator<Item = &'a str>) -> usize {
    cells.zip(1..).filter(|(cell, _)| !cell.is_empty()).last().map_or(0, |(_, len)| len)
}

/// The length of a cell that begins with a quote: up to the first byte outside the quotes that
/// `ends` it, or all of `text`. `None` if the quote is never closed.
pub(super) fn quoted_len(text: &[u8], ends: impl Fn(u8) -> bool) -> Option<usize> {
    READERS.with_borrow_mut(|readers| {
        let reader = &mut readers[usize::from(text[0] == b'\'')];
        reader.reset();
        let mut ends_field = |mut bytes: &[u8]| {
            while !bytes.is_empty() {
                match reader.read_field(bytes, &mut [0; 64]) {
                    (ReadFieldResult::Field { .. }, ..) => return true,
                    (_, read, _) => bytes = &bytes[read..],
                }
            }
            false
        };
        // The reader takes a comma for every kind of separator.
        let last =
            text.split(|&byte| ends(byte)).find(|run| ends_field(run) || ends_field(b","))?;
        Some(last.as_ptr_range().end.addr() - text.as_ptr().addr())
    })
}

/// Whether a cell ends with the quote that it begins with, and doubles those in between.
#[inline]
pub(super) fn is_quoted(cell: &[u8]) -> bool {
    let [quote, inside @ .., last] = cell else { return false };
    let doubled = |run: &[u8]| run[0] != *quote || run.len().is_multiple_of(2);
    last == quote && inside.chunk_by(u8::eq).all(doubled)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(split: Split, row: &str) -> Vec<&str> {
        split.cells(row).collect()
    }

    #[test]
    fn quotes_hide_separators() {
        let row = r#" a , "b,c" ,"",'d',"e""f","#;
        assert_eq!(cells(Split::Separator(b','), row), ["a", "b,c", "", "d", "e\"\"f", ""]);
        assert_eq!(cells(Split::Spaces, "'#' ' '  1\n2 "), ["#", "", "1", "2"]);
    }

    #[test]
    fn a_stray_quote_stays_in_its_cell() {
        assert_eq!(cells(Split::Separator(b','), "\"a,1,\"b,2"), ["\"a", "1", "\"b", "2"]);
    }

    #[test]
    fn a_quoted_cell_may_hold_other_separators_and_be_long() {
        let long = "a;b,".repeat(100);
        assert_eq!(cells(Split::Separator(b';'), &format!(" \"{long}\" ;1")), [&long[..], "1"]);
        assert_eq!(cells(Split::Spaces, "\"a\"\" b\"\t1"), ["a\"\" b", "1"]);
        assert_eq!(cells(Split::Separator(b';'), "\"a\",b\";\"1\"2"), ["\"a\",b\"", "\"1\"2"]);
    }

    #[test]
    fn the_separator_is_the_first_that_separates() {
        let found = ["1,5\t2", "1,5;2", "\t1,2\t", "1,\t2", "\"a;b\",2", "1 2"];
        let expected = [Some(b'\t'), Some(b';'), Some(b','), Some(b','), Some(b','), None];
        assert_eq!(
            found.map(|row| Split::of(row, |_| true)),
            expected.map(|b| b.map(Split::Separator))
        );
    }
}
