//! The library as a program outside it sees it. The engines' tests against the oracle are in
//! `src/search/tests`, where they can force each path.

mod areas;
mod extremes;
mod fitting;
#[cfg(all(feature = "read", feature = "draw", feature = "write", feature = "threads"))]
mod frozen;
mod grids;
mod movers;
mod queries;
mod scratch;
mod stopping;
mod structure;
mod wires;
