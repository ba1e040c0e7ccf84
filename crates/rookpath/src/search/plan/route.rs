//! The plan for one route.

use super::survey::{cells_in_line, work_limit};
use super::sweep::{A_STAR_WORK, SweepPlan};
use crate::map::MapTraits;
use crate::model::{Neighbourhood, Objective, Rules};
use crate::search::bounds::{self, backward, landmarks, open_ground};
use crate::search::engines::{a_star, corner, sweep, two_ended};
use crate::search::indexes::Indexes;
use crate::search::support::Task;

/// A* tries every length of run up to `max_run`. Above this, that is slow, and the best route without
/// the limit often keeps to it anyway.
const LONG_RUN: u32 = 16;
/// A two-ended search that takes longer has met walls between the ends, which suit a sweep better.
const TWO_ENDED_WORK: u64 = 250;
/// Lanes that lead the wrong way may take it a few blocks round.
const TWO_ENDED_WORK_ON_LANES: u64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::search) enum Engine {
    CornerSearch,
    /// The same search on eight headings.
    OctileSearch,
    AStar,
}

impl Engine {
    #[inline]
    pub(super) fn supports(self, rules: &Rules, traits: MapTraits) -> bool {
        open_ground::supports(rules, traits)
            && match self {
                Self::CornerSearch | Self::OctileSearch => {
                    (rules.neighbourhood == Neighbourhood::Straight) == (self == Self::CornerSearch)
                        && corner::supports(rules, traits)
                        && landmarks::supports(rules, traits)
                }
                Self::AStar => a_star::supports(rules, traits),
            }
    }

    #[inline]
    pub(super) fn fastest(rules: &Rules, traits: MapTraits) -> Self {
        let mut by_speed = [Self::CornerSearch, Self::OctileSearch, Self::AStar].into_iter();
        by_speed.find(|engine| engine.supports(rules, traits)).expect("A* supports every rule")
    }
}

/// A search that ends easy routes sooner than the engine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::search) enum Lead {
    TwoEnded,
    AStar,
    /// The octile search without its stored graph, whose landmarks take a whole scan from both ends.
    ScannedOctile,
}

impl Lead {
    #[inline]
    fn before(engine: Engine, task: &Task, is_stored: bool) -> Option<(Self, u64)> {
        /// Up to this distance, A* ends before the scans from the ends would.
        const NEAR: u64 = 12;
        /// With fewer cells in line with the ends, scanning from them is quick.
        const LONG_VIEW: u64 = 1024;
        /// About half of those scans.
        const CELLS_IN_VIEW_PER_UNIT: u64 = 8;
        match engine {
            Engine::AStar if two_ended::supports(task) => match task.map.traits().closed_steps {
                true => Some((Self::TwoEnded, TWO_ENDED_WORK_ON_LANES)),
                false => Some((Self::TwoEnded, TWO_ENDED_WORK)),
            },
            Engine::OctileSearch if task.distance() <= NEAR => Some((Self::AStar, A_STAR_WORK)),
            Engine::OctileSearch if is_stored => {
                let view = cells_in_line(task.map, task.starts[0])
                    + cells_in_line(task.map, task.goals[0]);
                (view > LONG_VIEW).then_some((Self::ScannedOctile, view / CELLS_IN_VIEW_PER_UNIT))
            }
            _ => None,
        }
    }

    fn supports(self, task: &Task) -> bool {
        match self {
            Self::TwoEnded => two_ended::supports(task),
            Self::AStar => Engine::AStar.supports(&task.rules, task.map.traits()),
            Self::ScannedOctile => Engine::OctileSearch.supports(&task.rules, task.map.traits()),
        }
    }
}

/// What is done about a search that has passed its work limit. Every search begins as if its goal
/// were near, since these take time in proportion to an area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::search) enum Fallback {
    /// Flood from the goals now and then, in case they are walled in.
    ConnectionCheck,
    /// Flood from the goals, and begin again with that as a bound on the turns.
    FloodBound,
    /// Take turns with a backward search, and begin again with its bound if it ends first.
    BackwardBound,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::search) struct RoutePlan {
    /// A search that comes first, and the work that it may do.
    pub(in crate::search) lead: Option<(Lead, u64)>,
    pub(in crate::search) engine: Engine,
    pub(in crate::search) sweep: Option<SweepPlan>,
    /// For a search that the sweep does not finish.
    pub(in crate::search) fallback: Fallback,
    pub(in crate::search) work_limit: u64,
}

