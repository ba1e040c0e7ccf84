//! The choices that a [`MapReader`](super::MapReader) takes, and their names.

use std::fmt;
use std::str::FromStr;

use super::symbols::Meaning;
use crate::geometry::{Error, ErrorKind, Result};

/// A kind of map file.
///
/// ```
/// use rookpath::read::MapFormat;
/// assert_eq!("movingai".parse(), Ok(MapFormat::MovingAi));
/// assert_eq!(MapFormat::Npy.to_string(), "npy");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapFormat {
    /// Rows of symbols or numbers: typed, saved from a spreadsheet, or pasted from a program.
    Text,
    /// A `.map` file of the Moving AI benchmarks.
    MovingAi,
    /// A PNG, PNM, BMP, GIF or JPEG image.
    Image,
    /// A ROS occupancy map: a YAML file that names an image.
    Ros,
    /// A NumPy array.
    Npy,
    /// A map of the Tiled editor, in XML or JSON.
    Tiled,
    /// An ESRI ASCII grid.
    Asc,
    /// A drawing of posts and thin walls, as micromouse mazes are kept.
    Maze,
    /// An Excel workbook.
    Xlsx,
}

/// What the numbers in a grid mean.
///
/// ```
/// use rookpath::read::{MapReader, Values};
/// let map = MapReader::new().values(Values::Weights).parse("1 1 0")?;
/// assert_eq!(map.grid().free_count(), 2);
/// # Ok::<(), rookpath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Values {
    /// 0 is free, and every other number is blocked.
    Walls,
    /// A positive, finite number is a free cell's weight, and every other is blocked.
    Weights,
    /// −1 is free, and every other number is a tile and blocked, as in a layer that Tiled saved as CSV.
    Tiles,
}

/// What the empty cells of a sheet are.
///
/// ```
/// use rookpath::read::Empty;
/// assert_eq!("blocked".parse(), Ok(Empty::Blocked));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Empty {
    /// Walls, as NaN is among weights.
    Blocked,
    /// Floor.
    Free,
}

/// What becomes of the cells that a ROS map marks as unknown.
///
/// ```
/// use rookpath::read::Unknown;
/// assert_eq!("free".parse(), Ok(Unknown::Free));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unknown {
    /// Routes keep out of them.
    #[default]
    Blocked,
    /// Routes may cross them.
    Free,
}

macro_rules! names {
    ($type:ident, $what:literal, $($variant:ident = $name:literal),+) => {
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                $(if text.eq_ignore_ascii_case($name) {
                    return Ok(Self::$variant);
                })+
                let cause = format!("{text:?} is no {}; use {}", $what, [$($name),+].join(" or "));
                Err(Error::new(ErrorKind::InvalidValue, cause))
            }
        }
    };
}

#[rustfmt::skip]
names!(MapFormat, "map format",
    Text = "text", MovingAi = "movingai", Image = "image", Ros = "ros", Npy = "npy",
    Tiled = "tiled", Asc = "asc", Maze = "maze", Xlsx = "xlsx");
names!(Values, "meaning of numbers", Walls = "walls", Weights = "weights", Tiles = "tiles");
names!(Empty, "state for empty cells", Blocked = "blocked", Free = "free");
names!(Unknown, "state for unknown cells", Blocked = "blocked", Free = "free");

/// All that a [`MapReader`](super::MapReader) was told.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Options {
    pub(super) format: Option<MapFormat>,
    pub(super) symbols: Vec<(char, Meaning)>,
    /// The strings that gave several symbols at once, which may have been meant as numbers.
    pub(super) numerals: Vec<(String, Meaning)>,
    pub(super) arrows: bool,
    pub(super) empty: Option<Empty>,
    pub(super) skip_lines: Option<usize>,
    pub(super) skip_columns: Option<usize>,
    pub(super) values: Option<Values>,
    pub(super) numbers: Vec<(f64, Meaning)>,
    pub(super) weight_scale: Option<f64>,
    pub(super) threshold: Option<u8>,
    pub(super) invert: bool,
    pub(super) unknown: Option<Unknown>,
    pub(super) layers: Vec<String>,
    pub(super) sheet: Option<String>,
}

impl Options {
    /// Whether titles, sizes and headers are looked for above a typed grid.
    pub(super) fn guesses_header(&self) -> bool {
        self.skip_lines.is_none() && self.skip_columns.is_none()
    }
}
