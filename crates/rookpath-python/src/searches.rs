//! The searches. Each converts its arguments, takes a snapshot of the grid and releases the GIL.

use std::sync::Arc;

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;
use rookpath::frontend::bulk::cell_count;
use rookpath::frontend::{with_goals, with_starts, with_stops};
use rookpath::{Cell, Field, Query, Route, Stop};

use crate::errors::{collected, reserved};
use crate::grid::{Floats, PyGrid, shape};
use crate::headings;
use crate::interrupt::{interruptible, is_interrupted};
use crate::many::{self, Pairs};
use crate::options::{self, Any, Given, Options};
use crate::positions::{self, CellArray};
use crate::route::{PyRoute, PyRoutes};
use crate::router::with_router;
use crate::shared::Snapshot;

/// The grid as it is now, and the query from a start, a goal and the keywords.
pub fn ask(
    this: &PyGrid,
    [start, goal]: [Option<Any>; 2],
    options: &Options,
) -> PyResult<(Arc<Snapshot>, Query)> {
    let (mut query, snapshot) = (options::query(options)?, this.0.snapshot(options.py()));
    if let Some(start) = start {
        query = with_starts(query, positions::cells(&snapshot.grid, "start", &start)?);
    }
    if let Some(goal) = goal {
        query = with_goals(query, positions::cells(&snapshot.grid, "goal", &goal)?);
    }
    Ok((snapshot, query))
}

/// Positions, and perhaps a list with the headings of each.
pub type Places<'py> = (Any<'py>, Option<Bound<'py, PyList>>);

/// The `names` are those of the two arguments.
pub fn stops(this: &PyGrid, names: [&str; 2], (cells, headings): &Places) -> PyResult<Vec<Stop>> {
    headings::stops(&this.cells(names[0], cells)?, names[1], headings.as_ref())
}

/// As [`ask`], with the stops of a route.
pub fn ask_via(
    this: &PyGrid,
    ends: [Option<Any>; 2],
    via: Option<Places>,
    options: &Options,
) -> PyResult<(Arc<Snapshot>, Query)> {
    let (snapshot, mut query) = ask(this, ends, options)?;
    if let Some(via) = via {
        query = with_stops(query, stops(this, ["via", "via_facing"], &via)?);
    }
    Ok((snapshot, query))
}

pub fn find_route(py: Python, snapshot: &Snapshot, query: &Query) -> PyResult<Option<Route>> {
    let search = || snapshot.explain(with_router(|router| router.route(&snapshot.grid, query)));
    interruptible(py, search)
}

fn pairs(
    this: &PyGrid,
    starts: &Any,
    goals: &Any,
    options: &Options,
    first: usize,
) -> PyResult<Pairs> {
    let (starts, goals) = (this.cells("starts", starts)?, this.cells("goals", goals)?);
    Pairs::new(starts, goals, options::batch_query(options)?, first)
}

#[pyfunction]
pub fn route(
    this: &PyGrid,
    start: Option<Any>,
    goal: Option<Any>,
    via: Option<Places>,
    options: &Options,
) -> PyResult<Option<PyRoute>> {
    let (snapshot, query) = ask_via(this, [start, goal], via, options)?;
    Ok(find_route(options.py(), &snapshot, &query)?.map(PyRoute))
}

#[pyfunction]
pub fn tradeoffs(
    this: &PyGrid,
    start: Option<Any>,
    goal: Option<Any>,
    options: &Options,
) -> PyResult<Vec<PyRoute>> {
    let (snapshot, query) = ask(this, [start, goal], options)?;
    let search =
        || snapshot.explain(with_router(|router| router.tradeoffs(&snapshot.grid, &query)));
    let routes = interruptible(options.py(), search)?;
    collected(routes.len(), routes.into_iter().map(PyRoute))
}

