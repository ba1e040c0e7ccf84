//! Answers as every front end presents them, so that a front end only converts.
#![doc(hidden)]

pub mod bindings;
pub mod hints;
pub mod json;
mod no_route;
#[cfg(feature = "draw")]
pub mod pictures;
mod units;

pub use units::Units;
