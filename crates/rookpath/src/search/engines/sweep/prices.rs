//! What each move within one tile adds to a key, from the move model.

use fearless_simd::{Simd, SimdFrom, u32x16};

use super::lanes::{Lanes, SIDE, Square, Word, transpose};
use super::scale::Scale;
use crate::geometry::{Cell, Heading, ONE};
use crate::model::{Block, Gear, Lines, MoveModel, Neighbourhood};

/// The steps and the [`Weights`] of each gear, and the turns.
pub(super) const PRICE_SQUARES: usize = 2 * (8 + 3) + 2;

/// Infinity stands for a move that is not allowed.
#[derive(Clone, Copy)]
pub(super) struct TilePrices<'a, W> {
    /// For each direction and in its lines, the step into each cell.
    pub(super) steps: [&'a Square<W>; 8],
    /// Likewise backward, if the mover can reverse.
    pub(super) backward_steps: &'a [Square<W>; 8],
    /// One turn on each cell, by rows and by columns.
    pub(super) turns: &'a [Square<W>; 2],
}

/// What need not be filled again for the next tile.
#[derive(Default)]
pub(super) struct Filled {
    /// Whether the last tile was one of this search.
    pub(super) is_current: bool,
    bends: [Lines; 2],
}

/// A straight step at each cell's price by rows and by columns, and a diagonal one by rows.
type Weights<W> = [Square<W>; 3];

impl<'a, W: Word> TilePrices<'a, W> {
    /// Those of the tile at `origin`. `room` is as the last call left it.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        simd: S,
        room: &'a mut [Square<W>; PRICE_SQUARES],
        (moves, scale): (&MoveModel, &Scale),
        origin: Cell,
        filled: &mut Filled,
    ) -> Self {
        use Heading::*;
        let (steps, rest) = room.split_first_chunk_mut::<8>().expect("there is room");
        let (turns, weights) = rest.split_first_chunk_mut::<2>().expect("there is room");
        let (weights, backward) = weights.split_first_chunk_mut().expect("there is room");
        let (backward_weights, backward) = backward.split_first_chunk_mut().expect("there is room");
        let backward_steps = backward.first_chunk_mut().expect("there is room");
        let (block, diagonal) =
            (moves.block(origin), moves.neighbourhood() != Neighbourhood::Straight);
        let needs_weights = !(moves.is_uniform() && filled.is_current);
        if needs_weights {
            weigh(simd, weights, (moves, scale), origin, Gear::Forward);
        }
        if moves.can_reverse() {
            let room = (&mut *backward_steps, backward_weights);
            fill_backward(simd, room, (moves, scale), (origin, &block), needs_weights);
        }
        let of_tile = (&*weights, moves.pays_on_leaving());
        fill_steps(simd, steps, (East, block.entries(East)), of_tile);
        fill_steps(simd, steps, (South, block.entries(South)), of_tile);
        let is_two_way = !moves.pays_on_leaving() && block.is_two_way();
        if !is_two_way {
            fill_steps(simd, steps, (North, block.entries(North)), of_tile);
            fill_steps(simd, steps, (West, block.entries(West)), of_tile);
        }
        if diagonal {
            fill_diagonal_steps(simd, steps, &block, of_tile);
        }
        let allowed = [moves.bends_in_block(origin, South), moves.bends_in_block(origin, East)];
        if !filled.is_current || filled.bends != allowed {
            *filled = Filled { is_current: true, bends: allowed };
            let turn = Lanes::<S, W>::splat(simd, W::narrow(scale.turn));
            for (turns, allowed) in turns.iter_mut().zip(allowed) {
                for line in 0..SIDE {
                    turn.only(allowed[line]).store(&mut turns[line]);
                }
            }
        }
        let mut steps = steps.each_ref();
        if is_two_way {
            (steps[North as usize], steps[West as usize]) =
                (steps[South as usize], steps[East as usize]);
        }
        Self { steps, backward_steps, turns }
    }
}

