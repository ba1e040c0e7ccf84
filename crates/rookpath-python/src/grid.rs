//! The grid's methods. PyO3 wants them in one block.

use std::path::PathBuf;
use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods, PyUntypedArrayMethods};
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use rookpath::draw::Picture;
use rookpath::read::Map;
use rookpath::{Cell, Frame, Grid, Query, Terrain};

use crate::codec;
use crate::errors::{MapError, OptionError, OrRaise, collected, exception, reserved, spelled};
use crate::many::{self, Pairs};
use crate::options::{self, Given};
use crate::positions::{self, CellArray};
use crate::route::{PyRoute, PyRoutes, bytes};
use crate::scratch::with_router;
use crate::site::{Shared, Site, cell_count, terrains};

type Any<'py> = Bound<'py, PyAny>;
type Options<'py> = Bound<'py, PyDict>;
type Floats<'py> = Bound<'py, PyArray2<f64>>;

#[pyclass(frozen, name = "Grid", module = "rookpath._core")]
pub struct PyGrid(Shared);

/// Refuses an oversized array before Python converts it.
#[pyfunction]
pub fn check_shape(rows: usize, columns: usize) -> PyResult<()> {
    let [width, height] = sides(&[rows, columns]);
    Grid::new(width, height).map(drop).or_raise()
}

fn sides(shape: &[usize]) -> [u32; 2] {
    [shape[1], shape[0]].map(|side| side.try_into().unwrap_or(u32::MAX))
}

fn shape(grid: &Grid) -> [usize; 2] {
    [grid.height() as usize, grid.width() as usize]
}

impl From<Grid> for PyGrid {
    fn from(grid: Grid) -> Self {
        Self(Shared::new(Site { grid, guessed_values: None }))
    }
}

impl PyGrid {
    fn with_notes(map: Map) -> (Self, Vec<String>) {
        let (notes, guessed_values) =
            (map.notes().iter().map(spelled).collect(), map.guessed_values());
        (Self(Shared::new(Site { grid: map.into_grid(), guessed_values })), notes)
    }

    fn ask(&self, ends: [Option<Any>; 2], options: &Options) -> PyResult<(Arc<Site>, Query)> {
        let (query, site) = (options::query(options)?, self.0.snapshot(options.py()));
        let cells = |name, given: Option<Any>| {
            let Some(given) = given else { return Ok(Vec::new()) };
            // To a query, no cells would mean the map's markers.
            Some(positions::cells(&site.grid, name, &given)?)
                .filter(|cells| !cells.is_empty())
                .ok_or_else(|| OptionError::new_err(format!("`{name}` has no positions")))
        };
        let [start, goal] = ends;
        let query = query.starts(cells("start", start)?).goals(cells("goal", goal)?);
        Ok((site, query))
    }

    /// Edits never change the size, so these cells stay on the grid.
    fn cells(&self, name: &str, given: &Any) -> PyResult<Vec<Cell>> {
        positions::cells(&self.0.snapshot(given.py()).grid, name, given)
    }

    fn pairs(&self, starts: &Any, goals: &Any, options: &Options, first: usize) -> PyResult<Pairs> {
        let (starts, goals) = (self.cells("starts", starts)?, self.cells("goals", goals)?);
        Pairs::new(starts, goals, options::query(options)?, first)
    }

    fn metres(&self, py: Python<'_>) -> PyResult<Frame> {
        self.0.snapshot(py).grid.frame().ok_or_else(|| {
            MapError::new_err(
                "this grid has no resolution; load a ROS .yaml map, or call `set_frame`",
            )
        })
    }

    fn picture<T: Send>(
        &self,
        routes: &[Py<PyRoute>],
        title: Any,
        render: fn(Picture) -> rookpath::Result<T>,
    ) -> PyResult<T> {
        let (py, title) = (title.py(), Given("title", title).text()?);
        let grid = &self.0.snapshot(py).grid;
        let routes = routes.iter().map(|route| &route.get().0);
        for cell in routes.clone().flat_map(|route| route.waypoints()) {
            grid.cell(cell.x.into(), cell.y.into()).or_raise()?;
        }
        py.detach(|| render(routes.fold(Picture::new(grid).title(&title), Picture::route)))
            .or_raise()
    }
}

#[pymethods]
impl PyGrid {
    #[staticmethod]
    fn from_walls(walls: PyReadonlyArray2<bool>) -> PyResult<Self> {
        let [width, height] = sides(walls.shape());
        Grid::from_walls(width, height, walls.as_slice()?).map(Self::from).or_raise()
    }

