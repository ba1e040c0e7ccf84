//! The reading options, by their rows in the library's table.

use std::mem::take;

use rookpath::frontend::{READER_OPTIONS, ReaderSetter};
use rookpath::read::MapReader;
use wasm_bindgen::prelude::*;

use crate::errors::{OrThrow, Thrown, camel_case};

#[wasm_bindgen]
#[derive(Default)]
pub struct Reader(pub(crate) MapReader);

#[wasm_bindgen]
impl Reader {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// For each option its row, its type and its name, with spaces between them.
    pub fn table() -> Vec<String> {
        let line = |(row, &(name, setter)): (usize, &(&str, ReaderSetter))| {
            let kind = match setter {
                ReaderSetter::Flag(_) => "flag",
                ReaderSetter::Byte(_) => "byte",
                ReaderSetter::Count(_) => "count",
                ReaderSetter::Number(_) => "number",
                ReaderSetter::Choice(_) | ReaderSetter::Name(_) | ReaderSetter::Symbols(..) => {
                    "text"
                }
                ReaderSetter::Names(_) => "texts",
                ReaderSetter::Values(_) => "numbers",
                ReaderSetter::SymbolWeights(_) => "symbolWeights",
                ReaderSetter::ValueWeights(_) => "valueWeights",
            };
            format!("{row} {kind} {}", camel_case(name))
        };
        READER_OPTIONS.iter().enumerate().map(line).collect()
    }

    /// Gives an option one value, from those of the three arguments that its type needs.
    pub fn set(&mut self, row: usize, number: f64, text: &str, weight: f64) -> Thrown<()> {
        let (reader, (name, setter)) = (take(&mut self.0), READER_OPTIONS[row]);
        self.0 = match setter {
            ReaderSetter::Flag(set) => set(reader, number != 0.0),
            ReaderSetter::Byte(set) => set(reader, number as u8),
            ReaderSetter::Count(set) => set(reader, number as usize),
            ReaderSetter::Number(set) | ReaderSetter::Values(set) => set(reader, number),
            ReaderSetter::Choice(set) => set(reader, text).or_blame(&camel_case(name))?,
            ReaderSetter::Name(set) | ReaderSetter::Names(set) | ReaderSetter::Symbols(set, _) => {
                set(reader, text)
            }
            ReaderSetter::SymbolWeights(set) => {
                text.chars().fold(reader, |it, symbol| set(it, symbol, weight))
            }
            ReaderSetter::ValueWeights(set) => set(reader, number, weight),
        };
        Ok(())
    }
}
