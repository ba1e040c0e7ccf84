//! One row of a query file.

use std::path::Path;
use std::sync::Arc;

use super::columns::Schema;
use super::position::{Fault, Placer, coordinate};
use super::records::Record;
use crate::geometry::{Cell, Error, ErrorKind, Headings, Result, Setting, message};
use crate::model::{Neighbourhood, Query, Rules};

pub(super) const SCHEMA: Schema = Schema {
    names: &["from_x", "from_y", "to_x", "to_y", "id", "facing", "end_facing"],
    required: 4,
};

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
    positions: [Option<f64>; 4],
    ends: Result<Ends>,
    name: Arc<Path>,
    line: u64,
}

#[derive(Clone, Copy, Debug)]
struct Ends {
    start: Cell,
    goal: Cell,
    facing: Option<Headings>,
    end_facing: Option<Headings>,
}

impl QueryRow {
    #[inline]
    pub(super) fn new(mut record: Record, number: u64, placer: &Placer, name: &Arc<Path>) -> Self {
        let positions = std::array::from_fn(|index| coordinate(record.cells[index], record.split));
        let ends = record.fault.take().map_or_else(|| ends(&record, &positions, placer), Err);
        let id = record.label(4).unwrap_or_else(|| number.to_string());
        let ends = ends.map_err(|fault| record.locate(fault).in_file(name));
        Self { id, positions, ends, name: Arc::clone(name), line: record.line }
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
        let ends = self.ends.clone()?;
        for (name, headings) in [("facing", ends.facing), ("end_facing", ends.end_facing)] {
            // The query's own check would blame an option that the user never gave.
            if let Some(heading) = headings.and_then(|set| set.iter().find(|h| h.is_diagonal()))
                && Rules::new(base)?.neighbourhood == Neighbourhood::Straight
            {
                let cause =
                    message![format!("this row's {name} {heading} needs "), Setting("diagonal")];
                return Err(self.locate(Error::new(ErrorKind::Conflict, cause)));
            }
        }
        let mut query = base.clone().starts([ends.start]).goals([ends.goal]);
        if let Some(headings) = ends.facing {
            query = query.facing(headings);
        }
        if let Some(headings) = ends.end_facing {
            query = query.end_facing(headings);
        }
        Ok(query)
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
        let line = error.location().line().unwrap_or(self.line);
        error.on_line(line).in_file(&self.name)
    }
}

#[inline]
fn ends<'a>(
    record: &Record<'a>,
    numbers: &[Option<f64>; 4],
    placer: &Placer,
) -> Result<Ends, Fault<'a>> {
    let (names, cells) = (SCHEMA.names, &record.cells);
    Ok(Ends {
        start: placer.place("the start ", names, cells, numbers)?,
        goal: placer.place("the goal ", &names[2..], &cells[2..], &numbers[2..])?,
        facing: record.headings(5)?,
        end_facing: record.headings(6)?,
    })
}
