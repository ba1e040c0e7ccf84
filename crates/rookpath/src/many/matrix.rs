//! The first measure between every pair of some points.

use super::Batch;
use crate::error::Result;
use crate::grid::Cell;
use crate::memory;
use crate::query::Query;
use crate::query::ends::Role;
use crate::query::rules::Rules;
use crate::search::index::Index;
use crate::search::{Engines, Sweep, Task};

impl Batch<'_> {
    /// The objective's first measure from each cell of `from` to each cell of `to`, row by row, and
    /// infinite where there is no route. With weights or headings it need not be symmetric.
    ///
    /// # Errors
    /// As [`Grid::route`](crate::Grid::route), and if the query has starts, goals, `closest` or
    /// `max_turns`.
    ///
    /// ```
    /// # use rookpath::*;
    /// let (grid, points) = (Grid::new(4, 3)?, [Cell::new(0, 0), Cell::new(3, 2)]);
    /// let costs = Batch::new(&grid).matrix(&points, &points, &Query::default())?;
    /// assert_eq!(costs, [0.0, 5.0, 5.0, 0.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn matrix(&mut self, from: &[Cell], to: &[Cell], query: &Query) -> Result<Vec<f64>> {
        let grid = self.grid;
        let rules = Rules::for_call(query, "matrix", &["start", "goal", "closest", "max_turns"])?;
        let place = |cells: &[Cell]| -> Result<Vec<Cell>> {
            cells.iter().map(|&cell| query.place(grid, Role::Point, cell)).collect()
        };
        let (from, to) = (place(from)?, place(to)?);
        let mut values = memory::zeroed(from.len().saturating_mul(to.len()))?;
        let mut done = 0;
        while done * to.len() < values.len() {
            let len = self.begin_stage(from.len() - done)?;
            let (index, rows) = (&self.index, &mut values[done * to.len()..][..len * to.len()]);
            self.crew.for_chunks(rows, to.len(), |router, number, row| {
                let sweep = Sweep { grid, rules, sources: &[from[done + number]], backward: false };
                fill_row(&mut router.engines, index, &sweep, &to, row)
            })?;
            done += len;
        }
        Ok(values)
    }
}

/// Searches pair by pair, until the work so far says that one sweep is cheaper for the rest.
fn fill_row(
    engines: &mut Engines,
    index: &Index,
    sweep: &Sweep,
    to: &[Cell],
    row: &mut [f64],
) -> Result<()> {
    /// What even a pair that needs no search takes.
    const LEAST_WORK: u64 = 20;
    let &Sweep { grid, rules, sources: starts, .. } = sweep;
    let before = engines.searched;
    for (done, goal) in to.iter().enumerate() {
        let each = LEAST_WORK + (engines.searched - before) / done.max(1) as u64;
        if each.saturating_mul((to.len() - done) as u64) > sweep.work() {
            return engines.sample(sweep, &to[done..], &mut row[done..]);
        }
        let route = engines.route(&Task { grid, index, rules, starts, goals: &[*goal] })?;
        row[done] = route.map_or(f64::INFINITY, |route| route.first_measure(rules.objective));
    }
    Ok(())
}
