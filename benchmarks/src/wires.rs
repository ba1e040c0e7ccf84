//! Layouts of wires, beside routing them independently and beside laying them one by one.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use rookpath::{Cell, Grid, Query, Route, Router, Terrain};

use crate::diagrams::{Diagram, Scene};
use crate::table::Figure::{Count, Seconds};
use crate::table::Table;
use crate::{Bench, builds, median_of_three, timed};

const TURN_COST: f64 = 3.0;
const CROSSING_COST: f64 = 10.0;
const SMALL: Diagram = Diagram { size: [120, 80], boxes: 12, wires: 30, neighbours: 11 };
/// Ten times the area, with wires as long and as dense.
const LARGE: Diagram = Diagram { size: [380, 253], boxes: 120, wires: 300, neighbours: 11 };

/// Sums over some scenes. The first of each pair is of laying the wires one by one.
#[derive(Default)]
struct Sums {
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
        let (independent_time, ()) = median_time(|| {
            queries.iter().try_for_each(|query| router.route(&scene.grid, query).map(drop))
        })?;
        let options = options.clone().crossing_cost(CROSSING_COST).no_crossings(!may_cross);
        let (time, layout) = median_time(|| router.wires(&scene.grid, &wires, &options))?;
        let (routed, total) = one_by_one(scene, &queries, may_cross)?;
        let ours = layout.routes().iter().flatten().count();
        ensure!((ours, total) >= (routed, layout.total()), "one by one does better");
        sums = Sums {
            wires: sums.wires + wires.len(),
            independent_time: sums.independent_time + independent_time,
            time: sums.time + time,
            routed: [sums.routed[0] + routed, sums.routed[1] + ours],
            total: [sums.total[0] + total, sums.total[1] + layout.total()],
        };
    }
    Ok(sums)
}

fn median_time<T>(mut call: impl FnMut() -> rookpath::Result<T>) -> Result<(f64, T)> {
    median_of_three(|| timed(&mut call))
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

/// The times and totals are means over the scenes of a row, and the wires are sums.
pub fn layouts(bench: &Bench) -> Result<()> {
    let seeds = |count| bench.options.seed..bench.options.seed + count;
    let scenes = |diagram: Diagram, count| -> Result<Vec<_>> {
        seeds(count).map(|seed| diagram.scene(seed)).collect()
    };
    let example = || Scene::example(&builds::checkout().join("examples")).map(|scene| vec![scene]);
    let walks = seeds(10).map(|seed| Scene::of_walks(30, 40, seed)).collect::<Result<_>>()?;
    let far = Diagram { neighbours: LARGE.boxes - 1, ..LARGE };
    let crowded = Diagram { size: [60, 40], boxes: 6, wires: 50, neighbours: 5 };
    let narrow = Diagram { size: [70, 50], boxes: 8, wires: 30, neighbours: 7 };
    let plain = Query::default().turn_cost(TURN_COST);
    let spaced = plain.clone().min_run(2);
    let tidy = spaced.clone().centre(true);

    let columns = [
        "scene",
        "scenes",
        "independently",
        "layout",
        "wires",
        "routed one by one",
        "routed",
        "total one by one",
        "total",
    ];
    let mut table = Table::new("Wires", &columns);
    for (name, scenes, options, may_cross) in [
        ("the example", example()?, &plain, true),
        ("the example, least run 2, centred", example()?, &tidy, true),
        ("12 boxes on 120 × 80", scenes(SMALL, 10)?, &plain, true),
        ("120 boxes on 380 × 253", scenes(LARGE, 3)?, &plain, true),
        ("the same, between any two boxes", scenes(far, 1)?, &plain, true),
        ("8 boxes on 70 × 50, least run 2", scenes(narrow, 10)?, &spaced, true),
        ("6 boxes on 60 × 40", scenes(crowded, 10)?, &plain, true),
        ("12 boxes on 120 × 80, no crossings", scenes(SMALL, 10)?, &plain, false),
        ("random walks on 30 × 30, no crossings", walks, &plain, false),
    ] {
        let (sums, count) = (measure(&scenes, options, may_cross)?, scenes.len() as f64);
        let mut figures = vec![Count(scenes.len())];
        figures.extend([sums.independent_time, sums.time].map(|time| Seconds(time / count)));
        figures.extend([sums.wires, sums.routed[0], sums.routed[1]].map(Count));
        figures.extend(sums.total.map(|total| Count((total / count).round() as usize)));
        table.row(name, figures);
    }
    Ok(())
}
