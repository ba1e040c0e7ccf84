//! Stage 8: empty cells, rows and edges, and rows of unequal length.

use super::sheet::Sheet;
use super::survey::{Extent, Survey};
use crate::formats::read::fault::malformed;
use crate::formats::read::fields::Split;
use crate::formats::read::options::{Empty, Options};
use crate::geometry::{Error, Message, Result, Setting, counted, message};

#[derive(Debug, PartialEq)]
pub(super) struct Layout {
    pub(super) width: usize,
    /// Whether any cell of the grid is empty, and so floor.
    pub(super) gaps: bool,
}

/// Leaves the sheet with exactly the grid's rows.
pub(super) fn settle(sheet: &mut Sheet, survey: &Survey, options: &Options) -> Result<Layout> {
    let extents = &survey.extents;
    let filled = || extents.iter().enumerate().filter(|(_, extent)| extent.filled > 0);
    let (Some((top, _)), Some((bottom, _))) = (filled().next(), filled().next_back()) else {
        return Err(malformed("the map has no cells"));
    };
    let left = filled().map(|(_, extent)| extent.first).min().unwrap_or(0);
    let right = filled().map(|(_, extent)| extent.end).max().unwrap_or(0);
    if sheet.drawn {
        if extents.iter().any(|extent| extent.len < right) {
            sheet.note(format!("padded the short rows with floor, to {}", counted(right, "cell")));
        }
        return Ok(Layout {
            width: right,
            gaps: extents.iter().any(|extent| extent.filled < right),
        });
    }

    let (keeps_all, forced) =
        (sheet.symbols.empty.is_some(), sheet.symbols.given_empty().is_some());
    let only_walls = !survey.floor && survey.numbers.may_only_mark_walls();
    // A line without even a separator is never a row.
    let fewest = if sheet.is_workbook || sheet.left > 0 { 1 } else { 2 };
    let has_cells = |extent: &Extent| extent.len >= fewest;
    let is_row = |extent: &Extent| extent.filled > 0 || (only_walls || forced) && has_cells(extent);
    let longest = extents.iter().map(|extent| extent.len).max().unwrap_or(0);
    let (rows, columns) = match keeps_all || only_walls && forced {
        true => (0..extents.len(), 0..longest),
        false => (top..bottom + 1, left..right),
    };
    let is_kept = |index: usize| rows.contains(&index) && is_row(&extents[index]);
    let lost = (0..extents.len()).filter(|&index| has_cells(&extents[index]) && !is_kept(index));
    let splits_grid = lost.clone().any(|index| rows.contains(&index));
    if let Some(note) = dropped(sheet, lost, longest - columns.len()) {
        let (empty, space) = (Setting("empty"), Setting("free").with("' '"));
        match (only_walls, survey.numbers.are_present()) {
            (true, false) => sheet.note(message![note, space, " keeps them as floor"]),
            (true, true) => sheet.note(message![
                note,
                space,
                " keeps them as floor, as does ",
                Setting("empty").with(Empty::Free)
            ]),
            (false, false) if !splits_grid => {}
            (false, _) => {
                sheet.note(message![note, empty, " keeps such cells, as blocked or free"])
            }
        }
    }

    let kept = || rows.clone().filter(|&index| is_kept(index));
    let inner_gap =
        kept().any(|i| extents[i].filled + columns.start < extents[i].len.min(columns.end));
    // Editors trim the tabs at the ends of lines, but no program leaves out commas.
    let may_pad = sheet.split == Split::Separator(b'\t') && (forced || only_walls && inner_gap);
    if let Some(short) = kept().find(|&index| extents[index].len < columns.end) {
        if !may_pad {
            return Err(uneven(sheet, extents, kept(), short, columns.end));
        }
        sheet.note("padded the short rows with floor");
    }
    let gap = kept().find(|&index| extents[index].filled < columns.len());
    let labels = doubt_corner(sheet, survey, top, left).filter(|_| options.guesses_header());
    if let Some(row) = gap.filter(|_| !only_walls && !forced).map(|index| sheet.rows[index]) {
        let cell = sheet.cells(row).skip(columns.start).find(|cell| cell.is_empty());
        let [blocked, free] = [Empty::Blocked, Empty::Free].map(|it| Setting("empty").with(it));
        let cause = message!["this cell is empty; fill it, or use ", blocked, " or ", free];
        let cause = cause.and(labels.map_or("".into(), |labels| message!["; "].and(labels)));
        return Err(sheet.fault(cause, cell.unwrap_or(row)));
    }
    sheet.notes.extend(labels.filter(|_| !only_walls));
    if gap.is_some() && !forced {
        let blocked = Setting("empty").with(Empty::Blocked);
        let colours = if sheet.is_workbook { ", whatever their colour" } else { "" };
        let taken = format!("took the empty cells as floor{colours}; ");
        sheet.note(message![taken, blocked, " makes them walls"]);
    }
    let mut keep = (0..).map(is_kept);
    sheet.rows.retain(|_| keep.next() == Some(true));
    sheet.left += columns.start;
    Ok(Layout { width: columns.len(), gaps: gap.is_some() })
}

