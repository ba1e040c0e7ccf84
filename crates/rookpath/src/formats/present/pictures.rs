//! Pictures of answers, with the ends that were asked for and a legend in the front end's units.
#![doc(hidden)]

use super::units::Units;
use crate::api::Grid;
use crate::formats::draw::Picture;
use crate::geometry::Result;
use crate::model::{Field, Layout, Query, Route};

const NO_LIMIT: f64 = 1e16;

/// The grid with its markers.
pub fn of_grid(grid: &Grid, units: Units) -> Picture<'_> {
    units.frame().into_iter().fold(Picture::new(grid), Picture::frame)
}

/// The grid with `routes`, and with the starts and goals that they were chosen from. With none, it says so.
pub fn of_routes<'a>(
    grid: &'a Grid,
    query: &'a Query,
    routes: &'a [Route],
    units: Units,
) -> Result<Picture<'a>> {
    let [starts, goals] = query.ends_on(&grid.map);
    let picture = of_grid(grid, units).markers(starts, goals).scale(units.scale());
    if routes.is_empty() { Ok(picture.no_route(query)) } else { picture.with_routes(routes) }
}

/// The grid with some wires.
pub fn of_layout<'a>(grid: &'a Grid, layout: &'a Layout, units: Units) -> Picture<'a> {
    of_grid(grid, units).layout(layout).scale(units.scale())
}

/// A heat map, with the starts or the goals that `field` was measured from.
pub fn of_field<'a>(
    grid: &'a Grid,
    query: &'a Query,
    field: &'a Field,
    units: Units,
) -> Picture<'a> {
    let [starts, goals] = match query.given_ends() {
        [None, None] => [&[], grid.goals()],
        given => given.map(Option::unwrap_or_default),
    };
    // A limit that no value comes near cuts nothing off, and its digits would fill the legend.
    let within = query.within.filter(|&value| value < NO_LIMIT);
    let heat = of_grid(grid, units).field(field).within(within);
    heat.markers(starts, goals).scale(units.scale_of(query))
}

/// As [`Picture::text_within`], with an error if memory runs out.
pub fn text_within(picture: &Picture, columns: u32, rows: u32) -> Result<Option<String>> {
    picture.try_text_within(columns, rows)
}
