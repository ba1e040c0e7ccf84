//! What a query allocates.

use allocation_counter::measure;
use fastrand::Rng;
use rookpath::{Batch, Cell, Grid, Heading, Objective, Query, Router, Terrain};

/// Random walls and weights, with the border free.
fn noise(side: u32, heaviest: u8) -> Grid {
    let mut random = Rng::with_seed(1);
    let inner = |cell: Cell| cell.x.min(cell.y) > 0 && cell.x.max(cell.y) < side - 1;
    Grid::from_fn(side, side, |cell| match inner(cell) && random.u8(..6) == 0 {
        true => Terrain::Blocked,
        false => Terrain::Free(random.u8(1..=heaviest).into()),
    })
    .unwrap()
}

#[test]
fn a_warm_router_allocates_only_the_route() {
    let across = Query::new(Cell::new(0, 90), Cell::new(199, 120));
    for (heaviest, query) in [
        (1, across.clone()),
        (1, across.clone().minimize(Objective::Turns).facing(Heading::West)),
        (9, across.clone().turn_cost(2.0)),
        (9, across.clone().diagonal(true).min_run(2)),
    ] {
        let (mut grid, mut router) = (noise(200, heaviest), Router::new());
        for _ in ["unprepared", "prepared"] {
            let mut ask = || assert!(router.route(&grid, &query).unwrap().is_some());
            (0..4).for_each(|_| ask());
            assert_eq!(measure(ask).count_total, 1, "{query:?}");
            grid.prepare_for(&query).unwrap();
        }
    }
}

#[test]
fn a_short_route_takes_little_memory_on_a_large_grid() {
    let grid = noise(1024, 9);
    let query = Query::new(Cell::new(0, 0), Cell::new(9, 0)).diagonal(true).turn_cost(1.0);
    let taken = measure(|| assert!(grid.route(&query).unwrap().is_some()));
    assert!(taken.bytes_max < 1 << 19, "{taken:?}");
}

#[test]
fn a_batch_does_not_search_for_a_goal_in_another_region() {
    let mut grid = Grid::new(512, 512).unwrap();
    grid.block_rectangle((500, 0), (500, 511));
    let query = [Query::new(Cell::new(0, 0), Cell::new(511, 0)).diagonal(true)];
    let batched = measure(|| assert_eq!(Batch::new(&grid).routes(&query).unwrap(), [Ok(None)]));
    let alone = measure(|| assert_eq!(grid.route(&query[0]), Ok(None)));
    assert!(batched.bytes_max * 20 < alone.bytes_max, "{batched:?} {alone:?}");
}
