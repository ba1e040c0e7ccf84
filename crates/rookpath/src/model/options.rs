//! The option table: each option's name, type and unit, and the calls that take it.
//!
//! The front ends make their flags and keywords from this table, so they cannot drift apart.
#![doc(hidden)]

use self::Call::{Batch, Field, Flow, Matrix, Reachable, Route, Tradeoffs, Wires};
use super::query::{Objective, Query};
use super::stop::Stop;
use crate::geometry::{Cell, Error, ErrorKind, Headings, Part, Result, Setting, message};

/// A kind of question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Route,
    Tradeoffs,
    /// The options that all routes of a batch share. Each has a start and a goal of its own.
    Batch,
    Field,
    Matrix,
    Reachable,
    Flow,
    /// The options that all wires of a layout share.
    Wires,
}

/// An option's type, with the function that puts a value of that type into a query.
#[derive(Clone, Copy)]
pub enum Setter {
    Cells(fn(Query, Vec<Cell>) -> Query),
    Stops(fn(Query, Vec<Stop>) -> Query),
    Flag(fn(Query, bool) -> Query),
    Count(fn(Query, u32) -> Query),
    Number(fn(Query, f64) -> Result<Query>),
    Headings(fn(Query, Headings) -> Query),
    Objective(fn(Query, Objective) -> Query),
}

/// What a front end that works in metres converts before it calls the [`Setter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    None,
    Position,
    Length,
    /// A length in a second.
    Speed,
    /// That of the objective's first measure: a length, unless it counts turns or seconds.
    Measure,
}

/// The heading that help lists an option under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// They come first, and are all that the short help lists.
    Common,
    Ends,
    Seconds,
    Moves,
}

pub struct QueryOption {
    /// In snake case. A [`Dialect`](crate::Dialect) spells it for its front end.
    pub name: &'static str,
    pub setter: Setter,
    pub unit: Unit,
    /// The calls that take it. The others refuse it.
    pub calls: &'static [Call],
    pub topic: Topic,
    /// What `help` calls the value. It is empty for a flag.
    pub value_name: &'static str,
    /// One line for people. Names of options stand between backticks.
    pub help: &'static str,
    is_given: fn(&Query) -> bool,
}

const EVERY_CALL: &[Call] = &[Route, Tradeoffs, Batch, Field, Matrix, Reachable, Flow, Wires];
const CALLS_FOR_MOVERS: &[Call] = &[Route, Tradeoffs, Batch, Field, Matrix, Reachable, Flow];
const CALLS_WITH_AN_OBJECTIVE: &[Call] = &[Route, Batch, Field, Matrix, Reachable, Flow];
/// A mover that follows a flow passes back its cell and heading alone, and not how far it has run.
const CALLS_WITH_LIMITS: &[Call] = &[Route, Tradeoffs, Batch, Field, Matrix, Reachable];

