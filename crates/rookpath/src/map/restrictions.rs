//! Closed steps, which make one-way lanes and thin walls, and cells without turns.
//!
//! They stay with a cell while it is blocked. A map that has never had any holds no memory for them.

use super::cell_map::CellMap;
use super::plane::Plane;
use crate::geometry::{Cell, Heading, Headings, Result};

/// Some cells of a map.
#[derive(Clone, PartialEq)]
pub(crate) struct CellSet {
    pub(crate) rows: Plane,
    /// `rows`, transposed.
    pub(crate) columns: Plane,
}

/// `N` sets of cells.
#[derive(Clone, Default)]
pub(super) struct Sets<const N: usize> {
    sets: Option<Box<[CellSet; N]>>,
    members: u64,
}

impl<const N: usize> Sets<N> {
    /// `None` if all are empty.
    #[inline(always)]
    fn get(&self) -> Option<&[CellSet; N]> {
        self.sets.as_deref().filter(|_| self.members > 0)
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.members == 0
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        let Some(sets) = self.get() else { return Ok(Self::default()) };
        let copy = |index: usize| {
            let CellSet { rows, columns } = &sets[index];
            Ok(CellSet { rows: rows.try_clone()?, columns: columns.try_clone()? })
        };
        Ok(Self { sets: Some(boxed(copy)?), members: self.members })
    }

    /// Puts `cell` into a set or takes it out, and returns whether that changed the set. `shape` is that
    /// of the map's rows and columns.
    fn set(&mut self, shape: [&Plane; 2], index: usize, cell: Cell, member: bool) -> Result<bool> {
        if self.get().is_some_and(|sets| sets[index].rows.has(cell)) == member {
            return Ok(false);
        }
        let blank = |_| Ok(CellSet { rows: shape[0].blank()?, columns: shape[1].blank()? });
        let sets = self.sets.take().map_or_else(|| boxed(blank), Ok)?;
        let CellSet { rows, columns } = &mut self.sets.insert(sets)[index];
        rows.set(cell.y as i32, cell.x as i32, member);
        columns.set(cell.x as i32, cell.y as i32, member);
        self.members = if member { self.members + 1 } else { self.members - 1 };
        Ok(true)
    }
}

impl<const N: usize> PartialEq for Sets<N> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

fn boxed<const N: usize>(make: impl Fn(usize) -> Result<CellSet>) -> Result<Box<[CellSet; N]>> {
    let sets: Box<[CellSet]> = (0..N).map(make).collect::<Result<_>>()?;
    Ok(sets.try_into().ok().expect("it has N sets"))
}

impl CellMap {
    /// The cells whose step on a straight `heading` is closed, if the map has any closed step.
    #[inline(always)]
    pub(crate) fn closed_toward(&self, heading: Heading) -> Option<&CellSet> {
        self.closed.get().map(|sets| &sets[heading as usize / 2])
    }

    /// The cells where no mover may turn, if there are any.
    #[inline(always)]
    pub(crate) fn no_turn_cells(&self) -> Option<&CellSet> {
        self.no_turn.get().map(|[set]| set)
    }

    /// Whether the step from `cell` on a straight `heading` is closed. The cell is on the map or next to it.
    #[inline(always)]
    pub(crate) fn is_closed(&self, cell: Cell, heading: Heading) -> bool {
        self.closed_toward(heading).is_some_and(|set| set.rows.has(cell))
    }

    /// Whether the step from `cell` on a straight `heading` is closed both ways.
    #[inline]
    pub(crate) fn has_thin_wall(&self, cell: Cell, heading: Heading) -> bool {
        self.is_closed(cell, heading) && self.is_closed(cell.ahead(heading, 1), heading.opposite())
    }

    pub(crate) fn closed_exits(&self, cell: Cell) -> Headings {
        Headings::STRAIGHT.filter(|heading| self.is_closed(cell, heading))
    }

    #[inline(always)]
    pub(crate) fn allows_turns(&self, cell: Cell) -> bool {
        self.no_turn_cells().is_none_or(|set| !set.rows.has(cell))
    }

    /// Closes or opens the step from `cell` on a straight `heading`, and returns whether that changed it.
    /// There is no step onto the map or off it.
    pub(crate) fn set_closed(
        &mut self,
        cell: Cell,
        heading: Heading,
        closed: bool,
    ) -> Result<bool> {
        if !self.contains(cell) || !self.contains(cell.ahead(heading, 1)) {
            return Ok(false);
        }
        self.closed.set([&self.rows, &self.columns], heading as usize / 2, cell, closed)
    }

    /// Returns whether that changed the cell.
    pub(crate) fn set_allows_turns(&mut self, cell: Cell, allowed: bool) -> Result<bool> {
        self.no_turn.set([&self.rows, &self.columns], 0, cell, !allowed)
    }

    /// A copy with no closed step and no cell without turns.
    #[cfg(feature = "write")]
    pub(crate) fn unrestricted(&self) -> Result<Self> {
        Ok(Self { closed: Sets::default(), no_turn: Sets::default(), ..self.try_clone()? })
    }

    /// The closed steps between two free cells, each direction apart.
    pub(crate) fn count_closed_steps(&self) -> u64 {
        let count = |heading: Heading| {
            let closed = self.closed_toward(heading).into_iter().flat_map(|set| set.rows.cells());
            closed.filter(|&cell| self.open(cell) && self.open(cell.ahead(heading, 1))).count()
        };
        Headings::STRAIGHT.iter().map(count).sum::<usize>() as u64
    }

    /// The free cells where no mover may turn.
    pub(crate) fn count_no_turn_cells(&self) -> u64 {
        let words = self.no_turn_cells().map_or(&[][..], |set| set.rows.words());
        words.iter().zip(self.rows.words()).map(|(a, b)| u64::from((a & b).count_ones())).sum()
    }
}
