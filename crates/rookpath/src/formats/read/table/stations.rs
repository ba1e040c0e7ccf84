//! Station files: points with names and headings.
#![doc(hidden)]

use std::io::Read;
use std::path::{Path, PathBuf};

use super::columns::Schema;
use super::layout::Record;
use super::position::{Placer, Units};
use super::records::Records;
use crate::api::Grid;
use crate::formats::read::fault::{malformed, quoted};
use crate::geometry::{Error, Message, Result, memory};
use crate::model::Stop;

const SCHEMA: Schema = Schema { names: &["x", "y", "name", "id", "facing"], required: 2 };
const NAME_COLUMNS: [usize; 2] = [2, 3];
const FACING_COLUMN: usize = 4;
/// Enough for a station's name and the words of its error.
const BYTES_PER_STATION: usize = 1 << 10;
/// Memory is looked at once for so many.
const STATIONS_AT_ONCE: usize = 256;

/// The rows, good or bad, of a CSV file with the columns `x` and `y`, and perhaps `name` or `id`, and
/// `facing`.
#[derive(Clone, Debug)]
pub struct Stations {
    rows: Vec<Row>,
    notes: Vec<Message>,
    file: PathBuf,
}

#[derive(Clone, Debug)]
struct Row {
    name: String,
    line: u64,
    stop: Result<Stop>,
}

impl Stations {
    /// Reads stations on `grid` from a stream that errors call `name`. A bad row does not stop it.
    ///
    /// # Errors
    /// If the header is malformed, there is no station at all, or `units` are metres and the grid has no
    /// frame.
    pub fn read(
        reader: impl Read,
        name: impl AsRef<Path>,
        grid: &Grid,
        units: Units,
    ) -> Result<Self> {
        let placer = Placer::new(grid, units)?;
        let mut stations =
            Self { rows: Vec::new(), notes: Vec::new(), file: name.as_ref().to_owned() };
        match stations.fill(Records::new(reader, &SCHEMA, units), &placer) {
            Ok(()) => Ok(stations),
            Err(error) => Err(error.in_file(name.as_ref())),
        }
    }

    fn fill(&mut self, mut records: Records<impl Read>, placer: &Placer) -> Result<()> {
        while records.advance()? {
            if self.rows.len().is_multiple_of(STATIONS_AT_ONCE) {
                memory::ensure_room(STATIONS_AT_ONCE * BYTES_PER_STATION)?;
            }
            if let Some(row) =
                records.with_row(|record| row(record, self.rows.len() + 1, placer))?
            {
                memory::push(&mut self.rows, row)?;
            }
        }
        self.notes = records.take_notes();
        let mut names =
            memory::collected(self.rows.len(), self.rows.iter().map(|row| (&row.name, row.line)))?;
        names.sort_unstable();
        if let Some([(name, first), (_, second)]) =
            names.windows(2).find(|pair| pair[0].0 == pair[1].0)
        {
            self.notes.push(
                format!(
                    "the stations on lines {first} and {second} are both named {}",
                    quoted(name)
                )
                .into(),
            );
        }
        if self.rows.is_empty() { Err(malformed("the file has no stations")) } else { Ok(()) }
    }

    /// Each station's name and place, in the file's order. One without a name has its number, from 1. Its
    /// cell is on the grid, but may be blocked.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, Result<Stop>)> + Clone {
        self.rows.iter().enumerate().map(|(index, row)| {
            (row.name.as_str(), row.stop.clone().map_err(|error| self.locate(index, error)))
        })
    }

    /// The reader's guesses.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// Adds the file, and the line and the name of the station at `index`, to an error about that station.
    pub fn locate(&self, index: usize, error: Error) -> Error {
        let Some(row) = self.rows.get(index) else { return error.in_file(&self.file) };
        let line = error.location().line().unwrap_or(row.line);
        error.after(format!("station {}: ", quoted(&row.name))).on_line(line).in_file(&self.file)
    }
}

fn row(mut record: Record, number: usize, placer: &Placer) -> Row {
    let name = NAME_COLUMNS.into_iter().find_map(|column| record.label(column));
    let cell = placer.point(&mut record, SCHEMA.names);
    let stop = cell.and_then(|cell| Ok(Stop { cell, headings: record.headings(FACING_COLUMN)? }));
    let stop = stop.map_err(|fault| record.locate(fault));
    Row { name: name.map_or_else(|| number.to_string(), String::from), line: record.line, stop }
}
