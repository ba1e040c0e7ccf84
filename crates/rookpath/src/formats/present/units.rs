//! Cells or metres: the one place where a front end's positions and lengths are converted.
#![doc(hidden)]

use std::f64::consts::{PI, SQRT_2};
use std::fmt;
use std::ops::Range;

use arrayvec::ArrayString;

use crate::formats::read;
use crate::formats::write::number::Number;
use crate::geometry::{Cell, Heading, rounded};
use crate::map::Frame;
use crate::model::{Move, Query, Route};

/// A length of any other size but 0 is shown with an exponent, as it would print as 0 or fill a line.
const PLAIN_LENGTHS: Range<f64> = 1e-9..1e16;

/// The units in which a front end takes and shows positions and lengths.
#[derive(Clone, Copy, Debug, Default)]
pub enum Units {
    #[default]
    Cells,
    Metres(Frame),
}

impl Units {
    pub fn frame(self) -> Option<Frame> {
        match self {
            Self::Cells => None,
            Self::Metres(frame) => Some(frame),
        }
    }

    /// The same units, as the readers of query and point files take them.
    pub fn in_files(self) -> read::Units {
        self.frame().map_or(read::Units::Cells, |_| read::Units::Metres)
    }

    /// The column and row of a position, on the grid or not. A fraction of a cell has none.
    pub fn coordinates(self, x: f64, y: f64) -> Option<(i64, i64)> {
        match self {
            Self::Metres(frame) => Some(frame.to_cell(x, y)),
            Self::Cells => (x.fract() == 0.0 && y.fract() == 0.0).then_some((x as i64, y as i64)),
        }
    }

    pub fn in_cells(self, length: f64) -> f64 {
        match self {
            Self::Metres(frame) if length >= 0.0 => frame.length_in_cells(length),
            // Rounding could turn a small negative length, which is an error, into 0.
            _ => length / self.scale(),
        }
    }

    /// Times are divided by it, so it is rounded only where that undoes an error of division.
    pub fn speed_in_cells(self, speed: f64) -> f64 {
        let (quotient, rounded) = (speed / self.scale(), self.in_cells(speed));
        if (rounded / quotient - 1.0).abs() <= 4.0 * f64::EPSILON { rounded } else { quotient }
    }

    /// What a length or a cost in cells is multiplied by for output.
    #[inline]
    pub fn scale(self) -> f64 {
        self.frame().map_or(1.0, |frame| frame.resolution())
    }

    /// As [`Self::scale`], for the first measure of the objective of `query`.
    pub fn scale_of(self, query: &Query) -> f64 {
        if query.measures_lengths() { self.scale() } else { 1.0 }
    }

    /// As [`Self::in_cells`], for a value of the first measure of the objective of `query`.
    pub fn measure_in_cells(self, query: &Query, value: f64) -> f64 {
        if query.measures_lengths() { self.in_cells(value) } else { value }
    }

    /// The position of a cell: its column and row, or its centre in metres.
    #[inline]
    pub fn position(self, cell: Cell) -> [f64; 2] {
        self.centre(cell.x.into(), cell.y.into())
    }

    /// A mover's position and its yaw.
    pub fn pose(self, (cell, heading): (Cell, Heading)) -> [f64; 3] {
        /// Printing would round π itself up, and out of the range that robots' messages allow.
        const PI_ROUNDED_DOWN: f64 = (PI * 1e9) as u64 as f64 / 1e9;
        let in_cells = [cell.x.into(), cell.y.into(), heading.yaw()];
        let [x, y, yaw] = self.frame().map_or(in_cells, |frame| frame.pose(cell, heading));
        [x, y, yaw.clamp(-PI_ROUNDED_DOWN, PI_ROUNDED_DOWN)]
    }

    #[inline]
    fn centre(self, x: i64, y: i64) -> [f64; 2] {
        self.frame().map_or([x as f64, y as f64], |frame| frame.to_world(x, y).into())
    }

    /// A position, length or cost in these units, as text for people shows it.
    pub fn rounded(self, value: f64) -> Number {
        Number(rounded(value, self.scale()))
    }

    /// A length or a cost in cells, in these units and [rounded](Self::rounded).
    pub fn shown(self, cells: f64) -> Number {
        self.rounded(cells * self.scale())
    }

    /// As `X,Y`, for [`Dialect::position`](crate::Dialect::position).
    pub fn position_text(self, x: i64, y: i64) -> String {
        let [x, y] = self.centre(x, y).map(|at| self.rounded(at));
        format!("{x},{y}")
    }

    /// As `3` or `0.15 m`, for [`Dialect::length`](crate::Dialect::length).
    pub fn length_text(self, cells: f64) -> String {
        let length = cells * self.scale();
        let plain = length == 0.0 || PLAIN_LENGTHS.contains(&length.abs());
        let number = if plain { Number(length).to_string() } else { format!("{length:e}") };
        if self.frame().is_some() && length.is_finite() { number + " m" } else { number }
    }

    /// The commands of a route. A run is counted in steps, or measured in metres.
    pub fn commands(self, route: &Route) -> impl fmt::Display {
        Commands { route, most: usize::MAX, units: self, is_rounded: false }
    }

    /// The first `most` of those, for people.
    pub fn rounded_commands(self, route: &Route, most: usize) -> impl fmt::Display {
        Commands { route, most, units: self, is_rounded: true }
    }
}

struct Commands<'a> {
    route: &'a Route,
    most: usize,
    units: Units,
    is_rounded: bool,
}

impl fmt::Display for Commands<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Each write to a formatter costs far more than a command, so they are gathered first.
        const GATHERED_BYTES: usize = 256;
        let mut gathered = ArrayString::<GATHERED_BYTES>::new();
        let mut put = |piece: &str| {
            if gathered.try_push_str(piece).is_err() {
                write!(f, "{}{piece}", gathered.as_str())?;
                gathered.clear();
            }
            Ok(())
        };
        let in_metres = self.units.frame().is_some();
        for (index, command) in self.route.moves().take(self.most).enumerate() {
            if index > 0 {
                put(" ")?;
            }
            match command {
                Move::Left => put("L")?,
                Move::Right => put("R")?,
                Move::Stop { .. } => put("P")?,
                Move::Forward { steps, heading } | Move::Backward { steps, heading } => {
                    let stride = if in_metres && heading.is_diagonal() { SQRT_2 } else { 1.0 };
                    put(if matches!(command, Move::Forward { .. }) { "F" } else { "B" })?;
                    let length = f64::from(steps) * stride * self.units.scale();
                    let length =
                        if self.is_rounded { self.units.rounded(length) } else { Number(length) };
                    length.spell(&mut put)?;
                }
            }
        }
        f.write_str(&gathered)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Grid;

    #[test]
    fn commands_in_cells_are_those_of_the_route_however_long() {
        let query = Query::new(Cell::new(0, 0), Cell::new(299, 299)).max_run(2);
        let route = Grid::new(300, 300).unwrap().route(&query).unwrap().unwrap();
        assert!(route.commands().len() > 900);
        assert_eq!(Units::Cells.commands(&route).to_string(), route.commands());
    }
}
