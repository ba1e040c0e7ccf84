//! Metres: where a grid lies in the world.

use std::f64::consts::{PI, TAU};

use crate::geometry::{Cell, Error, ErrorKind, Heading, Result};

/// Converts between cells and metres, as ROS occupancy maps define them.
///
/// ```
/// let mut grid = rookpath::Grid::new(40, 20)?;
/// let frame = grid.set_frame(0.5, [-10.0, 0.0, 0.0])?;
/// assert_eq!(frame.to_cell(-9.9, 0.1), (0, 19));
/// assert_eq!(frame.to_world(0, 19), (-9.75, 0.25));
/// # Ok::<(), rookpath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    resolution: f64,
    origin: [f64; 3],
    height: u32,
}

impl Frame {
    /// The frame of a map with `height` rows.
    pub(crate) fn new(resolution: f64, origin: [f64; 3], height: u32) -> Result<Self> {
        let cause = if !(resolution > 0.0 && resolution.is_finite()) {
            format!("the resolution must be a positive number, not {resolution}")
        } else if !origin.iter().all(|value| value.is_finite()) {
            format!("the origin must be three finite numbers, not {origin:?}")
        } else {
            return Ok(Self { resolution, origin, height });
        };
        Err(Error::new(ErrorKind::InvalidValue, cause))
    }

    /// The side of a cell in metres.
    ///
    /// ```
    /// let frame = rookpath::Grid::new(4, 2)?.set_frame(0.05, [0.0; 3])?;
    /// assert_eq!(frame.resolution(), 0.05);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// `[x, y, yaw]`: the lower left corner of the lower left cell, and the grid's rotation about
    /// it in radians, anticlockwise.
    ///
    /// ```
    /// let frame = rookpath::Grid::new(4, 2)?.set_frame(0.05, [1.0, 2.0, 0.0])?;
    /// assert_eq!(frame.origin(), [1.0, 2.0, 0.0]);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn origin(&self) -> [f64; 3] {
        self.origin
    }

    /// A length in cells, rounded to a millionth so that exact multiples stay exact.
    ///
    /// ```
    /// let frame = rookpath::Grid::new(4, 2)?.set_frame(0.05, [0.0; 3])?;
    /// assert_eq!(frame.length_in_cells(0.15), 3.0);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn length_in_cells(&self, metres: f64) -> f64 {
        let cells = metres / self.resolution;
        if cells.abs() < 1e9 { (cells * 1e6).round() / 1e6 } else { cells }
    }

    /// The column and row that hold a position; [`Grid::cell`](crate::Grid::cell) checks that they are on the grid.
    /// An edge belongs to the cell to its right or above it. A NaN lies outside every grid.
    ///
    /// ```
    /// let frame = rookpath::Grid::new(4, 2)?.set_frame(0.05, [0.0; 3])?;
    /// assert_eq!(frame.to_cell(0.15, 0.05), (3, 0));
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn to_cell(self, x: f64, y: f64) -> (i64, i64) {
        let (dx, dy) = (x - self.origin[0], y - self.origin[1]);
        let (sin, cos) = self.origin[2].sin_cos();
        let [right, up] = [dx * cos + dy * sin, dy * cos - dx * sin].map(|metres| {
            if metres.is_nan() { i64::MAX } else { self.length_in_cells(metres).floor() as i64 }
        });
        (right, (i64::from(self.height) - 1).saturating_sub(up))
    }

    /// The centre of the cell in column `x` and row `y`, in metres.
    ///
    /// ```
    /// let frame = rookpath::Grid::new(4, 2)?.set_frame(2.0, [0.0; 3])?;
    /// assert_eq!(frame.to_world(3, 0), (7.0, 3.0));
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn to_world(self, x: i64, y: i64) -> (f64, f64) {
        let right = (x as f64 + 0.5) * self.resolution;
        let up = (f64::from(self.height) - y as f64 - 0.5) * self.resolution;
        let (sin, cos) = self.origin[2].sin_cos();
        (self.origin[0] + right * cos - up * sin, self.origin[1] + right * sin + up * cos)
    }

    /// `[x, y, yaw]` of a mover on the centre of `cell`: metres, and radians anticlockwise from the x
    /// axis, above −π and up to π.
    ///
    /// ```
    /// use rookpath::{Cell, Grid, Heading};
    /// let frame = Grid::new(4, 2)?.set_frame(2.0, [0.0; 3])?;
    /// assert_eq!(frame.pose(Cell::new(3, 0), Heading::West), [7.0, 3.0, std::f64::consts::PI]);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn pose(self, cell: Cell, heading: Heading) -> [f64; 3] {
        let (x, y) = self.to_world(cell.x.into(), cell.y.into());
        let yaw = (heading.yaw() + self.origin[2]) % TAU;
        let laps = f64::from(i8::from(yaw <= -PI) - i8::from(yaw > PI));
        [x, y, yaw + laps * TAU]
    }
}
