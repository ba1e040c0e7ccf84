//! The answers of `batch` as CSV.

use std::io::Write;

use rookpath::Route;
use rookpath::frontend::{Number, Units};
use rookpath::read::QueryRow;

use crate::failure::Result;
use crate::output::csv::{csv_line, write_label};
use crate::output::stdout::Stdout;

pub fn header(has_time: bool) -> String {
    let time = if has_time { ",time" } else { "" };
    format!("id,from_x,from_y,to_x,to_y,status,turns,steps,length,cost,end_x,end_y{time}\n")
}

/// An invalid query has no `answer`.
pub fn write_row(
    out: &mut Stdout,
    row: &QueryRow,
    answer: Option<Option<&Route>>,
    (units, has_time): (Units, bool),
) -> Result<()> {
    let on_terminal = out.is_terminal();
    out.write(|out| {
        write_label(out, row.id(), on_terminal)?;
        for position in row.positions() {
            out.write_all(b",")?;
            position.map_or(Ok(()), |position| Number(position).write(out))?;
        }
        let empty: &[u8] = if has_time { b",,,,,,,\n" } else { b",,,,,,\n" };
        match answer {
            None => out.write_all(b",invalid").and_then(|()| out.write_all(empty)),
            Some(None) => out.write_all(b",unreachable").and_then(|()| out.write_all(empty)),
            Some(Some(route)) => {
                write!(out, ",{},", route.status())?;
                let [length, cost] = [route.length(), route.cost()].map(|it| it * units.scale());
                let [x, y] = units.position(route.end());
                let values = [route.turns() as f64, route.steps() as f64, length, cost, x, y];
                csv_line(out, values.into_iter().chain(route.time()))
            }
        }
    })
}
