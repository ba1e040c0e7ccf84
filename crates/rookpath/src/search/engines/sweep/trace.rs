//! The keys along a route, of a sweep that has kept none. Each tile that the route passes is settled again.
//!
//! More may have entered a tile since its last visit, and lower some of its keys. Those on a best route
//! were final already, so they still add up.

use std::cell::RefCell;
use std::marker::PhantomData;

use fearless_simd::Simd;

use super::lanes::Word;
use super::scale::Width;
use super::search::{SweepTask, Swept};
use super::workspace::Workspace;
use crate::geometry::Heading;
use crate::model::State;
use crate::search::support::{Cpu, Keys, VectorWork};

pub(super) struct Resettled<'a> {
    pub(super) task: &'a SweepTask<'a>,
    pub(super) swept: &'a Swept,
    pub(super) cpu: Cpu,
    /// Whether the least key of an axis may differ from that of the route's own heading.
    pub(super) each_heading: bool,
    pub(super) workspace: RefCell<&'a mut Workspace>,
}

impl Resettled<'_> {
    #[inline(always)]
    fn key_of<W: Word>(&self, State { cell, heading }: State) -> Option<u64> {
        self.swept.store.least_copy(cell, |tile, offset| {
            let tile = (tile, self.each_heading);
            let key = || self.workspace.borrow().key::<W>(self.swept, tile, offset, heading);
            key().unwrap_or_else(|| {
                self.cpu.vectorised(Resettle { keys: self, tile, word: PhantomData::<W> });
                key().expect("it was just settled")
            })
        })
    }
}

impl Keys for Resettled<'_> {
    #[inline]
    fn key(&self, state: State) -> Option<u128> {
        let narrow = self.swept.scale.width == Width::Narrow;
        if narrow { self.key_of::<u32>(state) } else { self.key_of::<i64>(state) }.map(u128::from)
    }

    #[inline]
    fn step(&self, price: u32, heading: Heading) -> u128 {
        self.swept.step(price, heading)
    }

    #[inline]
    fn turn(&self) -> u128 {
        self.swept.turn()
    }

    fn value(&self, key: u128) -> f64 {
        self.swept.value(key)
    }
}

struct Resettle<'a, 'k, W> {
    keys: &'a Resettled<'k>,
    tile: (usize, bool),
    word: PhantomData<W>,
}

impl<W: Word> VectorWork for Resettle<'_, '_, W> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Resettled { task, swept, workspace, .. } = self.keys;
        workspace.borrow_mut().settle::<S, W>(simd, task, swept, self.tile);
    }
}
