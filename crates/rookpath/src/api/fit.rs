//! Copies of a grid that are fitted to a mover. None frees a blocked cell.

use super::grid::Grid;
use crate::geometry::Result;
use crate::map::Shape;

impl Grid {
    /// A copy for a mover with a radius: every cell whose centre is less than `radius` from any
    /// point of a blocked cell, or of the outside, becomes [`Terrain::Margin`](crate::Terrain).
    ///
    /// A radius up to 0.5 changes nothing, and 1 takes one cell all round. The time does not depend
    /// on the radius. Later edits get no margin.
    ///
    /// # Errors
    /// If `radius` is not from 0 to 1,000,000.
    ///
    /// ```
    /// use rookpath::{Grid, Shape};
    /// assert_eq!(Grid::new(5, 4)?.with_clearance(1.0, Shape::Disc)?.free_count(), 6);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn with_clearance(&self, radius: f64, shape: Shape) -> Result<Self> {
        self.map.with_clearance(radius, shape).map(Self::unprepared)
    }

    /// A copy for a mover that covers `size` × `size` cells, whose position is the top left one. A position
    /// has their highest weight, or is blocked if one of them is. Later edits change positions and not
    /// cells, so to close a door, edit the original and make the copy again.
    ///
    /// # Errors
    /// If `size` is 0. Above 1 it does not go with closed steps, whether they are closed before or after.
    ///
    /// ```
    /// assert_eq!(rookpath::Grid::new(5, 4)?.with_size(2)?.free_count(), 12);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn with_size(&self, size: u32) -> Result<Self> {
        self.map.with_size(size).map(Self::unprepared)
    }

    /// A copy that keeps routes off walls: a cell at a distance d below `range` has its weight multiplied
    /// by 1 + `cost` × (1 − d / `range`).
    ///
    /// The distance is from its centre to the nearest point of a blocked cell or of the outside. Neither
    /// a clearance margin nor a thin wall counts as blocked.
    ///
    /// # Errors
    /// If `cost`, `range` or a new weight is not from 0 to 1,000,000.
    ///
    /// ```
    /// # use rookpath::*;
    /// let grid = Grid::new(9, 9)?.with_wall_cost(4.0, 2.0)?;
    /// assert_eq!(grid.terrain(Cell::new(4, 1)), Some(Terrain::Free(2.0)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_wall_cost(&self, cost: f64, range: f64) -> Result<Self> {
        self.map.with_wall_cost(cost, range).map(Self::unprepared)
    }

    /// A copy for a mover that needs room to turn: it [may not](Grid::forbid_turns) on a cell at a distance
    /// below `radius`. The distance is that of [`Grid::with_wall_cost`].
    ///
    /// # Errors
    /// If `radius` is not from 0 to 1,000,000.
    ///
    /// ```
    /// assert_eq!(rookpath::Grid::new(3, 3)?.with_turn_clearance(1.0)?.count_no_turn_cells(), 8);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn with_turn_clearance(&self, radius: f64) -> Result<Self> {
        self.map.with_turn_clearance(radius).map(Self::unprepared)
    }
}
