//! Settling one tile for a mover that can step backward too.
//!
//! A backward step keeps the heading, and so stays within that heading's square of keys. It is one more
//! sweep of the square, the other way and at other prices.

use fearless_simd::Simd;

use super::lanes::{Lanes, Line, SIDE, Square, Word, least_of, transpose};
use super::passes::{Changes, Passes};
use super::prices::{line_at, motion};
use crate::geometry::Heading::{self, East, South};

impl<S: Simd, W: Word> Passes<'_, S, W> {
    /// The `keys` are clockwise from north.
    #[inline(always)]
    pub(super) fn settle_four_reversing(&mut self, keys: &mut [Square<W>; 4]) -> u32 {
        let [north, east, south, west] = keys;
        least_of(self.simd, east, west, &mut self.given[1]);
        let mut passes = 0;
        loop {
            let lowered = match passes % 2 {
                0 => self.sweep_both_gears([south, north], South),
                _ => self.sweep_both_gears([east, west], East),
            };
            passes += 1;
            // The first pass down has nothing to compare its keys with.
            if !lowered && passes > 1 {
                return passes;
            }
        }
    }

    /// Sweeps the squares of `forth`, which is south or east, and of its opposite, each in both gears.
    /// Says whether it lowered the least of the two anywhere.
    #[inline(always)]
    fn sweep_both_gears(&mut self, [ahead, behind]: [&mut Square<W>; 2], forth: Heading) -> bool {
        let (simd, axis, back) = (self.simd, usize::from(forth == East), forth.opposite());
        let (prices, load) = (self.prices, |line: &Line<W>| Lanes::<S, W>::load(simd, line));
        transpose(simd, &self.given[1 - axis], &mut self.taken[0]);
        let [mut facing_forth, mut facing_back] = [Lanes::infinite(simd); 2];
        for line in 0..SIDE {
            let turned = load(&self.taken[0][line]).plus(load(&prices.turns[axis][line]));
            facing_forth = facing_forth.plus(load(&prices.steps[forth as usize][line]));
            facing_back = facing_back.plus(load(&prices.backward_steps[forth as usize][line]));
            facing_forth = facing_forth.min(turned.min(load(&ahead[line])));
            facing_back = facing_back.min(turned.min(load(&behind[line])));
            facing_forth.store(&mut ahead[line]);
            facing_back.store(&mut behind[line]);
        }
        let ([mut facing_forth, mut facing_back], mut changes) =
            ([Lanes::infinite(simd); 2], Changes::new(simd));
        for line in (0..SIDE).rev() {
            facing_forth = facing_forth.plus(load(&prices.backward_steps[back as usize][line]));
            facing_back = facing_back.plus(load(&prices.steps[back as usize][line]));
            facing_forth = facing_forth.min(load(&ahead[line]));
            facing_back = facing_back.min(load(&behind[line]));
            facing_forth.store(&mut ahead[line]);
            facing_back.store(&mut behind[line]);
            let least = facing_forth.min(facing_back);
            changes.note(load(&self.given[axis][line]), least);
            least.store(&mut self.given[axis][line]);
        }
        changes.any()
    }

    /// The `keys` are clockwise from north.
    #[inline(always)]
    pub(super) fn settle_eight_reversing(&mut self, keys: &mut [Square<W>; 8]) -> u32 {
        let mut passes = 0;
        loop {
            passes += self.settle_eight(keys) + 2;
            let mut lowered = false;
            for (heading, keys) in Heading::ALL.into_iter().zip(&mut *keys) {
                lowered |= self.sweep_backward(keys, heading.opposite());
            }
            if !lowered {
                return passes;
            }
        }
    }

    /// Lowers one heading's `keys` by backward steps in `direction`, and says whether it lowered any.
    #[inline(always)]
    fn sweep_backward(&self, keys: &mut Square<W>, direction: Heading) -> bool {
        let (simd, (along, across)) = (self.simd, motion(direction));
        let load = |line: &Line<W>| Lanes::<S, W>::load(simd, line);
        let (mut key, mut changes) = (Lanes::infinite(simd), Changes::new(simd));
        for steps in 0..SIDE {
            let line = line_at(along, steps);
            let (old, step) = (load(&keys[line]), &self.prices.backward_steps[direction as usize]);
            key = old.min(key.shifted(across).plus(load(&step[line])));
            changes.note(old, key);
            key.store(&mut keys[line]);
        }
        changes.any()
    }
}
