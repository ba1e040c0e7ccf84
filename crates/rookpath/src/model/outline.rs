//! A route without its measures, in a form that can be joined and changed.

use super::path::{Gear, Run};
use super::route::Route;
use crate::geometry::{Cell, Heading, Result, memory};

/// A part of a route. A bend lies between two whose headings differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Run(Run),
    Stop { number: u32, heading: Heading },
}

impl Stage {
    /// The way that the mover faces.
    #[inline(always)]
    pub(crate) fn heading(self) -> Heading {
        match self {
            Self::Run(run) => run.heading(),
            Self::Stop { heading, .. } => heading,
        }
    }

    /// Where it leads from `first`.
    #[inline(always)]
    pub(crate) fn end(self, first: Cell) -> Cell {
        if let Self::Run(run) = self { run.end(first) } else { first }
    }

    #[inline(always)]
    pub(crate) fn is_in(self, gear: Gear) -> bool {
        matches!(self, Self::Run(run) if run.gear == gear)
    }
}

pub(crate) struct Outline {
    pub(crate) start: Cell,
    /// At the start and at the end.
    pub(crate) headings: [Heading; 2],
    pub(crate) stages: Vec<Stage>,
}

impl Outline {
    pub(crate) fn of(route: &Route) -> Result<Self> {
        let mut outline = Self::at(route.start(), route.start_heading());
        outline.append(route).map(|()| outline)
    }

    /// That of a mover that stays where it is.
    pub(crate) fn at(start: Cell, heading: Heading) -> Self {
        Self { start, headings: [heading; 2], stages: Vec::new() }
    }

    /// Adds a route that starts as this one ends.
    pub(crate) fn append(&mut self, route: &Route) -> Result<()> {
        self.headings[1] = route.end_heading();
        route.stages().try_for_each(|stage| self.push(stage))
    }

    /// Adds a stage. A run of no steps is left out, and one that continues the last is joined to it.
    pub(crate) fn push(&mut self, stage: Stage) -> Result<()> {
        match (self.stages.last_mut(), stage) {
            (_, Stage::Run(Run { steps: 0, .. })) => {}
            (Some(Stage::Run(last)), Stage::Run(run)) if run.continues(*last) => {
                last.steps += run.steps
            }
            _ => memory::push(&mut self.stages, stage)?,
        }
        Ok(())
    }
}
