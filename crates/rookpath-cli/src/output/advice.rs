//! Notes that explain an answer to a person.

use rookpath::{Cell, Objective, Query, Route, Status};

use crate::args::Asked;
use crate::failure::note;
use crate::site::Site;

/// Says where `--snap` moved the ends, and that a map with metres was asked in cells.
pub fn on_route(site: &Site, asked: &Asked, route: &Route) {
    let [starts, goals] = asked.ends(&site.grid);
    let moved = |name, given: &[Cell], cell| {
        if !given.contains(&cell) {
            note(format!("--snap moved the {name} to {}", site.units.cell(cell)));
        }
    };
    moved("start", starts, route.start());
    if route.status() == Status::Found {
        moved("goal", goals, route.end());
    }
    if site.grid.frame().is_some() && site.units.0.is_none() {
        note("positions and lengths are in cells; for metres, add --world");
    }
}

/// Tells limits that cannot be kept from a goal that is cut off.
pub fn on_no_route(site: &Site, asked: &Asked) {
    let [starts, goals] = asked.ends(&site.grid);
    let plain = Query::default().starts(starts).goals(goals).minimize(Objective::Length);
    let plain = asked.snap.into_iter().fold(plain, Query::snap);
    match site.grid.route(&plain) {
        Ok(Some(_)) => {
            note("a goal can be reached, but not within the limits on turns, runs or bends")
        }
        Ok(None) => {
            let walls = if site.has_margin { "walls and the --clearance margin" } else { "walls" };
            note(format!("{walls} cut the goal off; route --closest ends as near as it can"));
        }
        Err(_) => {}
    }
}
