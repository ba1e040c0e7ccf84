//! Reading what a sweep has left: single keys, and the values of a field a tile at a time.

use std::marker::PhantomData;

use fearless_simd::Simd;

use super::lanes::{Aligned, Lanes, Line, SIDE, Square, Word, transpose};
use super::layout::{Layout, origin_of};
use super::scale::{Scale, Width};
use super::search::Swept;
use crate::geometry::{Budget, Cell, Heading, Headings, ONE, Result};
use crate::model::{MoveModel, State, exact};
use crate::search::support::{Cpu, Keys, VectorWork};

/// The work of turning one tile's keys into values.
const TILE_WORK: u64 = 50;

impl Swept {
    /// The key of `state`, if keys are kept.
    #[inline(always)]
    pub(crate) fn key_of(&self, state: State) -> Option<u64> {
        if self.scale.width == Width::Narrow {
            self.kept_key::<u32>(state)
        } else {
            self.kept_key::<i64>(state)
        }
    }

    #[inline(always)]
    fn kept_key<W: Word>(&self, State { cell, heading }: State) -> Option<u64> {
        let layout = self.kept?;
        self.store.least_copy(cell, |tile, offset| {
            let (line, lane) = layout.place(offset, heading);
            self.store.kept::<W>(tile)[line][lane]
        })
    }

    /// The corners of the smallest box around the tiles that it has touched. It may jut out of the map.
    pub(crate) fn extent(&self) -> [Cell; 2] {
        let corners = [Cell::new(u32::MAX, u32::MAX), Cell::new(0, 0)];
        self.store.tiles.iter().map(|tile| origin_of(tile.position)).fold(
            corners,
            |[low, high], Cell { x, y }| {
                let last = SIDE as u32 - 1;
                [
                    Cell::new(low.x.min(x), low.y.min(y)),
                    Cell::new(high.x.max(x + last), high.y.max(y + last)),
                ]
            },
        )
    }

    /// Calls `found` with rows of cells, as the first cell and the values from there on, for a search
    /// that ends with one of `headings`. A cell may come up to four times, and its least value counts.
    pub(crate) fn for_each_row(
        &self,
        moves: &MoveModel,
        headings: Headings,
        (cpu, budget): (Cpu, &mut Budget),
        mut found: impl FnMut(Cell, &[f64]) -> Result<()>,
    ) -> Result<()> {
        let mut values = [[0.0; SIDE]; SIDE];
        for (index, tile) in self.store.tiles.iter().enumerate() {
            budget.spend(TILE_WORK)?;
            let read =
                TileValues { swept: self, moves, headings, tile: index, values: &mut values };
            match self.scale.width {
                Width::Narrow => cpu.vectorised((read, PhantomData::<u32>)),
                _ => cpu.vectorised((read, PhantomData::<i64>)),
            }
            let (origin, map) = (origin_of(tile.position), moves.map());
            let len = SIDE.min((map.width() - origin.x) as usize);
            for (y, row) in (origin.y..map.height()).zip(&values) {
                found(Cell::new(origin.x, y), &row[..len])?;
            }
        }
        Ok(())
    }
}

impl Keys for Swept {
    #[inline(always)]
    fn key(&self, state: State) -> Option<u128> {
        self.key_of(state).map(u128::from)
    }

    #[inline(always)]
    fn step(&self, price: u32, heading: Heading) -> u128 {
        self.scale.step(price, heading).into()
    }

    #[inline(always)]
    fn turn(&self) -> u128 {
        self.scale.turn.into()
    }

    fn value(&self, key: u128) -> f64 {
        self.scale.value(key as u64)
    }
}

struct TileValues<'a> {
    swept: &'a Swept,
    moves: &'a MoveModel<'a>,
    headings: Headings,
    tile: usize,
    values: &'a mut Square<f64>,
}

