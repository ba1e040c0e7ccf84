//! Lowering the total: a wire and a few that are in its way are taken up together, and that wire is laid first.

use super::job::{Job, distinct};
use super::track::{Pass, passes};
use crate::geometry::Result;
use crate::model::Route;

const SEARCHES_PER_WIRE: usize = 4;
/// A few wires are quick to route, and get more searches each.
const LEAST_SEARCHES: usize = 120;
/// The most wires that give way to one. Larger groups gained no more for their searches.
const MOST_GIVING_WAY: usize = 3;

impl Job<'_, '_> {
    /// Goes over the wires until a round gains nothing, or the searches are used up.
    pub(super) fn reorder(&mut self) -> Result<()> {
        let most_searches = LEAST_SEARCHES.max(SEARCHES_PER_WIRE * self.ideals.len());
        self.searches = 0;
        for round in 0.. {
            let before = self.board.score();
            for wire in self.board.wires() {
                if self.searches >= most_searches {
                    return Ok(());
                }
                self.report("lowering the total", [self.searches, most_searches])?;
                let rivals = self.rivals(wire);
                // Each round takes the next few of them.
                let chosen = rivals.iter().cycle().skip(round * MOST_GIVING_WAY);
                let chosen: Vec<_> =
                    chosen.take(rivals.len().min(MOST_GIVING_WAY)).copied().collect();
                self.lay_before(wire, &chosen)?;
            }
            if self.board.score() == before {
                break;
            }
        }
        Ok(())
    }

    /// The wires that a laid `wire` crosses, and those that lie on its ideal route, if it could gain by them.
    fn rivals(&self, wire: usize) -> Vec<usize> {
        if self.board.route(wire).is_none() || self.is_ideal(wire) {
            return Vec::new();
        }
        let ideal = self.ideals[wire].iter();
        let on_ideal =
            ideal.flat_map(passes).flat_map(|(cell, _)| self.board.owners(cell, Pass::Bend));
        distinct(self.board.crossed(wire).chain(on_ideal).filter(|&other| other != wire))
    }

    /// Keeps the new routes if the layout is no worse, since a tie may open the way to a later gain.
    fn lay_before(&mut self, wire: usize, others: &[usize]) -> Result<()> {
        if others.is_empty() {
            return Ok(());
        }
        let before = self.board.score();
        let undo = self.lift(others.iter().copied().chain([wire]))?;
        self.lay_near(wire)?;
        // If it stays where it was, the others can gain only what they would one by one.
        let waypoints = |route: Option<_>| route.map(Route::waypoints);
        if waypoints(self.board.route(wire)) != waypoints(undo[&wire].as_ref()) {
            others.iter().try_for_each(|&other| self.lay_near(other).map(drop))?;
        }
        if self.board.score() > before { self.undo(undo) } else { Ok(()) }
    }
}
