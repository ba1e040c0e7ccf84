//! The one error type: a kind to match on, a message for people, and the place in a file.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use super::cell::Cell;
use super::message::{Message, Part};

/// A result whose error is rookpath's [`Error`].
///
/// ```
/// fn field_of_play() -> rookpath::Result<rookpath::Grid> {
///     rookpath::Grid::new(8, 8)
/// }
/// assert!(field_of_play().is_ok());
/// ```
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input, too little memory, or a call that was stopped. "No route" is an answer and never an error.
///
/// ```
/// let error = rookpath::Grid::new(70_000, 1).unwrap_err();
/// assert!(error.to_string().contains("limit of 65536 cells a side"));
/// ```
#[derive(Clone, PartialEq)]
pub struct Error(Option<Box<Details>>);

#[derive(Clone, PartialEq)]
struct Details {
    kind: ErrorKind,
    message: Message,
    location: Location,
}

/// What an error without details of its own says.
static NO_MEMORY: Details = Details {
    kind: ErrorKind::OutOfMemory,
    message: Message(Cow::Borrowed(&[Part::Text(Cow::Borrowed("out of memory"))])),
    location: Location { path: None, line: None, column: None, excerpt: None },
};

/// What went wrong.
///
/// ```
/// use rookpath::{ErrorKind, Grid};
/// let error = Grid::new(3, 2)?.cell(-1, 0).unwrap_err();
/// assert!(matches!(error.kind(), ErrorKind::Outside { x: -1, .. }));
/// # Ok::<(), rookpath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A position lies outside the grid.
    #[non_exhaustive]
    Outside {
        /// Its column.
        x: i64,
        /// Its row.
        y: i64,
    },
    /// A start or goal is a blocked cell.
    #[non_exhaustive]
    Blocked {
        /// The start or goal.
        cell: Cell,
        /// The nearest free cell, if the grid has any.
        nearest: Option<Cell>,
    },
    /// A start or goal lies inside the clearance margin.
    #[non_exhaustive]
    InMargin {
        /// The start or goal.
        cell: Cell,
        /// The nearest free cell, if the grid has any.
        nearest: Option<Cell>,
    },
    /// A value is missing or out of its range.
    InvalidValue,
    /// Two options exclude each other, or the call cannot obey one.
    Conflict,
    /// A size or a weight is over its limit.
    TooLarge,
    /// Memory could not be reserved.
    OutOfMemory,
    /// A file is malformed or ambiguous.
    Parse,
    /// A file could not be read or written.
    Io(std::io::ErrorKind),
    /// The call was told to stop. See [`Router::stop_when`](crate::Router::stop_when).
    Stopped,
}

/// The place in a file that an error is about, as far as it is known.
///
/// ```
/// let error = rookpath::Grid::new(0, 0).unwrap_err();
/// assert_eq!(error.location().line(), None); // No file was involved.
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    pub(crate) path: Option<PathBuf>,
    pub(crate) line: Option<u64>,
    pub(crate) column: Option<u64>,
    pub(crate) excerpt: Option<(String, usize)>,
}

impl Location {
    /// The file.
    ///
    /// ```
    /// let error = rookpath::Grid::load("nowhere.map").unwrap_err();
    /// assert_eq!(error.location().path(), Some("nowhere.map".as_ref()));
    /// ```
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The line, from 1.
    ///
    /// ```
    /// let error = "A..\n.?B".parse::<rookpath::Grid>().unwrap_err();
    /// assert_eq!(error.location().line(), Some(2));
    /// ```
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The column in characters, from 1.
    ///
    /// ```
    /// let error = "A..\n.?B".parse::<rookpath::Grid>().unwrap_err();
    /// assert_eq!(error.location().column(), Some(2));
    /// ```
    pub fn column(&self) -> Option<u64> {
        self.column
    }

    /// The line, shortened if it is long, and how many of its characters stand before the fault.
    ///
    /// ```
    /// let error = "A..\n.?B".parse::<rookpath::Grid>().unwrap_err();
    /// assert_eq!(error.location().excerpt(), Some((".?B", 1)));
    /// ```
    pub fn excerpt(&self) -> Option<(&str, usize)> {
        self.excerpt.as_ref().map(|(text, before)| (text.as_str(), *before))
    }
}

/// As `hall.csv, line 3, column 7`, without the parts that are not known.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.path().map(|path| path.display().to_string()),
            self.line.map(|line| format!("line {line}")),
            self.column.map(|column| format!("column {column}")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

impl Error {
    /// The one error that takes no memory to make.
    pub(super) const NO_MEMORY: Self = Self(None);

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self(Some(Box::new(Details {
            kind,
            message: message.into(),
            location: Location::default(),
        })))
    }

    fn details(&self) -> &Details {
        self.0.as_deref().unwrap_or(&NO_MEMORY)
    }

    fn details_mut(&mut self) -> &mut Details {
        self.0.get_or_insert_with(|| Box::new(NO_MEMORY.clone()))
    }

    /// What went wrong, to match on.
    ///
    /// ```
    /// use rookpath::{ErrorKind, Grid};
    /// assert_eq!(Grid::new(70_000, 1).unwrap_err().kind(), ErrorKind::TooLarge);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.details().kind
    }

    /// The cause in words, without the location.
    ///
    /// ```
    /// let error = rookpath::Grid::new(0, 0).unwrap_err();
    /// assert!(error.message().to_string().ends_with("has no cells"));
    /// ```
    pub fn message(&self) -> &Message {
        &self.details().message
    }

    /// Where in a file it went wrong.
    ///
    /// ```
    /// let error = rookpath::Grid::new(0, 0).unwrap_err();
    /// assert_eq!(error.location().path(), None);
    /// ```
    pub fn location(&self) -> &Location {
        &self.details().location
    }

    pub(crate) fn location_mut(&mut self) -> &mut Location {
        &mut self.details_mut().location
    }

    /// Puts words before the message.
    pub(crate) fn after(mut self, head: impl Into<Message>) -> Self {
        let message = head.into().and(self.message().clone());
        self.details_mut().message = message;
        self
    }

    /// Adds words to the end of the message.
    pub(crate) fn and(mut self, rest: impl Into<Message>) -> Self {
        let message = self.message().clone().and(rest);
        self.details_mut().message = message;
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.location().to_string();
        let colon = if place.is_empty() { "" } else { ": " };
        write!(f, "{place}{colon}{}", self.message())
    }
}

// `unwrap` and a `main` that returns the error both print this, so it is the readable text.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error")
            .field("kind", &self.kind())
            .field("message", &self.to_string())
            .finish()
    }
}

impl std::error::Error for Error {}
