//! The answers of `batch` as CSV.

use std::io::Write;

use rookpath::Route;
use rookpath::read::QueryRow;
use rookpath::write::number;

use crate::output::join;
use crate::units::Units;

pub const HEADER: &str = "id,from_x,from_y,to_x,to_y,status,turns,steps,length,cost,end_x,end_y\n";

/// Appends a row. An invalid query has no `answer`.
pub fn answer(row: &QueryRow, answer: Option<Option<&Route>>, units: Units, text: &mut Vec<u8>) {
    id(row.id(), text);
    for position in row.positions() {
        text.push(b',');
        if let Some(position) = position {
            number(position, text);
        }
    }
    match answer {
        None => text.extend_from_slice(b",invalid,,,,,,"),
        Some(None) => text.extend_from_slice(b",unreachable,,,,,,"),
        Some(Some(route)) => {
            let _infallible = write!(text, ",{},", route.status());
            let [length, cost] = [route.length(), route.cost()].map(|cells| cells * units.scale());
            let [x, y] = units.place(route.end());
            join(
                text,
                b',',
                [route.turns() as f64, route.steps() as f64, length, cost, x, y],
                number,
            );
        }
    }
    text.push(b'\n');
}

/// An id is the only cell that can need quotes, or that a spreadsheet could take for a formula.
fn id(id: &str, text: &mut Vec<u8>) {
    let formula =
        id.trim_start().starts_with(['=', '+', '-', '@']) && !id.parse().is_ok_and(f64::is_finite);
    let guard = if formula { "'" } else { "" };
    if id.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\r' | b'\n')) {
        let _infallible = write!(text, "\"{guard}{}\"", id.replace('"', "\"\""));
    } else {
        text.extend_from_slice(guard.as_bytes());
        text.extend_from_slice(id.as_bytes());
    }
}
