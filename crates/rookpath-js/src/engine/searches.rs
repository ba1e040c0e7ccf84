//! The searches.

use rookpath::frontend::bulk::cell_count;
use rookpath::frontend::{Call, memory};
use rookpath::{Batch, Cell, ErrorKind, Router, Wire};
use wasm_bindgen::prelude::*;

use super::grid::Grid;
use super::places;
use super::query::Query;
use super::results::{self, Converter};
use crate::errors::{OrThrow, Thrown};

/// How many queries of a batch are held at once.
const PART: usize = 4096;

thread_local! {
    /// It is kept between calls, so that a small query allocates only its result.
    static ROUTER: std::cell::Cell<Option<Box<Router>>> = const { std::cell::Cell::new(None) };
}

pub fn with_router<T>(search: impl FnOnce(&mut Router) -> T) -> T {
    let mut router = ROUTER.take().unwrap_or_default();
    let answer = search(&mut router);
    ROUTER.set(Some(router));
    answer
}

/// Gives back the memory of earlier searches.
pub fn release_router() {
    ROUTER.take();
}

impl Grid {
    pub(crate) fn search<T>(
        &self,
        search: impl FnOnce(&mut Router) -> rookpath::Result<T>,
    ) -> Thrown<T> {
        self.explain(with_router(search))
    }
}

#[wasm_bindgen]
impl Grid {
    pub fn route(&self, query: &Query, poses: bool) -> Thrown<JsValue> {
        let frame = poses.then(|| self.metres()).transpose()?;
        Converter::with_poses(frame)
            .route(self.search(|router| router.route(&self.grid, &query.0))?.as_ref())
    }

    pub fn tradeoffs(&self, query: &Query) -> Thrown<Vec<JsValue>> {
        let routes = self.search(|router| router.tradeoffs(&self.grid, &query.0))?;
        Converter::default().routes(routes.iter().map(Some))
    }

    pub fn field(&self, query: &Query) -> Thrown<Vec<f64>> {
        let field = self.search(|router| router.field(&self.grid, &query.0))?;
        memory::collected(cell_count(&self.grid), field.values()).or_throw()
    }

    /// One field after another, clockwise from north.
    #[wasm_bindgen(js_name = fieldsByHeading)]
    pub fn fields_by_heading(&self, query: &Query) -> Thrown<Vec<f64>> {
        let fields = self.search(|router| router.fields_by_heading(&self.grid, &query.0))?;
        let values = fields.iter().flat_map(|(_, field)| field.values());
        memory::collected(fields.len() * cell_count(&self.grid), values).or_throw()
    }

    pub fn reachable(&self, query: &Query) -> Thrown<JsValue> {
        results::range(&self.search(|router| router.reachable(&self.grid, &query.0))?)
    }

    /// There are as many `starts` and `goals` as `pairs`, or one of them for all.
    pub fn batch(
        &self,
        query: &Query,
        starts: &[f64],
        goals: &[f64],
        pairs: usize,
    ) -> Thrown<Vec<JsValue>> {
        Call::Batch.accept_all(&query.0).and_then(|()| query.0.check()).or_throw()?;
        let (starts, goals) = (self.cells("starts", starts)?, self.cells("goals", goals)?);
        let end = |cells: &[Cell], pair: usize| [cells[pair.min(cells.len() - 1)]];
        let ask = |pair| query.0.clone().starts(end(&starts, pair)).goals(end(&goals, pair));
        let (mut batch, mut converter) = (Batch::new(&self.grid), Converter::deferring_cells());
        let mut routes = memory::with_capacity(pairs).or_throw()?;
        for first in (0..pairs).step_by(PART) {
            let part = first..pairs.min(first + PART);
            let queries = memory::collected(part.len(), part.map(ask)).or_throw()?;
            for answer in self.explain(batch.routes(&queries))? {
                let route = answer.map_err(|error| match error.kind() {
                    ErrorKind::OutOfMemory => self.exception(&error, ""),
                    _ => self.exception(&error, &format!("pair {}: ", routes.len())),
                })?;
                routes.push(converter.route(route.as_ref())?);
            }
        }
        Ok(routes)
    }

    pub fn matrix(
        &self,
        query: &Query,
        points: &[f64],
        headings: &[i16],
        targets: &[f64],
        target_headings: &[i16],
    ) -> Thrown<Vec<f64>> {
        let from = places::stops(&self.grid, "points", points, headings)?;
        let to = places::stops(&self.grid, "targets", targets, target_headings)?;
        self.explain(Batch::new(&self.grid).station_matrix(&from, &to, &query.0))
    }

    /// Each list has an entry for each wire.
    pub fn wires(
        &self,
        query: &Query,
        starts: &[f64],
        facing: &[i16],
        goals: &[f64],
        end_facing: &[i16],
        ids: Vec<String>,
    ) -> Thrown<JsValue> {
        let starts = places::stops(&self.grid, "starts", starts, facing)?;
        let goals = places::stops(&self.grid, "goals", goals, end_facing)?;
        let wires = starts
            .iter()
            .zip(&goals)
            .zip(ids)
            .map(|((&start, &goal), id)| Wire::between(start, goal).id(id));
        let wires = memory::collected(starts.len(), wires).or_throw()?;
        let layout = self.search(|router| router.wires(&self.grid, &wires, &query.0))?;
        let routes = Converter::default().routes(layout.routes().iter().map(Option::as_ref))?;
        let crossings = layout.crossings().iter().map(|&count| count as u32);
        results::make_layout(
            routes,
            &memory::collected(wires.len(), crossings).or_throw()?,
            layout.total(),
        )
    }
}
