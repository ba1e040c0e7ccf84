//! The ways between two steps: the fewest turns that any can have, and the best of up to two turns.
//!
//! A step is a cell and a heading. The first leads on from the start, and the second back from the goal,
//! as in the reversed move model.

use crate::geometry::{Cell, Heading, MAX_SIDE};
use crate::model::{MoveModel, State};

/// A straight line, an L, a Z or a U.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    /// Where the first run ends and the last begins.
    pub(super) bends: [Cell; 2],
    pub(super) steps: u32,
    pub(super) turns: u32,
}

/// Lower bounds on the steps and the turns of a way that begins and ends with two different `steps`.
#[inline(always)]
pub(super) fn least_measures(steps: [State; 2]) -> (u32, u32) {
    let [from, to] = steps.map(|step| step.cell.ahead(step.heading, 1));
    let (dx, dy) = (to.x as i32 - from.x as i32, to.y as i32 - from.y as i32);
    let [first, last] = [steps[0].heading, steps[1].heading.opposite()].map(|way| way as usize / 2);
    let turns = LEAST_TURNS[(dx.signum() + 1) as usize][(dy.signum() + 1) as usize][first][last];
    (dx.unsigned_abs() + dy.unsigned_abs() + 2, turns.into())
}

/// The fewest turns of a way that is no pattern. Their number is odd if the two steps are at right angles.
#[inline(always)]
pub(super) fn least_turns_beyond([first, last]: [State; 2]) -> u32 {
    4 - u32::from(first.heading.is_horizontal() != last.heading.is_horizontal())
}

/// By the signs of the way across and down, and by the first and the last heading in quarters from north.
/// A mover has to face each way in which it is to go.
static LEAST_TURNS: [[[[u8; 4]; 4]; 3]; 3] = {
    const fn turns(from: usize, to: usize) -> u8 {
        [0, 1, 2, 1][(from + 4 - to) % 4]
    }
    let (mut table, mut entry) = ([[[[0; 4]; 4]; 3]; 3], 0);
    while entry < 3 * 3 * 4 * 4 {
        let (across, down, first, last) = (entry / 48, entry / 16 % 3, entry / 4 % 4, entry % 4);
        let (a, b) = ([3, first, 1][across], [0, first, 2][down]);
        let one_order = turns(first, a) + turns(a, b) + turns(b, last);
        let other = turns(first, b) + turns(b, a) + turns(a, last);
        table[across][down][first][last] = if one_order < other { one_order } else { other };
        entry += 1;
    }
    table
};

/// The shortest pattern that begins and ends with these `steps`, and the lines that were looked at for it.
/// `models` are the move model and its reverse.
#[inline]
pub(super) fn shortest(
    models: &[MoveModel; 2],
    steps @ [first, last]: [State; 2],
) -> (Option<Pattern>, u32) {
    let (heading, moves) = (first.heading, &models[0]);
    let (dx, dy) =
        (last.cell.x as i32 - first.cell.x as i32, last.cell.y as i32 - first.cell.y as i32);
    let toward = |way: Heading| dx * way.offset().0 + dy * way.offset().1;
    let side = heading.rotated(if toward(heading.rotated(2)) > 0 { 2 } else { 6 });
    let (ahead, aside) = (toward(heading), toward(side) as u32);
    let room = |end: usize, most: i32| {
        models[end].room(steps[end].cell, steps[end].heading, most.max(0) as u32) as i32
    };
    // The lengths that the first run can have.
    let (lengths, turns) = match last.heading.opposite() {
        arrival if arrival == heading && aside == 0 => (ahead.max(1)..=room(0, ahead), 0),
        arrival if arrival == heading => {
            ((ahead - room(1, ahead - 1)).max(1)..=room(0, ahead - 1).min(ahead - 1), 2)
        }
        arrival if arrival == heading.opposite() => {
            let far = MAX_SIDE as i32;
            ((ahead + 1).max(1)..=room(0, far).min(ahead + room(1, far)), 2)
        }
        arrival if toward(arrival) > 0 => (ahead.max(1)..=room(0, ahead), 1),
        _ => return (None, 0),
    };
    let mut lines = 0;
    let pattern = lengths.into_iter().find_map(|length| {
        lines += 1;
        let bend = first.cell.ahead(heading, length);
        let bends = [bend, if turns == 2 { bend.ahead(side, aside as i32) } else { bend }];
        let may_turn = turns == 0 || bends.iter().all(|&bend| moves.allows_turns(bend));
        let steps = length as u32 + aside + ahead.abs_diff(length);
        (may_turn && moves.room(bend, side, aside) == aside).then_some(Pattern {
            bends,
            steps,
            turns,
        })
    });
    (pattern.filter(|_| turns == 2 || ahead > 0), lines)
}
