//! What a warehouse robot asks: routes and fields along lanes, a matrix of stations, and rounds of stops.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rookpath::{Cell, Grid, Heading, Query, Router, Terrain};

use crate::builds::Probes;
use crate::maps::Map;
use crate::release::{load_pairs, time_rounds};
use crate::routes::TURN_COST;
use crate::table::Figure::{Number, Ratio, Seconds};
use crate::table::Table;
use crate::{Bench, median, peers};

const WAREHOUSES: [&str; 2] = ["sortation_large", "warehouse-20-40-10-2-2"];
const ROUNDS: usize = 7;

/// A map with a lane on every aisle.
struct Lanes<'a> {
    map: &'a Map,
    grid: Grid,
    /// For the peers: at each place of the map, a bit for each heading on which the step is closed.
    closed: Vec<u8>,
}

impl<'a> Lanes<'a> {
    /// An aisle is a band of rows or columns that crosses all the shelves with no wall in it. Neighbouring
    /// aisles lead opposite ways.
    fn new(map: &'a Map) -> Result<Self> {
        /// The walls that are nearer to the edge than this are no shelves.
        const RIM: u32 = 5;
        let mut grid = map.grid.clone();
        let inner = (RIM..grid.height() - RIM)
            .flat_map(|y| (RIM..map.grid.width() - RIM).map(move |x| [x, y]));
        let shelves: Vec<_> = inner.filter(|&[x, y]| !grid.is_free(Cell::new(x, y))).collect();
        let extent = |axis: usize| {
            let along = || shelves.iter().map(|shelf| shelf[axis]);
            along().min().zip(along().max()).map(|(low, high)| low..=high).context("no shelves")
        };
        for (axis, ways) in [[Heading::East, Heading::West], [Heading::South, Heading::North]]
            .into_iter()
            .enumerate()
        {
            let (along, lines) = (extent(axis)?, extent(1 - axis)?.collect::<Vec<_>>());
            let cells = |line| {
                along.clone().map(move |at| [Cell::new(at, line), Cell::new(line, at)][axis])
            };
            let aisles = lines.split(|&line| !cells(line).all(|cell| map.grid.is_free(cell)));
            for (aisle, &way) in aisles.filter(|aisle| !aisle.is_empty()).zip(ways.iter().cycle()) {
                aisle
                    .iter()
                    .flat_map(|&line| cells(line))
                    .try_for_each(|cell| grid.one_way(cell, way))?;
            }
        }
        let mut closed = vec![0; map.weights.len()];
        for cell in cells(&grid) {
            closed[map.place(cell)] =
                grid.closed_exits(cell).iter().map(|way| 1 << way as u8).sum();
        }
        Ok(Self { map, grid, closed })
    }

    fn is_open(&self, x: i32, y: i32, heading: u32) -> bool {
        self.closed[(y + 1) as usize * self.map.stride + (x + 1) as usize] >> heading & 1 == 0
    }
}

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let width = grid.width();
    (0..grid.height()).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}

fn warehouses(maps: &[Map]) -> impl Iterator<Item = Result<Lanes<'_>>> {
    maps.iter().filter(|map| WAREHOUSES.contains(&&*map.name)).map(Lanes::new)
}

fn timed<T>(call: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let answer = black_box(call());
    (began.elapsed().as_secs_f64(), answer)
}

/// The median of the first time in each round, and of its ratio to the second.
fn medians(round: impl FnMut(usize) -> Result<[f64; 2]>) -> Result<(f64, f64)> {
    let times = (0..ROUNDS).map(round).collect::<Result<Vec<_>>>()?;
    Ok((
        median(times.iter().map(|both| both[0])),
        median(times.iter().map(|both| both[0] / both[1])),
    ))
}

/// Unprepared routes beside A*, and fields beside Dijkstra's algorithm, with the same lanes.
pub fn lanes(bench: &Bench, maps: &[Map]) -> Result<()> {
    const PAIRS_PER_ROUND: usize = 100;
    const FIELDS_PER_ROUND: usize = 5;
    let columns = ["map", "closed steps", "A*", "route", "Dijkstra", "field"];
    let (mut table, mut router) = (Table::new("Lanes, with turn cost 3", &columns), Router::new());
    let (options, prices) = ((TURN_COST.options)(Query::default()), TURN_COST.prices);
    for lanes in warehouses(maps) {
        let lanes @ Lanes { map, .. } = &lanes?;
        let is_open = |x, y, heading| lanes.is_open(x, y, heading);
        let pairs = map.pairs(ROUNDS * PAIRS_PER_ROUND, bench.options.seed);
        let (a_star, route) = medians(|round| {
            let pairs = pairs[round * PAIRS_PER_ROUND..][..PAIRS_PER_ROUND].iter();
            let theirs =
                pairs.clone().map(|&pair| peers::a_star_where::<4>(map, is_open, prices, pair));
            let ours = pairs.map(|&(start, goal)| {
                let route =
                    router.route(&lanes.grid, &options.clone().starts([start]).goals([goal]))?;
                let route = route.context("no route")?;
                Ok((route.turns(), route.length()))
            });
            let (theirs, ours) =
                (timed(|| theirs.collect::<Vec<_>>()), timed(|| ours.collect::<Result<Vec<_>>>()));
            ensure!(theirs.1 == ours.1?, "{}: routes differ", map.name);
            Ok([theirs.0, ours.0].map(|seconds| seconds / PAIRS_PER_ROUND as f64))
        })?;
        let (dijkstra, field) = medians(|round| {
            let mut times = [0.0; 2];
            for &(_, goal) in &pairs[round * FIELDS_PER_ROUND..][..FIELDS_PER_ROUND] {
                let theirs =
                    timed(|| peers::dijkstra_field(map, is_open, TURN_COST.turn_cost as u32, goal));
                let ours = timed(|| lanes.grid.field(&options.clone().goals([goal])));
                let values = ours.1?.values().map(|value| value as u32).collect::<Vec<_>>();
                ensure!(
                    cells(&map.grid).map(|cell| theirs.1[map.place(cell)]).eq(values),
                    "{}: fields differ",
                    map.name
                );
                times = [times[0] + theirs.0, times[1] + ours.0];
            }
            Ok(times.map(|seconds| seconds / FIELDS_PER_ROUND as f64))
        })?;
        let closed = Number(lanes.grid.count_closed_steps() as f64);
        table.row(
            &map.name,
            [closed, Seconds(a_star), Ratio(route), Seconds(dijkstra), Ratio(field)],
        );
    }
    Ok(())
}

