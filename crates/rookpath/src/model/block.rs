//! The move model for 16 × 16 cells at once, as bits.

use super::rules::Neighbourhood;
use crate::geometry::{Cell, Heading};
use crate::map::CellMap;

/// A bit for each cell of a block, a *line* in each item. The lines of a heading lie across it: they
/// are columns for east and west, and rows for all others.
pub(crate) type Lines = [u16; Block::SIDE];

pub(crate) struct Block {
    /// The [entries](Self::entries) in each straight direction, clockwise from north.
    straight: [Lines; 4],
    /// Those to the west and to the east by rows, for diagonal steps.
    across: [Lines; 2],
    neighbourhood: Neighbourhood,
}

impl Block {
    pub(crate) const SIDE: usize = 16;

    #[inline(always)]
    pub(super) fn new(
        map: &CellMap,
        origin @ Cell { x, y }: Cell,
        neighbourhood: Neighbourhood,
        reversed: bool,
    ) -> Self {
        let (rows, columns) = (map.rows().window(y, x), map.columns().window(x, y));
        let (mut straight, mut across) = ([rows, columns, rows, columns], [rows; 2]);
        if map.traits().closed_steps {
            use Heading::*;
            let ([north, east, south, west], at) = (&mut straight, (map, origin, reversed));
            close(north, at, North, false);
            close(east, at, East, true);
            close(south, at, South, false);
            close(west, at, West, true);
            if neighbourhood != Neighbourhood::Straight {
                close(&mut across[0], at, West, false);
                close(&mut across[1], at, East, false);
            }
        }
        Self { straight, across, neighbourhood }
    }

    /// The cells that a mover can step into in a straight `direction`, from a free cell of the block.
    #[inline(always)]
    pub(crate) fn entries(&self, direction: Heading) -> &Lines {
        &self.straight[direction as usize / 2]
    }

    /// As [`Self::entries`] for each diagonal, clockwise from north-east. Inlined, it would not be vector code.
    #[inline(never)]
    pub(crate) fn diagonal_entries(&self) -> [Lines; 4] {
        let ([north, _, south, _], [west, east]) = (&self.straight, &self.across);
        let either = if self.neighbourhood == Neighbourhood::CutCorners { u16::MAX } else { 0 };
        let entries = |across: &Lines, down: &Lines, dx, dy| {
            let (first_down, first_across) = (moved(*down, dx, 0), moved(*across, 0, dy));
            std::array::from_fn(|line| {
                // The two ways round by straight steps: one ends across, and the other up or down.
                let [one, other] =
                    [first_down[line] & across[line], first_across[line] & down[line]];
                one & other | (one | other) & either
            })
        };
        [
            entries(east, north, 1, -1),
            entries(east, south, 1, 1),
            entries(west, south, -1, 1),
            entries(west, north, -1, -1),
        ]
    }

    /// Whether every cell that can be entered in a straight direction can in the opposite one too.
    #[inline(always)]
    pub(crate) fn is_two_way(&self) -> bool {
        let [north, east, south, west] = &self.straight;
        north == south && east == west
    }
}

/// Takes the closed steps out of the `entries` in a straight `direction`, which are by rows or `by_columns`.
#[inline(always)]
fn close(
    entries: &mut Lines,
    (map, Cell { x, y }, reversed): (&CellMap, Cell, bool),
    direction: Heading,
    by_columns: bool,
) {
    // A reversed step into a cell is the map's step out of it.
    let (exit, (dx, dy)) =
        (if reversed { direction.opposite() } else { direction }, direction.offset());
    let Some(set) = map.closed_toward(exit) else { return };
    let closed = match (by_columns, reversed) {
        (true, true) => set.columns.window(x, y),
        (false, true) => set.rows.window(y, x),
        (true, false) => moved(set.columns.window(x, y), dy, dx),
        (false, false) => moved(set.rows.window(y, x), dx, dy),
    };
    for (entries, closed) in entries.iter_mut().zip(closed) {
        *entries &= !closed;
    }
}

/// Each bit moved by -1, 0 or 1 places along its line, and by as many lines.
#[inline(always)]
fn moved(lines: Lines, along: i32, across: i32) -> Lines {
    let mut result = [0; Block::SIDE];
    match across {
        0 => result = lines,
        1 => result[1..].copy_from_slice(&lines[..Block::SIDE - 1]),
        _ => result[..Block::SIDE - 1].copy_from_slice(&lines[1..]),
    }
    for line in &mut result {
        *line = *line << u32::from(along > 0) >> u32::from(along < 0);
    }
    result
}
