//! The general engine's graph as the front search sees it.

use super::General;
use super::ground::{Ground, Measures};
use super::guide::{Everywhere, Toward};
use crate::error::Result;
use crate::grid::Cell;
use crate::heading::Heading;
use crate::limits::ONE;
use crate::query::rules::Rules;
use crate::search::Task;
use crate::search::cpu::Cpu;
use crate::search::flood::Flood;
use crate::search::front::{Arrival, Edge, Network};
use crate::search::tiles::Tiles;

struct CellNetwork<'a> {
    task: Task<'a>,
    ground: Ground<'a>,
    guide: Toward<'a>,
    /// Each cell's ticks to a goal with turns and limits aside, final where below `beyond`.
    to_go: &'a Tiles<u128>,
    beyond: u128,
}

impl General {
    /// The graph of the routes that cost no more than `ceiling`. The objective is not turns.
    pub(crate) fn network<'a>(
        &'a mut self,
        task: &Task<'a>,
        cpu: Cpu,
        flood: Option<&'a Flood>,
        ceiling: f64,
    ) -> Result<impl Network + 'a> {
        let blind = Rules { turn_cost: 0, ..task.rules.any_shape() };
        let blind = Ground::new(task.grid, blind, Measures::First, true);
        let ticks = ceiling * f64::from(ONE) * f64::from(blind.lengths[0]);
        let beyond = (ticks * (1.0 + 1e-9)) as u128 + 2;
        self.restart(beyond);
        self.search(&blind, cpu, task.goals, &Everywhere, u64::MAX)?;
        let ground = Ground::new(task.grid, task.rules, Measures::Both, false);
        let guide = Toward::new(task, &ground, flood);
        Ok(CellNetwork { task: *task, ground, guide, to_go: &self.keys, beyond })
    }
}

impl CellNetwork<'_> {
    #[inline(always)]
    fn runs(
        &self,
        cell: Cell,
        came: Option<Heading>,
        mut to: impl FnMut(Arrival, Edge) -> Result<()>,
    ) -> Result<()> {
        self.ground.runs(cell, (came, self.ground.exits(cell)), |next, heading, key| {
            to((next, heading), Edge(key)).map(|()| false)
        })
    }
}

impl Network for CellNetwork<'_> {
    fn turns_freely(&self) -> bool {
        !self.task.rules.limits_shape() && self.task.rules.turn_cost == 0
    }

    fn depart(&self, start: Cell, to: impl FnMut(Arrival, Edge) -> Result<()>) -> Result<()> {
        self.runs(start, None, to)
    }

    #[inline(always)]
    fn expand(
        &self,
        (cell, came): Arrival,
        to: impl FnMut(Arrival, Edge) -> Result<()>,
        mut finish: impl FnMut(Cell, Edge),
    ) -> Result<()> {
        if self.task.is_goal(cell)
            && let Some(turns) = self.task.rules.end_bend(came, self.task.rules.end_facing)
        {
            finish(cell, Edge(self.ground.turns(turns)));
        }
        self.runs(cell, Some(came), to)
    }

    #[inline(always)]
    fn bound(&self, (cell, heading): Arrival) -> Option<Edge> {
        let ticks =
            self.to_go.get(cell).map(|keys| keys[0]).filter(|&ticks| ticks < self.beyond)?;
        let turns = self.guide.length_and_turns(cell, heading).1;
        Some(Edge(ticks * u128::from(self.ground.tick) + self.ground.turns(turns)))
    }

    fn bend(&self, cell: Cell, _: Heading, _: Cell) -> Cell {
        cell
    }
}
