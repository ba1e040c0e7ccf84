//! Settling one tile where turns are free, with one key for each cell.

use fearless_simd::Simd;

use super::four::Sides;
use super::lanes::{LAST, Lanes, Line, SIDE, Square, Word, clear, transpose};
use super::passes::{Changes, Passes, diagonals_beside};
use super::prices::TilePrices;
use crate::geometry::Heading::{self, East, South};

impl<S: Simd, W: Word> Passes<'_, S, W> {
    /// Leaves the keys in `rows`. If the tile `has_sources`, it holds their keys already.
    #[inline(always)]
    pub(super) fn settle_cells(
        &mut self,
        rows: &mut Square<W>,
        sides: &mut Sides<W>,
        has_sources: bool,
        diagonal: bool,
    ) -> u32 {
        let (simd, prices, [columns, spare]) = (self.simd, self.prices, &mut *self.taken);
        let mut across = !has_sources && sides.are_lower_across(simd);
        if !has_sources {
            clear(simd, if across { &mut *columns } else { &mut *rows });
        }
        let (mut passes, mut lowered_before) = (1, false);
        loop {
            let lowered = match (across, diagonal) {
                (true, _) => {
                    sweep_both_ways(simd, prices, [columns, spare], sides.entered, East, false)
                }
                (_, true) => {
                    sweep_both_ways(simd, prices, [rows, spare], sides.entered, South, true)
                }
                _ => sweep_both_ways(simd, prices, [rows, spare], sides.entered, South, false),
            };
            // A route may go down on one diagonal, up on another and down again.
            let may_zigzag = across && diagonal && lowered_before;
            match (lowered || passes == 1, across) {
                (true, true) => transpose(simd, columns, rows),
                (true, false) => transpose(simd, rows, columns),
                _ if may_zigzag => {}
                _ => break,
            }
            (across, passes, lowered_before) = (!across, passes + 1, lowered);
        }
        *sides.entering = [rows[LAST], columns[0], rows[0], columns[LAST]];
        *sides.leaving = [rows[0], columns[LAST], rows[LAST], columns[0]];
        passes
    }
}

/// Sweeps `forth`, which is south or east, and then back, with the diagonals if asked. Says whether it
/// lowered any key.
#[inline(always)]
fn sweep_both_ways<S: Simd, W: Word>(
    simd: S,
    prices: TilePrices<W>,
    [keys, keys_forth]: [&mut Square<W>; 2],
    entered: &[Line<W>; 4],
    forth: Heading,
    diagonal: bool,
) -> bool {
    let (load, back) = (|line: &Line<W>| Lanes::<S, W>::load(simd, line), forth.opposite());
    let mut key = load(&entered[forth as usize / 2]);
    for line in 0..SIDE {
        if line > 0 {
            key = step_into(simd, prices, line, key, forth, diagonal);
        }
        key = key.min(load(&keys[line]));
        key.store(&mut keys_forth[line]);
    }
    let (mut key, mut changes) = (load(&entered[back as usize / 2]), Changes::new(simd));
    for line in (0..SIDE).rev() {
        if line < LAST {
            key = step_into(simd, prices, line, key, back, diagonal);
        }
        key = key.min(load(&keys_forth[line]));
        changes.note(load(&keys[line]), key);
        key.store(&mut keys[line]);
    }
    changes.any()
}

/// What the keys of the line `before` offer `line`, by a step on `heading` or a diagonal beside it.
#[inline(always)]
fn step_into<S: Simd, W: Word>(
    simd: S,
    prices: TilePrices<W>,
    line: usize,
    before: Lanes<S, W>,
    heading: Heading,
    diagonal: bool,
) -> Lanes<S, W> {
    let step = |heading: Heading| Lanes::load(simd, &prices.steps[heading as usize][line]);
    let straight = before.plus(step(heading));
    if !diagonal {
        return straight;
    }
    let [to_east, to_west] = diagonals_beside(heading);
    let east = before.shifted(1).plus(step(to_east));
    straight.min(east.min(before.shifted(-1).plus(step(to_west))))
}
