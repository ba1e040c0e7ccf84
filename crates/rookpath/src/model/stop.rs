//! A place where a mover has to stand.

use super::rules::Neighbourhood;
use crate::geometry::{Cell, Error, ErrorKind, Headings, Result, Setting, message};

/// A cell to stand on, perhaps with the headings to face there: a stop of [`Query::via`](crate::Query::via),
/// or a station of [`Batch::station_matrix`](crate::Batch::station_matrix). A cell converts to it.
///
/// ```
/// use rookpath::{Cell, Heading, Stop};
/// let dock = Stop::new((4, 0)).facing(Heading::North);
/// assert_eq!((dock.cell(), dock.headings()), (Cell::new(4, 0), Some(Heading::North.into())));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Stop {
    pub(crate) cell: Cell,
    pub(crate) headings: Option<Headings>,
}

impl Stop {
    /// A stop on `cell`, with any heading.
    ///
    /// ```
    /// assert_eq!(rookpath::Stop::new((4, 0)).headings(), None);
    /// ```
    pub fn new(cell: impl Into<Cell>) -> Self {
        Self { cell: cell.into(), headings: None }
    }

    /// The mover stands there with one of these headings.
    ///
    /// ```
    /// use rookpath::{Heading::*, Stop};
    /// assert!(Stop::new((4, 0)).facing([East, West]).headings().unwrap().contains(West));
    /// ```
    pub fn facing(self, headings: impl Into<Headings>) -> Self {
        Self { headings: Some(headings.into()), ..self }
    }

    /// Where it is.
    ///
    /// ```
    /// assert_eq!(rookpath::Stop::new((4, 0)).cell().x, 4);
    /// ```
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// Its headings, unless any will do.
    ///
    /// ```
    /// assert!(rookpath::Stop::new((4, 0)).headings().is_none());
    /// ```
    pub fn headings(self) -> Option<Headings> {
        self.headings
    }

    /// Refuses headings that the mover lacks. `role` is at the head of the message.
    pub(crate) fn check(self, role: &str, neighbourhood: Neighbourhood) -> Result<()> {
        let Some(set) = self.headings else { return Ok(()) };
        let (kind, fault) = match set.iter().find(|&h| !neighbourhood.headings().contains(h)) {
            Some(heading) => {
                let fault = format!(" faces {heading}, which needs ");
                (ErrorKind::Conflict, message![fault, Setting("diagonal")])
            }
            None if set == Headings::NONE => {
                (ErrorKind::InvalidValue, message![" has an empty list of headings"])
            }
            None => return Ok(()),
        };
        Err(Error::new(kind, message![role, self.cell].and(fault)))
    }
}

impl<C: Into<Cell>> From<C> for Stop {
    fn from(cell: C) -> Self {
        Self::new(cell)
    }
}
