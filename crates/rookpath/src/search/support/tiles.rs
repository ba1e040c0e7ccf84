//! A few values for each cell, in 8 × 8 tiles that are taken on first touch, so that a search's
//! memory and its clean-up grow with what it reaches and not with the grid.

use crate::geometry::{Cell, Heading, Result, memory};
use crate::map::CellMap;
use crate::model::State;

const SIDE: u32 = 8;
const AREA: usize = (SIDE * SIDE) as usize;

#[derive(Default)]
pub(crate) struct Tiles<T> {
    /// For each tile of the grid, its place in `pool` from 1, or 0.
    directory: Vec<u32>,
    /// The tiles in `pool`, by their place in `directory`.
    taken: Vec<u32>,
    pool: Vec<T>,
    across: u32,
    per_cell: usize,
    blank: T,
}

impl<T: Copy> Tiles<T> {
    /// Gives every cell of `map` `per_cell` values, all `blank`.
    pub(crate) fn reset(&mut self, map: &CellMap, per_cell: usize, blank: T) -> Result<()> {
        self.reset_to([map.width(), map.height()], per_cell, blank)
    }

    /// As [`Self::reset`], for a grid of any size.
    pub(crate) fn reset_to(
        &mut self,
        [width, height]: [u32; 2],
        per_cell: usize,
        blank: T,
    ) -> Result<()> {
        for tile in self.taken.drain(..) {
            self.directory[tile as usize] = 0;
        }
        self.pool.clear();
        (self.across, self.per_cell, self.blank) = (width.div_ceil(SIDE), per_cell, blank);
        let tiles = (self.across * height.div_ceil(SIDE)) as usize;
        if self.directory.len() < tiles {
            self.directory = memory::zeroed(tiles)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn tile(&self, cell: Cell) -> usize {
        (cell.y / SIDE * self.across + cell.x / SIDE) as usize
    }

    #[inline(always)]
    fn first(&self, place: u32, cell: Cell) -> usize {
        ((place as usize - 1) * AREA + (cell.y % SIDE * SIDE + cell.x % SIDE) as usize)
            * self.per_cell
    }

    /// A cell's values, unless its tile is untouched.
    #[inline(always)]
    pub(crate) fn get(&self, cell: Cell) -> Option<&[T]> {
        let place = self.directory[self.tile(cell)];
        (place != 0).then(|| &self.pool[self.first(place, cell)..][..self.per_cell])
    }

    /// Which of a cell's values is for `heading`, where it has 1, 4 or 8.
    #[inline(always)]
    pub(crate) fn slot(per_cell: usize, heading: Heading) -> usize {
        heading as usize * per_cell / Heading::ALL.len()
    }

    /// A state's value, unless its tile is untouched.
    #[inline(always)]
    pub(crate) fn of(&self, state: State) -> Option<T> {
        self.get(state.cell).map(|values| values[Self::slot(values.len(), state.heading)])
    }

    /// A cell's values, to change them.
    #[inline(always)]
    pub(crate) fn touch(&mut self, cell: Cell) -> Result<&mut [T]> {
        let tile = self.tile(cell);
        let place = match self.directory[tile] {
            0 => self.take(tile)?,
            place => place,
        };
        let first = self.first(place, cell);
        Ok(&mut self.pool[first..][..self.per_cell])
    }

    #[inline(never)]
    fn take(&mut self, tile: usize) -> Result<u32> {
        let len = AREA * self.per_cell;
        memory::reserve(&mut self.pool, len)?;
        memory::push(&mut self.taken, tile as u32)?;
        self.pool.resize(self.pool.len() + len, self.blank);
        self.directory[tile] = self.taken.len() as u32;
        Ok(self.directory[tile])
    }

    /// The cells of `map` that lie in touched tiles.
    pub(crate) fn cells(&self, map: &CellMap) -> impl Iterator<Item = Cell> + use<'_, T> {
        let (width, height) = (map.width(), map.height());
        self.taken.iter().flat_map(move |tile| {
            let (left, top) = (tile % self.across * SIDE, tile / self.across * SIDE);
            let row = move |y| (left..width.min(left + SIDE)).map(move |x| Cell::new(x, y));
            (top..height.min(top + SIDE)).flat_map(row)
        })
    }
}
