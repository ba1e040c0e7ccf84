//! Flows, and the movers that follow them.

use std::rc::Rc;

use rookpath::frontend::memory;
use wasm_bindgen::prelude::*;

use super::grid::Grid;
use super::places;
use super::query::Query;
use super::results::Converter;
use crate::errors::{OrThrow, Thrown};

#[wasm_bindgen]
pub struct Flow {
    flow: rookpath::Flow<Rc<rookpath::Grid>>,
    grid: Grid,
}

#[wasm_bindgen]
impl Flow {
    #[wasm_bindgen(constructor)]
    pub fn new(grid: &Grid, query: &Query) -> Thrown<Self> {
        let flow = grid.search(|router| router.flow(Rc::clone(&grid.grid), &query.0))?;
        Ok(Self { flow, grid: grid.clone() })
    }

    pub fn route(&self, x: f64, y: f64, facing: i16) -> Thrown<JsValue> {
        let start = self.grid.cells("start", &[x, y])?[0];
        let route = self.grid.explain(self.flow.route(start, places::optional_headings(facing)))?;
        Converter::default().route(route.as_ref())
    }

    /// The movers' next cells. Their headings are changed in place.
    pub fn next(&self, positions: &[f64], facing: &mut [i16]) -> Thrown<Vec<u32>> {
        let cells = self.grid.cells("cells", positions)?;
        let mut moved = memory::with_capacity(positions.len()).or_throw()?;
        for (number, (&cell, facing)) in cells.iter().zip(facing).enumerate() {
            let step = self.flow.next(cell, places::heading(*facing)).map_err(|error| {
                let mover =
                    if cells.len() > 1 { format!("mover {number}: ") } else { String::new() };
                self.grid.exception(&error, &mover)
            })?;
            let (next, toward) =
                step.map_or((cell, *facing), |(next, toward)| (next, toward as i16));
            moved.extend([next.x, next.y]);
            *facing = toward;
        }
        Ok(moved)
    }
}
