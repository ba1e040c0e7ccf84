//! Making a grid and looking at it.

use std::rc::Rc;

use rookpath::frontend::bulk::{cell_count, weights};
use rookpath::frontend::{codec, hints, memory};
use rookpath::read::Values;
use rookpath::{Cell, Error, ErrorKind, Frame};
use wasm_bindgen::prelude::*;

use super::places;
use crate::errors::{OrThrow, Thrown, exception, refusal, spelled};
use crate::reader::Reader;

#[wasm_bindgen]
#[derive(Clone)]
pub struct Grid {
    /// Copies and flows share it, until an edit.
    pub(crate) grid: Rc<rookpath::Grid>,
    /// What a reader took the map's numbers to mean, until cells are blocked by other means.
    pub(crate) guess: Option<Values>,
    pub(crate) notes: Vec<String>,
}

impl From<rookpath::Grid> for Grid {
    fn from(grid: rookpath::Grid) -> Self {
        Self { grid: Rc::new(grid), guess: None, notes: Vec::new() }
    }
}

impl Grid {
    pub(crate) fn cells(&self, name: &str, positions: &[f64]) -> Thrown<Vec<Cell>> {
        places::cells(&self.grid, name, positions)
    }

    /// The exception for a search's `error`, with `before` ahead of its message.
    pub(crate) fn exception(&self, error: &Error, before: &str) -> JsValue {
        let guess = self.guess.filter(|_| matches!(error.kind(), ErrorKind::Blocked { .. }));
        let hint = guess.map(|guess| format!("; {}", spelled(&hints::other_values(guess))));
        exception(error, before, &hint.unwrap_or_default())
    }

    pub(crate) fn explain<T>(&self, result: Result<T, Error>) -> Thrown<T> {
        result.map_err(|error| self.exception(&error, ""))
    }

    pub(crate) fn metres(&self) -> Thrown<Frame> {
        let cause =
            "this grid has no resolution; read a ROS map or an ESRI grid, or call `setFrame`";
        self.grid.frame().ok_or_else(|| refusal("map", cause))
    }
}

#[wasm_bindgen]
impl Grid {
    /// Refuses an oversized grid before JavaScript converts its cells.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(width: f64, height: f64) -> Thrown<()> {
        rookpath::Grid::new(width as u32, height as u32).map(drop).or_throw()
    }

    #[wasm_bindgen(js_name = fromWalls)]
    pub fn from_walls(width: u32, height: u32, walls: Vec<u8>) -> Thrown<Self> {
        // This reuses the bytes' memory.
        let walls: Vec<bool> = walls.into_iter().map(|wall| wall != 0).collect();
        rookpath::Grid::from_walls(width, height, &walls).map(Self::from).or_throw()
    }

    #[wasm_bindgen(js_name = fromWeights)]
    pub fn from_weights(width: u32, height: u32, weights: &[f64]) -> Thrown<Self> {
        rookpath::Grid::from_weights(width, height, weights).map(Self::from).or_throw()
    }

    pub fn parse(text: &str, reader: &Reader) -> Thrown<Self> {
        let map = reader.0.parse(text).or_throw()?;
        let (guess, notes) = (map.guessed_values(), map.notes().iter().map(spelled).collect());
        Ok(Self { grid: Rc::new(map.into_grid()), guess, notes })
    }

    pub fn decode(encoded: &[u8], notes: Vec<String>, guess: Option<String>) -> Thrown<Self> {
        let guess = guess.map(|word| word.parse()).transpose().or_throw()?;
        Ok(Self { grid: Rc::new(codec::decode_grid(encoded).or_throw()?), guess, notes })
    }

    pub fn encode(&self) -> Thrown<Vec<u8>> {
        codec::encode_grid(&self.grid).or_throw()
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }

    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    pub fn width(&self) -> u32 {
        self.grid.width()
    }

    pub fn height(&self) -> u32 {
        self.grid.height()
    }

    pub fn starts(&self) -> Thrown<Vec<u32>> {
        places::numbers(self.grid.starts().len(), self.grid.starts().iter().copied())
    }

    pub fn goals(&self) -> Thrown<Vec<u32>> {
        places::numbers(self.grid.goals().len(), self.grid.goals().iter().copied())
    }

    #[wasm_bindgen(js_name = freeCount)]
    pub fn free_count(&self) -> f64 {
        self.grid.free_count() as f64
    }

    pub fn weighted(&self) -> bool {
        self.grid.is_weighted()
    }

    #[wasm_bindgen(js_name = countRegions)]
    pub fn count_regions(&self) -> Thrown<f64> {
        Ok(self.grid.count_regions().or_throw()? as f64)
    }

    #[wasm_bindgen(js_name = countClosedSteps)]
    pub fn count_closed_steps(&self) -> f64 {
        self.grid.count_closed_steps() as f64
    }

    #[wasm_bindgen(js_name = countNoTurnCells)]
    pub fn count_no_turn_cells(&self) -> f64 {
        self.grid.count_no_turn_cells() as f64
    }

    #[wasm_bindgen(js_name = isFree)]
    pub fn is_free(&self, x: f64, y: f64) -> bool {
        self.grid.cell(x as i64, y as i64).is_ok_and(|cell| self.grid.is_free(cell))
    }

    #[wasm_bindgen(js_name = closedExits)]
    pub fn closed_exits(&self, x: f64, y: f64) -> Thrown<u8> {
        Ok(places::bits(self.grid.closed_exits(self.cells("position", &[x, y])?[0])))
    }

    #[wasm_bindgen(js_name = allowsTurns)]
    pub fn allows_turns(&self, x: f64, y: f64) -> Thrown<bool> {
        Ok(self.grid.allows_turns(self.cells("position", &[x, y])?[0]))
    }

    #[wasm_bindgen(js_name = toWalls)]
    pub fn to_walls(&self) -> Thrown<Vec<u8>> {
        let walls = weights(&self.grid).map(|weight| weight.is_infinite().into());
        memory::collected(cell_count(&self.grid), walls).or_throw()
    }

    #[wasm_bindgen(js_name = toWeights)]
    pub fn to_weights(&self) -> Thrown<Vec<f64>> {
        memory::collected(cell_count(&self.grid), weights(&self.grid)).or_throw()
    }

    /// The resolution and the origin's x, y and yaw, or nothing.
    pub fn frame(&self) -> Vec<f64> {
        let numbers = |frame: Frame| [frame.resolution()].into_iter().chain(frame.origin());
        self.grid.frame().into_iter().flat_map(numbers).collect()
    }

    #[wasm_bindgen(js_name = lengthInCells)]
    pub fn length_in_cells(&self, metres: f64) -> Thrown<f64> {
        Ok(self.metres()?.length_in_cells(metres))
    }

    /// `x` and `y` are finite.
    #[wasm_bindgen(js_name = toCell)]
    pub fn to_cell(&self, x: f64, y: f64) -> Thrown<Vec<u32>> {
        let (column, row) = self.metres()?.to_cell(x, y);
        let subject = |error| exception(&error, &format!("x = {x} m, y = {y} m: "), "");
        self.grid.cell(column, row).map(|cell| vec![cell.x, cell.y]).map_err(subject)
    }

    #[wasm_bindgen(js_name = toWorld)]
    pub fn to_world(&self, positions: &[f64]) -> Thrown<Vec<f64>> {
        let (frame, cells) = (self.metres()?, self.cells("cells", positions)?);
        let centre = |cell: &Cell| <[f64; 2]>::from(frame.to_world(cell.x.into(), cell.y.into()));
        memory::collected(positions.len(), cells.iter().flat_map(centre)).or_throw()
    }
}
