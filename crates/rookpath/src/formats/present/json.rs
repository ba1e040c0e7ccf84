//! Routes as JSON objects, for any `serde` serialiser. One that writes text spells each `f64` as a
//! [`Number`](crate::frontend::Number).
#![doc(hidden)]

use std::fmt::Display;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::units::Units;
use crate::geometry::Cell;
use crate::model::{Layout, Route};

/// The answer to a query, as an object. Nothing is copied to serialise it.
pub struct Answer<'a> {
    /// `None` if there is no route.
    pub route: Option<&'a Route>,
    pub units: Units,
    /// Whether to list every cell of the route.
    pub with_cells: bool,
    pub with_poses: bool,
}

impl Serialize for Answer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Answer", self.keys())?;
        self.fill(&mut object)?;
        object.end()
    }
}

impl Answer<'_> {
    fn keys(&self) -> usize {
        /// The keys that every route has.
        const KEYS: usize = 9;
        let Some(route) = self.route else { return 1 };
        let (has_time, has_stops) = (route.time().is_some(), route.stops().next().is_some());
        KEYS + [has_time, has_stops, self.with_cells, self.with_poses]
            .map(usize::from)
            .iter()
            .sum::<usize>()
    }

    fn fill<S: SerializeStruct>(&self, object: &mut S) -> Result<(), S::Error> {
        let Self { route, units, with_cells, with_poses } = *self;
        let Some(route) = route else { return object.serialize_field("status", "unreachable") };
        object.serialize_field("status", &Text(route.status()))?;
        object.serialize_field("turns", &route.turns())?;
        object.serialize_field("steps", &route.steps())?;
        object.serialize_field("length", &(route.length() * units.scale()))?;
        object.serialize_field("cost", &(route.cost() * units.scale()))?;
        object.serialize_field("start_heading", &Text(route.start_heading()))?;
        object.serialize_field("end_heading", &Text(route.end_heading()))?;
        object.serialize_field("waypoints", &Positions(route.waypoints().iter(), units))?;
        object.serialize_field("commands", &Text(units.commands(route)))?;
        if let Some(time) = route.time() {
            object.serialize_field("time", &time)?;
        }
        if route.stops().next().is_some() {
            object.serialize_field("stops", &List(route.stops()))?;
        }
        if with_poses {
            object.serialize_field("poses", &List(route.poses().map(|pose| units.pose(pose))))?;
        }
        if with_cells {
            object.serialize_field("cells", &Positions(route.cells(), units))?;
        }
        Ok(())
    }
}

/// One wire of a layout: the object of its route, with `id` and `crossings` added.
pub struct WireAnswer<'a> {
    pub layout: &'a Layout,
    pub wire: usize,
    pub units: Units,
    pub with_cells: bool,
}

impl Serialize for WireAnswer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { layout, wire, units, with_cells } = *self;
        let route = layout.routes[wire].as_ref();
        let answer = Answer { route, units, with_cells, with_poses: false };
        let mut object = serializer.serialize_struct("WireAnswer", answer.keys() + 2)?;
        object.serialize_field("id", &layout.ids[wire])?;
        answer.fill(&mut object)?;
        object.serialize_field("crossings", &layout.crossings[wire])?;
        object.end()
    }
}

/// Cells, as an array of `[x, y]`.
pub struct Positions<I>(pub I, pub Units);

impl<I: Iterator<Item: Into<Cell>> + Clone> Serialize for Positions<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = self.0.clone().map(Into::<Cell>::into);
        match self.1 {
            Units::Cells => serializer.collect_seq(cells.map(|cell| [cell.x, cell.y])),
            metres => serializer.collect_seq(cells.map(|cell| metres.position(cell))),
        }
    }
}

/// An array that is written as its items come.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A string that is written as it is formatted.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}
