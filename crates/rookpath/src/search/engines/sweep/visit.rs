//! Visits to tiles, in the order of the queue. Each settles its tile, looks at the targets there, and
//! hands the keys on its sides over to its neighbours.

use std::marker::PhantomData;

use fearless_simd::{Simd, SimdBase, u32x16};

use super::lanes::{Aligned, LAST, Lanes, Line, SIDE, Word, lower};
use super::layout::{Layout, SIDES, cells_in_tile, origin_of};
use super::search::{Frontier, SweepTask, Swept};
use super::store::Keep;
use super::values::least_ends;
use super::workspace::{Settled, Workspace};
use crate::geometry::{Budget, Cell, Heading, Headings, Result};
use crate::model::State;
use crate::search::support::{Progress, VectorWork};

/// The work of a visit to a tile of narrow keys, apart from its passes.
const VISIT_WORK: u64 = 20;
/// The lines of narrow keys that a pass goes over in one unit of work.
const LINES_PER_UNIT: u64 = 8;

pub(super) struct Visits<'a, 'w, W> {
    pub(super) task: &'a SweepTask<'a>,
    pub(super) swept: &'a mut Swept,
    pub(super) frontier: &'a mut Frontier,
    pub(super) budget: &'a mut Budget<'w>,
    pub(super) word: PhantomData<W>,
}

impl<W: Word> VectorWork for (Visits<'_, '_, W>, &mut Workspace) {
    type Output = Result<Progress>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let (mut visits, workspace) = self;
        let layout = visits.swept.layout;
        let lines = (layout.squares() * SIDE * layout.lines_per_side().div_ceil(4)) as u64;
        let only_onward = visits.needs_only_onward_keys();
        while !visits.budget.is_used_up() {
            let Some(tile) = visits.frontier.next_tile(&mut visits.swept.store.tiles) else {
                let found = visits.frontier.end.is_some();
                return Ok(if found { Progress::Found } else { Progress::NoRoute });
            };
            let settled = workspace.settle::<S, W>(
                simd,
                visits.task,
                visits.swept,
                (tile, visits.needs_each_heading(tile)),
            );
            if visits.has_outgrown_scale(simd, settled.keys) {
                return Ok(Progress::TooWide);
            }
            if settled.layout == layout {
                visits.reach_targets(tile, settled.keys);
            }
            if only_onward {
                visits.hand_over_onward(simd, tile, settled.leaving)?;
            } else {
                for (side, leaving) in
                    SIDES.into_iter().zip(settled.leaving.chunks(layout.lines_per_side()))
                {
                    visits.hand_over(simd, tile, side, leaving)?;
                }
            }
            visits.keep(simd, tile, &settled);
            let work = VISIT_WORK + u64::from(settled.passes) * lines / LINES_PER_UNIT;
            visits.budget.spend(work * (size_of::<W>() / size_of::<u32>()) as u64)?;
        }
        Ok(Progress::Paused)
    }
}

impl<W: Word> Visits<'_, '_, W> {
    #[inline(always)]
    fn needs_each_heading(&self, tile: usize) -> bool {
        let origin = origin_of(self.swept.store.tiles[tile].position);
        cells_in_tile(self.task.targets, origin).next().is_some() || self.keeps_each_heading()
    }

