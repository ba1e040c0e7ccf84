//! The plan for trade-offs, and for a `max_turns` that binds.

use super::route::Engine;
use super::survey::work_limit;
use crate::search::bounds::{self, backward};
use crate::search::engines::{pareto, rounds};
use crate::search::support::Task;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::search) enum ParetoPlan {
    Corners {
        flood_bound: bool,
    },
    /// With keys of so many bits at least.
    Rounds {
        least_bits: u32,
    },
}

impl ParetoPlan {
    /// `steps` are those of the route with the fewest turns.
    pub(in crate::search) fn choose(task: &Task, steps: u64) -> Self {
        // A flood prunes well here, but it may cover much more than a short route's search would.
        let corners = Self::Corners { flood_bound: steps.pow(2) > work_limit(task.map) };
        let mut by_speed = [corners, Self::Rounds { least_bits: 0 }].into_iter();
        by_speed.find(|plan| plan.supports(task)).expect("turns are traded against a cost")
    }

    pub(in crate::search) fn supports(&self, task: &Task) -> bool {
        let (rules, traits) = (&task.rules, task.map.traits());
        match *self {
            Self::Corners { flood_bound } => {
                pareto::supports(rules, traits)
                    && Engine::CornerSearch.supports(rules, traits)
                    && (!flood_bound || bounds::flood::supports(rules, traits))
            }
            Self::Rounds { .. } => {
                rounds::supports(rules, traits) && backward::supports(rules, traits)
            }
        }
    }
}