/// Nav2's warehouse, with weights that rise from 1, at 0.6 m from a wall, to nearly 5 at the wall.
fn nav2_warehouse(bench: &Bench) -> Result<Map> {
    const THOUSANDTHS: u16 = 1000;
    let grid = Grid::load(bench.options.data.join("ros/nav2_warehouse/warehouse.yaml"))?;
    let grid = grid.with_wall_cost(4.0, grid.frame().context("no frame")?.length_in_cells(0.6))?;
    let size = [grid.width(), grid.height()];
    let walls = Map::new("nav2_warehouse".into(), Default::default(), size, 1, |cell| {
        grid.is_free(cell).into()
    })?;
    let weight = |cell| match grid.terrain(cell) {
        Some(Terrain::Free(weight)) => (weight * f64::from(THOUSANDTHS)).round() as u16,
        _ => 0,
    };
    walls.with_weights("walls", THOUSANDTHS, weight, bench.folder.path())
}

/// One matrix on one thread, beside the first release with the same weights.
pub fn stations(bench: &Bench) -> Result<()> {
    const STATIONS: usize = 500;
    let (map, mut probes) = (nav2_warehouse(bench)?, Probes::start()?);
    let title =
        format!("Beside the first release: a matrix of {STATIONS} stations, with turn cost 3");
    let mut table = Table::new(&title, &["map", "release", "checkout"]);
    load_pairs(bench, &mut probes, &map, TURN_COST.flags)?;
    let (seconds, ratio) = time_rounds(&mut probes, 1, |_| format!("matrix 0 {STATIONS}"))?;
    table.row(&map.name, [Seconds(seconds), Ratio(ratio)]);
    Ok(())
}

/// A round trip through stops in any order, measured in fields with the same options.
pub fn stops(bench: &Bench, maps: &[Map]) -> Result<()> {
    const STOPS: usize = 12;
    let columns =
        ["map", "a round", "in fields", "reversing", "in fields", "diagonals", "in fields"];
    let mut table = Table::new(&format!("{STOPS} stops in any order, with turn cost 3"), &columns);
    let (nav2, mut router) = (nav2_warehouse(bench)?, Router::new());
    let lanes = warehouses(maps).map(|lanes| lanes.map(|Lanes { map, grid, .. }| (map, grid)));
    for case in lanes.chain([Ok((&nav2, nav2.grid.clone()))]) {
        let ((map, grid), mut figures) = (case?, Vec::new());
        let pairs = map.pairs(ROUNDS * (STOPS + 1), bench.options.seed);
        let home = pairs[0].0;
        // The map's regions are the same with lanes, but the pairs may lie in different ones.
        let reached = grid.field(&Query::default().starts([home]))?;
        let places: Vec<_> = pairs
            .iter()
            .flat_map(|&(a, b)| [a, b])
            .filter(|&cell| reached.get(cell).is_some())
            .collect();
        let plain = (TURN_COST.options)(Query::default()).facing(Heading::North);
        for options in [plain.clone(), plain.clone().reverse_cost(2.0), plain.diagonal(true)] {
            let (seconds, fields) = medians(|round| {
                let stops = &places[1 + round * STOPS..][..STOPS];
                let trip = options.clone().starts([home]).goals([home]).via(stops).any_order(true);
                let (seconds, route) = timed(|| router.route(&grid, &trip));
                ensure!(route?.is_some(), "{}: no round trip", map.name);
                let field = |stop| router.field(&grid, &options.clone().starts([stop])).map(drop);
                let (all, fields) = timed(|| stops.iter().try_for_each(field));
                fields?;
                Ok([seconds, all / STOPS as f64])
            })?;
            figures.extend([Seconds(seconds), Number(fields)]);
        }
        table.row(&map.name, figures);
    }
    Ok(())
}
