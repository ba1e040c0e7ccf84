//! Layouts of wires, beside routing them independently and beside laying them one by one.

use std::collections::HashSet;
use std::time::Instant;

use anyhow::{Result, ensure};
use rookpath::{Cell, Grid, Query, Route, Router, Terrain};

use crate::diagrams::{Diagram, Scene};
use crate::table::Figure::{Count, Ratio, Seconds, Text};
use crate::table::Table;
use crate::{Bench, builds, median_of_three};

const TURN_COST: f64 = 3.0;
const CROSSING_COST: f64 = 10.0;
const SMALL: Diagram = Diagram { size: [120, 80], boxes: 12, wires: 30, neighbours: 11 };
/// Ten times the area, with wires as long and as dense.
const LARGE: Diagram = Diagram { size: [380, 253], boxes: 120, wires: 300, neighbours: 11 };

/// Sums over some scenes. The first of each pair is of laying the wires one by one.
#[derive(Default)]
struct Sums {
    scenes: f64,
    wires: usize,
    independent_time: f64,
    time: f64,
    routed: [usize; 2],
    total: [f64; 2],
}

fn measure(scenes: &[Scene], options: &Query, may_cross: bool) -> Result<Sums> {
    let (mut router, mut sums) = (Router::new(), Sums::default());
    for scene in scenes {
        let queries: Vec<_> = scene.wires.iter().map(|ends| ends.query(options)).collect();
        let wires: Vec<_> = scene.wires.iter().map(|ends| ends.wire()).collect();
        let (independent_time, ()) = timed(|| {
            queries.iter().try_for_each(|query| router.route(&scene.grid, query).map(drop))
        })?;
        let options = options.clone().crossing_cost(CROSSING_COST).no_crossings(!may_cross);
        let (time, layout) = timed(|| router.wires(&scene.grid, &wires, &options))?;
        let (routed, total) = one_by_one(scene, &queries, may_cross)?;
        let ours = layout.routes().iter().flatten().count();
        ensure!((ours, total) >= (routed, layout.total()), "one by one does better");
        sums = Sums {
            scenes: sums.scenes + 1.0,
            wires: sums.wires + wires.len(),
            independent_time: sums.independent_time + independent_time,
            time: sums.time + time,
            routed: [sums.routed[0] + routed, sums.routed[1] + ours],
            total: [sums.total[0] + total, sums.total[1] + layout.total()],
        };
    }
    Ok(sums)
}

fn timed<T>(mut call: impl FnMut() -> rookpath::Result<T>) -> Result<(f64, T)> {
    median_of_three(|| {
        let (began, answer) = (Instant::now(), call()?);
        Ok((began.elapsed().as_secs_f64(), answer))
    })
}

/// The routed wires and the total, if each in turn takes its best legal route. One that runs into itself is left out.
fn one_by_one(scene: &Scene, queries: &[Query], may_cross: bool) -> Result<(usize, f64)> {
    let (mut grid, mut routed, mut total) = (scene.grid.clone(), 0, 0.0);
    scene.wires.iter().flat_map(|ends| ends.cells).try_for_each(|end| grid.block(end))?;
    for (ends, query) in scene.wires.iter().zip(queries) {
        ends.cells.iter().try_for_each(|&end| grid.unblock(end))?;
        if let Some(route) = grid.route(query)?.filter(|route| !runs_into_itself(route)) {
            (routed, total) = (routed + 1, total + route.cost());
            route.cells().try_for_each(|cell| occupy(&mut grid, cell, may_cross))?;
            route.waypoints().iter().try_for_each(|&bend| grid.block(bend))?;
        }
        ends.cells.iter().try_for_each(|&end| grid.block(end))?;
    }
    Ok((routed, total))
}

fn runs_into_itself(route: &Route) -> bool {
    let mut seen = HashSet::new();
    route.cells().any(|cell| !seen.insert(cell) && route.waypoints().contains(&cell))
}

fn occupy(grid: &mut Grid, cell: Cell, may_cross: bool) -> rookpath::Result<()> {
    if may_cross && grid.terrain(cell) == Some(Terrain::Free(1.0)) {
        grid.set_weight(cell, 1.0 + CROSSING_COST).and_then(|()| grid.forbid_turns(cell))
    } else {
        grid.block(cell)
    }
}

pub fn layouts(bench: &Bench) -> Result<()> {
    let seeds = |count| bench.options.seed..bench.options.seed + count;
    let scenes = |diagram: Diagram, count| -> Result<Vec<_>> {
        seeds(count).map(|seed| diagram.scene(seed)).collect()
    };
    let example = [Scene::example(&builds::checkout().join("examples"))?];
    let plain = Query::default().turn_cost(TURN_COST);

    let columns = ["independently", "layout", "multiple", "growth", "total one by one", "total"];
    let mut table = Table::new("Wires", &[&["scene"][..], &columns, &["unrouted"]].concat());
    let small = measure(&scenes(SMALL, 10)?, &plain, true)?;
    let mut row = |name, sums: &Sums, has_grown: bool| {
        let growth = (sums.time / sums.scenes) / (small.time / small.scenes);
        let [first, last] = sums.total.map(|total| Count((total / sums.scenes).round() as usize));
        table.row(
            name,
            [
                Seconds(sums.independent_time / sums.scenes),
                Seconds(sums.time / sums.scenes),
                Ratio(sums.time / sums.independent_time),
                if has_grown { Ratio(growth) } else { Text("") },
                first,
                last,
                Count(sums.wires - sums.routed[1]),
            ],
        );
    };
    row("the example", &measure(&example, &plain, true)?, false);
    let tidy = plain.clone().min_run(2).centre(true);
    row("the example, least run 2, centred", &measure(&example, &tidy, true)?, false);
    row("30 wires", &small, false);
    row("300 wires", &measure(&scenes(LARGE, 3)?, &plain, true)?, true);
    let far = Diagram { neighbours: LARGE.boxes - 1, ..LARGE };
    row("300 wires, between any two boxes", &measure(&scenes(far, 1)?, &plain, true)?, true);

    let columns = ["ten scenes of", "wires", "routed one by one", "routed", "more", "a layout"];
    let mut table = Table::new("Tight scenes", &columns);
    let crowded = Diagram { size: [60, 40], boxes: 6, wires: 50, neighbours: 5 };
    let narrow = Diagram { size: [70, 50], boxes: 8, wires: 30, neighbours: 7 };
    let walks: Result<Vec<_>> = seeds(10).map(|seed| Scene::of_walks(30, 40, seed)).collect();
    for (name, scenes, options, may_cross) in [
        ("8 boxes on 70 × 50, least run 2", scenes(narrow, 10)?, plain.clone().min_run(2), true),
        ("6 boxes on 60 × 40", scenes(crowded, 10)?, plain.clone(), true),
        ("12 boxes on 120 × 80, no crossings", scenes(SMALL, 10)?, plain.clone(), false),
        ("random walks on 30 × 30, no crossings", walks?, plain.clone(), false),
    ] {
        let Sums { scenes, wires, routed: [first, last], time, .. } =
            measure(&scenes, &options, may_cross)?;
        let counts = [wires, first, last, last - first].map(Count);
        table.row(name, counts.into_iter().chain([Seconds(time / scenes)]));
    }
    Ok(())
}
