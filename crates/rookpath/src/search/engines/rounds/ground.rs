//! The box of cells that rounds work in, as flat arrays. A step on any heading is then one offset.
//!
//! Every row ends in closed places, and there are closed rows above and below, so no step wraps round and
//! no chunk is read out of bounds.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::Rounds;
use super::chunk::{CHUNK, Chunk, Ticks};
use crate::geometry::{Budget, Cell, Heading, Headings, Result, memory};
use crate::model::{Gear, exact};
use crate::search::support::{Cpu, prefetch};

/// The closed rows above, and below.
const MARGIN: usize = 2;

/// A heading and a gear. Each has keys of its own, since no best route changes gear without a turn.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub(super) heading: Heading,
    pub(super) gear: Gear,
}

impl Course {
    pub(super) const COUNT: usize = 2 * Heading::ALL.len();

    pub(super) fn forward(heading: Heading) -> Self {
        Self { heading, gear: Gear::Forward }
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.gear as usize * Heading::ALL.len() + self.heading as usize
    }

    #[inline(always)]
    pub(super) fn direction(self) -> Heading {
        self.gear.apply(self.heading)
    }
}

pub(super) struct Ground<K> {
    /// The box's top left cell.
    origin: Cell,
    /// The places in a row, which are whole chunks.
    stride: usize,
    /// For each place, a bit for each direction in which it can be entered.
    entries: Vec<u8>,
    /// What entering it costs in each gear, by a straight step and by a diagonal one.
    prices: [[Vec<K>; 2]; 2],
    /// A lower bound on the cost from there to a goal.
    pub(super) costs_to_go: Vec<K>,
    /// For each chunk, a bit for each goal in it.
    pub(super) goals: Vec<u32>,
    /// Likewise for each cell without turns, if there are any.
    no_turn: Vec<u32>,
    corner: Cell,
}

impl<K: Ticks> Ground<K> {
    pub(super) fn new(rounds: &Rounds, cpu: Cpu, budget: &mut Budget) -> Result<Self> {
        let (Rounds { task, scale, costs_to_go, .. }, moves) = (rounds, rounds.task.moves());
        let last = Cell::new(task.map.width() - 1, task.map.height() - 1);
        let [origin, corner] = costs_to_go.map_or([Cell::new(0, 0), last], |costs| costs.extent());
        let corner = Cell::new(corner.x.min(last.x), corner.y.min(last.y));
        // A step to the row above or below must leave its chunk.
        let stride = ((corner.x - origin.x) as usize + 2).next_multiple_of(CHUNK).max(2 * CHUNK);
        let len = stride * ((corner.y - origin.y) as usize + 1 + 2 * MARGIN);
        let diagonal = moves.neighbourhood().headings() == Headings::EVERY;
        let prices = |is_needed: bool| -> Result<_> {
            let some = |is_needed: bool| memory::zeroed(if is_needed { len } else { 0 });
            Ok([some(is_needed)?, some(is_needed && diagonal)?])
        };
        let mut ground = Self {
            origin,
            corner,
            stride,
            entries: memory::zeroed(len)?,
            prices: [prices(true)?, prices(moves.can_reverse())?],
            costs_to_go: budget.filled(len, K::INFINITE)?,
            goals: memory::zeroed(len / CHUNK)?,
            no_turn: memory::zeroed(if moves.has_no_turn_cells() { len / CHUNK } else { 0 })?,
        };
        let [ticks_per_cost, _] = exact::ticks_per_cost(scale.unit, scale.lengths);
        let dearest = rounds.scale.past_dearest as f64 / ticks_per_cost;
        let mut open = |first: Cell, costs: &[f64]| {
            let start = ground.place(first);
            for ((place, x), &cost) in
                (start..).zip(first.x..).zip(costs).filter(|(_, cost)| **cost <= dearest)
            {
                let cell = Cell::new(x, first.y);
                let to_go = K::clamped(((cost * ticks_per_cost) as u64).into());
                ground.costs_to_go[place] = ground.costs_to_go[place].min(to_go);
                ground.entries[place] = moves.steps_into(cell).bits();
                if !moves.allows_turns(cell) {
                    ground.no_turn[place / CHUNK] |= 1 << (place % CHUNK);
                }
                let units = |gear| moves.step_price(cell, cell, gear) / scale.unit;
                let [forward, backward] = &mut ground.prices;
                set_prices(forward, place, units(Gear::Forward), scale.lengths);
                if moves.can_reverse() {
                    set_prices(backward, place, units(Gear::Backward), scale.lengths);
                }
            }
            Ok(())
        };
        match costs_to_go {
            Some(costs) => costs.for_each_row(&moves, Headings::EVERY, (cpu, budget), open)?,
            None => task
                .map
                .cells()
                .filter(|&cell| task.map.open(cell))
                .try_for_each(|cell| budget.spend(1).and_then(|()| open(cell, &[0.0])))?,
        }
        for goal in task.goals {
            let place = ground.place(*goal);
            ground.goals[place / CHUNK] |= 1 << (place % CHUNK);
        }
        Ok(ground)
    }

