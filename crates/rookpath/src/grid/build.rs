//! Making a grid.

use super::{Cell, Grid, Plane, Terrain, Weights};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{self, ONE};
use crate::message::message;

/// A grid under construction. Every cell is blocked until it is set, once.
pub(crate) struct GridBuilder {
    width: u32,
    rows: Plane,
    margin: Option<Plane>,
    weights: Weights,
}

impl GridBuilder {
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
                    self.weights.set(y as usize * width + x as usize, price);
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

    pub(crate) fn finish(self) -> Result<Grid> {
        Ok(Grid {
            width: self.width,
            height: self.rows.lines(),
            columns: self.rows.transposed()?,
            free: self.rows.count(),
            rows: self.rows,
            margin: self.margin,
            weights: self.weights,
            starts: Vec::new(),
            goals: Vec::new(),
            frame: None,
            index: Default::default(),
        })
    }
}

impl Grid {
    /// A grid whose cells are all free, with weight 1.
    ///
    /// # Errors
    /// Every constructor refuses a grid with no cells, with more than 65,536 a side or 2²⁸ in all,
    /// or with a finite weight above 1,000,000.
    ///
    /// ```
    /// assert_eq!(rookpath::Grid::new(4, 3)?.free_count(), 12);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let mut builder = GridBuilder::new(width.into(), height.into())?;
        for strip in 0..width.div_ceil(64) {
            (0..height).for_each(|y| builder.set_word(y, strip, u64::MAX));
        }
        builder.finish()
    }

    /// A grid from a closure, which is called for each cell in reading order. Weights mean what
    /// they do in [`Grid::from_weights`].
    ///
    /// # Errors
    /// As [`Grid::new`].
    ///
    /// ```
    /// use rookpath::{Grid, Terrain};
    /// let grid = Grid::from_fn(4, 3, |cell| match cell.x {
    ///     1 => Terrain::Blocked,
    ///     _ => Terrain::Free(1.0),
    /// })?;
    /// assert_eq!(grid.free_count(), 9);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn from_fn(
        width: u32,
        height: u32,
        mut terrain: impl FnMut(Cell) -> Terrain,
    ) -> Result<Self> {
        let mut builder = GridBuilder::new(width.into(), height.into())?;
        for y in 0..height {
            for cell in (0..width).map(|x| Cell::new(x, y)) {
                builder.set(cell, terrain(cell))?;
            }
        }
        builder.finish()
    }

    /// A grid from one flag for each cell in reading order, `true` where it is blocked.
    ///
    /// # Errors
    /// As [`Grid::new`], and if the slice's length is not `width × height`.
    ///
    /// ```
    /// let grid = rookpath::Grid::from_walls(2, 2, &[false, true, false, false])?;
    /// assert_eq!(grid.free_count(), 3);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn from_walls(width: u32, height: u32, walls: &[bool]) -> Result<Self> {
        check_len(width, height, walls.len())?;
        let mut builder = GridBuilder::new(width.into(), height.into())?;
        for (y, row) in (0..).zip(walls.chunks(width as usize)) {
            builder.set_row(y, row, |&wall| !wall);
        }
        builder.finish()
    }

    /// A grid from one weight for each cell in reading order. Zero, negative, infinite and NaN
    /// weights are blocked cells. The others are rounded to 0.001, and never below it.
    ///
    /// # Errors
    /// As [`Grid::from_walls`].
    ///
    /// ```
    /// let grid = rookpath::Grid::from_weights(3, 1, &[1.0, f64::INFINITY, 0.5])?;
    /// assert_eq!(grid.free_count(), 2);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn from_weights(width: u32, height: u32, weights: &[f64]) -> Result<Self> {
        check_len(width, height, weights.len())?;
        Self::from_fn(width, height, |cell| {
            Terrain::Free(weights[(cell.y * width + cell.x) as usize])
        })
    }
}

fn check_len(width: u32, height: u32, len: usize) -> Result<()> {
    let cells = u64::from(width) * u64::from(height);
    if cells == len as u64 {
        return Ok(());
    }
    let cause = format!("a grid {width} wide and {height} high needs {cells} values, not {len}");
    Err(Error::new(ErrorKind::InvalidValue, cause))
}
