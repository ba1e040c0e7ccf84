//! Stage 7: one pass that makes sure every cell is understood, and measures each row.

use super::sheet::Sheet;
use crate::formats::read::fault::{malformed, quoted};
use crate::formats::read::fields::Split;
use crate::formats::read::marks::Marks;
use crate::formats::read::numbers;
use crate::formats::read::options::Options;
use crate::formats::read::symbols::{Meaning, arrow, unknown_symbol};
use crate::formats::read::values::Numbers;
use crate::geometry::{Error, ErrorKind, MAX_SIDE, Result, Setting, memory, message};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    Empty,
    Symbol(Meaning),
    Number(f64),
}

/// Where a row's cells are not empty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Extent {
    pub(super) len: usize,
    pub(super) filled: usize,
    pub(super) first: usize,
    pub(super) end: usize,
}

impl Extent {
    /// Of a row from [`Sheet::pack`].
    fn of(bytes: &[u8]) -> Self {
        let is_filled = |byte: &u8| *byte != b' ';
        Self {
            len: bytes.len(),
            filled: bytes.len() - memchr::memchr_iter(b' ', bytes).count(),
            first: bytes.iter().position(is_filled).unwrap_or(0),
            end: bytes.iter().rposition(is_filled).map_or(0, |last| last + 1),
        }
    }
}

pub(super) struct Survey<'a> {
    pub(super) extents: Vec<Extent>,
    pub(super) numbers: Numbers,
    /// Whether there is a floor symbol.
    pub(super) floor: bool,
    /// The number that made the meaning of all of them doubtful, if one did.
    pub(super) telling_number: &'a str,
    /// The first number whose decimal mark may as well group thousands.
    pub(super) maybe_thousands: Option<&'a str>,
}

impl Sheet<'_> {
    /// What a cell holds, or `None` if that is unknown.
    #[inline]
    pub(super) fn classify(&self, cell: &str) -> Option<Content> {
        let mut symbols = cell.chars();
        let Some(first) = symbols.next() else { return Some(Content::Empty) };
        if let Some(meaning) = symbols.next().map_or_else(|| self.symbols.get(first), |_| None) {
            return Some(Content::Symbol(meaning));
        }
        numbers::parse(cell, self.split).map(Content::Number)
    }

    /// [`Self::classify`], with a table for the cells of one byte.
    pub(super) fn classifier(&self) -> impl Fn(&str) -> Option<Content> {
        let table: [_; 128] = std::array::from_fn(|byte| {
            self.classify(char::from(byte as u8).encode_utf8(&mut [0; 4]))
        });
        #[inline(always)]
        move |cell| match cell.as_bytes() {
            &[byte] => table[usize::from(byte & 127)],
            _ => self.classify(cell),
        }
    }
}

pub(super) fn take<'a>(sheet: &Sheet<'a>, options: &Options) -> Result<Survey<'a>> {
    let (mut numbers, mut floor, mut telling_number) =
        (Numbers::new(options)?, false, &sheet.text[..0]);
    let mut extents = Vec::new();
    memory::reserve(&mut extents, sheet.rows.len())?;
    let mut letters = [None; 2];
    let (mut marks, mut maybe_thousands) = (Marks::default(), None);
    let classify = sheet.classifier();
    // A cell of one byte has nothing to add after its first time, so most rows need only measuring.
    let (mut is_new, mut bytes) = (std::array::from_fn::<_, 256, _>(|byte| byte != 32), Vec::new());
    for &row in &sheet.rows {
        if sheet.pack(row, &mut bytes)
            && bytes.len() as u64 <= MAX_SIDE
            && !bytes.iter().fold(false, |any, &byte| any | is_new[usize::from(byte)])
        {
            extents.push(Extent::of(&bytes));
            continue;
        }
        let (mut extent, mut row_marks) = (Extent::default(), Marks::default());
        for cell in sheet.cells(row) {
            extent.len += 1;
            if let &[byte] = cell.as_bytes() {
                is_new[usize::from(byte)] = false;
            }
            match classify(cell).ok_or_else(|| unknown(sheet, row, cell))? {
                Content::Empty => continue,
                Content::Symbol(Meaning::Floor) => floor = true,
                Content::Symbol(Meaning::Start) => {
                    one_letter(sheet, &mut letters[0], cell, "start")?
                }
                Content::Symbol(Meaning::Goal) => one_letter(sheet, &mut letters[1], cell, "goal")?,
                Content::Symbol(_) => {}
                Content::Number(number) => {
                    if !numbers.are_doubtful() {
                        telling_number = cell;
                    }
                    numbers.count(number);
                    row_marks.add(cell);
                    if cell.starts_with(|first: char| first.is_ascii_alphabetic())
                        && numbers::boolean(cell).is_some()
                    {
                        numbers.count_boolean();
                    }
                }
            }
            if extent.filled == 0 {
                extent.first = extent.len - 1;
            }
            (extent.filled, extent.end) = (extent.filled + 1, extent.len);
            if extent.filled as u64 > MAX_SIDE {
                let cause = format!("this row is over the limit of {MAX_SIDE} cells a side");
                return Err(sheet.locate(Error::new(ErrorKind::TooLarge, cause), cell));
            }
        }
        extents.push(extent);
        marks.join(&row_marks);
        maybe_thousands = maybe_thousands.or(row_marks.doubtful(sheet.split));
    }
    marks.check().map_err(|(error, number)| sheet.locate(error, number))?;
    let maybe_thousands =
        maybe_thousands.or(marks.doubtful(sheet.split)).or(marks.grouping_comma());
    Ok(Survey { extents, numbers, floor, telling_number, maybe_thousands })
}

