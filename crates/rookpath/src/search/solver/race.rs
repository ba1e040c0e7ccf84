//! Two searches that take turns. Either end of a route may be walled in, so a search from the other end
//! gets a share of the work.

use super::scratch::Solver;
use crate::geometry::Result;
use crate::search::support::Progress;

/// This is added to the work limit in each round, so that even a limit of 0 grows.
const LEAST_GROWTH: u64 = 8;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The work limit of the leading search in the first round.
    pub(super) first_limit: u64,
    /// What it is multiplied by in each further round.
    pub(super) growth: u64,
    /// The other search does this fraction of the work.
    pub(super) divisor: u64,
}

/// The search that ended first, and how.
pub(super) enum Winner {
    Lead(Progress),
    Other(Progress),
}

impl Solver<'_, '_> {
    /// `other` is told whether this is its first turn.
    #[inline]
    pub(super) fn race(
        &mut self,
        Pace { first_limit, growth, divisor }: Pace,
        mut lead: impl FnMut(&mut Self) -> Result<Progress>,
        mut other: impl FnMut(&mut Self, bool) -> Result<Progress>,
    ) -> Result<Winner> {
        let mut limit = first_limit;
        loop {
            match self.with_work_limit(limit, &mut lead)? {
                Progress::Paused => {}
                ended => return Ok(Winner::Lead(ended)),
            }
            match self
                .with_work_limit(limit / divisor, |solver| other(solver, limit == first_limit))?
            {
                Progress::Paused => limit = growth * limit + LEAST_GROWTH,
                ended => return Ok(Winner::Other(ended)),
            }
        }
    }

    #[inline(always)]
    pub(super) fn with_work_limit(
        &mut self,
        work: u64,
        search: impl FnOnce(&mut Self) -> Result<Progress>,
    ) -> Result<Progress> {
        self.budget.set_work_limit(Some(work));
        let progress = search(self);
        self.budget.set_work_limit(None);
        progress
    }
}
