//! The solver: it carries out plans, and puts searches together into answers.

mod closest;
mod field;
mod flow;
mod planner;
mod route;
mod run_plan;
mod scratch;
mod tradeoffs;

pub(crate) use flow::KeysToGo;
#[cfg(test)]
pub(super) use planner::{Forced, Method};
pub(crate) use scratch::{Scratch, Solver};
