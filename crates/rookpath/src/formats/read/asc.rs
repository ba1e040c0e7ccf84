//! ESRI ASCII grids: a header of keys, and then numbers that are spread over lines in any way.

use std::io::Read;

use super::detect::{ASC_KEYS, is_remark};
use super::fault::{line_of, malformed, offset_in, quoted, title_note};
use super::fields::Split;
use super::map::Map;
use super::marks::{Marks, decimal_note};
use super::numbers;
use super::options::{MapFormat, Options};
use super::source::{Source, decode_visible};
use super::values::Numbers;
use crate::api::Grid;
use crate::geometry::{Cell, Error, ErrorKind, Message, Result, Setting, counted, limits, message};
use crate::map::{MapBuilder, Terrain};

/// The text arrives in pieces of this many bytes. The header must end within the first.
const WINDOW: usize = 1 << 20;
/// The most bytes for a number and the space around it, on average.
const ROOM_PER_NUMBER: usize = 256;
/// ESRI's no-data value for a header that names none.
const DEFAULT_NO_DATA: f64 = -9999.0;
/// The sides of a square cell may differ by this share, which is noise from a change of projection.
const SQUARE_WITHIN: f64 = 1e-6;

pub(super) fn read(mut source: Source<impl Read>, options: &Options) -> Result<Map> {
    let mut numbers = Numbers::new(options)?;
    let (width, height) = Header::parse(&decode_visible(source.peek(WINDOW)?)?)?.size()?;
    let text = decode_visible(read_enough(&mut source, width * height)?)?;
    let header = Header::parse(&text)?;
    let no_data = NoData::new(&header)?;
    // The caller's meaning for the no-data value wins.
    let data = |word, numbers: &Numbers| match numbers::parse(word, Split::Spaces) {
        Some(number) if !no_data.covers(number) || numbers.given(number).is_some() => {
            Ok(Some(number))
        }
        None if Some(word) != no_data.word => {
            let is_first = offset_in(header.body, word) == 0;
            let or = if is_first { ", and no key of an ESRI header" } else { "" };
            Err(malformed(format!("{} is no number{or}", quoted(word))).at(1, &text, word))
        }
        _ => Ok(None),
    };

    let size = format!("the header's {} and {}", counted(width, "column"), counted(height, "row"));
    let (mut count, mut last, mut telling) = (0, header.body, header.body);
    for word in header.words(header.body) {
        if !numbers.are_doubtful() {
            telling = word;
        }
        data(word, &numbers)?.into_iter().for_each(|number| numbers.count(number));
        (count, last) = (count + 1, word);
        if count > width * height {
            return Err(malformed(format!("this number is beyond {size}")).at(1, &text, word));
        }
    }
    if count < width * height {
        let cause = format!("{size} need {} numbers, but it has {count}", width * height);
        return Err(malformed(format!("the grid is cut short: {cause}")).at(1, &text, last));
    }
    let mut notes =
        Vec::from_iter(header.title.map(|it| title_note(line_of(&text, it), it).into()));
    notes.extend(header.doubt_commas()?);
    notes.extend(numbers.settle(false).map_err(|error| error.at(1, &text, telling))?);

    let mut builder = MapBuilder::new(width, height)?;
    let cells = Cell::in_reading_order(width as u32, height as u32);
    for (cell, word) in cells.zip(header.words(header.body)) {
        let terrain = data(word, &numbers)?.map_or(Terrain::Blocked, |it| numbers.terrain(it));
        builder.set(cell, terrain).map_err(|error| numbers.explain(error).at(1, &text, word))?;
    }
    let mut grid = Grid::built(builder)?;
    notes.extend(header.place(&mut grid)?);
    Ok(Map { notes, guessed_values: numbers.guess(), ..Map::new(grid, MapFormat::Asc) })
}

