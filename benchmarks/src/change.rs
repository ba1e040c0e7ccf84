//! The checkout beside another revision. Both get the same questions in turn, which cancels most of
//! the machine's noise, and must give the same answers.

use std::fs;

use anyhow::{Context, Result};

use crate::builds::Probes;
use crate::maps::Map;
use crate::routes::{DIAGONAL_KINDS, STRAIGHT_KINDS, WEIGHTED_KINDS};
use crate::table::Figure::{Ratio, Text};
use crate::table::{Table, geometric_mean, times};
use crate::{Bench, median};

/// A map's figure is the median of the ratios in so many rounds.
const ROUNDS: usize = 5;
/// About how long the base takes over one round.
const ROUND_SECONDS: f64 = 0.03;
/// The first so many pairs warm up, and each round has as many of its own.
const MOST_PAIRS_PER_ROUND: usize = 4000;
/// Without labels, and with them.
const MATRIX_POINTS: [usize; 2] = [12, 200];

/// One of the probe's orders, with the order that prepares for it and with flags.
type Question = (&'static str, Option<&'static str>, &'static str);

fn on_plain_ground() -> Vec<Question> {
    let mut questions = Vec::new();
    for kind in STRAIGHT_KINDS.into_iter().chain(DIAGONAL_KINDS) {
        questions.extend([None, Some("prepare")].map(|before| ("routes", before, kind.flags)));
        questions.push(("fields", None, kind.flags));
    }
    questions.extend([
        ("tradeoffs", None, ""),
        ("prepare", None, ""),
        ("prepare", None, "--diagonal"),
        ("prepare-fully", None, ""),
        ("routes", Some("prepare-fully"), ""),
        ("matrix", Some("prepare-fully"), ""),
    ]);
    questions
}

fn with_weights() -> Vec<Question> {
    let mut questions = Vec::new();
    for kind in WEIGHTED_KINDS {
        questions.extend(["routes", "fields"].map(|call| (call, None, kind.flags)));
    }
    questions.extend([
        ("routes", None, "--minimize turns"),
        ("routes", None, "--min-run 4 --max-run 10"),
        ("routes", None, "--min-run 4 --diagonal"),
        ("routes", None, "--max-turns 10"),
        ("tradeoffs", None, ""),
        ("matrix", None, "--turn-cost 3"),
    ]);
    questions
}

/// A row for each question: the base's time over the checkout's.
pub fn beside_base(bench: &Bench, plain: &[Map], weighted: &[Map]) -> Result<()> {
    let mut probes = Probes::start(&bench.options.base)?;
    // Here, setting a search up takes much of its time.
    let tiny = [3, 8, 32].map(|side| Map::open(side)?.with_patches(1, bench.folder.path()));
    let tiny = tiny.into_iter().collect::<Result<Vec<_>>>()?;
    let title = format!("The checkout's speed over that of {}", bench.options.base);
    let mut table = Table::new(&title, &["question", "geometric mean", "worst map", "best map"]);
    for (ground, maps, questions) in [
        ("plain", plain, on_plain_ground()),
        ("weighted", weighted, with_weights()),
        ("tiny", &tiny, with_weights()),
    ] {
        if maps.is_empty() {
            continue;
        }
        let file = |map: &Map| bench.folder.path().join(format!("{}.queries", map.name));
        for map in maps {
            let pairs = map.pairs((ROUNDS + 1) * MOST_PAIRS_PER_ROUND, bench.options.seed);
            let lines = pairs.iter().map(|(from, to)| format!("{from} {to}\n"));
            fs::write(file(map), lines.collect::<String>())?;
        }
        for (call, before, flags) in questions {
            let after = before.map(|order| format!(" after `{order}`")).unwrap_or_default();
            let name = format!("{ground}, `{}`{after}", format!("{call} {flags}").trim_end());
            let mut results = Vec::new();
            for map in maps {
                probes.ask(&format!("options {flags}"))?;
                probes.ask(&format!("queries {}", file(map).display()))?;
                let ratio = ratio(&mut probes, map, call, before);
                results.push((ratio.with_context(|| format!("{name} on {}", map.name))?, map));
            }
            results.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mean = geometric_mean(&results.iter().map(|result| result.0).collect::<Vec<_>>());
            let [worst, best] = [results[0], results[results.len() - 1]]
                .map(|(ratio, map)| Text(format!("{} {}", map.name, times(ratio))));
            table.row(&name, [Ratio(mean), worst, best]);
        }
    }
    Ok(())
}

fn ratio(probes: &mut Probes, map: &Map, call: &str, before: Option<&str>) -> Result<f64> {
    const TRIAL: usize = 3;
    let (load, prepares) = (format!("map {}", map.path.display()), call.starts_with("prepare"));
    probes.ask(&load)?;
    if let Some(order) = before {
        probes.ask(order)?;
    }
    let count = if prepares {
        0
    } else if call == "matrix" {
        MATRIX_POINTS[usize::from(before.is_some())]
    } else {
        // The first calls also take memory, so only the second trial shows the pace.
        probes.ask(&format!("{call} 0 {TRIAL}"))?;
        let pace = probes.ask(&format!("{call} {TRIAL} {TRIAL}"))?[0] / TRIAL as f64;
        ((ROUND_SECONDS / pace) as usize).clamp(TRIAL, MOST_PAIRS_PER_ROUND)
    };
    let ratios = (1..=ROUNDS).map(|round| {
        if prepares {
            probes.ask(&load)?;
        }
        let [base, ours] =
            probes.ask(&format!("{call} {} {count}", round * MOST_PAIRS_PER_ROUND))?;
        Ok(base / ours)
    });
    Ok(median(ratios.collect::<Result<Vec<_>>>()?))
}
