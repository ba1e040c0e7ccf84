//! Scales: how a route's measures are packed into one lane of a vector.
//!
//! A key is the first measure above the second. Cost is counted in *ticks*: a price over the greatest
//! unit that divides all prices, times a step's length as an integer. The lengths are
//! as short as exactness allows, which often lets even diagonals fit 32 bits.
//!
//! A scale is a guess at what the keys will need. A search watches for keys that outgrow it, and then
//! begins again on the next.

use super::lanes::Word;
use super::search::SweepTask;
use crate::geometry::{Heading, MAX_SIDE};
use crate::model::{KeyFormat, MoveModel, Neighbourhood, Objective, PackedKey, Rules, exact};

/// Lengths whose ratio is √2 to 6 parts in 10¹¹, which the model lets count as exact.
const TOLERATED_LENGTHS: [u32; 2] = [80_782, 114_243];
/// A U-turn adds up to four turns at once, which must be well within the bits for turns.
const FEWEST_TURN_BITS: u32 = 4;
/// Few routes turn more often than once in two to this power of steps.
const STEPS_PER_TURN_BITS: u32 = 2;

/// What a search counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measures {
    First,
    Both,
}

impl Measures {
    /// The format of 128-bit keys that count the same.
    pub(crate) fn format(self, rules: &Rules) -> KeyFormat {
        if self == Self::First {
            KeyFormat::first_measure(rules)
        } else {
            KeyFormat::both_measures(rules)
        }
    }
}

/// The kinds of scale, in the order in which they are tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd)]
pub(crate) enum Width {
    /// 32 bits.
    #[default]
    Narrow,
    /// 64 bits.
    Wide,
    /// 64 bits, which go further on eight headings by [`TOLERATED_LENGTHS`].
    Tolerant,
}

impl Width {
    pub(super) fn next(self) -> Option<Self> {
        [Self::Wide, Self::Tolerant].get(self as usize).copied()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    pub(crate) width: Width,
    /// In thousandths.
    pub(crate) unit: u32,
    /// Multiplying by this divides a multiple of the unit's odd part by that, modulo 2³².
    pub(super) inverse: u32,
    /// Of a straight and a diagonal step, in ticks for a price of one unit.
    pub(crate) lengths: [u32; 2],
    /// What a tick adds to a key.
    tick: u64,
    /// What a turn adds, with its cost.
    pub(super) turn: u64,
    pub(super) turns_first: bool,
    /// The bits of the second measure.
    low_bits: u32,
    /// A key with one of these bits has outgrown the scale.
    pub(super) guard: u64,
    /// The least price of any step, in units.
    least: u32,
    /// The most that a bound on the cost to go may add to a key. More could carry into its turns, or
    /// overflow, and would then lose routes before any key had outgrown the scale.
    pub(super) most_left: u64,
    /// So many of the cheapest steps add no more than that, nor than half the range.
    pub(super) farthest: u32,
    /// About how many steps a route can have before that.
    reach: u64,
}

impl Scale {
    /// The first scale from `narrowest` on that is worth trying for the task.
    pub(super) fn choose(task: &SweepTask, narrowest: Width) -> Option<Self> {
        let (prices, measures, steps) =
            (Prices::new(&task.moves, &task.rules), task.measures, task.steps());
        // A cost that is read from a key, for a field, a leg or `within`, must be its route's to the last bit.
        let reads_costs = measures == Measures::First
            || !task.each.is_empty()
            || (task.within.is_finite() && !prices.turns_first);
        let widest = if prices.diagonal && !reads_costs { Width::Tolerant } else { Width::Wide };
        std::iter::successors(Some(narrowest), |width| width.next())
            .take_while(|&width| width <= widest)
            .filter_map(|width| Self::new(&prices, measures, width))
            .find(|scale| scale.reach >= steps || scale.width == widest)
    }

