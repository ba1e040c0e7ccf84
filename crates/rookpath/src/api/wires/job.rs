//! What the stages share: the board, the router, and a way to take changes back.

use std::collections::{BTreeMap, BTreeSet};

use super::board::Board;
use super::window::Window;
use crate::geometry::{Result, memory};
use crate::model::{Route, Wiring};
use crate::search::Solver;

/// A wire's surroundings reach as far beyond its ideal route as that is long, and at least so many cells. It is small
/// in tests, so that small scenes have fences too.
const LEAST_MARGIN: u32 = if cfg!(test) { 3 } else { 24 };

/// How far a layout has come. Not part of the stable API.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct WiringProgress {
    /// What is being done, in words for people.
    pub stage: &'static str,
    /// How much of the stage is done, and how much there is at most. The last stage may start over.
    pub done: [usize; 2],
    pub unrouted: usize,
}

pub(super) struct Job<'a, 'b> {
    pub(super) board: Board<'a>,
    pub(super) solver: Solver<'a, 'b>,
    /// Each wire's best route with no other laid. It may run into itself.
    pub(super) ideals: Vec<Option<Route>>,
    /// The searches of the current stage.
    pub(super) searches: usize,
    report: &'a mut dyn FnMut(WiringProgress),
}

/// The routes that some wires had before a change.
pub(super) type Undo = BTreeMap<usize, Option<Route>>;

impl<'a, 'b> Job<'a, 'b> {
    pub(super) fn new(
        wiring: &'a Wiring,
        solver: &'a mut Solver<'_, 'b>,
        report: &'a mut dyn FnMut(WiringProgress),
    ) -> Result<Self> {
        let Solver { scratch, indexes, budget } = solver;
        let (board, solver) = (Board::new(wiring)?, Solver { scratch, indexes, budget });
        let count = board.wires().len();
        let ideals = memory::with_capacity(count)?;
        let mut job = Self { board, solver, ideals, searches: 0, report };
        for wire in job.board.wires() {
            job.report("routing each alone", [wire, count])?;
            let ideal = job.board.search_freely(wire, &mut job.solver)?;
            job.ideals.push(ideal);
        }
        Ok(job)
    }

    /// The first pass: each wire in turn takes its best route among those before it.
    pub(super) fn lay_in_order(&mut self) -> Result<()> {
        for wire in self.board.wires() {
            self.report("laying them in order", [wire, self.ideals.len()])?;
            self.lay_best(wire)?;
        }
        Ok(())
    }

    /// Call it before each wire is taken in hand. It also sees to room for that wire's small allocations.
    pub(super) fn report(&mut self, stage: &'static str, done: [usize; 2]) -> Result<()> {
        (self.report)(WiringProgress { stage, done, unrouted: self.board.score().unrouted });
        memory::ensure_room(0)
    }

    /// Whether `wire` does as well as it would alone, so that no search can help it.
    pub(super) fn is_ideal(&self, wire: usize) -> bool {
        let wiring = self.board.wiring;
        let measures = |route: &Route| route.key(wiring.map, &wiring.connections[wire].rules);
        let crosses = wiring.crossing_cost > Some(0) && self.board.crossed(wire).next().is_some();
        !crosses && self.board.route(wire).map(measures) == self.ideals[wire].as_ref().map(measures)
    }

    /// Where `wire` may go in the stages that need no exact answer. A search that fails covers all that it can
    /// reach, and those stages have many.
    pub(super) fn surroundings(&self, wire: usize) -> Window {
        let wiring = self.board.wiring;
        let (cells, steps) = match &self.ideals[wire] {
            Some(ideal) => (ideal.waypoints(), ideal.steps() as u32),
            None => (&wiring.connections[wire].ends[..], 0),
        };
        Window::around(cells, LEAST_MARGIN.max(steps), wiring.map)
    }

    /// Lays an unrouted `wire` along its best legal route, if it has one.
    pub(super) fn lay_best(&mut self, wire: usize) -> Result<()> {
        let route = self.board.search(wire, None, &mut self.solver)?;
        self.board.lay(wire, route)
    }

    /// As [`Self::lay_best`], inside its [surroundings](Self::surroundings). Returns whether it has a route there.
    pub(super) fn lay_near(&mut self, wire: usize) -> Result<bool> {
        self.searches += 1;
        let route = self.board.search(wire, Some(self.surroundings(wire)), &mut self.solver)?;
        self.board.lay(wire, route)?;
        Ok(self.board.route(wire).is_some())
    }

    /// Takes up `wires`, which all differ.
    pub(super) fn lift(&mut self, wires: impl IntoIterator<Item = usize>) -> Result<Undo> {
        wires.into_iter().map(|wire| Ok((wire, self.board.lift(wire)?))).collect()
    }

    /// Puts wires back. No other may have changed since.
    pub(super) fn undo(&mut self, undo: Undo) -> Result<()> {
        undo.keys().try_for_each(|&wire| self.board.lift(wire).map(drop))?;
        undo.into_iter().try_for_each(|(wire, route)| self.board.lay(wire, route))
    }
}

/// `wires` without repeats, in the order of their first mention.
pub(super) fn distinct(wires: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut seen = BTreeSet::new();
    wires.into_iter().filter(|&wire| seen.insert(wire)).collect()
}
