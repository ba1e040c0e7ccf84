//! Edits to a grid, and changed copies of it.

use std::rc::Rc;

use rookpath::frontend::{Units, bulk, hints};
use rookpath::{Cell, Result};
use wasm_bindgen::prelude::*;

use super::grid::Grid;
use super::places;
use super::query::Query;
use super::searches::with_router;
use crate::errors::{OrThrow, Thrown, spelled};

impl Grid {
    /// The grid to edit, which is copied first if it is shared.
    fn own(&mut self) -> Thrown<&mut rookpath::Grid> {
        if Rc::get_mut(&mut self.grid).is_none() {
            // `make_mut` would copy it too, but abort if memory ran out.
            self.grid = Rc::new(self.grid.try_clone().or_throw()?);
        }
        Ok(Rc::make_mut(&mut self.grid))
    }

    fn edit(&mut self, edit: impl FnOnce(&mut rookpath::Grid) -> Result<()>) -> Thrown<()> {
        edit(self.own()?).or_throw()?;
        self.guess = None;
        Ok(())
    }

    /// Whatever is wrong with such an `edit` is wrong for the first cell, so an error changes nothing.
    fn edit_each(
        &mut self,
        positions: &[f64],
        edit: &dyn Fn(&mut rookpath::Grid, Cell) -> Result<()>,
    ) -> Thrown<()> {
        let cells = self.cells("cells", positions)?;
        self.edit(|grid| cells.iter().try_for_each(|&cell| edit(grid, cell)))
    }

    /// For a change that reaches a `radius` from the walls, which the library calls `option`.
    fn near_walls(
        &self,
        changed: Result<rookpath::Grid>,
        option: &'static str,
        radius: f64,
    ) -> Thrown<Self> {
        let notes = hints::small_radius(&self.grid, (option, radius), Units::Cells)
            .iter()
            .map(spelled)
            .collect();
        Ok(Self { grid: Rc::new(changed.or_throw()?), guess: self.guess, notes })
    }
}

#[wasm_bindgen]
impl Grid {
    /// `weights` has one for all cells, or one for each.
    #[wasm_bindgen(js_name = setWeights)]
    pub fn set_weights(&mut self, positions: &[f64], weights: &[f64]) -> Thrown<()> {
        let cells = self.cells("cells", positions)?;
        self.edit(|grid| bulk::set_weights(grid, &cells, weights))
    }

    #[wasm_bindgen(js_name = scaleWeights)]
    pub fn scale_weights(&mut self, positions: &[f64], factor: f64) -> Thrown<()> {
        let cells = self.cells("cells", positions)?;
        self.edit(|grid| bulk::scale_weights(grid, cells, factor))
    }

    #[wasm_bindgen(js_name = blockRectangle)]
    pub fn block_rectangle(&mut self, x0: f64, y0: f64, x1: f64, y1: f64) -> Thrown<()> {
        self.edit(|grid| {
            grid.block_rectangle((x0 as i64, y0 as i64), (x1 as i64, y1 as i64));
            Ok(())
        })
    }

    #[wasm_bindgen(js_name = oneWay)]
    pub fn one_way(&mut self, positions: &[f64], heading: &str) -> Thrown<()> {
        let heading = heading.parse().or_blame("heading")?;
        self.edit_each(positions, &|grid, cell| grid.one_way(cell, heading))
    }

    #[wasm_bindgen(js_name = addThinWalls)]
    pub fn add_thin_walls(&mut self, positions: &[f64], side: &str) -> Thrown<()> {
        let side = side.parse().or_blame("side")?;
        self.edit_each(positions, &|grid, cell| grid.add_thin_wall(cell, side))
    }

    #[wasm_bindgen(js_name = setExits)]
    pub fn set_exits(&mut self, positions: &[f64], headings: u8, open: bool) -> Thrown<()> {
        let edit = if open { rookpath::Grid::open_exits } else { rookpath::Grid::close_exits };
        let headings = places::headings(headings);
        self.edit_each(positions, &|grid, cell| edit(grid, cell, headings))
    }

    #[wasm_bindgen(js_name = setTurns)]
    pub fn set_turns(&mut self, positions: &[f64], allowed: bool) -> Thrown<()> {
        let edit = if allowed { rookpath::Grid::allow_turns } else { rookpath::Grid::forbid_turns };
        self.edit_each(positions, &edit)
    }

    #[wasm_bindgen(js_name = setMarkers)]
    pub fn set_markers(&mut self, starts: &[f64], goals: &[f64]) -> Thrown<()> {
        let (starts, goals) = (self.cells("starts", starts)?, self.cells("goals", goals)?);
        self.own()?.set_markers(&starts, &goals).or_throw()
    }

    #[wasm_bindgen(js_name = setFrame)]
    pub fn set_frame(&mut self, resolution: f64, x: f64, y: f64, yaw: f64) -> Thrown<()> {
        self.own()?.set_frame(resolution, [x, y, yaw]).map(drop).or_throw()
    }

    /// Returns whether the grid is now fully prepared for the query.
    pub fn prepare(&mut self, query: &Query, full: bool) -> Thrown<bool> {
        let grid = self.own()?;
        let prepared = with_router(|router| match full {
            true => router.prepare_fully(grid, &query.0),
            false => router.prepare_for(grid, &query.0).map(|()| false),
        });
        prepared.or_throw()
    }

    #[wasm_bindgen(js_name = withSize)]
    pub fn with_size(&self, size: f64) -> Thrown<Self> {
        Ok(Self { guess: self.guess, ..self.grid.with_size(size as u32).or_throw()?.into() })
    }

    #[wasm_bindgen(js_name = withClearance)]
    pub fn with_clearance(&self, radius: f64, shape: &str) -> Thrown<Self> {
        let shape = shape.parse().or_blame("shape")?;
        self.near_walls(self.grid.with_clearance(radius, shape), "clearance", radius)
    }

    #[wasm_bindgen(js_name = withWallCost)]
    pub fn with_wall_cost(&self, cost: f64, radius: f64) -> Thrown<Self> {
        self.near_walls(self.grid.with_wall_cost(cost, radius), "wall_range", radius)
    }

    #[wasm_bindgen(js_name = withTurnClearance)]
    pub fn with_turn_clearance(&self, radius: f64) -> Thrown<Self> {
        self.near_walls(self.grid.with_turn_clearance(radius), "turn_clearance", radius)
    }
}
