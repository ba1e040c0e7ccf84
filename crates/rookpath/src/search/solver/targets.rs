//! The measures between some sources and each of some targets: a row of a matrix, or legs of a tour.

use super::planner::Method;
use super::route::LEAST_ROUTE_WORK;
use super::scratch::{Scratch, Solver};
use crate::geometry::{Budget, Result, memory};
use crate::model::{KeyFormat, PackedKey, Route, Rules};
use crate::search::engines::sweep::{Keep, Measures, SweepTask, Width};
use crate::search::plan::FieldPlan;
use crate::search::support::{FieldTask, GoalBox, Progress, Target, Task};

impl Solver<'_, '_> {
    /// Writes the first measure of each of `targets` into `values`. It searches for route after route,
    /// until the work so far says that one search is cheaper for the rest.
    pub(crate) fn measure_targets(
        &mut self,
        task: &FieldTask,
        targets: &[Target],
        values: &mut [f64],
    ) -> Result<()> {
        let is_uniform = targets.iter().all(|target| target.headings == task.far_headings());
        let task = &if is_uniform { task.without_needless_reversing() } else { *task };
        let choose = if is_uniform { FieldPlan::choose } else { FieldPlan::choose_for_keys };
        let (plan, before) = (self.scratch.planner.field(task, choose), self.budget.spent());
        for (done, &target) in targets.iter().enumerate() {
            let each = (self.budget.spent() - before).checked_div(done as u64);
            if plan.beats_routes(
                task,
                (targets.len() - done) as u64,
                each.unwrap_or(LEAST_ROUTE_WORK),
            ) {
                return self.measure_at_once(
                    task,
                    (plan, is_uniform),
                    &targets[done..],
                    &mut values[done..],
                );
            }
            let route = self.route_to(task, target)?;
            values[done] =
                route.map_or(f64::INFINITY, |route| route.first_measure(task.rules.objective));
        }
        Ok(())
    }

    /// The targets are `is_uniform` if all have the task's own headings.
    fn measure_at_once(
        &mut self,
        task: &FieldTask,
        (plan, is_uniform): (FieldPlan, bool),
        targets: &[Target],
        values: &mut [f64],
    ) -> Result<()> {
        let mut fill = |budget: &mut Budget, value: &dyn Fn(usize, Target) -> f64| {
            values.iter_mut().zip(targets).enumerate().try_for_each(|(index, (slot, &target))| {
                *slot = value(index, target);
                budget.spend_on_item(index, 2)
            })
        };
        if is_uniform && matches!(plan, FieldPlan::Flood | FieldPlan::BreadthFirst) {
            let field = self.field(task)?;
            return fill(self.budget, &|_, target| field.get(target.cell).unwrap_or(f64::INFINITY));
        }
        if let Some(narrowest) = plan.sweeps_to_few(task, targets.len())
            && let Some(keys) = self.sweep_to(task, targets, Measures::First, narrowest)?
        {
            let format = KeyFormat::first_measure(&task.rules);
            return fill(self.budget, &|index, _| match keys[index] {
                PackedKey::INFINITE => f64::INFINITY,
                key => format.value(key.rank()),
            });
        }
        let keep =
            if is_uniform { Keep::Least(task.at_far_end(task.far_headings())) } else { Keep::All };
        let distances = self.scratch.distances(task, (plan, keep), self.budget)?;
        fill(self.budget, &|_, target| distances.value(target.cell, target.headings))
    }

    /// Both measures of each of `targets`, or an infinite key.
    pub(super) fn keys_at(
        &mut self,
        task: &FieldTask,
        targets: &[Target],
    ) -> Result<Vec<PackedKey>> {
        if let Some(narrowest) = self.scratch.planner.legs(task, targets)
            && let Some(keys) = self.sweep_to(task, targets, Measures::Both, narrowest)?
        {
            return Ok(keys);
        }
        let format = KeyFormat::both_measures(&task.rules);
        let key = |route: Route| format.pack(route.key(task.map, &task.rules));
        let keys =
            targets.iter().map(|&to| Ok(self.route_to(task, to)?.map_or(PackedKey::INFINITE, key)));
        keys.collect()
    }

    fn route_to(
        &mut self,
        task: &FieldTask,
        Target { cell, headings }: Target,
    ) -> Result<Option<Route>> {
        let (FieldTask { map, rules, sources, .. }, far) = (*task, &[cell]);
        self.route(&match task.backward {
            true => Task::new(map, Rules { facing: headings, ..rules }, far, sources),
            false => Task::new(map, Rules { end_facing: headings, ..rules }, sources, far),
        })
    }

    /// The keys of `targets` from a sweep that ends once it has them all, unless they are too wide.
    fn sweep_to(
        &mut self,
        task: &FieldTask,
        targets: &[Target],
        measures: Measures,
        narrowest: Width,
    ) -> Result<Option<Vec<PackedKey>>> {
        let (moves, format) = (task.moves(), measures.format(&task.rules));
        let own = |index: usize| Target {
            headings: task.at_far_end(targets[index].headings),
            ..targets[index]
        };
        // Under limits, no state stands for the route with no steps.
        let on_the_spot = |index: usize| {
            let Target { cell, headings } = own(index);
            let turns =
                cell.is_among(task.sources).then(|| moves.turns_on_the_spot(cell, headings));
            turns.flatten().map_or(PackedKey::INFINITE, |turns| format.turns(turns))
        };
        let mut keys = memory::collected(targets.len(), (0..targets.len()).map(on_the_spot))?;
        let away = (0..targets.len()).filter(|&index| keys[index] == PackedKey::INFINITE);
        let mut order = memory::collected(targets.len(), away)?;
        if order.is_empty() {
            return Ok(Some(keys));
        }
        order.sort_unstable_by_key(|&index| targets[index].cell.reading_order());
        let each = memory::collected(order.len(), order.iter().map(|&index| own(index)))?;
        let mut cells = memory::collected(each.len(), each.iter().map(|target| target.cell))?;
        cells.dedup();
        let sweep_task = SweepTask {
            moves,
            rules: task.rules,
            measures,
            within: f64::INFINITY,
            sources: task.sources,
            targets: &cells,
            each: &each,
            toward: &[box_around(&each)],
            guide: None,
            keep: Keep::Nothing,
        };
        let Scratch { cpu, planner, engines, .. } = self.scratch;
        engines.sweep.begin(&sweep_task, narrowest, self.budget)?;
        if engines.sweep.advance(&sweep_task, *cpu, self.budget)? == Progress::TooWide {
            return Ok(None);
        }
        engines.sweep.swept().inspect(|swept| planner.record(Method::Sweep(swept.scale.width)));
        order
            .iter()
            .zip(engines.sweep.keys_of_each(format))
            .for_each(|(&index, key)| keys[index] = key);
        Ok(Some(keys))
    }
}

fn box_around(targets: &[Target]) -> GoalBox {
    targets.iter().fold([[i32::MAX, 0]; 2], |[across, down], Target { cell, .. }| {
        [(across, cell.x as i32), (down, cell.y as i32)]
            .map(|([low, high], at)| [low.min(at), high.max(at)])
    })
}
