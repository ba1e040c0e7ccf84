//! Results.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use rookpath::Route;
use rookpath::frontend::{codec, memory};

use crate::errors::{OrRaise, collected, of_pickle, reserved};
use crate::positions::{self, CellArray};

#[pyclass(frozen, name = "Route", module = "rookpath._core")]
pub struct PyRoute(pub Route);

#[pymethods]
impl PyRoute {
    #[staticmethod]
    fn decode(data: &[u8]) -> PyResult<Self> {
        codec::decode_route(data).map(Self).map_err(of_pickle)
    }

    fn encode<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        bytes(py, &codec::encode_routes([Some(&self.0)].into_iter()).or_raise()?)
    }

    #[getter]
    fn status(&self) -> String {
        self.0.status().to_string()
    }

    #[getter]
    fn turns(&self) -> u64 {
        self.0.turns()
    }

    #[getter]
    fn steps(&self) -> u64 {
        self.0.steps()
    }

    #[getter]
    fn length(&self) -> f64 {
        self.0.length()
    }

    #[getter]
    fn cost(&self) -> f64 {
        self.0.cost()
    }

    #[getter]
    fn time(&self) -> Option<f64> {
        self.0.time()
    }

    #[getter]
    fn stops(&self) -> PyResult<Vec<usize>> {
        collected(self.0.stops().count(), self.0.stops())
    }

    #[getter]
    fn ends(&self) -> ((u32, u32), (u32, u32)) {
        (positions::pair(self.0.start()), positions::pair(self.0.end()))
    }

    #[getter]
    fn headings(&self) -> (String, String) {
        (self.0.start_heading().to_string(), self.0.end_heading().to_string())
    }

    #[getter]
    fn commands<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        /// A run and a U-turn on eight headings, in a string that doubles as it grows.
        const MOST_BYTES_PER_RUN: usize = 2 * "F65535 R R R R ".len();
        /// The commands of fewer runs fit the room that is always kept free.
        const MANY_RUNS: usize = 1000;
        let runs_and_stops = self.0.waypoints().len() + self.0.stops().count();
        if runs_and_stops > MANY_RUNS {
            memory::ensure_room(runs_and_stops * MOST_BYTES_PER_RUN).or_raise()?;
        }
        string(py, &self.0.commands())
    }

    #[getter]
    fn waypoints<'py>(&self, py: Python<'py>) -> PyResult<CellArray<'py>> {
        positions::array(py, self.0.waypoints().len(), self.0.waypoints().iter().copied())
    }

    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<CellArray<'py>> {
        positions::array(py, self.0.steps() as usize + 1, self.0.cells())
    }
}

#[pyclass(frozen, name = "Routes", module = "rookpath._core")]
pub struct PyRoutes(pub Vec<Option<Route>>);

type Measures<'py> = PyResult<Bound<'py, PyArray1<f64>>>;

impl PyRoutes {
    fn measure<'py>(&self, py: Python<'py>, of: fn(&Route) -> f64) -> Measures<'py> {
        let values = self.0.iter().map(|route| route.as_ref().map_or(f64::INFINITY, of));
        Ok(PyArray1::from_vec(py, collected(self.0.len(), values)?))
    }
}

#[pymethods]
impl PyRoutes {
    #[staticmethod]
    fn decode(py: Python<'_>, data: &[u8]) -> PyResult<Self> {
        py.detach(|| codec::decode_routes(data)).map(Self).map_err(of_pickle)
    }

    #[staticmethod]
    fn join(parts: Vec<Py<Self>>) -> PyResult<Self> {
        let mut routes = reserved(parts.iter().map(|part| part.get().0.len()).sum())?;
        for route in parts.iter().flat_map(|part| &part.get().0) {
            routes.push(copied(route)?);
        }
        Ok(Self(routes))
    }

    fn pick(&self, indices: PyReadonlyArray1<isize>) -> PyResult<Self> {
        let indices = indices.as_array();
        let mut routes = reserved(indices.len())?;
        for &index in indices {
            routes.push(self.get(index as usize)?.map(|route| route.0));
        }
        Ok(Self(routes))
    }

    fn encode<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        bytes(
            py,
            &py.detach(|| codec::encode_routes(self.0.iter().map(Option::as_ref))).or_raise()?,
        )
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn get(&self, index: usize) -> PyResult<Option<PyRoute>> {
        Ok(copied(self.0.get(index).ok_or_else(|| PyIndexError::new_err(index))?)?.map(PyRoute))
    }

    fn turns<'py>(&self, py: Python<'py>) -> Measures<'py> {
        self.measure(py, |route| route.turns() as f64)
    }

    fn steps<'py>(&self, py: Python<'py>) -> Measures<'py> {
        self.measure(py, |route| route.steps() as f64)
    }

    fn length<'py>(&self, py: Python<'py>) -> Measures<'py> {
        self.measure(py, Route::length)
    }

    fn cost<'py>(&self, py: Python<'py>) -> Measures<'py> {
        self.measure(py, Route::cost)
    }

    /// `None` if the routes have none.
    fn time<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray1<f64>>>> {
        let is_timed = self.0.iter().flatten().all(|route| route.time().is_some());
        is_timed
            .then(|| self.measure(py, |route| route.time().unwrap_or(f64::INFINITY)))
            .transpose()
    }
}

pub fn copied(route: &Option<Route>) -> PyResult<Option<Route>> {
    route.as_ref().map(Route::try_clone).transpose().or_raise()
}

/// Unlike `PyString::new`, this does not panic when memory runs out.
pub fn string<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyString>> {
    PyString::from_bytes(py, text.as_bytes())
}

/// Unlike `PyBytes::new`, this does not panic when memory runs out.
pub fn bytes<'py>(py: Python<'py>, data: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, data.len(), |room| {
        room.copy_from_slice(data);
        Ok(())
    })
}
