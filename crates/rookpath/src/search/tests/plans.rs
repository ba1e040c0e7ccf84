//! Routers that are each held to one plan, and the checks that they kept to it.

use std::collections::HashSet;

use super::oracle::{Aim, Law, World};
use crate::search::engines::sweep::Width;
use crate::search::plan::{
    Condition, Engine, Fallback, FieldPlan, Lead, ParetoPlan, RoutePlan, SweepPlan,
};
use crate::search::solver::{Forced, Method};
use crate::search::support::Cpu;
use crate::{Cell, Grid, Objective, Query, Route, Router, Terrain};

/// A router that is used again and again, on one grid after another.
pub struct Subject {
    pub router: Router,
    pub forced: Forced,
    /// How often it was seen to keep to its plan.
    confirmed: u32,
}

/// One router that chooses for itself, and one for each plan and each choice of instructions.
fn subjects(plans: impl IntoIterator<Item = Forced>) -> Vec<Subject> {
    let held =
        plans.into_iter().flat_map(|plan| Cpu::choices().into_iter().map(move |cpu| (plan, cpu)));
    let subject = |(forced, cpu)| {
        let mut router = Router::new();
        (router.scratch().planner.forced, router.scratch().cpu) = (forced, cpu);
        Subject { router, forced, confirmed: 0 }
    };
    [(Forced::default(), Cpu::default())].into_iter().chain(held).map(subject).collect()
}

/// The router that chooses, and one for each plan. Successive turns go through the choices of instructions,
/// which lets the queries on one grid share those out.
pub fn in_turn(subjects: &mut [Subject], turn: usize) -> impl Iterator<Item = &mut Subject> {
    let ((chooser, held), choices) = (subjects.split_at_mut(1), Cpu::choices().len());
    chooser.iter_mut().chain(held.iter_mut().skip(turn % choices).step_by(choices))
}

/// With no work allowed before the fallback or the sweep, so that tiny grids reach them.
pub fn route_subjects() -> Vec<Subject> {
    let plans = [
        (Engine::CornerSearch, Fallback::FloodBound),
        (Engine::CornerSearch, Fallback::ConnectionCheck),
        (Engine::AStar, Fallback::ConnectionCheck),
        (Engine::AStar, Fallback::FloodBound),
        (Engine::AStar, Fallback::BackwardBound),
    ];
    let plans = plans.map(|(engine, fallback)| RoutePlan {
        lead: None,
        engine,
        sweep: None,
        fallback,
        work_limit: 0,
    });
    let two_ended = RoutePlan { lead: Some((Lead::TwoEnded, 20_000)), ..plans[2] };
    let plans = plans.into_iter().chain([two_ended]).chain(sweep_plans().into_iter().take(3));
    subjects(plans.map(|plan| Forced { route: Some(plan), ..Forced::default() }))
}

/// As [`route_subjects`], with the corner search on eight headings, alone and before a sweep.
pub fn octile_subjects() -> Vec<Subject> {
    let swept = RoutePlan { engine: Engine::OctileSearch, ..sweep_plans()[0] };
    let plans = [RoutePlan { sweep: None, ..swept }, swept];
    subjects(plans.map(|plan| Forced { route: Some(plan), ..Forced::default() }))
}

/// As [`route_subjects`], with the plans that sweep, from every width on.
pub fn sweep_subjects() -> Vec<Subject> {
    subjects(sweep_plans().map(|plan| Forced { route: Some(plan), ..Forced::default() }))
}

fn sweep_plans() -> [RoutePlan; 5] {
    let plans = [
        (Engine::CornerSearch, Width::Narrow, false),
        (Engine::AStar, Width::Narrow, false),
        (Engine::AStar, Width::Narrow, true),
        (Engine::AStar, Width::Wide, false),
        (Engine::AStar, Width::Tolerant, true),
    ];
    plans.map(|(engine, narrowest, guided)| RoutePlan {
        lead: None,
        engine,
        sweep: Some(SweepPlan {
            after: 0,
            after_on_course: 0,
            condition: Condition::Always,
            checks_turns: false,
            guided,
            narrowest,
        }),
        fallback: Fallback::ConnectionCheck,
        work_limit: if guided { u32::MAX.into() } else { 0 },
    })
}

pub fn pareto_subjects() -> Vec<Subject> {
    let corners = [false, true].map(|flood_bound| ParetoPlan::Corners { flood_bound });
    let rounds = [32, 64, 128].map(|least_bits| ParetoPlan::Rounds { least_bits });
    subjects(
        corners
            .into_iter()
            .chain(rounds)
            .map(|plan| Forced { pareto: Some(plan), ..Forced::default() }),
    )
}

