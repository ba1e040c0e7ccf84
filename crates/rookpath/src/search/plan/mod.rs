//! Plans: which engine answers a task, and with which bounds.
//!
//! A plan is the first, in order of speed, whose every part supports the rules and the map. The solver
//! only takes the next step of a plan when a search pauses or its keys overflow.

mod field;
mod indexes;
mod pareto;
mod route;
mod survey;
mod sweep;

pub(super) use field::FieldPlan;
pub(super) use indexes::{label_prices, labels, worth_in_labels};
pub(crate) use indexes::{pays_to_store_corners, uses_stored_corners};
pub(super) use pareto::ParetoPlan;
pub(super) use route::{Engine, Fallback, Lead, RoutePlan, relaxation};
#[cfg(test)]
pub(super) use sweep::Condition;
pub(super) use sweep::SweepPlan;
