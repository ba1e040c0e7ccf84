//! The flood: the fewest turns on four headings, by breadth-first search over spans, 64 cells at a
//! time. Circuit routers know it as line search (Mikami and Tabuchi, "A computer program for optimal
//! routing of printed circuit conductors", 1968).
//!
//! A *span* is an unbroken stretch of free cells in a row or a column. The sources' spans are at
//! level 0, and a span that crosses one of level k is at level k + 1 unless it is lower already. A
//! span's level is the fewest turns between it and a source. Row spans fill by carries within a word,
//! and column spans word by word, both in the layout of the grid's row plane.

use crate::geometry::{Budget, Cell, Heading, Headings, Result, memory};
use crate::map::{CellMap, Counts, MapTraits, Plane};
use crate::model::{Neighbourhood, Objective, Rules, State};
use crate::search::support::Cpu;

const ROW: usize = 0;
const COLUMN: usize = 1;
/// Filling a span in one word takes about this fraction of a unit of work.
const WORDS_PER_UNIT: u64 = 2;
const WORDS_PER_PAYMENT: u64 = 1 << 12;

/// Whether the flood's levels are the first measure, in either direction.
pub(crate) fn supports(rules: &Rules, traits: MapTraits) -> bool {
    // The caller stops the flood at `max_turns`. With any heading at both ends, reversing saves no turn.
    let Rules {
        objective,
        weights: _,
        turn_cost: _,
        facing,
        end_facing,
        neighbourhood,
        max_turns: _,
        run_limits,
        reverse_cost: _,
        turns_anywhere: _,
    } = *rules;
    let MapTraits { weighted: _, closed_steps, no_turn_cells } = traits;
    objective == Objective::Turns
        && neighbourhood == Neighbourhood::Straight
        && [facing, end_facing] == [Headings::STRAIGHT; 2]
        && run_limits.is_none()
        && !(closed_steps || no_turn_cells)
}

/// Whether a route can end on every cell that a flood from its start reaches.
pub(crate) fn reaches_what_routes_do(rules: &Rules, traits: MapTraits) -> bool {
    // A diagonal step needs a free cell beside it, so it joins nothing that straight ones do not.
    let Rules {
        objective: _,
        weights: _,
        turn_cost: _,
        facing: _,
        end_facing: _,
        neighbourhood: _,
        max_turns,
        run_limits,
        reverse_cost: _,
        turns_anywhere: _,
    } = *rules;
    let MapTraits { weighted: _, closed_steps, no_turn_cells } = traits;
    max_turns.is_none() && run_limits.is_none() && !(closed_steps || no_turn_cells)
}

/// The levels of 64 cells' row spans and column spans.
///
/// Each level is two bits: whether the span is reached, and whether its level is odd. A cell's spans
/// differ by at most one level, so that is enough to tell which is the lower.
type Codes = [[u64; 2]; 2];

/// Some cells of one word of the row plane.
type Seed = (u32, u64);

#[derive(Default)]
pub(crate) struct Flood {
    codes: Vec<Codes>,
    /// The cells whose row spans, and whose column spans, the next level fills.
    seeds: [Vec<Seed>; 2],
    spare: [Vec<Seed>; 2],
    /// Gathers each word's new column cells, so that a word is looked at once for each level.
    gathered: Vec<u64>,
    /// The levels flooded so far.
    levels: u32,
    /// Each cell's fewest turns: the lower of its spans' levels.
    pub(crate) counts: Counts,
}

impl Flood {
    /// Begins a flood from those spans of `sources` that `headings` run along.
    pub(crate) fn begin(
        &mut self,
        map: &CellMap,
        sources: &[Cell],
        headings: Headings,
    ) -> Result<()> {
        memory::rezero(&mut self.gathered, map.rows().words().len())?;
        memory::rezero(&mut self.codes, map.rows().words().len())?;
        self.counts.reset_in_strips(map)?;
        for (seeds, heading) in self.seeds.iter_mut().zip([Heading::East, Heading::North]) {
            seeds.clear();
            if headings.contains(heading) || headings.contains(heading.opposite()) {
                memory::reserve(seeds, sources.len())?;
                seeds.extend(sources.iter().map(|&cell| locate(map, cell)));
            }
        }
        self.levels = 0;
        Ok(())
    }

