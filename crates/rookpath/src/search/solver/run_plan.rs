//! Carrying out the plan for one route.

use super::engine::Phase;
use super::planner::Method;
use super::scratch::{Engines, Scratch, Solver};
use crate::geometry::Result;
use crate::model::Route;
use crate::search::engines::shortcut;
use crate::search::indexes::SpanLabels;
use crate::search::plan::{self, Engine, Lead, RoutePlan, SweepPlan};
use crate::search::support::{Progress, Task};

/// About what a route from span labels takes.
const JOIN_WORK: u64 = 100;

impl Solver<'_, '_> {
    pub(super) fn plan_and_search(&mut self, task: &Task) -> Result<Option<Route>> {
        let found = self.try_shortcut(task)? || self.search_by_plan(task)? == Progress::Found;
        found.then(|| Route::measure(task.map, &task.rules, &self.scratch.engines.path)).transpose()
    }

    /// The best route from span labels that serve the task.
    pub(super) fn join_labels(
        &mut self,
        task: &Task,
        labels: &SpanLabels,
    ) -> Result<Option<Route>> {
        let Scratch { cpu, planner, engines, .. } = self.scratch;
        planner.record(Method::Labels);
        if shortcut::find(task, &mut engines.path)? {
            return Route::measure(task.map, &task.rules, &engines.path).map(Some);
        }
        self.budget.spend(JOIN_WORK)?;
        cpu.run(
            #[inline(always)]
            || {
                let waypoints =
                    engines.join.route(labels, task.map, [task.starts[0], task.goals[0]])?;
                Ok(waypoints.map(|waypoints| Route::through(task.map, &task.rules, waypoints)))
            },
        )
    }

    /// It also counts the work that an index would have shortened.
    fn search_by_plan(&mut self, task: &Task) -> Result<Progress> {
        let plan = self.scratch.planner.route(task, self.indexes);
        match self.lead(task, &plan)? {
            Progress::Paused => {}
            ended => return Ok(ended),
        }
        let before = self.budget.spent();
        let progress = self.find_path(task, &plan)?;
        let (demand, work) = (&mut self.scratch.demand, self.budget.spent() - before);
        if plan.engine != Engine::AStar {
            demand.corners[task.rules.neighbourhood as usize] += work;
        }
        // Setting a search up is not counted, and takes about twice as long as a join.
        if demand.sought.is_some() && demand.sought == plan::label_prices(task) {
            demand.labels += plan::worth_in_labels(task, work + JOIN_WORK);
        }
        Ok(progress)
    }

    /// It comes before any plan, since it takes less time than choosing one.
    #[inline]
    fn try_shortcut(&mut self, task: &Task) -> Result<bool> {
        if !self.scratch.planner.takes_shortcut(task) {
            return Ok(false);
        }
        self.scratch.planner.record(Method::Shortcut);
        shortcut::find(task, &mut self.scratch.engines.path)
    }

    fn find_path(&mut self, task: &Task, plan: &RoutePlan) -> Result<Progress> {
        let (before, mut phase) = (self.budget.spent(), Phase::Begin);
        let mut progress = Progress::Paused;
        if let Some(sweep) = &plan.sweep {
            (progress, phase) = (self.first_try(task, plan, sweep)?, Phase::Resume);
            if progress == Progress::Paused && sweep.takes_over(task) {
                progress = match self.before_sweep(task, plan, sweep)? {
                    Progress::Paused => match self.sweep_route(task, sweep, plan.work_limit)? {
                        Progress::TooWide => Progress::Paused,
                        ended => return Ok(ended),
                    },
                    ended => ended,
                };
            }
        }
        if progress == Progress::Paused {
            let allowed = plan.work_limit.saturating_sub(self.budget.spent() - before);
            progress = self.with_work_limit(allowed, |solver| solver.search(task, plan, phase))?;
        }
        if progress == Progress::Paused {
            progress = self.fall_back(task, plan)?;
        }
        self.trace(task, plan.engine, progress)
    }

    /// Runs the plan's lead, if it has one. Unless that ends, the result is [`Progress::Paused`].
    fn lead(&mut self, task: &Task, plan: &RoutePlan) -> Result<Progress> {
        let Some((lead, work)) = plan.lead else { return Ok(Progress::Paused) };
        self.with_work_limit(work, |solver| {
            let engine = match lead {
                Lead::TwoEnded => {
                    let Scratch { planner, engines: Engines { two_ended, path, .. }, .. } =
                        solver.scratch;
                    let progress = two_ended.run(task, path, solver.budget)?;
                    if progress != Progress::Paused {
                        planner.record(Method::TwoEnded);
                    }
                    return Ok(progress);
                }
                Lead::AStar => Engine::AStar,
                Lead::ScannedOctile => Engine::OctileSearch,
            };
            let progress =
                solver.search(task, &RoutePlan { engine, ..*plan }, Phase::BeginUnprepared)?;
            solver.trace(task, engine, progress)
        })
    }

    /// The engine's search, as far as it may go before a sweep takes over.
    fn first_try(&mut self, task: &Task, plan: &RoutePlan, sweep: &SweepPlan) -> Result<Progress> {
        let (mut done, mut more, mut phase) = (0, sweep.after, Phase::Begin);
        loop {
            let progress = self.with_work_limit(more, |solver| solver.search(task, plan, phase))?;
            done += more;
            let on_course = done < sweep.after_on_course
                && self.scratch.engines.a_star.is_on_course(&task.rules);
            if progress != Progress::Paused || !on_course {
                return Ok(progress);
            }
            (more, phase) = (done.max(1), Phase::Resume);
        }
    }
}
