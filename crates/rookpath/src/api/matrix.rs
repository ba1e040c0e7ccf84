//! The first measure between every pair of some points.

use super::stages::Stages;
use super::worker::with_solver;
use crate::geometry::{Budget, Cell, Result, Watcher, memory};
use crate::model::{Call, Query, Role, Rules};
use crate::search::FieldTask;

pub(super) fn matrix(
    stages: &mut Stages,
    [from, to]: [&[Cell]; 2],
    query: &Query,
    watcher: Option<&dyn Watcher>,
) -> Result<Vec<f64>> {
    let (map, budget) = (&stages.grid.map, &mut Budget::new(watcher));
    let rules = Rules::for_call(query, Call::Matrix)?.on(map);
    let (mut from, mut to) = (memory::copied(from)?, memory::copied(to)?);
    query.place(map, Role::Point, &mut from, budget)?;
    query.place(map, Role::Point, &mut to, budget)?;

    // One field serves a whole row, so the side with fewer cells gives the rows.
    let backward = from.len() > to.len();
    let (near, far) = if backward { (&to, &from) } else { (&from, &to) };
    let mut rows = memory::zeroed(near.len().saturating_mul(far.len()))?;
    stages.for_each(
        &mut rows,
        Some(far.len()),
        watcher,
        |worker, (map, indexes), first, row, budget| {
            let sources = &[near[first / far.len()]];
            let task = FieldTask { map, rules, sources, backward, within: f64::INFINITY };
            with_solver(&mut worker.scratch, indexes, budget, |solver| {
                solver.sample(&task, far, row)
            })
        },
    )?;
    if !backward {
        return Ok(rows);
    }
    let mut transposed = memory::with_capacity(rows.len())?;
    for column in 0..far.len() {
        budget.spend(near.len() as u64)?;
        transposed.extend(rows.iter().skip(column).step_by(far.len()));
    }
    Ok(transposed)
}