pub fn field_subjects() -> Vec<Subject> {
    use FieldPlan::*;
    let plans = [Flood, BreadthFirst, Sweep(Width::Narrow), Sweep(Width::Wide), Dijkstra];
    subjects(plans.map(|plan| Forced { field: Some(plan), ..Forced::default() }))
}

/// Fails if a router was held to a plan that no call took.
pub fn assert_every_plan_ran(subjects: &[Subject]) {
    for subject in &subjects[1..] {
        assert!(subject.confirmed > 0, "{:?} never ran", subject.forced);
    }
}

fn is_unlimited(law: &Law) -> bool {
    law.min_run == 0 && law.max_run.is_none() && law.max_bend.is_none()
}

fn is_plain(world: &World, law: &Law) -> bool {
    law.beside.is_none() && is_plain_on_any_headings(world, law)
}

fn is_plain_on_any_headings(world: &World, law: &Law) -> bool {
    let unweighted = world.rows.iter().flatten().all(|&weight| weight == 0.0 || weight == 1.0);
    let any_facing = law.facing.len() == 4 && law.end_facing.len() == 4;
    is_unlimited(law)
        && (unweighted || law.aim == Aim::Length)
        && !world.is_restricted()
        && (law.reverse_cost.is_none() || any_facing)
}

impl Subject {
    /// The methods that have run since this was last asked.
    pub fn ran(&mut self) -> HashSet<Method> {
        std::mem::take(&mut self.router.scratch().planner.ran)
    }

    /// Checks that the call which found `route` kept to the plan, if the plan applies.
    pub fn confirm_route(
        &mut self,
        world: &World,
        law: &Law,
        prepared: bool,
        route: Option<&Route>,
    ) {
        let (ran, Some(plan)) = (self.ran(), self.forced.route) else { return };
        if plan.lead.is_some() {
            self.confirmed += u32::from(ran.contains(&Method::TwoEnded));
            return;
        }
        let applies = match plan.engine {
            Engine::CornerSearch => is_plain(world, law),
            Engine::OctileSearch => law.beside.is_some() && is_plain_on_any_headings(world, law),
            Engine::AStar => true,
        } && (plan.fallback != Fallback::FloodBound || law.beside.is_none());
        // A route of three runs takes two expansions at least, so its search has paused.
        if !applies || route.is_none_or(|route| route.waypoints().len() < 4) {
            return;
        }
        if let Some(sweep) = plan.sweep {
            // A scale that the keys outgrow hands over to a wider one, and the last to the engine.
            self.confirmed += u32::from(ran.contains(&Method::Sweep(sweep.narrowest)));
            return;
        }
        let engine = match plan.engine {
            Engine::CornerSearch if prepared => Method::StoredCornerSearch,
            Engine::CornerSearch => Method::CornerSearch,
            Engine::OctileSearch if prepared => Method::StoredOctileSearch,
            Engine::OctileSearch => Method::OctileSearch,
            Engine::AStar => Method::AStar,
        };
        let engines = [
            Method::Shortcut,
            Method::CornerSearch,
            Method::StoredCornerSearch,
            Method::OctileSearch,
            Method::StoredOctileSearch,
            Method::AStar,
        ];
        assert!(engines.iter().all(|other| ran.contains(other) == (*other == engine)), "{ran:?}");
        match plan.fallback {
            // The regions of a prepared grid tell that at once.
            Fallback::ConnectionCheck => {
                assert_eq!(ran.contains(&Method::ConnectionCheck), !prepared)
            }
            Fallback::FloodBound => assert!(ran.contains(&Method::FloodBound), "{ran:?}"),
            Fallback::BackwardBound => assert!(ran.contains(&Method::BackwardBound), "{ran:?}"),
        }
        self.confirmed += 1;
    }

    /// As [`Self::confirm_route`], for a front of `routes`.
    pub fn confirm_front(&mut self, world: &World, law: &Law, routes: &[Route]) {
        let (ran, Some(plan)) = (self.ran(), self.forced.pareto) else { return };
        match plan {
            _ if routes.len() < 2 => {}
            ParetoPlan::Corners { flood_bound } if is_plain(world, law) => {
                assert!(ran.contains(&Method::ParetoOnCorners));
                assert!(!flood_bound || ran.contains(&Method::FloodBound));
                self.confirmed += 1;
            }
            ParetoPlan::Corners { .. } => {}
            ParetoPlan::Rounds { least_bits } => {
                assert!(!ran.contains(&Method::ParetoOnCorners));
                self.confirmed += u32::from(ran.contains(&Method::Rounds(least_bits)));
            }
        }
    }