    /// Whether a key that leaves a tile is needless if one as low has entered it on the same cell.
    #[inline(always)]
    fn needs_only_onward_keys(&self) -> bool {
        match self.swept.layout {
            Layout::Cells => true,
            Layout::Headings(4) => {
                self.task.moves.never_doubles_back()
                    && !self.keeps_each_heading()
                    && self.task.each.iter().all(|target| target.headings == Headings::STRAIGHT)
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn keeps_each_heading(&self) -> bool {
        match self.task.keep {
            Keep::Nothing => false,
            Keep::Least(headings) | Keep::Field(headings) => headings != Headings::STRAIGHT,
            Keep::All => true,
        }
    }

    /// No move takes a measure from below its guard bit to beyond it. So before any key on a best route
    /// can be wrong or lost, an earlier one has a guard bit set.
    #[inline(always)]
    fn has_outgrown_scale<S: Simd>(&self, simd: S, keys: &[Line<W>]) -> bool {
        let zero = W::narrow(0);
        let mut bits = Lanes::<S, W>::splat(simd, zero);
        for square in keys.as_chunks::<SIDE>().0 {
            for line in square {
                bits = bits.or(Lanes::load(simd, line).where_below(Lanes::infinite(simd), zero));
            }
        }
        bits.and(Lanes::splat(simd, W::narrow(self.swept.scale.guard))).any_but(zero)
    }

    /// A tile's own keys on its sides keep its neighbours from handing it worse ones.
    #[inline(always)]
    fn keep<S: Simd>(&mut self, simd: S, tile: usize, settled: &Settled<W>) {
        let (moves, Swept { store, field, scale, .. }) = (&self.task.moves, &mut *self.swept);
        for (known, own) in store.entering_mut(tile).iter_mut().zip(settled.entering) {
            lower(simd, known, own);
        }
        let origin = origin_of(store.tiles[tile].position);
        match (self.task.keep, field) {
            (Keep::Nothing, _) => {}
            (Keep::All, _) => store.kept_mut(tile).copy_from_slice(settled.keys),
            (Keep::Least(headings) | Keep::Field(headings), None) => {
                let least = store.kept_mut(tile).first_chunk_mut().expect("it keeps one square");
                least_ends(
                    simd,
                    (moves, settled.layout, scale),
                    (origin, settled.keys),
                    headings,
                    least,
                );
            }
            (Keep::Least(headings) | Keep::Field(headings), Some(field)) => {
                let mut least = Aligned::infinite();
                least_ends(
                    simd,
                    (moves, settled.layout, scale),
                    (origin, settled.keys),
                    headings,
                    &mut least.0,
                );
                for (y, keys) in
                    (origin.y..moves.map().height()).zip(bytemuck::cast_slice(&least.0))
                {
                    field.lower(Cell::new(origin.x, y), keys, u32::INFINITE);
                }
            }
        }
    }

    #[inline(always)]
    fn reach_targets(&mut self, tile: usize, keys: &[Line<W>]) {
        let (moves, Swept { store, layout, scale, .. }) = (&self.task.moves, &*self.swept);
        let origin = origin_of(store.tiles[tile].position);
        for offset @ [x, y] in cells_in_tile(self.task.targets, origin) {
            let cell = Cell::new(origin.x + x as u32, origin.y + y as u32);
            let best_end = |end_facing: Headings| {
                let ends = moves.neighbourhood().headings().iter().filter_map(|heading| {
                    let (line, lane) = layout.place(offset, heading);
                    let turns =
                        moves.allowed_on(cell, moves.bend_after_key(heading, end_facing))?;
                    let key = Some(keys[line][lane]).filter(|&key| key < W::INFINITE)?;
                    Some((key.widen() + u64::from(turns) * scale.turn, heading))
                });
                ends.min()
            };
            let (each, frontier) = (self.task.each, &mut *self.frontier);
            let first =
                each.partition_point(|target| target.cell.reading_order() < cell.reading_order());
            for (index, target) in
                (first..).zip(each[first..].iter().take_while(|it| it.cell == cell))
            {
                best_end(target.headings).inspect(|&(key, _)| frontier.reach(index, key));
            }
            if each.is_empty()
                && let Some((key, heading)) = best_end(moves.end_facing())
                && key < frontier.best
            {
                (frontier.best, frontier.end) = (key, Some(State { cell, heading }));
            }
        }
    }

    /// Hands over one line on each side, without the keys that would only double back. It must come before
    /// [`Self::keep`], which counts the tile's own keys among those that have entered it.
    #[inline(always)]
    fn hand_over_onward<S: Simd>(
        &mut self,
        simd: S,
        tile: usize,
        leaving: &[Line<W>],
    ) -> Result<()> {
        for (side, leaving) in SIDES.into_iter().zip(leaving) {
            let entered = &self.swept.store.entering(tile)[side.opposite() as usize / 2];
            let onward = Lanes::<S, W>::load(simd, leaving)
                .where_below(Lanes::load(simd, entered), W::INFINITE);
            self.hand_over(simd, tile, side, &[onward.to_line()])?;
        }
        Ok(())
    }

    /// Gives the neighbour on `side` the keys that lead into it, and queues it if any was lower than its
    /// own.
    #[inline(always)]
    fn hand_over<S: Simd>(
        &mut self,
        simd: S,
        tile: usize,
        side: Heading,
        leaving: &[Line<W>],
    ) -> Result<()> {
        let (store, infinite) = (&mut self.swept.store, Lanes::<S, W>::infinite(simd));
        let (position, mut least) = (store.tiles[tile].position.ahead(side, 1), infinite);
        for line in leaving {
            least = least.min(Lanes::load(simd, line));
        }
        if !store.has_position(position) || !least.any_but(W::INFINITE) {
            return Ok(());
        }
        let (index, mut lowered) = (store.touch(position)?, infinite);
        let entering = &mut store.entering_mut(index)[side as usize / 2 * leaving.len()..];
        for (known, offered) in entering.iter_mut().zip(leaving) {
            lowered = lowered
                .min(Lanes::load(simd, offered).where_below(Lanes::load(simd, known), W::INFINITE));
            lower(simd, known, offered);
        }
        if !lowered.any_but(W::INFINITE) {
            return Ok(());
        }
        let to_shared_side =
            if matches!(side, Heading::North | Heading::West) { LAST as i32 } else { 0 };
        let first = origin_of(position).ahead(side.opposite(), to_shared_side);
        let estimate = self.least_estimate(simd, lowered, first, side.is_horizontal());
        self.frontier.wake(index, &mut self.swept.store.tiles[index], estimate)
    }

    /// A lower bound on the key of any route through the line of cells from `first` on, which have these
    /// `keys`.
    #[inline(always)]
    fn least_estimate<S: Simd>(
        &self,
        simd: S,
        keys: Lanes<S, W>,
        first: Cell,
        is_column: bool,
    ) -> u64 {
        let (scale, at, along) = (&self.swept.scale, [first.x, first.y], usize::from(is_column));
        if let Some(guide) = self.task.guide {
            let heading = if is_column { Heading::South } else { Heading::East };
            let reached = (0..).zip(keys.to_line()).filter(|&(_, key)| key < W::INFINITE);
            let total = |(steps, key): (i32, W)| {
                key.widen()
                    + guide.key_left(scale, first.ahead(heading, steps)).min(scale.most_left)
            };
            return reached.map(total).min().unwrap_or(u64::MAX);
        }
        let lanes = u32x16::from_fn(simd, |lane| lane as u32) + at[along];
        let [longer_side, shorter_side] = scale.octile_weights();
        let mut least = if self.task.toward.is_empty() { keys } else { Lanes::infinite(simd) };
        for area in self.task.toward {
            let [across, along] =
                [(u32x16::splat(simd, at[1 - along]), area[1 - along]), (lanes, area[along])];
            let (across, along) = (gaps(across, scale.farthest), gaps(along, scale.farthest));
            let longer = Lanes::from_narrow(across.max(along))
                .times(Lanes::splat(simd, W::narrow(longer_side)));
            let shorter = Lanes::from_narrow(across.min(along))
                .times(Lanes::splat(simd, W::narrow(shorter_side)));
            least = least.min(keys.plus(longer).plus(shorter));
        }
        least.least().widen()
    }
}

/// How far each of some coordinates lies outside a range, up to `most`.
#[inline(always)]
fn gaps<S: Simd>((at, [low, high]): (u32x16<S>, [i32; 2]), most: u32) -> u32x16<S> {
    let nearest = at.max(low as u32).min(high as u32);
    (at.max(nearest) - at.min(nearest)).min(most)
}
