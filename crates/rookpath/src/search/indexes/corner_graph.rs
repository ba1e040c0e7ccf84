//! The corner graph with its nodes numbered, its edges stored and its landmarks measured.

use super::corner_landmarks::CornerLandmarks;
use crate::geometry::{Budget, Cell, Result, memory};
use crate::map::{CellMap, bits};
use crate::search::engines::corner::{Graph, Node, nodes_in_word, scan, scan_work};
use crate::search::support::parallel;

/// The most that building holds for each node, edges aside: the node, its head, its record of
/// distances, those distances again lane by lane, and a little for choosing landmarks.
const BUILDING_BYTES_PER_NODE: u64 = 152;
/// The most that building holds for each cell: a breadth-first search, a flood and the numbering.
const BUILDING_BYTES_PER_CELL: u64 = 11;

pub(crate) struct StoredGraph {
    numbering: Numbering,
    edges: Edges,
    pub(crate) landmarks: CornerLandmarks,
}

/// For each word of the row plane, the nodes in it.
struct Numbering(Vec<WordNodes>);

/// By quarter: the cells of a word that are nodes, and the number of the first of them.
#[derive(Clone, Copy, Default)]
struct WordNodes {
    cells: [u64; 4],
    first_number: [u32; 4],
}

/// In compressed sparse rows.
struct Edges {
    /// For each node, and one past the last.
    heads: Vec<Head>,
    ends: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Head {
    first_edge: u32,
    reach: u32,
}

impl StoredGraph {
    /// `home` is a cell of the region that gets the landmarks. Returns `None` if the result would
    /// take more than `room` bytes, or building it would.
    pub(super) fn new(
        map: &CellMap,
        home: Cell,
        room: u64,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let count = count_nodes(map);
        let fixed =
            count * BUILDING_BYTES_PER_NODE + map.cell_count() as u64 * BUILDING_BYTES_PER_CELL;
        let Some(room) = room.checked_sub(fixed) else { return Ok(None) };
        if count >= u64::from(Node::UNNUMBERED) {
            return Ok(None);
        }
        let (numbering, nodes) = Numbering::new(map, count as usize, budget)?;
        let most_edges = (room / size_of::<Node>() as u64).min(u32::MAX.into()) as usize;
        let (edges, landmarks) = parallel::join(
            budget,
            |budget| Edges::new(map, &numbering, &nodes, most_edges, budget),
            |budget| CornerLandmarks::new(map, home, &nodes, budget),
        )?;
        Ok(edges.map(|edges| Self { numbering, edges, landmarks }))
    }
}

impl Graph for StoredGraph {
    #[inline(always)]
    fn node_count(&self) -> Option<usize> {
        Some(self.edges.heads.len() - 1)
    }

    #[inline(always)]
    fn edges<'a>(
        &'a self,
        map: &CellMap,
        node: Node,
        limit: Option<u32>,
        buffer: &'a mut Vec<Node>,
    ) -> Result<(&'a [Node], u32)> {
        let Some(number) = node.number() else {
            buffer.clear();
            let reach = self.numbering.scan(map, node, limit, buffer)?;
            return Ok((buffer, reach));
        };
        let Edges { heads, ends } = &self.edges;
        let (own, next) = (heads[number], heads[number + 1]);
        Ok((&ends[own.first_edge as usize..next.first_edge as usize], own.reach))
    }
}

/// The row and the strip of each word of the row plane.
fn words(map: &CellMap) -> impl Iterator<Item = (i32, i32)> {
    (0..map.rows().strips()).flat_map(|strip| (0..map.height() as i32).map(move |y| (y, strip)))
}

fn count_nodes(map: &CellMap) -> u64 {
    let count = |(y, strip)| nodes_in_word(map.rows(), y, strip).map(u64::count_ones);
    words(map).flat_map(count).map(u64::from).sum()
}

impl Numbering {
    /// Numbers the map's `count` nodes, and lists them.
    fn new(map: &CellMap, count: usize, budget: &mut Budget) -> Result<(Self, Vec<Node>)> {
        let mut table = budget.filled(map.rows().words().len(), WordNodes::default())?;
        let mut nodes = memory::with_capacity(count)?;
        for (y, strip) in words(map) {
            let (word, before) = (&mut table[map.rows().index(y, strip)], nodes.len());
            word.cells = nodes_in_word(map.rows(), y, strip);
            for (quarter, &cells) in word.cells.iter().enumerate() {
                word.first_number[quarter] = nodes.len() as u32;
                for bit in bits(cells) {
                    let cell = Cell::new((strip * 64 + bit) as u32, y as u32);
                    let node = Node::new(cell, Node::heading_of(quarter));
                    nodes.push(node.numbered(nodes.len() as u32));
                }
            }
            budget.spend(1 + (nodes.len() - before) as u64)?;
        }
        Ok((Self(table), nodes))
    }

    /// Appends the numbered ends of `node`'s edges, and returns its reach.
    #[inline(always)]
    fn scan(
        &self,
        map: &CellMap,
        node: Node,
        limit: Option<u32>,
        ends: &mut Vec<Node>,
    ) -> Result<u32> {
        scan(
            map,
            node,
            limit,
            #[inline(always)]
            |end| {
                let Cell { x, y } = end.cell();
                let word = &self.0[map.rows().index(y as i32, x as i32 >> 6)];
                let before = word.cells[end.quarter()] & !(u64::MAX << (x & 63));
                memory::push(
                    ends,
                    end.numbered(word.first_number[end.quarter()] + before.count_ones()),
                )
            },
        )
    }
}

impl Edges {
    /// `None` if there are more than `most`.
    fn new(
        map: &CellMap,
        numbering: &Numbering,
        nodes: &[Node],
        most: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let (mut heads, mut ends) = (memory::with_capacity(nodes.len() + 1)?, Vec::new());
        for &node in nodes {
            let first = ends.len();
            let reach = numbering.scan(map, node, None, &mut ends)?;
            heads.push(Head { first_edge: first as u32, reach });
            budget.spend(scan_work(ends.len() - first, reach))?;
            if ends.len() > most {
                return Ok(None);
            }
        }
        heads.push(Head { first_edge: ends.len() as u32, reach: 0 });
        ends.shrink_to_fit();
        Ok(Some(Self { heads, ends }))
    }
}
