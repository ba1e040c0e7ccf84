//! Wires, on scenes whose best layout is plain to see. Random ones are in `src/api/wires/tests`.

use rookpath::Heading::{East, North, NorthEast, South, West};
use rookpath::read::{Queries, Units};
use rookpath::{Cell, ErrorKind, Grid, Headings, Layout, Objective, Query, Route, Wire};

fn commands(layout: &Layout) -> Vec<String> {
    let text = |route: &Option<Route>| route.as_ref().map_or("none".into(), Route::commands);
    layout.routes().iter().map(text).collect()
}

#[test]
fn the_example_is_routed_whole_and_well_below_its_first_pass() -> rookpath::Result<()> {
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let grid = Grid::load(examples.join("boxes.txt"))?;
    let rows = Queries::open(examples.join("wires.csv"), &grid, Units::Cells)?;
    let wires = rows.map(|row| row?.wire()).collect::<Result<Vec<_>, _>>()?;
    let (options, mut prepared) = (Query::default().turn_cost(3.0), grid.clone());
    let layout = grid.wires(&wires, &options)?;
    assert_eq!(layout.routes().iter().flatten().count(), 30);
    assert!(layout.total() < 2850.0, "{}", layout.total());
    prepared.prepare()?;
    assert_eq!(prepared.wires(&wires, &options)?, layout);
    Ok(())
}

#[test]
fn a_wire_goes_round_another_once_crossing_it_costs_more() -> rookpath::Result<()> {
    let (grid, wires) = (Grid::new(5, 5)?, [Wire::new((0, 2), (4, 2)), Wire::new((2, 1), (2, 3))]);
    let at = |cost| grid.wires(&wires, &Query::default().crossing_cost(cost));
    assert_eq!((at(3.999)?.crossings(), at(3.999)?.total()), (&[1, 1][..], 9.999));
    assert_eq!((at(4.001)?.crossings(), at(4.001)?.total()), (&[0, 0][..], 10.0));
    Ok(())
}

#[test]
fn an_earlier_wire_makes_room_for_a_later_one() -> rookpath::Result<()> {
    // Straight across, the first would cut the second off.
    let (grid, wires) = (Grid::new(5, 4)?, [Wire::new((0, 1), (4, 1)), Wire::new((2, 0), (2, 2))]);
    let layout = grid.wires(&wires, &Query::default().no_crossings(true))?;
    assert_eq!(commands(&layout), ["F2 L F4 L F2", "F2"]);
    Ok(())
}

#[test]
fn a_bus_nests_whatever_the_order_of_its_wires() -> rookpath::Result<()> {
    type Mirror = fn(u32, u32) -> (u32, u32);
    let mut rng = fastrand::Rng::with_seed(1);
    let places: [Mirror; 4] =
        [|x, y| (x, y), |x, y| (79 - x, y), |x, y| (x, 79 - y), |x, y| (y, x)];
    for (place, heading) in places.into_iter().zip([East, West, East, South]) {
        let wire = |number: u32| Wire::new(place(0, 1 + 2 * number), place(79, 41 + 2 * number));
        let mut wires: Vec<_> = (0..16).map(wire).collect();
        let options =
            Query::default().facing(heading).end_facing(heading).turn_cost(3.0).min_run(2);
        for no_crossings in [false, true, false, true] {
            let layout =
                Grid::new(80, 80)?.wires(&wires, &options.clone().no_crossings(no_crossings))?;
            assert_eq!(
                layout.total(),
                16.0 * (79.0 + 40.0 + 6.0),
                "{heading}: {:?}",
                commands(&layout)
            );
            rng.shuffle(&mut wires);
        }
    }
    Ok(())
}

#[test]
fn the_ends_of_an_unrouted_wire_stay_clear() -> rookpath::Result<()> {
    let grid: Grid = "...#.\n...#.".parse()?;
    let layout =
        grid.wires(&[Wire::new((0, 0), (2, 0)), Wire::new((1, 0), (4, 0))], &Query::default())?;
    assert_eq!(commands(&layout), ["F1 L F2 L F1", "none"]);
    Ok(())
}

