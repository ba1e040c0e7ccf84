//! Routes as JSON objects, for any `serde` serialiser. One that writes text spells each `f64` as a
//! [`Number`](crate::frontend::Number).
#![doc(hidden)]

use std::fmt::Display;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::units::Units;
use crate::geometry::Cell;
use crate::model::Route;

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
        /// The keys that every route has.
        const KEYS: usize = 9;
        let Self { route, units, with_cells, with_poses } = *self;
        let time = route.and_then(Route::time);
        let has_stops = route.is_some_and(|route| route.stops().next().is_some());
        let optional = [time.is_some(), has_stops, with_cells, with_poses].map(usize::from);
        let keys = route.map_or(1, |_| KEYS + optional.iter().sum::<usize>());
        let mut object = serializer.serialize_struct("Answer", keys)?;
        let Some(route) = route else {
            object.serialize_field("status", "unreachable")?;
            return object.end();
        };
        object.serialize_field("status", &Text(route.status()))?;
        object.serialize_field("turns", &route.turns())?;
        object.serialize_field("steps", &route.steps())?;
        object.serialize_field("length", &(route.length() * units.scale()))?;
        object.serialize_field("cost", &(route.cost() * units.scale()))?;
        object.serialize_field("start_heading", &Text(route.start_heading()))?;
        object.serialize_field("end_heading", &Text(route.end_heading()))?;
        object.serialize_field("waypoints", &Positions(route.waypoints().iter(), units))?;
        object.serialize_field("commands", &Text(units.commands(route, usize::MAX)))?;
        if let Some(time) = time {
            object.serialize_field("time", &time)?;
        }
        if has_stops {
            object.serialize_field("stops", &List(route.stops()))?;
        }
        if with_poses {
            object.serialize_field("poses", &List(route.poses().map(|pose| units.pose(pose))))?;
        }
        if with_cells {
            object.serialize_field("cells", &Positions(route.cells(), units))?;
        }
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
