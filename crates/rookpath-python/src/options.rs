//! Keyword arguments as a `Query` or a `MapReader`. The library checks the values against each other.

use std::borrow::Cow;
use std::str::FromStr;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyMapping, PyString};
use rookpath::frontend::{Call, QUERY_OPTIONS, READER_OPTIONS, ReaderSetter, Setter, memory};
use rookpath::read::MapReader;
use rookpath::{Error, Heading, Headings, Query};

use crate::errors::{KeywordError, OptionError, OrRaise, ensure_headroom, exception, wrong_type};

pub type Any<'py> = Bound<'py, PyAny>;
pub type Options<'py> = Bound<'py, PyDict>;

/// The options of the library's table, but for the starts and goals, which are arguments. The stops
/// are only marked as given: `route` converts them, and every other search refuses them.
pub fn query(options: &Options) -> PyResult<Query> {
    let keywords = QUERY_OPTIONS.iter().filter(|option| !matches!(option.setter, Setter::Cells(_)));
    let table = keywords.flat_map(|option| {
        let headings = matches!(option.setter, Setter::Stops(_)).then_some("via_facing");
        [Some(option.name), option.alias(), headings]
            .into_iter()
            .flatten()
            .map(|name| (name, option.setter))
    });
    apply(table, options, |query, setter, given| match setter {
        Setter::Flag(set) => Ok(set(query, given.flag()?)),
        Setter::Count(set) => Ok(set(query, given.count()?)),
        Setter::Number(set) => set(query, given.number()?).or_raise(),
        Setter::Headings(set) => Ok(set(query, given.headings()?)),
        Setter::Objective(set) => Ok(set(query, given.choice()?)),
        Setter::Stops(set) => Ok(set(query, Vec::new())),
        Setter::Cells(_) => unreachable!("starts and goals are no keywords"),
    })
}

/// As [`query`], for a batch. The library would refuse an option once for each pair, and as a route.
pub fn batch_query(options: &Options) -> PyResult<Query> {
    let query = query(options)?;
    Call::Batch.accept_all(&query).or_raise()?;
    Ok(query)
}

pub fn reader(options: &Options) -> PyResult<MapReader> {
    apply(READER_OPTIONS.iter().copied(), options, |reader, setter, given| match setter {
        ReaderSetter::Flag(set) => Ok(set(reader, given.flag()?)),
        ReaderSetter::Byte(set) => Ok(set(reader, given.byte()?)),
        ReaderSetter::Count(set) => Ok(set(reader, given.count()? as usize)),
        ReaderSetter::Number(set) => Ok(set(reader, given.number()?)),
        ReaderSetter::Choice(set) => {
            set(reader, &given.text()?).map_err(|error| given.blame(&error))
        }
        ReaderSetter::Name(set) => Ok(set(reader, &given.text()?)),
        ReaderSetter::Names(set) => given.each(reader, |it, name| Ok(set(it, &name.text()?))),
        ReaderSetter::Symbols(set, for_numbers) => Ok(set(reader, &given.symbols(for_numbers)?)),
        ReaderSetter::Values(set) => given.each(reader, |it, n| Ok(set(it, n.cell_value()?))),
        ReaderSetter::SymbolWeights(set) => {
            given.weights(reader, "{'~': 4}", |it, key, weight| Ok(set(it, key.symbol()?, weight)))
        }
        ReaderSetter::ValueWeights(set) => given.weights(reader, "{23: 4}", |it, n, weight| {
            let value = n.cell_value().map_err(|error| n.reworded(error, "keyed by numbers"))?;
            Ok(set(it, value, weight))
        }),
    })
}

