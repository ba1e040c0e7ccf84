//! The last stage, which keeps the promise: each wire is routed again among the others, until none can do better.
//!
//! It ends, since each change lowers the score. Centring a jog leaves the score as it is, but may open a better
//! route to another wire, so the two take turns.

use super::board::Board;
use super::job::Job;
use super::track::passes;
use super::window::Window;
use crate::geometry::{Cell, Result, memory};
use crate::model::Route;

/// Jogs that lie side by side push each other on, and most come to rest within so many rounds.
const MOST_CENTRING_ROUNDS: usize = 16;
/// The side of the squares in which changes are noted. It is small in tests, so that small scenes have many.
const SQUARE: u32 = if cfg!(test) { 1 } else { 16 };

/// Where and when the board has changed, so that a wire is routed again only after a change within its reach.
struct Changes {
    /// It advances with each change.
    clock: u64,
    /// For each square, the time of its last change.
    changed: Vec<u64>,
    squares_across: usize,
    /// For each wire, when it was last found to have no better route.
    checked: Vec<Option<u64>>,
}

impl Changes {
    fn new(board: &Board) -> Result<Self> {
        let map = board.wiring.map;
        let [across, down] = [map.width(), map.height()].map(|side| side.div_ceil(SQUARE) as usize);
        let (changed, checked) =
            (memory::zeroed(across * down)?, memory::filled(board.wires().len(), None)?);
        Ok(Self { clock: 0, changed, squares_across: across, checked })
    }

    fn square(&self, cell: Cell) -> usize {
        (cell.y / SQUARE) as usize * self.squares_across + (cell.x / SQUARE) as usize
    }

    /// Notes that a wire has moved from one route to another.
    fn note(&mut self, routes: [Option<&Route>; 2]) {
        self.clock += 1;
        for (cell, _) in routes.into_iter().flatten().flat_map(passes) {
            let square = self.square(cell);
            self.changed[square] = self.clock;
        }
    }

    fn may_do_better(&self, board: &Board, wire: usize) -> bool {
        let Some(checked) = self.checked[wire] else { return true };
        if checked == self.clock {
            return false;
        }
        let Some(Window { low, high }) = reach(board, wire) else { return true };
        (low.y / SQUARE..=high.y / SQUARE).any(|row| {
            let [first, last] = [low.x, high.x].map(|x| self.square(Cell::new(x, row * SQUARE)));
            self.changed[first..=last].iter().any(|&time| time > checked)
        })
    }
}

/// A window that holds every route of a laid `wire` that is no worse than its own. Each step
/// costs at least the lowest weight, and each one away from the ends takes another back.
fn reach(board: &Board, wire: usize) -> Option<Window> {
    let (map, [a, b]) = (board.wiring.map, board.wiring.connections[wire].ends);
    let most_steps = board.share(wire)? / u64::from(map.price_floor());
    let spare = (most_steps - u64::from(a.x.abs_diff(b.x) + a.y.abs_diff(b.y))) / 2;
    Some(Window::around(&[a, b], spare.try_into().unwrap_or(u32::MAX), map))
}

impl Job<'_, '_> {
    pub(super) fn settle(&mut self) -> Result<()> {
        let changes = &mut Changes::new(&self.board)?;
        loop {
            while self.reroute_each(changes)? {}
            if !self.board.wiring.centre {
                return Ok(());
            }
            for _ in 0..MOST_CENTRING_ROUNDS {
                if !self.centre_each(changes)? {
                    break;
                }
            }
            if !self.reroute_each(changes)? {
                return Ok(());
            }
        }
    }

    /// Returns whether any wire did better.
    fn reroute_each(&mut self, changes: &mut Changes) -> Result<bool> {
        // The search for an unrouted wire may cover the whole map, so it waits until the others have settled.
        Ok(self.reroute(changes, true)? || self.reroute(changes, false)?)
    }

    /// As [`Self::reroute_each`], for the wires that are `routed`, or for the others.
    fn reroute(&mut self, changes: &mut Changes, routed: bool) -> Result<bool> {
        let began = changes.clock;
        for wire in self.board.wires() {
            let is_due = self.board.route(wire).is_some() == routed
                && changes.may_do_better(&self.board, wire);
            if !is_due || self.is_ideal(wire) {
                continue;
            }
            self.report("checking each among the others", [wire, self.ideals.len()])?;
            let (before, undo) = (self.board.score(), self.lift([wire])?);
            self.lay_best(wire)?;
            if self.board.score() < before {
                changes.note([undo[&wire].as_ref(), self.board.route(wire)]);
            } else {
                self.undo(undo)?;
            }
            changes.checked[wire] = Some(changes.clock);
        }
        Ok(changes.clock > began)
    }

    /// Returns whether any wire moved.
    fn centre_each(&mut self, changes: &mut Changes) -> Result<bool> {
        let began = changes.clock;
        for wire in self.board.wires() {
            self.report("centring jogs", [wire, self.ideals.len()])?;
            if let Some(old) = self.board.centre(wire, &mut self.solver)? {
                changes.note([Some(&old), self.board.route(wire)]);
            }
        }
        Ok(changes.clock > began)
    }
}
