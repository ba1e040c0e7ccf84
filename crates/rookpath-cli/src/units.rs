//! Cells or metres: the one place where `--world` converts positions and lengths.

use rookpath::{Cell, Dialect, Frame, Objective, read};

use crate::args::Position;
use crate::output::spelled;
use crate::{Failure, Result};

/// Metres in a frame, or cells without one.
#[derive(Clone, Copy)]
pub struct Units(pub Option<Frame>);

impl Units {
    pub const CELLS: Self = Self(None);

    /// The column and row of a position given to `flag`, on the grid or not.
    pub fn coordinates(self, flag: &str, Position { x, y }: Position) -> Result<(i64, i64)> {
        match self.0 {
            Some(frame) => Ok(frame.to_cell(x, y)),
            None if x.fract() == 0.0 && y.fract() == 0.0 => Ok((x as i64, y as i64)),
            None => Err(Failure::new(format!(
                "{flag} takes whole cells, not {x},{y}; for metres on a ROS map, add --world"
            ))),
        }
    }

    pub fn in_files(self) -> read::Units {
        if self.0.is_some() { read::Units::Metres } else { read::Units::Cells }
    }

    pub fn in_cells(self, length: f64) -> f64 {
        match self.0 {
            Some(frame) if length >= 0.0 => frame.length_in_cells(length),
            // Rounding could turn a small negative length, which is an error, into 0.
            _ => length / self.scale(),
        }
    }

    /// A run limit in whole steps. `round` makes them of metres.
    pub fn in_steps(self, flag: &str, length: f64, round: fn(f64) -> f64) -> Result<u32> {
        if self.0.is_none() && length.fract() != 0.0 {
            return Err(Failure::new(format!(
                "{flag} takes whole steps, not {length}; for metres on a ROS map, add --world"
            )));
        }
        Ok(round(self.in_cells(length)) as u32)
    }

    /// What a length or a cost in cells is multiplied by for output.
    pub fn scale(self) -> f64 {
        self.0.map_or(1.0, |frame| frame.resolution())
    }

    /// As [`Self::scale`], for an objective's first measure.
    pub fn scale_of(self, objective: Objective) -> f64 {
        if objective == Objective::Turns { 1.0 } else { self.scale() }
    }

    /// A cell as it is printed.
    pub fn place(self, cell: Cell) -> [f64; 2] {
        self.centre(cell.x.into(), cell.y.into())
    }

    pub fn cell(self, cell: Cell) -> String {
        self.position(cell.x.into(), cell.y.into())
    }

    fn centre(self, x: i64, y: i64) -> [f64; 2] {
        self.0.map_or([x as f64, y as f64], |frame| frame.to_world(x, y).into())
    }
}

impl Dialect for Units {
    fn position(&self, x: i64, y: i64) -> String {
        self.centre(x, y).map(spelled).join(",")
    }

    fn length(&self, cells: f64) -> String {
        let length = cells * self.scale();
        let ordinary = length == 0.0 || (1e-9..1e16).contains(&length.abs());
        let number = if ordinary { spelled(length) } else { format!("{length:e}") };
        if self.0.is_some() && length.is_finite() { number + " m" } else { number }
    }

    fn setting(&self, name: &str, value: Option<&str>) -> String {
        let flag = match name {
            "start" => "--from".to_owned(),
            "goal" => "--to".to_owned(),
            "format" => "--map-format".to_owned(),
            _ => format!("--{}", name.replace('_', "-")),
        };
        value.map(|value| format!("{flag} {value}")).unwrap_or(flag)
    }
}
