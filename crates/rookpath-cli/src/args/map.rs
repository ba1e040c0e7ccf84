//! The map, how it is read, and the changes to it.

use std::io;

use clap::Args;
use rookpath::read::{Empty, Map, MapFormat, MapReader, Unknown, Values};

use crate::args::changes::ChangeArgs;
use crate::args::input::Input;
use crate::args::values::{cell_value, number, one_of, symbol_weight, value_weight};

const READING: &str = "Reading the map";

#[derive(Args)]
pub struct MapArgs {
    /// A typed grid, maze, CSV, .xlsx, .npy, image, Tiled map, ESRI .asc, ROS .yaml or Moving AI map;
    /// - is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub map: Input,

    /// Take and print positions and lengths in metres (ROS maps and ESRI grids)
    #[arg(long)]
    pub world: bool,

    #[command(flatten)]
    pub changes: ChangeArgs,

    /// The map's format [default: told from the content]
    #[arg(long, value_name = "FORMAT", help_heading = READING)]
    #[arg(value_parser = one_of::<MapFormat, 9>(
        ["text", "movingai", "image", "ros", "npy", "tiled", "asc", "maze", "xlsx"]
    ))]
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

    /// Take <, >, ^ and v as one-way lanes
    #[arg(long, help_heading = READING)]
    arrows: bool,

    /// What empty cells are, such as the NaN of pandas. No row or column of them is dropped
    #[arg(long, value_name = "STATE", help_heading = READING)]
    #[arg(value_parser = one_of::<Empty, 2>(["blocked", "free"]))]
    empty: Option<Empty>,

    /// What numbers mean: all but 0 are walls, positive ones are weights, or all but -1 are tiles that block
    #[arg(long, value_name = "MEANING", help_heading = READING)]
    #[arg(value_parser = one_of::<Values, 3>(["walls", "weights", "tiles"]))]
    values: Option<Values>,

    /// A number or tile id for blocked cells. May repeat
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = READING)]
    #[arg(value_parser = cell_value)]
    blocked_value: Vec<f64>,

    /// A number or tile id for free cells. May repeat
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = READING)]
    #[arg(value_parser = cell_value)]
    free_value: Vec<f64>,

    /// A number or tile id for free cells that cost W to enter. May repeat
    #[arg(long, value_name = "N=W", allow_hyphen_values = true, help_heading = READING)]
    #[arg(value_parser = value_weight)]
    value_weight: Vec<(f64, f64)>,

    /// Multiply the file's weights, before they are rounded to 0.001
    #[arg(long, value_name = "F", allow_hyphen_values = true, help_heading = READING)]
    #[arg(value_parser = number)]
    weight_scale: Option<f64>,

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

    /// In a Tiled map, a layer or group whose tiles block. May repeat [default: the only layer]
    #[arg(long, value_name = "NAME", help_heading = READING)]
    layer: Vec<String>,

    /// In a workbook, the sheet to read [default: the first with values]
    #[arg(long, value_name = "NAME", help_heading = READING)]
    sheet: Option<String>,
}

impl MapArgs {
    pub fn read(&self) -> rookpath::Result<Map> {
        let reader = MapReader::new()
            .given(self.map_format, MapReader::format)
            .given(self.values, MapReader::values)
            .given(self.skip_lines, MapReader::skip_lines)
            .given(self.skip_columns, MapReader::skip_columns)
            .given(self.threshold, MapReader::threshold)
            .given(self.unknown, MapReader::unknown)
            .given(self.empty, MapReader::empty)
            .given(self.weight_scale, MapReader::weight_scale)
            .given(self.sheet.as_deref(), MapReader::sheet)
            .given(&self.layer, |reader, name| reader.layer(name))
            .given(&self.blocked, |reader, symbols| reader.blocked(symbols))
            .given(&self.free, |reader, symbols| reader.free(symbols))
            .given(&self.weight, |reader, &(symbol, weight)| reader.weight(symbol, weight))
            .given(&self.blocked_value, |reader, &number| reader.blocked_value(number))
            .given(&self.free_value, |reader, &number| reader.free_value(number))
            .given(&self.value_weight, |reader, &(number, weight)| {
                reader.value_weight(number, weight)
            })
            .invert(self.invert)
            .arrows(self.arrows);
        match self.map.path() {
            Some(path) => reader.load(path),
            None => reader.read(io::stdin().lock(), self.map.name()),
        }
    }
}

/// The reader tells an option that was left out from one set to its default.
trait Builder: Sized {
    /// Sets an option once for each time that it was given.
    fn given<T>(self, values: impl IntoIterator<Item = T>, set: impl Fn(Self, T) -> Self) -> Self {
        values.into_iter().fold(self, set)
    }
}

impl Builder for MapReader {}
