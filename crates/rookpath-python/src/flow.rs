//! Flows, and the movers that follow them.

use std::borrow::Borrow;
use std::sync::Arc;

use numpy::PyArray1;
use pyo3::prelude::*;
use rookpath::{Cell, Flow, Grid, Heading};

use crate::errors::ensure_headroom;
use crate::grid::PyGrid;
use crate::headings;
use crate::interrupt::{interruptible, is_interrupted};
use crate::options::{Any, Given, Options};
use crate::positions::{self, CellArray};
use crate::route::PyRoute;
use crate::router::with_router;
use crate::searches::ask;
use crate::shared::Snapshot;

/// Well under a millisecond's worth.
const MOVERS_PER_SIGNAL_CHECK: usize = 1024;

/// A snapshot as the grid that a flow keeps.
struct Kept(Arc<Snapshot>);

impl Borrow<Grid> for Kept {
    fn borrow(&self) -> &Grid {
        &self.0.grid
    }
}

#[pyclass(frozen, name = "Flow", module = "rookpath._core")]
pub struct PyFlow {
    flow: Flow<Kept>,
    snapshot: Arc<Snapshot>,
}

#[pyfunction]
pub fn flow(this: &PyGrid, goal: Option<Any>, options: &Options) -> PyResult<PyFlow> {
    let (snapshot, query) = ask(this, [None, goal], options)?;
    let kept = Kept(snapshot.clone());
    let search = || snapshot.explain(with_router(|router| router.flow(kept, &query)));
    Ok(PyFlow { flow: interruptible(options.py(), search)?, snapshot })
}

#[pymethods]
impl PyFlow {
    /// `start` is one position.
    fn route(&self, start: &Any, facing: Option<Any>) -> PyResult<Option<PyRoute>> {
        ensure_headroom()?;
        let cell = positions::cells(&self.snapshot.grid, "start", start)?[0];
        let facing = facing.map(|given| Given("facing", given).headings()).transpose()?;
        let route = start.py().detach(|| self.flow.route(cell, facing));
        Ok(self.snapshot.explain(route)?.map(PyRoute))
    }

    /// The movers' cells, and their headings as [`headings::code_points`].
    fn next<'py>(
        &self,
        cells: &Any<'py>,
        facing: &Any<'py>,
    ) -> PyResult<(CellArray<'py>, Bound<'py, PyArray1<u32>>)> {
        ensure_headroom()?;
        let (py, mut cells) = (cells.py(), positions::cells(&self.snapshot.grid, "cells", cells)?);
        let mut facing = headings::one_for_each("facing", facing, cells.len())?;
        interruptible(py, || self.advance(&mut cells, &mut facing))?;
        let cells = positions::array(py, cells.len(), cells.into_iter())?;
        Ok((cells, headings::code_points(py, &facing)?))
    }
}

impl PyFlow {
    /// Moves each mover that has a next step. It is cut short on Ctrl-C.
    fn advance(&self, cells: &mut [Cell], facing: &mut [Option<Heading>]) -> PyResult<()> {
        let several = cells.len() > 1;
        for (number, (cell, heading)) in cells.iter_mut().zip(facing).enumerate() {
            if number % MOVERS_PER_SIGNAL_CHECK == 0 && is_interrupted(0) {
                break;
            }
            let step = self.flow.next(*cell, *heading).map_err(|error| {
                let mover = if several { format!("mover {number}: ") } else { String::new() };
                self.snapshot.exception(&error, &mover)
            })?;
            if let Some((next, toward)) = step {
                (*cell, *heading) = (next, Some(toward));
            }
        }
        Ok(())
    }
}
