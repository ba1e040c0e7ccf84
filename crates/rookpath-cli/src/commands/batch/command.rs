//! The flags and the main loop: read a chunk of lines, have the threads answer it, and print that.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::Instant;

use clap::{Args, ValueEnum, ValueHint};
use rookpath::frontend::{QueryChunk, memory};
use rookpath::read::Queries;

use crate::args::input::Input;
use crate::args::map::MapArgs;
use crate::args::threads::Threads;
use crate::commands::batch::answerer::{Answerer, Part, Style};
use crate::commands::batch::printer::Printer;
use crate::failure::{Exit, Failure, Result};
use crate::map::LoadedMap;
use crate::output::progress::Progress;
use crate::output::stdout::Stdout;
use crate::query::QueryArgs;

/// The queries for each thread in the first chunk, which is small since one query may take long, and
/// in the largest, where waking the threads costs next to nothing.
const CHUNK_SIZES: [usize; 2] = [8, 4096];
/// About how much output each thread may hold. Long answers make for smaller chunks.
const HELD_BYTES: usize = 2 << 20;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Csv,
    Json,
}

/// Answer a file of queries, on all cores
#[derive(Args)]
#[command(after_help = "Examples:
  rookpath batch hall.txt picks.csv --turn-cost 3 > answers.csv
  rookpath batch arena.map arena.map.scen --diagonal --minimize length --format json")]
pub struct Batch {
    #[command(flatten)]
    query: QueryArgs,

    /// A CSV row or a JSON object for each query
    #[arg(long, value_enum, default_value = "csv")]
    format: Format,

    /// In JSON, also list x, y and the yaw in radians, at the start and after each run and each bend
    #[arg(long)]
    poses: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    map: MapArgs,

    /// A Moving AI .scen file, or a CSV with from_x,from_y,to_x,to_y and perhaps id, facing and
    /// end_facing; - is standard input, answered line by line
    #[arg(value_hint = ValueHint::FilePath)]
    queries: Input,
}

impl Batch {
    pub fn run(&self) -> Result<Exit> {
        self.queries.beside(&self.map.map, "QUERIES")?;
        if self.poses && self.format == Format::Csv {
            return Err(Failure::new(
                "--poses needs --format json, since a CSV row has no room for them",
            ));
        }
        LoadedMap::run(&self.map, |map| self.stream(map))
    }

    fn stream(&self, map: &LoadedMap) -> Result<Exit> {
        let (base, units, style) = (self.query.on(map)?, map.units, self.style());
        let (input, name) = (self.queries.open()?, self.queries.name());
        let mut queries = Queries::new(input, name, &map.grid, units.in_files())?;
        // No answer may wait for another program's later input.
        let may_wait = self.queries.path().is_some_and(Path::is_file);
        let (out, threads) = (Stdout::new()?, self.threads.count());
        let answerer = Answerer { base, units, style, on_terminal: out.is_terminal() };
        let mut printer = Printer::new(map, out, style);
        let mut batch = rookpath::Batch::new(&map.grid).threads(threads);
        let mut progress =
            Progress::new("queries", self.lines(), CHUNK_SIZES.map(|it| it * threads));
        let (mut chunk, mut most_rows) = (QueryChunk::default(), progress.chunk());
        loop {
            chunk.refill(&mut queries, most_rows, may_wait);
            // Room for the small allocations of a row.
            memory::ensure_room(0)?;
            let begun = Instant::now();
            let parts = batch.search_in_parts(chunk.len(), &answerer.base, |rows, search| {
                answerer.answer(&chunk, rows, search)
            })?;
            progress.advance(chunk.len(), begun.elapsed());
            most_rows = progress.chunk().min(rows_to_hold(chunk.len(), &parts) * threads);
            printer.print(&chunk, parts, &progress)?;
            if chunk.is_empty() || chunk.fault.is_some() {
                return printer.finish(chunk, &progress);
            }
        }
    }

    fn style(&self) -> Style {
        match self.format {
            Format::Csv => Style::Csv { has_time: self.query.has_speed() },
            Format::Json => Style::Json { with_poses: self.poses },
        }
    }

    /// About how many queries there are, if a bar can show it and the file can be read twice.
    fn lines(&self) -> Option<u64> {
        let path = self.queries.path().filter(|path| Progress::is_watched() && path.is_file())?;
        let mut file = BufReader::new(File::open(path).ok()?);
        let lines = std::iter::from_fn(|| file.skip_until(b'\n').ok().filter(|&bytes| bytes > 0));
        Some(lines.count() as u64)
    }
}

/// How many answers a thread may hold, if they are as long as those to the latest `rows`.
fn rows_to_hold(rows: usize, parts: &[Part]) -> usize {
    let bytes: usize = parts.iter().map(|part| part.text.bytes().len()).sum();
    HELD_BYTES.div_ceil(bytes.div_ceil(rows.max(1)).max(1))
}