#[test]
fn a_wire_may_cross_itself_for_nothing_but_never_pass_its_own_end() -> rookpath::Result<()> {
    let mut grid: Grid = "#...\n#.#.\n....\n#.##".parse()?;
    grid.forbid_turns(Cell::new(1, 2))?;
    let layout = grid.wires(&[Wire::new((0, 2), (1, 3))], &Query::default().no_crossings(true))?;
    assert_eq!((layout.crossings(), layout.total()), (&[0][..], 10.0));

    // A mover would step east, turn round and pass its start.
    let mut grid = Grid::new(3, 2)?;
    grid.forbid_turns(Cell::new(1, 0))?;
    let layout = grid.wires(&[Wire::new((1, 0), (0, 0)).facing(East)], &Query::default())?;
    assert_eq!(commands(&layout), ["F1 R F1 R F2 R F1"]);
    Ok(())
}

#[test]
fn jogs_side_by_side_share_their_room() -> rookpath::Result<()> {
    let wires = [Wire::new((0, 0), (12, 3)), Wire::new((0, 1), (12, 4))];
    let options = Query::default().facing(East).end_facing(East).min_run(1).centre(true);
    let layout = Grid::new(13, 5)?.wires(&wires, &options)?;
    let [upper, lower] =
        [0, 1].map(|wire| layout.routes()[wire].as_ref().unwrap().waypoints()[1].x);
    assert!(lower.abs_diff(4) <= 1 && upper.abs_diff(8) <= 1, "{:?}", commands(&layout));
    Ok(())
}

#[test]
fn no_wires_make_an_empty_layout() -> rookpath::Result<()> {
    let layout = Grid::new(2, 2)?.wires(&[], &Query::default().centre(true))?;
    assert_eq!((layout.routes(), layout.total()), (&[][..], 0.0));
    Ok(())
}

#[test]
fn an_error_names_the_wire() {
    let (grid, good): (Grid, _) =
        ("...#\n....".parse().unwrap(), Wire::new((0, 0), (2, 0)).id("a"));
    for (wire, options, words) in [
        (
            Wire::new((0, 1), (2, 0)),
            Query::default(),
            "wire 1: the goal 2,0 is also the goal of wire a;",
        ),
        (Wire::new((3, 0), (0, 1)).id("b"), Query::default(), "wire b: the start 3,0 is blocked"),
        (Wire::new((3, 0), (0, 1)), Query::default().snap(1.0), "goal of wire a after `snap`"),
        (Wire::new((0, 1), (4, 1)), Query::default(), "wire 1: the goal 4,1 is outside"),
        (
            Wire::new((0, 1), (1, 1)).end_facing([North, NorthEast]),
            Query::default(),
            "wire 1: end_facing NE is diagonal",
        ),
        (
            Wire::new((0, 1), (1, 1)).facing(Headings::default()),
            Query::default(),
            "wire 1: facing needs",
        ),
    ] {
        let error = grid.wires(&[good.clone(), wire], &options).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn wires_and_routes_refuse_each_others_options() {
    let (grid, base): (Grid, _) = ("A.B".parse().unwrap(), Query::default);
    for options in [
        base().diagonal(true),
        base().minimize(Objective::Turns),
        base().max_turns(1),
        base().max_run(9),
        base().reverse_cost(1.0),
        base().closest(true),
        base().starts([(0, 0)]),
    ] {
        assert_eq!(grid.wires(&[], &options).unwrap_err().kind(), ErrorKind::Conflict);
    }
    for options in
        [base().crossing_cost(-1.0), base().crossing_cost(f64::NAN), base().facing(NorthEast)]
    {
        assert_eq!(grid.wires(&[], &options).unwrap_err().kind(), ErrorKind::InvalidValue);
    }
    for options in [base().crossing_cost(1.0), base().no_crossings(true)] {
        assert_eq!(grid.route(&options).unwrap_err().kind(), ErrorKind::Conflict);
    }
}

#[test]
fn a_wires_own_headings_replace_those_of_the_query() -> rookpath::Result<()> {
    let wires =
        [Wire::new((0, 0), (2, 0)), Wire::new((0, 1), (2, 1)).facing(South).end_facing(West)];
    let layout = Grid::new(3, 2)?.wires(&wires, &Query::default().facing(North))?;
    assert_eq!(commands(&layout), ["R F2", "L F2 R R"]);
    Ok(())
}
