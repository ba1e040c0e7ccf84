//! rookpath beside its peers. It prints Markdown tables, and fails if an exact peer's answer differs.

mod areas;
mod builds;
mod diagonals;
mod diagrams;
mod fields;
mod hierarchy;
mod jump_points;
mod labels;
mod maps;
mod movers;
mod peers;
mod process;
mod release;
mod routes;
mod sizes;
mod sweeps;
mod table;
mod threads;
mod wires;

use std::alloc::System;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use maps::Map;
use process::Program;
use tempfile::TempDir;

#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

#[derive(Parser)]
struct Options {
    /// The tables to print [default: all]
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
    /// For tuning: take the A* peer's times and answers from the last run
    #[arg(long)]
    reuse_peer: bool,
    /// For tuning: leave the command line out of the tables beside A* and the first release
    #[arg(long)]
    library_only: bool,
    /// Be the child process of the `hierarchy` part, for the map of this name
    #[arg(long, hide = true)]
    contract: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Turns,
    Default,
    TurnCost,
    Preparing,
    TurnBlind,
    Weights,
    DiagonalTurns,
    DiagonalDefault,
    DiagonalTurnCost,
    /// Diagonals, beside jump point search
    JumpPoints,
    /// Turn cost 3, beside a contraction hierarchy
    Hierarchy,
    Field,
    Threads,
    Tenfold,
    Reading,
    Memory,
    Streaming,
    /// Beside the first release
    Release,
    /// Diagonals on plain ground, beside the first release
    Diagonals,
    /// Preparing fully, and its routes and matrices beside the first release
    Labels,
    /// Weighted routes and fields, beside the first release
    Sweeps,
    /// Trade-offs, limits and matrices on weighted maps, beside the first release
    Limits,
    /// Trade-offs and limits from corner to corner, beside the first release
    Corners,
    /// Tiny grids and short routes, beside the first release
    Small,
    /// Areas of starts or goals, beside the first release
    Areas,
    /// Routes and fields along one-way lanes, beside A* and Dijkstra's algorithm
    Lanes,
    /// A matrix on a Nav2 map with a wall cost, beside the first release
    Stations,
    /// Round trips through stops in any order
    Stops,
    /// Layouts of wires, beside independent routes and laying them one by one
    Wires,
}

struct Bench {
    options: Options,
    folder: TempDir,
    /// Where the peer's results are kept between runs.
    kept: PathBuf,
    program: OnceCell<Program>,
}

impl Bench {
    fn program(&self) -> Result<&Program> {
        if let Some(program) = self.program.get() {
            return Ok(program);
        }
        let program = Program::build(&builds::checkout(), self.folder.path())?;
        Ok(self.program.get_or_init(|| program))
    }

    fn run(&self, part: Part, maps: &[Map]) -> Result<()> {
        // On a folder of other maps, the first stands in.
        let named = |name| maps.iter().find(|map| map.name == name).unwrap_or(&maps[0]);
        let weighted = || Map::weighted(maps, self.folder.path());
        let diagonal = |kind| routes::beside_a_star(self, maps, kind, 200);
        match part {
            Part::Turns => routes::beside_a_star(self, maps, &routes::TURNS, 5000),
            Part::Default => routes::beside_a_star(self, maps, &routes::DEFAULT, 5000),
            Part::TurnCost => routes::beside_a_star(self, maps, &routes::TURN_COST, 5000),
            Part::Preparing => routes::preparing(self, maps),
            Part::TurnBlind => routes::beside_turn_blind(self, maps),
            Part::Weights => routes::weighted_beside_a_star(self, &weighted()?),
            Part::DiagonalTurns => diagonal(&routes::EIGHT_WITH_FEWEST_TURNS),
            Part::DiagonalDefault => diagonal(&routes::EIGHT),
            Part::DiagonalTurnCost => diagonal(&routes::EIGHT_WITH_TURN_COST),
            Part::JumpPoints => jump_points::beside_jump_points(self, maps),
            Part::Hierarchy => hierarchy::beside_hierarchy(self, maps),
            Part::Field => fields::beside_zero_one(self, maps),
            Part::Threads => threads::two_beside_one(self, maps),
            Part::Tenfold => sizes::tenfold(self, named("Berlin_0_1024")),
            Part::Reading => sizes::reading(self, named("Berlin_0_1024")),
            Part::Memory => sizes::memory(self),
            Part::Streaming => sizes::streaming(self, named("den520d")),
            Part::Release => release::beside_release(self, maps),
            Part::Diagonals => diagonals::beside_release(self, maps),
            Part::Labels => labels::beside_release(self, maps),
            Part::Sweeps => sweeps::weights(self, &weighted()?),
            Part::Limits => sweeps::limits(self, &weighted()?),
            Part::Corners => sweeps::between_corners(self),
            Part::Small => sweeps::small_jobs(self),
            Part::Areas => areas::growth(self),
            Part::Lanes => movers::lanes(self, maps),
            Part::Stations => movers::stations(self),
            Part::Stops => movers::stops(self, maps),
            Part::Wires => wires::layouts(self),
        }
    }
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
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/peer");
    std::fs::create_dir_all(&kept).context("no room for the peer's results")?;
    let bench = Bench { options, folder: TempDir::new()?, kept, program: OnceCell::new() };
    let parts =
        if bench.options.parts.is_empty() { Part::value_variants() } else { &bench.options.parts };
    parts.iter().try_for_each(|&part| bench.run(part, &maps))
}
