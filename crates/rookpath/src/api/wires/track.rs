//! The cells of a route, and how it uses each.

use std::ops::Range;

use crate::geometry::{Cell, Result, memory};
use crate::model::Route;

/// How a wire uses a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    Horizontal,
    Vertical,
    Bend,
}

impl Pass {
    /// The axes that it takes from other wires: 0 is the horizontal one.
    pub(super) fn axes(self) -> Range<usize> {
        match self {
            Self::Horizontal => 0..1,
            Self::Vertical => 1..2,
            Self::Bend => 0..2,
        }
    }
}

/// The cells between the start and the goal.
pub(super) fn passes(route: &Route) -> impl Iterator<Item = (Cell, Pass)> + '_ {
    let last = route.waypoints().len().saturating_sub(2);
    route.runs().enumerate().flat_map(move |(number, (first, heading, steps))| {
        let straight = if heading.is_horizontal() { Pass::Horizontal } else { Pass::Vertical };
        (1..steps + u32::from(number < last)).map(move |step| {
            (first.ahead(heading, step as i32), if step < steps { straight } else { Pass::Bend })
        })
    })
}

/// Whether the route comes back to its start, or leaves its goal.
fn passes_an_end(route: &Route) -> bool {
    let ends = [route.start(), route.end()];
    (route.steps() > 0 && ends[0] == ends[1]) || passes(route).any(|(cell, _)| ends.contains(&cell))
}

/// A cell that the route bends on and also uses a second time.
///
/// A route that has none, and does not [pass an end](passes_an_end), uses a cell twice only to cross itself:
/// a stretch that two runs share would end at a bend of one of them.
pub(super) fn bend_on_itself(route: &Route) -> Result<Option<Cell>> {
    let bends = &route.waypoints()[1..route.waypoints().len().max(2) - 1];
    let mut bends = memory::copied(bends)?;
    bends.sort_unstable_by_key(Cell::reading_order);
    let twice = bends.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
    let is_on_a_bend = |&(cell, pass): &(Cell, Pass)| pass != Pass::Bend && cell.is_among(&bends);
    Ok(twice.or_else(|| passes(route).find(is_on_a_bend).map(|(cell, _)| cell)))
}

/// Whether the route uses no cell twice, but to cross itself.
pub(super) fn is_simple(route: &Route) -> Result<bool> {
    Ok(!passes_an_end(route) && bend_on_itself(route)?.is_none())
}
