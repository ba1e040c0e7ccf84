//! `rookpath matrix`

use std::time::Instant;

use clap::{Args, ValueHint};
use rookpath::Batch;
use rookpath::read::Points;
use rookpath::write::number;

use super::Threads;
use crate::args::{Input, MapArgs, QueryArgs};
use crate::failure::note;
use crate::output::join;
use crate::output::progress::Progress;
use crate::site::Site;
use crate::{Exit, Result};

/// Measure the best route between every pair of some points
#[derive(Args)]
#[command(after_help = "Example:
  rookpath matrix hall.txt stations.csv --turn-cost 2 > costs.csv")]
pub struct Matrix {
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

impl Matrix {
    pub fn run(&self) -> Result<Exit> {
        self.points.beside(&self.map.map, "POINTS")?;
        Site::visit(&self.map, |site| self.print_rows(site))
    }

    fn print_rows(&self, site: &Site) -> Result<Exit> {
        let asked = self.query.on(site)?;
        let (input, name) = (self.points.open()?, self.points.name());
        let points = Points::read(input, name, &site.grid, site.units.in_files())?;
        points.notes().iter().for_each(|text| note(text.render(&site.units)));
        let (cells, threads) = (points.cells(), self.threads.count());
        let mut batch = Batch::new(&site.grid).threads(threads);
        for (index, &cell) in cells.iter().enumerate() {
            batch
                .matrix(&[], &[cell], &asked.query)
                .map_err(|error| points.locate(index, error))?;
        }

        let scale = site.units.scale_of(asked.objective);
        let chunks = [2 * threads, MOST_VALUES / cells.len()];
        let mut progress = Progress::new("rows", Some(cells.len() as u64), chunks);
        let (mut waiting, mut text) = (cells, Vec::new());
        while !waiting.is_empty() {
            let from;
            (from, waiting) = waiting.split_at(waiting.len().min(progress.chunk()));
            let begun = Instant::now();
            let values = batch.matrix(from, cells, &asked.query)?;
            progress.advance(from.len(), begun.elapsed());
            text.clear();
            for row in values.chunks(cells.len()) {
                join(&mut text, b',', row.iter().map(|value| value * scale), number);
                text.push(b'\n');
            }
            progress.print(&text)?;
        }
        Ok(Exit::Answered)
    }
}
