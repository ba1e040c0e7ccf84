//! The move model for 16 × 16 cells at once, as bits.

use super::rules::Neighbourhood;
use crate::geometry::{Cell, Heading};
use crate::map::CellMap;

/// A bit for each cell of a block, a *line* in each item. The lines of a heading lie across it: they
/// are columns for east and west, and rows for all others.
pub(crate) type Lines = [u16; Block::SIDE];

pub(crate) struct Block {
    /// The free cells.
    rows: Lines,
    columns: Lines,
    neighbourhood: Neighbourhood,
}

impl Block {
    pub(crate) const SIDE: usize = 16;

    #[inline(always)]
    pub(super) fn new(map: &CellMap, Cell { x, y }: Cell, neighbourhood: Neighbourhood) -> Self {
        Self { rows: map.rows().window(y, x), columns: map.columns().window(x, y), neighbourhood }
    }

    /// The cells that a mover can step into on `heading`, from a free cell of the block.
    #[inline(always)]
    pub(crate) fn entries(&self, heading: Heading) -> Lines {
        if !heading.is_diagonal() {
            return if heading.is_horizontal() { self.columns } else { self.rows };
        }
        let (dx, dy) = heading.offset();
        let mut entries = self.rows;
        for (y, entries) in entries.iter_mut().enumerate() {
            let beside = if dx > 0 { *entries << 1 } else { *entries >> 1 };
            let behind = self.rows.get(y.wrapping_sub(dy as usize)).copied().unwrap_or(0);
            *entries &= match self.neighbourhood {
                Neighbourhood::CutCorners => beside | behind,
                _ => beside & behind,
            };
        }
        entries
    }

    /// The cells where a mover that stands there may turn, in the lines of a heading. No map has others.
    #[inline(always)]
    pub(crate) fn bends(&self, _: Heading) -> Lines {
        [u16::MAX; Self::SIDE]
    }
}
