//! Where a tile has its keys.
//!
//! A tile has 16 × 16 cells, and shares its outer rows and columns with its neighbours. So every step
//! lies within some tile, and a tile can be swept by itself. A shared cell has a key in each of its
//! tiles, and the least of them counts.

use super::lanes::{LAST, SIDE};
use super::scale::Scale;
use crate::geometry::{Cell, Heading};
use crate::model::MoveModel;

/// The cells from one tile to the next.
pub(super) const PITCH: u32 = LAST as u32;
/// The ways in which a route can cross from one tile to the next.
pub(super) const SIDES: [Heading; 4] =
    [Heading::North, Heading::East, Heading::South, Heading::West];

/// A heading's square of keys is in the lines that lie across it: columns for east and west, and rows
/// for all others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    /// One square by rows, where turns add nothing to a key and all cells allow them.
    Cells,
    /// For each of so many headings, the best ways to *stand* on a cell facing so.
    Headings(usize),
    /// As [`Self::Headings`], for a mover that can cross between tiles backward too.
    Reversing(usize),
    /// The lesser of those for north and south, and for east and west.
    Axes,
    /// For each of four headings, the best ways to *end a run* on a cell. The runs that cross between
    /// tiles are told apart by so many ages.
    Runs(usize),
}

impl Layout {
    pub(super) fn new(moves: &MoveModel, scale: &Scale) -> Self {
        match (moves.run_steps(), moves.neighbourhood().headings().iter().count()) {
            ((least, most), _) if !moves.is_unlimited() => {
                Self::Runs(most.unwrap_or(least + 1) as usize)
            }
            _ if scale.turn == 0 && !moves.has_no_turn_cells() => Self::Cells,
            (_, count) if moves.can_reverse() => Self::Reversing(count),
            (_, count) => Self::Headings(count),
        }
    }

    #[inline(always)]
    pub(super) fn squares(self) -> usize {
        match self {
            Self::Cells => 1,
            Self::Headings(count) | Self::Reversing(count) => count,
            Self::Axes => 2,
            Self::Runs(_) => 4,
        }
    }

    /// The lines of keys that cross each side: one for each heading that leads over it, or each age.
    #[inline(always)]
    pub(super) fn lines_per_side(self) -> usize {
        match self {
            Self::Headings(8) => 3,
            Self::Reversing(count) => count - 2,
            Self::Runs(ages) => ages,
            _ => 1,
        }
    }

    #[inline(always)]
    pub(super) fn square_of(self, heading: Heading) -> usize {
        match self {
            Self::Axes => usize::from(heading.is_horizontal()),
            _ => heading as usize * self.squares() / Heading::ALL.len(),
        }
    }

    /// The line and the lane that hold the key of a cell in the tile.
    #[inline(always)]
    pub(super) fn place(self, [x, y]: [usize; 2], heading: Heading) -> (usize, usize) {
        let first = self.square_of(heading) * SIDE;
        if heading.is_horizontal() && self != Self::Cells { (first + x, y) } else { (first + y, x) }
    }
}

/// The top left cell of the tile in this column and row of tiles.
#[inline(always)]
pub(super) fn origin_of(position: Cell) -> Cell {
    Cell::new(position.x * PITCH, position.y * PITCH)
}

/// Those of `cells`, which are in reading order, that lie in the tile at `origin`, as offsets from it.
#[inline(always)]
pub(super) fn cells_in_tile(cells: &[Cell], origin: Cell) -> impl Iterator<Item = [usize; 2]> {
    let mut rest = cells;
    let mut next = origin.reading_order();
    std::iter::from_fn(move || {
        loop {
            rest = &rest[rest.partition_point(|cell| cell.reading_order() < next)..];
            let cell = rest.first().filter(|cell| cell.y <= origin.y + PITCH)?;
            if (origin.x..=origin.x + PITCH).contains(&cell.x) {
                next = (cell.y, cell.x + 1);
                return Some([cell.x - origin.x, cell.y - origin.y].map(|offset| offset as usize));
            }
            next = (cell.y + u32::from(cell.x > origin.x), origin.x);
        }
    })
}
