//! A grid's cells, many at a time, for the language bindings. An edit that fails changes nothing.
#![doc(hidden)]

use super::grid::Grid;
use crate::geometry::{Cell, Result};
use crate::map::Terrain;

pub fn cell_count(grid: &Grid) -> usize {
    grid.width() as usize * grid.height() as usize
}

/// Each cell's weight, in reading order. It is infinite where the cell is blocked.
pub fn weights(grid: &Grid) -> impl Iterator<Item = f64> {
    let weight = |cell| match grid.terrain(cell) {
        Some(Terrain::Free(weight)) => weight,
        _ => f64::INFINITY,
    };
    (0..grid.height()).flat_map(move |y| (0..grid.width()).map(move |x| weight(Cell::new(x, y))))
}

/// `weights` has one weight for all of these cells of the grid, or one for each.
pub fn set_weights(grid: &mut Grid, cells: &[Cell], weights: &[f64]) -> Result<()> {
    let edits = cells.iter().zip(weights.iter().cycle());
    // Only the heaviest can be over the limit, so it goes first.
    let finite = edits.clone().filter(|(_, weight)| weight.is_finite());
    let heaviest = finite.max_by(|a, b| a.1.total_cmp(b.1));
    heaviest.into_iter().chain(edits).try_for_each(|(&cell, &weight)| grid.set_weight(cell, weight))
}

/// A cell that is named twice is scaled once.
pub fn scale_weights(grid: &mut Grid, mut cells: Vec<Cell>, factor: f64) -> Result<()> {
    cells.sort_unstable_by_key(Cell::reading_order);
    cells.dedup();
    let weight = |index: usize| match grid.terrain(cells[index]) {
        Some(Terrain::Free(weight)) => weight,
        _ => 0.0,
    };
    // Only the heaviest can pass the limit, so it goes first.
    let heaviest = (0..cells.len()).max_by(|&a, &b| weight(a).total_cmp(&weight(b)));
    heaviest.inspect(|&index| cells.swap(0, index));
    cells.iter().try_for_each(|&cell| grid.scale_weight(cell, factor))
}
