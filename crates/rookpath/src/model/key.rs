//! Keys: the exact measures by which routes are compared.
//!
//! Cost is counted in *ticks*: a price in thousandths, times a step's length as an integer.

use std::ops::{Add, Sub};

use super::exact;
use super::query::Objective;
use super::rules::{Neighbourhood, Rules};
use crate::geometry::{Heading, ONE};

/// The exact measures of a route, or of a part of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key {
    /// What the steps pay, in ticks. The turn cost is not part of it.
    pub(crate) step_cost: u128,
    pub(crate) turns: u64,
}

impl Key {
    /// The key of straight steps of weight 1, on four headings.
    pub(crate) fn on_plain_ground(steps: u32, turns: u32) -> Self {
        Self { step_cost: u128::from(steps) * u128::from(ONE), turns: turns.into() }
    }
}

/// A [`Key`] as one integer, so that keys add and compare in an instruction or two. Aligning it to
/// eight bytes and not sixteen keeps an entry of a queue at 24.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(8))]
pub(crate) struct PackedKey(u128);

/// A route has at most four turns for each of 2²⁸ cells.
const TURN_BITS: u32 = 32;
const COST_BITS: u32 = u128::BITS - TURN_BITS;

impl PackedKey {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const INFINITE: Self = Self(u128::MAX);

    /// An integer that sorts as the keys do.
    #[inline(always)]
    pub(crate) fn rank(self) -> u128 {
        self.0
    }

    /// The turns, of a key whose first measure is cost and whose second is turns.
    #[inline(always)]
    pub(crate) fn secondary_turns(self) -> u32 {
        (self.0 % (1 << TURN_BITS)) as u32
    }

    #[inline(always)]
    pub(crate) fn times(self, count: u32) -> Self {
        Self(self.0 * u128::from(count))
    }

    // Those of `Ord` select between two addresses, and the load from there stalls the processor.
    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self(u128::min(self.0, other.0))
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self(u128::max(self.0, other.0))
    }

    #[inline(always)]
    pub(crate) fn saturating_add(self, other: Self) -> Self {
        Self(u128::saturating_add(self.0, other.0))
    }
}

impl Add for PackedKey {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for PackedKey {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// How keys are packed for one objective.
#[derive(Clone, Copy)]
pub(crate) struct KeyFormat {
    turns_first: bool,
    neighbourhood: Neighbourhood,
    /// What a tick of a step adds to a packed key.
    tick: u64,
    /// What a turn adds, with its cost.
    turn: PackedKey,
}

impl KeyFormat {
    /// The objective's first measure above its second.
    pub(crate) fn both_measures(rules: &Rules) -> Self {
        let first = Self::first_measure(rules);
        if first.turns_first {
            Self { tick: 1, turn: PackedKey(1 << COST_BITS), ..first }
        } else {
            Self { tick: 1 << TURN_BITS, turn: PackedKey(first.turn.0 << TURN_BITS | 1), ..first }
        }
    }

    /// The first measure alone, which is all that a field holds.
    pub(crate) fn first_measure(rules: &Rules) -> Self {
        let (turns_first, neighbourhood) =
            (rules.objective == Objective::Turns, rules.neighbourhood);
        let turn_ticks = u128::from(rules.turn_cost) * u128::from(neighbourhood.step_lengths()[0]);
        let (tick, turn) = if turns_first { (0, 1) } else { (1, turn_ticks) };
        Self { turns_first, neighbourhood, tick, turn: PackedKey(turn) }
    }

    /// The key of steps that cost `ticks`.
    #[inline(always)]
    pub(crate) fn steps(&self, ticks: u64) -> PackedKey {
        PackedKey(u128::from(ticks) * u128::from(self.tick))
    }

    /// The key of one step at `price`.
    #[inline(always)]
    pub(crate) fn step(&self, price: u32, heading: Heading) -> PackedKey {
        let length = self.neighbourhood.step_lengths()[usize::from(heading.is_diagonal())];
        self.distance(length.into(), price)
    }

    /// The key of `length` at `price`, which as ticks might not fit 64 bits.
    #[inline(always)]
    pub(crate) fn distance(&self, length: u64, price: u32) -> PackedKey {
        PackedKey(u128::from(length) * u128::from(u64::from(price) * self.tick))
    }

    #[inline(always)]
    pub(crate) fn turns(&self, turns: u32) -> PackedKey {
        self.turn.times(turns)
    }

    /// A key above all those whose first measure is at most `value`, and not far above.
    pub(crate) fn past(&self, value: f64) -> PackedKey {
        let [_, most_ticks] = exact::ticks_per_cost(1, self.neighbourhood.step_lengths());
        let (count, each) = match self.turns_first {
            true => (value, self.turn.0),
            false => (value * most_ticks, self.tick.into()),
        };
        PackedKey((count as u128).saturating_add(1).saturating_mul(each))
    }

    pub(crate) fn pack(&self, Key { step_cost, turns }: Key) -> PackedKey {
        PackedKey(step_cost * u128::from(self.tick) + self.turn.0 * u128::from(turns))
    }

    /// The key with these two measures, of which a cost is in ticks and has the turn cost in it.
    pub(crate) fn join(&self, first: u128, second: u128) -> PackedKey {
        let each = if self.turns_first { self.turn.0 } else { self.tick.into() };
        PackedKey(first * each + second)
    }

    /// The parts of a key in the format [`Self::both_measures`].
    pub(crate) fn unpack(&self, key: PackedKey) -> Key {
        let turns =
            if self.turns_first { (key.0 >> COST_BITS) as u32 } else { key.secondary_turns() };
        let steps = (key - self.turns(turns)).0;
        Key { step_cost: steps >> self.tick.ilog2(), turns: turns.into() }
    }

    /// The first measure that the rank of a key stands for, in turns or in cells.
    pub(crate) fn value(&self, rank: u128) -> f64 {
        let key = rank >> if self.turns_first { self.turn.0.ilog2() } else { self.tick.ilog2() };
        if self.turns_first {
            key as f64
        } else if self.neighbourhood == Neighbourhood::Straight {
            exact::cost_of_prices([key as u64, 0])
        } else {
            exact::cost_of_ticks(key)
        }
    }
}
