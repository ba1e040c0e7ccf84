//! The headings of many movers or stops, from Python and back. Each may have none.

use std::iter::repeat_n;
use std::sync::LazyLock;

use numpy::{PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use rookpath::{Cell, Heading, Stop};

use crate::errors::{OptionError, collected, exception, reserved, wrong_type};
use crate::options::{Any, Given};

/// A few milliseconds' worth.
const NAMES_PER_SIGNAL_CHECK: usize = 1 << 16;

/// The name of each heading as an item of a NumPy `U2` array.
static CODE_POINTS: LazyLock<[[u32; 2]; 8]> = LazyLock::new(|| {
    Heading::ALL.map(|heading| {
        let name = heading.to_string();
        [0, 1].map(|place| name.chars().nth(place).map_or(0, u32::from))
    })
});

/// The argument `name` for `count` movers. It is `None` or a string for all, a list with one of those
/// for each, or an array with a row of code points for each, which is how NumPy stores strings.
pub fn one_for_each(name: &str, given: &Any, count: usize) -> PyResult<Vec<Option<Heading>>> {
    let check_count = |len: usize| match len == count {
        true => Ok(()),
        false => Err(OptionError::new_err(format!(
            "`{name}` must be one heading, or one for each position, which makes {count}, not {len}"
        ))),
    };
    if let Ok(list) = given.cast::<PyList>() {
        check_count(list.len())?;
        return each(given.py(), count, |number| {
            of_object(&list.get_item(number)?, || format!("{name}[{number}]"))
        });
    }
    if given.is_none() || given.is_instance_of::<PyString>() {
        return collected(count, repeat_n(of_object(given, || name.to_owned())?, count));
    }
    let array: PyReadonlyArray2<u32> = given.extract()?;
    check_count(array.shape()[0])?;
    let (points, width, mut text) = (array.as_slice()?, array.shape()[1], String::new());
    each(given.py(), count, |number| {
        let letters = points[number * width..][..width].iter();
        text.clear();
        text.extend(letters.map(|&point| point.try_into().unwrap_or(char::REPLACEMENT_CHARACTER)));
        of_text(text.trim_end_matches('\0'), || format!("{name}[{number}]"))
    })
}

/// Stops on `cells`. The argument `name` is `None`, or a list with `None` or some headings for each.
pub fn stops(cells: &[Cell], name: &str, given: Option<&Bound<'_, PyList>>) -> PyResult<Vec<Stop>> {
    let mut stops = collected(cells.len(), cells.iter().map(Stop::new))?;
    for (number, (stop, item)) in stops.iter_mut().zip(given.into_iter().flatten()).enumerate() {
        if !item.is_none() {
            *stop = stop.facing(Given(&format!("{name}[{number}]"), item).headings()?);
        }
    }
    Ok(stops)
}

fn each(
    py: Python<'_>,
    count: usize,
    mut heading: impl FnMut(usize) -> PyResult<Option<Heading>>,
) -> PyResult<Vec<Option<Heading>>> {
    let mut headings = reserved(count)?;
    for number in 0..count {
        if number % NAMES_PER_SIGNAL_CHECK == NAMES_PER_SIGNAL_CHECK - 1 {
            py.check_signals()?;
        }
        headings.push(heading(number)?);
    }
    Ok(headings)
}

fn of_object(item: &Any, name: impl Fn() -> String) -> PyResult<Option<Heading>> {
    if item.is_none() {
        Ok(None)
    } else if item.is_instance_of::<PyString>() {
        of_text(&Given("", item.clone()).text()?, name)
    } else {
        Err(wrong_type(&name(), "a string or None", item))
    }
}

fn of_text(text: &str, name: impl Fn() -> String) -> PyResult<Option<Heading>> {
    let heading = (!text.is_empty()).then(|| text.parse()).transpose();
    heading.map_err(|error| exception(&error, &format!("`{}`: ", name()), ""))
}

/// Two code points for each heading, which Python views as a `U2` array. No heading is `""`.
pub fn code_points<'py>(
    py: Python<'py>,
    headings: &[Option<Heading>],
) -> PyResult<Bound<'py, PyArray1<u32>>> {
    let name = |heading: &Option<Heading>| heading.map_or([0; 2], |it| CODE_POINTS[it as usize]);
    Ok(PyArray1::from_vec(py, collected(2 * headings.len(), headings.iter().flat_map(name))?))
}
