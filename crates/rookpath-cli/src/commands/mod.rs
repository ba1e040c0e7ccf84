//! A module for each command.

pub mod batch;
pub mod completions;
pub mod field;
pub mod info;
pub mod judge;
pub mod matrix;
pub mod route;
pub mod tradeoffs;
pub mod wires;
