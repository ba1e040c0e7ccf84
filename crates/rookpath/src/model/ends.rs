//! A query's starts, stops and goals, checked against a map and snapped to it.

use super::query::Query;
use super::stop::Stop;
use crate::geometry::{Budget, Cell, Error, ErrorKind, Part, Result, Setting, memory, message};
use crate::map::{CellMap, Terrain, nearest_to_each};

/// What a cell is to a query.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Start,
    Goal,
    Point,
    Stop,
}

impl Role {
    fn name(self) -> &'static str {
        ["start", "goal", "point", "stop"][self as usize]
    }

    fn subject(self) -> &'static str {
        ["the start ", "the goal ", "the point ", "the stop "][self as usize]
    }
}

impl Query {
    /// Whether the query itself names cells in this role.
    pub(crate) fn names(&self, role: Role) -> bool {
        if role == Role::Start { &self.starts } else { &self.goals }.given().is_some()
    }

    /// Whether a route may end short of the goals, which may then be blocked.
    pub(crate) fn seeks_closest(&self) -> bool {
        self.closest
    }

    /// The stops, as they were given.
    pub(crate) fn stops(&self) -> &[Stop] {
        self.via.as_deref().unwrap_or_default()
    }

    /// A copy of `stops` with their cells placed.
    pub(crate) fn place_stops(
        &self,
        map: &CellMap,
        (role, stops): (Role, &[Stop]),
        budget: &mut Budget,
    ) -> Result<Vec<Stop>> {
        let mut cells = memory::collected(stops.len(), stops.iter().map(|stop| stop.cell))?;
        self.place(map, role, &mut cells, budget)?;
        memory::collected(
            stops.len(),
            stops.iter().zip(cells).map(|(&stop, cell)| Stop { cell, ..stop }),
        )
    }

    /// Fills `cells` with the starts or the goals, placed, in reading order and without repeats.
    pub(crate) fn place_ends(
        &self,
        map: &CellMap,
        role: Role,
        cells: &mut Vec<Cell>,
        budget: &mut Budget,
    ) -> Result<()> {
        let (own, markers) = match role {
            Role::Start => (self.starts.given(), &map.starts),
            _ => (self.goals.given(), &map.goals),
        };
        let given = own.unwrap_or(markers);
        if given.is_empty() {
            let name = role.name();
            let cause = match own {
                Some(_) => message!["the list for ", Setting(name), " is empty"],
                None => message![format!("the map marks no {name}; give one with "), Setting(name)],
            };
            return Err(Error::new(ErrorKind::InvalidValue, cause));
        }
        cells.clear();
        memory::reserve(cells, given.len())?;
        if let &[only] = given
            && map.is_free(only)
        {
            cells.push(only);
            return Ok(());
        }
        budget.extend(cells, given)?;
        self.place(map, role, cells, budget)?;
        map.sort_cells(cells, budget)
    }

    /// Snaps `cells`, and refuses the first that is then not free, unless it is a goal under `closest`.
    #[inline]
    pub(crate) fn place(
        &self,
        map: &CellMap,
        role: Role,
        cells: &mut [Cell],
        budget: &mut Budget,
    ) -> Result<()> {
        if cells.iter().all(|&cell| map.is_free(cell)) {
            return Ok(());
        }
        if let Some(radius) = self.snap {
            snap(map, cells, radius, budget)?;
        }
        for &cell in cells.iter().filter(|&&cell| !map.is_free(cell)) {
            map.locate(role.subject(), cell.x.into(), cell.y.into())?;
            if !(self.closest && role == Role::Goal) {
                let nearest = nearest_to_each(map.rows(), &[cell], budget)?;
                return Err(not_free(map, role, cell, nearest.first().copied()));
            }
        }
        Ok(())
    }
}

fn distance(a: Cell, b: Cell) -> f64 {
    (a.squared_distance(b) as f64).sqrt()
}

/// Moves each blocked cell to the nearest free one, if that is within `radius`.
fn snap(map: &CellMap, cells: &mut [Cell], radius: f64, budget: &mut Budget) -> Result<()> {
    let is_blocked = |cell: &Cell| map.contains(*cell) && !map.open(*cell);
    let mut blocked = memory::collected(cells.len(), cells.iter().copied().filter(is_blocked))?;
    map.sort_cells(&mut blocked, budget)?;
    let nearest = nearest_to_each(map.rows(), &blocked, budget)?;
    for (index, cell) in cells.iter_mut().enumerate() {
        budget.spend_on_item(index, 2)?;
        let free = cell.position_among(&blocked).and_then(|at| nearest.get(at));
        *cell = free.copied().filter(|&free| distance(*cell, free) <= radius).unwrap_or(*cell);
    }
    Ok(())
}

fn not_free(map: &CellMap, role: Role, cell: Cell, nearest: Option<Cell>) -> Error {
    let (kind, fault) = match map.terrain(cell) {
        Some(Terrain::Margin) => {
            (ErrorKind::InMargin { cell, nearest }, " is inside the clearance margin")
        }
        _ => (ErrorKind::Blocked { cell, nearest }, " is blocked"),
    };
    let advice = match nearest {
        Some(free) => {
            // Rounded up, so that the figure works as it is printed.
            let radius = Part::Length((distance(cell, free) * 100.0).ceil() / 100.0);
            message!["; the nearest free cell is ", free, ", and ", Setting("snap"), " of "]
                .and(message![radius, " or more moves it there"])
        }
        None => message!["; the grid has no free cell for ", Setting("snap"), " to move it to"],
    };
    let error = Error::new(kind, message![role.subject(), cell, fault].and(advice));
    if map.is_unknown(cell) {
        let option = Setting("unknown").with("free");
        return error.and(message!["; that cell is unknown space, which ", option, " opens"]);
    }
    error
}
