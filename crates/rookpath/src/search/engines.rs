//! Which engine answers a task, and with which bounds.

use super::corner::Corners;
use super::cpu::Cpu;
use super::flood::{Flood, Verdict};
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
        // Limits only take cells away, so if a route can end on one of the nearest cells without them,
        // nothing nearer is left. That usually saves a sweep of the whole region.
        let loose = Rules { max_turns: None, ..task.rules.any_shape() };
        for rules in [loose, task.rules] {
            let (ends, gap) = nearest(&self.reach(&task.with(rules))?, task.goals);
            if gap > 0
                && let Some(route) = self.route(&Task { goals: &ends, ..*task })?
            {
                return Ok(Some(route.into_closest()));
            }
        }
        Ok(None)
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
            self.flood.run_back(task, self.cpu, u32::MAX, u64::MAX)?;
        }
        let flood = floods.then_some(&self.flood);
        if Part::serving(task.grid, &task.rules).is_corners() {
            return self.front.search(task, &self.corners.network(task, flood)?, found);
        }
        let ceiling = straightest.first_measure(task.rules.objective);
        self.front.search(task, &self.general.network(task, self.cpu, flood, ceiling)?, found)
    }

    /// The best route with `max_turns` aside; or `None`, if it turns out that no route keeps to that.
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

    fn search(&mut self, task: &Task) -> Result<Option<Route>> {
        let (grid, rules) = (task.grid, &task.rules);
        let part = Part::serving(grid, rules);
        if let ([start], [goal]) = (task.starts, task.goals)
            && part.is_corners()
            && rules.any_facing()
            && self.patience(grid) > 0
            && let Some(trail) = shortcut::find(grid, *start, *goal)
        {
            return Route::from_trail(grid, rules, &trail).map(Some);
        }
        self.trail.clear();
        let work = self.search_with_floods(task, part)?;
        self.searched += work;
        // Landmarks of cost do little for the fewest turns.
        if part.is_corners() || rules.objective != Objective::Turns {
            self.work[part.number()] = (self.work[part.number()].0 + work, Some(*rules));
        }
        (!self.trail.is_empty()).then(|| Route::from_trail(grid, rules, &self.trail)).transpose()
    }

    /// Searches at first as if the goal were near. If that drags on, a flood tells whether there is a
    /// route at all, and where turns decide it becomes the bound of a new search. Returns the work.
    fn search_with_floods(&mut self, task: &Task, part: Part) -> Result<u64> {
        let (rules, cpu, mut patience) = (&task.rules, self.cpu, self.patience(task.grid));
        let Self { corners, general, flood, trail, .. } = self;
        let mut attempt = |flood: Option<&Flood>, resume, patience| {
            let attempt = Attempt { task, cpu, flood, resume, patience };
            if part.is_corners() {
                corners.route(&attempt, trail)
            } else {
                general.route(&attempt, trail)
            }
        };
        // A turn that costs less than eight steps decides too little for the flood to pay.
        let turns_decide = rules.objective == Objective::Turns || rules.turn_cost >= 8 * ONE;
        if turns_decide && rules.moves == Moves::Straight {
            let first = attempt(None, false, patience)?;
            // A start's own headings can lie two levels above its cell.
            let beyond = if rules.any_facing() { 0 } else { 2 };
            if first.over || flood.run_back(task, cpu, beyond, u64::MAX)? == Verdict::NoRoute {
                return Ok(first.work);
            }
            return Ok(first.work + 4 * patience + attempt(Some(flood), false, u64::MAX)?.work);
        }
        // The floods take a small share of the work, and end early where a goal is walled in.
        let mut verdict =
            if task.index.has_regions() { Verdict::Reached } else { Verdict::Unknown };
        let mut work = 0;
        while verdict != Verdict::NoRoute {
            let limit = if verdict == Verdict::Reached { u64::MAX } else { patience };
            let outcome = attempt(None, work > 0, limit)?;
            work += outcome.work;
            if outcome.over {
                break;
            }
            verdict = flood.run_back(task, cpu, 0, patience / 4)?;
            patience = 8 * patience + 8;
        }
        Ok(work)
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
