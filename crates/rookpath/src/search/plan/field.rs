//! The plan for a search that spreads from some sources.

use super::indexes::searches_corners;
use super::survey::Walls;
use crate::geometry::Cell;
use crate::search::engines::sweep::{self, Width};
use crate::search::engines::{a_star, breadth_first, flood};
use crate::search::support::{FieldTask, Target};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::search) enum FieldPlan {
    Flood,
    BreadthFirst,
    /// From this width of key on. Dijkstra's algorithm takes over if none will do.
    Sweep(Width),
    Dijkstra,
}

impl FieldPlan {
    pub(in crate::search) fn choose(task: &FieldTask) -> Self {
        // A sweep counts steps sooner than breadth-first search, unless walls keep cutting its passes short.
        let middle = Cell::new(task.map.width() / 2, task.map.height() / 2);
        let is_cramped = || Walls::between(task.map, task.sources[0], middle) != Walls::Sparse;
        if Self::Flood.supports(task) {
            Self::Flood
        } else if Self::BreadthFirst.supports(task) && is_cramped() {
            Self::BreadthFirst
        } else {
            Self::choose_for_keys(task)
        }
    }

    /// The plan that leaves a key for each heading, and takes memory only for what it reaches.
    pub(in crate::search) fn choose_for_keys(task: &FieldTask) -> Self {
        let sweep = Self::Sweep(Width::Narrow);
        if sweep.supports(task) { sweep } else { Self::Dijkstra }
    }

    /// The plan for only telling which cells a route can end on.
    pub(in crate::search) fn choose_for_reach(task: &FieldTask) -> Self {
        let floods = flood::reaches_what_routes_do(&task.rules, task.map.traits());
        if floods || flood::supports(&task.rules, task.map.traits()) {
            Self::Flood
        } else {
            Self::choose_for_keys(task)
        }
    }

    pub(in crate::search) fn supports(self, task: &FieldTask) -> bool {
        let (rules, traits) = (&task.rules, task.map.traits());
        match self {
            Self::Flood => flood::supports(rules, traits) && task.within.is_infinite(),
            Self::BreadthFirst => {
                breadth_first::supports(rules, traits) && task.within.is_infinite()
            }
            Self::Sweep(_) => sweep::supports(rules, traits),
            Self::Dijkstra => a_star::supports(rules, traits),
        }
    }

    /// The plan for the keys of some poses. Without a sweep, each gets a route of its own.
    pub(in crate::search) fn choose_for_legs(
        task: &FieldTask,
        targets: &[Target],
    ) -> Option<Width> {
        let is_one_stop = targets.iter().all(|target| target.cell == targets[0].cell);
        let by_routes = is_one_stop && searches_corners(task.map, &task.rules);
        (!by_routes).then_some(Width::Narrow)
    }

    /// Whether to sweep to so many `targets` alone, and from which width on. That keeps no field and may end
    /// early, but takes longer in each tile that has a target.
    pub(in crate::search) fn sweeps_to_few(
        self,
        task: &FieldTask,
        targets: usize,
    ) -> Option<Width> {
        /// About four tiles. It is small in tests, so that tiny grids take both ways.
        const LEAST_CELLS_PER_TARGET: u64 = if cfg!(test) { 8 } else { 1000 };
        let Self::Sweep(width) = self else { return None };
        (targets as u64 * LEAST_CELLS_PER_TARGET <= task.map.free_count()).then_some(width)
    }

    /// Whether a field is less work than `routes` searches of `work_each`.
    pub(in crate::search) fn beats_routes(
        self,
        task: &FieldTask,
        routes: u64,
        work_each: u64,
    ) -> bool {
        const CELLS_PER_UNIT_OF_COUNTING: u64 = 2;
        const DIJKSTRAS_WORK_PER_CELL: u64 = 10;
        let cells = task.map.free_count();
        let work = match self {
            Self::Flood | Self::BreadthFirst => cells / CELLS_PER_UNIT_OF_COUNTING,
            Self::Sweep(_) => sweep::field_work(&task.rules, cells),
            Self::Dijkstra => cells * DIJKSTRAS_WORK_PER_CELL,
        };
        work < routes.saturating_mul(work_each)
    }
}
