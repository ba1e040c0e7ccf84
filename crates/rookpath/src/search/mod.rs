//! Finding routes and fields. `docs/search.md` says why each method is exact.

// The parts. Each uses only those before it.
mod support;

mod engines;

mod indexes;

mod bounds;

mod plan;

mod solver;

#[cfg(test)]
pub(crate) mod tests;

pub(crate) use indexes::{Buckets, Building, Indexes, LabelBuilder, LabelPrices};
pub(crate) use plan::{pays_to_store_corners, uses_stored_corners};
pub(crate) use solver::{KeysToGo, Scratch, Solver};
pub(crate) use support::{FieldTask, Target, Task};
