//! Plans: which engine answers a task, and with which bounds. Nothing else chooses.
//!
//! A plan is the first, in order of speed, whose every part supports the rules and the map.

use super::bounds::{self, backward, landmarks, open_ground};
use super::engines::{a_star, breadth_first, corner, flood, pareto, shortcut};
use super::indexes::{IndexKind, Indexes};
use super::support::{FieldTask, Task};
use crate::geometry::ONE;
use crate::map::{CellMap, MapTraits};
use crate::model::{Objective, Rules};

/// From this turn cost on, turns decide enough of a route for a bound on them to pay.
const DECISIVE_TURN_COST: u32 = 8 * ONE;
/// A* tries every length of run up to `max_run`. Above this, that is slow, and the best route without
/// the limit often keeps to it anyway.
const LONG_RUN: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Engine {
    CornerSearch,
    AStar,
}

impl Engine {
    #[inline]
    fn supports(self, rules: &Rules, traits: MapTraits) -> bool {
        open_ground::supports(rules, traits)
            && match self {
                Self::CornerSearch => {
                    corner::supports(rules, traits) && landmarks::supports(rules, traits)
                }
                Self::AStar => a_star::supports(rules, traits),
            }
    }

    #[inline]
    fn fastest(rules: &Rules, traits: MapTraits) -> Self {
        let mut by_speed = [Self::CornerSearch, Self::AStar].into_iter();
        by_speed.find(|engine| engine.supports(rules, traits)).expect("A* supports every rule")
    }
}

/// What is done about a search that has passed its work limit. Every search begins as if its goal
/// were near, since these take time in proportion to an area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fallback {
    /// Flood from the goals now and then, in case they are walled in.
    ConnectionCheck,
    /// Flood from the goals, and begin again with that as a bound on the turns.
    FloodBound,
    /// Take turns with a backward search, and begin again with its bound if it ends first.
    BackwardBound,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RoutePlan {
    /// Whether to look for a route of at most two turns first.
    pub(super) shortcut: bool,
    pub(super) engine: Engine,
    pub(super) fallback: Fallback,
    pub(super) work_limit: u64,
}

impl RoutePlan {
    #[inline]
    pub(super) fn choose(task: &Task, indexes: &Indexes) -> Self {
        let (rules, traits) = (&task.rules, task.map.traits());
        let plain = Self {
            shortcut: shortcut::supports(task),
            engine: Engine::fastest(rules, traits),
            fallback: Fallback::ConnectionCheck,
            work_limit: work_limit(task.map),
        };
        let turns_decide =
            rules.objective == Objective::Turns || rules.turn_cost >= DECISIVE_TURN_COST;
        // The backward bound ignores turns, so under a turn cost it is loose. It then pays only where
        // it replaces a bound that is blind to weights, or saves steps of the slow search under limits.
        let fallback = if turns_decide {
            Fallback::FloodBound
        } else if rules.turn_cost == 0
            || (rules.pays_weights(task.map) || rules.run_limits.is_some())
                && !indexes.has(IndexKind::landmarks_for(rules, traits))
        {
            Fallback::BackwardBound
        } else {
            Fallback::ConnectionCheck
        };
        Some(Self { fallback, ..plain }).filter(|plan| plan.supports(task)).unwrap_or(plain)
    }

    #[inline]
    pub(super) fn supports(&self, task: &Task) -> bool {
        let (rules, traits) = (&task.rules, task.map.traits());
        (!self.shortcut || shortcut::supports(task))
            && self.engine.supports(rules, traits)
            && match self.fallback {
                Fallback::ConnectionCheck => true,
                Fallback::FloodBound => bounds::flood::supports(rules, traits),
                Fallback::BackwardBound => {
                    self.engine == Engine::AStar && backward::supports(rules, traits)
                }
            }
    }
}

/// Somewhat less than the work of a flood over the whole map.
#[inline]
fn work_limit(map: &CellMap) -> u64 {
    /// On a small map, a search of some ten microseconds ends sooner than a second one is set up.
    const LEAST: u64 = 1000;
    const CELLS_PER_UNIT: u64 = 24;
    LEAST + map.cell_count() as u64 / CELLS_PER_UNIT
}

