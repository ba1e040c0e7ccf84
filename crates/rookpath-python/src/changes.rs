//! Fitting a grid to a mover: new grids, and edits to lanes, walls and weights.

use std::path::PathBuf;

use pyo3::prelude::*;
use rookpath::frontend::{Units, bulk, hints};
use rookpath::read::Mask;
use rookpath::{Cell, Grid, Message};

use crate::errors::{OrRaise, ensure_headroom, spelled};
use crate::grid::PyGrid;
use crate::options::{Any, Given};
use crate::shared::{Shared, Snapshot};

/// A new grid, and notes on it.
type Fitted = PyResult<(PyGrid, Vec<String>)>;

fn fitted<Notes: IntoIterator<Item = Message> + Send>(
    this: &PyGrid,
    py: Python<'_>,
    fit: impl FnOnce(&Grid) -> rookpath::Result<(Grid, Notes)> + Send,
) -> Fitted {
    ensure_headroom()?;
    let snapshot = this.0.snapshot(py);
    let (grid, notes) = py.detach(|| fit(&snapshot.grid)).or_raise()?;
    let fitted = Snapshot::new(grid, snapshot.guessed_values);
    Ok((PyGrid(Shared::new(fitted)), notes.into_iter().map(|note| spelled(&note)).collect()))
}

/// For a change that reaches a `radius` from the walls, which the library calls `option`.
fn near_walls(
    this: &PyGrid,
    (option, radius): (&'static str, Any),
    change: impl FnOnce(&Grid, f64) -> rookpath::Result<Grid> + Send,
) -> Fitted {
    let (py, radius) = (radius.py(), Given("radius", radius).number()?);
    fitted(this, py, |grid| {
        Ok((change(grid, radius)?, hints::small_radius(grid, (option, radius), Units::Cells)))
    })
}

fn masked(
    this: &PyGrid,
    py: Python<'_>,
    (option, path): (&'static str, PathBuf),
    apply: fn(&Grid, &Mask) -> rookpath::Result<Grid>,
) -> Fitted {
    this.metres(py)?;
    fitted(this, py, |grid| {
        let mask = Mask::load(path)?;
        let masked = apply(grid, &mask)?;
        let idle = hints::idle_mask(option, grid, &masked);
        Ok((masked, [mask.notes(), idle.as_slice()].concat()))
    })
}

#[pyfunction]
pub fn with_clearance(this: &PyGrid, radius: Any, shape: Any) -> Fitted {
    let shape = Given("shape", shape).choice()?;
    near_walls(this, ("clearance", radius), |grid, radius| grid.with_clearance(radius, shape))
}

#[pyfunction]
pub fn with_wall_cost(this: &PyGrid, cost: Any, radius: Any) -> Fitted {
    let cost = Given("cost", cost).number()?;
    near_walls(this, ("wall_range", radius), |grid, radius| grid.with_wall_cost(cost, radius))
}

#[pyfunction]
pub fn with_turn_clearance(this: &PyGrid, radius: Any) -> Fitted {
    near_walls(this, ("turn_clearance", radius), Grid::with_turn_clearance)
}

#[pyfunction]
pub fn with_size(this: &PyGrid, size: Any) -> Fitted {
    let (py, size) = (size.py(), Given("size", size).count()?);
    fitted(this, py, |grid| Ok((grid.with_size(size)?, [])))
}

#[pyfunction]
pub fn with_keep_out(this: &PyGrid, py: Python<'_>, path: PathBuf) -> Fitted {
    masked(this, py, ("keep_out", path), Grid::with_keep_out)
}

#[pyfunction]
pub fn with_speed_mask(this: &PyGrid, py: Python<'_>, path: PathBuf) -> Fitted {
    masked(this, py, ("speed_mask", path), Grid::with_speed_mask)
}

/// Whatever is wrong with such an `edit` is wrong for the first cell, so an error changes nothing.
fn edit_each(
    this: &PyGrid,
    cells: &Any,
    edit: impl Fn(&mut Grid, Cell) -> rookpath::Result<()>,
) -> PyResult<()> {
    let (py, cells) = (cells.py(), this.cells("cells", cells)?);
    this.0.edit_cells(py, |grid| cells.iter().try_for_each(|&cell| edit(grid, cell)))
}

#[pyfunction]
pub fn set_turns(this: &PyGrid, cells: &Any, allowed: bool) -> PyResult<()> {
    edit_each(this, cells, if allowed { Grid::allow_turns } else { Grid::forbid_turns })
}

#[pyfunction]
pub fn set_exits(this: &PyGrid, cells: &Any, headings: Any, open: bool) -> PyResult<()> {
    let headings = Given("headings", headings).headings()?;
    let edit = if open { Grid::open_exits } else { Grid::close_exits };
    edit_each(this, cells, |grid, cell| edit(grid, cell, headings))
}

#[pyfunction]
pub fn one_way(this: &PyGrid, cells: &Any, heading: Any) -> PyResult<()> {
    let heading = Given("heading", heading).choice()?;
    edit_each(this, cells, |grid, cell| grid.one_way(cell, heading))
}

#[pyfunction]
pub fn add_thin_walls(this: &PyGrid, cells: &Any, side: Any) -> PyResult<()> {
    let side = Given("side", side).choice()?;
    edit_each(this, cells, |grid, cell| grid.add_thin_wall(cell, side))
}

#[pyfunction]
pub fn scale_weights(this: &PyGrid, cells: &Any, factor: Any) -> PyResult<()> {
    let (py, cells) = (cells.py(), this.cells("cells", cells)?);
    let factor = Given("factor", factor).number()?;
    this.0.edit_cells(py, |grid| bulk::scale_weights(grid, cells, factor))
}
