//! Text for people.

use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use rookpath::draw::Picture;
use rookpath::frontend::{Units, hints, pictures};
use rookpath::{Cell, Grid, Query, Route};
use terminal_size::{Height, Width, terminal_size_of};
use unicode_width::UnicodeWidthStr;

use crate::diagnostic::notes;
use crate::failure::{Failure, Result};
use crate::map::LoadedMap;
use crate::output::stdout::{print, stream};

/// The columns and rows that a map may take where there is no terminal to ask.
const PAGE: (u16, u16) = (100, 50);
/// Nobody reads a map with more columns or rows as text.
const LARGEST_PAGE: u16 = 500;
/// About as many commands as fit on the rest of a table's line.
pub const COMMANDS_IN_A_ROW: usize = 15;
/// One long id does not widen a whole table.
const WIDEST_COLUMN: usize = 32;

/// Prints the picture and an empty line if the picture fits the terminal, and says whether it did.
pub fn print_map(picture: Picture) -> Result<bool> {
    print_within(picture, terminal_size().unwrap_or(PAGE))
}

/// As [`print_map`], where the picture is the answer. A terminal may then scroll, and a file take long lines.
pub fn print_whole_map(picture: Picture, grid: &Grid) -> Result<bool> {
    let own_width = grid.width().clamp(PAGE.0.into(), LARGEST_PAGE.into()) as u16;
    print_within(picture, (terminal_size().map_or(own_width, |(columns, _)| columns), LARGEST_PAGE))
}

fn terminal_size() -> Option<(u16, u16)> {
    terminal_size_of(io::stdout()).map(|(Width(columns), Height(rows))| (columns, rows))
}

fn print_within(picture: Picture, (columns, rows): (u16, u16)) -> Result<bool> {
    let picture = picture.ansi_colors(AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    let Some(text) = pictures::text_within(&picture, columns.into(), rows.into())? else {
        return Ok(false);
    };
    let mut out = anstream::stdout().lock();
    writeln!(out, "{text}").and_then(|()| out.flush()).map_err(Failure::of_stdout)?;
    Ok(true)
}

/// Prints lines of a label and a value, with the values aligned.
pub fn print_labelled(lines: &[(&str, impl Display)]) -> Result<()> {
    let width = lines.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    stream(|out| {
        lines.iter().try_for_each(|(label, value)| writeln!(out, "{label:width$}  {value}"))
    })
}

/// The columns of a table of routes, which stand before their commands.
pub struct Columns<const N: usize> {
    widths: [usize; N],
    /// So many of the first hold words, and are aligned to the left. The others hold numbers.
    of_words: usize,
}

impl<const N: usize> Columns<N> {
    pub fn fitting(
        header: [&str; N],
        rows: impl Iterator<Item = [String; N]>,
        of_words: usize,
    ) -> Self {
        let widths = rows.fold(header.map(str::len), |widths, row| {
            std::array::from_fn(|at| widths[at].max(row[at].width()).min(WIDEST_COLUMN))
        });
        Self { widths, of_words }
    }

    /// It ends with the gap before the commands.
    pub fn aligned(&self, row: [impl AsRef<str>; N]) -> String {
        let pad = |(at, value): (usize, &str)| {
            let blanks = " ".repeat(self.widths[at].saturating_sub(value.width()));
            if at < self.of_words {
                format!("{value}{blanks}  ")
            } else {
                format!("{blanks}{value}  ")
            }
        };
        row.iter().map(AsRef::as_ref).enumerate().map(pad).collect()
    }
}

/// Prints that there is no route, unless a picture has said so, with a note on why.
pub fn print_no_route(map: &LoadedMap, query: &Query, is_pictured: bool) -> Result<()> {
    if !is_pictured {
        print("no route\n")?;
    }
    // The answer stands even if there is no memory to find the reason.
    notes(hints::why_no_route(&map.grid, query, map.has_margin).ok().as_slice(), map.units);
    Ok(())
}

pub fn position(cell: Cell, units: Units) -> String {
    units.position_text(cell.x.into(), cell.y.into())
}

/// A route's commands. A terminal gets only the first few, lest they push the rest off it.
pub struct Commands<'a> {
    pub route: &'a Route,
    pub units: Units,
    pub most_on_terminal: usize,
}

impl Display for Commands<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = if io::stdout().is_terminal() { self.most_on_terminal } else { usize::MAX };
        let commands = self.units.rounded_commands(self.route, shown);
        match self.route.moves().count() {
            0 => f.write_str("none"),
            all if all <= shown => commands.fmt(f),
            all => write!(f, "{commands} ... ({} more in --format json)", all - shown),
        }
    }
}

/// Every cell of a route.
pub struct Cells<'a>(pub &'a Route, pub Units);

impl Display for Cells<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.cells().enumerate().try_for_each(|(index, cell)| {
            let [x, y] = self.1.position(cell).map(|at| self.1.rounded(at));
            write!(f, "{}{x},{y}", if index == 0 { "" } else { " " })
        })
    }
}

/// A route's poses.
pub struct Poses<'a>(pub &'a Route, pub Units);

impl Display for Poses<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.poses().enumerate().try_for_each(|(index, pose)| {
            let [x, y, yaw] = self.1.pose(pose).map(|at| self.1.rounded(at));
            write!(f, "{}{x},{y},{yaw}", if index == 0 { "" } else { " " })
        })
    }
}
