//! What is asked.

use std::fmt;
use std::str::FromStr;

use super::stop::Stop;
use crate::geometry::{Cell, Error, ErrorKind, Headings, Result};

/// What a route minimises. Ties on the first measure are settled, exactly, by the second.
///
/// ```
/// assert_eq!("turns".parse::<rookpath::Objective>()?, rookpath::Objective::Turns);
/// # Ok::<(), rookpath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// Least cost, turn cost included; then fewest turns.
    #[default]
    Cost,
    /// Fewest turns; then least cost.
    Turns,
    /// Least length, whatever the weights; then fewest turns.
    Length,
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["cost", "turns", "length"][*self as usize])
    }
}

impl FromStr for Objective {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let all = [Self::Cost, Self::Turns, Self::Length];
        all.into_iter().find(|known| known.to_string().eq_ignore_ascii_case(text)).ok_or_else(
            || {
                let cause = format!("{text:?} is no objective; use cost, turns or length");
                Error::new(ErrorKind::InvalidValue, cause)
            },
        )
    }
}

/// Where a route starts and ends, what it minimises and what it must obey.
///
/// With no options the answer is the straightest of the cheapest routes. Options are checked when
/// the query is asked, and one that a call cannot obey is an error. [`Query::default`] has no starts
/// or goals, so it takes the map's markers.
///
/// ```
/// use rookpath::{Cell, Grid, Heading, Query};
/// let query = Query::new(Cell::new(0, 0), Cell::new(3, 2)).facing(Heading::South).turn_cost(3.0);
/// assert_eq!(Grid::new(4, 3)?.route(&query)?.unwrap().cost(), 8.0);
/// # Ok::<(), rookpath::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Query {
    pub(super) starts: Ends,
    pub(super) goals: Ends,
    pub(super) minimize: Option<Objective>,
    pub(super) turn_cost: Option<f64>,
    pub(super) facing: Option<Headings>,
    pub(super) end_facing: Option<Headings>,
    pub(super) diagonal: bool,
    pub(super) cut_corners: bool,
    pub(super) max_turns: Option<u32>,
    pub(super) min_run: u32,
    pub(super) max_run: Option<u32>,
    pub(super) max_bend: Option<u32>,
    pub(super) closest: bool,
    pub(super) snap: Option<f64>,
    pub(crate) within: Option<f64>,
    pub(super) reverse_cost: Option<f64>,
    pub(super) via: Option<Vec<Stop>>,
    pub(crate) any_order: bool,
    pub(super) centre: bool,
    pub(crate) speed: Option<f64>,
    pub(super) turn_time: Option<f64>,
    pub(super) crossing_cost: Option<f64>,
    pub(super) no_crossings: bool,
}

