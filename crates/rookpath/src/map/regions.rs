//! Regions: the groups of free cells that straight steps join, if they are open either way.
//!
//! A diagonal step needs an open way round by two straight ones, so diagonals join nothing more.

use super::cell_map::CellMap;
use super::plane::bits;
use crate::geometry::{Budget, Cell, Heading, Result, memory};

/// The region of every span, which is a stretch of free cells in a row, unbroken by any thin wall.
pub(crate) struct Regions {
    /// For each row, and one past the last, the number of its first span.
    first_span: Vec<u32>,
    /// Each span's first and last column.
    spans: Vec<(u16, u16)>,
    /// Each span's region, named by the lowest span in it.
    labels: Vec<u32>,
}

impl Regions {
    pub(crate) fn new(map: &CellMap, budget: &mut Budget) -> Result<Self> {
        let mut regions =
            Self { first_span: memory::zeroed(1)?, spans: Vec::new(), labels: Vec::new() };
        for y in 0..map.height as i32 {
            let spans = regions.spans.len();
            regions.add_row(map, y)?;
            budget.spend(map.rows.strips() as u64 + (regions.spans.len() - spans) as u64)?;
            if y > 0 {
                regions.join_to_row_above(map, y as usize);
            }
        }
        // A parent is always lower than its child, so one pass resolves every label.
        for span in 0..regions.labels.len() {
            regions.labels[span] = regions.labels[regions.labels[span] as usize];
        }
        Ok(regions)
    }

    fn add_row(&mut self, map: &CellMap, y: i32) -> Result<()> {
        for strip in 0..map.rows.strips() {
            let word = map.rows.word(y, strip);
            for bit in bits(word & !(word << 1 | map.rows.word(y, strip - 1) >> 63)) {
                let mut first = strip * 64 + bit;
                let last = map.rows.next_clear(y, first) - 1;
                if map.traits().closed_steps {
                    let is_walled =
                        |x| map.has_thin_wall(Cell::new(x as u32, y as u32), Heading::East);
                    for x in (first..last).filter(|&x| is_walled(x)) {
                        self.add_span(std::mem::replace(&mut first, x + 1), x)?;
                    }
                }
                self.add_span(first, last)?;
            }
        }
        memory::push(&mut self.first_span, self.spans.len() as u32)
    }

    #[inline]
    fn add_span(&mut self, first: i32, last: i32) -> Result<()> {
        memory::push(&mut self.labels, self.spans.len() as u32)?;
        memory::push(&mut self.spans, (first as u16, last as u16))
    }

    fn join_to_row_above(&mut self, map: &CellMap, y: usize) {
        let is_joined = |x: u16| !map.has_thin_wall(Cell::new(x.into(), y as u32), Heading::North);
        let [mut upper, middle, end] = [y - 1, y, y + 1].map(|y| self.first_span[y] as usize);
        let mut lower = middle;
        while upper < middle && lower < end {
            let (a, b) = (self.spans[upper], self.spans[lower]);
            if (a.0.max(b.0)..=a.1.min(b.1)).any(is_joined) {
                let (a, b) = (self.root(upper), self.root(lower));
                self.labels[a.max(b)] = a.min(b) as u32;
            }
            *(if a.1 < b.1 { &mut upper } else { &mut lower }) += 1;
        }
    }

    fn root(&mut self, mut span: usize) -> usize {
        while self.labels[span] as usize != span {
            self.labels[span] = self.labels[self.labels[span] as usize];
            span = self.labels[span] as usize;
        }
        span
    }

    pub(crate) fn count(&self) -> u64 {
        (0..).zip(&self.labels).filter(|(span, label)| span == *label).count() as u64
    }

    /// The region of a free cell.
    pub(crate) fn of(&self, cell: Cell) -> u32 {
        let [first, end] = [cell.y, cell.y + 1].map(|y| self.first_span[y as usize] as usize);
        self.labels
            [first + self.spans[first..end].partition_point(|span| u32::from(span.1) < cell.x)]
    }

    /// The first cell of the region with the most cells.
    pub(crate) fn largest(&self) -> Result<Option<Cell>> {
        let mut sizes: Vec<u32> = memory::zeroed(self.spans.len())?;
        for (span, &label) in self.spans.iter().zip(&self.labels) {
            sizes[label as usize] += u32::from(span.1 - span.0) + 1;
        }
        Ok((0..sizes.len()).max_by_key(|&span| sizes[span]).map(|span| {
            let y = self.first_span.partition_point(|&first| first as usize <= span) - 1;
            Cell::new(self.spans[span].0.into(), y as u32)
        }))
    }
}