/// What to do about labels, if the only empty cell in the first row and column of numbers is their
/// corner. That is how pandas writes a frame with any labels. The corner is in row `top`, column `left`.
fn doubt_corner(sheet: &Sheet, survey: &Survey, top: usize, left: usize) -> Option<Message> {
    let (first, below) = survey.extents[top..].split_first()?;
    let mut below = below.iter().filter(|extent| extent.filled > 0).peekable();
    let is_corner = first.filled + left + 1 == first.len
        && first.first == left + 1
        && below.peek().is_some()
        && below.all(|extent| extent.first == left);
    (is_corner && sheet.left == 0 && survey.numbers.are_present()).then(|| {
        message![
            "if the row and the column of the empty corner only label the grid, use ",
            Setting("skip_lines").with(sheet.line(sheet.rows[top])),
            " and ",
            Setting("skip_columns").with(left + 1),
        ]
    })
}

/// The start of a note on the empty `rows` and so many `columns` that are dropped, if there are any.
fn dropped(sheet: &Sheet, mut rows: impl Iterator<Item = usize>, columns: usize) -> Option<String> {
    let rows = rows.next().map(|first| match (sheet.line(sheet.rows[first]), rows.count()) {
        (line, 0) => format!("the empty row on line {line}"),
        (line, more) => format!("{} empty rows, the first on line {line}", more + 1),
    });
    let columns = (columns > 0).then(|| counted(columns, "empty column") + " at the edge");
    let both = rows.into_iter().chain(columns).reduce(|rows, columns| rows + ", and " + &columns);
    both.map(|both| format!("dropped {both}; "))
}

/// Blames the shorter or the longer rows, whichever are fewer.
fn uneven(
    sheet: &Sheet,
    extents: &[Extent],
    kept: impl Iterator<Item = usize> + Clone,
    short: usize,
    width: usize,
) -> Error {
    let mut long_rows = kept.clone().filter(|&index| extents[index].len >= width);
    let (longs, long) = (long_rows.clone().count(), long_rows.next().unwrap_or(short));
    let blame_long = (2 * longs, short) < (kept.clone().count(), long);
    let (odd, usual) = if blame_long { (long, short) } else { (short, long) };
    let (row, usual_len) = (sheet.rows[odd], extents[usual].len);
    let mut error = malformed(format!(
        "this row has {}, but the row on line {} has {usual_len}",
        counted(extents[odd].len, "cell"),
        sheet.line(sheet.rows[usual]),
    ));
    if kept.take(1).eq([odd]) {
        let skip = Setting("skip_lines").with(sheet.line(row));
        error = error.and(message!["; if this line is no row, use ", skip]);
    }
    if sheet.split == Split::Spaces {
        error = error.and(message!["; if spaces are floor, use ", Setting("free").with("' '")]);
    }
    sheet.locate(error, sheet.cells(row).nth(usual_len).unwrap_or(&row[row.len()..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The width, the height and the number of notes.
    fn layout(text: &str, free: &str) -> Result<(usize, usize, usize)> {
        let mut sheet = Sheet::of(text, free);
        let survey = super::super::survey::take(&sheet, &Default::default())?;
        settle(&mut sheet, &survey, &Options::default())
            .map(|layout| (layout.width, sheet.rows.len(), sheet.notes.len()))
    }

    #[test]
    fn empty_edges_and_rows_are_dropped_around_numbers() {
        assert_eq!(layout(",,,\n,0,1,\n,,,\n\n,1,0\n,,,", ""), Ok((2, 2, 1)));
    }

    #[test]
    fn where_only_walls_are_marked_empty_cells_are_floor() {
        let text = ",,,\n,#,A,\n,,,\n\n,B,1,";
        assert_eq!(layout(text, ""), Ok((2, 3, 2)));
        assert_eq!(layout(text, " "), Ok((4, 4, 0)));
        assert_eq!(layout("#\t\t#\nA\tB", ""), Ok((3, 2, 2)));
    }

    #[test]
    fn other_gaps_are_errors_at_the_odd_row() {
        let error = |text| layout(text, "").unwrap_err().to_string();
        assert!(error("0,1,0\n0,,0").starts_with("line 2, column 3: this cell is empty"));
        assert!(error("1,1,1\n1,1").starts_with("line 2, column 4: this row has 2 cells"));
        assert!(error("..\n...\n..").starts_with("line 2, column 3: this row has 3 cells"));
        assert!(error(".\n..\n..").contains("skip_lines(1)"));
        assert!(error(",,\n").contains("no cells"));
    }
}
