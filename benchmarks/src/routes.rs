//! Single routes and batches, beside A*.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rookpath::{Grid, Objective, Query, Router};

use crate::maps::{Map, Pair, save_pairs};
use crate::peers::{self, Prices};
use crate::table::Figure::{self, Ratio, Seconds};
use crate::table::{Table, summary};
use crate::{Bench, median_of_three};

/// A* runs the fewest pairs, then up to the most while its seconds last.
const FEWEST_PAIRS: usize = 30;
const MOST_PAIRS: usize = 100;
const PEER_SECONDS: u64 = 4;
const BATCH_PAIRS: usize = 5000;

/// One kind of query, in the terms of the library, the command line and the peer.
pub struct Kind {
    pub name: &'static str,
    pub flags: &'static str,
    pub options: fn(Query) -> Query,
    pub turn_cost: f64,
    pub prices: Prices,
}

impl Kind {
    /// Its options, without a start or a goal.
    pub fn query(&self) -> Query {
        (self.options)(Query::default())
    }

    fn is_diagonal(&self) -> bool {
        self.prices.diagonal > 0
    }
}

const FIRST: u64 = 1 << 24;
/// The lengths of a straight step and a diagonal one, whose ratio is √2 to 14 digits.
const SIDE: u64 = 6_625_109;
const SLANT: u64 = 9_369_319;
/// The same, with room below them for the turns as the second measure.
const STRAIGHT: u64 = SIDE << 16;
const SLANTED: u64 = SLANT << 16;

const fn straight(step: u64, turn: u64) -> Prices {
    Prices { straight: step, diagonal: 0, turn }
}

pub const TURNS: Kind = Kind {
    name: "fewest turns",
    flags: "--minimize turns",
    options: |query| query.minimize(Objective::Turns),
    turn_cost: 0.0,
    prices: straight(1, FIRST),
};
pub const DEFAULT: Kind = Kind {
    name: "default",
    flags: "",
    options: |query| query,
    turn_cost: 0.0,
    prices: straight(FIRST, 1),
};
pub const TURN_COST: Kind = Kind {
    name: "turn cost 3",
    flags: "--turn-cost 3",
    options: |query| query.turn_cost(3.0),
    turn_cost: 3.0,
    prices: straight(FIRST, 3 * FIRST + 1),
};
pub const EIGHT: Kind = Kind {
    name: "diagonals",
    flags: "--diagonal",
    options: |query| query.diagonal(true),
    turn_cost: 0.0,
    prices: Prices { straight: STRAIGHT, diagonal: SLANTED, turn: 1 },
};
pub const EIGHT_WITH_TURN_COST: Kind = Kind {
    name: "diagonals, turn cost 3",
    flags: "--diagonal --turn-cost 3",
    options: |query| query.diagonal(true).turn_cost(3.0),
    turn_cost: 3.0,
    prices: Prices { turn: 3 * STRAIGHT + 1, ..EIGHT.prices },
};
pub const EIGHT_WITH_FEWEST_TURNS: Kind = Kind {
    name: "diagonals, fewest turns",
    flags: "--diagonal --minimize turns",
    options: |query| query.diagonal(true).minimize(Objective::Turns),
    turn_cost: 0.0,
    prices: Prices { straight: SIDE, diagonal: SLANT, turn: FIRST * SIDE },
};
pub const STRAIGHT_KINDS: [&Kind; 3] = [&DEFAULT, &TURN_COST, &TURNS];
pub const DIAGONAL_KINDS: [&Kind; 3] = [&EIGHT, &EIGHT_WITH_TURN_COST, &EIGHT_WITH_FEWEST_TURNS];
pub const WEIGHTED_KINDS: [&Kind; 4] = [&DEFAULT, &TURN_COST, &EIGHT, &EIGHT_WITH_TURN_COST];

/// A route's turns and cost. For every kind here, both follow from the objective's two measures.
pub type Answer = (u64, f64);

/// The peer's mean time and its answers on the first pairs.
pub struct Baseline {
    pub seconds: f64,
    pub answers: Vec<Answer>,
}

