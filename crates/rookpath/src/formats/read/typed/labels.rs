//! Stage 6: row and column numbers, as pandas writes them.

use super::sheet::Sheet;
use crate::formats::read::fields::{Split, filled_len};
use crate::formats::read::numbers;
use crate::formats::read::options::{Options, Values};
use crate::geometry::{MAX_SIDE, Message, Result, Setting, memory, message};

pub(super) fn inspect(sheet: &mut Sheet, options: &Options) -> Result<()> {
    // Neighbouring tiles often have ids that count up.
    let may_count_up = options.values == Some(Values::Tiles);
    let guessing = options.guesses_header();
    if guessing && sheet.left == 0 {
        drop_header(sheet, may_count_up);
    }
    let mut rows = sheet.rows.iter().copied().filter(|row| !sheet.is_blank(row));
    let Some(top) = rows.clone().next() else { return Ok(()) };
    let across = counting(sheet, without_trailing_empties(sheet, top));
    let down =
        counting(sheet, rows.by_ref().map(|row| sheet.cells(row).next().unwrap_or_default()));
    let line = sheet.line(top);
    let axes = [
        (across, options.skip_lines, "row", "skip_lines", line, line - 1),
        (down, options.skip_columns, "column", "skip_columns", 1, 0),
    ];
    for (count, skipped, what, setting, to_drop, to_keep) in axes {
        let Some((from, len)) = count.filter(|_| skipped.is_none()) else { continue };
        let doubt =
            format!("the first {what} counts up from {from}; if it only labels the grid, use ");
        let doubt: Message = message![doubt, Setting(setting).with(to_drop)];
        if guessing && !may_count_up && from == 0 && len >= 3 {
            let keep = message![", and if it is part of it, ", Setting(setting).with(to_keep)];
            return Err(sheet.fault(doubt.and(keep), top));
        } else if len >= 3 + from {
            sheet.note(doubt);
        }
    }
    Ok(())
}

/// Drops a line of column names above numbers, as in `,c0,c1` or R's `"","V1","V2"`, and the row
/// numbers under an empty corner.
pub(super) fn drop_names(sheet: &mut Sheet) -> Result<()> {
    let Split::Separator(_) = sheet.split else { return Ok(()) };
    let Some(first) = sheet.rows.iter().position(|row| !sheet.is_blank(row)) else { return Ok(()) };
    let top = sheet.rows[first];
    let below = sheet.rows[first + 1..].iter().copied().filter(|row| !sheet.is_blank(row));
    let Some(second) = below.clone().next() else { return Ok(()) };
    // NumPy writes a header as a comment.
    let mut names = sheet.cells(top.strip_prefix("# ").unwrap_or(top)).peekable();
    let has_corner = names.next_if_eq(&"").is_some();
    let is_number = |cell| numbers::parse(cell, sheet.split).is_some();
    let is_name = |cell| !is_number(cell) && str::starts_with(cell, char::is_alphabetic);
    // Terrain symbols repeat, and names do not.
    let mut distinct = Vec::new();
    for name in names.clone().take(MAX_SIDE as usize).take_while(|&name| is_name(name)) {
        memory::push(&mut distinct, name)?;
    }
    distinct.sort_unstable();
    distinct.dedup();
    let count = distinct.len();
    let index = below.map(|row| sheet.cells(row).next().unwrap_or_default());
    if count < 2
        || count != names.clone().count()
        || count + usize::from(has_corner) != sheet.cells(second).count()
        || count < 4 && names.clone().all(|name| name.chars().count() == 1)
        || names.all(|name| sheet.classify(name).is_some())
        || !sheet.cells(second).all(is_number)
        || has_corner && counting(sheet, index).is_none()
    {
        return Ok(());
    }
    let and = if has_corner { ", and the first column, which numbers the rows" } else { "" };
    sheet.note(format!("skipped line {}, which names the columns{and}", sheet.line(top)));
    sheet.left = usize::from(has_corner);
    sheet.rows.drain(..=first);
    Ok(())
}

