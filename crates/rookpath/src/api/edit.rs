//! Changing a grid between queries. Changing one cell takes constant time.

use super::grid::Grid;
use crate::geometry::{Cell, Error, ErrorKind, Part, Result, limits, memory};
use crate::map::Frame;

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
    /// A search must assume the grid's lowest weight all the way to the goal, so one very cheap cell
    /// makes every route search a wider area.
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
        let changed = match limits::weight_in_thousandths(weight)? {
            Some(price) => self.map.unblock(cell, price)?,
            None => self.map.block(cell),
        };
        self.drop_indexes_if(changed);
        Ok(())
    }

    /// Multiplies a free cell's weight. Unlike [`Grid::set_weight`], it leaves a blocked cell blocked.
    ///
    /// # Errors
    /// If the cell is outside the grid, `factor` is not a positive number, or the weight would be above
    /// 1,000,000.
    ///
    /// ```
    /// # use rookpath::*;
    /// let mut grid = Grid::from_weights(2, 1, &[1.5, 0.0])?;
    /// (0..2).try_for_each(|x| grid.scale_weight(Cell::new(x, 0), 2.0))?;
    /// assert_eq!(grid, Grid::from_weights(2, 1, &[3.0, 0.0])?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn scale_weight(&mut self, cell: Cell, factor: f64) -> Result<()> {
        self.cell(cell.x.into(), cell.y.into())?;
        if !(factor > 0.0 && factor.is_finite()) {
            let cause =
                format!("the factor must be a positive number, not {}", Part::number(factor));
            return Err(Error::new(ErrorKind::InvalidValue, cause));
        }
        let changed = self.map.scale_weight(cell, factor)?;
        self.drop_indexes_if(changed);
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
        for y in clipped(corner.1, opposite.1, self.height()) {
            for x in clipped(corner.0, opposite.0, self.width()) {
                let changed = self.map.block(Cell::new(x as u32, y as u32));
                self.drop_indexes_if(changed);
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
                self.map.locate("the marker ", cell.x.into(), cell.y.into())?;
            }
            let mut cells = memory::copied(cells)?;
            cells.sort_unstable_by_key(Cell::reading_order);
            cells.dedup();
            Ok(cells)
        };
        (self.map.starts, self.map.goals) = (in_order(starts)?, in_order(goals)?);
        Ok(())
    }

    /// Places the grid in the world and returns its new frame. See [`Frame::origin`] for `origin`.
    ///
    /// # Errors
    /// If a number is not finite, or `resolution` is not positive.
    ///
    /// ```
    /// let mut grid = rookpath::Grid::new(4, 2)?;
    /// let frame = grid.set_frame(0.05, [-1.0, -1.0, 0.0])?;
    /// assert_eq!(grid.frame(), Some(frame));
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn set_frame(&mut self, resolution: f64, origin: [f64; 3]) -> Result<Frame> {
        Ok(*self.map.frame.insert(Frame::new(resolution, origin, self.height())?))
    }

    pub(super) fn drop_indexes_if(&mut self, changed: bool) {
        if changed {
            self.indexes = Default::default();
        }
    }
}
