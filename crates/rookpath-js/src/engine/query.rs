//! A query, whose options are set by their rows in the library's table.

use std::mem::take;

use rookpath::frontend::{QUERY_OPTIONS, Setter, with_goals, with_starts, with_stops};
use wasm_bindgen::prelude::*;

use super::grid::Grid;
use super::places;
use crate::errors::{OrThrow, Thrown, camel_case};

#[wasm_bindgen]
#[derive(Default)]
pub struct Query(pub(crate) rookpath::Query);

#[wasm_bindgen]
impl Query {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// For each option its row, its type, its name and the calls that take it, with spaces between them.
    /// Starts and goals are arguments, and not among them.
    pub fn table() -> Vec<String> {
        let mut lines = Vec::new();
        for (row, option) in QUERY_OPTIONS.iter().enumerate() {
            let kind = match option.setter {
                Setter::Cells(_) => continue,
                Setter::Stops(_) => "stops",
                Setter::Flag(_) => "flag",
                Setter::Count(_) => "count",
                Setter::Number(_) => "number",
                Setter::Headings(_) => "headings",
                Setter::Objective(_) => "text",
            };
            let calls: Vec<_> = option.calls.iter().map(|call| call.name()).collect();
            let calls = calls.join(" ");
            let names = [option.name].into_iter().chain(option.alias());
            lines.extend(names.map(|name| format!("{row} {kind} {} {calls}", camel_case(name))));
        }
        lines
    }

    /// Gives an option its value, from the argument that its type needs. Stops are only marked as given,
    /// for the calls that refuse them.
    pub fn set(&mut self, row: usize, number: f64, text: &str) -> Thrown<()> {
        let (query, option) = (take(&mut self.0), &QUERY_OPTIONS[row]);
        self.0 = match option.setter {
            Setter::Cells(_) => query,
            Setter::Stops(set) => set(query, Vec::new()),
            Setter::Flag(set) => set(query, number != 0.0),
            Setter::Count(set) => set(query, number as u32),
            Setter::Number(set) => set(query, number).or_throw()?,
            Setter::Headings(set) => set(query, places::headings(number as u8)),
            Setter::Objective(set) => set(query, text.parse().or_blame(option.name)?),
        };
        Ok(())
    }

    pub fn starts(&mut self, grid: &Grid, positions: &[f64]) -> Thrown<()> {
        self.0 = with_starts(take(&mut self.0), grid.cells("start", positions)?);
        Ok(())
    }

    pub fn goals(&mut self, grid: &Grid, positions: &[f64]) -> Thrown<()> {
        self.0 = with_goals(take(&mut self.0), grid.cells("goal", positions)?);
        Ok(())
    }

    pub fn via(&mut self, grid: &Grid, positions: &[f64], headings: &[i16]) -> Thrown<()> {
        self.0 =
            with_stops(take(&mut self.0), places::stops(&grid.grid, "via", positions, headings)?);
        Ok(())
    }
}
