//! The way from a query to the solver, for one thread.

use crate::geometry::{Budget, Cell, Error, ErrorKind, Result, Setting, message};
use crate::map::CellMap;
use crate::model::{Call, Query, Role, Route, Rules};
use crate::search::{FieldTask, Indexes, Scratch, Solver, Task};

#[derive(Default)]
pub(super) struct Worker {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    pub(super) scratch: Scratch,
}

/// A map, and indexes that were built for it.
pub(super) type Indexed<'a> = (&'a CellMap, &'a Indexes);

impl Worker {
    pub(super) fn route(
        &mut self,
        (map, indexes): Indexed,
        query: &Query,
        budget: &mut Budget,
    ) -> Result<Option<Route>> {
        let rules = Rules::for_route(query)?.on(map)?;
        self.solve((map, indexes), query, rules, budget, |solver, task| {
            if !query.needs_finishing(&rules) {
                return search(solver, task, query);
            }
            let route = search(solver, task, query)?;
            route.map(|route| query.finish(route, (map, &rules), solver.budget)).transpose()
        })
    }

    pub(super) fn tradeoffs(
        &mut self,
        (map, indexes): Indexed,
        query: &Query,
        budget: &mut Budget,
    ) -> Result<Vec<Route>> {
        let rules = Rules::for_call(query, Call::Tradeoffs)?.on(map)?;
        self.solve((map, indexes), query, rules, budget, |solver, task| {
            let routes = solver.tradeoffs(task)?.into_iter();
            routes.map(|route| query.finish(route, (map, &rules), solver.budget)).collect()
        })
    }

    /// Has `call` search outward from the query's starts or goals.
    pub(super) fn field<T>(
        &mut self,
        (map, indexes): Indexed,
        (kind, query): (Call, &Query),
        budget: &mut Budget,
        call: impl FnOnce(&mut Solver, &FieldTask) -> Result<T>,
    ) -> Result<T> {
        let rules = Rules::for_call(query, kind)?.on(map)?;
        let backward = kind != Call::Reachable && !query.names(Role::Start);
        if !backward && query.names(Role::Goal) {
            let cause =
                message!["field takes ", Setting("start"), " or ", Setting("goal"), ", not both"];
            return Err(Error::new(ErrorKind::Conflict, cause));
        }
        let role = if backward { Role::Goal } else { Role::Start };
        query.place_ends(map, role, &mut self.starts, budget)?;
        let within = query.highest_wanted();
        let task = FieldTask { map, rules, sources: &self.starts, backward, within };
        with_solver(&mut self.scratch, indexes, budget, |solver| call(solver, &task))
    }

    #[inline]
    fn solve<T>(
        &mut self,
        (map, indexes): Indexed,
        query: &Query,
        rules: Rules,
        budget: &mut Budget,
        call: impl FnOnce(&mut Solver, &Task) -> Result<T>,
    ) -> Result<T> {
        query.place_ends(map, Role::Start, &mut self.starts, budget)?;
        query.place_ends(map, Role::Goal, &mut self.goals, budget)?;
        let task = Task::new(map, rules, &self.starts, &self.goals);
        with_solver(&mut self.scratch, indexes, budget, |solver| call(solver, &task))
    }
}

/// The best route through the query's stops, to its goals, or as near to them as can be.
#[inline]
fn search(solver: &mut Solver, task: &Task, query: &Query) -> Result<Option<Route>> {
    if !query.stops().is_empty() {
        let stops = query.place_stops(task.map, (Role::Stop, query.stops()), solver.budget)?;
        solver.tour(task, &stops, query.any_order)
    } else if query.seeks_closest() {
        solver.closest(task)
    } else {
        solver.route(task)
    }
}

/// Runs `call`. If memory runs out, the scratch gives its own back, so that the program can go on.
#[inline]
pub(super) fn with_solver<T>(
    scratch: &mut Scratch,
    indexes: &Indexes,
    budget: &mut Budget,
    call: impl FnOnce(&mut Solver) -> Result<T>,
) -> Result<T> {
    let answer = call(&mut Solver { scratch, indexes, budget });
    if answer.as_ref().is_err_and(|error| error.kind() == ErrorKind::OutOfMemory) {
        scratch.release();
    }
    answer
}
