//! The solver: it carries out plans, and puts searches together into answers.

mod closest;
mod distances;
mod engine;
mod fallback;
mod field;
mod flow;
mod order;
mod planner;
mod race;
mod route;
mod run_plan;
mod scratch;
mod sweep;
mod targets;
mod tour;
mod tradeoffs;

pub(crate) use flow::KeysToGo;
#[cfg(test)]
pub(super) use planner::{Forced, Method};
pub(crate) use scratch::{Scratch, Solver};
