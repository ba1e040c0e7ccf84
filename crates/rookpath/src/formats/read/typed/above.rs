//! Stage 4: titles and a size line above the grid.

use super::sheet::Sheet;
use super::spaces::rules_out_drawing;
use crate::formats::read::fault::{quoted, title_note};
use crate::formats::read::fields::{Split, filled_len};
use crate::formats::read::numbers;
use crate::geometry::{Result, Setting, message};

/// How the headers of ESRI and GRASS grids name the number of a cell without data.
const NO_DATA_KEYS: [&str; 2] = ["nodata", "null:"];
/// What a spreadsheet may have in place of a number.
const SPOILED_VALUES: [&str; 8] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", super::DATE];

/// A line of one or two whole numbers that was dropped, and must match the grid.
pub(super) struct Size<'a> {
    line: &'a str,
    sides: Vec<u64>,
}

pub(super) fn drop_titles_and_size<'a>(sheet: &mut Sheet<'a>) -> Option<Size<'a>> {
    drop_titles(sheet);
    let first = sheet.rows.iter().position(|row| !sheet.is_blank(row))?;
    let line = sheet.rows[first];
    let sides = sides(line)?;
    // Titles may also stand between the size and the grid.
    let below = &sheet.rows[first + 1 + count_titles(sheet, &sheet.rows[first + 1..])..];
    let size = Size { line: line.trim(), sides };
    let filled = || below.iter().filter(|row| !sheet.is_blank(row));
    filled().next()?;
    if let Some(width) = width_if_row(sheet, line, below) {
        let has_numbers = filled().any(|row| row.contains(|c: char| c.is_ascii_digit()));
        if !size.matches(width, filled().count()) {
            return None;
        } else if has_numbers {
            let note = format!("took line {} as a row; if it is the size, use ", sheet.line(line));
            sheet.note(message![note, Setting("skip_lines").with(sheet.line(line))]);
            return None;
        }
    }
    sheet.rows.drain(..=first);
    drop_titles(sheet);
    Some(size)
}

fn drop_titles(sheet: &mut Sheet) {
    let count = count_titles(sheet, &sheet.rows);
    let mut titles = sheet.rows[..count].iter().filter(|row| !sheet.is_blank(row));
    let Some(first) = titles.next() else { return };
    let (from, text) = (sheet.line(first), first.trim().trim_end_matches([',', ';']));
    let note = match titles.next_back() {
        Some(last) => format!("skipped lines {from} to {} as titles", sheet.line(last)),
        None => title_note(from, text),
    };
    let names_no_data = |title: &&str| {
        let title = title.to_ascii_lowercase();
        NO_DATA_KEYS.iter().any(|key| title.trim_start().starts_with(key))
    };
    match sheet.rows[..count].iter().any(names_no_data) {
        true => {
            let remedy = "; the no-data value there is a number like any other, unless given to ";
            sheet.note(message![note, remedy, Setting("blocked_value")]);
        }
        false => sheet.note(note),
    }
    sheet.rows.drain(..count);
}

/// How many rows there are up to the last title. The last row of all is never one.
fn count_titles(sheet: &Sheet, rows: &[&str]) -> usize {
    let mut filled = rows.iter().enumerate().filter(|(_, row)| !sheet.is_blank(row)).peekable();
    let mut count = 0;
    while let (Some((index, row)), Some((_, below))) = (filled.next(), filled.peek()) {
        if is_title(sheet, row, below) {
            count = index + 1;
        } else if row.trim() != "#" {
            break;
        }
    }
    count
}

fn is_title(sheet: &Sheet, line: &str, below: &str) -> bool {
    let (line, below) = (line.trim(), below.trim());
    // Two characters are a word in Chinese, Japanese or Korean.
    let letters =
        |word: &str| word.chars().map(|c| 1 + usize::from(c >= '\u{2e80}')).sum::<usize>();
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| {
        letters(word) >= 3
            // `TTT` is three trees.
            && word.chars().any(|letter| !word.starts_with(letter))
            && numbers::parse(word, sheet.split).is_none()
            && word.chars().any(|symbol| sheet.symbols.get(symbol).is_none())
    });
    if !has_word {
        return false;
    } else if !line.contains([' ', '\t', ';', ',']) {
        return line.chars().count() != below.chars().count();
    }
    // A first row with a bad cell, such as `#DIV/0!`, must be an error and not a lost row.
    let (split, fewest) = match sheet.split {
        Split::Characters => (Split::Spaces, 4),
        split => (split, 1),
    };
    let count = split.cells(line).count();
    let is_value = |cell: &&str| sheet.classify(cell).is_some() || SPOILED_VALUES.contains(cell);
    let values = split.cells(line).filter(|cell| !cell.is_empty()).filter(is_value);
    count < fewest || count != split.cells(below).count() || 2 * values.count() <= count
}

