//! Routes and matrices from span labels.

use std::collections::HashSet;

use super::cases::{Dice, cell, grid, plain_law, query};
use super::oracle::{Aim, Law, Place, World};
use super::plans::{Subject, route_subjects};
use super::routes::{Trial, every_world};
use crate::model::Rules;
use crate::search::LabelPrices;
use crate::search::solver::Method;
use crate::{Batch, Cell, ErrorKind, Grid, Heading, Objective, Query, Router, Stop};

const AIMS: [Aim; 6] =
    [Aim::Cost(0.0), Aim::Turns, Aim::Cost(3.0), Aim::Cost(0.4), Aim::Cost(9.001), Aim::Length];

fn labelled(world: &World, laws: &[Law]) -> [Grid; 1] {
    let mut grid = grid(world);
    laws.iter().for_each(|law| assert!(grid.prepare_fully(&query(law, &[], &[])).unwrap()));
    [grid]
}

/// A router that chooses for itself.
fn subject() -> Subject {
    route_subjects().swap_remove(0)
}

fn methods(grid: &Grid, query: &Query) -> HashSet<Method> {
    let mut subject = subject();
    subject.router.route(grid, query).unwrap();
    subject.ran()
}

/// Checks the routes and the matrix from each of `starts` to every free cell, or to at most 600 of them.
fn check_from(world: &World, laws: &[Law], starts: &[Place], subject: &mut [Subject; 1]) {
    let (free, grids) = (world.free(), labelled(world, laws));
    let free: Vec<_> = free.iter().copied().step_by(free.len() / 600 + 1).collect();
    let cells = |places: &[Place]| places.iter().copied().map(cell).collect::<Vec<_>>();
    let matrices = laws.iter().map(|law| {
        Batch::new(&grids[0]).matrix(&cells(starts), &cells(&free), &query(law, &[], &[])).unwrap()
    });
    let matrices: Vec<_> = matrices.collect();
    for (row, start) in starts.chunks(1).enumerate() {
        let new = if laws.len() > 1 { Trial::with_tradeoffs } else { Trial::new };
        let mut trial = new(world, &laws[0], start, &grids);
        for (law, matrix) in laws.iter().zip(&matrices) {
            trial.law = law;
            for (&goal, &value) in free.iter().zip(&matrix[row * free.len()..]) {
                trial.check_route(&mut *subject, &[goal]);
                let route =
                    subject[0].router.route(&grids[0], &query(law, start, &[goal])).unwrap();
                assert!(subject[0].ran().iter().all(|&method| method == Method::Labels));
                let objective = match law.aim {
                    Aim::Cost(_) => Objective::Cost,
                    Aim::Turns => Objective::Turns,
                    Aim::Length => Objective::Length,
                };
                assert_eq!(value, route.map_or(f64::INFINITY, |it| it.first_measure(objective)));
            }
        }
    }
}

#[test]
fn every_pair_on_every_grid_of_4_by_3_and_3_by_4() {
    let (laws, subject) = (AIMS.map(plain_law), &mut [subject()]);
    for world in every_world(4, 3).chain(every_world(3, 4)) {
        check_from(&world, &laws[..3], &world.free(), subject);
    }
}

#[test]
fn random_grids() {
    let subject = &mut [subject()];
    for seed in 0..500 {
        let mut dice = Dice::new(seed);
        let (width, height) = match seed % 50 {
            0 => (70, 67),
            1..5 => dice.pick(&[(129, 6), (5, 64), (65, 9)]),
            _ => (dice.0.usize(1..24), dice.0.usize(1..24)),
        };
        let law = plain_law(dice.pick(&AIMS));
        let weights = if law.aim == Aim::Length { &[1.0, 2.5][..] } else { &[1.0] };
        let world = dice.world(width, height, weights);
        let starts = [(); 4].map(|()| dice.pick(&world.free()));
        check_from(&world, &[law], &starts, subject);
    }
}

#[test]
fn any_query_on_a_fully_prepared_grid() {
    let (mut subjects, mut joined) = ([subject()], 0);
    for seed in 0..1500 {
        let mut dice = Dice::new(seed);
        let law = if dice.one_in(3) { dice.law() } else { dice.corner_law() };
        let world = if dice.one_in(4) { dice.small_world() } else { dice.world(12, 11, &[1.0]) };
        let (free, mut grids) = (world.free(), [grid(&world)]);
        for law in [&plain_law(law.aim), &plain_law(Aim::Turns), &law] {
            grids[0].prepare_fully(&query(law, &[], &[])).unwrap();
        }
        let (starts, goals) = (dice.places(&free), dice.places(&free));
        let trial = Trial::with_tradeoffs(&world, &law, &starts, &grids);
        trial.check_route(&mut subjects, &goals);
        if law.aim == Aim::Cost(0.0) {
            trial.check_tradeoffs(&mut subjects, &goals);
        }
        joined +=
            u32::from(methods(&grids[0], &query(&law, &starts, &goals)).contains(&Method::Labels));
    }
    assert!((100..1000).contains(&joined), "{joined}");
}

