//! Settling one tile: passes down and up it, then across and back, until one lowers no key.
//!
//! A pass relaxes sixteen parallel runs at once, a line at a time. The passes across work on columns,
//! so what one axis offers the other is transposed between them.

use fearless_simd::Simd;

use super::lanes::{Lanes, Square, Word};
use super::prices::TilePrices;
use crate::geometry::Heading::{self, *};

/// Each of its `settle` methods returns the number of passes that it took.
pub(super) struct Passes<'a, S, W> {
    pub(super) simd: S,
    pub(super) prices: TilePrices<'a, W>,
    /// What the last pass offers the other axis, in its own lines.
    pub(super) given: &'a mut [Square<W>; 2],
    /// That, transposed.
    pub(super) taken: &'a mut [Square<W>; 2],
}

/// The diagonals to the east and to the west of north or south.
#[inline(always)]
pub(super) fn diagonals_beside(heading: Heading) -> [Heading; 2] {
    if heading == North { [NorthEast, NorthWest] } else { [SouthEast, SouthWest] }
}

/// The bits in which keys have changed, gathered without a branch.
pub(super) struct Changes<S: Simd, W: Word>(Lanes<S, W>);

impl<S: Simd, W: Word> Changes<S, W> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self(Lanes::splat(simd, W::narrow(0)))
    }

    #[inline(always)]
    pub(super) fn note(&mut self, old: Lanes<S, W>, new: Lanes<S, W>) {
        self.0 = self.0.or(old.xor(new));
    }

    #[inline(always)]
    pub(super) fn any(&self) -> bool {
        self.0.any_but(W::narrow(0))
    }
}
