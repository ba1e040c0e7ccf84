//! Queries, a chunk at a time.

use std::io::Read;
use std::path::Path;

use rookpath::read::{Queries, QueryRow};
use rookpath::{Error, Query};

use crate::Result;
use crate::args::Input;
use crate::failure::note;
use crate::site::Site;
use crate::units::Units;

/// A row, and its fault if it is no query.
pub type Row = (QueryRow, Option<Error>);

#[derive(Default)]
pub struct Chunk {
    pub rows: Vec<Row>,
    /// One for each row that has no fault.
    pub queries: Vec<Query>,
}

pub struct Reader<'a> {
    rows: Queries<'a, Box<dyn Read>>,
    base: Query,
    units: Units,
    /// Whether reading never waits for another program.
    is_file: bool,
    /// A fault of the whole file. The rows before it are answered first.
    fault: Option<Error>,
}

impl<'a> Reader<'a> {
    pub fn new(site: &'a Site, input: &Input, base: Query) -> Result<Self> {
        let rows = Queries::new(input.open()?, input.name(), &site.grid, site.units.in_files())?;
        let is_file = input.path().is_some_and(Path::is_file);
        Ok(Self { rows, base, units: site.units, is_file, fault: None })
    }

    /// Up to `most` rows, and none only at the end. It waits for the first alone.
    pub fn wait_for(&mut self, most: usize) -> Chunk {
        self.take(1, most)
    }

    /// Up to `most` rows, without waiting.
    pub fn take_arrived(&mut self, most: usize) -> Chunk {
        self.take(0, most)
    }

    fn take(&mut self, least: usize, most: usize) -> Chunk {
        let mut chunk = Chunk::default();
        while chunk.rows.len() < most
            && (chunk.rows.len() < least || self.is_file || self.rows.has_buffered_row())
        {
            match self.rows.next() {
                Some(Ok(row)) => {
                    let fault = row.query(&self.base).map(|query| chunk.queries.push(query)).err();
                    chunk.rows.push((row, fault));
                }
                Some(Err(fault)) => self.fault = Some(fault),
                None => break,
            }
        }
        self.rows.take_notes().iter().for_each(|text| note(text.render(&self.units)));
        chunk
    }

    pub fn finish(self) -> Result<()> {
        self.fault.map_or(Ok(()), |fault| Err(fault.into()))
    }
}
