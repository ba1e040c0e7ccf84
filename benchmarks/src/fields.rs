//! The fewest-turns field beside a 0-1 breadth-first search.

use std::time::Instant;

use anyhow::{Result, ensure};
use rookpath::{Cell, Objective, Query};

use crate::maps::Map;
use crate::table::Figure::{Ratio, Seconds};
use crate::table::Table;
use crate::{Bench, peers};

const GOALS: usize = 10;

pub fn beside_zero_one(bench: &Bench, maps: &[Map]) -> Result<()> {
    let mut table = Table::new("The fewest-turns field", &["map", "0-1 search", "rookpath"]);
    for map in maps {
        let (mut theirs, mut ours) = (0.0, 0.0);
        for (goal, _) in map.pairs(GOALS, bench.options.seed) {
            let began = Instant::now();
            let expected = peers::zero_one_field(map, goal);
            theirs += began.elapsed().as_secs_f64();
            let began = Instant::now();
            let field =
                map.grid.field(&Query::default().goals([goal]).minimize(Objective::Turns))?;
            ours += began.elapsed().as_secs_f64();
            for cell in
                (0..field.height()).flat_map(|y| (0..field.width()).map(move |x| Cell::new(x, y)))
            {
                let value = field.get(cell).map_or(u32::MAX, |turns| turns as u32);
                ensure!(
                    value == expected[map.place(cell)],
                    "{}: fields differ at {cell}",
                    map.name
                );
            }
        }
        table.row(&map.name, [Seconds(theirs / GOALS as f64), Ratio(theirs / ours)]);
    }
    table.geometric_means();
    Ok(())
}
