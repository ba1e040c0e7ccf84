//! The map that a command works on: read, changed as the flags ask, and with its units.

use std::fs;
use std::path::{Path, PathBuf};

use rookpath::read::{MapFormat, Values};
use rookpath::{Cell, Dialect, Error, ErrorKind, Grid};

use crate::args::{Block, MapArgs, Position};
use crate::failure::{Complaint, note};
use crate::output::spelled;
use crate::units::Units;
use crate::{Exit, Failure, Result};

pub struct Site<'a> {
    pub grid: Grid,
    pub units: Units,
    pub format: MapFormat,
    /// None for standard input.
    pub path: Option<&'a Path>,
    guessed_values: Option<Values>,
    /// The top left and the bottom right corner of each `--block`.
    blocks: Vec<[(i64, i64); 2]>,
}

impl<'a> Site<'a> {
    /// Runs `command` on the map, and puts its errors in the map's terms.
    pub fn visit(args: &'a MapArgs, command: impl FnOnce(&Self) -> Result<Exit>) -> Result<Exit> {
        let mut site = Self::read(args)?;
        site.change(args).and_then(|()| command(&site)).map_err(|failure| match failure {
            Failure::Library(error) => site.complaint(&error).into(),
            other => other,
        })
    }

    fn read(args: &'a MapArgs) -> Result<Self> {
        let map = args.read()?;
        let frame = map.grid().frame();
        let units = Units(frame.filter(|_| args.world));
        map.notes().iter().for_each(|text| note(text.render(&units)));
        let (format, guessed_values) = (map.format(), map.guessed_values());
        if args.world && frame.is_none() {
            return Err(Failure::new(format!(
                "--world needs a map with a resolution and an origin, which is a ROS .yaml file; \
                 this one was read as {format}"
            )));
        }
        let (grid, path) = (map.into_grid(), args.map.path());
        Ok(Self { grid, units, format, path, guessed_values, blocks: Vec::new() })
    }

    fn change(&mut self, args: &MapArgs) -> Result<()> {
        for block in &args.block {
            self.block(block)?;
        }
        let Some(given) = args.clearance else { return Ok(()) };
        let radius = self.units.in_cells(given);
        self.grid = self.grid.with_clearance(radius, args.clearance_shape.unwrap_or_default())?;
        if given > 0.0 && radius <= 0.5 {
            let advice = match self.grid.frame() {
                Some(_) if !args.world => "; for metres, add --world",
                _ => "",
            };
            note(format!("--clearance {given} is at most half a cell and changes nothing{advice}"));
        }
        Ok(())
    }

    fn block(&mut self, Block([corner, opposite]): &Block) -> Result<()> {
        let (x0, y0) = self.units.coordinates("--block", *corner)?;
        let (x1, y1) = self.units.coordinates("--block", *opposite)?;
        let (low, high) = ((x0.min(x1), y0.min(y1)), (x0.max(x1), y0.max(y1)));
        if high.0 < 0 || high.1 < 0 || self.grid.cell(low.0.max(0), low.1.max(0)).is_err() {
            let Position { x, y } = corner;
            note(format!("the --block at {x},{y} lies outside the grid and changes nothing"));
        }
        self.grid.block_rectangle(low, high);
        self.blocks.push([low, high]);
        Ok(())
    }

    /// The map's file, and for a ROS map every file that it could be naming as its image.
    pub fn sources(&self) -> Vec<PathBuf> {
        let Some(path) = self.path.filter(|path| path.is_file()) else { return Vec::new() };
        let description = (self.format == MapFormat::Ros).then(|| fs::read(path).ok()).flatten();
        let text = String::from_utf8_lossy(description.as_deref().unwrap_or_default());
        let words =
            text.split(": ").flat_map(|part| part.split(['\n', '\r', '"', '\'', '#', ',', '}']));
        words.map(|word| path.with_file_name(word.trim())).chain([path.to_owned()]).collect()
    }

    /// The cells at the positions given to `flag`.
    pub fn cells(&self, flag: &str, positions: &[Position]) -> Result<Vec<Cell>> {
        let cell = |&position: &Position| {
            let (x, y) = self.units.coordinates(flag, position)?;
            if [x, y].iter().any(|at| at.unsigned_abs() > 1 << 53) {
                // So far out, the cell's coordinates are no longer the ones that were typed.
                let Position { x, y } = position;
                return Err(Failure::new(format!(
                    "{flag}: the position {x:?},{y:?} is outside the grid"
                )));
            }
            self.grid.cell(x, y).map_err(|error| self.complaint(&error).of_flag(flag).into())
        };
        positions.iter().map(cell).collect()
    }

    pub fn complaint(&self, error: &Error) -> Complaint {
        let hint = match error.kind() {
            ErrorKind::Blocked { cell, .. } => self.other_values(cell),
            ErrorKind::Outside { .. } => self.extent(),
            _ => None,
        };
        Complaint::new(error, self.units).with_hint(hint)
    }

    /// Suggests the other meaning of the map's numbers, if it was a guess that blocked `cell`.
    fn other_values(&self, cell: Cell) -> Option<String> {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        let covers = |[low, high]: &[(i64, i64); 2]| {
            (low.0..=high.0).contains(&x) && (low.1..=high.1).contains(&y)
        };
        let guess = self.guessed_values.filter(|_| !self.blocks.iter().any(covers))?;
        let other = if guess == Values::Walls { Values::Weights } else { Values::Walls };
        Some(format!(
            "the map's numbers were taken as {guess}; if that is wrong, add --values {other}"
        ))
    }

    /// Where a map with a frame lies in the world.
    fn extent(&self) -> Option<String> {
        let frame = self.grid.frame()?;
        if self.units.0.is_none() {
            return Some("positions are columns and rows; for metres, add --world".to_owned());
        }
        let [width, height] = [self.grid.width(), self.grid.height()].map(f64::from);
        let [x, y, _] = frame.origin().map(spelled);
        let [width, height] = [width, height].map(|cells| self.units.length(cells));
        Some(format!(
            "the map is {width} wide and {height} high, with its lower left corner at {x},{y}"
        ))
    }
}
