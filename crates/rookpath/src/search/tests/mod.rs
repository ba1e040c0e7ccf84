//! Every plan against the oracle: prepared or not, with and without vector instructions.

pub(crate) mod cases;
mod fields;
mod flows;
mod labels;
mod octile;
pub(crate) mod oracle;
mod plans;
mod routes;
mod stopping;
mod sweeps;
mod ties;
mod tours;

use cases::place;
use oracle::{Aim, Law, Mover, Place, World, same};

use crate::Route;

/// Drives a route's commands by the oracle's rules, checks all that the route says of itself, and
/// returns its two measures.
pub(crate) fn drive(world: &World, law: &Law, starts: &[Place], route: &Route) -> [f64; 2] {
    let mut mover = Mover::new(place(route.start()), route.start_heading() as usize);
    assert!(starts.contains(&mover.place) && law.facing.contains(&mover.heading));
    let (mut cells, mut waypoints) = (vec![mover.place], vec![mover.place]);
    let (mut turns, mut length, mut cost) = (0, 0.0, 0.0);
    let (mut stops, mut poses) = (route.stops(), vec![(mover.place, mover.heading)]);
    let (commands, mut last) = (route.commands(), "");
    for command in commands.split_whitespace() {
        let is_turn = |word: &str| ["L", "R"].contains(&word);
        if command == "P" {
            mover = mover.visit(law, stops.next().unwrap()).expect("a lawful stop");
        } else if is_turn(command) {
            mover =
                mover.turn(world, law, if command == "R" { 1 } else { -1 }).expect("a lawful turn");
            turns += 1;
            poses.truncate(poses.len() - usize::from(is_turn(last)));
            poses.push((mover.place, mover.heading));
        } else {
            let backward = command.starts_with('B');
            assert!(!last.starts_with(&command[..1]), "a run is cut in two");
            for _ in 0..command[1..].parse().unwrap() {
                let (next, step) = mover.step(world, law, backward).expect("a lawful step");
                cost += step * law.price(world, next.place, backward);
                (mover, length) = (next, length + step);
                cells.push(mover.place);
            }
            waypoints.push(mover.place);
            poses.push((mover.place, mover.heading));
        }
        last = command;
    }
    assert!(stops.next().is_none());
    assert!(route.poses().map(|(cell, heading)| (place(cell), heading as usize)).eq(poses));
    assert!(mover.may_stop(law) && law.max_turns.is_none_or(|most| turns <= most));
    assert_eq!((mover.place, mover.heading), (place(route.end()), route.end_heading() as usize));
    assert_eq!(cells, route.cells().map(place).collect::<Vec<_>>());
    assert_eq!(waypoints, route.waypoints().iter().copied().map(place).collect::<Vec<_>>());
    assert_eq!((route.turns(), route.steps()), (turns.into(), cells.len() as u64 - 1));
    let score = oracle::Score { turns, cost: if law.aim == Aim::Length { length } else { cost } };
    let turn_cost = if let Aim::Cost(each) = law.aim { each * f64::from(turns) } else { 0.0 };
    assert!(same(route.length(), length) && same(route.cost(), cost + turn_cost));
    law.measures(score)
}

fn agree(a: Option<[f64; 2]>, b: Option<[f64; 2]>) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| same(a[0], b[0]) && same(a[1], b[1]))
}
