//! The grid: what is free, what it weighs, and where it lies in the world.

mod build;
mod cell;
mod clearance;
pub(crate) mod counts;
mod edit;
mod frame;
pub(crate) mod nearest;
pub(crate) mod plane;
pub(crate) mod regions;
mod weights;

use std::fmt;

pub(crate) use build::GridBuilder;
pub use cell::{Cell, Terrain};
pub use clearance::Shape;
pub use frame::Frame;
use plane::Plane;
use weights::Weights;

use crate::error::{Error, ErrorKind, Result};
use crate::limits::ONE;
use crate::message::{Part, message};
use crate::search::index::Index;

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
    width: u32,
    height: u32,
    /// A set bit is a free cell.
    rows: Plane,
    /// `rows`, transposed.
    columns: Plane,
    margin: Option<Plane>,
    weights: Weights,
    free: u64,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    frame: Option<Frame>,
    /// What was prepared for the cells as they are now.
    pub(crate) index: Index,
}

impl Grid {
    /// The number of columns.
    ///
    /// ```
    /// assert_eq!(rookpath::Grid::new(4, 3)?.width(), 4);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    ///
    /// ```
    /// assert_eq!(rookpath::Grid::new(4, 3)?.height(), 3);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The cell at signed coordinates.
    ///
    /// # Errors
    /// [`ErrorKind::Outside`] if it is not on the grid. A negative coordinate never wraps around.
    ///
    /// ```
    /// let grid = rookpath::Grid::new(4, 3)?;
    /// assert_eq!(grid.cell(3, 2)?, rookpath::Cell::new(3, 2));
    /// assert!(grid.cell(-1, 2).is_err());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn cell(&self, x: i64, y: i64) -> Result<Cell> {
        self.locate("the position ", x, y)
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
        self.contains(cell).then(|| {
            if self.open(cell) {
                Terrain::Free(f64::from(self.price(cell)) / f64::from(ONE))
            } else if self.margin.as_ref().is_some_and(|m| m.get(cell.y as i32, cell.x as i32)) {
                Terrain::Margin
            } else {
                Terrain::Blocked
            }
        })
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
        self.contains(cell) && self.open(cell)
    }

    /// The number of free cells.
    ///
    /// ```
    /// assert_eq!(rookpath::Grid::from_walls(2, 1, &[false, true])?.free_count(), 1);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn free_count(&self) -> u64 {
        self.free
    }

    /// Whether any free cell's weight is not 1.
    ///
    /// ```
    /// assert!(rookpath::Grid::from_weights(2, 1, &[1.0, 4.0])?.is_weighted());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    #[inline]
    pub fn is_weighted(&self) -> bool {
        self.weights.unusual() > 0
    }

    /// The start markers, in reading order. A query with no start uses them.
    ///
    /// ```
    /// assert!(rookpath::Grid::new(4, 3)?.starts().is_empty());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn starts(&self) -> &[Cell] {
        &self.starts
    }

    /// The goal markers, in reading order. A query with no goal uses them.
    ///
    /// ```
    /// assert!(rookpath::Grid::new(4, 3)?.goals().is_empty());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// Where the grid lies in the world, if it has a resolution and an origin.
    ///
    /// ```
    /// assert!(rookpath::Grid::new(4, 3)?.frame().is_none());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn frame(&self) -> Option<Frame> {
        self.frame
    }

    /// As [`Self::cell`], with `role` at the head of the message.
    #[inline]
    pub(crate) fn locate(&self, role: &str, x: i64, y: i64) -> Result<Cell> {
        if (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y) {
            return Ok(Cell::new(x as u32, y as u32));
        }
        let size = Part::Size(self.width.into(), self.height.into());
        let cause = message![role, Part::Position(x, y), " is outside a grid ", size];
        Err(Error::new(ErrorKind::Outside { x, y }, cause))
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Whether a cell on the grid, or one step outside it, is free.
    #[inline]
    pub(crate) fn open(&self, cell: Cell) -> bool {
        self.rows.get(cell.y as i32, cell.x as i32)
    }

    #[inline]
    pub(crate) fn cell_count(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// A cell's number in reading order.
    #[inline]
    pub(crate) fn offset(&self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    /// A cell's weight in thousandths.
    #[inline]
    pub(crate) fn price(&self, cell: Cell) -> u32 {
        self.weights.get(self.offset(cell))
    }

    /// A lower bound on [`Self::price`] over the free cells.
    pub(crate) fn price_floor(&self) -> u32 {
        self.weights.floor(self.free)
    }

    #[inline]
    pub(crate) fn rows(&self) -> &Plane {
        &self.rows
    }

    #[inline]
    pub(crate) fn columns(&self) -> &Plane {
        &self.columns
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }
}

/// Grids are equal when their cells, markers and frames are, prepared or not.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
            && (&self.starts, &self.goals, self.frame) == (&other.starts, &other.goals, other.frame)
            && self.cells().all(|cell| self.terrain(cell) == other.terrain(cell))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("free", &self.free)
            .field("weighted", &self.is_weighted())
            .finish_non_exhaustive()
    }
}
