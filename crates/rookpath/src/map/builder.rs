//! Making a map, cell by cell or 64 cells at a time.

use super::cell_map::CellMap;
use super::plane::Plane;
use super::terrain::Terrain;
use super::weights::Weights;
use crate::geometry::{Cell, ONE, Result, limits, message};

/// A map under construction. Every cell is blocked until it is set, once.
pub(crate) struct MapBuilder {
    width: u32,
    rows: Plane,
    margin: Option<Plane>,
    weights: Weights,
}

impl MapBuilder {
    /// Checks the size before it takes memory.
    pub(crate) fn new(width: u64, height: u64) -> Result<Self> {
        limits::check_size(width, height)?;
        let (width, height) = (width as u32, height as u32);
        Ok(Self {
            width,
            rows: Plane::new(height, width)?,
            margin: None,
            weights: Weights::default(),
        })
    }

    /// Frees, with weight 1, the cells `64 × strip + i` of row `y` for each set bit `i` of `free`.
    #[inline]
    pub(crate) fn set_word(&mut self, y: u32, strip: u32, free: u64) {
        let inside = (self.width - strip * 64).min(64);
        *self.rows.word_mut(y as i32, strip as i32) = free & u64::MAX >> (64 - inside);
    }

    /// Sets a whole row from one item for each cell.
    #[inline]
    pub(crate) fn set_row<T>(&mut self, y: u32, items: &[T], is_free: impl Fn(&T) -> bool) {
        for (strip, items) in (0..).zip(items.chunks(64)) {
            let word =
                items.iter().rev().fold(0, |word, item| word << 1 | u64::from(is_free(item)));
            self.set_word(y, strip, word);
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, terrain: Terrain) -> Result<()> {
        let (x, y) = (cell.x as i32, cell.y as i32);
        match terrain {
            Terrain::Free(1.0) => self.rows.set(y, x, true),
            Terrain::Free(weight) => {
                let price = limits::weight_in_thousandths(weight);
                let price = price.map_err(|error| error.and(message![", at ", cell]))?;
                self.rows.set(y, x, price.is_some());
                if let Some(price) = price.filter(|&price| price != ONE) {
                    let width = self.width as usize;
                    self.weights.reserve(width * self.rows.lines() as usize)?;
                    self.weights.insert(y as usize * width + x as usize, price);
                }
            }
            Terrain::Blocked => {}
            Terrain::Margin => match &mut self.margin {
                Some(margin) => margin.set(y, x, true),
                None => self.margin.insert(self.rows.blank()?).set(y, x, true),
            },
        }
        Ok(())
    }

    #[cfg(feature = "ros")]
    pub(crate) fn into_free_cells(self) -> Plane {
        self.rows
    }

    pub(crate) fn finish(self) -> Result<CellMap> {
        Ok(CellMap {
            diagonals: Default::default(),
            width: self.width,
            height: self.rows.lines(),
            columns: self.rows.transposed()?,
            free: self.rows.count(),
            rows: self.rows,
            margin: self.margin,
            unknown: None,
            weights: self.weights,
            closed: Default::default(),
            no_turn: Default::default(),
            has_large_mover: false,
            starts: Vec::new(),
            goals: Vec::new(),
            frame: None,
        })
    }
}
