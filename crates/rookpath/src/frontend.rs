//! What the command line and the language bindings share, so that each only converts. It is not part
//! of the stable API.

pub use crate::api::{Preparation, WiringProgress, bulk};
pub use crate::formats::codec;
#[cfg(all(feature = "draw", feature = "write"))]
pub use crate::formats::present::pictures;
#[cfg(feature = "write")]
pub use crate::formats::present::{Units, bindings, hints, json};
pub use crate::formats::read::option_table::{READER_OPTIONS, ReaderSetter};
pub use crate::formats::read::table::{ParsedRow, QueryChunk, Stations};
#[cfg(feature = "write")]
pub use crate::formats::write::number::Number;
pub use crate::geometry::{counted, memory, rounded};
pub use crate::model::{
    Call, QUERY_OPTIONS, QueryOption, Setter, Topic, Unit, with_goals, with_starts, with_stops,
};