/// In the order in which help lists them.
pub const QUERY_OPTIONS: &[QueryOption] = &[
    QueryOption {
        name: "start",
        setter: Setter::Cells(with_starts),
        unit: Unit::Position,
        calls: &[Route, Tradeoffs, Field, Reachable],
        topic: Topic::Common,
        value_name: "X,Y",
        help: "A start: column and row from the top left, from 0, or metres with `world`. \
               May repeat [default: the map's markers]",
        is_given: |query| query.starts.given().is_some(),
    },
    QueryOption {
        name: "goal",
        setter: Setter::Cells(with_goals),
        unit: Unit::Position,
        calls: &[Route, Tradeoffs, Field, Flow],
        topic: Topic::Common,
        value_name: "X,Y",
        help: "A goal. May repeat [default: the map's markers]",
        is_given: |query| query.goals.given().is_some(),
    },
    QueryOption {
        name: "facing",
        setter: Setter::Headings(Query::facing),
        unit: Unit::None,
        calls: EVERY_CALL,
        topic: Topic::Common,
        value_name: "H[,H...]",
        help: "Start with one of these headings: N (up), E, S, W, NE, SE, SW, NW [default: any]",
        is_given: |query| query.facing.is_some(),
    },
    QueryOption {
        name: "end_facing",
        setter: Setter::Headings(Query::end_facing),
        unit: Unit::None,
        calls: EVERY_CALL,
        topic: Topic::Common,
        value_name: "H[,H...]",
        help: "End with one of these headings [default: any]",
        is_given: |query| query.end_facing.is_some(),
    },
    QueryOption {
        name: "via",
        setter: Setter::Stops(with_stops),
        unit: Unit::Position,
        calls: &[Route],
        topic: Topic::Ends,
        value_name: "X,Y[=H[,H...]]",
        help: "A stop on the way, perhaps with the headings to face there. May repeat",
        is_given: |query| query.via.is_some(),
    },
    QueryOption {
        name: "any_order",
        setter: Setter::Flag(Query::any_order),
        unit: Unit::None,
        calls: &[Route],
        topic: Topic::Ends,
        value_name: "",
        help: "Visit the stops of `via` in the best order. There may be up to 16",
        is_given: |query| query.any_order,
    },
    QueryOption {
        name: "snap",
        setter: Setter::Number(|query, radius| Ok(query.snap(radius))),
        unit: Unit::Length,
        calls: EVERY_CALL,
        topic: Topic::Ends,
        value_name: "R",
        help: "Move a blocked start, stop or goal to the nearest free cell, if that is at most R away",
        is_given: |query| query.snap.is_some(),
    },
    QueryOption {
        name: "closest",
        setter: Setter::Flag(Query::closest),
        unit: Unit::None,
        calls: &[Route, Batch],
        topic: Topic::Ends,
        value_name: "",
        help: "If no goal can be reached, get as near to one as possible",
        is_given: |query| query.closest,
    },
    QueryOption {
        name: "minimize",
        setter: Setter::Objective(Query::minimize),
        unit: Unit::None,
        calls: CALLS_WITH_AN_OBJECTIVE,
        topic: Topic::Common,
        value_name: "MEASURE",
        help: "What to minimise. Ties go to the fewest turns, \
               or for turns to the least cost [default: cost]",
        is_given: |query| query.minimize.is_some(),
    },
    QueryOption {
        name: "turn_cost",
        setter: Setter::Number(|query, cost| Ok(query.turn_cost(cost))),
        unit: Unit::Length,
        calls: &[Route, Batch, Field, Matrix, Reachable, Flow, Wires],
        topic: Topic::Common,
        value_name: "C",
        help: "What each turn adds to the cost [default: 0]",
        is_given: |query| query.turn_cost.is_some(),
    },
    QueryOption {
        name: "speed",
        setter: Setter::Number(|query, speed| Ok(query.speed(speed))),
        unit: Unit::Speed,
        calls: CALLS_WITH_AN_OBJECTIVE,
        topic: Topic::Seconds,
        value_name: "V",
        help: "The length driven in a second on weight 1. Answers are then in seconds too",
        is_given: |query| query.speed.is_some(),
    },
    QueryOption {
        name: "turn_time",
        setter: Setter::Number(|query, seconds| Ok(query.turn_time(seconds))),
        unit: Unit::None,
        calls: CALLS_WITH_AN_OBJECTIVE,
        topic: Topic::Seconds,
        value_name: "T",
        help: "The seconds for turning by 90 degrees, with `speed` and in place of `turn_cost`",
        is_given: |query| query.turn_time.is_some(),
    },
    QueryOption {
        name: "centre",
        setter: Setter::Flag(Query::centre),
        unit: Unit::None,
        calls: &[Route, Tradeoffs, Batch, Wires],
        topic: Topic::Moves,
        value_name: "",
        help: "Among tied routes, take the one whose jogs lie in the middle of their room",
        is_given: |query| query.centre,
    },
    QueryOption {
        name: "within",
        setter: Setter::Number(|query, value| Ok(query.within(value))),
        unit: Unit::Measure,
        calls: &[Field, Reachable, Flow],
        topic: Topic::Common,
        value_name: "V",
        help: "Search only as far as the value V, and give inf beyond it",
        is_given: |query| query.within.is_some(),
    },
    QueryOption {
        name: "diagonal",
        setter: Setter::Flag(Query::diagonal),
        unit: Unit::None,
        calls: CALLS_FOR_MOVERS,
        topic: Topic::Common,
        value_name: "",
        help: "Allow eight headings, so that a turn is 45 degrees",
        is_given: |query| query.diagonal,
    },
    QueryOption {
        name: "cut_corners",
        setter: Setter::Flag(Query::cut_corners),
        unit: Unit::None,
        calls: CALLS_FOR_MOVERS,
        topic: Topic::Moves,
        value_name: "",
        help: "As `diagonal`, and a diagonal step may brush one blocked cell",
        is_given: |query| query.cut_corners,
    },
    QueryOption {
        name: "reverse_cost",
        setter: Setter::Number(|query, factor| Ok(query.reverse_cost(factor))),
        unit: Unit::None,
        calls: CALLS_FOR_MOVERS,
        topic: Topic::Moves,
        value_name: "F",
        help: "Allow steps backward, for F times their price; F is 1 or more",
        is_given: |query| query.reverse_cost.is_some(),
    },
    QueryOption {
        name: "max_turns",
        setter: Setter::Count(Query::max_turns),
        unit: Unit::None,
        calls: &[Route, Tradeoffs, Batch],
        topic: Topic::Moves,
        value_name: "K",
        help: "Take at most K turns",
        is_given: |query| query.max_turns.is_some(),
    },
    QueryOption {
        name: "min_run",
        setter: Setter::Number(|query, run| Ok(query.min_run(steps("min_run", run, f64::ceil)?))),
        unit: Unit::Length,
        calls: &[Route, Tradeoffs, Batch, Field, Matrix, Reachable, Wires],
        topic: Topic::Moves,
        value_name: "K",
        help: "Every run has at least K steps, or metres with `world`, and no bend is at an end",
        is_given: |query| query.min_run > 0,
    },
    QueryOption {
        name: "max_run",
        setter: Setter::Number(|query, run| Ok(query.max_run(steps("max_run", run, f64::floor)?))),
        unit: Unit::Length,
        calls: CALLS_WITH_LIMITS,
        topic: Topic::Moves,
        value_name: "K",
        help: "Every run has at most K steps, or metres with `world`",
        is_given: |query| query.max_run.is_some(),
    },
    QueryOption {
        name: "max_bend",
        setter: Setter::Count(Query::max_bend),
        unit: Unit::None,
        calls: CALLS_WITH_LIMITS,
        topic: Topic::Moves,
        value_name: "DEGREES",
        help: "No bend is sharper than 45, 90, 135 or 180 degrees \
               [default: 180, or 90 with `min_run`]",
        is_given: |query| query.max_bend.is_some(),
    },
    QueryOption {
        name: "crossing_cost",
        setter: Setter::Number(|query, cost| Ok(query.crossing_cost(cost))),
        unit: Unit::Length,
        calls: &[Wires],
        topic: Topic::Common,
        value_name: "C",
        help: "What a wire pays for each crossing [default: 10 cells]",
        is_given: |query| query.crossing_cost.is_some(),
    },
    QueryOption {
        name: "no_crossings",
        setter: Setter::Flag(Query::no_crossings),
        unit: Unit::None,
        calls: &[Wires],
        topic: Topic::Common,
        value_name: "",
        help: "No two wires share a cell",
        is_given: |query| query.no_crossings,
    },
];

