//! The rows of Moving AI `.scen` files.

use super::columns::MOST;
use super::layout::Record;
use super::position::thousands_fault;
use crate::api::Grid;
use crate::formats::read::fault::{malformed, offset_in};
use crate::formats::read::fields::Split;
use crate::geometry::counted;

/// The number, if a file's first line is `version 1` or the like.
pub(super) fn version(line: &[u8]) -> Option<f64> {
    let (word, rest) = line.trim_ascii().split_at_checked(7)?;
    let number = std::str::from_utf8(rest).ok()?.trim().parse().ok();
    number.filter(|_| word.eq_ignore_ascii_case(b"version"))
}

/// The fields of a row. Before version 1, it had no width and height.
const FIELDS: usize = 9;
const FIELDS_WITHOUT_SIZE: usize = 7;

/// Whether a file's first line is a scenario's row, as before version 1, or after `tail` or `shuf`.
pub(super) fn is_row(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let numbers = || text.split_ascii_whitespace().map(|word| word.parse::<f64>().is_ok());
    [FIELDS, FIELDS_WITHOUT_SIZE].into_iter().any(|len| numbers().eq((0..len).map(|at| at != 1)))
}

/// Whether a row has enough fields to give the map's size.
pub(super) fn has_size(line: &[u8]) -> bool {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count() >= FIELDS
}

/// The row, and whether it is for a map of another size. `sized` says whether it should give one.
#[inline]
pub(super) fn record<'a>(line: u64, text: &'a str, sized: bool, grid: &Grid) -> (Record<'a>, bool) {
    let end = &text[text.len()..];
    let mut record = Record { line, text, split: Split::Spaces, cells: [end; MOST], fault: None };
    // From the right, because the map's name may hold spaces.
    let mut words = text.split_ascii_whitespace().rev();
    let mut word = |_| words.next().unwrap_or(&text[..0]);
    let [_length, to_y, to_x, from_y, from_x] = std::array::from_fn(&mut word);
    let [height, width] = if sized { std::array::from_fn(word) } else { [from_x; 2] };
    let bucket_and_name = text[..offset_in(text, width)].trim_ascii();
    let is_whole = bucket_and_name.bytes().any(|byte| byte.is_ascii_whitespace());
    let size = match sized {
        true => width.parse::<u64>().ok().zip(height.parse::<u64>().ok()),
        false => Some((grid.width().into(), grid.height().into())),
    };
    let Some((wide, high)) = size.filter(|_| is_whole) else {
        let count = counted(text.split_ascii_whitespace().count(), "field");
        let size = if sized { "width, height, " } else { "" };
        let fields = format!("bucket, map, {size}start x, start y, goal x, goal y and length");
        record.fault = Some((
            malformed(format!("this row has {count}, which are not a scenario's {fields}")),
            text,
        ));
        return (record, false);
    };
    record.cells[..4].copy_from_slice(&[from_x, from_y, to_x, to_y]);
    let other_map = (wide, high) != (grid.width().into(), grid.height().into());
    if other_map {
        let cause = format!(
            "the scenario is for a map {wide} wide and {high} high, but this map is {} wide and {} high",
            grid.width(),
            grid.height(),
        );
        record.fault = Some((malformed(cause), width));
    } else {
        record.fault = thousands_fault(&record.cells[..4], record.split);
    }
    (record, other_map)
}
