//! What a query asks of an answer once the search is over: the pick among ties, and seconds.

use super::moves::MoveModel;
use super::outline::Outline;
use super::path::Gear;
use super::query::{Objective, Query};
use super::route::Route;
use super::rules::Rules;
use crate::geometry::{Budget, Result};
use crate::map::CellMap;

impl Query {
    /// The answer, for a `route` that was found on `map` under this query's `rules`.
    #[inline]
    pub(crate) fn finish(
        &self,
        route: Route,
        (map, rules): (&CellMap, &Rules),
        budget: &mut Budget,
    ) -> Result<Route> {
        let reverses = route.listed_stages().iter().any(|stage| stage.is_in(Gear::Backward));
        let time = self.speed.map(|speed| route.cost / speed);
        if !(reverses || self.centre) {
            return Ok(route.with_time(time));
        }
        let mut outline = Outline::of(&route)?;
        if reverses {
            outline = outline.prefer_forward(&MoveModel::new(map, rules), self.stops())?;
        }
        if self.centre {
            outline = outline.centred(map, rules, budget)?;
        }
        Ok(Route { status: route.status, ..Route::of_outline(map, rules, &outline)? }
            .with_time(time))
    }

    /// A query that places cells and times routes as this one does, and has no other option.
    pub(crate) fn for_movers(&self) -> Self {
        Self { snap: self.snap, speed: self.speed, ..Self::default() }
    }

    /// Whether the values of its fields and matrices are lengths, and not turns or seconds.
    pub(crate) fn measures_lengths(&self) -> bool {
        self.minimize != Some(Objective::Turns) && self.speed.is_none()
    }

    /// A first measure as it is reported: in seconds, if there is a speed.
    #[inline]
    pub(crate) fn reported(&self, value: f64) -> f64 {
        self.speed.map_or(value, |speed| value / speed)
    }

    /// The highest first measure that is [reported](Self::reported) as `within` or less.
    pub(crate) fn highest_wanted(&self) -> f64 {
        let within = self.within.unwrap_or(f64::INFINITY);
        let mut value = within * self.speed.unwrap_or(1.0);
        // The product is rounded, and so is the quotient that it must agree with.
        if value.is_normal() {
            while self.reported(value) <= within {
                value = value.next_up();
            }
            while self.reported(value) > within {
                value = value.next_down();
            }
        }
        value
    }
}
