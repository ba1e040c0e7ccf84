//! Routes and trade-offs.

use super::cases::{Dice, cell, grid, place, plain_law, query};
use super::oracle::{
    Aim, Ends, Law, OFFSETS, Place, Score, World, explore, explore_tradeoffs, improve,
};
use super::plans::{Subject, assert_every_plan_ran, in_turn, pareto_subjects, route_subjects};
use super::{agree, drive};
use crate::search::support::Cpu;
use crate::{Batch, Grid, Heading, Router, Status};

/// A world as an unprepared grid and perhaps a prepared one, and what the oracle says of some starts in it.
pub struct Trial<'a> {
    world: &'a World,
    pub law: &'a Law,
    starts: &'a [Place],
    grids: &'a [Grid],
    ends: Ends,
}

pub fn grids(world: &World, law: &Law) -> [Grid; 2] {
    let mut prepared = grid(world);
    prepared.prepare().unwrap();
    prepared.prepare_for(&query(law, &[], &[])).unwrap();
    [grid(world), prepared]
}

impl<'a> Trial<'a> {
    pub fn new(world: &'a World, law: &'a Law, starts: &'a [Place], grids: &'a [Grid]) -> Self {
        Self { world, law, starts, grids, ends: explore(world, law, starts) }
    }

    /// A trial that can also check trade-offs, and take on another aim.
    pub fn with_tradeoffs(
        world: &'a World,
        law: &'a Law,
        starts: &'a [Place],
        grids: &'a [Grid],
    ) -> Self {
        Self { world, law, starts, grids, ends: explore_tradeoffs(world, law, starts) }
    }

    /// Takes on a law that differs in its turn cost and its `max_turns` only.
    pub fn limit_turns(&mut self, law: &'a Law) {
        self.law = law;
        self.ends
            .values_mut()
            .for_each(|scores| scores.retain(|score| Some(score.turns) <= law.max_turns));
    }

    /// The first measure from the starts to each cell.
    pub fn field(&self) -> Vec<f64> {
        let first =
            |&place| self.law.best(self.scores(&[place])).map_or(f64::INFINITY, |best| best[0]);
        self.world.places().iter().map(first).collect()
    }

    fn scores(&self, goals: &[Place]) -> Vec<Score> {
        goals.iter().filter_map(|goal| self.ends.get(goal)).flatten().copied().collect()
    }

    /// The scores at `goals` that no other beats, by rising turns.
    fn front(&self, goals: &[Place]) -> Vec<Score> {
        let mut front = Vec::new();
        for score in self.scores(goals) {
            improve(&mut front, score);
        }
        front.sort_by_key(|score| score.turns);
        front
    }

    fn describe(&self, goals: &[Place]) -> String {
        format!("{:?}\n{:?}\nfrom {:?} to {goals:?}", self.world, self.law, self.starts)
    }

    /// Most plans find the same route, so this and the checks below drive each answer only once.
    pub fn check_route<'s>(
        &self,
        subjects: impl IntoIterator<Item = &'s mut Subject>,
        goals: &[Place],
    ) {
        let (query, best) =
            (query(self.law, self.starts, goals), self.law.best(self.scores(goals)));
        let mut checked = Vec::new();
        for subject in subjects {
            for (grid, prepared) in self.grids.iter().zip([false, true]) {
                let route = subject.router.route(grid, &query).unwrap();
                subject.confirm_route(self.world, self.law, prepared, route.as_ref());
                if checked.contains(&route) {
                    continue;
                }
                let found =
                    route.as_ref().map(|route| drive(self.world, self.law, self.starts, route));
                assert!(agree(found, best), "{route:?}\nis not {best:?}\n{}", self.describe(goals));
                assert!(route.iter().all(|route| goals.contains(&place(route.end()))));
                checked.push(route);
            }
        }
    }

    fn check_closest<'s>(
        &self,
        subjects: impl IntoIterator<Item = &'s mut Subject>,
        goals: &[Place],
    ) {
        let gap = |&(x, y): &Place| goals.iter().map(|g| (g.0 - x).pow(2) + (g.1 - y).pow(2)).min();
        let least = self.ends.keys().filter_map(gap).min();
        let nearest: Vec<_> = self.ends.keys().copied().filter(|end| gap(end) == least).collect();
        let query = query(self.law, self.starts, goals).closest(true);
        let (best, mut checked) = (self.law.best(self.scores(&nearest)), Vec::new());
        for subject in subjects {
            for grid in self.grids {
                let route = subject.router.route(grid, &query).unwrap();
                subject.ran();
                if checked.contains(&route) {
                    continue;
                }
                let found =
                    route.as_ref().map(|route| drive(self.world, self.law, self.starts, route));
                assert!(agree(found, best), "{}", self.describe(goals));
                assert!(route.iter().all(|route| {
                    nearest.contains(&place(route.end()))
                        && (route.status() == Status::Found) == (least == Some(0))
                }));
                checked.push(route);
            }
        }
    }

    pub fn check_tradeoffs<'s>(
        &self,
        subjects: impl IntoIterator<Item = &'s mut Subject>,
        goals: &[Place],
    ) {
        let front = self.front(goals);
        let (query, mut checked) = (query(self.law, self.starts, goals), Vec::new());
        for subject in subjects {
            for grid in self.grids {
                let routes = subject.router.tradeoffs(grid, &query).unwrap();
                subject.confirm_front(self.world, self.law, &routes);
                if checked.contains(&routes) {
                    continue;
                }
                let case = || self.describe(goals);
                assert_eq!(routes.len(), front.len(), "{routes:?}\n{front:?}\n{}", case());
                for (route, &score) in routes.iter().zip(&front) {
                    let found = drive(self.world, self.law, self.starts, route);
                    assert!(agree(Some(found), self.law.best([score])), "{}", case());
                    assert!(goals.contains(&place(route.end())));
                }
                checked.push(routes);
            }
        }
    }
}