    #[staticmethod]
    fn from_weights(weights: PyReadonlyArray2<f64>) -> PyResult<Self> {
        let [width, height] = sides(weights.shape());
        Grid::from_weights(width, height, weights.as_slice()?).map(Self::from).or_raise()
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: Any, options: &Options) -> PyResult<(Self, Vec<String>)> {
        let (text, reader) = (Given("text", text).text()?, options::reader(options)?);
        py.detach(|| reader.parse(&text)).map(Self::with_notes).or_raise()
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf, options: &Options) -> PyResult<(Self, Vec<String>)> {
        let reader = options::reader(options)?;
        py.detach(|| reader.load(path)).map(Self::with_notes).or_raise()
    }

    #[staticmethod]
    fn decode(py: Python<'_>, data: &[u8]) -> PyResult<Self> {
        py.detach(|| codec::decode_grid(data)).map(Self::from)
    }

    fn encode<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let grid = &self.0.snapshot(py).grid;
        bytes(py, &py.detach(|| codec::encode_grid(grid))?)
    }

    fn copy(&self, py: Python<'_>) -> Self {
        Self(Shared::new(self.0.snapshot(py)))
    }

    fn with_clearance(&self, py: Python<'_>, radius: Any, shape: Any) -> PyResult<Self> {
        let (radius, shape) = (Given("radius", radius).number()?, Given("shape", shape).choice()?);
        let site = self.0.snapshot(py);
        let grid = py.detach(|| site.grid.with_clearance(radius, shape)).or_raise()?;
        Ok(Self(Shared::new(Site { grid, ..*site })))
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
        let walls = terrains(grid).map(|terrain| !matches!(terrain, Terrain::Free(_)));
        PyArray1::from_vec(py, collected(cell_count(grid), walls)?).reshape(shape(grid))
    }

    fn to_weights<'py>(&self, py: Python<'py>) -> PyResult<Floats<'py>> {
        let grid = &self.0.snapshot(py).grid;
        let weights = terrains(grid).map(|terrain| match terrain {
            Terrain::Free(weight) => weight,
            _ => f64::INFINITY,
        });
        PyArray1::from_vec(py, collected(cell_count(grid), weights)?).reshape(shape(grid))
    }

    /// `weights` is one number, or an array with one for each cell.
    fn set_weights(&self, py: Python<'_>, cells: &Any, weights: Any) -> PyResult<()> {
        let cells = self.cells("cells", cells)?;
        let weights = match weights.extract::<PyReadonlyArray1<f64>>() {
            Ok(each) => collected(each.len(), each.as_array().iter().copied())?,
            Err(_) => vec![Given("weight", weights).number()?],
        };
        let edits = cells.iter().zip(weights.iter().cycle());
        self.0.edit(py, |site| {
            // Only the heaviest can be over the limit, so with it first an error changes nothing.
            let finite = edits.clone().filter(|(_, weight)| weight.is_finite());
            let heaviest = finite.max_by(|a, b| a.1.total_cmp(b.1));
            for (&cell, &weight) in heaviest.into_iter().chain(edits) {
                site.grid.set_weight(cell, weight)?;
            }
            site.guessed_values = None;
            Ok(())
        })
    }

    fn block_rectangle(&self, py: Python<'_>, corner: &Any, opposite: &Any) -> PyResult<()> {
        let corner = positions::coordinates("corner", corner)?;
        let opposite = positions::coordinates("opposite", opposite)?;
        self.0.edit(py, |site| {
            site.grid.block_rectangle(corner, opposite);
            site.guessed_values = None;
            Ok(())
        })
    }

    fn set_markers(&self, py: Python<'_>, starts: &Any, goals: &Any) -> PyResult<()> {
        let (starts, goals) = (self.cells("starts", starts)?, self.cells("goals", goals)?);
        self.0.edit(py, |site| site.grid.set_markers(&starts, &goals))
    }

    fn set_frame(&self, py: Python<'_>, resolution: Any, origin: [f64; 3]) -> PyResult<()> {
        let resolution = Given("resolution", resolution).number()?;
        self.0.edit(py, |site| site.grid.set_frame(resolution, origin).map(drop))
    }

    fn prepare(&self, py: Python<'_>, options: &Options) -> PyResult<()> {
        let query = options::query(options)?;
        self.0.edit_detached(py, |site| site.grid.prepare_for(&query))
    }

    fn frame(&self, py: Python<'_>) -> Option<(f64, (f64, f64, f64))> {
        self.0.snapshot(py).grid.frame().map(|frame| (frame.resolution(), frame.origin().into()))
    }

    fn length_in_cells(&self, py: Python<'_>, metres: Any) -> PyResult<f64> {
        Ok(self.metres(py)?.length_in_cells(Given("metres", metres).number()?))
    }

    fn to_cell(&self, py: Python<'_>, x: Any, y: Any) -> PyResult<(u32, u32)> {
        let (x, y) = (Given("x", x).number()?, Given("y", y).number()?);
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

    fn route(
        &self,
        start: Option<Any>,
        goal: Option<Any>,
        options: &Options,
    ) -> PyResult<Option<PyRoute>> {
        let (site, query) = self.ask([start, goal], options)?;
        let route = options.py().detach(|| with_router(|router| router.route(&site.grid, &query)));
        Ok(site.explain(route)?.map(PyRoute))
    }

    fn tradeoffs(
        &self,
        start: Option<Any>,
        goal: Option<Any>,
        options: &Options,
    ) -> PyResult<Vec<PyRoute>> {
        let (site, query) = self.ask([start, goal], options)?;
        let routes =
            options.py().detach(|| with_router(|router| router.tradeoffs(&site.grid, &query)));
        Ok(site.explain(routes)?.into_iter().map(PyRoute).collect())
    }

    /// One layer, or one for each heading.
    fn field<'py>(
        &self,
        start: Option<Any>,
        goal: Option<Any>,
        per_heading: Any,
        options: &Options<'py>,
    ) -> PyResult<Bound<'py, PyArray3<f64>>> {
        let (site, query) = self.ask([start, goal], options)?;
        let (per_heading, grid) = (Given("per_heading", per_heading).flag()?, &site.grid);
        let values = options.py().detach(|| {
            let fields = if per_heading {
                site.explain(grid.fields_by_heading(&query))?.into_iter().map(|(_, f)| f).collect()
            } else {
                vec![site.explain(grid.field(&query))?]
            };
            let mut values = reserved(fields.len() * cell_count(grid))?;
            for field in fields {
                field.values().for_each(|value| values.push(value));
            }
            PyResult::Ok(values)
        })?;
        let (layers, [rows, columns]) = (values.len() / cell_count(grid), shape(grid));
        PyArray1::from_vec(options.py(), values).reshape([layers, rows, columns])
    }

    /// Raises what `batch` would raise before its first search, or returns the number of pairs.
    fn check_batch(&self, starts: &Any, goals: &Any, options: &Options) -> PyResult<usize> {
        let (site, pairs) = (self.0.snapshot(options.py()), self.pairs(starts, goals, options, 0)?);
        options.py().detach(|| pairs.check(&site)).map(|()| pairs.len())
    }

    fn batch(
        &self,
        starts: &Any,
        goals: &Any,
        threads: Any,
        first: usize,
        options: &Options,
    ) -> PyResult<PyRoutes> {
        let (site, pairs) =
            (self.0.snapshot(options.py()), self.pairs(starts, goals, options, first)?);
        let threads = Given("threads", threads).count()? as usize;
        options.py().detach(|| pairs.routes(&site, threads)).map(PyRoutes)
    }

    fn matrix<'py>(
        &self,
        points: &Any,
        targets: &Any,
        threads: Any,
        options: &Options<'py>,
    ) -> PyResult<Floats<'py>> {
        let (from, to) = (self.cells("points", points)?, self.cells("targets", targets)?);
        let (py, threads) = (options.py(), Given("threads", threads).count()? as usize);
        let (site, query) = (self.0.snapshot(py), options::query(options)?);
        let values = py.detach(|| many::matrix(&site, [&from, &to], &query, threads))?;
        PyArray1::from_vec(py, values).reshape([from.len(), to.len()])
    }

    fn svg(&self, routes: Vec<Py<PyRoute>>, title: Any) -> PyResult<String> {
        self.picture(&routes, title, |picture| picture.svg())
    }

    fn png<'py>(&self, routes: Vec<Py<PyRoute>>, title: Any<'py>) -> PyResult<Bound<'py, PyBytes>> {
        bytes(title.py(), &self.picture(&routes, title, |picture| picture.png())?)
    }

    fn text(&self, routes: Vec<Py<PyRoute>>, title: Any) -> PyResult<String> {
        self.picture(&routes, title, |picture| Ok(picture.text()))
    }
}
