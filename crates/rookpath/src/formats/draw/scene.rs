//! The layout of a picture: shapes in pixels, whatever the file format.

use super::ground::{Ground, Rgb};
use super::marks::SHAPES_PER_MARK;
use super::rulers::Rulers;
use super::stops::SHAPES_PER_STAGE;
use super::wires::{SHAPES_PER_WIRE, WIRE_PITCH};
use super::{PNG_SIDE, Picture};
use crate::geometry::{Cell, Heading, Result, memory};

pub(super) type Point = [f32; 2];

pub(super) const WHITE: Rgb = [255; 3];
pub(super) const INK: Rgb = [36, 41, 47];
pub(super) const FAINT: Rgb = [200, 205, 212];
/// A character's width and a line's height at a zoom of 1.
pub(super) const LETTER: [f32; 2] = [9.0, 20.0];
/// Cells of this many pixels or more have lines between them.
const RULED: u32 = 16;
/// Enough for the shapes of the title, the lines between cells, the rulers and the legend's keys.
const FIXED_SHAPES: usize = 512;
/// A route's line and words in the legend.
const SHAPES_PER_ROUTE: usize = 2;
/// Enough for the small allocations of a mark's arrow and frame, and of a route's entry in the legend.
const BYTES_PER_MARK: usize = 1 << 9;
/// Likewise of a stop's label.
const BYTES_PER_STAGE: usize = 64;

pub(super) enum Primitive {
    Rectangle { corner: Point, size: [f32; 2], color: Rgb },
    Disc { centre: Point, radius: f32, color: Rgb },
    Polygon { points: Vec<Point>, color: Rgb },
    Line { points: Vec<Point>, width: f32, color: Rgb },
    Text { corner: Point, text: String },
}

pub(super) struct Scene {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) title: String,
    pub(super) ground: Ground,
    /// Where the ground's top left corner is.
    pub(super) corner: [u32; 2],
    /// The side of one of the ground's pixels.
    pub(super) pitch: u32,
    /// How much text and marks are enlarged, since a large picture is viewed reduced.
    pub(super) zoom: f32,
    pub(super) shapes: Vec<Primitive>,
}

impl Scene {
    pub(super) fn new(picture: &Picture, most_pixels: u32) -> Result<Self> {
        let ground = Ground::new(picture, most_pixels)?;
        let side = ground.width.max(ground.height);
        let pitch = 800u32.div_ceil(side).min(56);
        let zoom = (side * pitch).div_ceil(1500);
        let pitch = picture.layout.map_or(pitch, |_| pitch.max(WIRE_PITCH.min(PNG_SIDE / side)));
        let (border, line) = (16 * zoom, LETTER[1] as u32 * zoom);
        let (map_width, map_height) = (ground.width * pitch, ground.height * pitch);
        // Cells with lines between them can be counted.
        let rulers = match pitch < RULED || picture.frame.is_some() {
            true => Rulers::new(picture, pitch as f32 / (ground.block * zoom) as f32),
            false => Rulers::default(),
        };
        let [beside, below] = rulers.room().map(|room| room * zoom);
        let width = (beside + map_width).max(360 * zoom) + 2 * border;
        let title = title(picture)?;
        // With room for all shapes from the start, adding one cannot run out of memory.
        let stages: usize = picture.routes.iter().map(|route| route.listed_stages().len()).sum();
        let stages = stages + picture.missed_stops().len();
        let mut most_shapes = FIXED_SHAPES
            + SHAPES_PER_STAGE * stages
            + SHAPES_PER_ROUTE * picture.routes.len()
            + SHAPES_PER_WIRE * picture.layout.map_or(0, |layout| layout.ids.len())
            + SHAPES_PER_MARK * picture.most_marks();
        let top = border + if title.is_empty() { 0 } else { line + border / 2 };
        let mut scene = Self {
            width,
            height: top + map_height + below + border,
            title,
            ground,
            corner: [(width + beside - map_width) / 2, top],
            pitch,
            zoom: zoom as f32,
            shapes: memory::with_capacity(most_shapes)?,
        };
        scene.add_title();
        scene.add_rules();
        scene.add_rulers(rulers);
        let own = [scene.signs(&picture.grid.map)?, scene.routes(&picture.routes)?];
        most_shapes += own.iter().map(Vec::len).sum::<usize>();
        memory::reserve(&mut scene.shapes, most_shapes)?;
        scene.shapes.extend(own.into_iter().flatten());
        memory::ensure_room(BYTES_PER_MARK * picture.most_marks() + BYTES_PER_STAGE * stages)?;
        scene.add_marks(picture)?;
        scene.add_stops(picture)?;
        picture.layout.map(|layout| scene.add_wires(layout, &picture.grid.map)).transpose()?;
        scene.add_legend(picture);
        debug_assert!(scene.shapes.len() <= most_shapes);
        Ok(scene)
    }