/// `None` leaves an option at its default.
fn apply<T: Default, S>(
    table: impl Iterator<Item = (&'static str, S)> + Clone,
    options: &Options,
    set: impl Fn(T, S, &Given) -> PyResult<T>,
) -> PyResult<T> {
    ensure_headroom()?;
    options.iter().try_fold(T::default(), |target, (name, value)| {
        let name = name.cast::<PyString>()?.to_string_lossy();
        let Some((name, setter)) = table.clone().find(|(known, _)| *known == name) else {
            let known = table.clone().map(|(known, _)| known).collect::<Vec<_>>().join(", ");
            let advice = instead_of(&name).unwrap_or_else(|| format!("the options are {known}"));
            let cause = format!("`{name}` is no option; {advice}");
            return Err(KeywordError::new_err(cause));
        };
        if value.is_none() { Ok(target) } else { set(target, setter, &Given(name, value)) }
    })
}

/// What stands in Python for a flag of the command line that is no keyword.
fn instead_of(flag: &str) -> Option<String> {
    match flag {
        "world" => Some("`to_cell`, `length_in_cells` and `to_world` convert metres".to_owned()),
        "clearance" | "turn_clearance" | "size" | "wall_cost" | "keep_out" | "speed_mask" => {
            Some(format!("`with_{flag}` makes a grid for that"))
        }
        _ => None,
    }
}

/// An argument's name and value.
pub struct Given<'a, 'py>(pub &'a str, pub Bound<'py, PyAny>);

impl Given<'_, '_> {
    fn not(&self, wanted: &str) -> PyErr {
        wrong_type(self.0, wanted, &self.1)
    }

    /// A `TypeError` that names what is `wanted`. Other errors stay as they are.
    fn reworded(&self, error: PyErr, wanted: &str) -> PyErr {
        if error.is_instance_of::<PyTypeError>(self.1.py()) { self.not(wanted) } else { error }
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

    /// A count too large to hold is as good as the largest.
    pub fn count(&self) -> PyResult<u32> {
        // The measures of a batch are floats.
        let is_whole = self.1.cast::<PyFloat>().is_ok_and(|float| float.value().fract() == 0.0);
        match self.1.extract::<u32>() {
            Err(error) if !is_whole && error.is_instance_of::<PyTypeError>(self.1.py()) => {
                Err(self.not("an integer"))
            }
            _ if self.number()? < 0.0 => Err(self.out_of_range("0 or more")),
            _ => Ok(self.number()? as u32),
        }
    }

    fn byte(&self) -> PyResult<u8> {
        self.count()?.try_into().map_err(|_| self.out_of_range("from 0 to 255"))
    }

    /// Lone surrogates become U+FFFD.
    pub fn text(&self) -> PyResult<Cow<'_, str>> {
        let text = self.1.cast::<PyString>().map_err(|_| self.not("a string"))?;
        text.to_cow().or_else(|_| {
            // That takes two copies, of up to nine bytes for each surrogate.
            memory::ensure_room(text.len()?.saturating_mul(2 * 9)).or_raise()?;
            Ok(text.to_string_lossy())
        })
    }

    pub fn choice<T: FromStr<Err = Error>>(&self) -> PyResult<T> {
        self.text()?.parse().map_err(|error| self.blame(&error))
    }

    fn blame(&self, error: &Error) -> PyErr {
        exception(error, &format!("`{}`: ", self.0), "")
    }

    pub fn headings(&self) -> PyResult<Headings> {
        if self.1.is_instance_of::<PyString>() {
            return self.choice();
        }
        let items = self.1.try_iter().ok().filter(|_| !self.1.is_instance_of::<PyBytes>());
        let items = items.ok_or_else(|| self.not("a string or a list of strings"))?;
        items.map(|item| Given(self.0, item?).choice::<Heading>()).collect()
    }

    /// A number as a map holds it, where true is 1.
    fn cell_value(&self) -> PyResult<f64> {
        self.flag().map(f64::from).or_else(|_| self.number())
    }

    /// Characters. For a number, the error names the option `for_numbers`.
    fn symbols(&self, for_numbers: &str) -> PyResult<Cow<'_, str>> {
        self.text().map_err(|error| match self.each((), |(), item| item.number().map(drop)) {
            Ok(()) => self.not(&format!("a string of symbols (numbers go in `{for_numbers}`)")),
            Err(_) => error,
        })
    }

    fn symbol(&self) -> PyResult<char> {
        let symbol = self.symbols("value_weight")?;
        symbol.parse().map_err(|_| {
            let hint = symbol.parse().map_or("", |_: f64| "; numbers go in `value_weight`");
            OptionError::new_err(format!("`{}`: {symbol:?} is not one character{hint}", self.0))
        })
    }

    /// Adds one value to `target`, or each of several.
    fn each<T>(&self, target: T, add: impl Fn(T, &Given) -> PyResult<T>) -> PyResult<T> {
        let is_one = self.1.is_instance_of::<PyString>()
            || self.1.is_instance_of::<PyBytes>()
            || self.1.is_instance_of::<PyDict>();
        match self.1.try_iter().ok().filter(|_| !is_one) {
            Some(mut items) => {
                items.try_fold(target, |target, item| add(target, &Given(self.0, item?)))
            }
            None => add(target, self),
        }
    }

    /// Adds each key and weight of a mapping like the `example`.
    fn weights(
        &self,
        reader: MapReader,
        example: &str,
        add: impl Fn(MapReader, &Given, f64) -> PyResult<MapReader>,
    ) -> PyResult<MapReader> {
        let table = self
            .1
            .cast::<PyMapping>()
            .map_err(|_| self.not(&format!("a dict such as {example}")))?;
        table.items()?.iter().try_fold(reader, |reader, item| {
            let (key, weight) = item.extract()?;
            add(reader, &Given(self.0, key), Given(self.0, weight).number()?)
        })
    }
}
