//! Mazes that are drawn as posts with thin walls between them, read a line at a time.
//!
//! ```text
//! o---o---o
//! | S | G |
//! o   o   o
//! |       |
//! o---o---o
//! ```

use std::io::Read;

use super::detect::is_remark;
use super::fault::{malformed, quoted, title_note};
use super::lines::{LONGEST, Lines};
use super::map::Map;
use super::options::MapFormat;
use super::source::{Source, decode_visible};
use super::symbols::{Meaning, Symbols};
use crate::api::Grid;
use crate::geometry::{
    Cell, Error, ErrorKind, Heading, MAX_SIDE, Message, Result, counted, limits, memory,
};

const POSTS: [char; 3] = ['o', 'O', '+'];
/// The bits of a cell in [`Maze::walls`].
const NORTH: u8 = 1;
const WEST: u8 = 2;
/// With room for an empty line after each, and for titles.
const MOST_LINES: u64 = 5 * MAX_SIDE;

/// An error, and the slice of the line that it is about.
type Fault<'a> = (Error, &'a str);

pub(super) fn read(source: Source<impl Read>) -> Result<Map> {
    let (mut lines, mut maze) = (Lines::new(source), None::<Maze>);
    let (mut title, mut after_empty_line) = (None, false);
    while lines.advance()? {
        let number = lines.number();
        if number > MOST_LINES || lines.current().len() >= LONGEST {
            let cause = format!("the maze is over the limit of {MAX_SIDE} cells a side");
            return Err(Error::new(ErrorKind::TooLarge, cause).on_line(number));
        }
        let text = decode_visible(lines.current())?;
        let line = text.trim_end();
        if maze.is_none() {
            maze = Maze::below(line);
        }
        match &mut maze {
            _ if line.is_empty() || is_remark(line.trim_start()) => {}
            Some(maze) => maze
                .add(line, after_empty_line)
                .map_err(|(error, part)| error.at(number, line, part))?,
            None => _ = title.get_or_insert_with(|| title_note(number, line)),
        }
        after_empty_line = line.is_empty();
    }
    let maze = maze
        .ok_or_else(|| malformed("no line is the top of a maze, such as o---o---o or +--+--+"))?;
    let mut map = maze.finish().map_err(|error| error.on_line(lines.number()))?;
    map.notes.splice(..0, title.map(Message::from));
    Ok(map)
}

#[derive(Default)]
struct Maze {
    /// The white space before each line.
    indent: usize,
    /// The characters from one post to the next.
    pitch: usize,
    width: usize,
    /// The rows of cells so far.
    height: usize,
    /// For each cell, and for a row below the last once its posts are read.
    walls: Vec<u8>,
    /// The gaps in the west and east sides of the outer wall.
    side_gaps: usize,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
}

impl Maze {
    /// The maze that `line` is the top of, if that begins with two posts.
    fn below(line: &str) -> Option<Self> {
        let top = line.trim_ascii_start();
        let between = top.strip_prefix(POSTS)?.split_once(POSTS)?.0;
        let (indent, pitch) = (line.len() - top.len(), between.len() + 1);
        let is_top = pitch > 1 && between.trim_matches(['-', ' ']).is_empty();
        is_top.then(|| Self { indent, pitch, width: top.len() / pitch, ..Self::default() })
    }

    fn expects_posts(&self) -> bool {
        self.walls.len() == self.width * self.height
    }

