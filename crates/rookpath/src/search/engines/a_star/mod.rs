//! A* over cells and headings (Hart, Nilsson and Raphael, "A formal basis for the heuristic
//! determination of minimum cost paths", 1968). It follows the move model, and so serves every rule.
//!
//! Each cell has one key for each heading, and what it means depends on the rules:
//!
//! - With no limits, it is the best way to *stand* there facing so. An arrival lowers the keys of all
//!   headings at once if the cell allows turns, so most later arrivals are beaten before they are queued.
//! - With limits, it is the best way to *end a run* there. An edge is a bend and a whole run, so no
//!   state counts steps and limits add no memory.
//! - Where only a cost without turn cost is asked for and all cells allow turns, headings do not matter and
//!   one key is enough.

mod dijkstra;
mod graph;
mod search;

pub(crate) use graph::{StateBound, StateGraph, StateKeys, supports};
pub(crate) use search::AStar;
