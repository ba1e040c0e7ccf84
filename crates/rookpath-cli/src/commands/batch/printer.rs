//! Answers, a chunk at a time.

use rookpath::Route;
use rookpath::read::QueryRow;

use super::reader::Row;
use super::{Format, csv};
use crate::failure::Complaint;
use crate::output::json::Object;
use crate::output::progress::Progress;
use crate::site::Site;
use crate::{Exit, Result, output};

/// Some rows, and an answer for each that has no fault.
type Answered = (Vec<Row>, Vec<rookpath::Result<Option<Route>>>);

pub struct Printer<'a> {
    site: &'a Site<'a>,
    format: Format,
    /// Not yet printed.
    text: Vec<u8>,
    exit: Exit,
}

impl<'a> Printer<'a> {
    pub fn new(site: &'a Site, format: Format) -> Self {
        let text = if format == Format::Csv { csv::HEADER.into() } else { Vec::new() };
        Self { site, format, text, exit: Exit::Answered }
    }

    pub fn print(&mut self, answered: Option<Answered>, progress: &Progress) -> Result<()> {
        let Some((rows, routes)) = answered else { return Ok(()) };
        let mut routes = routes.into_iter();
        let pair = |(row, fault): Row| Some((row, fault.map(Err).or_else(|| routes.next())?));
        for (row, answer) in rows.into_iter().filter_map(pair) {
            match answer {
                Ok(route) => self.append(&row, Ok(route.as_ref())),
                Err(error) => {
                    let complaint = self.site.complaint(&row.locate(error));
                    progress.aside(|| complaint.print());
                    self.append(&row, Err(&complaint));
                    self.exit = Exit::BadInput;
                }
            }
            if self.text.len() >= 1 << 16 {
                self.flush(progress)?;
            }
        }
        self.flush(progress)
    }

    /// Prints the header if no row has brought it out.
    pub fn finish(self) -> Result<Exit> {
        output::print(self.text).map(|()| self.exit)
    }

    fn append(&mut self, row: &QueryRow, answer: Result<Option<&Route>, &Complaint>) {
        let (text, units) = (&mut self.text, self.site.units);
        match self.format {
            Format::Csv => csv::answer(row, answer.ok(), units, text),
            Format::Json => Object::line(text, units, |object| {
                let [from_x, from_y, to_x, to_y] = row.positions();
                object.string("id", row.id());
                object.numbers("from", from_x.zip(from_y).map(<[f64; 2]>::from));
                object.numbers("to", to_x.zip(to_y).map(<[f64; 2]>::from));
                match answer {
                    Ok(route) => object.route(route, false),
                    Err(complaint) => {
                        object.word("status", "invalid");
                        object.string("error", &complaint.summary());
                    }
                }
            }),
        }
    }

    fn flush(&mut self, progress: &Progress) -> Result<()> {
        progress.print(&self.text)?;
        self.text.clear();
        Ok(())
    }
}
