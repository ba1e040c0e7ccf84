//! The library's errors and notes in JavaScript's terms.

use rookpath::frontend::{bindings, memory};
use rookpath::{Cell, Dialect, Error, ErrorKind, Message};
use wasm_bindgen::prelude::*;

/// A value, or the exception to throw.
pub type Thrown<T> = Result<T, JsValue>;

#[wasm_bindgen(raw_module = "../src/errors.js")]
extern "C" {
    /// A position that is not there is an empty slice.
    #[wasm_bindgen(js_name = libraryError)]
    fn library_error(kind: &str, message: &str, position: &[f64], nearest: &[f64]) -> JsValue;
}

struct JavaScript;

impl Dialect for JavaScript {
    fn position(&self, x: i64, y: i64) -> String {
        format!("[{x}, {y}]")
    }

    fn setting(&self, name: &str, value: Option<&str>) -> String {
        let name = camel_case(match name {
            "world" => return "a call of `lengthInCells`".to_owned(),
            name => bindings::name_of(name),
        });
        match value {
            None => format!("`{name}`"),
            Some(value) if value.parse::<f64>().is_ok() => format!("`{name}: {value}`"),
            Some(value) => format!("`{name}: \"{}\"`", value.trim_matches('\'')),
        }
    }

    fn feature(&self, _: &str) -> String {
        "`readMap` from \"rookpath/files\"".to_owned()
    }
}

pub fn camel_case(name: &str) -> String {
    name.split('_').fold(String::new(), |camel, word| match camel.is_empty() {
        true => word.to_owned(),
        false => camel + &word[..1].to_ascii_uppercase() + &word[1..],
    })
}

pub fn spelled(message: &Message) -> String {
    message.render(&JavaScript)
}

/// The exception for `error`, with `before` and `after` around its message.
pub fn exception(error: &Error, before: &str, after: &str) -> JsValue {
    if error.kind() == ErrorKind::OutOfMemory {
        #[cfg(feature = "engine")]
        crate::engine::release_router();
        if memory::ensure_room(0).is_err() {
            // There may be no room even for the words.
            return refusal("memory", "out of memory");
        }
    }
    let text = bindings::text_of(error, &JavaScript, before, after);
    let pair = |cell: Cell| [cell.x, cell.y].map(f64::from);
    match error.kind() {
        ErrorKind::Outside { x, y, .. } => {
            library_error("position", &text, &[x as f64, y as f64], &[])
        }
        ErrorKind::Blocked { cell, nearest, .. } | ErrorKind::InMargin { cell, nearest, .. } => {
            library_error(
                "position",
                &text,
                &pair(cell),
                nearest.map(pair).as_slice().as_flattened(),
            )
        }
        ErrorKind::TooLarge => refusal("limit", &text),
        ErrorKind::Parse | ErrorKind::Io(_) => refusal("map", &text),
        ErrorKind::OutOfMemory => refusal("memory", &text),
        _ => refusal("option", &text),
    }
}

/// `kind` is one of those of `RookpathError`.
pub fn refusal(kind: &str, message: &str) -> JsValue {
    library_error(kind, message, &[], &[])
}

pub trait OrThrow<T>: Sized {
    fn or_throw(self) -> Thrown<T>;

    /// With the name of the argument at fault before the message.
    fn or_blame(self, name: &str) -> Thrown<T>;
}

impl<T> OrThrow<T> for Result<T, Error> {
    fn or_throw(self) -> Thrown<T> {
        self.map_err(|error| exception(&error, "", ""))
    }

    fn or_blame(self, name: &str) -> Thrown<T> {
        self.map_err(|error| exception(&error, &format!("`{name}`: "), ""))
    }
}

/// Throws unless there is room for `bytes` and for a call's small allocations. The glue that copies
/// an argument into the module cannot report that memory ran out.
#[wasm_bindgen(js_name = ensureRoom)]
pub fn ensure_room(bytes: f64) -> Thrown<()> {
    memory::ensure_room(bytes as usize).or_throw()
}
