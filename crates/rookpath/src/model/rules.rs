//! A query's options, checked and in the form that the engines use.

use super::checks::{
    check_backward_prices, check_headings, check_max_bend, check_max_run, check_ranges,
    check_turn_cost,
};
use super::exact::WITH_DIAGONALS;
use super::options::Call;
use super::path::ReverseCost;
use super::query::{Objective, Query};
use crate::geometry::{Heading, Headings, MAX_SIDE, Result};
use crate::map::CellMap;

/// What a route must obey, and what it is judged by.
///
/// Every engine and bound destructures this without `..`, so that a new rule does not compile until
/// each has said whether it can honour it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules {
    pub(crate) objective: Objective,
    /// Whether steps pay the map's weights, if it has any.
    pub(crate) weights: bool,
    /// In thousandths.
    pub(crate) turn_cost: u32,
    pub(crate) facing: Headings,
    pub(crate) end_facing: Headings,
    pub(crate) neighbourhood: Neighbourhood,
    pub(crate) max_turns: Option<u32>,
    /// `None` allows any run and any bend.
    pub(crate) run_limits: Option<RunLimits>,
    /// `None` if there are no backward steps. With them, there are no `run_limits`.
    pub(crate) reverse_cost: Option<ReverseCost>,
    /// Whether the map's cells without turns are set aside.
    pub(crate) turns_anywhere: bool,
}

/// Limits on runs, and on the bends between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RunLimits {
    pub(super) min_run: u32,
    pub(super) max_run: Option<u32>,
    /// In turns.
    pub(super) max_bend: u32,
}

impl RunLimits {
    /// The limits that every route keeps to.
    #[inline]
    pub(super) fn none(neighbourhood: Neighbourhood) -> Self {
        Self { min_run: 0, max_run: None, max_bend: neighbourhood.half_circle() }
    }

    fn if_binding(self, neighbourhood: Neighbourhood) -> Option<Self> {
        (self != Self::none(neighbourhood)).then_some(self)
    }

    #[inline(always)]
    pub(super) fn allows_bend(&self, turns: u32) -> bool {
        (1..=self.max_bend).contains(&turns)
    }

    /// Whether so many turns may come before the first run, or after the last.
    #[inline(always)]
    pub(super) fn allows_end_bend(&self, turns: u32) -> bool {
        turns <= if self.min_run > 0 { 0 } else { self.max_bend }
    }
}

/// The steps that the mover can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbourhood {
    /// Four headings.
    Straight,
    /// Eight headings. A diagonal step needs both cells beside it free.
    Diagonal,
    /// Eight headings. One free cell beside a diagonal step is enough.
    CutCorners,
}

impl Neighbourhood {
    pub(crate) const ALL: [Self; 3] = [Self::Straight, Self::Diagonal, Self::CutCorners];

    #[inline]
    pub(crate) fn headings(self) -> Headings {
        if self == Self::Straight { Headings::STRAIGHT } else { Headings::EVERY }
    }

    /// The eighths of a circle in one turn.
    #[inline]
    pub(crate) fn notch(self) -> usize {
        if self == Self::Straight { 2 } else { 1 }
    }

    /// The turns in a bend from one heading to another.
    #[inline]
    pub(crate) fn turns(self, from: Heading, to: Heading) -> u32 {
        from.angle_to(to) >> u32::from(self == Self::Straight)
    }

    /// The turns between `heading` and the nearest of `set`.
    #[inline]
    pub(crate) fn turns_to(self, heading: Heading, set: Headings) -> u32 {
        self.turns(heading, set.nearest_to(heading))
    }

    /// The lengths of a straight and a diagonal step, as integers in the right ratio.
    #[inline]
    pub(crate) fn step_lengths(self) -> [u32; 2] {
        if self == Self::Straight { [1; 2] } else { WITH_DIAGONALS }
    }

    /// The turns in a U-turn.
    #[inline]
    pub(super) fn half_circle(self) -> u32 {
        self.turns(Heading::North, Heading::South)
    }
}

