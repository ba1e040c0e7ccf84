//! `(row, column)` pairs to cells and back.

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rookpath::{Cell, Grid};

use crate::errors::{OrRaise, PositionError, ensure_headroom, exception, reserved};

/// About a millisecond's worth.
const PAIRS_PER_SIGNAL_CHECK: usize = 1 << 18;

pub type CellArray<'py> = Bound<'py, PyArray2<i64>>;

/// The cells of the argument `name`: a tuple of two ints, or an `(n, 2)` array of int64.
pub fn cells(grid: &Grid, name: &str, given: &Bound<'_, PyAny>) -> PyResult<Vec<Cell>> {
    let cell = |number: Option<usize>, (x, y)| {
        grid.cell(x, y).map_err(|error| {
            let index = number.map(|number| format!("[{number}]")).unwrap_or_default();
            exception(&error, &format!("`{name}{index}`: "), "")
        })
    };
    if given.is_instance_of::<PyTuple>() {
        return Ok(vec![cell(None, coordinates(name, given)?)?]);
    }
    let array: PyReadonlyArray2<i64> = given.extract()?;
    let (pairs, _) = array.as_slice()?.as_chunks();
    let mut cells = reserved(pairs.len())?;
    for (number, &[row, column]) in pairs.iter().enumerate() {
        if number % PAIRS_PER_SIGNAL_CHECK == PAIRS_PER_SIGNAL_CHECK - 1 {
            given.py().check_signals()?;
        }
        cells.push(cell((pairs.len() > 1).then_some(number), (column, row))?);
    }
    Ok(cells)
}

/// The `(x, y)` of a tuple of two ints, which may lie outside the grid.
pub fn coordinates(name: &str, given: &Bound<'_, PyAny>) -> PyResult<(i64, i64)> {
    let (row, column) = given.extract().map_err(|_| {
        let cause = format!("`{name}`: the position {given} is outside every grid");
        PositionError::new_err((cause, given.clone().unbind()))
    })?;
    Ok((column, row))
}

/// Refuses the `cells` of a result that leaves `grid`, and so must be of another.
pub fn check_on<'a>(grid: &Grid, cells: impl IntoIterator<Item = &'a Cell>) -> PyResult<()> {
    let mut cells = cells.into_iter();
    cells.try_for_each(|cell| grid.cell(cell.x.into(), cell.y.into()).map(drop)).or_raise()
}

pub fn pair(cell: Cell) -> (u32, u32) {
    (cell.y, cell.x)
}

/// An `(n, 2)` array of `len` cells.
pub fn array(
    py: Python<'_>,
    len: usize,
    cells: impl Iterator<Item = Cell>,
) -> PyResult<CellArray<'_>> {
    ensure_headroom()?;
    let mut numbers = reserved(2 * len)?;
    cells.for_each(|cell| numbers.extend([i64::from(cell.y), i64::from(cell.x)]));
    PyArray1::from_vec(py, numbers).reshape([len, 2])
}
