//! Carrying out a sweep for one route.

use super::planner::Method;
use super::race::{GROWTH, Pace, Winner};
use super::scratch::{Engines, Scratch, Solver};
use crate::geometry::Result;
use crate::model::Objective;
use crate::search::bounds::backward::Radius;
use crate::search::bounds::open_ground::OpenGround;
use crate::search::engines::sweep::{Guide, Keep, Measures, SweepTask};
use crate::search::plan::SweepPlan;
use crate::search::support::{Progress, Task};

/// A sweep does this many times the work of the backward search that checks on its goals.
const WORK_PER_CHECK: u64 = 32;
/// Most sweeps end within so many work limits, and need no check.
const LIMITS_BEFORE_A_CHECK: u64 = 2;

impl Solver<'_, '_> {
    /// Leaves the route in the scratch's path, if it finds one. A guided sweep needs a backward search
    /// that has ended.
    pub(super) fn sweep_route(
        &mut self,
        task: &Task,
        plan: &SweepPlan,
        work_limit: u64,
    ) -> Result<Progress> {
        let open_ground = OpenGround::new(&task.rules, task.goals);
        let most_turns = task.rules.max_turns.filter(|_| task.rules.objective == Objective::Turns);
        let sweep_task = SweepTask {
            moves: task.moves(),
            rules: task.rules,
            measures: Measures::Both,
            within: most_turns.map_or(f64::INFINITY, f64::from),
            sources: task.starts,
            targets: task.goals,
            each: &[],
            toward: open_ground.boxes(),
            guide: None,
            keep: Keep::Nothing,
        };
        self.scratch.engines.sweep.begin(&sweep_task, plan.narrowest, self.budget)?;
        let advance = |solver: &mut Self| {
            let Scratch { cpu, engines: Engines { sweep, backward, .. }, .. } = solver.scratch;
            let backward = plan.guided.then(|| backward.bound(task)).flatten();
            let guide = backward.as_ref().map(|bound| bound as &dyn Guide);
            sweep.advance(&SweepTask { guide, ..sweep_task }, *cpu, solver.budget)
        };
        let progress = if plan.guided || self.indexes.settles_connection(task.map) {
            advance(self)?
        } else {
            let check = |solver: &mut Self, is_first: bool| {
                solver.search_backward(task, is_first.then_some(Radius::ToNearestStart))
            };
            let first_limit = LIMITS_BEFORE_A_CHECK * work_limit;
            let pace = Pace { first_limit, growth: GROWTH, divisor: WORK_PER_CHECK };
            match self.race(pace, advance, check)? {
                Winner::Main(progress) | Winner::Rival(progress @ Progress::NoRoute) => progress,
                Winner::Rival(_) => advance(self)?,
            }
        };
        let Scratch { cpu, planner, engines: Engines { sweep, path, .. }, .. } = self.scratch;
        if let (Progress::Found, Some(swept)) = (progress, sweep.swept()) {
            planner.record(Method::Sweep(swept.scale.width));
            sweep.trace(&sweep_task, *cpu, path)?;
        }
        Ok(progress)
    }
}
