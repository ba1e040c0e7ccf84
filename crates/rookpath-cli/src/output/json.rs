//! JSON objects, one to a line. Numbers are spelled as in all other output, with no exponent.

use std::fmt::Display;
use std::io::Write;

use rookpath::write::number;
use rookpath::{Cell, Route};

use super::{commands, join};
use crate::Result;
use crate::units::Units;

/// An object that is being appended to a text, key by key.
pub struct Object<'a> {
    text: &'a mut Vec<u8>,
    units: Units,
    empty: bool,
}

impl Object<'_> {
    /// Appends a line with the object that `fill` makes.
    pub fn line(text: &mut Vec<u8>, units: Units, fill: impl FnOnce(&mut Object)) {
        text.push(b'{');
        fill(&mut Object { text, units, empty: true });
        text.extend_from_slice(b"}\n");
    }

    /// Appends a key, and returns the text to append its value to.
    fn key(&mut self, key: &str) -> &mut Vec<u8> {
        self.text.extend_from_slice(if std::mem::take(&mut self.empty) { b"\"" } else { b",\"" });
        self.text.extend_from_slice(key.as_bytes());
        self.text.extend_from_slice(b"\":");
        self.text
    }

    pub fn string(&mut self, key: &str, value: &str) {
        let _infallible = serde_json::to_writer(self.key(key), value);
    }

    /// A string of the program's own, which needs no escapes.
    pub fn word(&mut self, key: &str, value: impl Display) {
        let _infallible = write!(self.key(key), "\"{value}\"");
    }

    pub fn boolean(&mut self, key: &str, value: bool) {
        self.key(key).extend_from_slice(if value { b"true" } else { b"false" });
    }

    pub fn number(&mut self, key: &str, value: f64) {
        number(value, self.key(key));
    }

    /// An array of numbers, or `null` without one.
    pub fn numbers<const N: usize>(&mut self, key: &str, values: Option<[f64; N]>) {
        match values {
            Some(values) => array(values, self.key(key)),
            None => self.key(key).extend_from_slice(b"null"),
        }
    }

    pub fn cells(&mut self, key: &str, cells: impl Iterator<Item = Cell>) {
        let units = self.units;
        let text = self.key(key);
        text.push(b'[');
        join(text, b',', cells.map(|cell| units.place(cell)), array);
        text.push(b']');
    }

    /// The keys of an answer.
    pub fn route(&mut self, route: Option<&Route>, with_cells: bool) {
        let Some(route) = route else { return self.word("status", "unreachable") };
        let units = self.units;
        self.word("status", route.status());
        self.number("turns", route.turns() as f64);
        self.number("steps", route.steps() as f64);
        self.number("length", route.length() * units.scale());
        self.number("cost", route.cost() * units.scale());
        self.word("start_heading", route.start_heading());
        self.word("end_heading", route.end_heading());
        self.cells("waypoints", route.waypoints().iter().copied());
        self.key("commands").push(b'"');
        commands(route.moves(), units, self.text);
        self.text.push(b'"');
        if with_cells {
            self.cells("cells", route.cells());
        }
    }
}

/// Prints an object for each route, or one that says that there is none.
pub fn print_routes(routes: &[Route], units: Units, with_cells: bool) -> Result<()> {
    routes.iter().map(Some).chain(routes.is_empty().then_some(None)).try_for_each(|route| {
        let mut line = Vec::new();
        Object::line(&mut line, units, |object| object.route(route, with_cells));
        super::print(line)
    })
}

fn array<const N: usize>(values: [f64; N], text: &mut Vec<u8>) {
    text.push(b'[');
    join(text, b',', values, number);
    text.push(b']');
}
