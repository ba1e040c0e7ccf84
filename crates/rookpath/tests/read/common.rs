//! One small grid, and the ways to save it.

use std::io::Read;

use rookpath::read::{Map, MapReader};
use rookpath::{Cell, Grid, Result, Terrain};

/// No two of its rotations and reflections are alike.
pub const HALL: [&str; 3] = ["#..#.", "..#..", "#...#"];

pub fn walls() -> Vec<bool> {
    HALL.concat().chars().map(|symbol| symbol == '#').collect()
}

pub fn hall() -> Grid {
    Grid::from_walls(5, 3, &walls()).unwrap()
}

/// The hall with these spellings of a free and a blocked cell.
pub fn spelled(free: &str, wall: &str, between_cells: &str, between_rows: &str) -> String {
    let cell = |symbol| if symbol == '#' { wall } else { free };
    let row = |row: &str| row.chars().map(cell).collect::<Vec<_>>().join(between_cells);
    HALL.map(row).join(between_rows)
}

pub fn read(bytes: &[u8]) -> Result<Map> {
    MapReader::new().read(bytes, "map")
}

/// Text with each kind of line end, in each encoding.
pub fn saved(text: &str) -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for end in ["\n", "\r\n", "\r"] {
        for tail in ["", "\n", "\n\n \n"] {
            let text = (text.to_owned() + tail).replace('\n', end);
            let marked = format!("\u{feff}{text}");
            if cfg!(feature = "encodings") {
                files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
                files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
                // Windows-1252 agrees with the first 256 code points where these tests use them.
                files.extend(
                    text.chars().map(|symbol| u8::try_from(symbol).ok()).collect::<Option<_>>(),
                );
            }
            files.extend([text.into_bytes(), marked.into_bytes()]);
        }
    }
    files
}

/// Gives one byte at a time, as a slow pipe may.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[track_caller]
pub fn assert_error<T>(result: Result<T>, parts: &[&str]) {
    let Err(error) = result else { panic!("no error, but expected {parts:?}") };
    let text = error.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "{text:?} lacks one of {parts:?}");
}

/// An empty folder for one test.
#[cfg(feature = "ros")]
pub fn folder(name: &str) -> std::path::PathBuf {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("read").join(name);
    let _ = std::fs::remove_dir_all(&path);
    std::fs::create_dir_all(&path).unwrap();
    path
}

/// The cells as `#`, `.`, `A`, `B` or a weight's last digit, with `/` between rows.
pub fn drawn(reader: MapReader, text: &str) -> String {
    let grid = reader.parse(text).unwrap_or_else(|error| panic!("{error} in {text:?}")).into_grid();
    let symbol = |cell| match grid.terrain(cell) {
        _ if grid.starts().contains(&cell) => 'A',
        _ if grid.goals().contains(&cell) => 'B',
        Some(Terrain::Free(1.0)) => '.',
        Some(Terrain::Free(weight)) => weight.to_string().pop().unwrap(),
        _ => '#',
    };
    let row = |y| (0..grid.width()).map(|x| symbol(Cell::new(x, y))).collect::<String>();
    (0..grid.height()).map(row).collect::<Vec<_>>().join("/")
}

/// A map's notes, a line for each.
pub fn notes(map: &Map) -> String {
    map.notes().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}