impl Rules {
    pub(crate) fn new(query: &Query) -> Result<Self> {
        let neighbourhood = match (query.cut_corners, query.diagonal) {
            (true, _) => Neighbourhood::CutCorners,
            (false, true) => Neighbourhood::Diagonal,
            (false, false) => Neighbourhood::Straight,
        };
        let objective = query.minimize.unwrap_or_default();
        query.check_conflicts()?;
        let rules = Self {
            objective,
            weights: objective != Objective::Length,
            turn_cost: check_turn_cost(query, neighbourhood)?,
            facing: check_headings("facing", query.facing, neighbourhood)?,
            end_facing: check_headings("end_facing", query.end_facing, neighbourhood)?,
            neighbourhood,
            max_turns: query.max_turns,
            run_limits: RunLimits {
                min_run: query.min_run.min(MAX_SIDE as u32),
                max_run: check_max_run(query)?,
                max_bend: check_max_bend(query, neighbourhood)?,
            }
            .if_binding(neighbourhood),
            reverse_cost: query.reverse_cost.and_then(ReverseCost::new),
            turns_anywhere: false,
        };
        check_ranges(query)?;
        query.stops().iter().try_for_each(|stop| stop.check("the stop ", neighbourhood))?;
        Ok(rules)
    }

    /// As [`Self::new`], for a `call` that may not take every option.
    pub(crate) fn for_call(query: &Query, call: Call) -> Result<Self> {
        call.accept_all(query)?;
        Self::new(query)
    }

    /// As [`Self::for_call`] with [`Call::Route`], which is asked too often to go through the table.
    #[inline]
    pub(crate) fn for_route(query: &Query) -> Result<Self> {
        let is_refused =
            query.within.is_some() || query.crossing_cost.is_some() || query.no_crossings;
        if is_refused { Self::for_call(query, Call::Route) } else { Self::new(query) }
    }

    /// The same rules for a mover that starts with one of `facing`.
    pub(crate) fn with_facing(self, facing: Headings) -> Result<Self> {
        Ok(Self { facing: check_headings("facing", Some(facing), self.neighbourhood)?, ..self })
    }

    pub(crate) fn min_run(&self) -> u32 {
        self.run_limits.map_or(0, |limits| limits.min_run)
    }

    pub(crate) fn max_run(&self) -> Option<u32> {
        self.run_limits?.max_run
    }

    /// The rules under which only the steps' prices count, with any turn allowed and free.
    pub(crate) fn steps_alone(&self) -> Self {
        let any = self.neighbourhood.headings();
        let objective = if self.weights { Objective::Cost } else { Objective::Length };
        Self {
            objective,
            turn_cost: 0,
            facing: any,
            end_facing: any,
            max_turns: None,
            run_limits: None,
            reverse_cost: None,
            turns_anywhere: true,
            ..*self
        }
    }

    pub(crate) fn without_max_run(&self) -> Self {
        let rest = |limits| RunLimits { max_run: None, ..limits }.if_binding(self.neighbourhood);
        Self { run_limits: self.run_limits.and_then(rest), ..*self }
    }

    /// The same rules without a `max_run` that no run on `map` could break. It fails if a backward step
    /// there could cost more than a weight may.
    #[inline]
    pub(crate) fn on(self, map: &CellMap) -> Result<Self> {
        self.reverse_cost.map(|factor| check_backward_prices(map, factor.get())).transpose()?;
        let longest = map.width().max(map.height()) - 1;
        let is_loose = self.max_run().is_some_and(|most| most >= longest);
        Ok(if is_loose { self.without_max_run() } else { self })
    }

    /// The same rules without reversing, where it cannot help. On four headings with any allowed at both
    /// ends, no best route doubles back, and driving all its runs forward takes no more turns.
    #[inline]
    pub(crate) fn without_needless_reversing(self) -> Self {
        let is_needless = self.neighbourhood == Neighbourhood::Straight && self.any_facing();
        Self { reverse_cost: self.reverse_cost.filter(|_| !is_needless), ..self }
    }

    /// Whether the route may start and end with any heading.
    #[inline]
    pub(crate) fn any_facing(&self) -> bool {
        self.facing == self.neighbourhood.headings() && self.end_facing == self.facing
    }
}

impl Query {
    /// Checks the options against each other, before there is a grid. Asking the query does so too.
    ///
    /// # Errors
    /// If a value is out of range, or two options conflict.
    ///
    /// ```
    /// # use rookpath::*;
    /// assert!(Query::default().minimize(Objective::Turns).turn_cost(2.0).check().is_err());
    /// ```
    pub fn check(&self) -> Result<()> {
        Rules::new(self).map(drop)
    }
}
