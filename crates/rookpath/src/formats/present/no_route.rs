//! The reason why a query has no route, found by asking looser ones.
#![doc(hidden)]

use crate::api::Grid;
use crate::geometry::{Cell, Message, Result, Setting, message};
use crate::model::Query;

/// Each stop takes two searches to look at, so only so many are.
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
    let has_no_turn_cells = grid.count_no_turn_cells() > 0;
    let fault = match (query.has_limits(), query.stops().is_empty()) {
        (true, _) => {
            return Ok(
                "a goal can be reached, but not within the limits on turns, runs or bends".into()
            );
        }
        (_, true) => "with these headings, for want of room to turn",
        _ if has_no_turn_cells => {
            "by way of all the stops, for want of room to turn or of lanes between them"
        }
        _ => "by way of all the stops, for want of lanes between them",
    };
    let advice = match has_no_turn_cells && !query.can_reverse() {
        true => message!["; ", Setting("reverse_cost"), " lets the mover back out"],
        false => message![""],
    };
    Ok(message!["a goal can be reached, but not ", fault].and(advice))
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
