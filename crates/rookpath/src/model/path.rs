//! What an engine returns: the runs of a route, and its key.

use std::num::NonZeroU64;

use super::key::Key;
use crate::geometry::{Cell, Heading, Result, memory};

/// Whether a mover steps the way that it faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gear {
    Forward,
    Backward,
}

impl Gear {
    /// The way that a mover with this `heading` goes; or the heading of one that goes that way.
    #[inline(always)]
    pub(crate) fn apply(self, heading: Heading) -> Heading {
        if self == Self::Backward { heading.opposite() } else { heading }
    }

    /// What a step in this gear pays in place of `price`, both in thousandths.
    #[inline(always)]
    pub(crate) fn price(self, price: u32, reverse_cost: Option<ReverseCost>) -> u32 {
        match (self, reverse_cost) {
            // Adding a half rounds as `round` does here, and becomes vector code.
            (Self::Backward, Some(factor)) => (f64::from(price) * factor.get() + 0.5) as u32,
            _ => price,
        }
    }
}

/// How many times its price a backward step pays.
///
/// It holds the bits of an `f64`, so that the `None` of its option reads as zero. The compiler may multiply
/// before it tests for `None`, and the leftover bits in an `Option<f64>` are often subnormal, which is slow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ReverseCost(NonZeroU64);

impl ReverseCost {
    pub(super) const NO_EXTRA: Self = Self::new(1.0).unwrap();

    /// `None` if `factor` is zero.
    #[inline]
    pub(super) const fn new(factor: f64) -> Option<Self> {
        match NonZeroU64::new(factor.to_bits()) {
            Some(bits) => Some(Self(bits)),
            None => None,
        }
    }

    #[inline(always)]
    pub(super) fn get(self) -> f64 {
        f64::from_bits(self.0.get())
    }
}

/// Steps in a row, in one direction and one gear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) direction: Heading,
    pub(crate) gear: Gear,
    pub(crate) steps: u32,
}

impl Run {
    #[inline(always)]
    pub(crate) fn forward(heading: Heading, steps: u32) -> Self {
        Self { direction: heading, gear: Gear::Forward, steps }
    }

    /// The way that the mover faces.
    #[inline(always)]
    pub(crate) fn heading(self) -> Heading {
        self.gear.apply(self.direction)
    }

    /// Where it leads from `first`.
    #[inline(always)]
    pub(crate) fn end(self, first: Cell) -> Cell {
        first.ahead(self.direction, self.steps as i32)
    }

    /// Whether the two are one run if nothing comes between them.
    #[inline(always)]
    pub(crate) fn continues(self, other: Self) -> bool {
        (self.direction, self.gear) == (other.direction, other.gear)
    }
}

/// A route as an engine traces it, from its end back to its start. The bends follow from the runs.
#[derive(Default)]
pub(crate) struct Path {
    /// The first cell so far.
    start: Cell,
    /// The last run comes first.
    runs: Vec<Run>,
    /// What the engine found the whole route to measure.
    pub(crate) key: Key,
}

impl Path {
    /// Makes it the path with no steps at `end`.
    pub(crate) fn end_at(&mut self, end: Cell) {
        self.start = end;
        self.runs.clear();
    }

    /// Puts steps before the path.
    #[inline(always)]
    pub(crate) fn prepend(&mut self, run: Run) -> Result<()> {
        self.start = self.start.ahead(run.direction.opposite(), run.steps as i32);
        match self.runs.last_mut() {
            Some(first) if first.continues(run) => first.steps += run.steps,
            _ => memory::push(&mut self.runs, run)?,
        }
        Ok(())
    }

    /// Makes the path begin at `cell`, which is its start or lies in line with that.
    #[inline(always)]
    pub(crate) fn extend_back_to(&mut self, cell: Cell) -> Result<()> {
        let (heading, steps) = cell.run_to(self.start);
        if steps == 0 { Ok(()) } else { self.prepend(Run::forward(heading, steps)) }
    }

    /// Makes it the same way, driven from `end`, where it has ended so far.
    pub(crate) fn turn_around(&mut self, end: Cell) {
        self.start = end;
        self.runs.reverse();
        self.runs.iter_mut().for_each(|run| run.direction = run.direction.opposite());
    }

    pub(crate) fn start(&self) -> Cell {
        self.start
    }

    /// From the start to the end.
    pub(crate) fn runs(&self) -> impl ExactSizeIterator<Item = Run> + DoubleEndedIterator + Clone {
        self.runs.iter().rev().copied()
    }
}
