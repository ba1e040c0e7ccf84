//! Fields, and the cells within reach.

use super::planner::Method;
use super::scratch::{Scratch, Solver};
use crate::geometry::{Cell, Heading, Result, memory};
use crate::map::Plane;
use crate::model::{Field, Objective, Rules};
use crate::search::engines::breadth_first;
use crate::search::engines::sweep::Keep;
use crate::search::plan::FieldPlan;
use crate::search::support::{FieldTask, Task};

impl Solver<'_, '_> {
    pub(crate) fn field(&mut self, task: &FieldTask) -> Result<Field> {
        let task = &task.without_needless_reversing();
        let counts = match self.scratch.planner.field(task, FieldPlan::choose) {
            FieldPlan::Flood => {
                self.flood(task)?;
                std::mem::take(&mut self.scratch.engines.flood.counts)
            }
            FieldPlan::BreadthFirst => {
                self.scratch.planner.record(Method::BreadthFirst);
                breadth_first::count_steps(task.map, task.sources, self.budget)?
            }
            plan => return self.scratch.field(task, plan, self.budget),
        };
        Ok(Field::from_counts(task.map, counts))
    }

    /// One field for each heading at the far cell, clockwise from north.
    pub(crate) fn fields_by_heading(&mut self, task: &FieldTask) -> Result<Vec<(Heading, Field)>> {
        let plan = self.scratch.planner.field(task, FieldPlan::choose_for_keys);
        let distances = self.scratch.distances(task, (plan, Keep::All), self.budget)?;
        let mut fields = Vec::new();
        for heading in task.rules.neighbourhood.headings().iter() {
            let only = task.far_headings().iter().filter(|&allowed| allowed == heading).collect();
            let field = distances.field(only, self.budget)?;
            memory::push(&mut fields, (heading, field))?;
        }
        Ok(fields)
    }

    /// The cells that have a value, with their values, in reading order.
    pub(crate) fn movement_range(&mut self, task: &FieldTask) -> Result<Vec<(Cell, f64)>> {
        let task = &task.without_needless_reversing();
        let plan = self.scratch.planner.field(task, FieldPlan::choose_for_keys);
        let distances = self.scratch.distances(task, (plan, keep_least(task)), self.budget)?;
        // Sorting rows is far quicker than sorting cells.
        let (mut rows, mut values) = (Vec::new(), Vec::new());
        distances.for_each_row(task.far_headings(), self.budget, |first, row| {
            if row.iter().any(|&value| task.wants(value)) {
                memory::push(&mut rows, (first, values.len()..values.len() + row.len()))?;
                memory::reserve(&mut values, row.len())?;
                values.extend_from_slice(row);
            }
            Ok(())
        })?;
        rows.sort_unstable_by_key(|(first, _)| first.reading_order());
        let mut range: Vec<(Cell, f64)> = Vec::new();
        for (index, (Cell { x, y }, places)) in rows.into_iter().enumerate() {
            self.budget.spend_on_item(index, 4)?;
            for (x, &value) in (x..).zip(&values[places]).filter(|(_, value)| task.wants(**value)) {
                let cell = Cell::new(x, y);
                let later = range
                    .iter()
                    .rev()
                    .take_while(|(known, _)| known.reading_order() >= (y, x))
                    .count();
                let place = range.len() - later;
                match range.get_mut(place).filter(|(known, _)| *known == cell) {
                    Some((_, known)) => *known = known.min(value),
                    None => memory::reserve(&mut range, 1)
                        .map(|()| range.insert(place, (cell, value)))?,
                }
            }
        }
        Ok(range)
    }

    /// The cells where a route from one of the task's starts can end.
    pub(super) fn reachable(&mut self, task: &Task) -> Result<Plane> {
        let rules = Rules { objective: Objective::Turns, ..task.rules };
        let within = rules.max_turns.map_or(f64::INFINITY, f64::from);
        let task =
            &FieldTask { map: task.map, rules, sources: task.starts, backward: false, within };
        let plan = self.scratch.planner.field(task, FieldPlan::choose_for_reach);
        if plan == FieldPlan::Flood {
            self.flood(task)?;
            return self.scratch.engines.flood.reached(task.map);
        }
        let mut plane = task.map.rows().blank()?;
        let distances = self.scratch.distances(task, (plan, keep_least(task)), self.budget)?;
        distances.for_each_row(rules.end_facing, self.budget, |Cell { x, y }, row| {
            let reached = (x..).zip(row).filter(|(_, value)| task.wants(**value));
            reached.for_each(|(x, _)| plane.set(y as i32, x as i32, true));
            Ok(())
        })?;
        Ok(plane)
    }

    fn flood(&mut self, task: &FieldTask) -> Result<()> {
        let Scratch { cpu, planner, engines, .. } = self.scratch;
        planner.record(Method::Flood);
        engines.flood.run(task.map, task.sources, task.rules.max_turns, *cpu, self.budget)
    }
}

/// All that is read of a sweep for one value at each cell.
fn keep_least(task: &FieldTask) -> Keep {
    Keep::Least(task.at_far_end(task.far_headings()))
}
