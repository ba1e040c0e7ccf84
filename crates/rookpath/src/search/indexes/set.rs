//! The indexes of one map. Clones share them.

use std::sync::Arc;

use super::corner_graph::StoredGraph;
use crate::geometry::{Budget, Result, memory};
use crate::map::{CellMap, MapTraits, Regions};
use crate::model::Rules;
use crate::search::support::Task;

#[derive(Clone, Default)]
pub(crate) struct Indexes {
    regions: Option<Arc<Regions>>,
    corner_graph: Option<Arc<StoredGraph>>,
}

impl Indexes {
    #[inline]
    pub(in crate::search) fn corner_graph(&self) -> Option<&StoredGraph> {
        self.corner_graph.as_deref()
    }

    pub(in crate::search) fn has_regions(&self) -> bool {
        self.regions.is_some()
    }

    /// Whether [`Self::connects`] tells that steps lead to a goal, and not only where they do not.
    pub(in crate::search) fn settles_connection(&self, map: &CellMap) -> bool {
        self.has_regions() && !map.traits().closed_steps
    }

    /// Whether any start shares a region with a goal, if the regions are known.
    #[inline]
    pub(in crate::search) fn connects(&self, task: &Task) -> Result<Option<bool>> {
        // No rule or trait lets a route leave its region.
        let Rules {
            objective: _,
            weights: _,
            turn_cost: _,
            facing: _,
            end_facing: _,
            neighbourhood: _,
            max_turns: _,
            run_limits: _,
            reverse_cost: _,
            turns_anywhere: _,
        } = task.rules;
        let MapTraits { weighted: _, closed_steps: _, no_turn_cells: _ } = task.map.traits();
        let Some(regions) = &self.regions else { return Ok(None) };
        let mut of_goals = task.goals.iter().map(|&goal| regions.of(goal));
        if let [start] = task.starts {
            let home = regions.of(*start);
            return Ok(Some(of_goals.any(|region| region == home)));
        }
        let of_starts = task.starts.iter().map(|&start| regions.of(start));
        let mut homes = memory::collected(task.starts.len(), of_starts)?;
        homes.sort_unstable();
        Ok(Some(of_goals.any(|region| homes.binary_search(&region).is_ok())))
    }

    /// Takes those of `other`, which were built for the same cells, that it lacks.
    pub(crate) fn merge(&mut self, other: Self) {
        self.regions = self.regions.take().or(other.regions);
        self.corner_graph = self.corner_graph.take().or(other.corner_graph);
    }

    pub(crate) fn add_regions(&mut self, map: &CellMap, budget: &mut Budget) -> Result<&Regions> {
        let regions = match self.regions.take() {
            Some(regions) => regions,
            None => Arc::new(Regions::new(map, budget)?),
        };
        Ok(self.regions.insert(regions))
    }

    /// Stores the corner search's edges and landmarks, unless that would take more than `room` bytes.
    pub(crate) fn add_corner_graph(
        &mut self,
        map: &CellMap,
        room: u64,
        budget: &mut Budget,
    ) -> Result<()> {
        if self.corner_graph.is_none()
            && let Some(home) = self.add_regions(map, budget)?.largest()?
        {
            self.corner_graph = StoredGraph::new(map, home, room, budget)?.map(Arc::new);
        }
        Ok(())
    }

    /// About how much work that is, as measured on game and warehouse maps.
    pub(crate) fn corner_graph_work(map: &CellMap) -> u64 {
        const PER_CELL: u64 = 2;
        const PER_FREE_CELL: u64 = 10;
        PER_FREE_CELL * map.free_count() + PER_CELL * map.cell_count() as u64
    }
}
