//! The cells' weights, in thousandths, and a summary of them that edits keep true in O(1).

use crate::geometry::{ONE, Result, memory};

/// Weights are counted in classes that share their first two digits.
const CLASSES: usize = 100 + 8 * 90;

/// The prime factors of [`ONE`] are three twos and three fives, so it has this many divisors.
const DIVISORS: usize = 4 * 4;

/// What the free cells' weights have in common, in thousandths. It depends on the weights alone and
/// not on the edits that led to them, and so does the pick among tied routes.
#[derive(Clone, Copy)]
pub(crate) struct PriceSummary {
    /// The greatest divisor of [`ONE`] that divides them all.
    pub(crate) unit: u32,
    pub(crate) mean: u32,
    /// None is higher.
    pub(crate) ceiling: u32,
}

impl PriceSummary {
    pub(crate) const PLAIN: Self = Self { unit: ONE, mean: ONE, ceiling: ONE };
}

/// Holds nothing until a weight other than 1 is set. Blocked cells have weight 1.
#[derive(Clone, Default)]
pub(crate) struct Weights {
    /// Each weight XOR [`ONE`], so that untouched zeroed memory means weight 1.
    values: Vec<u32>,
    /// How many weights other than 1 are in each class.
    census: Vec<u32>,
    /// A bit for each class that has any.
    present: [u64; CLASSES.div_ceil(64)],
    /// How many of them have each [`divisor_class`].
    by_divisor: [u32; DIVISORS],
    unusual: u64,
    /// The sum of those.
    unusual_total: u64,
}

impl Weights {
    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            values: memory::copied(&self.values)?,
            census: memory::copied(&self.census)?,
            ..*self
        })
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> u32 {
        self.values.get(index).map_or(ONE, |value| value ^ ONE)
    }

    /// `N` weights from `index` on. Those past the last cell are 1.
    #[inline(always)]
    pub(super) fn run<const N: usize>(&self, index: usize) -> [u32; N] {
        let mut last = [0; N];
        let values = self.values.get(index..).unwrap_or_default();
        let values = values.first_chunk().unwrap_or_else(|| {
            last[..values.len()].copy_from_slice(values);
            &last
        });
        let mut weights = *values;
        for weight in &mut weights {
            *weight ^= ONE;
        }
        weights
    }

    /// Makes room for the weights of `cells` cells.
    pub(super) fn reserve(&mut self, cells: usize) -> Result<()> {
        if self.values.is_empty() {
            self.census = memory::zeroed(CLASSES)?;
            self.values = memory::zeroed(cells)?;
        }
        Ok(())
    }

    /// A weight other than 1 needs [`Self::reserve`] first.
    pub(super) fn set(&mut self, index: usize, weight: u32) {
        let old = self.get(index);
        if old == weight {
            return;
        }
        if old != ONE {
            self.values[index] = 0;
            self.count_in_class(class(old), -1);
            self.by_divisor[divisor_class(old)] -= 1;
            self.unusual -= 1;
            self.unusual_total -= u64::from(old);
        }
        if weight != ONE {
            self.insert(index, weight);
        }
    }

    /// Replaces a weight of 1 by another. It does not read the old one, which would cost fresh memory a
    /// second page fault.
    #[inline]
    pub(super) fn insert(&mut self, index: usize, weight: u32) {
        debug_assert!(self.get(index) == ONE && weight != ONE);
        self.values[index] = weight ^ ONE;
        self.count_in_class(class(weight), 1);
        self.by_divisor[divisor_class(weight)] += 1;
        self.unusual += 1;
        self.unusual_total += u64::from(weight);
    }

    #[inline]
    fn count_in_class(&mut self, class: usize, change: i32) {
        let count = self.census[class].wrapping_add_signed(change);
        if count == 0 || self.census[class] == 0 {
            self.present[class / 64] ^= 1 << (class % 64);
        }
        self.census[class] = count;
    }

    /// How many weights are not 1.
    pub(super) fn unusual(&self) -> u64 {
        self.unusual
    }

    /// The least weight among `free` free cells, rounded down to two digits.
    pub(super) fn floor(&self, free: u64) -> u32 {
        let word = self.present.iter().position(|&bits| bits != 0);
        let lowest = word.map(|word| 64 * word + self.present[word].trailing_zeros() as usize);
        let least = lowest.map_or(ONE, class_floor);
        if free > self.unusual { least.min(ONE) } else { least }
    }

    /// There are `free` free cells, and one at least.
    pub(super) fn summary(&self, free: u64) -> PriceSummary {
        let (twos, fives) = (0..DIVISORS)
            .filter(|&class| self.by_divisor[class] > 0)
            .fold((3, 3), |(twos, fives), class| (twos.min(class % 4), fives.min(class / 4)));
        let word = self.present.iter().rposition(|&bits| bits != 0);
        let highest = word.map(|word| 64 * word + self.present[word].ilog2() as usize);
        PriceSummary {
            unit: 5u32.pow(fives as u32) << twos,
            mean: ((self.unusual_total + (free - self.unusual) * u64::from(ONE)) / free) as u32,
            ceiling: highest.map_or(ONE, |class| class_floor(class + 1).max(ONE)),
        }
    }
}

/// The twos that `weight` shares with [`ONE`], plus four times the fives.
#[inline]
fn divisor_class(weight: u32) -> usize {
    let fives = [5, 25, 125].map(|power| usize::from(weight.is_multiple_of(power)));
    weight.trailing_zeros().min(3) as usize + 4 * fives.iter().sum::<usize>()
}

fn class(weight: u32) -> usize {
    let dropped = weight.ilog10().saturating_sub(1);
    (weight / 10u32.pow(dropped) + 90 * dropped) as usize
}

fn class_floor(class: usize) -> u32 {
    let dropped = (class as u32).saturating_sub(10) / 90;
    (class as u32 - 90 * dropped) * 10u32.pow(dropped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_keeps_two_digits() {
        let weights = [1, 9, 10, 99, 100, 109, 999, 2500, 131_000, 1_000_000_000];
        let floors = [1, 9, 10, 99, 100, 100, 990, 2500, 130_000, 1_000_000_000];
        assert_eq!(weights.map(|weight| class_floor(class(weight))), floors);
        assert!(class(1_000_000_000) < CLASSES);
    }

    #[test]
    fn the_summary_follows_edits() {
        let mut weights = Weights::default();
        weights.reserve(4).unwrap();
        let mut after = |index, weight| {
            weights.set(index, weight);
            let PriceSummary { unit, mean, ceiling } = weights.summary(4);
            [unit, mean, ceiling]
        };
        assert_eq!(after(0, 9000), [1000, 3000, 9100]);
        assert_eq!(after(1, 1250), [250, 3062, 9100]);
        assert_eq!(after(2, 8), [2, 2814, 9100]);
        assert_eq!(after(0, ONE), [2, 814, 1300]);
        assert_eq!(after(1, ONE), [8, 752, 1000]);
    }
}
