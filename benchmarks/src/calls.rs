//! Calls that have no peer here: fields, limits, trade-offs, and the frame of a game.

use anyhow::{Context, Result, ensure};
use rookpath::{Query, Router};

use crate::maps::{Map, Pair, places};
use crate::routes::{EIGHT, TURNS, time_pairs};
use crate::table::Figure::{self, Seconds};
use crate::table::Table;
use crate::{Bench, median_of_three, timed};

const PAIRS: usize = 20;
const UNITS: usize = 200;
const FRAMES: usize = 20;

/// The `plain` map takes other engines than the `weighted` ones. Nothing is prepared.
pub fn times(bench: &Bench, plain: &Map, weighted: &[Map]) -> Result<()> {
    let routes = [
        ("fewest turns", TURNS.query()),
        ("runs of 4 to 10", Query::default().min_run(4).max_run(10)),
        ("diagonal runs from 4", EIGHT.query().min_run(4)),
        ("at most 10 turns", Query::default().max_turns(10)),
    ];
    let (step, apart) = (format!("{UNITS} steps on it"), format!("{UNITS} routes"));
    let mut columns = vec!["map"];
    columns.extend(routes.iter().map(|(name, _)| name));
    columns.extend(["trade-offs", "walled-in goal", "field", "flow", &step, &apart]);
    let mut table = Table::new("Limits, fields and a game's frame", &columns);
    for map in [plain].into_iter().chain(weighted) {
        let (grid, mut router) = (&map.grid, Router::new());
        let (pairs, mut figures) = (map.pairs(2 * PAIRS, bench.options.seed), Vec::new());
        let mut time = |options: &Query, call: fn(&mut Router, &Map, &Query) -> Result<()>| {
            let ask =
                |(from, to)| call(&mut router, map, &options.clone().starts([from]).goals([to]));
            time_pairs(&pairs, PAIRS, ask).map(|(seconds, _)| Seconds(seconds))
        };
        for (_, options) in &routes {
            figures.push(time(options, |router, map, query| {
                Ok(router.route(&map.grid, query).map(drop)?)
            })?);
        }
        figures.push(time(&Query::default(), |router, map, query| {
            Ok(router.tradeoffs(&map.grid, query).map(drop)?)
        })?);
        figures.push(walled_in(map, &pairs)?);
        let field = |(_, to)| Ok(router.field(grid, &Query::default().goals([to])).map(drop)?);
        figures.push(Seconds(time_pairs(&pairs, PAIRS, field)?.0));
        figures.extend(frame(bench, map)?);
        table.row(&map.name, figures);
    }
    Ok(())
}

/// The time to learn that there is no route, to a goal with a wall all round it.
fn walled_in(map: &Map, pairs: &[Pair]) -> Result<Figure> {
    let (mut grid, mut router, goal) = (map.grid.clone(), Router::new(), pairs[0].1);
    let (x, y) = (i64::from(goal.x), i64::from(goal.y));
    grid.block_rectangle((x - 1, y - 1), (x + 1, y + 1));
    grid.unblock(goal)?;
    let outside: Vec<_> =
        pairs.iter().copied().filter(|&(from, _)| grid.is_free(from) && from != goal).collect();
    let ask = |(from, _)| {
        ensure!(router.route(&grid, &Query::new(from, goal))?.is_none(), "{}: a route", map.name);
        Ok(())
    };
    Ok(Seconds(time_pairs(&outside, outside.len() / 2, ask)?.0))
}

/// Units head for one goal, with diagonals: the time of their flow, of a frame in which each takes a
/// step on it, and of a separate route for each.
fn frame(bench: &Bench, map: &Map) -> Result<[Figure; 3]> {
    let (grid, goal) = (&map.grid, map.pairs(1, bench.options.seed)[0].1);
    let (query, mut router) = (EIGHT.query().goals([goal]), Router::new());
    let starts = places(grid, goal, UNITS, bench.options.seed)?;
    let (building, flow) = median_of_three(|| timed(|| router.flow(grid, &query)))?;
    let (stepping, _) = median_of_three(|| {
        let mut units: Vec<_> = starts.iter().map(|&start| (start, None)).collect();
        timed(|| {
            for _ in 0..FRAMES {
                for unit in &mut units {
                    if let Some((cell, heading)) = flow.next(unit.0, unit.1)? {
                        *unit = (cell, Some(heading));
                    }
                }
            }
            anyhow::Ok(units)
        })
    })?;
    let mut route =
        |&start| router.route(grid, &query.clone().starts([start]))?.context("no route");
    let (routing, routes) =
        median_of_three(|| timed(|| starts.iter().map(&mut route).collect::<Result<Vec<_>>>()))?;
    for (&start, route) in starts.iter().zip(routes) {
        let cost = flow.route(start, None)?.context("no route")?.cost();
        ensure!((cost - route.cost()).abs() < 1e-5, "{}: the flow differs from a route", map.name);
    }
    Ok([building, stepping / FRAMES as f64, routing].map(Seconds))
}
