//! What draws the general engine toward its goals.

use super::ground::Ground;
use super::landmarks::{Landmarks, Lanes};
use crate::grid::Cell;
use crate::heading::Heading;
use crate::query::rules::Moves;
use crate::search::Task;
use crate::search::bound::OpenGround;
use crate::search::flood::Flood;

pub(super) trait Guide {
    /// A consistent lower bound on the key of what is left.
    fn bound(&self, cell: Cell, heading: Heading) -> u128;

    fn is_goal(&self, cell: Cell) -> bool;
}

/// For a sweep, which has no goal.
pub(super) struct Everywhere;

impl Guide for Everywhere {
    #[inline(always)]
    fn bound(&self, _: Cell, _: Heading) -> u128 {
        0
    }

    #[inline(always)]
    fn is_goal(&self, _: Cell) -> bool {
        false
    }
}

pub(super) struct Toward<'a> {
    task: Task<'a>,
    ground: Ground<'a>,
    open: OpenGround,
    /// The key of a unit of length at the lowest price.
    cheapest: u64,
    landmarks: Option<(&'a Landmarks, Lanes)>,
    flood: Option<&'a Flood>,
}

impl<'a> Toward<'a> {
    pub(super) fn new(task: &Task<'a>, ground: &Ground<'a>, flood: Option<&'a Flood>) -> Self {
        let landmarks = task.index.landmarks(task.grid, &task.rules);
        Self {
            task: *task,
            flood,
            ground: *ground,
            open: OpenGround::new(&task.rules, task.goals),
            cheapest: u64::from(ground.price_floor()) * ground.tick,
            landmarks: landmarks.map(|marks| (marks, marks.of_goals(task.grid, task.goals))),
        }
    }

    /// Lower bounds on the length and the turns left.
    #[inline(always)]
    pub(super) fn length_and_turns(&self, cell: Cell, heading: Heading) -> (u64, u32) {
        let rules = &self.ground.rules;
        let (length, turns) = if rules.moves == Moves::Straight {
            let (steps, turns) = self.open.straight(cell, heading);
            let flooded = self.flood.map_or(0, |flood| flood.bound(self.task.grid, cell, heading));
            (steps.into(), turns.max(flooded))
        } else {
            self.open.diagonal(cell, heading, self.ground.lengths)
        };
        match rules.max_run {
            Some(most) => {
                (length, turns.max(self.open.forced_turns(cell, heading, rules.moves, most)))
            }
            None => (length, turns),
        }
    }
}

impl Guide for Toward<'_> {
    #[inline(always)]
    fn bound(&self, cell: Cell, heading: Heading) -> u128 {
        let (length, turns) = self.length_and_turns(cell, heading);
        let mut key = u128::from(length) * u128::from(self.cheapest);
        if let Some((landmarks, goals)) = &self.landmarks {
            key = key
                .max(landmarks.ticks(self.task.grid, cell, goals) * u128::from(self.ground.tick));
        }
        key + self.ground.turns(turns)
    }

    #[inline(always)]
    fn is_goal(&self, cell: Cell) -> bool {
        self.task.is_goal(cell)
    }
}
