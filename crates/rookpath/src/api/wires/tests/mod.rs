//! Layouts of seeded random scenes, before a referee.

mod referee;

use self::referee::{Scene, Use, runs_into_itself, thousandths, uses};
use crate::search::tests::cases::{Dice, cell, grid, headings, place, plain_law, query};
use crate::search::tests::drive;
use crate::search::tests::oracle::{Aim, Law, Place, World, same};
use crate::{ErrorKind, Layout, Query, Route, Router, Wire};

#[derive(Clone, Copy)]
struct Kind {
    seeds: u64,
    most_side: usize,
    most_wires: usize,
    min_runs: &'static [u32],
    weights: &'static [&'static [f64]],
    crossing_costs: &'static [Option<f64>],
    turn_costs: &'static [f64],
    is_restricted: bool,
    centre: bool,
}

const PLAIN: Kind = Kind {
    seeds: 150,
    most_side: 14,
    most_wires: 8,
    min_runs: &[0],
    weights: &[&[1.0]],
    crossing_costs: &[Some(10.0), Some(0.0), Some(1.5)],
    turn_costs: &[0.0, 0.4, 3.0],
    is_restricted: false,
    centre: false,
};
const WEIGHTS: &[&[f64]] = &[&[1.0], &[1.0, 2.0], &[0.25, 1.0, 1.0, 2.5, 11.0]];
const ANY_CROSSING_COST: &[Option<f64>] = &[None, Some(0.0), Some(1.0), Some(10.0)];

fn scene(kind: Kind, seed: u64) -> Scene {
    let mut dice = Dice::new(seed);
    let [width, height] = [(); 2].map(|()| dice.0.usize(kind.most_side / 3..=kind.most_side));
    let weights = dice.pick(kind.weights);
    let world = match kind.is_restricted {
        true => dice.restricted_world(width, height, weights),
        false if dice.one_in(2) => World::new(vec![vec![weights[0]; width]; height]),
        false => dice.world(width, height, weights),
    };
    let shared = Law {
        min_run: dice.pick(kind.min_runs),
        ..plain_law(Aim::Cost(dice.pick(kind.turn_costs)))
    };
    let mut free = world.free();
    dice.0.shuffle(&mut free);
    let pairs = free.chunks_exact(2).take(dice.0.usize(1..=kind.most_wires));
    let wires = pairs.map(|pair| {
        let [facing, end_facing] = [(); 2].map(|()| match dice.0.usize(..4) {
            0 => shared.facing.clone(),
            1 => vec![dice.pick(&[0, 4]), dice.pick(&[2, 6])],
            _ => vec![dice.pick(&shared.facing)],
        });
        (
            [pair[0], pair[usize::from(!dice.one_in(40))]],
            Law { facing, end_facing, ..shared.clone() },
        )
    });
    Scene { wires: wires.collect(), world, crossing_cost: dice.pick(kind.crossing_costs) }
}

fn ask(router: &mut Router, scene: &Scene, centre: bool) -> crate::Result<Layout> {
    let wire = |([start, goal], law): &([Place; 2], Law)| {
        let wire = Wire::new(cell(*start), cell(*goal));
        wire.facing(headings(&law.facing)).end_facing(headings(&law.end_facing))
    };
    let options = scene.wires.first().map_or_else(Query::default, |it| query(&it.1, &[], &[]));
    let options = options.centre(centre).no_crossings(scene.crossing_cost.is_none());
    let options = scene.crossing_cost.into_iter().fold(options, Query::crossing_cost);
    router.wires(&grid(&scene.world), &scene.wires.iter().map(wire).collect::<Vec<_>>(), &options)
}

fn cells(route: &Option<Route>) -> Vec<Place> {
    route.iter().flat_map(Route::cells).map(place).collect()
}

