//! The corner graph with nothing prepared, so that an edit costs nothing.

use super::scan::{self, Node};
use super::{Graph, Slots};
use crate::error::Result;
use crate::grid::Grid;
use crate::memory;
use crate::search::Task;
use crate::search::bound::OpenGround;
use crate::search::flood::Flood;
use crate::search::tiles::Tiles;

pub(super) struct Live<'a> {
    pub(super) grid: &'a Grid,
    pub(super) open: OpenGround,
}

impl<'a> Live<'a> {
    pub(super) fn new(task: &Task<'a>) -> Self {
        Self { grid: task.grid, open: OpenGround::new(&task.rules, task.goals) }
    }
}

impl Graph for Live<'_> {
    #[inline(always)]
    fn edges<'a>(&'a self, node: Node, buffer: &'a mut Vec<Node>) -> Result<(&'a [Node], u32)> {
        buffer.clear();
        let reach = scan::edges(self.grid, node, |next| memory::push(buffer, next))?;
        Ok((buffer, reach))
    }

    #[inline(always)]
    fn bound(&self, node: Node, _: u32) -> Option<(u32, u32)> {
        Some(self.open.straight(node.cell(), node.heading()))
    }
}

/// Only the nodes on routes of the fewest turns, as a flood from the goals to a start has found them.
pub(super) struct Flooded<'a> {
    pub(super) live: Live<'a>,
    pub(super) flood: &'a Flood,
}

impl Graph for Flooded<'_> {
    #[inline(always)]
    fn edges<'a>(&'a self, node: Node, buffer: &'a mut Vec<Node>) -> Result<(&'a [Node], u32)> {
        self.live.edges(node, buffer)
    }

    #[inline(always)]
    fn bound(&self, node: Node, turns: u32) -> Option<(u32, u32)> {
        let left = self.flood.level().checked_sub(turns)?;
        let on_a_best_route = self.flood.is_at(self.live.grid, node.cell(), node.in_row(), left);
        on_a_best_route.then(|| (self.live.open.straight(node.cell(), node.heading()).0, left))
    }
}

impl Slots for Tiles<u32> {
    #[inline(always)]
    fn slot(&mut self, node: Node) -> Result<&mut u32> {
        Ok(&mut self.touch(node.cell())?[node.quarter()])
    }
}
