//! A grid that threads share. A search takes a snapshot, so it never waits for another or sees half
//! an edit. An edit works in place, unless a snapshot is in use: then it copies the grid first.

use std::hint::black_box;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use rookpath::read::Values;
use rookpath::{Cell, Error, ErrorKind, Grid, Terrain};

use crate::errors::{OrRaise, exception, reserved};

#[derive(Clone)]
pub struct Site {
    pub grid: Grid,
    /// What a reader took the map's numbers to mean, until cells are blocked by other means.
    pub guessed_values: Option<Values>,
}

impl Site {
    pub fn exception(&self, error: &Error, before: &str) -> PyErr {
        let (ErrorKind::Blocked { .. }, Some(guess)) = (error.kind(), self.guessed_values) else {
            return exception(error, before, "");
        };
        let other = if guess == Values::Walls { Values::Weights } else { Values::Walls };
        let hint = format!(
            "; the map's numbers were taken as {guess}, and if that is wrong, \
             read it with `values='{other}'`"
        );
        exception(error, before, &hint)
    }

    pub fn explain<T>(&self, result: Result<T, Error>) -> PyResult<T> {
        result.map_err(|error| self.exception(&error, ""))
    }
}

pub struct Shared(Mutex<Arc<Site>>);

impl Shared {
    pub fn new(site: impl Into<Arc<Site>>) -> Self {
        Self(Mutex::new(site.into()))
    }

    pub fn snapshot(&self, py: Python<'_>) -> Arc<Site> {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Runs `change`, which must not call Python, while holding the GIL.
    pub fn edit<T>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut Site) -> Result<T, Error>,
    ) -> PyResult<T> {
        alter(self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner), change)
    }

    /// As [`Self::edit`], for a change that is slow enough to release the GIL.
    pub fn edit_detached(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut Site) -> Result<(), Error> + Send,
    ) -> PyResult<()> {
        py.detach(|| alter(self.0.lock().unwrap_or_else(PoisonError::into_inner), change))
    }
}

fn alter<T>(
    mut site: MutexGuard<'_, Arc<Site>>,
    change: impl FnOnce(&mut Site) -> Result<T, Error>,
) -> PyResult<T> {
    if Arc::strong_count(&site) > 1 {
        // Cloning aborts if memory runs out, so first see that there is room for planes and weights.
        let cells = cell_count(&site.grid);
        black_box(reserved::<u8>(cells / 2 + if site.grid.is_weighted() { 4 * cells } else { 0 })?);
    }
    change(Arc::make_mut(&mut site)).or_raise()
}

pub fn cell_count(grid: &Grid) -> usize {
    grid.width() as usize * grid.height() as usize
}

/// What each cell holds, in reading order.
pub fn terrains(grid: &Grid) -> impl Iterator<Item = Terrain> {
    let row = move |y| (0..grid.width()).filter_map(move |x| grid.terrain(Cell::new(x, y)));
    (0..grid.height()).flat_map(row)
}
