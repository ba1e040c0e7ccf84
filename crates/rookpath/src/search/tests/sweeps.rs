//! Sweeps and rounds on grids of several tiles, and where keys outgrow a width.

use std::collections::HashSet;

use super::cases::{Dice, grid, plain_law, query};
use super::fields::check_every_plan;
use super::oracle::{Aim, Law, World};
use super::plans::{
    assert_every_plan_ran, field_subjects, in_turn, pareto_subjects, route_subjects, sweep_subjects,
};
use super::routes::Trial;
use crate::search::engines::sweep::Width;
use crate::search::plan::{Engine, ParetoPlan, RoutePlan};
use crate::search::solver::Method;

/// Sides on both sides of the ends of one, two and three tiles.
const SIDES: [usize; 10] = [1, 2, 15, 16, 17, 30, 31, 32, 33, 47];

fn tiled_world(dice: &mut Dice) -> World {
    let all: [&[f64]; 5] =
        [&[1.0], &[1.0, 2.0, 9.0], &[0.25, 1.0, 1.5], &[1.0, 1.0, 1.0, 1.0, 2.345], &[0.008, 40.0]];
    let (long, short, weights) = (dice.pick(&SIDES[2..]), dice.pick(&SIDES[..7]), dice.pick(&all));
    let (width, height) = dice.pick(&[(long, short), (short, long)]);
    dice.restricted_world(width, height, weights)
}

#[test]
fn routes_and_fields_across_tiles() {
    let (mut routes, mut fields) = (sweep_subjects(), field_subjects());
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let (world, law) = (tiled_world(&mut dice), Law { max_turns: None, ..dice.law() });
        let (starts, grids) = (dice.places(&world.free()), [grid(&world)]);
        let trial = Trial::new(&world, &law, &starts, &grids);
        for turn in 0..8 {
            trial.check_route(in_turn(&mut routes, turn), &dice.places(&world.free()));
        }
        check_every_plan(&mut fields, (&world, &law), [&starts, &[]], &trial.field(), seed);
    }
    assert_every_plan_ran(&routes);
}

#[test]
fn tradeoffs_and_binding_limits_across_chunks() {
    let mut fronts = pareto_subjects();
    fronts.retain(|subject| !matches!(subject.forced.pareto, Some(ParetoPlan::Corners { .. })));
    for seed in 0..150 {
        let mut dice = Dice::new(seed);
        let (world, law) =
            (tiled_world(&mut dice), Law { aim: Aim::Cost(0.0), max_turns: None, ..dice.law() });
        let (starts, grids) = (dice.places(&world.free()), [grid(&world)]);
        let mut trial = Trial::with_tradeoffs(&world, &law, &starts, &grids);
        let goals = [(); 3].map(|()| dice.places(&world.free()));
        for (goals, subject) in goals.iter().cycle().zip(fronts.chunks_mut(1)) {
            trial.check_tradeoffs(subject, goals);
        }
        let priced = Law { aim: Aim::Cost(dice.pick(&[0.0, 0.3, 2.0])), ..law.clone() };
        let Some(cheapest) = grids[0].route(&query(&priced, &starts, &goals[0])).unwrap() else {
            continue;
        };
        let limited = Law { max_turns: Some(dice.0.u32(..=cheapest.turns() as u32)), ..priced };
        trial.limit_turns(&limited);
        trial.check_route(&mut fronts, &goals[0]);
    }
    assert_every_plan_ran(&fronts);
}

#[test]
fn routes_that_meet_head_on_cross_where_the_last_heading_counts() {
    let (world, mut subjects) = (World::new(vec![vec![2.0; 47]]), sweep_subjects());
    let (grids, starts) = ([grid(&world)], [(0, 0), (46, 0)]);
    for heading in [2, 6] {
        let law = Law { end_facing: vec![heading], ..plain_law(Aim::Cost(30.0)) };
        let trial = Trial::new(&world, &law, &starts, &grids);
        world.free().into_iter().for_each(|goal| trial.check_route(&mut subjects, &[goal]));
    }
}

/// The methods that found the routes and the fields of `world`, which are checked from its first free cell
/// to its last.
fn widths_used(world: &World, law: &Law) -> [HashSet<Method>; 2] {
    let (free, grids) = (world.free(), [grid(world)]);
    let (starts, goals) = (&free[..1], &free[free.len() - 1..]);
    let trades = law.aim == Aim::Cost(0.0);
    let new = if trades { Trial::with_tradeoffs } else { Trial::new };
    let trial = new(world, law, starts, &grids);
    let (mut routes, mut fields) = (sweep_subjects(), field_subjects());
    trial.check_route(&mut routes, goals);
    check_every_plan(&mut fields, (world, law), [starts, &[]], &trial.field(), 0);
    if trades {
        trial.check_tradeoffs(&mut pareto_subjects(), goals);
    }
    let subject = &mut routes[0];
    subject.router.route(&grids[0], &query(law, starts, goals)).unwrap();
    let of_route = subject.ran();
    subject.router.field(&grids[0], &query(law, starts, &[])).unwrap();
    [of_route, subject.ran()]
}

/// A winding road on which most cells are cheap, so that no estimate foresees what its few dear ones cost.
/// Its two ends are near each other.
fn toll_road(cheap: f64, dear: f64) -> World {
    let weight = |x: usize, y: usize| match (x, y) {
        (0..36, 2 | 3) => 0.0,
        (0, _) if y != 0 && y != 5 => 0.0,
        _ if x % 3 == 2 => dear,
        _ => cheap * (1 + (x * 7 + y * 3) % 2) as f64,
    };
    World::new((0..6).map(|y| (0..38).map(|x| weight(x, y)).rev().collect()).collect())
}