    /// Floods one more level.
    pub(crate) fn advance(&mut self, map: &CellMap, cpu: Cpu, budget: &mut Budget) -> Result<()> {
        let (free, value) = (map.rows(), self.levels + 1);
        let mut raw = std::mem::take(&mut self.counts.raw);
        let [mut rows, mut columns] = std::mem::take(&mut self.spare);
        cpu.run(
            #[inline(always)]
            || {
                let mut counter = Counter { raw: &mut raw, stride: free.stride(), value };
                self.fill_rows(free, &mut columns, &mut counter, budget)?;
                self.fill_columns(free.words(), &mut rows, &mut counter, budget)
            },
        )?;
        self.spare = std::mem::replace(&mut self.seeds, [rows, columns]);
        (self.counts.raw, self.levels) = (raw, value);
        Ok(())
    }

    /// Whether nothing is left to flood.
    pub(crate) fn is_finished(&self) -> bool {
        self.seeds.iter().all(Vec::is_empty)
    }

    /// Floods from `sources` on every heading, as far as `max_turns` allow.
    pub(crate) fn run(
        &mut self,
        map: &CellMap,
        sources: &[Cell],
        max_turns: Option<u32>,
        cpu: Cpu,
        budget: &mut Budget,
    ) -> Result<()> {
        self.begin(map, sources, Headings::STRAIGHT)?;
        while !self.is_finished() && max_turns.is_none_or(|most| self.levels <= most) {
            self.advance(map, cpu, budget)?;
        }
        Ok(())
    }

    pub(crate) fn levels(&self) -> u32 {
        self.levels
    }

    /// The cells that have been reached.
    pub(crate) fn reached(&self, map: &CellMap) -> Result<Plane> {
        let mut plane = map.rows().blank()?;
        for (cells, codes) in plane.words_mut().iter_mut().zip(&self.codes) {
            *cells = !(unreached(codes, ROW) & unreached(codes, COLUMN));
        }
        Ok(plane)
    }

    /// The level of the span along which a mover in `state` faces, if its cell is reached.
    #[inline(always)]
    pub(crate) fn level(&self, map: &CellMap, State { cell, heading }: State) -> Option<u32> {
        let (lower, (word, bit)) = (self.counts.get(cell)?, locate(map, cell));
        let direction = if heading.is_horizontal() { ROW } else { COLUMN };
        let ([low, high], wanted) = (self.codes[word as usize][direction], code(lower));
        Some(lower + u32::from((low ^ wanted[0] | high ^ wanted[1]) & bit != 0))
    }

    #[inline(always)]
    fn fill_rows(
        &mut self,
        plane: &Plane,
        next: &mut Vec<Seed>,
        counter: &mut Counter,
        budget: &mut Budget,
    ) -> Result<()> {
        let (free, stride, code) = (plane.words(), plane.stride(), code(self.levels));
        let codes = &mut self.codes[..free.len()];
        let mut words = 0;
        next.clear();
        for &(seeded, cells) in &self.seeds[ROW] {
            pay_if_due(&mut words, budget)?;
            let mut word = seeded as usize;
            let cells = cells & unreached(&codes[word], ROW);
            if cells == 0 {
                continue;
            }
            let mut cells = fill_word(cells, free[word]);
            // A span that goes on to the left is filled from its first word, then word by word.
            let own = cells;
            while cells << 63 & free[word - stride] != 0 {
                word -= stride;
                cells = u64::MAX << (64 - free[word].leading_ones());
            }
            loop {
                words += 1;
                mark(&mut codes[word][ROW], cells, code);
                let first = cells & unreached(&codes[word], COLUMN);
                counter.store(word, first);
                // A span of one cell leads nowhere.
                add_seed(next, word, first & (free[word - 1] | free[word + 1]))?;
                word += stride;
                if cells >> 63 & free[word] == 0 {
                    break;
                }
                let entered = free[word] & !free[word].wrapping_add(1);
                cells = if word == seeded as usize { own } else { entered };
            }
        }
        pay(words, budget)
    }

