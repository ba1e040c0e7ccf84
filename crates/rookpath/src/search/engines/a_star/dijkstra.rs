//! Dijkstra's algorithm, which is A* with no goal and no bound, and the distances that it leaves.

use super::graph::{StateBound, StateGraph};
use super::search::AStar;
use crate::geometry::{Budget, Cell, Headings, Result};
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
    pub(crate) fn distances<'a>(
        &'a mut self,
        field: &FieldTask<'a>,
        cpu: Cpu,
        budget: &mut Budget,
    ) -> Result<Distances<'a>> {
        let graph = self.spread(field, KeyFormat::first_measure(&field.rules), cpu, budget)?;
        Ok(Distances { field: *field, graph, keys: &self.keys })
    }

    /// As [`Self::distances`] on both measures, and it gives the keys away.
    pub(crate) fn take_keys(
        &mut self,
        field: &FieldTask,
        cpu: Cpu,
        budget: &mut Budget,
    ) -> Result<Tiles<PackedKey>> {
        self.spread(field, KeyFormat::both_measures(&field.rules), cpu, budget)?;
        Ok(std::mem::take(&mut self.keys))
    }

    fn spread<'a>(
        &mut self,
        field: &FieldTask<'a>,
        format: KeyFormat,
        cpu: Cpu,
        budget: &mut Budget,
    ) -> Result<StateGraph<'a>> {
        let task = Task::new(field.map, field.rules, field.sources, &[]);
        let graph = StateGraph { moves: field.moves(), format };
        let area = Area::of(field.map, field.sources, budget)?;
        self.begin(format.past(field.within));
        self.advance(&Task { start_area: area.as_ref(), ..task }, &graph, &NoBound, cpu, budget)?;
        Ok(graph)
    }
}

/// The first measure between the sources and each state.
pub(crate) struct Distances<'a> {
    field: FieldTask<'a>,
    graph: StateGraph<'a>,
    keys: &'a Tiles<PackedKey>,
}

impl Distances<'_> {
    /// The value at `cell` for a mover that has one of `headings` there.
    #[inline]
    pub(crate) fn value(&self, cell: Cell, headings: Headings) -> Option<f64> {
        let StateGraph { moves, format } = &self.graph;
        let headings = if self.field.backward { headings.reversed() } else { headings };
        // Under limits, no state stands for the route with no steps.
        let is_source = cell.is_among(self.field.sources);
        let on_the_spot = is_source.then(|| moves.turns_on_the_spot(headings)).flatten();
        let key = on_the_spot.map(|turns| format.turns(turns)).or_else(|| {
            let keys = self.keys.get(cell)?;
            let totals = moves.neighbourhood().headings().iter().filter_map(|heading| {
                let key = keys[Tiles::<PackedKey>::slot(keys.len(), heading)];
                let turns =
                    (key != PackedKey::INFINITE).then(|| moves.end_bend(heading, headings))??;
                Some(key + format.turns(turns))
            });
            totals.min()
        });
        key.map(|key| format.value(key)).filter(|&value| value <= self.field.within)
    }

    /// Calls `found` with each cell that has a [`Self::value`], some of them twice.
    #[inline]
    pub(crate) fn for_each_value(
        &self,
        headings: Headings,
        budget: &mut Budget,
        mut found: impl FnMut(Cell, f64),
    ) -> Result<()> {
        const WORK_PER_CELL: u64 = 2;
        let cells = self.keys.cells().chain(self.field.sources.iter().copied());
        cells.enumerate().try_for_each(|(index, cell)| {
            if let Some(value) = self.value(cell, headings) {
                found(cell, value);
            }
            budget.spend_on_item(index, WORK_PER_CELL)
        })
    }
}
