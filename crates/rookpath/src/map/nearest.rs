//! The set cells of a plane that are nearest to some points in a straight line.
//!
//! For a few points, the rows around each are scanned. For many, this is the exact Euclidean feature
//! transform (Felzenszwalb and Huttenlocher, "Distance transforms of sampled functions", 2012), taken
//! only in the rows that hold a point: first each column's nearest cell, and then the lower envelope
//! of their distances along the row.

use super::plane::Plane;
use crate::geometry::{Budget, Cell, Result, memory};

/// For each of `points`, which are in reading order, the first in reading order of its nearest set
/// cells. It is empty if no cell is set.
pub(crate) fn nearest_to_each(
    plane: &Plane,
    points: &[Cell],
    budget: &mut Budget,
) -> Result<Vec<Cell>> {
    // Scanning goes on until it has done about as much work as the transform would be.
    let rows = points.len().min(plane.lines() as usize);
    let transform_work = rows * plane.len() as usize + 2 * plane.words().len();
    let scan_until = budget.spent() + transform_work as u64;
    let mut nearest = memory::with_capacity(points.len())?;
    for &point in points {
        if budget.spent() > scan_until {
            transform(plane, &points[nearest.len()..], &mut nearest, budget)?;
            break;
        }
        let Some(cell) = scan_around(plane, point, budget)? else { break };
        nearest.push(cell);
    }
    Ok(nearest)
}

/// All set cells at the least distance from any of `points`, both in reading order, and the square
/// of that distance.
pub(crate) fn nearest_to_any(
    plane: &Plane,
    points: &[Cell],
    budget: &mut Budget,
) -> Result<(Vec<Cell>, u64)> {
    let nearest = nearest_to_each(plane, points, budget)?;
    let distances = || points.iter().zip(&nearest).map(|(&p, &cell)| (p, p.squared_distance(cell)));
    let Some(least) = distances().map(|(_, distance)| distance).min() else {
        return Ok((Vec::new(), u64::MAX));
    };
    let (offsets, mut cells) = (offsets_at(least)?, Vec::new());
    for (point, _) in distances().filter(|&(_, distance)| distance == least) {
        budget.spend(offsets.len() as u64)?;
        for &(dx, dy) in &offsets {
            let cell = Cell::new(point.x.wrapping_add_signed(dx), point.y.wrapping_add_signed(dy));
            if cell.x < plane.len() && cell.y < plane.lines() && plane.has(cell) {
                memory::push(&mut cells, cell)?;
            }
        }
    }
    cells.sort_unstable_by_key(Cell::reading_order);
    cells.dedup();
    Ok((cells, least))
}

/// The offsets whose squared length is `squared`, some of them twice.
fn offsets_at(squared: u64) -> Result<Vec<(i32, i32)>> {
    let mut offsets = Vec::new();
    for dx in 0..=squared.isqrt() {
        let dy = (squared - dx * dx).isqrt();
        if dx * dx + dy * dy == squared {
            let (dx, dy) = (dx as i32, dy as i32);
            memory::reserve(&mut offsets, 4)?;
            offsets.extend([(dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy)]);
        }
    }
    Ok(offsets)
}

/// Sorts cells by their distance from `point`, and then in reading order.
fn rank(point: Cell, cell: Cell) -> (u64, (u32, u32)) {
    (point.squared_distance(cell), cell.reading_order())
}

/// Takes the rows by rising distance from `point`, until none can hold a nearer cell.
fn scan_around(plane: &Plane, point: Cell, budget: &mut Budget) -> Result<Option<Cell>> {
    let (px, py, lines) = (point.x as i32, point.y as i32, plane.lines() as i32);
    let mut best: Option<Cell> = None;
    for dy in 0..lines {
        if best.is_some_and(|best| (dy as u64).pow(2) > point.squared_distance(best)) {
            break;
        }
        for y in [py - dy, py + dy].into_iter().filter(|y| (0..lines).contains(y)) {
            budget.spend(plane.strips() as u64)?;
            let sides = [plane.previous_set(y, px), plane.next_set(y, px)].into_iter().flatten();
            let cells = sides.map(|x| Cell::new(x as u32, y as u32));
            best = cells.chain(best).min_by_key(|&cell| rank(point, cell));
        }
    }
    Ok(best)
}

