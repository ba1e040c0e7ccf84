//! The map, how it is read, and the changes to it.

use std::io;

use clap::Args;
use rookpath::read::{Map, MapFormat, MapReader, Unknown, Values};

use crate::args::changes::ChangeArgs;
use crate::args::input::Input;
use crate::args::values::{one_of, symbol_weight};

const READING: &str = "Reading the map";

#[derive(Args)]
pub struct MapArgs {
    /// A typed grid, CSV, .npy, image, ROS .yaml or Moving AI map; - is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub map: Input,

    /// Take and print positions and lengths in metres (ROS maps)
    #[arg(long)]
    pub world: bool,

    #[command(flatten)]
    pub changes: ChangeArgs,

    /// The map's format [default: told from the content]
    #[arg(long, value_name = "FORMAT", help_heading = READING)]
    #[arg(value_parser = one_of::<MapFormat, 5>(["text", "movingai", "image", "ros", "npy"]))]
    map_format: Option<MapFormat>,

    /// More symbols for blocked cells
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = READING)]
    blocked: Vec<String>,

    /// More symbols for free cells
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = READING)]
    free: Vec<String>,

    /// A symbol for free cells that cost W to enter. May repeat
    #[arg(long, value_name = "CHAR=W", allow_hyphen_values = true, help_heading = READING)]
    #[arg(value_parser = symbol_weight)]
    weight: Vec<(char, f64)>,

    /// What numbers mean: all but 0 are walls, or positive ones are weights
    #[arg(long, value_name = "MEANING", help_heading = READING)]
    #[arg(value_parser = one_of::<Values, 2>(["walls", "weights"]))]
    values: Option<Values>,

    /// Drop exactly N lines above the grid
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = READING)]
    skip_lines: Option<usize>,

    /// Drop exactly N columns left of the grid
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = READING)]
    skip_columns: Option<usize>,

    /// In an image, pixels darker than this, from 0 to 255, are blocked [default: 128]
    #[arg(long, value_name = "LUMA", allow_hyphen_values = true, help_heading = READING)]
    threshold: Option<u8>,

    /// In an image, swap blocked and free
    #[arg(long, help_heading = READING)]
    invert: bool,

    /// What the unknown cells of a ROS map are [default: blocked]
    #[arg(long, value_name = "STATE", help_heading = READING)]
    #[arg(value_parser = one_of::<Unknown, 2>(["blocked", "free"]))]
    unknown: Option<Unknown>,
}

impl MapArgs {
    pub fn read(&self) -> rookpath::Result<Map> {
        let reader = MapReader::new()
            .given(self.map_format, MapReader::format)
            .given(self.values, MapReader::values)
            .given(self.skip_lines, MapReader::skip_lines)
            .given(self.skip_columns, MapReader::skip_columns)
            .given(self.threshold, MapReader::threshold)
            .given(self.invert.then_some(true), MapReader::invert)
            .given(self.unknown, MapReader::unknown);
        let reader = self.blocked.iter().fold(reader, |reader, symbols| reader.blocked(symbols));
        let reader = self.free.iter().fold(reader, |reader, symbols| reader.free(symbols));
        let reader = self
            .weight
            .iter()
            .fold(reader, |reader, &(symbol, weight)| reader.weight(symbol, weight));
        match self.map.path() {
            Some(path) => reader.load(path),
            None => reader.read(io::stdin().lock(), self.map.name()),
        }
    }
}

/// The reader tells an option that was left out from one set to its default.
trait Builder: Sized {
    fn given<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl Builder for MapReader {}
