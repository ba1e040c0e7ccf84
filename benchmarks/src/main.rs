//! rookpath beside its peers. It prints Markdown tables, and fails if an exact peer's answer differs.

mod builds;
mod calls;
mod change;
mod diagrams;
mod hierarchy;
mod jump_points;
mod maps;
mod movers;
mod others;
mod peers;
mod preparing;
mod process;
mod routes;
mod sizes;
mod table;
mod threads;
mod wires;

use std::alloc::System;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use maps::Map;
use process::Program;
use tempfile::TempDir;

#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

#[derive(Parser)]
struct Options {
    /// The tables to print [default: all but `change`]
    parts: Vec<Part>,
    /// A folder whose `benchmark` subfolder holds Moving AI maps, and whose `ros` holds Nav2's
    #[arg(long, env = "ROOKPATH_DATA")]
    data: PathBuf,
    /// Only the maps whose names contain this
    #[arg(long, default_value = "")]
    maps: String,
    /// The seed of the pairs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The git revision that `change` compares the checkout with
    #[arg(long, default_value = "HEAD", value_name = "REV")]
    base: String,
    /// Be the child process that builds a contraction hierarchy for the map of this name
    #[arg(long, hide = true)]
    contract: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Routes and batches on four headings, beside A*
    Four,
    /// Routes on eight headings, beside A*
    Diagonals,
    /// Routes on weighted maps, beside A*
    Weights,
    /// Beside turn-blind path finders, a contraction hierarchy and a 0-1 search
    Others,
    /// What preparing takes, and routes and matrices with labels
    Preparing,
    /// A batch on two threads, beside one
    Threads,
    /// Fields, limits, trade-offs and a game's frame
    Calls,
    /// Time and peak memory of large jobs
    Large,
    /// Lanes, stations and stops
    Movers,
    /// Layouts of wires, beside independent routes and laying them one by one
    Wires,
    /// The checkout beside the revision in `--base`
    Change,
}

struct Bench {
    options: Options,
    folder: TempDir,
    program: Program,
}

impl Bench {
    fn run(&self, part: Part, maps: &[Map]) -> Result<()> {
        // On a folder of other maps, the first stands in.
        let named = |name| maps.iter().find(|map| map.name == name).unwrap_or(&maps[0]);
        let weighted = || Map::weighted(maps, &self.options.maps, self.folder.path());
        match part {
            Part::Four => routes::four_headings(self, maps),
            Part::Diagonals => routes::diagonals(self, maps),
            Part::Weights => routes::weights(self, &weighted()?),
            Part::Others => others::beside_others(self, maps),
            Part::Preparing => preparing::costs(self, maps),
            Part::Threads => threads::two_beside_one(self, maps),
            Part::Calls => calls::times(self, named("den520d"), &weighted()?),
            Part::Large => sizes::large_jobs(self, named("Berlin_0_1024"), named("den520d")),
            Part::Movers => movers::warehouses(self, maps),
            Part::Wires => wires::layouts(self),
            Part::Change => change::beside_base(self, maps, &weighted()?),
        }
    }
}

/// The seconds that a call takes, and its answer.
fn timed<T, E: Into<anyhow::Error>>(call: impl FnOnce() -> Result<T, E>) -> Result<(f64, T)> {
    let began = Instant::now();
    let answer = black_box(call()).map_err(Into::into)?;
    Ok((began.elapsed().as_secs_f64(), answer))
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The run with the median time, which comes first in each result.
fn median_of_three<T>(mut run: impl FnMut() -> Result<(f64, T)>) -> Result<(f64, T)> {
    let mut runs = vec![run()?, run()?, run()?];
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(runs.swap_remove(1))
}

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_some_and(|first| first == process::LAUNCH) {
        return process::launch(arguments);
    }
    let options = Options::parse();
    let maps = Map::load_all(&options.data.join("benchmark"), &options.maps)?;
    ensure!(!maps.is_empty(), "no map in {} matches", options.data.display());
    if let Some(name) = &options.contract {
        let map = maps.iter().find(|map| map.name == *name).context("no map has that name")?;
        return hierarchy::contract(map, options.seed);
    }
    let mut parts = options.parts.clone();
    if parts.is_empty() {
        parts.extend(Part::value_variants().iter().filter(|&&part| part != Part::Change));
    }
    if parts.iter().any(|part| matches!(part, Part::Four | Part::Threads | Part::Large)) {
        builds::build(&builds::checkout(), "rookpath")?;
    }
    let folder = TempDir::new()?;
    let bench = Bench { options, program: Program::new(folder.path()), folder };
    for part in parts {
        let (seconds, ()) = timed(|| bench.run(part, &maps))?;
        let name = part.to_possible_value().context("a part has no name")?;
        eprintln!("{}: {seconds:.0} s", name.get_name());
    }
    Ok(())
}
