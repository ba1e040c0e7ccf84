//! Numbers along the left and bottom edges, so that a position can be read off a picture.

use super::Picture;
use super::scene::{INK, LETTER, Primitive, Scene};
use crate::geometry::rounded;

/// The distance from the map's left or top edge in cells, and the label.
type Tick = (f64, String);

/// The length of a tick, at a zoom of 1.
const TICK: f32 = 5.0;

#[derive(Default)]
pub(super) struct Rulers {
    across: Vec<Tick>,
    down: Vec<Tick>,
}

impl Rulers {
    /// `cell` is a cell's side in pixels, at a zoom of 1.
    pub(super) fn new(picture: &Picture, cell: f32) -> Self {
        let [width, height] = [picture.grid.width(), picture.grid.height()].map(f64::from);
        let apart = 100.0 / f64::from(cell);
        let indices = |side: f64, apart: f64| round_numbers(0.0, side - 1.0, apart.max(1.0));
        let Some(frame) = picture.frame else {
            let ticks = |side| indices(side, apart).map(|at| (at + 0.5, at.to_string())).collect();
            return Self { across: ticks(width), down: ticks(height) };
        };
        let (resolution, [left, bottom, yaw]) = (frame.resolution(), frame.origin());
        if yaw != 0.0 {
            // Both coordinates change along each edge of a turned map.
            let label = |x: f64, y: f64| {
                let (x, y) = frame.to_world(x as i64, y as i64);
                [x, y].map(|metres| rounded(metres, resolution).to_string()).join(",")
            };
            let across = indices(width, 1.8 * apart).map(|x| (x + 0.5, label(x, height - 1.0)));
            let down = indices(height, apart).map(|y| (y + 0.5, label(0.0, y)));
            return Self { across: across.collect(), down: down.collect() };
        }
        let metres = |low: f64, side: f64| {
            let numbers = round_numbers(low, low + side * resolution, apart * resolution);
            numbers
                .map(move |at| ((at - low) / resolution, format!("{} m", rounded(at, resolution))))
        };
        let down = metres(bottom, height).map(|(up, label)| (height - up, label));
        Self { across: metres(left, width).collect(), down: down.collect() }
    }

    /// The room taken to the left of the map and below it, at a zoom of 1.
    pub(super) fn room(&self) -> [u32; 2] {
        let beside = self.down.iter().map(|(_, label)| label_width(label) + 2.0 * TICK);
        let below = if self.across.is_empty() { 0.0 } else { LETTER[1] + TICK };
        [beside.fold(0.0, f32::max) as u32, below as u32]
    }
}

fn label_width(label: &str) -> f32 {
    label.len() as f32 * LETTER[0]
}

/// The multiples from `low` to `high` of the least 1, 2 or 5 times a power of ten that is `apart`.
fn round_numbers(low: f64, high: f64, apart: f64) -> impl Iterator<Item = f64> {
    let power = 10_f64.powf(apart.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
    let step = steps.into_iter().find(|&step| step >= apart).unwrap_or(10.0 * power);
    let numbers = (0..64).map(move |index| ((low / step).ceil() + f64::from(index)) * step);
    numbers.take_while(move |&number| number <= high)
}

impl Scene {
    pub(super) fn add_rulers(&mut self, Rulers { across, down }: Rulers) {
        let ([left, top], zoom) = (self.corner.map(|at| at as f32), self.zoom);
        let (bottom, tick) = (top + self.map_size()[1], TICK * zoom);
        for (cells, text) in across {
            let (x, width) = (left + cells as f32 * self.cell_size(), label_width(&text) * zoom);
            // A label near a side moves inward, to keep half the border clear.
            let clear = self.border() / 2.0;
            let start = (x - width / 2.0).min(self.width as f32 - clear - width).max(clear);
            let corner = [start, bottom + tick];
            let mark = Primitive::Rectangle { corner: [x, bottom], size: [zoom, tick], color: INK };
            self.shapes.extend([mark, Primitive::Text { corner: corner.map(f32::round), text }]);
        }
        for (cells, text) in down {
            let (y, width) = (top + cells as f32 * self.cell_size(), label_width(&text) * zoom);
            let corner = [left - 2.0 * tick - width, y - LETTER[1] / 2.0 * zoom];
            let mark =
                Primitive::Rectangle { corner: [left - tick, y], size: [tick, zoom], color: INK };
            self.shapes.extend([mark, Primitive::Text { corner: corner.map(f32::round), text }]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;

    #[test]
    fn ticks_stand_where_their_labels_say() {
        let mut grid = Grid::new(200, 100).unwrap();
        let tick = |at: f64, label: &str| (at, label.to_owned());
        let cells = Rulers::new(&Picture::new(&grid), 1.0);
        assert_eq!(cells.across, [tick(0.5, "0"), tick(100.5, "100")]);

        let mut in_metres = |yaw| {
            grid.set_frame(0.5, [-10.0, -20.0, yaw]).unwrap();
            Rulers::new(&Picture::new(&grid).frame(grid.frame().unwrap()), 1.0)
        };
        let upright = in_metres(0.0);
        assert_eq!(upright.across, [tick(20.0, "0 m"), tick(120.0, "50 m")]);
        assert_eq!(upright.down, [tick(60.0, "0 m")]);
        assert_eq!(in_metres(std::f64::consts::PI).down, [tick(0.5, "-10.25,-69.75")]);
    }
}
