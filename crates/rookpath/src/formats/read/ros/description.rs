//! The keys of a ROS map, and what they make of a pixel.

use super::yaml::Entries;
use crate::formats::read::fault::{malformed, quoted};
use crate::geometry::{Error, Result};

/// The highest value of a pixel. The lowest, 0, is free.
pub(super) const OCCUPIED: u8 = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Trinary,
    Scale,
    Raw,
}

pub(super) struct Description {
    pub(super) image: String,
    pub(super) resolution: f64,
    pub(super) origin: [f64; 3],
    pub(super) negate: bool,
    pub(super) mode: Mode,
    pub(super) free_thresh: f64,
    occupied_thresh: f64,
}

impl Description {
    pub(super) fn new(entries: &Entries) -> Result<Self> {
        let image = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        let positive = |text: &str| number(text).filter(|size| *size > 0.0 && size.is_finite());
        let share = |key| {
            value(entries, key, "a number from 0 to 1", |text| {
                number(text).filter(|p| (0.0..=1.0).contains(p))
            })
        };
        Ok(Self {
            image: value(entries, "image", "a file name", image)?
                .ok_or_else(|| missing("image"))?,
            resolution: value(entries, "resolution", "a positive number", positive)?
                .ok_or_else(|| missing("resolution"))?,
            origin: origin(entries)?,
            negate: value(entries, "negate", "0, 1, true or false", flag)?.unwrap_or(false),
            mode: value(entries, "mode", "trinary, scale or raw", mode)?.unwrap_or(Mode::Trinary),
            free_thresh: share("free_thresh")?.unwrap_or(0.196),
            occupied_thresh: share("occupied_thresh")?.unwrap_or(0.65),
        })
    }

    /// Whether an opaque pixel is free, or `None` if that is unknown.
    pub(super) fn is_free(&self, luma: u8) -> Option<bool> {
        // Below its threshold, a scale map's pixel is free even if its value rounds up.
        let is_below_threshold =
            self.mode == Mode::Scale && self.occupancy(luma) < self.occupied_thresh;
        self.value(luma).map(|value| value < OCCUPIED || is_below_threshold)
    }

    /// The value that a map server gives an opaque pixel, or `None` if that is unknown.
    pub(super) fn value(&self, luma: u8) -> Option<u8> {
        let occupancy = self.occupancy(luma);
        match self.mode {
            Mode::Raw => (luma <= OCCUPIED).then_some(luma),
            _ if occupancy <= self.free_thresh => Some(0),
            _ if occupancy >= self.occupied_thresh => Some(OCCUPIED),
            Mode::Scale => {
                let share =
                    (occupancy - self.free_thresh) / (self.occupied_thresh - self.free_thresh);
                Some((share * f64::from(OCCUPIED)).round_ties_even() as u8)
            }
            Mode::Trinary => None,
        }
    }

    fn occupancy(&self, luma: u8) -> f64 {
        f64::from(if self.negate { luma } else { 255 - luma }) / 255.0
    }
}

fn missing(key: &str) -> Error {
    malformed(format!("the key {key} is missing; a ROS map needs image, resolution and origin"))
}

fn value<T>(
    entries: &Entries,
    key: &str,
    expected: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    let wrong = |text| {
        entries.locate(malformed(format!("{key} must be {expected}, not {}", quoted(text))), key)
    };
    let text = entries.get::<String>(key, "a single value")?;
    text.as_deref().map(str::trim).map(|text| parse(text).ok_or_else(|| wrong(text))).transpose()
}

fn origin(entries: &Entries) -> Result<[f64; 3]> {
    let expected = "three numbers: [x, y, yaw]";
    let items: [String; 3] = entries.get("origin", expected)?.ok_or_else(|| missing("origin"))?;
    match items.map(|item| number(&item)) {
        [Some(x), Some(y), Some(yaw)] if x.is_finite() && y.is_finite() && !yaw.is_infinite() => {
            Ok([x, y, if yaw.is_nan() { 0.0 } else { yaw }])
        }
        _ => Err(entries.locate(malformed(format!("origin must be {expected}")), "origin")),
    }
}

fn number(text: &str) -> Option<f64> {
    if text.eq_ignore_ascii_case(".nan") { Some(f64::NAN) } else { text.trim().parse().ok() }
}

fn flag(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        other => number(other).filter(|n| n.fract() == 0.0).map(|n| n != 0.0),
    }
}

fn mode(text: &str) -> Option<Mode> {
    match text.to_ascii_lowercase().as_str() {
        "trinary" => Some(Mode::Trinary),
        "scale" => Some(Mode::Scale),
        "raw" => Some(Mode::Raw),
        _ => None,
    }
}