/// One layer, or one for each heading.
#[pyfunction]
pub fn field<'py>(
    this: &PyGrid,
    start: Option<Any>,
    goal: Option<Any>,
    per_heading: Any,
    options: &Options<'py>,
) -> PyResult<Bound<'py, PyArray3<f64>>> {
    let (snapshot, query) = ask(this, [start, goal], options)?;
    let (per_heading, grid) = (Given("per_heading", per_heading).flag()?, &snapshot.grid);
    let values = interruptible(options.py(), || {
        let fields = snapshot.explain(with_router(|router| match per_heading {
            true => {
                Ok(router.fields_by_heading(grid, &query)?.into_iter().map(|(_, f)| f).collect())
            }
            false => Ok(vec![router.field(grid, &query)?]),
        }))?;
        values_of(fields, cell_count(grid))
    })?;
    let (layers, [rows, columns]) = (values.len() / cell_count(grid), shape(grid));
    PyArray1::from_vec(options.py(), values).reshape([layers, rows, columns])
}

/// The values of one field after another, each of which has so many `cells`. They are cut short on
/// Ctrl-C, which a large field takes long enough to meet.
fn values_of(fields: Vec<Field>, cells: usize) -> PyResult<Vec<f64>> {
    const ROWS_PER_CHECK: u32 = 16;
    let mut values = reserved(fields.len() * cells)?;
    for field in fields {
        for y in 0..field.height() {
            if y % ROWS_PER_CHECK == 0 && is_interrupted(0) {
                return Ok(values);
            }
            let value = |x| field.get(Cell::new(x, y)).unwrap_or(f64::INFINITY);
            values.extend((0..field.width()).map(value));
        }
    }
    Ok(values)
}

/// The cells of a movement range, and their values.
#[pyfunction]
pub fn reachable<'py>(
    this: &PyGrid,
    start: Option<Any>,
    options: &Options<'py>,
) -> PyResult<(CellArray<'py>, Bound<'py, PyArray1<f64>>)> {
    let (py, (snapshot, query)) = (options.py(), ask(this, [start, None], options)?);
    let search =
        || snapshot.explain(with_router(|router| router.reachable(&snapshot.grid, &query)));
    let range = interruptible(py, search)?;
    let cells = positions::array(py, range.len(), range.iter().map(|&(cell, _)| cell))?;
    let values = collected(range.len(), range.iter().map(|&(_, value)| value))?;
    Ok((cells, PyArray1::from_vec(py, values)))
}

/// Raises what `batch` would raise before its first search, or returns the number of pairs.
#[pyfunction]
pub fn check_batch(this: &PyGrid, starts: &Any, goals: &Any, options: &Options) -> PyResult<usize> {
    let (snapshot, pairs) =
        (this.0.snapshot(options.py()), pairs(this, starts, goals, options, 0)?);
    interruptible(options.py(), || pairs.check(&snapshot)).map(|()| pairs.len())
}

#[pyfunction]
pub fn batch(
    this: &PyGrid,
    starts: &Any,
    goals: &Any,
    threads: Any,
    first: usize,
    options: &Options,
) -> PyResult<PyRoutes> {
    let (snapshot, pairs) =
        (this.0.snapshot(options.py()), pairs(this, starts, goals, options, first)?);
    let threads = Given("threads", threads).count()? as usize;
    interruptible(options.py(), || pairs.routes(&snapshot, threads)).map(PyRoutes)
}

#[pyfunction]
pub fn matrix<'py>(
    this: &PyGrid,
    points: Places,
    targets: Places,
    threads: Any,
    options: &Options<'py>,
) -> PyResult<Floats<'py>> {
    let from = stops(this, ["points", "headings"], &points)?;
    let to = stops(this, ["targets", "target_headings"], &targets)?;
    let (py, threads) = (options.py(), Given("threads", threads).count()? as usize);
    let (snapshot, query) = (this.0.snapshot(py), options::query(options)?);
    let values = interruptible(py, || many::matrix(&snapshot, [&from, &to], &query, threads))?;
    PyArray1::from_vec(py, values).reshape([from.len(), to.len()])
}
