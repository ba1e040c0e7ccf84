//! A whole number, or none, for each cell.

use super::cell_map::CellMap;
use crate::geometry::{Cell, Result, memory};

/// The most numbers that are [lowered](Counts::lower) at once.
const LONGEST_ROW: usize = 16;

#[derive(Clone, Default)]
pub(crate) struct Counts {
    /// Each number plus 1, so that untouched memory means none.
    pub(crate) raw: Vec<u32>,
    /// The distance in `raw` to the cell below.
    pub(crate) down: usize,
    /// The distance in `raw` to the cell 64 to the right.
    across: usize,
}

impl Counts {
    /// None for every cell, row after row, with a border of unused slots all round.
    pub(crate) fn in_rows(map: &CellMap) -> Result<Self> {
        let down = map.width as usize + 1;
        Ok(Self {
            raw: memory::zeroed(down * (map.height as usize + 2) + LONGEST_ROW)?,
            down,
            across: 64,
        })
    }

    /// Makes it none for every cell, with a slot for each bit of the row plane from strip 0 on.
    pub(crate) fn reset_in_strips(&mut self, map: &CellMap) -> Result<()> {
        (self.down, self.across) = (64, 64 * map.rows.stride());
        memory::rezero(&mut self.raw, self.across * map.rows.strips() as usize)
    }

    #[inline(always)]
    pub(crate) fn place(&self, cell: Cell) -> usize {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (y + 1) * self.down + x / 64 * self.across + x % 64
    }

    /// Lowers the counts of a row of cells from `first` on, which are [in rows](Self::in_rows). Beyond the
    /// map's edge, the `numbers` must be `none`.
    #[inline(always)]
    pub(crate) fn lower(&mut self, first: Cell, numbers: &[u32; LONGEST_ROW], none: u32) {
        let place = self.place(first);
        let mut row: [u32; LONGEST_ROW] =
            *self.raw[place..].first_chunk().expect("there is room after the last row");
        for (raw, &number) in row.iter_mut().zip(numbers) {
            // A comparison here would be compiled to masked stores, which are slow on AMD's processors.
            let number = number | ((none - 1).wrapping_sub(number) as i32 >> 31) as u32;
            *raw = raw.wrapping_sub(1).min(number).wrapping_add(1);
        }
        self.raw[place..][..LONGEST_ROW].copy_from_slice(&row);
    }

    #[inline(always)]
    pub(crate) fn get(&self, cell: Cell) -> Option<u32> {
        self.raw[self.place(cell)].checked_sub(1)
    }
}
