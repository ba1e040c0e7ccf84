//! From the text of a query row to its numbers and cells.
#![doc(hidden)]

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use super::columns::Schema;
use super::layout::{Layout, Record};
use super::position::{Fault, Placer, coordinate};
use super::scenario;
use crate::geometry::{Cell, Error, ErrorKind, Headings, Result, Setting, message};
use crate::model::{Neighbourhood, Query, Rules};

pub(super) const SCHEMA: Schema = Schema {
    names: &["from_x", "from_y", "to_x", "to_y", "id", "facing", "end_facing"],
    required: 4,
};
const ID_COLUMN: usize = 4;
const FACING_COLUMN: usize = 5;
const END_FACING_COLUMN: usize = 6;

/// Parses the rows of one file, in any order.
#[derive(Clone)]
pub(super) struct Parser<'g> {
    pub(super) syntax: Syntax,
    pub(super) placer: Placer<'g>,
    pub(super) name: Arc<Path>,
}

#[derive(Clone)]
pub(super) enum Syntax {
    Table(Layout),
    /// `sized` says whether its rows give the map's size.
    Scenario {
        sized: bool,
    },
}

/// A [`QueryRow`](super::QueryRow) that borrows its text, and so takes no memory unless it is bad.
pub struct ParsedRow<'a> {
    /// The row's `id`, unless that is empty.
    pub label: Option<Cow<'a, str>>,
    /// Among the queries, from 1.
    pub number: u64,
    pub positions: [Option<f64>; 4],
    pub(super) ends: Result<Ends>,
    pub(super) name: &'a Path,
    pub(super) line: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ends {
    pub(super) start: Cell,
    pub(super) goal: Cell,
    pub(super) facing: Option<Headings>,
    pub(super) end_facing: Option<Headings>,
}

impl Parser<'_> {
    /// Parses the query with this `number`, which begins on `line`.
    #[inline]
    pub(super) fn parse<'a>(&'a self, text: &'a str, line: u64, number: u64) -> ParsedRow<'a> {
        let mut record = match &self.syntax {
            Syntax::Table(layout) => layout.record(line, text),
            Syntax::Scenario { sized } => scenario::record(line, text, *sized, self.placer.grid).0,
        };
        let positions = std::array::from_fn(|index| coordinate(record.cells[index], record.split));
        let ends = record.fault.take().map_or_else(|| self.ends(&record, &positions), Err);
        let ends = ends.map_err(|fault| record.locate(fault).in_file(&self.name));
        ParsedRow {
            label: record.label(ID_COLUMN),
            number,
            positions,
            ends,
            name: &self.name,
            line,
        }
    }

    #[inline]
    fn ends<'a>(&self, record: &Record<'a>, numbers: &[Option<f64>; 4]) -> Result<Ends, Fault<'a>> {
        let (names, cells) = (SCHEMA.names, &record.cells);
        Ok(Ends {
            start: self.placer.place("the start ", names, cells, numbers)?,
            goal: self.placer.place("the goal ", &names[2..], &cells[2..], &numbers[2..])?,
            facing: record.headings(FACING_COLUMN)?,
            end_facing: record.headings(END_FACING_COLUMN)?,
        })
    }
}

impl ParsedRow<'_> {
    /// As [`QueryRow::query`](super::QueryRow::query).
    #[inline]
    pub fn query(&self, base: &Query) -> Result<Query> {
        let ends = self.ends.clone()?;
        for (name, headings) in [("facing", ends.facing), ("end_facing", ends.end_facing)] {
            // The query's own check would blame an option that the user never gave.
            if let Some(heading) = headings.and_then(|set| set.iter().find(|h| h.is_diagonal()))
                && Rules::new(base)?.neighbourhood == Neighbourhood::Straight
            {
                let cause =
                    message![format!("this row's {name} {heading} needs "), Setting("diagonal")];
                return Err(self.locate(Error::new(ErrorKind::Conflict, cause)));
            }
        }
        let mut query = base.clone().starts([ends.start]).goals([ends.goal]);
        if let Some(headings) = ends.facing {
            query = query.facing(headings);
        }
        if let Some(headings) = ends.end_facing {
            query = query.end_facing(headings);
        }
        Ok(query)
    }

    /// As [`QueryRow::locate`](super::QueryRow::locate).
    pub fn locate(&self, error: Error) -> Error {
        let line = error.location().line().unwrap_or(self.line);
        error.on_line(line).in_file(self.name)
    }
}