    /// `None` if a single move could be too much for it.
    fn new(prices: &Prices, measures: Measures, width: Width) -> Option<Self> {
        let bits = if width == Width::Narrow { u32::KEY_BITS } else { i64::KEY_BITS };
        // Turns and cost get their bits so that a typical route outgrows both at once. Where the
        // lengths grow with the range, each doubling of the cost takes two bits.
        let spare = |taken: u32| bits.saturating_sub(taken + STEPS_PER_TURN_BITS);
        let turn_bits = match (measures, width) {
            (Measures::First, _) => 0,
            (_, Width::Tolerant) => {
                spare((prices.typical * u64::from(TOLERATED_LENGTHS[0])).ilog2()) / 2
            }
            _ if prices.diagonal => spare(2 * prices.typical.ilog2() + STEPS_PER_TURN_BITS) / 3,
            _ => spare(prices.typical.ilog2()) / 2,
        };
        let turn_bits =
            if measures == Measures::Both { turn_bits.max(FEWEST_TURN_BITS) } else { 0 };
        let low_bits = match (measures, prices.turns_first) {
            (Measures::Both, true) => bits - turn_bits,
            _ => turn_bits,
        };
        // The top bit of the second measure is its guard.
        let cost_bits =
            if prices.turns_first { low_bits.saturating_sub(1) } else { bits - low_bits };
        let lengths = match width {
            _ if !prices.diagonal => [1; 2],
            Width::Tolerant => TOLERATED_LENGTHS,
            _ => exact::shortest_lengths(cost_bits),
        };
        let second = u128::from(measures == Measures::Both);
        let (tick, turn) = match prices.turns_first {
            true => (second, 1 << low_bits),
            false => (
                1 << low_bits,
                (u128::from(prices.turn) * u128::from(lengths[0])) << low_bits | second,
            ),
        };
        let dearest_run = u128::from(prices.dearest_run) * u128::from(lengths[1]) * tick;
        let fits = dearest_run + 2 * turn <= 1 << (bits - 1)
            && (!prices.turns_first || dearest_run < 1 << cost_bits);
        let typical_ticks = prices.typical * u64::from(lengths[0]);
        let most_left = tick << cost_bits;
        fits.then(|| Self {
            width,
            unit: prices.unit,
            inverse: inverse_of(prices.unit >> prices.unit.trailing_zeros()),
            lengths,
            tick: tick as u64,
            turn: turn as u64,
            turns_first: prices.turns_first,
            low_bits,
            guard: 1 << bits | 1 << low_bits >> 1,
            least: prices.least,
            most_left: most_left as u64,
            farthest: (most_left.min(1 << (bits - 1))
                / (u128::from(prices.least) * u128::from(lengths[1]) * tick).max(1))
            .min(MAX_SIDE.into()) as u32,
            reach: if tick == 0 { u64::MAX } else { (1 << cost_bits) / typical_ticks },
        })
    }

    /// What a straight and a diagonal step add to a key, at a price of one unit.
    #[inline(always)]
    pub(super) fn unit_steps(&self) -> [u64; 2] {
        self.lengths.map(|length| u64::from(length) * self.tick)
    }

    /// What a step on `heading` adds to a key, at `price` in thousandths.
    #[inline]
    pub(crate) fn step(&self, price: u32, heading: Heading) -> u64 {
        u64::from((price >> self.unit.trailing_zeros()).wrapping_mul(self.inverse))
            * self.unit_steps()[usize::from(heading.is_diagonal())]
    }

    /// The least that a straight and a diagonal step add to a key.
    #[inline]
    pub(super) fn cheapest_steps(&self) -> [u64; 2] {
        self.unit_steps().map(|step| step * u64::from(self.least))
    }

    /// The least that each cell of a box's longer side, and of its shorter, adds to the way across it.
    #[inline(always)]
    pub(crate) fn octile_weights(&self) -> [u64; 2] {
        let [straight, diagonal] = self.cheapest_steps();
        [straight, if diagonal == straight { straight } else { diagonal - straight }]
    }