    /// As [`Self::confirm_route`], for a field.
    pub fn confirm_field(&mut self, world: &World, law: &Law) {
        let (ran, Some(plan)) = (self.ran(), self.forced.field) else { return };
        let any_facing = law.facing.len() == 4 && law.end_facing.len() == 4;
        let (applies, method) = match plan {
            FieldPlan::Flood => {
                let straight = law.beside.is_none() && is_unlimited(law) && !world.is_restricted();
                (straight && any_facing && law.aim == Aim::Turns, Method::Flood)
            }
            FieldPlan::BreadthFirst => {
                let counts_steps = [Aim::Length, Aim::Cost(0.0)].contains(&law.aim);
                (is_plain(world, law) && counts_steps, Method::BreadthFirst)
            }
            FieldPlan::Sweep(width) => (ran.contains(&Method::Sweep(width)), Method::Sweep(width)),
            FieldPlan::Dijkstra => (true, Method::Dijkstra),
        };
        if applies {
            assert_eq!(ran, HashSet::from([method]));
            self.confirmed += 1;
        }
    }
}

#[test]
fn each_kind_of_query_gets_its_fastest_plan() {
    use Method::*;
    let plain: Grid = "A#...#...#...\n.#.#.#.#.#.#.\n...#...#...#B".parse().unwrap();
    let (mut prepared, mut weighted) = (plain.clone(), plain.clone());
    prepared.prepare().unwrap();
    prepared.prepare_for(&Query::default().cut_corners(true)).unwrap();
    weighted.set_weight(Cell::new(2, 1), 2.0).unwrap();
    let (any, subject) = (Query::default, &mut subjects([])[0]);
    let open: Grid = "A....\n.....\n....B".parse().unwrap();
    let (turns, length) = (any().minimize(Objective::Turns), any().minimize(Objective::Length));
    let mut laned = plain.clone();
    laned.one_way(Cell::new(2, 1), crate::Heading::North).unwrap();
    let routes: [(_, _, &[Method]); 14] = [
        (&laned, any(), &[TwoEnded]),
        (&plain, any().goals([(2, 2)]), &[Shortcut]),
        (&plain, any(), &[Shortcut, CornerSearch]),
        (&prepared, any(), &[Shortcut, StoredCornerSearch]),
        (&weighted, length.clone(), &[Shortcut, CornerSearch]),
        (&weighted, any().goals([(2, 0)]), &[AStar]),
        (&plain, any().diagonal(true), &[Shortcut, OctileSearch]),
        (&plain, any().diagonal(true).goals([(2, 0)]), &[Shortcut, AStar]),
        (&prepared, any().cut_corners(true), &[Shortcut, StoredOctileSearch]),
        (&prepared, any().diagonal(true), &[Shortcut, OctileSearch]),
        (&weighted, any().diagonal(true), &[AStar, Sweep(Width::Narrow)]),
        (&plain, any().diagonal(true).goals([(0, 2)]), &[Shortcut]),
        (&plain, any().min_run(2), &[Shortcut, CornerSearch]),
        (&plain, any().min_run(3).goals([(2, 0)]), &[Shortcut, CornerSearch, AStar]),
    ];
    for (grid, query, methods) in routes {
        subject.router.route(grid, &query).unwrap();
        assert_eq!(subject.ran(), methods.iter().copied().collect(), "{query:?}");
    }
    for (grid, query, method) in [
        (&weighted, turns, Flood),
        (&plain, any(), BreadthFirst),
        (&weighted, length, BreadthFirst),
        (&open, any(), Sweep(Width::Narrow)),
        (&weighted, any(), Sweep(Width::Narrow)),
        (&plain, any().turn_cost(1.0), Sweep(Width::Narrow)),
        (&plain, any().diagonal(true).min_run(2), Dijkstra),
    ] {
        subject.router.field(grid, &query).unwrap();
        assert_eq!(subject.ran(), HashSet::from([method]), "{query:?}");
    }
}

