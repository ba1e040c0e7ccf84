//! One row of a query file.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use super::parser::{Ends, ParsedRow};
use crate::geometry::{Error, Result};
use crate::model::{Query, Wire};

/// A row of a query file, good or bad.
///
/// ```
/// use rookpath::read::{Queries, Units};
/// let grid = rookpath::Grid::new(4, 3)?;
/// let row = Queries::new(&b"0,0,9,9"[..], "jobs", &grid, Units::Cells)?.next().unwrap()?;
/// let error = row.query(&rookpath::Query::default()).unwrap_err();
/// assert_eq!(error.location().to_string(), "jobs, line 1, column 5");
/// # Ok::<(), rookpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct QueryRow {
    id: String,
    number: u64,
    positions: [Option<f64>; 4],
    ends: Result<Ends>,
    name: Arc<Path>,
    line: u64,
}

impl QueryRow {
    #[inline]
    pub(super) fn new(row: ParsedRow, name: &Arc<Path>) -> Self {
        let ParsedRow { label, number, positions, ends, line, .. } = row;
        let id = label.map_or_else(|| number.to_string(), Cow::into_owned);
        Self { id, number, positions, ends, name: Arc::clone(name), line }
    }

    fn borrowed(&self) -> ParsedRow<'_> {
        let Self { number, positions, line, .. } = *self;
        let label = Some(self.id().into());
        ParsedRow { label, number, positions, ends: self.ends.clone(), name: &self.name, line }
    }

    /// The row's `id`, or else its number among the queries, from 1.
    ///
    /// ```
    /// # use rookpath::read::{Queries, Units};
    /// # let grid = rookpath::Grid::new(4, 3)?;
    /// let text = "id,from_x,from_y,to_x,to_y\ndock,0,0,1,1\n,0,0,2,2";
    /// let mut rows = Queries::new(text.as_bytes(), "jobs", &grid, Units::Cells)?;
    /// assert_eq!(rows.next().unwrap()?.id(), "dock");
    /// assert_eq!(rows.next().unwrap()?.id(), "2");
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn id(&self) -> &str {
        &self.id
    }

    /// `from_x`, `from_y`, `to_x` and `to_y` in the file's own units, where they are finite numbers.
    ///
    /// ```
    /// # use rookpath::read::{Queries, Units};
    /// # let grid = rookpath::Grid::new(4, 3)?;
    /// let row = Queries::new(&b"0,-1,?,2"[..], "jobs", &grid, Units::Cells)?.next().unwrap()?;
    /// assert_eq!(row.positions(), [Some(0.0), Some(-1.0), None, Some(2.0)]);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn positions(&self) -> [Option<f64>; 4] {
        self.positions
    }

    /// `base` with the row's start and goal, and its headings where it has any.
    ///
    /// # Errors
    /// If the row is malformed or a position is outside the grid. The error names file and line.
    ///
    /// ```
    /// # use rookpath::read::{Queries, Units};
    /// use rookpath::{Cell, Query};
    /// # let grid = rookpath::Grid::new(4, 3)?;
    /// let row = Queries::new(&b"0,0,3,2"[..], "jobs", &grid, Units::Cells)?.next().unwrap()?;
    /// let query = row.query(&Query::default().turn_cost(2.0))?;
    /// assert_eq!(query, Query::new(Cell::new(0, 0), Cell::new(3, 2)).turn_cost(2.0));
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn query(&self, base: &Query) -> Result<Query> {
        self.borrowed().query(base)
    }

    /// The row as a wire, with its id. An error about that wire will name the file and the line.
    ///
    /// # Errors
    /// As [`QueryRow::query`]. The message names the wire.
    #[doc(hidden)]
    pub fn wire(&self) -> Result<Wire> {
        let ends = self.ends.clone().map_err(|error| error.of_wire(&self.id))?;
        Ok(Wire {
            ends: [ends.start, ends.goal],
            headings: [ends.facing, ends.end_facing],
            id: Some(self.id.clone()),
            source: Some((Arc::clone(&self.name), self.line)),
        })
    }

    /// Adds the file and the line to an error from answering this row.
    ///
    /// ```
    /// # use rookpath::read::{Queries, Units};
    /// # let grid = rookpath::Grid::new(4, 3)?;
    /// let row = Queries::new(&b"\n0,0,3,2"[..], "jobs", &grid, Units::Cells)?.next().unwrap()?;
    /// let error = row.query(&rookpath::Query::default().turn_cost(-1.0))?.check().unwrap_err();
    /// assert_eq!(row.locate(error).location().to_string(), "jobs, line 2");
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn locate(&self, error: Error) -> Error {
        self.borrowed().locate(error)
    }
}