impl<W: Word> VectorWork for (TileValues<'_>, PhantomData<W>) {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let TileValues { swept: Swept { store, kept, scale, .. }, moves, headings, tile, values } =
            self.0;
        let (layout, mut least) = (kept.expect("keys are kept"), [[W::INFINITE; SIDE]; SIDE]);
        let origin = origin_of(store.tiles[tile].position);
        least_ends(simd, (moves, layout, scale), (origin, store.kept(tile)), headings, &mut least);
        decode(scale, least.as_flattened(), values.as_flattened_mut());
    }
}

/// Leaves in `rows` each cell's least key of ending there with one of `headings`, from the `keys` of the
/// tile at `origin`. Keys by axes can tell that only for all headings.
#[inline(always)]
pub(super) fn least_ends<S: Simd, W: Word>(
    simd: S,
    (moves, layout, scale): (&MoveModel, Layout, &Scale),
    (origin, keys): (Cell, &[Line<W>]),
    headings: Headings,
    rows: &mut Square<W>,
) {
    let squares = keys.as_chunks::<SIDE>().0;
    if layout == Layout::Cells {
        return *rows = squares[0];
    }
    if layout == Layout::Axes {
        transpose(simd, &squares[1], rows);
        return lower(simd, rows, &squares[0], |_| Lanes::splat(simd, W::narrow(0)));
    }
    let mut columns = Aligned::<W>::infinite();
    for by_columns in [true, false] {
        for heading in moves
            .neighbourhood()
            .headings()
            .iter()
            .filter(|heading| heading.is_horizontal() == by_columns)
        {
            let Some(turns) = moves.bend_after_key(heading, headings) else { continue };
            let bend = Lanes::<S, W>::splat(simd, W::narrow(u64::from(turns) * scale.turn));
            let least = if by_columns { &mut columns.0 } else { &mut *rows };
            let keys = &squares[layout.square_of(heading)];
            if turns > 0 && moves.has_no_turn_cells() {
                let allowed = moves.bends_in_block(origin, heading);
                lower(
                    simd,
                    least,
                    keys,
                    #[inline(always)]
                    |line| bend.only(allowed[line]),
                );
            } else {
                lower(simd, least, keys, |_| bend);
            }
        }
        if by_columns {
            transpose(simd, &columns.0, rows);
        }
    }
}

/// `extra` is what is added to each line of `keys`.
#[inline(always)]
fn lower<S: Simd, W: Word>(
    simd: S,
    least: &mut Square<W>,
    keys: &Square<W>,
    extra: impl Fn(usize) -> Lanes<S, W>,
) {
    for (line, (least, keys)) in least.iter_mut().zip(keys).enumerate() {
        Lanes::load(simd, keys).plus(extra(line)).min(Lanes::load(simd, least)).store(least);
    }
}

/// As [`Scale::value`] on the first measure alone. Its cases are spelled out with constant divisors and
/// 32 bits where that is enough, so that their loops become vector code.
#[inline(always)]
fn decode<W: Word>(scale: &Scale, keys: &[W], values: &mut [f64]) {
    #[inline(always)]
    fn each<W: Word>(keys: &[W], values: &mut [f64], value_of: impl Fn(u64) -> f64) {
        for (value, &key) in values.iter_mut().zip(keys) {
            *value = if key < W::INFINITE { value_of(key.widen()) } else { f64::INFINITY };
        }
    }
    let narrow = size_of::<W>() == size_of::<u32>();
    let whole = |count: u64| if narrow { f64::from(count as i32) } else { count as i64 as f64 };
    let cost = |units: u64| whole(units) * f64::from(scale.unit) / f64::from(ONE);
    match scale.lengths {
        _ if scale.turns_first => each(keys, values, whole),
        [1, 1] if narrow && scale.unit == ONE => each(keys, values, whole),
        [1, 1] if narrow => each(keys, values, cost),
        exact::NARROW if narrow => {
            each(keys, values, |key| exact::cost_of_narrow_ticks(key as u32, scale.unit))
        }
        exact::WITH_DIAGONALS => each(keys, values, |key| {
            exact::cost_of_prices(
                exact::split(key, exact::WITH_DIAGONALS).map(|sum| sum * u64::from(scale.unit)),
            )
        }),
        _ => each(keys, values, |key| scale.value(key)),
    }
}