/// Every way to block some cells of a grid.
pub fn every_world(width: usize, height: usize) -> impl Iterator<Item = World> {
    (0..1u32 << (width * height)).map(move |walls| {
        let row = |y| (0..width).map(|x| f64::from(walls >> (y * width + x) & 1)).collect();
        World::new((0..height).map(row).collect())
    })
}

fn every_grid(width: usize, height: usize) {
    let (mut subjects, laws) =
        (route_subjects(), [Aim::Cost(0.0), Aim::Turns, Aim::Cost(3.0)].map(plain_law));
    for world in every_world(width, height) {
        let (free, grids) = (world.free(), grids(&world, &laws[0]));
        for start in free.chunks(1) {
            // Without weights or limits, the scores do not depend on the aim.
            let mut trial = Trial::with_tradeoffs(&world, &laws[0], start, &grids);
            for law in &laws {
                trial.law = law;
                free.iter().for_each(|&goal| trial.check_route(&mut subjects[..2], &[goal]));
            }
        }
    }
}

#[test]
fn the_oracles_best_is_the_best_of_its_tradeoffs() {
    for seed in 0..500 {
        let mut dice = Dice::new(seed);
        let (world, law) = (dice.small_world(), dice.law());
        let starts = dice.places(&world.free());
        let trials = [Trial::new, Trial::with_tradeoffs].map(|new| new(&world, &law, &starts, &[]));
        for goal in world.free() {
            let [quick, full] = trials.each_ref().map(|trial| law.best(trial.scores(&[goal])));
            assert!(agree(quick, full), "seed {seed}");
        }
    }
}

#[test]
fn every_pair_on_every_grid_up_to_4_by_3() {
    (1..=4).for_each(|width| (1..=3).for_each(|height| every_grid(width, height)));
}

#[test]
fn every_pair_on_every_grid_up_to_3_by_4() {
    (1..=3).for_each(|width| every_grid(width, 4));
}

/// Checks routes, closest routes and trade-offs on `count` worlds and laws, under every plan.
fn random_trials(count: u64, draw: impl FnMut(&mut Dice) -> (World, Law)) -> [Vec<Subject>; 2] {
    trials_between(count, Dice::places, draw)
}

/// As [`random_trials`], with the starts and the goals that `places` picks.
fn trials_between(
    count: u64,
    places: fn(&mut Dice, &[Place]) -> Vec<Place>,
    mut draw: impl FnMut(&mut Dice) -> (World, Law),
) -> [Vec<Subject>; 2] {
    let (mut routes, mut fronts) = (route_subjects(), pareto_subjects());
    for seed in 0..count {
        let mut dice = Dice::new(seed);
        let (world, mut law) = draw(&mut dice);
        if seed % 4 == 0 {
            law.aim = Aim::Cost(0.0);
        }
        let (free, grids) = (world.free(), grids(&world, &law));
        let starts = places(&mut dice, &free);
        let trades = law.aim == Aim::Cost(0.0);
        let new = if trades { Trial::with_tradeoffs } else { Trial::new };
        let trial = new(&world, &law, &starts, &grids);
        for turn in 0..6 {
            let goals = places(&mut dice, &free);
            trial.check_route(in_turn(&mut routes, turn), &goals);
            if trades {
                trial.check_tradeoffs(in_turn(&mut fronts, turn), &goals);
            }
        }
        let goals = places(&mut dice, &world.places());
        trial.check_closest(in_turn(&mut routes, dice.0.usize(..6)), &goals);
    }
    [routes, fronts]
}

