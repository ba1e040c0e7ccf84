//! Fields and matrices.

use super::cases::{Dice, cell, grid, plain_law, query};
use super::oracle::{Aim, Law, Place, World, explore, same};
use super::plans::{Subject, assert_every_plan_ran, field_subjects};
use crate::Batch;

/// The first measure from any of `starts` to each of the groups of cells in `to`.
pub fn firsts(world: &World, law: &Law, starts: &[Place], to: &[&[Place]]) -> Vec<f64> {
    let ends = explore(world, law, starts);
    let first = |goals: &&[Place]| {
        let scores = goals.iter().filter_map(|goal| ends.get(goal)).flatten().copied();
        law.best(scores).map_or(f64::INFINITY, |measures| measures[0])
    };
    to.iter().map(first).collect()
}

pub fn from(world: &World, law: &Law, starts: &[Place]) -> Vec<f64> {
    firsts(world, law, starts, &world.places().chunks(1).collect::<Vec<_>>())
}

fn to(world: &World, law: &Law, goals: &[Place]) -> Vec<f64> {
    let value = |start| match world.weight(start) > 0.0 {
        true => firsts(world, law, &[start], &[goals])[0],
        false => f64::INFINITY,
    };
    world.places().into_iter().map(value).collect()
}

#[track_caller]
pub fn check(found: impl Iterator<Item = f64>, expected: &[f64], seed: u64) {
    let found: Vec<_> = found.collect();
    let agree =
        found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| same(*a, *b));
    assert!(agree, "seed {seed}: {found:?}\nis not {expected:?}");
}

#[track_caller]
pub fn check_every_plan(
    subjects: &mut [Subject],
    (world, law): (&World, &Law),
    [starts, goals]: [&[Place]; 2],
    expected: &[f64],
    seed: u64,
) {
    let (grid, query) = (grid(world), query(law, starts, goals));
    for subject in subjects {
        check(subject.router.field(&grid, &query).unwrap().values(), expected, seed);
        subject.confirm_field(world, law);
    }
}

fn draw(dice: &mut Dice) -> (World, Law) {
    (dice.small_world(), Law { max_turns: None, ..dice.law() })
}

#[test]
fn fields_from_starts() {
    let mut subjects = field_subjects();
    for seed in 0..1500 {
        let mut dice = Dice::new(seed);
        let (world, law) = draw(&mut dice);
        let starts = dice.places(&world.free());
        let (grid, query) = (grid(&world), query(&law, &starts, &[]));
        let expected = from(&world, &law, &starts);
        check_every_plan(&mut subjects, (&world, &law), [&starts, &[]], &expected, seed);
        let (heading, field) = dice.pick(&grid.fields_by_heading(&query).unwrap());
        let mut narrowed = law.clone();
        narrowed.end_facing.retain(|&h| h == heading as usize);
        check(field.values(), &from(&world, &narrowed, &starts), seed);
    }
    assert_every_plan_ran(&subjects);
}

#[test]
fn fields_to_goals() {
    let mut subjects = field_subjects();
    for seed in 0..250 {
        let mut dice = Dice::new(seed);
        let (world, law) = draw(&mut dice);
        let goals = dice.places(&world.free());
        let (grid, query) = (grid(&world), query(&law, &[], &goals));
        let expected = to(&world, &law, &goals);
        check_every_plan(&mut subjects, (&world, &law), [&[], &goals], &expected, seed);
        let (heading, field) = dice.pick(&grid.fields_by_heading(&query).unwrap());
        let mut narrowed = law.clone();
        narrowed.facing.retain(|&h| h == heading as usize);
        check(field.values(), &to(&world, &narrowed, &goals), seed);
    }
    assert_every_plan_ran(&subjects);
}

#[test]
fn every_plan_across_words() {
    let mut subjects = field_subjects();
    for seed in 0..120 {
        let mut dice = Dice::new(seed);
        let (width, height) = (dice.pick(&[1, 63, 64, 65, 129, 200]), dice.0.usize(1..14));
        let world = dice.world(width, height, &[1.0]);
        let law = plain_law(dice.pick(&[Aim::Turns, Aim::Turns, Aim::Length]));
        let starts = dice.places(&world.free());
        check_every_plan(
            &mut subjects,
            (&world, &law),
            [&starts, &[]],
            &from(&world, &law, &starts),
            seed,
        );
    }
    assert_every_plan_ran(&subjects);
}

#[test]
fn matrices_by_routes_and_by_fields() {
    for seed in 0..400 {
        let mut dice = Dice::new(seed);
        let (mut world, law) = draw(&mut dice);
        if seed % 10 == 0 {
            world = dice.restricted_world(24, 20, &[1.0]);
        }
        let points: Vec<_> = (0..dice.0.usize(..12)).map(|_| dice.pick(&world.free())).collect();
        let columns: Vec<_> = points.chunks(1).collect();
        let cells: Vec<_> = points.iter().copied().map(cell).collect();
        let [rows, targets] = [(); 2].map(|()| dice.0.usize(..=points.len()));
        let row = |start: &&[Place]| firsts(&world, &law, start, &columns[targets..]);
        let expected: Vec<_> = columns[..rows].iter().flat_map(row).collect();
        let query = query(&law, &[], &[]);
        let found = Batch::new(&grid(&world)).matrix(&cells[..rows], &cells[targets..], &query);
        check(found.unwrap().into_iter(), &expected, seed);
    }
}
