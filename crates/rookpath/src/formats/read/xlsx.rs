//! Excel workbooks. A sheet's values are written out as text, which the reader of typed grids takes.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, Sheet, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::fault::{listed, malformed, on_one_line, quoted};
use super::map::Map;
use super::numbers::may_group_thousands;
use super::options::{MapFormat, Options};
use super::source::{LARGEST_FILE, Source, decode_visible};
use super::typed;
use crate::geometry::{
    Error, ErrorKind, MAX_CELLS, Part, Result, Setting, limits, memory, message,
};

/// No text between two tags is this long, since a cell holds at most 32,767 characters.
const LONGEST_TEXT: u64 = 1 << 20;
/// How the names of the parts end that `calamine` keeps whole. It reads a sheet a cell at a time.
const KEPT_PARTS: [&str; 4] = ["sharedstrings.xml", "styles.xml", "workbook.xml", ".rels"];
/// The most memory that it takes for a byte of those.
const ROOM_PER_KEPT_BYTE: u64 = 16;
/// With this, a workbook asks a spreadsheet to calculate all its formulas.
const UNCALCULATED: &[u8] = br#"fullCalcOnLoad="1""#;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(mut source: Source<impl Read>, options: &Options) -> Result<Map> {
    let bytes = source.whole()?;
    let archive = Archive::check(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(unusable)?;
    let sheets =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let all: Vec<_> = sheets.cloned().collect();
    let names = listed(all.iter().map(|sheet| sheet.name.clone()));
    // Excel lets no two names differ by case alone.
    let is_wanted = |sheet: &&Sheet| {
        options.sheet.as_ref().is_none_or(|it| it.to_lowercase() == sheet.name.to_lowercase())
    };
    if let (Some(wanted), None) = (&options.sheet, all.iter().find(is_wanted)) {
        let cause = format!(": the workbook has no sheet {}, but only {names}", quoted(wanted));
        return Err(malformed(message![Setting("sheet"), cause]));
    }
    let has_choice = all.len() > 1 && options.sheet.is_none();
    let choice = |before: String| {
        message![before + "; ", Setting("sheet"), format!(" picks one of {names}")]
    };
    for Sheet { name, visible, .. } in all.iter().filter(is_wanted) {
        let in_sheet = |error: Error| error.after(format!("the sheet {}: ", quoted(name)));
        let cells = Cells::read(&mut workbook, name, &archive, options).map_err(in_sheet)?;
        if !cells.has_values {
            continue;
        }
        let mut map = cells.into_map(options).map_err(|error| match has_choice {
            true => in_sheet(error).and(choice(String::new())),
            false => in_sheet(error),
        })?;
        if has_choice {
            let hidden = if *visible == SheetVisible::Visible { "" } else { "hidden " };
            map.notes.insert(0, choice(format!("read the {hidden}sheet {}", quoted(name))));
        }
        if let Some(merged) = workbook.merge_cells_by_sheet_name(name).map_err(unusable)?.last() {
            let area = format!("{}:{}", address(merged.start), address(merged.end));
            map.notes.push(
                format!("of merged cells, such as {area}, only the first has a value").into(),
            );
        }
        return Ok(map);
    }
    let what = options
        .sheet
        .as_ref()
        .map_or("the workbook".to_owned(), |it| format!("the sheet {}", quoted(it)));
    Err(malformed(format!(
        "{what} has no values, and colours are not read; type a # or a number in the cells"
    )))
}

fn unusable(cause: impl ToString) -> Error {
    let cause = on_one_line(cause);
    let advice = "save the sheet as .xlsx or CSV, or unpack an archive such as .npz";
    malformed(format!("this is no whole Excel workbook ({cause:.200}); {advice}"))
}

/// What a first pass over the workbook's parts finds.
struct Archive {
    unpacked: u64,
    /// Whether its writer calculates no formulas. XlsxWriter then stores 0 as the value of each.
    is_uncalculated: bool,
}

impl Archive {
    /// `calamine` has no limits of its own, so they are checked here first. `zip` stops a part that grows
    /// past the size that it declares.
    fn check(bytes: &[u8]) -> Result<Self> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unusable)?;
        let parts = archive.len();
        let size = |index| archive.by_index_raw(index).map(|part| part.size()).map_err(unusable);
        let unpacked = (0..parts)
            .map(size)
            .try_fold(0_u64, |sum, size| size.map(|it| sum.saturating_add(it)))?;
        if unpacked > LARGEST_FILE as u64 {
            let cause = format!("unpacked, the workbook is over the limit of {LARGEST_FILE} bytes");
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        let (mut kept, mut piece, mut is_uncalculated) = (0, Vec::new(), false);
        for index in 0..parts {
            let mut part = archive.by_index(index).map_err(unusable)?;
            let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
            if KEPT_PARTS.iter().any(|ending| name.ends_with(ending)) {
                kept += part.size();
            } else if !name.ends_with(".xml") {
                continue;
            }
            while part.by_ref().take(LONGEST_TEXT).read_to_end(&mut piece).map_err(unusable)? > 0 {
                if piece.len() as u64 == LONGEST_TEXT && !piece.contains(&b'<') {
                    let cause =
                        format!("a text in the workbook is over the limit of {LONGEST_TEXT} bytes");
                    return Err(Error::new(ErrorKind::TooLarge, cause));
                }
                is_uncalculated |= name.ends_with("workbook.xml")
                    && memchr::memmem::find(&piece, UNCALCULATED).is_some();
                piece.clear();
            }
        }
        let room = kept * ROOM_PER_KEPT_BYTE + 4 * LONGEST_TEXT;
        memory::ensure_room(room.try_into().unwrap_or(usize::MAX))?;
        Ok(Self { unpacked, is_uncalculated })
    }
}

