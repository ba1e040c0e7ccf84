//! Looks up the top-level keys of a YAML mapping, in any letter case.
//!
//! Other values are skipped and no tree is built, so aliases cannot multiply.

use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use crate::formats::read::fault::{malformed, quoted};
use crate::geometry::{Error, Result, memory};

/// The most memory that the parser takes for a byte of text, which may make two events.
const ROOM_PER_BYTE: usize = 512;
/// The parser looks at every open bracket for each token. This many looks take a moment.
const MOST_LOOKS: usize = 1 << 25;

pub(super) struct Entries {
    text: String,
}

impl Entries {
    pub(super) fn parse(text: &str) -> Result<Self> {
        memory::ensure_room(text.len() * ROOM_PER_BYTE)?;
        let entries = Self { text: cleaned(text) };
        check_depth(&entries.text).and_then(|()| check_anchors(&entries.text))?;
        IgnoredAny::deserialize(entries.document()).map_err(|error| entries.invalid(&error))?;
        let mut repeated = None;
        let keys =
            Lookup { key: "", seed: Some(PhantomData::<IgnoredAny>), repeated: &mut repeated };
        let Err(error) = entries.document().deserialize_map(keys) else { return Ok(entries) };
        let cause = match repeated {
            Some(key) => format!("the key {key} is given twice"),
            None => "expected the keys of a ROS map, such as 'image: map.pgm'".to_owned(),
        };
        Err(entries.point(malformed(cause), place(&error)))
    }

    /// A key's value, if it has one. `expected` says in words what a `T` is.
    pub(super) fn get<'a, T: Deserialize<'a>>(
        &'a self,
        key: &str,
        expected: &str,
    ) -> Result<Option<T>> {
        self.find(key, PhantomData)
            .map_err(|_| self.locate(malformed(format!("{key} must be {expected}")), key))
    }

    /// Points an error at a key's value, or at the key if that is empty. The parser tells a place only
    /// when something is refused.
    pub(super) fn locate(&self, error: Error, key: &str) -> Error {
        let is_empty =
            self.find(key, PhantomData::<String>).is_ok_and(|it| it.as_deref() == Some(""));
        let seed = (!is_empty).then_some(Scalar(|_: &str| None::<()>));
        match self.document().deserialize_map(Lookup { key, seed, repeated: &mut None }) {
            Err(refusal) => self.point(error, place(&refusal)),
            Ok(_) => error,
        }
    }

    fn find<'a, S: DeserializeSeed<'a> + Copy>(
        &'a self,
        key: &str,
        seed: S,
    ) -> yaml_serde::Result<Option<S::Value>> {
        self.document().deserialize_map(Lookup { key, seed: Some(seed), repeated: &mut None })
    }

    /// The first document, which is all that ROS reads.
    fn document(&self) -> yaml_serde::Deserializer<'_> {
        let documents = || yaml_serde::Deserializer::from_str(&self.text);
        documents().next().unwrap_or_else(documents)
    }

    /// The error for bad syntax. A fault in a quoted scalar is put at its opening quote.
    fn invalid(&self, error: &yaml_serde::Error) -> Error {
        let words = error.to_string();
        let cause = words.split(" at line ").next().unwrap_or_default();
        let opening_quote = words.split_once("quoted scalar at line ").and_then(|(_, place)| {
            let (line, column) = place.split_once(" column ")?;
            line.parse().ok().zip(column.parse().ok())
        });
        let invalid = malformed(format!("this is not valid YAML: {cause}"));
        self.point(invalid, opening_quote.unwrap_or(place(error)))
    }

    fn point(&self, error: Error, (line, column): (usize, usize)) -> Error {
        let Some(text) = self.text.split('\n').nth(line - 1) else {
            return error.on_line(self.text.lines().count() as u64);
        };
        let at = text.char_indices().nth(column - 1).map_or(text.len(), |(at, _)| at);
        error.at(line as u64, text, &text[at..])
    }
}