#[test]
fn costs_on_both_sides_of_every_width() {
    let laws = [Aim::Cost(0.0), Aim::Cost(3.0), Aim::Turns].map(plain_law);
    let mut seen = [HashSet::new(), HashSet::new()];
    for (law, beside) in laws.iter().flat_map(|law| [(law, None), (law, Some(2))]) {
        let mut law = Law { beside, ..law.clone() };
        (law.facing, law.end_facing) = (law.headings(), law.headings());
        for cheap in [0.001, 1.0] {
            // Each step up is less than a doubling, so some cost lands just inside and just outside each.
            let tolls = std::iter::successors(Some(2.0), |toll: &f64| Some((toll * 1.7).round()));
            for dear in tolls.take_while(|&toll| toll < 1e6).chain([1e6]) {
                let used = widths_used(&toll_road(cheap, dear), &law);
                seen.iter_mut().zip(used).for_each(|(seen, used)| seen.extend(used));
            }
        }
    }
    let [narrow, wide, tolerant] = [Width::Narrow, Width::Wide, Width::Tolerant].map(Method::Sweep);
    assert!(seen[0].is_superset(&[narrow, wide, tolerant].into()), "{seen:?}");
    assert!(seen[1].is_superset(&[narrow, wide, Method::Dijkstra].into()), "{seen:?}");
}

#[test]
fn turns_that_outgrow_their_bits_are_not_taken_for_cost() {
    // A zigzag that turns on every cell, beside a straight road that is dearer by the least possible.
    let mut seen = HashSet::new();
    for teeth in (6..290).step_by(11) {
        let width = 2 * teeth + 1;
        let zigzag = |y: usize| (0..width).map(move |x| f64::from(x % 2 == 0 || y == (x % 4 - 1)));
        let mut rows: Vec<Vec<f64>> = (0..3).map(|y| zigzag(y).collect()).collect();
        rows.extend([
            (0..width).map(|x| f64::from(x == 0 || x == width - 1)).collect(),
            vec![1.0; width],
        ]);
        let (start, goal) = ((0, 0), (width as i32 - 1, if teeth % 2 == 0 { 2 } else { 0 }));
        let (zigzag_cost, road_cost) = (4 * teeth - 2, 2 * teeth + 8 - goal.1 as usize);
        rows[4][1] += zigzag_cost as f64 - road_cost as f64 + 0.001;
        let (world, law) = (World::new(rows), plain_law(Aim::Cost(0.0)));
        let (grids, starts, mut subjects) = ([grid(&world)], [start], sweep_subjects());
        Trial::new(&world, &law, &starts, &grids).check_route(&mut subjects, &[goal]);
        // Left to itself, a router would not sweep these corridors.
        let sweeps = |plan: RoutePlan| plan.engine == Engine::AStar;
        let narrow = subjects.iter_mut().find(|it| it.forced.route.is_some_and(sweeps)).unwrap();
        let route =
            narrow.router.route(&grids[0], &query(&law, &starts, &[goal])).unwrap().unwrap();
        assert!(route.turns() >= teeth as u64, "the zigzag is not the best route");
        seen.extend(narrow.ran());
    }
    assert!(seen.is_superset(&[Width::Narrow, Width::Wide].map(Method::Sweep).into()), "{seen:?}");
}

/// Rows of free cells that are joined at alternate ends. One cell is cheaper by the least possible.
fn serpentine(width: usize, height: usize, weight: f64) -> World {
    let is_free = |x, y| [true, x == 0, true, x == width - 1][y % 4];
    let row = |y: usize| (0..width).map(|x| f64::from(is_free(x, y)) * weight).collect();
    let mut rows: Vec<Vec<f64>> = (0..height).map(row).collect();
    rows[0][1] -= 0.001;
    World::new(rows)
}

#[test]
fn bounds_beyond_a_width_lose_no_route() {
    let mut diagonal = Law { beside: Some(2), ..plain_law(Aim::Cost(0.0)) };
    (diagonal.facing, diagonal.end_facing) = (diagonal.headings(), diagonal.headings());
    let two_turns = Law { max_turns: Some(2), ..plain_law(Aim::Turns) };
    for weight in (0..=12).map(|power| 3f64.powi(power)) {
        // The first has a far longer route than its size suggests, and the second a dear one of few turns.
        for (width, height, law) in [(49, 49, &diagonal), (200, 3, &two_turns)] {
            let (world, end) = (serpentine(width, height, weight), width as i32 - 1);
            let (grids, starts) = ([grid(&world)], [(end, 0)]);
            Trial::new(&world, law, &starts, &grids)
                .check_route(&mut sweep_subjects(), &[(end, height as i32 - 1)]);
        }
    }
}

#[test]
fn a_backward_bound_holds_beyond_its_radius_at_any_price() {
    let mut law = Law { beside: Some(2), min_run: 2, ..plain_law(Aim::Cost(0.0)) };
    (law.facing, law.end_facing) = (law.headings(), law.headings());
    for seed in 0..24 {
        let (mut dice, least) = (Dice::new(seed), 3f64.powi(seed as i32 % 12));
        let mut weight = || least + (least * dice.0.f64()).round() + 0.001;
        let mut rows: Vec<Vec<f64>> =
            (0..5).map(|_| (0..150).map(|_| weight()).collect()).collect();
        // The bound reaches only to the nearer start, which has no room for a run.
        (rows[0][1], rows[2][0]) = (0.0, 0.0);
        let (world, starts) = (World::new(rows), [(0, 0), (149, 2)]);
        let grids = [grid(&world)];
        Trial::new(&world, &law, &starts, &grids).check_route(&mut route_subjects(), &[(50, 2)]);
    }
}
