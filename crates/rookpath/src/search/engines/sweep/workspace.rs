//! Where a tile is settled, from the keys that enter it and the sources in it.

use fearless_simd::Simd;

use super::four::Sides;
use super::lanes::{Line, SIDE, Square, Word, clear};
use super::layout::{Layout, SIDES, cells_in_tile, origin_of};
use super::passes::Passes;
use super::pool::Pool;
use super::prices::{Filled, PRICE_SQUARES, TilePrices};
use super::runs::RunTile;
use super::scale::Width;
use super::search::{SweepTask, Swept};
use super::sides::{enter, read_sides};
use crate::geometry::{Cell, Heading, Result};
use crate::model::Neighbourhood;

/// The squares that pass between the axes.
const EXCHANGE_SQUARES: usize = 4;
/// It holds the keys of 2 × 2 tiles, which are all that a cell can have.
const SLOTS: usize = 4;

#[derive(Default)]
pub(super) struct Workspace {
    /// The prices, the exchange, a tile's sources, the slots, and then the keys on a tile's sides.
    pool: Pool,
    /// The tile whose keys each slot holds, and their layout.
    tiles: [Option<(usize, Layout)>; SLOTS],
    slot_lines: usize,
    /// What the pool is laid out for.
    shape: Option<(Layout, Width)>,
    filled: Filled,
}

/// A tile that has just been settled.
pub(super) struct Settled<'a, W> {
    pub(super) keys: &'a [Line<W>],
    pub(super) layout: Layout,
    /// For one of [`SIDES`] after another, its own keys where routes enter it. Under limits they are
    /// infinite.
    pub(super) entering: &'a [Line<W>],
    /// Likewise where they leave it.
    pub(super) leaving: &'a [Line<W>],
    pub(super) passes: u32,
}

impl Workspace {
    pub(super) fn reset(&mut self, swept: &Swept) -> Result<()> {
        (self.tiles, self.slot_lines) = ([None; SLOTS], swept.layout.squares() * SIDE);
        self.filled.is_current = false;
        let shape = (swept.layout, swept.scale.width);
        if self.shape.take() != Some(shape) {
            self.pool.clear();
            let sides = 2 * SIDES.len() * swept.layout.lines_per_side();
            self.pool.add(self.first_line(SLOTS) + sides, swept.scale.width)?;
        }
        self.shape = Some(shape);
        Ok(())
    }

    #[inline(always)]
    fn first_line(&self, slot: usize) -> usize {
        (PRICE_SQUARES + EXCHANGE_SQUARES) * SIDE + (1 + slot) * self.slot_lines
    }

    #[inline(always)]
    fn slot_of(position: Cell) -> usize {
        (position.x % 2 + position.y % 2 * 2) as usize
    }

    /// A key of a tile, if that is still here since it was last settled as it would be with `each_heading`.
    #[inline(always)]
    pub(super) fn key<W: Word>(
        &self,
        swept: &Swept,
        (tile, each_heading): (usize, bool),
        offset: [usize; 2],
        heading: Heading,
    ) -> Option<W> {
        let slot = Self::slot_of(swept.store.tiles[tile].position);
        let will_do = |&(held, layout): &(usize, Layout)| {
            held == tile && !(each_heading && layout == Layout::Axes)
        };
        let (line, lane) = self.tiles[slot].filter(will_do)?.1.place(offset, heading);
        Some(self.pool.lines()[self.first_line(slot) + line][lane])
    }

