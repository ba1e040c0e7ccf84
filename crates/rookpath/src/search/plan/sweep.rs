//! When a sweep takes over the search for a route.

use super::survey::{Walls, work_limit};
use crate::geometry::ONE;
use crate::model::{Neighbourhood, Objective};
use crate::search::bounds;
use crate::search::engines::sweep::Width;
use crate::search::support::Task;

/// Any search may first do the work of a few tiles.
pub(super) const A_STAR_WORK: u64 = 250;
const CORNER_SEARCH_WORK: u64 = 400;
/// A longer route passes more corners, even where they are few.
const CORNER_WORK_PER_STEP: u64 = 2;
/// On eight headings, a stored graph gets it along a warehouse's aisles with so many times that work.
/// Without one it gets nowhere on dense corners, unless turns come first.
const STORED_OCTILE_FACTOR: u64 = 16;
const SCANNED_OCTILE_DIVISOR: u64 = 4;
/// From further than this, A* cannot finish in that, and only shows whether it is on course.
const NEAR: u64 = 6;
const FAR_A_STAR_WORK: u64 = 24;
/// What A* takes for a step while it heads straight for the goal, with room to spare.
const ON_COURSE_WORK_PER_STEP: u64 = 16;

/// How the sweep takes over from an engine that has not found its route at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::search) struct SweepPlan {
    /// The work that the engine may do first.
    pub(in crate::search) after: u64,
    /// The work that A* may do while its bound is exact, and so it heads straight for the goal.
    pub(in crate::search) after_on_course: u64,
    pub(in crate::search) condition: Condition,
    /// Whether a flood first looks if `max_turns` are too few for any route.
    pub(in crate::search) checks_turns: bool,
    /// Whether a backward search comes first, to keep the sweep to a narrow band.
    pub(in crate::search) guided: bool,
    pub(in crate::search) narrowest: Width,
}

/// Where the sweep is faster than the engine. Elsewhere the engine goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::search) enum Condition {
    OnNoise,
    OnNoiseOrLattice,
    Always,
}

impl SweepPlan {
    #[inline]
    pub(super) fn after_corner_search(task: &Task) -> Self {
        let after = CORNER_SEARCH_WORK + CORNER_WORK_PER_STEP * task.distance();
        let (condition, narrowest) = (Condition::OnNoise, Width::Narrow);
        Self {
            after,
            after_on_course: 0,
            condition,
            checks_turns: checks_turns(task),
            guided: false,
            narrowest,
        }
    }

    #[inline]
    pub(super) fn after_octile_search(task: &Task, is_stored: bool) -> Self {
        let plan = Self::after_corner_search(task);
        let (after, condition) = match (is_stored, task.rules.objective) {
            (true, _) => (plan.after * STORED_OCTILE_FACTOR, Condition::OnNoise),
            (false, Objective::Turns) => (plan.after, Condition::OnNoise),
            // Where no diagonal fits, the bound of open ground is far too low.
            (false, _) => (plan.after / SCANNED_OCTILE_DIVISOR, Condition::OnNoiseOrLattice),
        };
        Self {
            after,
            condition,
            // On noise, a bound that ignores a turn cost leaves too wide a band.
            guided: task.rules.turn_cost == 0 && pays_to_guide(task),
            ..plan
        }
    }

    #[inline]
    pub(super) fn after_a_star(task: &Task) -> Self {
        Self {
            after: if task.distance() > NEAR { FAR_A_STAR_WORK } else { A_STAR_WORK },
            after_on_course: ON_COURSE_WORK_PER_STEP * task.distance(),
            condition: Condition::Always,
            checks_turns: checks_turns(task),
            guided: pays_to_guide(task),
            narrowest: Width::Narrow,
        }
    }

    /// It is asked only once the engine has paused, since it looks at the map.
    pub(in crate::search) fn takes_over(&self, task: &Task) -> bool {
        let walls = || Walls::between(task.map, task.starts[0], task.goals[0]);
        match self.condition {
            Condition::OnNoise => walls() == Walls::Noise,
            Condition::OnNoiseOrLattice => matches!(walls(), Walls::Noise | Walls::Lattice),
            Condition::Always => true,
        }
    }
}

/// A flood clears memory for the whole map, which a short route would not repay.
#[inline]
fn checks_turns(task: &Task) -> bool {
    task.rules.max_turns.is_some()
        && bounds::flood::supports(&task.rules, task.map.traits())
        && task.distance().pow(2) > work_limit(task.map)
}

/// Whether a sweep over cells and a narrow one over headings are likely to beat one wide one. On four
/// headings, a sweep over cells saves too little.
#[inline]
fn pays_to_guide(task: &Task) -> bool {
    /// The band is a few tiles wide, and wider by what turns cost, since the bound ignores them.
    const LEAST_STEPS: u64 = 48;
    let rules = &task.rules;
    rules.objective != Objective::Turns
        && rules.neighbourhood != Neighbourhood::Straight
        && task.distance() > LEAST_STEPS * u64::from(rules.turn_cost.div_ceil(ONE).max(1)).isqrt()
}
