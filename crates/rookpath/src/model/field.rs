//! Fields: one measure for every cell.

use std::fmt;

use super::exact;
use super::query::{Objective, Query};
use crate::geometry::{Cell, ONE};
use crate::map::{CellMap, Counts};

/// For every cell, the objective's first measure of the best route to a goal or from a start. With a
/// [speed](crate::Query::speed), that is in seconds.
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
    /// What the values are divided by, if they are seconds.
    pub(crate) speed: Option<f64>,
    /// These name the values in a picture.
    #[cfg_attr(not(feature = "draw"), expect(dead_code))]
    pub(crate) objective: Objective,
    #[cfg_attr(not(feature = "draw"), expect(dead_code))]
    pub(crate) is_from_start: bool,
}

#[derive(Clone)]
enum Values {
    Whole(Counts),
    /// Costs on four headings, in a unit of so many thousandths.
    Units(Counts, u32),
    /// Likewise on eight, as ticks at the [narrow](exact::NARROW) lengths.
    Ticks(Counts, u32),
    Real(Vec<f64>),
}

impl Field {
    fn new(map: &CellMap, values: Values) -> Self {
        let (width, height, objective) = (map.width(), map.height(), Objective::default());
        Self { width, height, values, speed: None, objective, is_from_start: false }
    }

    pub(crate) fn from_counts(map: &CellMap, counts: Counts) -> Self {
        Self::new(map, Values::Whole(counts))
    }

    pub(crate) fn from_ticks(map: &CellMap, counts: Counts, (unit, diagonal): (u32, bool)) -> Self {
        let values = match (unit, diagonal) {
            (ONE, false) => Values::Whole(counts),
            (_, false) => Values::Units(counts, unit),
            (_, true) => Values::Ticks(counts, unit),
        };
        Self::new(map, values)
    }

    pub(crate) fn from_values(map: &CellMap, values: Vec<f64>) -> Self {
        Self::new(map, Values::Real(values))
    }

    /// The field as the answer to `query`, which may want it in seconds.
    pub(crate) fn answering(self, query: &Query) -> Self {
        let (speed, objective) = (query.speed, query.minimize.unwrap_or_default());
        Self { speed, objective, is_from_start: query.starts.given().is_some(), ..self }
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
        let value = match &self.values {
            Values::Whole(counts) => counts.get(cell).map(f64::from),
            Values::Units(counts, unit) => {
                counts.get(cell).map(|units| f64::from(units) * f64::from(*unit) / f64::from(ONE))
            }
            Values::Ticks(counts, unit) => {
                counts.get(cell).map(|ticks| exact::cost_of_narrow_ticks(ticks, *unit))
            }
            Values::Real(values) => {
                Some(values[(cell.y * self.width + cell.x) as usize]).filter(|v| v.is_finite())
            }
        };
        value.map(|value| value / self.speed.unwrap_or(1.0))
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
