//! The router: from a query to the engine that answers it.

use std::fmt;

use super::corner::Corners;
use super::cpu::Cpu;
use super::flood::Flood;
use super::front::Front;
use super::general::General;
use super::index::{Index, Part};
use super::{Task, shortcut};
use crate::error::Result;
use crate::grid::nearest::nearest;
use crate::grid::{Cell, Grid};
use crate::memory;
use crate::query::ends::Role;
use crate::query::rules::Rules;
use crate::query::{Objective, Query};
use crate::route::Route;

/// Scratch memory for queries. Keep one for each thread: once warm, it allocates only the result.
///
/// It serves any grid, edited or not, and no answer depends on what it was asked before. It keeps the
/// memory of its largest search until it is dropped.
///
/// ```
/// # use rookpath::*;
/// let (mut grid, mut router) = (Grid::new(3, 2)?, Router::new());
/// let query = Query::new(Cell::new(0, 0), Cell::new(2, 0));
/// assert_eq!(router.route(&grid, &query)?.unwrap().turns(), 0);
/// grid.block(Cell::new(1, 0))?;
/// assert_eq!(router.route(&grid, &query)?.unwrap().turns(), 2);
/// # Ok::<(), Error>(())
/// ```
#[derive(Default)]
pub struct Router {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    pub(crate) engines: Engines,
}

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

impl Router {
    /// A router with no memory taken yet.
    ///
    /// ```
    /// let routers = [rookpath::Router::new(), rookpath::Router::new()]; // For two threads.
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`Grid::route`].
    ///
    /// # Errors
    /// As [`Grid::route`].
    ///
    /// ```
    /// # use rookpath::*;
    /// let route = Router::new().route(&"A.B".parse()?, &Query::default())?;
    /// assert_eq!(route.unwrap().steps(), 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn route(&mut self, grid: &Grid, query: &Query) -> Result<Option<Route>> {
        self.route_with(grid, &grid.index, query)
    }

    pub(crate) fn route_with(
        &mut self,
        grid: &Grid,
        index: &Index,
        query: &Query,
    ) -> Result<Option<Route>> {
        let rules = Rules::new(query)?;
        query.place_all(grid, Role::Start, &mut self.starts)?;
        query.place_all(grid, Role::Goal, &mut self.goals)?;
        let task = Task { grid, index, rules, starts: &self.starts, goals: &self.goals };
        if rules.closest { self.engines.closest(&task) } else { self.engines.route(&task) }
    }

    /// As [`Grid::tradeoffs`].
    ///
    /// # Errors
    /// As [`Grid::tradeoffs`].
    ///
    /// ```
    /// # use rookpath::*;
    /// assert_eq!(Router::new().tradeoffs(&"A.B".parse()?, &Query::default())?.len(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn tradeoffs(&mut self, grid: &Grid, query: &Query) -> Result<Vec<Route>> {
        let rules = Rules::for_call(query, "tradeoffs", &["minimize", "turn_cost", "closest"])?;
        query.place_all(grid, Role::Start, &mut self.starts)?;
        query.place_all(grid, Role::Goal, &mut self.goals)?;
        let task =
            Task { grid, index: &grid.index, rules, starts: &self.starts, goals: &self.goals };
        self.engines.tradeoffs(&task)
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").finish_non_exhaustive()
    }
}

impl Grid {
    /// The best route, or `None` if there is no route. For many queries, a [`Router`] is faster.
    ///
    /// # Errors
    /// If a start or goal is missing, outside the grid or blocked; if an option is out of range or two
    /// conflict; or if memory runs out.
    ///
    /// ```
    /// # use rookpath::*;
    /// let grid: Grid = ".x.\n...\n.x.".parse()?;
    /// let route = grid.route(&Query::new(Cell::new(2, 0), Cell::new(0, 2)))?.unwrap();
    /// assert_eq!((route.turns(), route.steps()), (2, 4));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn route(&self, query: &Query) -> Result<Option<Route>> {
        Router::new().route(self, query)
    }

    /// Every route that no other beats on both turns and cost, one for each such pair of values, by
    /// rising turns. It is empty if there is no route.
    ///
    /// # Errors
    /// As [`Grid::route`], and if the query sets `minimize`, `turn_cost` or `closest`.
    ///
    /// ```
    /// # use rookpath::*;
    /// let grid: Grid = "......\nA.###.\n#..##.\n##..#.\n###.B.".parse()?;
    /// let front = grid.tradeoffs(&Query::default())?;
    /// assert!(front.iter().map(|r| (r.turns(), r.cost())).eq([(3, 11.0), (6, 7.0)]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn tradeoffs(&self, query: &Query) -> Result<Vec<Route>> {
        Router::new().tradeoffs(self, query)
    }
}

impl Engines {
    fn closest(&mut self, task: &Task) -> Result<Option<Route>> {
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

    fn tradeoffs(&mut self, task: &Task) -> Result<Vec<Route>> {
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
        if Part::serving(task.grid, &task.rules).is_corners() {
            return self.front.search(task, &self.corners.network(task)?, found);
        }
        let ceiling = straightest.first_measure(task.rules.objective);
        self.front.search(task, &self.general.network(task, self.cpu, ceiling)?, found)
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

    fn search(&mut self, task: &Task) -> Result<Option<Route>> {
        let (grid, rules) = (task.grid, &task.rules);
        let part = Part::serving(grid, rules);
        self.trail.clear();
        let work = if part.is_corners() {
            let patience = self.patience(grid);
            if let ([start], [goal], true) = (task.starts, task.goals, patience > 0)
                && rules.any_facing()
                && let Some(trail) = shortcut::find(grid, *start, *goal)
            {
                return Route::from_trail(grid, rules, &trail).map(Some);
            }
            self.corners.route(task, self.cpu, (&mut self.flood, patience), &mut self.trail)?
        } else {
            self.general.route(task, self.cpu, &mut self.trail)?
        };
        self.searched += work;
        // Landmarks of cost do little for the fewest turns.
        if part.is_corners() || rules.objective != Objective::Turns {
            self.work[part.number()] = (self.work[part.number()].0 + work, Some(*rules));
        }
        (!self.trail.is_empty()).then(|| Route::from_trail(grid, rules, &self.trail)).transpose()
    }

    /// The work after which a search for the fewest turns is better off with a flood.
    fn patience(&self, grid: &Grid) -> u64 {
        #[cfg(test)]
        if self.eager {
            return 0;
        }
        1000 + grid.cell_count() as u64 / 16
    }
}