    pub(super) fn border(&self) -> f32 {
        16.0 * self.zoom
    }

    pub(super) fn cell_size(&self) -> f32 {
        self.pitch as f32 / self.ground.block as f32
    }

    pub(super) fn map_size(&self) -> [f32; 2] {
        [self.ground.width, self.ground.height].map(|pixels| (pixels * self.pitch) as f32)
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        let along = |corner: u32, at: u32| corner as f32 + (at as f32 + 0.5) * self.cell_size();
        [along(self.corner[0], cell.x), along(self.corner[1], cell.y)]
    }

    fn add_title(&mut self) {
        let room = ((self.width as f32 - 2.0 * self.border()) / (LETTER[0] * self.zoom)) as usize;
        if !self.title.is_empty() {
            let text = shortened(&self.title, room);
            self.shapes.push(Primitive::Text { corner: [self.border(); 2], text });
        }
    }

    /// A frame round the map, and lines between the cells if they are large.
    fn add_rules(&mut self) {
        let ([left, top], [width, height]) = (self.corner.map(|at| at as f32), self.map_size());
        let (across, down) = (self.ground.width, self.ground.height);
        let apart = |count: u32| if self.pitch >= RULED { 1 } else { count as usize };
        let at = |index: u32| (index * self.pitch) as f32;
        let columns =
            (0..=across).step_by(apart(across)).map(|x| ([left + at(x), top], [1.0, height]));
        let rows =
            (0..=down).step_by(apart(down)).map(|y| ([left, top + at(y)], [width + 1.0, 1.0]));
        let rules = columns.chain(rows);
        let rules: Vec<_> = rules
            .map(|(corner, size)| Primitive::Rectangle { corner, size, color: FAINT })
            .collect();
        self.shapes.extend(rules);
    }
}

/// The point so far ahead of another, and so far to the left. On a diagonal, both are √2 times as long.
pub(super) fn moved([x, y]: Point, heading: Heading, ahead: f32, left: f32) -> Point {
    let (dx, dy) = heading.offset();
    [x + dx as f32 * ahead + dy as f32 * left, y + dy as f32 * ahead - dx as f32 * left]
}

/// The line above the map.
fn title(picture: &Picture) -> Result<String> {
    let verdict = match (picture.unanswered, picture.title) {
        (None, _) => "",
        (Some(_), "") => "no route",
        (Some(_), _) => ": no route",
    };
    memory::ensure_room(picture.title.len() + verdict.len())?;
    let mut title = String::with_capacity(picture.title.len() + verdict.len());
    title.extend(picture.title.chars().map(printable).chain(verdict.chars()));
    Ok(title)
}

/// A letter of a user's text that any picture can hold.
fn printable(letter: char) -> char {
    if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') { '?' } else { letter }
}

/// A user's text in so many letters at most. It loses its middle, since names often differ at their ends.
pub(super) fn shortened(text: &str, room: usize) -> String {
    const DOTS: &str = "...";
    let (letters, count) = (text.chars().map(printable), text.chars().count());
    if count <= room {
        return letters.collect();
    }
    let tail = (room - DOTS.len()) / 2;
    let head = letters.clone().take(room - DOTS.len() - tail);
    head.chain(DOTS.chars()).chain(letters.skip(count - tail)).collect()
}
