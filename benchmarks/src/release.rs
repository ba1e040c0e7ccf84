//! The checkout beside the first release.

use std::fs;

use anyhow::{Result, ensure};

use crate::builds::{self, Probes};
use crate::maps::{Map, Pair};
use crate::process::Program;
use crate::routes::{self, Kind};
use crate::table::Figure::{Ratio, Seconds};
use crate::table::Table;
use crate::{Bench, median};

/// Each figure is the median of the ratios in so many rounds.
const ROUNDS: usize = 7;
/// As [`ROUNDS`], for what is slow.
pub const FEW_ROUNDS: usize = 3;
/// About how long the release takes over the routes of one round, and over a batch.
const ROUND_SECONDS: f64 = 0.03;
const BATCH_SECONDS: f64 = 0.5;
const MOST_PAIRS_PER_ROUND: usize = 4000;
/// As many as [`time_calls`] may ask for.
pub const PAIRS: usize = (ROUNDS + 1) * MOST_PAIRS_PER_ROUND;

pub fn beside_release(bench: &Bench, maps: &[Map]) -> Result<()> {
    let mut probes = Probes::start()?;
    let programs = match bench.options.library_only {
        true => None,
        false => {
            Some((Program::build(&builds::release()?, bench.folder.path())?, bench.program()?))
        }
    };
    for kind in [&routes::TURNS, &routes::DEFAULT, &routes::TURN_COST, &routes::DIAGONAL] {
        let columns = ["map", "release", "unprepared", "field", "preparing", "prepared", "batch"];
        let mut table = Table::new(&format!("Beside the first release: {}", kind.name), &columns);
        for map in maps {
            let pairs = load_pairs(bench, &mut probes, map, kind.flags)?;
            let (pace, unprepared) = time_calls(&mut probes, "routes")?;
            let (_, field) = time_fields(&mut probes)?;
            let preparing = ratio(FEW_ROUNDS, |_| {
                probes.ask(&format!("map {}", map.path.display()))?;
                probes.ask("prepare")
            })?;
            let (prepared_pace, prepared) = time_calls(&mut probes, "routes")?;
            let mut figures = vec![unprepared, field, preparing, prepared];
            if let Some((theirs, ours)) = &programs {
                let count = ((BATCH_SECONDS / prepared_pace) as usize).min(pairs.len());
                figures.push(time_batch(bench, [theirs, ours], map, kind, &pairs[..count])?);
            }
            table.row(&map.name, [Seconds(pace)].into_iter().chain(figures.into_iter().map(Ratio)));
        }
        table.geometric_means();
    }
    Ok(())
}

/// Has the probes load `map` and enough pairs on it, which it returns.
pub fn load_pairs(bench: &Bench, probes: &mut Probes, map: &Map, flags: &str) -> Result<Vec<Pair>> {
    let pairs = map.pairs(PAIRS, bench.options.seed);
    load(bench, probes, map, flags, &pairs).map(|()| pairs)
}

pub fn load(
    bench: &Bench,
    probes: &mut Probes,
    map: &Map,
    flags: &str,
    pairs: &[Pair],
) -> Result<()> {
    let file = bench.folder.path().join("queries.txt");
    fs::write(&file, pairs.iter().map(|(from, to)| format!("{from};{to}\n")).collect::<String>())?;
    probes.load(&map.path, flags, &file)
}

/// The median, over some rounds, of the release's time over the checkout's.
fn ratio(rounds: usize, round: impl FnMut(usize) -> Result<[f64; 2]>) -> Result<f64> {
    let times = (0..rounds).map(round).collect::<Result<Vec<_>>>()?;
    Ok(median(times.into_iter().map(|[theirs, ours]| theirs / ours)))
}

/// The release's seconds for one of the `calls`, and the ratio. Each round has pairs of its own.
pub fn time_calls(probes: &mut Probes, calls: &str) -> Result<(f64, f64)> {
    const TRIAL: usize = 10;
    let pace = probes.ask(&format!("{calls} 0 {TRIAL}"))?[0] / TRIAL as f64;
    let count = ((ROUND_SECONDS / pace) as usize).clamp(TRIAL, MOST_PAIRS_PER_ROUND);
    let order = |round| format!("{calls} {} {count}", (round + 1) * MOST_PAIRS_PER_ROUND);
    let (seconds, ratio) = time_rounds(probes, ROUNDS, order)?;
    Ok((seconds / count as f64, ratio))
}

/// As [`time_calls`], for fields of a whole map.
pub fn time_fields(probes: &mut Probes) -> Result<(f64, f64)> {
    const FIELDS: usize = 3;
    let (seconds, ratio) =
        time_rounds(probes, FEW_ROUNDS, |round| format!("fields {} {FIELDS}", round * FIELDS))?;
    Ok((seconds / FIELDS as f64, ratio))
}

/// The release's mean seconds for the `order` of a round, and the ratio.
pub fn time_rounds(
    probes: &mut Probes,
    rounds: usize,
    order: impl Fn(usize) -> String,
) -> Result<(f64, f64)> {
    let mut total = 0.0;
    let ratio =
        ratio(rounds, |round| probes.ask(&order(round)).inspect(|[theirs, _]| total += theirs))?;
    Ok((total / rounds as f64, ratio))
}

/// The whole process, on one thread.
fn time_batch(
    bench: &Bench,
    programs: [&Program; 2],
    map: &Map,
    kind: &Kind,
    pairs: &[Pair],
) -> Result<f64> {
    let file = routes::pairs_file(bench, pairs)?;
    ratio(FEW_ROUNDS, |_| {
        let [theirs, ours] = programs.map(|program| {
            let run = program.run("batch", &[&map.path, &file], &routes::batch_flags(map, kind))?;
            anyhow::Ok((run.seconds, routes::answers(&run)?))
        });
        let (theirs, ours) = (theirs?, ours?);
        ensure!(theirs.1 == ours.1, "{}: a batch's answers differ from the release's", map.name);
        Ok([theirs.0, ours.0])
    })
}
