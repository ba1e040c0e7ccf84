//! The first measure between every pair of some points.

use super::stages::{INDEX_ROOM, Stages, unless_out_of_memory};
use super::worker::{Indexed, Worker, with_solver};
use crate::geometry::{Budget, Result, Watcher, memory};
use crate::model::{Call, Query, Role, Rules, Stop};
use crate::search::{Buckets, FieldTask, LabelPrices, Target};

/// Putting a point in buckets takes about as long as so many routes from labels.
const LEAST_ROWS: usize = 4;
/// With buckets, a thread takes rows of about so many values at a time.
const VALUES_AT_ONCE: usize = 1 << 14;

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
    fill(stages, ([near, far], backward), rules, &mut rows, watcher)?;
    query.report(&mut rows);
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

/// Fills a row for each of `near`, with the first measure to each of `far`, or if `backward` from each.
fn fill(
    stages: &mut Stages,
    ([near, far], backward): ([&[Target]; 2], bool),
    rules: Rules,
    rows: &mut [f64],
    watcher: Option<&dyn Watcher>,
) -> Result<()> {
    let rules_of = |Target { headings, .. }| match backward {
        true => Rules { end_facing: headings, ..rules },
        false => Rules { facing: headings, ..rules },
    };
    let any_heading = |point: &Target| point.headings == rules.neighbourhood.headings();
    let prices =
        LabelPrices::serving(&rules.without_needless_reversing(), stages.grid.map.traits())
            .filter(|_| near.iter().chain(far).all(any_heading));
    let search = |worker: &mut Worker,
                  (map, indexes): Indexed,
                  first: usize,
                  row: &mut [f64],
                  budget: &mut Budget| {
        let point = near[first / far.len()];
        let task = FieldTask {
            map,
            rules: rules_of(point),
            sources: &[point.cell],
            backward,
            within: f64::INFINITY,
        };
        // Buckets would save nearly all of a row, fields included, so its routes are not counted singly.
        worker.scratch.demand.sought = None;
        let before = budget.spent();
        with_solver(&mut worker.scratch, indexes, budget, |solver| {
            solver.measure_targets(&task, far, row)
        })?;
        worker.scratch.demand.labels += prices.map_or(0, |_| budget.spent() - before);
        Ok(())
    };
    if !rows.is_empty() {
        stages.seek_labels(&rules);
    }
    let (mut done, mut to_bucket, later) = (0, prices, std::mem::take(&mut stages.later_rows));
    while done * far.len() < rows.len() {
        let (waiting, first) = (near.len() - done, done * far.len());
        let count = stages.begin_stage(waiting, waiting + later, watcher)?;
        if let Some(prices) = to_bucket.take_if(|prices| stages.indexes.labels(*prices).is_some())
            && let Some(buckets) = take_buckets(stages, prices, (waiting + later, far), watcher)?
        {
            let measure = |_: &mut Worker,
                           (map, _): Indexed,
                           first: usize,
                           rows: &mut [f64],
                           budget: &mut Budget| {
                let mut rows = rows.chunks_mut(far.len()).zip(&near[first / far.len()..]);
                rows.try_for_each(|(row, point)| buckets.measure(map, point.cell, row, budget))
            };
            stages.run(
                (rows, first),
                Some(VALUES_AT_ONCE.next_multiple_of(far.len())),
                watcher,
                &measure,
            )?;
            stages.buckets = Some(buckets);
            break;
        }
        done += count;
        stages.run((&mut rows[..done * far.len()], first), Some(far.len()), watcher, &search)?;
    }
    Ok(())
}

/// The buckets of `targets`, if the batch has them already or they pay for so many `rows`.
fn take_buckets(
    stages: &mut Stages,
    prices: LabelPrices,
    (rows, targets): (usize, &[Target]),
    watcher: Option<&dyn Watcher>,
) -> Result<Option<Buckets>> {
    let cells = || targets.iter().map(|target| target.cell);
    let kept = stages.buckets.take().filter(|buckets| buckets.are_for(prices, cells()));
    let Some(labels) =
        stages.indexes.labels(prices).filter(|_| kept.is_none() && rows >= LEAST_ROWS)
    else {
        return Ok(kept);
    };
    let cells = memory::collected(targets.len(), cells())?;
    unless_out_of_memory(Buckets::new(
        (&stages.grid.map, labels),
        cells,
        INDEX_ROOM,
        &mut Budget::new(watcher),
    ))
}
