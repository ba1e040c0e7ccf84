//! Exact routes on grids when turning matters.

#[cfg(feature = "draw")]
pub mod draw;
mod error;
mod field;
mod grid;
mod heading;
pub mod judge;
mod limits;
mod many;
mod memory;
mod message;
mod query;
pub mod read;
mod route;
mod search;
mod threads;
#[cfg(feature = "write")]
pub mod write;

pub use error::{Error, ErrorKind, Location, Result};
pub use field::Field;
pub use grid::{Cell, Frame, Grid, Shape, Terrain};
pub use heading::{Heading, Headings};
pub use many::Batch;
pub use message::{Dialect, Message};
pub use query::{Objective, Query};
pub use route::{Move, Route, Status};
pub use search::Router;
