//! The flood: fewest turns on four headings, 64 cells at a time.
//!
//! A *span* is an unbroken stretch of free cells in a row or a column. The sources' spans are at
//! level 0, and a span that crosses one of level k is at level k + 1 unless it is lower already. A
//! span's level is the fewest turns between it and a source. Row spans fill by carries within a word,
//! and column spans word by word, both in the layout of the grid's row plane.

use crate::error::Result;
use crate::grid::plane::Plane;
use crate::grid::{Cell, Grid};
use crate::memory;

const ROW: usize = 0;
const COLUMN: usize = 1;

/// The cells that spans of one direction have reached.
#[derive(Default)]
struct Layer {
    /// For each word, each cell's level modulo 3, plus 1, in two bits; 0 where it is unreached.
    /// Crossing spans differ by at most one level, so that is enough to tell which way is down.
    codes: Vec<[u64; 2]>,
    /// The cells of the newest level, word by word.
    front: Vec<(u32, u64)>,
}

#[derive(Default)]
pub(crate) struct Flood {
    layers: [Layer; 2],
    /// The fronts of the level before.
    seeds: [Vec<(u32, u64)>; 2],
    /// Gathers the new column cells of each word, so that a word is in a front once.
    gathered: Vec<u64>,
    level: u32,
}

impl Flood {
    /// Floods level 0.
    #[inline(always)]
    pub(crate) fn start(&mut self, grid: &Grid, sources: &[Cell]) -> Result<()> {
        let words = grid.rows().words().len();
        memory::rezero(&mut self.gathered, words)?;
        for (layer, seeds) in self.layers.iter_mut().zip(&mut self.seeds) {
            memory::rezero(&mut layer.codes, words)?;
            seeds.clear();
            memory::reserve(seeds, sources.len())?;
            seeds.extend(sources.iter().map(|&cell| {
                let (word, bit) = locate(grid, cell);
                (word as u32, bit)
            }));
        }
        self.level = 0;
        self.fill(grid.rows())
    }

    /// Floods the next level, and tells whether it has any cells.
    #[inline(always)]
    pub(crate) fn rise(&mut self, grid: &Grid) -> Result<bool> {
        std::mem::swap(&mut self.seeds[ROW], &mut self.layers[COLUMN].front);
        std::mem::swap(&mut self.seeds[COLUMN], &mut self.layers[ROW].front);
        self.level += 1;
        self.fill(grid.rows())?;
        Ok(self.layers.iter().any(|layer| !layer.front.is_empty()))
    }

    /// Floods from `sources` up to the first level that has one of `targets`, and returns it.
    #[inline(always)]
    pub(crate) fn reach(
        &mut self,
        grid: &Grid,
        sources: &[Cell],
        targets: &[Cell],
    ) -> Result<Option<u32>> {
        self.start(grid, sources)?;
        loop {
            let reached = |&cell: &Cell| {
                let (word, bit) = locate(grid, cell);
                self.reached(word) & bit != 0
            };
            if targets.iter().any(reached) {
                return Ok(Some(self.level));
            }
            if !self.rise(grid)? {
                return Ok(None);
            }
        }
    }

    pub(crate) fn level(&self) -> u32 {
        self.level
    }

    /// The reached cells in a word of the row plane.
    #[inline(always)]
    pub(crate) fn reached(&self, word: usize) -> u64 {
        self.layers.iter().fold(0, |all, layer| all | layer.codes[word][0] | layer.codes[word][1])
    }

    /// Calls `visit` with the words and the cells that the newest level was the first to reach.
    #[inline(always)]
    pub(crate) fn newest(&self, mut visit: impl FnMut(usize, u64)) {
        for (own, other) in [(ROW, COLUMN), (COLUMN, ROW)] {
            // A cell that both directions reach at this level is left to the row.
            let newest = if own == ROW { code(self.level) } else { [0; 2] };
            for &(word, cells) in &self.layers[own].front {
                let [low, high] = self.layers[other].codes[word as usize];
                let first = cells & (!(low | high) | !(low ^ newest[0] | high ^ newest[1]));
                if first != 0 {
                    visit(word as usize, first);
                }
            }
        }
    }

