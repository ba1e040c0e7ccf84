//! What a sweep keeps of each tile that it has touched.
//!
//! The keys that enter a tile decide all its others, and sweeping it again is quicker than fetching those
//! from memory. So they are kept only if they will be read all over the map.

use super::lanes::{Line, SIDE, Word};
use super::layout::{Layout, PITCH, SIDES};
use super::pool::Pool;
use super::scale::Width;
use crate::geometry::{Cell, Headings, Result, memory};
use crate::map::CellMap;
use crate::search::support::Tiles;

/// What is kept of a tile beside the keys that enter it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    Nothing,
    /// For each cell, the least key of ending there with one of these headings.
    Least(Headings),
    /// As [`Self::Least`]. Narrow keys go straight into a field, and are not kept by tile.
    Field(Headings),
    All,
}

pub(super) struct Tile {
    /// Its column and row among the tiles.
    pub(super) position: Cell,
    /// What it is queued under, or [`Tile::IDLE`].
    pub(super) priority: u64,
}

impl Tile {
    pub(super) const IDLE: u64 = u64::MAX;
}

#[derive(Default)]
pub(super) struct Store {
    /// For each position, the tile's index plus 1, or 0.
    directory: Tiles<u32>,
    pub(super) tiles: Vec<Tile>,
    /// The columns and rows of tiles.
    extent: [u32; 2],
    width: Width,
    /// For each tile, the keys that enter it by one of [`SIDES`] after another.
    entering: Pool,
    entering_lines: usize,
    kept: Pool,
    kept_lines: usize,
}

impl Store {
    pub(super) fn reset(
        &mut self,
        map: &CellMap,
        layout: Layout,
        kept: Option<Layout>,
        width: Width,
    ) -> Result<()> {
        self.extent = [map.width(), map.height()].map(|cells| (cells - 1).div_ceil(PITCH).max(1));
        self.width = width;
        self.entering_lines = SIDES.len() * layout.lines_per_side();
        self.kept_lines = SIDE * kept.map_or(0, Layout::squares);
        self.tiles.clear();
        self.entering.clear();
        self.kept.clear();
        self.directory.reset_to(self.extent, 1, 0)
    }

    /// The position of a tile that holds `cell`.
    #[inline(always)]
    pub(super) fn position_of(&self, cell: Cell) -> Cell {
        Cell::new(
            (cell.x / PITCH).min(self.extent[0] - 1),
            (cell.y / PITCH).min(self.extent[1] - 1),
        )
    }

    #[inline(always)]
    pub(super) fn has_position(&self, position: Cell) -> bool {
        position.x < self.extent[0] && position.y < self.extent[1]
    }

    /// The index of the tile at `position`, unless it is untouched.
    #[inline(always)]
    pub(super) fn find(&self, position: Cell) -> Option<usize> {
        (self.directory.get(position)?[0] as usize).checked_sub(1)
    }

    /// As [`Self::find`], and it takes the tile if need be.
    #[inline(always)]
    pub(super) fn touch(&mut self, position: Cell) -> Result<usize> {
        if let Some(index) = self.find(position) { Ok(index) } else { self.take(position) }
    }

    #[inline(never)]
    fn take(&mut self, position: Cell) -> Result<usize> {
        self.entering.add(self.entering_lines, self.width)?;
        if self.kept_lines > 0 {
            self.kept.add(self.kept_lines, self.width)?;
        }
        memory::push(&mut self.tiles, Tile { position, priority: Tile::IDLE })?;
        self.directory.touch(position)?[0] = self.tiles.len() as u32;
        Ok(self.tiles.len() - 1)
    }

    #[inline(always)]
    pub(super) fn entering<W: Word>(&self, tile: usize) -> &[Line<W>] {
        &self.entering.lines()[tile * self.entering_lines..][..self.entering_lines]
    }

    #[inline(always)]
    pub(super) fn entering_mut<W: Word>(&mut self, tile: usize) -> &mut [Line<W>] {
        &mut self.entering.lines_mut()[tile * self.entering_lines..][..self.entering_lines]
    }

    #[inline(always)]
    pub(super) fn kept<W: Word>(&self, tile: usize) -> &[Line<W>] {
        &self.kept.lines()[tile * self.kept_lines..][..self.kept_lines]
    }

    #[inline(always)]
    pub(super) fn kept_mut<W: Word>(&mut self, tile: usize) -> &mut [Line<W>] {
        &mut self.kept.lines_mut()[tile * self.kept_lines..][..self.kept_lines]
    }

    /// The least of the keys that `cell` has in its tiles, if any is finite. `key_in` gets a tile's index
    /// and the cell's offset in it.
    #[inline(always)]
    pub(super) fn least_copy<W: Word>(
        &self,
        cell: Cell,
        mut key_in: impl FnMut(usize, [usize; 2]) -> W,
    ) -> Option<u64> {
        let (last, mut least) = (self.position_of(cell), W::INFINITE);
        let [x, y] = [cell.x - last.x * PITCH, cell.y - last.y * PITCH];
        for up in 0..1 + u32::from(y == 0 && last.y > 0) {
            for left in 0..1 + u32::from(x == 0 && last.x > 0) {
                if let Some(tile) = self.find(Cell::new(last.x - left, last.y - up)) {
                    least = least.min(key_in(
                        tile,
                        [(x + left * PITCH) as usize, (y + up * PITCH) as usize],
                    ));
                }
            }
        }
        (least < W::INFINITE).then(|| least.widen())
    }
}
