//! The corner search on eight headings.

use super::cases::{Dice, cell, grid, plain_law, query};
use super::oracle::{Aim, Law, World};
use super::plans::{assert_every_plan_ran, in_turn, octile_subjects};
use super::routes::{Trial, every_world, grids};
use crate::{Cell, Grid, Query};

/// `beside` is 1 for a mover that cuts corners, and 2 for one that does not.
fn diagonal_law(aim: Aim, beside: usize) -> Law {
    let any: Vec<_> = (0..8).collect();
    Law { beside: Some(beside), facing: any.clone(), end_facing: any, ..plain_law(aim) }
}

fn every_grid(width: usize, height: usize, beside: usize) {
    let laws = [Aim::Cost(0.0), Aim::Turns, Aim::Cost(3.0)].map(|aim| diagonal_law(aim, beside));
    let mut subjects = octile_subjects();
    for (number, world) in every_world(width, height).enumerate() {
        let (free, grids) = (world.free(), grids(&world, &laws[0]));
        for start in free.chunks(1) {
            let mut trial = Trial::with_tradeoffs(&world, &laws[0], start, &grids);
            for (turn, law) in laws.iter().enumerate() {
                trial.law = law;
                // The router that chooses mostly takes the shortcut, which is the same for every aim.
                let subjects = &mut subjects[usize::from(turn != number % laws.len())..2];
                free.iter().for_each(|&goal| trial.check_route(&mut *subjects, &[goal]));
            }
        }
    }
}

#[test]
fn every_pair_on_every_grid_of_4_by_3() {
    [1, 2].into_iter().for_each(|beside| every_grid(4, 3, beside));
}

#[test]
fn every_pair_on_every_grid_of_3_by_4() {
    [1, 2].into_iter().for_each(|beside| every_grid(3, 4, beside));
}

/// Checks routes between random starts and goals, with random headings, on `count` worlds.
fn random_trials(count: u64, size: impl Fn(&mut Dice) -> (usize, usize)) {
    let mut subjects = octile_subjects();
    for seed in 0..count {
        let mut dice = Dice::new(seed);
        let (width, height) = size(&mut dice);
        let (world, law) = (dice.world(width, height, &[1.0]), dice.octile_law());
        let (free, grids) = (world.free(), grids(&world, &law));
        let starts = dice.places(&free);
        let trial = Trial::new(&world, &law, &starts, &grids);
        (0..20)
            .for_each(|turn| trial.check_route(in_turn(&mut subjects, turn), &dice.places(&free)));
    }
    assert_every_plan_ran(&subjects);
}

#[test]
fn random_grids() {
    random_trials(1200, |dice| (dice.0.usize(2..20), dice.0.usize(2..20)));
}

#[test]
fn grids_whose_sides_straddle_a_word() {
    random_trials(120, |dice| {
        let (long, short) = (dice.pick(&[63, 64, 65, 128, 129]), dice.0.usize(1..9));
        dice.pick(&[(long, short), (short, long)])
    });
}

#[test]
fn grids_of_several_words_each_way() {
    random_trials(10, |_| (70, 67));
}

#[test]
fn long_views_on_a_prepared_grid() {
    let mut subjects = octile_subjects();
    for seed in 0..12 {
        let mut dice = Dice::new(seed);
        let (mut world, law) = (World::new(vec![vec![1.0; 700]; 6]), dice.octile_law());
        (0..40).for_each(|_| world.rows[dice.0.usize(1..5)][dice.0.usize(..700)] = 0.0);
        let (starts, grids) = ([(dice.0.i32(0..700), 0)], grids(&world, &law));
        let trial = Trial::new(&world, &law, &starts, &grids);
        (0..30).for_each(|_| trial.check_route(&mut subjects[..1], &[(dice.0.i32(0..700), 5)]));
    }
}

#[test]
fn turn_costs_at_both_ends_of_their_range() {
    let mut subjects = octile_subjects();
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let law =
            Law { aim: Aim::Cost(dice.pick(&[0.001, 999_999.999, 1e6])), ..dice.octile_law() };
        let world = dice.world(15, 15, &[1.0]);
        let (free, grids) = (world.free(), grids(&world, &law));
        let starts = [dice.pick(&free)];
        let trial = Trial::new(&world, &law, &starts, &grids);
        (0..10).for_each(|_| trial.check_route(&mut subjects, &[dice.pick(&free)]));
    }
}

#[test]
fn a_route_longer_than_a_landmarks_lane_holds() {
    // Rows that are joined at alternate ends. The steps pass 2³² / 985, and the turns do not matter.
    let (width, height) = (65_536, 135);
    let walls: Vec<_> = Cell::in_reading_order(width, height)
        .map(|Cell { x, y }| ![true, x == width - 1, true, x == 0][y as usize % 4])
        .collect();
    let mut grid = Grid::from_walls(width, height, &walls).unwrap();
    let query = Query::new((0, 0), (0, height - 1)).diagonal(true);
    grid.prepare_for(&query).unwrap();
    let route = octile_subjects()[1].router.route(&grid, &query).unwrap().unwrap();
    assert_eq!((route.steps(), route.turns()), (68 * 65_535 + 134, 4 * 67));
}

#[test]
fn an_edit_reaches_the_diagonal_steps_that_were_built() {
    let mut subjects = octile_subjects();
    for seed in 0..40 {
        let mut dice = Dice::new(seed);
        // The corner where four blocks meet lies in a patch of free cells.
        let patch: Vec<_> = (61..67).flat_map(|y| (61..67).map(move |x| (x, y))).collect();
        let mut world = World::new(vec![vec![0.0; 67]; 67]);
        patch.iter().for_each(|&(x, y)| world.rows[y as usize][x as usize] = 1.0);
        let (mut edited, law) = ([grid(&world)], diagonal_law(Aim::Cost(0.0), dice.pick(&[1, 2])));
        for _ in 0..20 {
            let (free, (x, y)) = (world.free(), dice.pick(&patch));
            let starts = [dice.pick(&free)];
            let trial = Trial::new(&world, &law, &starts, &edited);
            free.iter().for_each(|&goal| trial.check_route(&mut subjects[1..2], &[goal]));
            let weight = &mut world.rows[y as usize][x as usize];
            *weight = 1.0 - *weight;
            edited[0].set_weight(cell((x, y)), *weight).unwrap();
        }
    }
}

#[test]
fn threads_that_share_an_unbuilt_grid_get_the_same_routes() {
    let mut dice = Dice::new(5);
    let (world, law) = (dice.world(200, 150, &[1.0]), diagonal_law(Aim::Turns, 2));
    let free = world.free();
    let queries: Vec<_> =
        (0..20).map(|_| query(&law, &[dice.pick(&free)], &[dice.pick(&free)])).collect();
    let routes = |grid: &Grid| queries.iter().map(|query| grid.route(query)).collect::<Vec<_>>();
    let (shared, expected) = (grid(&world), routes(&grid(&world)));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(routes(&shared), expected));
        }
    });
}
