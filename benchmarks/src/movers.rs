//! What a warehouse robot asks: routes and fields along lanes, a matrix of stations, and rounds of stops.

use anyhow::{Context, Result, ensure};
use rookpath::{Batch, Cell, Grid, Heading, Router};

use crate::maps::{Map, cells, places};
use crate::routes::TURN_COST;
use crate::table::Figure::{self, Ratio, Seconds};
use crate::table::Table;
use crate::{Bench, median, peers, timed};

const WAREHOUSES: [&str; 2] = ["sortation_large", "warehouse-20-40-10-2-2"];
const ROUNDS: usize = 7;
const STATIONS: usize = 500;
const STOPS: usize = 12;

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

/// The median of the first time in each round, and of its ratio to the second.
fn medians(round: impl FnMut(usize) -> Result<[f64; 2]>) -> Result<(f64, f64)> {
    let times = (0..ROUNDS).map(round).collect::<Result<Vec<_>>>()?;
    Ok((
        median(times.iter().map(|both| both[0])),
        median(times.iter().map(|both| both[0] / both[1])),
    ))
}

/// Unprepared routes beside A*, and fields beside Dijkstra's algorithm, with the same lanes.
fn beside_peers(bench: &Bench, lanes: &Lanes) -> Result<[Figure; 4]> {
    const PAIRS_PER_ROUND: usize = 100;
    const FIELDS_PER_ROUND: usize = 5;
    let (map, mut router) = (lanes.map, Router::new());
    let (options, prices) = (TURN_COST.query(), TURN_COST.prices);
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
        let theirs = timed(|| anyhow::Ok(theirs.collect::<Vec<_>>()))?;
        let ours = timed(|| ours.collect::<Result<Vec<_>>>())?;
        ensure!(theirs.1 == ours.1, "{}: routes differ", map.name);
        Ok([theirs.0, ours.0].map(|seconds| seconds / PAIRS_PER_ROUND as f64))
    })?;
    let turn_cost = TURN_COST.turn_cost as u32;
    let (dijkstra, field) = medians(|round| {
        let mut times = [0.0; 2];
        for &(_, goal) in &pairs[round * FIELDS_PER_ROUND..][..FIELDS_PER_ROUND] {
            let theirs =
                timed(|| anyhow::Ok(peers::dijkstra_field(map, is_open, turn_cost, goal)))?;
            let ours = timed(|| lanes.grid.field(&options.clone().goals([goal])))?;
            let values = ours.1.values().map(|value| value as u32).collect::<Vec<_>>();
            ensure!(
                cells(&map.grid).map(|cell| theirs.1[map.place(cell)]).eq(values),
                "{}: fields differ",
                map.name
            );
            times = [times[0] + theirs.0, times[1] + ours.0];
        }
        Ok(times.map(|seconds| seconds / FIELDS_PER_ROUND as f64))
    })?;
    Ok([Seconds(a_star), Ratio(route), Seconds(dijkstra), Ratio(field)])
}

/// The time of one matrix, then of a round trip in any order: as it is, reversing and with diagonals.
fn stations_and_stops(bench: &Bench, map: &Map, grid: &Grid) -> Result<Vec<Figure>> {
    let (home, mut router) = (map.pairs(1, bench.options.seed)[0].0, Router::new());
    let (stations, options) =
        (places(grid, home, STATIONS, bench.options.seed)?, TURN_COST.query());
    let (seconds, matrix) = timed(|| Batch::new(grid).matrix(&stations, &stations, &options))?;
    for (&station, value) in stations.iter().zip(matrix) {
        let route = router.route(grid, &options.clone().starts([stations[0]]).goals([station]))?;
        let cost = route.context("no route")?.cost();
        ensure!(
            (cost - value).abs() <= 1e-9 * cost,
            "{}: the matrix differs from a route",
            map.name
        );
    }
    let (mut figures, plain) = (vec![Seconds(seconds)], options.facing(Heading::North));
    for options in [plain.clone(), plain.clone().reverse_cost(2.0), plain.diagonal(true)] {
        let times = stations.chunks(STOPS).take(ROUNDS).map(|stops| {
            let trip = options.clone().starts([home]).goals([home]).via(stops).any_order(true);
            Ok(timed(|| router.route(grid, &trip)?.context("no round trip"))?.0)
        });
        figures.push(Seconds(median(times.collect::<Result<Vec<_>>>()?)));
    }
    Ok(figures)
}

/// Two maps with lanes, and Nav2's with weights that rise from 1, at 0.6 m from a wall, to nearly 5 at it.
pub fn warehouses(bench: &Bench, maps: &[Map]) -> Result<()> {
    let (stations, stops) = (format!("{STATIONS} stations"), format!("{STOPS} stops"));
    let columns =
        ["map", "A*", "route", "Dijkstra", "field", &stations, &stops, "reversing", "diagonals"];
    let mut table = Table::new("Real movers", &columns);
    for map in maps.iter().filter(|map| WAREHOUSES.contains(&&*map.name)) {
        let lanes = Lanes::new(map)?;
        let figures = beside_peers(bench, &lanes)?.into_iter();
        let figures = figures.chain(stations_and_stops(bench, map, &lanes.grid)?);
        table.row(&format!("{}, lanes", map.name), figures);
    }
    let path = bench.options.data.join("ros/nav2_warehouse/warehouse.yaml");
    let grid = Grid::load(&path)?;
    let grid = grid.with_wall_cost(4.0, grid.frame().context("no frame")?.length_in_cells(0.6))?;
    let (name, size) = ("Nav2's warehouse, wall cost".into(), [grid.width(), grid.height()]);
    let map = Map::new(name, path, size, 1, |cell| grid.is_free(cell).into())?;
    let figures = stations_and_stops(bench, &map, &grid)?;
    table.row(&map.name, [Figure::BLANK; 4].into_iter().chain(figures));
    Ok(())
}
