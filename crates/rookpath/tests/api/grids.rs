//! Making, editing and measuring grids.

use fastrand::Rng;
use rookpath::{Cell, ErrorKind, Grid, Query, Shape, Terrain};

fn random_grid(random: &mut Rng) -> Grid {
    let (width, height, walls) = (random.u32(1..80), random.u32(1..24), random.f64().powi(4) / 2.0);
    let terrain = |_| if random.f64() < walls { Terrain::Blocked } else { Terrain::Free(1.0) };
    Grid::from_fn(width, height, terrain).unwrap()
}

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let width = grid.width();
    (0..grid.height()).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}

#[test]
fn clearance_follows_its_definition() {
    let mut random = Rng::with_seed(1);
    for _ in 0..200 {
        let grid = random_grid(&mut random);
        let radius =
            if random.bool() { f64::from(random.u8(..12)) / 2.0 } else { random.f64() * 9.0 };
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let walls: Vec<_> = (-1..=height)
            .flat_map(|y| (-1..=width).map(move |x| (x, y)))
            .filter(|&(x, y)| !grid.is_free(Cell::new(x as u32, y as u32)))
            .collect();
        for shape in [Shape::Disc, Shape::Square] {
            let fitted = grid.with_clearance(radius, shape).unwrap();
            for cell in cells(&grid) {
                let near = walls.iter().any(|&(x, y)| {
                    let offsets = [x - cell.x as i32, y - cell.y as i32];
                    let [dx, dy] = offsets.map(|d| (f64::from(d.abs()) - 0.5).max(0.0));
                    radius > if shape == Shape::Disc { dx.hypot(dy) } else { dx.max(dy) }
                });
                let expected = match grid.terrain(cell) {
                    Some(Terrain::Free(_)) if near => Some(Terrain::Margin),
                    other => other,
                };
                assert_eq!(fitted.terrain(cell), expected, "{cell} at {radius} as a {shape}");
            }
        }
    }
}

#[test]
fn a_radius_of_one_and_a_half_needs_a_door_of_three() {
    for (door, passes) in [(3, true), (2, false)] {
        let wall = |cell: Cell| cell.x == 5 && !(3..3 + door).contains(&cell.y);
        let terrain = |cell| if wall(cell) { Terrain::Blocked } else { Terrain::Free(1.0) };
        let grid = Grid::from_fn(11, 9, terrain).unwrap().with_clearance(1.5, Shape::Disc).unwrap();
        let route = grid.route(&Query::new(Cell::new(2, 2), Cell::new(8, 6))).unwrap();
        assert_eq!(route.is_some(), passes);
    }
}

#[test]
fn regions_are_counted_as_a_fill_counts_them() {
    let mut random = Rng::with_seed(2);
    for _ in 0..200 {
        let grid = random_grid(&mut random);
        let (mut rest, mut regions) = (grid.clone(), 0);
        for first in cells(&grid) {
            regions += u64::from(rest.is_free(first));
            let mut stack = vec![first];
            while let Some(cell @ Cell { x, y }) = stack.pop() {
                if rest.is_free(cell) {
                    rest.block(cell).unwrap();
                    let around =
                        [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
                    stack.extend(around.map(Cell::from));
                }
            }
        }
        assert_eq!((grid.count_regions().unwrap(), rest.free_count()), (regions, 0));
    }
}

#[test]
fn snap_takes_the_first_of_the_nearest_free_cells() {
    let mut random = Rng::with_seed(3);
    for _ in 0..300 {
        let terrain = |_| if random.u8(..30) == 0 { Terrain::Free(1.0) } else { Terrain::Blocked };
        let grid = Grid::from_fn(70, 9, terrain).unwrap();
        let (cell, radius) = (Cell::new(random.u32(..70), random.u32(..9)), random.u32(..6));
        let gap = |free: &Cell| free.x.abs_diff(cell.x).pow(2) + free.y.abs_diff(cell.y).pow(2);
        let expected = cells(&grid).filter(|&free| grid.is_free(free)).min_by_key(gap).unwrap();
        match grid.route(&Query::new(cell, cell).snap(radius.into())) {
            Ok(route) => {
                assert!(route.unwrap().start() == expected && gap(&expected) <= radius.pow(2))
            }
            Err(error) => assert!(
                matches!(error.kind(), ErrorKind::Blocked { nearest, .. } if nearest == Some(expected))
                    && gap(&expected) > radius.pow(2)
            ),
        }
    }
}

#[test]
fn weights_are_rounded_to_thousandths_and_never_to_zero() {
    let grid = Grid::from_weights(4, 1, &[1e-9, 2.0004, 2.0006, f64::NAN]).unwrap();
    let expected =
        [Terrain::Free(0.001), Terrain::Free(2.0), Terrain::Free(2.001), Terrain::Blocked];
    assert!(cells(&grid).map(|cell| grid.terrain(cell).unwrap()).eq(expected));
}

#[test]
fn undoing_edits_gives_the_grid_back() {
    let original = Grid::new(70, 3).unwrap();
    let (mut grid, cell) = (original.clone(), Cell::new(65, 1));
    grid.set_weight(cell, 4.0).unwrap();
    assert!(grid.is_weighted() && grid != original);
    grid.block(cell).unwrap();
    assert!(!grid.is_weighted() && grid.free_count() == 209);
    grid.unblock(cell).unwrap();
    assert_eq!(grid, original);
}

#[test]
fn sizes_and_weights_over_the_limits_are_refused() {
    let refusals = [
        (Grid::new(65_537, 1), "65536"),
        (Grid::new(65_536, 4097), "268435456"),
        (Grid::from_weights(1, 1, &[1e300]), "1000000"),
    ];
    for (result, limit) in refusals {
        let error = result.unwrap_err();
        assert!(
            error.kind() == ErrorKind::TooLarge && error.to_string().contains(limit),
            "{error}"
        );
    }
    assert_eq!(Grid::from_walls(2, 2, &[true]).unwrap_err().kind(), ErrorKind::InvalidValue);
}
