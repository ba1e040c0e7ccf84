//! The library's errors and notes in Python's terms.

use std::io;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyTypeError};
use pyo3::prelude::*;
use rookpath::frontend::{bindings, memory};
use rookpath::{Dialect, Error, ErrorKind, Message};

use crate::positions::pair;

pub use classes::*;

#[allow(missing_docs)]
mod classes {
    pyo3::import_exception!(rookpath._errors, KeywordError);
    pyo3::import_exception!(rookpath._errors, LimitError);
    pyo3::import_exception!(rookpath._errors, MapError);
    pyo3::import_exception!(rookpath._errors, OptionError);
    pyo3::import_exception!(rookpath._errors, PickleError);
    pyo3::import_exception!(rookpath._errors, PositionError);
}

struct RowFirst;

impl Dialect for RowFirst {
    fn position(&self, x: i64, y: i64) -> String {
        format!("({y}, {x})")
    }

    fn size(&self, width: u64, height: u64) -> String {
        format!("of shape ({height}, {width})")
    }

    fn setting(&self, name: &str, value: Option<&str>) -> String {
        let name = match name {
            "world" => return "a call of `length_in_cells`".to_owned(),
            name => bindings::name_of(name),
        };
        match value {
            None => format!("`{name}`"),
            Some(value) if value.starts_with('\'') || value.parse::<f64>().is_ok() => {
                format!("`{name}={value}`")
            }
            Some(value) => format!("`{name}='{value}'`"),
        }
    }
}

pub fn spelled(message: &Message) -> String {
    message.render(&RowFirst)
}

/// The exception for `error`, with `before` and `after` around its message.
pub fn exception(error: &Error, before: &str, after: &str) -> PyErr {
    if error.kind() == ErrorKind::OutOfMemory && memory::ensure_room(0).is_err() {
        // There may be no room even for the words.
        return PyMemoryError::new_err(());
    }
    let text = bindings::text_of(error, &RowFirst, before, after);
    match error.kind() {
        ErrorKind::Outside { x, y, .. } => PositionError::new_err((text, (y, x))),
        ErrorKind::Blocked { cell, nearest, .. } | ErrorKind::InMargin { cell, nearest, .. } => {
            PositionError::new_err((text, pair(cell), nearest.map(pair)))
        }
        ErrorKind::TooLarge => LimitError::new_err(text),
        ErrorKind::Parse => MapError::new_err(text),
        ErrorKind::OutOfMemory => PyMemoryError::new_err(text),
        // `OSError` picks its subclass by the number, which is ENOENT on every system.
        ErrorKind::Io(io::ErrorKind::NotFound) => {
            let path = error.location().path().map(|path| path.as_os_str().to_owned());
            PyOSError::new_err((2, spelled(error.message()), path))
        }
        ErrorKind::Io(kind) => io::Error::new(kind, text).into(),
        _ => OptionError::new_err(text),
    }
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(&error, "", ""))
    }
}

/// The exception for an error of the codec.
pub fn of_pickle(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Parse => {
            PickleError::new_err(format!("this rookpath pickle is damaged: {error}"))
        }
        _ => exception(&error, "", ""),
    }
}

pub fn wrong_type(name: &str, wanted: &str, value: &Bound<'_, PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(given) => PyTypeError::new_err(format!("`{name}` must be {wanted}, not {given}")),
        Err(error) => error,
    }
}

/// Raises `MemoryError` unless there is room for a call's small allocations, which would abort without
/// it. A program can fill its memory with small results, none of which is large enough to be checked.
pub fn ensure_headroom() -> PyResult<()> {
    memory::ensure_room(0).or_raise()
}

/// An empty vector with room for `len` items, or a `MemoryError`.
pub fn reserved<T>(len: usize) -> PyResult<Vec<T>> {
    memory::with_capacity(len).or_raise()
}

/// Collects `len` items, or raises a `MemoryError`.
pub fn collected<T>(len: usize, items: impl Iterator<Item = T>) -> PyResult<Vec<T>> {
    memory::collected(len, items).or_raise()
}
