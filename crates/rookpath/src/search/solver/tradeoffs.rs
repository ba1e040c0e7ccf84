//! Trade-offs between cost and turns.

use super::planner::Method;
use super::scratch::{Engines, Scratch, Solver};
use crate::geometry::{Result, memory};
use crate::model::{Path, Route, Rules};
use crate::search::bounds::backward::Radius;
use crate::search::bounds::flood::FloodBound;
use crate::search::bounds::open_ground::OpenGround;
use crate::search::engines::rounds::Rounds;
use crate::search::plan::ParetoPlan;
use crate::search::support::{Task, Wanted};

impl Solver<'_, '_> {
    /// The Pareto front, by rising turns.
    pub(crate) fn tradeoffs(&mut self, task: &Task) -> Result<Vec<Route>> {
        let task = &task.with(task.rules.without_needless_reversing());
        let Some(straightest) = self.straightest(task)? else { return Ok(Vec::new()) };
        // Ordinary searches find both ends of the front, and often there is nothing between them.
        let cheapest = self.ignoring_max_turns(task)?;
        let Some(cheapest) = cheapest.filter(|route| route.turns() > straightest.turns()) else {
            return memory::collected(1, [straightest]);
        };
        let fewer = u32::try_from(cheapest.turns() - 1).unwrap_or(u32::MAX);
        let most = task.rules.max_turns.unwrap_or(u32::MAX);
        let task = &task.with(Rules { max_turns: Some(most.min(fewer)), ..task.rules });
        let mut routes = self.pareto_front(task, &straightest, Wanted::All)?;
        if fewer < most {
            memory::push(&mut routes, cheapest)?;
        }
        Ok(routes)
    }

    /// The routes of the front that keep to `max_turns`, by rising turns. `straightest` is as good as
    /// the first of them.
    pub(super) fn pareto_front(
        &mut self,
        task: &Task,
        straightest: &Route,
        wanted: Wanted,
    ) -> Result<Vec<Route>> {
        let mut routes = Vec::new();
        let mut keep =
            |path: &Path| memory::push(&mut routes, Route::measure(task.map, &task.rules, path)?);
        self.with_areas(task, |solver, task| {
            match solver.scratch.planner.pareto(task, straightest.steps()) {
                ParetoPlan::Corners { flood_bound } => {
                    if flood_bound {
                        solver.flood_from_goals(task, Method::FloodBound, u32::MAX)?;
                    }
                    solver.scratch.planner.record(Method::ParetoOnCorners);
                    let Engines { corner, pareto, flood, path, .. } = &mut solver.scratch.engines;
                    let flood = flood_bound.then_some(FloodBound { flood, map: task.map });
                    let bound = (OpenGround::new(&task.rules, task.goals), flood);
                    let graph = corner.pareto_graph(task, bound, solver.budget)?;
                    let found = |path: &Path| {
                        keep(path)
                            .map(|()| wanted == Wanted::All && path.key.turns > straightest.turns())
                    };
                    pareto.run(task, &graph, (path, solver.budget), found)
                }
                ParetoPlan::Rounds { least_bits } => {
                    let dearest = straightest.first_measure(task.rules.objective);
                    solver.search_backward(task, Some(Radius::Cost(dearest)))?;
                    let Scratch { cpu, planner, engines, .. } = solver.scratch;
                    let rounds = Rounds::new(task, dearest, engines.backward.costs(), least_bits);
                    planner.record(Method::Rounds(rounds.key_bits()));
                    rounds.run(wanted, &mut engines.path, (*cpu, solver.budget), &mut keep)
                }
            }
        })?;
        routes.sort_unstable_by_key(Route::turns);
        Ok(routes)
    }
}
