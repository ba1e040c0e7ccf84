//! The layout of a picture: shapes in pixels, whatever the file format.

use super::ground::{Ground, Rgb};
use super::rulers::Rulers;
use super::stops::SHAPES_PER_STAGE;
use super::wires::{SHAPES_PER_WIRE, WIRE_PITCH};
use super::{PNG_SIDE, Picture};
use crate::geometry::{Cell, Heading, Result, memory};
use crate::model::{Gear, Route, Status};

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
/// A route's line, three shapes at each end, and its line and words in the legend.
const SHAPES_PER_ROUTE: usize = 9;
/// A marker and its white rim.
const SHAPES_PER_MARKER: usize = 2;
/// Enough for the small allocations of a route's arrows and of its entry in the legend.
const BYTES_PER_ROUTE: usize = 1 << 10;
/// Likewise of a backward run's line, or of a stop's label.
const BYTES_PER_STAGE: usize = 64;

pub(super) enum Primitive {
    Rectangle { corner: Point, size: [f32; 2], color: Rgb },
    Disc { centre: Point, radius: f32, color: Rgb },
    Polygon { points: Vec<Point>, color: Rgb },
    Line { points: Vec<Point>, width: f32, color: Rgb },
    Text { corner: Point, text: String },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Start,
    Goal,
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
        let ground = Ground::new(picture.grid, picture.field, most_pixels)?;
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
        memory::ensure_room(picture.title.len())?;
        let mut title = String::with_capacity(picture.title.len());
        title.extend(picture.title.chars().map(printable));
        // With room for all shapes from the start, adding one cannot run out of memory.
        let stages: usize = picture.routes.iter().map(|route| route.listed_stages().len()).sum();
        let mut most_shapes = FIXED_SHAPES
            + SHAPES_PER_STAGE * stages
            + SHAPES_PER_ROUTE * picture.routes.len()
            + SHAPES_PER_WIRE * picture.layout.map_or(0, |layout| layout.ids.len())
            + SHAPES_PER_MARKER * (picture.starts.len() + picture.goals.len());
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
        let signs = scene.signs(&picture.grid.map)?;
        most_shapes += signs.len();
        memory::reserve(&mut scene.shapes, most_shapes)?;
        scene.shapes.extend(signs);
        memory::ensure_room(BYTES_PER_STAGE * stages)?;
        scene.add_routes(&picture.routes)?;
        memory::ensure_room(BYTES_PER_ROUTE * picture.routes.len() + BYTES_PER_STAGE * stages)?;
        scene.add_marks(picture);
        scene.add_stops(&picture.routes)?;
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

    fn add_routes(&mut self, routes: &[&Route]) -> Result<()> {
        let ([across, down], cell) = (self.map_size(), self.cell_size());
        let lone = (cell * 0.24).max(3.5 * self.zoom);
        // Several routes run side by side, as on a transit map, so that none hides another.
        let gap = ((cell * 0.7).max(12.0 * self.zoom) / routes.len() as f32).min(lone);
        for (index, route) in routes.iter().enumerate() {
            // A route that winds through a whole maze would paint it over at the usual width.
            let room = 0.1 * across * down / (route.length() as f32 * cell);
            let width = gap.max(2.0 * self.zoom).min(room.max(cell * 0.24).max(1.0));
            let shift = (index as f32 - (routes.len() - 1) as f32 / 2.0) * gap;
            let mut points: Vec<Point> = Vec::new();
            // Unequal shifts keep diagonal runs apart too.
            let shifted = |[x, y]: Point| [x + shift, y + shift * 0.8];
            for &waypoint in route.waypoints() {
                let point = shifted(self.centre(waypoint));
                let near = |last: &Point| (last[0] - point[0]).hypot(last[1] - point[1]) < 2.0;
                if self.ground.block == 1 || !points.last().is_some_and(near) {
                    memory::push(&mut points, point)?;
                }
            }
            self.shapes.push(Primitive::Line {
                points,
                width,
                color: route_color(index, routes.len()),
            });
            for (first, stage) in
                route.placed_stages().filter(|(_, stage)| stage.is_in(Gear::Backward))
            {
                self.hollow_out(
                    [first, stage.end(first)].map(|cell| shifted(self.centre(cell))),
                    width,
                );
            }
        }
        Ok(())
    }