    fn add<'a>(&mut self, line: &'a str, after_empty_line: bool) -> Result<(), Fault<'a>> {
        let row = line.get(self.indent..).filter(|_| line[..self.indent].trim().is_empty());
        let row = row.ok_or_else(|| (malformed("this line begins left of the maze"), line))?;
        // Editors trim a row of cells that has no walls to nothing.
        if after_empty_line && !self.expects_posts() && row.starts_with(POSTS) {
            let is_closed = self.walls[self.width * self.height..].iter().all(|&it| it == NORTH);
            if is_closed && !row.contains(' ') {
                return Err((malformed("a second maze begins here; keep one in a file"), row));
            }
            self.add_cells(&row[..0])?;
        }
        if let Some((at, _)) = row.char_indices().nth(self.width * self.pitch + 1) {
            let cause = format!(
                "this line is wider than the top one, which has {}",
                counted(self.width, "cell")
            );
            return Err((malformed(cause), &row[at..]));
        }
        if self.expects_posts() { self.add_posts(row) } else { self.add_cells(row) }
    }

    fn add_posts<'a>(&mut self, row: &'a str) -> Result<(), Fault<'a>> {
        memory::reserve(&mut self.walls, self.width).map_err(|error| (error, row))?;
        let after_post = |text: &'a str| {
            let cause = "expected a post, o or +; remove the line if it is no part of the maze";
            text.strip_prefix(POSTS).ok_or_else(|| (malformed(cause), text))
        };
        let mut rest = after_post(row)?;
        for _ in 0..self.width {
            let span = rest.as_bytes().get(..self.pitch - 1);
            let is_all = |symbol| span.is_some_and(|span| span.iter().all(|&byte| byte == symbol));
            if !is_all(b'-') && !is_all(b' ') {
                let wall = "-".repeat((self.pitch - 1).min(8));
                let cause = format!("expected a wall, {wall}, or as many spaces, and then a post");
                return Err((malformed(cause), rest));
            }
            self.walls.push(if is_all(b'-') { NORTH } else { 0 });
            rest = after_post(&rest[self.pitch - 1..])?;
        }
        Ok(())
    }

    /// A line that ends early has no walls from there on.
    fn add_cells<'a>(&mut self, row: &'a str) -> Result<(), Fault<'a>> {
        let (y, symbols) = (self.height, Symbols::default());
        limits::check_size(self.width as u64, y as u64 + 1).map_err(|error| (error, row))?;
        (self.height, self.side_gaps) = (y + 1, self.side_gaps + 2);
        for (at, symbol) in row.char_indices().filter(|&(_, symbol)| symbol != ' ') {
            let (x, part) = (at / self.pitch, &row[at..at + symbol.len_utf8()]);
            let cell = Cell::new(x as u32, y as u32);
            match (at % self.pitch, symbol, symbols.get(symbol)) {
                (0, '|', _) if x == 0 || x == self.width => self.side_gaps -= 1,
                (0, '|', _) => self.walls[y * self.width + x] |= WEST,
                (0, ..) => {
                    let cause = format!(
                        "expected a wall, |, or a space below the post, not {}",
                        quoted(part)
                    );
                    return Err((malformed(cause), part));
                }
                (_, _, Some(Meaning::Start)) => {
                    memory::push(&mut self.starts, cell).map_err(|it| (it, part))?
                }
                (_, _, Some(Meaning::Goal)) => {
                    memory::push(&mut self.goals, cell).map_err(|it| (it, part))?
                }
                _ => {
                    let rule = "a maze's cell holds S, G or nothing";
                    let cause = format!("{rule}, not {}; put a space in its place", quoted(part));
                    return Err((malformed(cause), part));
                }
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Map> {
        if self.expects_posts() || self.height == 0 {
            return Err(malformed(
                "the maze is cut short: it must end with posts, below a row of cells",
            ));
        }
        let mut grid = Grid::new(self.width as u32, self.height as u32)?;
        let (cells, bottom) = self.walls.split_at(self.width * self.height);
        for (y, row) in (0..).zip(cells.chunks(self.width)) {
            for (x, walls) in (0..).zip(row) {
                for (bit, side) in [(NORTH, Heading::North), (WEST, Heading::West)] {
                    if walls & bit != 0 {
                        grid.add_thin_wall(Cell::new(x, y), side)?;
                    }
                }
            }
        }
        grid.set_markers(&self.starts, &self.goals)?;
        let mut map = Map::new(grid, MapFormat::Maze);
        let top_and_bottom = cells[..self.width].iter().chain(bottom);
        let gaps = self.side_gaps + top_and_bottom.filter(|&walls| walls & NORTH == 0).count();
        if gaps > 0 {
            let gaps = counted(gaps, "gap");
            let note = format!(
                "the outer wall has {gaps}, which no route leaves by; the file may be cut short"
            );
            map.notes.push(note.into());
        }
        Ok(map)
    }
}
