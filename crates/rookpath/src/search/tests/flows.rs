//! Fields within a value, movement ranges and flows.

use super::cases::{Dice, cell, grid, place, query};
use super::fields::{check, from};
use super::oracle::{Aim, Law, Mover, Place, Score, World, explore, same};
use super::plans::field_subjects;
use super::{agree, drive};
use crate::{Flow, Grid, Heading, Query};

fn draw(dice: &mut Dice) -> (World, Law) {
    let world = match dice.one_in(4) {
        true => dice.restricted_world(33, 17, &[1.0, 0.7, 4.0]),
        false => dice.small_world(),
    };
    (world, Law { max_turns: None, ..dice.law() })
}

#[test]
fn ranges_end_exactly_at_their_value() {
    let mut subjects = field_subjects();
    for seed in 0..400 {
        let mut dice = Dice::new(seed);
        let (world, law) = draw(&mut dice);
        let (starts, grid) = (dice.places(&world.free()), grid(&world));
        let whole = query(&law, &starts, &[]);
        let values: Vec<_> = grid.field(&whole).unwrap().values().collect();
        check(values.iter().copied(), &from(&world, &law, &starts), seed);
        let some = dice.pick(&values).min(1e9);
        let within = dice.pick(&[some, some.next_down().max(0.0)]);
        let expected: Vec<_> =
            values.iter().map(|&v| if v <= within { v } else { f64::INFINITY }).collect();
        let range = world.places().into_iter().map(cell).zip(expected.iter().copied());
        let range: Vec<_> = range.filter(|(_, value)| value.is_finite()).collect();
        for subject in &mut subjects {
            let query = whole.clone().within(within);
            assert!(
                subject.router.field(&grid, &query).unwrap().values().eq(expected.clone()),
                "seed {seed}"
            );
            assert_eq!(subject.router.reachable(&grid, &query).unwrap(), range, "seed {seed}");
        }
    }
}

#[test]
fn a_flow_ends_exactly_where_a_field_does() {
    for dear in [9.999, 9_999.999, 999_999.999] {
        let world = Dice::new(1).world(12, 12, &[dear, 2.001, (dear / 3.0_f64).round()]);
        let (grid, free) = (grid(&world), world.free());
        let query = Query::default().goals([cell(free[0])]).diagonal(true);
        let values = grid.field(&query).unwrap().values().collect::<Vec<_>>();
        let reached = world.places().into_iter().zip(values);
        for (start, value) in reached.filter(|&(_, value)| value > 0.0 && value.is_finite()) {
            let has_route = |within| {
                let flow = grid.flow(&query.clone().within(within)).unwrap();
                flow.route(cell(start), None).unwrap().is_some()
            };
            assert_eq!([value, value.next_down()].map(has_route), [true, false], "{value}");
        }
    }
}

#[test]
fn a_flow_leads_to_a_farther_goal_that_saves_turning_round() {
    let grid = grid(&World::new(vec![vec![2.0; 47]]));
    let query = Query::default().goals([(0, 0), (46, 0)].map(cell)).turn_cost(30.0);
    for subject in &mut field_subjects() {
        let flow = subject.router.flow(&grid, &query).unwrap();
        for x in 1..46 {
            for (facing, ahead) in [(Heading::West, x), (Heading::East, 46 - x)] {
                let route = flow.route(cell((x, 0)), Some(facing.into())).unwrap().unwrap();
                assert_eq!(route.cost(), f64::from((2 * ahead).min(60 + 2 * (46 - ahead))), "{x}");
            }
        }
    }
}

/// The measures of the route that a mover drives by asking for one step after another.
fn follow(
    flow: &Flow<&Grid>,
    (world, law): (&World, &Law),
    start: Place,
    goals: &[Place],
) -> [f64; 2] {
    let bend = |from: &usize, to: usize| {
        let eighths = from.abs_diff(to).min(8 - from.abs_diff(to)) as u32;
        if law.beside.is_some() { eighths } else { eighths / 2 }
    };
    let (mut at, mut facing, mut score) = (start, None, Score::default());
    let mut allowed = law.facing.clone();
    while let Some((next, heading)) = flow.next(cell(at), facing).unwrap() {
        let mover = Mover::new(at, heading as usize);
        let steps =
            [false, true].map(|backward| Some((mover.step(world, law, backward)?, backward)));
        let step = steps.into_iter().flatten().find(|((moved, _), _)| moved.place == place(next));
        let ((moved, length), backward) = step.expect("a lawful step");
        let weight =
            if law.aim == Aim::Length { 1.0 } else { law.price(world, moved.place, backward) };
        let turns = allowed.iter().map(|from| bend(from, heading as usize)).min().unwrap();
        assert!(turns == 0 || !world.no_turn.contains(&at));
        score.turns += turns;
        score.cost += length * weight;
        (at, facing, allowed) = (moved.place, Some(heading), vec![heading as usize]);
    }
    assert!(goals.contains(&at));
    let last_bends =
        allowed.iter().flat_map(|from| law.end_facing.iter().map(|&to| bend(from, to)));
    let turns = last_bends.min().unwrap();
    assert!(turns == 0 || !world.no_turn.contains(&at));
    law.measures(Score { turns: score.turns + turns, ..score })
}

#[test]
fn a_flow_leads_along_best_routes() {
    let mut subjects = field_subjects();
    for seed in 0..200 {
        let mut dice = Dice::new(seed);
        let (world, law) = draw(&mut dice);
        let law = Law { min_run: 0, max_run: None, max_bend: None, ..law };
        let (goals, grid) = (dice.places(&world.free()), grid(&world));
        let within = dice.pick(&[f64::INFINITY, f64::INFINITY, 2.5, 20.0001]);
        let query = query(&law, &[], &goals).within(within);
        let flows: Vec<_> = subjects
            .iter_mut()
            .map(|subject| subject.router.flow(&grid, &query).unwrap())
            .collect();
        for start in [(); 4].map(|()| dice.pick(&world.free())) {
            let heading = dice.pick(&law.headings());
            let narrowed = Law { facing: vec![heading], ..law.clone() };
            for (law, facing) in [(&law, None), (&narrowed, Some(Heading::ALL[heading].into()))] {
                let ends = explore(&world, law, &[start]);
                let best =
                    law.best(goals.iter().filter_map(|goal| ends.get(goal)).flatten().copied());
                let best = best.filter(|best| best[0] <= within || same(best[0], within));
                for flow in &flows {
                    let route = flow.route(cell(start), facing).unwrap();
                    let found = route.map(|route| drive(&world, law, &[start], &route));
                    assert!(agree(found, best), "seed {seed}: {found:?} is not {best:?}");
                    match best {
                        _ if facing.is_some() => {}
                        Some(_) => assert!(
                            agree(Some(follow(flow, (&world, law), start, &goals)), best),
                            "seed {seed}"
                        ),
                        None => assert_eq!(flow.next(cell(start), None), Ok(None)),
                    }
                }
            }
        }
    }
}