    #[inline(always)]
    fn fill_columns(
        &mut self,
        free: &[u64],
        next: &mut Vec<Seed>,
        counter: &mut Counter,
        budget: &mut Budget,
    ) -> Result<()> {
        let code = code(self.levels);
        let (codes, gathered) = (&mut self.codes[..free.len()], &mut self.gathered[..free.len()]);
        let mut words = 0;
        next.clear();
        for &(word, cells) in &self.seeds[COLUMN] {
            pay_if_due(&mut words, budget)?;
            let cells = cells & unreached(&codes[word as usize], COLUMN);
            for (mut word, way) in [(word as usize, 1), (word as usize - 1, -1)] {
                let mut cells = cells & free[word];
                while cells != 0 {
                    mark(&mut codes[word][COLUMN], cells, code);
                    add_seed(next, word, u64::from(gathered[word] == 0))?;
                    gathered[word] |= cells;
                    word = word.wrapping_add_signed(way);
                    cells &= free[word];
                    words += 1;
                }
            }
        }
        pay(words, budget)?;
        let mut kept = 0;
        for place in 0..next.len() {
            budget.spend_on_item(place, 1)?;
            let word = next[place].0 as usize;
            let first = std::mem::take(&mut gathered[word]) & unreached(&codes[word], ROW);
            counter.store(word, first);
            // A cell at the edge of its word may have a free neighbour in the next.
            next[kept] = (word as u32, first & (free[word] << 1 | free[word] >> 1 | 1 << 63 | 1));
            kept += usize::from(next[kept].1 != 0);
        }
        next.truncate(kept);
        Ok(())
    }
}

/// Spends the work of filling spans in so many words.
fn pay(words: u64, budget: &mut Budget) -> Result<()> {
    budget.spend(words.div_ceil(WORDS_PER_UNIT))
}

#[inline(always)]
fn pay_if_due(words: &mut u64, budget: &mut Budget) -> Result<()> {
    if *words < WORDS_PER_PAYMENT { Ok(()) } else { pay(std::mem::take(words), budget) }
}

/// Adds a seed unless it has no cells, without a branch on that.
#[inline(always)]
fn add_seed(seeds: &mut Vec<Seed>, word: usize, cells: u64) -> Result<()> {
    memory::push(seeds, (word as u32, cells))?;
    seeds.truncate(seeds.len() - usize::from(cells == 0));
    Ok(())
}

#[inline(always)]
fn unreached(codes: &Codes, direction: usize) -> u64 {
    !codes[direction][0]
}

#[inline(always)]
fn mark(codes: &mut [u64; 2], cells: u64, code: [u64; 2]) {
    *codes = [codes[0] | cells & code[0], codes[1] | cells & code[1]];
}

/// Writes one level's value into [`Counts`] that are laid out as the row plane is.
struct Counter<'a> {
    raw: &'a mut [u32],
    stride: usize,
    value: u32,
}

impl Counter<'_> {
    /// The slots of `cells` are still 0. With AVX2 the inner loop takes eight at a time.
    #[inline(always)]
    fn store(&mut self, word: usize, cells: u64) {
        let slots = &mut self.raw[(word - self.stride) * 64..][..64];
        // One or two cells are the lowest and the highest bit.
        if cells.count_ones() <= 2 {
            let value = if cells == 0 { 0 } else { self.value };
            slots[cells.trailing_zeros() as usize % 64] |= value;
            slots[63 - cells.leading_zeros() as usize % 64] |= value;
            return;
        }
        for (slots, cells) in slots.chunks_exact_mut(32).zip([cells as u32, (cells >> 32) as u32]) {
            if cells != 0 {
                for (bit, slot) in slots.iter_mut().enumerate() {
                    *slot |= if cells & 1 << bit == 0 { 0 } else { self.value };
                }
            }
        }
    }
}

#[inline(always)]
fn locate(map: &CellMap, cell: Cell) -> Seed {
    (map.rows().index(cell.y as i32, cell.x as i32 >> 6) as u32, 1 << (cell.x & 63))
}

#[inline(always)]
fn code(level: u32) -> [u64; 2] {
    [u64::MAX, u64::from(level & 1).wrapping_neg()]
}

/// The stretches of set bits in `free` that hold one of `seeds`. A carry fills upward, and doubling
/// shifts fill downward (a Kogge-Stone fill).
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
