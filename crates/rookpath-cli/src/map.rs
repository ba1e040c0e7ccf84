//! The map that a command works on: read, with its units, and with the hints that its errors get.

use std::path::{Path, PathBuf};

use rookpath::frontend::{Units, hints};
use rookpath::read::{MapFormat, Values};
use rookpath::{Cell, Error, ErrorKind, Grid, Message};

use crate::args::map::MapArgs;
use crate::args::values::Position;
use crate::diagnostic::{Diagnostic, notes};
use crate::failure::{Failure, Result};

/// Up to here an `f64` holds every whole number.
const LARGEST_EXACT: u64 = 1 << f64::MANTISSA_DIGITS;

/// The top left and the bottom right cell.
pub type Rectangle = [Cell; 2];

pub struct LoadedMap<'a> {
    pub grid: Grid,
    pub units: Units,
    pub format: MapFormat,
    /// None for standard input.
    pub path: Option<&'a Path>,
    /// The files that the map was read from.
    pub sources: Vec<PathBuf>,
    pub has_margin: bool,
    guessed_values: Option<Values>,
    /// What each `--block` covers.
    pub blocks: Vec<Rectangle>,
    /// The grid as it was before a `--keep-out` that blocked any cell.
    pub before_keep_out: Option<Grid>,
    /// The `--size`.
    pub size: u32,
}

impl<'a> LoadedMap<'a> {
    pub fn read(args: &'a MapArgs) -> Result<Self> {
        let map = args.read()?;
        let frame = map.grid().frame();
        let units = frame.filter(|_| args.world).map_or(Units::Cells, Units::Metres);
        notes(map.notes(), units);
        let (format, guessed_values) = (map.format(), map.guessed_values());
        if args.world && frame.is_none() {
            return Err(Failure::new(format!(
                "--world needs a map with a resolution and an origin, which is a ROS .yaml file or \
                 an ESRI grid with square cells; this one was read as {format}"
            )));
        }
        let path = args.map.path();
        let sources = path.into_iter().chain(map.image_path()).map(Path::to_owned).collect();
        let grid = map.into_grid();
        Ok(Self {
            grid,
            units,
            format,
            path,
            sources,
            has_margin: false,
            guessed_values,
            blocks: Vec::new(),
            before_keep_out: None,
            size: 1,
        })
    }

    /// The column and row of a position given to `flag`, on the grid or not.
    pub fn coordinates(&self, flag: &str, Position { x, y }: Position) -> Result<(i64, i64)> {
        self.units.coordinates(x, y).ok_or_else(|| {
            Failure::new(format!(
                "{flag} takes whole cells, not {x},{y}; for metres on a ROS map or an ESRI grid, add --world"
            ))
        })
    }

    /// The cell at a position given to `flag`.
    pub fn cell(&self, flag: &str, position: Position) -> Result<Cell> {
        let (x, y) = self.coordinates(flag, position)?;
        self.grid.cell(x, y).map_err(|error| {
            // The grid words this in cells, and far enough out not in the ones that were typed.
            let far = [x, y].iter().any(|at| at.unsigned_abs() > LARGEST_EXACT);
            let diagnostic = match far || self.units.frame().is_some() {
                true => Diagnostic::new(format!("the position {position} is outside the map")),
                false => Diagnostic::of_error(&error, self.units),
            };
            diagnostic.with_flag(flag).with_hint(self.hint(&error), self.units).into()
        })
    }

    /// `error` in the map's units, with a hint if there is one.
    pub fn diagnose(&self, error: &Error) -> Diagnostic {
        Diagnostic::of_error(error, self.units).with_hint(self.hint(error), self.units)
    }

    fn hint(&self, error: &Error) -> Option<Message> {
        match error.kind() {
            ErrorKind::Blocked { cell, .. } => self.why_blocked(cell),
            ErrorKind::Outside { .. } => hints::outside(&self.grid, self.units),
            _ => None,
        }
    }

    /// Names the change that has blocked `cell`, or another way to read the map that may free it.
    fn why_blocked(&self, cell: Cell) -> Option<Message> {
        let covers = |[low, high]: &Rectangle| {
            (low.x..=high.x).contains(&cell.x) && (low.y..=high.y).contains(&cell.y)
        };
        if self.blocks.iter().any(covers) {
            return None;
        }
        if self.size > 1 {
            return Some(hints::large_mover(self.size));
        }
        if self.before_keep_out.as_ref().is_some_and(|before| before.is_free(cell)) {
            return Some(hints::kept_out());
        }
        self.guessed_values.map(hints::other_values)
    }
}
