//! Lowering one course's keys in one round.

use fearless_simd::Simd;

use super::chunk::{CHUNK, Chunk, Ticks};
use super::ground::{Course, Ground, chunk_at, chunk_at_mut};
use super::history::{Lowered, Origins, Record};
use crate::geometry::{Budget, Heading, Result, memory};
use crate::search::support::prefetch;

/// The work of relaxing one chunk.
const CHUNK_WORK: u64 = 4;
/// A large box outgrows the cache, and a round skips too many chunks for the processor to foresee them.
/// Fetching so far ahead halves its time.
const ROWS_AHEAD: isize = 2;
const LOWERED_AHEAD: usize = 6;

/// The last round's records of the courses to the left and to the right of one, in each gear.
type Beside<'a, K> = [[&'a Record<K>; 2]; 2];

/// Keys that are offered to the states of one course, and not yet compared with theirs.
pub(super) struct Offers<K> {
    /// Infinite outside the pending chunks, and everywhere unless it `has_keys`.
    keys: Vec<K>,
    has_keys: bool,
    /// A bit for each chunk.
    pending: Vec<u64>,
}

/// What a round's loops share.
pub(super) struct Pass<'a, 'w, S, K> {
    pub(super) simd: S,
    pub(super) ground: &'a Ground<K>,
    pub(super) course: Course,
    /// A key is of use only if it stays below this with the cost to go.
    pub(super) limit: K,
    /// Whether a key that only a turn has lowered is of use to the next round.
    pub(super) turns_again: bool,
    pub(super) budget: &'a mut Budget<'w>,
}

impl<S: Simd, K: Ticks> Pass<'_, '_, S, K> {
    /// A bit for each of the `keys`, from the place `first` on, that stays below the limit.
    #[inline(always)]
    fn promising(&self, keys: Chunk<K>, first: usize) -> u32 {
        let totals = K::plus(self.simd, keys, *chunk_at(&self.ground.costs_to_go, first));
        K::below(self.simd, totals, [self.limit; CHUNK])
    }

    /// Whether the next round needs the keys of a chunk that were lowered in these ways.
    #[inline(always)]
    fn hands_on(&self, origins: &Origins) -> bool {
        self.turns_again || origins.stepped != 0
    }

    /// The `offers` for the chunk at `first`, lowered by the steps into it from `keys`.
    #[inline(always)]
    fn step_into(&self, offers: Chunk<K>, keys: &[K], first: usize) -> Chunk<K> {
        let (simd, offset) = (self.simd, self.ground.offset(self.course.direction()));
        let prices = self.ground.steps(simd, first, self.course);
        let behind = chunk_at(keys, first.wrapping_add_signed(-offset));
        match offset {
            1 => K::step_along::<true>(simd, offers, prices, behind[0]),
            -1 => K::step_along::<false>(simd, offers, prices, behind[CHUNK - 1]),
            _ => K::least(simd, offers, K::plus(simd, *behind, prices)),
        }
    }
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
    pub(super) fn add(&mut self, simd: impl Simd, first: usize, keys: Chunk<K>) {
        let offered = chunk_at_mut(&mut self.keys, first);
        *offered = K::least(simd, *offered, keys);
        self.has_keys = true;
        self.mark(first);
        self.mark(first + CHUNK - 1);
    }

    /// Under limits, offers the ends of the runs from `departures`, which have `least` to `most` steps.
    /// `departed` has the least key with which any run has begun on each place.
    #[inline(always)]
    pub(super) fn add_runs(
        &mut self,
        pass: &mut Pass<impl Simd, K>,
        departures: &[Lowered<K>],
        departed: &[K],
        (least, most): (u32, u32),
    ) -> Result<()> {
        let (simd, ground, offset) =
            (pass.simd, pass.ground, pass.ground.offset(pass.course.direction()));
        let (infinite, each) =
            ([K::INFINITE; CHUNK], |steps: u32| [K::clamped(steps.into()); CHUNK]);
        for &Lowered { chunk, mut keys } in departures {
            let (mut first, mut useless_from) = (chunk as usize * CHUNK, infinite);
            for steps in 1..=most {
                pass.budget.spend(CHUNK_WORK / 2)?;
                first = first.wrapping_add_signed(offset);
                keys = K::plus(simd, keys, ground.steps(simd, first, pass.course));
                keys = K::least(simd, keys, infinite);
                let useful =
                    pass.promising(keys, first) & K::below(simd, each(steps), useless_from);
                if useful == 0 {
                    break;
                }
                keys = K::only(simd, keys, useful);
                // A run that begins here as cheaply does as well, once it may end.
                let matched = !K::below(simd, keys, *chunk_at(departed, first));
                useless_from =
                    K::least(simd, useless_from, K::only(simd, each(steps + least), matched));
                if steps >= least {
                    self.add(simd, first, keys);
                }
            }
        }
        Ok(())
    }