impl Baseline {
    pub fn to_text(&self) -> String {
        let answers = self.answers.iter().map(|(turns, cost)| format!(" {turns} {cost}"));
        self.seconds.to_string() + &answers.collect::<String>()
    }

    pub fn from_text(text: &str) -> Result<Self> {
        let numbers: Vec<f64> = text.split(' ').map(str::parse).collect::<Result<_, _>>()?;
        let answers = numbers[1..].chunks(2).map(|pair| (pair[0] as u64, pair[1])).collect();
        Ok(Self { seconds: numbers[0], answers })
    }

    fn of_a_star(map: &Map, kind: &Kind, pairs: &[Pair]) -> Self {
        let search = if kind.is_diagonal() { peers::a_star::<8> } else { peers::a_star::<4> };
        let (began, mut answers) = (Instant::now(), Vec::new());
        while answers.len() < FEWEST_PAIRS
            || answers.len() < MOST_PAIRS && began.elapsed().as_secs() < PEER_SECONDS
        {
            let (turns, cost) = search(map, kind.prices, pairs[answers.len()]);
            answers.push((turns, cost + kind.turn_cost * turns as f64));
        }
        Self { seconds: began.elapsed().as_secs_f64() / answers.len() as f64, answers }
    }

    /// The peer's time over rookpath's on the same pairs. It fails if an answer differs.
    pub fn ratio(&self, grid: &Grid, kind: &Kind, pairs: &[Pair]) -> Result<Figure> {
        let (seconds, answers) = library(grid, kind, pairs, self.answers.len())?;
        self.check(&answers).context(kind.name)?;
        Ok(Ratio(self.seconds / seconds))
    }

    fn check(&self, found: &[Answer]) -> Result<()> {
        ensure!(found.len() >= self.answers.len(), "answers are missing");
        for (number, (ours, theirs)) in found.iter().zip(&self.answers).enumerate() {
            let agree = ours.0 == theirs.0 && (ours.1 - theirs.1).abs() < 1e-5;
            ensure!(agree, "pair {number}: rookpath has {ours:?} and the peer {theirs:?}");
        }
        Ok(())
    }
}

/// The mean time and the answers on the first `count` pairs. Other pairs run before each pass, so
/// that the search is warm and the processor has not just seen the same ones.
pub fn time_pairs<T>(
    pairs: &[Pair],
    count: usize,
    mut search: impl FnMut(Pair) -> Result<T>,
) -> Result<(f64, Vec<T>)> {
    let mut answer =
        |pairs: &[Pair]| -> Result<Vec<T>> { pairs.iter().map(|&pair| search(pair)).collect() };
    median_of_three(|| {
        answer(&pairs[count..2 * count])?;
        let began = Instant::now();
        let answers = answer(&pairs[..count])?;
        Ok((began.elapsed().as_secs_f64() / count as f64, answers))
    })
}

/// As [`time_pairs`], for rookpath's routes.
pub fn library(
    grid: &Grid,
    kind: &Kind,
    pairs: &[Pair],
    count: usize,
) -> Result<(f64, Vec<Answer>)> {
    let mut router = Router::new();
    time_pairs(pairs, count, |(from, to)| {
        let route = router.route(grid, &(kind.options)(Query::new(from, to)))?;
        black_box(route).map(|route| (route.turns(), route.cost())).context("no route")
    })
}

pub fn prepared(map: &Map, kind: &Kind) -> Result<Grid> {
    let mut grid = map.grid.clone();
    grid.prepare_for(&kind.query())?;
    Ok(grid)
}

/// Where labels give up, this has the ordinary index.
pub fn fully_prepared(map: &Map, kind: &Kind) -> Result<Grid> {
    let mut grid = map.grid.clone();
    grid.prepare_fully(&kind.query())?;
    Ok(grid)
}

