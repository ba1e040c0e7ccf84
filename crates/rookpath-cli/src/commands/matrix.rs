//! `rookpath matrix`

use std::io::Write;
use std::time::Instant;

use clap::{Args, ValueHint};
use rookpath::frontend::memory;
use rookpath::read::{Points, Stations};
use rookpath::{Batch, Error, ErrorKind, Query, Stop};

use crate::args::input::Input;
use crate::args::map::MapArgs;
use crate::args::threads::Threads;
use crate::diagnostic::notes;
use crate::failure::{Exit, Result};
use crate::map::LoadedMap;
use crate::output::csv::{csv_line, write_label};
use crate::output::progress::Progress;
use crate::output::stdout::Stdout;
use crate::query::QueryArgs;

/// Measure the best route between every pair of some points
#[derive(Args)]
#[command(after_help = "Examples:
  rookpath matrix hall.txt points.csv --turn-cost 2 > costs.csv
  rookpath matrix map.yaml stations.csv --world --stations --speed 1.2 --turn-time 2 > seconds.csv")]
pub struct Matrix {
    /// Also read the columns name (or id) and facing, and print the names beside the values
    #[arg(long)]
    stations: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    query: QueryArgs,

    #[command(flatten)]
    map: MapArgs,

    /// A CSV with the columns x,y; - is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    points: Input,
}

/// About how many values are held at once.
const MOST_VALUES: usize = 1 << 20;
/// The rows of the first chunk for each thread. They are few, since one may take long.
const FIRST_ROWS: usize = 2;

impl Matrix {
    pub fn run(&self) -> Result<Exit> {
        self.points.beside(&self.map.map, "POINTS")?;
        LoadedMap::run(&self.map, |map| self.answer(map))
    }

    /// A matrix with no rows checks its points, so every one is checked before any answer is printed.
    fn answer(&self, map: &LoadedMap) -> Result<Exit> {
        let query = self.query.on(map)?;
        let (input, name, units) = (self.points.open()?, self.points.name(), map.units.in_files());
        let mut batch = Batch::new(&map.grid).threads(self.threads.count());
        if !self.stations {
            let points = Points::read(input, name, &map.grid, units)?;
            notes(points.notes(), map.units);
            batch.matrix(&[], points.cells(), &query).map_err(|error| locate(&points, error))?;
            let stops =
                memory::collected(points.cells().len(), points.cells().iter().map(Stop::new))?;
            return self.print_rows(map, (&mut batch, &query), &stops, &[]);
        }
        let stations = Stations::read(input, name, &map.grid, units)?;
        notes(stations.notes(), map.units);
        batch.matrix(&[], &[], &query)?;
        let mut stops = memory::with_capacity(stations.iter().len())?;
        for (index, (_, stop)) in stations.iter().enumerate() {
            let mut check = |stop| batch.station_matrix(&[], &[stop], &query).map(|_| stop);
            match stop.and_then(|stop| check(stop).map_err(|error| stations.locate(index, error))) {
                Ok(stop) => stops.push(stop),
                Err(error) => map.diagnose(&error).print(),
            }
        }
        if stops.len() < stations.iter().len() {
            return Ok(Exit::Failed);
        }
        let names = memory::collected(stops.len(), stations.iter().map(|(name, _)| name))?;
        self.print_rows(map, (&mut batch, &query), &stops, &names)
    }

    /// There is a name for each of `stops`, or for none.
    fn print_rows(
        &self,
        map: &LoadedMap,
        (batch, query): (&mut Batch, &Query),
        stops: &[Stop],
        names: &[&str],
    ) -> Result<Exit> {
        let scale = map.units.scale_of(query);
        let chunks = [FIRST_ROWS * self.threads.count(), MOST_VALUES / stops.len()];
        let mut progress = Progress::new("rows", Some(stops.len() as u64), chunks);
        let (mut waiting, mut out) = (stops, Stdout::new()?);
        let on_terminal = out.is_terminal();
        if !names.is_empty() {
            out.write(|out| {
                out.write_all(b"name")?;
                names.iter().try_for_each(|name| {
                    out.write_all(b",").and_then(|()| write_label(out, name, on_terminal))
                })?;
                out.write_all(b"\n")
            })?;
        }
        let mut names = names.iter();
        while !waiting.is_empty() {
            let from;
            (from, waiting) = waiting.split_at(waiting.len().min(progress.chunk()));
            let begun = Instant::now();
            let values = batch.station_matrix(from, stops, query)?;
            progress.advance(from.len(), begun.elapsed());
            progress.aside_if(on_terminal, || {
                for row in values.chunks(stops.len()) {
                    if let Some(name) = names.next() {
                        out.write(|out| {
                            write_label(out, name, on_terminal).and_then(|()| out.write_all(b","))
                        })?;
                    }
                    out.write(|out| csv_line(out, row.iter().map(|value| value * scale)))?;
                }
                out.flush()
            })?;
        }
        Ok(Exit::Answered)
    }
}

/// Adds the file and the line to an error about one of the points.
fn locate(points: &Points, error: Error) -> Error {
    let (ErrorKind::Blocked { cell, .. } | ErrorKind::InMargin { cell, .. }) = error.kind() else {
        return error;
    };
    match points.cells().iter().position(|&point| point == cell) {
        Some(index) => points.locate(index, error),
        None => error,
    }
}
