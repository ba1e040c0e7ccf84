//! The keys of a search that spreads from some sources, whichever engine left them, and the values that
//! they stand for.

use super::planner::Method;
use super::scratch::{Engines, Scratch};
use crate::geometry::{Budget, Cell, Heading, Headings, Result};
use crate::model::{Field, KeyFormat, State};
use crate::search::engines::a_star::StateKeys;
use crate::search::engines::sweep::{Keep, Measures, Sweep, SweepTask, Swept};
use crate::search::plan::FieldPlan;
use crate::search::support::{Cpu, FieldTask, Keys, Progress};

pub(super) enum AnyKeys<'a> {
    Swept(&'a Swept),
    States(StateKeys<'a>),
}

impl AnyKeys<'_> {
    #[inline(always)]
    fn with<T>(&self, read: impl FnOnce(&dyn Keys) -> T) -> T {
        match self {
            Self::Swept(keys) => read(*keys),
            Self::States(keys) => read(keys),
        }
    }
}

impl Keys for AnyKeys<'_> {
    #[inline]
    fn key(&self, state: State) -> Option<u128> {
        self.with(|keys| keys.key(state))
    }

    #[inline]
    fn step(&self, price: u32, heading: Heading) -> u128 {
        self.with(|keys| keys.step(price, heading))
    }

    #[inline]
    fn turn(&self) -> u128 {
        self.with(|keys| keys.turn())
    }

    fn value(&self, key: u128) -> f64 {
        self.with(|keys| keys.value(key))
    }
}

impl Scratch {
    /// Sweeps, if that is the `plan` and the keys fit.
    pub(super) fn sweep_field(
        &mut self,
        task: &FieldTask,
        (plan, measures, keep): (FieldPlan, Measures, Keep),
        budget: &mut Budget,
    ) -> Result<Option<&mut Sweep>> {
        let FieldPlan::Sweep(narrowest) = plan else { return Ok(None) };
        let FieldTask { rules, sources, within, .. } = *task;
        let task = SweepTask {
            moves: task.moves(),
            rules,
            measures,
            within,
            sources,
            targets: &[],
            each: &[],
            toward: &[],
            guide: None,
            keep,
        };
        let sweep = &mut self.engines.sweep;
        sweep.begin(&task, narrowest, budget)?;
        let fits = sweep.advance(&task, self.cpu, budget)? != Progress::TooWide;
        sweep.swept().inspect(|swept| self.planner.record(Method::Sweep(swept.scale.width)));
        Ok(fits.then_some(sweep))
    }

    /// The first measure between the task's sources and each state.
    pub(super) fn distances<'a>(
        &'a mut self,
        task: &FieldTask<'a>,
        (plan, keep): (FieldPlan, Keep),
        budget: &mut Budget,
    ) -> Result<Distances<'a>> {
        let is_swept = self.sweep_field(task, (plan, Measures::First, keep), budget)?.is_some();
        self.distances_after(is_swept, task, budget)
    }

    /// The field of the task. A sweep with narrow keys fills it as it goes, which takes half the time.
    pub(super) fn field(
        &mut self,
        task: &FieldTask,
        plan: FieldPlan,
        budget: &mut Budget,
    ) -> Result<Field> {
        let is_whole = task.within.is_infinite() && task.rules.run_limits.is_none();
        let keep =
            if is_whole { Keep::Field } else { Keep::Least }(task.at_far_end(task.far_headings()));
        let mut sweep = self.sweep_field(task, (plan, Measures::First, keep), budget)?;
        if let Some(field) = sweep.as_mut().and_then(|sweep| sweep.take_field(task.map)) {
            return Ok(field);
        }
        let is_swept = sweep.is_some();
        self.distances_after(is_swept, task, budget)?.field(task.far_headings(), budget)
    }

    /// Those of the sweep that has just ended, or else of Dijkstra's algorithm.
    fn distances_after<'a>(
        &'a mut self,
        is_swept: bool,
        task: &FieldTask<'a>,
        budget: &mut Budget,
    ) -> Result<Distances<'a>> {
        let Self { cpu, planner, engines: Engines { sweep, a_star, .. }, .. } = self;
        let keys = match sweep.swept().filter(|_| is_swept) {
            Some(swept) => AnyKeys::Swept(swept),
            None => {
                planner.record(Method::Dijkstra);
                let format = KeyFormat::first_measure(&task.rules);
                AnyKeys::States(StateKeys {
                    tiles: a_star.spread(task, format, *cpu, budget)?,
                    format,
                })
            }
        };
        Ok(Distances { task: *task, keys, cpu: *cpu })
    }
}

pub(super) struct Distances<'a> {
    task: FieldTask<'a>,
    keys: AnyKeys<'a>,
    cpu: Cpu,
}

impl Distances<'_> {
    /// The value at `cell` for a mover that has one of `headings` there, or infinity.
    pub(super) fn value(&self, cell: Cell, headings: Headings) -> f64 {
        let (moves, headings) = (self.task.moves(), self.task.at_far_end(headings));
        let after = |key: u128, turns: u32| key + u128::from(turns) * self.keys.turn();
        // Under limits, no state stands for the route with no steps.
        let is_source = cell.is_among(self.task.sources);
        let on_the_spot = is_source.then(|| moves.turns_on_the_spot(cell, headings)).flatten();
        let key = on_the_spot.map(|turns| after(0, turns)).or_else(|| {
            let total = |heading| {
                Some(after(
                    self.keys.key(State { cell, heading })?,
                    moves.end_bend(cell, heading, headings)?,
                ))
            };
            moves.neighbourhood().headings().iter().filter_map(total).min()
        });
        key.map(|key| self.keys.value(key))
            .filter(|&value| value <= self.task.within)
            .unwrap_or(f64::INFINITY)
    }

    /// Calls `found` with rows of cells, as the first cell and the values from there on. They cover all
    /// cells that have a [`Self::value`]. A cell may come several times, and its least value counts,
    /// unless that is above the task's `within`.
    #[inline]
    pub(super) fn for_each_row(
        &self,
        headings: Headings,
        budget: &mut Budget,
        mut found: impl FnMut(Cell, &[f64]) -> Result<()>,
    ) -> Result<()> {
        const WORK_PER_CELL: u64 = 2;
        let (moves, mut states) = (self.task.moves(), None);
        match &self.keys {
            AnyKeys::Swept(swept) => swept.for_each_row(
                &moves,
                self.task.at_far_end(headings),
                (self.cpu, budget),
                &mut found,
            )?,
            AnyKeys::States(keys) => states = Some(keys.tiles.cells(self.task.map)),
        }
        let sources = if moves.is_unlimited() { &[] } else { self.task.sources };
        states.into_iter().flatten().chain(sources.iter().copied()).enumerate().try_for_each(
            |(index, cell)| {
                found(cell, &[self.value(cell, headings)])?;
                budget.spend_on_item(index, WORK_PER_CELL)
            },
        )
    }

    /// The field for a mover that has one of `headings` at the far cell.
    pub(super) fn field(&self, headings: Headings, budget: &mut Budget) -> Result<Field> {
        let FieldTask { map, within, .. } = self.task;
        let mut values = budget.filled(map.cell_count(), f64::INFINITY)?;
        if headings != Headings::NONE {
            self.for_each_row(headings, budget, |first, row| {
                for (known, &value) in values[map.offset(first)..].iter_mut().zip(row) {
                    let value = if value <= within { value } else { f64::INFINITY };
                    *known = if value < *known { value } else { *known };
                }
                Ok(())
            })?;
        }
        Ok(Field::from_values(map, values))
    }
}