#[test]
fn the_octile_search_is_left_out_where_it_would_lose() {
    let (subject, any) = (&mut subjects([])[0], || Query::default().diagonal(true));
    let mut ran = |grid: &Grid, query: Query| {
        // A heading keeps the shortcut out.
        subject.router.route(grid, &query.facing(crate::Heading::East)).unwrap().unwrap();
        subject.ran()
    };
    let (huge, small) = (Grid::new(4096, 4096).unwrap(), Grid::new(1100, 9).unwrap());
    assert_eq!(ran(&huge, any().starts([(0, 0)]).goals([(9, 4)])), [Method::AStar].into());
    assert_eq!(ran(&huge, any().starts([(0, 0)]).goals([(900, 4)])), [Method::OctileSearch].into());
    // Near goals and goals in plain view need no scan to the edges, prepared or not.
    let mut open = Grid::new(600, 600).unwrap();
    open.block_rectangle((300, 1), (300, 599));
    open.prepare_for(&any()).unwrap();
    for (start, goal, methods) in [
        ((0, 300), (2, 301), &[Method::AStar][..]),
        ((299, 300), (301, 300), &[Method::AStar, Method::StoredOctileSearch]),
        ((0, 300), (200, 400), &[Method::OctileSearch]),
    ] {
        assert_eq!(
            ran(&open, any().starts([start]).goals([goal])),
            methods.iter().copied().collect()
        );
    }
    let area = any().starts([(0, 0)]).goals((0..1100).map(|x| (x, 8)));
    assert!(!ran(&small, area).contains(&Method::OctileSearch));
    let mut random = fastrand::Rng::with_seed(1);
    for (side, method) in [(200, Method::StoredOctileSearch), (1200, Method::OctileSearch)] {
        let is_wall = |place| place > side && random.u8(..8) == 0;
        let walls: Vec<_> = (0..side * side).map(is_wall).collect();
        let mut noise = Grid::from_walls(side, side, &walls).unwrap();
        noise.prepare_for(&any()).unwrap();
        assert_eq!(ran(&noise, any().starts([(0, 0)]).goals([(19, 0)])), [method].into());
    }
}

#[test]
fn sweeps_take_over_where_they_win() {
    use Method::*;
    let mut random = fastrand::Rng::with_seed(1);
    let mut square = |free: &mut dyn FnMut(Cell, &mut fastrand::Rng) -> u8| {
        let on_the_rim =
            |Cell { x, y }| x.min(y) == 0 && x + y < 3 || x.max(y) == 200 && x + y > 397;
        Grid::from_fn(201, 201, |cell| {
            Terrain::Free(free(cell, &mut random).max(on_the_rim(cell).into()).into())
        })
        .unwrap()
    };
    let weighted = square(&mut |_, random| random.u8(1..=9));
    let noise = square(&mut |_, random| u8::from(random.u8(..8) > 0));
    let mut prepared_noise = noise.clone();
    prepared_noise.prepare_for(&Query::default().diagonal(true)).unwrap();
    let nearly_plain = square(&mut |cell, _| 1 + u8::from(cell == Cell::new(5, 9)));
    let lattice =
        square(&mut |Cell { x, y }, random| random.u8(1..=9) * u8::from(x % 2 == 0 || y % 2 == 0));
    let plain_lattice = square(&mut |Cell { x, y }, _| u8::from(x % 2 == 0 || y % 2 == 0));
    let (across, subject, sweep) =
        (Query::new((0, 0), (200, 200)), &mut subjects([])[0], Sweep(Width::Narrow));
    for (grid, query, sweeps) in [
        (&weighted, across.clone(), true),
        (&weighted, across.clone().goals([(1, 1)]), false),
        (&weighted, across.clone().min_run(4).max_run(10), true),
        (&weighted, across.clone().diagonal(true), true),
        (&nearly_plain, across.clone(), false),
        (&noise, across.clone(), true),
        (&noise, across.clone().minimize(Objective::Turns), false),
        (&lattice, across.clone(), true),
        (&noise, across.clone().diagonal(true), true),
        (&prepared_noise, across.clone().diagonal(true), false),
        (&prepared_noise, across.clone().diagonal(true).minimize(Objective::Turns), false),
        (&prepared_noise, across.clone().diagonal(true).turn_cost(3.0), true),
        (&plain_lattice, across.clone().diagonal(true), true),
    ] {
        subject.router.route(grid, &query).unwrap().unwrap();
        assert_eq!(
            subject.ran().iter().any(|method| matches!(method, Sweep(_))),
            sweeps,
            "{query:?}"
        );
    }
    subject.router.tradeoffs(&weighted, &across).unwrap();
    assert!(subject.ran().contains(&Rounds(32)));
    for (grid, query) in [(&weighted, Query::default()), (&noise, Query::default().within(9.0))] {
        subject.router.field(grid, &query.goals([(0, 0)])).unwrap();
        assert_eq!(subject.ran(), HashSet::from([sweep]));
    }
}