    /// Unless `each_heading` is asked for, it may give the keys of the axes alone.
    #[inline(never)]
    pub(super) fn settle<S: Simd, W: Word>(
        &mut self,
        simd: S,
        task: &SweepTask,
        swept: &Swept,
        (tile, each_heading): (usize, bool),
    ) -> Settled<'_, W> {
        simd.vectorize(
            #[inline(always)]
            || self.settle_inline(simd, task, swept, (tile, each_heading)),
        )
    }

    #[inline(always)]
    fn settle_inline<S: Simd, W: Word>(
        &mut self,
        simd: S,
        task: &SweepTask,
        swept: &Swept,
        (tile, each_heading): (usize, bool),
    ) -> Settled<'_, W> {
        let (moves, Swept { store, layout, scale, .. }) = (&task.moves, swept);
        let (position, entered) = (store.tiles[tile].position, store.entering::<W>(tile));
        let (origin, slot) = (origin_of(position), Self::slot_of(position));
        let mut sources = cells_in_tile(task.sources, origin).peekable();
        let by_axes = *layout == Layout::Headings(4) && !each_heading && sources.peek().is_none();
        let layout = if by_axes { Layout::Axes } else { *layout };
        self.tiles[slot] = Some((tile, layout));

        let (fixed, rest) =
            self.pool.lines_mut::<W>().split_at_mut((PRICE_SQUARES + EXCHANGE_SQUARES) * SIDE);
        let (prices, exchange) = fixed.split_at_mut(PRICE_SQUARES * SIDE);
        let (first_runs, rest) = rest.split_at_mut(self.slot_lines);
        let (slots, sides) = rest.split_at_mut(SLOTS * self.slot_lines);
        let keys = &mut slots[slot * self.slot_lines..][..self.slot_lines];
        let (entering, leaving) = sides.split_at_mut(entered.len());

        let prices =
            TilePrices::fill(simd, squares(prices), (moves, scale), origin, &mut self.filled);
        let [given, taken] = squares::<W, EXCHANGE_SQUARES>(exchange).as_chunks_mut().0 else {
            unreachable!()
        };
        let mut passes = Passes { simd, prices, given, taken };
        let seed = |keys: &mut [Line<W>], offset @ [x, y]: [usize; 2]| {
            let cell = Cell::new(origin.x + x as u32, origin.y + y as u32);
            for heading in moves.neighbourhood().headings().iter() {
                let Some(turns) = moves.bend(cell, None, heading) else { continue };
                let (line, lane) = layout.place(offset, heading);
                keys[line][lane] = W::narrow(u64::from(turns) * scale.turn);
            }
        };
        let passes = match layout {
            Layout::Cells => {
                let ([rows], has_sources) = (squares(keys), sources.peek().is_some());
                if has_sources {
                    clear(simd, rows);
                    sources.for_each(|offset| seed(rows, offset));
                }
                let diagonal = moves.neighbourhood() != Neighbourhood::Straight;
                let sides = &mut Sides::new(entered, entering, leaving);
                passes.settle_cells(rows, sides, has_sources, diagonal)
            }
            Layout::Axes => {
                let mut passes = Passes { given: squares(keys), ..passes };
                passes.settle_four::<false>(&mut [], &mut Sides::new(entered, entering, leaving))
            }
            Layout::Headings(4) => {
                clear(simd, keys);
                sources.for_each(|offset| seed(keys, offset));
                passes.settle_four::<true>(
                    squares::<W, 4>(keys),
                    &mut Sides::new(entered, entering, leaving),
                )
            }
            Layout::Headings(_) => {
                clear(simd, keys);
                sources.for_each(|offset| seed(keys, offset));
                enter(simd, Layout::Headings(8), keys, entered);
                let count = passes.settle_eight(squares(keys));
                read_sides(Layout::Headings(8), keys, [entering, leaving]);
                count
            }
            Layout::Reversing(count) => {
                clear(simd, keys);
                sources.for_each(|offset| seed(keys, offset));
                settle_reversing(passes, count, keys, (entered, [entering, leaving]))
            }
            Layout::Runs(_) => {
                clear(simd, keys);
                clear(simd, first_runs);
                sources.for_each(|offset| seed(first_runs, offset));
                let (ends, first_runs) = (squares(keys), squares(first_runs));
                passes.settle_runs(
                    moves,
                    &mut RunTile { ends, first_runs, entering: entered, leaving },
                )
            }
        };
        Settled { keys: &keys[..layout.squares() * SIDE], layout, entering, leaving, passes }
    }
}

/// For so many `headings`. It is a function apart, so that the usual layouts' code stays close together.
#[inline(never)]
fn settle_reversing<S: Simd, W: Word>(
    mut passes: Passes<S, W>,
    headings: usize,
    keys: &mut [Line<W>],
    (entered, sides): (&[Line<W>], [&mut [Line<W>]; 2]),
) -> u32 {
    let simd = passes.simd;
    simd.vectorize(
        #[inline(always)]
        || {
            let layout = if headings == 4 { Layout::Reversing(4) } else { Layout::Reversing(8) };
            enter(simd, layout, keys, entered);
            let count = match headings {
                4 => passes.settle_four_reversing(squares(keys)),
                _ => passes.settle_eight_reversing(squares(keys)),
            };
            read_sides(layout, keys, sides);
            count
        },
    )
}

/// The first `N` squares of some lines.
#[inline(always)]
fn squares<W: Word, const N: usize>(lines: &mut [Line<W>]) -> &mut [Square<W>; N] {
    lines.as_chunks_mut().0.first_chunk_mut().expect("the layout has that many")
}
