//! Positions and headings, from JavaScript.
//!
//! Positions come as whole numbers, x and y in turn. A heading is its index in `Heading::ALL`, and a set of
//! them has a bit for each. A negative heading or set is none.

use rookpath::frontend::memory;
use rookpath::{Cell, Grid, Heading, Headings, Stop};
use wasm_bindgen::prelude::*;

use crate::errors::{OrThrow, Thrown};

#[wasm_bindgen(js_name = parseHeadings)]
pub fn parse_headings(name: &str, text: &str) -> Thrown<u8> {
    Ok(bits(text.parse().or_blame(name)?))
}

#[wasm_bindgen(js_name = parseHeading)]
pub fn parse_heading(name: &str, text: &str) -> Thrown<u8> {
    Ok(text.parse::<Heading>().or_blame(name)? as u8)
}

pub fn bits(headings: Headings) -> u8 {
    headings.iter().map(|heading| 1 << heading as u8).sum()
}

pub fn heading(index: i16) -> Option<Heading> {
    usize::try_from(index).ok().map(|index| Heading::ALL[index])
}

pub fn headings(bits: u8) -> Headings {
    Heading::ALL.into_iter().filter(|&heading| bits >> heading as u8 & 1 == 1).collect()
}

pub fn optional_headings(bits: i16) -> Option<Headings> {
    u8::try_from(bits).ok().map(headings)
}

/// The cells of the argument `name`.
pub fn cells(grid: &Grid, name: &str, numbers: &[f64]) -> Thrown<Vec<Cell>> {
    let (pairs, _) = numbers.as_chunks();
    let mut cells = memory::with_capacity(pairs.len()).or_throw()?;
    for (index, &[x, y]) in pairs.iter().enumerate() {
        cells.push(match grid.cell(x as i64, y as i64) {
            Ok(cell) => cell,
            outside if pairs.len() == 1 => outside.or_blame(name)?,
            outside => outside.or_blame(&format!("{name}[{index}]"))?,
        });
    }
    Ok(cells)
}

/// As [`cells`], each with its set of headings.
pub fn stops(grid: &Grid, name: &str, numbers: &[f64], sets: &[i16]) -> Thrown<Vec<Stop>> {
    let stop =
        |(cell, &set)| optional_headings(set).into_iter().fold(Stop::new(cell), Stop::facing);
    memory::collected(sets.len(), cells(grid, name, numbers)?.into_iter().zip(sets).map(stop))
        .or_throw()
}

/// `len` cells, as x and y in turn.
pub fn numbers(len: usize, cells: impl Iterator<Item = Cell>) -> Thrown<Vec<u32>> {
    memory::collected(2 * len, cells.flat_map(|cell| [cell.x, cell.y])).or_throw()
}
