//! Rebuilding a route that was stored.

use super::exact;
use super::outline::Stage;
use super::path::{Gear, Run};
use super::route::{Extras, Route, Status};
use super::rules::Neighbourhood;
use crate::geometry::{Cell, Heading, MAX_SIDE};

impl Route {
    /// The route that reports these values, or `None` if no route could. Not part of the stable API.
    #[doc(hidden)]
    pub fn restore(
        status: Status,
        waypoints: Vec<Cell>,
        headings: [Heading; 2],
        turns: u64,
        cost: f64,
    ) -> Option<Self> {
        Self::restore_with(status, (waypoints, Vec::new()), headings, turns, (cost, None))
    }

    /// As [`Self::restore`], with its [listed stages](Self::listed_stages) and its time.
    pub(crate) fn restore_with(
        status: Status,
        (waypoints, stages): (Vec<Cell>, Vec<Stage>),
        [start_heading, end_heading]: [Heading; 2],
        turns: u64,
        (cost, time): (f64, Option<f64>),
    ) -> Option<Self> {
        let inside = |cell: &Cell| u64::from(cell.x.max(cell.y)) < MAX_SIDE;
        let is_amount = |value: f64| (0.0..f64::MAX).contains(&value);
        let is_listed = !stages.is_empty();
        let needs_list = !stages.iter().all(|stage| stage.is_in(Gear::Forward));
        let is_sound = !waypoints.is_empty()
            && waypoints.iter().all(inside)
            && is_amount(cost)
            && time.is_none_or(is_amount)
            && is_listed == needs_list;
        let route = is_sound.then(|| Self {
            status,
            waypoints,
            start_heading,
            end_heading,
            moves: Neighbourhood::Straight,
            turns,
            steps: 0,
            length: 0.0,
            cost,
            extras: is_listed.then(|| Box::new(Extras { stages, time: None })),
        })?;

        let (mut facing, mut eighths, mut steps) = (start_heading, 0, [0u64; 2]);
        let (mut legs, mut is_square) = (route.waypoints.windows(2), !facing.is_diagonal());
        for stage in route.stages() {
            if let Stage::Run(run @ Run { direction, steps: count, .. }) = stage {
                let is_on_map = (1..MAX_SIDE).contains(&u64::from(count));
                legs.next().filter(|pair| is_on_map && run.end(pair[0]) == pair[1])?;
                steps[usize::from(direction.is_diagonal())] += u64::from(count);
            }
            eighths += u64::from(facing.angle_to(stage.heading()));
            facing = stage.heading();
            is_square &= !facing.is_diagonal();
        }
        eighths += u64::from(facing.angle_to(end_heading));
        let moves = match turns {
            _ if legs.next().is_some() => return None,
            _ if is_square && !end_heading.is_diagonal() && turns == eighths / 2 => {
                Neighbourhood::Straight
            }
            _ if turns == eighths => Neighbourhood::Diagonal,
            _ => return None,
        };
        let (length, steps) = (exact::length_of_steps(steps), steps[0] + steps[1]);
        Some(Self { moves, steps, length, ..route }.with_time(time))
    }
}
