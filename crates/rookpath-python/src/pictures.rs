//! Pictures of a grid and of routes on it.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use rookpath::draw::Picture;

use crate::errors::OrRaise;
use crate::grid::PyGrid;
use crate::options::{Any, Given};
use crate::route::{PyRoute, bytes, string};

fn picture<T: Send>(
    this: &PyGrid,
    routes: &[Py<PyRoute>],
    title: Any,
    render: fn(Picture) -> rookpath::Result<T>,
) -> PyResult<T> {
    let (py, title) = (title.py(), Given("title", title));
    let title = title.text()?;
    let grid = &this.0.snapshot(py).grid;
    routes.iter().try_for_each(|route| route.get().check_is_on(grid))?;
    let routes = routes.iter().map(|route| &route.get().0);
    py.detach(|| render(routes.fold(Picture::new(grid).title(&title), Picture::route))).or_raise()
}

#[pyfunction]
pub fn svg<'py>(
    this: &PyGrid,
    routes: Vec<Py<PyRoute>>,
    title: Any<'py>,
) -> PyResult<Bound<'py, PyString>> {
    string(title.py(), &picture(this, &routes, title, |picture| picture.svg())?)
}

#[pyfunction]
pub fn png<'py>(
    this: &PyGrid,
    routes: Vec<Py<PyRoute>>,
    title: Any<'py>,
) -> PyResult<Bound<'py, PyBytes>> {
    bytes(title.py(), &picture(this, &routes, title, |picture| picture.png())?)
}

#[pyfunction]
pub fn text<'py>(
    this: &PyGrid,
    routes: Vec<Py<PyRoute>>,
    title: Any<'py>,
) -> PyResult<Bound<'py, PyString>> {
    string(title.py(), &picture(this, &routes, title, |picture| picture.try_text())?)
}
