use std::io::Cursor;

use super::Picture;
use super::ground::{Ground, Rgb};
use super::marks::{GOAL_COLOR, START_COLOR};
use super::routes::route_color;
use super::scene::{LETTER, Primitive};
use crate::api::Grid;
use crate::geometry::{Cell, ErrorKind, Heading};
use crate::map::Shape;
use crate::model::{Objective, Query, Route, Wire};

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
fn unknown_space_has_a_colour_of_its_own_until_it_is_edited() {
    let mut grid: Grid = "B.##.".parse().unwrap();
    let mut unknown = grid.map.rows().blank().unwrap();
    unknown.set(0, 3, true);
    grid.map.unknown = Some(unknown);
    let field = grid.field(&Query::default()).unwrap();
    for picture in [Picture::new(&grid), Picture::new(&grid).field(&field)] {
        assert!(picture.svg().unwrap().contains(">unknown<"));
        assert_distinct(&[2, 3, 4].map(|x| Pixels::of(&picture).at(x, 0)));
    }
    grid.unblock(Cell::new(3, 0)).unwrap();
    let pixels = Pixels::of(&Picture::new(&grid));
    assert_eq!(pixels.at(3, 0), pixels.at(4, 0));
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

/// Three routes along the top row, which part one by one.
fn parting_routes(grid: &Grid) -> [Route; 3] {
    [9, 6, 3].map(|part| {
        let query = Query::new((0, 1), (grid.width() * part / 10, 8)).facing(Heading::East);
        grid.route(&query).unwrap().unwrap()
    })
}

#[test]
fn several_routes_stay_within_their_cells_and_are_shifted_only_where_they_share() {
    let mut random = fastrand::Rng::with_seed(2);
    for side in [12, 40, 500] {
        let grid = Grid::new(side, side).unwrap();
        let mut routes = Vec::from(parting_routes(&grid));
        for _ in 0..6 {
            let stops = [(); 3].map(|()| Cell::new(random.u32(..side), random.u32(..side)));
            let query = Query::new(stops[0], stops[1]).via([stops[2]]).diagonal(random.bool());
            routes.extend(grid.route(&query.reverse_cost(1.0)).unwrap());
        }
        let picture = routes.iter().fold(Picture::new(&grid), Picture::route);
        let scene = picture.scene(super::PNG_SIDE).unwrap();
        for shape in scene.routes(&picture.routes).unwrap() {
            let Primitive::Line { points, color, .. } = shape else { panic!("routes are lines") };
            let Some(own) = (0..routes.len()).find(|&at| route_color(at, routes.len()) == color)
            else {
                continue;
            };
            for point in points {
                let [x, y] = [0, 1].map(|axis| {
                    ((point[axis] - scene.corner[axis] as f32) / scene.cell_size()) as u32
                });
                let passes = |route: &Route| route.cells().any(|cell| cell == Cell::new(x, y));
                assert!(passes(&routes[own]), "route {own} is drawn on {x},{y} of {side}");
                if routes.iter().filter(|route| passes(route)).count() == 1 {
                    assert_eq!(point, scene.centre(Cell::new(x, y)));
                }
            }
        }
    }
}

#[test]
fn every_route_shows_on_a_shared_stretch_at_any_size() {
    for side in [12, 500] {
        let grid = Grid::new(side, 10).unwrap();
        let routes = parting_routes(&grid);
        let pixels = Pixels::of(&routes.iter().fold(Picture::new(&grid), Picture::route));
        let [left, top] = pixels.corner.map(|at| at as usize);
        let (pitch, shared) = (pixels.pitch as usize, side as usize * 3 / 10);
        let rows = pixels.colors.chunks(pixels.width).skip(top + pitch).take(pitch);
        let seen: Vec<_> = rows.flat_map(|row| &row[left..][..shared * pitch]).collect();
        assert!((0..3).all(|index| seen.contains(&&route_color(index, 3))), "{side}");
    }
}

#[test]
fn no_route_says_so_and_shades_what_the_start_can_reach_under_the_rules() {
    let grid: Grid = "A..#.\n...#B".parse().unwrap();
    let query = Query::default();
    let picture = Picture::new(&grid).no_route(&query).title("hall");
    let (svg, pixels) = (picture.svg().unwrap(), Pixels::of(&picture));
    assert!(svg.contains(">hall: no route<") && svg.contains("what the start can reach"));
    assert_distinct(&[2, 3, 4].map(|x| pixels.at(x, 0)));
    assert_eq!(pixels.at(2, 0), pixels.at(1, 1));

    let straight = Query::default().max_turns(0);
    let text = Picture::new(&grid).no_route(&straight).text();
    assert_eq!(text, "A ∘ ∘ ██·\n∘ · · ██B\nno route; ∘ is what the start can reach\n");
    let unmarked = Grid::new(2, 1).unwrap();
    assert_eq!(Picture::new(&unmarked).no_route(&query).text(), "· ·\nno route\n");
}

#[test]
fn no_route_shows_the_stops_and_shades_only_where_a_route_can_end() {
    let mut grid: Grid = "A..#.\n..B#.".parse().unwrap();
    let stop = Query::default().via([(4, 1)]);
    assert!(Picture::new(&grid).no_route(&stop).text().contains("██⓪"));
    assert!(Picture::new(&grid).no_route(&stop).svg().unwrap().contains(">stop<"));
    let straight = Query::default().goals([(2, 0)]).max_turns(0).end_facing(Heading::South);
    assert!(Picture::new(&grid).no_route(&straight).text().starts_with("A · B ██·\n∘ · ·"));
    grid.forbid_turns(Cell::new(1, 0)).unwrap();
    assert!(Picture::new(&grid).no_route(&stop).text().starts_with("A ×∘∘"));
}

#[test]
fn a_backward_run_shows_where_the_route_drives_forward_again() {
    let mut grid: Grid = "....A..B".parse().unwrap();
    (0..8).for_each(|x| grid.forbid_turns(Cell::new(x, 0)).unwrap());
    let query = Query::default().facing(Heading::East).via([(0, 0)]).reverse_cost(2.0);
    let route = grid.route(&query).unwrap().unwrap();
    assert_eq!(route.commands(), "B4 P F7");
    let pixels = Pixels::of(&Picture::new(&grid).route(&route));
    assert_eq!([pixels.at(2, 0), pixels.at(5, 0)], [[255; 3], route_color(0, 1)]);
}

#[test]
fn a_colour_bar_has_a_name_and_a_unit() {
    let mut grid: Grid = "A...B".parse().unwrap();
    grid.set_frame(0.5, [0.0; 3]).unwrap();
    let (to, from) = (Query::default(), Query::default().starts([(0, 0)]));
    let cases = [
        (to.clone(), 1.0, "cost to goal 0", "4 cells"),
        (from.clone().minimize(Objective::Length), 0.5, "length from start 0", "2 m"),
        (
            from.minimize(Objective::Turns).facing(Heading::North),
            1.0,
            "turns from start 0",
            "1 turn",
        ),
        (to.speed(8.0), 1.0, "time to goal 0", "0.5 s"),
    ];
    for (query, scale, name, high) in cases {
        let field = grid.field(&query).unwrap();
        let picture = Picture::new(&grid).frame(grid.frame().unwrap()).scale(scale);
        let svg = picture.field(&field).svg().unwrap();
        let bar = svg.split_once(&format!(">{name}<")).expect(name).1;
        assert!(bar.contains(&format!(">{high}<")), "{high}");
    }
}

#[test]
fn a_start_never_hides_a_goal() {
    let (grid, cell) = (Grid::new(400, 400).unwrap(), Cell::new(200, 200));
    for goal in [cell, Cell::new(201, 200)] {
        let route = grid.route(&Query::new(cell, goal)).unwrap().unwrap();
        let pixels = Pixels::of(&Picture::new(&grid).route(&route));
        let near: Vec<_> = (196..206).map(|x| pixels.at(x, 198)).collect();
        assert!(near.contains(&START_COLOR) && near.contains(&GOAL_COLOR), "{near:?}");
    }
    let both = [Cell::new(0, 0)];
    assert_eq!(Picture::new(&Grid::new(2, 1).unwrap()).markers(&both, &both).text(), "AB·\n");
}

#[test]
fn a_picture_does_not_grow_with_its_markers() {
    let grid = Grid::new(400, 400).unwrap();
    let cells: Vec<_> = grid.map.cells().collect();
    let picture = Picture::new(&grid).markers(&cells[..100 * 400], &cells[50 * 400..300 * 400]);
    assert!(picture.svg().unwrap().len() < 20_000);
    let pixels = Pixels::of(&picture);
    assert_distinct(&[20, 70, 200, 350].map(|y| pixels.at(9, y)));
}

#[test]
fn no_label_touches_the_edge() {
    for width in 400..420 {
        let grid = Grid::new(width, 60).unwrap();
        let scene = Picture::new(&grid).scene(super::PNG_SIDE).unwrap();
        for shape in &scene.shapes {
            let Primitive::Text { corner: [left, _], text } = shape else { continue };
            let right = left + text.len() as f32 * LETTER[0];
            assert!(*left >= 8.0 && right <= scene.width as f32 - 8.0, "{text} on {width}");
        }
    }
}

#[test]
fn a_thin_wall_survives_reduction() {
    let mut grid = Grid::new(100, 10).unwrap();
    grid.block_rectangle((55, 0), (55, 9));
    let ground = Ground::new(&Picture::new(&grid), 10).unwrap();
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
