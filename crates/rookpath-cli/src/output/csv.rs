//! Cells of CSV.

use std::io::{self, Write};

use rookpath::frontend::Number;

use crate::output::stdout::Buffered;
use crate::printable::Printable;

/// Writes `values` with commas between them, and ends the line.
pub fn csv_line(out: &mut Buffered, values: impl IntoIterator<Item = f64>) -> io::Result<()> {
    for (index, value) in values.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        Number(value).write(out)?;
    }
    out.write_all(b"\n")
}

/// An id or a name is the only cell that can need quotes, that a spreadsheet could take for a formula, or
/// that a terminal could take for a command.
pub fn write_label(out: &mut Buffered, id: &str, on_terminal: bool) -> io::Result<()> {
    let write = |out: &mut Buffered, text: &str| match on_terminal {
        true => write!(out, "{}", Printable(text)),
        false => out.write_all(text.as_bytes()),
    };
    let formula =
        id.trim_start().starts_with(['=', '+', '-', '@']) && !id.parse().is_ok_and(f64::is_finite);
    let guard = if formula { "'" } else { "" };
    if !id.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\r' | b'\n')) {
        return write(out, guard).and_then(|()| write(out, id));
    }
    write!(out, "\"{guard}")?;
    for (index, piece) in id.split('"').enumerate() {
        out.write_all(if index == 0 { b"" } else { b"\"\"" })?;
        write(out, piece)?;
    }
    out.write_all(b"\"")
}
