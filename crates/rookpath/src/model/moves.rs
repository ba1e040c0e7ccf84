//! The move model: which steps and bends a mover can make on a map, and what they cost.
//!
//! It is directed. A search from the goals asks for the [reversed](MoveModel::reversed) model, and
//! never assumes that a step can be taken back or costs the same both ways.

use super::block::Block;
use super::path::Run;
use super::rules::{Neighbourhood, Rules, RunLimits};
use crate::geometry::{Cell, Heading, Headings, ONE};
use crate::map::{CellMap, MapTraits, PriceSummary};

#[derive(Clone, Copy)]
pub(crate) struct MoveModel<'a> {
    map: &'a CellMap,
    neighbourhood: Neighbourhood,
    /// Whether steps pay weights.
    weighted: bool,
    /// Whether routes are driven from their ends to their starts, on the opposite headings.
    reversed: bool,
    step_lengths: [u32; 2],
    facing: Headings,
    end_facing: Headings,
    limits: RunLimits,
}

impl<'a> MoveModel<'a> {
    #[inline]
    pub(crate) fn new(map: &'a CellMap, rules: &Rules) -> Self {
        // What a route is judged by is the business of its key.
        let Rules {
            objective: _,
            weights,
            turn_cost: _,
            facing,
            end_facing,
            neighbourhood,
            max_turns: _,
            run_limits,
        } = *rules;
        let MapTraits { weighted } = map.traits();
        Self {
            map,
            neighbourhood,
            weighted: weights && weighted,
            reversed: false,
            step_lengths: neighbourhood.step_lengths(),
            facing,
            end_facing,
            limits: run_limits.unwrap_or(RunLimits::none(neighbourhood)),
        }
    }

    /// The model whose routes are those of this one, driven from their ends at the same cost.
    pub(crate) fn reversed(&self) -> Self {
        let (facing, end_facing) = (self.end_facing.reversed(), self.facing.reversed());
        Self { reversed: !self.reversed, facing, end_facing, ..*self }
    }

