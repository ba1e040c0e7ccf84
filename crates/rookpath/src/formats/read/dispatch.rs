//! The way from a file to the reader of its format, and which options each format obeys.

use std::io::Read;
use std::path::Path;

use super::fault::{malformed, needs_feature, quoted};
use super::map::Map;
use super::options::MapFormat::{self, Asc, Image, Maze, MovingAi, Npy, Ros, Text, Tiled, Xlsx};
use super::options::{Options, Values};
use super::source::{self, Fetch, Source};
use super::symbols::{Meaning, Symbols};
use super::values::rounding_note;
use super::{detect, moving_ai, typed};
use crate::geometry::{Error, ErrorKind, Message, Part, Result, Setting, message};

/// The formats that hold numbers.
const NUMBERED: &[MapFormat] = &[Text, Xlsx, Npy, Asc, Tiled];

/// `name` is that of the file, if there is one. Without `fetch`, a ROS map's image is on the disk.
pub(super) fn read(
    reader: &mut dyn Read,
    name: Option<&Path>,
    #[cfg_attr(not(feature = "ros"), expect(unused_variables))] fetch: Option<Fetch>,
    options: &Options,
) -> Result<Map> {
    let symbols = Symbols::new(options)?;
    let mut source = Source::new(reader);
    let head = source.peek(detect::HEAD)?;
    if head.is_empty() {
        return Err(malformed("the map is empty"));
    }
    let (format, note) = match options.format {
        Some(format) => (format, None),
        None => defer_to_options(detect::format(head)?, options),
    };
    if !matches!(format, Image | Npy | Xlsx) {
        source::check_is_text(head)?;
    }
    if let Some((name, formats)) = first_refused(format, options) {
        return Err(refusal(name, formats, format));
    }
    let mut map = match (format, name) {
        (Text, _) => typed::read(source, options),
        (MovingAi, _) => moving_ai::read(source, &symbols),
        #[cfg(feature = "ros")]
        (Ros, None) => {
            Err(malformed("this is a ROS map, which names an image; load it from its file"))
        }
        #[cfg(feature = "ros")]
        (Ros, Some(name)) => {
            super::ros::read(source, name, fetch, options.unknown.unwrap_or_default())
        }
        #[cfg(feature = "image")]
        (Image, _) => super::image::read(source, options.threshold.unwrap_or(128), options.invert),
        #[cfg(feature = "npy")]
        (Npy, _) => super::npy::read(source, options),
        #[cfg(feature = "tiled")]
        (Tiled, _) => super::tiled::read(source, options),
        #[cfg(feature = "asc")]
        (Asc, _) => super::asc::read(source, options),
        #[cfg(feature = "maze")]
        (Maze, _) => super::maze::read(source),
        #[cfg(feature = "xlsx")]
        (Xlsx, _) => super::xlsx::read(source, options),
        #[allow(unreachable_patterns, reason = "a build with every feature has no use for it")]
        _ => Err(needs_feature(describe(format), &format.to_string())),
    }?;
    map.notes.splice(..0, note);
    map.notes.extend(rounded_weight(options));
    Ok(map)
}

/// An ESRI grid or a maze is text too, and is read as that if the options ask for it.
fn defer_to_options(format: MapFormat, options: &Options) -> (MapFormat, Option<Message>) {
    let post = options.symbols.iter().find(|(symbol, _)| symbol.eq_ignore_ascii_case(&'o'));
    match (format, first_refused(format, options), post) {
        (Asc, Some((name, formats)), _) if formats.contains(&Text) => {
            let loss = " has this ESRI grid read as text, with no resolution and no no-data value; \
                without it, ";
            let note = message![Setting(name), loss, Setting("blocked_value"), " blocks a number"];
            // Whoever skips the header knows of it.
            (Text, options.skip_lines.is_none().then_some(note))
        }
        (Maze, _, Some((_, meaning))) => {
            let loss = " has this maze read as a drawing, whose shortest route may not be the \
                maze's; without it, each space between four posts is one cell";
            (Text, Some(message![Setting(meaning.setting()), loss]))
        }
        _ => (format, None),
    }
}

