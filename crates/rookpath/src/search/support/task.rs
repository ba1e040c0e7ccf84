//! Questions in the form that the engines take: checked, and with their cells placed.

use super::area::Area;
use crate::geometry::{Cell, Headings};
use crate::map::CellMap;
use crate::model::{MoveModel, Rules};

/// The search for a route. Its starts and goals are free cells, in reading order and without repeats.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) map: &'a CellMap,
    pub(crate) rules: Rules,
    pub(crate) starts: &'a [Cell],
    pub(crate) goals: &'a [Cell],
    /// The starts again, if there are so many that the engines should prune by them.
    pub(in crate::search) start_area: Option<&'a Area>,
}

impl<'a> Task<'a> {
    pub(crate) fn new(
        map: &'a CellMap,
        rules: Rules,
        starts: &'a [Cell],
        goals: &'a [Cell],
    ) -> Self {
        Self { map, rules, starts, goals, start_area: None }
    }

    pub(in crate::search) fn with(&self, rules: Rules) -> Self {
        Self { rules, ..*self }
    }

    #[inline]
    pub(in crate::search) fn moves(&self) -> MoveModel<'a> {
        MoveModel::new(self.map, &self.rules)
    }

    /// The Manhattan distance from the first start to the first goal.
    pub(in crate::search) fn distance(&self) -> u64 {
        let (start, goal) = (self.starts[0], self.goals[0]);
        u64::from(start.x.abs_diff(goal.x) + start.y.abs_diff(goal.y))
    }
}

/// The search for the first measure between some sources and every other cell. The sources are as a
/// [`Task`]'s starts.
#[derive(Clone, Copy)]
pub(crate) struct FieldTask<'a> {
    pub(crate) map: &'a CellMap,
    pub(crate) rules: Rules,
    pub(crate) sources: &'a [Cell],
    /// Whether the sources are goals.
    pub(crate) backward: bool,
    /// The highest first measure that is of interest.
    pub(crate) within: f64,
}

impl<'a> FieldTask<'a> {
    /// For a search whose far cells all have the task's own headings.
    pub(in crate::search) fn without_needless_reversing(&self) -> Self {
        Self { rules: self.rules.without_needless_reversing(), ..*self }
    }

    /// The search's own headings for those that a mover has at the cell that is not a source.
    pub(in crate::search) fn at_far_end(&self, headings: Headings) -> Headings {
        if self.backward { headings.reversed() } else { headings }
    }

    /// Whether `value` is that of a route, and of interest.
    #[inline]
    pub(in crate::search) fn wants(&self, value: f64) -> bool {
        value.is_finite() && value <= self.within
    }

    /// The moves that lead away from the sources.
    pub(in crate::search) fn moves(&self) -> MoveModel<'a> {
        let moves = MoveModel::new(self.map, &self.rules);
        if self.backward { moves.reversed() } else { moves }
    }

    /// The headings that the mover may have at the cell that is not a source.
    pub(crate) fn far_headings(&self) -> Headings {
        if self.backward { self.rules.facing } else { self.rules.end_facing }
    }
}

/// A far cell of a [`FieldTask`], with the headings that the mover may have there.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub(crate) cell: Cell,
    pub(crate) headings: Headings,
}

/// A box around some goals, by its least and greatest x, and its least and greatest y.
pub(crate) type GoalBox = [[i32; 2]; 2];

/// Which routes of a Pareto front are to be built.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    All,
    Cheapest,
}

/// Where a search stands when it returns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    /// It has reached what it was looking for.
    Found,
    NoRoute,
    /// It has passed the budget's work limit.
    Paused,
    /// Its keys do not fit the lanes of a vector.
    TooWide,
}
