//! The first measure between every pair of some points.

use super::stages::Stages;
use super::worker::with_solver;
use crate::geometry::{Budget, Result, Watcher, memory};
use crate::model::{Call, Query, Role, Rules, Stop};
use crate::search::{FieldTask, Target};

pub(super) fn matrix(
    stages: &mut Stages,
    [from, to]: [&[Stop]; 2],
    query: &Query,
    watcher: Option<&dyn Watcher>,
) -> Result<Vec<f64>> {
    let (map, budget) = (&stages.grid.map, &mut Budget::new(watcher));
    let rules = Rules::for_call(query, Call::Matrix)?.on(map)?;
    let mut placed = |stations: &[Stop], usual| {
        stations.iter().try_for_each(|station| station.check("the point ", rules.neighbourhood))?;
        let stations = query.place_stops(map, (Role::Point, stations), budget)?;
        let target =
            |&Stop { cell, headings }| Target { cell, headings: headings.unwrap_or(usual) };
        memory::collected(stations.len(), stations.iter().map(target))
    };
    let (from, to) = (placed(from, rules.facing)?, placed(to, rules.end_facing)?);

    // One field serves a whole row, so the side with fewer cells gives the rows.
    let backward = from.len() > to.len();
    let (near, far) = if backward { (&to, &from) } else { (&from, &to) };
    let mut rows = memory::zeroed(near.len().saturating_mul(far.len()))?;
    stages.for_each(
        &mut rows,
        Some(far.len()),
        watcher,
        |worker, (map, indexes), first, row, budget| {
            let Target { cell, headings } = near[first / far.len()];
            let rules = match backward {
                true => Rules { end_facing: headings, ..rules },
                false => Rules { facing: headings, ..rules },
            };
            let task = FieldTask { map, rules, sources: &[cell], backward, within: f64::INFINITY };
            with_solver(&mut worker.scratch, indexes, budget, |solver| {
                solver.sample(&task, far, row)
            })?;
            query.report(row);
            Ok(())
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