/// The first option that `format` cannot obey, and the formats that can.
fn first_refused(
    format: MapFormat,
    options: &Options,
) -> Option<(&'static str, &'static [MapFormat])> {
    let Options {
        format: _,
        symbols,
        numerals: _,
        arrows,
        empty,
        skip_lines,
        skip_columns,
        values,
        numbers,
        weight_scale,
        threshold,
        invert,
        unknown,
        layers,
        sheet,
    } = options;
    let of_values = if *values == Some(Values::Tiles) { NUMBERED } else { &[Text, Xlsx, Npy, Asc] };
    let table: [(_, &[_]); 13] = [
        (skip_lines.map(|_| "skip_lines"), &[Text, Xlsx]),
        (skip_columns.map(|_| "skip_columns"), &[Text, Xlsx]),
        (symbols.first().map(|(_, meaning)| meaning.setting()), &[Text, Xlsx, MovingAi]),
        (arrows.then_some("arrows"), &[Text, Xlsx]),
        (empty.map(|_| "empty"), &[Text, Xlsx]),
        (values.map(|_| "values"), of_values),
        (numbers.first().map(|(_, meaning)| meaning.value_setting()), NUMBERED),
        (weight_scale.map(|_| "weight_scale"), &[Text, Xlsx, Npy, Asc]),
        (threshold.map(|_| "threshold"), &[Image]),
        (invert.then_some("invert"), &[Image]),
        (unknown.map(|_| "unknown"), &[Ros]),
        (layers.first().map(|_| "layer"), &[Tiled]),
        (sheet.as_ref().map(|_| "sheet"), &[Xlsx]),
    ];
    let mut given = table.into_iter().filter_map(|(name, formats)| Some((name?, formats)));
    given.find(|(_, formats)| !formats.contains(&format))
}

fn refusal(name: &'static str, formats: &[MapFormat], format: MapFormat) -> Error {
    let mut fits: Vec<_> = formats.iter().map(|&format| describe(format)).collect();
    let (last, or) = (fits.pop().unwrap_or_default(), if fits.is_empty() { "" } else { " or " });
    let cause = format!(" is for {}{or}{last}, and this is {}", fits.join(", "), describe(format));
    let error = Error::new(ErrorKind::Conflict, message![Setting(name), cause]);
    let meanings = [Meaning::Blocked, Meaning::Floor, Meaning::Weight(1.0)];
    match meanings.into_iter().find(|it| it.setting() == name && NUMBERED.contains(&format)) {
        Some(meaning) => {
            error.and(message!["; for a number, use ", Setting(meaning.value_setting())])
        }
        None => error,
    }
}

fn describe(format: MapFormat) -> &'static str {
    match format {
        Text => "a text grid",
        MovingAi => "a Moving AI map",
        Image => "an image",
        Ros => "a ROS map",
        Npy => "a NumPy array",
        Tiled => "a Tiled map",
        Asc => "an ESRI grid",
        Maze => "a maze with thin walls",
        Xlsx => "an Excel workbook",
    }
}

/// A note on the first of the caller's own weights that rounding changes much.
fn rounded_weight(options: &Options) -> Option<Message> {
    let symbols = options.symbols.iter().map(|(it, meaning)| (quoted(&it.to_string()), meaning));
    let numbers = options.numbers.iter().map(|(it, meaning)| (Part::number(*it), meaning));
    let note = symbols.chain(numbers).find_map(|(name, meaning)| match *meaning {
        Meaning::Weight(weight) => rounding_note(weight, &format!(", the weight of {name},")),
        _ => None,
    })?;
    let advice = "; give larger weights, as only the file's own are multiplied by ";
    Some(message![note, advice, Setting("weight_scale")])
}
