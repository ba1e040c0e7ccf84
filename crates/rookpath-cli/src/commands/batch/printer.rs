//! Answers, a chunk at a time.

use std::io::Write;

use clap::ValueEnum;
use rookpath::frontend::json::Answer;
use rookpath::read::QueryRow;
use rookpath::{ErrorKind, Route};
use serde::Serialize;

use crate::commands::batch::csv;
use crate::commands::batch::reader::Row;
use crate::diagnostic::Diagnostic;
use crate::failure::{Exit, Result};
use crate::map::LoadedMap;
use crate::output::json;
use crate::output::progress::Progress;
use crate::output::stdout::Stdout;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Csv,
    Json,
}

/// Some rows, and an answer for each that has no fault.
type Answered = (Vec<Row>, Vec<rookpath::Result<Option<Route>>>);

#[derive(Serialize)]
struct JsonRow<'a, T> {
    id: &'a str,
    from: Option<(f64, f64)>,
    to: Option<(f64, f64)>,
    #[serde(flatten)]
    answer: T,
}

#[derive(Serialize)]
struct Invalid {
    status: &'static str,
    error: String,
}

pub struct Printer<'a> {
    map: &'a LoadedMap<'a>,
    format: Format,
    out: Stdout,
    /// It waits for the first answer, so that a file that is refused as a whole prints nothing.
    header: Option<String>,
    has_time: bool,
    with_poses: bool,
    exit: Exit,
}

impl<'a> Printer<'a> {
    pub fn new(
        map: &'a LoadedMap,
        format: Format,
        has_time: bool,
        with_poses: bool,
    ) -> Result<Self> {
        let header = (format == Format::Csv).then(|| csv::header(has_time));
        Ok(Self {
            map,
            format,
            out: Stdout::new()?,
            header,
            has_time,
            with_poses,
            exit: Exit::Answered,
        })
    }

    /// Fails at a row that ran out of memory, after printing those before it.
    pub fn print(&mut self, answered: Option<Answered>, progress: &Progress) -> Result<()> {
        let Some((rows, routes)) = answered else { return Ok(()) };
        let has_errors = routes.len() < rows.len() || routes.iter().any(Result::is_err);
        progress.aside_if(has_errors || self.out.is_terminal(), || {
            let mut routes = routes.into_iter();
            let pair = |(row, fault): Row| Some((row, fault.map(Err).or_else(|| routes.next())?));
            self.write_header()?;
            let written =
                rows.into_iter().filter_map(pair).try_for_each(|(row, it)| self.write(&row, it));
            self.out.flush().and(written)
        })
    }

    pub fn finish(mut self) -> Result<Exit> {
        self.write_header()?;
        self.out.flush().map(|()| self.exit)
    }

    fn write_header(&mut self) -> Result<()> {
        let header = self.header.take().unwrap_or_default();
        self.out.write(|out| out.write_all(header.as_bytes()))
    }

    fn write(&mut self, row: &QueryRow, answer: rookpath::Result<Option<Route>>) -> Result<()> {
        match answer.map_err(|error| row.locate(error)) {
            Ok(route) => self.write_answer(row, Ok(route.as_ref())),
            // That is no fault of the row.
            Err(error) if error.kind() == ErrorKind::OutOfMemory => Err(error.into()),
            Err(error) => {
                let diagnostic = self.map.diagnose(&error);
                diagnostic.print();
                self.exit = Exit::Failed;
                self.write_answer(row, Err(&diagnostic))
            }
        }
    }

    fn write_answer(
        &mut self,
        row: &QueryRow,
        answer: Result<Option<&Route>, &Diagnostic>,
    ) -> Result<()> {
        let (out, units) = (&mut self.out, self.map.units);
        match (self.format, answer) {
            (Format::Csv, _) => csv::write_row(out, row, answer.ok(), (units, self.has_time)),
            (Format::Json, Ok(route)) => write_json(
                out,
                row,
                Answer { route, units, with_cells: false, with_poses: self.with_poses },
            ),
            (Format::Json, Err(diagnostic)) => {
                write_json(out, row, Invalid { status: "invalid", error: diagnostic.summary() })
            }
        }
    }
}

fn write_json(out: &mut Stdout, row: &QueryRow, answer: impl Serialize) -> Result<()> {
    let [from_x, from_y, to_x, to_y] = row.positions();
    let (from, to) = (from_x.zip(from_y), to_x.zip(to_y));
    json::write_line(out, &JsonRow { id: row.id(), from, to, answer })
}