    fn add_marks(&mut self, picture: &Picture) {
        let radius = (self.cell_size() * 0.42).max(8.0 * self.zoom);
        // Hundreds of markers at full size would hide the map.
        let crowded = picture.starts.len() + picture.goals.len() > 64;
        let small = if crowded { (self.cell_size() * 0.42).max(1.5) } else { radius };
        for (mark, cells) in [(Mark::Start, picture.starts), (Mark::Goal, picture.goals)] {
            for &cell in cells.iter().filter(|&&cell| picture.grid.terrain(cell).is_some()) {
                self.add_mark(mark, self.centre(cell), small, None);
            }
        }
        // One arrow cannot speak for routes that face different ways.
        let agreed = |end: fn(&Route) -> (Cell, Heading), (cell, heading)| {
            let mut ends = picture.routes.iter().map(|route| end(route));
            ends.all(|other| other.0 != cell || other.1 == heading).then_some(heading)
        };
        let first: fn(&Route) -> _ = |route| (route.start(), route.start_heading());
        let last: fn(&Route) -> _ = |route| (route.end(), route.end_heading());
        for route in &picture.routes {
            let [start, end] = [route.start(), route.end()].map(|cell| self.centre(cell));
            self.add_mark(Mark::Start, start, radius, agreed(first, first(route)));
            if route.status() == Status::Found {
                self.add_mark(Mark::Goal, end, radius, agreed(last, last(route)));
            } else {
                self.shapes.push(Primitive::Disc { centre: end, radius, color: route_color(0, 1) });
                self.add_arrow(end, radius, route.end_heading());
            }
        }
    }

    /// A start is a green disc and a goal a red square, so that colour is not the only difference.
    pub(super) fn add_mark(
        &mut self,
        mark: Mark,
        centre: Point,
        radius: f32,
        heading: Option<Heading>,
    ) {
        let color = if mark == Mark::Start { [18, 140, 70] } else { [208, 40, 50] };
        for (radius, color) in [(radius * 1.15, WHITE), (radius, color)] {
            let half = radius * 0.92;
            self.shapes.push(match mark {
                Mark::Start => Primitive::Disc { centre, radius, color },
                Mark::Goal => Primitive::Rectangle {
                    corner: centre.map(|at| at - half),
                    size: [2.0 * half; 2],
                    color,
                },
            });
        }
        if let Some(heading) = heading {
            self.add_arrow(centre, radius, heading);
        }
    }

    fn add_arrow(&mut self, centre: Point, radius: f32, heading: Heading) {
        let (dx, dy) = heading.offset();
        let size = radius / (dx as f32).hypot(dy as f32);
        let outline = [(0.72, 0.0), (-0.5, 0.52), (-0.2, 0.0), (-0.5, -0.52)];
        let points =
            outline.map(|(ahead, right)| moved(centre, heading, size * ahead, -size * right));
        self.shapes.push(Primitive::Polygon { points: points.to_vec(), color: WHITE });
    }
}

/// The point so far ahead of another, and so far to the left. On a diagonal, both are √2 times as long.
pub(super) fn moved([x, y]: Point, heading: Heading, ahead: f32, left: f32) -> Point {
    let (dx, dy) = heading.offset();
    [x + dx as f32 * ahead + dy as f32 * left, y + dy as f32 * ahead - dx as f32 * left]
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

pub(super) fn route_color(index: usize, count: usize) -> Rgb {
    const FEW: [Rgb; 6] = [
        [20, 110, 235],
        [240, 110, 0],
        [170, 60, 200],
        [0, 165, 150],
        [225, 50, 120],
        [120, 160, 0],
    ];
    if count <= FEW.len() {
        FEW[index]
    } else {
        colorous::TURBO
            .eval_continuous(0.08 + 0.87 * index as f64 / (count - 1) as f64)
            .into_array()
    }
}
