//! Making a grid, looking at it and editing it.

use std::path::PathBuf;

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rookpath::frontend::bulk::{self, cell_count, set_weights};
use rookpath::frontend::codec;
use rookpath::read::Map;
use rookpath::{Cell, Frame, Grid};

use crate::errors::{
    MapError, OrRaise, PositionError, collected, ensure_headroom, exception, of_pickle, spelled,
};
use crate::options::{self, Any, Given, Options};
use crate::positions::{self, CellArray};
use crate::route::{PyRoute, bytes};
use crate::shared::{Shared, Snapshot};

pub type Floats<'py> = Bound<'py, PyArray2<f64>>;

#[pyclass(frozen, name = "Grid", module = "rookpath._core")]
pub struct PyGrid(pub Shared);

/// Refuses an oversized array before Python converts it.
#[pyfunction]
pub fn check_shape(rows: usize, columns: usize) -> PyResult<()> {
    let [width, height] = sides(&[rows, columns]);
    Grid::new(width, height).map(drop).or_raise()
}

fn sides(shape: &[usize]) -> [u32; 2] {
    [shape[1], shape[0]].map(|side| side.try_into().unwrap_or(u32::MAX))
}

pub fn shape(grid: &Grid) -> [usize; 2] {
    [grid.height() as usize, grid.width() as usize]
}

impl From<Grid> for PyGrid {
    fn from(grid: Grid) -> Self {
        Self(Shared::new(Snapshot::new(grid, None)))
    }
}

impl PyGrid {
    fn with_notes(map: Map) -> (Self, Vec<String>) {
        let (notes, guessed_values) =
            (map.notes().iter().map(spelled).collect(), map.guessed_values());
        (Self(Shared::new(Snapshot::new(map.into_grid(), guessed_values))), notes)
    }

    /// Edits never change the size, so these cells stay on the grid.
    pub fn cells(&self, name: &str, given: &Any) -> PyResult<Vec<Cell>> {
        positions::cells(&self.0.snapshot(given.py()).grid, name, given)
    }

    pub fn metres(&self, py: Python<'_>) -> PyResult<Frame> {
        self.0.snapshot(py).grid.frame().ok_or_else(|| {
            MapError::new_err(
                "this grid has no resolution; load a ROS .yaml map or an ESRI grid, or call `set_frame`",
            )
        })
    }
}

#[pymethods]
impl PyGrid {
    #[staticmethod]
    fn from_walls(walls: PyReadonlyArray2<bool>) -> PyResult<Self> {
        ensure_headroom()?;
        let [width, height] = sides(walls.shape());
        Grid::from_walls(width, height, walls.as_slice()?).map(Self::from).or_raise()
    }

    #[staticmethod]
    fn from_weights(weights: PyReadonlyArray2<f64>) -> PyResult<Self> {
        ensure_headroom()?;
        let [width, height] = sides(weights.shape());
        Grid::from_weights(width, height, weights.as_slice()?).map(Self::from).or_raise()
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: Any, options: &Options) -> PyResult<(Self, Vec<String>)> {
        let given = Given("text", text);
        let (text, reader) = (given.text()?, options::reader(options)?);
        py.detach(|| reader.parse(&text)).map(Self::with_notes).or_raise()
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf, options: &Options) -> PyResult<(Self, Vec<String>)> {
        let reader = options::reader(options)?;
        py.detach(|| reader.load(path)).map(Self::with_notes).or_raise()
    }

    #[staticmethod]
    fn decode(py: Python<'_>, data: &[u8]) -> PyResult<Self> {
        ensure_headroom()?;
        py.detach(|| codec::decode_grid(data)).map(Self::from).map_err(of_pickle)
    }