/// The line and the column, from 1.
fn place(error: &yaml_serde::Error) -> (usize, usize) {
    error.location().map_or((1, 1), |place| (place.line(), place.column()))
}

/// The text without what the parser would refuse, and with every character in its place. OpenCV
/// writes a directive of its own, a copy from the web has a fence or no-break spaces, and editors
/// leave tabs on empty lines.
fn cleaned(text: &str) -> String {
    let is_odd = |c: char| {
        c.is_control() && !"\t\n\r".contains(c) || "\u{2028}\u{2029}\u{fffe}\u{ffff}".contains(c)
    };
    let text = text.replace("\r\n", "\n").replace('\u{a0}', " ").replace(is_odd, "\u{fffd}");
    let lines = text.split(['\n', '\r']).map(|line| match line.trim_start().chars().next() {
        _ if line.starts_with("%YAML") || line.starts_with("```") => String::new(),
        None | Some('#') => line.replace('\t', " "),
        _ => line.to_owned(),
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Refuses brackets that would take the parser over [`MOST_LOOKS`]. A quote, comment or tag may
/// hide a closing bracket, so the brackets that are open before one count as never closed.
fn check_depth(text: &str) -> Result<()> {
    let (mut unsure, mut open, mut looks) = (0, 0_usize, 0);
    for (at, symbol) in text.char_indices() {
        match symbol {
            '[' | '{' => open += 1,
            ']' | '}' => open = open.saturating_sub(1),
            '"' | '\'' | '#' | '!' => unsure += std::mem::take(&mut open),
            _ => {}
        }
        looks += unsure + open;
        if looks > MOST_LOOKS {
            let cause = "this YAML's brackets are too many or too deep for a ROS map";
            return Err(malformed(cause).at(1, text, &text[at..]));
        }
    }
    Ok(())
}

/// Refuses an alias of a name that two anchors have, for which the parser can take a third's value.
fn check_anchors(text: &str) -> Result<()> {
    let words = || text.split(|c: char| c.is_whitespace() || ",[]{}".contains(c));
    let aliases: HashSet<_> = words().filter_map(|word| word.strip_prefix('*')).collect();
    let (mut anchors, mut seen) =
        (words().filter_map(|word| word.strip_prefix('&')), HashSet::new());
    match anchors.find(|name| !name.is_empty() && aliases.contains(name) && !seen.insert(*name)) {
        Some(name) => Err(malformed("this anchor's name is given twice").at(1, text, name)),
        None => Ok(()),
    }
}

/// Gives one key's value to `seed`. It fails at a key that is `repeated`, and without a seed at
/// that one key.
struct Lookup<'a, S> {
    key: &'a str,
    seed: Option<S>,
    repeated: &'a mut Option<String>,
}

impl<'de, S: DeserializeSeed<'de> + Copy> Visitor<'de> for Lookup<'_, S> {
    type Value = Option<S::Value>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a mapping")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut seen, mut found) = (HashSet::new(), None);
        let mut is_wanted = |key: &str| {
            *self.repeated = (!seen.insert(key.to_lowercase())).then(|| quoted(key));
            let is_wanted = key.eq_ignore_ascii_case(self.key);
            (self.repeated.is_none() && (self.seed.is_some() || !is_wanted)).then_some(is_wanted)
        };
        while let Some(wanted) = map.next_key_seed(Scalar(&mut is_wanted))? {
            if let Some(seed) = self.seed.filter(|_| wanted) {
                found = Some(map.next_value_seed(seed)?);
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(found)
    }
}

/// Gives a scalar's text to a function, which refuses it with `None`.
#[derive(Clone, Copy)]
struct Scalar<F>(F);

impl<'de, T, F: FnOnce(&str) -> Option<T>> DeserializeSeed<'de> for Scalar<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, node: D) -> Result<T, D::Error> {
        node.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> Option<T>> Visitor<'_> for Scalar<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a single value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.0(text).ok_or_else(|| E::custom("refused"))
    }
}
