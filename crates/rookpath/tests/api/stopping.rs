//! Stopping long calls, and hearing of their progress.

use std::sync::mpsc;
use std::thread;

use fastrand::Rng;
use rookpath::{Batch, Cell, ErrorKind, Grid, Objective, Query, Result, Router, Terrain};

const SIDE: u32 = 1600;
/// Some two milliseconds of work.
const LONGEST_SILENCE: u64 = 200_000;

/// Random walls and weights, with the border free.
fn noise(heaviest: u8) -> Grid {
    let mut random = Rng::with_seed(1);
    let inner = |cell: Cell| cell.x.min(cell.y) > 0 && cell.x.max(cell.y) < SIDE - 1;
    Grid::from_fn(SIDE, SIDE, |cell| match inner(cell) && random.u8(..6) == 0 {
        true => Terrain::Blocked,
        false => Terrain::Free(random.u8(1..=heaviest).into()),
    })
    .unwrap()
}

fn across() -> Query {
    Query::new((0, 40), (SIDE - 1, SIDE - 40))
}

#[test]
fn every_long_call_reports_often_and_stops_when_told() {
    let (plain, weighted, to_corner) = (noise(1), noise(9), Query::default().goals([(0, 0)]));
    type Call<'a> = &'a dyn Fn(&mut Router) -> Result<()>;
    let calls: [Call; 9] = [
        &|router| router.route(&plain, &across().turn_cost(7.0)).map(drop),
        &|router| router.route(&weighted, &across()).map(drop),
        &|router| {
            router.route(&weighted, &across().max_run(600).min_run(2).turn_cost(9.0)).map(drop)
        },
        &|router| router.tradeoffs(&weighted, &across()).map(drop),
        &|router| router.field(&plain, &to_corner).map(drop),
        &|router| router.field(&plain, &to_corner.clone().minimize(Objective::Turns)).map(drop),
        &|router| router.fields_by_heading(&weighted, &to_corner).map(drop),
        &|router| router.prepare_for(&mut plain.clone(), &Query::default()),
        &|router| router.prepare_for(&mut weighted.clone(), &Query::default()),
    ];
    let (mut router, short) = (Router::new(), Query::new((0, 0), (9, 0)));
    for (number, call) in calls.into_iter().enumerate() {
        let (report, reports) = mpsc::channel();
        router.stop_when(move |work| report.send(work).is_err() || work > 100_000);
        assert_eq!(
            call(&mut router).map_err(|error| error.kind()),
            Err(ErrorKind::Stopped),
            "{number}"
        );
        assert!(reports.try_iter().last().unwrap() < 100_000 + LONGEST_SILENCE, "{number}");
        assert_eq!(router.route(&weighted, &short), weighted.route(&short));
    }
}

#[test]
fn a_batch_asks_on_the_callers_thread_and_goes_on_after_a_stop() {
    let (grid, caller) = (noise(9), thread::current().id());
    let (queries, points) =
        (vec![across(); 20], [Cell::new(0, 0), Cell::new(SIDE - 1, 0)].repeat(9));
    for _threads in [1, 2] {
        let mut batch = Batch::new(&grid);
        #[cfg(feature = "threads")]
        {
            batch = batch.threads(_threads);
        }
        batch.stop_when(move |work| {
            assert_eq!(thread::current().id(), caller);
            work > 500_000
        });
        assert_eq!(batch.routes(&queries).unwrap_err().kind(), ErrorKind::Stopped);
        let stopped = batch.matrix(&points, &points, &Query::default());
        assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped);

        let routes = batch.stop_when(|_| false).routes(&queries[..2]).unwrap();
        let cost = grid.route(&across()).unwrap().unwrap().cost();
        assert!(routes.into_iter().all(|route| route.unwrap().unwrap().cost() == cost));
    }
}
