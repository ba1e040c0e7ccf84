//! Settling one tile under limits on runs and bends, on four headings.
//!
//! A pass carries a line of keys for each *age*: the number of steps that a run has behind it. Each step
//! makes them one older, and a run may end at the ages from `min_run` on. With no `max_run`, the oldest
//! age stands for all above it.

use fearless_simd::Simd;

use super::lanes::{Lanes, Line, SIDE, Square, Word, least_of, transpose};
use super::passes::{Changes, Passes};
use super::prices::{line_at, motion};
use crate::geometry::Heading::{self, *};
use crate::model::MoveModel;

/// A tile's time and memory grow with its ages. Beyond this many, A* needs less of both.
pub(super) const MOST_AGES: usize = 32;

pub(super) struct RunTile<'a, W> {
    /// The keys of ending a run, clockwise from north.
    pub(super) ends: &'a mut [Square<W>; 4],
    /// For one heading after another, the runs that come in, by age.
    pub(super) entering: &'a [Line<W>],
    /// Likewise those that go out.
    pub(super) leaving: &'a mut [Line<W>],
    /// The keys of beginning a route on each heading.
    pub(super) first_runs: &'a [Square<W>; 4],
}

impl<S: Simd, W: Word> Passes<'_, S, W> {
    #[inline(always)]
    pub(super) fn settle_runs(&mut self, moves: &MoveModel, tile: &mut RunTile<W>) -> u32 {
        // A U-turn leads from an axis back to itself, so then both must be quiet in a row.
        let (mut passes, mut quiet) = (0, 0);
        while passes < 2 || quiet <= u32::from(moves.allows_bend(2)) {
            let heading = if passes % 2 == 0 { South } else { East };
            let [left, right] =
                [2, 6].map(|eighths| &tile.ends[heading.rotated(eighths) as usize / 2]);
            least_of(self.simd, left, right, &mut self.given[0]);
            transpose(self.simd, &self.given[0], &mut self.taken[0]);
            let mut lowered = false;
            for heading in [heading, heading.opposite()] {
                lowered |= self.sweep_runs(moves, tile, heading);
            }
            (passes, quiet) = (passes + 1, if lowered { 0 } else { quiet + 1 });
        }
        passes
    }

    /// Says whether it lowered the key of ending a run anywhere.
    #[inline(always)]
    fn sweep_runs(&self, moves: &MoveModel, tile: &mut RunTile<W>, heading: Heading) -> bool {
        let (simd, own, ages) = (self.simd, heading as usize / 2, tile.entering.len() / 4);
        let load = |line: &Line<W>| Lanes::<S, W>::load(simd, line);
        let (infinite, (least, most)) = (Lanes::infinite(simd), moves.run_steps());
        let turns = &self.prices.turns[usize::from(heading.is_horizontal())];
        let runs = &mut tile.leaving[own * ages..][..ages];
        runs.copy_from_slice(&tile.entering[own * ages..][..ages]);
        let mut changes = Changes::new(simd);
        for steps in 0..SIDE {
            let line = line_at(motion(heading).0, steps);
            let turn = load(&turns[line]);
            let mut before_turn = load(&self.taken[0][line]);
            if moves.allows_bend(2) {
                before_turn = before_turn.min(load(&tile.ends[own ^ 2][line]).plus(turn));
            }
            let first = load(&tile.first_runs[own][line]);
            let mut younger = first.min(before_turn.plus(turn));
            if steps == 0 {
                younger.min(load(&runs[0])).store(&mut runs[0]);
                continue;
            }
            let (step, old) =
                (load(&self.prices.steps[heading as usize][line]), load(&tile.ends[own][line]));
            let (too_short, may_end) = runs.split_at_mut(least as usize - 1);
            let mut end = old;
            for run in too_short {
                let older = infinite.min(load(run).plus(step));
                std::mem::replace(&mut younger, older).store(run);
            }
            for run in may_end {
                let older = infinite.min(load(run).plus(step));
                end = end.min(older);
                std::mem::replace(&mut younger, older).store(run);
            }
            if most.is_none() {
                end.store(&mut runs[ages - 1]);
            }
            changes.note(old, end);
            end.store(&mut tile.ends[own][line]);
        }
        changes.any()
    }
}
