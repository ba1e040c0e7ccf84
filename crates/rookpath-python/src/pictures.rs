//! Pictures of a grid and of routes on it.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use rookpath::draw::Picture;
use rookpath::frontend::{Units, pictures, with_goals, with_starts};
use rookpath::{Query, Route};

use crate::errors::{OptionError, OrRaise};
use crate::grid::PyGrid;
use crate::options::{Any, Given, Options};
use crate::positions::check_on;
use crate::route::{PyRoute, bytes, string};
use crate::searches::{Places, ask_via, find_route};
use crate::wires::PyLayout;

/// The start, the goal, the stops and the options of a search.
type Question<'py> = (Option<Any<'py>>, Option<Any<'py>>, Option<Places<'py>>, Options<'py>);
/// Some routes, perhaps a layout, and perhaps a search that found no route.
type Shown<'py> = (Vec<Py<PyRoute>>, Option<Py<PyLayout>>, Option<Question<'py>>);

/// The query of a search that found no route. Where the caller has not said which that was, and it cannot have
/// been the one between the map's markers, the query has no ends.
fn failed_query(this: &PyGrid, (start, goal, via, options): Question) -> PyResult<Query> {
    let is_stated = start.is_some() || goal.is_some() || !options.is_empty();
    let (snapshot, query) = ask_via(this, [start, goal], via, &options)?;
    match find_route(options.py(), &snapshot, &query) {
        Ok(None) => Ok(query),
        Ok(Some(_)) if is_stated => Err(OptionError::new_err(
            "`draw` got no route, but the search that it was given has one",
        )),
        Err(error) if is_stated || !error.is_instance_of::<PyValueError>(options.py()) => {
            Err(error)
        }
        _ => Ok(with_goals(with_starts(query, Vec::new()), Vec::new())),
    }
}

fn picture<T: Send>(
    this: &PyGrid,
    (routes, layout, unanswered): Shown,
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
    let query = unanswered.map(|question| failed_query(this, question)).transpose()?;
    let units = grid.frame().map_or(Units::Cells, Units::Metres);
    let picture = pictures::of_grid(grid, units).scale(units.scale()).title(&title);
    let picture = query.iter().fold(layout.fold(picture, Picture::layout), Picture::no_route);
    py.detach(|| render(routes.fold(picture, Picture::route))).or_raise()
}

#[pyfunction]
pub fn svg<'py>(this: &PyGrid, shown: Shown, title: Any<'py>) -> PyResult<Bound<'py, PyString>> {
    string(title.py(), &picture(this, shown, title, |picture| picture.svg())?)
}

#[pyfunction]
pub fn png<'py>(this: &PyGrid, shown: Shown, title: Any<'py>) -> PyResult<Bound<'py, PyBytes>> {
    bytes(title.py(), &picture(this, shown, title, |picture| picture.png())?)
}

#[pyfunction]
pub fn text<'py>(this: &PyGrid, shown: Shown, title: Any<'py>) -> PyResult<Bound<'py, PyString>> {
    string(title.py(), &picture(this, shown, title, |picture| picture.try_text())?)
}
