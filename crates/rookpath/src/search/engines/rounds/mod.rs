//! Trade-offs in rounds. Round k lowers each state's key to its least cost with at most k turns, so the
//! goals' keys, round by round, are the Pareto front. Timetable routers know this as RAPTOR (Delling,
//! Pajor and Werneck, "Round-based public transit routing", 2012).
//!
//! A round looks only where the one before it lowered a key, a *chunk* of a row at a time. It drops
//! every key that, with the exact cost to go, cannot beat the best route so far.

mod chunk;
mod ground;
mod history;
mod relax;
mod search;
mod ticks;

use ticks::TickScale;

use super::sweep::Swept;
use crate::geometry::{Budget, Result};
use crate::map::MapTraits;
use crate::model::{Objective, Path, Rules};
use crate::search::support::{Cpu, Task, Wanted};

/// Whether cost and turns are what it trades. It takes its moves from the move model.
pub(crate) fn supports(rules: &Rules, traits: MapTraits) -> bool {
    let Rules {
        objective,
        weights: _,
        turn_cost: _,
        facing: _,
        end_facing: _,
        neighbourhood: _,
        max_turns: _,
        run_limits: _,
        reverse_cost: _,
        turns_anywhere: _,
    } = *rules;
    let MapTraits { weighted: _, closed_steps: _, no_turn_cells: _ } = traits;
    objective != Objective::Turns
}

pub(crate) struct Rounds<'a> {
    task: &'a Task<'a>,
    scale: TickScale,
    costs_to_go: Option<&'a Swept>,
}

impl<'a> Rounds<'a> {
    /// Routes that cost more than `dearest` are of no interest. `costs_to_go` must be exact wherever the
    /// others can lead. Without them, it searches the whole map.
    pub(crate) fn new(
        task: &'a Task,
        dearest: f64,
        costs_to_go: Option<&'a Swept>,
        least_bits: u32,
    ) -> Self {
        Self { task, scale: TickScale::new(task, dearest, least_bits), costs_to_go }
    }

    pub(crate) fn key_bits(&self) -> u32 {
        self.scale.key_bits
    }

    /// Calls `found` with the `wanted` routes of the front that keep to `max_turns`.
    pub(crate) fn run(
        &self,
        wanted: Wanted,
        path: &mut Path,
        (cpu, budget): (Cpu, &mut Budget),
        found: &mut dyn FnMut(&Path) -> Result<()>,
    ) -> Result<()> {
        let run = match self.key_bits() {
            u32::BITS => search::run::<u32>,
            u64::BITS => search::run::<u64>,
            _ => search::run::<u128>,
        };
        run(self, wanted, path, (cpu, budget), found)
    }
}
