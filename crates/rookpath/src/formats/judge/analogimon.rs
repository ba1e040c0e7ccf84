//! beecrowd 2520, "The Last Analógimôn".

use std::io::Read;
use std::path::Path;

use super::scanner::Scanner;
use crate::api::{Grid, Router};
use crate::formats::read::fault::{malformed, quoted};
use crate::geometry::{Cell, Result, limits};
use crate::model::Query;

/// The bytes that are tested at once for holding only zeros.
const BLOCK: usize = 64;

/// The fewest steps for each case of beecrowd's "The Last Analógimôn", as the cases arrive.
///
/// A case is `N M` and then N rows of M integers: 0 for an empty cell, one 1 for the start and one
/// 2 for the goal. An error names the case, calls the input `name`, and is the last item.
///
/// ```
/// let input = "1 3\n1 0 2\n2 2\n1 0\n0 0\n";
/// let mut answers = rookpath::judge::analogimon(input.as_bytes(), "input");
/// assert_eq!(answers.next(), Some(Ok(2)));
/// assert!(answers.next().unwrap().unwrap_err().to_string().contains("no goal 2, in case 2"));
/// assert_eq!(answers.next(), None);
/// ```
pub fn analogimon<R: Read, P: AsRef<Path>>(
    reader: R,
    name: P,
) -> impl Iterator<Item = Result<u64>> {
    let mut judge =
        Some(Judge { scanner: Scanner::new(reader), router: Router::new(), field: None });
    (1_u64..).map_while(move |case| {
        let answer = judge.as_mut()?.next_answer().transpose()?;
        Some(answer.map_err(|error| {
            judge = None;
            error.and(format!(", in case {case}")).in_file(name.as_ref())
        }))
    })
}

struct Judge<R> {
    scanner: Scanner<R>,
    router: Router,
    /// An open grid. It serves every case that fits in it, since a shortest route across open
    /// ground never leaves the rectangle between its ends.
    field: Option<Grid>,
}

impl<R: Read> Judge<R> {
    fn next_answer(&mut self) -> Result<Option<u64>> {
        if self.scanner.next_byte()?.is_none() {
            return Ok(None);
        }
        let line = self.scanner.line();
        let height = self.scanner.side("the number of rows N", false)?;
        let width = self.scanner.side("the number of columns M", false)?;
        limits::check_size(width, height).map_err(|error| error.on_line(line))?;
        let (start, goal) = self.markers(width, height, line)?;

        let (width, height) = (width as u32, height as u32);
        let field = match self.field.take() {
            Some(field) if field.width() >= width && field.height() >= height => field,
            // The contest's own cases all fit in 100 × 100.
            _ => Grid::new(width.max(100), height.max(100))?,
        };
        let route = self.router.route(self.field.insert(field), &Query::new(start, goal))?;
        Ok(Some(route.expect("every cell of an open grid can be reached").steps()))
    }

    /// Reads the cells of the case that begins on `line`, and gives its start and its goal.
    fn markers(&mut self, width: u64, height: u64, line: u64) -> Result<(Cell, Cell)> {
        let names = ["start 1", "goal 2"];
        let mut markers = [None; 2];
        let (mut index, cells) = (0, width * height);
        let mut advice = "";
        while index < cells {
            index += self.skip_zeros(cells - index);
            // The block that stopped the skipping is read word by word, or most of it.
            for _ in 0..(cells - index).min(BLOCK as u64 / 2) {
                let word = self.scanner.word()?;
                let (len, value) = (word.len(), value(word));
                if len > 1 {
                    advice = "; cells need white space between them";
                }
                let cause = match value {
                    Some(0) => None,
                    Some(marker) => {
                        let cell = Cell::new((index % width) as u32, (index / width) as u32);
                        markers[marker - 1]
                            .replace(cell)
                            .map(|_| format!("a second {}", names[marker - 1]))
                    }
                    None if len == 0 => Some(format!(
                        "the input ends after {index} of {height} × {width} cells{advice}"
                    )),
                    None => {
                        Some(format!("{} is not 0, 1 or 2", quoted(&String::from_utf8_lossy(word))))
                    }
                };
                if let Some(cause) = cause {
                    return Err(self.scanner.locate(malformed(cause)));
                }
                self.scanner.skip(len);
                index += 1;
            }
        }
        markers[0].zip(markers[1]).ok_or_else(|| {
            let missing = names[usize::from(markers[0].is_some())];
            malformed(format!("the grid that begins here has no {missing}")).on_line(line)
        })
    }

    /// Passes whole blocks of lone zeros and white space, and gives their count, at most `most`.
    fn skip_zeros(&mut self, most: u64) -> u64 {
        let (bytes, mut passed, mut zeros) = (self.scanner.rest(), 0, 0);
        while let Some(more) = bytes[passed..].first_chunk().and_then(count_zeros)
            && zeros + u64::from(more) <= most
        {
            (passed, zeros) = (passed + BLOCK, zeros + u64::from(more));
        }
        self.scanner.skip(passed);
        zeros
    }
}

/// A cell's number, if it is 0, 1 or 2.
#[inline]
fn value(word: &[u8]) -> Option<usize> {
    let number = match word {
        &[digit] => digit.wrapping_sub(b'0').into(),
        // Longer words may have been cut off.
        _ if word.len() > 20 => return None,
        _ => std::str::from_utf8(word).ok()?.parse().ok()?,
    };
    (number <= 2).then_some(number)
}

/// The zeros in a block, if it has nothing else but white space, which also follows each zero.
/// In XOR and minimum, which compile to vector instructions where comparisons become branches.
#[inline]
fn count_zeros(block: &[u8; BLOCK + 1]) -> Option<u8> {
    let not_space = |byte: u8| (byte ^ b' ').min(byte.wrapping_sub(b'\t').saturating_sub(4));
    let (mut zeros, mut other) = (0, 0);
    for (&byte, &next) in block.iter().zip(&block[1..]) {
        zeros += u8::from(byte == b'0');
        other |= not_space(byte).min((byte ^ b'0') | not_space(next));
    }
    (other == 0).then_some(zeros)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_skipped_only_if_all_its_words_are_lone_zeros() {
        for (at, byte) in (0..BLOCK).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
            let mut block = std::array::from_fn(|index| b" 0 "[index % 3]);
            block[BLOCK] = b' ';
            block[at] = byte;
            let words = block.split(|byte| b" \t\n\x0b\x0c\r".contains(byte));
            let mut words = words.filter(|word| !word.is_empty());
            let expected = words.try_fold(0, |count, word| (word == b"0").then_some(count + 1));
            assert_eq!(count_zeros(&block), expected);
        }
    }
}
