//! Refuses a number that the caller gave as symbols, if the grid shows that the number was meant.

use super::sheet::Sheet;
use crate::formats::read::fault::quoted;
use crate::formats::read::fields::Split;
use crate::formats::read::numbers;
use crate::formats::read::symbols::Meaning;
use crate::geometry::{Error, ErrorKind, Result, Setting, message};

/// Checks the `symbols` that one option gave a `meaning`, such as `17` or `17,23`.
pub(super) fn check(sheet: &Sheet, symbols: &str, meaning: Meaning) -> Result<()> {
    let value = |word| numbers::parse(word, Split::Spaces);
    let words = symbols.split(|c: char| !c.is_ascii_alphanumeric() && !".-+".contains(c));
    let numerals: Vec<_> = words.filter(|word| word.len() > 1 && value(word).is_some()).collect();
    // The symbols 0 and 1 are not the number 01.
    let is_digit = |number: f64| (0..10).any(|digit| f64::from(digit) == number);
    let values: Vec<_> =
        numerals.iter().filter_map(|it| value(it)).filter(|&it| !is_digit(it)).collect();
    // The commas of a list of numbers would be walls, and no longer separate the cells.
    let items = || symbols.split([',', ';']);
    let is_list = items().count() > 1 && items().all(|item| value(item.trim()).is_some());
    if numerals.is_empty() && !is_list {
        return Ok(());
    }
    let is_meant = |cell: &&str| match *cell {
        "," | ";" => is_list,
        cell => {
            let number = numbers::parse(cell, sheet.split);
            numerals.contains(&cell) || number.is_some_and(|number| values.contains(&number))
        }
    };
    let Some(cell) = sheet.rows.iter().flat_map(|row| sheet.cells(row)).find(is_meant) else {
        return Ok(());
    };
    let cause = message![
        Setting(meaning.setting()),
        format!(" takes each character of {} as a symbol; for each number, use ", quoted(symbols)),
        Setting(meaning.value_setting()),
    ];
    Err(sheet.locate(Error::new(ErrorKind::Conflict, cause), cell))
}
