//! The bound from a stored corner graph's landmarks.

use crate::geometry::Result;
use crate::map::MapTraits;
use crate::model::{Neighbourhood, Rules};
use crate::search::engines::corner::{Distance, Graph, Node, NodeBound, scan_work};
use crate::search::indexes::{CornerLandmarks, GoalRanges, StoredGraph};
use crate::search::support::Task;

/// Its steps and turns are those of plain ground on four headings, measured from the landmarks and used
/// in both directions.
pub(crate) fn supports(rules: &Rules, traits: MapTraits) -> bool {
    let Rules {
        objective: _,
        weights,
        turn_cost: _,
        facing: _,
        end_facing: _,
        neighbourhood,
        max_turns: _,
        run_limits: _,
        reverse_cost,
        turns_anywhere: _,
    } = *rules;
    let MapTraits { weighted, closed_steps, no_turn_cells } = traits;
    neighbourhood == Neighbourhood::Straight
        && !(weights && weighted)
        && !(closed_steps || no_turn_cells)
        && reverse_cost.is_none()
}

pub(crate) struct LandmarkBound<'a> {
    landmarks: &'a CornerLandmarks,
    goals: GoalRanges,
}

impl<'a> LandmarkBound<'a> {
    /// Each goal is measured by a scan along its rays. If there are so many that this passes
    /// `work_limit`, there is no bound: it would be weak, and dearer than the search.
    #[inline(always)]
    pub(crate) fn new(
        graph: &'a StoredGraph,
        task: &Task,
        work_limit: u64,
        buffer: &mut Vec<Node>,
    ) -> Result<Option<Self>> {
        let (landmarks, mut goals, mut work) = (&graph.landmarks, GoalRanges::EMPTY, 0);
        for &goal in task.goals {
            if work > work_limit {
                return Ok(None);
            }
            let mut distances = landmarks.direct_distances(task.map, goal);
            for ray in Node::rays(task.map, goal) {
                let (ends, reach) = graph.edges(task.map, ray, None, buffer)?;
                ends.iter().for_each(|&node| distances.through(landmarks, ray, node));
                work += scan_work(ends.len(), reach);
            }
            goals.include(&distances);
        }
        Ok(Some(Self { landmarks, goals }))
    }
}

impl NodeBound for LandmarkBound<'_> {
    #[inline(always)]
    fn distance_left(&self, node: Node) -> Distance {
        self.landmarks.bound(node, &self.goals)
    }
}
