//! Turn cost 3 beside the contraction hierarchy of the `fast_paths` crate.
//!
//! A best route with any heading at both ends has no U-turn, so opposite headings share a node. That
//! halves the graph over (cell, heading), and makes both the build and the routes faster.
//!
//! The build cannot be interrupted, so it runs in a child process, which ends when time is up.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use fast_paths::{InputGraph, Params};

use crate::maps::Map;
use crate::routes::{Baseline, TURN_COST, fully_prepared, prepared, time_pairs};
use crate::table::Figure::{self, Seconds, Text};
use crate::{Bench, timed};

const BUILD_LIMIT: Duration = Duration::from_secs(15);
const PAIRS: usize = 1000;
const AXES: usize = 2;
/// For the witness searches that update priorities. The default of 100 makes the build more than twice
/// as slow on open ground.
const SETTLED_FOR_PRIORITIES: usize = 1;
/// A weight is the cost times that of a step, plus the turns.
const STEP: usize = TURN_COST.prices.straight as usize;
const TURN: usize = TURN_COST.prices.turn as usize;

/// The peer's time to build, and its time for a route over ours, prepared and fully prepared.
pub fn figures(bench: &Bench, map: &Map) -> Result<[Figure; 3]> {
    let Some((build, peer)) = ask_child(bench, map)? else {
        let late = Text(format!("over {} s", BUILD_LIMIT.as_secs()));
        return Ok([late, Figure::BLANK, Figure::BLANK]);
    };
    let pairs = map.pairs(2 * PAIRS, bench.options.seed);
    let ratio = |grid| peer.ratio(&grid, &TURN_COST, &pairs);
    Ok([
        Seconds(build),
        ratio(prepared(map, &TURN_COST)?)?,
        ratio(fully_prepared(map, &TURN_COST)?)?,
    ])
}

/// What [`contract`] prints.
fn ask_child(bench: &Bench, map: &Map) -> Result<Option<(f64, Baseline)>> {
    let mut child = Command::new(env::current_exe()?);
    child.args(["--contract", &map.name, "--maps", &map.name]);
    child.args(["--seed", &bench.options.seed.to_string(), "--data"]).arg(&bench.options.data);
    let report = child.stderr(Stdio::inherit()).output()?;
    ensure!(report.status.success(), "{child:?} failed");
    let text = String::from_utf8(report.stdout)?;
    let [build, routes] = text.lines().collect::<Vec<_>>()[..] else { return Ok(None) };
    Ok(Some((build.parse()?, Baseline::from_text(routes)?)))
}

/// The child process. It prints a line each for the build's seconds and for its routes, or nothing if
/// the build runs out of time.
pub fn contract(map: &Map, seed: u64) -> Result<()> {
    let states = States::new(map);
    let (input, (sender, receiver)) = (states.graph(map), mpsc::channel());
    let params = Params {
        max_settled_nodes_neighbor_relevance: SETTLED_FOR_PRIORITIES,
        ..Params::default()
    };
    thread::spawn(move || {
        sender.send(timed(|| anyhow::Ok(fast_paths::prepare_with_params(&input, &params)))).ok();
    });
    let (build, graph) = match receiver.recv_timeout(BUILD_LIMIT) {
        Err(RecvTimeoutError::Timeout) => return Ok(()),
        outcome => outcome??,
    };
    let mut calculator = fast_paths::create_calculator(&graph);
    let any_heading =
        |cell| (0..AXES).map(|axis| (states.node(map.place(cell), axis), 0)).collect();
    let (seconds, answers) = time_pairs(&map.pairs(2 * PAIRS, seed), PAIRS, |(from, to)| {
        let (starts, goals) = (any_heading(from), any_heading(to));
        let path = calculator.calc_path_multiple_sources_and_targets(&graph, starts, goals);
        let weight = black_box(path).context("no route")?.get_weight();
        Ok(((weight % STEP) as u64, (weight / STEP) as f64))
    })?;
    println!("{build}\n{}", Baseline { seconds, answers }.to_text());
    Ok(())
}

/// A node for each axis of each free cell, numbered without gaps.
struct States {
    /// For each place of the map, the free cells before it.
    ranks: Vec<usize>,
}

impl States {
    fn new(map: &Map) -> Self {
        let (mut ranks, mut free) = (Vec::new(), 0);
        for &weight in &map.weights {
            ranks.push(free);
            free += usize::from(weight > 0);
        }
        Self { ranks }
    }

    fn node(&self, place: usize, axis: usize) -> usize {
        self.ranks[place] * AXES + axis
    }

    /// An edge is a step, or a turn on the spot.
    fn graph(&self, map: &Map) -> InputGraph {
        let mut graph = InputGraph::new();
        for place in (0..map.weights.len()).filter(|&place| map.weights[place] > 0) {
            graph.add_edge_bidir(self.node(place, 0), self.node(place, 1), TURN);
            for (axis, next) in [place + 1, place + map.stride].into_iter().enumerate() {
                if map.weights[next] > 0 {
                    graph.add_edge_bidir(self.node(place, axis), self.node(next, axis), STEP);
                }
            }
        }
        graph.freeze();
        graph
    }
}
