//! The route of a single wire, which may not run into itself.

use super::track;
use crate::geometry::{Cell, Headings, Result};
use crate::map::CellMap;
use crate::model::{Connection, Route};
use crate::search::{Solver, Task};

/// How many of its bends a route that runs into itself may be denied, before it is given up.
const MOST_DENIED_BENDS: usize = 8;
/// The work of laying or lifting one cell.
pub(super) const WORK_PER_CELL: u64 = 3;

/// Runs `call` on a copy of `grid` where the `ends` of a wire are free for the while.
pub(super) fn with_ends_open<T>(
    (map, grid): (&mut CellMap, &CellMap),
    ends: [Cell; 2],
    call: impl FnOnce(&mut CellMap) -> Result<T>,
) -> Result<T> {
    ends.iter().try_for_each(|&end| map.unblock(end, grid.price(end)).map(drop))?;
    let result = call(map);
    ends.iter().for_each(|&end| _ = map.block(end));
    result
}

/// The best route for a wire, on a copy of `grid` where all ends are blocked. It uses no cell twice but to
/// cross itself.
///
/// The router's route seldom breaks that rule, since cutting out the loop would shorten it. It may pass an end where
/// it cannot turn. So if it breaks the rule, the steps back to the start and on from the goal are closed, which loses
/// no legal route. Only a `min_run` can still make it run into itself. It is then denied that bend, which may lose some.
pub(super) fn best_route(
    (map, grid): (&mut CellMap, &CellMap),
    Connection { ends: ends @ [start, goal], rules }: Connection,
    solver: &mut Solver,
) -> Result<Option<Route>> {
    let mut best = |map: &CellMap| {
        let route = solver.route(&Task::new(map, rules, &[start], &[goal]))?;
        solver.budget.spend(route.as_ref().map_or(0, |it| WORK_PER_CELL * it.steps()))?;
        Ok(route)
    };
    with_ends_open((map, grid), ends, |map| {
        let mut route = best(map)?;
        if route.as_ref().map_or(Ok(true), track::is_simple)? {
            return Ok(route);
        }
        let steps = Headings::STRAIGHT.iter().flat_map(|way| {
            let before = start.ahead(way, -1);
            [(before, way), (goal, way)].into_iter().filter(|&(from, _)| grid.contains(from))
        });
        steps.clone().try_for_each(|(from, way)| map.set_closed(from, way, true).map(drop))?;
        let mut denied = Vec::new();
        loop {
            route = best(map)?;
            let Some(bend) = route.as_ref().map_or(Ok(None), track::bend_on_itself)? else { break };
            if denied.len() == MOST_DENIED_BENDS {
                route = None;
                break;
            }
            map.set_allows_turns(bend, false)?;
            denied.push(bend);
        }
        denied.into_iter().try_for_each(|bend| map.set_allows_turns(bend, true).map(drop))?;
        for (from, way) in steps {
            map.set_closed(from, way, grid.is_closed(from, way))?;
        }
        Ok(route)
    })
}
