//! Wires, and their layout.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};
use rookpath::frontend::{codec, memory};
use rookpath::{Layout, Wire};

use crate::errors::{OptionError, OrRaise, collected, ensure_headroom, of_pickle, reserved};
use crate::grid::PyGrid;
use crate::interrupt::interruptible;
use crate::options::{self, Given, Options};
use crate::route::{PyRoutes, bytes, copied, string};
use crate::router::with_router;
use crate::searches::{Places, stops};

#[pyfunction]
pub fn wires(
    this: &PyGrid,
    starts: Places,
    goals: Places,
    ids: Option<Bound<'_, PyList>>,
    options: &Options,
) -> PyResult<PyLayout> {
    let starts = stops(this, ["starts", "facing"], &starts)?;
    let goals = stops(this, ["goals", "end_facing"], &goals)?;
    let id_count = ids.as_ref().map_or(starts.len(), |ids| ids.len());
    for (name, count) in [("goals", goals.len()), ("ids", id_count)] {
        if count != starts.len() {
            let wanted = starts.len();
            let cause = format!("`{name}` must have an entry for each start, which makes {wanted}");
            return Err(OptionError::new_err(format!("{cause}, not {count}")));
        }
    }
    let mut wires = reserved(starts.len())?;
    for (index, (start, goal)) in starts.into_iter().zip(goals).enumerate() {
        let mut wire = Wire::between(start, goal);
        if let Some(ids) = &ids {
            let id = Given("ids", ids.get_item(index)?);
            let id = id.text()?;
            memory::ensure_room(id.len()).or_raise()?;
            wire = wire.id(id);
        }
        wires.push(wire);
    }
    let (snapshot, query) = (this.0.snapshot(options.py()), options::query(options)?);
    let lay_out =
        || snapshot.explain(with_router(|router| router.wires(&snapshot.grid, &wires, &query)));
    interruptible(options.py(), lay_out).map(PyLayout)
}

#[pyclass(frozen, name = "Layout", module = "rookpath._core")]
pub struct PyLayout(pub Layout);

#[pymethods]
impl PyLayout {
    #[staticmethod]
    fn decode(data: &[u8]) -> PyResult<Self> {
        codec::decode_layout(data).map(Self).map_err(of_pickle)
    }

    fn encode<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        bytes(py, &codec::encode_layout(&self.0).or_raise()?)
    }

    fn routes(&self) -> PyResult<PyRoutes> {
        let mut routes = reserved(self.0.routes().len())?;
        for route in self.0.routes() {
            routes.push(copied(route)?);
        }
        Ok(PyRoutes(routes))
    }

    fn crossings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let counts = self.0.crossings().iter().map(|&count| count as i64);
        Ok(PyArray1::from_vec(py, collected(counts.len(), counts)?))
    }

    fn ids<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        ensure_headroom()?;
        let ids = PyList::empty(py);
        self.0.ids().iter().try_for_each(|id| ids.append(string(py, id)?)).map(|()| ids)
    }

    fn total(&self) -> f64 {
        self.0.total()
    }
}
