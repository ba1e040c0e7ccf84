//! The rows of a table as they arrive, past empty lines, titles and the header.

use std::io::Read;

use super::columns::{Columns, MOST, Opening, Schema};
use super::position::{Fault, Units, coordinate, thousands_fault};
use crate::formats::read::fault::{malformed, offset_in, quoted, title_note};
use crate::formats::read::fields::{Split, is_quoted, quoted_len};
use crate::formats::read::lines::{LONGEST, Lines};
use crate::formats::read::marks::MarkInStream;
use crate::formats::read::source::{Source, check_is_text, decode};
use crate::geometry::{Error, Headings, Message, Result, memory};

/// Titles beyond this many get no note of their own.
const MOST_NOTES: usize = 5;
/// How many bytes are looked at to see whether anything follows a line.
const LOOKAHEAD: usize = 1 << 15;
/// An error would quote a longer list of headings whole.
const LONGEST_HEADINGS: usize = 100;
/// What is made of a shorter line is a small allocation.
const LONG_LINE: usize = 1 << 12;
/// The most memory taken for a byte of a line, as by a header of nothing but separators.
const ROOM_PER_BYTE: usize = 32;

pub(super) struct Records<R> {
    lines: Lines<R>,
    schema: &'static Schema,
    units: Units,
    columns: Option<Columns>,
    notes: Vec<String>,
    /// Whether a quoted cell has had a note. One is enough.
    doubts_a_quote: bool,
    noted_an_empty_row: bool,
    marks: [MarkInStream; 2],
}

/// One row. Its cells are in the schema's order.
pub(super) struct Record<'a> {
    pub(super) line: u64,
    pub(super) text: &'a str,
    pub(super) split: Split,
    pub(super) cells: [&'a str; MOST],
    pub(super) fault: Option<Fault<'a>>,
}

impl<'a> Record<'a> {
    pub(super) fn locate(&self, (error, part): Fault) -> Error {
        error.at(self.line, self.text, part)
    }

    /// The text in a column, unless that is empty.
    #[inline]
    pub(super) fn label(&self, column: usize) -> Option<String> {
        let cell = Some(self.cells[column]).filter(|cell| !cell.is_empty())?;
        let is_quoted = self.text[..offset_in(self.text, cell)].trim_end().ends_with('"');
        Some(if is_quoted { cell.replace("\"\"", "\"") } else { cell.to_owned() })
    }

    /// The headings in a column, unless that is empty.
    #[inline]
    pub(super) fn headings(&self, column: usize) -> Result<Option<Headings>, Fault<'a>> {
        match self.cells[column] {
            "" => Ok(None),
            cell if cell.len() > LONGEST_HEADINGS => {
                Err((malformed(format!("{} is no list of headings", quoted(cell))), cell))
            }
            cell => cell.parse().map(Some).map_err(|error| (error, cell)),
        }
    }
}

impl<R: Read> Records<R> {
    pub(super) fn new(reader: R, schema: &'static Schema, units: Units) -> Self {
        let lines = Lines::new(Source::new(reader));
        Self {
            lines,
            schema,
            units,
            columns: None,
            notes: Vec::new(),
            doubts_a_quote: false,
            noted_an_empty_row: false,
            marks: [',', '.'].map(MarkInStream::new),
        }
    }

    pub(super) fn take_notes(&mut self) -> Vec<Message> {
        self.notes.drain(..).map(Message::from).collect()
    }

    pub(super) fn note(&mut self, note: &str) {
        self.notes.push(note.to_owned());
    }

    pub(super) fn lines(&self) -> &Lines<R> {
        &self.lines
    }

    pub(super) fn knows_columns(&self) -> bool {
        self.columns.is_some()
    }

    /// Moves to the next line that holds anything. `false` at the end of the input.
    #[inline]
    pub(super) fn advance(&mut self) -> Result<bool> {
        let mut empty_row = None;
        while self.lines.advance()? {
            let line = self.lines.current();
            if self.lines.number() == 1 {
                check_is_text(line)?;
            }
            // A quote alone opens a cell that begins with a line break, but three are Python's fence.
            if line.trim_ascii() != b"\"\"\"" {
                self.join_quoted_lines()?;
            }
            let line = self.lines.current();
            if line.len() >= LONG_LINE {
                memory::ensure_room(line.len() * ROOM_PER_BYTE)?;
            }
            // Separators alone, a Markdown fence, or the end mark of DOS.
            if !line.iter().all(|byte| b" \t\r\n,;\"`\x1a".contains(byte)) {
                if let Some(line) = empty_row.filter(|_| !self.noted_an_empty_row) {
                    self.noted_an_empty_row = true;
                    self.note(&format!(
                        "skipped line {line}, and any other row of empty cells, without counting it"
                    ));
                }
                return Ok(true);
            }
            // This is how pandas writes a row of NaN, and the rows below it move up by one.
            if self.columns.is_some() && line.iter().any(|byte| b",;\t".contains(byte)) {
                empty_row.get_or_insert(self.lines.number());
            }
        }
        Ok(false)
    }

