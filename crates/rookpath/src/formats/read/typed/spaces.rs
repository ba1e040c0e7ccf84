//! Stage 5: in rows with no separator, spaces either separate the cells or are floor.

use super::sheet::Sheet;
use crate::formats::read::fields::Split;
use crate::formats::read::numbers;
use crate::geometry::{Setting, message};

pub(super) fn interpret(sheet: &mut Sheet) {
    sheet.symbols.line_art = sheet.rows.iter().any(|row| row.contains('|'))
        && !sheet.rows.iter().any(|row| has_digit(without_columns(row, sheet.left)));
    if sheet.split != Split::Characters {
        return;
    }
    let forced = sheet.symbols.given(' ').is_some();
    if !forced && sheet.rows.iter().any(|row| rules_out_drawing(without_columns(row, sheet.left))) {
        sheet.rows.iter_mut().for_each(|row| *row = row.trim());
        sheet.rows.retain(|row| !row.is_empty());
        if sheet.rows.iter().any(|row| row.contains(' ') || row.contains('\t')) {
            sheet.split = Split::Spaces;
        } else if sheet.rows.iter().all(|row| is_decimal(row)) {
            sheet.note(
                "took each character as a cell; if each line is one number, end it with a comma",
            );
        }
    } else {
        crop_drawing(sheet);
        if !forced {
            drop_spacing_columns(sheet);
        }
    }
}

/// Whether a row has a dot or a number, beside which a space is never floor.
pub(super) fn rules_out_drawing(row: &str) -> bool {
    let mut words = row.split(|symbol: char| !symbol.is_ascii_alphabetic());
    row.contains('.')
        || row.contains('·')
        || has_digit(row)
        || has(row, u8::is_ascii_alphabetic)
            && words.any(|word| word.len() > 2 && numbers::parse(word, Split::Spaces).is_some())
}

/// Whether a row is like `2.5`, as in a table of one column.
fn is_decimal(row: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    row.split_once('.').is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
}

fn has_digit(row: &str) -> bool {
    has(row, u8::is_ascii_digit)
}

/// Looks at whole blocks, which compiles to vector instructions.
fn has(row: &str, test: impl Fn(&u8) -> bool) -> bool {
    row.as_bytes().chunks(64).any(|block| block.iter().fold(false, |any, byte| any | test(byte)))
}

fn without_columns(row: &str, count: usize) -> &str {
    &row[row.char_indices().nth(count).map_or(row.len(), |(at, _)| at)..]
}

/// Cuts the rows down to the rectangle that holds symbols.
fn crop_drawing(sheet: &mut Sheet) {
    sheet.drawn = true;
    let left = std::mem::take(&mut sheet.left);
    sheet.rows.iter_mut().for_each(|row| *row = without_columns(row, left).trim_end());
    let end = sheet.rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
    sheet.rows.truncate(end);
    sheet.rows.drain(..sheet.rows.iter().take_while(|row| row.is_empty()).count());
    let filled = sheet.rows.iter().filter(|row| !row.is_empty());
    let indent = filled.map(|row| row.len() - row.trim_ascii_start().len()).min().unwrap_or(0);
    if indent > 0 {
        sheet.rows.iter_mut().for_each(|row| *row = &row[indent.min(row.len())..]);
        sheet.note(format!("column 0 is the first that holds a symbol, {indent} from the left"));
    }
}

fn drop_spacing_columns(sheet: &mut Sheet) {
    let spaced = |row: &&str| row.chars().skip(1).step_by(2).all(|symbol| symbol == ' ');
    let is_wide = sheet.rows.iter().any(|row| row.chars().nth(1).is_some());
    if sheet.rows.len() > 1 && is_wide && sheet.rows.iter().all(spaced) {
        sheet.step = 2;
        let note = "dropped every second column, as it holds only spaces; ";
        sheet.note(message![note, Setting("free").with("' '"), " keeps them"]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str, free: &str) -> String {
        let mut sheet = Sheet::of(text, free);
        interpret(&mut sheet);
        sheet.shown()
    }

    #[test]
    fn beside_dots_or_numbers_a_space_is_never_floor() {
        assert_eq!(cells("  A. \n\n .B", ""), "A,./.,B");
        assert_eq!(cells("10  2\n3 4", ""), "10,2/3,4");
        assert_eq!(cells("True False", ""), "True,False");
        assert_eq!(cells("A .\n. B", " "), "A,,./.,,B");
    }

    #[test]
    fn a_drawing_is_cropped_to_its_symbols() {
        assert_eq!(cells("\n  ##  \n\n   A\n \n", ""), "#,#//,A");
    }

    #[test]
    fn columns_of_spaces_are_dropped_from_two_rows_or_more() {
        assert_eq!(cells("# # #\nA   B", ""), "#,#,#/A,,B");
        assert_eq!(cells("A B", ""), "A,,B");
        assert_eq!(cells("# #\nA B", " "), "#,,#/A,,B");
    }
}
