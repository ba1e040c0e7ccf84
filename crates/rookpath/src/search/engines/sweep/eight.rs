//! Settling one tile on eight headings. A pass down or up takes the two diagonals beside it along.

use fearless_simd::Simd;

use super::lanes::{Lanes, Line, SIDE, Square, Word, least_of, transpose};
use super::passes::{Changes, Passes, diagonals_beside};
use super::prices::{line_at, motion};
use crate::geometry::Heading::{self, East, North, South, West};

impl<S: Simd, W: Word> Passes<'_, S, W> {
    /// The `keys` are clockwise from north.
    #[inline(always)]
    pub(super) fn settle_eight(&mut self, keys: &mut [Square<W>; 8]) -> u32 {
        let [north, north_east, east, south_east, south, south_west, west, north_west] = keys;
        let (simd, mut passes) = (self.simd, 0);
        loop {
            transpose(simd, east, &mut self.taken[0]);
            transpose(simd, west, &mut self.taken[1]);
            let lowered = self.sweep_fan([south_east, south, south_west], South)
                | self.sweep_fan([north_east, north, north_west], North);
            if !lowered && passes > 0 {
                return passes + 1;
            }
            least_of(simd, north_east, south_east, &mut self.given[0]);
            least_of(simd, north_west, south_west, &mut self.given[1]);
            passes += 2;
            if !(self.sweep_across(east, East) | self.sweep_across(west, West)) {
                return passes;
            }
        }
    }

    /// Sweeps east or west, which are a turn from the first and the second square
    /// given. Says whether it lowered any key.
    #[inline(always)]
    fn sweep_across(&mut self, keys: &mut Square<W>, heading: Heading) -> bool {
        let (simd, taken) = (self.simd, &mut self.taken[0]);
        transpose(simd, &self.given[usize::from(heading == West)], taken);
        let load = |line: &Line<W>| Lanes::<S, W>::load(simd, line);
        let (mut key, mut changes) = (Lanes::infinite(simd), Changes::new(simd));
        for steps in 0..SIDE {
            let line = line_at(motion(heading).0, steps);
            let old = load(&keys[line]);
            let turned = old.min(load(&taken[line]).plus(load(&self.prices.turns[1][line])));
            key = turned.min(key.plus(load(&self.prices.steps[heading as usize][line])));
            changes.note(old, key);
            key.store(&mut keys[line]);
        }
        changes.any()
    }

    /// Sweeps north or south together with the diagonals to its east and its west, and says whether
    /// either diagonal was lowered. Those are a turn from the squares taken.
    #[inline(always)]
    fn sweep_fan(
        &mut self,
        [eastward, middle, westward]: [&mut Square<W>; 3],
        heading: Heading,
    ) -> bool {
        let (simd, taken) = (self.simd, &self.taken);
        let load = |line: &Line<W>| Lanes::<S, W>::load(simd, line);
        let [to_east, to_west] =
            diagonals_beside(heading).map(|heading| self.prices.steps[heading as usize]);
        let (ahead, turns) = (self.prices.steps[heading as usize], &self.prices.turns[0]);
        let mut changes = Changes::new(simd);
        let [mut east, mut straight, mut west] = [Lanes::infinite(simd); 3];
        for step in 0..SIDE {
            let line = line_at(motion(heading).0, step);
            let (turn, old_east, old_west) =
                (load(&turns[line]), load(&eastward[line]), load(&westward[line]));
            east = old_east
                .min(load(&taken[0][line]).plus(turn))
                .min(east.shifted(1).plus(load(&to_east[line])));
            west = old_west
                .min(load(&taken[1][line]).plus(turn))
                .min(west.shifted(-1).plus(load(&to_west[line])));
            straight = load(&middle[line])
                .min(straight.plus(load(&ahead[line])))
                .min(east.min(west).plus(turn));
            (east, west) = (east.min(straight.plus(turn)), west.min(straight.plus(turn)));
            changes.note(old_east, east);
            changes.note(old_west, west);
            east.store(&mut eastward[line]);
            straight.store(&mut middle[line]);
            west.store(&mut westward[line]);
        }
        changes.any()
    }
}