/// Looser rules whose search is far cheaper. A best route under them that happens to obey the task's
/// own rules is a best route under those too.
#[inline]
pub(super) fn relaxation(task: &Task) -> Option<Rules> {
    let rules = &task.rules;
    rules.run_limits?;
    let unlimited = Rules { run_limits: None, ..*rules };
    if Engine::fastest(&unlimited, task.map.traits()) == Engine::CornerSearch {
        return Some(unlimited);
    }
    rules.max_run().filter(|&most| most > LONG_RUN).map(|_| rules.without_max_run())
}

/// How trade-offs are searched for. On the graph of A*, a backward search bounds the cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ParetoPlan {
    /// Whose graph to search.
    pub(super) graph: Engine,
    pub(super) flood_bound: bool,
}

impl ParetoPlan {
    /// `steps` are those of the route with the fewest turns.
    pub(super) fn choose(task: &Task, steps: u64) -> Self {
        let graph = Engine::fastest(&task.rules, task.map.traits());
        // A flood prunes well here, but it may cover much more than a short route's search would.
        let flooded = Self { graph, flood_bound: steps.pow(2) > work_limit(task.map) };
        let mut by_speed = [flooded, Self { graph, flood_bound: false }].into_iter();
        by_speed.find(|plan| plan.supports(task)).expect("turns are traded against a cost")
    }

    pub(super) fn supports(&self, task: &Task) -> bool {
        let (rules, traits) = (&task.rules, task.map.traits());
        pareto::supports(rules, traits)
            && self.graph.supports(rules, traits)
            && (self.graph != Engine::AStar || backward::supports(rules, traits))
            && (!self.flood_bound || bounds::flood::supports(rules, traits))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FieldPlan {
    Flood,
    BreadthFirst,
    Dijkstra,
}

impl FieldPlan {
    pub(super) fn choose(task: &FieldTask) -> Self {
        let mut by_speed = [Self::Flood, Self::BreadthFirst, Self::Dijkstra].into_iter();
        by_speed.find(|plan| plan.supports(task)).expect("Dijkstra's algorithm supports every rule")
    }

    /// The plan for only telling which cells a route can end on.
    pub(super) fn choose_for_reach(task: &FieldTask) -> Self {
        let floods = flood::reaches_what_routes_do(&task.rules, task.map.traits());
        if floods { Self::Flood } else { Self::choose(task) }
    }

    pub(super) fn supports(self, task: &FieldTask) -> bool {
        let supports = match self {
            Self::Flood => flood::supports,
            Self::BreadthFirst => breadth_first::supports,
            Self::Dijkstra => a_star::supports,
        };
        supports(&task.rules, task.map.traits())
            && (self == Self::Dijkstra || task.within.is_infinite())
    }

    /// Whether a field is less work than `routes` searches of `work_each`.
    pub(super) fn beats_routes(self, map: &CellMap, routes: u64, work_each: u64) -> bool {
        const CELLS_PER_UNIT_OF_COUNTING: u64 = 2;
        const DIJKSTRAS_WORK_PER_CELL: u64 = 10;
        let work = match self {
            Self::Flood | Self::BreadthFirst => map.free_count() / CELLS_PER_UNIT_OF_COUNTING,
            Self::Dijkstra => map.free_count() * DIJKSTRAS_WORK_PER_CELL,
        };
        work < routes.saturating_mul(work_each)
    }
}

/// The index that speeds up routes under `rules`.
#[inline]
pub(crate) fn index_for(map: &CellMap, rules: &Rules) -> IndexKind {
    match Engine::fastest(rules, map.traits()) {
        Engine::CornerSearch => IndexKind::CornerGraph,
        Engine::AStar => IndexKind::landmarks_for(rules, map.traits()),
    }
}

/// As [`index_for`], if it helps enough for a batch to build it unasked. Landmarks of cost do little
/// for the fewest turns.
#[inline]
pub(super) fn index_wanted_by(task: &Task) -> Option<IndexKind> {
    let kind = index_for(task.map, &task.rules);
    (kind == IndexKind::CornerGraph || task.rules.objective != Objective::Turns).then_some(kind)
}
