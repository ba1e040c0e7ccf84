//! Changing a grid between queries. Changing one cell takes constant time.

use super::{Cell, Grid};
use crate::error::Result;
use crate::limits::{self, ONE};

impl Grid {
    /// Blocks a cell.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    ///
    /// ```
    /// let mut grid = rookpath::Grid::new(4, 3)?;
    /// grid.block(rookpath::Cell::new(1, 1))?;
    /// assert_eq!(grid.free_count(), 11);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn block(&mut self, cell: Cell) -> Result<()> {
        self.set_weight(cell, 0.0)
    }

    /// Frees a cell and gives it weight 1.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    ///
    /// ```
    /// let mut grid = rookpath::Grid::from_walls(2, 1, &[true, true])?;
    /// grid.unblock(rookpath::Cell::new(1, 0))?;
    /// assert_eq!(grid.free_count(), 1);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn unblock(&mut self, cell: Cell) -> Result<()> {
        self.set_weight(cell, 1.0)
    }

    /// Frees a cell and sets its weight. As in [`Grid::from_weights`], a zero, negative, infinite or
    /// NaN weight blocks it.
    ///
    /// An unprepared search must assume the grid's lowest weight all the way to the goal, so one very
    /// cheap cell slows every long route. [`Grid::prepare`] makes up for that.
    ///
    /// # Errors
    /// If the cell is outside the grid, or the weight is finite and above 1,000,000.
    ///
    /// ```
    /// let mut grid = rookpath::Grid::new(4, 3)?;
    /// grid.set_weight(rookpath::Cell::new(1, 1), 2.5)?;
    /// assert!(grid.is_weighted());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn set_weight(&mut self, cell: Cell, weight: f64) -> Result<()> {
        self.cell(cell.x.into(), cell.y.into())?;
        let price = limits::weight_in_thousandths(weight)?;
        if price.is_some_and(|price| price != ONE) {
            self.weights.reserve(self.cell_count())?;
        }
        self.write(cell, price);
        Ok(())
    }

    /// Blocks the rectangle between two `(x, y)` corners, both included, clipped to the grid.
    ///
    /// ```
    /// let mut grid = rookpath::Grid::new(4, 3)?;
    /// grid.block_rectangle((1, 1), (-5, 0));
    /// assert_eq!(grid.free_count(), 8);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn block_rectangle(&mut self, corner: (i64, i64), opposite: (i64, i64)) {
        let clipped = |a: i64, b: i64, len: u32| a.min(b).max(0)..=a.max(b).min(i64::from(len) - 1);
        for y in clipped(corner.1, opposite.1, self.height) {
            for x in clipped(corner.0, opposite.0, self.width) {
                self.write(Cell::new(x as u32, y as u32), None);
            }
        }
    }

    /// Replaces the start and goal markers.
    ///
    /// # Errors
    /// If one is outside the grid.
    ///
    /// ```
    /// use rookpath::{Cell, Grid};
    /// let mut grid = Grid::new(4, 3)?;
    /// grid.set_markers(&[Cell::new(0, 0)], &[Cell::new(3, 2)])?;
    /// assert_eq!(grid.goals(), [Cell::new(3, 2)]);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn set_markers(&mut self, starts: &[Cell], goals: &[Cell]) -> Result<()> {
        let in_order = |cells: &[Cell]| -> Result<Vec<Cell>> {
            for cell in cells {
                self.locate("the marker ", cell.x.into(), cell.y.into())?;
            }
            let mut cells = crate::memory::copied(cells)?;
            cells.sort_unstable_by_key(Cell::reading_order);
            cells.dedup();
            Ok(cells)
        };
        (self.starts, self.goals) = (in_order(starts)?, in_order(goals)?);
        Ok(())
    }

    /// The one place where a cell changes. `None` blocks it.
    pub(super) fn write(&mut self, cell: Cell, price: Option<u32>) {
        let (x, y) = (cell.x as i32, cell.y as i32);
        if let Some(margin) = &mut self.margin {
            margin.set(y, x, false);
        }
        let old = self.open(cell).then(|| self.price(cell));
        if old == price {
            return;
        }
        self.index = Default::default();
        self.free = self.free + u64::from(price.is_some()) - u64::from(old.is_some());
        self.rows.set(y, x, price.is_some());
        self.columns.set(x, y, price.is_some());
        self.weights.set(self.offset(cell), price.unwrap_or(ONE));
    }
}
