//! `rookpath batch`. While one chunk of queries is searched, the one before it is printed and the
//! one after it is read.

mod csv;
mod printer;
mod reader;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::time::Instant;
use std::{panic, thread};

use clap::{Args, ValueEnum, ValueHint};
use printer::Printer;
use reader::Reader;

use super::Threads;
use crate::args::{Input, MapArgs, QueryArgs};
use crate::output::progress::Progress;
use crate::site::Site;
use crate::{Exit, Failure, Result};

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
        let threads = self.threads.count();
        let mut batch = rookpath::Batch::new(&site.grid).threads(threads);
        let mut reader = Reader::new(site, &self.queries, self.query.on(site)?.query)?;
        let mut printer = Printer::new(site, self.format);
        let mut progress = Progress::new("queries", self.lines(), [8 * threads, 512 * threads]);
        let (mut chunk, mut answered) = (reader.wait_for(progress.chunk()), None);
        while !chunk.rows.is_empty() {
            let search = || {
                let begun = Instant::now();
                (batch.routes(&chunk.queries), begun.elapsed())
            };
            let rest = || {
                let printed = printer.print(answered.take(), &progress);
                printed.map(|()| reader.take_arrived(progress.chunk()))
            };
            let worth_a_thread = threads > 1 && chunk.rows.len() > 8;
            let ((routes, took), next) = both(worth_a_thread, search, rest)?;
            progress.advance(chunk.rows.len(), took);
            answered = Some((chunk.rows, routes?));
            chunk = next;
            if chunk.rows.is_empty() {
                // No answer may wait for later input.
                printer.print(answered.take(), &progress)?;
                chunk = reader.wait_for(progress.chunk());
            }
        }
        reader.finish()?;
        printer.finish()
    }

    /// About how many queries there are, if a bar can show it and the file can be read twice.
    fn lines(&self) -> Option<u64> {
        let path = self.queries.path().filter(|path| Progress::is_watched() && path.is_file())?;
        let mut file = BufReader::new(File::open(path).ok()?);
        let lines = std::iter::from_fn(|| file.skip_until(b'\n').ok().filter(|&bytes| bytes > 0));
        Some(lines.count() as u64)
    }
}

/// Runs `here` and then `there`, or both at once.
fn both<A: Send, B>(
    at_once: bool,
    there: impl FnOnce() -> A + Send,
    here: impl FnOnce() -> Result<B>,
) -> Result<(A, B)> {
    if !at_once {
        return here().map(|near| (there(), near));
    }
    thread::scope(|scope| {
        let thread = thread::Builder::new().spawn_scoped(scope, there);
        let thread =
            thread.map_err(|cause| Failure::new(format!("could not start a thread: {cause}")))?;
        let near = here()?;
        Ok((thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)), near))
    })
}
