//! The keys on a tile's sides, where routes on several headings cross each.

use fearless_simd::Simd;

use super::lanes::{LAST, Lanes, Line, SIDE, Word, lower};
use super::layout::{Layout, SIDES};
use super::prices::{line_at, motion};
use crate::geometry::Heading;

/// One heading's keys on one side of a tile.
struct Crossing {
    /// The first line of its square.
    square: usize,
    /// The row or column where routes enter the tile, and where they leave it.
    ends: [usize; 2],
    /// Whether those are lanes of its square and not lines, as for a diagonal across a column.
    in_lanes: bool,
}

impl Crossing {
    /// The one at `index` among the lines that cross the sides.
    #[inline(always)]
    fn new(layout: Layout, index: usize) -> Self {
        // In eighths of a circle from the way across: forward, and then backward.
        let headings = if layout.squares() == 4 { [0, 4, 0, 0, 0, 0] } else { [0, 1, 7, 4, 5, 3] };
        let per_side = layout.lines_per_side();
        let side = Heading::from_eighths(index / per_side * 2);
        let (heading, along) = (side.rotated(headings[index % per_side]), motion(side).0);
        Self {
            square: layout.square_of(heading) * SIDE,
            ends: [line_at(along, 0), line_at(along, LAST)],
            in_lanes: side.is_horizontal() && heading.is_diagonal(),
        }
    }
}

/// Lowers `keys` by those that enter the tile. A constant `layout` lets the loop unroll.
#[inline(always)]
pub(super) fn enter<S: Simd, W: Word>(
    simd: S,
    layout: Layout,
    keys: &mut [Line<W>],
    entering: &[Line<W>],
) {
    for (index, offers) in entering.iter().enumerate() {
        let Crossing { square, ends: [at, _], in_lanes } = Crossing::new(layout, index);
        if !in_lanes {
            lower(simd, &mut keys[square + at], offers);
        } else if Lanes::<S, W>::load(simd, offers).any_but(W::INFINITE) {
            for (line, &offer) in keys[square..][..SIDE].iter_mut().zip(offers) {
                line[at] = line[at].min(offer);
            }
        }
    }
}

#[inline(always)]
pub(super) fn read_sides<W: Word>(
    layout: Layout,
    keys: &[Line<W>],
    [entering, leaving]: [&mut [Line<W>]; 2],
) {
    for index in 0..SIDES.len() * layout.lines_per_side() {
        let Crossing { square, ends: [first, last], in_lanes } = Crossing::new(layout, index);
        let (square, entering, leaving) =
            (&keys[square..][..SIDE], &mut entering[index], &mut leaving[index]);
        if in_lanes {
            for line in 0..SIDE {
                (entering[line], leaving[line]) = (square[line][first], square[line][last]);
            }
        } else {
            (*entering, *leaving) = (square[first], square[last]);
        }
    }
}
