//! Pictures of a grid and of routes on it.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use rookpath::Route;
use rookpath::draw::Picture;

use crate::errors::OrRaise;
use crate::grid::PyGrid;
use crate::options::{Any, Given};
use crate::positions::check_on;
use crate::route::{PyRoute, bytes, string};
use crate::wires::PyLayout;

/// Some routes, and perhaps a layout.
type Shown = (Vec<Py<PyRoute>>, Option<Py<PyLayout>>);

fn picture<T: Send>(
    this: &PyGrid,
    (routes, layout): &Shown,
    title: Any,
    render: fn(Picture) -> rookpath::Result<T>,
) -> PyResult<T> {
    let (py, title) = (title.py(), Given("title", title));
    let title = title.text()?;
    let grid = &this.0.snapshot(py).grid;
    let routes = routes.iter().map(|route| &route.get().0);
    let layout = layout.iter().map(|layout| &layout.get().0);
    let wires = layout.clone().flat_map(|layout| layout.routes().iter().flatten());
    let ends = layout.clone().flat_map(|layout| layout.ends().as_flattened());
    check_on(grid, routes.clone().flat_map(Route::waypoints))?;
    check_on(grid, ends.chain(wires.flat_map(Route::waypoints)))?;
    let picture = layout.fold(Picture::new(grid).title(&title), Picture::layout);
    py.detach(|| render(routes.fold(picture, Picture::route))).or_raise()
}

#[pyfunction]
pub fn svg<'py>(this: &PyGrid, shown: Shown, title: Any<'py>) -> PyResult<Bound<'py, PyString>> {
    string(title.py(), &picture(this, &shown, title, |picture| picture.svg())?)
}

#[pyfunction]
pub fn png<'py>(this: &PyGrid, shown: Shown, title: Any<'py>) -> PyResult<Bound<'py, PyBytes>> {
    bytes(title.py(), &picture(this, &shown, title, |picture| picture.png())?)
}

#[pyfunction]
pub fn text<'py>(this: &PyGrid, shown: Shown, title: Any<'py>) -> PyResult<Bound<'py, PyString>> {
    string(title.py(), &picture(this, &shown, title, |picture| picture.try_text())?)
}
