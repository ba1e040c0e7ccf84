//! Contest input: words between any white space, in constant memory.
//!
//! Lines are counted in bulk, and only when they are asked for or leave the buffer.

use std::io::Read;

use crate::formats::read::fault::{line_ends, malformed, quoted};
use crate::formats::read::source::Source;
use crate::geometry::{Error, ErrorKind, MAX_SIDE, Result};

/// How many bytes stay in the buffer behind the cursor, for an error's excerpt.
const KEPT: usize = 128;
/// No word of a valid input is this long, and a longer one is cut off.
const LONGEST_WORD: usize = 64;
/// A sample that is copied from a web page may have these between its cells.
const NO_BREAK_SPACE: &[u8; 2] = b"\xc2\xa0";

pub(super) struct Scanner<R> {
    source: Source<R>,
    at: usize,
    /// `line` is the line of the byte at `counted`.
    counted: usize,
    line: u64,
    /// How much of the buffer's first line has been dropped.
    dropped_columns: u64,
}

/// Space, tab, the line ends and feeds, and the end mark of DOS.
#[inline(always)]
fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(b'\t') < 5) | (byte == 0x1a)
}

impl<R: Read> Scanner<R> {
    pub(super) fn new(reader: R) -> Self {
        Self { source: Source::new(reader), at: 0, counted: 0, line: 1, dropped_columns: 0 }
    }

    /// What has arrived from the cursor on.
    #[inline]
    pub(super) fn rest(&self) -> &[u8] {
        &self.source.bytes()[self.at..]
    }

    #[inline]
    pub(super) fn skip(&mut self, count: usize) {
        self.at += count;
    }

    /// Moves to the next byte that is no white space, and gives it.
    #[inline]
    pub(super) fn next_byte(&mut self) -> Result<Option<u8>> {
        loop {
            while let Some(&byte) = self.rest().first() {
                if is_space(byte) {
                    self.at += 1;
                } else if byte != NO_BREAK_SPACE[0] || !self.skip_no_break_space()? {
                    return Ok(Some(byte));
                }
            }
            if !self.refill()? {
                return Ok(None);
            }
        }
    }

    /// Moves to the next word and gives it. It is empty at the end of the input.
    #[inline]
    pub(super) fn word(&mut self) -> Result<&[u8]> {
        self.next_byte()?;
        loop {
            let len = self.rest().iter().take(LONGEST_WORD).take_while(|&&b| !is_space(b)).count();
            if len < self.rest().len() || !self.refill()? {
                let word = &self.rest()[..len];
                let end = word.windows(2).position(|pair| pair == NO_BREAK_SPACE);
                return Ok(&word[..end.unwrap_or(len)]);
            }
        }
    }

    #[cold]
    fn skip_no_break_space(&mut self) -> Result<bool> {
        while self.rest().len() < NO_BREAK_SPACE.len() && self.refill()? {}
        let is_one = self.rest().starts_with(NO_BREAK_SPACE);
        self.skip(usize::from(is_one) * NO_BREAK_SPACE.len());
        Ok(is_one)
    }

    /// Takes a grid's side. It may touch what follows only if `glued` allows that.
    pub(super) fn side(&mut self, what: &str, glued: bool) -> Result<u64> {
        let word = self.word()?;
        let digits = word.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let add =
            |sum: u64, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
        let side = word[..digits].iter().fold(0, add);
        let is_number = side > 0 && (glued || digits == word.len());
        if is_number && side <= MAX_SIDE {
            self.skip(digits);
            return Ok(side);
        }
        let shown =
            quoted(&String::from_utf8_lossy(if is_number { &word[..digits] } else { word }));
        let error = if is_number {
            let cause = format!("{what}, {shown}, is over the limit of {MAX_SIDE} cells a side");
            Error::new(ErrorKind::TooLarge, cause)
        } else if word.is_empty() {
            malformed(format!("the input ends before {what}"))
        } else {
            malformed(format!("{what} must be a positive whole number, not {shown}"))
        };
        Err(self.locate(error))
    }

    #[cold]
    fn refill(&mut self) -> Result<bool> {
        let gone = self.at.saturating_sub(KEPT);
        self.count_lines_to(gone);
        let dropped = self.source.consume(gone);
        self.dropped_columns = match memchr::memrchr2(b'\n', b'\r', dropped) {
            Some(end) => (gone - end - 1) as u64,
            None => self.dropped_columns + gone as u64,
        };
        (self.at, self.counted) = (self.at - gone, self.counted - gone);
        self.source.fill()
    }

    fn count_lines_to(&mut self, end: usize) {
        if end > self.counted {
            let bytes = self.source.bytes();
            let splits_crlf = bytes[end - 1..].starts_with(b"\r\n");
            self.line += line_ends(&bytes[self.counted..end - usize::from(splits_crlf)]);
            self.counted = end;
        }
    }

    /// The cursor's line, from 1.
    pub(super) fn line(&mut self) -> u64 {
        self.count_lines_to(self.at);
        self.line
    }

    /// Points an error at the cursor, or at the end of the last line if the input has ended.
    #[cold]
    pub(super) fn locate(&mut self, error: Error) -> Error {
        let mut line = self.line();
        let (mut before, after) = self.source.bytes().split_at(self.at);
        if after.is_empty() {
            line -= line_ends(&before[before.trim_ascii_end().len()..]).min(line - 1);
            before = before.trim_ascii_end();
        }
        let start = memchr::memrchr2(b'\n', b'\r', before).map(|end| end + 1);
        let mut text = String::from_utf8_lossy(&before[start.unwrap_or(0)..]).into_owned();
        let cursor = text.len();
        text += &String::from_utf8_lossy(&after[..after.len().min(2 * KEPT)]);
        let mut error = error.at(line, &text, &text[cursor..]);
        if let (None, Some(column)) = (start, &mut error.location_mut().column) {
            *column += self.dropped_columns;
        }
        error
    }
}
