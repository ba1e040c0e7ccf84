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
//! | the cells within a mover's range | [`Grid::reachable`] |
//! | many movers, one destination | [`Grid::flow`] |
//! | many routes, or all pairs | [`Batch`] |
//! | wires that keep out of each other's way | [`Grid::wires`] |
//! | faster queries on a grid that stays as it is | [`Grid::prepare`], [`Grid::prepare_fully`] |
//! | a round of stops, in the best order | [`Query::via`] and [`Query::any_order`] |
//! | room for a mover | [`Grid::with_clearance`], [`Grid::with_turn_clearance`], [`Grid::with_size`] |
//! | lanes and thin walls | [`Grid::one_way`], [`Grid::add_thin_wall`] |
//! | a grid from a file | [`Grid::load`], or [`read`] for options and notes |
//!
//! # Features
//!
//! Only `asc`, the reader of ESRI grids, is on by default. It needs no other crate.
//!
//! | feature | adds |
//! |---|---|
//! | `threads` | [`Batch`] on all cores |
//! | `read` | every map format; [`read`] lists the features for single ones |
//! | `draw` | the module `draw`: pictures as SVG, PNG and text |
//! | `write` | the module `write`: fields as CSV, and with `npy` as NumPy files |

// The layers. Each uses only those before it, which `tests/api/structure.rs` checks.
mod geometry;

mod map;

mod model;

mod search;

mod api;

mod formats;

#[doc(hidden)]
pub mod frontend;

pub use api::{Batch, Flow, Grid, Router};
#[cfg(feature = "draw")]
pub use formats::draw;
#[cfg(feature = "write")]
pub use formats::write;
pub use formats::{judge, read};
pub use geometry::{Cell, Dialect, Error, ErrorKind, Heading, Headings, Location, Message, Result};
pub use map::{Frame, Shape, Terrain};
pub use model::{Field, Layout, Move, Objective, Query, Route, Status, Stop, Wire};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
