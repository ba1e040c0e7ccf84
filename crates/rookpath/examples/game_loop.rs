//! Two hundred units follow one flow while a door opens and closes. The searches run on a second
//! thread, so no frame waits for one.
//!
//! ```sh
//! cargo run --release --example game_loop
//! ```

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use rookpath::{Cell, Grid, Heading, Query, Router};

const SIDE: u32 = 256;
const DOOR: Cell = Cell::new(128, 100);
const GOAL: Cell = Cell::new(200, 100);
const FRAME: Duration = Duration::from_millis(2);
/// The door is open for most frames of every cycle. If it were shut as long, some units would
/// waver between the door and the way round.
const CYCLE: usize = 100;
const SHUTS_AT: usize = 70;

fn main() -> rookpath::Result<()> {
    let mut grid = Grid::new(SIDE, SIDE)?;
    grid.block_rectangle((DOOR.x.into(), 0), (DOOR.x.into(), 240));
    let mut units: Vec<(Cell, Option<Heading>)> = (0..200).map(|y| ((0, y).into(), None)).collect();

    // A flow keeps its grid, so each is made from a copy.
    let (edited, grids) = mpsc::channel::<Arc<Grid>>();
    let (searched, flows) = mpsc::channel();
    thread::spawn(move || {
        let (mut router, query) = (Router::new(), Query::default().goals([GOAL]).turn_cost(2.0));
        grids.iter().try_for_each(|grid| searched.send(router.flow(grid, &query)).ok())
    });

    let (mut flow, mut slowest) = (None, Duration::ZERO);
    let mut frame = 0;
    while units.iter().any(|&(cell, _)| cell != GOAL) {
        let began = Instant::now();
        let is_open = frame % CYCLE < SHUTS_AT;
        if is_open != grid.is_free(DOOR) {
            if is_open {
                grid.unblock(DOOR)?
            } else {
                grid.block(DOOR)?
            }
            edited.send(Arc::new(grid.clone())).expect("the thread outlives the loop");
        }
        flow = flows.try_iter().last().transpose()?.or(flow);
        for (cell, facing) in &mut units {
            let Some(flow) = &flow else { break };
            // The flow may be older than the door, so a step is checked against the grid as it is now.
            if let Some((next, heading)) = flow.next(*cell, *facing)?
                && grid.is_free(next)
            {
                (*cell, *facing) = (next, Some(heading));
            }
        }
        slowest = slowest.max(began.elapsed());
        thread::sleep(FRAME.saturating_sub(began.elapsed()));
        frame += 1;
    }
    println!("{} units arrived in {frame} frames; the slowest took {slowest:?}", units.len());
    Ok(())
}
