//! The wires of a layout: each exactly on its cells, from a dot to an arrowhead, with a hop at each crossing.

use std::f32::consts::PI;

use super::ground::Rgb;
use super::scene::{Point, Primitive, Scene, moved};
use crate::geometry::{Cell, Heading, Result, memory};
use crate::map::CellMap;
use crate::model::{Layout, Route};

/// The pixels that a cell gets if there is room, so that wires side by side and their labels can be told apart.
pub(super) const WIRE_PITCH: u32 = 10;
/// Its line and its ends, or two crosses; and up to two labels with their frames.
pub(super) const SHAPES_PER_WIRE: usize = 10;
/// Enough for the small allocations of those.
const BYTES_PER_WIRE: usize = 1 << 10;
/// No wire has this colour.
const UNROUTED: Rgb = [220, 20, 30];
/// The straight pieces that make up a hop.
const HOP_PIECES: u8 = 6;
/// Wires within about so many of the ground's pixels get different colours.
const NEAR: u32 = 5;
const COLORS: [Rgb; 8] = [
    [20, 110, 235],
    [240, 110, 0],
    [0, 150, 90],
    [170, 60, 200],
    [0, 160, 185],
    [225, 70, 150],
    [150, 105, 40],
    [125, 150, 0],
];

/// For each wire in turn, the colour that it meets least on its way. Two wires meet in a square of `side` cells.
fn colors(layout: &Layout, map: &CellMap, side: u32) -> Result<Vec<Rgb>> {
    let [across, down] = [map.width(), map.height()].map(|cells| cells.div_ceil(side) as usize);
    // A bit for each colour in each square.
    let mut squares: Vec<u8> = memory::zeroed(across * down)?;
    let color = |(wire, route): (usize, &Option<Route>)| {
        let Some(route) = route else { return UNROUTED };
        let cells = route.cells().filter(|&cell| map.contains(cell));
        let passed = cells.map(|cell| (cell.y / side) as usize * across + (cell.x / side) as usize);
        let meetings =
            |color: &usize| passed.clone().filter(|&at| squares[at] >> color & 1 == 1).count();
        let in_turn = (0..COLORS.len()).map(|next| (wire + next) % COLORS.len());
        let color = in_turn.min_by_key(meetings).expect("there are colours");
        passed.for_each(|at| squares[at] |= 1 << color);
        COLORS[color]
    };
    memory::collected(layout.routes.len(), layout.routes.iter().enumerate().map(color))
}

/// The cells that wires pass on their way up or down, in reading order.
fn vertical_cells(layout: &Layout) -> Result<Vec<Cell>> {
    let (mut cells, runs) = (Vec::new(), layout.routes.iter().flatten().flat_map(Route::runs));
    for (first, heading, steps) in runs.filter(|(_, heading, _)| !heading.is_horizontal()) {
        (1..steps as i32)
            .try_for_each(|step| memory::push(&mut cells, first.ahead(heading, step)))?;
    }
    cells.sort_unstable_by_key(Cell::reading_order);
    Ok(cells)
}

impl Scene {
    pub(super) fn add_wires(&mut self, layout: &Layout, map: &CellMap) -> Result<()> {
        let (vertical, width) = (vertical_cells(layout)?, (self.cell_size() * 0.14).max(2.0));
        // Larger ends would hide their neighbours, and smaller ones be lost.
        let end_size = (self.cell_size() * 0.5).max(self.cell_size().clamp(6.0, 12.0));
        let (colors, mut hops) = (colors(layout, map, NEAR * self.ground.block)?, Vec::new());
        for (index, route) in layout.routes.iter().enumerate() {
            memory::ensure_room(BYTES_PER_WIRE)?;
            let Some(route) = route else {
                layout.ends[index]
                    .iter()
                    .for_each(|&end| self.add_cross(self.centre(end), end_size));
                continue;
            };
            // An end that faces a wall reaches to it, as to the border of a box.
            let tip = |cell: Cell, heading| {
                let next = cell.ahead(heading, 1);
                let is_at_wall = map.contains(next) && !map.open(next);
                let ahead =
                    if is_at_wall { self.cell_size() } else { end_size.min(self.cell_size()) };
                (moved(self.centre(cell), heading, ahead / 2.0, 0.0), is_at_wall)
            };
            let (root, has_root) = tip(route.start(), route.start_heading().opposite());
            let (head, _) = tip(route.end(), route.end_heading());
            let mut points = Vec::from_iter(has_root.then_some(root));
            self.trace(route, &vertical, [&mut points, &mut hops])?;
            memory::push(&mut points, moved(head, route.end_heading(), -end_size / 2.0, 0.0))?;
            let (color, start) = (colors[index], self.centre(route.start()));
            self.shapes.push(Primitive::Line { points, width, color });
            self.shapes.push(Primitive::Disc { centre: start, radius: end_size * 0.36, color });
            self.add_arrowhead(head, route.end_heading(), end_size, color);
        }
        self.add_labels(layout, &colors, &hops, end_size)
    }

    /// Adds the line of `route` to `points`, and to `hops` where a horizontal run meets the `vertical` cells.
    fn trace(
        &self,
        route: &Route,
        vertical: &[Cell],
        [points, hops]: [&mut Vec<Point>; 2],
    ) -> Result<()> {
        let radius = self.cell_size() * 0.4;
        memory::push(points, self.centre(route.start()))?;
        for (first, heading, steps) in route.runs() {
            let up = if heading == Heading::East { radius } else { -radius };
            let inner = (1..steps as i32).map(|step| first.ahead(heading, step));
            for cell in inner.filter(|cell| heading.is_horizontal() && cell.is_among(vertical)) {
                memory::push(hops, self.centre(cell))?;
                for piece in 0..=HOP_PIECES {
                    let (sin, cos) = (PI * f32::from(piece) / f32::from(HOP_PIECES)).sin_cos();
                    memory::push(
                        points,
                        moved(self.centre(cell), heading, -radius * cos, up * sin),
                    )?;
                }
            }
            memory::push(points, self.centre(first.ahead(heading, steps as i32)))?;
        }
        Ok(())
    }

    pub(super) fn add_arrowhead(&mut self, tip: Point, heading: Heading, size: f32, color: Rgb) {
        let barb = |side: f32| moved(tip, heading, -size * 0.9, size * 0.45 * side);
        self.shapes.push(Primitive::Polygon { points: vec![tip, barb(1.0), barb(-1.0)], color });
    }

    /// The sign of an unrouted wire's end.
    pub(super) fn add_cross(&mut self, [x, y]: Point, size: f32) {
        for slope in [1.0, -1.0] {
            let points = [-0.35, 0.35].map(|way| [x + way * size, y + way * size * slope]).to_vec();
            self.shapes.push(Primitive::Line { points, width: size * 0.22, color: UNROUTED });
        }
    }
}
