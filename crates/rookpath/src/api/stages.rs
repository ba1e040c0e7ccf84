//! When a batch prepares.
//!
//! Its work goes in stages, which end after 8, 16, 32 and so on answers. Only there do the threads wait
//! for each other, and only there is an index built, so no answer depends on the threads.

use super::grid::Grid;
use super::threads::Threads;
use super::worker::{Indexed, Worker};
use crate::geometry::{Budget, ErrorKind, Result, Watcher};
use crate::search::Indexes;

/// The most memory that a batch takes for its own corner graph, while building it and after.
const INDEX_ROOM: u64 = 512 << 20;
const FIRST_STAGE: u64 = 8;

pub(super) struct Stages<'a> {
    pub(super) grid: &'a Grid,
    pub(super) threads: Threads,
    /// The queries and matrix rows answered so far.
    pub(super) answered: u64,
    /// The grid's, and the batch's own.
    indexes: Indexes,
    /// The work of the searches that a stored corner graph would have shortened, until the batch has
    /// tried to build one.
    demand: Option<u64>,
}

impl<'a> Stages<'a> {
    pub(super) fn new(grid: &'a Grid) -> Self {
        let (threads, indexes) = (Threads::default(), grid.indexes.clone());
        Self { grid, threads, answered: 0, indexes, demand: Some(0) }
    }

    /// Has `job` fill `items`, a part at a time. It gets the index of its part's first item. Each item is
    /// an answer; or with `row_len`, each row of so many is, and is a part of its own.
    pub(super) fn for_each<T: Send>(
        &mut self,
        items: &mut [T],
        row_len: Option<usize>,
        watcher: Option<&dyn Watcher>,
        job: impl Fn(&mut Worker, Indexed, usize, &mut [T], &mut Budget) -> Result<()> + Sync,
    ) -> Result<()> {
        let (mut done, per_answer) = (0, row_len.unwrap_or(1));
        while done < items.len() {
            let answers = self.begin_stage((items.len() - done) / per_answer, watcher)?;
            let (stage, indexed) =
                (&mut items[done..][..answers * per_answer], (&self.grid.map, &self.indexes));
            let job = |worker: &mut Worker, first, part: &mut [T], budget: &mut Budget| {
                job(worker, indexed, done + first, part, budget)
            };
            match row_len {
                Some(len) => self.threads.for_chunks(stage, len, watcher, job)?,
                None => self.threads.for_pieces(stage, watcher, job)?,
            }
            done += stage.len();
        }
        Ok(())
    }

    /// Prepares if that is due, and returns how many of `waiting` to answer before asking again.
    fn begin_stage(&mut self, waiting: usize, watcher: Option<&dyn Watcher>) -> Result<usize> {
        self.indexes.add_regions(&self.grid.map, &mut Budget::new(watcher))?;
        let end = |answered: u64| answered.next_power_of_two().max(FIRST_STAGE);
        if self.answered == end(self.answered) {
            self.prepare_if_it_pays(watcher)?;
        }
        let len = (end(self.answered + 1) - self.answered).min(waiting as u64);
        self.answered += len;
        Ok(len as usize)
    }

    /// It pays once searches have done half the work of preparing. Waiting for that keeps the total
    /// within a small factor of the best, as in ski rental.
    fn prepare_if_it_pays(&mut self, watcher: Option<&dyn Watcher>) -> Result<()> {
        let (map, Some(demand)) = (&self.grid.map, &mut self.demand) else { return Ok(()) };
        for worker in self.threads.workers() {
            *demand += std::mem::take(&mut worker.scratch.corner_work);
        }
        if 2 * *demand < Indexes::corner_graph_work(map) {
            return Ok(());
        }
        match self
            .threads
            .build(watcher, |budget| self.indexes.add_corner_graph(map, INDEX_ROOM, budget))
        {
            // The queries can do without it.
            Err(error) if error.kind() != ErrorKind::OutOfMemory => return Err(error),
            _ => self.demand = None,
        }
        Ok(())
    }
}
