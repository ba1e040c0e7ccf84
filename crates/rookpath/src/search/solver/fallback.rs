//! Searches from the goals, which guide a search that has paused or show that it is in vain.

use super::engine::Phase;
use super::planner::Method;
use super::race::{GROWTH, Pace, Winner};
use super::scratch::{Scratch, Solver};
use crate::geometry::Result;
use crate::search::bounds::backward::Radius;
use crate::search::bounds::flood::flood_from_goals;
use crate::search::plan::{Fallback, RoutePlan, SweepPlan};
use crate::search::support::{Progress, Task};

/// The backward search does this many times the work of the search that it is to guide.
const BACKWARD_SHARE: u64 = 16;
/// Each connection check begins anew, so they are rare and get a large share.
const CONNECTION_CHECK_GROWTH: u64 = 8;
const CONNECTION_CHECK_DIVISOR: u64 = 2;
/// A start's own headings can lie this many levels of a flood above its cell.
const LEVELS_IN_A_U_TURN: u32 = 2;

impl Solver<'_, '_> {
    /// The searches that come before a sweep. They may settle the matter, or else the engine stays paused.
    pub(super) fn before_sweep(
        &mut self,
        task: &Task,
        plan: &RoutePlan,
        sweep: &SweepPlan,
    ) -> Result<Progress> {
        let check = |solver: &mut Self| solver.flood_from_goals(task, Method::ConnectionCheck, 0);
        if sweep.checks_turns
            && self.with_work_limit(plan.work_limit / CONNECTION_CHECK_DIVISOR, check)?
                == Progress::NoRoute
        {
            return Ok(Progress::NoRoute);
        }
        Ok(match sweep.guided.then(|| self.race_backward(task, plan)).transpose()? {
            None | Some(Winner::Main(Progress::Found | Progress::TooWide)) => Progress::Paused,
            Some(Winner::Main(ended) | Winner::Rival(ended)) => ended,
        })
    }

    /// Finishes a search that has paused.
    pub(super) fn fall_back(&mut self, task: &Task, plan: &RoutePlan) -> Result<Progress> {
        let resume = |solver: &mut Self| solver.search(task, plan, Phase::Resume);
        match plan.fallback {
            Fallback::FloodBound => {
                let extra_levels = if task.rules.any_facing() { 0 } else { LEVELS_IN_A_U_TURN };
                match self.flood_from_goals(task, Method::FloodBound, extra_levels)? {
                    Progress::Found => self.search(task, plan, Phase::BeginWithFlood),
                    no_route => Ok(no_route),
                }
            }
            Fallback::BackwardBound => match self.race_backward(task, plan)? {
                Winner::Main(Progress::Found) => self.search(task, plan, Phase::BeginWithBackward),
                Winner::Main(Progress::TooWide) => resume(self),
                Winner::Main(ended) | Winner::Rival(ended) => Ok(ended),
            },
            Fallback::ConnectionCheck if self.indexes.has_regions() => resume(self),
            Fallback::ConnectionCheck => {
                let mut has_paused = false;
                // The search has had its first turn already.
                let main = |solver: &mut Self| match std::mem::replace(&mut has_paused, true) {
                    true => resume(solver),
                    false => Ok(Progress::Paused),
                };
                let check = |solver: &mut Self, _| {
                    solver.flood_from_goals(task, Method::ConnectionCheck, 0)
                };
                let (growth, divisor) = (CONNECTION_CHECK_GROWTH, CONNECTION_CHECK_DIVISOR);
                match self.race(
                    Pace { first_limit: plan.work_limit, growth, divisor },
                    main,
                    check,
                )? {
                    Winner::Rival(Progress::Found) => resume(self),
                    Winner::Main(ended) | Winner::Rival(ended) => Ok(ended),
                }
            }
        }
    }

    /// A backward search does most of the work, and the engine's own goes on beside it.
    fn race_backward(&mut self, task: &Task, plan: &RoutePlan) -> Result<Winner> {
        let mut radius = Some(Radius::ToNearestStart);
        let pace = Pace { first_limit: plan.work_limit, growth: GROWTH, divisor: BACKWARD_SHARE };
        self.race(
            pace,
            |solver| solver.search_backward(task, radius.take()),
            |solver, _| solver.search(task, plan, Phase::Resume),
        )
    }

    pub(super) fn flood_from_goals(
        &mut self,
        task: &Task,
        purpose: Method,
        extra_levels: u32,
    ) -> Result<Progress> {
        let Scratch { cpu, planner, engines, .. } = self.scratch;
        planner.record(purpose);
        flood_from_goals(&mut engines.flood, task, extra_levels, *cpu, self.budget)
    }

    /// Begins a backward search to `radius`, or without one goes on with the last.
    pub(super) fn search_backward(
        &mut self,
        task: &Task,
        radius: Option<Radius>,
    ) -> Result<Progress> {
        let Scratch { cpu, planner, engines, .. } = self.scratch;
        planner.record(Method::BackwardBound);
        if let Some(radius) = radius {
            engines.backward.begin(task, radius, self.budget)?;
        }
        engines.backward.advance(task, *cpu, self.budget)
    }
}