/// The unrouted wires and the total of the first pass, made with edits of a grid. `None` if a wire's best route
/// runs into itself, or a weight with a crossing cost is over the limit.
fn one_by_one(scene: &Scene) -> Option<(usize, u64)> {
    let (mut paths, mut total) = (Vec::new(), 0);
    for (wire, ([start, goal], law)) in scene.wires.iter().enumerate() {
        let mut grid = grid(&scene.world);
        for (place, uses) in uses(&paths) {
            match (&uses[..], scene.crossing_cost) {
                ([(_, Use::Across | Use::Down)], Some(cost)) => {
                    grid.set_weight(cell(place), scene.world.weight(place) + cost).ok()?;
                    grid.forbid_turns(cell(place)).unwrap();
                }
                _ => grid.block(cell(place)).unwrap(),
            }
        }
        let others = scene.wires.iter().enumerate().filter(|&(other, _)| other != wire);
        others.flat_map(|(_, it)| it.0).for_each(|end| grid.block(cell(end)).unwrap());
        let route = grid.route(&query(law, &[*start], &[*goal])).unwrap();
        total += route.as_ref().map_or(0, |route| thousandths(route.cost()));
        paths.push(Some(cells(&route)).filter(|path| !runs_into_itself(path))?);
    }
    Some((paths.iter().filter(|path| path.is_empty()).count(), total))
}

/// How often the scenes of a test showed what it is about.
#[derive(Debug, Default)]
struct Seen {
    routed: usize,
    unrouted: usize,
    crossings: u64,
    self_crossings: usize,
    exempt: usize,
    routed_more: usize,
    lowered_total: usize,
    centred: usize,
}

fn check(kind: Kind) -> Seen {
    let (mut seen, mut router) = (Seen::default(), Router::new());
    for seed in 0..kind.seeds {
        let scene = scene(kind, seed);
        let layout = ask(&mut router, &scene, kind.centre).unwrap();
        check_layout(&scene, &layout, seed, &mut seen);
        let unrouted = layout.routes().iter().filter(|route| route.is_none()).count();
        if let Some(first) = one_by_one(&scene) {
            let ours = (unrouted, thousandths(layout.total()));
            assert!(ours <= first, "seed {seed}: {ours:?} is worse than the first pass, {first:?}");
            seen.routed_more += usize::from(ours.0 < first.0);
            seen.lowered_total += usize::from(ours.0 == first.0 && ours.1 < first.1);
        }
        if kind.centre {
            seen.centred += usize::from(layout != ask(&mut router, &scene, false).unwrap());
        }
    }
    seen
}

fn check_layout(scene: &Scene, layout: &Layout, seed: u64, seen: &mut Seen) {
    let paths: Vec<_> = layout.routes().iter().map(cells).collect();
    let crossings = scene.judge(&paths).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
    assert_eq!(layout.crossings(), crossings, "seed {seed}");
    let (price, all_crossings) =
        (scene.crossing_cost.unwrap_or(0.0), crossings.iter().sum::<u64>() / 2);
    let mut total = price * all_crossings as f64;
    for (wire, (([start, goal], law), route)) in scene.wires.iter().zip(layout.routes()).enumerate()
    {
        let own = route.as_ref().map(|route| {
            assert_eq!(place(route.end()), *goal);
            let [cost, _] = drive(&scene.world, law, &[*start], route);
            total += cost;
            thousandths(cost) + thousandths(price) * crossings[wire]
        });
        let best = scene.best(&paths, wire);
        if own != best.as_ref().map(|best| best.0) {
            let is_exempt = best.is_some_and(|(_, routes)| {
                law.min_run > 0 && routes().iter().any(|path| runs_into_itself(path))
            });
            assert!(is_exempt, "seed {seed}: wire {wire} can do better than {own:?}");
            seen.exempt += 1;
        }
        *if own.is_some() { &mut seen.routed } else { &mut seen.unrouted } += 1;
        seen.self_crossings += paths[wire].len() - uses(&paths[wire..=wire]).len();
    }
    assert!(same(layout.total(), total), "seed {seed}: {} is not {total}", layout.total());
    seen.crossings += all_crossings;
}

#[test]
fn layouts_are_legal_and_keep_the_promise() {
    let seen = check(PLAIN);
    assert!(seen.crossings > 100 && seen.lowered_total > 10, "{seen:?}");
}

#[test]
fn so_they_do_with_weights() {
    let seen = check(Kind { weights: &WEIGHTS[1..], ..PLAIN });
    assert!(seen.crossings > 100 && seen.lowered_total > 10, "{seen:?}");
}

#[test]
fn so_they_do_without_crossings() {
    let seen = check(Kind { crossing_costs: &[None], weights: WEIGHTS, ..PLAIN });
    assert!(seen.unrouted > 50 && seen.routed_more > 10, "{seen:?}");
}