fn one_letter<'a>(
    sheet: &Sheet,
    seen: &mut Option<&'a str>,
    cell: &'a str,
    role: &str,
) -> Result<()> {
    let first = *seen.get_or_insert(cell);
    if first.eq_ignore_ascii_case(cell) {
        return Ok(());
    }
    let cause =
        format!("both '{first}' and '{cell}' would mark a {role}; give one another meaning with ");
    Err(sheet.fault(
        message![cause, Setting("free"), ", ", Setting("blocked"), " or ", Setting("weight")],
        cell,
    ))
}

#[cold]
fn unknown(sheet: &Sheet, row: &str, cell: &str) -> Error {
    let mut error = match cell.chars().nth(1) {
        None if cell.starts_with(|symbol| arrow(symbol).is_some()) => unknown_symbol(cell)
            .and(message![", or make it a one-way lane with ", Setting("arrows")]),
        None => unknown_symbol(cell),
        Some(_) if numbers::may_group_thousands(cell, ',') => malformed(format!(
            "{} may be thousands or a fraction; write it without the comma",
            quoted(cell)
        )),
        Some(_) => {
            malformed(format!("the cell {} is neither a number nor one symbol", quoted(cell)))
        }
    };
    let all_symbols = cell.chars().all(|c| c.is_ascii_digit() || sheet.symbols.get(c).is_some());
    let top = sheet.rows.iter().find(|row| !sheet.is_blank(row));
    if sheet.split == Split::Spaces && all_symbols {
        // One line with a space, such as a footer, must not get all the others blamed.
        let mut spaced = sheet.rows.iter().filter_map(|row| Some(&row[row.find([' ', '\t'])?..]));
        if let (Some(space), None, true) = (spaced.next(), spaced.next(), sheet.rows.len() > 2) {
            let cause = "only this line has a space inside; remove the line if it is no row, or make spaces floor with ";
            return sheet.fault(message![cause, Setting("free").with("' '")], space);
        }
        let hint = "; spaces were taken to separate the cells, so if they are floor, use ";
        error = error.and(message![hint, Setting("free").with("' '")]);
    } else if sheet.rows.len() > 1 && top.is_some_and(|&top| std::ptr::eq(top, row)) {
        let skip = Setting("skip_lines").with(sheet.line(row));
        error = error.and(message!["; if this line is no row, use ", skip]);
    } else if matches!(sheet.split, Split::Separator(_)) && sheet.cells(row).next() == Some(cell) {
        error = error.and(message!["; if this column holds labels, use ", Setting("skip_columns")]);
    }
    sheet.locate(error, cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn survey(text: &str) -> Result<Survey<'_>> {
        take(&Sheet::of(text, ""), &Options::default())
    }

    fn error(text: &str) -> String {
        survey(text).err().unwrap().to_string()
    }

    #[test]
    fn rows_are_measured() {
        let survey = survey(",#,,.,\n,,").unwrap();
        let expected = Extent { len: 5, filled: 2, first: 1, end: 4 };
        assert_eq!(survey.extents, [expected, Extent { len: 3, ..Extent::default() }]);
        assert!(survey.floor && !survey.numbers.are_present());
    }

    #[test]
    fn doubtful_cells_are_errors() {
        assert!(error("..\n.?").starts_with("line 2, column 2: '?' is no known symbol"));
        assert!(error("SFG").starts_with("line 1, column 3: both 'F' and 'G'"));
        assert!(error("1.234;2,5").contains("thousands"));
        assert!(error("\"1,234\",2").contains("thousands"));
        assert!(survey("aABb").is_ok());
    }
}
