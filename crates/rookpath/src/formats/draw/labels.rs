//! The labels of wires. Each lies on its wire, or touches it, where it hides the least.

use unicode_width::UnicodeWidthStr;

use super::ground::{Rgb, WALL};
use super::scene::{LETTER, Point, Primitive, Scene, WHITE, shortened};
use crate::geometry::{Cell, Result, memory};
use crate::model::{Layout, Route};

const MOST_LETTERS: usize = 24;
/// In pixels at a zoom of 1.
const SHORT_WIRE: f32 = 120.0;
/// About how many places along a wire are looked at.
const MOST_PLACES: usize = 64;
/// The side of the squares in which the picture is surveyed, in pixels at a zoom of 1.
const SQUARE: f32 = 4.0;
/// Where a label's centre may lie from a point of its wire, in halves of its size. The first is best.
const OFFSETS: [[f32; 2]; 5] = [[0.0, 0.0], [0.0, -1.0], [0.0, 1.0], [1.0, 0.0], [-1.0, 0.0]];

/// What a square of the picture shows.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    Nothing,
    Wall,
    Run {
        wire: u32,
    },
    /// A bend, a crossing or an end.
    Detail,
    Label,
}

struct Survey {
    squares: Vec<Content>,
    size: [usize; 2],
    side: f32,
}

impl Survey {
    /// The indices of the squares under a rectangle.
    fn under(&self, centre: Point, size: [f32; 2]) -> impl Iterator<Item = usize> + use<> {
        let [columns, rows] = [0, 1].map(|axis| {
            let at = |half: f32| ((centre[axis] + half * size[axis]) / self.side) as usize;
            at(-0.5)..(at(0.5) + 1).min(self.size[axis])
        });
        let across = self.size[0];
        rows.flat_map(move |row| columns.clone().map(move |column| row * across + column))
    }

    fn mark(&mut self, centre: Point, size: [f32; 2], content: Content) {
        for at in self.under(centre, size) {
            let is_shared = ![Content::Nothing, Content::Wall, content].contains(&self.squares[at]);
            let is_crossing = is_shared && content != Content::Label;
            self.squares[at] = if is_crossing { Content::Detail } else { content };
        }
    }

    /// How bad it is to cover a rectangle with the label of `own`.
    fn loss(&self, centre: Point, size: [f32; 2], own: u32) -> u32 {
        let loss = |at: usize| match self.squares[at] {
            Content::Nothing => 0,
            Content::Wall => 1,
            Content::Run { wire } => 8 * u32::from(wire != own),
            Content::Detail => 16,
            Content::Label => 64,
        };
        self.under(centre, size).map(loss).sum()
    }
}

impl Scene {
    /// Each wire has one of `colors`, and the marks at its ends are `end_size` wide. `hops` are the crossings.
    pub(super) fn add_labels(
        &mut self,
        layout: &Layout,
        colors: &[Rgb],
        hops: &[Point],
        end_size: f32,
    ) -> Result<()> {
        let mut survey = self.survey(layout, end_size)?;
        hops.iter().for_each(|&hop| survey.mark(hop, [self.cell_size() * 0.8; 2], Content::Detail));
        for (wire, route) in layout.routes.iter().enumerate() {
            memory::ensure_room(0)?;
            let label = (wire as u32, layout.ids[wire].as_str(), colors[wire]);
            if let Some(route) = route.as_ref().filter(|route| route.steps() > 0) {
                // A label on a short wire would hide too much of it, so that wire counts as another.
                let is_short = route.steps() as f32 * self.cell_size() < SHORT_WIRE * self.zoom;
                let (label, gap) =
                    if is_short { ((u32::MAX, label.1, label.2), end_size) } else { (label, 0.0) };
                self.add_label(&mut survey, label, &self.places(route), gap);
                continue;
            }
            for ends in layout.ends[wire].chunk_by(Cell::eq) {
                self.add_label(&mut survey, label, &[self.centre(ends[0])], end_size);
            }
        }
        Ok(())
    }

