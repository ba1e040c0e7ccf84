//! Copies of a grid that are fitted to a mover, and regions, against looking at every cell.

use fastrand::Rng;
use rookpath::Heading::{East, North, NorthEast, South};
use rookpath::{Cell, ErrorKind, Grid, Shape, Terrain};

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + Clone + use<> {
    let width = grid.width();
    (0..grid.height()).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}

/// With walls, weights, and often a clearance margin.
fn random_grid(random: &mut Rng) -> Grid {
    let (width, height, rarity) = (random.u32(1..70), random.u32(1..16), random.u32(2..200));
    let grid = Grid::from_fn(width, height, |_| match random.u32(..rarity) {
        0 => Terrain::Blocked,
        _ => Terrain::Free([1.0, 1.0, 0.25, 7.0][random.usize(..4)]),
    });
    grid.unwrap().with_clearance([0.0, 0.0, 1.2][random.usize(..3)], Shape::Disc).unwrap()
}

fn distance_to_wall(grid: &Grid, cell: Cell) -> f64 {
    let gap = |a: u32, b: u32| (f64::from(a.abs_diff(b)) - 0.5).max(0.0);
    let walls = cells(grid).filter(|&wall| grid.terrain(wall) == Some(Terrain::Blocked));
    let edge = cell.x.min(cell.y).min(grid.width() - 1 - cell.x).min(grid.height() - 1 - cell.y);
    let squared = walls.map(|wall| gap(wall.x, cell.x).powi(2) + gap(wall.y, cell.y).powi(2));
    squared.map(f64::sqrt).fold(f64::from(edge) + 0.5, f64::min)
}

#[test]
fn wall_cost_and_turn_clearance_go_by_the_nearest_wall() {
    let mut random = Rng::with_seed(1);
    for _ in 0..100 {
        let (grid, range) =
            (random_grid(&mut random), [0.5, 1.5, 2.0, 3.3, 40.0][random.usize(..5)]);
        let (weighted, narrow) =
            (grid.with_wall_cost(3.0, range).unwrap(), grid.with_turn_clearance(range).unwrap());
        for cell in cells(&grid) {
            let distance = distance_to_wall(&grid, cell);
            let expected = match grid.terrain(cell).unwrap() {
                Terrain::Free(weight) => {
                    let factor = 1.0 + 3.0 * (1.0 - distance / range).max(0.0);
                    Terrain::Free((weight * 1000.0 * factor).round() / 1000.0)
                }
                blocked => blocked,
            };
            assert_eq!(weighted.terrain(cell), Some(expected));
            assert_eq!(narrow.terrain(cell), grid.terrain(cell));
            assert_eq!(narrow.allows_turns(cell), distance >= range || !grid.is_free(cell));
        }
    }
}

#[test]
fn a_position_holds_the_worst_of_the_cells_under_the_mover() {
    let mut random = Rng::with_seed(2);
    for _ in 0..200 {
        let (grid, size) = (random_grid(&mut random), [1, 2, 3, 5, 7, 80][random.usize(..6)]);
        let rank = |terrain: &Terrain| match *terrain {
            Terrain::Free(weight) => weight,
            Terrain::Margin => f64::MAX,
            _ => f64::INFINITY,
        };
        let expected = Grid::from_fn(grid.width(), grid.height(), |Cell { x, y }| {
            let under = (y..y + size).flat_map(|y| (x..x + size).map(move |x| Cell::new(x, y)));
            let under = under.map(|cell| grid.terrain(cell).unwrap_or(Terrain::Blocked));
            under.max_by(|a, b| rank(a).total_cmp(&rank(b))).unwrap()
        });
        assert_eq!(grid.with_size(size), expected);
    }
    assert_eq!(Grid::new(3, 3).unwrap().with_size(u32::MAX).unwrap().free_count(), 0);
}

#[test]
fn a_size_and_closed_steps_refuse_each_other_in_either_order() {
    let (mut grid, cell) = (Grid::new(5, 5).unwrap(), Cell::new(1, 1));
    assert_eq!(
        grid.with_size(2).unwrap().one_way(cell, East).unwrap_err().kind(),
        ErrorKind::Conflict
    );
    grid.add_thin_wall(cell, East).unwrap();
    assert_eq!(grid.with_size(2).unwrap_err().kind(), ErrorKind::Conflict);
    assert_eq!(grid.with_size(1).unwrap(), grid);
}

