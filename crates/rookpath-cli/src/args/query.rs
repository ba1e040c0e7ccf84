//! The options of a query.

use clap::Args;
use rookpath::{Cell, Grid, Headings, Objective, Query};

use super::Builder;
use super::values::{Position, one_of, run_length};
use crate::Result;
use crate::site::Site;

const ENDS: &str = "Start and goal";
const OBJECTIVE: &str = "Objective";
const MOVES: &str = "Moves and their limits";

#[derive(Args)]
pub struct QueryArgs {
    /// A start: column and row from the top left, from 0. May repeat [default: the map's markers]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, help_heading = ENDS)]
    from: Vec<Position>,

    /// A goal. May repeat [default: the map's markers]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, help_heading = ENDS)]
    to: Vec<Position>,

    /// Start with one of these headings: N (up), E, S, W, NE, SE, SW, NW [default: any]
    #[arg(long, value_name = "H[,H...]", help_heading = ENDS)]
    facing: Option<Headings>,

    /// End with one of these headings [default: any]
    #[arg(long, value_name = "H[,H...]", help_heading = ENDS)]
    end_facing: Option<Headings>,

    /// Move a blocked start or goal to the nearest free cell, if that is at most R away
    #[arg(long, value_name = "R", allow_hyphen_values = true, help_heading = ENDS)]
    snap: Option<f64>,

    /// If no goal can be reached, get as near to one as possible
    #[arg(long, help_heading = ENDS)]
    closest: bool,

    /// What to minimise. Ties go to the fewest turns, or for turns to the least cost [default: cost]
    #[arg(long, value_name = "MEASURE", help_heading = OBJECTIVE)]
    #[arg(value_parser = one_of::<Objective, 3>(["cost", "turns", "length"]))]
    minimize: Option<Objective>,

    /// What each turn adds to the cost [default: 0]
    #[arg(long, value_name = "C", allow_hyphen_values = true, help_heading = OBJECTIVE)]
    turn_cost: Option<f64>,

    /// Allow eight headings, so that a turn is 45 degrees
    #[arg(long, help_heading = MOVES)]
    diagonal: bool,

    /// As --diagonal, and a diagonal step may brush one blocked cell
    #[arg(long, help_heading = MOVES)]
    cut_corners: bool,

    /// Take at most K turns
    #[arg(long, value_name = "K", allow_hyphen_values = true, help_heading = MOVES)]
    max_turns: Option<u32>,

    /// Every run has at least K steps, and the route neither begins nor ends with a bend
    #[arg(long, value_name = "K", allow_hyphen_values = true, help_heading = MOVES)]
    #[arg(value_parser = run_length)]
    min_run: Option<f64>,

    /// Every run has at most K steps
    #[arg(long, value_name = "K", allow_hyphen_values = true, help_heading = MOVES)]
    #[arg(value_parser = run_length)]
    max_run: Option<f64>,

    /// No bend is sharper than 45, 90, 135 or 180 degrees [default: 180, or 90 with --min-run]
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, help_heading = MOVES)]
    max_bend: Option<u32>,
}

/// A checked query, and what output needs to know about it.
pub struct Asked {
    pub query: Query,
    pub objective: Objective,
    /// As given; none means the map's markers.
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// In cells.
    pub snap: Option<f64>,
}

impl Asked {
    /// The starts and the goals, before any snapping.
    pub fn ends<'a>(&'a self, grid: &'a Grid) -> [&'a [Cell]; 2] {
        [(&self.starts, grid.starts()), (&self.goals, grid.goals())]
            .map(|(given, markers)| if given.is_empty() { markers } else { given })
    }
}

impl QueryArgs {
    pub fn on(&self, site: &Site) -> Result<Asked> {
        let units = site.units;
        let (starts, goals) = (site.cells("--from", &self.from)?, site.cells("--to", &self.to)?);
        let min_run = self.min_run.map(|run| units.in_steps("--min-run", run, f64::ceil));
        let max_run = self.max_run.map(|run| units.in_steps("--max-run", run, f64::floor));
        let snap = self.snap.map(|radius| units.in_cells(radius));
        let query = Query::default()
            .given((!starts.is_empty()).then_some(&starts), Query::starts)
            .given((!goals.is_empty()).then_some(&goals), Query::goals)
            .diagonal(self.diagonal)
            .cut_corners(self.cut_corners)
            .closest(self.closest)
            .given(self.facing, Query::facing)
            .given(self.end_facing, Query::end_facing)
            .given(snap, Query::snap)
            .given(self.minimize, Query::minimize)
            .given(self.turn_cost.map(|cost| units.in_cells(cost)), Query::turn_cost)
            .given(self.max_turns, Query::max_turns)
            .given(min_run.transpose()?, Query::min_run)
            .given(max_run.transpose()?, Query::max_run)
            .given(self.max_bend, Query::max_bend);
        query.check()?;
        Ok(Asked { query, objective: self.minimize.unwrap_or_default(), starts, goals, snap })
    }
}
