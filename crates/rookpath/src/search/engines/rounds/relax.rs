//! Lowering one heading's keys in one round. The loops over a chunk's lanes become vector code.

use super::ground::{Ground, chunk_at, chunk_at_mut};
use super::history::{Lowered, Origins, Record};
use super::ticks::{CHUNK, Chunk, Ticks};
use crate::geometry::{Budget, Heading, Result, memory};

/// The work of relaxing one chunk.
const CHUNK_WORK: u64 = 4;

/// Keys that are offered to the states of one heading, and not yet compared with theirs.
pub(super) struct Offers<K> {
    /// Infinite outside the pending chunks, and everywhere unless it `has_keys`.
    keys: Vec<K>,
    has_keys: bool,
    /// A bit for each chunk.
    pending: Vec<u64>,
}

/// What a round's loops share.
pub(super) struct Pass<'a, 'w, K> {
    pub(super) ground: &'a Ground<K>,
    pub(super) heading: Heading,
    /// A key is of use only if it stays below this with the cost to go.
    pub(super) limit: K,
    pub(super) budget: &'a mut Budget<'w>,
}

impl<K: Ticks> Offers<K> {
    pub(super) fn new(places: usize, budget: &mut Budget) -> Result<Self> {
        Ok(Self {
            keys: budget.filled(places, K::INFINITE)?,
            has_keys: false,
            pending: memory::zeroed(places / CHUNK / 64 + 1)?,
        })
    }

    pub(super) fn add_start(&mut self, place: usize) {
        (self.keys[place], self.has_keys) = (K::clamped(0), true);
        self.mark(place);
    }

    /// Offers a chunk of `keys` to the places from `first` on.
    #[inline(always)]
    pub(super) fn add(&mut self, first: usize, keys: &Chunk<K>) {
        lower(chunk_at_mut(&mut self.keys, first), keys);
        self.has_keys = true;
        self.mark(first);
        self.mark(first + CHUNK - 1);
    }

    /// Under limits, offers the ends of the runs from `departures`, which have `least` to `most` steps.
    /// `departed` has the least key with which any run has begun on each place.
    #[inline(always)]
    pub(super) fn add_runs(
        &mut self,
        pass: &mut Pass<K>,
        departures: &[Lowered<K>],
        departed: &[K],
        (least, most): (u32, u32),
    ) -> Result<()> {
        let (ground, offset) = (pass.ground, pass.ground.offset(pass.heading));
        for &Lowered { chunk, mut keys } in departures {
            let (mut first, mut last_useful) = (chunk as usize * CHUNK, [most; CHUNK]);
            for steps in 1..=most {
                pass.budget.spend(CHUNK_WORK / 2)?;
                first = first.wrapping_add_signed(offset);
                let (prices, to_go) =
                    (ground.steps(first, pass.heading), chunk_at(&ground.costs_to_go, first));
                let rivals = chunk_at(departed, first);
                for lane in 0..CHUNK {
                    let key = (keys[lane] + prices[lane]).min(K::INFINITE);
                    let useful = (key + to_go[lane] < pass.limit) & (steps <= last_useful[lane]);
                    keys[lane] = if useful { key } else { K::INFINITE };
                    // A run that begins here as cheaply does as well, once it may end.
                    let last = if rivals[lane] <= key { steps + least - 1 } else { most };
                    last_useful[lane] = last_useful[lane].min(last);
                }
                if keys.iter().fold(true, |all, &key| all & (key == K::INFINITE)) {
                    break;
                }
                if steps >= least {
                    self.add(first, &keys);
                }
            }
        }
        Ok(())
    }

