//! What plans go by: the size of a map, and a glance at its walls.

use crate::geometry::Cell;
use crate::map::CellMap;
use crate::search::engines::corner::straight::nodes_in_word;

/// Somewhat less than the work of a flood over the whole map.
#[inline]
pub(super) fn work_limit(map: &CellMap) -> u64 {
    /// On a small map, a search of some ten microseconds ends sooner than a second one is set up.
    const LEAST: u64 = 1000;
    const CELLS_PER_UNIT: u64 = 24;
    LEAST + map.cell_count() as u64 / CELLS_PER_UNIT
}

/// The cells of the row span and the column span through a free `cell`.
#[inline]
pub(super) fn cells_in_line(map: &CellMap, cell: Cell) -> u64 {
    let (x, y) = (cell.x as i32, cell.y as i32);
    [map.rows().span(y, x), map.columns().span(x, y)]
        .iter()
        .map(|span| (span.1 - span.0 + 1) as u64)
        .sum()
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Walls {
    /// They leave room, and have few corners.
    Sparse,
    /// They leave room, but the corner search meets a node every few cells.
    Noise,
    /// They leave corridors one cell wide, where a sweep's lanes are idle and its passes many.
    Corridors,
    /// The same, but most cells are free, and so there are many ways round.
    Lattice,
}

impl Walls {
    /// What a few words of cells between two places look like. A wrong guess only costs time.
    pub(super) fn between(map: &CellMap, from: Cell, to: Cell) -> Self {
        const SAMPLES: u32 = 8;
        Self::in_words(
            map,
            (0..=SAMPLES).map(|sample| {
                let between = |from: u32, to: u32| {
                    ((from * (SAMPLES - sample) + to * sample) / SAMPLES) as i32
                };
                (between(from.y, to.y), between(from.x, to.x) / 64)
            }),
        )
    }

    /// What the whole map looks like.
    pub(super) fn all_over(map: &CellMap) -> Self {
        Self::in_words(map, map.rows().lines_and_strips())
    }

    /// `words` are rows and strips.
    fn in_words(map: &CellMap, words: impl Iterator<Item = (i32, i32)>) -> Self {
        /// With more free cells for each node of the corner search, walls are sparse.
        const MOST_CELLS_PER_NODE: u64 = 4;
        /// With more for each free square of two by two, they leave corridors.
        const MOST_CELLS_PER_OPEN_SQUARE: u64 = 8;
        /// Of the 128 cells in a word and the one below it. A maze has half of them free.
        const LEAST_FREE_OF_LATTICE: u64 = 80;
        let (rows, ones) = (map.rows(), |word: u64| u64::from(word.count_ones()));
        let (mut count, mut cells, mut cells_below, mut nodes, mut open_squares) = (0, 0, 0, 0, 0);
        for (y, strip) in words {
            let (own, below) = (rows.word(y, strip), rows.word(y + 1, strip));
            (count, cells, cells_below) = (count + 1, cells + ones(own), cells_below + ones(below));
            nodes += nodes_in_word(rows, y, strip).map(ones).iter().sum::<u64>();
            open_squares += ones(own & below & (own & below) >> 1);
        }
        match cells < MOST_CELLS_PER_NODE * nodes {
            true if cells < MOST_CELLS_PER_OPEN_SQUARE * open_squares => Self::Noise,
            true if cells + cells_below > LEAST_FREE_OF_LATTICE * count => Self::Lattice,
            true => Self::Corridors,
            false => Self::Sparse,
        }
    }
}
