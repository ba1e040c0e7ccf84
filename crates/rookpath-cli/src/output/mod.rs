//! Answers on standard output, and in files.

pub mod advice;
pub mod file;
pub mod json;
pub mod picture;
pub mod progress;
pub mod text;

use std::f64::consts::SQRT_2;
use std::io::{self, Write};

use clap::ValueEnum;
use rookpath::Move;
use rookpath::write::number;

use crate::units::Units;
use crate::{Failure, Result};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// Writes to standard output and flushes it.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref()).and_then(|()| out.flush()).map_err(Failure::of_stdout)
}

pub fn spelled(value: f64) -> String {
    let mut text = Vec::new();
    number(value, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

/// Appends `items` with `separator` between them.
pub fn join<T>(
    text: &mut Vec<u8>,
    separator: u8,
    items: impl IntoIterator<Item = T>,
    mut append: impl FnMut(T, &mut Vec<u8>),
) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            text.push(separator);
        }
        append(item, text);
    }
}

/// Appends a route's commands. A run is counted in steps, or under `--world` measured in metres.
fn commands(moves: impl Iterator<Item = Move>, units: Units, text: &mut Vec<u8>) {
    join(text, b' ', moves, |command, text| match command {
        Move::Forward { steps, heading } => {
            let (dx, dy) = heading.offset();
            let stride = if units.0.is_some() && dx * dy != 0 { SQRT_2 } else { 1.0 };
            text.push(b'F');
            number(f64::from(steps) * stride * units.scale(), text);
        }
        Move::Left => text.push(b'L'),
        Move::Right => text.push(b'R'),
        other => text.extend_from_slice(other.to_string().as_bytes()),
    });
}
