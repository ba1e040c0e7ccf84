//! Checking a query's values, and its options against each other.

use super::query::{Objective, Query};
use super::rules::Neighbourhood;
use crate::geometry::{
    Error, ErrorKind, Headings, MAX_AMOUNT, Message, Part, Result, Setting, limits, message,
};
use crate::map::CellMap;

/// The best order of n stops takes time and memory in proportion to 2ⁿ.
const MOST_STOPS_IN_ANY_ORDER: usize = 16;
/// In cells a second. At any lower speed, a time could overflow or round to no digits of its own.
const LEAST_SPEED: f64 = 1e-6;

fn conflict<T>(cause: Message) -> Result<T> {
    Err(Error::new(ErrorKind::Conflict, cause))
}

fn invalid<T>(cause: Message) -> Result<T> {
    Err(Error::new(ErrorKind::InvalidValue, cause))
}

/// The name of the first of some options that is given.
#[inline]
fn first_given<const N: usize>(options: [(&'static str, bool); N]) -> Option<&'static str> {
    options.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
}

impl Query {
    /// Refuses options that exclude each other, and one that lacks another.
    #[inline]
    pub(super) fn check_conflicts(&self) -> Result<()> {
        let is_timed = self.speed.is_some() || self.turn_time.is_some();
        if let Some(objective) = self.minimize.filter(|&objective| objective != Objective::Cost) {
            self.refuse_prices(objective)?;
        }
        if is_timed || self.reverse_cost.is_some() || self.via.is_some() || self.any_order {
            self.check_mover_conflicts()?;
        }
        Ok(())
    }

    /// Refuses the options that put a price on turns or on time, which `objective` would ignore.
    #[inline]
    fn refuse_prices(&self, objective: Objective) -> Result<()> {
        let prices = [
            ("turn_cost", self.turn_cost.is_some()),
            ("turn_time", self.turn_time.is_some()),
            ("speed", self.speed.is_some()),
        ];
        let Some(price) = first_given(prices) else { return Ok(()) };
        let [given, needed] = [objective, Objective::Cost].map(|o| Setting("minimize").with(o));
        conflict(message![Setting(price), " goes with ", needed, " only, not with ", given])
    }

    fn check_mover_conflicts(&self) -> Result<()> {
        let (has_turn_time, has_stops) = (self.turn_time.is_some(), !self.stops().is_empty());
        let run_limit = first_given([
            ("min_run", self.min_run > 0),
            ("max_run", self.max_run.is_some()),
            ("max_bend", self.max_bend.is_some()),
        ]);
        let whole_route = [("max_turns", self.max_turns.is_some()), ("closest", self.closest)];
        refuse_beside("reverse_cost", run_limit.filter(|_| self.reverse_cost.is_some()))?;
        refuse_beside("via", run_limit.or(first_given(whole_route)).filter(|_| has_stops))?;
        refuse_beside(
            "turn_time",
            first_given([("turn_cost", has_turn_time && self.turn_cost.is_some())]),
        )?;
        require("turn_time", "speed", !has_turn_time || self.speed.is_some())?;
        require("any_order", "via", !self.any_order || self.via.is_some())
    }
}

#[inline]
fn refuse_beside(name: &'static str, other: Option<&'static str>) -> Result<()> {
    other.map_or(Ok(()), |other| {
        conflict(message![Setting(name), " does not go with ", Setting(other)])
    })
}

#[inline]
fn require(name: &'static str, needed: &'static str, is_met: bool) -> Result<()> {
    if is_met { Ok(()) } else { conflict(message![Setting(name), " needs ", Setting(needed)]) }
}

/// Checks the values that the rules take as they are, or not at all.
#[inline]
pub(super) fn check_ranges(query: &Query) -> Result<()> {
    query.snap.map(|radius| limits::check_amount("snap", radius)).transpose()?;
    query.crossing_cost.map(|cost| limits::check_amount("crossing_cost", cost)).transpose()?;
    query
        .reverse_cost
        .map(|factor| limits::check_factor("reverse_cost", factor, 1.0))
        .transpose()?;
    if let Some(value) = query.within.filter(|value| value.is_nan() || *value < 0.0) {
        let given = match query.measures_lengths() {
            true => message![Part::Length(value)],
            false => message![value.to_string()],
        };
        return invalid(message![Setting("within"), " must be 0 or more, not "].and(given));
    }
    if query.any_order && query.stops().len() > MOST_STOPS_IN_ANY_ORDER {
        let count = query.stops().len();
        let limit =
            format!(" has a limit of {MOST_STOPS_IN_ANY_ORDER} stops, and there are {count}");
        return Err(Error::new(ErrorKind::TooLarge, message![Setting("any_order"), limit]));
    }
    Ok(())
}

/// The price of one turn in thousandths, as it is given or as a time stands for it.
#[inline]
pub(super) fn check_turn_cost(query: &Query, neighbourhood: Neighbourhood) -> Result<u32> {
    if let Some(speed) = query.speed.filter(|speed| !(LEAST_SPEED..=MAX_AMOUNT).contains(speed)) {
        let [least, most, speed] = [LEAST_SPEED, MAX_AMOUNT, speed].map(Part::Length);
        let range = message![Setting("speed"), " must be from ", least, " to ", most];
        return invalid(range.and(message![" a second, not ", speed]));
    }
    let Some((seconds, speed)) = query.turn_time.zip(query.speed) else {
        let cost = query.turn_cost.map(|cost| limits::check_amount("turn_cost", cost));
        return Ok(cost.transpose()?.map_or(0, limits::thousandths));
    };
    let turns_in_a_right_angle = f64::from(neighbourhood.half_circle() / 2);
    match limits::check_factor("turn_time", seconds, 0.0)? * speed / turns_in_a_right_angle {
        cost @ ..=MAX_AMOUNT => Ok(limits::thousandths(cost)),
        cost => invalid(
            message![Setting("speed"), " and ", Setting("turn_time"), " make a turn cost "].and(
                message![Part::Length(cost), ", over the limit of ", Part::Length(MAX_AMOUNT)],
            ),
        ),
    }
}

/// Refuses a reverse cost that takes the price of some step on `map` over the limit for weights.
pub(super) fn check_backward_prices(map: &CellMap, factor: f64) -> Result<()> {
    let fits = |price| limits::scaled_price(price, factor);
    if !map.traits().weighted || fits(map.price_summary().ceiling).is_ok() {
        return Ok(());
    }
    map.rows().cells().try_for_each(|cell| {
        let place =
            || message![", for a step backward into ", cell, " at this ", Setting("reverse_cost")];
        fits(map.price(cell)).map(drop).map_err(|error| error.and(place()))
    })
}

#[inline]
pub(super) fn check_headings(
    name: &'static str,
    given: Option<Headings>,
    neighbourhood: Neighbourhood,
) -> Result<Headings> {
    let Some(set) = given else { return Ok(neighbourhood.headings()) };
    match set.iter().find(|&heading| !neighbourhood.headings().contains(heading)) {
        Some(heading) => {
            conflict(message![Setting(name).with(heading), " needs ", Setting("diagonal")])
        }
        None if set == Headings::default() => {
            invalid(message![Setting(name), " needs at least one heading"])
        }
        None => Ok(set),
    }
}

#[inline]
pub(super) fn check_max_run(query: &Query) -> Result<Option<u32>> {
    let steps = |steps: u32| Part::Length(steps.into());
    match query.max_run {
        Some(0) => invalid(message![Setting("max_run"), " must be at least ", steps(1)]),
        Some(most) if most < query.min_run => conflict(
            message![Setting("max_run"), " is ", steps(most), ", which is below the "]
                .and(message![steps(query.min_run), " of ", Setting("min_run")]),
        ),
        most => Ok(most),
    }
}

#[inline]
pub(super) fn check_max_bend(query: &Query, neighbourhood: Neighbourhood) -> Result<u32> {
    match query.max_bend.unwrap_or(if query.min_run > 0 { 90 } else { 180 }) {
        45 if neighbourhood == Neighbourhood::Straight => {
            conflict(message![Setting("max_bend").with(45), " needs ", Setting("diagonal")])
        }
        degrees @ (45 | 90 | 135 | 180) => Ok(degrees * neighbourhood.half_circle() / 180),
        other => invalid(message![
            Setting("max_bend"),
            format!(" must be 45, 90, 135 or 180, not {other}")
        ]),
    }
}
