//! The readers, from the outside.

mod common;
mod features;
#[cfg(feature = "read")]
mod hostile;
#[cfg(feature = "image")]
mod images;
#[cfg(feature = "ros")]
mod masks;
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
