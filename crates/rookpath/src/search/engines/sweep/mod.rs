//! Tile sweeps: a label-correcting search whose queue holds tiles, and which settles each tile with
//! vector instructions. It is a kin of the fast sweeping method (Zhao, "A fast sweeping method for
//! Eikonal equations", 2005), with tiles taken in the order of A*.
//!
//! With a price on turns, best routes are a few long runs, and relaxing sixteen parallel runs takes a
//! few instructions. So a tile needs few passes, and most tiles need one visit.

mod cells;
mod eight;
mod four;
mod lanes;
mod layout;
mod passes;
mod pool;
mod prices;
mod reversing;
mod runs;
mod scale;
mod search;
mod sides;
mod store;
mod trace;
mod values;
mod visit;
mod workspace;

pub(crate) use scale::{Measures, Scale, Width};
pub(crate) use search::{Guide, Sweep, SweepTask, Swept};
pub(crate) use store::Keep;

use crate::map::MapTraits;
use crate::model::{Neighbourhood, Objective, Rules};

/// About how much work a field of so many free `cells` is, as measured on game and room maps.
pub(crate) fn field_work(rules: &Rules, cells: u64) -> u64 {
    const CELLS_PER_UNIT: u64 = 2;
    let with_headings = rules.turn_cost > 0 || rules.objective == Objective::Turns;
    let diagonal = rules.neighbourhood != Neighbourhood::Straight;
    let doublings = u32::from(with_headings)
        + u32::from(diagonal)
        + u32::from(rules.run_limits.is_some() || rules.reverse_cost.is_some());
    (cells << doublings) / CELLS_PER_UNIT
}

/// It takes its moves from the move model, and its measures from a [`Scale`]. A route that it finds may
/// break `max_turns`, which the caller checks.
pub(crate) fn supports(rules: &Rules, traits: MapTraits) -> bool {
    let Rules {
        objective: _,
        weights: _,
        turn_cost: _,
        facing: _,
        end_facing: _,
        neighbourhood,
        max_turns: _,
        run_limits,
        reverse_cost: _,
        turns_anywhere: _,
    } = *rules;
    let MapTraits { weighted: _, closed_steps: _, no_turn_cells: _ } = traits;
    let ages = rules.max_run().unwrap_or(rules.min_run() + 1) as usize;
    run_limits.is_none() || neighbourhood == Neighbourhood::Straight && ages <= runs::MOST_AGES
}
