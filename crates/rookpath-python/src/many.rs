//! Batches and matrices. Call these within [`interruptible`](crate::interrupt::interruptible).

use pyo3::prelude::*;
use rookpath::{Batch, Cell, Error, ErrorKind, Query, Route, Stop};

use crate::errors::{OptionError, collected, reserved};
use crate::interrupt::is_interrupted;
use crate::router::with_router;
use crate::shared::Snapshot;

/// How many queries are held at once. A bad pair is raised when its part is done.
const PART: usize = 4096;

fn batch(snapshot: &Snapshot, threads: usize) -> Batch<'_> {
    let mut batch = Batch::new(&snapshot.grid).threads(threads);
    batch.stop_when(is_interrupted);
    batch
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

    fn fault(&self, snapshot: &Snapshot, number: usize, error: &Error) -> PyErr {
        match error.kind() {
            // That is no fault of the pair's.
            ErrorKind::OutOfMemory => snapshot.exception(error, ""),
            _ => snapshot.exception(error, &format!("pair {}: ", self.first + number)),
        }
    }

    /// Asks the first pair with a blocked start and the first with a blocked goal, so that the
    /// usual mistake is raised at once and not after hours.
    pub fn check(&self, snapshot: &Snapshot) -> PyResult<()> {
        snapshot.explain(self.query.check())?;
        let blocked =
            |end: usize| (0..self.len).find(|&n| !snapshot.grid.is_free(self.ends(n)[end]));
        let mut suspects = [blocked(0), blocked(1)];
        suspects.sort_unstable();
        suspects.into_iter().flatten().try_for_each(|number| {
            let answer = with_router(|router| router.route(&snapshot.grid, &self.query(number)));
            answer.map(drop).map_err(|error| self.fault(snapshot, number, &error))
        })
    }

    pub fn routes(&self, snapshot: &Snapshot, threads: usize) -> PyResult<Vec<Option<Route>>> {
        self.check(snapshot)?;
        let (mut batch, mut routes) = (batch(snapshot, threads), reserved(self.len)?);
        for first in (0..self.len).step_by(PART) {
            let part = first..self.len.min(first + PART);
            let queries = collected(part.len(), part.clone().map(|number| self.query(number)))?;
            for (number, answer) in part.zip(snapshot.explain(batch.routes(&queries))?) {
                routes.push(answer.map_err(|error| self.fault(snapshot, number, &error))?);
            }
        }
        Ok(routes)
    }
}

pub fn matrix(
    snapshot: &Snapshot,
    [from, to]: [&[Stop]; 2],
    query: &Query,
    threads: usize,
) -> PyResult<Vec<f64>> {
    batch(snapshot, threads).station_matrix(from, to, query).map_err(|error| {
        let (ErrorKind::Blocked { cell, .. } | ErrorKind::InMargin { cell, .. }) = error.kind()
        else {
            return snapshot.exception(&error, "");
        };
        let argument =
            [("points", from), ("targets", to)].into_iter().find_map(|(name, points)| {
                Some(format!(
                    "`{name}[{}]`: ",
                    points.iter().position(|point| point.cell() == cell)?
                ))
            });
        snapshot.exception(&error, &argument.unwrap_or_default())
    })
}