    fn survey(&self, layout: &Layout, end_size: f32) -> Result<Survey> {
        let side = SQUARE * self.zoom;
        let size = [self.width, self.height].map(|pixels| (pixels as f32 / side) as usize + 1);
        let ground = |at: usize| {
            let pixel = |axis: usize, square: usize| {
                ((square as f32 + 0.5) * side - self.corner[axis] as f32) / self.pitch as f32
            };
            let [x, y] = [pixel(0, at % size[0]), pixel(1, at / size[0])];
            let is_on_map = (0.0..self.ground.width as f32).contains(&x) && y >= 0.0;
            let tone = self.ground.tones.get(y as usize * self.ground.width as usize + x as usize);
            if is_on_map && tone == Some(&WALL) { Content::Wall } else { Content::Nothing }
        };
        let squares = memory::collected(size[0] * size[1], (0..size[0] * size[1]).map(ground))?;
        let mut survey = Survey { squares, size, side };
        for (wire, (route, ends)) in (0..).zip(layout.routes.iter().zip(&layout.ends)) {
            for pair in route.iter().flat_map(|route| route.waypoints().windows(2)) {
                let [from, to] = [pair[0], pair[1]].map(|cell| self.centre(cell));
                let middle = [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0);
                let size = [0, 1].map(|axis| (from[axis] - to[axis]).abs());
                survey.mark(middle, size, Content::Run { wire });
                survey.mark(to, [0.0; 2], Content::Detail);
            }
            ends.iter()
                .for_each(|&end| survey.mark(self.centre(end), [end_size; 2], Content::Detail));
        }
        Ok(survey)
    }

    /// Points along a route, from its middle outward.
    fn places(&self, route: &Route) -> Vec<Point> {
        let steps = route.steps() as usize;
        let halves = route.cells().zip(route.cells().skip(1)).enumerate();
        let mut halves: Vec<_> = halves.step_by(steps.div_ceil(MOST_PLACES)).collect();
        halves.sort_by_key(|&(step, _)| step.abs_diff(steps / 2));
        let between = |[from, to]: [Point; 2]| [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0);
        halves
            .iter()
            .map(|&(_, (from, to))| between([self.centre(from), self.centre(to)]))
            .collect()
    }

    /// Puts a label at the best of some `places`. Beside one, it leaves room for a mark of this size.
    fn add_label(
        &mut self,
        survey: &mut Survey,
        (wire, id, color): (u32, &str, Rgb),
        places: &[Point],
        mark_size: f32,
    ) {
        let (text, zoom) = (shortened(id, MOST_LETTERS), self.zoom);
        let size =
            [text.width().max(text.chars().count()) as f32 * LETTER[0] + 6.0, LETTER[1] - 2.0]
                .map(|it| it * zoom);
        let canvas = [self.width, self.height].map(|pixels| pixels as f32);
        let centres = OFFSETS.iter().flat_map(|offset| {
            places.iter().map(move |place| {
                [0, 1].map(|axis| {
                    let at = place[axis] + offset[axis] * (size[axis] + mark_size) / 2.0;
                    at.min(canvas[axis] - size[axis] / 2.0).max(size[axis] / 2.0)
                })
            })
        });
        let Some(centre) = centres.min_by_key(|&at| survey.loss(at, size, wire)) else { return };
        survey.mark(centre, size, Content::Label);
        let [x, y] = [0, 1].map(|axis| (centre[axis] - size[axis] / 2.0).round());
        let inner = size.map(|side| side - 2.0 * zoom);
        self.shapes.extend([
            Primitive::Rectangle { corner: [x, y], size, color },
            Primitive::Rectangle { corner: [x + zoom, y + zoom], size: inner, color: WHITE },
            Primitive::Text { corner: [x + 3.0 * zoom, y - zoom], text },
        ]);
    }
}
