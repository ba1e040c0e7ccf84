//! Beside the path finders that answer a narrower question, or that build an index of their own.

use anyhow::{Context, Result, ensure};

use crate::maps::{Map, cells};
use crate::routes::{DEFAULT, TURNS, library};
use crate::table::Figure::{self, Ratio, Seconds, Text};
use crate::table::{Table, rounded, summary};
use crate::{Bench, hierarchy, jump_points, peers, timed};

pub fn beside_others(bench: &Bench, maps: &[Map]) -> Result<()> {
    let columns = [
        &["map"][..],
        &["turn-blind", "unprepared", "its turns / ours"],
        &["diagonal jump points", "unprepared", "prepared"],
        &["hierarchy's build", "prepared", "fully"],
        &["0-1 field"],
    ];
    let mut table = Table::new("Beside other path finders", &columns.concat());
    let mut lengths = Vec::new();
    for map in maps {
        let name = || map.name.clone();
        let mut figures = Vec::from(turn_blind(bench, map).with_context(name)?);
        let (diagonal, length) = jump_points::figures(bench, map).with_context(name)?;
        figures.extend(diagonal);
        figures.extend(hierarchy::figures(bench, map).with_context(name)?);
        figures.push(zero_one_field(bench, map).with_context(name)?);
        table.row(&map.name, figures);
        lengths.push(length);
    }
    table.geometric_means();
    println!("\nDiagonal jump points cut corners: their routes are {} as long.", summary(&lengths));
    Ok(())
}

/// The faster of jump point search and plain A* on four headings: its time, the ratio, and mean turns.
fn turn_blind(bench: &Bench, map: &Map) -> Result<[Figure; 3]> {
    const PAIRS: usize = 100;
    let pairs = map.pairs(2 * PAIRS, bench.options.seed);
    let (seconds, ours) = library(&map.grid, &DEFAULT, &pairs, PAIRS)?;
    let mut sums = [(0.0, 0); 2];
    for (jump, sum) in [true, false].into_iter().zip(&mut sums) {
        for (&pair, answer) in pairs.iter().zip(&ours) {
            let (time, turns, steps) = peers::turn_blind(map, jump, pair);
            ensure!(steps as f64 >= answer.1, "a turn-blind peer found a shorter route");
            *sum = (sum.0 + time.as_secs_f64(), sum.1 + turns);
        }
    }
    let (total, turns) = sums[usize::from(sums[1].0 < sums[0].0)];
    let turns = [turns, ours.iter().map(|answer| answer.0).sum()];
    let turns = turns.map(|sum| rounded(sum as f64 / PAIRS as f64)).join(" / ");
    let theirs = total / PAIRS as f64;
    Ok([Seconds(theirs), Ratio(theirs / seconds), Text(turns)])
}

/// The fewest-turns field beside a 0-1 breadth-first search.
fn zero_one_field(bench: &Bench, map: &Map) -> Result<Figure> {
    const GOALS: usize = 10;
    let (mut theirs, mut ours) = (0.0, 0.0);
    for (goal, _) in map.pairs(GOALS, bench.options.seed) {
        let (their_time, expected) = timed(|| anyhow::Ok(peers::zero_one_field(map, goal)))?;
        let (our_time, field) = timed(|| map.grid.field(&TURNS.query().goals([goal])))?;
        (theirs, ours) = (theirs + their_time, ours + our_time);
        for cell in cells(&map.grid) {
            let value = field.get(cell).map_or(u32::MAX, |turns| turns as u32);
            ensure!(value == expected[map.place(cell)], "fields differ at {cell}");
        }
    }
    Ok(Ratio(theirs / ours))
}
