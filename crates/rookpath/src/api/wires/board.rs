//! The board: the wires as they lie, and the map that they leave to another.
//!
//! On that map the ends, bends and crossings of wires are blocked. A cell that one wire passes straight through
//! allows no turn, and weighs the crossing cost more. No step needs closing, since a route could get onto
//! another's run only by turning on it or through one of its blocked ends. So the router's best route there is
//! exactly the best legal one.

use super::single::{WORK_PER_CELL, best_route, with_ends_open};
use super::track::{self, Pass, passes};
use super::window::Window;
use crate::geometry::{Cell, Result, memory};
use crate::map::CellMap;
use crate::model::{Connection, Layout, Outline, Route, Wiring, exact};
use crate::search::{Solver, Task};

/// How good a layout is. Less is better, field by field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    pub(super) unrouted: usize,
    /// In thousandths.
    total: u64,
    turns: u64,
}

pub(super) struct Board<'a> {
    pub(super) wiring: &'a Wiring<'a>,
    map: CellMap,
    /// For each cell and axis, the index of the wire that takes it, plus one. An end takes both for good.
    owners: Vec<[u32; 2]>,
    routes: Vec<Option<Route>>,
    score: Score,
}

impl<'a> Board<'a> {
    /// With no wire laid.
    pub(super) fn new(wiring: &'a Wiring<'a>) -> Result<Self> {
        let count = wiring.connections.len();
        let mut board = Self {
            wiring,
            map: wiring.map.try_clone()?,
            owners: memory::zeroed(wiring.map.cell_count())?,
            routes: memory::filled(count, None)?,
            score: Score { unrouted: count, total: 0, turns: 0 },
        };
        for (wire, connection) in wiring.connections.iter().enumerate() {
            for end in connection.ends {
                board.set_owner(end, Pass::Bend, Some(wire))?;
            }
        }
        Ok(board)
    }

    pub(super) fn wires(&self) -> std::ops::Range<usize> {
        0..self.routes.len()
    }

    pub(super) fn score(&self) -> Score {
        self.score
    }

    pub(super) fn route(&self, wire: usize) -> Option<&Route> {
        self.routes[wire].as_ref()
    }

