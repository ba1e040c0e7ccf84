//! Headings from text.

use std::str::FromStr;

use super::error::{Error, ErrorKind, Result};
use super::heading::{Heading, Headings, NAMES};

impl FromStr for Heading {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let index = NAMES.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
        index.map(|index| Self::ALL[index]).ok_or_else(|| {
            let mut cause = format!("{text:?} is no heading; use N, E, S, W, NE, SE, SW or NW");
            if text.trim().parse::<f64>().is_ok() {
                cause += ", where E is a yaw of 0 and N one of 90 degrees";
            }
            Error::new(ErrorKind::InvalidValue, cause)
        })
    }
}

/// Headings between commas or spaces.
impl FromStr for Headings {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names = text.split(|c: char| c == ',' || c.is_whitespace());
        let set: Self =
            names.filter(|name| !name.is_empty()).map(str::parse).collect::<Result<_>>()?;
        if set == Self::NONE { text.parse::<Heading>().map(Self::from) } else { Ok(set) }
    }
}
