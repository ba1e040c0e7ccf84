//! The flags and the main loop. While one chunk of queries is searched, the one before it is printed
//! and the one after it is read.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::thread::{self, Scope};

use clap::{Args, ValueHint};
use rookpath::frontend::hints;

use crate::args::input::Input;
use crate::args::map::MapArgs;
use crate::args::threads::Threads;
use crate::commands::batch::printer::{Format, Printer};
use crate::commands::batch::reader::Reader;
use crate::commands::batch::searcher::Searcher;
use crate::diagnostic::notes;
use crate::failure::{Exit, Failure, Result};
use crate::map::LoadedMap;
use crate::output::progress::Progress;
use crate::query::QueryArgs;

/// The queries for each thread in the first chunk, which is small since one query may take long, and
/// in the largest, where handing a chunk over costs next to nothing.
const CHUNK_SIZES: [usize; 2] = [8, 512];

/// Answer a file of queries, on all cores
#[derive(Args)]
#[command(after_help = "Examples:
  rookpath batch hall.txt picks.csv --turn-cost 3 > answers.csv
  rookpath batch arena.map arena.map.scen --diagonal --minimize length --format json")]
pub struct Batch {
    /// A CSV row or a JSON object for each query
    #[arg(long, value_enum, default_value = "csv")]
    format: Format,

    /// In JSON, also list x, y and the yaw in radians, at the start and after each run and each bend
    #[arg(long)]
    poses: bool,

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

impl Batch {
    pub fn run(&self) -> Result<Exit> {
        self.queries.beside(&self.map.map, "QUERIES")?;
        if self.poses && self.format == Format::Csv {
            return Err(Failure::new(
                "--poses needs --format json, since a CSV row has no room for them",
            ));
        }
        LoadedMap::run(&self.map, |map| thread::scope(|scope| self.stream(map, scope)))
    }

    fn stream<'a>(&self, map: &'a LoadedMap, scope: &'a Scope<'a, '_>) -> Result<Exit> {
        let threads = self.threads.count();
        let mut searcher = Searcher::new(scope, rookpath::Batch::new(&map.grid), threads)?;
        let (base, mut doubling_back) = (self.query.on(map)?, None);
        let mut reader = Reader::new(map, &self.queries, base.clone())?;
        let mut printer = Printer::new(map, self.format, self.query.has_speed(), self.poses)?;
        let chunks = CHUNK_SIZES.map(|size| size * threads);
        let mut progress = Progress::new("queries", self.lines(), chunks);
        let (mut chunk, mut answered) = (reader.wait_for(progress.chunk()), None);
        while !chunk.rows.is_empty() {
            let (done, next) = searcher.search(chunk, || {
                printer.print(answered.take(), &progress)?;
                Ok(reader.take_arrived(progress.chunk()))
            })?;
            progress.advance(done.chunk.rows.len(), done.took);
            let routes = done.routes?;
            let mut found = routes.iter().flatten().flatten();
            doubling_back =
                doubling_back.or_else(|| found.find_map(|it| hints::doubles_back(&base, it)));
            answered = Some((done.chunk.rows, routes));
            chunk = next;
            if chunk.rows.is_empty() {
                // No answer may wait for later input.
                printer.print(answered.take(), &progress)?;
                chunk = reader.wait_for(progress.chunk());
            }
        }
        progress.aside_if(true, || notes(doubling_back.as_slice(), map.units));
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
