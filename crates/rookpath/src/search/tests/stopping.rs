//! Calls that are stopped at one point after another.

use std::fmt::Debug;

use super::cases::{Dice, grid, query};
use super::oracle::{Aim, Law};
use super::plans::{field_subjects, pareto_subjects, route_subjects};
use crate::{ErrorKind, Result, Router};

/// Stops `call` ever later until it finishes, and then it must give the answer of a call that was never
/// stopped. Returns how often it stopped.
fn stop_ever_later<T: PartialEq + Debug>(
    router: &mut Router,
    mut call: impl FnMut(&mut Router) -> Result<T>,
) -> u32 {
    let expected = call(router.stop_when(|_| false)).unwrap();
    let (mut allowed, mut stops) = (0, 0);
    loop {
        match call(router.stop_when(move |work| work > allowed)) {
            Ok(answer) => break assert_eq!(answer, expected),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Stopped),
        }
        assert_eq!(call(router.stop_when(|_| false)).unwrap(), expected);
        (allowed, stops) = (allowed + allowed / 2 + 16, stops + 1);
    }
    stops
}

#[test]
fn a_stopped_router_answers_as_before_under_every_plan() {
    let (mut routes, mut fronts, mut fields) =
        (route_subjects(), pareto_subjects(), field_subjects());
    let mut stops = [0; 5];
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let weights = dice.pick(&[&[1.0][..], &[1.0, 3.0]]);
        let law = if dice.one_in(2) { dice.law() } else { dice.corner_law() };
        let (world, law) = (dice.restricted_world(20, 14, weights), Law { max_turns: None, ..law });
        let (starts, goals) = (dice.places(&world.free()), dice.places(&world.free()));
        let (mut grid, asked) = (grid(&world), query(&law, &starts, &goals).closest(true));
        let traded = query(&Law { aim: Aim::Cost(0.0), ..law.clone() }, &starts, &goals);
        for _ in ["unprepared", "prepared"] {
            for subject in &mut routes {
                stops[0] +=
                    stop_ever_later(&mut subject.router, |router| router.route(&grid, &asked));
            }
            for subject in &mut fronts {
                stops[1] += stop_ever_later(&mut subject.router, |r| r.tradeoffs(&grid, &traded));
            }
            stops[2] += stop_ever_later(&mut routes[0].router, |router| {
                let mut copy = grid.clone();
                let prepared = router.prepare_for(&mut copy, &asked);
                if prepared.is_err() {
                    assert_eq!(copy.route(&asked), grid.route(&asked));
                }
                prepared.and_then(|()| copy.route(&asked))
            });
            grid.prepare_for(&asked).unwrap();
        }
        let via = [(); 3].map(|()| (dice.pick(&world.free()), None)).to_vec();
        let tour = Law {
            min_run: 0,
            max_run: None,
            max_bend: None,
            via,
            any_order: seed % 2 == 0,
            ..law.clone()
        };
        let tour = query(&tour, &starts, &goals).centre(true);
        stops[4] += stop_ever_later(&mut routes[0].router, |router| router.route(&grid, &tour));
        for subject in &mut fields {
            let asked = query(&law, &[], &goals);
            stops[3] += stop_ever_later(&mut subject.router, |router| router.field(&grid, &asked));
        }
    }
    assert!(stops.iter().all(|&stops| stops > 150), "{stops:?}");
}