    /// The number of places.
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn contains(&self, Cell { x, y }: Cell) -> bool {
        (self.origin.x..=self.corner.x).contains(&x) && (self.origin.y..=self.corner.y).contains(&y)
    }

    #[inline(always)]
    pub(super) fn place(&self, cell: Cell) -> usize {
        ((cell.y - self.origin.y) as usize + MARGIN) * self.stride
            + (cell.x - self.origin.x) as usize
    }

    pub(super) fn cell(&self, place: usize) -> Cell {
        let (x, y) = (place % self.stride, place / self.stride - MARGIN);
        Cell::new(self.origin.x + x as u32, self.origin.y + y as u32)
    }

    /// What a step in the direction `heading` adds to a place.
    #[inline(always)]
    pub(super) fn offset(&self, heading: Heading) -> isize {
        let (dx, dy) = heading.offset();
        dy as isize * self.stride as isize + dx as isize
    }

    /// The cost of a `course`'s step into each place, where that is open.
    #[inline(always)]
    pub(super) fn prices(&self, course: Course) -> &[K] {
        &self.prices[course.gear as usize][usize::from(course.heading.is_diagonal())]
    }

    /// The `keys` of a chunk where its cells allow turns, and infinity elsewhere.
    #[inline(always)]
    pub(super) fn turnable(&self, simd: impl Simd, chunk: usize, keys: Chunk<K>) -> Chunk<K> {
        match self.no_turn.get(chunk) {
            Some(&no_turn) => K::only(simd, keys, !no_turn),
            None => keys,
        }
    }

    /// Fetches what a round reads of the places from `first` on, if there are any, and their `keys`.
    #[inline(always)]
    pub(super) fn prefetch(&self, first: usize, course: Course, keys: &[K]) {
        prefetch(self.entries.get(first));
        for items in [self.prices(course), &self.costs_to_go, keys] {
            prefetch(items.get(first..).and_then(<[K]>::first_chunk::<CHUNK>));
        }
    }

    /// The costs of a `course`'s steps into the places from `first` on, or infinity.
    #[inline(always)]
    pub(super) fn steps(&self, simd: impl Simd, first: usize, course: Course) -> Chunk<K> {
        let entries = u8x32::from_slice(simd, chunk_at(&self.entries, first));
        let closed = (entries & 1 << course.direction() as u8).simd_eq(0).to_bitmask() as u32;
        K::only(simd, *chunk_at(self.prices(course), first), !closed)
    }
}

/// Sets what a straight step into `place` costs, and a diagonal one if there are any, at a price of `units`.
#[inline(always)]
fn set_prices<K: Ticks>(prices: &mut [Vec<K>; 2], place: usize, units: u32, lengths: [u32; 2]) {
    for (prices, length) in prices.iter_mut().zip(lengths) {
        if let Some(price) = prices.get_mut(place) {
            *price = K::clamped((u64::from(units) * u64::from(length)).into());
        }
    }
}

#[inline(always)]
pub(super) fn chunk_at<T>(items: &[T], first: usize) -> &Chunk<T> {
    items[first..].first_chunk().expect("the margin is wider than a chunk")
}

#[inline(always)]
pub(super) fn chunk_at_mut<T>(items: &mut [T], first: usize) -> &mut Chunk<T> {
    items[first..].first_chunk_mut().expect("the margin is wider than a chunk")
}
