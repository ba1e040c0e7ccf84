//! The pick among tied routes: jogs in the middle, and forward where reversing saves nothing.

use super::cases::{Dice, grid, place, query};
use super::oracle::{Aim, Law, Mover, Place, Score, World, same};
use super::{agree, drive};
use crate::Route;

/// A heading, and so many steps on it. Backward steps count as negative.
type Stretch = (usize, i32);

/// The runs of a route without stops, between a stretch of no steps for each end's heading.
fn stretches(route: &Route) -> Vec<Stretch> {
    let runs = route.moves().filter_map(|command| match command {
        crate::Move::Forward { steps, heading } => Some((heading as usize, steps as i32)),
        crate::Move::Backward { steps, heading } => Some((heading as usize, -(steps as i32))),
        _ => None,
    });
    let [first, last] = [route.start_heading(), route.end_heading()].map(|at| (at as usize, 0));
    let mut all: Vec<_> = [first].into_iter().chain(runs).chain([last]).collect();
    all.dedup_by(|next, last| {
        let joins = next.0 == last.0 && next.1 * last.1 == 0;
        last.1 += if joins { next.1 } else { 0 };
        joins
    });
    all
}

/// The turns, the cost and the steps of driving `stretches`, if that is lawful.
fn try_driving(
    world: &World,
    law: &Law,
    start: Place,
    stretches: &[Stretch],
) -> Option<(Score, i32)> {
    let (mut mover, mut score) = (Mover::new(start, stretches[0].0), Score::default());
    let driven = stretches
        .iter()
        .enumerate()
        .filter(|(index, (_, steps))| *steps != 0 || index + 1 == stretches.len());
    for (_, &(heading, steps)) in driven {
        let way = if (heading + 8 - mover.heading) % 8 <= 4 { 1 } else { -1 };
        while mover.heading != heading {
            (mover, score.turns) = (mover.turn(world, law, way)?, score.turns + 1);
        }
        for _ in 0..steps.abs() {
            let (next, length) = mover.step(world, law, steps < 0)?;
            (mover, score.cost) =
                (next, score.cost + length * law.price(world, next.place, steps < 0));
        }
    }
    let steps = stretches.iter().map(|(_, steps)| steps.abs()).sum();
    (law.facing.contains(&stretches[0].0) && mover.may_stop(law)).then_some((score, steps))
}

/// Slides each jog by trying every place for it.
fn centred(world: &World, law: &Law, route: &Route) -> Vec<Stretch> {
    let (mut all, start) = (stretches(route), place(route.start()));
    let (own, steps) = try_driving(world, law, start, &all).unwrap();
    let mut jog = 1;
    while jog + 1 < all.len() {
        let (before, (heading, run), after) = (all[jog - 1], all[jog], all[jog + 1]);
        if run > 0 && heading % 2 == 0 && before.0 == after.0 && (heading + 8 - before.0) % 4 == 2 {
            let gear = if before.1 + after.1 < 0 { -1 } else { 1 };
            let slid = |by: i32| {
                let mut all = all.clone();
                (all[jog - 1].1, all[jog + 1].1) = (before.1 + gear * by, after.1 - gear * by);
                all
            };
            let holds = |&by: &i32| {
                let other = try_driving(world, law, start, &slid(by));
                (-before.1.abs()..=after.1.abs()).contains(&by)
                    && other.is_some_and(|(score, count)| {
                        (score.turns, count) == (own.turns, steps) && same(score.cost, own.cost)
                    })
            };
            let [back, on] =
                [-1, 1].map(|way| (1..).map(|by| by * way).take_while(holds).count() as i32);
            all = slid((on - back).div_euclid(2));
            if all[jog - 1].1 == 0 && jog > 1 {
                all.remove(jog - 1);
                jog -= 1;
            }
        }
        jog += 1;
    }
    all
}

#[test]
fn each_jog_slides_to_the_middle_of_its_room() {
    let mut moved = 0;
    for seed in 0..6000 {
        let mut dice = Dice::new(seed);
        let weights = dice.pick(&[&[1.0][..], &[1.0], &[1.0, 1.0, 1.0, 1.0, 1.0, 3.0]]);
        let (world, law) = (dice.restricted_world(14, 10, weights), dice.law());
        let (starts, goals) = ([dice.pick(&world.free())], [dice.pick(&world.free())]);
        let (grid, query) = (grid(&world), query(&law, &starts, &goals));
        let Some(plain) = grid.route(&query).unwrap() else { continue };
        let route = grid.route(&query.centre(true)).unwrap().unwrap();
        let measures = [&plain, &route].map(|route| Some(drive(&world, &law, &starts, route)));
        assert!(agree(measures[0], measures[1]), "seed {seed}");
        assert_eq!((route.steps(), route.cost()), (plain.steps(), plain.cost()), "seed {seed}");
        assert_eq!(stretches(&route), centred(&world, &law, &plain), "seed {seed}: {plain:?}");
        moved += u32::from(route != plain);
    }
    assert!(moved > 150, "{moved}");
}

#[test]
fn no_route_is_all_backward_if_forward_does_as_well() {
    let mut all_backward = 0;
    for seed in 0..4000 {
        let mut dice = Dice::new(seed);
        let (world, law) = (dice.small_world(), dice.law());
        let reverse_cost = Some(if law.aim == Aim::Length { 2.0 } else { 1.0 });
        let law = Law { min_run: 0, max_run: None, max_bend: None, reverse_cost, ..law };
        let (starts, goals) = ([dice.pick(&world.free())], [dice.pick(&world.free())]);
        let Some(route) = grid(&world).route(&query(&law, &starts, &goals)).unwrap() else {
            continue;
        };
        let runs: Vec<_> = stretches(&route).into_iter().filter(|(_, steps)| *steps != 0).collect();
        if runs.is_empty() || runs.iter().any(|(_, steps)| *steps > 0) {
            continue;
        }
        all_backward += 1;
        let forward = runs.iter().map(|&(heading, steps)| ((heading + 4) % 8, -steps));
        for (&first, &last) in
            law.facing.iter().flat_map(|a| law.end_facing.iter().map(move |b| (a, b)))
        {
            let other: Vec<_> =
                [(first, 0)].into_iter().chain(forward.clone()).chain([(last, 0)]).collect();
            let other = try_driving(&world, &law, starts[0], &other);
            assert!(
                other.is_none_or(|(score, _)| u64::from(score.turns) > route.turns()),
                "seed {seed}"
            );
        }
    }
    assert!(all_backward > 100, "{all_backward}");
}
