//! What is asked and what is answered, whichever engine does the work.

mod block;
mod centre;
mod checks;
mod commands;
mod ends;
pub(crate) mod exact;
mod field;
mod finish;
mod gears;
#[cfg(any(feature = "draw", feature = "write"))]
mod given;
mod key;
mod layout;
mod measure;
mod moves;
mod options;
mod outline;
mod path;
mod query;
mod restore;
mod route;
mod rules;
mod state;
mod stop;
mod wire;
mod wiring;

pub(crate) use block::{Block, Lines};
pub use commands::Move;
pub(crate) use ends::Role;
pub use field::Field;
pub(crate) use key::{Key, KeyFormat, PackedKey};
pub use layout::Layout;
pub(crate) use moves::MoveModel;
pub use options::{
    Call, QUERY_OPTIONS, QueryOption, Setter, Topic, Unit, with_goals, with_starts, with_stops,
};
pub(crate) use outline::{Outline, Stage};
pub(crate) use path::{Gear, Path, Run};
pub use query::{Objective, Query};
pub use route::{Route, Status};
pub(crate) use rules::{Neighbourhood, Rules};
pub(crate) use state::{PackedState, State};
pub use stop::Stop;
pub use wire::Wire;
pub(crate) use wiring::{Connection, Wiring};
