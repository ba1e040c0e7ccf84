//! Dijkstra's algorithm, which is A* with no goal and no bound.

use super::graph::{StateBound, StateGraph};
use super::search::AStar;
use crate::geometry::{Budget, Result};
use crate::model::{KeyFormat, PackedKey, State};
use crate::search::support::{Area, Cpu, FieldTask, Task, Tiles};

struct NoBound;

impl StateBound for NoBound {
    #[inline(always)]
    fn key_left(&self, _: State) -> PackedKey {
        PackedKey::ZERO
    }
}

impl AStar {
    /// The keys between the sources and each state. Those beyond the task's `within` are not final.
    pub(crate) fn spread(
        &mut self,
        field: &FieldTask,
        format: KeyFormat,
        cpu: Cpu,
        budget: &mut Budget,
    ) -> Result<&mut Tiles<PackedKey>> {
        let task = Task::new(field.map, field.rules, field.sources, &[]);
        let graph = StateGraph { moves: field.moves(), format };
        let area = Area::of(field.map, field.sources, budget)?;
        self.begin(format.past(field.within));
        self.advance(&Task { start_area: area.as_ref(), ..task }, &graph, &NoBound, cpu, budget)?;
        Ok(&mut self.keys)
    }
}