#[test]
fn the_corner_search_on_random_grids() {
    let subjects = random_trials(1500, |dice| {
        let (width, height) = (dice.0.usize(2..20), dice.0.usize(2..20));
        (dice.world(width, height, &[1.0]), dice.corner_law())
    });
    subjects.iter().for_each(|subjects| assert_every_plan_ran(subjects));
}

#[test]
fn grids_whose_sides_straddle_a_word() {
    random_trials(240, |dice| {
        let (long, short) = (dice.pick(&[63, 64, 65, 128, 129]), dice.0.usize(1..9));
        let (width, height) = dice.pick(&[(long, short), (short, long)]);
        match dice.one_in(4) {
            true => (dice.restricted_world(width, height, &[1.0]), dice.law()),
            false => (dice.world(width, height, &[1.0]), dice.corner_law()),
        }
    });
}

#[test]
fn the_corner_search_on_grids_of_several_words_each_way() {
    random_trials(8, |dice| {
        (dice.world(70, 67, &[1.0]), Law { max_turns: None, ..dice.corner_law() })
    });
}

#[test]
fn random_mixes_of_all_options() {
    let [routes, _] = random_trials(4000, |dice| (dice.small_world(), dice.law()));
    assert_every_plan_ran(&routes);
}

#[test]
fn lanes_and_cells_without_turns_on_plain_ground() {
    let [routes, _] = trials_between(
        1000,
        |dice, free| vec![dice.pick(free)],
        |dice| {
            let (width, height) = dice.pick(&[(6, 6), (12, 9), (70, 4), (3, 66)]);
            (dice.restricted_world(width, height, &[1.0]), dice.corner_law())
        },
    );
    assert_every_plan_ran(&routes);
}

#[test]
fn areas_of_starts_and_goals() {
    let subjects = trials_between(600, Dice::area, |dice| {
        let weights = dice.pick(&[&[1.0][..], &[1.0], &[1.0, 0.3, 8.0]]);
        let law = if dice.one_in(2) { dice.law() } else { dice.corner_law() };
        (dice.restricted_world(18, 13, weights), law)
    });
    subjects.iter().for_each(|subjects| assert_every_plan_ran(subjects));
}

#[test]
fn long_fronts_among_goals_that_are_nearer_the_more_turns_they_take() {
    let (mut subjects, mut long) = (pareto_subjects(), 0);
    for seed in 0..150 {
        let mut dice = Dice::new(seed);
        let (world, mut law) = (dice.world(24, 24, &[1.0]), plain_law(Aim::Cost(0.0)));
        (law.facing, law.end_facing) = (dice.headings(&law.facing), dice.headings(&law.end_facing));
        let (starts, grids) = ([dice.pick(&world.free())], [grid(&world)]);
        let trial = Trial::with_tradeoffs(&world, &law, &starts, &grids);
        for turn in 0..3 {
            // Goals that are about equally far with a price on turns trade turns for cost without one.
            let priced = plain_law(Aim::Cost(dice.pick(&[2.0, 3.0, 5.0])));
            let (far, mut goals) = (f64::from(dice.0.u32(12..28)), world.free());
            goals.retain(|&goal| {
                let best = priced.best(trial.scores(&[goal]));
                best.is_some_and(|[cost, _]| (far..far + 2.0).contains(&cost))
            });
            if !goals.is_empty() {
                trial.check_tradeoffs(in_turn(&mut subjects, turn), &goals);
                long += u32::from(trial.front(&goals).len() > 3);
            }
        }
    }
    assert!(long > 15, "{long}");
    assert_every_plan_ran(&subjects);
}

#[test]
fn edits_after_preparing() {
    let mut subjects = route_subjects();
    for seed in 0..400 {
        let mut dice = Dice::new(seed);
        let (mut world, law) = (dice.small_world(), dice.law());
        let mut edited = grid(&world);
        for weight in [0.0, 1.0, 0.1, 1.0] {
            edited.prepare_for(&query(&law, &[], &[])).unwrap();
            let (x, y) = dice.pick(&world.places());
            world.rows[y as usize][x as usize] = weight;
            let changed = edited.terrain(cell((x, y))) != grid(&world).terrain(cell((x, y)));
            edited.set_weight(cell((x, y)), weight).unwrap();
            // An edit that changes nothing leaves the grid prepared.
            let grids =
                if changed { vec![edited.clone()] } else { vec![grid(&world), edited.clone()] };
            let free = world.free();
            if !free.is_empty() {
                let starts = dice.places(&free);
                Trial::new(&world, &law, &starts, &grids)
                    .check_route(&mut subjects, &dice.places(&free));
            }
        }
    }
}

