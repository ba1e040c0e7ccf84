//! Query files, as a stream.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::position::{Placer, Units};
use super::records::Records;
use super::row::{QueryRow, SCHEMA};
use super::scenario;
use crate::api::Grid;
use crate::formats::read::source::{self, decode};
use crate::geometry::{Error, ErrorKind, Message, Result, Setting, message};

/// The rows of a Moving AI scenario, or of a CSV file with the columns `from_x`, `from_y`, `to_x`
/// and `to_y`, and perhaps `id`, `facing` and `end_facing`.
///
/// Memory is constant, and a row is given as soon as its line has arrived. A bad row is still a
/// [`QueryRow`]. An `Err` is a fault of the whole file, such as a wrong header, and is the last item.
///
/// ```
/// use rookpath::read::{Queries, Units};
/// let grid = rookpath::Grid::new(4, 3)?;
/// let text = "from_x;from_y;to_x;to_y;facing\n0;0;3;2;N E\n1;1;2;2;\n";
/// for row in Queries::new(text.as_bytes(), "jobs.csv", &grid, Units::Cells)? {
///     row?.query(&rookpath::Query::default())?.check()?;
/// }
/// # Ok::<(), rookpath::Error>(())
/// ```
pub struct Queries<'g, R> {
    records: Records<R>,
    placer: Placer<'g>,
    name: Arc<Path>,
    kind: Kind,
    /// Whether a scenario's rows give the map's size.
    sized: bool,
    count: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Scenario,
    Table,
    Ended,
}

impl<'g> Queries<'g, File> {
    /// Opens a file of queries for `grid`.
    ///
    /// # Errors
    /// If it cannot be opened, and as [`Queries::new`].
    ///
    /// ```
    /// use rookpath::read::{Queries, Units};
    /// let grid = rookpath::Grid::new(4, 3)?;
    /// assert!(Queries::open("nowhere.scen", &grid, Units::Cells).is_err());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn open(path: impl AsRef<Path>, grid: &'g Grid, units: Units) -> Result<Self> {
        Self::new(source::open(path.as_ref())?, path, grid, units)
    }
}

impl<'g, R: Read> Queries<'g, R> {
    /// Queries for `grid` from a stream that errors call `name`. Nothing is read yet, and the
    /// stream needs no buffer of its own.
    ///
    /// # Errors
    /// If `units` are metres and the grid has no frame.
    ///
    /// ```
    /// use rookpath::read::{Queries, Units};
    /// let grid = rookpath::Grid::new(4, 3)?;
    /// assert_eq!(Queries::new(&b"0,0,3,2\n1,1,2,2"[..], "jobs", &grid, Units::Cells)?.count(), 2);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn new(reader: R, name: impl AsRef<Path>, grid: &'g Grid, units: Units) -> Result<Self> {
        let (records, placer) = (Records::new(reader, &SCHEMA, units), Placer::new(grid, units)?);
        Ok(Self {
            records,
            placer,
            name: name.as_ref().into(),
            kind: Kind::Table,
            sized: false,
            count: 0,
        })
    }

    /// Whether the next row has already arrived. If not, `next` may wait, so a program that holds
    /// a dialogue should first answer the rows that it has.
    ///
    /// ```
    /// # use rookpath::read::{Queries, Units};
    /// # let grid = rookpath::Grid::new(4, 3)?;
    /// let mut rows = Queries::new(&b"0,0,3,2\n1,1,2,2\n\n1,"[..], "jobs", &grid, Units::Cells)?;
    /// rows.next();
    /// assert!(rows.has_buffered_row());
    /// rows.next();
    /// assert!(!rows.has_buffered_row());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn has_buffered_row(&self) -> bool {
        // Until the columns are known, the next line may be a header.
        let begun =
            self.kind == Kind::Scenario || self.kind == Kind::Table && self.records.knows_columns();
        let ahead = self.records.lines().ahead();
        let content = ahead.iter().position(u8::is_ascii_alphanumeric);
        begun && content.is_some_and(|at| memchr::memchr2(b'\n', b'\r', &ahead[at..]).is_some())
    }

    /// The guesses made since the last call. Those on the columns are all made by the time of the
    /// first good row.
    ///
    /// ```
    /// # use rookpath::read::{Queries, Units};
    /// # let grid = rookpath::Grid::new(4, 3)?;
    /// let mut rows = Queries::new(&b"Night shift\n0,0,3,2"[..], "jobs", &grid, Units::Cells)?;
    /// rows.next();
    /// assert!(rows.take_notes()[0].to_string().contains("title"));
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn take_notes(&mut self) -> Vec<Message> {
        self.records.take_notes()
    }

    fn next_row(&mut self) -> Result<Option<QueryRow>> {
        while self.kind != Kind::Ended && self.records.advance()? {
            let (number, line) = (self.count + 1, self.records.lines().current());
            if self.kind != Kind::Scenario && self.count == 0 && !self.records.knows_columns() {
                let version = scenario::version(line);
                self.sized = version >= Some(1.0);
                self.kind = if version.is_some() || scenario::is_row(line) {
                    Kind::Scenario
                } else {
                    Kind::Table
                };
                if self.kind == Kind::Scenario && self.placer.frame.is_some() {
                    let cause = message![
                        "a scenario's positions are cells, so it cannot go with ",
                        Setting("world")
                    ];
                    return Err(Error::new(ErrorKind::Conflict, cause));
                } else if version.is_some() {
                    continue;
                }
            }
            let row = if self.kind == Kind::Scenario {
                self.sized |= number == 1 && scenario::has_size(line);
                let text = decode(line)?;
                let (mut record, other_map) = scenario::record(
                    self.records.lines().number(),
                    &text,
                    self.sized,
                    self.placer.grid,
                );
                // In the first row this means the wrong file, and every row would repeat it.
                if let Some(fault) = record.fault.take_if(|_| other_map && number == 1) {
                    return Err(record.locate(fault));
                }
                Some(QueryRow::new(record, number, &self.placer, &self.name))
            } else {
                self.records
                    .with_row(|record| QueryRow::new(record, number, &self.placer, &self.name))?
            };
            if row.is_some() {
                self.count = number;
                return Ok(row);
            }
        }
        if self.kind != Kind::Ended && self.count == 0 {
            self.records.note("the file has no queries");
        }
        Ok(None)
    }
}

impl<R: Read> Iterator for Queries<'_, R> {
    type Item = Result<QueryRow>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.next_row().map_err(|error| error.in_file(&self.name)).transpose();
        if !matches!(item, Some(Ok(_))) {
            self.kind = Kind::Ended;
        }
        item
    }
}

impl<R> fmt::Debug for Queries<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queries").field("name", &self.name).finish_non_exhaustive()
    }
}
