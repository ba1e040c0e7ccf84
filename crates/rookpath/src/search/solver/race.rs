//! Two searches that take turns. Either end of a route may be walled in, so a search from the other end
//! gets a share of the work.

use super::scratch::Solver;
use crate::geometry::Result;
use crate::search::support::Progress;

/// What a [`Pace`] grows by, where the rival goes on from where it paused.
pub(super) const GROWTH: u64 = 4;
/// This is added to the work limit in each round, so that even a limit of 0 grows.
const LEAST_GROWTH: u64 = 8;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The work limit of the main search in the first round.
    pub(super) first_limit: u64,
    /// What it is multiplied by in each further round.
    pub(super) growth: u64,
    /// Its rival does this fraction of the work.
    pub(super) divisor: u64,
}

/// The search that ended first, and how.
pub(super) enum Winner {
    Main(Progress),
    Rival(Progress),
}

impl Solver<'_, '_> {
    /// `rival` is told whether this is its first turn.
    #[inline]
    pub(super) fn race(
        &mut self,
        Pace { first_limit, growth, divisor }: Pace,
        mut main: impl FnMut(&mut Self) -> Result<Progress>,
        mut rival: impl FnMut(&mut Self, bool) -> Result<Progress>,
    ) -> Result<Winner> {
        let mut limit = first_limit;
        loop {
            match self.with_work_limit(limit, &mut main)? {
                Progress::Paused => {}
                ended => return Ok(Winner::Main(ended)),
            }
            match self
                .with_work_limit(limit / divisor, |solver| rival(solver, limit == first_limit))?
            {
                Progress::Paused => limit = growth * limit + LEAST_GROWTH,
                ended => return Ok(Winner::Rival(ended)),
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
