//! Sliding each jog of a route to the middle of its room.
//!
//! A *jog* is a forward run on a straight heading, between a right angle to one side and one to the other.
//! The mover faces the same way before and after it. So it can *slide* that way or back, as the run
//! before it grows and the run after it shrinks by as much. At an end of the route, such a run may have no
//! steps.

use super::measure::run_price;
use super::moves::MoveModel;
use super::outline::{Outline, Stage};
use super::path::{Gear, Run};
use super::rules::Rules;
use crate::geometry::{Budget, Cell, Heading, Result, memory};
use crate::map::CellMap;

/// The cells of a jog that are looked at in one unit of work.
const CELLS_PER_UNIT: u32 = 8;

struct Jog<'a> {
    map: &'a CellMap,
    rules: &'a Rules,
    moves: MoveModel<'a>,
    /// Its first cell.
    first: Cell,
    run: Run,
    /// The run before it and the run after it.
    beside: [Run; 2],
    /// The mover's heading beyond each of those, and whether the route ends there.
    beyond: [(Heading, bool); 2],
}

impl Outline {
    /// Takes the jogs from the start on.
    pub(crate) fn centred(self, map: &CellMap, rules: &Rules, budget: &mut Budget) -> Result<Self> {
        let (mut done, mut rest) = (Self { stages: Vec::new(), ..self }, self.stages);
        // The next stage is last, and so is the one that was done last.
        rest.reverse();
        let mut here = done.start;
        while let Some(stage) = rest.pop() {
            let Some(jog) =
                Jog::new((map, rules), (here, stage), [&done.stages, &rest], done.headings)
            else {
                done.push(stage)?;
                here = stage.end(here);
                continue;
            };
            let [back, on] = [jog.room(-1, budget)?, jog.room(1, budget)?];
            let slide = (on - back).div_euclid(2);
            let [before, after] = jog.beside_at(slide);
            done.stages.pop();
            rest.pop();
            done.push(Stage::Run(before))?;
            done.push(stage)?;
            if after.steps > 0 {
                memory::push(&mut rest, Stage::Run(after))?;
            }
            here = stage.end(jog.first_at(slide));
        }
        Ok(done)
    }
}

impl<'a> Jog<'a> {
    /// The `stage` that begins on `first`, if it is a jog that might slide. `others` are the stages before
    /// and after it, each list with the nearest last, and `ends` are the headings at the route's ends.
    fn new(
        (map, rules): (&'a CellMap, &'a Rules),
        (first, stage): (Cell, Stage),
        others: [&[Stage]; 2],
        ends: [Heading; 2],
    ) -> Option<Self> {
        let as_run = |stage: Stage| if let Stage::Run(run) = stage { Some(run) } else { None };
        let run = as_run(stage)
            .filter(|run| run.gear == Gear::Forward && !run.direction.is_diagonal())?;
        let along = as_run(*others[0].last().or(others[1].last())?)?;
        let [before, after] = [0, 1].map(|side| match others[side].last() {
            Some(&other) => as_run(other).filter(|other| other.continues(along)),
            None => (ends[side] == along.heading()).then_some(Run { steps: 0, ..along }),
        });
        let beyond = [0, 1].map(|side| {
            others[side]
                .iter()
                .nth_back(1)
                .map_or((ends[side], true), |other| (other.heading(), false))
        });
        let (beside, moves) = ([before?, after?], MoveModel::new(map, rules));
        let is_square = along.direction.is_perpendicular_to(run.direction);
        is_square.then_some(Self { map, rules, moves, first, run, beside, beyond })
    }

    fn first_at(&self, slide: i32) -> Cell {
        self.first.ahead(self.beside[0].direction, slide)
    }

    fn beside_at(&self, slide: i32) -> [Run; 2] {
        let changed = |run: Run, by| Run { steps: run.steps.wrapping_add_signed(by), ..run };
        [changed(self.beside[0], slide), changed(self.beside[1], -slide)]
    }

    /// How far it can slide toward the start, for a `way` of -1, or toward the end.
    fn room(&self, way: i32, budget: &mut Budget) -> Result<i32> {
        let most = self.beside[usize::from(way > 0)].steps as i32;
        for gone in 0..most {
            budget.spend((1 + self.run.steps / CELLS_PER_UNIT).into())?;
            let [from, to] = [gone * way, (gone + 1) * way];
            if !(self.is_legal_at(to) && self.is_even_across(from.min(to))) {
                return Ok(gone);
            }
        }
        Ok(most)
    }

    /// Whether the jog and its bends are allowed there, with as many turns and with runs of allowed lengths.
    fn is_legal_at(&self, slide: i32) -> bool {
        let (moves, first, heading) = (&self.moves, self.first_at(slide), self.run.direction);
        let turns = |from, to| moves.neighbourhood().turns(from, to);
        let (least, most) = moves.run_steps();
        let side_is_legal = |side: usize| {
            let (run, (beyond, is_end)) = (self.beside_at(slide)[side], self.beyond[side]);
            let cell = [first, self.run.end(first)][side];
            if run.steps > 0 {
                return moves.allows_turns(cell)
                    && (least..=most.unwrap_or(u32::MAX)).contains(&run.steps);
            }
            // Two bends become one.
            let bend = match is_end {
                true => moves.end_bend(cell, heading, beyond.into()),
                false => moves.bend(cell, Some(beyond), heading),
            };
            bend == Some(turns(beyond, run.heading()) + turns(run.heading(), heading))
        };
        self.map.is_free(first)
            && moves.room(first, heading, self.run.steps) == self.run.steps
            && (0..2).all(side_is_legal)
    }

    /// Whether the jog at `slide` and then a step along costs what that step and then the jog do, and both
    /// steps are open.
    fn is_even_across(&self, slide: i32) -> bool {
        let (first, step) = (self.first_at(slide), Run { steps: 1, ..self.beside[0] });
        let price = |first, run| run_price(self.map, self.rules, first, run);
        let (last, is_open) =
            (self.run.end(first), |cell| self.moves.steps_from(cell).contains(step.direction));
        is_open(first)
            && is_open(last)
            && price(first, self.run) + price(last, step)
                == price(first, step) + price(step.end(first), self.run)
    }
}
