//! The limits on sizes and amounts, and the rounding of prices to thousandths.

use super::error::{Error, ErrorKind, Result};
use super::message::{Part, Setting, message};

pub(crate) const MAX_SIDE: u64 = 1 << 16;
pub(crate) const MAX_CELLS: u64 = 1 << 28;
/// The largest weight, turn cost or radius.
pub(crate) const MAX_AMOUNT: f64 = 1e6;
/// A weight or turn cost of 1, in the thousandths that prices are held in.
pub(crate) const ONE: u32 = 1000;

/// Refuses an empty or oversized grid. Call it before taking memory.
pub(crate) fn check_size(width: u64, height: u64) -> Result<()> {
    let (kind, cause) = if width == 0 || height == 0 {
        (ErrorKind::InvalidValue, "has no cells".to_owned())
    } else if width.max(height) > MAX_SIDE {
        (ErrorKind::TooLarge, format!("is over the limit of {MAX_SIDE} cells a side"))
    } else if width * height > MAX_CELLS {
        (ErrorKind::TooLarge, format!("is over the limit of {MAX_CELLS} cells in all"))
    } else {
        return Ok(());
    };
    Err(Error::new(kind, message!["a grid ", Part::Size(width, height), " ", cause]))
}

/// Refuses a turn cost or radius that is negative, too large or no number.
pub(crate) fn check_amount(setting: &'static str, value: f64) -> Result<f64> {
    if (0.0..=MAX_AMOUNT).contains(&value) {
        return Ok(value);
    }
    let (most, value) = (Part::Length(MAX_AMOUNT), Part::Length(value));
    let text = message![Setting(setting), " must be from 0 to ", most, ", not ", value];
    Err(Error::new(ErrorKind::InvalidValue, text))
}

/// Refuses a number that is no length, if it is below `least`, too large or no number.
pub(crate) fn check_factor(setting: &'static str, value: f64, least: f64) -> Result<f64> {
    if (least..=MAX_AMOUNT).contains(&value) {
        return Ok(value);
    }
    let range = format!(" must be from {least} to {MAX_AMOUNT}, not {}", Part::number(value));
    Err(Error::new(ErrorKind::InvalidValue, message![Setting(setting), range]))
}

/// A `price` in thousandths times a positive `factor`, rounded as a weight is.
pub(crate) fn scaled_price(price: u32, factor: f64) -> Result<u32> {
    let scaled = (f64::from(price) * factor).round().max(1.0);
    match scaled / f64::from(ONE) {
        ..=MAX_AMOUNT => Ok(scaled as u32),
        weight => Err(too_heavy(weight)),
    }
}

fn too_heavy(weight: f64) -> Error {
    let text = format!("the weight {weight:?} is over the limit of {MAX_AMOUNT}");
    Error::new(ErrorKind::TooLarge, text)
}

/// A checked amount in thousandths.
pub(crate) fn thousandths(amount: f64) -> u32 {
    (amount * f64::from(ONE)).round() as u32
}

/// A weight in thousandths, or `None` for the weights that mean a blocked cell.
pub(crate) fn weight_in_thousandths(weight: f64) -> Result<Option<u32>> {
    if !weight.is_finite() || weight <= 0.0 {
        Ok(None)
    } else if weight > MAX_AMOUNT {
        Err(too_heavy(weight))
    } else {
        Ok(Some(thousandths(weight).max(1)))
    }
}
