//! One search that guides any number of movers.

use std::borrow::Borrow;
use std::fmt;

use super::grid::Grid;
use crate::geometry::{Budget, Cell, Heading, Headings, Result};
use crate::model::{Query, Role, Route, Rules};
use crate::search::KeysToGo;

/// The best routes from every cell and heading to some goals, from [`Grid::flow`] or
/// [`Router::flow`](crate::Router::flow).
///
/// `G` is how it holds its grid, which cannot be edited meanwhile. Threads may share a flow.
///
/// ```
/// # use rookpath::*;
/// let grid: Grid = "...\n.#B".parse()?;
/// let flow = grid.flow(&Query::default().turn_cost(2.0))?;
/// let (mut cell, mut facing) = (Cell::new(0, 1), None);
/// while let Some((next, heading)) = flow.next(cell, facing)? {
///     (cell, facing) = (next, Some(heading));
/// }
/// assert_eq!((cell, facing), (Cell::new(2, 1), Some(Heading::South)));
/// # Ok::<(), Error>(())
/// ```
pub struct Flow<G> {
    pub(super) grid: G,
    pub(super) rules: Rules,
    pub(super) keys: KeysToGo,
    /// It has the `snap` and the `speed` of the flow's query.
    pub(super) movers: Query,
}

impl<G: Borrow<Grid>> Flow<G> {
    /// A best route from `start`, in time that grows with its length only. It is `None` if there is
    /// none, or none [within](Query::within) the flow's range. `facing` replaces the query's own.
    ///
    /// # Errors
    /// If `start` is outside the grid, or blocked and not moved by the query's `snap`; if `facing` has a
    /// heading that the mover lacks; or if memory runs out.
    ///
    /// ```
    /// # use rookpath::*;
    /// let grid: Grid = "..B".parse()?;
    /// let route = grid.flow(&Query::default())?.route((0, 0), Some(Heading::North.into()))?;
    /// assert_eq!(route.unwrap().commands(), "R F2");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn route(&self, start: impl Into<Cell>, facing: Option<Headings>) -> Result<Option<Route>> {
        let (map, mut start) = (&self.grid.borrow().map, [start.into()]);
        let budget = &mut Budget::new(None);
        self.movers.place(map, Role::Start, &mut start, budget)?;
        let rules = &self.rules_for(facing)?;
        let route = self.keys.route(map, rules, start[0])?;
        route.map(|route| self.movers.finish(route, (map, rules), budget)).transpose()
    }

    /// The cell and heading after the first step of such a route. A mover that passes its heading back
    /// in drives a best route. After a backward step, that is still the way that it faces. It is `None`
    /// where the route ends, on a blocked cell and where there is no route. [`Self::route`] tells those apart.
    ///
    /// # Errors
    /// If `cell` is outside the grid, or `facing` is a heading that the mover lacks.
    ///
    /// ```
    /// # use rookpath::*;
    /// let grid: Grid = "..B".parse()?;
    /// let flow = grid.flow(&Query::default())?;
    /// assert_eq!(flow.next((0, 0), None)?, Some((Cell::new(1, 0), Heading::East)));
    /// assert_eq!(flow.next((2, 0), None)?, None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn next(
        &self,
        cell: impl Into<Cell>,
        facing: Option<Heading>,
    ) -> Result<Option<(Cell, Heading)>> {
        let (map, Cell { x, y }) = (&self.grid.borrow().map, cell.into());
        let cell = map.locate("the position ", x.into(), y.into())?;
        let next = self.keys.next(map, &self.rules_for(facing.map(Headings::from))?, cell);
        Ok(next.map(|state| (state.cell, state.heading)))
    }

    fn rules_for(&self, facing: Option<Headings>) -> Result<Rules> {
        facing.map_or(Ok(self.rules), |facing| self.rules.with_facing(facing))
    }
}

impl<G: Borrow<Grid>> fmt::Debug for Flow<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Flow").field("grid", self.grid.borrow()).finish_non_exhaustive()
    }
}