#[test]
fn so_they_do_with_a_least_run() {
    let crossing_costs = ANY_CROSSING_COST;
    let seen =
        check(Kind { min_runs: &[1, 2, 3], crossing_costs, most_side: 20, seeds: 300, ..PLAIN });
    assert!(
        seen.self_crossings > 5 && seen.exempt > 0 && seen.routed > 20 * seen.exempt,
        "{seen:?}"
    );
}

#[test]
fn so_they_do_among_lanes_and_cells_without_turns() {
    let crossing_costs = ANY_CROSSING_COST;
    let seen =
        check(Kind { is_restricted: true, crossing_costs, weights: WEIGHTS, seeds: 600, ..PLAIN });
    assert!(seen.crossings > 100 && seen.routed > 500, "{seen:?}");
}

#[test]
fn so_they_do_with_centred_jogs() {
    let kind = Kind { centre: true, crossing_costs: ANY_CROSSING_COST, most_side: 20, ..PLAIN };
    for is_restricted in [false, true] {
        let seen =
            check(Kind { min_runs: &[0, 1, 2], weights: &WEIGHTS[..2], is_restricted, ..kind });
        assert!(seen.centred > 10, "{seen:?}");
    }
}

#[test]
fn so_they_do_where_it_is_too_tight_to_finish() {
    let seen = check(Kind { most_side: 18, most_wires: 30, min_runs: &[0, 1], seeds: 60, ..PLAIN });
    assert!(seen.unrouted > 100 && seen.routed_more > 10, "{seen:?}");
}

#[test]
fn so_they_do_on_many_tiles() {
    let kind = Kind { most_side: 48, most_wires: 30, seeds: 10, centre: true, ..PLAIN };
    let seen = check(Kind { min_runs: &[0, 2], crossing_costs: ANY_CROSSING_COST, ..kind });
    assert!(seen.crossings > 50, "{seen:?}");
}

#[test]
fn so_they_do_at_the_highest_prices() {
    let (weights, costs): (&[&[f64]], _) = (&[&[1e6], &[0.001, 1e6], &[1.0]], &[Some(1e6), None]);
    let kind = Kind { weights, crossing_costs: costs, turn_costs: &[0.001, 1e6], ..PLAIN };
    let seen = check(Kind { most_side: 24, most_wires: 12, min_runs: &[0, 2], seeds: 60, ..kind });
    assert!(seen.crossings > 10 && seen.routed_more > 0, "{seen:?}");
}

#[test]
fn the_referee_objects_to_each_broken_rule() {
    let law = plain_law(Aim::Cost(0.0));
    let wires = vec![([(0, 1), (3, 1)], law.clone()), ([(1, 0), (1, 2)], law)];
    let scene = Scene { world: World::new(vec![vec![1.0; 4]; 3]), wires, crossing_cost: Some(5.0) };
    let (across, down) = (vec![(0, 1), (1, 1), (2, 1), (3, 1)], vec![(1, 0), (1, 1), (1, 2)]);
    let crossed = [across.clone(), down];
    assert_eq!(scene.judge(&crossed), Ok(vec![1, 1]));
    assert_eq!(scene.best(&crossed, 0).map(|best| best.0), Some(8000));
    assert!(Scene { crossing_cost: None, ..scene.clone() }.judge(&crossed).is_err());
    assert!(scene.judge(&[across, vec![(1, 0), (1, 1), (2, 1), (2, 2), (1, 2)]]).is_err());
    assert!(scene.judge(&[vec![], vec![(1, 0), (0, 0), (0, 1), (0, 2), (1, 2)]]).is_err());
    assert!(scene.judge(&[vec![(0, 1), (1, 1), (2, 1), (1, 1)], vec![]]).is_err());
}

#[test]
fn a_router_that_was_stopped_at_any_point_gives_the_layout_of_a_fresh_one() {
    let kind = Kind { crossing_costs: ANY_CROSSING_COST, min_runs: &[0, 2], ..PLAIN };
    let (mut router, mut stops) = (Router::new(), 0);
    for scene in (0..12).map(|seed| scene(kind, seed)) {
        let layout = (0..).find_map(|doublings| {
            match ask(router.stop_when(move |work| work > 1 << doublings), &scene, true) {
                Err(error) if error.kind() == ErrorKind::Stopped => stops += 1,
                other => return Some(other),
            }
            None
        });
        assert_eq!(layout, Some(ask(&mut Router::new(), &scene, true)));
    }
    assert!(stops > 100, "{stops}");
}
