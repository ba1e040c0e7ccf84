//! The map that a command works on: read, changed as the flags ask, and with its units.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use rookpath::read::{MapFormat, MapReader, Unknown, Values};
use rookpath::{Cell, Error, ErrorKind, Grid};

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
    /// The files that the map was read from.
    pub sources: Vec<PathBuf>,
    pub has_margin: bool,
    guessed_values: Option<Values>,
    /// The top left and the bottom right corner of each `--block`.
    blocks: Vec<[(i64, i64); 2]>,
    /// A ROS map with its unknown space free, read when a hint first needs it.
    opened: OnceCell<Option<Grid>>,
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
        let path = args.map.path();
        let sources = path.into_iter().chain(map.image_path()).map(Path::to_owned).collect();
        let grid = map.into_grid();
        let (has_margin, blocks, opened) = (false, Vec::new(), OnceCell::new());
        Ok(Self { grid, units, format, path, sources, has_margin, guessed_values, blocks, opened })
    }

    fn change(&mut self, args: &MapArgs) -> Result<()> {
        for block in &args.block {
            self.block(block)?;
        }
        let Some(given) = args.clearance else { return Ok(()) };
        let radius = self.units.in_cells(given);
        self.grid = self.grid.with_clearance(radius, args.clearance_shape.unwrap_or_default())?;
        self.has_margin = radius > 0.5;
        if given > 0.0 && !self.has_margin {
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
            note(format!("the --block at {corner} lies outside the grid and changes nothing"));
        }
        if low != high && self.units.0.is_some_and(|frame| frame.origin()[2] != 0.0) {
            note(format!(
                "the sides of the --block from {corner} to {opposite} follow the image, \
                 which the map's yaw turns against the x and y axes"
            ));
        }
        self.grid.block_rectangle(low, high);
        self.blocks.push([low, high]);
        Ok(())
    }

    /// The cells at the positions given to `flag`.
    pub fn cells(&self, flag: &str, positions: &[Position]) -> Result<Vec<Cell>> {
        let cell = |&position: &Position| {
            let (x, y) = self.units.coordinates(flag, position)?;
            self.grid.cell(x, y).map_err(|error| {
                // The grid words this in cells, and far enough out not in the ones that were typed.
                let far = [x, y].iter().any(|at| at.unsigned_abs() > 1 << 53);
                let complaint = match far || self.units.0.is_some() {
                    true => Complaint::of(format!("the position {position} is outside the map")),
                    false => Complaint::new(&error, self.units),
                };
                complaint.of_flag(flag).with_hint(self.where_it_lies()).into()
            })
        };
        positions.iter().map(cell).collect()
    }

    pub fn complaint(&self, error: &Error) -> Complaint {
        let hint = match error.kind() {
            ErrorKind::Blocked { cell, .. } => self.other_reading(cell),
            ErrorKind::Outside { .. } => self.where_it_lies(),
            _ => None,
        };
        Complaint::new(error, self.units).with_hint(hint)
    }

    /// Suggests another way to read the map, if that may free `cell`.
    fn other_reading(&self, cell: Cell) -> Option<String> {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        let covers = |[low, high]: &[(i64, i64); 2]| {
            (low.0..=high.0).contains(&x) && (low.1..=high.1).contains(&y)
        };
        if self.blocks.iter().any(covers) {
            return None;
        }
        if self.format == MapFormat::Ros {
            let opened = self.opened.get_or_init(|| {
                let reader = MapReader::new().format(self.format).unknown(Unknown::Free);
                Some(reader.load(self.path.filter(|path| path.is_file())?).ok()?.into_grid())
            });
            let hint = "that cell is unknown space, which --unknown free opens";
            return opened.as_ref()?.is_free(cell).then(|| hint.to_owned());
        }
        let guess = self.guessed_values?;
        let other = if guess == Values::Walls { Values::Weights } else { Values::Walls };
        Some(format!(
            "the map's numbers were taken as {guess}; if that is wrong, add --values {other}"
        ))
    }

    /// What to tell someone whose position missed a map with a frame.
    fn where_it_lies(&self) -> Option<String> {
        let extent = self.extent()?;
        Some(match self.units.0 {
            Some(_) => format!("the map covers {extent}"),
            None => "positions are columns and rows; for metres, add --world".to_owned(),
        })
    }

    /// The part of the world that a map with a frame covers, to the millimetre.
    pub fn extent(&self) -> Option<String> {
        let frame = self.grid.frame()?;
        let sides = [self.grid.width(), self.grid.height()];
        let [width, height] = sides.map(|cells| f64::from(cells) * frame.resolution());
        let [left, bottom, yaw] = frame.origin();
        let (sin, cos) = yaw.sin_cos();
        let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(|(x, y)| {
            let corner = [left + x * cos - y * sin, bottom + x * sin + y * cos];
            corner.map(|at| spelled((at * 1e3).round() / 1e3))
        });
        let [[left, bottom], _, [right, top], _] = &corners;
        Some(if yaw == 0.0 {
            format!("x from {left} to {right} m and y from {bottom} to {top} m")
        } else {
            format!("the rectangle with the corners {}", corners.map(|at| at.join(",")).join(" "))
        })
    }
}
