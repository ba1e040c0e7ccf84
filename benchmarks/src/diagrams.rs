//! Seeded scenes for wires.

use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use rookpath::{Cell, Grid, Heading, Query, Wire};

const SIDES: [Heading; 4] = [Heading::North, Heading::East, Heading::South, Heading::West];

#[derive(Clone, Copy)]
pub struct Ends {
    pub cells: [Cell; 2],
    /// On leaving the start and on entering the goal.
    pub headings: Option<[Heading; 2]>,
}

impl Ends {
    pub fn wire(self) -> Wire {
        let wire = Wire::new(self.cells[0], self.cells[1]);
        self.headings.into_iter().fold(wire, |wire, [a, b]| wire.facing(a).end_facing(b))
    }

    pub fn query(self, options: &Query) -> Query {
        let query = options.clone().starts([self.cells[0]]).goals([self.cells[1]]);
        self.headings.into_iter().fold(query, |query, [a, b]| query.facing(a).end_facing(b))
    }
}

pub struct Scene {
    pub grid: Grid,
    pub wires: Vec<Ends>,
}

/// The shape of a diagram.
#[derive(Clone, Copy)]
pub struct Diagram {
    pub size: [u32; 2],
    pub boxes: usize,
    pub wires: usize,
    /// A wire leads to one of so many of the nearest other boxes.
    pub neighbours: usize,
}

/// The top left and the bottom right cell of a box.
type Corners = [Cell; 2];

impl Diagram {
    /// Boxes like those of the example, and wires between random ports on their sides.
    pub fn scene(self, seed: u64) -> Result<Scene> {
        let mut rng = Rng::with_seed(seed);
        let (mut grid, mut boxes) = (Grid::new(self.size[0], self.size[1])?, self.boxes(&mut rng));
        for [low, high] in &boxes {
            grid.block_rectangle((low.x.into(), low.y.into()), (high.x.into(), high.y.into()));
        }
        let mut wires = Vec::<Ends>::new();
        while wires.len() < self.wires {
            let from = boxes[rng.usize(..boxes.len())];
            boxes.sort_by_key(|to| to[0].x.abs_diff(from[0].x) + to[0].y.abs_diff(from[0].y));
            let to = boxes[rng.usize(1..=self.neighbours)];
            let [(start, out), (goal, side)] = [from, to].map(|corners| port(corners, &mut rng));
            let headings = Some([SIDES[out], SIDES[(side + 2) % 4]]);
            if wires.iter().flat_map(|wire| wire.cells).all(|end| end != start && end != goal) {
                wires.push(Ends { cells: [start, goal], headings });
            }
        }
        Ok(Scene { grid, wires })
    }

    fn boxes(self, rng: &mut Rng) -> Vec<Corners> {
        const GAP: u32 = 4;
        const TRIES_PER_BOX: usize = 100;
        let ([width, height], mut boxes) = (self.size, Vec::<Corners>::new());
        for tries in 1.. {
            let (across, down) = (rng.u32(8..=16), rng.u32(6..=10));
            let low =
                Cell::new(rng.u32(GAP..width - across - GAP), rng.u32(GAP..height - down - GAP));
            let high = Cell::new(low.x + across - 1, low.y + down - 1);
            let is_apart = |[a, b]: &Corners| {
                low.x > b.x + GAP || a.x > high.x + GAP || low.y > b.y + GAP || a.y > high.y + GAP
            };
            if boxes.iter().all(is_apart) {
                boxes.push([low, high]);
            }
            if boxes.len() == self.boxes {
                break;
            } else if tries % (TRIES_PER_BOX * self.boxes) == 0 {
                // The first ones have left no room for the rest.
                boxes.clear();
            }
        }
        boxes
    }
}

/// A cell beside a box, and the index of that side.
fn port([low, high]: Corners, rng: &mut Rng) -> (Cell, usize) {
    let (x, y, side) = (rng.u32(low.x + 1..high.x), rng.u32(low.y + 1..high.y), rng.usize(..4));
    ([(x, low.y - 1), (high.x + 1, y), (x, high.y + 1), (low.x - 1, y)][side].into(), side)
}

impl Scene {
    /// The twelve boxes and thirty wires of the manual.
    pub fn example(folder: &Path) -> Result<Self> {
        let mut wires = Vec::new();
        for line in std::fs::read_to_string(folder.join("wires.csv"))?.lines().skip(1) {
            let fields: Vec<_> = line.split(',').collect();
            let cell =
                |at: usize| anyhow::Ok(Cell::new(fields[at].parse()?, fields[at + 1].parse()?));
            let headings = Some([fields[5].parse()?, fields[6].parse()?]);
            wires.push(Ends { cells: [cell(1)?, cell(3)?], headings });
        }
        Ok(Self { grid: Grid::load(folder.join("boxes.txt"))?, wires })
    }

    /// The ends of random walks that keep clear of each other on an open square. So all wires can be routed
    /// without a crossing.
    pub fn of_walks(side: u32, wires: usize, seed: u64) -> Result<Self> {
        const STEPS_PER_TURN: u32 = 4;
        let (mut rng, mut left) = (Rng::with_seed(seed), Grid::new(side, side)?);
        let mut scene = Self { grid: left.clone(), wires: Vec::new() };
        while scene.wires.len() < wires {
            let start = Cell::new(rng.u32(..side), rng.u32(..side));
            if !left.is_free(start) {
                continue;
            }
            let (mut here, mut way) = (start, rng.usize(..4));
            for _ in 0..side {
                left.block(here)?;
                let turn = if rng.u32(..STEPS_PER_TURN) == 0 { 1 + 2 * rng.usize(..2) } else { 0 };
                let ahead = |way: usize| {
                    let (dx, dy) = SIDES[way].offset();
                    Cell::new(here.x.wrapping_add_signed(dx), here.y.wrapping_add_signed(dy))
                };
                let ways = [0, 1, 3, 2].map(|more| (way + turn + more) % 4);
                let Some(open) = ways.into_iter().find(|&way| left.is_free(ahead(way))) else {
                    break;
                };
                (here, way) = (ahead(open), open);
            }
            left.block(here)?;
            if here != start {
                scene.wires.push(Ends { cells: [start, here], headings: None });
            }
        }
        Ok(scene)
    }
}
