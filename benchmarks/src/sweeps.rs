//! What sweeps and rounds answer, beside the first release.

use anyhow::Result;
use fastrand::Rng;
use rookpath::Cell;

use crate::Bench;
use crate::builds::Probes;
use crate::maps::Map;
use crate::release::{FEW_ROUNDS, PAIRS, load, load_pairs, time_calls, time_fields, time_rounds};
use crate::routes::WEIGHTED;
use crate::table::Figure::{self, Ratio, Seconds};
use crate::table::Table;

fn figures((seconds, ratio): (f64, f64)) -> [Figure; 2] {
    [Seconds(seconds), Ratio(ratio)]
}

/// Unprepared routes and fields on weighted maps.
pub fn weights(bench: &Bench, maps: &[Map]) -> Result<()> {
    let mut probes = Probes::start()?;
    for kind in WEIGHTED {
        let title = format!("Beside the first release: weights, {}", kind.name);
        let mut table = Table::new(&title, &["map", "release", "route", "release", "field"]);
        for map in maps {
            load_pairs(bench, &mut probes, map, kind.flags)?;
            let times = [time_calls(&mut probes, "routes")?, time_fields(&mut probes)?];
            table.row(&map.name, times.into_iter().flat_map(figures));
        }
        table.geometric_means();
    }
    Ok(())
}

/// Further calls on weighted maps, between random pairs.
pub fn limits(bench: &Bench, maps: &[Map]) -> Result<()> {
    const PAIRS_PER_ROUND: usize = 5;
    const MATRIX_POINTS: usize = 12;
    let calls = [
        ("routes", "--min-run 4 --max-run 10", PAIRS_PER_ROUND),
        ("routes", "--min-run 4 --diagonal", PAIRS_PER_ROUND),
        ("routes", "--minimize turns", PAIRS_PER_ROUND),
        ("routes", "--max-turns 10", PAIRS_PER_ROUND),
        ("tradeoffs", "", PAIRS_PER_ROUND),
        ("matrix", "--turn-cost 3", MATRIX_POINTS),
    ];
    let names = calls.map(|(call, flags, _)| name(call, flags));
    let columns: Vec<_> = ["map"].into_iter().chain(names.iter().map(String::as_str)).collect();
    let (mut probes, mut table) =
        (Probes::start()?, Table::new("Beside the first release: limits", &columns));
    for map in maps {
        let mut ratios = Vec::new();
        for (call, flags, count) in calls {
            load_pairs(bench, &mut probes, map, flags)?;
            let order = |round| format!("{call} {} {count}", round * count);
            ratios.push(Ratio(time_rounds(&mut probes, FEW_ROUNDS, order)?.1));
        }
        table.row(&map.name, ratios);
    }
    table.geometric_means();
    Ok(())
}

/// Trade-offs and limits, between opposite corners of open ground with weighted patches.
pub fn between_corners(bench: &Bench) -> Result<()> {
    let mut probes = Probes::start()?;
    let mut table =
        Table::new("Beside the first release: corner to corner", &["call", "release", "checkout"]);
    for (side, call, flags) in [
        (512, "tradeoffs", ""),
        (512, "tradeoffs", "--diagonal"),
        (512, "routes", "--max-turns 10"),
        (512, "routes", "--max-turns 30 --diagonal"),
        (512, "routes", "--min-run 4 --max-run 10"),
        (512, "routes", "--min-run 4 --diagonal"),
        (1024, "tradeoffs", ""),
    ] {
        let map = Map::open_with_patches(side, bench.folder.path())?;
        load(bench, &mut probes, &map, flags, &[(Cell::new(0, 0), Cell::new(side - 1, side - 1))])?;
        let rounds = if side > 512 { 1 } else { FEW_ROUNDS };
        let times = time_rounds(&mut probes, rounds, |_| format!("{call} 0 1"))?;
        table.row(&format!("{side}², {}", name(call, flags)), figures(times));
    }
    Ok(())
}

/// Grids with a random weight on each cell, where setting a search up takes much of its time.
pub fn small_jobs(bench: &Bench) -> Result<()> {
    let calls = [
        ("routes", ""),
        ("routes", "--diagonal --turn-cost 3"),
        ("fields", "--turn-cost 3"),
        ("fields", "--diagonal"),
        ("tradeoffs", ""),
    ];
    let names = calls.map(|(call, flags)| name(call, flags));
    let columns: Vec<_> = ["grid"].into_iter().chain(names.iter().map(String::as_str)).collect();
    let (mut probes, mut table) =
        (Probes::start()?, Table::new("Beside the first release: small jobs", &columns));
    let mut random = Rng::with_seed(bench.options.seed);
    for (side, reach) in [(3, 3), (5, 5), (8, 8), (16, 16), (32, 32), (128, 3), (128, 8)] {
        let map = Map::open(side)?.with_patches(1, bench.folder.path())?;
        let mut pair = || {
            let [left, top] = [(); 2].map(|()| random.u32(..=side - reach));
            [(); 2]
                .map(|()| Cell::new(left + random.u32(..reach), top + random.u32(..reach)))
                .into()
        };
        let (pairs, mut ratios) = ((0..PAIRS).map(|_| pair()).collect::<Vec<_>>(), Vec::new());
        for (call, flags) in calls {
            load(bench, &mut probes, &map, flags, &pairs)?;
            ratios.push(Ratio(time_calls(&mut probes, call)?.1));
        }
        let near = if reach < side { format!(", pairs within {reach}²") } else { String::new() };
        table.row(&format!("{side}²{near}"), ratios);
    }
    Ok(())
}

fn name(call: &str, flags: &str) -> String {
    format!(
        "`{}`",
        format!("{} {flags}", call.replace("routes", "route").replace("fields", "field"))
            .trim_end()
    )
}
