//! The rows of a typed grid while it is being read.

use crate::formats::read::fault::{line_of, malformed};
use crate::formats::read::fields::Split;
use crate::formats::read::options::Options;
use crate::formats::read::symbols::Symbols;
use crate::geometry::{Error, MAX_SIDE, Message, Result};

/// What the stages hand on to each other.
pub(super) struct Sheet<'a> {
    pub(super) text: &'a str,
    pub(super) rows: Vec<&'a str>,
    pub(super) split: Split,
    /// The cells at the start of each row that are not part of the grid.
    pub(super) left: usize,
    /// 2 where every second character only spaces out the cells.
    pub(super) step: usize,
    /// Whether the rows are characters among which a space is a cell.
    pub(super) drawn: bool,
    /// In a workbook, a line with neither a cell nor a separator is an empty row, and not just space.
    pub(super) is_workbook: bool,
    pub(super) symbols: Symbols,
    pub(super) notes: Vec<Message>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(text: &'a str, options: &Options) -> Result<Self> {
        Ok(Self {
            text,
            rows: Vec::new(),
            split: Split::Characters,
            left: options.skip_columns.unwrap_or(0),
            step: 1,
            drawn: false,
            is_workbook: false,
            symbols: Symbols::new(options)?,
            notes: Vec::new(),
        })
    }

    #[inline]
    pub(super) fn cells(&self, row: &'a str) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let (mut cells, step) = (self.split.cells(row), self.step);
        cells.by_ref().take(self.left).for_each(drop);
        std::iter::from_fn(move || {
            let cell = cells.next();
            if step == 2 {
                cells.next();
            }
            cell
        })
    }

    /// Whether every cell of a row is one byte, as in `#..#` or `0,1,0`. If so, `bytes` holds what
    /// [`Self::cells`] gives, with a space for an empty cell.
    pub(super) fn pack(&self, row: &str, bytes: &mut Vec<u8>) -> bool {
        bytes.clear();
        if row.len() > 2 * MAX_SIDE as usize || !row.is_ascii() {
            return false;
        }
        let separator = match self.split {
            Split::Characters if self.step == 1 => {
                bytes.extend(row.as_bytes().get(self.left..).unwrap_or_default());
                return true;
            }
            Split::Characters => return false,
            Split::Spaces => b' ',
            Split::Separator(separator) => separator,
        };
        let (pairs, &[last]) = row.as_bytes().as_chunks::<2>() else { return false };
        let is_cell = |byte| (byte > b' ') & (byte != separator) & (byte != b'"') & (byte != b'\'');
        let fits = |all, &[cell, next]: &[u8; 2]| all & is_cell(cell) & (next == separator);
        let mut blocks = pairs.chunks(64);
        if self.left > pairs.len()
            || !is_cell(last)
            || !blocks.all(|block| block.iter().fold(true, fits))
        {
            return false;
        }
        bytes.extend(pairs[self.left..].iter().map(|pair| pair[0]));
        bytes.push(last);
        true
    }

    /// Whether a row holds nothing but white space and empty cells.
    pub(super) fn is_blank(&self, row: &str) -> bool {
        self.split.cells(row).all(|cell| cell.trim().is_empty())
    }

    pub(super) fn line(&self, part: &str) -> u64 {
        line_of(self.text, part)
    }

    pub(super) fn locate(&self, error: Error, part: &str) -> Error {
        error.at(1, self.text, part)
    }

    pub(super) fn fault(&self, message: impl Into<Message>, part: &str) -> Error {
        self.locate(malformed(message), part)
    }

    pub(super) fn note(&mut self, note: impl Into<Message>) {
        self.notes.push(note.into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packed_row_has_the_same_cells() {
        let (mut random, mut bytes, mut packed) = (fastrand::Rng::with_seed(1), Vec::new(), 0);
        let mut sheet = Sheet::of("", "");
        for _ in 0..20_000 {
            let symbols = std::iter::repeat_with(|| random.choice(b"00#,, \t\"'").unwrap());
            let row: String = symbols.take(5).map(|&byte| char::from(byte)).collect();
            sheet.split =
                [Split::Characters, Split::Spaces, Split::Separator(b',')][random.usize(..3)];
            sheet.left = random.usize(..5);
            if sheet.pack(&row, &mut bytes) {
                let cells = sheet.cells(&row).map(|cell| if cell.is_empty() { " " } else { cell });
                assert_eq!(cells.collect::<String>().as_bytes(), bytes, "{row:?}");
                packed += usize::from(sheet.split != Split::Characters);
            }
        }
        assert!(packed > 10);
    }
}
