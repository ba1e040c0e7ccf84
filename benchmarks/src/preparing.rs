//! What preparing takes, and routes and matrices on a fully prepared grid.

use anyhow::{Result, ensure};
use rookpath::Batch;

use crate::maps::Map;
use crate::routes::{DEFAULT, EIGHT, library, prepared};
use crate::table::Figure::{self, Bytes, Seconds, Text};
use crate::table::Table;
use crate::{ALLOCATOR, Bench, median_of_three, timed};

const PAIRS: usize = 1000;
const MATRIX_POINTS: usize = 1000;

pub fn costs(bench: &Bench, maps: &[Map]) -> Result<()> {
    let columns = [
        "map",
        "prepare",
        "memory",
        "for diagonals",
        "memory",
        "fully",
        "memory",
        "route",
        "matrix",
    ];
    let mut table = Table::new("Preparing", &columns);
    for map in maps {
        let mut figures = Vec::new();
        for kind in [&DEFAULT, &EIGHT] {
            let (seconds, (bytes, _)) = median_of_three(|| {
                let mut grid = map.grid.clone();
                cost(|| grid.prepare_for(&kind.query()))
            })?;
            figures.extend([Seconds(seconds), Bytes(bytes)]);
        }
        figures.extend(fully(bench, map)?);
        table.row(&map.name, figures);
    }
    Ok(())
}

/// The seconds that a call takes, the bytes that it keeps, and its answer.
fn cost<T>(call: impl FnOnce() -> rookpath::Result<T>) -> Result<(f64, (u64, T))> {
    let before = ALLOCATOR.allocated();
    let (seconds, answer) = timed(call)?;
    Ok((seconds, ((ALLOCATOR.allocated() - before) as u64, answer)))
}

/// The time and the memory include the ordinary index.
fn fully(bench: &Bench, map: &Map) -> Result<[Figure; 4]> {
    let (mut grid, query) = (map.grid.clone(), DEFAULT.query());
    let (seconds, (bytes, built)) = median_of_three(|| {
        grid = map.grid.clone();
        cost(|| grid.prepare_fully(&query))
    })?;
    if !built {
        return Ok([Seconds(seconds), Text("gave up".into()), Figure::BLANK, Figure::BLANK]);
    }
    let pairs = map.pairs(2 * PAIRS, bench.options.seed);
    let (route, answers) = library(&grid, &DEFAULT, &pairs, PAIRS)?;
    let (_, expected) = library(&prepared(map, &DEFAULT)?, &DEFAULT, &pairs, PAIRS)?;
    ensure!(answers == expected, "{}: labels changed an answer", map.name);
    let (starts, goals): (Vec<_>, Vec<_>) = pairs[..MATRIX_POINTS].iter().copied().unzip();
    let (matrix, values) =
        median_of_three(|| timed(|| Batch::new(&grid).matrix(&starts, &goals, &query)))?;
    let diagonal = values.into_iter().step_by(MATRIX_POINTS + 1);
    let agree = diagonal.zip(expected).all(|(value, (_, cost))| value == cost);
    ensure!(agree, "{}: the matrix differs from a route", map.name);
    Ok([Seconds(seconds), Bytes(bytes), Seconds(route), Seconds(matrix)])
}
