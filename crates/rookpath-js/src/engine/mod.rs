//! The module behind the entry point `rookpath`.

mod changes;
mod flow;
mod grid;
mod places;
mod query;
mod results;
mod searches;

pub use searches::release_router;
