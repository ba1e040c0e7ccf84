//! Fields, and what is read from them: rows of a matrix, and the cells within reach.

use super::planner::Method;
use super::route::LEAST_ROUTE_WORK;
use super::scratch::{Scratch, Solver};
use crate::geometry::{Budget, Cell, Heading, Headings, Result, memory};
use crate::map::{CellMap, Plane};
use crate::model::{Field, Objective, Rules};
use crate::search::engines::a_star::Distances;
use crate::search::engines::breadth_first;
use crate::search::plan::FieldPlan;
use crate::search::support::{FieldTask, Task};

impl Solver<'_, '_> {
    pub(crate) fn field(&mut self, task: &FieldTask) -> Result<Field> {
        let counts = match self.scratch.planner.field(task, FieldPlan::choose) {
            FieldPlan::Flood => {
                self.flood(task)?;
                std::mem::take(&mut self.scratch.engines.flood.counts)
            }
            FieldPlan::BreadthFirst => {
                self.scratch.planner.record(Method::BreadthFirst);
                breadth_first::count_steps(task.map, task.sources, self.budget)?
            }
            FieldPlan::Dijkstra => {
                let distances = dijkstra(self.scratch, task, self.budget)?;
                return field_of(task.map, &distances, task.far_headings(), self.budget);
            }
        };
        Ok(Field::from_counts(task.map, counts))
    }

    /// One field for each heading at the far cell, clockwise from north. There is no plan to choose,
    /// since only Dijkstra's algorithm keeps a value for each heading.
    pub(crate) fn fields_by_heading(&mut self, task: &FieldTask) -> Result<Vec<(Heading, Field)>> {
        assert!(FieldPlan::Dijkstra.supports(task), "no engine gives these fields");
        let distances = dijkstra(self.scratch, task, self.budget)?;
        let mut fields = Vec::new();
        for heading in task.rules.neighbourhood.headings().iter() {
            let only = task.far_headings().iter().filter(|&allowed| allowed == heading).collect();
            let field = field_of(task.map, &distances, only, self.budget)?;
            memory::push(&mut fields, (heading, field))?;
        }
        Ok(fields)
    }

    /// Writes what a field would hold at `cells` into `values`. It searches for route after route,
    /// until the work so far says that the field is cheaper for the rest.
    pub(crate) fn sample(
        &mut self,
        task: &FieldTask,
        cells: &[Cell],
        values: &mut [f64],
    ) -> Result<()> {
        let plan = self.scratch.planner.field(task, FieldPlan::choose);
        let before = self.budget.spent();
        for (done, cell) in cells.iter().enumerate() {
            let each = (self.budget.spent() - before).checked_div(done as u64);
            if plan.beats_routes(
                task.map,
                (cells.len() - done) as u64,
                each.unwrap_or(LEAST_ROUTE_WORK),
            ) {
                return self.sample_field(task, plan, &cells[done..], &mut values[done..]);
            }
            let (sources, far) = (task.sources, std::slice::from_ref(cell));
            let (starts, goals) = if task.backward { (far, sources) } else { (sources, far) };
            let route = self.route(&Task::new(task.map, task.rules, starts, goals))?;
            values[done] =
                route.map_or(f64::INFINITY, |route| route.first_measure(task.rules.objective));
        }
        Ok(())
    }

    fn sample_field(
        &mut self,
        task: &FieldTask,
        plan: FieldPlan,
        cells: &[Cell],
        values: &mut [f64],
    ) -> Result<()> {
        let mut fill = |budget: &mut Budget, value: &dyn Fn(Cell) -> Option<f64>| {
            values.iter_mut().zip(cells).enumerate().try_for_each(|(index, (slot, &cell))| {
                *slot = value(cell).unwrap_or(f64::INFINITY);
                budget.spend_on_item(index, 2)
            })
        };
        if plan == FieldPlan::Dijkstra {
            let distances = dijkstra(self.scratch, task, self.budget)?;
            fill(self.budget, &|cell| distances.value(cell, task.far_headings()))
        } else {
            let field = self.field(task)?;
            fill(self.budget, &|cell| field.get(cell))
        }
    }

    /// The cells that have a value, with their values, in reading order.
    pub(crate) fn movement_range(&mut self, task: &FieldTask) -> Result<Vec<(Cell, f64)>> {
        let (mut range, mut room) = (Vec::new(), Ok(()));
        let add = |cell, value| {
            room = room.clone().and_then(|()| memory::push(&mut range, (cell, value)))
        };
        dijkstra(self.scratch, task, self.budget)?.for_each_value(
            task.far_headings(),
            self.budget,
            add,
        )?;
        room?;
        range.sort_unstable_by_key(|(cell, _)| cell.reading_order());
        range.dedup();
        Ok(range)
    }

    /// The cells where a route from one of the task's starts can end.
    pub(super) fn reachable(&mut self, task: &Task) -> Result<Plane> {
        let rules = Rules { objective: Objective::Turns, ..task.rules };
        let within = rules.max_turns.map_or(f64::INFINITY, f64::from);
        let task =
            &FieldTask { map: task.map, rules, sources: task.starts, backward: false, within };
        if self.scratch.planner.field(task, FieldPlan::choose_for_reach) == FieldPlan::Flood {
            self.flood(task)?;
            return self.scratch.engines.flood.reached(task.map);
        }
        let mut plane = task.map.rows().blank()?;
        let add = |cell: Cell, _| plane.set(cell.y as i32, cell.x as i32, true);
        dijkstra(self.scratch, task, self.budget)?.for_each_value(
            rules.end_facing,
            self.budget,
            add,
        )?;
        Ok(plane)
    }

    fn flood(&mut self, task: &FieldTask) -> Result<()> {
        let Scratch { cpu, planner, engines, .. } = self.scratch;
        planner.record(Method::Flood);
        engines.flood.run(task.map, task.sources, task.rules.max_turns, *cpu, self.budget)
    }
}

fn dijkstra<'a>(
    scratch: &'a mut Scratch,
    task: &FieldTask<'a>,
    budget: &mut Budget,
) -> Result<Distances<'a>> {
    scratch.planner.record(Method::Dijkstra);
    scratch.engines.a_star.distances(task, scratch.cpu, budget)
}

/// The field for a mover that has one of `headings` at the far cell.
fn field_of(
    map: &CellMap,
    distances: &Distances,
    headings: Headings,
    budget: &mut Budget,
) -> Result<Field> {
    let mut values = budget.filled(map.cell_count(), f64::INFINITY)?;
    if headings != Headings::NONE {
        distances
            .for_each_value(headings, budget, |cell, value| values[map.offset(cell)] = value)?;
    }
    Ok(Field::from_values(map, values))
}
