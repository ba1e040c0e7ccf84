//! Wires: many routes that keep out of each other's way. This is a layer over the router, which sees the other
//! wires as cells of a map, and has no search of its own.
//!
//! Every layout on the way is legal, and no stage ends with a worse one than it began with. Effort is counted in
//! searches, so the layout is the same on every machine.

mod board;
mod buses;
mod job;
mod negotiation;
mod reordering;
mod settling;
mod single;
#[cfg(test)]
mod tests;
mod track;
mod window;

pub use job::WiringProgress;

use self::job::Job;
use crate::geometry::Result;
use crate::model::{Layout, Wiring};
use crate::search::Solver;

pub(super) fn lay_out(
    wiring: &Wiring,
    solver: &mut Solver,
    report: &mut dyn FnMut(WiringProgress),
) -> Result<Layout> {
    let mut job = Job::new(wiring, solver, report)?;
    job.lay_in_order()?;
    job.comb_buses()?;
    job.negotiate()?;
    job.reorder()?;
    job.settle()?;
    job.board.layout()
}
