//! The backward bound: a sweep from the goals over cells alone, with turns, gears and limits aside. It is a kin
//! of reverse resumable A* (Silver, "Cooperative pathfinding", 2005).
//!
//! It needs one key a cell, and leaves the forward search a bound which sees walls and weights. A cell
//! that it has settled has its exact cost to go. From any other, the cost is at least its radius less the
//! bound from the starts to that cell. Both are consistent, and so is the smaller of them.

use super::open_ground::OpenGround;
use crate::geometry::{Budget, Cell, Heading, Result};
use crate::map::MapTraits;
use crate::model::{Rules, State, exact};
use crate::search::engines::sweep::{Guide, Keep, Measures, Scale, Sweep, SweepTask, Swept, Width};
use crate::search::support::{Cpu, GoalBox, Progress, Task};

/// It takes its steps from the reversed move model, and what it leaves out only adds to a cost.
pub(crate) fn supports(rules: &Rules, traits: MapTraits) -> bool {
    let Rules {
        objective: _,
        weights: _,
        turn_cost: _,
        facing: _,
        end_facing: _,
        neighbourhood: _,
        max_turns: _,
        run_limits: _,
        reverse_cost: _,
        turns_anywhere: _,
    } = *rules;
    let MapTraits { weighted: _, closed_steps: _, no_turn_cells: _ } = traits;
    true
}

/// How far the search goes. Any radius gives a true bound.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Radius {
    /// As far as any route that is as cheap as that of the nearest start.
    #[default]
    ToNearestStart,
    /// As far as any route of up to this cost.
    Cost(f64),
}

#[derive(Default)]
pub(crate) struct BackwardSearch {
    sweep: Sweep,
    radius: Radius,
}

impl BackwardSearch {
    pub(crate) fn begin(&mut self, task: &Task, radius: Radius, budget: &mut Budget) -> Result<()> {
        self.radius = radius;
        self.sweep.begin(&self.sweep_task(task, &[]), Width::Narrow, budget)
    }

    /// Once it has [found](Progress::Found) its radius, [`Self::bound`] holds.
    pub(crate) fn advance(
        &mut self,
        task: &Task,
        cpu: Cpu,
        budget: &mut Budget,
    ) -> Result<Progress> {
        let from_starts = OpenGround::new(&task.rules, task.starts);
        let progress =
            self.sweep.advance(&self.sweep_task(task, from_starts.boxes()), cpu, budget)?;
        match (progress, self.sweep.best_value()) {
            (Progress::Found, Some(nearest)) => {
                self.radius = Radius::Cost(nearest);
                self.sweep.extend(&self.sweep_task(task, &[]));
                self.advance(task, cpu, budget)
            }
            (Progress::NoRoute, _) if self.radius != Radius::ToNearestStart => Ok(Progress::Found),
            _ => Ok(progress),
        }
    }

    fn sweep_task<'a>(&self, task: &Task<'a>, toward: &'a [GoalBox]) -> SweepTask<'a> {
        let (targets, within) = match self.radius {
            Radius::ToNearestStart => (task.starts, f64::INFINITY),
            Radius::Cost(cost) => (&[][..], cost),
        };
        let rules = task.rules.steps_alone();
        let moves = task.with(rules).moves().reversed();
        SweepTask {
            moves,
            rules,
            measures: Measures::First,
            within,
            sources: task.goals,
            targets,
            each: &[],
            toward,
            guide: None,
            keep: Keep::All,
        }
    }

    /// The costs to go, which are exact wherever a route within the radius can lead.
    pub(crate) fn costs(&self) -> Option<&Swept> {
        self.sweep.swept()
    }

    /// `None` if the costs were too wide to sweep.
    pub(crate) fn bound(&self, task: &Task) -> Option<BackwardBound<'_>> {
        let costs = self.sweep.swept()?;
        let (Scale { unit, lengths, .. }, own) =
            (costs.scale, task.rules.neighbourhood.step_lengths());
        let ticks = |kind: usize| u64::from(own[kind]) * u64::from(unit) / u64::from(lengths[kind]);
        Some(BackwardBound {
            costs,
            radius: self.sweep.radius(),
            from_starts: OpenGround::new(&task.rules, task.starts),
            ticks_per_key: ticks(0).min(ticks(1)),
            cost_per_key: exact::ticks_per_cost(unit, lengths)[1].recip(),
        })
    }
}

pub(crate) struct BackwardBound<'a> {
    costs: &'a Swept,
    radius: u64,
    from_starts: OpenGround,
    /// Rounded down to a whole number, so that the bound stays consistent.
    ticks_per_key: u64,
    cost_per_key: f64,
}

impl BackwardBound<'_> {
    /// A lower bound on the ticks from `cell` to a goal.
    #[inline(always)]
    pub(super) fn ticks_left(&self, cell: Cell) -> u64 {
        let (known, beyond) = self.keys_left(cell);
        // An exact cost lets the turns decide between tied routes, which keeps A* off most of them.
        let known = known.map_or(u64::MAX, |key| self.costs.scale.ticks(key));
        known.min(beyond.saturating_mul(self.ticks_per_key))
    }

    /// The backward search's key at `cell`, and the least that it can be if that is not final.
    #[inline(always)]
    fn keys_left(&self, cell: Cell) -> (Option<u64>, u64) {
        let behind = self.from_starts.distance(cell, self.costs.scale.octile_weights());
        (
            self.costs.key_of(State { cell, heading: Heading::North }),
            self.radius.saturating_sub(behind),
        )
    }
}

impl Guide for BackwardBound<'_> {
    fn key_left(&self, scale: &Scale, cell: Cell) -> u64 {
        let (known, beyond) = self.keys_left(cell);
        (known.unwrap_or(beyond).min(beyond) as f64 * self.cost_per_key * scale.least_per_cost())
            as u64
    }
}
