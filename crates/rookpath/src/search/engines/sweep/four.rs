//! Settling one tile on four headings, which is where most time goes.
//!
//! A pass along one axis needs only the other's least key at each cell, and finds all that its last pass
//! did. So most visits keep no square for each heading, and with wide vectors a pass stays in registers.

use fearless_simd::Simd;

use super::lanes::{
    Aligned, LAST, Lanes, Line, SIDE, Square, Word, least_of, transpose, transpose_inline,
};
use super::passes::{Changes, Passes};
use crate::geometry::Heading::{East, North, South, West};

/// The lines of keys on a tile's four sides, clockwise from the one that north leads over.
pub(super) struct Sides<'a, W> {
    /// What the neighbours have handed over.
    pub(super) entered: &'a [Line<W>; 4],
    /// The tile's own keys there, and where routes leave it.
    pub(super) entering: &'a mut [Line<W>; 4],
    pub(super) leaving: &'a mut [Line<W>; 4],
}

impl<'a, W: Word> Sides<'a, W> {
    #[inline(always)]
    pub(super) fn new(
        entered: &'a [Line<W>],
        entering: &'a mut [Line<W>],
        leaving: &'a mut [Line<W>],
    ) -> Self {
        let sides =
            entered.first_chunk().zip(entering.first_chunk_mut()).zip(leaving.first_chunk_mut());
        let ((entered, entering), leaving) = sides.expect("a tile has four sides");
        Self { entered, entering, leaving }
    }

    /// Whether the least key enters heading east or west. Beginning on its axis often saves a pass.
    #[inline(always)]
    pub(super) fn are_lower_across<S: Simd>(&self, simd: S) -> bool {
        let entered = |side: usize| Lanes::<S, W>::load(simd, &self.entered[side]);
        entered(1).min(entered(3)).least() < entered(0).min(entered(2)).least()
    }
}

impl<S: Simd, W: Word> Passes<'_, S, W> {
    /// Leaves the least keys of each axis in the squares given. With `EACH_HEADING`, it also lowers
    /// `keys`, which are clockwise from north and hold those of the sources.
    #[inline(always)]
    pub(super) fn settle_four<const EACH_HEADING: bool>(
        &mut self,
        keys: &mut [Square<W>],
        sides: &mut Sides<W>,
    ) -> u32 {
        let simd = self.simd;
        let across = !EACH_HEADING && sides.are_lower_across(simd);
        let (mut axis, mut passes) = (usize::from(across), 1);
        let (Aligned(other), Aligned(spare)) = (&mut Aligned::infinite(), &mut Aligned::infinite());
        if EACH_HEADING {
            least_of(simd, &keys[1], &keys[3], &mut self.given[1]);
            transpose(simd, &self.given[1], &mut self.taken[0]);
            *other = self.taken[0];
        }
        // An axis's first pass has nothing to compare its keys with.
        while self.sweep_axis::<EACH_HEADING>(axis, [other, spare], keys, sides) || passes <= 2 {
            transpose_inline(simd, &self.given[axis], other);
            (axis, passes) = (1 - axis, passes + 1);
        }
        passes
    }

    /// Sweeps south and north, or on `axis` 1 east and west. Both are a turn from the `other` axis, whose
    /// square it uses up. Says whether it lowered the least of the two anywhere.
    #[inline(always)]
    fn sweep_axis<const EACH_HEADING: bool>(
        &mut self,
        axis: usize,
        [other, keys_forth]: [&mut Square<W>; 2],
        keys: &mut [Square<W>],
        sides: &mut Sides<W>,
    ) -> bool {
        let (simd, least, turns) = (self.simd, &mut self.given[axis], &self.prices.turns[axis]);
        let (load, infinite) =
            (|line: &Line<W>| Lanes::<S, W>::load(simd, line), Lanes::infinite(simd));
        let (forth, back) = if axis == 0 { (South, North) } else { (East, West) };
        let (steps_forth, steps_back) =
            (self.prices.steps[forth as usize], self.prices.steps[back as usize]);
        let (forth, back) = (forth as usize / 2, back as usize / 2);

        let mut key = load(&sides.entered[forth]);
        for line in 0..SIDE {
            let turned = load(&other[line]).plus(load(&turns[line])).min(infinite);
            turned.store(&mut other[line]);
            key = turned.min(if line == 0 { key } else { key.plus(load(&steps_forth[line])) });
            if EACH_HEADING {
                key = key.min(load(&keys[forth][line]));
                key.store(&mut keys[forth][line]);
            }
            key.store(&mut keys_forth[line]);
        }
        load(&keys_forth[0]).store(&mut sides.entering[forth]);
        key.store(&mut sides.leaving[forth]);

        let (mut key, mut changes) = (load(&sides.entered[back]), Changes::new(simd));
        for line in (0..SIDE).rev() {
            key = load(&other[line]).min(if line == LAST {
                key
            } else {
                key.plus(load(&steps_back[line]))
            });
            if EACH_HEADING {
                key = key.min(load(&keys[back][line]));
                key.store(&mut keys[back][line]);
            }
            if line == LAST {
                key.store(&mut sides.entering[back]);
            }
            let lower = key.min(load(&keys_forth[line]));
            changes.note(load(&least[line]), lower);
            lower.store(&mut least[line]);
        }
        key.store(&mut sides.leaving[back]);
        changes.any()
    }
}
