//! Landmarks for the corner graph: each node's steps from 16 far-apart cells and its span's turns
//! from 16 others (Goldberg and Harrelson, "Computing the shortest path: A* search meets graph
//! theory", 2005).
//!
//! By the triangle inequality, two places are at least as far apart as their distances from a landmark
//! differ. Distances stop at 65,535, which keeps that true.

use crate::geometry::{Budget, Cell, Result, memory};
use crate::map::CellMap;
use crate::search::engines::breadth_first;
use crate::search::engines::corner::{Distance, Node};
use crate::search::engines::flood::Flood;
use crate::search::support::{Cpu, parallel};

/// As many distances as fill one AVX2 register.
const COUNT: usize = 16;
/// The distance of whatever is that far or farther, or out of reach.
const FAR: u16 = u16::MAX;

/// A distance for each landmark.
type Lanes = [u16; COUNT];

/// One node's distances, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Record {
    steps: Lanes,
    turns: Lanes,
}

/// A cell with its row and column spans.
#[derive(Clone, Copy, Default)]
struct Cross {
    x: i32,
    y: i32,
    row: (i32, i32),
    column: (i32, i32),
}

impl Cross {
    fn new(map: &CellMap, cell: Cell) -> Self {
        let (x, y) = (cell.x as i32, cell.y as i32);
        Self { x, y, row: map.rows().span(y, x), column: map.columns().span(x, y) }
    }

    /// Whether this cell's row span meets the other's column span.
    fn row_meets(&self, other: &Self) -> bool {
        (self.row.0..=self.row.1).contains(&other.x)
            && (other.column.0..=other.column.1).contains(&self.y)
    }
}

pub(crate) struct CornerLandmarks {
    for_steps: [Cross; COUNT],
    for_turns: [Cross; COUNT],
    records: Vec<Record>,
}

impl CornerLandmarks {
    /// `home` is a cell of the region that gets the landmarks.
    pub(super) fn new(
        map: &CellMap,
        home: Cell,
        nodes: &[Node],
        budget: &mut Budget,
    ) -> Result<Self> {
        let steps = |budget: &mut Budget| {
            choose_farthest(map, home, nodes, |landmark, lane| {
                let counts = breadth_first::count_steps(map, &[landmark], budget)?;
                fill_lane(lane, nodes, budget, |node| counts.get(node.cell()))
            })
        };
        let turns = |budget: &mut Budget| {
            let mut flood = Flood::default();
            choose_farthest(map, home, nodes, |landmark, lane| {
                flood.run(map, &[landmark], None, Cpu::default(), budget)?;
                fill_lane(lane, nodes, budget, |node| flood.level(map, node.state()))
            })
        };
        let ((for_steps, steps), (for_turns, turns)) = parallel::join(budget, steps, turns)?;
        let mut records = memory::with_capacity(nodes.len())?;
        for node in 0..nodes.len() {
            budget.spend_on_item(node, COUNT as u64 / 2)?;
            let gather = |all: &[u16]| std::array::from_fn(|lane| all[lane * nodes.len() + node]);
            records.push(Record { steps: gather(&steps), turns: gather(&turns) });
        }
        Ok(Self { for_steps, for_turns, records })
    }

    /// The distances from `goal` by routes of at most one turn. Every other best route passes a node
    /// one edge from it, which [`GoalDistances::through`] adds.
    #[inline(always)]
    pub(crate) fn direct_distances(&self, map: &CellMap, goal: Cell) -> GoalDistances {
        let goal = Cross::new(map, goal);
        let steps = self.for_steps.map(|mark| {
            let seen = goal.row_meets(&mark) || mark.row_meets(&goal);
            if seen { saturated(goal.x.abs_diff(mark.x) + goal.y.abs_diff(mark.y)) } else { FAR }
        });
        let turns = |meets: bool, aside: bool| if meets { u16::from(aside) } else { FAR };
        let column = self.for_turns.map(|mark| turns(mark.row_meets(&goal), mark.x != goal.x));
        let row = self.for_turns.map(|mark| turns(goal.row_meets(&mark), mark.y != goal.y));
        GoalDistances { steps, turns: [column, row] }
    }

