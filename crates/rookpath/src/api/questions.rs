//! Asking a grid once. Each call takes a router of its own.

use super::flow::Flow;
use super::grid::Grid;
use super::router::Router;
use crate::geometry::{Cell, Heading, Result};
use crate::model::{Field, Layout, Query, Route, Wire};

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

    /// Routes for `wires` that keep out of each other's way. Two share a cell only as a crossing, where both
    /// pass straight through it at right angles, and none enters another's start or goal.
    ///
    /// The best layout of all is NP-hard to find. What holds exactly is this: with the others left where they
    /// are, no wire has a route with a lower cost + [crossing cost](Query::crossing_cost) × crossings, and no
    /// unrouted wire has one at all. The one exception is a wire whose best route under [`Query::min_run`] would
    /// run into itself. The layout is never worse than laying the wires one by one in their order.
    ///
    /// `query` may have `turn_cost`, `min_run`, `centre`, `crossing_cost`, `no_crossings` and `snap`, and the
    /// headings for wires without their own.
    ///
    /// # Errors
    /// If an end is outside the grid or blocked, two wires have an end on one cell, or a heading is diagonal; if
    /// an option is out of range or is none of those; or if memory runs out. The message names the wire.
    ///
    /// ```
    /// # use rookpath::*;
    /// let wires = [Wire::new((0, 1), (4, 1)), Wire::new((2, 0), (2, 2)).facing(Heading::South)];
    /// let layout = Grid::new(5, 3)?.wires(&wires, &Query::default().turn_cost(3.0))?;
    /// assert_eq!(layout.routes()[1].as_ref().unwrap().commands(), "F2");
    /// assert_eq!((layout.crossings(), layout.total()), (&[1, 1][..], 16.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn wires(&self, wires: &[Wire], query: &Query) -> Result<Layout> {
        Router::new().wires(self, wires, query)
    }

    /// The first measure from the query's starts to every cell, or from every cell to its goals. With
    /// neither, the goals are the map's markers.
    ///
    /// To move along best routes, use [`Grid::flow`]. The values alone do not say which steps are
    /// allowed, or what a turn would cost.
    ///
    /// `facing` holds at a route's start and `end_facing` at its end, whichever is the far cell.
    ///
    /// # Errors
    /// As [`Grid::route`], and if the query has both starts and goals, `closest` or `max_turns`.
    ///
    /// ```
    /// # use rookpath::*;
    /// let query = Query::default().goals([Cell::new(0, 0)]).minimize(Objective::Turns);
    /// assert!(Grid::new(2, 2)?.field(&query)?.values().eq([0.0, 0.0, 0.0, 1.0]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn field(&self, query: &Query) -> Result<Field> {
        Router::new().field(self, query)
    }

    /// As [`Grid::field`], for each heading that the mover can have at the far cell, clockwise from
    /// north. A heading that the query rules out there has no routes.
    ///
    /// # Errors
    /// As [`Grid::field`].
    ///
    /// ```
    /// # use rookpath::*;
    /// let fields = ".B".parse::<Grid>()?.fields_by_heading(&Query::default().turn_cost(10.0))?;
    /// let (heading, field) = &fields[3];
    /// assert_eq!((*heading, field.get(Cell::new(0, 0))), (Heading::West, Some(21.0)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn fields_by_heading(&self, query: &Query) -> Result<Vec<(Heading, Field)>> {
        Router::new().fields_by_heading(self, query)
    }

    /// A movement range: the cells that a route from the query's starts can end on, with their first
    /// measures, in reading order. Under [`Query::within`], its time and memory grow with the range
    /// and not with the grid.
    ///
    /// # Errors
    /// As [`Grid::route`], and if the query has goals, `closest` or `max_turns`.
    ///
    /// ```
    /// # use rookpath::*;
    /// let query = Query::default().starts([Cell::new(500, 500)]).within(2.0);
    /// let range = Grid::new(1000, 1000)?.reachable(&query)?;
    /// assert_eq!((range.len(), range[0]), (13, (Cell::new(500, 498), 2.0)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn reachable(&self, query: &Query) -> Result<Vec<(Cell, f64)>> {
        Router::new().reachable(self, query)
    }

    /// One search from the query's goals, which then guides any number of movers.
    ///
    /// # Errors
    /// As [`Grid::field`], and if the query has starts, `min_run`, `max_run` or `max_bend`.
    ///
    /// ```
    /// # use rookpath::*;
    /// let grid: Grid = "...\n.#B".parse()?;
    /// let flow = grid.flow(&Query::default())?;
    /// assert_eq!(flow.route((0, 1), None)?.unwrap().commands(), "F1 R F2 R F1");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn flow(&self, query: &Query) -> Result<Flow<&Self>> {
        Router::new().flow(self, query)
    }

    /// Spends time and memory once to make later queries on four headings faster, where no weights are
    /// paid. For any query, a goal in another region then needs no search.
    ///
    /// Answers stay optimal, though the pick among tied routes may change. An edit drops what was
    /// prepared, so it can never be stale. Clones share it.
    ///
    /// # Errors
    /// If memory runs out.
    ///
    /// ```
    /// # use rookpath::*;
    /// let mut grid: Grid = ".xA\n...\nBx.".parse()?;
    /// grid.prepare()?;
    /// assert_eq!(grid.route(&Query::default())?.unwrap().turns(), 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn prepare(&mut self) -> Result<()> {
        self.prepare_for(&Query::default())
    }

    /// As [`Grid::prepare`], for queries like this one. It matters whether they have diagonals or cut
    /// corners, and whether they pay weights, which the least length does not. With weights, lanes or
    /// cells without turns, only the regions are stored. Each call adds to what is prepared.
    ///
    /// # Errors
    /// If the query's options conflict, or memory runs out.
    ///
    /// ```
    /// # use rookpath::*;
    /// let mut grid: Grid = "A..\n...\n..B".parse()?;
    /// let query = Query::default().diagonal(true);
    /// grid.prepare_for(&query)?;
    /// assert_eq!(grid.route(&query)?.unwrap().steps(), 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn prepare_for(&mut self, query: &Query) -> Result<()> {
        Router::new().prepare_for(self, query)
    }

    /// As [`Grid::prepare_for`], and then spends far more, up to seconds, so that a route with this
    /// query's objective and turn cost needs no search and takes about a microsecond. Matrices gain more.
    ///
    /// Returns whether it could. That takes four headings with any allowed at both ends, and no weights
    /// paid, lanes, cells without turns, limits on runs or bends, stops or range. It also gives up where the
    /// index would be huge, as among many scattered walls or on a warehouse's lattice of aisles, and for
    /// some turn costs above 16,777. The grid is then prepared in the ordinary way.
    ///
    /// # Errors
    /// As [`Grid::prepare_for`].
    ///
    /// ```
    /// # use rookpath::*;
    /// let (mut grid, query) = (".xA\n...\nBx.".parse::<Grid>()?, Query::default().turn_cost(3.0));
    /// assert!(grid.prepare_fully(&query)?);
    /// assert_eq!(grid.route(&query)?.unwrap().cost(), 10.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn prepare_fully(&mut self, query: &Query) -> Result<bool> {
        Router::new().prepare_fully(self, query)
    }
}