/// Where the grid's own cells `may_count_up`, only a numbered first column tells a header.
fn drop_header(sheet: &mut Sheet, may_count_up: bool) {
    let Some(first) = sheet.rows.iter().position(|row| !sheet.is_blank(row)) else { return };
    let top = sheet.rows[first];
    let below = sheet.rows[first + 1..].iter().copied().filter(|row| !sheet.is_blank(row));
    let Some(second) = below.clone().next() else { return };
    let cells = without_trailing_empties(sheet, top);
    // The corner is empty or names the index. A printed frame leaves it out.
    let has_corner =
        cells.clone().next().is_some_and(|c| c.is_empty() || sheet.classify(c).is_none());
    let Some((from, len)) = counting(sheet, cells.skip(usize::from(has_corner))) else { return };
    // People number a sheet from 1, but two such numbers may as well be weights.
    if from == 1 && !(has_corner && len >= 3) {
        return;
    }
    let printed = sheet.split == Split::Spaces && sheet.cells(second).count() == len + 1;
    let index = below.clone().map(|row| sheet.cells(row).next().unwrap_or_default());
    let line = sheet.line(top);
    if has_corner || printed {
        if sheet.drawn
            || !counting(sheet, index).is_some_and(|(first, rows)| first == from && rows > from)
        {
            return;
        }
        sheet.left = 1;
        sheet.note(format!("skipped line {line} and the first column, which number the cells"));
    } else {
        let is_last = |cell| numbers::parse(cell, sheet.split) == Some((len - 1) as f64);
        if may_count_up || len < 3 || below.flat_map(|row| sheet.cells(row)).any(is_last) {
            return;
        }
        sheet.note(format!("skipped line {line}, which numbers the columns"));
    }
    sheet.rows.drain(..=first);
}

fn without_trailing_empties<'a>(
    sheet: &Sheet<'a>,
    row: &'a str,
) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    sheet.cells(row).take(filled_len(sheet.cells(row)))
}

/// The first number and the length, if the cells count up from 0 or 1.
fn counting<'a>(sheet: &Sheet, cells: impl Iterator<Item = &'a str>) -> Option<(usize, usize)> {
    let mut values = cells.map(|cell| numbers::parse(cell, sheet.split));
    let from = values.next()?.filter(|&first| first == 0.0 || first == 1.0)? as usize;
    let len =
        values.try_fold(1, |len, value| (value? == (from + len) as f64).then_some(len + 1))?;
    Some((from, len))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str, options: &Options) -> Result<(String, usize)> {
        let mut sheet = Sheet::of(text, "");
        super::super::spaces::interpret(&mut sheet);
        inspect(&mut sheet, options).map(|()| (sheet.shown(), sheet.notes.len()))
    }

    #[test]
    fn a_header_is_dropped_with_its_index() {
        for text in [
            ",0,1,2\n0,5,0,0\n1,0,0,5",
            "row,0,1,2\n0,5,0,0\n1,0,0,5",
            "0,1,2,\n5,0,0\n0,0,5",
            "   0  1  2\n0  5  0  0\n1  0  0  5",
        ] {
            assert_eq!(cells(text, &Options::default()), Ok(("5,0,0/0,0,5".into(), 1)), "{text}");
        }
    }

    #[test]
    fn other_counting_from_zero_needs_an_option() {
        let error = |text| cells(text, &Options::default()).unwrap_err().to_string();
        assert!(error("0,1,2\n2,2,2").contains("skip_lines(1)"));
        assert!(error("0,5\n1,5\n2,5").contains("skip_columns(1)"));
        let kept = cells("0,1,2\n2,2,2", &Options { skip_lines: Some(0), ..Options::default() });
        assert_eq!(kept, Ok(("0,1,2/2,2,2".into(), 0)));
    }

    #[test]
    fn two_cells_are_no_header_and_counting_from_one_is_noted() {
        assert_eq!(cells("0,1\n0,0", &Options::default()), Ok(("0,1/0,0".into(), 0)));
        assert_eq!(cells("1,2,3,4", &Options::default()), Ok(("1,2,3,4".into(), 1)));
    }
}
