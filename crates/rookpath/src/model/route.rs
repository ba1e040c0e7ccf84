//! What is answered: a route and its measures.

use std::fmt;

use super::outline::Stage;
use super::path::Run;
use super::query::Objective;
use super::rules::{Neighbourhood, Rules};
use crate::geometry::{Cell, Heading, Result, memory};

/// Whether a route ends on a goal.
///
/// ```
/// assert_eq!(rookpath::Status::Found.to_string(), "found");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It ends on a goal.
    Found,
    /// No goal can be reached, and it ends as near to one as any route can.
    Closest,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["found", "closest"][*self as usize])
    }
}

/// An optimal route.
///
/// ```
/// # use rookpath::*;
/// let route = ".xA\n...\nBx.".parse::<Grid>()?.route(&Query::default())?.unwrap();
/// assert_eq!((route.turns(), route.steps()), (2, 4));
/// assert_eq!(route.commands(), "F1 R F2 L F1");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(super) status: Status,
    pub(super) waypoints: Vec<Cell>,
    pub(super) start_heading: Heading,
    pub(super) end_heading: Heading,
    pub(super) moves: Neighbourhood,
    pub(super) turns: u64,
    pub(super) steps: u64,
    pub(super) length: f64,
    pub(super) cost: f64,
    pub(super) extras: Option<Box<Extras>>,
}

/// What most routes lack.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Extras {
    /// See [`Route::listed_stages`].
    pub(super) stages: Vec<Stage>,
    pub(super) time: Option<f64>,
}

/// The doc example of an accessor: `$check` holds for the route across `A..` over `##B`.
macro_rules! example {
    ($check:literal) => {
        concat!(
            "```\n# use rookpath::*;\n",
            "let route = \"A..\\n##B\".parse::<Grid>()?.route(&Query::default())?.unwrap();\n",
            $check,
            "\n# Ok::<(), Error>(())\n```"
        )
    };
}
pub(super) use example;

impl Route {
    pub(crate) fn first_measure(&self, objective: Objective) -> f64 {
        match objective {
            Objective::Cost => self.cost,
            Objective::Turns => self.turns as f64,
            Objective::Length => self.length,
        }
    }

    pub(crate) fn into_closest(self) -> Self {
        Self { status: Status::Closest, ..self }
    }

    pub(crate) fn with_time(mut self, time: Option<f64>) -> Self {
        if time.is_some() {
            self.extras.get_or_insert_default().time = time;
        }
        self
    }

    /// Whether the runs and bends keep to the limits in `rules`.
    pub(crate) fn keeps_run_limits(&self, rules: &Rules) -> bool {
        let Some(limits) = rules.run_limits else { return true };
        let lengths = limits.min_run..=limits.max_run.unwrap_or(u32::MAX);
        let at_an_end = |from, to| limits.allows_end_bend(self.moves.turns(from, to));
        let mut last = None;
        let body = self.runs().all(|(_, heading, steps)| {
            lengths.contains(&steps)
                && match last.replace(heading) {
                    Some(last) => limits.allows_bend(self.moves.turns(last, heading)),
                    None => at_an_end(self.start_heading, heading),
                }
        });
        body && at_an_end(last.unwrap_or(self.start_heading), self.end_heading)
    }

    /// Whether a run is followed by one in the opposite direction, where `query` limits runs and says nothing
    /// of bends.
    #[cfg(feature = "write")]
    pub(crate) fn doubles_back_for_max_run(&self, query: &super::Query) -> bool {
        let headings = || self.runs().map(|(_, heading, _)| heading);
        let reverses = |(before, after): (Heading, Heading)| after == before.opposite();
        query.max_run.is_some()
            && query.max_bend.is_none()
            && headings().zip(headings().skip(1)).any(reverses)
    }

    /// Whether the route ends on a goal, or only as near as it can.
    #[doc = example!("assert_eq!(route.status(), Status::Found);")]
    pub fn status(&self) -> Status {
        self.status
    }

    /// The number of turns, those before the first step and after the last included.
    #[doc = example!("assert_eq!(route.turns(), 1);")]
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// The number of steps.
    #[doc = example!("assert_eq!(route.steps(), 3);")]
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Straight steps + √2 × diagonal steps.
    #[doc = example!("assert_eq!(route.length(), 3.0);")]
    pub fn length(&self) -> f64 {
        self.length
    }

