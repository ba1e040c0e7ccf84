//! What a query was given, for output that describes its answer.

use super::query::{Ends, Objective, Query};
#[cfg(feature = "write")]
use crate::geometry::Headings;
use crate::geometry::{Cell, Result, memory};
use crate::map::CellMap;

impl Query {
    /// The starts and the goals, before any snapping. `None` stands for the map's markers.
    pub(crate) fn given_ends(&self) -> [Option<&[Cell]>; 2] {
        [self.starts.given(), self.goals.given()]
    }

    /// As [`Self::given_ends`], with the markers of `map` where none were given.
    pub(crate) fn ends_on<'a>(&'a self, map: &'a CellMap) -> [&'a [Cell]; 2] {
        let [starts, goals] = self.given_ends();
        [starts.unwrap_or(&map.starts), goals.unwrap_or(&map.goals)]
    }

    /// The query of a field that has a value wherever a route from the starts can end under the same rules.
    #[cfg(feature = "draw")]
    pub(crate) fn reach(&self, map: &CellMap) -> Result<Self> {
        let Self { facing, end_facing, min_run, max_run, max_bend, max_turns, .. } = *self;
        Ok(Self {
            starts: memory::copied(self.ends_on(map)[0])?.into(),
            goals: Ends::Markers,
            minimize: Some(max_turns.map_or(Objective::Length, |_| Objective::Turns)),
            within: max_turns.map(f64::from),
            facing,
            end_facing,
            min_run,
            max_run,
            max_bend,
            ..self.ends_only()?
        })
    }

    /// A query for the least length between the same cells and with the same steps, with no other option.
    pub(crate) fn ends_only(&self) -> Result<Self> {
        let [starts, goals] = self.given_ends().map(|given| {
            given.map_or(Ok(Ends::Markers), |cells| memory::copied(cells).map(Ends::from))
        });
        let Self { diagonal, cut_corners, reverse_cost, snap, .. } = *self;
        let (starts, goals, minimize) = (starts?, goals?, Some(Objective::Length));
        Ok(Self {
            starts,
            goals,
            minimize,
            diagonal,
            cut_corners,
            reverse_cost,
            snap,
            ..Self::default()
        })
    }
}

/// What only the reasons for "no route" need.
#[cfg(feature = "write")]
impl Query {
    /// Whether it limits turns, runs or bends.
    pub(crate) fn has_limits(&self) -> bool {
        self.min_run > 0 || self.max_turns.or(self.max_run).or(self.max_bend).is_some()
    }

    pub(crate) fn can_reverse(&self) -> bool {
        self.reverse_cost.is_some()
    }

    /// The query for one wire with no other about, if this one has the options of a layout.
    pub(crate) fn for_wire_alone(&self, headings: [Option<Headings>; 2], ends: [Cell; 2]) -> Self {
        let (facing, end_facing) = (headings[0].or(self.facing), headings[1].or(self.end_facing));
        Self { facing, end_facing, min_run: self.min_run, ..Self::new(ends[0], ends[1]) }
    }

    /// As [`Self::ends_only`], with the headings at both ends too.
    pub(crate) fn poses_only(&self) -> Result<Self> {
        Ok(Self { facing: self.facing, end_facing: self.end_facing, ..self.ends_only()? })
    }
}