impl Query {
    /// A query from one cell to another.
    ///
    /// ```
    /// # use rookpath::*;
    /// let query = Query::new(Cell::new(0, 0), (3, 2));
    /// assert_eq!(Grid::new(4, 3)?.route(&query)?.unwrap().steps(), 5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(start: impl Into<Cell>, goal: impl Into<Cell>) -> Self {
        Self::default().starts([start]).goals([goal])
    }

    /// Sets the starts, in place of any earlier ones or the map's markers. The answer is the best route
    /// from any of them. Asking with an empty list is an error.
    ///
    /// ```
    /// # use rookpath::*;
    /// let query = Query::default().starts([Cell::new(0, 0), Cell::new(3, 0)]);
    /// assert_eq!("....B".parse::<Grid>()?.route(&query)?.unwrap().steps(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn starts(self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { starts: cells.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets the goals, in place of any earlier ones or the map's markers. The answer is the best route
    /// to any of them. Asking with an empty list is an error.
    ///
    /// ```
    /// # use rookpath::*;
    /// let query = Query::default().goals([Cell::new(4, 0), Cell::new(2, 0)]);
    /// assert_eq!("A....".parse::<Grid>()?.route(&query)?.unwrap().steps(), 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn goals(self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { goals: cells.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets the objective. The default is [`Objective::Cost`].
    ///
    /// ```
    /// # use rookpath::*;
    /// let grid: Grid = "......\nA.###.\n#..##.\n##..#.\n###.B.".parse()?;
    /// let query = Query::default().minimize(Objective::Turns);
    /// assert_eq!(grid.route(&query)?.unwrap().turns(), 3);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn minimize(self, objective: Objective) -> Self {
        Self { minimize: Some(objective), ..self }
    }

    /// Sets the price of one turn, from 0 (the default) to 1,000,000. It is rounded to 0.001, and
    /// goes with [`Objective::Cost`] only.
    ///
    /// ```
    /// # use rookpath::*;
    /// let route = "A.\n.B".parse::<Grid>()?.route(&Query::default().turn_cost(0.5))?;
    /// assert_eq!(route.unwrap().cost(), 2.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn turn_cost(self, cost: f64) -> Self {
        Self { turn_cost: Some(cost), ..self }
    }

    /// The mover starts with one of these headings. By default any will do.
    ///
    /// ```
    /// # use rookpath::*;
    /// let route = "A.B".parse::<Grid>()?.route(&Query::default().facing(Heading::North))?;
    /// assert_eq!(route.unwrap().commands(), "R F2");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn facing(self, headings: impl Into<Headings>) -> Self {
        Self { facing: Some(headings.into()), ..self }
    }

    /// The mover ends with one of these headings. By default any will do.
    ///
    /// ```
    /// # use rookpath::*;
    /// let query = Query::default().end_facing([Heading::North, Heading::West]);
    /// assert_eq!("A.B".parse::<Grid>()?.route(&query)?.unwrap().commands(), "F2 L");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn end_facing(self, headings: impl Into<Headings>) -> Self {
        Self { end_facing: Some(headings.into()), ..self }
    }

    /// Allows eight headings, so that a turn is 45°. A diagonal step needs both cells beside it free.
    ///
    /// ```
    /// # use rookpath::*;
    /// let route = "A.\n.B".parse::<Grid>()?.route(&Query::default().diagonal(true))?;
    /// assert_eq!(route.unwrap().steps(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn diagonal(self, allowed: bool) -> Self {
        Self { diagonal: allowed, ..self }
    }

    /// As [`Query::diagonal`], but one free cell beside a diagonal step is enough.
    ///
    /// ```
    /// # use rookpath::*;
    /// let route = "A#\n.B".parse::<Grid>()?.route(&Query::default().cut_corners(true))?;
    /// assert_eq!(route.unwrap().steps(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cut_corners(self, allowed: bool) -> Self {
        Self { cut_corners: allowed, ..self }
    }

    /// Asks for the best route among those with at most this many turns.
    ///
    /// ```
    /// # use rookpath::*;
    /// assert_eq!("A.\n.B".parse::<Grid>()?.route(&Query::default().max_turns(0))?, None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn max_turns(self, turns: u32) -> Self {
        Self { max_turns: Some(turns), ..self }
    }

    /// Every run has at least this many steps. From 1 on, the route also neither begins nor ends
    /// with a bend, and [`Query::max_bend`] defaults to 90.
    ///
    /// ```
    /// # use rookpath::*;
    /// assert_eq!("A.\n.B".parse::<Grid>()?.route(&Query::default().min_run(2))?, None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn min_run(self, steps: u32) -> Self {
        Self { min_run: steps, ..self }
    }

    /// Every run has at most this many steps: 1 or more, and not below [`Query::min_run`].
    ///
    /// ```
    /// # use rookpath::*;
    /// let route = "A..\n...\n..B".parse::<Grid>()?.route(&Query::default().max_run(1))?;
    /// assert_eq!(route.unwrap().turns(), 3);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn max_run(self, steps: u32) -> Self {
        Self { max_run: Some(steps), ..self }
    }

    /// No bend is sharper than 45 (with diagonals only), 90, 135 or 180 degrees.
    ///
    /// ```
    /// # use rookpath::*;
    /// let query = Query::default().facing(Heading::West).max_bend(90);
    /// assert_eq!("A.B".parse::<Grid>()?.route(&query)?, None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn max_bend(self, degrees: u32) -> Self {
        Self { max_bend: Some(degrees), ..self }
    }

    /// If no goal can be reached, asks for the best route to the reachable cells that are nearest
    /// to a goal in a straight line. A goal may then be a blocked cell.
    ///
    /// ```
    /// # use rookpath::*;
    /// let route = "A.#B".parse::<Grid>()?.route(&Query::default().closest(true))?.unwrap();
    /// assert_eq!((route.status(), route.end()), (Status::Closest, Cell::new(1, 0)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn closest(self, wanted: bool) -> Self {
        Self { closest: wanted, ..self }
    }

    /// First moves each blocked start, stop or goal to the nearest free cell, if that is at most `radius`
    /// away, centre to centre. Ties go to the first in reading order.
    ///
    /// ```
    /// # use rookpath::*;
    /// let query = Query::default().starts([Cell::new(0, 0)]).snap(1.0);
    /// assert_eq!("#..B".parse::<Grid>()?.route(&query)?.unwrap().start(), Cell::new(1, 0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn snap(self, radius: f64) -> Self {
        Self { snap: Some(radius), ..self }
    }

    /// Limits a field, a movement range or a flow to the cells whose first measure is at most `value`.
    /// The search covers only that area.
    ///
    /// ```
    /// # use rookpath::*;
    /// let field = "B...".parse::<Grid>()?.field(&Query::default().within(2.0))?;
    /// assert!(field.values().eq([0.0, 1.0, 2.0, f64::INFINITY]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn within(self, value: f64) -> Self {
        Self { within: Some(value), ..self }
    }

    /// Lets the mover step backward too, keeping its heading, for `factor` times the step's price. That
    /// is 1 or more. It does not go with limits on runs or bends.
    ///
    /// ```
    /// # use rookpath::*;
    /// let query = Query::default().facing(Heading::West).turn_cost(5.0).reverse_cost(2.0);
    /// assert_eq!("A.B".parse::<Grid>()?.route(&query)?.unwrap().commands(), "B2");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn reverse_cost(self, factor: f64) -> Self {
        Self { reverse_cost: Some(factor), ..self }
    }

    /// Sets the stops, in place of any earlier ones. The answer is the best route that stands on each in
    /// turn. They do not go with `max_turns`, `closest`, or limits on runs or bends.
    ///
    /// ```
    /// # use rookpath::*;
    /// let query = Query::default().via([Stop::new((2, 0)).facing(Heading::North)]);
    /// assert_eq!("A..B".parse::<Grid>()?.route(&query)?.unwrap().commands(), "F2 L P R F1");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn via(self, stops: impl IntoIterator<Item = impl Into<Stop>>) -> Self {
        Self { via: Some(stops.into_iter().map(Into::into).collect()), ..self }
    }

    /// Visits the stops in the best order, exactly. There may be up to 16.
    ///
    /// ```
    /// # use rookpath::*;
    /// let query = Query::default().via([(5, 0), (2, 0)]).any_order(true);
    /// assert!("A......B".parse::<Grid>()?.route(&query)?.unwrap().stops().eq([1, 0]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn any_order(self, wanted: bool) -> Self {
        Self { any_order: wanted, ..self }
    }

    /// Picks among tied routes: each run between a left and a right turn slides to the middle of the
    /// room in which no measure changes.
    ///
    /// ```
    /// # use rookpath::*;
    /// let query = Query::default().facing(Heading::East).end_facing(Heading::East).centre(true);
    /// assert_eq!("A....\n....B".parse::<Grid>()?.route(&query)?.unwrap().commands(), "F2 R F1 L F2");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn centre(self, wanted: bool) -> Self {
        Self { centre: wanted, ..self }
    }

    /// Sets the cells driven in a second on weight 1. Routes then have a [time](crate::Route::time), and
    /// fields, ranges, matrices and [`Query::within`] are in seconds. It goes with [`Objective::Cost`] only.
    ///
    /// ```
    /// # use rookpath::*;
    /// let route = "A..B".parse::<Grid>()?.route(&Query::default().speed(2.0))?;
    /// assert_eq!(route.unwrap().time(), Some(1.5));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn speed(self, cells_per_second: f64) -> Self {
        Self { speed: Some(cells_per_second), ..self }
    }

    /// Sets the seconds that turning by 90° takes. It needs a [`Query::speed`], and stands for a
    /// [`Query::turn_cost`].
    ///
    /// ```
    /// # use rookpath::*;
    /// let route = "A.\n.B".parse::<Grid>()?.route(&Query::default().speed(2.0).turn_time(3.0))?;
    /// assert_eq!(route.unwrap().time(), Some(4.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn turn_time(self, seconds: f64) -> Self {
        Self { turn_time: Some(seconds), ..self }
    }

    /// Sets what a [wire](crate::Grid::wires) pays for each crossing, from 0 to 1,000,000. It is rounded to
    /// 0.001, and the default is 10.
    ///
    /// ```
    /// # use rookpath::*;
    /// let wires = [Wire::new((0, 1), (2, 1)), Wire::new((1, 0), (1, 2))];
    /// let layout = Grid::new(3, 3)?.wires(&wires, &Query::default().crossing_cost(0.5))?;
    /// assert_eq!(layout.total(), 4.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn crossing_cost(self, cost: f64) -> Self {
        Self { crossing_cost: Some(cost), ..self }
    }

    /// Lets no two [wires](crate::Grid::wires) share a cell.
    ///
    /// ```
    /// # use rookpath::*;
    /// let wires = [Wire::new((0, 1), (2, 1)), Wire::new((1, 0), (1, 2))];
    /// let layout = Grid::new(3, 3)?.wires(&wires, &Query::default().no_crossings(true))?;
    /// assert_eq!(layout.routes().iter().flatten().count(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn no_crossings(self, forbidden: bool) -> Self {
        Self { no_crossings: forbidden, ..self }
    }
}

/// A query's starts, or its goals.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Ends {
    #[default]
    Markers,
    /// The usual case, which takes no memory of its own.
    One(Cell),
    List(Vec<Cell>),
}

impl Ends {
    /// `None` stands for the map's markers.
    #[inline]
    pub(super) fn given(&self) -> Option<&[Cell]> {
        match self {
            Self::Markers => None,
            Self::One(cell) => Some(std::slice::from_ref(cell)),
            Self::List(cells) => Some(cells),
        }
    }
}

impl From<Vec<Cell>> for Ends {
    fn from(cells: Vec<Cell>) -> Self {
        if let [only] = cells[..] { Self::One(only) } else { Self::List(cells) }
    }
}

impl FromIterator<Cell> for Ends {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut cells = cells.into_iter().fuse();
        match [cells.next(), cells.next()] {
            [Some(only), None] => Self::One(only),
            head => Self::List(head.into_iter().flatten().chain(cells).collect()),
        }
    }
}
