//! Which engine answers a task, and with which bounds.

use super::corner::Corners;
use super::cpu::Cpu;
use super::flood::Flood;
use super::front::Front;
use super::general::General;
use super::index::Part;
use super::{Attempt, Task, shortcut};
use crate::error::Result;
use crate::grid::nearest::nearest;
use crate::grid::{Cell, Grid};
use crate::limits::ONE;
use crate::memory;
use crate::query::Objective;
use crate::query::rules::{Moves, Rules};
use crate::route::Route;

/// The scratch memory of every engine.
#[derive(Default)]
pub(crate) struct Engines {
    pub(super) cpu: Cpu,
    corners: Corners,
    pub(super) general: General,
    pub(super) flood: Flood,
    front: Front,
    trail: Vec<Cell>,
    /// The work of all searches so far.
    pub(crate) searched: u64,
    /// For each part of an index, the work that it would have shortened, and rules that it serves.
    pub(crate) work: [(u64, Option<Rules>); Part::COUNT],
    /// Takes the flood at once and no shortcut, so that tiny grids reach every path.
    #[cfg(test)]
    pub(super) eager: bool,
}

impl Engines {
    pub(super) fn closest(&mut self, task: &Task) -> Result<Option<Route>> {
        let mut free = memory::copied(task.goals)?;
        free.retain(|&goal| task.grid.is_free(goal));
        if let Some(route) = self.route(&Task { goals: &free, ..*task })? {
            return Ok(Some(route));
        }
        let (ends, _) = nearest(&self.reach(task)?, task.goals);
        Ok(self.route(&Task { goals: &ends, ..*task })?.map(Route::into_closest))
    }

    pub(crate) fn route(&mut self, task: &Task) -> Result<Option<Route>> {
        let Some(best) = self.any_turns(task)? else { return Ok(None) };
        let Some(most) = task.rules.max_turns.filter(|&most| best.turns() > most.into()) else {
            return Ok(Some(best));
        };
        if task.rules.objective == Objective::Turns {
            return Ok(None);
        }
        let Some(straightest) = self.straightest(task)? else { return Ok(None) };
        if straightest.turns() == most.into() {
            return Ok(Some(straightest));
        }
        let mut best = None;
        self.front(task, &straightest, |route| {
            best = Some(route);
            Ok(false)
        })?;
        Ok(best)
    }

    pub(super) fn tradeoffs(&mut self, task: &Task) -> Result<Vec<Route>> {
        let Some(straightest) = self.straightest(task)? else { return Ok(Vec::new()) };
        if straightest.steps() == 0 {
            return Ok(vec![straightest]);
        }
        let mut routes = Vec::new();
        self.front(task, &straightest, |route| {
            let more = route.turns() > straightest.turns();
            memory::push(&mut routes, route).map(|()| more)
        })?;
        routes.reverse();
        Ok(routes)
    }

    /// The cheapest of the routes with the fewest turns, if it keeps to `max_turns`.
    fn straightest(&mut self, task: &Task) -> Result<Option<Route>> {
        self.route(&task.with(Rules { objective: Objective::Turns, ..task.rules }))
    }

    fn front(
        &mut self,
        task: &Task,
        straightest: &Route,
        found: impl FnMut(Route) -> Result<bool>,
    ) -> Result<()> {
        // A flood prunes well here, but it may cover much more than a short route's search would.
        let far = straightest.steps().pow(2) > self.patience(task.grid);
        let floods = task.rules.moves == Moves::Straight && far;
        if floods {
            self.flood.run_back(task, self.cpu, u32::MAX)?;
        }
        let flood = floods.then_some(&self.flood);
        if Part::serving(task.grid, &task.rules).is_corners() {
            return self.front.search(task, &self.corners.network(task, flood)?, found);
        }
        let ceiling = straightest.first_measure(task.rules.objective);
        self.front.search(task, &self.general.network(task, self.cpu, flood, ceiling)?, found)
    }

    /// The best route with `max_turns` aside.
    fn any_turns(&mut self, task: &Task) -> Result<Option<Route>> {
        let rules = task.rules;
        // Any route with steps turns at least as far as one without.
        if let Some(&cell) = task.starts.iter().find(|&&start| task.is_goal(start))
            && rules.turns_on_the_spot(rules.end_facing).is_some()
        {
            return Route::from_trail(task.grid, &rules, &[cell]).map(Some);
        }
        if task.goals.is_empty() || task.index.separates(task.starts, task.goals) {
            return Ok(None);
        }
        // A best route under looser rules that happens to obey these is a best route under these.
        // That is worth a try where the looser search is far cheaper.
        let free = rules.any_shape();
        let looser = if !rules.limits_shape() {
            None
        } else if Part::serving(task.grid, &free).is_corners() {
            Some(free)
        } else {
            rules.max_run.filter(|&most| most > 16).map(|_| Rules { max_run: None, ..rules })
        };
        if let Some(looser) = looser {
            let route = self.any_turns(&task.with(looser))?;
            if route.as_ref().is_none_or(|route| route.has_allowed_shape(&rules)) {
                return Ok(route);
            }
        }
        self.search(task)
    }

    /// Searches at first as if the goal were near. If that drags on, a flood tells whether there is a
    /// route at all, and where turns count it becomes the bound of a second search.
    fn search(&mut self, task: &Task) -> Result<Option<Route>> {
        let (grid, rules, cpu) = (task.grid, &task.rules, self.cpu);
        let (part, patience) = (Part::serving(grid, rules), self.patience(grid));
        if let ([start], [goal]) = (task.starts, task.goals)
            && part.is_corners()
            && rules.any_facing()
            && patience > 0
            && let Some(trail) = shortcut::find(grid, *start, *goal)
        {
            return Route::from_trail(grid, rules, &trail).map(Some);
        }
        let by_turns = rules.objective == Objective::Turns;
        // A turn that costs less than eight steps decides too little for the flood to pay.
        let guided = rules.moves == Moves::Straight && (by_turns || rules.turn_cost >= 8 * ONE);
        let Self { corners, general, flood, trail, .. } = self;
        trail.clear();
        let mut attempt = |attempt: Attempt, resume| match part.is_corners() {
            true => corners.route(&attempt, trail),
            false => general.route(&attempt, resume, trail),
        };
        let first = match (guided, part.is_corners()) {
            (true, _) => patience,
            (false, true) => u64::MAX,
            (false, false) => 32 * patience,
        };
        let outcome = attempt(Attempt { task, cpu, flood: None, patience: first }, false)?;
        let mut work = outcome.work;
        if !outcome.over {
            // A start's own headings can lie two levels above its cell.
            let beyond = if guided && !rules.any_facing() { 2 } else { 0 };
            work += 4 * patience;
            if flood.run_back(task, cpu, beyond)? {
                let flood = guided.then_some(&*flood);
                work += attempt(Attempt { task, cpu, flood, patience: u64::MAX }, !guided)?.work;
            }
        }
        self.searched += work;
        // Landmarks of cost do little for the fewest turns.
        if part.is_corners() || !by_turns {
            self.work[part.number()] = (self.work[part.number()].0 + work, Some(*rules));
        }
        (!self.trail.is_empty()).then(|| Route::from_trail(grid, rules, &self.trail)).transpose()
    }

    /// Somewhat less than the work of a flood over the whole grid.
    fn patience(&self, grid: &Grid) -> u64 {
        #[cfg(test)]
        if self.eager {
            return 0;
        }
        1000 + grid.cell_count() as u64 / 24
    }
}
