//! The numbered stops of routes, or of a query that has none.

use super::Picture;
use super::scene::{INK, LETTER, Point, Primitive, Scene, WHITE};
use crate::geometry::{Cell, Result, memory};
use crate::model::Stage;

/// The shapes that one stage of a route may add: a stop's dot with its rim, and its label with its frame.
pub(super) const SHAPES_PER_STAGE: usize = 5;
/// A label lists no more stops on one cell than this.
const MOST_NUMBERS: usize = 4;

/// The cells of the stops of `routes` in reading order, each with its number.
pub(super) fn stops(picture: &Picture) -> Result<Vec<(Cell, u32)>> {
    let mut stops = Vec::new();
    for (cell, stage) in picture.routes.iter().flat_map(|route| route.placed_stages()) {
        if let Stage::Stop { number, .. } = stage {
            memory::push(&mut stops, (cell, number))?;
        }
    }
    for (number, stop) in (0..).zip(picture.missed_stops()) {
        if picture.grid.terrain(stop.cell()).is_some() {
            memory::push(&mut stops, (stop.cell(), number))?;
        }
    }
    stops.sort_unstable_by_key(|&(cell, number)| (cell.reading_order(), number));
    stops.dedup();
    Ok(stops)
}

impl Scene {
    /// The labels stand beside the cells, where they hide neither the route nor a start or goal.
    pub(super) fn add_stops(&mut self, picture: &Picture) -> Result<()> {
        let radius = (self.cell_size() * 0.2).max(4.5 * self.zoom);
        for on_one_cell in stops(picture)?.chunk_by(|a, b| a.0 == b.0) {
            let numbers =
                on_one_cell.iter().take(MOST_NUMBERS).map(|(_, number)| number.to_string());
            let more = (on_one_cell.len() > MOST_NUMBERS).then(|| "...".to_owned());
            let text = numbers.chain(more).collect::<Vec<_>>().join(",");
            let centre @ [x, y] = self.centre(on_one_cell[0].0);
            self.add_stop(centre, radius);
            let (zoom, size) = (self.zoom, [text.len() as f32 * LETTER[0] + 4.0, LETTER[1] - 2.0]);
            let size = size.map(|side| side * zoom);
            let corner = [
                (x + radius).min(self.width as f32 - size[0] - zoom),
                (y - radius - size[1]).max(zoom),
            ];
            let corner = corner.map(f32::round);
            self.shapes.extend([
                Primitive::Rectangle {
                    corner: corner.map(|at| at - zoom),
                    size: size.map(|side| side + 2.0 * zoom),
                    color: INK,
                },
                Primitive::Rectangle { corner, size, color: WHITE },
                Primitive::Text { corner: [corner[0] + 2.0 * zoom, corner[1] - zoom], text },
            ]);
        }
        Ok(())
    }

    pub(super) fn add_stop(&mut self, centre: Point, radius: f32) {
        let discs = [(radius, INK), (radius * 0.62, WHITE)];
        self.shapes.extend(discs.map(|(radius, color)| Primitive::Disc { centre, radius, color }));
    }
}
