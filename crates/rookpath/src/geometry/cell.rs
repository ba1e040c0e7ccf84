//! A cell's position.

use std::fmt;

use super::heading::Heading;

/// A position on a grid: column `x` from the left and row `y` from the top, both from 0.
///
/// ```
/// use rookpath::Cell;
/// assert_eq!(Cell::from((3, 1)), Cell { x: 3, y: 1 });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    ///
    /// ```
    /// assert_eq!(rookpath::Cell::new(3, 1).to_string(), "3,1");
    /// ```
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// Every cell of a grid of this size.
    pub(crate) fn in_reading_order(width: u32, height: u32) -> impl Iterator<Item = Self> {
        (0..height).flat_map(move |y| (0..width).map(move |x| Self::new(x, y)))
    }

    /// The cell `steps` ahead. Past the top or left edge, a coordinate reads as negative in `i32`.
    #[inline]
    pub(crate) const fn ahead(self, heading: Heading, steps: i32) -> Self {
        let (dx, dy) = heading.offset();
        Self::new(self.x.wrapping_add_signed(dx * steps), self.y.wrapping_add_signed(dy * steps))
    }

    /// The heading and the steps of the run to `other`, which differs and lies in line.
    #[inline]
    pub(crate) fn run_to(self, other: Self) -> (Heading, u32) {
        use Heading::*;
        let side = |from: u32, to: u32| (to.cmp(&from) as i32 + 1) as usize;
        let rose =
            [[NorthWest, North, NorthEast], [West, North, East], [SouthWest, South, SouthEast]];
        let steps = self.x.abs_diff(other.x).max(self.y.abs_diff(other.y));
        (rose[side(self.y, other.y)][side(self.x, other.x)], steps)
    }

    /// Whether it is one of `cells`, which are in reading order.
    #[inline]
    pub(crate) fn is_among(self, cells: &[Self]) -> bool {
        self.position_among(cells).is_some()
    }

    /// Its index in `cells`, which are in reading order.
    #[inline]
    pub(crate) fn position_among(self, cells: &[Self]) -> Option<usize> {
        cells.binary_search_by_key(&self.reading_order(), Self::reading_order).ok()
    }

    /// The square of the distance in a straight line.
    #[inline]
    pub(crate) fn squared_distance(self, other: Self) -> u64 {
        u64::from(self.x.abs_diff(other.x)).pow(2) + u64::from(self.y.abs_diff(other.y)).pow(2)
    }

    /// A key that sorts cells in reading order.
    #[inline]
    pub(crate) const fn reading_order(&self) -> (u32, u32) {
        (self.y, self.x)
    }
}

impl From<(u32, u32)> for Cell {
    fn from((x, y): (u32, u32)) -> Self {
        Self { x, y }
    }
}

impl From<&Cell> for Cell {
    fn from(cell: &Self) -> Self {
        *cell
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
