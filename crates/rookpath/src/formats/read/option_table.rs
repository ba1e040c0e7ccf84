//! The name and type of each reading option, from which the language bindings make their keywords.
#![doc(hidden)]

use self::ReaderSetter::{
    Byte, Choice, Count, Flag, Name, Names, Number, SymbolWeights, Symbols, ValueWeights, Values,
};
use super::reader::MapReader;
use crate::geometry::Result;

/// An option's type, with the function that gives a reader one value of that type.
#[derive(Clone, Copy)]
pub enum ReaderSetter {
    Flag(fn(MapReader, bool) -> MapReader),
    Byte(fn(MapReader, u8) -> MapReader),
    Count(fn(MapReader, usize) -> MapReader),
    Number(fn(MapReader, f64) -> MapReader),
    /// One of a few words.
    Choice(fn(MapReader, &str) -> Result<MapReader>),
    Name(fn(MapReader, &str) -> MapReader),
    /// One name, or several.
    Names(fn(MapReader, &str) -> MapReader),
    /// Characters. The name is that of the option that does the same for numbers.
    Symbols(fn(MapReader, &str) -> MapReader, &'static str),
    /// One of a map's numbers, or several.
    Values(fn(MapReader, f64) -> MapReader),
    /// Characters, each with its weight.
    SymbolWeights(fn(MapReader, char, f64) -> MapReader),
    /// A map's numbers, each with its weight.
    ValueWeights(fn(MapReader, f64, f64) -> MapReader),
}

/// The names are in snake case.
pub const READER_OPTIONS: &[(&str, ReaderSetter)] = &[
    ("map_format", Choice(|reader, word| Ok(reader.format(word.parse()?)))),
    ("blocked", Symbols(MapReader::blocked, "blocked_value")),
    ("free", Symbols(MapReader::free, "free_value")),
    ("weight", SymbolWeights(MapReader::weight)),
    ("values", Choice(|reader, word| Ok(reader.values(word.parse()?)))),
    ("arrows", Flag(MapReader::arrows)),
    ("empty", Choice(|reader, word| Ok(reader.empty(word.parse()?)))),
    ("blocked_value", Values(MapReader::blocked_value)),
    ("free_value", Values(MapReader::free_value)),
    ("value_weight", ValueWeights(MapReader::value_weight)),
    ("weight_scale", Number(MapReader::weight_scale)),
    ("layer", Names(MapReader::layer)),
    ("sheet", Name(MapReader::sheet)),
    ("skip_lines", Count(MapReader::skip_lines)),
    ("skip_columns", Count(MapReader::skip_columns)),
    ("threshold", Byte(MapReader::threshold)),
    ("invert", Flag(MapReader::invert)),
    ("unknown", Choice(|reader, word| Ok(reader.unknown(word.parse()?)))),
];
