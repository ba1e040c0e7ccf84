//! Lines of keys of either width, aligned so that no vector straddles a line of the cache.

use bytemuck::{cast_slice, cast_slice_mut};

use super::lanes::{Line, SIDE, Word};
use super::scale::Width;
use crate::geometry::{Result, memory};
use crate::search::support::CACHE_LINE;

const ITEMS_PER_CACHE_LINE: usize = CACHE_LINE / size_of::<u64>();

#[derive(Default)]
pub(super) struct Pool {
    /// The lines, after `padding` that aligns them.
    items: Vec<u64>,
    padding: usize,
}

impl Pool {
    pub(super) fn clear(&mut self) {
        self.items.truncate(self.padding);
    }

    /// Adds so many lines of infinite keys.
    #[inline]
    pub(super) fn add(&mut self, lines: usize, width: Width) -> Result<()> {
        let (more, blank) = match width {
            Width::Narrow => (lines * SIDE / 2, bytemuck::cast([u32::INFINITE; 2])),
            _ => (lines * SIDE, i64::INFINITE.widen()),
        };
        let len = self.items.len() - self.padding;
        memory::reserve(&mut self.items, more + ITEMS_PER_CACHE_LINE)?;
        let padding = self.items.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<u64>();
        if padding != self.padding {
            self.items.resize(len + padding.max(self.padding), blank);
            self.items.copy_within(self.padding..self.padding + len, padding);
            self.items.truncate(len + padding);
            self.padding = padding;
        }
        self.items.resize(padding + len + more, blank);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn lines<W: Word>(&self) -> &[Line<W>] {
        cast_slice(&self.items[self.padding..])
    }

    #[inline(always)]
    pub(super) fn lines_mut<W: Word>(&mut self) -> &mut [Line<W>] {
        cast_slice_mut(&mut self.items[self.padding..])
    }
}
