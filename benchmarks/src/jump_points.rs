//! Diagonals beside the jump point search of the `grid_pathfinding` crate, which ignores turns.
//!
//! It cuts corners, even between two walls, and has no switch for that. So its routes are mostly
//! shorter than ours, and only those that cut none can check our lengths.

use anyhow::{Context, Result, ensure};
use grid_pathfinding::{PathingGrid, waypoints_to_path};
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use rookpath::Cell;

use crate::Bench;
use crate::maps::{Map, cells};
use crate::routes::{EIGHT, library, prepared, time_pairs};
use crate::table::Figure::{self, Ratio, Seconds};

const PAIRS: usize = 200;
/// Equal lengths differ by less, when they are summed in another order.
const ROUNDING: f64 = 1e-6;

/// The peer's time and the ratios, unprepared and prepared; and its routes' length over ours.
pub fn figures(bench: &Bench, map: &Map) -> Result<([Figure; 3], f64)> {
    let (pairs, peer) = (map.pairs(2 * PAIRS, bench.options.seed), pathing_grid(map));
    let (theirs, waypoints) = time_pairs(&pairs, PAIRS, |(from, to)| {
        peer.get_waypoints_single_goal(point(from), point(to), false).context("no route")
    })?;
    let grid = prepared(map, &EIGHT)?;
    let (unprepared, answers) = library(&map.grid, &EIGHT, &pairs, PAIRS)?;
    let (prepared, prepared_answers) = library(&grid, &EIGHT, &pairs, PAIRS)?;
    ensure!(answers == prepared_answers, "preparing changed an answer");
    let (mut their_total, mut our_total) = (0.0, 0.0);
    for (path, (_, ours)) in waypoints.into_iter().map(waypoints_to_path).zip(answers) {
        let length = length(&path);
        let explained = length > ours - ROUNDING || cuts_a_corner(&peer, &path);
        ensure!(explained, "jump point search found a shorter route");
        their_total += length;
        our_total += ours;
    }
    let figures = [Seconds(theirs), Ratio(theirs / unprepared), Ratio(theirs / prepared)];
    Ok((figures, their_total / our_total))
}

/// The peer's map, with its jump points and regions. It keeps its search's memory between queries.
fn pathing_grid(map: &Map) -> PathingGrid {
    let (width, height) = (map.grid.width(), map.grid.height());
    let mut peer = PathingGrid::new(width as usize, height as usize, false);
    for cell in cells(&map.grid) {
        peer.grid.set_point(point(cell), !map.grid.is_free(cell));
    }
    // With this pruning it is up to ten times slower, and finds longer routes across noise.
    peer.improved_pruning = false;
    peer.initialize();
    peer.generate_components();
    peer
}

fn point(cell: Cell) -> Point {
    Point::new(cell.x as i32, cell.y as i32)
}

fn length(path: &[Point]) -> f64 {
    path.windows(2).map(|step| f64::from(step[0].manhattan_distance(&step[1])).sqrt()).sum()
}

fn cuts_a_corner(peer: &PathingGrid, path: &[Point]) -> bool {
    path.windows(2).any(|step| peer.get(step[0].x, step[1].y) || peer.get(step[1].x, step[0].y))
}