    /// The wires that take these axes of a cell. One that takes both comes twice.
    pub(super) fn owners(&self, cell: Cell, pass: Pass) -> impl Iterator<Item = usize> + '_ {
        let owners = self.owners[self.map.offset(cell)][pass.axes()].iter();
        owners.filter_map(|&owner| (owner as usize).checked_sub(1))
    }

    /// For each crossing of `wire`, the other wire.
    pub(super) fn crossed(&self, wire: usize) -> impl Iterator<Item = usize> + '_ {
        let cells = self.route(wire).into_iter().flat_map(passes);
        cells.flat_map(|(cell, _)| self.owners(cell, Pass::Bend)).filter(move |&it| it != wire)
    }

    /// What a laid `wire` adds to the total, in thousandths: its cost, and its crossings.
    pub(super) fn share(&self, wire: usize) -> Option<u64> {
        let rules = &self.wiring.connections[wire].rules;
        let key = self.route(wire)?.key(self.wiring.map, rules);
        let crossings = self.crossed(wire).count() as u64;
        let for_crossings = crossings * u64::from(self.wiring.crossing_cost.unwrap_or(0));
        Some(key.step_cost as u64 + key.turns * u64::from(rules.turn_cost) + for_crossings)
    }

    /// Lays an unrouted `wire` along a `route` that is legal, if there is one.
    pub(super) fn lay(&mut self, wire: usize, route: Option<Route>) -> Result<()> {
        let Some(route) = route else { return Ok(()) };
        passes(&route).try_for_each(|(cell, pass)| self.set_owner(cell, pass, Some(wire)))?;
        self.score.turns += route.turns();
        self.routes[wire] = Some(route);
        self.score.total += self.share(wire).unwrap_or(0);
        self.score.unrouted -= 1;
        Ok(())
    }

    /// Takes a wire up, and returns its route.
    pub(super) fn lift(&mut self, wire: usize) -> Result<Option<Route>> {
        self.score.total -= self.share(wire).unwrap_or(0);
        let Some(route) = self.routes[wire].take() else { return Ok(None) };
        passes(&route).try_for_each(|(cell, pass)| self.set_owner(cell, pass, None))?;
        self.score.turns -= route.turns();
        self.score.unrouted += 1;
        Ok(Some(route))
    }

    /// The best legal route of an unrouted `wire`, or the best inside a `window`.
    pub(super) fn search(
        &mut self,
        wire: usize,
        window: Option<Window>,
        solver: &mut Solver,
    ) -> Result<Option<Route>> {
        let Wiring { map: grid, connections, .. } = self.wiring;
        let mut search = |map: &mut CellMap| best_route((map, grid), connections[wire], solver);
        match window {
            Some(window) => window.fenced(&mut self.map, search),
            None => search(&mut self.map),
        }
    }

    /// As [`Self::search`], but the route may run into itself. So no legal one is better.
    pub(super) fn search_freely(
        &mut self,
        wire: usize,
        solver: &mut Solver,
    ) -> Result<Option<Route>> {
        let Connection { ends, rules } = self.wiring.connections[wire];
        with_ends_open((&mut self.map, self.wiring.map), ends, |map| {
            solver.route(&Task::new(map, rules, &ends[..1], &ends[1..]))
        })
    }

    /// Slides the jogs of a wire to the middle of their room, and returns its old route if that moved it.
    ///
    /// A jog keeps its crossings as it slides, since a wire that it crosses goes straight on or else has a
    /// blocked cell next. So the same cost on the board's map is the same cost on the grid.
    pub(super) fn centre(&mut self, wire: usize, solver: &mut Solver) -> Result<Option<Route>> {
        let Some(old) = self.lift(wire)? else { return Ok(None) };
        let Connection { ends, rules } = self.wiring.connections[wire];
        solver.budget.spend(WORK_PER_CELL * old.steps())?;
        let new = with_ends_open((&mut self.map, self.wiring.map), ends, |map| {
            Route::of_outline(map, &rules, &Outline::of(&old)?.centred(map, &rules, solver.budget)?)
        })?;
        if new.waypoints() == old.waypoints() || !track::is_simple(&new)? {
            return self.lay(wire, Some(old)).map(|()| None);
        }
        self.lay(wire, Some(new)).map(|()| Some(old))
    }

    /// The wires as they lie, measured on the grid.
    pub(super) fn layout(&self) -> Result<Layout> {
        let mut routes = memory::with_capacity(self.routes.len())?;
        for (route, Connection { rules, .. }) in self.routes.iter().zip(&self.wiring.connections) {
            let measure = |route| Route::of_outline(self.wiring.map, rules, &Outline::of(route)?);
            routes.push(route.as_ref().map(measure).transpose()?);
        }
        let crossings = self.wires().map(|wire| self.crossed(wire).count() as u64);
        let crossings = memory::collected(routes.len(), crossings)?;
        Layout::new(self.wiring, (routes, crossings), exact::cost_of_prices([self.score.total, 0]))
    }

    /// The one place where a cell of the map changes for good.
    fn set_owner(&mut self, cell: Cell, pass: Pass, wire: Option<usize>) -> Result<()> {
        let (grid, owners) = (self.wiring.map, &mut self.owners[self.map.offset(cell)]);
        owners[pass.axes()].fill(wire.map_or(0, |wire| wire as u32 + 1));
        let (is_empty, surcharge) = match *owners {
            [0, 0] => (true, Some(0)),
            [0, _] | [_, 0] => (false, self.wiring.crossing_cost),
            _ => (false, None),
        };
        let Some(surcharge) = surcharge else {
            self.map.block(cell);
            return Ok(());
        };
        self.map.unblock(cell, grid.price(cell) + surcharge)?;
        self.map.set_allows_turns(cell, is_empty && grid.allows_turns(cell)).map(drop)
    }
}
