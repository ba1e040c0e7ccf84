//! Fields: one measure for every cell.

use std::fmt;

use crate::error::{Error, ErrorKind, Result};
use crate::grid::counts::Counts;
use crate::grid::{Cell, Grid};
use crate::heading::Heading;
use crate::message::{Setting, message};
use crate::query::Query;
use crate::query::ends::Role;
use crate::query::rules::Rules;
use crate::search::{Engines, Sweep};

/// For every cell, the objective's first measure of the best route to a goal or from a start.
///
/// ```
/// # use rookpath::*;
/// let field = "B.#.".parse::<Grid>()?.field(&Query::default())?;
/// assert!(field.values().eq([0.0, 1.0, f64::INFINITY, f64::INFINITY]));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    width: u32,
    height: u32,
    values: Values,
}

#[derive(Clone)]
enum Values {
    Whole(Counts),
    Real(Vec<f64>),
}

impl Field {
    pub(crate) fn from_counts(grid: &Grid, counts: Counts) -> Self {
        Self { width: grid.width(), height: grid.height(), values: Values::Whole(counts) }
    }

    pub(crate) fn from_values(grid: &Grid, values: Vec<f64>) -> Self {
        Self { width: grid.width(), height: grid.height(), values: Values::Real(values) }
    }

    /// The number of columns.
    ///
    /// ```
    /// # use rookpath::*;
    /// assert_eq!("B.#.".parse::<Grid>()?.field(&Query::default())?.width(), 4);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    ///
    /// ```
    /// # use rookpath::*;
    /// assert_eq!("B.#.".parse::<Grid>()?.field(&Query::default())?.height(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn height(&self) -> u32 {
        self.height
    }

    /// A cell's value, or `None` if it has no route or lies outside the grid.
    ///
    /// ```
    /// # use rookpath::*;
    /// let field = "B.#.".parse::<Grid>()?.field(&Query::default())?;
    /// assert_eq!((field.get(Cell::new(1, 0)), field.get(Cell::new(3, 0))), (Some(1.0), None));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<f64> {
        if cell.x >= self.width || cell.y >= self.height {
            return None;
        }
        match &self.values {
            Values::Whole(counts) => counts.get(cell).map(f64::from),
            Values::Real(values) => {
                Some(values[(cell.y * self.width + cell.x) as usize]).filter(|v| v.is_finite())
            }
        }
    }

    /// Every cell's value in reading order, infinite where there is no route.
    ///
    /// ```
    /// # use rookpath::*;
    /// assert_eq!("B..".parse::<Grid>()?.field(&Query::default())?.values().sum::<f64>(), 3.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn values(&self) -> impl Iterator<Item = f64> + Clone + '_ {
        (0..self.height).flat_map(move |y| {
            (0..self.width).map(move |x| self.get(Cell::new(x, y)).unwrap_or(f64::INFINITY))
        })
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.values().eq(other.values())
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Field");
        fields.field("width", &self.width).field("height", &self.height).finish_non_exhaustive()
    }
}

impl Grid {
    /// The first measure from the query's starts to every cell, or from every cell to its goals. With
    /// neither, the goals are the map's markers.
    ///
    /// To follow a field of cost to its goals, step to the neighbour whose value plus the step's own
    /// cost is least. Where turns count, do so on [`Grid::fields_by_heading`].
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
        self.sweep(query, Engines::field)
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
        self.sweep(query, |engines, sweep| {
            Ok(sweep.rules.moves.headings().iter().zip(engines.fields_by_heading(sweep)?).collect())
        })
    }

    fn sweep<T>(
        &self,
        query: &Query,
        call: impl FnOnce(&mut Engines, &Sweep) -> Result<T>,
    ) -> Result<T> {
        let rules = Rules::for_call(query, "field", &["closest", "max_turns"])?.on(self);
        let backward = !query.names(Role::Start);
        if !backward && query.names(Role::Goal) {
            let cause =
                message!["field takes ", Setting("start"), " or ", Setting("goal"), ", not both"];
            return Err(Error::new(ErrorKind::Conflict, cause));
        }
        let mut sources = Vec::new();
        query.place_all(self, if backward { Role::Goal } else { Role::Start }, &mut sources)?;
        call(&mut Engines::default(), &Sweep { grid: self, rules, sources: &sources, backward })
    }
}
