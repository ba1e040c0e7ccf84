//! The graph of states: the move model's steps, bends and runs, with their keys.

use crate::geometry::{Cell, Heading, Headings, Result};
use crate::map::MapTraits;
use crate::model::{Gear, KeyFormat, MoveModel, PackedKey, Rules, State};
use crate::search::support::{Keys, Task, Tiles};

/// It takes every rule from the move model or from the format of its keys. A route that it finds may
/// break `max_turns`, which the caller checks.
pub(crate) fn supports(rules: &Rules, traits: MapTraits) -> bool {
    let Rules {
        objective: _,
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
    true
}

/// A heuristic for A*.
pub(crate) trait StateBound {
    /// A consistent lower bound on the key from `state` to a goal.
    fn key_left(&self, state: State) -> PackedKey;
}

#[derive(Clone, Copy)]
pub(crate) struct StateGraph<'a> {
    pub(crate) moves: MoveModel<'a>,
    pub(crate) format: KeyFormat,
}

/// The keys that a search has left.
pub(crate) struct StateKeys<'a> {
    pub(crate) tiles: &'a Tiles<PackedKey>,
    pub(crate) format: KeyFormat,
}

impl Keys for StateKeys<'_> {
    fn key(&self, state: State) -> Option<u128> {
        self.tiles.of(state).filter(|&key| key != PackedKey::INFINITE).map(PackedKey::rank)
    }

    fn step(&self, price: u32, heading: Heading) -> u128 {
        self.format.step(price, heading).rank()
    }

    fn turn(&self) -> u128 {
        self.format.turns(1).rank()
    }

    fn value(&self, key: u128) -> f64 {
        self.format.value(key)
    }
}

/// Whether a run should go on past a cell where it may end.
#[derive(PartialEq)]
pub(super) enum Onward {
    Useful,
    /// A run that begins on that cell does as well.
    Dominated,
}

impl<'a> StateGraph<'a> {
    /// The graph in which the task's routes are compared on both measures.
    pub(crate) fn new(task: &Task<'a>) -> Self {
        Self { moves: task.moves(), format: KeyFormat::both_measures(&task.rules) }
    }

    /// The key of the step from `from` in `direction`.
    #[inline(always)]
    pub(super) fn step(&self, from: Cell, direction: Heading, gear: Gear) -> PackedKey {
        self.format.steps(self.moves.step_cost(from, direction, gear))
    }

    /// Calls `to` with each state where the route may end or bend next, and the key of getting there
    /// from `cell` on one of `headings`. `came` is as for [`MoveModel::bend`]. Returns the steps taken.
    #[inline(always)]
    pub(super) fn runs(
        &self,
        cell: Cell,
        came: Option<Heading>,
        headings: Headings,
        mut to: impl FnMut(State, PackedKey) -> Result<Onward>,
    ) -> Result<u32> {
        let (moves, mut taken) = (&self.moves, 0);
        for heading in headings.iter() {
            let (turns, (least, mut most)) = match moves.bend(cell, came, heading) {
                Some(turns) => (turns, moves.new_run()),
                None if came == Some(heading) && moves.run_steps().1.is_none() => (0, (1, 1)),
                None => continue,
            };
            if most > 1 {
                most = moves.room(cell, heading, most);
            }
            if most < least {
                taken += most;
                continue;
            }
            let (mut here, mut key, mut steps) = (cell, self.format.turns(turns), 0);
            if moves.is_uniform() {
                steps = least - 1;
                key = key + self.step(cell, heading, Gear::Forward).times(steps);
                here = cell.ahead(heading, steps as i32);
            }
            while steps < most {
                key = key + self.step(here, heading, Gear::Forward);
                (here, steps) = (here.ahead(heading, 1), steps + 1);
                if steps >= least && to(State { cell: here, heading }, key)? == Onward::Dominated {
                    most = most.min(steps + least - 1);
                }
            }
            taken += steps;
        }
        Ok(taken)
    }

    /// As [`Self::runs`], for the first runs from `start`. `is_start` may know the other starts.
    #[inline(always)]
    pub(super) fn first_runs(
        &self,
        start: Cell,
        is_start: impl Fn(Cell) -> bool,
        mut to: impl FnMut(State, PackedKey) -> Result<()>,
    ) -> Result<u32> {
        self.runs(start, None, self.moves.steps_from(start), |state, key| {
            to(state, key)?;
            let can_begin = || self.moves.bend(state.cell, None, state.heading).is_some();
            Ok(if is_start(state.cell) && can_begin() { Onward::Dominated } else { Onward::Useful })
        })
    }
}