    /// Lowers `keys` by the offers and by what the last round lowered `beside` them. If it `goes_on`, it
    /// does so by any number of further steps too. What it lowers is added to `record`.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        pass: &mut Pass<impl Simd, K>,
        (keys, beside): (&mut [K], Option<Beside<K>>),
        goes_on: bool,
        record: &mut Record<K>,
    ) -> Result<()> {
        let (simd, ground, offset) =
            (pass.simd, pass.ground, pass.ground.offset(pass.course.direction()));
        let origins = beside.iter().flatten().flatten().flat_map(|record| &record.origins);
        origins
            .filter(|origins| pass.hands_on(origins))
            .for_each(|origins| self.mark(origins.chunk as usize * CHUNK));
        let lists =
            |gear: usize| beside.map_or([&[][..]; 2], |all| all[gear].map(|it| &it.lowered[..]));
        let ([mut left, mut right], mut reversing) = (lists(0), lists(1));
        let has_reversed = reversing.iter().any(|list| !list.is_empty());
        let ahead = ground.offset(Heading::South) * offset.signum() * ROWS_AHEAD;
        let has_keys = std::mem::take(&mut self.has_keys);
        let mut word = if offset > 0 { 0 } else { self.pending.len() - 1 };
        while let Some(chunk) = self.take_pending(&mut word, offset > 0) {
            pass.budget.spend(CHUNK_WORK)?;
            let (first, mut turned, mut turned_left) = (chunk * CHUNK, [K::INFINITE; CHUNK], 0);
            ground.prefetch(first.wrapping_add_signed(ahead), pass.course, keys);
            if has_keys {
                std::mem::swap(&mut turned, chunk_at_mut(&mut self.keys, first));
            }
            if let Some(&keys) = take_at_an_end(&mut left, chunk) {
                turned = K::least(simd, turned, ground.turnable(simd, chunk, keys));
            }
            if let Some(&keys) = take_at_an_end(&mut right, chunk) {
                let keys = ground.turnable(simd, chunk, keys);
                turned_left = K::below(simd, keys, turned);
                turned = K::least(simd, turned, keys);
            }
            let mut after_reversing = 0;
            for (list, is_left_turn) in
                reversing.iter_mut().zip([false, true]).filter(|_| has_reversed)
            {
                let Some(&keys) = take_at_an_end(list, chunk) else { continue };
                let keys = ground.turnable(simd, chunk, keys);
                let lower = K::below(simd, keys, turned);
                turned_left = if is_left_turn { turned_left | lower } else { turned_left & !lower };
                (after_reversing, turned) = (after_reversing | lower, K::least(simd, turned, keys));
            }
            let offers = if goes_on { pass.step_into(turned, keys, first) } else { turned };
            let own = chunk_at_mut(keys, first);
            let lowered = K::below(simd, offers, *own) & pass.promising(offers, first);
            if lowered == 0 {
                continue;
            }
            let offers = K::only(simd, offers, lowered);
            *own = K::least(simd, *own, offers);
            let (keys, stepped) = (offers, K::below(simd, offers, turned));
            let origins = Origins { chunk: chunk as u32, stepped, turned_left };
            if ground.goals[chunk] & lowered != 0 {
                memory::push(&mut record.at_goals, Lowered { chunk: origins.chunk, keys })?;
            }
            if pass.hands_on(&origins) {
                memory::push(&mut record.lowered, Lowered { chunk: origins.chunk, keys })?;
            }
            memory::push(&mut record.origins, origins)?;
            if after_reversing != 0 {
                memory::push(&mut record.after_reversing, (origins.chunk, after_reversing))?;
            }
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
        [first, ..] if first.chunk as usize == chunk => {
            prefetch(list.get(LOWERED_AHEAD));
            list.split_off_first()
        }
        [.., last] if last.chunk as usize == chunk => {
            prefetch(list.iter().nth_back(LOWERED_AHEAD));
            list.split_off_last()
        }
        _ => None,
    };
    taken.map(|lowered| &lowered.keys)
}
