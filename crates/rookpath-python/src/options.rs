//! Keyword arguments as a `Query` or a `MapReader`. The library checks the values against each other.

use std::str::FromStr;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyMapping, PyString};
use rookpath::read::MapReader;
use rookpath::{Error, Heading, Headings, Query};

use crate::errors::{KeywordError, OptionError, exception, wrong_type};

pub type Any<'py> = Bound<'py, PyAny>;
pub type Options<'py> = Bound<'py, PyDict>;
type Setter<T> = fn(T, &Given) -> PyResult<T>;

const QUERY: [(&str, Setter<Query>); 12] = [
    ("minimize", |query, given| Ok(query.minimize(given.choice()?))),
    ("turn_cost", |query, given| Ok(query.turn_cost(given.number()?))),
    ("facing", |query, given| Ok(query.facing(given.headings()?))),
    ("end_facing", |query, given| Ok(query.end_facing(given.headings()?))),
    ("diagonal", |query, given| Ok(query.diagonal(given.flag()?))),
    ("cut_corners", |query, given| Ok(query.cut_corners(given.flag()?))),
    ("max_turns", |query, given| Ok(query.max_turns(given.count()?))),
    ("min_run", |query, given| Ok(query.min_run(given.length()?.ceil() as u32))),
    ("max_run", |query, given| Ok(query.max_run(given.length()?.floor() as u32))),
    ("max_bend", |query, given| Ok(query.max_bend(given.count()?))),
    ("closest", |query, given| Ok(query.closest(given.flag()?))),
    ("snap", |query, given| Ok(query.snap(given.number()?))),
];

const READER: [(&str, Setter<MapReader>); 10] = [
    ("map_format", |reader, given| Ok(reader.format(given.choice()?))),
    ("blocked", |reader, given| Ok(reader.blocked(&given.text()?))),
    ("free", |reader, given| Ok(reader.free(&given.text()?))),
    ("weight", |reader, given| given.weights(reader)),
    ("values", |reader, given| Ok(reader.values(given.choice()?))),
    ("skip_lines", |reader, given| Ok(reader.skip_lines(given.count()? as usize))),
    ("skip_columns", |reader, given| Ok(reader.skip_columns(given.count()? as usize))),
    ("threshold", |reader, given| Ok(reader.threshold(given.byte()?))),
    ("invert", |reader, given| Ok(reader.invert(given.flag()?))),
    ("unknown", |reader, given| Ok(reader.unknown(given.choice()?))),
];

pub fn query(options: &Options) -> PyResult<Query> {
    apply(&QUERY, options)
}

pub fn reader(options: &Options) -> PyResult<MapReader> {
    apply(&READER, options)
}

/// `None` leaves an option at its default.
fn apply<T: Default>(table: &[(&str, Setter<T>)], options: &Options) -> PyResult<T> {
    options.iter().try_fold(T::default(), |target, (name, value)| {
        let name = name.cast::<PyString>()?.to_string_lossy();
        let Some((name, set)) = table.iter().find(|(known, _)| *known == name) else {
            let known = table.iter().map(|(known, _)| *known).collect::<Vec<_>>().join(", ");
            let cause = format!("`{name}` is no option; the options are {known}");
            return Err(KeywordError::new_err(cause));
        };
        if value.is_none() { Ok(target) } else { set(target, &Given(name, value)) }
    })
}

/// An argument's name and value.
pub struct Given<'a, 'py>(pub &'a str, pub Bound<'py, PyAny>);

impl Given<'_, '_> {
    fn not(&self, wanted: &str) -> PyErr {
        wrong_type(self.0, wanted, &self.1)
    }

    fn out_of_range(&self, wanted: &str) -> PyErr {
        OptionError::new_err(format!("`{}` must be {wanted}, not {}", self.0, self.1))
    }

    pub fn flag(&self) -> PyResult<bool> {
        self.1.extract().map_err(|_| self.not("True or False"))
    }

    pub fn number(&self) -> PyResult<f64> {
        if self.1.is_instance_of::<PyBool>() {
            return Err(self.not("a number"));
        }
        self.1.extract().map_err(|error: PyErr| {
            if error.is_instance_of::<PyTypeError>(self.1.py()) {
                self.not("a number")
            } else {
                OptionError::new_err(format!("`{}` does not fit a float", self.0))
            }
        })
    }

    fn length(&self) -> PyResult<f64> {
        Some(self.number()?).filter(|&n| n >= 0.0).ok_or_else(|| self.out_of_range("0 or more"))
    }

    /// A count too large to hold is as good as the largest.
    pub fn count(&self) -> PyResult<u32> {
        // The measures of a batch are floats.
        let is_whole = self.1.cast::<PyFloat>().is_ok_and(|float| float.value().fract() == 0.0);
        match self.1.extract::<u32>() {
            Err(error) if !is_whole && error.is_instance_of::<PyTypeError>(self.1.py()) => {
                Err(self.not("an integer"))
            }
            _ => Ok(self.length()? as u32),
        }
    }

    fn byte(&self) -> PyResult<u8> {
        self.count()?.try_into().map_err(|_| self.out_of_range("from 0 to 255"))
    }

    pub fn text(&self) -> PyResult<String> {
        let text = self.1.cast::<PyString>().map_err(|_| self.not("a string"))?;
        Ok(text.to_string_lossy().into_owned())
    }

    pub fn choice<T: FromStr<Err = Error>>(&self) -> PyResult<T> {
        self.text()?.parse().map_err(|error| exception(&error, &format!("`{}`: ", self.0), ""))
    }

    fn headings(&self) -> PyResult<Headings> {
        if self.1.is_instance_of::<PyString>() {
            return self.choice();
        }
        let items = self.1.try_iter().ok().filter(|_| !self.1.is_instance_of::<PyBytes>());
        let items = items.ok_or_else(|| self.not("a string or a list of strings"))?;
        items.map(|item| Given(self.0, item?).choice::<Heading>()).collect()
    }

    fn weights(&self, reader: MapReader) -> PyResult<MapReader> {
        let table = self.1.cast::<PyMapping>().map_err(|_| self.not("a dict such as {'~': 4}"))?;
        table.items()?.iter().try_fold(reader, |reader, item| {
            let (symbol, weight) = item.extract()?;
            let symbol = Given(self.0, symbol).text()?;
            let symbol = symbol.parse().map_err(|_| {
                OptionError::new_err(format!("`{}`: {symbol:?} is not one character", self.0))
            })?;
            Ok(reader.weight(symbol, Given(self.0, weight).number()?))
        })
    }
}
