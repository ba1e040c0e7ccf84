//! Typed grids, CSV and number grids: a chain of stages from bytes to a grid.
//!
//! Rows and cells stay slices of the text throughout. No stage stores anything for each cell, and
//! any of them can point an error at its place.

mod above;
mod brackets;
mod build;
mod empty;
mod labels;
mod separator;
mod spaces;
mod survey;
mod text;

use std::io::Read;

use super::fault::{line_of, malformed};
use super::fields::Split;
use super::source::Source;
use super::symbols::Symbols;
use super::{Map, MapFormat, MapReader, Values};
use crate::error::{Error, Result};
use crate::message::Message;

/// What the stages hand on to each other.
struct Sheet<'a> {
    text: &'a str,
    rows: Vec<&'a str>,
    split: Split,
    /// The cells at the start of each row that are not part of the grid.
    left: usize,
    /// 2 where every second character only spaces out the cells.
    step: usize,
    /// Whether the rows are characters among which a space is a cell.
    drawn: bool,
    symbols: Symbols,
    notes: Vec<Message>,
}

impl<'a> Sheet<'a> {
    fn new(text: &'a str, symbols: Symbols) -> Self {
        let (rows, notes) = (Vec::new(), Vec::new());
        Self {
            text,
            rows,
            split: Split::Characters,
            left: 0,
            step: 1,
            drawn: false,
            symbols,
            notes,
        }
    }

    #[inline]
    fn cells(&self, row: &'a str) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let (mut cells, step) = (self.split.cells(row), self.step);
        cells.by_ref().take(self.left).for_each(drop);
        std::iter::from_fn(move || {
            let cell = cells.next();
            if step == 2 {
                cells.next();
            }
            cell
        })
    }

    /// Whether a row holds nothing but white space and empty cells.
    fn is_blank(&self, row: &str) -> bool {
        self.split.cells(row).all(|cell| cell.trim().is_empty())
    }

    fn line(&self, part: &str) -> u64 {
        line_of(self.text, part)
    }

    fn locate(&self, error: Error, part: &str) -> Error {
        error.at(1, self.text, part)
    }

    fn fault(&self, message: impl Into<Message>, part: &str) -> Error {
        self.locate(malformed(message), part)
    }

    fn note(&mut self, note: impl Into<Message>) {
        self.notes.push(note.into());
    }
}

pub(super) fn read(
    mut source: Source<impl Read>,
    options: &MapReader,
    symbols: Symbols,
) -> Result<Map> {
    let skip_lines = options.skip_lines.unwrap_or(0);
    let text = text::read(&mut source, skip_lines)?;
    let guessing = options.skip_lines.is_none() && options.skip_columns.is_none();
    let body = text::after_lines(&text, skip_lines);

    let mut sheet = Sheet::new(&text, symbols);
    sheet.left = options.skip_columns.unwrap_or(0);
    let form = brackets::find_rows(&mut sheet, body)?;
    if form == brackets::Form::Lines {
        text::split_lines(&mut sheet, body)?;
    }
    let mut size = None;
    if form != brackets::Form::Lists {
        separator::choose(&mut sheet);
        if guessing && form == brackets::Form::Lines {
            size = above::drop_titles_and_size(&mut sheet);
        }
        spaces::interpret(&mut sheet);
    }
    if form == brackets::Form::Lines {
        labels::inspect(&mut sheet, options)?;
    }
    let survey = survey::take(&mut sheet)?;
    let shape = empty::settle(&mut sheet, &survey)?;
    if let Some(size) = size {
        size.check(&mut sheet, shape.width)?;
    }

    let mut guessed_values = None;
    if options.values.is_none() && !survey.census.is_empty() {
        let guess = survey.census.guess(survey.floor || shape.gaps);
        let (values, note) = guess.map_err(|error| sheet.locate(error, survey.telling_number))?;
        sheet.note(note);
        guessed_values = Some(values);
    }
    let values = options.values.or(guessed_values).unwrap_or(Values::Weights);
    let grid = build::grid(&sheet, shape.width, values)?;
    Ok(Map { notes: sheet.notes, guessed_values, ..Map::new(grid, MapFormat::Text) })
}

#[cfg(test)]
impl<'a> Sheet<'a> {
    /// The sheet after its lines and separator are found, with these symbols made free.
    fn of(text: &'a str, free: &str) -> Self {
        let free: Vec<_> = free.chars().map(|c| (c, super::symbols::Meaning::Floor)).collect();
        let mut sheet = Self::new(text, Symbols::new(&free).unwrap());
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
