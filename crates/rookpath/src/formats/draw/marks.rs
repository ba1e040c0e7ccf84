//! Starts and goals. A start is a green disc and a goal a red square, so that colour is not the only difference.

use super::Picture;
use super::ground::{GOAL, Ground, Rgb, START, START_AND_GOAL};
use super::routes::route_color;
use super::scene::{Point, Primitive, Scene, WHITE, moved};
use crate::geometry::{Cell, Heading, Result, memory};
use crate::model::Status;

pub(super) const START_COLOR: Rgb = [18, 140, 70];
pub(super) const GOAL_COLOR: Rgb = [208, 40, 50];
/// More markers than this are drawn small, lest they hide the map.
const MOST_AT_FULL_SIZE: usize = 64;
/// More than this are tones of the ground, so that a picture does not grow with their number.
const MOST_WITH_SHAPES: usize = 2000;
/// A mark's white rim, its body, its arrow and a goal's frame.
pub(super) const SHAPES_PER_MARK: usize = 4;
/// Half the side of a goal's square, as a part of the radius.
const HALF_SIDE: f32 = 0.92;

/// In the order in which they are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Goal,
    /// The end of a route that comes as close to a goal as it can.
    Closest,
    Start,
}

impl Picture<'_> {
    pub(super) fn markers_are_tones(&self) -> bool {
        self.starts.len() + self.goals.len() > MOST_WITH_SHAPES
    }

    /// The markers that are on the grid.
    fn placed_markers(&self) -> impl Iterator<Item = (Mark, Cell)> {
        let starts = self.starts.iter().map(|&cell| (Mark::Start, cell));
        let goals = self.goals.iter().map(|&cell| (Mark::Goal, cell));
        starts.chain(goals).filter(|&(_, cell)| self.grid.map.contains(cell))
    }

    /// At least the number of marks that get shapes.
    pub(super) fn most_marks(&self) -> usize {
        (self.starts.len() + self.goals.len()).min(MOST_WITH_SHAPES) + 2 * self.routes.len()
    }
}

impl Ground {
    pub(super) fn add_markers(&mut self, picture: &Picture) {
        for (mark, cell) in picture.placed_markers() {
            let tone = self.tone_mut(cell);
            *tone = match (mark, *tone) {
                (Mark::Start, _) => START,
                (_, START | START_AND_GOAL) => START_AND_GOAL,
                _ => GOAL,
            };
        }
    }
}

impl Scene {
    pub(super) fn add_marks(&mut self, picture: &Picture) -> Result<()> {
        let markers = picture.placed_markers().filter(|_| !picture.markers_are_tones());
        let ends = picture.routes.iter().flat_map(|route| {
            let end = if route.status() == Status::Found { Mark::Goal } else { Mark::Closest };
            [
                (Mark::Start, route.start(), Some(route.start_heading())),
                (end, route.end(), Some(route.end_heading())),
            ]
        });
        let mut marks = memory::with_capacity(picture.most_marks())?;
        marks.extend(markers.map(|(mark, cell)| (mark, cell, None)).chain(ends));
        marks.sort_unstable_by_key(|&(mark, cell, _)| (mark, cell.reading_order()));

        let fitting = self.cell_size() * 0.42;
        let is_crowded = picture.starts.len() + picture.goals.len() > MOST_AT_FULL_SIZE;
        let mut frames = memory::with_capacity(marks.len())?;
        for alike in marks.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (mark, centre) = (alike[0].0, self.centre(alike[0].1));
            let mut headings = alike.iter().filter_map(|&(.., heading)| heading);
            let first = headings.next();
            let is_small = is_crowded && first.is_none();
            let radius = fitting.max(if is_small { 1.5 } else { 8.0 * self.zoom });
            self.add_mark(mark, centre, radius);
            // One arrow cannot speak for routes that face different ways.
            if let Some(heading) = first.filter(|&first| headings.all(|other| other == first)) {
                self.shapes.push(arrow(centre, radius, heading));
            }
            frames.extend((mark == Mark::Goal).then(|| frame(centre, radius)));
        }
        // A goal's frame lies on top, where it shows round a start that covers the rest.
        self.shapes.extend(frames);
        Ok(())
    }

    pub(super) fn add_mark(&mut self, mark: Mark, centre: Point, radius: f32) {
        let color = match mark {
            Mark::Goal => GOAL_COLOR,
            Mark::Closest => route_color(0, 1),
            Mark::Start => START_COLOR,
        };
        self.shapes.extend([(radius * 1.15, WHITE), (radius, color)].map(|(radius, color)| {
            let half = radius * HALF_SIDE;
            let (corner, size) = (centre.map(|at| at - half), [2.0 * half; 2]);
            match mark {
                Mark::Goal => Primitive::Rectangle { corner, size, color },
                _ => Primitive::Disc { centre, radius, color },
            }
        }));
    }
}

fn frame([x, y]: Point, radius: f32) -> Primitive {
    let (width, corners) = (radius * 0.25, [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]);
    let half = radius * HALF_SIDE - width / 4.0;
    let points = corners.map(|[dx, dy]| [x + dx as f32 * half, y + dy as f32 * half]);
    Primitive::Line { points: points.to_vec(), width, color: GOAL_COLOR }
}

fn arrow(centre: Point, radius: f32, heading: Heading) -> Primitive {
    let (dx, dy) = heading.offset();
    let size = radius / (dx as f32).hypot(dy as f32);
    let outline = [(0.72, 0.0), (-0.5, 0.52), (-0.2, 0.0), (-0.5, -0.52)];
    let points = outline.map(|(ahead, right)| moved(centre, heading, size * ahead, -size * right));
    Primitive::Polygon { points: points.to_vec(), color: WHITE }
}
