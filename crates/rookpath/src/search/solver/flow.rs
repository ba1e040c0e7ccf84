//! Flows: the keys of one search from the goals, which any number of movers follow downhill.

use super::distances::AnyKeys;
use super::planner::Method;
use super::scratch::{Scratch, Solver};
use crate::geometry::{Cell, Result, memory};
use crate::map::CellMap;
use crate::model::{Gear, KeyFormat, MoveModel, PackedKey, Path, Route, Rules, State};
use crate::search::engines::a_star::StateKeys;
use crate::search::engines::sweep::{Keep, Measures, Sweep, Swept};
use crate::search::plan::FieldPlan;
use crate::search::support::{FieldTask, Keys, Tiles, Tracer};

/// Both measures from each state to the goals. It holds only for the map that it was made on.
pub(crate) struct KeysToGo {
    keys: OwnKeys,
    goals: Vec<Cell>,
    within: f64,
}

enum OwnKeys {
    Swept(Box<Swept>),
    States(Tiles<PackedKey>, KeyFormat),
}

impl Solver<'_, '_> {
    /// The task is a backward one, with no limits on runs or bends.
    pub(crate) fn keys_to_go(&mut self, task: &FieldTask) -> Result<KeysToGo> {
        let plan = self.scratch.planner.field(task, FieldPlan::choose_for_keys);
        let sweep =
            self.scratch.sweep_field(task, (plan, Measures::Both, Keep::All), self.budget)?;
        let keys = match sweep.and_then(Sweep::take_swept) {
            Some(swept) => OwnKeys::Swept(Box::new(swept)),
            None => {
                let (Scratch { cpu, planner, engines, .. }, format) =
                    (&mut *self.scratch, KeyFormat::both_measures(&task.rules));
                planner.record(Method::Dijkstra);
                OwnKeys::States(
                    std::mem::take(engines.a_star.spread(task, format, *cpu, self.budget)?),
                    format,
                )
            }
        };
        Ok(KeysToGo { keys, goals: memory::copied(task.sources)?, within: task.within })
    }
}

impl KeysToGo {
    /// The state after the first step of a best route from `cell`. `rules` are those of the search, but
    /// for `facing`.
    pub(crate) fn next(&self, map: &CellMap, rules: &Rules, cell: Cell) -> Option<State> {
        let keys = &self.keys();
        let tracer = self.tracer(map, rules, keys);
        let (state, key) = self.best_state(&tracer, cell)?;
        let State { cell, heading } = tracer.step_before(state, key)?.state?;
        Some(State { cell, heading: heading.opposite() })
    }

    /// As [`Self::next`], for the whole route.
    pub(crate) fn route(&self, map: &CellMap, rules: &Rules, cell: Cell) -> Result<Option<Route>> {
        let keys = &self.keys();
        let (tracer, mut path) = (self.tracer(map, rules, keys), Path::default());
        let Some((state, _)) = self.best_state(&tracer, cell) else { return Ok(None) };
        tracer.trace(state, &mut path)?;
        path.turn_around(cell);
        Route::measure(map, rules, &path).map(Some)
    }

    fn keys(&self) -> AnyKeys<'_> {
        match &self.keys {
            OwnKeys::Swept(swept) => AnyKeys::Swept(swept),
            OwnKeys::States(tiles, format) => AnyKeys::States(StateKeys { tiles, format: *format }),
        }
    }

    fn tracer<'a, K>(&'a self, map: &'a CellMap, rules: &Rules, keys: &'a K) -> Tracer<'a, K> {
        Tracer { moves: MoveModel::new(map, rules).reversed(), keys, sources: &self.goals }
    }

    /// The best of the states at `cell` that the search may end in, with its key. Among ties, it is one
    /// from which the mover sets off forward.
    fn best_state(&self, tracer: &Tracer<impl Keys>, cell: Cell) -> Option<(State, u128)> {
        let states = tracer.moves.end_facing().iter().map(|heading| State { cell, heading });
        let reached = states.filter_map(|state| Some((state, tracer.keys.key(state)?)));
        let sets_off_backward = |state, key| {
            let step = || tracer.step_before(state, key);
            tracer.moves.can_reverse() && step().is_some_and(|step| step.run.gear == Gear::Backward)
        };
        let least = reached.clone().map(|(_, key)| key).min();
        let is_wanted =
            |&key: &u128| self.within.is_infinite() || tracer.keys.value(key) <= self.within;
        let least = least.filter(is_wanted)?;
        reached
            .filter(|&(_, key)| key == least)
            .min_by_key(|&(state, key)| sets_off_backward(state, key))
    }
}