#[inline(never)]
fn fill_backward<S: Simd, W: Word>(
    simd: S,
    (steps, weights): (&mut [Square<W>; 8], &mut Weights<W>),
    (moves, scale): (&MoveModel, &Scale),
    (origin, block): (Cell, &Block),
    needs_weights: bool,
) {
    use Heading::*;
    simd.vectorize(
        #[inline(always)]
        || {
            if needs_weights {
                weigh(simd, weights, (moves, scale), origin, Gear::Backward);
            }
            let of_tile = (&*weights, moves.pays_on_leaving());
            fill_steps(simd, steps, (North, block.entries(North)), of_tile);
            fill_steps(simd, steps, (East, block.entries(East)), of_tile);
            fill_steps(simd, steps, (South, block.entries(South)), of_tile);
            fill_steps(simd, steps, (West, block.entries(West)), of_tile);
            if moves.neighbourhood() != Neighbourhood::Straight {
                fill_diagonal_steps(simd, steps, block, of_tile);
            }
        },
    );
}

#[inline(always)]
fn fill_diagonal_steps<S: Simd, W: Word>(
    simd: S,
    steps: &mut [Square<W>; 8],
    block: &Block,
    of_tile: (&Weights<W>, bool),
) {
    let [north_east, south_east, south_west, north_west] = &block.diagonal_entries();
    fill_steps(simd, steps, (Heading::NorthEast, north_east), of_tile);
    fill_steps(simd, steps, (Heading::SouthEast, south_east), of_tile);
    fill_steps(simd, steps, (Heading::SouthWest, south_west), of_tile);
    fill_steps(simd, steps, (Heading::NorthWest, north_west), of_tile);
}

#[inline(always)]
fn weigh<S: Simd, W: Word>(
    simd: S,
    [rows, columns, diagonals]: &mut Weights<W>,
    (moves, scale): (&MoveModel, &Scale),
    origin: Cell,
    gear: Gear,
) {
    if moves.is_uniform() {
        let step = |way| [[W::narrow(scale.step(moves.price_in(gear, ONE), way)); SIDE]; SIDE];
        (*rows, *columns, *diagonals) =
            (step(Heading::East), step(Heading::East), step(Heading::SouthEast));
        return;
    }
    let diagonal = moves.neighbourhood() != Neighbourhood::Straight;
    let [straight_step, diagonal_step] =
        scale.unit_steps().map(|step| Lanes::<S, W>::splat(simd, W::narrow(step)));
    let (twos, inverse) = (scale.unit.trailing_zeros(), scale.inverse);
    for y in 0..SIDE {
        let mut prices = moves.map().prices(Cell::new(origin.x, origin.y + y as u32));
        for price in &mut prices {
            *price = moves.price_in(gear, *price);
        }
        let units = Lanes::<S, W>::from_narrow((u32x16::simd_from(simd, prices) >> twos) * inverse);
        units.times(straight_step).store(&mut rows[y]);
        if diagonal {
            units.times(diagonal_step).store(&mut diagonals[y]);
        }
    }
    transpose(simd, rows, columns);
}

#[inline(always)]
fn fill_steps<S: Simd, W: Word>(
    simd: S,
    steps: &mut [Square<W>; 8],
    (heading, allowed): (Heading, &Lines),
    (weights, pays_on_leaving): (&Weights<W>, bool),
) {
    let (along, across) = motion(heading);
    let weights =
        &weights[usize::from(heading.is_horizontal()) + 2 * usize::from(heading.is_diagonal())];
    let steps = &mut steps[heading as usize];
    if pays_on_leaving {
        for step in 1..SIDE {
            let (left, line) = (line_at(along, step - 1), line_at(along, step));
            Lanes::<S, W>::load(simd, &weights[left])
                .shifted(across)
                .only(allowed[line])
                .store(&mut steps[line]);
        }
    } else {
        for line in 0..SIDE {
            Lanes::<S, W>::load(simd, &weights[line]).only(allowed[line]).store(&mut steps[line]);
        }
    }
}

/// By how many of its lines a step on `heading` moves, and by how many lanes.
#[inline(always)]
pub(super) fn motion(heading: Heading) -> (i32, i32) {
    match heading.offset() {
        (dx, 0) => (dx, 0),
        (dx, dy) => (dy, dx),
    }
}

/// The line that a mover is on after so many steps across a tile, each of `along` lines.
#[inline(always)]
pub(super) fn line_at(along: i32, steps: usize) -> usize {
    if along > 0 { steps } else { SIDE - 1 - steps }
}
