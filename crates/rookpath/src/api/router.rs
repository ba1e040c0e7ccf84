//! The router: scratch memory to use again, and a way to stop.

use std::borrow::Borrow;
use std::fmt;

use super::flow::Flow;
use super::grid::Grid;
use super::preparation::Preparation;
use super::stop::StopCheck;
use super::wires::{WiringProgress, lay_out};
use super::worker::{Worker, with_solver};
use crate::geometry::{Budget, Cell, Heading, Result};
use crate::model::{Call, Field, Layout, Query, Route, Wire, Wiring};
use crate::search::{FieldTask, Indexes, Solver};

/// Scratch memory for queries. Keep one for each thread: once warm, a route between a few cells
/// allocates only its result.
///
/// It serves any grid, edited or not, and no answer depends on what it was asked before. It keeps the
/// memory of its largest search until it is dropped, or until memory runs out.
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
    worker: Worker,
    stop: StopCheck,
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

    /// Lets `check` stop this router's calls from now on, in place of any earlier check.
    ///
    /// A long call asks it about once a millisecond, and a short one never. It gets the work that the
    /// call has done so far, in units of roughly ten nanoseconds, and so can show progress too. When it
    /// returns `true`, the call fails with [`ErrorKind::Stopped`](crate::ErrorKind::Stopped), and the
    /// router can be used again. Its work is lost, so this cancels a search and cannot spread one over frames.
    ///
    /// ```
    /// # use rookpath::*;
    /// use std::time::{Duration, Instant};
    ///
    /// let (grid, mut router) = (Grid::new(2048, 2048)?, Router::new());
    /// let query = Query::default().goals([(0, 0)]).diagonal(true);
    ///
    /// router.stop_when(|work| work > 100_000);
    /// assert_eq!(router.field(&grid, &query).unwrap_err().kind(), ErrorKind::Stopped);
    ///
    /// let deadline = Instant::now() + Duration::from_secs(600);
    /// assert!(router.stop_when(move |_| Instant::now() > deadline).field(&grid, &query).is_ok());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn stop_when(&mut self, check: impl FnMut(u64) -> bool + Send + 'static) -> &mut Self {
        self.stop = StopCheck::new(check);
        self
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
        let budget = &mut Budget::new(self.stop.begin_call());
        self.worker.route((&grid.map, &grid.indexes), query, budget)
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
        let budget = &mut Budget::new(self.stop.begin_call());
        self.worker.tradeoffs((&grid.map, &grid.indexes), query, budget)
    }

    /// As [`Grid::field`].
    ///
    /// # Errors
    /// As [`Grid::field`].
    ///
    /// ```
    /// # use rookpath::*;
    /// let field = Router::new().field(&"..B".parse()?, &Query::default())?;
    /// assert!(field.values().eq([2.0, 1.0, 0.0]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn field(&mut self, grid: &Grid, query: &Query) -> Result<Field> {
        self.spread(grid, Call::Field, query, |solver, task| {
            Ok(solver.field(task)?.answering(query))
        })
    }

    /// As [`Grid::fields_by_heading`].
    ///
    /// # Errors
    /// As [`Grid::field`].
    ///
    /// ```
    /// # use rookpath::*;
    /// assert_eq!(Router::new().fields_by_heading(&"..B".parse()?, &Query::default())?.len(), 4);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn fields_by_heading(
        &mut self,
        grid: &Grid,
        query: &Query,
    ) -> Result<Vec<(Heading, Field)>> {
        let fields =
            self.spread(grid, Call::Field, query, |solver, task| solver.fields_by_heading(task))?;
        Ok(fields.into_iter().map(|(heading, field)| (heading, field.answering(query))).collect())
    }

    /// As [`Grid::reachable`].
    ///
    /// # Errors
    /// As [`Grid::reachable`].
    ///
    /// ```
    /// # use rookpath::*;
    /// let range = Router::new().reachable(&"A...".parse()?, &Query::default().within(1.0))?;
    /// assert_eq!(range, [(Cell::new(0, 0), 0.0), (Cell::new(1, 0), 1.0)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn reachable(&mut self, grid: &Grid, query: &Query) -> Result<Vec<(Cell, f64)>> {
        let mut range =
            self.spread(grid, Call::Reachable, query, |solver, task| solver.movement_range(task))?;
        query.report(range.iter_mut().map(|(_, value)| value));
        Ok(range)
    }

    /// As [`Grid::flow`]. The flow keeps `grid`, which may be a reference, an `Arc` or a grid itself.
    ///
    /// # Errors
    /// As [`Grid::flow`].
    ///
    /// ```
    /// # use rookpath::*;
    /// let grid = std::sync::Arc::new("..B".parse::<Grid>()?);
    /// let flow = Router::new().flow(grid.clone(), &Query::default())?;
    /// let mover = std::thread::spawn(move || flow.route((0, 0), None));
    /// assert_eq!(mover.join().unwrap()?.unwrap().steps(), 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn flow<G: Borrow<Grid>>(&mut self, grid: G, query: &Query) -> Result<Flow<G>> {
        let search =
            |solver: &mut Solver, task: &FieldTask| Ok((task.rules, solver.keys_to_go(task)?));
        let (rules, keys) = self.spread(grid.borrow(), Call::Flow, query, search)?;
        Ok(Flow { grid, rules, keys, movers: query.for_movers() })
    }

    /// As [`Grid::wires`].
    ///
    /// # Errors
    /// As [`Grid::wires`].
    ///
    /// ```
    /// # use rookpath::*;
    /// let wires = [Wire::new((0, 0), (2, 0)), Wire::new((0, 1), (2, 1))];
    /// assert_eq!(Router::new().wires(&Grid::new(3, 2)?, &wires, &Query::default())?.total(), 4.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn wires(&mut self, grid: &Grid, wires: &[Wire], query: &Query) -> Result<Layout> {
        self.wires_with_progress(grid, wires, query, &mut |_| ())
    }

    /// As [`Self::wires`], with a `report` before each wire is taken in hand. Not part of the stable API.
    #[doc(hidden)]
    pub fn wires_with_progress(
        &mut self,
        grid: &Grid,
        wires: &[Wire],
        query: &Query,
        report: &mut dyn FnMut(WiringProgress),
    ) -> Result<Layout> {
        let budget = &mut Budget::new(self.stop.begin_call());
        let wiring = Wiring::new(&grid.map, wires, query, budget)?;
        // The map that is searched changes all the time, so no index serves it.
        with_solver(&mut self.worker.scratch, &Indexes::default(), budget, |solver| {
            lay_out(&wiring, solver, report)
        })
    }

    fn spread<T>(
        &mut self,
        grid: &Grid,
        kind: Call,
        query: &Query,
        call: impl FnOnce(&mut Solver, &FieldTask) -> Result<T>,
    ) -> Result<T> {
        let budget = &mut Budget::new(self.stop.begin_call());
        self.worker.field((&grid.map, &grid.indexes), (kind, query), budget, call)
    }

    /// As [`Grid::prepare_for`]. If it fails or is stopped, the grid is as it was.
    ///
    /// # Errors
    /// As [`Grid::prepare_for`].
    ///
    /// ```
    /// # use rookpath::*;
    /// let (mut grid, mut router): (Grid, _) = ("A.\n.B".parse()?, Router::new());
    /// router.prepare_for(&mut grid, &Query::default())?;
    /// assert_eq!(router.route(&grid, &Query::default())?.unwrap().steps(), 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn prepare_for(&mut self, grid: &mut Grid, query: &Query) -> Result<()> {
        self.preparation(grid, query)?.add_to(grid);
        Ok(())
    }

    /// As [`Grid::prepare_fully`]. If it fails or is stopped, the grid is as it was.
    ///
    /// # Errors
    /// As [`Grid::prepare_for`].
    ///
    /// ```
    /// # use rookpath::*;
    /// let (mut grid, mut router): (Grid, _) = ("A.\n.B".parse()?, Router::new());
    /// assert!(router.prepare_fully(&mut grid, &Query::default())?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn prepare_fully(&mut self, grid: &mut Grid, query: &Query) -> Result<bool> {
        Ok(self.full_preparation(grid, query)?.add_to(grid))
    }

    /// The slow half of [`Self::prepare_for`]. Not part of the stable API.
    #[doc(hidden)]
    pub fn preparation(&mut self, grid: &Grid, query: &Query) -> Result<Preparation> {
        Preparation::new(grid, query, &mut Budget::new(self.stop.begin_call()))
    }

    /// The slow half of [`Self::prepare_fully`]. Not part of the stable API.
    #[doc(hidden)]
    pub fn full_preparation(&mut self, grid: &Grid, query: &Query) -> Result<Preparation> {
        Preparation::full(grid, query, &mut Budget::new(self.stop.begin_call()))
    }
}

#[cfg(test)]
impl Router {
    pub(crate) fn scratch(&mut self) -> &mut crate::search::Scratch {
        &mut self.worker.scratch
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").finish_non_exhaustive()
    }
}
