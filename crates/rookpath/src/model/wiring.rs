//! Some wires and their options, checked against a map and against each other.

use super::ends::Role;
use super::options::Call;
use super::query::Query;
use super::rules::Rules;
use super::wire::Wire;
use crate::geometry::{
    Budget, Cell, Error, ErrorKind, Headings, Message, Result, Setting, limits, memory, message,
};
use crate::map::CellMap;

const DEFAULT_CROSSING_COST: f64 = 10.0;
const END_NAMES: [&str; 2] = ["start", "goal"];

/// What a layout has to solve.
pub(crate) struct Wiring<'a> {
    pub(crate) map: &'a CellMap,
    pub(super) wires: &'a [Wire],
    /// One for each wire.
    pub(crate) connections: Vec<Connection>,
    /// In thousandths. `None` forbids crossings.
    pub(crate) crossing_cost: Option<u32>,
    pub(crate) centre: bool,
}

/// A wire's start and goal, which are free cells and no other wire's, and what its route must obey.
#[derive(Clone, Copy)]
pub(crate) struct Connection {
    pub(crate) ends: [Cell; 2],
    pub(crate) rules: Rules,
}

impl<'a> Wiring<'a> {
    pub(crate) fn new(
        map: &'a CellMap,
        wires: &'a [Wire],
        query: &Query,
        budget: &mut Budget,
    ) -> Result<Self> {
        let shared = query.rules_for_wires()?;
        let mut connections = memory::with_capacity(wires.len())?;
        for (index, wire) in wires.iter().enumerate() {
            budget.spend_on_item(index, 2)?;
            let connection = Connection::new(map, wire, (query, shared), budget);
            connections.push(connection.map_err(|error| match error.kind() {
                ErrorKind::OutOfMemory | ErrorKind::Stopped => error,
                _ => wire.blame(index, error),
            })?);
        }
        let cost = limits::thousandths(query.crossing_cost.unwrap_or(DEFAULT_CROSSING_COST));
        let crossing_cost = (!query.no_crossings).then_some(cost);
        let wiring = Self { map, wires, connections, crossing_cost, centre: query.centre };
        wiring.refuse_shared_ends().map(|()| wiring)
    }

    /// Blames the first wire that has an end where an earlier one has.
    fn refuse_shared_ends(&self) -> Result<()> {
        let ends = self.connections.iter().enumerate().flat_map(|(index, connection)| {
            [0, 1].map(|end| (connection.ends[end].reading_order(), index, end))
        });
        let mut ends = memory::collected(2 * self.connections.len(), ends)?;
        ends.sort_unstable();
        let shared =
            ends.windows(2).filter(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1);
        let Some(&[(_, other, its_end), (_, index, end)]) = shared.min_by_key(|pair| pair[1].1)
        else {
            return Ok(());
        };
        let (cell, name) = (self.connections[index].ends[end], self.wires[other].name(other));
        let was_snapped = [(index, end), (other, its_end)]
            .iter()
            .any(|&(wire, end)| self.wires[wire].ends[end] != cell);
        let when = if was_snapped { message![" after ", Setting("snap")] } else { message![""] };
        let clash = format!(" is also the {} of wire {name}", END_NAMES[its_end]);
        let cause = message![format!("the {} ", END_NAMES[end]), cell, clash].and(when);
        let error =
            Error::new(ErrorKind::Conflict, cause.and("; each end needs a cell of its own"));
        Err(self.wires[index].blame(index, error))
    }
}

impl Connection {
    fn new(
        map: &CellMap,
        wire: &Wire,
        (query, shared): (&Query, Rules),
        budget: &mut Budget,
    ) -> Result<Self> {
        let [facing, end_facing] = wire.headings;
        check_straight("facing".into(), facing)?;
        check_straight("end_facing".into(), end_facing)?;
        let mut ends = wire.ends;
        query.place(map, Role::Start, &mut ends[..1], budget)?;
        query.place(map, Role::Goal, &mut ends[1..], budget)?;
        let (facing, end_facing) =
            (facing.unwrap_or(shared.facing), end_facing.unwrap_or(shared.end_facing));
        Ok(Self { ends, rules: Rules { facing, end_facing, ..shared } })
    }
}

impl Query {
    /// As [`Query::check`], for the options of a layout. Not part of the stable API.
    #[doc(hidden)]
    pub fn check_for_wires(&self) -> Result<()> {
        self.rules_for_wires().map(drop)
    }

    /// The rules of a wire that has no headings of its own.
    fn rules_for_wires(&self) -> Result<Rules> {
        Call::Wires.accept_all(self)?;
        check_straight(message![Setting("facing")], self.facing)?;
        check_straight(message![Setting("end_facing")], self.end_facing)?;
        Rules::new(self)
    }
}

/// The usual check of headings would advise `diagonal`, which wires do not take.
fn check_straight(name: Message, headings: Option<Headings>) -> Result<()> {
    let Some(set) = headings else { return Ok(()) };
    let fault = match set.iter().find(|heading| heading.is_diagonal()) {
        Some(heading) => format!(" {heading} is diagonal; wires take N, E, S or W"),
        None if set == Headings::NONE => " needs at least one heading".to_owned(),
        None => return Ok(()),
    };
    Err(Error::new(ErrorKind::InvalidValue, name.and(fault)))
}
