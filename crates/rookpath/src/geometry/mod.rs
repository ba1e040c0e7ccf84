//! Cells and headings, and what every other layer needs beside them: errors, limits, memory and
//! the budget of work.

mod budget;
mod cell;
mod error;
mod heading;
pub(crate) mod limits;
pub mod memory;
mod message;
mod parse;

pub(crate) use budget::{Budget, Watcher};
pub use cell::Cell;
pub use error::{Error, ErrorKind, Location, Result};
pub use heading::{Heading, Headings};
pub(crate) use limits::{MAX_AMOUNT, MAX_CELLS, MAX_SIDE, ONE};
pub use message::{Dialect, Message, counted, rounded};
pub(crate) use message::{Part, Setting, message};
