//! The lines of routes. Each runs through the centres of its cells, except along steps that it shares.
//!
//! There the routes lie side by side within the cells, as on a transit map. Where the cells are too small for
//! that, they take turns on the middle line, in stripes.

use super::ground::Rgb;
use super::scene::{Point, Primitive, Scene, WHITE, moved};
use crate::geometry::{Cell, Heading, Result, memory};
use crate::model::{Gear, Route, Stage};

/// The part of a cell's width that the routes through it may fill.
const TRACK: f32 = 0.8;
/// The thinnest line whose colour can be told, in pixels at a zoom of 1.
const THINNEST: f32 = 2.0;
/// The least length of a stripe, likewise.
const STRIPE: f32 = 8.0;
/// The part of a backward run's line that is left white.
const HOLLOW: f32 = 0.45;
/// Enough for the allocation of a short line.
const BYTES_PER_LINE: usize = 64;

/// A step of a route.
#[derive(Clone, Copy)]
struct Step {
    from: Cell,
    direction: Heading,
    gear: Gear,
}

/// Two neighbouring cells, in reading order.
type Edge = [(u32, u32); 2];

impl Step {
    fn to(self) -> Cell {
        self.from.ahead(self.direction, 1)
    }

    fn edge(self) -> Edge {
        let [from, to] = [self.from, self.to()].map(|cell| cell.reading_order());
        [from.min(to), from.max(to)]
    }
}

fn steps(route: &Route) -> impl Iterator<Item = Step> {
    let runs = route.placed_stages().filter_map(|(first, stage)| match stage {
        Stage::Run(run) => Some((first, run)),
        Stage::Stop { .. } => None,
    });
    runs.flat_map(|(first, run)| {
        let (direction, gear) = (run.direction, run.gear);
        (0..run.steps as i32).map(move |at| Step {
            from: first.ahead(direction, at),
            direction,
            gear,
        })
    })
}

/// Which routes take each edge, and which way.
struct Traffic(Vec<(Edge, usize, Heading)>);

impl Traffic {
    fn of(routes: &[&Route]) -> Result<Self> {
        let mut uses = Vec::new();
        for (index, route) in routes.iter().enumerate().filter(|_| routes.len() > 1) {
            steps(route).try_for_each(|step| {
                memory::push(&mut uses, (step.edge(), index, step.direction))
            })?;
        }
        uses.sort_unstable_by_key(|&(edge, route, _)| (edge, route));
        uses.dedup_by_key(|&mut (edge, route, _)| (edge, route));
        Ok(Self(uses))
    }

    /// A route's rank among those that take `step`, their number, and the way that the first of them goes.
    fn sharing(&self, route: usize, step: Step) -> (usize, usize, Heading) {
        let before =
            |rank| self.0.partition_point(|&(edge, by, _)| (edge, by) < (step.edge(), rank));
        let (first, end) = (before(0), before(usize::MAX));
        match end - first {
            0 | 1 => (0, 1, step.direction),
            count => (before(route) - first, count, self.0[first].2),
        }
    }
}

/// How a step is drawn.
#[derive(Clone, Copy, PartialEq)]
struct Stroke {
    direction: Heading,
    gear: Gear,
    /// From the middle line.
    offset: Point,
    width: f32,
}

/// A line with one width and gear.
struct Line {
    points: Vec<Point>,
    last: Stroke,
}

impl Scene {
    /// The shapes of `routes`.
    pub(super) fn routes(&self, routes: &[&Route]) -> Result<Vec<Primitive>> {
        let (traffic, mut shapes) = (Traffic::of(routes)?, Vec::new());
        for (index, route) in routes.iter().enumerate() {
            let (width, color) = (self.route_width(route), route_color(index, routes.len()));
            let stroke = |step| self.stroke(step, width, traffic.sharing(index, step));
            let mut lines = self.lines(steps(route).map(|it| (it, stroke(it))))?;
            // Backward runs lie on top, or driving forward over their cells would hide them.
            lines.sort_unstable_by_key(|line| line.last.gear == Gear::Backward);
            for Line { points, last } in lines {
                let core = (last.gear == Gear::Backward).then(|| memory::copied(&points));
                memory::push(&mut shapes, Primitive::Line { points, width: last.width, color })?;
                if let Some(points) = core {
                    memory::push(&mut shapes, hollow(points?, last.width))?;
                }
            }
        }
        Ok(shapes)
    }