impl RoutePlan {
    #[inline]
    pub(in crate::search) fn choose(task: &Task, indexes: &Indexes) -> Self {
        let (rules, traits) = (&task.rules, task.map.traits());
        let engine = match Engine::fastest(rules, traits) {
            Engine::OctileSearch if !pays_to_scan_diagonals(task) => Engine::AStar,
            fastest => fastest,
        };
        let is_stored =
            engine == Engine::OctileSearch && indexes.octile_graph(rules.neighbourhood).is_some();
        let turns_decide = rules.objective == Objective::Turns;
        let fallback = match engine {
            _ if turns_decide && bounds::flood::supports(rules, traits) => Fallback::FloodBound,
            Engine::AStar if !turns_decide => Fallback::BackwardBound,
            _ => Fallback::ConnectionCheck,
        };
        // A sweep has no bound on turns. With a flood's, the corner search finds the fewest sooner.
        let floods_sooner = turns_decide && engine == Engine::CornerSearch;
        // Landmarks bound length and turns apart, which is tight where one of the two decides.
        let landmarks_suffice = is_stored && (turns_decide || rules.turn_cost == 0);
        let may_sweep = sweep::supports(rules, traits) && !floods_sooner && !landmarks_suffice;
        let sweep = may_sweep.then(|| match engine {
            Engine::CornerSearch => SweepPlan::after_corner_search(task),
            Engine::OctileSearch => SweepPlan::after_octile_search(task, is_stored),
            Engine::AStar => SweepPlan::after_a_star(task),
        });
        Self {
            lead: Lead::before(engine, task, is_stored),
            engine,
            sweep,
            fallback,
            work_limit: work_limit(task.map),
        }
    }

    pub(in crate::search) fn supports(&self, task: &Task) -> bool {
        let (rules, traits) = (&task.rules, task.map.traits());
        self.lead.is_none_or(|(lead, _)| lead.supports(task))
            && self.engine.supports(rules, traits)
            && (self.sweep.is_none()
                || sweep::supports(rules, traits) && backward::supports(rules, traits))
            && match self.fallback {
                Fallback::ConnectionCheck => true,
                Fallback::FloodBound => bounds::flood::supports(rules, traits),
                Fallback::BackwardBound => {
                    self.engine == Engine::AStar && backward::supports(rules, traits)
                }
            }
    }
}

/// Whether the octile search is likely to beat A* and a sweep. It does not prune areas of starts or
/// goals, and on open ground it looks as far as the map's edge, however near the goal is.
#[inline]
fn pays_to_scan_diagonals(task: &Task) -> bool {
    /// Up to so many, it wins even unpruned.
    const MOST_ENDS: usize = 1024;
    /// Below this side, no scan is long.
    const LONG_SIDE: u64 = 2048;
    /// Above it, the scans pay only for a route of some length.
    const MOST_SIDE_PER_STEP: u64 = 32;
    let side = u64::from(task.map.width().max(task.map.height()));
    task.starts.len().max(task.goals.len()) < MOST_ENDS
        && side <= LONG_SIDE.max(MOST_SIDE_PER_STEP * task.distance())
}

/// Looser rules whose search is far cheaper. A best route under them that happens to obey the task's
/// own rules is a best route under those too.
#[inline]
pub(in crate::search) fn relaxation(task: &Task) -> Option<Rules> {
    let rules = &task.rules;
    rules.run_limits?;
    let unlimited = Rules { run_limits: None, ..*rules };
    if Engine::fastest(&unlimited, task.map.traits()) == Engine::CornerSearch {
        return Some(unlimited);
    }
    rules.max_run().filter(|&most| most > LONG_RUN).map(|_| rules.without_max_run())
}
