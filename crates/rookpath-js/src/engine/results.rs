//! Answers as plain JavaScript data, which `js/src/results.ts` puts together.

use rookpath::frontend::memory;
use rookpath::{Cell, Frame, Route, Status};
use wasm_bindgen::prelude::*;

use super::places;
use crate::errors::{OrThrow, Thrown, refusal};

/// The most positions in one answer. Each is an array of about 70 bytes on JavaScript's heap, and to run
/// out of that ends the process.
const MOST_POSITIONS: u64 = 1 << 24;
/// A route's own object takes about as much as so many positions.
const POSITIONS_IN_A_ROUTE: u64 = 8;
/// The most bytes that one turn, or one run with its steps, takes in a route's commands.
const LONGEST_COMMAND: usize = 8;

#[wasm_bindgen(raw_module = "../src/results.js")]
extern "C" {
    #[allow(clippy::too_many_arguments)]
    #[wasm_bindgen(catch, js_name = makeRoute)]
    fn make_route(
        found: bool,
        turns: f64,
        steps: f64,
        length: f64,
        cost: f64,
        time: Option<f64>,
        start_heading: u8,
        end_heading: u8,
        commands: &str,
        waypoints: &[u32],
        stops: &[u32],
        poses: &[f64],
        defer_cells: bool,
    ) -> Thrown<JsValue>;

    #[wasm_bindgen(catch, js_name = makeReachable)]
    fn make_reachable(cells: &[u32], values: &[f64]) -> Thrown<JsValue>;

    #[wasm_bindgen(catch, js_name = makeLayout)]
    pub fn make_layout(routes: Vec<JsValue>, crossings: &[u32], total: f64) -> Thrown<JsValue>;
}

fn check_positions(count: u64) -> Thrown<()> {
    if count <= MOST_POSITIONS {
        return Ok(());
    }
    let cause =
        format!("the answer has more positions than the limit of {MOST_POSITIONS} for one call");
    Err(refusal("limit", &cause))
}

/// Converts the routes of one answer.
#[derive(Default)]
pub struct Converter {
    /// Whether a route's cells are listed only when they are first read.
    defers_cells: bool,
    /// The frame of the poses, if they are wanted.
    frame: Option<Frame>,
    positions: u64,
}

impl Converter {
    pub fn deferring_cells() -> Self {
        Self { defers_cells: true, ..Self::default() }
    }

    pub fn with_poses(frame: Option<Frame>) -> Self {
        Self { frame, ..Self::default() }
    }

    /// No route is `null`.
    pub fn route(&mut self, route: Option<&Route>) -> Thrown<JsValue> {
        let Some(route) = route else { return Ok(JsValue::NULL) };
        let (waypoints, stop_count) = (route.waypoints(), route.stops().count());
        let cells = if self.defers_cells { 0 } else { route.steps() };
        self.positions += POSITIONS_IN_A_ROUTE + waypoints.len() as u64 + cells;
        check_positions(self.positions.max(route.steps()))?;
        let stops =
            memory::collected(stop_count, route.stops().map(|stop| stop as u32)).or_throw()?;
        let poses = match self.frame {
            Some(frame) => {
                let numbers = route.poses().flat_map(|(cell, heading)| frame.pose(cell, heading));
                memory::collected(3 * route.poses().count(), numbers).or_throw()?
            }
            None => Vec::new(),
        };
        let commands = route.turns() as usize + waypoints.len() + stop_count;
        let waypoints = places::numbers(waypoints.len(), waypoints.iter().copied())?;
        // A string that grows holds up to three times its length.
        memory::ensure_room(commands.saturating_mul(3 * LONGEST_COMMAND)).or_throw()?;
        make_route(
            route.status() == Status::Found,
            route.turns() as f64,
            route.steps() as f64,
            route.length(),
            route.cost(),
            route.time(),
            route.start_heading() as u8,
            route.end_heading() as u8,
            &route.commands(),
            &waypoints,
            &stops,
            &poses,
            self.defers_cells,
        )
    }

    pub fn routes<'a>(
        &mut self,
        routes: impl ExactSizeIterator<Item = Option<&'a Route>>,
    ) -> Thrown<Vec<JsValue>> {
        let mut values = memory::with_capacity(routes.len()).or_throw()?;
        for route in routes {
            values.push(self.route(route)?);
        }
        Ok(values)
    }
}

/// A movement range.
pub fn range(range: &[(Cell, f64)]) -> Thrown<JsValue> {
    check_positions(range.len() as u64)?;
    let cells = places::numbers(range.len(), range.iter().map(|&(cell, _)| cell))?;
    make_reachable(
        &cells,
        &memory::collected(range.len(), range.iter().map(|&(_, value)| value)).or_throw()?,
    )
}
