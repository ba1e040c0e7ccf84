//! A grid that threads share. A search takes a snapshot, so it never waits for another or sees half
//! an edit. An edit works in place, unless a snapshot is in use: then it copies the grid first.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use rookpath::frontend::hints;
use rookpath::read::Values;
use rookpath::{Error, ErrorKind, Grid, Query, Router};

use crate::errors::{OrRaise, ensure_headroom, exception, spelled};
use crate::interrupt::interruptible;
use crate::router::with_router;

#[derive(Clone)]
pub struct Snapshot {
    pub grid: Grid,
    /// What a reader took the map's numbers to mean, until cells are blocked by other means.
    pub guessed_values: Option<Values>,
    /// How often its cells have been edited.
    edits: u64,
}

impl Snapshot {
    pub fn new(grid: Grid, guessed_values: Option<Values>) -> Self {
        Self { grid, guessed_values, edits: 0 }
    }

    pub fn exception(&self, error: &Error, before: &str) -> PyErr {
        let (ErrorKind::Blocked { .. }, Some(guess)) = (error.kind(), self.guessed_values) else {
            return exception(error, before, "");
        };
        exception(error, before, &format!("; {}", spelled(&hints::other_values(guess))))
    }

    pub fn explain<T>(&self, result: Result<T, Error>) -> PyResult<T> {
        result.map_err(|error| self.exception(&error, ""))
    }
}

pub struct Shared(Mutex<Arc<Snapshot>>);

impl Shared {
    pub fn new(snapshot: impl Into<Arc<Snapshot>>) -> Self {
        Self(Mutex::new(snapshot.into()))
    }

    pub fn snapshot(&self, py: Python<'_>) -> Arc<Snapshot> {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Runs `change`, which must not call Python, while holding the GIL.
    pub fn edit<T>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut Snapshot) -> Result<T, Error>,
    ) -> PyResult<T> {
        let mut current = self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        if Arc::get_mut(&mut current).is_none() {
            ensure_headroom()?;
            // `make_mut` would copy it too, but abort if memory ran out.
            *current =
                Arc::new(Snapshot { grid: current.grid.try_clone().or_raise()?, ..**current });
        }
        change(Arc::make_mut(&mut current)).or_raise()
    }

    /// As [`Self::edit`], for a change to cells.
    pub fn edit_cells(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut Grid) -> Result<(), Error>,
    ) -> PyResult<()> {
        self.edit(py, |snapshot| {
            change(&mut snapshot.grid)?;
            (snapshot.guessed_values, snapshot.edits) = (None, snapshot.edits + 1);
            Ok(())
        })
    }

    /// No lock is held while the indexes are built, so other threads and signal handlers can use the
    /// grid. If they change its cells, that drops the indexes as it would have afterwards.
    ///
    /// Returns whether the grid is now fully prepared for the query.
    pub fn prepare(&self, py: Python<'_>, query: &Query, full: bool) -> PyResult<bool> {
        let before = self.snapshot(py);
        let edits = before.edits;
        let built = interruptible(py, move || {
            let build = if full { Router::full_preparation } else { Router::preparation };
            with_router(|router| build(router, &before.grid, query)).or_raise()
        })?;
        self.edit(py, |snapshot| Ok(snapshot.edits == edits && built.add_to(&mut snapshot.grid)))
    }
}
