//! Seconds, poses, and the limits on reversing and stops.

use std::f64::consts::{FRAC_PI_2, PI};

use rookpath::Heading::{self, East, NorthEast, South, West};
use rookpath::{Batch, Cell, ErrorKind, Grid, Objective, Query, Stop};

#[test]
fn every_answer_is_in_seconds_at_a_speed() {
    let (grid, [start, goal]) = (Grid::new(4, 3).unwrap(), [(0, 0), (3, 2)].map(Cell::from));
    let timed = Query::default().speed(2.0).turn_time(1.5).facing(South);
    let route = grid.route(&timed.clone().starts([start]).goals([goal])).unwrap().unwrap();
    assert_eq!((route.cost(), route.time()), (8.0, Some(4.0)));
    let (from, to) = (timed.clone().starts([start]), timed.clone().goals([goal]));
    assert_eq!(grid.field(&from).unwrap().get(goal), Some(4.0));
    assert_eq!(grid.fields_by_heading(&to).unwrap()[2].1.get(start), Some(4.0));
    assert_eq!(grid.reachable(&from).unwrap().last(), Some(&(goal, 4.0)));
    assert_eq!(grid.flow(&to).unwrap().route(start, None).unwrap(), Some(route));
    assert_eq!(Batch::new(&grid).matrix(&[start], &[goal], &timed).unwrap(), [4.0]);
}

#[test]
fn a_right_angle_takes_as_long_with_diagonals() {
    let query = Query::new((0, 0), (0, 0)).facing(East).end_facing(South).speed(0.8).turn_time(2.5);
    for diagonal in [false, true] {
        let route = Grid::new(1, 1).unwrap().route(&query.clone().diagonal(diagonal)).unwrap();
        assert_eq!(route.unwrap().time(), Some(2.5));
    }
}

#[test]
fn a_range_in_seconds_ends_exactly_at_its_value() {
    let grid = Grid::new(60, 1).unwrap();
    for speed in [0.1, 0.3, 0.7, 1.1, 3.0, 49.0] {
        let query = Query::default().starts([(0, 0)]).speed(speed);
        for (steps, seconds) in grid.field(&query).unwrap().values().enumerate().skip(1) {
            let count = |within| grid.reachable(&query.clone().within(within)).unwrap().len();
            assert_eq!([seconds.next_down(), seconds].map(count), [steps, steps + 1]);
        }
    }
}

#[test]
fn a_yaw_stays_above_minus_pi_and_up_to_pi() {
    let mut grid = Grid::new(1, 1).unwrap();
    let mut yaw = |of_map, heading: Heading| {
        grid.set_frame(1.0, [0.0, 0.0, of_map]).unwrap().pose(Cell::new(0, 0), heading)[2]
    };
    assert_eq!([yaw(0.0, West), yaw(-FRAC_PI_2, South), yaw(PI, West)], [PI, PI, 0.0]);
    assert!((yaw(3.0, NorthEast) - (3.0 + PI / 4.0 - 2.0 * PI)).abs() < 1e-12);
    assert!((yaw(-20.0, East) - (6.0 * PI - 20.0)).abs() < 1e-12);
    assert_eq!(East.yaw().to_bits(), 0);
}

#[test]
fn a_backward_step_may_cost_as_much_as_a_weight_and_no_more() {
    let grid = Grid::from_weights(3, 1, &[1.0, 500_000.0, 1.0]).unwrap();
    let query = Query::new((0, 0), (2, 0)).facing(West).turn_cost(1e6);
    let route = grid.route(&query.clone().reverse_cost(2.0)).unwrap().unwrap();
    assert_eq!((route.commands(), route.cost()), ("B2".to_owned(), 1_000_002.0));
    let error = grid.route(&query.reverse_cost(2.001)).unwrap_err();
    assert!(
        error.kind() == ErrorKind::TooLarge && error.to_string().contains("into 1,0"),
        "{error}"
    );
}

#[test]
fn options_that_conflict_are_named() {
    let (any, stop) = (Query::default, [Stop::new((1, 0))]);
    let cases = [
        (any().reverse_cost(2.0).min_run(1), "`reverse_cost` does not go with `min_run`"),
        (any().reverse_cost(2.0).max_run(3), "`reverse_cost` does not go with `max_run`"),
        (any().reverse_cost(2.0).max_bend(180), "`reverse_cost` does not go with `max_bend`"),
        (any().reverse_cost(0.99), "`reverse_cost` must be from 1 to"),
        (any().via(stop).max_run(3), "`via` does not go with `max_run`"),
        (any().via(stop).max_turns(3), "`via` does not go with `max_turns`"),
        (any().via(stop).closest(true), "`via` does not go with `closest`"),
        (any().via([stop[0].facing(NorthEast)]), "the stop 1,0 faces NE, which needs `diagonal`"),
        (any().any_order(true), "`any_order` needs `via`"),
        (any().via([stop[0]; 17]).any_order(true), "limit of 16 stops, and there are 17"),
        (any().turn_time(1.0), "`turn_time` needs `speed`"),
        (
            any().speed(1.0).turn_time(1.0).turn_cost(1.0),
            "`turn_time` does not go with `turn_cost`",
        ),
        (any().speed(1.0).minimize(Objective::Turns), "`speed` goes with `minimize(cost)` only"),
        (any().speed(0.0), "`speed` must be from 0.000001 to 1000000 a second, not 0"),
        (any().speed(2e3).turn_time(1e3), "over the limit of 1000000"),
    ];
    for (query, words) in cases {
        let text = query.check().unwrap_err().to_string();
        assert!(text.contains(words), "{text}");
    }
    assert!(any().via([stop[0]; 17]).check().is_ok());
}
