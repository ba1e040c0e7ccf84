//! The lines of a stream, in constant memory. A line is given as soon as its end has arrived.

use std::io::Read;

use memchr::memchr2;

use super::fault::line_ends;
use super::source::Source;
use crate::geometry::Result;

/// A line is cut off after this many bytes, which is more than the longest row of a grid.
pub(super) const LONGEST: usize = 1 << 20;

pub(super) struct Lines<R> {
    source: Source<R>,
    /// The length of the current line, which is at the head of the source until the next is read.
    len: Option<usize>,
    number: u64,
    /// Line ends inside the current line, after [`Self::extend_to`].
    inner_ends: u64,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: Source<R>) -> Self {
        Self { source, len: None, number: 0, inner_ends: 0 }
    }

    /// The current line's number, from 1.
    pub(super) fn number(&self) -> u64 {
        self.number
    }

    /// Whether the current line was extended over a line end.
    #[inline]
    pub(super) fn spans_several(&self) -> bool {
        self.inner_ends > 0
    }

    /// The current line, without its end.
    #[inline]
    pub(super) fn current(&self) -> &[u8] {
        &self.source.bytes()[..self.len.unwrap_or(0)]
    }

    /// What has arrived beyond the current line.
    #[inline]
    pub(super) fn ahead(&self) -> &[u8] {
        &self.source.bytes()[self.len.unwrap_or(0)..]
    }

    /// As [`Self::ahead`], after reading on toward `count` bytes where that is unlikely to wait.
    pub(super) fn look_ahead(&mut self, count: usize) -> Result<&[u8]> {
        while self.source.is_flowing() && self.ahead().len() < count && self.source.fill()? {}
        Ok(self.ahead())
    }

    /// The current line and what has arrived beyond it.
    pub(super) fn onwards(&self) -> &[u8] {
        self.source.bytes()
    }

    /// Makes the current line the first `len` bytes of [`Self::onwards`].
    pub(super) fn extend_to(&mut self, len: usize) {
        self.inner_ends += line_ends(&self.onwards()[self.current().len()..len]);
        self.len = Some(len);
    }

    /// Moves to the next line. `false` at the end of the input.
    #[inline]
    pub(super) fn advance(&mut self) -> Result<bool> {
        if let Some(len) = self.len.take() {
            self.source.consume(len);
            self.pass_line_end()?;
        }
        let mut searched = 0;
        let len = loop {
            let bytes = self.source.bytes();
            if let Some(at) = memchr2(b'\n', b'\r', &bytes[searched..]) {
                break searched + at;
            }
            searched = bytes.len();
            if searched >= LONGEST || !self.source.fill()? {
                if searched == 0 {
                    return Ok(false);
                }
                break searched;
            }
        };
        self.len = Some(len.min(LONGEST));
        self.number += 1 + std::mem::take(&mut self.inner_ends);
        Ok(true)
    }

    /// Also drops the rest of a line that was cut off.
    #[inline]
    fn pass_line_end(&mut self) -> Result<()> {
        loop {
            let bytes = self.source.bytes();
            let Some(at) = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r')) else {
                self.source.consume(bytes.len());
                if self.source.fill()? { continue } else { return Ok(()) }
            };
            let is_return = self.source.consume(at + 1)[at] == b'\r';
            if is_return && self.source.peek(1)?.first() == Some(&b'\n') {
                self.source.consume(1);
            }
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(reader: impl Read) -> Vec<(u64, usize)> {
        let mut lines = Lines::new(Source::new(reader));
        let next = || lines.advance().unwrap().then(|| (lines.number(), lines.current().len()));
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn a_crlf_split_between_reads_is_one_line_end() {
        let reader = b"a\r".chain(&b"\nbb\r\rccc\ndddd"[..]);
        assert_eq!(all(reader), [(1, 1), (2, 2), (3, 0), (4, 3), (5, 4)]);
    }

    #[test]
    fn an_overlong_line_is_cut_and_the_next_is_whole() {
        let reader = std::io::repeat(b'x').take(3 * LONGEST as u64).chain(&b"\nab\n"[..]);
        assert_eq!(all(reader), [(1, LONGEST), (2, 2)]);
    }
}
