//! What an engine returns: the runs of a route, and its key.

use super::key::Key;
use crate::geometry::{Cell, Heading, Result, memory};

/// Steps in a row on one heading.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) heading: Heading,
    pub(crate) steps: u32,
}

/// A route as an engine traces it, from its end back to its start. The bends follow from the runs.
#[derive(Default)]
pub(crate) struct Path {
    /// The first cell so far.
    start: Cell,
    /// The last run comes first.
    runs: Vec<Run>,
    /// What the engine found the whole route to measure.
    pub(crate) key: Key,
}

impl Path {
    /// Makes it the path with no steps at `end`.
    pub(crate) fn end_at(&mut self, end: Cell) {
        self.start = end;
        self.runs.clear();
    }

    /// Puts steps before the path.
    #[inline(always)]
    pub(crate) fn prepend(&mut self, run: Run) -> Result<()> {
        self.start = self.start.ahead(run.heading.opposite(), run.steps as i32);
        match self.runs.last_mut() {
            Some(first) if first.heading == run.heading => first.steps += run.steps,
            _ => memory::push(&mut self.runs, run)?,
        }
        Ok(())
    }

    /// Makes the path begin at `cell`, which is its start or lies in line with that.
    #[inline(always)]
    pub(crate) fn extend_back_to(&mut self, cell: Cell) -> Result<()> {
        let (heading, steps) = cell.run_to(self.start);
        if steps == 0 { Ok(()) } else { self.prepend(Run { heading, steps }) }
    }

    /// Makes it the same way, driven from `end`, where it has ended so far.
    pub(crate) fn turn_around(&mut self, end: Cell) {
        self.start = end;
        self.runs.reverse();
        self.runs.iter_mut().for_each(|run| run.heading = run.heading.opposite());
    }

    pub(crate) fn start(&self) -> Cell {
        self.start
    }

    /// From the start to the end.
    pub(crate) fn runs(&self) -> impl ExactSizeIterator<Item = Run> {
        self.runs.iter().rev().copied()
    }
}
