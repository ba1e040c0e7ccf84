//! Making room for unrouted wires, by rip-up and reroute with the prices of negotiated congestion (McMurchie and
//! Ebeling, "PathFinder", 1995).
//!
//! An unrouted wire is routed on a second map, where other wires are not in the way but dear. Those that it runs
//! into are ripped up, and laid again after it. If one of them then finds no route, it gets its turn next. Cells
//! and wires that have been fought over grow dearer, so that the same quarrel does not come back for ever.

use super::board::Board;
use super::job::{Job, Undo, distinct};
use super::single::best_route;
use super::track::{Pass, passes};
use crate::geometry::{Cell, MAX_AMOUNT, ONE, Result, memory};
use crate::map::CellMap;
use crate::model::Route;

const SEARCHES_PER_WIRE: usize = 20;
/// A few wires are quick to route, and get more searches each.
const LEAST_SEARCHES: usize = 400;
/// A round gives each unrouted wire a turn. The limit keeps a few hopeless ones from using up a large scene's searches.
const MOST_ROUNDS: usize = 24;
/// A cell costs no more penalties than this, since a search covers every detour that is cheaper.
const MOST_PENALTIES: u64 = 16;
/// Entering another wire's cell first costs as much as a detour of so many steps and turns.
const DETOUR: [u64; 2] = [8, 4];
/// No higher than on the board, where a weight and a crossing cost add up.
const MOST_PRICE: u64 = 2 * MAX_AMOUNT as u64 * ONE as u64;

/// The second map, and the history that its prices come from.
struct Congestion {
    map: CellMap,
    /// The price of one wire on a cell, or of one quarrel over it.
    penalty: u64,
    /// For each cell, how often a route has run into a wire there.
    quarrels: Vec<u16>,
    /// For each wire, how often it has been ripped up.
    rips: Vec<u64>,
}

impl Congestion {
    fn new(board: &Board) -> Result<Self> {
        let (grid, connections) = (board.wiring.map, &board.wiring.connections);
        let [step, turn] = [grid.price_summary().mean, connections[0].rules.turn_cost];
        let mut congestion = Self {
            map: grid.try_clone()?,
            penalty: DETOUR[0] * u64::from(step) + DETOUR[1] * u64::from(turn),
            quarrels: memory::zeroed(grid.cell_count())?,
            rips: memory::zeroed(connections.len())?,
        };
        connections.iter().flat_map(|it| it.ends).for_each(|end| _ = congestion.map.block(end));
        congestion.reprice(board, board.wires().filter_map(|wire| board.route(wire)))?;
        Ok(congestion)
    }

    /// Brings the cells of `routes` up to date.
    fn reprice<'a>(
        &mut self,
        board: &Board,
        routes: impl Iterator<Item = &'a Route>,
    ) -> Result<()> {
        for (cell, _) in routes.flat_map(passes) {
            let wires = board.owners(cell, Pass::Bend).map(|wire| 1 + self.rips[wire]);
            let penalties =
                wires.max().unwrap_or(0) + u64::from(self.quarrels[self.map.offset(cell)]);
            let price = self.penalty * penalties.min(MOST_PENALTIES);
            let price = (price + u64::from(board.wiring.map.price(cell))).min(MOST_PRICE);
            self.map.unblock(cell, price as u32)?;
        }
        Ok(())
    }

    /// The wires that make `route` illegal. It adds the quarrel to the history.
    fn clash(&mut self, board: &Board, route: &Route) -> Vec<usize> {
        let may_cross = board.wiring.crossing_cost.is_some();
        let in_the_way = |(cell, pass): (Cell, Pass)| {
            board.owners(cell, if may_cross { pass } else { Pass::Bend })
        };
        for (cell, _) in passes(route).filter(|&it| in_the_way(it).next().is_some()) {
            let quarrels = &mut self.quarrels[self.map.offset(cell)];
            *quarrels = quarrels.saturating_add(1);
        }
        let wires = distinct(passes(route).flat_map(in_the_way));
        wires.iter().for_each(|&wire| self.rips[wire] += 1);
        wires
    }
}

impl Job<'_, '_> {
    /// Ends with the best layout that it has seen.
    pub(super) fn negotiate(&mut self) -> Result<()> {
        let is_waiting =
            |job: &Self, wire: usize| job.board.route(wire).is_none() && job.ideals[wire].is_some();
        if !self.board.wires().any(|wire| is_waiting(self, wire)) {
            return Ok(());
        }
        let mut congestion = Congestion::new(&self.board)?;
        let most_searches = LEAST_SEARCHES.max(SEARCHES_PER_WIRE * self.ideals.len());
        let (mut best, mut back_to_best) = (self.board.score(), Undo::new());
        self.searches = 0;
        for _ in 0..MOST_ROUNDS {
            for wire in self.board.wires() {
                if !is_waiting(self, wire) || self.searches >= most_searches {
                    continue;
                }
                self.report("making room", [self.searches, most_searches])?;
                for (changed, route) in self.force(wire, &mut congestion)? {
                    back_to_best.entry(changed).or_insert(route);
                }
                if self.board.score() < best {
                    (best, back_to_best) = (self.board.score(), Undo::new());
                }
            }
        }
        self.undo(back_to_best)
    }

    /// Lays an unrouted `wire` before those in its way, unless that leaves more than one of them out.
    fn force(&mut self, wire: usize, congestion: &mut Congestion) -> Result<Undo> {
        let wiring = self.board.wiring;
        self.searches += 1;
        let wish = self.surroundings(wire).fenced(&mut congestion.map, |map| {
            best_route((map, wiring.map), wiring.connections[wire], &mut self.solver)
        })?;
        let Some(wish) = wish else { return Ok(Undo::new()) };
        let mut order = congestion.clash(&self.board, &wish);
        order.insert(0, wire);
        let mut undo = self.lift(order.iter().copied())?;
        let mut left_out = 0;
        for &next in &order {
            left_out += usize::from(!self.lay_near(next)?);
            if left_out > 1 {
                self.undo(std::mem::take(&mut undo))?;
                break;
            }
        }
        let board = &self.board;
        let laid = order.iter().filter_map(|&wire| board.route(wire));
        congestion.reprice(board, undo.values().flatten().chain(laid))?;
        Ok(undo)
    }
}
