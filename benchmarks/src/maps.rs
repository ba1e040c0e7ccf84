//! The maps, and seeded pairs of connected cells on them.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fastrand::Rng;
use rookpath::{Cell, Grid, Query};

pub type Pair = (Cell, Cell);

/// A map, as rookpath holds it and as the peers do.
pub struct Map {
    pub name: String,
    pub path: PathBuf,
    pub grid: Grid,
    /// Each cell's weight, 0 if blocked, with a blocked border so that a peer needs no edge test.
    pub weights: Vec<u16>,
    /// What `weights` hold for a weight of 1.
    pub one: u16,
    pub stride: usize,
}

impl Map {
    /// The `.map` files in `folder` whose names contain `filter`.
    pub fn load_all(folder: &Path, filter: &str) -> Result<Vec<Self>> {
        let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
        paths.sort_by_key(|path| path.to_string_lossy().to_lowercase());
        let named = paths.into_iter().filter_map(|path| {
            let name = path.file_stem()?.to_string_lossy().into_owned();
            name.contains(filter).then_some((name, path))
        });
        named
            .map(|(name, path)| {
                let grid = Grid::load(&path)?;
                Self::new(name, path, [grid.width(), grid.height()], 1, |cell| {
                    grid.is_free(cell).into()
                })
            })
            .collect()
    }

    pub fn new(
        name: String,
        path: PathBuf,
        [width, height]: [u32; 2],
        one: u16,
        weight: impl Fn(Cell) -> u16,
    ) -> Result<Self> {
        let stride = width as usize + 2;
        let mut weights = vec![0; stride * (height as usize + 2)];
        let grid = Grid::from_fn(width, height, |cell| {
            weights[(cell.y as usize + 1) * stride + cell.x as usize + 1] = weight(cell);
            rookpath::Terrain::Free(f64::from(weight(cell)) / f64::from(one))
        })?;
        Ok(Self { name, path, grid, weights, one, stride })
    }

    /// A square without walls or weights, which has no file.
    pub fn open(side: u32) -> Result<Self> {
        Self::new(format!("open{side}"), PathBuf::new(), [side; 2], 1, |_| 1)
    }

    /// The same walls with a random weight of 1 to 9 on each square patch of that `side`.
    pub fn with_patches(&self, side: u32, folder: &Path) -> Result<Self> {
        let (mut random, across) = (Rng::with_seed(16), self.grid.width().div_ceil(side));
        let count = across * self.grid.height().div_ceil(side);
        let patches: Vec<_> = (0..count).map(|_| random.u8(1..=9)).collect();
        let weight = |cell: Cell| patches[(cell.y / side * across + cell.x / side) as usize].into();
        self.with_weights(if side == 1 { "random" } else { "patches" }, 1, weight, folder)
    }

    /// The same walls with weights that rise evenly from 1, six cells from a wall, to 5 at the wall.
    pub fn with_wall_cost(&self, folder: &Path) -> Result<Self> {
        const RANGE: i32 = 6;
        let weight = |cell: Cell| {
            let around = (-RANGE..=RANGE).flat_map(|dy| (-RANGE..=RANGE).map(move |dx| (dx, dy)));
            let is_wall = |&(dx, dy): &(i32, i32)| {
                let near =
                    Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
                self.grid.terrain(near) == Some(rookpath::Terrain::Blocked)
            };
            let squared = around
                .filter(is_wall)
                .map(|(dx, dy)| dx * dx + dy * dy)
                .fold(RANGE * RANGE, i32::min);
            (1000.0 + 4000.0 * (1.0 - f64::from(squared).sqrt() / f64::from(RANGE))).round() as u16
        };
        self.with_weights("walls", 1000, weight, folder)
    }

    /// The same walls with a `weight` on each free cell, saved in `folder`.
    fn with_weights(
        &self,
        kind: &str,
        one: u16,
        weight: impl Fn(Cell) -> u16,
        folder: &Path,
    ) -> Result<Self> {
        let (name, size) =
            (format!("{}-{kind}", self.name), [self.grid.width(), self.grid.height()]);
        let weight = |cell| if self.grid.is_free(cell) { weight(cell) } else { 0 };
        let map = Self::new(name.clone(), folder.join(name + ".csv"), size, one, weight)?;
        let mut text = String::new();
        for row in map.weights.chunks(map.stride).skip(1).take(size[1] as usize) {
            for &weight in &row[1..=size[0] as usize] {
                write!(text, "{},", f64::from(weight) / f64::from(one))?;
            }
            text.pop();
            text.push('\n');
        }
        fs::write(&map.path, text)?;
        Ok(map)
    }

    /// Game and room maps with patches that line up with no tile, one with fractional weights, and open
    /// ground with a random weight on each cell. Those that `maps` lack are left out, and so is the
    /// open ground unless its name contains `filter`.
    pub fn weighted(maps: &[Self], filter: &str, folder: &Path) -> Result<Vec<Self>> {
        let named = |names: &'static [&str]| maps.iter().filter(|map| names.contains(&&*map.name));
        let patched = named(&["32room_000", "AR0011SR", "brc202d", "den520d"])
            .map(|map| map.with_patches(23, folder));
        let walled = named(&["den520d"]).map(|map| map.with_wall_cost(folder));
        let open = "open512-random".contains(filter);
        let open = open.then(|| Self::open(512)?.with_patches(1, folder));
        patched.chain(walled).chain(open).collect()
    }

    /// A cell's place in `weights`.
    pub fn place(&self, cell: Cell) -> usize {
        (cell.y as usize + 1) * self.stride + cell.x as usize + 1
    }

    /// Pairs drawn evenly from all the connected pairs of free cells. A longer list starts the same.
    pub fn pairs(&self, count: usize, seed: u64) -> Vec<Pair> {
        let mut regions = vec![0; self.weights.len()];
        let free: Vec<_> = (0..regions.len()).filter(|&place| self.weights[place] > 0).collect();
        for &first in &free {
            let mut stack = vec![first];
            while let Some(place) = stack.pop() {
                if self.weights[place] > 0 && regions[place] == 0 {
                    regions[place] = first;
                    stack.extend([place - self.stride, place + self.stride, place - 1, place + 1]);
                }
            }
        }
        let mut random = Rng::with_seed(seed);
        let cell =
            |place| Cell::new((place % self.stride - 1) as u32, (place / self.stride - 1) as u32);
        std::iter::repeat_with(|| [(); 2].map(|()| free[random.usize(..free.len())]))
            .filter(|&[a, b]| regions[a] == regions[b])
            .map(|[a, b]| (cell(a), cell(b)))
            .take(count)
            .collect()
    }
}

pub fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let width = grid.width();
    (0..grid.height()).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}

/// Cells drawn evenly from those that can be reached from `home`.
pub fn places(grid: &Grid, home: Cell, count: usize, seed: u64) -> Result<Vec<Cell>> {
    let field = grid.field(&Query::default().starts([home]))?;
    let reached: Vec<_> = cells(grid).filter(|&cell| field.get(cell).is_some()).collect();
    let mut random = Rng::with_seed(seed);
    Ok((0..count).map(|_| reached[random.usize(..reached.len())]).collect())
}

pub fn save_pairs(pairs: &[Pair], path: &Path) -> Result<()> {
    let mut text = String::from("from_x,from_y,to_x,to_y\n");
    pairs.iter().try_for_each(|(from, to)| writeln!(text, "{from},{to}"))?;
    Ok(fs::write(path, text)?)
}
