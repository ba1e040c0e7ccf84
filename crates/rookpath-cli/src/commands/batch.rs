//! `rookpath batch`

use std::fs::File;
use std::io::{BufRead, BufReader};

use clap::{Args, ValueEnum, ValueHint};
use rookpath::read::{Queries, QueryRow};
use rookpath::{Query, Route};

use super::Threads;
use crate::args::{Input, MapArgs, QueryArgs};
use crate::failure::{Complaint, note};
use crate::output::csv;
use crate::output::json::Object;
use crate::output::progress::Progress;
use crate::site::Site;
use crate::{Exit, Result};

/// Answer a file of queries, on all cores
#[derive(Args)]
#[command(after_help = "Examples:
  rookpath batch hall.txt picks.csv --turn-cost 3 > answers.csv
  rookpath batch arena.map arena.map.scen --diagonal --minimize length --format json")]
pub struct Batch {
    /// A CSV row or a JSON object for each query
    #[arg(long, value_enum, default_value = "csv")]
    format: Format,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    query: QueryArgs,

    #[command(flatten)]
    map: MapArgs,

    /// A Moving AI .scen file, or a CSV with from_x,from_y,to_x,to_y and perhaps id, facing and
    /// end_facing; - is standard input, answered line by line
    #[arg(value_hint = ValueHint::FilePath)]
    queries: Input,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Csv,
    Json,
}

impl Batch {
    pub fn run(&self) -> Result<Exit> {
        self.queries.beside(&self.map.map, "QUERIES")?;
        Site::visit(&self.map, |site| self.stream(site))
    }

    fn stream(&self, site: &Site) -> Result<Exit> {
        let (input, name) = (self.queries.open()?, self.queries.name());
        let mut queries = Queries::new(input, name, &site.grid, site.units.in_files())?;
        let threads = self.threads.count();
        let mut answerer = Answerer {
            site,
            base: self.query.on(site)?.query,
            format: self.format,
            batch: rookpath::Batch::new(&site.grid).threads(threads),
            progress: Progress::new("queries", self.lines(), [8 * threads, 512 * threads]),
            text: if self.format == Format::Csv { csv::HEADER.into() } else { Vec::new() },
            exit: Exit::Answered,
        };
        let mut rows = Vec::new();
        while let Some(row) = queries.next() {
            queries.take_notes().iter().for_each(|text| note(text.render(&site.units)));
            // A fault in the file can follow rows that still await their answers.
            if row.is_err() && !rows.is_empty() {
                answerer.answer(&mut rows)?;
            }
            rows.push(row?);
            if rows.len() >= answerer.progress.chunk() || !queries.has_buffered_row() {
                answerer.answer(&mut rows)?;
            }
        }
        queries.take_notes().iter().for_each(|text| note(text.render(&site.units)));
        answerer.answer(&mut rows)?;
        Ok(answerer.exit)
    }

    /// About how many queries there are, if a bar can show it and the file can be read twice.
    fn lines(&self) -> Option<u64> {
        let path = self.queries.path().filter(|path| Progress::is_watched() && path.is_file())?;
        let mut file = BufReader::new(File::open(path).ok()?);
        let lines = std::iter::from_fn(|| file.skip_until(b'\n').ok().filter(|&bytes| bytes > 0));
        Some(lines.count() as u64)
    }
}

/// Answers rows, a chunk at a time.
struct Answerer<'a> {
    site: &'a Site<'a>,
    base: Query,
    format: Format,
    batch: rookpath::Batch<'a>,
    progress: Progress,
    /// Not yet printed.
    text: Vec<u8>,
    exit: Exit,
}

impl Answerer<'_> {
    /// Prints an answer for each of `rows`, and leaves it empty.
    fn answer(&mut self, rows: &mut Vec<QueryRow>) -> Result<()> {
        let mut queries = Vec::with_capacity(rows.len());
        let parse = |row: &QueryRow| row.query(&self.base).map(|query| queries.push(query)).err();
        let faults: Vec<_> = rows.iter().map(parse).collect();
        let mut routes =
            self.progress.advance(rows.len(), || self.batch.routes(&queries))?.into_iter();
        let answers =
            faults.into_iter().filter_map(|fault| fault.map(Err).or_else(|| routes.next()));
        for (row, answer) in rows.drain(..).zip(answers) {
            match answer {
                Ok(route) => self.append(&row, Ok(route.as_ref())),
                Err(error) => {
                    let complaint = self.site.complaint(&row.locate(error));
                    self.progress.aside(|| complaint.print());
                    self.append(&row, Err(&complaint));
                    self.exit = Exit::BadInput;
                }
            }
            if self.text.len() >= 1 << 16 {
                self.flush()?;
            }
        }
        self.flush()
    }

    fn append(&mut self, row: &QueryRow, answer: Result<Option<&Route>, &Complaint>) {
        let (text, units) = (&mut self.text, self.site.units);
        match self.format {
            Format::Csv => csv::answer(row, answer.ok(), units, text),
            Format::Json => Object::line(text, units, |object| {
                let [from_x, from_y, to_x, to_y] = row.positions();
                object.string("id", row.id());
                object.numbers("from", from_x.zip(from_y).map(<[f64; 2]>::from));
                object.numbers("to", to_x.zip(to_y).map(<[f64; 2]>::from));
                match answer {
                    Ok(route) => object.route(route, false),
                    Err(complaint) => {
                        object.word("status", "invalid");
                        object.string("error", &complaint.summary());
                    }
                }
            }),
        }
    }

    fn flush(&mut self) -> Result<()> {
        self.progress.print(&self.text)?;
        self.text.clear();
        Ok(())
    }
}
