//! Maps, queries and points from text and files.
//!
//! A file gives the same result however it was saved. Every guess comes back as a note, and an
//! ambiguous file is an error that names the option that settles it.
//!
//! | Cargo feature | adds |
//! |---|---|
//! | none | typed grids, CSV, Moving AI maps, query, point and station files, all in UTF-8 |
//! | `encodings` | the same in UTF-16 and Windows-1252 |
//! | `image` | PNG, PNM, BMP, GIF and JPEG |
//! | `ros` | ROS occupancy maps, and Nav2's filter masks |
//! | `npy` | NumPy arrays |
//! | `tiled` | Tiled maps |
//! | `asc` | ESRI ASCII grids; on by default |
//! | `maze` | mazes with thin walls |
//! | `xlsx` | Excel workbooks |
//! | `read` | all of these |
//!
//! ```
//! let map = rookpath::read::MapReader::new().parse("Hall 3\n0,1,0\n0,0,0")?;
//! assert_eq!(map.grid().free_count(), 5);
//! assert_eq!(map.notes().len(), 2); // A title was dropped, and 1 was taken as a wall.
//! # Ok::<(), rookpath::Error>(())
//! ```

#[cfg(feature = "asc")]
mod asc;
mod detect;
mod dispatch;
pub(crate) mod fault;
mod fields;
#[cfg(feature = "image")]
mod image;
mod lines;
mod map;
mod marks;
#[cfg(feature = "maze")]
mod maze;
mod moving_ai;
#[cfg(feature = "npy")]
mod npy;
mod numbers;
pub(crate) mod option_table;
mod options;
mod reader;
#[cfg(feature = "ros")]
mod ros;
pub(crate) mod source;
mod symbols;
pub(crate) mod table;
#[cfg(feature = "tiled")]
mod tiled;
mod typed;
mod values;
#[cfg(feature = "xlsx")]
mod xlsx;

pub use map::Map;
pub use options::{Empty, MapFormat, Unknown, Values};
pub use reader::MapReader;
#[cfg(feature = "ros")]
pub use ros::Mask;
pub use table::{Points, Queries, QueryRow, Units};
