//! Exact routes on grids when turning matters.

mod error;
mod grid;
mod heading;
mod limits;
mod memory;
mod message;
mod query;
pub mod read;
mod route;

pub use error::{Error, ErrorKind, Location, Result};
pub use grid::{Cell, Frame, Grid, Shape, Terrain};
pub use heading::{Heading, Headings};
pub use message::{Dialect, Message};
pub use query::{Objective, Query};
pub use route::{Move, Route, Status};