#[test]
fn no_labels_are_built_for_stops_or_a_range() {
    let (mut grid, any): (Grid, _) = ("A#...\n.#.#.\n...#B".parse().unwrap(), Query::default);
    for query in [any().via([Cell::new(2, 0)]), any().within(3.0)] {
        assert!(!grid.prepare_fully(&query).unwrap());
        assert!(!methods(&grid, &any()).contains(&Method::Labels));
    }
    assert!(grid.prepare_fully(&any().via([] as [Cell; 0])).unwrap());
}

#[test]
fn labels_serve_their_own_objective_until_an_edit() {
    let (mut grid, any): (Grid, _) = ("A#...\n.#.#.\n...#B".parse().unwrap(), Query::default);
    assert!(grid.prepare_fully(&any().turn_cost(3.0)).unwrap());
    let joins = |grid: &Grid, query: Query| methods(grid, &query).contains(&Method::Labels);
    assert!(joins(&grid, any().turn_cost(3.0)) && joins(&grid.clone(), any().turn_cost(3.0)));
    for other in [any(), any().turn_cost(3.001), any().turn_cost(3.0).facing(Heading::East)] {
        assert_eq!(
            methods(&grid, &other).take(&Method::StoredCornerSearch),
            Some(Method::StoredCornerSearch)
        );
    }
    for unserved in [any().diagonal(true), any().end_facing(Heading::East), any().min_run(2)] {
        assert!(!grid.prepare_fully(&unserved).unwrap());
    }
    grid.block(Cell::new(3, 0)).unwrap();
    assert!(!joins(&grid, any().turn_cost(3.0)));
}

/// Rows that are joined at alternate ends, and the route from the first cell to the last row's first.
fn serpentine(width: u32, rows: u32) -> (Grid, Query) {
    let height = 2 * rows - 1;
    let is_wall = |Cell { x, y }| ![true, x == width - 1, true, x == 0][y as usize % 4];
    let walls: Vec<_> = Cell::in_reading_order(width, height).map(is_wall).collect();
    (Grid::from_walls(width, height, &walls).unwrap(), Query::new((0, 0), (0, height - 1)))
}

#[test]
fn ways_on_both_sides_of_what_an_entry_holds() {
    let mut built = HashSet::new();
    // The way to a middle hub has about half of these steps.
    for (width, rows) in
        [(65_536, 2), (65_533, 4), (65_534, 4), (65_535, 4), (65_536, 6), (16_000, 8), (3, 20_000)]
    {
        for (turn_cost, objective) in
            [(Some(0.001), Objective::Cost), (Some(1e6), Objective::Cost), (None, Objective::Turns)]
        {
            let (mut grid, query) = serpentine(width, rows);
            let query = turn_cost.into_iter().fold(query.minimize(objective), Query::turn_cost);
            let has_labels = grid.prepare_fully(&query).unwrap();
            built.insert(has_labels);
            let route = grid.route(&query).unwrap().unwrap();
            let [width, rows] = [width, rows].map(u64::from);
            assert_eq!((route.steps(), route.turns()), (rows * (width + 1) - 2, 2 * rows - 2));
            let options =
                turn_cost.into_iter().fold(Query::default().minimize(objective), Query::turn_cost);
            // Without labels, each row is the same long search.
            let starts = vec![route.start(); if has_labels { 4 } else { 1 }];
            let matrix = Batch::new(&grid).matrix(&starts, &[route.end(); 4], &options);
            assert_eq!(matrix.unwrap(), vec![route.first_measure(objective); 4 * starts.len()]);
        }
    }
    assert_eq!(built, [true, false].into());
}

#[test]
fn turn_costs_on_both_sides_of_what_keys_and_buckets_hold() {
    let (world, subject) = (Dice::new(7).world(14, 14, &[1.0]), &mut [subject()]);
    let costs = [1000.001, 4000.001, 16_777.213, 999_999.5, 1e6];
    check_from(&world, &costs.map(Aim::Cost).map(plain_law), &world.free()[..5], subject);
    assert!(!grid(&world).prepare_fully(&Query::default().turn_cost(16_777.217)).unwrap());
}

#[test]
fn building_gives_up_on_noise_and_leaves_the_ordinary_index() {
    let mut random = fastrand::Rng::with_seed(1);
    let walls: Vec<_> =
        (0..160 * 160).map(|place| place % 159 > 1 && random.u8(..8) == 0).collect();
    let (mut grid, query) =
        (Grid::from_walls(160, 160, &walls).unwrap(), Query::new((0, 0), (21, 20)));
    grid.unblock(Cell::new(21, 20)).unwrap();
    assert!(!grid.prepare_fully(&query).unwrap());
    assert_eq!(Router::new().stop_when(|_| true).prepare_fully(&mut grid, &query), Ok(false));
    assert!(methods(&grid, &query.facing(Heading::East)).contains(&Method::StoredCornerSearch));
}

