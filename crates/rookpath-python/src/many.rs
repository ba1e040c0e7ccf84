//! Batches and matrices, asked in parts so that Ctrl-C can stop them. Call these without the GIL.

use std::num::NonZero;
use std::ops::Range;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use rookpath::{Batch, Cell, Error, Query, Route};

use crate::errors::{OptionError, reserved};
use crate::site::Site;

/// How long a part should take, and how often signals are looked at: taking the GIL can mean a wait.
const PERIOD: Duration = Duration::from_millis(100);

/// Calls `work` on consecutive ranges that cover `0..len`.
fn in_parts(
    len: usize,
    threads: usize,
    mut work: impl FnMut(Range<usize>) -> PyResult<()>,
) -> PyResult<()> {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = if threads == 0 { cores } else { threads.min(cores) };
    // Fewer would leave threads idle; more would be slow to stop if the queries turn hard.
    let (least, most) = (2 * threads, 1024 * threads);
    let (mut done, mut size, mut looked) = (0, least, Instant::now());
    while done < len {
        let (end, began) = (len.min(done + size), Instant::now());
        work(done..end)?;
        done = end;
        size = if began.elapsed() < PERIOD { size * 2 } else { size / 2 }.clamp(least, most);
        if looked.elapsed() > PERIOD {
            Python::attach(|py| py.check_signals())?;
            looked = Instant::now();
        }
    }
    Ok(())
}

/// Starts and goals of equal number, or one of either for all of the other.
pub struct Pairs {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    query: Query,
    len: usize,
    /// What errors call the first pair, for a batch that is part of a larger one.
    first: usize,
}

impl Pairs {
    pub fn new(starts: Vec<Cell>, goals: Vec<Cell>, query: Query, first: usize) -> PyResult<Self> {
        let len = match (starts.len(), goals.len()) {
            (1, len) | (len, 1) => len,
            (len, same) if len == same => len,
            (starts, goals) => {
                return Err(OptionError::new_err(format!(
                    "`starts` has {starts} positions and `goals` has {goals}; \
                     give as many of each, or one of either"
                )));
            }
        };
        Ok(Self { starts, goals, query, len, first })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    fn ends(&self, number: usize) -> [Cell; 2] {
        [&self.starts, &self.goals].map(|cells| cells[number.min(cells.len() - 1)])
    }

    fn query(&self, number: usize) -> Query {
        let [start, goal] = self.ends(number);
        self.query.clone().starts([start]).goals([goal])
    }

    fn fault(&self, site: &Site, number: usize, error: &Error) -> PyErr {
        site.exception(error, &format!("pair {}: ", self.first + number))
    }

    /// Asks the first pair with a blocked start and the first with a blocked goal, so that the
    /// usual mistake is raised at once and not after hours.
    pub fn check(&self, site: &Site) -> PyResult<()> {
        site.explain(self.query.check())?;
        let blocked = |end: usize| (0..self.len).find(|&n| !site.grid.is_free(self.ends(n)[end]));
        let mut suspects = [blocked(0), blocked(1)];
        suspects.sort_unstable();
        suspects.into_iter().flatten().try_for_each(|number| {
            let answer = site.grid.route(&self.query(number));
            answer.map(drop).map_err(|error| self.fault(site, number, &error))
        })
    }

    pub fn routes(&self, site: &Site, threads: usize) -> PyResult<Vec<Option<Route>>> {
        self.check(site)?;
        let (mut batch, mut routes) =
            (Batch::new(&site.grid).threads(threads), reserved(self.len)?);
        in_parts(self.len, threads, |part| {
            let queries: Vec<_> = part.clone().map(|number| self.query(number)).collect();
            for (number, answer) in part.zip(site.explain(batch.routes(&queries))?) {
                // A copy has no spare capacity, which adds up over millions of routes.
                routes.push(answer.map_err(|error| self.fault(site, number, &error))?.clone());
            }
            Ok(())
        })?;
        Ok(routes)
    }
}

pub fn matrix(
    site: &Site,
    [from, to]: [&[Cell]; 2],
    query: &Query,
    threads: usize,
) -> PyResult<Vec<f64>> {
    let mut batch = Batch::new(&site.grid).threads(threads);
    // A matrix with no rows checks the query and the points, and searches nothing.
    site.explain(batch.matrix(&[], &[], query))?;
    for (name, points) in [("points", from), ("targets", to)] {
        for (number, &point) in points.iter().enumerate() {
            let fault = |error| site.exception(&error, &format!("`{name}[{number}]`: "));
            batch.matrix(&[], &[point], query).map_err(fault)?;
        }
    }
    let mut values = reserved(from.len().saturating_mul(to.len()))?;
    values.resize(from.len() * to.len(), 0.0);
    // Each point of the shorter side takes one sweep at most, so that side is the one to split.
    let tall = from.len() > to.len();
    in_parts(from.len().min(to.len()), threads, |part| {
        let (rows, columns) = if tall { (0..from.len(), part) } else { (part, 0..to.len()) };
        let block = site.explain(batch.matrix(&from[rows.clone()], &to[columns.clone()], query))?;
        for (row, found) in rows.zip(block.chunks(columns.len())) {
            values[row * to.len()..][columns.clone()].copy_from_slice(found);
        }
        Ok(())
    })?;
    Ok(values)
}
