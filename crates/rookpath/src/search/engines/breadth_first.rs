//! Breadth-first search: the fewest steps to every cell on four headings (Lee, "An algorithm for path
//! connections and its applications", 1961).

use crate::geometry::{Budget, Cell, Result, memory};
use crate::map::{CellMap, Counts, MapTraits, bits};
use crate::model::{Neighbourhood, Objective, Rules};

/// The cells of a frontier that are expanded between two looks at the budget.
const CELLS_PER_PAYMENT: usize = 4096;
const NEIGHBOURS: usize = 4;

/// Whether the fewest steps are the first measure, in either direction.
pub(crate) fn supports(rules: &Rules, traits: MapTraits) -> bool {
    // Turns are free here, so the headings at the ends change nothing, and reversing saves nothing.
    let Rules {
        objective,
        weights,
        turn_cost,
        facing: _,
        end_facing: _,
        neighbourhood,
        max_turns,
        run_limits,
        reverse_cost: _,
        turns_anywhere: _,
    } = *rules;
    let MapTraits { weighted, closed_steps, no_turn_cells } = traits;
    objective != Objective::Turns
        && !(weights && weighted)
        && !(closed_steps || no_turn_cells)
        && turn_cost == 0
        && neighbourhood == Neighbourhood::Straight
        && max_turns.is_none()
        && run_limits.is_none()
}

pub(crate) fn count_steps(map: &CellMap, sources: &[Cell], budget: &mut Budget) -> Result<Counts> {
    let mut counts = Counts::in_rows(map)?;
    let mut unseen = free_cells(map, &counts, budget)?;
    let places = sources.iter().map(|&source| counts.place(source) as u32);
    let (mut frontier, mut next) = (memory::collected(sources.len(), places)?, Vec::new());
    frontier.iter().for_each(|&place| unseen[place as usize] = 0);
    let (mut len, mut raw, stride) = (frontier.len(), 1, counts.down);
    while len > 0 {
        if next.len() < NEIGHBOURS * len {
            next = memory::zeroed(2 * NEIGHBOURS * len)?;
        }
        let mut found = 0;
        for places in frontier[..len].chunks(CELLS_PER_PAYMENT) {
            budget.spend(places.len().div_ceil(2) as u64)?;
            found +=
                expand(places, (stride, raw), &mut counts.raw, &mut unseen, &mut next[found..]);
        }
        std::mem::swap(&mut frontier, &mut next);
        (len, raw) = (found, raw + 1);
    }
    Ok(counts)
}

/// Stores `raw` at each of `places`, and moves their unseen neighbours to `next`. Returns how many
/// those are.
#[inline(never)]
fn expand(
    places: &[u32],
    (stride, raw): (usize, u32),
    counts: &mut [u32],
    unseen: &mut [u8],
    next: &mut [u32],
) -> usize {
    let mut found = 0;
    for &place in places {
        let place = place as usize;
        counts[place] = raw;
        let neighbours = [place - stride, place - 1, place + 1, place + stride];
        // All four are read before any is queued, since a read may have to wait for the address of
        // an earlier write.
        let are_new = neighbours.map(|neighbour| std::mem::take(&mut unseen[neighbour]));
        // Every neighbour is written and only the unseen are kept, which needs no branch.
        for (neighbour, is_new) in neighbours.into_iter().zip(are_new) {
            next[found] = neighbour as u32;
            found += usize::from(is_new);
        }
    }
    found
}

/// A byte for each slot of `counts`, which is 1 for a free cell.
fn free_cells(map: &CellMap, counts: &Counts, budget: &mut Budget) -> Result<Vec<u8>> {
    let mut free: Vec<u8> = memory::zeroed(counts.raw.len())?;
    for y in 0..map.height() {
        budget.spend(4 * map.rows().strips() as u64)?;
        let row = &mut free[counts.place(Cell::new(0, y))..][..map.width() as usize];
        for (strip, cells) in (0..).zip(row.chunks_mut(64)) {
            match map.rows().word(y as i32, strip) {
                u64::MAX => cells.fill(1),
                word => bits(word).for_each(|bit| cells[bit as usize] = 1),
            }
        }
    }
    Ok(free)
}
