//! Exact routes on grids when turning matters: the fewest turns, the fewest steps, or any price between.
//!
//! ```
//! use rookpath::{Cell, Grid, Heading, Query, Route, Router};
//!
//! let grid: Grid = ".x.\n...\n.x.".parse()?;
//! let query = Query::new(Cell::new(2, 0), Cell::new(0, 2)).facing(Heading::South).turn_cost(3.0);
//! let route: Option<Route> = grid.route(&query)?; // None means that there is no route.
//! assert_eq!(route.unwrap().commands(), "F1 R F2 L F1");
//!
//! let mut router = Router::new(); // Scratch memory to use again, one for each thread.
//! let route = router.route(&grid, &query)?.unwrap();
//! assert_eq!((route.turns(), route.steps(), route.cost()), (2, 4, 10.0));
//! # Ok::<(), rookpath::Error>(())
//! ```
//!
//! A [`Grid`] holds blocked and weighted cells, and can be edited between queries at no cost. A
//! [`Query`] says where a route starts and ends, what it minimises and what it must obey. A mover
//! *steps* ahead and *turns* on the spot; steps in a row are a *run*, and turns in a row a *bend*.
//! Every answer is optimal.
//!
//! | to get | call |
//! |---|---|
//! | the best route | [`Grid::route`], or [`Router::route`] in a loop |
//! | what each saved turn costs | [`Grid::tradeoffs`] |
//! | a value for every cell | [`Grid::field`] |
//! | many routes, or all pairs | [`Batch`] |
//! | faster queries on a grid that stays as it is | [`Grid::prepare`] |
//! | room for a mover with a radius | [`Grid::with_clearance`] |
//! | a grid from a file | [`Grid::load`], or [`read`] for options and notes |
//!
//! # Features
//!
//! None is on by default.
//!
//! | feature | adds |
//! |---|---|
//! | `threads` | [`Batch`] on all cores |
//! | `read` | every map format; [`read`] lists the features for single ones |
//! | `draw` | the module `draw`: pictures as SVG, PNG and text |
//! | `write` | the module `write`: fields as CSV, and with `npy` as NumPy files |

#[cfg(feature = "draw")]
pub mod draw;
mod error;
mod exact;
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

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
