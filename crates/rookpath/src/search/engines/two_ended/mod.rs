//! The two-ended search: a bidirectional search with a front-to-front bound (de Champeaux, "Bidirectional
//! heuristic search again", 1983), whose two fronts are joined by pattern routing.
//!
//! Along lanes, a route is hard only near its ends, where a lane may lead the wrong way. A search from one
//! end learns of the trouble at the other last, and covers all the ground between them first. This one
//! works on whichever end is at fault, and crosses the rest in a run or three.

mod patterns;
mod search;

pub(crate) use search::TwoEndedSearch;

use crate::map::MapTraits;
use crate::model::{Neighbourhood, Rules};
use crate::search::support::Task;

/// It takes its steps and bends from the move model, and counts all steps alike. A route that it finds may
/// break `max_turns`, which the caller checks.
#[inline]
pub(crate) fn supports(task: &Task) -> bool {
    let Rules {
        objective: _,
        weights,
        turn_cost: _,
        facing: _,
        end_facing: _,
        neighbourhood,
        max_turns: _,
        run_limits,
        reverse_cost,
        turns_anywhere: _,
    } = task.rules;
    let MapTraits { weighted, closed_steps: _, no_turn_cells: _ } = task.map.traits();
    neighbourhood == Neighbourhood::Straight
        && !(weights && weighted)
        && run_limits.is_none()
        && reverse_cost.is_none()
        && [task.starts.len(), task.goals.len()] == [1; 2]
}