fn sides(line: &str) -> Option<Vec<u64>> {
    let words = line.split([' ', '\t', ';', ',', '"', 'x', '×']).filter(|word| !word.is_empty());
    let whole = |word: &str| {
        let digits = word.bytes().all(|byte| byte.is_ascii_digit()) && !word.starts_with('0');
        digits.then(|| word.parse().unwrap_or(u64::MAX))
    };
    let sides: Vec<u64> = words.take(3).map(whole).collect::<Option<_>>()?;
    let crosses = line.matches(['x', '×']).count();
    let trimmed = line.trim_matches([' ', '\t', ';', ',', '"']);
    let between = !trimmed.starts_with(['x', '×']) && !trimmed.ends_with(['x', '×']);
    (matches!(sides.len(), 1 | 2) && crosses < sides.len() && between).then_some(sides)
}

/// The width of the grid `below`, if `line` could be one of its rows.
fn width_if_row(sheet: &Sheet, line: &str, below: &[&str]) -> Option<usize> {
    let spaced = |row: &str| row.trim().contains([' ', '\t']);
    let spaces_are_cells = sheet.symbols.given(' ').is_some();
    let split = match sheet.split {
        Split::Characters if line.contains([',', ';']) => return None,
        Split::Characters if spaces_are_cells => Split::Characters,
        Split::Characters if below.iter().any(|row| spaced(row)) => {
            below.iter().any(|row| rules_out_drawing(row)).then_some(Split::Spaces)?
        }
        Split::Characters if spaced(line) => return None,
        split => split,
    };
    let indented = split == Split::Characters && !spaces_are_cells;
    let len = |row: &str| filled_len(split.cells(if indented { row.trim() } else { row }));
    let width = below.iter().map(|row| len(row)).max()?;
    // Where only the walls are marked, a row may be a few ones among empty cells.
    let only_ones = !line.contains(|digit| matches!(digit, '0' | '2'..='9'));
    let is_full_width = split.cells(line).count() >= width;
    let sparse = only_ones && (spaces_are_cells || is_full_width)
        || sheet.symbols.empty.is_some() && is_full_width;
    (len(line) == width || sparse).then_some(width)
}

impl Size<'_> {
    /// One number is the number of rows, which is what a cut changes.
    fn matches(&self, width: usize, height: usize) -> bool {
        let (width, height) = (width as u64, height as u64);
        [&[height][..], &[width, height], &[height, width]].contains(&&self.sides[..])
    }

    pub(super) fn check(&self, sheet: &mut Sheet, width: usize) -> Result<()> {
        let (height, line) = (sheet.rows.len(), sheet.line(self.line));
        if self.matches(width, height) {
            sheet.note(format!("took line {line} as the grid's size"));
            return Ok(());
        }
        let limit =
            crate::geometry::limits::check_size(self.sides[0], self.sides[self.sides.len() - 1]);
        let over = limit.err().map(|error| format!(" ({error})")).unwrap_or_default();
        let cause = message![
            format!("the size {}{over} does not match the grid below, ", quoted(self.line)),
            format!("which is {width} wide and {height} high; the file may be cut short, or use "),
            Setting("skip_lines").with(line),
            " to ignore this line",
        ];
        Err(sheet.fault(cause, self.line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first row that is kept, and the size.
    fn top(text: &str) -> (&str, Option<Vec<u64>>) {
        let mut sheet = Sheet::of(text, "");
        let size = drop_titles_and_size(&mut sheet).map(|size| size.sides);
        (sheet.rows[0], size)
    }

    #[test]
    fn titles_are_dropped() {
        assert_eq!(top("Hall 3,,,\n0,1,0,0").0, "0,1,0,0");
        assert_eq!(top("# map of hall\n#\n\n# 地图\n#..").0, "#..");
        assert_eq!(top("sep=;\n0;1").0, "0;1");
        assert_eq!(top("hall\n...").0, "...");
    }

    #[test]
    fn rows_are_no_titles() {
        for text in [
            "hall\n....",
            "SWAB x\n.",
            "TTT TT\n.",
            "TRUE,inf\n1,1",
            "1,#DIV/0!,1\n1,1,1",
            "#REF!,#DIV/0!,1\n1,1,1",
            "only line",
        ] {
            assert_eq!(top(text).0, text.lines().next().unwrap());
        }
    }

    #[test]
    fn a_size_line_is_one_that_cannot_be_a_row() {
        assert_eq!(top("Hall\n3 1\nby night\n..."), ("...", Some(vec![3, 1])));
        assert_eq!(top("2, 2\n..\n.."), ("..", Some(vec![2, 2])));
        assert_eq!(top("2 4\n#  #\nA  B"), ("#  #", Some(vec![2, 4])));
        assert_eq!(top("4x1\n...."), ("....", Some(vec![4, 1])));
        assert_eq!(top("3,1,\n0,0,1"), ("0,0,1", Some(vec![3, 1])));
        assert_eq!(top("2 2\nA .\n. B"), ("A .", Some(vec![2, 2])));
        for text in ["2 2\n1 5\n5 1", "11\n01", "1,1,\n1,,1", "7,3,\n2,2,", "5", "1x1\n..."] {
            assert_eq!(top(text), (text.lines().next().unwrap(), None));
        }
    }
}
