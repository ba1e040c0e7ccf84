//! NumPy `.npy` arrays.

use std::io::Read;

use npyz::half::f16;
use npyz::{DType, Deserialize, NpyFile, NpyHeader, Order, TypeChar};

use super::fault::{malformed, on_one_line};
use super::map::Map;
use super::options::{MapFormat, Options};
use super::source::Source;
use super::values::Numbers;
use crate::api::Grid;
use crate::geometry::{Cell, Error, Result, counted, limits};
use crate::map::MapBuilder;

/// NumPy's own limit.
const LONGEST_HEADER: usize = 10_000;

pub(super) fn read(mut source: Source<impl Read>, options: &Options) -> Result<Map> {
    let head = source.peek(LONGEST_HEADER + 12)?;
    let header_len = check_header(head)?;
    let header = NpyHeader::from_reader(head).map_err(damaged)?;
    let (DType::Plain(element), &[height, width]) = (header.dtype(), header.shape()) else {
        return Err(damaged("it describes no plain array"));
    };
    source.consume(header_len);
    let needed = (width * height).saturating_mul(element.size_field().min(16));
    let data = source.peek(usize::try_from(needed).unwrap_or(usize::MAX))?;
    let kind = (element.type_char(), element.size_field());
    let numbers = Numbers::stored_as(options, |number| match kind {
        (TypeChar::Float, 2) => f16::from_f64(number).into(),
        (TypeChar::Float, 4) => (number as f32).into(),
        _ => number,
    })?;
    let mut array = Array { header, data, width, height, needed, numbers };
    match kind {
        (TypeChar::Bool, 1) => {
            array.numbers.count_boolean();
            // NumPy takes any byte but 0 as true, and Pillow writes 255.
            let flags = || data.iter().take(needed as usize).map(|&byte| byte.min(1));
            let present = [0, 1].into_iter().filter(|&flag| flags().any(|it| it == flag));
            array.build(present.map(|flag| Ok(flag.into())), flags().map(|flag| Ok(flag.into())))
        }
        (TypeChar::Uint, 1) => array.read::<u8>(f64::from),
        (TypeChar::Uint, 2) => array.read::<u16>(f64::from),
        (TypeChar::Uint, 4) => array.read::<u32>(f64::from),
        (TypeChar::Uint, 8) => array.read(|number: u64| number as f64),
        (TypeChar::Int, 1) => array.read::<i8>(f64::from),
        (TypeChar::Int, 2) => array.read::<i16>(f64::from),
        (TypeChar::Int, 4) => array.read::<i32>(f64::from),
        (TypeChar::Int, 8) => array.read(|number: i64| number as f64),
        (TypeChar::Float, 2) => array.read::<f16>(f64::from),
        (TypeChar::Float, 4) => array.read::<f32>(f64::from),
        (TypeChar::Float, 8) => array.read(|number: f64| number),
        _ => Err(malformed(format!("the array's type is '{element}'; {TYPES}"))),
    }
}

const TYPES: &str = "a grid needs bool, integers, or floats of up to 64 bits";

fn damaged(cause: impl ToString) -> Error {
    let cause = cause.to_string();
    let first_line = on_one_line(cause.lines().next().unwrap_or_default());
    malformed(format!("the NumPy file is damaged: {first_line:.100}"))
}

/// The header's length in bytes. `npyz` trusts the length, the nesting and the shape that a header
/// claims, so those are checked before it sees them.
fn check_header(head: &[u8]) -> Result<usize> {
    let (start, len) = match *head
        .strip_prefix(b"\x93NUMPY")
        .ok_or_else(|| malformed("this is no NumPy .npy file"))?
    {
        [1, _, low, high, ..] => (10, u16::from_le_bytes([low, high]) as usize),
        [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        _ => return Err(damaged("its version is unknown or cut off")),
    };
    let text = head[start..].get(..len).filter(|_| len <= LONGEST_HEADER);
    let text =
        String::from_utf8_lossy(text.ok_or_else(|| damaged("its header is cut off or too long"))?);
    if text.contains('[') {
        return Err(malformed(format!("the array holds records; {TYPES}")));
    }
    let shape = text.split_once('(').and_then(|(_, rest)| rest.split_once(')'));
    let shape = shape.filter(|_| text.matches(['(', '{']).count() == 2).map(|(shape, _)| shape);
    let sides = shape.ok_or_else(|| damaged("its header has no shape"))?.split(',').map(str::trim);
    let sides: Result<Vec<u64>, _> =
        sides.filter(|side| !side.is_empty()).map(str::parse).collect();
    match sides.map_err(|error| damaged(format!("in its shape, {error}")))?[..] {
        [height, width] => limits::check_size(width, height).map(|()| start + len),
        ref sides => {
            let count = counted(sides.len(), "dimension");
            Err(malformed(format!("the array has {count}, but a grid has two")))
        }
    }
}

struct Array<'a> {
    header: NpyHeader,
    data: &'a [u8],
    width: u64,
    height: u64,
    needed: u64,
    numbers: Numbers,
}

impl Array<'_> {
    fn read<T: Deserialize>(self, number: impl Fn(T) -> f64) -> Result<Map> {
        let items = || {
            let file = NpyFile::with_header(self.header.clone(), self.data);
            Ok::<_, Error>(
                file.data::<T>().map_err(damaged)?.map(|item| item.map(&number).map_err(damaged)),
            )
        };
        let (present, items) = (items()?, items()?);
        self.build(present, items)
    }

    /// `items` are the numbers in the file's order, and each of them is among those `present`.
    fn build(
        self,
        present: impl Iterator<Item = Result<f64>>,
        mut items: impl Iterator<Item = Result<f64>>,
    ) -> Result<Map> {
        let Self { width, height, needed, mut numbers, .. } = self;
        if (self.data.len() as u64) < needed {
            return Err(malformed(format!(
                "the array is cut short: {width} wide and {height} high it needs {needed} bytes, but has {}",
                self.data.len()
            )));
        }
        for item in present {
            numbers.count(item?);
        }
        let notes = numbers.settle(false)?;
        let mut builder = MapBuilder::new(width, height)?;
        let by_rows = self.header.order() == Order::C;
        let (lines, len) = if by_rows { (height, width) } else { (width, height) };
        for line in 0..lines as u32 {
            for (at, item) in (0..len as u32).zip(&mut items) {
                let cell = if by_rows { Cell::new(at, line) } else { Cell::new(line, at) };
                builder
                    .set(cell, numbers.terrain(item?))
                    .map_err(|error| numbers.explain(error))?;
            }
        }
        let map = Map::new(Grid::built(builder)?, MapFormat::Npy);
        Ok(Map { notes, guessed_values: numbers.guess(), ..map })
    }
}