/// The whole input, or enough of it to show that it has more numbers than `cells`.
fn read_enough(source: &mut Source<impl Read>, cells: u64) -> Result<&[u8]> {
    let (mut len, mut words) = (0, 0);
    // The header has fewer words than a window has bytes.
    while words <= cells + WINDOW as u64 && source.peek(len + WINDOW)?.len() >= len + WINDOW {
        let is_gap = |byte: u8| (byte <= b' ') | (byte == b',') | (byte == b';');
        let window = &source.bytes()[len..][..WINDOW];
        let begun =
            window.iter().zip(&window[1..]).filter(|&(&a, &b)| is_gap(a) & !is_gap(b)).count();
        if begun < WINDOW / ROOM_PER_NUMBER {
            let cause =
                format!("the grid is over the limit of {ROOM_PER_NUMBER} bytes for a number");
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        (len, words) = (len + WINDOW, words + begun as u64);
    }
    Ok(source.bytes())
}

struct Header<'a> {
    text: &'a str,
    /// Each of [`ASC_KEYS`] that is there, and its value.
    entries: Vec<(&'static str, &'a str)>,
    /// What a spreadsheet has put between the words, or else a space.
    separator: char,
    title: Option<&'a str>,
    body: &'a str,
}

impl<'a> Header<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let mut header =
            Self { text, entries: Vec::new(), separator: ' ', title: None, body: text };
        let known = |word: &str| ASC_KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(word));
        let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let first = lines.find(|line| {
            let (word, rest) =
                line.split_at(line.find([' ', '\t', ',', ';']).unwrap_or(line.len()));
            let is_key = known(word.trim_matches('"')).is_some();
            if is_key {
                header.separator =
                    rest.chars().next().filter(|it| ",;".contains(*it)).unwrap_or(' ');
            } else if !is_remark(line) {
                header.title.get_or_insert(line);
            }
            is_key
        });
        let first = first.ok_or_else(|| header.missing("ncols"))?;
        // A copy from Markdown ends with a fence.
        let rest = text[offset_in(text, first)..].trim_end().trim_end_matches('`');
        let mut words = header.words(rest).peekable();
        while let Some((key, word)) = words.peek().and_then(|&word| Some((known(word)?, word))) {
            let on_its_line = |value: &&str| line_of(rest, value) == line_of(rest, word);
            let value = words.nth(1).filter(on_its_line);
            let value = value.ok_or_else(|| header.fault(format!("{key} has no value"), word))?;
            if header.get(key).is_some() {
                return Err(header.fault(format!("a second {key}"), word));
            }
            header.entries.push((key, value));
        }
        header.body = &rest[words.peek().map_or(rest.len(), |word| offset_in(rest, word))..];
        // The numbers may have a separator that the header lacks. One comma is a decimal mark.
        let first = header.body.split([' ', '\t', '\n', '\r']).next().unwrap_or_default();
        if first.contains(';') {
            header.separator = ';';
        } else if first.matches(',').count() > 1 || first.ends_with(',') {
            header.separator = ',';
        }
        Ok(header)
    }

    fn words(&self, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let separator = self.separator;
        let is_gap = move |symbol: char| symbol <= ' ' || symbol == separator || symbol == '"';
        text.split(is_gap).filter(|word| !word.is_empty())
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.entries.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    /// The value of `key`, which must be there and be valid, as `expected` says in words.
    fn number(&self, key: &str, expected: &str, is_valid: impl Fn(f64) -> bool) -> Result<f64> {
        let word = self.get(key).ok_or_else(|| self.missing(key))?;
        let number =
            numbers::parse(word, Split::Spaces).filter(|&it| it.abs() < f64::MAX && is_valid(it));
        number.ok_or_else(|| {
            self.fault(format!("{key} must be {expected}, not {}", quoted(word)), word)
        })
    }

    /// The width and the height, within their limits.
    fn size(&self) -> Result<(u64, u64)> {
        let side = |key| self.number(key, "a whole number", |it| it >= 0.0 && it.fract() == 0.0);
        let (width, height) = (side("ncols")? as u64, side("nrows")? as u64);
        let larger = self.get(if width < height { "nrows" } else { "ncols" }).unwrap_or(self.text);
        limits::check_size(width, height).map_err(|error| error.at(1, self.text, larger))?;
        Ok((width, height))
    }

    /// A note, or an error, if a comma in the header or below it may as well group thousands.
    fn doubt_commas(&self) -> Result<Option<Message>> {
        if self.separator == ',' || !self.text.contains(',') {
            return Ok(None);
        }
        let mut marks = Marks::default();
        let values = self.entries.iter().map(|&(_, value)| value);
        values.chain(self.words(self.body)).for_each(|number| marks.add(number));
        let Some(number) = marks.grouping_comma() else { return Ok(None) };
        marks.check().map_err(|(error, number)| error.at(1, self.text, number))?;
        Ok(Some(decimal_note(number, line_of(self.text, number))))
    }

    /// Gives the grid its frame, or else gives the reason why it has none.
    fn place(&self, grid: &mut Grid) -> Result<Option<Message>> {
        // GDAL writes the two sides of a cell apart where they differ.
        let keys = if self.get("dx").is_some() { ["dx", "dy"] } else { ["cellsize"; 2] };
        let [dx, dy] = keys.map(|key| self.number(key, "a positive number", |side| side > 0.0));
        let (side, dy) = (dx?, dy?);
        let edge = |corner, centre| match (self.get(corner), self.get(centre)) {
            (Some(_), Some(value)) => {
                Err(self.fault(format!("both {corner} and {centre} are given"), value))
            }
            (None, Some(_)) => Ok(self.number(centre, "a finite number", |_| true)? - side / 2.0),
            _ => self.number(corner, "a finite number", |_| true),
        };
        let origin = [edge("xllcorner", "xllcenter")?, edge("yllcorner", "yllcenter")?, 0.0];
        if (side - dy).abs() > SQUARE_WITHIN * side {
            let sides = format!("dx is {side} and dy is {dy}");
            return Ok(Some(
                format!("{sides}, but every step counts alike, and the map has no resolution")
                    .into(),
            ));
        }
        grid.set_frame(side, origin).map(|_| None)
    }

    fn missing(&self, key: &str) -> Error {
        let cause =
            format!("the ESRI header has no {key}; to read the numbers below it as text, use ");
        self.fault(message![cause, Setting("skip_lines")], self.body)
    }

    fn fault(&self, cause: impl Into<Message>, part: &str) -> Error {
        malformed(cause).at(1, self.text, part)
    }
}

/// What marks a cell without data.
struct NoData<'a> {
    /// As the header spells it, which need not be as a number: R writes `NA`.
    word: Option<&'a str>,
    number: Option<f64>,
}

impl<'a> NoData<'a> {
    fn new(header: &Header<'a>) -> Result<Self> {
        let word = header.get("nodata_value");
        let number = word.map_or(Some(DEFAULT_NO_DATA), |word| numbers::parse(word, Split::Spaces));
        match word.filter(|word| number.is_none() && word.contains(|c: char| c.is_ascii_digit())) {
            Some(word) => {
                Err(header
                    .fault(format!("nodata_value must be a number, not {}", quoted(word)), word))
            }
            None => Ok(Self { word, number }),
        }
    }

    /// Most grids were 32-bit floats, and a header and its cells often print one with different digits. The
    /// largest float is a common marker, and is printed with as few as two.
    #[inline]
    fn covers(&self, number: f64) -> bool {
        const NEARLY_THE_LARGEST: f64 = 3.4e38;
        self.number.is_some_and(|marker| {
            number as f32 == marker as f32
                || number.is_nan() && marker.is_nan()
                || number.abs().min(marker.abs()) >= NEARLY_THE_LARGEST && number * marker > 0.0
        })
    }
}