/// Appends the nearest cell of each of `points`. Some cell is set.
fn transform(
    plane: &Plane,
    points: &[Cell],
    nearest: &mut Vec<Cell>,
    budget: &mut Budget,
) -> Result<()> {
    let (columns, width) = (plane.transposed()?, plane.len() as usize);
    // For each column, the rows of its set cells next above the current row and at or below it.
    let mut around = memory::filled(width, (None, Some(-1)))?;
    let mut envelope = memory::with_capacity(width)?;
    for row in points.chunk_by(|a, b| a.y == b.y) {
        budget.spend((width + row.len()) as u64)?;
        let y = row[0].y as i32;
        envelope.clear();
        for (x, (above, below)) in (0..).zip(&mut around) {
            if below.is_some_and(|below| below < y) {
                (*above, *below) = (columns.previous_set(x, y), columns.next_set(x, y));
            }
            if let Some(at) = [*above, *below].into_iter().flatten().min_by_key(|at| at.abs_diff(y))
            {
                add_to_envelope(&mut envelope, Cell::new(x as u32, at as u32), row[0].y);
            }
        }
        let mut rest = &envelope[..];
        for point in row {
            while rest.get(1).is_some_and(|next| next.from <= i64::from(point.x)) {
                rest = &rest[1..];
            }
            nearest.push(rest[0].cell);
        }
    }
    Ok(())
}

/// A piece of the lower envelope of a row: `cell` is the nearest from column `from` to the next piece.
struct Piece {
    cell: Cell,
    from: i64,
}

/// Adds a cell that lies to the right of all in the envelope of row `y`.
fn add_to_envelope(envelope: &mut Vec<Piece>, cell: Cell, y: u32) {
    let mut from = i64::MIN;
    while let Some(last) = envelope.last() {
        // From column x, the squared distances of the two differ by `gap - slope * x`.
        let [own, other] = [cell, last.cell].map(|at| Cell::new(0, y).squared_distance(at) as i64);
        let (gap, slope) = (own - other, 2 * i64::from(cell.x - last.cell.x));
        let wins_ties = cell.reading_order() < last.cell.reading_order();
        from = (gap - i64::from(wins_ties)).div_euclid(slope) + 1;
        if from > last.from {
            break;
        }
        envelope.pop();
    }
    envelope.push(Piece { cell, from });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scan_and_transform_agree_with_trying_every_cell() {
        let (mut random, budget) = (fastrand::Rng::with_seed(1), &mut Budget::new(None));
        for _ in 0..300 {
            let (width, height) = (random.u32(1..80), random.u32(1..20));
            let mut some = |one_in: u32| {
                let all = Cell::in_reading_order(width, height);
                let (one_in, last) = (random.u32(1..one_in), Cell::new(width - 1, height - 1));
                all.filter(|&cell| random.u32(..one_in) == 0 || cell == last).collect::<Vec<_>>()
            };
            let (set, mut points) = (some(300), some(40));
            points.retain(|point| !set.contains(point));
            let mut plane = Plane::new(height, width).unwrap();
            set.iter().for_each(|cell| plane.set(cell.y as i32, cell.x as i32, true));
            let gap = |a: &Cell, b: &Cell| a.x.abs_diff(b.x).pow(2) + a.y.abs_diff(b.y).pow(2);

            let first_nearest = |point| *set.iter().min_by_key(|cell| gap(cell, point)).unwrap();
            let expected: Vec<_> = points.iter().map(first_nearest).collect();
            let mut transformed = Vec::new();
            transform(&plane, &points, &mut transformed, budget).unwrap();
            assert_eq!(transformed, expected);
            assert_eq!(nearest_to_each(&plane, &points, budget).unwrap(), expected);

            let to_any = |cell: &Cell| points.iter().map(|point| gap(cell, point)).min();
            let Some(least) = set.iter().filter_map(to_any).min() else { continue };
            let all = set.iter().copied().filter(|cell| to_any(cell) == Some(least)).collect();
            assert_eq!(nearest_to_any(&plane, &points, budget).unwrap(), (all, least.into()));
        }
    }
}
