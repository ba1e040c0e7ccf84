//! The distance from each free cell's centre to the nearest point of a blocked cell or of the outside,
//! and the changes that go by it. The clearance margin does not count as blocked.
//!
//! This is the exact Euclidean distance transform (Felzenszwalb and Huttenlocher, "Distance transforms of
//! sampled functions", 2012), a row at a time. Lengths are in half cells, which makes them whole.

use super::cell_map::CellMap;
use crate::geometry::{Cell, ErrorKind, Result, Setting, limits, memory, message};

/// A piece of the lower envelope of a row: the squared distance to the nearest wall point on one line
/// between two columns.
#[derive(Clone, Copy)]
struct Parabola {
    /// Where the line is, and the square of the way up or down it.
    at: i64,
    height: i64,
    /// Where it becomes the lowest.
    from: i64,
}

impl CellMap {
    /// A copy in which a cell at a distance d below `range` weighs 1 + `cost` × (1 − d / `range`) times
    /// as much.
    pub(crate) fn with_wall_cost(&self, cost: f64, range: f64) -> Result<Self> {
        let cost = limits::check_factor("wall_cost", cost, 0.0)?;
        let range = limits::check_amount("wall_range", range)?;
        let mut result = self.try_clone()?;
        self.for_each_nearer_than(range, |cell, distance| {
            result.scale_weight(cell, 1.0 + cost * (1.0 - distance / range)).map(drop)
        })
        .map_err(|error| match error.kind() {
            ErrorKind::TooLarge => error.after(message!["with this ", Setting("wall_cost"), ", "]),
            _ => error,
        })?;
        Ok(result)
    }

    /// A copy in which no mover may turn at a distance below `radius`.
    pub(crate) fn with_turn_clearance(&self, radius: f64) -> Result<Self> {
        let radius = limits::check_amount("turn_clearance", radius)?;
        let mut result = self.try_clone()?;
        self.for_each_nearer_than(radius, |cell, _| {
            result.set_allows_turns(cell, false).map(drop)
        })?;
        Ok(result)
    }

    /// Calls `found` with each free cell whose distance is below `radius`, and with that distance.
    fn for_each_nearer_than(
        &self,
        radius: f64,
        mut found: impl FnMut(Cell, f64) -> Result<()>,
    ) -> Result<()> {
        let mut no_wall = self.rows.try_clone()?;
        if let Some(margin) = &self.margin {
            no_wall.words_mut().iter_mut().zip(margin.words()).for_each(|(own, more)| *own |= more);
        }
        let (columns, width) = (no_wall.transposed()?, self.width as usize);
        // For each column, the rows of its walls next above the current row and at or below it.
        let mut walls = memory::filled(width, (-1, -1))?;
        let (mut heights, mut envelope) =
            (memory::zeroed(width)?, memory::with_capacity(width + 1)?);
        for y in 0..self.height as i32 {
            for (x, ((above, below), height)) in (0..).zip(walls.iter_mut().zip(&mut heights)) {
                if *below < y {
                    (*above, *below) = (*below, columns.next_clear(x, y));
                }
                *height = i64::from(2 * (y - *above).min(*below - y) - 1).max(0).pow(2);
            }
            fill_envelope(&mut envelope, &heights);
            let mut rest = &envelope[..];
            for (x, &own_column) in (0..).zip(&heights) {
                let (cell, centre) = (Cell::new(x, y as u32), 2 * i64::from(x) + 1);
                while rest.get(1).is_some_and(|next| next.from <= centre) {
                    rest = &rest[1..];
                }
                let in_halves = own_column.min((centre - rest[0].at).pow(2) + rest[0].height);
                let squared = in_halves as f64 / 4.0;
                if squared < radius * radius && self.open(cell) {
                    found(cell, squared.sqrt())?;
                }
            }
        }
        Ok(())
    }
}

/// `heights` has, for each column, the squared way up or down to a wall. Seen from another column, that
/// wall's nearest point lies on one of the two lines beside it.
fn fill_envelope(envelope: &mut Vec<Parabola>, heights: &[i64]) {
    let inner_lines = heights.windows(2).map(|pair| pair[0].min(pair[1]));
    envelope.clear();
    for (line, height) in (0..).zip([0].into_iter().chain(inner_lines).chain([0])) {
        let (at, mut from) = (2 * line, i64::MIN);
        while let Some(last) = envelope.last() {
            let gap = (at * at + height) - (last.at * last.at + last.height);
            from = gap.div_euclid(2 * (at - last.at)) + 1;
            if from > last.from {
                break;
            }
            envelope.pop();
        }
        envelope.push(Parabola { at, height, from });
    }
}
