//! Reading a route back from the keys that a search has left. No state stores where it came from: the
//! state before it is one whose key, with the way between them, adds up to its own.

use crate::geometry::{Cell, Heading, Result};
use crate::model::{Gear, Key, MoveModel, Path, Run, State};

/// What a search has left, in whatever units it counted.
///
/// Without limits, a state's key is that of the best way to *stand* there facing so. With limits, it is
/// that of the best way to *end a run* there.
pub(crate) trait Keys {
    /// `None` if the search has not reached `state`.
    fn key(&self, state: State) -> Option<u128>;

    /// What a step in the direction `heading` adds to a key, at a `price` in thousandths.
    fn step(&self, price: u32, heading: Heading) -> u128;

    /// What a turn adds.
    fn turn(&self) -> u128;

    /// The first measure that `key` stands for, in turns or in cells.
    fn value(&self, key: u128) -> f64;
}

pub(crate) struct Tracer<'a, K> {
    pub(crate) moves: MoveModel<'a>,
    pub(crate) keys: &'a K,
    /// The cells that the search began at.
    pub(crate) sources: &'a [Cell],
}

impl<K: Keys> Tracer<'_, K> {
    /// Leaves in `path` the route that the key of `end` stands for.
    pub(crate) fn trace(&self, end: State, path: &mut Path) -> Result<()> {
        let moves = &self.moves;
        path.end_at(end.cell);
        let (mut state, mut key) = (end, self.keys.key(end).expect("the end was reached"));
        let mut turns = moves.end_bend(end.cell, end.heading, moves.end_facing());
        path.key = Key::default();
        loop {
            let before = match moves.is_unlimited() {
                true => self.step_before(state, key),
                false => self.run_before(state, key),
            };
            let Some(Before { run, state: before, key: before_key }) = before else { break };
            let bend = moves.neighbourhood().turns(run.heading(), state.heading);
            path.key.turns += u64::from(turns.take().unwrap_or(0) + bend);
            path.key.step_cost += moves.run_cost(state.cell, run);
            path.prepend(run)?;
            let Some(before) = before else {
                state = State { cell: path.start(), heading: run.heading() };
                break;
            };
            path.key.turns += u64::from(moves.neighbourhood().turns(before.heading, run.heading()));
            (state, key) = (before, before_key);
        }
        let first_bend = moves.bend(state.cell, None, state.heading);
        path.key.turns += u64::from(turns.unwrap_or(0) + first_bend.unwrap_or(0));
        Ok(())
    }

    /// Whether a route can start on the state's cell, and face its way for exactly `key`.
    #[inline]
    fn is_start(&self, state: State, key: u128) -> bool {
        state.cell.is_among(self.sources)
            && self
                .moves
                .bend(state.cell, None, state.heading)
                .is_some_and(|turns| self.turns(turns) == key)
    }

    #[inline]
    fn turns(&self, turns: u32) -> u128 {
        u128::from(turns) * self.keys.turn()
    }

    /// Without limits: the last step toward `state`, whose key is `key`, unless the route starts there.
    /// It is a forward step if any will do.
    #[inline]
    pub(crate) fn step_before(&self, state: State, key: u128) -> Option<Before> {
        if self.is_start(state, key) {
            return None;
        }
        let (moves, entries) = (&self.moves, self.moves.steps_into(state.cell));
        let adds_up = |run @ Run { direction, gear, .. }: Run| {
            let before = State { cell: state.cell.ahead(direction, -1), heading: run.heading() };
            let way = self.keys.step(moves.step_price(before.cell, state.cell, gear), direction)
                + self.turns(moves.end_bend(state.cell, before.heading, state.heading.into())?);
            let key = key.checked_sub(way).filter(|&key| Some(key) == self.keys.key(before))?;
            Some(Before { run, state: Some(before), key })
        };
        let before = moves.gears().iter().find_map(|&gear| {
            // Most steps follow one on the same heading.
            let straight_on = Some(gear.apply(state.heading)).filter(|&way| entries.contains(way));
            let mut directions = straight_on.into_iter().chain(entries.iter());
            directions.find_map(|direction| adds_up(Run { direction, gear, steps: 1 }))
        });
        Some(before.expect("every key came from a neighbour's"))
    }

    /// With limits: the run that ends in `end`, or its last step if it is longer than it must be.
    fn run_before(&self, end: State, mut key: u128) -> Option<Before> {
        let (moves, heading) = (&self.moves, end.heading);
        let (least, most) = moves.new_run();
        for steps in 1..=most {
            let cell = end.cell.ahead(heading, -(steps as i32));
            key -= self
                .keys
                .step(moves.step_price(cell, cell.ahead(heading, 1), Gear::Forward), heading);
            let (here, run) = (State { cell, heading }, Run::forward(heading, steps));
            if steps == 1 && moves.run_steps().1.is_none() && self.keys.key(here) == Some(key) {
                return Some(Before { run, state: Some(here), key });
            }
            if steps < least {
                continue;
            }
            if self.is_start(here, key) {
                return Some(Before { run, state: None, key });
            }
            let before = moves.neighbourhood().headings().iter().find_map(|came| {
                let key = key.checked_sub(self.turns(moves.bend(cell, Some(came), heading)?))?;
                let state = State { cell, heading: came };
                (self.keys.key(state) == Some(key)).then_some(Before {
                    run,
                    state: Some(state),
                    key,
                })
            });
            if before.is_some() {
                return before;
            }
        }
        unreachable!("every key came from the end of a run or from a start")
    }
}

/// Steps that lead to a state.
pub(crate) struct Before {
    pub(crate) run: Run,
    /// The state that they follow, or `None` if they begin the route.
    pub(crate) state: Option<State>,
    /// That state's key.
    pub(crate) key: u128,
}
