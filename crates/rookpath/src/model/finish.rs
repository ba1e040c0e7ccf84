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
    /// Whether [`Self::finish`] can change a route that was found under `rules`.
    #[inline]
    pub(crate) fn needs_finishing(&self, rules: &Rules) -> bool {
        rules.reverse_cost.is_some() || self.centre || self.speed.is_some()
    }

    /// The answer, for a `route` that was found on `map` under this query's `rules`.
    pub(crate) fn finish(
        &self,
        mut route: Route,
        (map, rules): (&CellMap, &Rules),
        budget: &mut Budget,
    ) -> Result<Route> {
        let reverses = route.listed_stages().iter().any(|stage| stage.is_in(Gear::Backward));
        let cost = route.cost;
        if reverses || self.centre {
            let mut outline = Outline::of(&route)?;
            if reverses {
                outline = outline.prefer_forward(&MoveModel::new(map, rules), self.stops())?;
            }
            if self.centre {
                outline = outline.centred(map, rules, budget)?;
            }
            route = Route { status: route.status, ..Route::of_outline(map, rules, &outline)? };
        }
        // Within a `map`, the division would be done for a `None` too, on bits that are often subnormal.
        let Some(speed) = self.speed else { return Ok(route) };
        Ok(route.with_time(Some(cost / speed)))
    }

    /// A query that places cells and times routes as this one does, and has no other option.
    pub(crate) fn for_movers(&self) -> Self {
        Self { snap: self.snap, speed: self.speed, ..Self::default() }
    }

    /// Whether the values of its fields and matrices are lengths, and not turns or seconds.
    pub(crate) fn measures_lengths(&self) -> bool {
        self.minimize != Some(Objective::Turns) && self.speed.is_none()
    }

    /// Turns first measures into seconds, if there is a speed.
    pub(crate) fn report<'a>(&self, values: impl IntoIterator<Item = &'a mut f64>) {
        if let Some(speed) = self.speed {
            values.into_iter().for_each(|value| *value /= speed);
        }
    }

    /// The highest first measure that is [reported](Self::report) as `within` or less.
    pub(crate) fn highest_wanted(&self) -> f64 {
        let within = self.within.unwrap_or(f64::INFINITY);
        let Some(speed) = self.speed else { return within };
        let mut value = within * speed;
        // The product is rounded, and so is the quotient that it must agree with.
        if value.is_normal() {
            while value / speed <= within {
                value = value.next_up();
            }
            while value / speed > within {
                value = value.next_down();
            }
        }
        value
    }
}