    pub(crate) fn map(&self) -> &'a CellMap {
        self.map
    }

    #[inline(always)]
    pub(crate) fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The headings that the mover may start with.
    pub(crate) fn facing(&self) -> Headings {
        self.facing
    }

    /// The headings that the mover may end with.
    #[inline(always)]
    pub(crate) fn end_facing(&self) -> Headings {
        self.end_facing
    }

    /// Whether all steps on one heading cost the same, and can be taken back at that cost.
    #[inline(always)]
    pub(crate) fn is_uniform(&self) -> bool {
        !self.weighted
    }

    /// The headings on which the mover can step from `cell`.
    #[inline(always)]
    pub(crate) fn steps_from(&self, cell: Cell) -> Headings {
        if self.reversed { self.entries(cell).reversed() } else { self.exits(cell) }
    }

    /// The headings on which the mover can step into `cell`.
    #[inline(always)]
    pub(crate) fn steps_into(&self, cell: Cell) -> Headings {
        if self.reversed { self.exits(cell).reversed() } else { self.entries(cell) }
    }

    /// What the step from `from` to its neighbour `to` pays for each cell of its length, in thousandths.
    #[inline(always)]
    pub(crate) fn step_price(&self, from: Cell, to: Cell) -> u32 {
        if self.weighted { self.map.price(if self.reversed { from } else { to }) } else { ONE }
    }

    /// The ticks that the step from `from` to its neighbour `to` costs.
    #[inline(always)]
    pub(crate) fn step_cost(&self, from: Cell, to: Cell, heading: Heading) -> u64 {
        let length = self.step_lengths[usize::from(heading.is_diagonal())];
        u64::from(self.step_price(from, to)) * u64::from(length)
    }

    /// The ticks of the run that ends on `end`.
    pub(crate) fn run_cost(&self, end: Cell, Run { heading, steps }: Run) -> u128 {
        let behind = |steps: u32| end.ahead(heading, -(steps as i32));
        (0..steps)
            .map(|step| u128::from(self.step_cost(behind(step + 1), behind(step), heading)))
            .sum()
    }

    /// A lower bound on the price that any step pays, in thousandths.
    pub(crate) fn least_price(&self) -> u32 {
        if self.weighted { self.map.price_floor() } else { ONE }
    }

    /// What the prices that steps pay have in common.
    pub(crate) fn price_summary(&self) -> PriceSummary {
        if self.weighted { self.map.price_summary() } else { PriceSummary::PLAIN }
    }

    /// Whether a step pays the price of the cell that it leaves, and not of the one that it enters.
    #[inline(always)]
    pub(crate) fn pays_on_leaving(&self) -> bool {
        self.reversed
    }

    /// The moves among the cells whose top left one is `origin`, which is on the map.
    #[inline(always)]
    pub(crate) fn block(&self, origin: Cell) -> Block {
        // Only blocked cells close steps, and they close them both ways.
        Block::new(self.map, origin, self.neighbourhood)
    }

    /// How many steps in a row the mover can take from `cell`, up to `most`.
    #[inline(always)]
    pub(crate) fn room(&self, cell: Cell, heading: Heading, most: u32) -> u32 {
        let (rows, columns) = (self.map.rows(), self.map.columns());
        let (x, y, most) = (cell.x as i32, cell.y as i32, most as i32);
        let steps = match heading {
            Heading::North => y - columns.reach(x, y, y - most),
            Heading::East => rows.reach(y, x, x + most) - x,
            Heading::South => columns.reach(x, y, y + most) - y,
            Heading::West => x - rows.reach(y, x, x - most),
            _ => {
                let stops = |&at: &i32| !self.steps_from(cell.ahead(heading, at)).contains(heading);
                (0..most).find(stops).unwrap_or(most)
            }
        };
        steps as u32
    }

    /// Whether the mover can take any run and make any bend.
    #[inline]
    pub(crate) fn is_unlimited(&self) -> bool {
        self.limits == RunLimits::none(self.neighbourhood)
    }

    /// Whether no best route comes to a cell that another reaches more cheaply on the opposite heading.
    /// It could turn off the axis, or onto it, wherever that other one does.
    pub(crate) fn never_doubles_back(&self) -> bool {
        self.is_unlimited() && [self.facing, self.end_facing] == [self.neighbourhood.headings(); 2]
    }

    /// The fewest steps in a run, and the most if there is a limit.
    #[inline(always)]
    pub(crate) fn run_steps(&self) -> (u32, Option<u32>) {
        (self.limits.min_run.max(1), self.limits.max_run)
    }

    /// The fewest and the most steps that a new run takes at once. With no `max_run`, it then goes on
    /// step by step.
    #[inline(always)]
    pub(crate) fn new_run(&self) -> (u32, u32) {
        let (least, most) = self.run_steps();
        (least, most.unwrap_or(least))
    }

    /// Whether a bend of so many turns is allowed between two runs.
    #[inline(always)]
    pub(crate) fn allows_bend(&self, turns: u32) -> bool {
        self.limits.allows_bend(turns)
    }

    /// The turns before a new run on `heading`, if that bend is allowed. `came` is the heading of the
    /// run before it, or `None` at the start.
    #[inline(always)]
    pub(crate) fn bend(&self, came: Option<Heading>, heading: Heading) -> Option<u32> {
        match came {
            None => self.end_bend(heading, self.facing),
            Some(came) => Some(self.neighbourhood.turns(came, heading))
                .filter(|&turns| self.allows_bend(turns)),
        }
    }

    /// The turns between `heading` and the nearest of `set` at either end of a route, if that bend is
    /// allowed.
    #[inline(always)]
    pub(crate) fn end_bend(&self, heading: Heading, set: Headings) -> Option<u32> {
        Some(self.neighbourhood.turns_to(heading, set)).filter(|&t| self.limits.allows_end_bend(t))
    }

    /// As [`Self::end_bend`], for a search's key on `heading` at the end of a route. Without limits that
    /// is a key of standing, and has its bend in it.
    #[inline(always)]
    pub(crate) fn bend_after_key(&self, heading: Heading, set: Headings) -> Option<u32> {
        self.end_bend(heading, set).filter(|&turns| turns == 0 || !self.is_unlimited())
    }

    /// The turns of the best route with no steps that ends with one of `end_facing`.
    pub(crate) fn turns_on_the_spot(&self, end_facing: Headings) -> Option<u32> {
        self.facing.iter().filter_map(|heading| self.end_bend(heading, end_facing)).min()
    }

    /// Whether there is room before `goal` for the last run that a `min_run` demands.
    pub(crate) fn can_end_on(&self, goal: Cell) -> bool {
        let (back, steps) = (self.reversed(), self.limits.min_run);
        steps == 0 || back.facing.iter().any(|heading| back.room(goal, heading, steps) == steps)
    }

    /// The headings on which the map lets a mover leave `cell`.
    #[inline(always)]
    fn exits(&self, cell: Cell) -> Headings {
        EXITS[self.neighbourhood as usize][self.map.rows().three_by_three(cell)]
    }

    /// The headings on which the map lets a mover enter `cell`. Only blocked cells close steps, and
    /// they close them both ways.
    #[inline(always)]
    fn entries(&self, cell: Cell) -> Headings {
        self.exits(cell).reversed()
    }
}

/// The ways in which 3 × 3 cells can be free or blocked.
const PATTERNS: usize = 1 << 9;

/// The exits of a cell, by [`Neighbourhood`] and by the pattern around the cell.
static EXITS: [[Headings; PATTERNS]; 3] = [
    exits(Neighbourhood::Straight),
    exits(Neighbourhood::Diagonal),
    exits(Neighbourhood::CutCorners),
];

const fn exits(neighbourhood: Neighbourhood) -> [Headings; PATTERNS] {
    const fn is_free(pattern: usize, dx: i32, dy: i32) -> bool {
        pattern >> ((dy + 1) * 3 + dx + 1) & 1 == 1
    }
    let mut table = [Headings::NONE; PATTERNS];
    let mut entry = 0;
    while entry < PATTERNS * 8 {
        let (pattern, heading) = (entry / 8, Heading::ALL[entry % 8]);
        let (dx, dy) = heading.offset();
        let passes = match neighbourhood {
            _ if !heading.is_diagonal() => true,
            Neighbourhood::Straight => false,
            Neighbourhood::Diagonal => is_free(pattern, dx, 0) && is_free(pattern, 0, dy),
            Neighbourhood::CutCorners => is_free(pattern, dx, 0) || is_free(pattern, 0, dy),
        };
        if passes && is_free(pattern, dx, dy) {
            table[pattern] = table[pattern].with(heading);
        }
        entry += 1;
    }
    table
}
