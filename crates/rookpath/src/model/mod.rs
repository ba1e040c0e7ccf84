//! What is asked and what is answered, whichever engine does the work.

mod block;
mod ends;
pub(crate) mod exact;
mod field;
#[cfg(feature = "write")]
mod given;
mod key;
mod moves;
mod options;
mod path;
mod query;
mod restore;
mod route;
mod rules;
mod state;

pub(crate) use block::{Block, Lines};
pub(crate) use ends::Role;
pub use field::Field;
pub(crate) use key::{Key, KeyFormat, PackedKey};
pub(crate) use moves::MoveModel;
pub use options::{Call, QUERY_OPTIONS, QueryOption, Setter, Topic, Unit};
pub(crate) use path::{Path, Run};
pub use query::{Objective, Query};
pub use route::{Move, Route, Status};
pub(crate) use rules::{Neighbourhood, Rules};
pub(crate) use state::{PackedState, State};