    /// Each step's length × the weight of the cell that it enters, summed, + turn cost × turns. A backward
    /// step pays the [reverse cost](crate::Query::reverse_cost) times that weight.
    #[doc = example!("assert_eq!(route.cost(), 3.0);")]
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The cell where it starts.
    #[doc = example!("assert_eq!(route.start(), Cell::new(0, 0));")]
    pub fn start(&self) -> Cell {
        self.waypoints[0]
    }

    /// The cell where it ends.
    #[doc = example!("assert_eq!(route.end(), Cell::new(2, 1));")]
    pub fn end(&self) -> Cell {
        self.waypoints[self.waypoints.len() - 1]
    }

    /// The heading before the first command.
    #[doc = example!("assert_eq!(route.start_heading(), Heading::East);")]
    pub fn start_heading(&self) -> Heading {
        self.start_heading
    }

    /// The heading after the last command.
    #[doc = example!("assert_eq!(route.end_heading(), Heading::South);")]
    pub fn end_heading(&self) -> Heading {
        self.end_heading
    }

    /// The start, then the last cell of each run.
    #[doc = example!("assert_eq!(route.waypoints(), [(0, 0), (2, 0), (2, 1)].map(Cell::from));")]
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// The start, then the cell after each step.
    #[doc = example!("assert_eq!(route.cells().nth(1), Some(Cell::new(1, 0)));")]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let steps = self.runs().flat_map(|(from, heading, steps)| {
            (1..=steps as i32).map(move |step| from.ahead(heading, step))
        });
        std::iter::once(self.start()).chain(steps)
    }

    /// The seconds that it takes, if its query has a [speed](crate::Query::speed).
    #[doc = example!("assert_eq!(route.time(), None);")]
    pub fn time(&self) -> Option<f64> {
        self.extras.as_ref()?.time
    }

    /// The numbers of the query's [stops](crate::Query::via), from 0, in the order of the visits.
    #[doc = example!("assert_eq!(route.stops().count(), 0);")]
    pub fn stops(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.listed_stages().iter().filter_map(|stage| match *stage {
            Stage::Stop { number, .. } => Some(number as usize),
            Stage::Run(_) => None,
        })
    }

    /// As `clone`, which like that of any Rust type aborts if memory runs out.
    ///
    /// # Errors
    /// If memory runs out.
    ///
    #[doc = example!("assert_eq!(route.try_clone()?, route);")]
    pub fn try_clone(&self) -> Result<Self> {
        let copy = |extras: &Extras| {
            memory::copied(&extras.stages).map(|stages| Box::new(Extras { stages, ..*extras }))
        };
        let extras = self.extras.as_deref().map(copy).transpose()?;
        Ok(Self { waypoints: memory::copied(&self.waypoints)?, extras, ..*self })
    }

    /// Each run's first cell, direction and steps.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Cell, Heading, u32)> + Clone + '_ {
        self.waypoints.windows(2).map(|pair| {
            let (direction, steps) = pair[0].run_to(pair[1]);
            (pair[0], direction, steps)
        })
    }

    /// Its runs and stops, if it has a stop or a backward run. The waypoints tell those of any other.
    pub(crate) fn listed_stages(&self) -> &[Stage] {
        self.extras.as_ref().map_or(&[], |extras| &extras.stages)
    }

    /// Its runs and stops.
    pub(crate) fn stages(&self) -> impl Iterator<Item = Stage> + Clone + '_ {
        let listed = self.listed_stages();
        let forward =
            self.runs().map(|(_, heading, steps)| Stage::Run(Run::forward(heading, steps)));
        forward.take(if listed.is_empty() { usize::MAX } else { 0 }).chain(listed.iter().copied())
    }

    /// As [`Self::stages`], each with the cell where it begins.
    pub(crate) fn placed_stages(&self) -> impl Iterator<Item = (Cell, Stage)> + Clone + '_ {
        self.stages().scan(self.start(), |here, stage| {
            Some((std::mem::replace(here, stage.end(*here)), stage))
        })
    }
}
