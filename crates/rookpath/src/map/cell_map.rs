//! A map's cells, markers and frame, and changing them.

use super::diagonals::{DiagonalSteps, Diagonals};
use super::frame::Frame;
use super::plane::Plane;
use super::restrictions::Sets;
use super::terrain::Terrain;
use super::weights::{PriceSummary, Weights};
use crate::geometry::{Cell, Error, ErrorKind, ONE, Part, Result, limits, memory, message};

#[derive(Clone)]
pub(crate) struct CellMap {
    pub(super) width: u32,
    pub(super) height: u32,
    /// A set bit is a free cell.
    pub(super) rows: Plane,
    /// `rows`, transposed.
    pub(super) columns: Plane,
    pub(super) diagonals: Diagonals,
    /// A set bit is a cell that only a clearance blocks.
    pub(super) margin: Option<Plane>,
    /// A set bit is a cell that is blocked because its map does not know it. Only pictures and errors tell.
    pub(crate) unknown: Option<Plane>,
    pub(super) weights: Weights,
    pub(super) free: u64,
    /// For each straight heading, the cells whose step that way is closed.
    pub(super) closed: Sets<4>,
    pub(super) no_turn: Sets<1>,
    /// Whether each cell stands for the position of a mover that covers several.
    pub(crate) has_large_mover: bool,
    /// The markers, in reading order.
    pub(crate) starts: Vec<Cell>,
    pub(crate) goals: Vec<Cell>,
    pub(crate) frame: Option<Frame>,
}

/// What a map has beyond free and blocked cells. Every engine and bound destructures this without
/// `..`, so that a new trait does not compile until each has said whether it can honour it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MapTraits {
    /// Whether any free cell's weight is not 1.
    pub(crate) weighted: bool,
    pub(crate) closed_steps: bool,
    pub(crate) no_turn_cells: bool,
}

impl CellMap {
    #[inline]
    pub(crate) fn width(&self) -> u32 {
        self.width
    }

    #[inline]
    pub(crate) fn height(&self) -> u32 {
        self.height
    }

    pub(crate) fn free_count(&self) -> u64 {
        self.free
    }

    #[inline]
    pub(crate) fn traits(&self) -> MapTraits {
        MapTraits {
            weighted: self.weights.unusual() > 0,
            closed_steps: !self.closed.is_empty(),
            no_turn_cells: !self.no_turn.is_empty(),
        }
    }

    /// What a cell holds, or `None` outside the map.
    #[inline]
    pub(crate) fn terrain(&self, cell: Cell) -> Option<Terrain> {
        self.contains(cell).then(|| {
            if self.open(cell) {
                Terrain::Free(f64::from(self.price(cell)) / f64::from(ONE))
            } else if self.margin.as_ref().is_some_and(|margin| margin.has(cell)) {
                Terrain::Margin
            } else {
                Terrain::Blocked
            }
        })
    }

    /// Whether a cell on the map is unknown space.
    pub(crate) fn is_unknown(&self, cell: Cell) -> bool {
        self.unknown.as_ref().is_some_and(|unknown| unknown.has(cell))
    }

    /// Whether a cell is on the map and free.
    #[inline]
    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && self.open(cell)
    }

    /// The cell at signed coordinates. If it is outside, `role` is at the head of the message.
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
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Whether a cell on the grid, or one step outside it, is free.
    #[inline]
    pub(crate) fn open(&self, cell: Cell) -> bool {
        self.rows.has(cell)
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

    /// The prices of `N` cells from `first` to the right. Those beyond the edge are other cells' or 1.
    #[inline(always)]
    pub(crate) fn prices<const N: usize>(&self, first: Cell) -> [u32; N] {
        self.weights.run(self.offset(first))
    }

    pub(crate) fn price_summary(&self) -> PriceSummary {
        self.weights.summary(self.free)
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

    /// The diagonal steps that the blocked cells allow.
    #[inline]
    pub(crate) fn diagonal_steps(&self, cuts_corners: bool) -> Result<DiagonalSteps<'_>> {
        self.diagonals.steps(&self.rows, cuts_corners)
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::in_reading_order(self.width, self.height)
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            rows: self.rows.try_clone()?,
            columns: self.columns.try_clone()?,
            diagonals: self.diagonals.clone(),
            margin: self.margin.as_ref().map(Plane::try_clone).transpose()?,
            unknown: self.unknown.as_ref().map(Plane::try_clone).transpose()?,
            weights: self.weights.try_clone()?,
            closed: self.closed.try_clone()?,
            no_turn: self.no_turn.try_clone()?,
            starts: memory::copied(&self.starts)?,
            goals: memory::copied(&self.goals)?,
            ..*self
        })
    }

    /// Frees a cell at a price in thousandths. Returns whether a route could tell the difference.
    pub(crate) fn unblock(&mut self, cell: Cell, price: u32) -> Result<bool> {
        if price != ONE {
            self.weights.reserve(self.cell_count())?;
        }
        Ok(self.write(cell, Some(price)))
    }

    /// Multiplies a cell's weight by a positive `factor`, if it is free. Returns whether that changed it.
    pub(crate) fn scale_weight(&mut self, cell: Cell, factor: f64) -> Result<bool> {
        if !self.open(cell) {
            return Ok(false);
        }
        let price = limits::scaled_price(self.price(cell), factor);
        self.unblock(cell, price.map_err(|error| error.and(message![", at ", cell]))?)
    }

    /// Blocks a cell. Returns whether it was free.
    pub(crate) fn block(&mut self, cell: Cell) -> bool {
        self.write(cell, None)
    }

    /// The one place where a cell changes.
    fn write(&mut self, cell: Cell, price: Option<u32>) -> bool {
        let (x, y) = (cell.x as i32, cell.y as i32);
        for cause in [&mut self.margin, &mut self.unknown].into_iter().flatten() {
            cause.set(y, x, false);
        }
        let old = self.open(cell).then(|| self.price(cell));
        if old == price {
            return false;
        }
        self.free = self.free + u64::from(price.is_some()) - u64::from(old.is_some());
        self.rows.set(y, x, price.is_some());
        self.columns.set(x, y, price.is_some());
        if old.is_some() != price.is_some() {
            self.diagonals.forget(cell);
        }
        self.weights.set(self.offset(cell), price.unwrap_or(ONE));
        true
    }
}

impl PartialEq for CellMap {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
            && (&self.closed, &self.no_turn) == (&other.closed, &other.no_turn)
            && (&self.starts, &self.goals, self.frame) == (&other.starts, &other.goals, other.frame)
            && self.cells().all(|cell| self.terrain(cell) == other.terrain(cell))
    }
}
