//! What is left to a goal if nothing were in the way. It is exact on open ground, and so consistent.

use crate::grid::Cell;
use crate::heading::Heading;
use crate::query::rules::{Moves, Rules};

/// Up to this many goals are measured one by one, and more as the box around them.
const MOST_TARGETS: usize = 8;

/// A box by its left, right, top and bottom.
type Target = [i32; 4];

pub(crate) struct OpenGround {
    targets: [Target; MOST_TARGETS],
    count: usize,
    /// The fewest turns by [`sector`] and heading.
    turns: [[u8; 8]; 27],
}

impl OpenGround {
    /// `goals` is not empty.
    pub(crate) fn new(rules: &Rules, goals: &[Cell]) -> Self {
        let mut points =
            goals.iter().map(|goal| [goal.x, goal.x, goal.y, goal.y].map(|v| v as i32));
        let mut targets = [[0; 4]; MOST_TARGETS];
        let boxed = goals.len() > MOST_TARGETS;
        if boxed {
            let around = |a: Target, b: Target| {
                [a[0].min(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].max(b[3])]
            };
            targets[0] = points.reduce(around).unwrap_or_default();
        } else {
            targets.fill_with(|| points.next().unwrap_or_default());
        }
        // With diagonals, the way to a box's nearest point says nothing of the turns to its others.
        let turns =
            if boxed && rules.moves != Moves::Straight { [[0; 8]; 27] } else { turn_table(rules) };
        Self { targets, count: if boxed { 1 } else { goals.len() }, turns }
    }

    /// The steps and the turns left on four headings.
    #[inline(always)]
    pub(crate) fn straight(&self, cell: Cell, heading: Heading) -> (u32, u32) {
        let (steps, turns) = self.least(cell, |dx, dy| {
            let steps = dx.unsigned_abs() + dy.unsigned_abs();
            (steps.into(), self.turns[quadrant(dx, dy)][heading as usize])
        });
        (steps as u32, turns)
    }

    /// The length and the turns left on eight headings, given a straight and a diagonal step's length.
    #[inline(always)]
    pub(crate) fn diagonal(&self, cell: Cell, heading: Heading, lengths: [u32; 2]) -> (u64, u32) {
        self.least(cell, |dx, dy| {
            let (across, down) = (u64::from(dx.unsigned_abs()), u64::from(dy.unsigned_abs()));
            let length = across.abs_diff(down) * u64::from(lengths[0])
                + across.min(down) * u64::from(lengths[1]);
            (length, self.turns[sector(dx, dy)][heading as usize])
        })
    }

    #[inline(always)]
    fn least(&self, cell: Cell, measure: impl Fn(i32, i32) -> (u64, u8)) -> (u64, u32) {
        let (x, y) = (cell.x as i32, cell.y as i32);
        let (mut length, mut turns) = (u64::MAX, u8::MAX);
        for &[left, right, top, bottom] in &self.targets[..self.count] {
            let own = measure(x.max(left).min(right) - x, y.max(top).min(bottom) - y);
            (length, turns) = (length.min(own.0), turns.min(own.1));
        }
        (length, turns.into())
    }
}

#[inline(always)]
fn quadrant(dx: i32, dy: i32) -> usize {
    (dx.signum() * 3 + dy.signum() + 4) as usize
}

/// Tells apart the eight headings and the wedges between them.
#[inline(always)]
fn sector(dx: i32, dy: i32) -> usize {
    quadrant(dx, dy) + 9 * ((dx.abs() - dy.abs()).signum() + 1) as usize
}

/// To reach a point, the mover has to face both headings that flank the way to it, in some order.
fn turn_table(rules: &Rules) -> [[u8; 8]; 27] {
    let (moves, mut table) = (rules.moves, [[0; 8]; 27]);
    let to_end = Heading::ALL.map(|h| moves.turns(h, rules.end_facing.nearest_to(h)));
    let (notch, class): (_, fn(i32, i32) -> usize) =
        if moves == Moves::Straight { (2, quadrant) } else { (1, sector) };
    table[class(0, 0)] = to_end.map(|turns| turns as u8);
    for a in moves.headings().iter() {
        for b in [a, a.rotated(notch)] {
            let row = &mut table[class(a.offset().0 + b.offset().0, a.offset().1 + b.offset().1)];
            for heading in moves.headings().iter() {
                let via =
                    |first, last: Heading| moves.turns(heading, first) + to_end[last as usize];
                row[heading as usize] = (via(a, b).min(via(b, a)) + u32::from(a != b)) as u8;
            }
        }
    }
    table
}
