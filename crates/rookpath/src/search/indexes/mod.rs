//! What preparing stores. An index is a value apart from the map, and true only of the cells that it
//! was built from.

mod corner_graph;
mod corner_landmarks;
mod set;

pub(super) use corner_graph::StoredGraph;
pub(super) use corner_landmarks::{CornerLandmarks, GoalRanges};
pub(crate) use set::Indexes;
