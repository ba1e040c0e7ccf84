//! The grid: a map, and the indexes that were prepared for it.

use std::fmt;

use crate::geometry::{Budget, Cell, Result};
use crate::map::{CellMap, Frame, Regions, Terrain};
use crate::search::Indexes;

/// A rectangle of cells, each blocked or free with a weight.
///
/// Build one from text, a closure or a slice, and edit it freely between queries.
///
/// ```
/// use rookpath::{Cell, Grid};
/// let mut grid = Grid::new(4, 3)?;
/// grid.block(Cell::new(1, 1))?;
/// assert_eq!(grid.free_count(), 11);
/// # Ok::<(), rookpath::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) map: CellMap,
    /// What was prepared for the cells as they are now.
    pub(crate) indexes: Indexes,
}

impl Grid {
    pub(crate) fn unprepared(map: CellMap) -> Self {
        Self { map, indexes: Indexes::default() }
    }

    /// The number of columns.
    ///
    /// ```
    /// assert_eq!(rookpath::Grid::new(4, 3)?.width(), 4);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    #[inline]
    pub fn width(&self) -> u32 {
        self.map.width()
    }

    /// The number of rows.
    ///
    /// ```
    /// assert_eq!(rookpath::Grid::new(4, 3)?.height(), 3);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    #[inline]
    pub fn height(&self) -> u32 {
        self.map.height()
    }

    /// The cell at signed coordinates.
    ///
    /// # Errors
    /// [`ErrorKind::Outside`](crate::ErrorKind::Outside) if it is not on the grid. A negative coordinate never wraps around.
    ///
    /// ```
    /// let grid = rookpath::Grid::new(4, 3)?;
    /// assert_eq!(grid.cell(3, 2)?, rookpath::Cell::new(3, 2));
    /// assert!(grid.cell(-1, 2).is_err());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn cell(&self, x: i64, y: i64) -> Result<Cell> {
        self.map.locate("the position ", x, y)
    }

    /// What a cell holds, or `None` outside the grid.
    ///
    /// ```
    /// use rookpath::{Cell, Grid, Terrain};
    /// assert_eq!(Grid::new(4, 3)?.terrain(Cell::new(0, 0)), Some(Terrain::Free(1.0)));
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        self.map.terrain(cell)
    }

    /// Whether a cell is on the grid and free.
    ///
    /// ```
    /// use rookpath::{Cell, Grid};
    /// let grid = Grid::from_walls(2, 1, &[false, true])?;
    /// assert!(grid.is_free(Cell::new(0, 0)) && !grid.is_free(Cell::new(1, 0)));
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.map.is_free(cell)
    }

    /// The number of free cells.
    ///
    /// ```
    /// assert_eq!(rookpath::Grid::from_walls(2, 1, &[false, true])?.free_count(), 1);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn free_count(&self) -> u64 {
        self.map.free_count()
    }

    /// Whether any free cell's weight is not 1.
    ///
    /// ```
    /// assert!(rookpath::Grid::from_weights(2, 1, &[1.0, 4.0])?.is_weighted());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    #[inline]
    pub fn is_weighted(&self) -> bool {
        self.map.traits().weighted
    }

    /// The start markers, in reading order. A query with no start uses them.
    ///
    /// ```
    /// assert!(rookpath::Grid::new(4, 3)?.starts().is_empty());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn starts(&self) -> &[Cell] {
        &self.map.starts
    }

    /// The goal markers, in reading order. A query with no goal uses them.
    ///
    /// ```
    /// assert!(rookpath::Grid::new(4, 3)?.goals().is_empty());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn goals(&self) -> &[Cell] {
        &self.map.goals
    }

    /// Where the grid lies in the world, if it has a resolution and an origin.
    ///
    /// ```
    /// assert!(rookpath::Grid::new(4, 3)?.frame().is_none());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn frame(&self) -> Option<Frame> {
        self.map.frame
    }

    /// Counts the groups of free cells that straight steps join, if they are open either way. No route leaves its group.
    ///
    /// # Errors
    /// If memory runs out.
    ///
    /// ```
    /// let grid = rookpath::Grid::from_walls(3, 1, &[false, true, false])?;
    /// assert_eq!(grid.count_regions()?, 2);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn count_regions(&self) -> Result<u64> {
        Ok(Regions::new(&self.map, &mut Budget::new(None))?.count())
    }

    /// As `clone`, which like that of any Rust type aborts if memory runs out.
    ///
    /// # Errors
    /// If memory runs out.
    ///
    /// ```
    /// let grid = rookpath::Grid::new(4, 3)?;
    /// assert_eq!(grid.try_clone()?, grid);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { map: self.map.try_clone()?, indexes: self.indexes.clone() })
    }
}

/// Grids are equal when their cells, closed steps, cells without turns, markers and frames are, prepared or not.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.map == other.map
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("free", &self.free_count())
            .field("weighted", &self.is_weighted())
            .finish_non_exhaustive()
    }
}