impl QueryOption {
    /// Another spelling of its name that front ends take.
    pub fn alias(&self) -> Option<&'static str> {
        (self.name == "centre").then_some("center")
    }
}

/// Unlike the query's own methods, this and the next two take the list as it is and so need no memory.
pub fn with_starts(query: Query, cells: Vec<Cell>) -> Query {
    Query { starts: cells.into(), ..query }
}

pub fn with_goals(query: Query, cells: Vec<Cell>) -> Query {
    Query { goals: cells.into(), ..query }
}

pub fn with_stops(query: Query, stops: Vec<Stop>) -> Query {
    Query { via: Some(stops), ..query }
}

/// A run limit in whole steps, rounded so that every route keeps to the limit as it was given.
fn steps(name: &'static str, length: f64, round: fn(f64) -> f64) -> Result<u32> {
    if length >= 0.0 {
        return Ok(round(length) as u32);
    }
    let cause = message![Setting(name), " must be 0 or more, not ", Part::Length(length)];
    Err(Error::new(ErrorKind::InvalidValue, cause))
}

impl Call {
    pub fn name(self) -> &'static str {
        const NAMES: [&str; 8] =
            ["route", "tradeoffs", "batch", "field", "matrix", "reachable", "flow", "wires"];
        NAMES[self as usize]
    }

    /// Fails if this call does not take `option`.
    pub fn accept(self, option: &QueryOption) -> Result<()> {
        if option.calls.contains(&self) {
            return Ok(());
        }
        let cause = message![self.name(), " cannot obey ", Setting(option.name)];
        Err(Error::new(ErrorKind::Conflict, cause))
    }

    /// Fails if `query` has an option that this call does not take.
    pub fn accept_all(self, query: &Query) -> Result<()> {
        let mut given = QUERY_OPTIONS.iter().filter(|option| (option.is_given)(query));
        given.try_for_each(|option| self.accept(option))
    }
}
