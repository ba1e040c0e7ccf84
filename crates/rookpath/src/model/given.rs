//! What a query was given, for output that describes its answer.

use super::query::{Ends, Objective, Query};
use crate::geometry::{Cell, Result, memory};
use crate::map::CellMap;

impl Query {
    pub(crate) fn objective(&self) -> Objective {
        self.minimize.unwrap_or_default()
    }

    /// The starts and the goals, before any snapping. `None` stands for the map's markers.
    pub(crate) fn given_ends(&self) -> [Option<&[Cell]>; 2] {
        [self.starts.given(), self.goals.given()]
    }

    /// As [`Self::given_ends`], with the markers of `map` where none were given.
    pub(crate) fn ends_on<'a>(&'a self, map: &'a CellMap) -> [&'a [Cell]; 2] {
        let [starts, goals] = self.given_ends();
        [starts.unwrap_or(&map.starts), goals.unwrap_or(&map.goals)]
    }

    /// A query between the same cells, with no other option.
    pub(crate) fn ends_only(&self) -> Result<Self> {
        let [starts, goals] = self.given_ends().map(|given| {
            given.map_or(Ok(Ends::Markers), |cells| memory::copied(cells).map(Ends::from))
        });
        Ok(Self { starts: starts?, goals: goals?, ..self.snap_only() })
    }
}
