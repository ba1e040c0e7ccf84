//! The readers, from the outside.

#[cfg(feature = "asc")]
mod asc;
mod common;
mod features;
#[cfg(feature = "read")]
mod hostile;
#[cfg(feature = "image")]
mod images;
#[cfg(feature = "ros")]
mod masks;
#[cfg(feature = "maze")]
mod mazes;
mod moving_ai;
#[cfg(feature = "read")]
mod mutations;
#[cfg(feature = "npy")]
mod npy;
mod points;
mod queries;
#[cfg(feature = "read")]
mod real_files;
#[cfg(feature = "ros")]
mod ros;
mod stations;
mod text;
#[cfg(feature = "tiled")]
mod tiled;
mod values;
#[cfg(feature = "xlsx")]
mod workbooks;
