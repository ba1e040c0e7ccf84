//! A rectangle of a map, and keeping a search inside it.

use crate::geometry::{Cell, Result, memory};
use crate::map::CellMap;

#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The top left and the bottom right cell.
    pub(super) low: Cell,
    pub(super) high: Cell,
}

impl Window {
    /// The least one that holds one or more `cells` and a `margin` round them, as far as that is on the map.
    pub(super) fn around(cells: &[Cell], margin: u32, map: &CellMap) -> Self {
        let range = |along: fn(&Cell) -> u32, side: u32| {
            let (least, most) = (cells.iter().map(along).min(), cells.iter().map(along).max());
            let (least, most) = least.zip(most).expect("there is a cell");
            (least.saturating_sub(margin), most.saturating_add(margin).min(side - 1))
        };
        let (x, y) = (range(|cell| cell.x, map.width()), range(|cell| cell.y, map.height()));
        Self { low: Cell::new(x.0, y.0), high: Cell::new(x.1, y.1) }
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { low, high } = self;
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Cell::new(x, y)))
    }

    /// Runs `call` with the cells round the window blocked for the while.
    pub(super) fn fenced<T>(
        self,
        map: &mut CellMap,
        call: impl FnOnce(&mut CellMap) -> Result<T>,
    ) -> Result<T> {
        let Self { low, high } = self;
        // A coordinate of -1 wraps round to one that is off the map too.
        let rows = [low.y.wrapping_sub(1), high.y + 1].into_iter().filter(|&y| y < map.height());
        let columns = [low.x.wrapping_sub(1), high.x + 1].into_iter().filter(|&x| x < map.width());
        let rows = rows.flat_map(|y| (low.x..=high.x).map(move |x| Cell::new(x, y)));
        let columns = columns.flat_map(|x| (low.y..=high.y).map(move |y| Cell::new(x, y)));
        let mut fence = Vec::new();
        for cell in rows.chain(columns).filter(|&cell| map.open(cell)) {
            memory::push(&mut fence, (cell, map.price(cell)))?;
        }
        fence.iter().for_each(|&(cell, _)| _ = map.block(cell));
        let result = call(map);
        fence.into_iter().try_for_each(|(cell, price)| map.unblock(cell, price).map(drop))?;
        result
    }
}