    /// Lower bounds on the steps and the turns from `node` to any of the goals.
    #[inline(always)]
    pub(crate) fn bound(&self, node: Node, goals: &GoalRanges) -> Distance {
        let Some(number) = node.number() else { return Distance::default() };
        let Record { steps, turns } = &self.records[number];
        Distance { steps: goals.steps.distance(steps), turns: goals.turns.distance(turns) }
    }
}

fn fill_lane(
    lane: &mut [u16],
    nodes: &[Node],
    budget: &mut Budget,
    distance: impl Fn(Node) -> Option<u32>,
) -> Result<()> {
    lane.iter_mut().zip(nodes).enumerate().try_for_each(|(index, (value, &node))| {
        *value = distance(node).map_or(FAR, saturated);
        budget.spend_on_item(index, 1)
    })
}

fn saturated(distance: u32) -> u16 {
    distance.try_into().unwrap_or(FAR)
}

/// Takes as each landmark the node farthest from those before it, and has `measure` fill its lane.
fn choose_farthest(
    map: &CellMap,
    home: Cell,
    nodes: &[Node],
    mut measure: impl FnMut(Cell, &mut [u16]) -> Result<()>,
) -> Result<([Cross; COUNT], Vec<u16>)> {
    let mut marks = [Cross::default(); COUNT];
    let mut lanes = memory::zeroed(nodes.len() * COUNT)?;
    let mut nearest = memory::zeroed(nodes.len())?;
    measure(home, &mut nearest)?;
    for (number, mark) in marks.iter_mut().enumerate() {
        let reached = nearest.iter().zip(nodes).filter(|(distance, _)| **distance < FAR);
        let cell = reached.max_by_key(|(distance, _)| **distance).map_or(home, |far| far.1.cell());
        *mark = Cross::new(map, cell);
        let lane = &mut lanes[number * nodes.len()..][..nodes.len()];
        measure(cell, lane)?;
        for (nearest, &distance) in nearest.iter_mut().zip(lane.iter()) {
            *nearest = if number == 0 { distance } else { distance.min(*nearest) };
        }
    }
    Ok((marks, lanes))
}

/// One goal's distances from the landmarks.
pub(crate) struct GoalDistances {
    steps: Lanes,
    /// Those of its column span and of its row span.
    turns: [Lanes; 2],
}

impl GoalDistances {
    /// Counts the way along one of the goal's rays and on through `node`.
    #[inline(always)]
    pub(crate) fn through(&mut self, landmarks: &CornerLandmarks, ray: Node, node: Node) {
        let Some(number) = node.number() else { return };
        let (record, Distance { steps, turns }) = (&landmarks.records[number], ray.edge_to(node));
        lower(&mut self.steps, &record.steps, saturated(steps + 1));
        lower(&mut self.turns[usize::from(ray.in_row())], &record.turns, turns as u16);
    }
}

#[inline(always)]
fn lower(lanes: &mut Lanes, via: &Lanes, extra: u16) {
    *lanes = std::array::from_fn(|lane| lanes[lane].min(via[lane].saturating_add(extra)));
}

/// For each landmark, the least and the greatest distance of any goal.
pub(crate) struct GoalRanges {
    steps: Range,
    turns: Range,
}

struct Range {
    least: Lanes,
    greatest: Lanes,
}

impl GoalRanges {
    pub(crate) const EMPTY: Self = Self { steps: Range::EMPTY, turns: Range::EMPTY };

    #[inline(always)]
    pub(crate) fn include(&mut self, goal: &GoalDistances) {
        self.steps.include(&goal.steps);
        for [mut own, other] in [goal.turns, [goal.turns[1], goal.turns[0]]] {
            lower(&mut own, &other, 1);
            self.turns.include(&own);
        }
    }
}

impl Range {
    const EMPTY: Self = Self { least: [FAR; COUNT], greatest: [0; COUNT] };

    #[inline(always)]
    fn include(&mut self, lanes: &Lanes) {
        lower(&mut self.least, lanes, 0);
        self.greatest = std::array::from_fn(|lane| self.greatest[lane].max(lanes[lane]));
    }

    /// The farthest that any lane lies outside the range.
    #[inline(always)]
    fn distance(&self, lanes: &Lanes) -> u32 {
        let mut farthest = 0;
        for (lane, value) in lanes.iter().enumerate() {
            let outside =
                self.least[lane].saturating_sub(*value) | value.saturating_sub(self.greatest[lane]);
            farthest = outside.max(farthest);
        }
        farthest.into()
    }
}
