//! One wire that is asked for.

use std::path::Path;
use std::sync::Arc;

use super::stop::Stop;
use crate::geometry::{Cell, Error, Headings};

/// The two ends of a wire for [`Grid::wires`](crate::Grid::wires), perhaps with headings and a name.
///
/// ```
/// use rookpath::{Heading::East, Wire};
/// let clock = Wire::new((1, 2), (8, 5)).facing(East).end_facing(East).id("clock");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Wire {
    pub(crate) ends: [Cell; 2],
    /// At the start and at the goal. `None` leaves those of the query.
    pub(crate) headings: [Option<Headings>; 2],
    pub(crate) id: Option<String>,
    /// The file and the line that it was read from.
    pub(crate) source: Option<(Arc<Path>, u64)>,
}

impl Wire {
    /// From one stop to another, with the headings that each has.
    #[doc(hidden)]
    pub fn between(start: Stop, goal: Stop) -> Self {
        let wire = Self::new(start.cell(), goal.cell());
        let wire = start.headings().into_iter().fold(wire, Self::facing);
        goal.headings().into_iter().fold(wire, Self::end_facing)
    }

    /// A wire from one cell to another.
    ///
    /// ```
    /// # use rookpath::*;
    /// assert_eq!(Grid::new(4, 3)?.wires(&[Wire::new((0, 0), (3, 2))], &Query::default())?.total(), 5.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(start: impl Into<Cell>, goal: impl Into<Cell>) -> Self {
        Self { ends: [start.into(), goal.into()], headings: [None; 2], id: None, source: None }
    }

    /// As [`Query::facing`](crate::Query::facing), for this wire alone.
    ///
    /// ```
    /// let from_an_east_side = rookpath::Wire::new((0, 0), (3, 2)).facing(rookpath::Heading::East);
    /// ```
    pub fn facing(self, headings: impl Into<Headings>) -> Self {
        Self { headings: [Some(headings.into()), self.headings[1]], ..self }
    }

    /// As [`Query::end_facing`](crate::Query::end_facing), for this wire alone.
    ///
    /// ```
    /// let into_a_west_side = rookpath::Wire::new((0, 0), (3, 2)).end_facing(rookpath::Heading::East);
    /// ```
    pub fn end_facing(self, headings: impl Into<Headings>) -> Self {
        Self { headings: [self.headings[0], Some(headings.into())], ..self }
    }

    /// Names it in errors and pictures. The default is its index, from 0.
    ///
    /// ```
    /// # use rookpath::*;
    /// let error = Grid::new(4, 3)?.wires(&[Wire::new((0, 0), (9, 9)).id("clock")], &Query::default());
    /// assert!(error.unwrap_err().to_string().starts_with("wire clock: the goal 9,9 is outside"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// Its id, if it has this `index` among the wires.
    pub(super) fn name(&self, index: usize) -> String {
        self.id.clone().unwrap_or_else(|| index.to_string())
    }

    /// Adds its name, its file and its line to an error about it.
    pub(super) fn blame(&self, index: usize, error: Error) -> Error {
        let mut error = error.of_wire(&self.name(index));
        if let Some((path, line)) = &self.source {
            let location = error.location_mut();
            (location.path, location.line) = (Some(path.to_path_buf()), Some(*line));
        }
        error
    }
}

impl Error {
    /// Names the wire that is at fault.
    pub(crate) fn of_wire(self, id: &str) -> Self {
        self.after(format!("wire {id}: "))
    }
}