/// A sheet from A1 on, with a line for each row and tabs between the cells.
#[derive(Default)]
struct Cells {
    text: Vec<u8>,
    /// The cells in each line. A line ends with the last cell that was read.
    lens: Vec<u32>,
    has_values: bool,
    /// Whether some cell holds text of several characters.
    has_words: bool,
}

impl Cells {
    fn read(
        workbook: &mut Workbook,
        name: &str,
        archive: &Archive,
        options: &Options,
    ) -> Result<Self> {
        // Cells may repeat one long string, so their text needs a limit of its own.
        let most_bytes = MAX_CELLS + archive.unpacked;
        let (mut cells, mut width) = (Self::default(), 0);
        let mut reader = workbook.worksheet_cells_reader(name).map_err(unusable)?;
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unusable)? {
            let at_cell = |error: Error| error.after(format!("cell {}: ", address(cell.pos)));
            let value = spelled(&cell.value);
            let is_placeholder = archive.is_uncalculated && value.as_deref() == Some("0");
            if cell.formula.is_some() && (value.is_none() || is_placeholder) {
                let cause = "its formula has not been calculated; recalculate the workbook in a spreadsheet, and save it";
                return Err(at_cell(malformed(cause)));
            }
            // Empty cells beyond the last value may only be formatted, unless the caller expects some.
            let Some(value) = value.or(options.empty.map(|_| "".into())) else { continue };
            width = width.max(u64::from(cell.pos.1) + 1);
            limits::check_size(width, u64::from(cell.pos.0) + 1).map_err(at_cell)?;
            if cells.text.len() as u64 > most_bytes {
                let cause = format!("the cells' text is over the limit of {most_bytes} bytes");
                return Err(Error::new(ErrorKind::TooLarge, cause));
            }
            cells.push(cell.pos, &value).map_err(at_cell)?;
            let is_text = matches!(cell.value, DataRef::String(_) | DataRef::SharedString(_));
            cells.has_words |= is_text && value.chars().nth(1).is_some();
            cells.has_values |= !value.trim().is_empty();
        }
        Ok(cells)
    }

    fn push(&mut self, (row, column): (u32, u32), value: &str) -> Result<()> {
        while self.lens.len() <= row as usize {
            memory::push(&mut self.lens, 0)?;
            memory::push(&mut self.text, b'\n')?;
        }
        let is_last_row = self.lens.len() == row as usize + 1;
        let len = &mut self.lens[row as usize];
        if !is_last_row || column < *len {
            return Err(unusable("its cells are out of order"));
        }
        let tabs = (column + 1 - (*len).max(1)) as usize;
        memory::reserve(&mut self.text, tabs + value.len())?;
        self.text.extend(std::iter::repeat_n(b'\t', tabs).chain(value.bytes()));
        *len = column + 1;
        Ok(())
    }

    fn into_map(self, options: &Options) -> Result<Map> {
        let width = self.lens.iter().copied().max().unwrap_or(0);
        let mut padded = memory::with_capacity(self.text.len() + self.lens.len() * width as usize)?;
        for (line, len) in self.text.split(|&byte| byte == b'\n').skip(1).zip(&self.lens) {
            padded.extend_from_slice(line);
            padded
                .extend(std::iter::repeat_n(b'\t', (width - len.max(&1)) as usize).chain([b'\n']));
        }
        drop(self.text);
        let text = decode_visible(&padded)?;
        // A typed map that was pasted into a sheet has a whole row in each cell of the first column.
        let map = match width == 1 && self.has_words {
            true => typed::parse(&text, options),
            false => typed::parse_cells(&text, options).map_err(|error| name_cell(error, &text)),
        };
        Ok(Map { format: MapFormat::Xlsx, ..map? })
    }
}

/// A value as a cell between tabs, or `None` for a cell without one.
fn spelled<'a>(value: &'a DataRef) -> Option<Cow<'a, str>> {
    let text = |text: &'a str| match on_one_line(text) {
        text if text.trim_start().starts_with(['"', '\'']) => {
            format!("\"{}\"", text.replace('"', "\"\""))
        }
        text => text,
    };
    Some(match value {
        DataRef::Empty => return None,
        DataRef::String(value) => text(value).into(),
        DataRef::SharedString(value) => text(value).into(),
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => match Part::number(*number) {
            // A stored number leaves no doubt, so 1.125 must not look as if it may hold thousands.
            digits if may_group_thousands(&digits, '.') => (digits + "0").into(),
            digits => digits.into(),
        },
        DataRef::Bool(flag) => if *flag { "TRUE" } else { "FALSE" }.into(),
        DataRef::Error(error) => on_one_line(error).into(),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            typed::DATE.into()
        }
    })
}

/// Makes an error's place in `text` a cell of the sheet.
fn name_cell(mut error: Error, text: &str) -> Error {
    let (Some(line), Some(column)) = (error.location().line(), error.location().column()) else {
        return error;
    };
    let before =
        text.lines().nth(line as usize - 1).unwrap_or_default().chars().take(column as usize - 1);
    let column = before.filter(|&symbol| symbol == '\t').count() as u32;
    error.location_mut().column = Some(u64::from(column) + 1);
    error.after(format!("cell {}: ", address((line as u32 - 1, column))))
}

/// As `B3`, for a row and a column that count from 0.
fn address((row, column): (u32, u32)) -> String {
    let places = std::iter::successors(Some(column), |column| (column / 26).checked_sub(1));
    let letters: Vec<_> = places.map(|column| char::from(b'A' + (column % 26) as u8)).collect();
    format!("{}{}", String::from_iter(letters.iter().rev()), u64::from(row) + 1)
}
