//! Moving AI `.map` files, read a row at a time.

use std::io::Read;

use super::detect::is_remark;
use super::fault::{malformed, quoted};
use super::lines::{LONGEST, Lines};
use super::map::Map;
use super::options::MapFormat;
use super::source::{Source, decode};
use super::symbols::{Meaning, Symbols, unknown_symbol};
use crate::api::Grid;
use crate::geometry::{Cell, Error, ErrorKind, MAX_SIDE, Result, counted};
use crate::map::MapBuilder;

const KEYS: [&str; 4] = ["type", "height", "width", "map"];

pub(super) fn read(source: Source<impl Read>, symbols: &Symbols) -> Result<Map> {
    let mut lines = Lines::new(source);
    let (width, height, size_line) = header(&mut lines)?;
    let mut builder = MapBuilder::new(width, height).map_err(|error| error.on_line(size_line))?;
    let plain = ".GSE@OTW".chars().all(|symbol| symbols.given(symbol).is_none());
    let mut y = 0;
    while lines.advance()? {
        let row = lines.current().trim_ascii();
        if row.is_empty() || row.starts_with(b"```") || row == b"\x1a" {
            continue;
        }
        let fits = u64::from(y) < height && row.len() as u64 == width;
        if !(plain && fits && set_plain_row(&mut builder, y, row)) {
            let line = decode(lines.current())?;
            let outcome = set_any_row(&mut builder, y, line.trim_ascii(), (width, height), symbols);
            outcome.map_err(|(error, part)| error.at(lines.number(), &line, part))?;
        }
        y += 1;
    }
    if u64::from(y) < height {
        let cause = format!("the map is cut short: it ends after {y} of its {height} rows");
        return Err(malformed(cause).on_line(lines.number()));
    }
    Ok(Map::new(Grid::built(builder)?, MapFormat::MovingAi))
}

/// The width, the height, and the line of the larger.
fn header(lines: &mut Lines<impl Read>) -> Result<(u64, u64, u64)> {
    let (mut width, mut height) = (None, None);
    while lines.advance()? {
        let line = decode(lines.current())?;
        let fail = |error: Error, part| Err(error.at(lines.number(), &line, part));
        let text = line.trim();
        let (key, value) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        let known = KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key));
        let (key, value) = (known.unwrap_or(key), value.trim());
        let side = match (key, width, height) {
            ("width", None, _) => &mut width,
            ("height", _, None) => &mut height,
            ("width" | "height", ..) => return fail(malformed(format!("a second {key}")), text),
            ("map", Some((width, width_line)), Some((height, height_line))) => {
                return Ok((width, height, if width > height { width_line } else { height_line }));
            }
            ("map", ..) => {
                let missing = if width.is_none() { "width" } else { "height" };
                return fail(malformed(format!("the header gives no {missing}")), text);
            }
            ("type" | "", ..) => continue,
            _ if is_remark(text) => continue,
            _ => {
                let expected = "a Moving AI header line: type, height, width or map";
                return fail(malformed(format!("expected {expected}")), text);
            }
        };
        match parse_side(key, value) {
            Ok(cells) => *side = Some((cells, lines.number())),
            Err(error) => return fail(error, value),
        }
    }
    Err(malformed("the map is cut short: its header has no line 'map'").on_line(lines.number()))
}

fn parse_side(key: &str, value: &str) -> Result<u64> {
    value.parse().map_err(|error: std::num::ParseIntError| {
        let value = quoted(value);
        if *error.kind() != std::num::IntErrorKind::PosOverflow {
            return malformed(format!("the {key} must be a whole number, not {value}"));
        }
        let cause = format!("the {key} {value} is over the limit of {MAX_SIDE} cells a side");
        Error::new(ErrorKind::TooLarge, cause)
    })
}

/// Sets a row that holds only the format's own symbols, 64 cells at a time; else `false`.
fn set_plain_row(builder: &mut MapBuilder, y: u32, row: &[u8]) -> bool {
    let (blocks, rest) = row.as_chunks::<64>();
    let mut last = [b'@'; 64];
    last[..rest.len()].copy_from_slice(rest);
    let blocks = blocks.iter().chain((!rest.is_empty()).then_some(&last));
    (0..).zip(blocks).all(|(strip, block)| {
        free_bits(block).map(|free| builder.set_word(y, strip, free)).is_some()
    })
}

/// In XOR and minimum, which compile to vector instructions where comparisons become branches.
fn free_bits(block: &[u8; 64]) -> Option<u64> {
    let miss =
        |byte: u8, [a, b, c, d]: [u8; 4]| (byte ^ a).min(byte ^ b).min(byte ^ c).min(byte ^ d);
    let (mut blocked, mut unknown) = ([0; 64], 0);
    for (blocked, &byte) in blocked.iter_mut().zip(block) {
        let not_free = miss(byte, *b".GSE");
        *blocked = not_free.min(1);
        unknown |= not_free.min(miss(byte, *b"@OTW"));
    }
    // The product gathers the low bit of each byte in the top byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let bits = blocked.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight));
    (unknown == 0).then_some(!bits)
}

/// The slow twin of [`set_plain_row`], which takes the caller's symbols and finds faults.
fn set_any_row<'a>(
    builder: &mut MapBuilder,
    y: u32,
    row: &'a str,
    (width, height): (u64, u64),
    symbols: &Symbols,
) -> Result<(), (Error, &'a str)> {
    if u64::from(y) >= height {
        return Err((malformed(format!("a row beyond the header's height of {height}")), row));
    }
    let cells = row.chars().count();
    if cells as u64 != width {
        let over = if row.len() >= LONGEST { "over " } else { "" };
        let cells = counted(cells, "cell");
        let cause = format!("this row has {over}{cells}, but the header's width is {width}");
        let end = row.char_indices().nth(width as usize).map_or(row.len(), |(at, _)| at);
        return Err((malformed(cause), &row[end..]));
    }
    for (x, (at, symbol)) in (0..).zip(row.char_indices()) {
        let part = &row[at..at + symbol.len_utf8()];
        let meaning = match (symbols.given(symbol), symbol) {
            (Some(meaning), _) => meaning,
            (None, '.' | 'G' | 'S' | 'E') => Meaning::Floor,
            (None, '@' | 'O' | 'T' | 'W') => Meaning::Blocked,
            _ => return Err((unknown_symbol(part), part)),
        };
        builder.set(Cell::new(x, y), meaning.terrain()).map_err(|error| (error, part))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_row_agrees_with_its_twin_on_every_byte_at_every_place() {
        for (at, byte) in (0..70).flat_map(|at| (0..128).map(move |byte| (at, byte))) {
            let mut row = b".@".repeat(35);
            row[at] = byte;
            let [mut fast, mut slow] = [(); 2].map(|()| MapBuilder::new(70, 1).unwrap());
            let text = std::str::from_utf8(&row).unwrap();
            let known = set_any_row(&mut slow, 0, text, (70, 1), &Symbols::default()).is_ok();
            assert_eq!(set_plain_row(&mut fast, 0, &row), known);
            assert!(!known || fast.finish() == slow.finish());
        }
    }
}
