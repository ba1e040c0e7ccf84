//! The reason why a query has no route, found by asking looser ones.
#![doc(hidden)]

use crate::api::Grid;
use crate::geometry::{Cell, Message, Result, Setting, message};
use crate::model::{Layout, Query, Stop, Wire};

/// Each stop takes a few searches to look at, so only so many are.
const MOST_STOPS_LOOKED_AT: usize = 32;

/// Why `query` has no route. `has_margin` says whether a clearance has blocked any cells.
pub fn why_no_route(grid: &Grid, query: &Query, has_margin: bool) -> Result<Message> {
    let loose = query.ends_only()?;
    let has_route = |query: &Query| grid.route(query).map(|route| route.is_some());
    if !has_route(&loose)? {
        let advice = match query.stops().is_empty() {
            true => message!["; route ", Setting("closest"), " ends as near as it can"],
            false => message![""],
        };
        return Ok(obstacles(grid, &loose, has_margin)?.and(" cut the goal off").and(advice));
    }
    for stop in query.stops().iter().take(MOST_STOPS_LOOKED_AT).map(|stop| stop.cell()) {
        let cell: [Cell; 1] = [stop];
        for (leg, end) in
            [(loose.clone().goals(cell), "start"), (loose.clone().starts(cell), "goal")]
        {
            if !has_route(&leg)? {
                let words = message![" cut the stop ", stop, " off from the ", end];
                return Ok(obstacles(grid, &leg, has_margin)?.and(words));
            }
        }
    }
    let unlimited = |stops: &[Stop]| query.poses_only().map(|it| with_stops(it, stops));
    let (stops, is_possible) = (query.stops(), |stops: &[Stop]| has_route(&unlimited(stops)?));
    let fault = match is_possible(&[])? {
        true if query.has_limits() => "within the limits on turns, runs or bends".into(),
        true => faulty_stops(query, is_possible)?,
        false => "with these headings, for want of room to turn".into(),
    };
    // Limits go with neither remedy, and one that the query is refused for is none.
    let helps = |remedy: Query| !query.has_limits() && has_route(&remedy) == Ok(true);
    let advice = if !query.can_reverse()
        && helps(unlimited(stops)?.reverse_cost(1.0).any_order(query.any_order))
    {
        message!["; ", Setting("reverse_cost"), " lets the mover back out"]
    } else if stops.len() > 1 && !query.any_order && helps(unlimited(stops)?.any_order(true)) {
        message!["; ", Setting("any_order"), " has a route"]
    } else {
        message![""]
    };
    Ok(message!["a goal can be reached, but not "].and(fault).and(advice))
}

/// Why a `wire` with these `ends` is unrouted in `layout`. `options` are those that it was laid out with.
pub(super) fn why_unrouted(
    grid: &Grid,
    (wire, ends): (&Wire, [Cell; 2]),
    options: &Query,
    layout: &Layout,
) -> Result<Message> {
    let query = options.for_wire_alone(wire.headings, ends);
    let has_route = |query: &Query| grid.route(query).map(|route| route.is_some());
    let loose = query.ends_only()?;
    if !has_route(&loose)? {
        return Ok(obstacles(grid, &loose, false)?.and(" cut the goal off"));
    } else if !has_route(&query.poses_only()?)? {
        return Ok("there is no room to turn to its headings".into());
    } else if !has_route(&query)? {
        return Ok(message!["there is no room for it with this ", Setting("min_run")]);
    }
    let alone = [Wire { ends, ..wire.clone() }];
    Ok(match layout.ids.len() > 1 && grid.wires(&alone, options)?.routes[0].is_some() {
        true => "other wires or their ends are in the way".into(),
        false => "its route would run into itself".into(),
    })
}

fn with_stops(query: Query, stops: &[Stop]) -> Query {
    if stops.is_empty() { query } else { query.via(stops.iter().copied()) }
}

/// The first stop, or else the first two in a row, that no route can make.
fn faulty_stops(query: &Query, is_possible: impl Fn(&[Stop]) -> Result<bool>) -> Result<Message> {
    let stops = &query.stops()[..query.stops().len().min(MOST_STOPS_LOOKED_AT)];
    for stop in stops {
        if !is_possible(&[*stop])? {
            let heading = if stop.headings.is_some() { " with its heading" } else { "" };
            return Ok(message![
                "by way of the stop ",
                stop.cell(),
                heading,
                ", for want of room to turn"
            ]);
        }
    }
    for pair in stops.windows(2).filter(|_| !query.any_order) {
        if !is_possible(pair)? {
            return Ok(message![
                "by way of the stop ",
                pair[1].cell(),
                " after the stop ",
                pair[0].cell()
            ]);
        }
    }
    Ok("by way of all the stops, in one route".into())
}

/// What stands in the way of a `query` that has no route.
fn obstacles(grid: &Grid, query: &Query, has_margin: bool) -> Result<Message> {
    let traits = grid.map.traits();
    if traits.closed_steps || traits.no_turn_cells {
        let open = Grid::unprepared(grid.map.unrestricted()?);
        if open.route(query)?.is_some() {
            return Ok(match (traits.closed_steps, traits.no_turn_cells) {
                (true, false) => "lanes or thin walls".into(),
                (false, _) => "cells without turns".into(),
                _ => "lanes, thin walls or cells without turns".into(),
            });
        }
    }
    Ok(match has_margin {
        true => message!["walls and the ", Setting("clearance"), " margin"],
        false => message!["walls"],
    })
}