#[test]
fn closing_steps_and_forbidding_turns_after_preparing() {
    let mut subjects = route_subjects();
    for seed in 0..400 {
        let mut dice = Dice::new(seed);
        let (mut world, law) = (dice.world(7, 6, &[1.0]), dice.corner_law());
        let (mut edited, ends) = (grid(&world), [(); 2].map(|()| dice.places(&world.free())));
        let (at @ (x, y), way) = ((dice.0.i32(1..6), dice.0.i32(1..5)), 2 * dice.0.usize(..4));
        let (heading, (dx, dy)) = (Heading::ALL[way], OFFSETS[way]);
        let (ahead, behind) = ((x + dx, y + dy), (x - dx, y - dy));
        edited.prepare().unwrap();
        match seed % 3 {
            0 => edited
                .one_way(cell(at), heading)
                .map(|()| world.closed.extend([(ahead, at), (at, behind)])),
            1 => edited
                .add_thin_wall(cell(at), heading)
                .map(|()| world.closed.extend([(ahead, at), (at, ahead)])),
            _ => edited.forbid_turns(cell(at)).map(|()| world.no_turn.extend([at])),
        }
        .unwrap();
        assert_eq!(edited, grid(&world));
        Trial::new(&world, &law, &ends[0], &[edited.clone()]).check_route(&mut subjects, &ends[1]);

        edited.prepare().unwrap();
        edited.allow_turns(cell(at)).unwrap();
        for place in [at, ahead] {
            edited.open_exits(cell(place), [heading, heading.opposite()]).unwrap();
        }
        let world = World::new(world.rows);
        assert_eq!(edited, grid(&world));
        Trial::new(&world, &law, &ends[0], &[edited]).check_route(&mut subjects, &ends[1]);
    }
}

#[test]
fn mirroring_or_rotating_changes_no_measure() {
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let weights = dice.pick(&[&[1.0][..], &[1.0, 0.7, 4.0]]);
        let (mut world, mut law) = (dice.world(31, 22, weights), dice.law());
        let mut ends = [dice.places(&world.free()), dice.places(&world.free())];
        let measures = |world: &World, law: &Law, [starts, goals]: &[Vec<Place>; 2]| {
            let route = grid(world).route(&query(law, starts, goals)).unwrap();
            route.map(|route| drive(world, law, starts, &route))
        };
        let expected = measures(&world, &law, &ends);
        // Flipping and transposing by turns goes through all eight symmetries.
        for flip in [true, false].repeat(4) {
            let (rows, last) = (&world.rows, world.rows.len() as i32 - 1);
            let column = |x| rows.iter().map(|row: &Vec<f64>| row[x]).collect();
            world = World::new(match flip {
                true => rows.iter().rev().cloned().collect(),
                false => (0..rows[0].len()).map(column).collect(),
            });
            for end in ends.iter_mut().flatten() {
                *end = if flip { (end.0, last - end.1) } else { (end.1, end.0) };
            }
            for heading in law.facing.iter_mut().chain(&mut law.end_facing) {
                *heading = (if flip { 12 } else { 14 } - *heading) % 8;
            }
            assert!(agree(measures(&world, &law, &ends), expected), "seed {seed}");
        }
    }
}

#[test]
fn the_pick_among_ties_depends_on_neither_history_nor_processor() {
    let mut routers = [Router::new(), Router::new()];
    routers[1].scratch().cpu = Cpu::PORTABLE;
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let (world, law) = (dice.world(90, 40, &[1.0]), dice.law());
        let query = query(&law, &dice.places(&world.free()), &dice.places(&world.free()));
        let grid = grid(&world);
        for router in &mut routers {
            assert_eq!(router.route(&grid, &query), grid.route(&query));
        }
    }
}

#[test]
fn a_batch_prepares_at_the_same_query_however_it_is_split() {
    for aim in [Aim::Cost(0.0), Aim::Turns] {
        let mut dice = Dice::new(3);
        let (world, law) = (dice.world(60, 60, &[1.0]), plain_law(aim));
        let (free, grid) = (world.free(), grid(&world));
        let queries: Vec<_> =
            (0..2500).map(|_| query(&law, &[dice.pick(&free)], &[dice.pick(&free)])).collect();
        let whole = Batch::new(&grid).routes(&queries).unwrap();
        let alone: Vec<_> = queries.iter().map(|query| grid.route(query)).collect();
        let measures = |answer: &crate::Result<Option<crate::Route>>| {
            answer.as_ref().unwrap().as_ref().map(|route| (route.cost(), route.turns()))
        };
        assert!(whole.iter().map(measures).eq(alone.iter().map(measures)));
        assert!(whole != alone, "it never prepared, so this test shows nothing");
        for (size, _threads) in [(1, 1), (7, 3), (1500, 2)] {
            let mut batch = Batch::new(&grid);
            #[cfg(feature = "threads")]
            {
                batch = batch.threads(_threads);
            }
            let parts = queries.chunks(size).flat_map(|part| batch.routes(part).unwrap());
            assert!(parts.eq(whole.iter().cloned()));
        }
    }
}