#[test]
fn regions_are_joined_by_steps_that_are_open_either_way() {
    let mut random = Rng::with_seed(3);
    for _ in 0..200 {
        let (mut grid, walled) = (random_grid(&mut random), random.u32(1..5));
        for (cell, side) in cells(&grid).flat_map(|cell| [(cell, East), (cell, South)]) {
            match random.u32(..5) {
                chance if chance < walled => grid.add_thin_wall(cell, side).unwrap(),
                _ => grid.one_way(cell, side).unwrap(),
            }
        }
        let is_closed = |from: Cell, to: Cell| {
            let leads_there = |(dx, dy)| {
                Cell::new(from.x.wrapping_add_signed(dx), from.y.wrapping_add_signed(dy)) == to
            };
            grid.closed_exits(from).iter().any(|heading| leads_there(heading.offset()))
        };
        let (mut left, mut regions, mut closed): (Vec<_>, _, _) =
            (cells(&grid).filter(|&cell| grid.is_free(cell)).collect(), 0, 0);
        let are_neighbours = |a: Cell, b: Cell| a.x.abs_diff(b.x) + a.y.abs_diff(b.y) == 1;
        for &from in &left {
            closed +=
                left.iter().filter(|&&to| are_neighbours(from, to) && is_closed(from, to)).count();
        }
        while let Some(first) = left.pop() {
            let mut waiting = vec![first];
            while let Some(a) = waiting.pop() {
                let is_joined =
                    |b: &mut Cell| are_neighbours(a, *b) && !(is_closed(a, *b) && is_closed(*b, a));
                waiting.extend(left.extract_if(.., is_joined));
            }
            regions += 1;
        }
        assert_eq!(
            (grid.count_regions().unwrap(), grid.count_closed_steps()),
            (regions, closed as u64)
        );
    }
}

#[test]
fn restrictions_outlast_blocking_and_fitting() {
    let (mut grid, cell) = (Grid::new(9, 9).unwrap(), Cell::new(4, 4));
    grid.close_exits(cell, North).and(grid.forbid_turns(cell)).unwrap();
    let before = grid.clone();
    grid.block(cell).unwrap();
    assert_eq!((grid.count_closed_steps(), grid.count_no_turn_cells()), (0, 0));
    grid.unblock(cell).unwrap();
    assert!(grid == before && grid != Grid::new(9, 9).unwrap());
    let fitted = grid.with_clearance(1.0, Shape::Disc).unwrap().with_wall_cost(1.0, 2.0).unwrap();
    assert_eq!((fitted.closed_exits(cell), fitted.allows_turns(cell)), (North.into(), false));
}

#[test]
fn bad_changes_name_their_cause_and_change_nothing() {
    let (mut grid, cell) = (Grid::from_weights(2, 1, &[1.0, 600_000.0]).unwrap(), Cell::new(1, 0));
    let before = grid.clone();
    let errors = [
        (grid.one_way(cell, NorthEast), "NE is diagonal"),
        (grid.close_exits(cell, [rookpath::Heading::West, NorthEast]), "NE is diagonal"),
        (grid.forbid_turns(Cell::new(2, 0)), "2,0 is outside"),
        (grid.scale_weight(cell, 0.0), "positive"),
        (grid.scale_weight(cell, f64::NAN), "positive"),
        (grid.scale_weight(cell, 2.0), "over the limit of 1000000, at 1,0"),
        (grid.with_wall_cost(9.0, 2.0).map(drop), "over the limit of 1000000, at 1,0"),
        (grid.with_wall_cost(-1.0, 2.0).map(drop), "`wall_cost` must be from 0"),
        (grid.with_turn_clearance(f64::NAN).map(drop), "`turn_clearance` must be from 0"),
        (grid.with_size(0).map(drop), "`size` must be at least 1"),
    ];
    for (result, words) in errors {
        let text = result.unwrap_err().to_string();
        assert!(text.contains(words), "{text}");
    }
    assert_eq!(grid, before);
}
