//! Lanes, thin walls and cells without turns.
//!
//! Where cells are large enough, each has shapes of its own. Otherwise thin walls and cells without turns
//! are tones of the ground, and a lane has an arrow every so often.

use super::ground::{Ground, NO_TURN, PARTLY_WALL, RAMP, REACHED, Rgb, WALL};
use super::scene::{Point, Primitive, Scene, moved};
use crate::geometry::{Cell, Heading, Headings, Result, memory};
use crate::map::CellMap;

/// The most cells a side of a map whose cells have shapes of their own.
const MOST_DETAILED_SIDE: u32 = 100;
/// On a larger map, the pixels between two arrows that point the same way, at a zoom of 1.
const ARROW_SPACING: f32 = 32.0;
/// Enough for the points of one shape.
const BYTES_PER_SHAPE: usize = 64;
const LANE_COLOR: Rgb = [0, 125, 115];
const NO_TURN_COLOR: Rgb = [120, 105, 190];

#[derive(Clone, Copy)]
pub(super) enum Sign {
    /// A step that is open in this direction only.
    Lane(Heading),
    /// A wall that runs across this direction.
    ThinWall(Heading),
    NoTurn,
}

/// Where a sign stands: on a cell, or between that and its neighbour in the sign's direction.
pub(super) fn signs(map: &CellMap) -> impl Iterator<Item = (Cell, Sign)> {
    let of_steps = Headings::STRAIGHT.iter().flat_map(move |way| {
        let closed = map.closed_toward(way).into_iter().flat_map(|set| set.rows.cells());
        closed.filter(move |&cell| map.open(cell) && map.open(cell.ahead(way, 1))).filter_map(
            move |cell| match (map.has_thin_wall(cell, way), way) {
                (false, _) => Some((cell.ahead(way, 1), Sign::Lane(way.opposite()))),
                (true, Heading::East | Heading::South) => Some((cell, Sign::ThinWall(way))),
                (true, _) => None,
            },
        )
    });
    let no_turn = map.no_turn_cells().into_iter().flat_map(|set| set.rows.cells());
    no_turn.filter(|&cell| map.open(cell)).map(|cell| (cell, Sign::NoTurn)).chain(of_steps)
}

pub(super) fn is_detailed(map: &CellMap) -> bool {
    map.width().max(map.height()) <= MOST_DETAILED_SIDE
}

impl Ground {
    /// For a map that is not [detailed](is_detailed).
    pub(super) fn add_signs(&mut self, map: &CellMap) {
        for (cell, sign) in signs(map) {
            let is_even = (cell.x / self.block + cell.y / self.block).is_multiple_of(2);
            let tone = self.tone_mut(cell);
            // A chequered tone lets the ramp, or what the start can reach, show through.
            let is_shown = is_even || *tone < RAMP && *tone != REACHED;
            match sign {
                _ if *tone == WALL => {}
                Sign::ThinWall(_) => *tone = PARTLY_WALL,
                Sign::NoTurn if is_shown => *tone = NO_TURN,
                _ => {}
            }
        }
    }
}

impl Scene {
    /// The shapes of the signs on `map`.
    pub(super) fn signs(&self, map: &CellMap) -> Result<Vec<Primitive>> {
        let (shown, size) = match is_detailed(map) {
            true => (memory::collected(signs(map).count(), signs(map))?, self.cell_size()),
            false => {
                (self.some_arrows(map)?, (ARROW_SPACING / 2.0 * self.zoom).max(self.cell_size()))
            }
        };
        memory::ensure_room(2 * shown.len() * BYTES_PER_SHAPE)?;
        let mut shapes = memory::with_capacity(2 * shown.len())?;
        for (cell, sign) in shown {
            let (dx, dy) = match sign {
                Sign::Lane(way) | Sign::ThinWall(way) => way.offset(),
                Sign::NoTurn => (0, 0),
            };
            let ([x, y], half) = (self.centre(cell), self.cell_size() / 2.0);
            shapes.extend(self.sign(sign, [x + dx as f32 * half, y + dy as f32 * half], size));
        }
        Ok(shapes)
    }

    /// One arrow for each direction in each patch of the map. Each direction takes the one nearest to a
    /// point of its own, so that those of neighbouring lanes do not cover each other.
    fn some_arrows(&self, map: &CellMap) -> Result<Vec<(Cell, Sign)>> {
        let side = (ARROW_SPACING * self.zoom / self.cell_size()).ceil() as u32;
        let (across, down) = (map.width().div_ceil(side), map.height().div_ceil(side));
        let mut arrows: Vec<Option<(Cell, Sign)>> =
            memory::filled((4 * across * down) as usize, None)?;
        for (cell, sign) in signs(map) {
            let Sign::Lane(way) = sign else { continue };
            let (x, y, own) = (cell.x / side, cell.y / side, way as u32 / 2);
            let point = Cell::new(
                x * side + side * (1 + own % 2 * 2) / 4,
                y * side + side * (1 + own / 2 * 2) / 4,
            );
            let arrow = &mut arrows[((y * across + x) * 4 + own) as usize];
            if arrow.is_none_or(|(other, _)| {
                point.squared_distance(cell) < point.squared_distance(other)
            }) {
                *arrow = Some((cell, sign));
            }
        }
        memory::collected(arrows.len(), arrows.iter().flatten().copied())
    }

    /// The shapes of a sign at `centre`, for a cell of this `size`.
    pub(super) fn sign(&self, sign: Sign, centre: Point, size: f32) -> Vec<Primitive> {
        let outline = |way: Heading, points: &[(f32, f32)]| {
            points
                .iter()
                .map(|(ahead, right)| moved(centre, way, size * ahead, -size * right))
                .collect()
        };
        match sign {
            Sign::Lane(way) => {
                let points = outline(way, &[(0.22, 0.0), (-0.18, 0.24), (-0.18, -0.24)]);
                vec![Primitive::Polygon { points, color: LANE_COLOR }]
            }
            Sign::ThinWall(way) => {
                let (points, color) =
                    (outline(way, &[(0.0, -0.5), (0.0, 0.5)]), self.ground.color(WALL));
                vec![Primitive::Line { points, width: (size * 0.12).max(2.0), color }]
            }
            Sign::NoTurn => Vec::from([Heading::North, Heading::East].map(|way| Primitive::Line {
                points: outline(way, &[(-0.24, -0.24), (0.24, 0.24)]),
                width: (size * 0.05).max(1.0),
                color: NO_TURN_COLOR,
            })),
        }
    }
}