    /// Whether the row or column span through `cell` is at `level`, given that it is at that level,
    /// one of the two above it, or unreached.
    #[inline(always)]
    pub(crate) fn is_at(&self, grid: &Grid, cell: Cell, in_row: bool, level: u32) -> bool {
        let (word, bit) = locate(grid, cell);
        let [low, high] = self.layers[if in_row { ROW } else { COLUMN }].codes[word];
        let wanted = code(level);
        (low ^ wanted[0] | high ^ wanted[1]) & bit == 0
    }

    #[inline(always)]
    fn fill(&mut self, free: &Plane) -> Result<()> {
        let code = code(self.level);
        let [rows, columns] = &mut self.layers;
        rows.fill_rows(free, &self.seeds[ROW], code)?;
        columns.fill_columns(free.words(), &self.seeds[COLUMN], code, &mut self.gathered)
    }
}

impl Layer {
    #[inline(always)]
    fn unreached(&self, word: usize) -> u64 {
        !(self.codes[word][0] | self.codes[word][1])
    }

    #[inline(always)]
    fn mark(&mut self, word: usize, cells: u64, code: [u64; 2]) {
        self.codes[word][0] |= cells & code[0];
        self.codes[word][1] |= cells & code[1];
    }

    #[inline(always)]
    fn fill_rows(&mut self, plane: &Plane, seeds: &[(u32, u64)], code: [u64; 2]) -> Result<()> {
        let (free, stride) = (plane.words(), plane.stride());
        self.front.clear();
        for &(word, cells) in seeds {
            let word = word as usize;
            let cells = cells & self.unreached(word);
            if cells == 0 {
                continue;
            }
            let filled = fill_word(cells, free[word]);
            let mut add = |word: usize, cells: u64| {
                self.mark(word, cells, code);
                memory::push(&mut self.front, (word as u32, cells))
            };
            add(word, filled)?;
            let (mut next, mut cells) = (word + stride, filled);
            while cells >> 63 & free[next] != 0 {
                cells = free[next] & !free[next].wrapping_add(1);
                add(next, cells)?;
                next += stride;
            }
            (next, cells) = (word - stride, filled);
            while cells << 63 & free[next] != 0 {
                cells = u64::MAX << (64 - free[next].leading_ones());
                add(next, cells)?;
                next -= stride;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn fill_columns(
        &mut self,
        free: &[u64],
        seeds: &[(u32, u64)],
        code: [u64; 2],
        gathered: &mut [u64],
    ) -> Result<()> {
        self.front.clear();
        for &(word, cells) in seeds {
            let cells = cells & self.unreached(word as usize);
            for (mut word, way) in [(word as usize, 1), (word as usize - 1, -1)] {
                let mut cells = cells & free[word];
                while cells != 0 {
                    self.mark(word, cells, code);
                    if gathered[word] == 0 {
                        memory::push(&mut self.front, (word as u32, 0))?;
                    }
                    gathered[word] |= cells;
                    word = word.wrapping_add_signed(way);
                    cells &= free[word];
                }
            }
        }
        for (word, cells) in &mut self.front {
            *cells = std::mem::take(&mut gathered[*word as usize]);
        }
        Ok(())
    }
}

#[inline(always)]
fn locate(grid: &Grid, cell: Cell) -> (usize, u64) {
    (grid.rows().index(cell.y as i32, cell.x as i32 >> 6), 1 << (cell.x & 63))
}

#[inline(always)]
fn code(level: u32) -> [u64; 2] {
    [[u64::MAX, 0], [0, u64::MAX], [u64::MAX; 2]][level as usize % 3]
}

/// The stretches of set bits in `free` that hold one of `seeds`.
#[inline(always)]
fn fill_word(seeds: u64, free: u64) -> u64 {
    let mut filled = (free.wrapping_add(seeds) ^ free) & free | seeds;
    let mut open = free;
    for shift in [1, 2, 4, 8, 16, 32] {
        filled |= filled >> shift & open;
        open &= open >> shift;
    }
    filled
}
