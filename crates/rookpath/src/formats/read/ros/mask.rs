//! Nav2's filter masks, which mark keep-out zones and speed limits.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::description::OCCUPIED;
use crate::api::Grid;
use crate::formats::read::image::Picture;
use crate::formats::read::source::{self, Fetch, Source};
use crate::geometry::{Cell, Error, ErrorKind, Message, Result, Setting, message};
use crate::map::{CellMap, Frame};

/// A Nav2 filter mask: a YAML file and an image as of a ROS map, with an origin and a resolution of its
/// own. Each pixel has a value from 0 to 100, as Nav2's map server gives it, or is unknown.
///
/// ```no_run
/// use rookpath::{Grid, read::Mask};
/// let grid = Grid::load("depot.yaml")?.with_keep_out(&Mask::load("keepout.yaml")?)?;
/// # Ok::<(), rookpath::Error>(())
/// ```
pub struct Mask {
    picture: Picture,
    frame: Frame,
    /// For each luma of an opaque pixel.
    values: [Option<u8>; 256],
    image_path: PathBuf,
    note: Option<Message>,
}

impl Mask {
    /// Reads a mask's YAML file, and the image that it names.
    ///
    /// # Errors
    /// If either is missing or malformed.
    ///
    /// ```
    /// let error = rookpath::read::Mask::load("nowhere.yaml").unwrap_err();
    /// assert_eq!(error.location().path(), Some("nowhere.yaml".as_ref()));
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::read(source::open(path)?, path, None)
    }

    /// As [`MapReader::read_bytes`](crate::read::MapReader::read_bytes).
    #[doc(hidden)]
    pub fn read_bytes(bytes: &[u8], name: &Path, fetch: Fetch) -> Result<Self> {
        Self::read(bytes, name, Some(fetch))
    }

    fn read(reader: impl Read, path: &Path, fetch: Option<Fetch>) -> Result<Self> {
        let opened = super::open(Source::new(reader), path, fetch);
        let (description, picture, image_path) = opened.map_err(|error| error.in_file(path))?;
        let frame = Frame::new(description.resolution, description.origin, picture.height)?;
        let values = std::array::from_fn(|luma| description.value(luma as u8));
        Ok(Self { note: super::colour_note(&picture), picture, frame, values, image_path })
    }

    /// The image that it was read from.
    ///
    /// ```no_run
    /// println!("{}", rookpath::read::Mask::load("keepout.yaml")?.image_path().display());
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn image_path(&self) -> &Path {
        &self.image_path
    }

    /// What whoever supplied the mask should know about how it was read.
    ///
    /// ```no_run
    /// rookpath::read::Mask::load("keepout.yaml")?.notes().iter().for_each(|note| eprintln!("{note}"));
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn notes(&self) -> &[Message] {
        self.note.as_slice()
    }

    /// A copy of `grid`, with `change` made to each free cell whose centre lies on a known pixel.
    fn apply(
        &self,
        (grid, option): (&Grid, &'static str),
        change: impl Fn(&mut CellMap, Cell, u8) -> Result<bool>,
    ) -> Result<Grid> {
        let Some(frame) = grid.frame() else {
            let cause = message![Setting(option), " needs a map with a resolution and an origin"];
            return Err(Error::new(ErrorKind::Conflict, cause));
        };
        let mut map = grid.map.try_clone()?;
        for cell in grid.map.rows().cells() {
            let (x, y) = frame.to_world(cell.x.into(), cell.y.into());
            let shade =
                self.picture.shade_at(self.frame.to_cell(x, y)).filter(|&(_, opaque)| opaque);
            if let Some(value) = shade.and_then(|(luma, _)| self.values[usize::from(luma)]) {
                change(&mut map, cell, value)?;
            }
        }
        Ok(Grid::unprepared(map))
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mask").field("image_path", &self.image_path).finish_non_exhaustive()
    }
}

impl Grid {
    /// A copy in which each cell whose centre lies on an occupied pixel of `mask` is blocked.
    ///
    /// # Errors
    /// If the grid has no [frame](Grid::frame).
    ///
    /// ```no_run
    /// # use rookpath::{Grid, read::Mask};
    /// let grid = Grid::load("depot.yaml")?.with_keep_out(&Mask::load("keepout.yaml")?)?;
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn with_keep_out(&self, mask: &Mask) -> Result<Self> {
        mask.apply((self, "keep_out"), |map, cell, value| Ok(value == OCCUPIED && map.block(cell)))
    }

    /// A copy in which each weight is divided by the share of full speed that `mask` allows there: a pixel
    /// of value v allows 100 − v percent, as in Nav2's speed filter with base 100 and multiplier −1. That
    /// filter takes 0 percent as no limit, so nothing changes there. No blocked cell is freed.
    ///
    /// # Errors
    /// If the grid has no [frame](Grid::frame), or a weight would be above 1,000,000.
    ///
    /// ```no_run
    /// # use rookpath::{Grid, read::Mask};
    /// let grid = Grid::load("depot.yaml")?.with_speed_mask(&Mask::load("speed.yaml")?)?;
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn with_speed_mask(&self, mask: &Mask) -> Result<Self> {
        mask.apply((self, "speed_mask"), |map, cell, value| match OCCUPIED - value {
            0 => Ok(false),
            percent => map.scale_weight(cell, 100.0 / f64::from(percent)),
        })
    }
}
