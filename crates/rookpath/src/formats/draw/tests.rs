use std::io::Cursor;

use super::Picture;
use super::ground::{Ground, Rgb};
use super::scene::route_color;
use crate::api::Grid;
use crate::geometry::{Cell, ErrorKind, Heading};
use crate::map::Shape;
use crate::model::{Query, Wire};

/// A PNG of `picture`, decoded.
struct Pixels {
    width: usize,
    colors: Vec<Rgb>,
    corner: [u32; 2],
    pitch: u32,
}

impl Pixels {
    fn of(picture: &Picture) -> Self {
        let file = Cursor::new(picture.png().unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut colors = vec![[0; 3]; reader.output_buffer_size().unwrap() / 3];
        let width = reader.next_frame(colors.as_flattened_mut()).unwrap().width as usize;
        let scene = picture.scene(super::PNG_SIDE).unwrap();
        Self { width, colors, corner: scene.corner, pitch: scene.pitch }
    }

    fn at(&self, x: u32, y: u32) -> Rgb {
        let [x, y] =
            [(x, 0), (y, 1)].map(|(at, axis)| self.corner[axis] + at * self.pitch + self.pitch / 2);
        self.colors[y as usize * self.width + x as usize]
    }
}

fn assert_distinct(colors: &[Rgb]) {
    for (index, one) in colors.iter().enumerate() {
        for other in &colors[..index] {
            let apart: u32 = one.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
            assert!(apart > 50, "{one:?} looks like {other:?}");
        }
    }
}

#[test]
fn walls_weights_margin_and_route_differ() {
    let mut grid = Grid::new(9, 5).unwrap().with_clearance(1.0, Shape::Disc).unwrap();
    grid.block(Cell::new(1, 3)).unwrap();
    grid.set_weight(Cell::new(2, 3), 9.0).unwrap();
    let route = grid.route(&Query::new(Cell::new(1, 1), Cell::new(7, 1))).unwrap().unwrap();
    let pixels = Pixels::of(&Picture::new(&grid).route(&route));
    assert_eq!(pixels.at(4, 1), route_color(0, 1));
    assert_distinct(&[(0, 0), (1, 3), (2, 3), (3, 3), (4, 1)].map(|(x, y)| pixels.at(x, y)));
}

#[test]
fn lanes_cells_without_turns_and_backward_runs_show_at_any_size() {
    for side in [12, 120] {
        let plain = Grid::new(side, side).unwrap();
        let query = Query::new((0, 0), (8, 4)).facing(Heading::West).end_facing(Heading::North);
        let route =
            plain.route(&query.turn_cost(9.0).reverse_cost(1.5).via([(8, 0)])).unwrap().unwrap();
        assert_eq!(route.commands(), "B8 P R B4");
        let edited = |edit: fn(&mut Grid, Cell) -> crate::Result<()>| {
            let mut grid = plain.clone();
            edit(&mut grid, Cell::new(5, 7)).unwrap();
            grid
        };
        let grids = [
            ("one way", edited(|grid, cell| grid.one_way(cell, Heading::East))),
            ("thin wall", edited(|grid, cell| grid.add_thin_wall(cell, Heading::East))),
            ("no turns", edited(Grid::forbid_turns)),
        ];
        let around = |grid: &Grid| {
            let pixels = Pixels::of(&Picture::new(grid));
            let [left, top] = [(5, 0), (7, 1)]
                .map(|(at, axis)| (pixels.corner[axis] + at * pixels.pitch) as usize);
            let rows = pixels.colors.chunks(pixels.width).skip(top).take(pixels.pitch as usize);
            rows.flat_map(|row| row[left..][..2 * pixels.pitch as usize].to_vec())
                .collect::<Vec<_>>()
        };
        for (name, grid) in &grids {
            assert!(Picture::new(grid).svg().unwrap().contains(name), "{name}");
            assert_ne!(around(grid), around(&plain), "{name}");
        }
        let picture = Picture::new(&plain).route(&route);
        assert!(
            ["backward", "stop", ">0<"].iter().all(|word| picture.svg().unwrap().contains(word))
        );
        assert_ne!(Pixels::of(&picture).at(4, 0), route_color(0, 1));
    }
}

#[test]
fn a_heat_map_tells_blocked_from_unreachable() {
    let grid: Grid = "B....#.".parse().unwrap();
    let field = grid.field(&Query::default()).unwrap();
    let pixels = Pixels::of(&Picture::new(&grid).field(&field).markers(&[], &[]));
    assert_distinct(&[0, 2, 4, 5, 6].map(|x| pixels.at(x, 0)));

    let other = Grid::new(2, 2).unwrap();
    assert_eq!(
        Picture::new(&other).field(&field).svg().unwrap_err().kind(),
        ErrorKind::InvalidValue
    );
}

#[test]
fn each_tradeoff_has_its_colour_and_its_line_in_the_legend() {
    let grid: Grid = "......\nA.###.\n#..##.\n##..#.\n###.B.".parse().unwrap();
    let routes = grid.tradeoffs(&Query::default()).unwrap();
    let picture = routes.iter().fold(Picture::new(&grid), Picture::route);
    let (svg, pixels) = (picture.svg().unwrap(), Pixels::of(&picture));
    assert!(svg.contains("3 turns, cost 11") && svg.contains("6 turns, cost 7"));
    assert!((0..2).all(|index| pixels.colors.contains(&route_color(index, 2))));
}

#[test]
fn a_thin_wall_survives_reduction() {
    let mut grid = Grid::new(100, 10).unwrap();
    grid.block_rectangle((55, 0), (55, 9));
    let ground = Ground::new(&grid, None, 10).unwrap();
    assert_distinct(&[4, 5].map(|x| ground.color(ground.tones[x])));
}

#[test]
fn the_svg_of_a_large_map_stays_small() {
    let mut random = fastrand::Rng::with_seed(1);
    let walls: Vec<_> = (0..500 * 500).map(|_| random.bool()).collect();
    let svg = Picture::new(&Grid::from_walls(500, 500, &walls).unwrap()).svg().unwrap();
    assert!(svg.len() < walls.len() / 3, "{} bytes", svg.len());
}

#[test]
fn grids_of_extreme_shapes_are_drawn() {
    for (width, height) in [(1, 1), (65_536, 1), (1, 65_536)] {
        let grid = Grid::new(width, height).unwrap();
        let query = Query::new(Cell::new(0, 0), Cell::new(width - 1, height - 1));
        let route = grid.route(&query).unwrap().unwrap();
        let picture = Picture::new(&grid).route(&route).title("a\u{0}\u{4e16}");
        assert!(
            !picture.svg().unwrap().contains(['\0']) && !picture.svg().unwrap().contains("NaN")
        );
        assert!(Pixels::of(&picture).colors.contains(&route_color(0, 1)));
    }
}

#[test]
fn text_shows_weights_margin_and_diagonals() {
    let weights = Grid::from_weights(5, 1, &[0.5, 1.0, 2.6, 40.0, 0.0]).unwrap();
    assert_eq!(Picture::new(&weights).text(), "_ · 3 ^ ██\n");
    let grid = Grid::new(5, 5).unwrap().with_clearance(1.0, Shape::Disc).unwrap();
    let query = Query::new(Cell::new(1, 1), Cell::new(3, 3)).diagonal(true);
    let route = grid.route(&query).unwrap().unwrap();
    let text = Picture::new(&grid).route(&route).text_within(5, 5).unwrap();
    assert_eq!(text, "░░░░░\n░A··░\n░·╲·░\n░··B░\n░░░░░\n");
}

#[test]
fn wires_lie_exactly_on_their_cells_and_hop_at_crossings() {
    let wires =
        [Wire::new((0, 2), (11, 2)), Wire::new((0, 3), (11, 3)), Wire::new((2, 0), (2, 11))];
    let grid = Grid::new(12, 12).unwrap();
    let layout = grid.wires(&wires, &Query::default().crossing_cost(0.0)).unwrap();
    let pixels = Pixels::of(&Picture::new(&grid).layout(&layout));
    let [upper, lower, down, floor] =
        [(9, 2), (9, 3), (2, 9), (9, 9)].map(|(x, y)| pixels.at(x, y));
    assert_distinct(&[upper, lower, down, floor]);
    assert_eq!([pixels.at(9, 1), pixels.at(9, 4), pixels.at(1, 9), pixels.at(3, 9)], [floor; 4]);
    assert_eq!([pixels.at(1, 2), pixels.at(3, 2), pixels.at(2, 2)], [upper, upper, down]);
    // Beside the crossing, the line has left the middle of its row.
    let [x, y] = pixels.corner.map(|at| (at + 2 * pixels.pitch + pixels.pitch / 2) as usize);
    assert_eq!(pixels.colors[y * pixels.width + x + pixels.pitch as usize / 5], floor);
}