/// The whole process's time for each pair on one thread, and its answers.
fn batch(bench: &Bench, map: &Map, kind: &Kind, pairs: &[Pair]) -> Result<(f64, Vec<Answer>)> {
    let file = bench.folder.path().join("pairs.csv");
    save_pairs(pairs, &file)?;
    let flags = format!("{} --threads 1", kind.flags);
    let run = bench.program.time("batch", &[&map.path, &file], &flags)?;
    let answer = |row: &str| {
        let cells: Vec<_> = row.split(',').collect();
        Ok((cells[6].parse()?, cells[9].parse()?))
    };
    let answers = run.output()?.lines().skip(1).map(answer).collect::<Result<_>>()?;
    Ok((run.seconds / pairs.len() as f64, answers))
}

/// A*'s time is shown for the default objective alone, which keeps the table narrow.
pub fn four_headings(bench: &Bench, maps: &[Map]) -> Result<()> {
    let mut columns = vec!["map", "A*, default"];
    columns.extend(STRAIGHT_KINDS.iter().flat_map(|kind| [kind.name, "prepared", "fully"]));
    let mut table = Table::new("Four headings, beside A*", &columns);
    let mut batches = STRAIGHT_KINDS.map(|_| Vec::new());
    for map in maps {
        let (pairs, mut figures) = (map.pairs(BATCH_PAIRS, bench.options.seed), Vec::new());
        for (kind, batches) in STRAIGHT_KINDS.into_iter().zip(&mut batches) {
            let peer = Baseline::of_a_star(map, kind, &pairs);
            if figures.is_empty() {
                figures.push(Seconds(peer.seconds));
            }
            for grid in [&map.grid, &prepared(map, kind)?, &fully_prepared(map, kind)?] {
                figures.push(peer.ratio(grid, kind, &pairs).context(map.name.clone())?);
            }
            let (seconds, answers) = batch(bench, map, kind, &pairs)?;
            peer.check(&answers).with_context(|| format!("a batch on {}", map.name))?;
            batches.push(peer.seconds / seconds);
        }
        table.row(&map.name, figures);
    }
    table.geometric_means();
    let means = STRAIGHT_KINDS.iter().zip(&batches);
    let means: Vec<_> =
        means.map(|(kind, all)| format!("{} {}", kind.name, summary(all))).collect();
    println!("\nA whole `rookpath batch` of {BATCH_PAIRS} pairs: {}.", means.join(", "));
    Ok(())
}

pub fn diagonals(bench: &Bench, maps: &[Map]) -> Result<()> {
    let mut columns = vec!["map"];
    columns.extend(STRAIGHT_KINDS.iter().flat_map(|kind| ["A*", kind.name, "prepared"]));
    let mut table = Table::new("Diagonals, beside A*", &columns);
    for map in maps {
        let (pairs, mut figures) = (map.pairs(2 * MOST_PAIRS, bench.options.seed), Vec::new());
        for kind in DIAGONAL_KINDS {
            let peer = Baseline::of_a_star(map, kind, &pairs);
            figures.push(Seconds(peer.seconds));
            for grid in [&map.grid, &prepared(map, kind)?] {
                figures.push(peer.ratio(grid, kind, &pairs).context(map.name.clone())?);
            }
        }
        table.row(&map.name, figures);
    }
    table.geometric_means();
    Ok(())
}

/// Unprepared, since with weights preparing only labels the regions.
pub fn weights(bench: &Bench, maps: &[Map]) -> Result<()> {
    let mut columns = vec!["map"];
    columns.extend(WEIGHTED_KINDS.iter().flat_map(|kind| ["A*", kind.name]));
    let mut table = Table::new("Weights, beside A*", &columns);
    for map in maps {
        let (pairs, mut figures) = (map.pairs(2 * MOST_PAIRS, bench.options.seed), Vec::new());
        for kind in WEIGHTED_KINDS {
            let peer = Baseline::of_a_star(map, kind, &pairs);
            figures.push(Seconds(peer.seconds));
            figures.push(peer.ratio(&map.grid, kind, &pairs).context(map.name.clone())?);
        }
        table.row(&map.name, figures);
    }
    table.geometric_means();
    Ok(())
}