    /// Lowers `keys` by the offers and by what the last round lowered `beside` them, to the left and to
    /// the right. If it `goes_on`, it does so by any number of further steps too. What it lowers is added
    /// to `record`.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        pass: &mut Pass<K>,
        (keys, beside): (&mut [K], Option<[&Record<K>; 2]>),
        goes_on: bool,
        record: &mut Record<K>,
    ) -> Result<()> {
        let (ground, offset) = (pass.ground, pass.ground.offset(pass.heading));
        for origins in beside.into_iter().flatten().flat_map(|record| &record.origins) {
            self.mark(origins.chunk as usize * CHUNK);
        }
        let [mut left, mut right] =
            beside.map_or([&[][..]; 2], |records| records.map(|record| &record.lowered[..]));
        let has_keys = std::mem::take(&mut self.has_keys);
        let mut word = if offset > 0 { 0 } else { self.pending.len() - 1 };
        while let Some(chunk) = self.take_pending(&mut word, offset > 0) {
            pass.budget.spend(CHUNK_WORK)?;
            let (first, mut turned, mut turned_left) = (chunk * CHUNK, [K::INFINITE; CHUNK], 0);
            if has_keys {
                std::mem::swap(&mut turned, chunk_at_mut(&mut self.keys, first));
            }
            if let Some(keys) = take_at_an_end(&mut left, chunk) {
                lower(&mut turned, keys);
            }
            if let Some(keys) = take_at_an_end(&mut right, chunk) {
                turned_left = lanes_where(|lane| keys[lane] < turned[lane]);
                lower(&mut turned, keys);
            }
            let mut offers = turned;
            if goes_on {
                step_into(&mut offers, keys, first, offset, &ground.steps(first, pass.heading));
            }
            let (own, to_go) = (chunk_at_mut(keys, first), chunk_at(&ground.costs_to_go, first));
            for lane in 0..CHUNK {
                let useful = (offers[lane] < own[lane]) & (offers[lane] + to_go[lane] < pass.limit);
                offers[lane] = if useful { offers[lane] } else { K::INFINITE };
            }
            let lowered = lanes_where(|lane| offers[lane] < K::INFINITE);
            if lowered == 0 {
                continue;
            }
            lower(own, &offers);
            let stepped = lanes_where(|lane| offers[lane] < turned[lane]);
            if ground.goals[chunk] & lowered != 0 {
                memory::push(&mut record.at_goals, Lowered { chunk: chunk as u32, keys: offers })?;
            }
            memory::push(&mut record.lowered, Lowered { chunk: chunk as u32, keys: offers })?;
            memory::push(
                &mut record.origins,
                Origins { chunk: chunk as u32, stepped, turned_left },
            )?;
            for lane in [lowered.trailing_zeros(), lowered.ilog2()] {
                let next = (first + lane as usize).wrapping_add_signed(offset);
                if goes_on && next / CHUNK != chunk {
                    self.mark(next);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn mark(&mut self, place: usize) {
        self.pending[place / CHUNK / 64] |= 1 << (place / CHUNK % 64);
    }

    /// The first pending chunk from `word` on, in rising or in falling order.
    #[inline(always)]
    fn take_pending(&mut self, word: &mut usize, rising: bool) -> Option<usize> {
        while *self.pending.get(*word)? == 0 {
            *word = word.wrapping_add_signed(if rising { 1 } else { -1 });
        }
        let bits = &mut self.pending[*word];
        let bit = if rising { bits.trailing_zeros() } else { bits.ilog2() };
        *bits ^= 1 << bit;
        Some(*word * 64 + bit as usize)
    }
}

/// Takes the keys of `chunk` from a list in rising or in falling order, if they are next from either end.
#[inline(always)]
fn take_at_an_end<'a, K>(list: &mut &'a [Lowered<K>], chunk: usize) -> Option<&'a Chunk<K>> {
    let taken = match *list {
        [first, ..] if first.chunk as usize == chunk => list.split_off_first(),
        [.., last] if last.chunk as usize == chunk => list.split_off_last(),
        _ => None,
    };
    taken.map(|lowered| &lowered.keys)
}

/// Lowers the `offers` for the chunk at `first` by the steps into it, which cost `prices`.
#[inline(always)]
fn step_into<K: Ticks>(
    offers: &mut Chunk<K>,
    keys: &[K],
    first: usize,
    offset: isize,
    prices: &Chunk<K>,
) {
    let behind = chunk_at(keys, first.wrapping_add_signed(-offset));
    if offset.abs() > 1 {
        for lane in 0..CHUNK {
            offers[lane] = offers[lane].min(behind[lane] + prices[lane]);
        }
    } else if offset > 0 {
        // Along a row, each lane waits for the one before it.
        let mut key = behind[0];
        for lane in 0..CHUNK {
            key = offers[lane].min(key + prices[lane]);
            offers[lane] = key;
        }
    } else {
        let mut key = behind[CHUNK - 1];
        for lane in (0..CHUNK).rev() {
            key = offers[lane].min(key + prices[lane]);
            offers[lane] = key;
        }
    }
}

#[inline(always)]
fn lower<K: Ticks>(keys: &mut Chunk<K>, offers: &Chunk<K>) {
    for lane in 0..CHUNK {
        keys[lane] = keys[lane].min(offers[lane]);
    }
}

#[inline(always)]
fn lanes_where(holds: impl Fn(usize) -> bool) -> u32 {
    let mut lanes = 0;
    for lane in 0..CHUNK {
        lanes |= u32::from(holds(lane)) << lane;
    }
    lanes
}
