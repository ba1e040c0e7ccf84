//! Queries that are refused, and what the error says.

use rookpath::{Batch, Cell, ErrorKind, Grid, Heading, Objective, Query, Result, Shape};

fn grid() -> Grid {
    "A#.\n..B".parse().unwrap()
}

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, words: [&str; 2]) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind);
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{error}");
}

#[test]
fn conflicts_name_both_sides() {
    let (grid, any, conflict) = (grid(), Query::default, ErrorKind::Conflict);
    for (query, words) in [
        (any().minimize(Objective::Length).turn_cost(0.0), ["turn_cost", "length"]),
        (any().facing(Heading::NorthEast), ["facing(NE)", "diagonal"]),
        (any().max_bend(45), ["max_bend", "diagonal"]),
        (any().min_run(3).max_run(2), ["min_run", "max_run"]),
    ] {
        refused(grid.route(&query), conflict, words);
    }
    refused(grid.tradeoffs(&any().turn_cost(1.0)), conflict, ["tradeoffs", "turn_cost"]);
    refused(grid.field(&any().max_turns(1)), conflict, ["field", "max_turns"]);
    refused(grid.field(&Query::new(Cell::new(0, 0), Cell::new(0, 0))), conflict, ["start", "goal"]);
    refused(
        Batch::new(&grid).matrix(&[], &[], &any().closest(true)),
        conflict,
        ["matrix", "closest"],
    );
}

#[test]
fn amounts_out_of_range_are_refused() {
    let (grid, invalid) = (grid(), ErrorKind::InvalidValue);
    for amount in [f64::NAN, -1.0, 1e300] {
        refused(grid.route(&Query::default().turn_cost(amount)), invalid, ["turn_cost", "1000000"]);
        refused(grid.route(&Query::default().snap(amount)), invalid, ["snap", "1000000"]);
        refused(grid.with_clearance(amount, Shape::Disc), invalid, ["clearance", "1000000"]);
    }
    refused(grid.route(&Query::default().max_run(0)), invalid, ["max_run", "1"]);
    refused(grid.route(&Query::default().max_bend(30)), invalid, ["max_bend", "30"]);
}

#[test]
fn one_bad_cell_among_good_ones_is_an_error() {
    let kind = |grid: &Grid, bad| {
        let query = Query::default().starts([Cell::new(2, 2), bad]).goals([Cell::new(2, 2)]);
        grid.route(&query).unwrap_err().kind()
    };
    let mut grid = Grid::new(5, 5).unwrap().with_clearance(1.0, Shape::Disc).unwrap();
    grid.block(Cell::new(1, 1)).unwrap();
    assert!(matches!(kind(&grid, Cell::new(5, 0)), ErrorKind::Outside { x: 5, y: 0, .. }));
    assert!(matches!(kind(&grid, Cell::new(1, 1)), ErrorKind::Blocked { .. }));
    assert!(matches!(kind(&grid, Cell::new(4, 2)), ErrorKind::InMargin { .. }));
}

#[test]
fn an_empty_list_does_not_fall_back_on_the_markers() {
    let (grid, none): (_, &[Cell]) = (grid(), &[]);
    refused(grid.route(&Query::default().goals(none)), ErrorKind::InvalidValue, ["goal", "empty"]);
    refused(
        grid.field(&Query::default().starts(none)),
        ErrorKind::InvalidValue,
        ["start", "empty"],
    );
}

#[test]
fn a_field_and_a_route_agree_to_the_last_bit() {
    let weights: Vec<_> = (0..180).map(|cell| f64::from(cell % 7 + 1) / 3.0).collect();
    let grid = Grid::from_weights(15, 12, &weights).unwrap();
    let from = Query::default().starts([Cell::new(0, 0)]).diagonal(true).turn_cost(0.3);
    let field = grid.field(&from).unwrap();
    for goal in (0..180).map(|cell| Cell::new(cell % 15, cell / 15)) {
        let route = grid.route(&from.clone().goals([goal])).unwrap();
        assert_eq!(field.get(goal), route.map(|route| route.cost()), "{goal}");
    }
}
