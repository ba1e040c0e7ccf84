//! One-way lanes, thin walls and cells without turns. Each edit takes constant time.

use super::grid::Grid;
use crate::geometry::{Cell, Error, ErrorKind, Heading, Headings, Result};
use crate::map::size_beside_closed_steps;

/// The doc example of a method: `$check` holds for `grid`, whose `cell` is the middle one of 3 × 3.
macro_rules! example {
    ($check:literal) => {
        concat!(
            "```\n# use rookpath::{*, Heading::*};\n",
            "let (mut grid, cell) = (Grid::new(3, 3)?, Cell::new(1, 1));\n",
            $check,
            "\n# Ok::<(), Error>(())\n```"
        )
    };
}

impl Grid {
    /// Closes the steps that leave `cell` toward these straight `headings`, whichever way the mover faces.
    ///
    /// A diagonal step stands for two detours of two straight steps. It needs both open, or one with
    /// [`Query::cut_corners`](crate::Query::cut_corners).
    ///
    /// # Errors
    /// If the cell is outside the grid, a heading is diagonal, or the grid is for a mover with a
    /// [size](Grid::with_size).
    ///
    #[doc = example!("grid.close_exits(cell, [North, West])?;\nassert_eq!(grid.count_closed_steps(), 2);")]
    pub fn close_exits(&mut self, cell: Cell, headings: impl Into<Headings>) -> Result<()> {
        let headings = self.check_steps(cell, headings.into())?;
        self.close(headings.iter().map(|heading| (cell, heading)))
    }

    /// Opens the steps that leave `cell` toward these straight `headings`. A thin wall has to be opened
    /// from both sides.
    ///
    /// # Errors
    /// If the cell is outside the grid, or a heading is diagonal.
    ///
    #[doc = example!("grid.add_thin_wall(cell, East)?;\ngrid.open_exits(cell, East)?;\nassert_eq!(grid.count_closed_steps(), 1);")]
    pub fn open_exits(&mut self, cell: Cell, headings: impl Into<Headings>) -> Result<()> {
        for heading in self.check_steps(cell, headings.into())?.iter() {
            let changed = self.map.set_closed(cell, heading, false)?;
            self.drop_indexes_if(changed);
        }
        Ok(())
    }

    /// Makes `cell` part of a one-way lane: closes the steps against `heading` that start or end on it.
    /// Crossing it sideways stays open.
    ///
    /// # Errors
    /// As [`Grid::close_exits`].
    ///
    #[doc = example!("grid.one_way(cell, East)?;\nassert_eq!(grid.route(&Query::new((2, 1), (0, 1)))?.unwrap().steps(), 4);")]
    pub fn one_way(&mut self, cell: Cell, heading: Heading) -> Result<()> {
        self.check_steps(cell, heading.into())?;
        self.close([cell, cell.ahead(heading, 1)].map(|from| (from, heading.opposite())))
    }

    /// Puts a wall on one `side` of `cell`, which closes that step both ways.
    ///
    /// # Errors
    /// As [`Grid::close_exits`].
    ///
    #[doc = example!("grid.add_thin_wall(cell, East)?;\nassert_eq!(grid.closed_exits(Cell::new(2, 1)), West.into());")]
    pub fn add_thin_wall(&mut self, cell: Cell, side: Heading) -> Result<()> {
        self.check_steps(cell, side.into())?;
        self.close([(cell, side), (cell.ahead(side, 1), side.opposite())])
    }

    /// The straight headings toward which the step from `cell` is closed. None leads off the grid.
    ///
    #[doc = example!("grid.one_way(cell, East)?;\nassert_eq!(grid.closed_exits(cell), West.into());")]
    pub fn closed_exits(&self, cell: Cell) -> Headings {
        if self.map.contains(cell) { self.map.closed_exits(cell) } else { Headings::NONE }
    }

    /// Counts the closed steps between two free cells, each direction apart.
    ///
    #[doc = example!("grid.add_thin_wall(cell, East)?;\nassert_eq!(grid.count_closed_steps(), 2);")]
    pub fn count_closed_steps(&self) -> u64 {
        self.map.count_closed_steps()
    }

    /// Allows no bend on `cell`, not even at the start or the end of a route.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    ///
    #[doc = example!("grid.forbid_turns(cell)?;\nassert!(!grid.allows_turns(cell));")]
    pub fn forbid_turns(&mut self, cell: Cell) -> Result<()> {
        self.set_allows_turns(cell, false)
    }

    /// Allows bends on `cell` again.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    ///
    #[doc = example!("grid.forbid_turns(cell)?;\ngrid.allow_turns(cell)?;\nassert_eq!(grid, Grid::new(3, 3)?);")]
    pub fn allow_turns(&mut self, cell: Cell) -> Result<()> {
        self.set_allows_turns(cell, true)
    }

    /// Whether a cell is on the grid, and bends are not forbidden there.
    ///
    #[doc = example!("assert!(grid.allows_turns(cell));")]
    pub fn allows_turns(&self, cell: Cell) -> bool {
        self.map.contains(cell) && self.map.allows_turns(cell)
    }

    /// Counts the free cells where bends are forbidden.
    ///
    #[doc = example!("grid.forbid_turns(cell)?;\nassert_eq!(grid.count_no_turn_cells(), 1);")]
    pub fn count_no_turn_cells(&self) -> u64 {
        self.map.count_no_turn_cells()
    }

    fn set_allows_turns(&mut self, cell: Cell, allowed: bool) -> Result<()> {
        self.cell(cell.x.into(), cell.y.into())?;
        let changed = self.map.set_allows_turns(cell, allowed)?;
        self.drop_indexes_if(changed);
        Ok(())
    }

    fn check_steps(&self, cell: Cell, headings: Headings) -> Result<Headings> {
        self.cell(cell.x.into(), cell.y.into())?;
        let Some(diagonal) = headings.iter().find(|heading| heading.is_diagonal()) else {
            return Ok(headings);
        };
        let cause =
            format!("{diagonal} is diagonal; lanes, exits and thin walls take N, E, S or W");
        Err(Error::new(ErrorKind::InvalidValue, cause))
    }

    fn close(&mut self, steps: impl IntoIterator<Item = (Cell, Heading)>) -> Result<()> {
        if self.map.has_large_mover {
            return Err(size_beside_closed_steps());
        }
        for (from, heading) in steps {
            let changed = self.map.set_closed(from, heading, true)?;
            self.drop_indexes_if(changed);
        }
        Ok(())
    }
}
