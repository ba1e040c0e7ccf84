//! Typed grids, CSV and number grids: a chain of stages from bytes to a grid.
//!
//! Rows and cells stay slices of the text throughout. No stage stores anything for each cell, and
//! any of them can point an error at its place.

mod above;
mod brackets;
mod build;
mod empty;
mod growth;
mod labels;
mod numerals;
mod separator;
mod sheet;
mod spaces;
mod survey;
mod text;

use std::io::Read;

use sheet::Sheet;

use super::map::Map;
use super::marks::decimal_note;
use super::options::{MapFormat, Options};
use super::source::Source;
use super::symbols::{Meaning, Symbols};
use crate::geometry::Result;

/// What the reader of workbooks puts for a date.
pub(super) const DATE: &str = "(date)";

pub(super) fn read(mut source: Source<impl Read>, options: &Options) -> Result<Map> {
    let growth = growth::Growth::new(options.skip_lines.unwrap_or(0), &Symbols::new(options)?);
    parse(&text::read(&mut source, growth)?, options)
}

pub(super) fn parse(text: &str, options: &Options) -> Result<Map> {
    let body = text::after_lines(text, options.skip_lines.unwrap_or(0));
    let mut sheet = Sheet::new(text, options)?;
    let form = brackets::find_rows(&mut sheet, body)?;
    if form == brackets::Form::Lines {
        text::split_lines(&mut sheet, body)?;
    }
    if form != brackets::Form::Lists {
        separator::choose(&mut sheet);
    }
    from_rows(sheet, form, options)
}

/// Reads a spreadsheet's cells, with a line for each row and tabs between them.
#[cfg(feature = "xlsx")]
pub(super) fn parse_cells(text: &str, options: &Options) -> Result<Map> {
    let mut sheet = Sheet::new(text, options)?;
    (sheet.split, sheet.is_workbook) = (super::fields::Split::Separator(b'\t'), true);
    text::split_lines(&mut sheet, text::after_lines(text, options.skip_lines.unwrap_or(0)))?;
    from_rows(sheet, brackets::Form::Lines, options)
}

/// The stages that follow the choice of a separator.
fn from_rows(mut sheet: Sheet, form: brackets::Form, options: &Options) -> Result<Map> {
    let mut size = None;
    if form == brackets::Form::Lines && options.guesses_header() {
        labels::drop_names(&mut sheet)?;
        size = above::drop_titles_and_size(&mut sheet);
    }
    if form != brackets::Form::Lists {
        spaces::interpret(&mut sheet);
    }
    if form == brackets::Form::Lines {
        labels::inspect(&mut sheet, options)?;
    }
    for (symbols, meaning) in &options.numerals {
        numerals::check(&sheet, symbols, *meaning)?;
    }
    let mut survey = survey::take(&sheet, options)?;
    let layout = empty::settle(&mut sheet, &survey, options)?;
    if let Some(size) = size {
        size.check(&mut sheet, layout.width)?;
    }

    let floor =
        survey.floor || layout.gaps && sheet.symbols.given_empty() != Some(Meaning::Blocked);
    let notes = survey.numbers.settle(floor);
    sheet.notes.extend(notes.map_err(|error| sheet.locate(error, survey.telling_number))?);
    if let Some(number) = survey.maybe_thousands.filter(|_| survey.numbers.are_weights()) {
        sheet.note(decimal_note(number, sheet.line(number)));
    }
    let map = Map::new(build::grid(&sheet, layout.width, &survey.numbers)?, MapFormat::Text);
    Ok(Map { notes: sheet.notes, guessed_values: survey.numbers.guess(), ..map })
}

#[cfg(test)]
impl<'a> Sheet<'a> {
    /// The sheet after its lines and separator are found, with these symbols made free.
    fn of(text: &'a str, free: &str) -> Self {
        let symbols = free.chars().map(|symbol| (symbol, Meaning::Floor)).collect();
        let mut sheet = Self::new(text, &Options { symbols, ..Options::default() }).unwrap();
        text::split_lines(&mut sheet, text).unwrap();
        separator::choose(&mut sheet);
        sheet
    }

    /// The cells between commas, and the rows between slashes.
    fn shown(&self) -> String {
        let rows = self.rows.iter().map(|row| self.cells(row).collect::<Vec<_>>().join(","));
        rows.collect::<Vec<_>>().join("/")
    }
}
