//! Buses: wires that run side by side, from one row of ports to another.
//!
//! Each has many tied routes, and takes one at the edge of its room. So they nest if they are laid from one side of
//! the bus, and cross if from the other. Moving a few at a time cannot undo that.

use super::job::{Job, distinct};
use super::track::Pass;
use super::window::Window;
use crate::geometry::{Cell, Result, memory};

/// The most cells between neighbouring ports of a bus.
const MOST_PITCH: u32 = 8;
/// Fewer wires are put in order by the other stages.
const LEAST_WIRES: usize = 4;

impl Job<'_, '_> {
    /// Lays each bus that is in its own way again from both sides, and keeps the best.
    pub(super) fn comb_buses(&mut self) -> Result<()> {
        let mut seen = memory::filled(self.ideals.len(), false)?;
        for first in self.board.wires() {
            let mut bus = self.bus_of(first, &mut seen)?;
            bus.sort_unstable();
            let is_tangled = |&wire: &usize| {
                self.board.route(wire).is_none()
                    || self.board.crossed(wire).any(|other| bus.binary_search(&other).is_ok())
            };
            if bus.len() < LEAST_WIRES || !bus.iter().any(is_tangled) {
                continue;
            }
            bus.sort_by_key(|&wire| {
                let [start, goal] = self.board.wiring.connections[wire].ends;
                (start.y + goal.y, start.x + goal.x)
            });
            for _ in ["from one side", "from the other"] {
                let (before, undo) = (self.board.score(), self.lift(bus.iter().copied())?);
                for (done, &wire) in bus.iter().enumerate() {
                    self.report("combing a bus", [done, bus.len()])?;
                    self.lay_near(wire)?;
                }
                if self.board.score() >= before {
                    self.undo(undo)?;
                }
                bus.reverse();
            }
        }
        Ok(())
    }

    /// The wires that a chain of neighbours joins to `first`, but for those that have been `seen`.
    fn bus_of(&mut self, first: usize, seen: &mut [bool]) -> Result<Vec<usize>> {
        let (mut bus, mut found, mut next) = (Vec::new(), vec![first], 0);
        loop {
            for wire in found {
                if !std::mem::replace(&mut seen[wire], true) {
                    memory::push(&mut bus, wire)?;
                }
            }
            let Some(&wire) = bus.get(next) else { return Ok(bus) };
            self.solver.budget.spend(u64::from(MOST_PITCH).pow(2))?;
            (found, next) = (self.neighbours(wire), next + 1);
        }
    }

    /// The wires that have an end near each end of `wire`.
    fn neighbours(&self, wire: usize) -> Vec<usize> {
        let wiring = self.board.wiring;
        let [start, goal] = wiring.connections[wire].ends;
        let is_near = |a: Cell, b: Cell| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= MOST_PITCH;
        let is_beside = |&other: &usize| {
            let [a, b] = wiring.connections[other].ends;
            is_near(a, start) && is_near(b, goal) || is_near(b, start) && is_near(a, goal)
        };
        let around = Window::around(&[start], MOST_PITCH, wiring.map).cells();
        distinct(
            around.flat_map(|cell| self.board.owners(cell, Pass::Horizontal)).filter(is_beside),
        )
    }
}
