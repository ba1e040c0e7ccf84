//! The move model for 16 × 16 cells at once, as bits.

use super::rules::Neighbourhood;
use crate::geometry::{Cell, Heading};
use crate::map::CellMap;

/// A bit for each cell of a block, a *line* in each item. The lines of a heading lie across it: they
/// are columns for east and west, and rows for all others.
pub(crate) type Lines = [u16; Block::SIDE];

pub(crate) struct Block<'a> {
    map: &'a CellMap,
    origin: Cell,
    /// The free cells.
    rows: Lines,
    columns: Lines,
    neighbourhood: Neighbourhood,
    /// As in the move model.
    reversed: bool,
    has_no_turn_cells: bool,
}

impl<'a> Block<'a> {
    pub(crate) const SIDE: usize = 16;

    #[inline(always)]
    pub(super) fn new(
        map: &'a CellMap,
        origin @ Cell { x, y }: Cell,
        neighbourhood: Neighbourhood,
        [reversed, has_no_turn_cells]: [bool; 2],
    ) -> Self {
        let (rows, columns) = (map.rows().window(y, x), map.columns().window(x, y));
        Self { map, origin, rows, columns, neighbourhood, reversed, has_no_turn_cells }
    }

    /// The cells that a mover can step into on `direction`, from a free cell of the block.
    #[inline(always)]
    pub(crate) fn entries(&self, direction: Heading) -> Lines {
        if !direction.is_diagonal() {
            return self.straight_entries(direction, direction.is_horizontal());
        }
        let (dx, dy) = direction.offset();
        let across =
            self.straight_entries([Heading::West, Heading::East][usize::from(dx > 0)], false);
        let down =
            self.straight_entries([Heading::North, Heading::South][usize::from(dy > 0)], false);
        // The two ways round by straight steps: the one that ends across, and the one that ends up or down.
        let mut entries = across;
        for (line, entries) in entries.iter_mut().enumerate() {
            let first_down = if dx > 0 { down[line] << 1 } else { down[line] >> 1 };
            let first_across = across.get(line.wrapping_sub(dy as usize)).copied().unwrap_or(0);
            let [one, other] = [first_down & across[line], first_across & down[line]];
            *entries = match self.neighbourhood {
                Neighbourhood::CutCorners => one | other,
                _ => one & other,
            };
        }
        entries
    }

    /// Whether every cell that can be entered in a straight direction can in the opposite one too.
    #[inline(always)]
    pub(crate) fn is_two_way(&self) -> bool {
        !self.map.traits().closed_steps
            || self.entries(Heading::North) == self.entries(Heading::South)
                && self.entries(Heading::West) == self.entries(Heading::East)
    }

    /// As [`Self::entries`] for a straight `direction`, by rows or `by_columns`.
    #[inline(always)]
    fn straight_entries(&self, direction: Heading, by_columns: bool) -> Lines {
        let (Cell { x, y }, (dx, dy)) = (self.origin, direction.offset());
        let mut entries = if by_columns { self.columns } else { self.rows };
        // A reversed step into a cell is the map's step out of it.
        let exit = if self.reversed { direction.opposite() } else { direction };
        let Some(set) = self.map.closed_toward(exit) else { return entries };
        let closed = match (by_columns, self.reversed) {
            (true, true) => set.columns.window(x, y),
            (false, true) => set.rows.window(y, x),
            (true, false) => moved(set.columns.window(x, y), dy, dx),
            (false, false) => moved(set.rows.window(y, x), dx, dy),
        };
        for (entries, closed) in entries.iter_mut().zip(closed) {
            *entries &= !closed;
        }
        entries
    }

    /// The cells where a mover that stands there may turn, in the lines of a heading.
    #[inline(always)]
    pub(crate) fn bends(&self, heading: Heading) -> Lines {
        let Cell { x, y } = self.origin;
        let mut lines = match self.map.no_turn_cells().filter(|_| self.has_no_turn_cells) {
            None => [0; Self::SIDE],
            Some(set) if heading.is_horizontal() => set.columns.window(x, y),
            Some(set) => set.rows.window(y, x),
        };
        for line in &mut lines {
            *line = !*line;
        }
        lines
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