    fn route_width(&self, route: &Route) -> f32 {
        let ([across, down], cell) = (self.map_size(), self.cell_size());
        let usual = (cell * 0.24).max(cell.clamp(2.5 * self.zoom, 3.5 * self.zoom));
        // A route that winds through a whole maze would paint it over at the usual width.
        let room = 0.1 * across * down / (route.length() as f32 * cell);
        usual.min(room.max(cell * 0.24).max(1.0))
    }

    /// `None` where it is the turn of another route's stripe.
    fn stroke(
        &self,
        step: Step,
        width: f32,
        (rank, count, way): (usize, usize, Heading),
    ) -> Option<Stroke> {
        let centred =
            Stroke { direction: step.direction, gear: step.gear, offset: [0.0; 2], width };
        let lane = (TRACK * self.cell_size() / count as f32).min(width);
        if count == 1 {
            Some(centred)
        } else if lane >= THINNEST * self.zoom {
            let stride = if way.is_diagonal() { std::f32::consts::SQRT_2 } else { 1.0 };
            let left = ((count - 1) as f32 / 2.0 - rank as f32) * lane / stride;
            Some(Stroke { offset: moved([0.0; 2], way, 0.0, left), width: lane, ..centred })
        } else {
            let [(y, x), _] = step.edge();
            let along = if way.is_horizontal() { x } else { y };
            let stripe = along / (STRIPE * self.zoom / self.cell_size()).ceil() as u32;
            (stripe as usize % count == rank).then_some(centred)
        }
    }

    /// Joins the strokes of a route's steps.
    fn lines(&self, strokes: impl Iterator<Item = (Step, Option<Stroke>)>) -> Result<Vec<Line>> {
        let (mut lines, mut before) = (Vec::<Line>::new(), None);
        for (step, stroke) in strokes {
            let previous = std::mem::replace(&mut before, stroke);
            let Some(stroke) = stroke else { continue };
            let [start, end] =
                [step.from, step.to()].map(|cell| shifted(self.centre(cell), stroke.offset));
            let mut joint = start;
            if let Some(line) = lines.last_mut().filter(|_| previous.is_some()) {
                let tip = line.points.last_mut().expect("a line has ends");
                if line.last == stroke {
                    *tip = end;
                    continue;
                }
                // Two lanes at right angles meet where they cross. Any others are joined by a jog.
                let is_mitred = line.last.direction.is_perpendicular_to(stroke.direction);
                *tip = if is_mitred { shifted(*tip, stroke.offset) } else { *tip };
                joint = *tip;
                if (line.last.width, line.last.gear) != (stroke.width, stroke.gear) {
                    begin(&mut lines, joint, stroke)?;
                }
                joint = if is_mitred { joint } else { start };
            } else {
                begin(&mut lines, joint, stroke)?;
            }
            let line = lines.last_mut().expect("one has begun");
            line.last = stroke;
            self.extend(&mut line.points, joint, end)?;
        }
        Ok(lines)
    }

    /// Adds a segment. On a reduced map, bends that are too small to see are left out.
    fn extend(&self, points: &mut Vec<Point>, from: Point, to: Point) -> Result<()> {
        const LEAST_SEGMENT: f32 = 2.0;
        let is_short = |[a, b]: [Point; 2]| (a[0] - b[0]).hypot(a[1] - b[1]) < LEAST_SEGMENT;
        match points[..] {
            [.., a, b] if self.ground.block > 1 && is_short([a, b]) => drop(points.pop()),
            [.., last] if last != from => memory::push(points, from)?,
            _ => {}
        }
        memory::push(points, to)
    }
}

fn begin(lines: &mut Vec<Line>, start: Point, stroke: Stroke) -> Result<()> {
    memory::ensure_room(BYTES_PER_LINE)?;
    memory::push(lines, Line { points: vec![start], last: stroke })
}

fn shifted([x, y]: Point, [dx, dy]: Point) -> Point {
    [x + dx, y + dy]
}

pub(super) fn reverses(route: &Route) -> bool {
    route.listed_stages().iter().any(|stage| stage.is_in(Gear::Backward))
}

/// The white core that marks a line of this `width` as a backward run.
pub(super) fn hollow(points: Vec<Point>, width: f32) -> Primitive {
    Primitive::Line { points, width: width * HOLLOW, color: WHITE }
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
