//! Mazes with thin walls.

use rookpath::read::{MapFormat, MapReader};
use rookpath::{Cell, Grid, Heading};

use crate::common::{assert_error, notes, read, saved};

pub const MAZE: &str = "\
o---o---o---o
|       | G |
o   o---o   o
| S |       |
o---o---o---o";

fn maze() -> Grid {
    let mut grid = Grid::new(3, 2).unwrap();
    for (cell, side) in [((1, 0), Heading::East), ((1, 0), Heading::South), ((0, 1), Heading::East)]
    {
        grid.add_thin_wall(cell.into(), side).unwrap();
    }
    grid.set_markers(&[Cell::new(0, 1)], &[Cell::new(2, 0)]).unwrap();
    grid
}

#[test]
fn one_maze_saved_in_every_way() {
    for text in [
        MAZE.to_owned(),
        MAZE.to_uppercase(),
        MAZE.to_lowercase(),
        MAZE.replace(" S ", "A  ").replace(" G ", "  B"),
        MAZE.replace('\n', "  \n\n"),
        MAZE.replace(' ', "\u{a0}"),
        format!("\n\t {}", MAZE.replace('\n', "\n\t ")),
        format!("Finale à Kansai\n# 3 by 2\n{MAZE}"),
        format!("```text\n{MAZE}\n```"),
    ] {
        for bytes in saved(&text) {
            let map = read(&bytes).unwrap_or_else(|error| panic!("{error} in {text:?}"));
            assert_eq!((map.grid(), map.format()), (&maze(), MapFormat::Maze), "{text:?}");
            assert_eq!(map.notes().len(), usize::from(text.starts_with('F')));
        }
    }
}

#[test]
fn random_walls_come_back_in_every_style() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let (width, height) = (random.u32(1..7), random.u32(1..7));
        let (post, wall) = random.choice([("o", "---"), ("+", "---"), ("+", "--")]).unwrap();
        let (gap, mut expected) = (" ".repeat(wall.len()), Grid::new(width, height).unwrap());
        let mut text = String::new();
        for y in 0..=height {
            let [mut posts, mut cells] = [post.to_owned(), String::new()];
            for x in 0..=width {
                let [north, west] = [random.bool(), random.bool()];
                if x < width {
                    posts.extend([if north { wall } else { &gap }, post]);
                }
                cells.extend([if west { "|" } else { " " }, &gap]);
                for (is_wall, side) in [(north, Heading::North), (west, Heading::West)] {
                    if is_wall && x < width && y < height {
                        expected.add_thin_wall(Cell::new(x, y), side).unwrap();
                    }
                }
            }
            text.extend([&posts[..], "\n", if y < height { cells.trim_end() } else { "" }, "\n"]);
        }
        let map = MapReader::new().format(MapFormat::Maze).parse(&text);
        let closed = [wall, post].concat().repeat(width as usize);
        if text.contains(&format!("{closed}\n\n{post}{closed}")) {
            assert_error(map, &["a second maze"]);
        } else {
            assert_eq!(map.map(|map| map.into_grid()), Ok(expected), "\n{text}");
        }
    }
}

#[test]
fn other_posts_and_named_ones_make_a_drawing() {
    let drawn = read(MAZE.replace('o', "+").as_bytes()).unwrap();
    assert_eq!((drawn.format(), drawn.grid().width()), (MapFormat::Text, 13));
    for reader in [MapReader::new().blocked("o"), MapReader::new().free("o")] {
        let map = reader.parse(MAZE).unwrap();
        assert_eq!((map.format(), map.grid().width()), (MapFormat::Text, 13));
        assert!(notes(&map).contains("read as a drawing"));
    }
}

#[test]
fn a_cut_maze_is_refused_or_gets_a_note() {
    for len in "o---o".len()..MAZE.len() {
        let is_told =
            read(&MAZE.as_bytes()[..len]).map_or(true, |map| notes(&map).contains("cut short"));
        assert!(is_told, "{len}");
    }
}

#[test]
fn faults_are_named_and_placed() {
    for (old, new, parts) in [
        ("o   o---o", "o   o-- o", &["line 3, column 6", "---"][..]),
        ("o   o---o", "o    ---o", &["line 3, column 5", "post"]),
        ("| S |  ", "| S  | ", &["line 4, column 6", "'|'"]),
        ("| S |", "| S #", &["line 4, column 5", "'#'"]),
        ("| S |", "| 7 |", &["line 4, column 3", "'7'"]),
        ("G |", "G |   |", &["line 2, column 14", "3 cells"]),
        ("| S |       |\n", "", &["line 4, column 1", "'o'"]),
    ] {
        assert_error(read(MAZE.replace(old, new).as_bytes()), parts);
    }
    assert_error(MapReader::new().format(MapFormat::Maze).parse("A.B"), &["top of a maze"]);
}

#[test]
fn a_second_maze_is_not_more_of_the_first() {
    assert_error(read(format!("{MAZE}\n\n{MAZE}").as_bytes()), &["line 7", "a second maze"]);
}