    /// Hands the current line to `take` if it is a row, and not a title or the header.
    #[inline]
    pub(super) fn with_row<T>(&mut self, take: impl FnOnce(Record) -> T) -> Result<Option<T>> {
        // The last thing that a program has sent is no title: it is waiting for an answer.
        let more =
            self.columns.is_none() && !self.lines.look_ahead(LOOKAHEAD)?.trim_ascii().is_empty();
        let line = self.lines.number();
        let text = decode(self.lines.current()).map_err(|error| error.on_line(line))?;
        let (mut fallback, mut junk) = (None, None);
        if self.columns.is_none() {
            let opening = self.schema.open(&text, self.units, &mut self.notes);
            match opening.map_err(|(error, part)| error.at(line, &text, part))? {
                Opening::Row(columns) => self.columns = Some(columns),
                Opening::Header(columns) => {
                    self.columns = Some(columns);
                    return Ok(None);
                }
                Opening::Title if more => {
                    if self.notes.len() < MOST_NOTES {
                        self.notes.push(title_note(line, &text));
                    }
                    return Ok(None);
                }
                // The rows below it could be in any order.
                Opening::UnknownNames if more => {
                    let cause = format!("the header names other columns; {}", self.schema.needs());
                    return Err(malformed(cause).at(line, &text, &text));
                }
                Opening::Title | Opening::UnknownNames | Opening::Junk => {
                    let cause =
                        format!("this line is neither a header nor a row; {}", self.schema.needs());
                    junk = Some((malformed(cause), &text[..]));
                }
            }
        }
        let columns = match &self.columns {
            Some(columns) => columns,
            None => fallback.insert(self.schema.fallback(&text)),
        };
        let (cells, mut fault) = columns.pick(&text);
        if self.lines.spans_several() && !self.doubts_a_quote {
            // Two stray quotes make one cell of all between them.
            let numbers = |row| {
                columns.split.cells(row).filter_map(|it| coordinate(it, columns.split)).count()
            };
            let rows = text.split(['\n', '\r']).filter(|row| numbers(row) >= self.schema.required);
            if rows.count() > 1 {
                self.doubts_a_quote = true;
                self.notes.push(format!(
                    "a quoted cell on line {line} takes in further lines that look like rows"
                ));
            }
        }
        let typed = &cells[..self.schema.required];
        let thousands = match self.units {
            Units::Cells => thousands_fault(typed, columns.split),
            Units::Metres => None,
        };
        // A row that is refused for its marks needs no note on them.
        if thousands.is_none() {
            let notes =
                self.marks.iter_mut().filter_map(|it| it.add_row(typed, columns.split, line));
            self.notes.extend(notes.map(|note| note.to_string()));
        }
        if text.len() >= LONGEST {
            fault = Some((malformed(format!("this line is over {LONGEST} bytes long")), &text));
        }
        Ok(Some(take(Record {
            line,
            text: &text,
            split: columns.split,
            cells,
            fault: junk.or(fault).or(thousands),
        })))
    }

    /// Takes in the line breaks inside a quoted cell, if its closing quote has arrived. Waiting for
    /// that would let one stray quote swallow the rows after it, or stall a dialogue.
    #[inline]
    fn join_quoted_lines(&mut self) -> Result<()> {
        let is_edge = |byte: u8| b",;\t\r\n".contains(&byte);
        let mut from = 0;
        while let Some(skipped) = memchr::memchr(b'"', &self.lines.current()[from..]) {
            let (line, open) = (self.lines.current(), from + skipped);
            from = open + 1;
            if open > 0 && !is_edge(line[open - 1]) {
                continue;
            } else if let Some(len) = quoted_len(&line[open..], is_edge) {
                from = open + len;
                continue;
            }
            self.lines.look_ahead(LONGEST)?;
            let text = self.lines.onwards();
            let Some(len) = quoted_len(&text[open..LONGEST.min(text.len())], is_edge) else {
                break;
            };
            from = open + len;
            if !is_quoted(&text[open..from]) || text.get(from).is_some_and(|&next| !is_edge(next)) {
                break;
            }
            let end =
                memchr::memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |at| from + at);
            self.lines.extend_to(end.min(LONGEST));
        }
        Ok(())
    }
}
