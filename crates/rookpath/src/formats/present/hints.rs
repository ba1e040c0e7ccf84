//! Words that explain an answer or an error to a person.
//!
//! A front end spells the options in them through its [`Dialect`](crate::Dialect). Beside those of a
//! query and of the map reader they name the changes to a grid, and `world`, which stands for working in metres.
#![doc(hidden)]

pub use super::no_route::why_no_route;
use super::no_route::why_unrouted;
use super::units::Units;
use crate::api::Grid;
use crate::formats::read::Values;
use crate::formats::write::number::Number;
use crate::geometry::{Cell, Message, Result, Setting, counted, message, rounded};
use crate::model::{Layout, Query, Route, Stage, Status, Wire};

/// For a blocked start or goal, where the reader had to `guess` what the map's numbers mean.
pub fn other_values(guess: Values) -> Message {
    let other = if guess == Values::Walls { Values::Weights } else { Values::Walls };
    let taken = format!("the map's numbers were taken as {guess}; if that is wrong, add ");
    message![taken, Setting("values").with(other)]
}

/// For a cell that a keep-out mask has blocked.
pub fn kept_out() -> Message {
    message!["that cell lies in a zone of ", Setting("keep_out")]
}

/// For a blocked position of a mover of this `size`.
pub fn large_mover(size: u32) -> Message {
    let room = format!(
        ", a position needs {size} by {size} free cells, from itself to the right and down"
    );
    message!["with ", Setting("size").with(size), room]
}

/// For a position that missed a map with a frame.
pub fn outside(grid: &Grid, units: Units) -> Option<Message> {
    let extent = extent(grid)?;
    Some(match units {
        Units::Metres(_) => message!["the map covers ", extent],
        Units::Cells => offer_metres("positions are columns and rows".into()),
    })
}

/// The part of the world that a map with a frame covers.
pub fn extent(grid: &Grid) -> Option<String> {
    let frame = grid.frame()?;
    let sides = [grid.width(), grid.height()];
    let [width, height] = sides.map(|cells| f64::from(cells) * frame.resolution());
    let [left, bottom, yaw] = frame.origin();
    let (sin, cos) = yaw.sin_cos();
    let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(|(x, y)| {
        let corner = [left + x * cos - y * sin, bottom + x * sin + y * cos];
        corner.map(|at| Number(rounded(at, frame.resolution())))
    });
    let [[left, bottom], _, [right, top], _] = corners;
    Some(if yaw == 0.0 {
        format!("x from {left} to {right} m and y from {bottom} to {top} m")
    } else {
        let corners = corners.map(|[x, y]| format!("{x},{y}"));
        format!("the rectangle with the corners {}", corners.join(" "))
    })
}

/// For the positive `radius` of the `option`, given in `units`, if it is too small to reach any cell.
pub fn small_radius(
    grid: &Grid,
    (option, radius): (&'static str, f64),
    units: Units,
) -> Option<Message> {
    /// No wall is nearer than this to the centre of a free cell.
    const HALF_A_CELL: f64 = 0.5;
    (radius > 0.0 && units.in_cells(radius) <= HALF_A_CELL).then(|| {
        let option = Setting(option).with(radius);
        let note = message![option, " is at most half a cell and changes nothing"];
        if metres_are_unused(grid, units) { offer_metres(note) } else { note }
    })
}

/// For the mask of the `option`, if the grid is the same after it as before.
pub fn idle_mask(option: &'static str, before: &Grid, after: &Grid) -> Option<Message> {
    let advice = " changes no free cell; check the mask's origin, resolution, mode and thresholds";
    (before == after).then(|| message![Setting(option), advice])
}

/// For a route that turns back on itself only to keep its runs short, which few movers are meant to do.
pub fn doubles_back(query: &Query, route: &Route) -> Option<Message> {
    route.doubles_back_for_max_run(query).then(|| {
        let (run, bend) = (Setting("max_run"), Setting("max_bend").with(90));
        message!["a route doubles back to keep to ", run, "; ", bend, " forbids that"]
    })
}

/// Says where `snap` moved the ends and the stops of `route`, and that a map with a frame was asked in cells.
pub fn about_route(grid: &Grid, query: &Query, route: &Route, units: Units) -> Vec<Message> {
    let [starts, goals] = query.ends_on(&grid.map);
    let moved = |end: &str, given: &[Cell], cell: Cell| {
        (!given.contains(&cell))
            .then(|| message![Setting("snap"), " moved the ", end, " to ", cell])
    };
    let notes = [
        moved("start", starts, route.start()),
        moved("goal", goals, route.end()).filter(|_| route.status() == Status::Found),
        in_cells(grid, units),
    ];
    let of_stops = route.placed_stages().filter_map(|(cell, stage)| {
        let Stage::Stop { number, .. } = stage else { return None };
        let given = query.stops()[number as usize].cell;
        (given != cell).then(|| message![Setting("snap"), " moved the stop ", given, " to ", cell])
    });
    of_stops.chain(notes.into_iter().flatten()).collect()
}

/// Says why the first few unrouted wires are so, how many ends `snap` moved, and that a map with a frame was
/// asked in cells.
pub fn about_layout(
    grid: &Grid,
    wires: &[Wire],
    query: &Query,
    layout: &Layout,
    units: Units,
) -> Result<Vec<Message>> {
    /// Each takes a few searches.
    const MOST_EXPLAINED: usize = 5;
    let mut unrouted = (0..wires.len()).filter(|&wire| layout.routes[wire].is_none());
    let explain = |wire: usize| {
        let cause = why_unrouted(grid, (&wires[wire], layout.ends[wire]), query, layout)?;
        Ok(message![format!("wire {}: ", layout.ids[wire])].and(cause))
    };
    let mut notes: Vec<_> =
        unrouted.by_ref().take(MOST_EXPLAINED).map(explain).collect::<Result<_>>()?;
    let more = unrouted.count();
    notes.extend((more > 0).then(|| format!("and {more} more unrouted").into()));
    let ends = wires.iter().zip(&layout.ends).flat_map(|(wire, ends)| wire.ends.iter().zip(ends));
    let moved = ends.filter(|(given, placed)| given != placed).count();
    notes.extend(snapped(moved, "end"));
    notes.extend(in_cells(grid, units));
    Ok(notes)
}

/// Says that `snap` moved so many of `what`, if it moved any.
pub fn snapped(count: usize, what: &str) -> Option<Message> {
    (count > 0).then(|| message![Setting("snap"), " moved ", counted(count, what)])
}

fn in_cells(grid: &Grid, units: Units) -> Option<Message> {
    metres_are_unused(grid, units)
        .then(|| offer_metres("positions and lengths are in cells".into()))
}

fn metres_are_unused(grid: &Grid, units: Units) -> bool {
    grid.frame().is_some() && units.frame().is_none()
}

fn offer_metres(note: Message) -> Message {
    note.and(message!["; for metres, add ", Setting("world")])
}
