//! The searches. Each converts its arguments, takes a snapshot of the grid and releases the GIL.

use std::sync::Arc;

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use rookpath::Query;

use crate::errors::reserved;
use crate::grid::{Floats, PyGrid, shape};
use crate::many::{self, Pairs};
use crate::options::{self, Any, Given, Options};
use crate::positions;
use crate::route::{PyRoute, PyRoutes};
use crate::scratch::with_router;
use crate::site::{Site, cell_count};

fn ask(this: &PyGrid, ends: [Option<Any>; 2], options: &Options) -> PyResult<(Arc<Site>, Query)> {
    let (query, site) = (options::query(options)?, this.0.snapshot(options.py()));
    let [start, goal] = ends;
    let cells = |name, given: Option<Any>| {
        given.map(|given| positions::cells(&site.grid, name, &given)).transpose()
    };
    let query = cells("start", start)?.into_iter().fold(query, Query::starts);
    let query = cells("goal", goal)?.into_iter().fold(query, Query::goals);
    Ok((site, query))
}

fn pairs(
    this: &PyGrid,
    starts: &Any,
    goals: &Any,
    options: &Options,
    first: usize,
) -> PyResult<Pairs> {
    let (starts, goals) = (this.cells("starts", starts)?, this.cells("goals", goals)?);
    Pairs::new(starts, goals, options::query(options)?, first)
}

#[pyfunction]
pub fn route(
    this: &PyGrid,
    start: Option<Any>,
    goal: Option<Any>,
    options: &Options,
) -> PyResult<Option<PyRoute>> {
    let (site, query) = ask(this, [start, goal], options)?;
    let route = options.py().detach(|| with_router(|router| router.route(&site.grid, &query)));
    Ok(site.explain(route)?.map(PyRoute))
}

#[pyfunction]
pub fn tradeoffs(
    this: &PyGrid,
    start: Option<Any>,
    goal: Option<Any>,
    options: &Options,
) -> PyResult<Vec<PyRoute>> {
    let (site, query) = ask(this, [start, goal], options)?;
    let routes = options.py().detach(|| with_router(|router| router.tradeoffs(&site.grid, &query)));
    Ok(site.explain(routes)?.into_iter().map(PyRoute).collect())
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
    let (site, query) = ask(this, [start, goal], options)?;
    let (per_heading, grid) = (Given("per_heading", per_heading).flag()?, &site.grid);
    let values = options.py().detach(|| {
        let fields = if per_heading {
            site.explain(grid.fields_by_heading(&query))?.into_iter().map(|(_, f)| f).collect()
        } else {
            vec![site.explain(grid.field(&query))?]
        };
        let mut values = reserved(fields.len() * cell_count(grid))?;
        for field in fields {
            field.values().for_each(|value| values.push(value));
        }
        PyResult::Ok(values)
    })?;
    let (layers, [rows, columns]) = (values.len() / cell_count(grid), shape(grid));
    PyArray1::from_vec(options.py(), values).reshape([layers, rows, columns])
}

/// Raises what `batch` would raise before its first search, or returns the number of pairs.
#[pyfunction]
pub fn check_batch(this: &PyGrid, starts: &Any, goals: &Any, options: &Options) -> PyResult<usize> {
    let (site, pairs) = (this.0.snapshot(options.py()), pairs(this, starts, goals, options, 0)?);
    options.py().detach(|| pairs.check(&site)).map(|()| pairs.len())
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
    let (site, pairs) =
        (this.0.snapshot(options.py()), pairs(this, starts, goals, options, first)?);
    let threads = Given("threads", threads).count()? as usize;
    options.py().detach(|| pairs.routes(&site, threads)).map(PyRoutes)
}

#[pyfunction]
pub fn matrix<'py>(
    this: &PyGrid,
    points: &Any,
    targets: &Any,
    threads: Any,
    options: &Options<'py>,
) -> PyResult<Floats<'py>> {
    let (from, to) = (this.cells("points", points)?, this.cells("targets", targets)?);
    let (py, threads) = (options.py(), Given("threads", threads).count()? as usize);
    let (site, query) = (this.0.snapshot(py), options::query(options)?);
    let values = py.detach(|| many::matrix(&site, [&from, &to], &query, threads))?;
    PyArray1::from_vec(py, values).reshape([from.len(), to.len()])
}