    fn encode<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let grid = &self.0.snapshot(py).grid;
        bytes(py, &py.detach(|| codec::encode_grid(grid)).or_raise()?)
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        ensure_headroom().map(|()| Self(Shared::new(self.0.snapshot(py))))
    }

    fn equals(&self, py: Python<'_>, other: &Self) -> bool {
        self.0.snapshot(py).grid == other.0.snapshot(py).grid
    }

    fn shape(&self, py: Python<'_>) -> (usize, usize) {
        shape(&self.0.snapshot(py).grid).into()
    }

    fn free_count(&self, py: Python<'_>) -> u64 {
        self.0.snapshot(py).grid.free_count()
    }

    fn weighted(&self, py: Python<'_>) -> bool {
        self.0.snapshot(py).grid.is_weighted()
    }

    fn count_regions(&self, py: Python<'_>) -> PyResult<u64> {
        let grid = &self.0.snapshot(py).grid;
        py.detach(|| grid.count_regions()).or_raise()
    }

    fn count_closed_steps(&self, py: Python<'_>) -> u64 {
        let grid = &self.0.snapshot(py).grid;
        py.detach(|| grid.count_closed_steps())
    }

    fn count_no_turn_cells(&self, py: Python<'_>) -> u64 {
        self.0.snapshot(py).grid.count_no_turn_cells()
    }

    /// `position` is one.
    fn closed_exits(&self, position: &Any) -> PyResult<Vec<String>> {
        let closed =
            self.0.snapshot(position.py()).grid.closed_exits(self.cells("position", position)?[0]);
        Ok(closed.iter().map(|heading| heading.to_string()).collect())
    }

    /// `position` is one.
    fn allows_turns(&self, position: &Any) -> PyResult<bool> {
        Ok(self.0.snapshot(position.py()).grid.allows_turns(self.cells("position", position)?[0]))
    }

    fn is_free(&self, position: &Any) -> bool {
        let grid = &self.0.snapshot(position.py()).grid;
        let place = positions::coordinates("position", position);
        place.is_ok_and(|(x, y)| grid.cell(x, y).is_ok_and(|cell| grid.is_free(cell)))
    }

    fn markers<'py>(&self, py: Python<'py>) -> PyResult<(CellArray<'py>, CellArray<'py>)> {
        let grid = &self.0.snapshot(py).grid;
        let array = |cells: &[Cell]| positions::array(py, cells.len(), cells.iter().copied());
        Ok((array(grid.starts())?, array(grid.goals())?))
    }

    fn to_walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let grid = &self.0.snapshot(py).grid;
        let walls = bulk::weights(grid).map(f64::is_infinite);
        PyArray1::from_vec(py, collected(cell_count(grid), walls)?).reshape(shape(grid))
    }

    fn to_weights<'py>(&self, py: Python<'py>) -> PyResult<Floats<'py>> {
        let grid = &self.0.snapshot(py).grid;
        let weights = bulk::weights(grid);
        PyArray1::from_vec(py, collected(cell_count(grid), weights)?).reshape(shape(grid))
    }

    /// `weights` is one number, or an array with one for each cell.
    fn set_weights(&self, py: Python<'_>, cells: &Any, weights: Any) -> PyResult<()> {
        let cells = self.cells("cells", cells)?;
        let weights = match weights.extract::<PyReadonlyArray1<f64>>() {
            Ok(each) => collected(each.len(), each.as_array().iter().copied())?,
            Err(_) => vec![Given("weight", weights).number()?],
        };
        self.0.edit_cells(py, |grid| set_weights(grid, &cells, &weights))
    }

    fn block_rectangle(&self, py: Python<'_>, corner: &Any, opposite: &Any) -> PyResult<()> {
        let corner = positions::coordinates("corner", corner)?;
        let opposite = positions::coordinates("opposite", opposite)?;
        self.0.edit_cells(py, |grid| {
            grid.block_rectangle(corner, opposite);
            Ok(())
        })
    }

    fn set_markers(&self, py: Python<'_>, starts: &Any, goals: &Any) -> PyResult<()> {
        let (starts, goals) = (self.cells("starts", starts)?, self.cells("goals", goals)?);
        self.0.edit(py, |snapshot| snapshot.grid.set_markers(&starts, &goals))
    }

    fn set_frame(&self, py: Python<'_>, resolution: Any, origin: [f64; 3]) -> PyResult<()> {
        let resolution = Given("resolution", resolution).number()?;
        self.0.edit(py, |snapshot| snapshot.grid.set_frame(resolution, origin).map(drop))
    }

    fn prepare(&self, py: Python<'_>, full: Any, options: &Options) -> PyResult<Option<bool>> {
        let full = !full.is_none() && Given("full", full).flag()?;
        self.0.prepare(py, &options::query(options)?, full).map(|is_full| full.then_some(is_full))
    }

    fn frame(&self, py: Python<'_>) -> Option<(f64, (f64, f64, f64))> {
        self.0.snapshot(py).grid.frame().map(|frame| (frame.resolution(), frame.origin().into()))
    }

    fn length_in_cells(&self, py: Python<'_>, metres: Any) -> PyResult<f64> {
        Ok(self.metres(py)?.length_in_cells(Given("metres", metres).number()?))
    }

    fn to_cell(&self, py: Python<'_>, x: Any, y: Any) -> PyResult<(u32, u32)> {
        let (x, y) = (Given("x", x).number()?, Given("y", y).number()?);
        if !(x.is_finite() && y.is_finite()) {
            return Err(PositionError::new_err(format!("x = {x} m, y = {y} m is no point")));
        }
        let (column, row) = self.metres(py)?.to_cell(x, y);
        let cell = self.0.snapshot(py).grid.cell(column, row);
        let subject = || format!("x = {x:?} m, y = {y:?} m: ");
        cell.map(positions::pair).map_err(|error| exception(&error, &subject(), ""))
    }

    fn to_world<'py>(&self, cells: &Any<'py>) -> PyResult<Floats<'py>> {
        let (py, cells) = (cells.py(), self.cells("cells", cells)?);
        let frame = self.metres(py)?;
        let centre = |cell: &Cell| <[f64; 2]>::from(frame.to_world(cell.x.into(), cell.y.into()));
        let numbers = collected(2 * cells.len(), cells.iter().flat_map(centre))?;
        PyArray1::from_vec(py, numbers).reshape([cells.len(), 2])
    }

    fn poses<'py>(&self, py: Python<'py>, route: &PyRoute) -> PyResult<Floats<'py>> {
        let (frame, grid) = (self.metres(py)?, &self.0.snapshot(py).grid);
        positions::check_on(grid, route.0.waypoints())?;
        let (poses, count) = (route.0.poses(), route.0.poses().count());
        let numbers =
            collected(3 * count, poses.flat_map(|(cell, heading)| frame.pose(cell, heading)))?;
        PyArray1::from_vec(py, numbers).reshape([count, 3])
    }
}
