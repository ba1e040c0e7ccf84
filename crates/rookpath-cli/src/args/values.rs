//! The values of flags, from text.

use std::fmt;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rookpath::{Heading, Headings};

/// `X,Y`, in cells or in metres.
#[derive(Clone, Copy, PartialEq)]
pub struct Position {
    pub x: f64,
    pub y: f64,
}

impl FromStr for Position {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let pair = text.split_once(',').and_then(|(x, y)| finite(x).zip(finite(y)));
        pair.map(|(x, y)| Self { x, y }).ok_or(match text.split(',').count() {
            3 => "a position is two numbers, X,Y; a heading goes in --facing or --end-facing",
            _ => "a position is two numbers, X,Y, such as 3,12",
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// From here on, most digits would be noise.
        const HUGE: f64 = 1e16;
        let shown = |at: f64| if at.abs() < HUGE { at.to_string() } else { format!("{at:e}") };
        write!(f, "{},{}", shown(self.x), shown(self.y))
    }
}

/// Two opposite corners, which are the same for one cell.
#[derive(Clone, Copy)]
pub struct Area(pub [Position; 2]);

impl FromStr for Area {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (corner, opposite) = text.split_once(':').unwrap_or((text, text));
        match (corner.parse(), opposite.parse()) {
            (Ok(corner), Ok(opposite)) => Ok(Self([corner, opposite])),
            _ => Err("give a cell as X,Y, or a rectangle as X0,Y0:X1,Y1"),
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [corner, opposite] = self.0;
        if corner == opposite { corner.fmt(f) } else { write!(f, "{corner}:{opposite}") }
    }
}

/// `AREA=H`, where `H` is one straight heading or a set of them.
#[derive(Clone, Copy)]
pub struct Directed<H>(pub Area, pub H);

impl<H: FromStr<Err = rookpath::Error>> FromStr for Directed<H> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        use Heading::{East, North, South, West};
        let (area, letters) =
            text.split_once('=').ok_or("give an area, = and N, E, S or W, such as 2,0:9,0=E")?;
        let (area, all) = (area.parse()?, letters.parse::<Headings>().ok());
        match all
            .map(|all| all.iter().find(|heading| ![North, East, South, West].contains(heading)))
        {
            None => Err(format!("{letters:?} is no heading; use N, E, S or W")),
            Some(Some(diagonal)) => Err(format!("{diagonal} is diagonal; use N, E, S or W")),
            Some(None) => {
                let several = |_| "give one heading, and repeat the flag for another".to_owned();
                Ok(Self(area, letters.parse().map_err(several)?))
            }
        }
    }
}

/// `X,Y`, or `X,Y=H[,H...]`.
#[derive(Clone, Copy)]
pub struct Via(pub Position, pub Option<Headings>);

impl FromStr for Via {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (position, letters) =
            text.split_once('=').map_or((text, None), |(at, it)| (at, Some(it)));
        let headings =
            letters.map(str::parse).transpose().map_err(|error: rookpath::Error| error.to_string());
        Ok(Self(position.parse()?, headings?))
    }
}

/// `CHAR=W`, where the character may itself be `=`.
pub fn symbol_weight(text: &str) -> Result<(char, f64), &'static str> {
    let mut letters = text.chars();
    let symbol = letters.next();
    let weight = letters.as_str().strip_prefix('=').and_then(|weight| weight.parse().ok());
    symbol.zip(weight).ok_or(match value_weight(text) {
        Ok(_) => "this flag takes one character; for a number, use --value-weight",
        Err(_) => "give one character, = and a number, such as m=2.5",
    })
}

/// `N=W`.
pub fn value_weight(text: &str) -> Result<(f64, f64), &'static str> {
    let pair = text.split_once('=').and_then(|(n, w)| cell_value(n).ok().zip(number(w).ok()));
    pair.ok_or("give a number, = and its weight, such as 23=4")
}

/// A number as a map holds it.
pub fn cell_value(text: &str) -> Result<f64, &'static str> {
    number(&text.replace('−', "-")).map_err(|_| "give one number, and repeat the flag for another")
}

pub fn number(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().map_err(|_| "give a number")
}

pub fn size(text: &str) -> Result<u32, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|&size| size > 0)
        .ok_or("a size is a whole number of cells, from 1")
}

pub fn non_negative(text: &str) -> Result<f64, &'static str> {
    finite(text).filter(|&number| number >= 0.0).ok_or("give a number, 0 or more")
}

/// One of `names`, as the library's type for it. Help and completions list them.
pub fn one_of<T, const N: usize>(names: [&'static str; N]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = rookpath::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
