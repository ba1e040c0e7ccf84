//! Pictures of a grid and of routes on it.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use rookpath::draw::Picture;

use crate::errors::OrRaise;
use crate::grid::PyGrid;
use crate::options::{Any, Given};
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
    routes.iter().try_for_each(|route| route.get().check_is_on(grid))?;
    let routes = routes.iter().map(|route| &route.get().0);
    layout.iter().try_for_each(|layout| layout.get().check_is_on(grid))?;
    let layout = layout.iter().map(|layout| &layout.get().0);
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
