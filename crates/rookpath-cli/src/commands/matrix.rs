//! `rookpath matrix`

use std::ops::Range;
use std::time::Instant;

use clap::{Args, ValueHint};
use rookpath::frontend::{Stations, hints, memory};
use rookpath::read::Points;
use rookpath::{Batch, Error, ErrorKind, Query, Stop};

use crate::args::input::Input;
use crate::args::map::MapArgs;
use crate::args::threads::Threads;
use crate::diagnostic::{note, notes};
use crate::failure::{Exit, Result};
use crate::map::LoadedMap;
use crate::output::buffer::Buffer;
use crate::output::csv::{write_label, write_numbers};
use crate::output::progress::Progress;
use crate::output::stdout::Stdout;
use crate::query::QueryArgs;

/// Measure the best route between every pair of some points
#[derive(Args)]
#[command(after_help = "Examples:
  rookpath matrix hall.txt points.csv --turn-cost 2 > costs.csv
  rookpath matrix map.yaml stations.csv --world --stations --speed 1.2 --turn-time 2 > seconds.csv")]
pub struct Matrix {
    #[command(flatten)]
    query: QueryArgs,

    /// Also read the columns name (or id) and facing, and print the names beside the values
    #[arg(long)]
    stations: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    map: MapArgs,

    /// A CSV with the columns x,y; - is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    points: Input,
}

/// About how many values are held at once.
const MOST_VALUES: usize = 1 << 20;
/// About how many values each thread formats at once, so that their text stays in its cache.
const FORMATTED_VALUES: usize = 1 << 17;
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
            if points.notes().iter().any(|it| it.to_string().starts_with("ignored the column")) {
                note("--stations also reads the columns name and facing");
            }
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
        let snapped = stops.iter().filter(|stop| !map.grid.is_free(stop.cell())).count();
        notes(hints::snapped(snapped, "point").as_slice(), map.units);
        let (threads, width) = (self.threads.count(), stops.len());
        let chunks = [FIRST_ROWS * threads, MOST_VALUES / width];
        let mut progress = Progress::new("rows", Some(width as u64), chunks);
        let mut out = Stdout::new()?;
        let (scale, on_terminal) = (map.units.scale_of(query), out.is_terminal());
        let table = Table { names, width, scale, on_terminal };
        out.write_bytes(table.header()?.bytes())?;
        let (mut done, rows_at_once) = (0, FORMATTED_VALUES.div_ceil(width) * threads);
        while done < width {
            let from = &stops[done..width.min(done + progress.chunk())];
            batch.foresee_rows(width - done - from.len());
            let begun = Instant::now();
            let values = batch.station_matrix(from, stops, query)?;
            progress.advance(from.len(), begun.elapsed());
            for values in values.chunks(rows_at_once * width) {
                let rows = values.len() / width;
                let parts = batch.map_in_parts(rows, |part| table.rows(values, done, part))?;
                progress.aside_if(on_terminal, || {
                    parts.into_iter().try_for_each(|part| out.write_bytes(part?.bytes()))?;
                    out.flush()
                })?;
                done += rows;
            }
        }
        Ok(Exit::Answered)
    }
}

/// How a matrix is spelled.
struct Table<'a> {
    /// One for each row and column, or none.
    names: &'a [&'a str],
    width: usize,
    scale: f64,
    on_terminal: bool,
}

impl Table<'_> {
    fn header(&self) -> rookpath::Result<Buffer> {
        let mut out = Buffer::new(self.on_terminal);
        if !self.names.is_empty() {
            out.push("name")?;
            for name in self.names {
                out.push(",").and_then(|()| write_label(&mut out, name))?;
            }
            out.push("\n")?;
        }
        Ok(out)
    }

    /// Some `rows` of `values`, which begin with the matrix's row `first`.
    fn rows(&self, values: &[f64], first: usize, rows: Range<usize>) -> rookpath::Result<Buffer> {
        let mut out = Buffer::new(self.on_terminal);
        for row in rows {
            if let Some(name) = self.names.get(first + row) {
                write_label(&mut out, name).and_then(|()| out.push(","))?;
            }
            let values = &values[row * self.width..][..self.width];
            write_numbers(&mut out, values.iter().map(|value| value * self.scale))?;
            out.push("\n")?;
        }
        Ok(out)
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
