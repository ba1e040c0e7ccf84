//! The cells of a picture, as an image with a palette.

use super::Picture;
use super::marks::{GOAL_COLOR, START_COLOR};
use super::signs::is_detailed;
use crate::api::Grid;
use crate::geometry::{Cell, Result, memory};
use crate::map::Terrain;

pub(super) type Rgb = [u8; 3];

/// Free with weight 1 on a map without weights; in a heat map, free with no route.
pub(super) const FLOOR: u8 = 0;
/// Blocked because the map does not know what is there.
pub(super) const UNKNOWN: u8 = 1;
/// What the start can reach, where there is no route.
pub(super) const REACHED: u8 = 2;
pub(super) const MARGIN: u8 = 3;
/// The tones between `MARGIN` and this are for pixels that are partly wall.
pub(super) const WALL: u8 = 7;
pub(super) const PARTLY_WALL: u8 = WALL - 1;
pub(super) const NO_TURN: u8 = 8;
pub(super) const START: u8 = 9;
pub(super) const GOAL: u8 = 10;
pub(super) const START_AND_GOAL: u8 = 11;
/// The first tone of the ramp for weights or for a field's values. The last is 255.
pub(super) const RAMP: u8 = 12;

pub(super) struct Ground {
    pub(super) width: u32,
    pub(super) height: u32,
    /// The side of one pixel, in cells.
    pub(super) block: u32,
    /// For each pixel in reading order, its place in the palette.
    pub(super) tones: Vec<u8>,
    pub(super) palette: [Rgb; 256],
    /// The values at the ends of the ramp, if it is in use.
    pub(super) range: Option<(f64, f64)>,
}

impl Ground {
    /// At most `most_pixels` a side.
    pub(super) fn new(picture: &Picture, most_pixels: u32) -> Result<Self> {
        let (grid, field, reach) = (picture.grid, picture.field, picture.reach()?);
        let block = grid.width().max(grid.height()).div_ceil(most_pixels);
        let (width, height) = (grid.width().div_ceil(block), grid.height().div_ceil(block));
        let range = match field {
            Some(field) => range_of(field.values()),
            None if grid.is_weighted() => range_of(weights(grid)),
            None => None,
        };
        let tone = |cell: Cell| match (grid.terrain(cell), field, range) {
            _ if reach.as_ref().is_some_and(|reach| reach.get(cell).is_some()) => REACHED,
            (Some(Terrain::Margin), ..) => MARGIN,
            (Some(Terrain::Free(_)), Some(field), Some((low, high))) => match field.get(cell) {
                Some(value) if value.is_finite() => ramp((value - low) / (high - low)),
                _ => FLOOR,
            },
            // Weights are prices, which people compare by ratio.
            (Some(Terrain::Free(weight)), None, Some((low, high))) => {
                ramp((weight / low).ln() / (high / low).ln())
            }
            (Some(Terrain::Free(_)), ..) => FLOOR,
            _ if grid.map.is_unknown(cell) => UNKNOWN,
            _ => WALL,
        };
        let mut tones = memory::zeroed(width as usize * height as usize)?;
        for (y, row) in (0..).zip(tones.chunks_mut(width as usize)) {
            let rows = y * block..grid.height().min((y + 1) * block);
            for (x, pixel) in (0..).zip(row) {
                let columns = x * block..grid.width().min((x + 1) * block);
                let cells = rows.clone().flat_map(|y| columns.clone().map(move |x| Cell { x, y }));
                *pixel = if block == 1 { tone(Cell { x, y }) } else { merge(cells.map(tone)) };
            }
        }
        let mut ground =
            Self { width, height, block, tones, palette: palette(field.is_some()), range };
        if !is_detailed(&grid.map) {
            ground.add_signs(&grid.map);
        }
        if picture.markers_are_tones() {
            ground.add_markers(picture);
        }
        Ok(ground)
    }

    /// The tone of the pixel that shows `cell`.
    pub(super) fn tone_mut(&mut self, cell: Cell) -> &mut u8 {
        &mut self.tones[(cell.y / self.block * self.width + cell.x / self.block) as usize]
    }

    pub(super) fn color(&self, tone: u8) -> Rgb {
        self.palette[usize::from(tone)]
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.tones.chunks(self.width as usize)
    }
}

fn weights(grid: &Grid) -> impl Iterator<Item = f64> {
    let cells = Cell::in_reading_order(grid.width(), grid.height());
    cells.filter_map(|cell| match grid.terrain(cell) {
        Some(Terrain::Free(weight)) => Some(weight),
        _ => None,
    })
}

fn range_of(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    let finite = values.filter(|value| value.is_finite()).map(|value| (value, value));
    finite.reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
}

/// The tone that lies a share of the way along the ramp. The NaN of an empty range is its start.
pub(super) fn ramp(share: f64) -> u8 {
    RAMP + (share * f64::from(u8::MAX - RAMP)).round() as u8
}

/// One tone for several cells. Any wall among them darkens it, so that thin walls stay visible,
/// unless the ramp has a value to show for a good part of them.
fn merge(tones: impl Iterator<Item = u8>) -> u8 {
    let (mut all, mut walls, mut highest) = (0u32, 0u32, FLOOR);
    for tone in tones {
        all += 1;
        if tone == WALL { walls += 1 } else { highest = highest.max(tone) }
    }
    if walls == 0 || highest >= RAMP && walls * 4 <= all * 3 {
        return highest;
    }
    MARGIN + (walls * u32::from(WALL - MARGIN)).div_ceil(all) as u8
}

fn palette(heat: bool) -> [Rgb; 256] {
    // Viridis ends almost black, so a heat map's walls are grey.
    let (floor, wall) = ([255; 3], if heat { [150, 150, 150] } else { [58, 66, 80] });
    let mix = |from: Rgb, to: Rgb, share: f64| -> Rgb {
        std::array::from_fn(|i| {
            (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share).round() as u8
        })
    };
    std::array::from_fn(|tone| {
        let share =
            |first: u8, last: u8| (tone as f64 - f64::from(first)) / f64::from(last - first);
        match tone as u8 {
            FLOOR => floor,
            MARGIN => [240, 200, 220],
            NO_TURN => [196, 186, 240],
            UNKNOWN if heat => [226, 214, 196],
            UNKNOWN => [176, 188, 186],
            REACHED => [190, 232, 200],
            START => START_COLOR,
            GOAL => GOAL_COLOR,
            START_AND_GOAL => [245, 175, 20],
            _ if tone <= WALL.into() => mix(floor, wall, share(MARGIN, WALL)),
            _ if heat => colorous::VIRIDIS.eval_continuous(share(RAMP, u8::MAX)).into_array(),
            _ => mix([255, 251, 235], [190, 130, 45], share(RAMP, u8::MAX)),
        }
    })
}
