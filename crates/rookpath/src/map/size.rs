//! Fitting a map to a mover that covers a square of cells.

use super::builder::MapBuilder;
use super::cell_map::CellMap;
use super::plane::Plane;
use super::terrain::Terrain;
use crate::geometry::{Error, ErrorKind, ONE, Result, Setting, memory, message};

/// These sort above every price, so the highest value under a mover says what its position holds.
const BLOCKED: u32 = u32::MAX;
const MARGIN: u32 = BLOCKED - 1;

impl CellMap {
    /// The map of the positions of a mover that covers `size` × `size` cells from its top left one.
    pub(crate) fn with_size(&self, size: u32) -> Result<Self> {
        match size {
            0 => {
                let cause = message![Setting("size"), " must be at least 1"];
                return Err(Error::new(ErrorKind::InvalidValue, cause));
            }
            1 => return self.try_clone(),
            _ if self.count_closed_steps() > 0 => return Err(size_beside_closed_steps()),
            _ => {}
        }
        let values = self.cells().map(|cell| match self.terrain(cell) {
            Some(Terrain::Free(_)) => self.price(cell),
            Some(Terrain::Margin) => MARGIN,
            _ => BLOCKED,
        });
        let (mut values, width) =
            (memory::collected(self.cell_count(), values)?, self.width as usize);
        values.chunks_mut(width).for_each(|row| window_maximum(row, 1, size));
        window_maximum(&mut values, width, size);

        let mut builder = MapBuilder::new(self.width.into(), self.height.into())?;
        for (cell, value) in self.cells().zip(values) {
            let terrain = match value {
                BLOCKED => Terrain::Blocked,
                MARGIN => Terrain::Margin,
                price => Terrain::Free(f64::from(price) / f64::from(ONE)),
            };
            builder.set(cell, terrain)?;
        }
        Ok(Self {
            no_turn: self.no_turn.try_clone()?,
            unknown: self.unknown.as_ref().map(Plane::try_clone).transpose()?,
            has_large_mover: true,
            starts: memory::copied(&self.starts)?,
            goals: memory::copied(&self.goals)?,
            frame: self.frame,
            ..builder.finish()?
        })
    }
}

/// A closed step lies between two cells, and says nothing of a mover that covers both.
pub(crate) fn size_beside_closed_steps() -> Error {
    let cause =
        message![Setting("size"), " above 1 does not go with closed steps, such as those of "].and(
            message![Setting("one_way"), ", ", Setting("no_exit"), " and ", Setting("thin_wall")],
        );
    Error::new(ErrorKind::Conflict, cause)
}

/// Raises each value to the highest of `size` that lie `stride` apart from it on. Those past the end are
/// blocked. Each pass doubles the window.
fn window_maximum(values: &mut [u32], stride: usize, size: u32) {
    let (size, mut covered) = ((size as usize).min(values.len() / stride + 1), 1);
    while covered < size {
        let more = covered.min(size - covered);
        let inside = values.len() - more * stride;
        for index in 0..inside {
            values[index] = values[index].max(values[index + more * stride]);
        }
        values[inside..].fill(BLOCKED);
        covered += more;
    }
}