#[test]
fn a_stopped_build_leaves_the_grid_as_it_was() {
    let (mut grid, mut router): (Grid, _) = ("A#...\n.#.#.\n...#B".parse().unwrap(), Router::new());
    let (query, mut stops) = (Query::default(), 0);
    while let Err(error) =
        router.stop_when(move |work| work > 16 * stops).prepare_fully(&mut grid, &query)
    {
        assert_eq!(error.kind(), ErrorKind::Stopped);
        assert_eq!(methods(&grid, &query), [Method::Shortcut, Method::CornerSearch].into());
        stops += 1;
    }
    assert!(stops > 20, "{stops}");
    assert_eq!(methods(&grid, &query), [Method::Labels].into());
}

/// Rooms in a row, and points all over them.
fn rooms(points: usize) -> (Grid, Vec<Cell>) {
    let is_wall = |Cell { x, y }| x % 8 == 7 && y != x * x % 13;
    let walls: Vec<_> = Cell::in_reading_order(120, 14).map(is_wall).collect();
    let mut random = fastrand::Rng::with_seed(2);
    let cells = std::iter::repeat_with(|| Cell::new(random.u32(..120), random.u32(..14)));
    (
        Grid::from_walls(120, 14, &walls).unwrap(),
        cells.filter(|&cell| !is_wall(cell)).take(points).collect(),
    )
}

#[test]
fn a_long_batch_builds_labels_and_a_short_one_does_not() {
    let ((grid, points), options) = (rooms(40_000), Query::default().turn_cost(2.0));
    let queries: Vec<_> =
        points.chunks(2).map(|ends| options.clone().starts([ends[0]]).goals([ends[1]])).collect();
    let mut batch = Batch::new(&grid);
    let mut whole = batch.routes(&queries[..100]).unwrap();
    assert!(!batch.has_labels());
    whole.extend(batch.routes(&queries[100..3000]).unwrap());
    assert!(batch.has_labels());
    whole.extend(batch.routes(&queries[3000..]).unwrap());
    let measures = |answer: crate::Result<Option<crate::Route>>| {
        answer.unwrap().map(|it| (it.cost(), it.turns()))
    };
    let alone = queries.iter().step_by(20).map(|query| grid.route(query));
    assert!(whole.iter().step_by(20).cloned().map(measures).eq(alone.map(measures)));
    let mut batch = Batch::new(&grid);
    #[cfg(feature = "threads")]
    {
        batch = batch.threads(3);
    }
    assert!(queries.chunks(777).flat_map(|part| batch.routes(part).unwrap()).eq(whole));
}

#[test]
fn a_route_across_noise_pays_for_less_of_a_build_than_its_own_work() {
    let paid_and_done = |grid: &Grid| {
        let (query, mut router) = (Query::new((0, 0), (118, 13)), Router::new());
        let sought = LabelPrices::new(&Rules::new(&query).unwrap(), grid.map.traits());
        router.scratch().demand.sought = sought;
        router.route(grid, &query).unwrap().unwrap();
        let demand = &router.scratch().demand;
        (demand.labels, demand.corners.iter().sum::<u64>())
    };
    let (paid, done) = paid_and_done(&rooms(0).0);
    assert!(paid > done, "{paid} {done}");

    let mut random = fastrand::Rng::with_seed(1);
    let is_wall = |Cell { x, .. }| (1..118).contains(&x) && random.u8(..5) == 0;
    let walls: Vec<_> = Cell::in_reading_order(120, 14).map(is_wall).collect();
    let (paid, done) = paid_and_done(&Grid::from_walls(120, 14, &walls).unwrap());
    assert!(0 < paid && paid < done, "{paid} {done}");
}

#[test]
fn a_large_matrix_builds_labels_and_keeps_its_values() {
    let ((grid, points), query) = (rooms(1500), Query::default().turn_cost(2.5).speed(2.0));
    let row = |from: Cell| Batch::new(&grid).matrix(&[from], &points, &query).unwrap();
    let mut batch = Batch::new(&grid);
    batch.matrix(&points[..10], &points[..10], &query).unwrap();
    assert!(!batch.has_labels());
    let whole = batch.matrix(&points, &points, &query).unwrap();
    assert!(batch.has_labels());
    for (&from, values) in points.iter().zip(whole.chunks(points.len())).step_by(71) {
        assert_eq!(values, row(from));
        // These take the buckets that are kept, and others in their place.
        assert_eq!(batch.matrix(&[from], &points, &query).unwrap(), values);
        assert_eq!(batch.matrix(&points[1..], &[from; 4], &query).unwrap()[0], values[1]);
    }
    let stations: Vec<_> =
        points[..9].iter().map(|&cell| Stop::new(cell).facing(Heading::North)).collect();
    let expected = Batch::new(&grid).station_matrix(&stations, &stations, &query);
    assert_eq!(batch.station_matrix(&stations, &stations, &query), expected);
}
