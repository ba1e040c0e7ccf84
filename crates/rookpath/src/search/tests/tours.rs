//! Routes through stops, and matrices between stations.

use super::cases::{Dice, cell, grid, headings, place, query};
use super::fields::{check, firsts};
use super::oracle::{Law, Place, World, explore};
use super::plans::field_subjects;
use super::{agree, drive};
use crate::search::solver::Method;
use crate::{Batch, Query, Stop};

fn draw(dice: &mut Dice) -> (World, Law) {
    let world = match dice.one_in(8) {
        true => dice.restricted_world(33, 9, &[1.0, 0.7, 4.0]),
        false => dice.small_world(),
    };
    (world, Law { max_turns: None, ..dice.law() })
}

fn station(dice: &mut Dice, world: &World, law: &Law) -> (Place, Option<Vec<usize>>) {
    (dice.pick(&world.free()), dice.one_in(2).then(|| dice.headings(&law.headings())))
}

#[test]
fn stops_in_turn_and_in_any_order() {
    let (mut subjects, mut found_routes, mut sweeps) = (field_subjects(), 0, 0);
    for seed in 0..500 {
        let mut dice = Dice::new(seed);
        let (world, law) = draw(&mut dice);
        let via = (0..dice.0.usize(1..5)).map(|_| station(&mut dice, &world, &law)).collect();
        let any_order = dice.one_in(2);
        let law = Law { min_run: 0, max_run: None, max_bend: None, via, any_order, ..law };
        let (starts, goals) = (dice.places(&world.free()), dice.places(&world.free()));
        let ends = explore(&world, &law, &starts);
        let best = law.best(goals.iter().filter_map(|goal| ends.get(goal)).flatten().copied());
        let query = query(&law, &starts, &goals).centre(dice.one_in(3));
        let mut grid = grid(&world);
        if dice.one_in(2) {
            grid.prepare().unwrap();
        }
        for subject in &mut subjects {
            let route = subject.router.route(&grid, &query).unwrap();
            let found = route.as_ref().map(|route| drive(&world, &law, &starts, route));
            assert!(agree(found, best), "seed {seed}: {route:?}\nis not {best:?}");
            assert!(route.is_none_or(|route| goals.contains(&place(route.end()))));
            sweeps += u32::from(subject.ran().iter().any(|ran| matches!(ran, Method::Sweep(_))));
        }
        found_routes += u32::from(best.is_some());
    }
    assert!(found_routes > 200 && sweeps > 2000, "{found_routes} {sweeps}");
}

#[test]
fn legs_whose_keys_are_too_wide_to_sweep() {
    let mut dice = Dice::new(1);
    let world = dice.world(20, 20, &[999_999.999, 0.001, 500_000.0]);
    let (free, mut law) = (world.free(), dice.corner_law());
    (law.beside, law.max_turns, law.any_order) = (Some(1), None, true);
    law.via = (0..3).map(|_| station(&mut dice, &world, &law)).collect();
    let (starts, goals) = (&free[..1], &free[free.len() - 1..]);
    let route = grid(&world).route(&query(&law, starts, goals)).unwrap().unwrap();
    let best = law.best(explore(&world, &law, starts)[&goals[0]].iter().copied());
    assert!(agree(Some(drive(&world, &law, starts, &route)), best));
}

#[test]
fn sixteen_stops_on_a_line_are_taken_from_end_to_end() {
    let grid = grid(&World::new(vec![vec![1.0; 18]]));
    let stops = (0..16).map(|number| (1 + number * 7 % 16, 0));
    let query = Query::new((0, 0), (17, 0)).via(stops.clone()).any_order(true);
    let route = grid.route(&query).unwrap().unwrap();
    assert_eq!((route.steps(), route.turns()), (17, 0));
    assert!(route.stops().map(|number| stops.clone().nth(number).unwrap().0).eq(1..17));
}

#[test]
fn stations_keep_their_headings_both_ways() {
    for seed in 0..500 {
        let mut dice = Dice::new(seed);
        let (world, law) = draw(&mut dice);
        let [from, to] = [(); 2].map(|()| {
            (0..dice.0.usize(1..7)).map(|_| station(&mut dice, &world, &law)).collect::<Vec<_>>()
        });
        let pairs = from.iter().flat_map(|from| to.iter().map(move |to| (from, to)));
        let expected = pairs.flat_map(|((start, facing), (goal, end_facing))| {
            let facing = facing.clone().unwrap_or(law.facing.clone());
            let end_facing = end_facing.clone().unwrap_or(law.end_facing.clone());
            firsts(&world, &Law { facing, end_facing, ..law.clone() }, &[*start], &[&[*goal]])
        });
        let [from, to] = [&from, &to].map(|stations| {
            let stop = |(at, set): &(Place, Option<Vec<usize>>)| {
                set.iter().fold(Stop::new(cell(*at)), |stop, set| stop.facing(headings(set)))
            };
            stations.iter().map(stop).collect::<Vec<_>>()
        });
        let found = Batch::new(&grid(&world)).station_matrix(&from, &to, &query(&law, &[], &[]));
        check(found.unwrap().into_iter(), &expected.collect::<Vec<_>>(), seed);
    }
}