    /// The least that a cost of 1 adds to a key.
    #[inline]
    pub(crate) fn least_per_cost(&self) -> f64 {
        exact::ticks_per_cost(self.unit, self.lengths)[0] * self.tick as f64
    }

    /// A key above all those whose first measure is at most `value`, and not far above.
    pub(crate) fn past(&self, value: f64) -> u64 {
        let ticks = value * exact::ticks_per_cost(self.unit, self.lengths)[1];
        let first = if self.turns_first { value } else { ticks };
        (first as u64).saturating_add(1).saturating_mul(1 << self.low_bits)
    }

    /// The [ticks](crate::model::Key) that a key of cost alone stands for, or as many as fit.
    #[inline(always)]
    pub(crate) fn ticks(&self, key: u64) -> u64 {
        let units = match self.lengths {
            exact::NARROW => {
                let ([straight, diagonal], lengths) =
                    (exact::split(key, exact::NARROW), exact::WITH_DIAGONALS.map(u64::from));
                straight * lengths[0] + diagonal * lengths[1]
            }
            _ => key,
        };
        units.saturating_mul(self.unit.into())
    }

    /// The same measures in a `format` that counts what this scale does. It is not [`Width::Tolerant`].
    pub(super) fn repack(&self, key: u64, format: KeyFormat) -> PackedKey {
        let (first, second) = (key >> self.low_bits, key & ((1 << self.low_bits) - 1));
        let ticks = |own: u64| match self.lengths {
            [1, 1] => u128::from(own) * u128::from(self.unit),
            lengths => {
                let sums = exact::split(own, lengths).into_iter().zip(exact::WITH_DIAGONALS);
                sums.map(|(sum, length)| u128::from(sum) * u128::from(length)).sum::<u128>()
                    * u128::from(self.unit)
            }
        };
        match self.turns_first {
            true => format.join(first.into(), ticks(second)),
            false => format.join(ticks(first), second.into()),
        }
    }

    /// The first measure that `key` stands for, in turns or in cells.
    #[inline]
    pub(crate) fn value(&self, key: u64) -> f64 {
        let first = key >> self.low_bits;
        match self.lengths {
            _ if self.turns_first => first as f64,
            [1, 1] => exact::cost_of_prices([first * u64::from(self.unit), 0]),
            lengths => exact::cost_of_prices(
                exact::split(first, lengths).map(|sum| sum * u64::from(self.unit)),
            ),
        }
    }
}

/// What decides a scale. Prices are in units.
#[derive(Clone, Copy)]
struct Prices {
    /// In thousandths.
    unit: u32,
    turn: u64,
    least: u32,
    /// A guess at what a best route pays for each step.
    typical: u64,
    /// The most that the steps between two stored keys can pay.
    dearest_run: u64,
    turns_first: bool,
    diagonal: bool,
}

impl Prices {
    fn new(moves: &MoveModel, rules: &Rules) -> Self {
        /// The dearer turns are, the rarer, so they add little to each step.
        const STEPS_PER_PRICED_TURN: u32 = 16;
        let summary = moves.price_summary();
        let unit = exact::common_unit(summary.unit, rules.turn_cost);
        let typical =
            summary.mean.midpoint(moves.least_price()) + rules.turn_cost / STEPS_PER_PRICED_TURN;
        Self {
            unit,
            turn: (rules.turn_cost / unit).into(),
            least: moves.least_price().div_ceil(unit),
            typical: typical.div_ceil(unit).into(),
            dearest_run: u64::from(summary.ceiling / unit) * u64::from(moves.new_run().1),
            turns_first: rules.objective == Objective::Turns,
            diagonal: rules.neighbourhood != Neighbourhood::Straight,
        }
    }
}

/// Newton's iteration, which doubles the correct low bits from the three that `odd` itself has.
fn inverse_of(odd: u32) -> u32 {
    (0..4)
        .fold(odd, |inverse, _| inverse.wrapping_mul(2u32.wrapping_sub(odd.wrapping_mul(inverse))))
}
