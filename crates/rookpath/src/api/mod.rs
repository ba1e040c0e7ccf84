//! What programs call: a grid with its indexes, a router, and a batch.

mod batch;
mod build;
pub mod bulk;
mod edit;
mod fit;
mod flow;
mod grid;
mod labelling;
mod matrix;
mod parts;
#[cfg(feature = "threads")]
mod pool;
mod preparation;
mod questions;
mod restrictions;
mod router;
mod stages;
mod stop;
mod threads;
mod wires;
mod worker;

pub use batch::Batch;
pub use flow::Flow;
pub use grid::Grid;
pub use preparation::Preparation;
pub use router::Router;
pub use wires::WiringProgress;
