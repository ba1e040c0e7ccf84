//! Maps from text and files.

use std::path::Path;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Cell, Grid, GridBuilder};

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let moving_ai = text.starts_with("type ");
        let mut rows: Vec<Vec<u8>> = Vec::new();
        for line in text.lines().skip(if moving_ai { 4 } else { 0 }) {
            let row: Vec<u8> = line.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
            rows.extend((!row.is_empty()).then_some(row));
        }
        let width = rows.first().map_or(0, Vec::len);
        let known: &[u8] = if moving_ai { b".GSE@OTW" } else { b".ASBEFG#xX@*%W" };
        let blocked: &[u8] = if moving_ai { b"@OTW" } else { b"#xX@*%W" };
        let mut builder = GridBuilder::new(width as u64, rows.len() as u64)?;
        let (mut starts, mut goals) = (Vec::new(), Vec::new());
        for (y, row) in (0..).zip(&rows) {
            if row.len() != width || !row.iter().all(|symbol| known.contains(symbol)) {
                let cause = format!("row {y} has an unknown symbol or is not {width} cells long");
                return Err(Error::new(ErrorKind::Parse, cause));
            }
            builder.set_row(y, row, |symbol| !blocked.contains(symbol));
            for (x, symbol) in (0..).zip(row).filter(|_| !moving_ai) {
                match symbol {
                    b'A' | b'S' => starts.push(Cell::new(x, y)),
                    b'B' | b'E' | b'F' | b'G' => goals.push(Cell::new(x, y)),
                    _ => {}
                }
            }
        }
        let mut grid = builder.finish()?;
        grid.set_markers(&starts, &goals)?;
        Ok(grid)
    }
}

impl Grid {
    /// Reads a map file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let text = std::fs::read_to_string(path);
        text.map_err(|error| Error::new(ErrorKind::Io(error.kind()), error.to_string()))?.parse()
    }
}
