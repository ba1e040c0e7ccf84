//! The move model: which steps and bends a mover can make on a map, and what they cost.
//!
//! It is directed. A search from the goals asks for the [reversed](MoveModel::reversed) model, and
//! never assumes that a step can be taken back or costs the same both ways.

use super::block::{Block, Lines};
use super::exact;
use super::path::{Gear, ReverseCost, Run};
use super::rules::{Neighbourhood, Rules, RunLimits};
use crate::geometry::{Cell, Heading, Headings, ONE};
use crate::map::{CellMap, MapTraits, PriceSummary};

#[derive(Clone, Copy)]
pub(crate) struct MoveModel<'a> {
    map: &'a CellMap,
    neighbourhood: Neighbourhood,
    /// Whether steps pay weights.
    weighted: bool,
    closed_steps: bool,
    no_turn_cells: bool,
    /// `None` if there are no backward steps.
    reverse_cost: Option<ReverseCost>,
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
            reverse_cost,
            turns_anywhere,
        } = *rules;
        let MapTraits { weighted, closed_steps, no_turn_cells } = map.traits();
        Self {
            map,
            neighbourhood,
            weighted: weights && weighted,
            closed_steps,
            no_turn_cells: no_turn_cells && !turns_anywhere,
            reverse_cost: reverse_cost
                .map(|factor| if weights { factor } else { ReverseCost::NO_EXTRA }),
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

    /// Whether the mover can step backward too.
    #[inline(always)]
    pub(crate) fn can_reverse(&self) -> bool {
        self.reverse_cost.is_some()
    }

    /// The gears that the mover has, forward first.
    #[inline(always)]
    pub(crate) fn gears(&self) -> &'static [Gear] {
        &[Gear::Forward, Gear::Backward][..1 + usize::from(self.can_reverse())]
    }

    /// Whether there is any cell where the mover may not turn.
    #[inline(always)]
    pub(crate) fn has_no_turn_cells(&self) -> bool {
        self.no_turn_cells
    }

    #[inline(always)]
    pub(crate) fn allows_turns(&self, cell: Cell) -> bool {
        !self.no_turn_cells || self.map.allows_turns(cell)
    }

    /// Whether all steps in one direction and one gear cost the same.
    #[inline(always)]
    pub(crate) fn is_uniform(&self) -> bool {
        !self.weighted
    }

    /// The directions in which the mover can step from `cell`.
    #[inline(always)]
    pub(crate) fn steps_from(&self, cell: Cell) -> Headings {
        if self.reversed { self.entries(cell).reversed() } else { self.exits(cell) }
    }

    /// The directions in which the mover can step into `cell`.
    #[inline(always)]
    pub(crate) fn steps_into(&self, cell: Cell) -> Headings {
        if self.reversed { self.exits(cell).reversed() } else { self.entries(cell) }
    }

    /// What the step from `from` to its neighbour `to` pays for each cell of its length, in thousandths.
    #[inline(always)]
    pub(crate) fn step_price(&self, from: Cell, to: Cell, gear: Gear) -> u32 {
        let paid_for = if self.reversed { from } else { to };
        self.price_in(gear, if self.weighted { self.map.price(paid_for) } else { ONE })
    }

    /// What a step pays in `gear`, if forward it pays `price`.
    #[inline(always)]
    pub(crate) fn price_in(&self, gear: Gear, price: u32) -> u32 {
        gear.price(price, self.reverse_cost)
    }

    /// The ticks that the step from `from` in `direction` costs.
    #[inline(always)]
    pub(crate) fn step_cost(&self, from: Cell, direction: Heading, gear: Gear) -> u64 {
        let length = self.step_lengths[usize::from(direction.is_diagonal())];
        u64::from(self.step_price(from, from.ahead(direction, 1), gear)) * u64::from(length)
    }

    /// The ticks of the run that ends on `end`.
    pub(crate) fn run_cost(&self, end: Cell, Run { direction, gear, steps }: Run) -> u128 {
        let cost = |behind: i32| self.step_cost(end.ahead(direction, -behind), direction, gear);
        (1..=steps as i32).map(|behind| u128::from(cost(behind))).sum()
    }

    /// A lower bound on the price that any step pays, in thousandths.
    pub(crate) fn least_price(&self) -> u32 {
        if self.weighted { self.map.price_floor() } else { ONE }
    }

    /// What the prices that steps pay have in common.
    pub(crate) fn price_summary(&self) -> PriceSummary {
        /// So small an error, in any multiple of a unit that a weight can be, is rounded away.
        const WHOLE: f64 = 1e-10;
        let forward = if self.weighted { self.map.price_summary() } else { PriceSummary::PLAIN };
        let Some(factor) = self.reverse_cost else { return forward };
        let unit = self.price_in(Gear::Backward, forward.unit);
        let keeps_unit = (f64::from(forward.unit) * factor.get() - f64::from(unit)).abs() < WHOLE;
        PriceSummary {
            unit: if keeps_unit { exact::common_unit(forward.unit, unit) } else { 1 },
            ceiling: self.price_in(Gear::Backward, forward.ceiling),
            ..forward
        }
    }

    /// Whether a step pays the price of the cell that it leaves, and not of the one that it enters.
    #[inline(always)]
    pub(crate) fn pays_on_leaving(&self) -> bool {
        self.reversed
    }

    /// The moves among the cells whose top left one is `origin`, which is on the map.
    #[inline(always)]
    pub(crate) fn block(&self, origin: Cell) -> Block {
        Block::new(self.map, origin, self.neighbourhood, self.reversed)
    }

    /// The cells of that [block](Self::block) where a mover may turn, in the lines of a heading.
    #[inline(always)]
    pub(crate) fn bends_in_block(&self, Cell { x, y }: Cell, heading: Heading) -> Lines {
        let mut lines = match self.map.no_turn_cells().filter(|_| self.no_turn_cells) {
            None => [0; Block::SIDE],
            Some(set) if heading.is_horizontal() => set.columns.window(x, y),
            Some(set) => set.rows.window(y, x),
        };
        for line in &mut lines {
            *line = !*line;
        }
        lines
    }

    /// How many steps in a row the mover can take from `cell`, up to `most`.
    #[inline(always)]
    pub(crate) fn room(&self, cell: Cell, heading: Heading, most: u32) -> u32 {
        if heading.is_diagonal() {
            let stops =
                |&at: &u32| !self.steps_from(cell.ahead(heading, at as i32)).contains(heading);
            return (0..most).find(stops).unwrap_or(most);
        }
        let ((dx, dy), x, y) = (heading.offset(), cell.x as i32, cell.y as i32);
        let (line, at, way) = if heading.is_horizontal() { (y, x, dx) } else { (x, y, dy) };
        let free = if heading.is_horizontal() { self.map.rows() } else { self.map.columns() };
        let end = free.reach(line, at, at + way * most as i32);
        // A reversed step is the map's step from the cell ahead, the other way.
        let (exit, shift) = if self.reversed { (heading.opposite(), way) } else { (heading, 0) };
        match self.map.closed_toward(exit) {
            None => at.abs_diff(end),
            Some(set) => {
                let closed = if heading.is_horizontal() { &set.rows } else { &set.columns };
                closed.count_clear(line, at + shift, end + shift) as u32
            }
        }
    }

    /// Whether the mover can take any run and make any bend.
    #[inline]
    pub(crate) fn is_unlimited(&self) -> bool {
        self.limits == RunLimits::none(self.neighbourhood)
    }

    /// Whether no best route comes to a cell that another reaches more cheaply on the opposite heading.
    /// It could turn off the axis, or onto it, wherever that other one does. That takes no step and no
    /// bend that neither of the two takes, so it holds with closed steps and cells without turns.
    pub(crate) fn never_doubles_back(&self) -> bool {
        self.is_unlimited()
            && !self.can_reverse()
            && [self.facing, self.end_facing] == [self.neighbourhood.headings(); 2]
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

    /// The turns on `cell` before a new run on `heading`, if that bend is allowed. `came` is the heading
    /// of the run before it, or `None` at the start.
    #[inline(always)]
    pub(crate) fn bend(&self, cell: Cell, came: Option<Heading>, heading: Heading) -> Option<u32> {
        self.allowed_on(cell, self.bend_with_room(came, heading))
    }

    /// As [`Self::bend`], on any cell that allows turns.
    #[inline(always)]
    pub(crate) fn bend_with_room(&self, came: Option<Heading>, heading: Heading) -> Option<u32> {
        match came {
            None => self.end_bend_with_room(heading, self.facing),
            Some(came) => Some(self.neighbourhood.turns(came, heading))
                .filter(|&turns| self.allows_bend(turns)),
        }
    }

    /// The turns on `cell` between `heading` and the nearest of `set` at either end of a route, if that
    /// bend is allowed.
    #[inline(always)]
    pub(crate) fn end_bend(&self, cell: Cell, heading: Heading, set: Headings) -> Option<u32> {
        self.allowed_on(cell, self.end_bend_with_room(heading, set))
    }

    #[inline(always)]
    fn end_bend_with_room(&self, heading: Heading, set: Headings) -> Option<u32> {
        Some(self.neighbourhood.turns_to(heading, set)).filter(|&t| self.limits.allows_end_bend(t))
    }

    /// As [`Self::end_bend`] on any cell that allows turns, for a search's key on `heading` at the end of a
    /// route. Without limits that is a key of standing, and has its bend in it.
    #[inline(always)]
    pub(crate) fn bend_after_key(&self, heading: Heading, set: Headings) -> Option<u32> {
        self.end_bend_with_room(heading, set).filter(|&turns| turns == 0 || !self.is_unlimited())
    }

    /// The `turns` of a bend, unless `cell` forbids them.
    #[inline(always)]
    pub(crate) fn allowed_on(&self, cell: Cell, turns: Option<u32>) -> Option<u32> {
        turns.filter(|&turns| turns == 0 || self.allows_turns(cell))
    }

    /// The turns of the best route that stays on `cell` and ends with one of `end_facing`.
    pub(crate) fn turns_on_the_spot(&self, cell: Cell, end_facing: Headings) -> Option<u32> {
        self.facing.iter().filter_map(|heading| self.end_bend(cell, heading, end_facing)).min()
    }

    /// Whether there is room before `goal` for the last run that a `min_run` demands.
    pub(crate) fn can_end_on(&self, goal: Cell) -> bool {
        let (back, steps) = (self.reversed(), self.limits.min_run);
        steps == 0 || back.facing.iter().any(|heading| back.room(goal, heading, steps) == steps)
    }

    /// The directions in which the map lets a mover leave `cell`.
    #[inline(always)]
    fn exits(&self, cell: Cell) -> Headings {
        let unblocked = self.unblocked(cell);
        if self.closed_steps { unblocked.filter(|way| self.is_open(cell, way)) } else { unblocked }
    }

    /// The directions in which the map lets a mover enter `cell`.
    #[inline(always)]
    fn entries(&self, cell: Cell) -> Headings {
        let unblocked = self.unblocked(cell).reversed();
        let is_open = |way| self.is_open(cell.ahead(way, -1), way);
        if self.closed_steps { unblocked.filter(is_open) } else { unblocked }
    }

    /// The directions from `cell` that no blocked cell rules out. Those rule steps out both ways.
    #[inline(always)]
    fn unblocked(&self, cell: Cell) -> Headings {
        EXITS[self.neighbourhood as usize][self.map.rows().three_by_three(cell)]
    }

    /// Whether the closed steps leave open one that no blocked cell rules out. A diagonal one stands for two
    /// detours of two straight steps.
    #[inline]
    fn is_open(&self, from: Cell, direction: Heading) -> bool {
        if !direction.is_diagonal() {
            return !self.map.is_closed(from, direction);
        }
        let is_detour_open = |first: Heading, second: Heading| {
            let middle = from.ahead(first, 1);
            self.map.open(middle)
                && !self.map.is_closed(from, first)
                && !self.map.is_closed(middle, second)
        };
        let (left, right) = (direction.rotated(7), direction.rotated(1));
        match self.neighbourhood {
            Neighbourhood::CutCorners => is_detour_open(left, right) || is_detour_open(right, left),
            _ => is_detour_open(left, right) && is_detour_open(right, left),
        }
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
