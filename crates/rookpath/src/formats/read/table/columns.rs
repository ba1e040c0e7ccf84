//! Which column holds what: from a header row, or else by order.

use super::position::{Fault, Units, coordinate};
use crate::formats::read::fault::{malformed, quoted};
use crate::formats::read::fields::Split;
use crate::geometry::counted;

/// The most columns that a kind of table has a use for.
pub(super) const MOST: usize = 7;

/// Other names for columns, without case and punctuation, and with "from" for "start".
const ALIASES: [(&str, &str); 11] = [
    ("x1", "fromx"),
    ("y1", "fromy"),
    ("x2", "tox"),
    ("y2", "toy"),
    ("sx", "fromx"),
    ("sy", "fromy"),
    ("gx", "tox"),
    ("gy", "toy"),
    ("fromheading", "facing"),
    ("toheading", "endfacing"),
    ("endheading", "endfacing"),
];

/// The columns of a kind of table. The first `required` are coordinates.
pub(super) struct Schema {
    pub(super) names: &'static [&'static str],
    pub(super) required: usize,
}

#[derive(Debug, PartialEq)]
pub(super) struct Columns {
    pub(super) split: Split,
    /// For each column of the file, its place in the schema.
    roles: Vec<Option<usize>>,
    has_header: bool,
}

/// What a line is, while the columns are not yet known.
#[derive(Debug, PartialEq)]
pub(super) enum Opening {
    Header(Columns),
    Row(Columns),
    Title,
    /// A header, by the look of it, but with names of its own for the coordinates.
    UnknownNames,
    /// A bad row, which says nothing about the columns.
    Junk,
}

impl Schema {
    pub(super) fn open<'a>(
        &self,
        line: &'a str,
        units: Units,
        notes: &mut Vec<String>,
    ) -> Result<Opening, Fault<'a>> {
        let split = self.split(line);
        // NumPy writes a header as a comment.
        let names = split.cells(line.strip_prefix("# ").unwrap_or(line));
        let filled = split.cells(line).filter(|cell| !cell.is_empty()).count();
        let numbers = split.cells(line).filter_map(|cell| coordinate(cell, split)).count();
        let known = names.clone().filter_map(|name| self.role(name)).count();
        // A spreadsheet's `#DIV/0!` beside numbers is a bad row.
        let is_comment = line.starts_with("# ") || line.starts_with('#') && numbers == 0;
        let is_prose = split == Split::Spaces || is_comment;
        let counts_up_after = |skipped| {
            split.cells(line).skip(skipped).zip(0..).all(|(cell, n)| cell.parse() == Ok(n))
        };
        let opens_with_number =
            split.cells(line).next().and_then(|cell| coordinate(cell, split)).is_some();
        let is_row = match is_prose {
            true => opens_with_number || filled == self.required && 2 * numbers > filled,
            false => opens_with_number || 2 * numbers >= self.required,
        };
        let mut roles: Vec<_> = (0..self.required).map(Some).collect();

        if numbers == 0 && known > 0 && (known >= self.required || !is_prose && filled > 1) {
            let roles = self.roles(names.clone(), line, notes)?;
            let is_coordinate = |name: &&str| self.role(name).is_some_and(|at| at < self.required);
            notes.extend(names.filter(is_coordinate).find_map(|name| other_unit(name, units)));
            Ok(Opening::Header(Columns { split, roles, has_header: true }))
        } else if split.cells(line).next() == Some("")
            && counts_up_after(1)
            && filled >= self.required
        {
            notes.push("skipped the first line and column, which number the cells".to_owned());
            roles.insert(0, None);
            Ok(Opening::Header(Columns { split, roles, has_header: false }))
        } else if is_row && filled >= self.required {
            if filled > self.required {
                let names = self.names[..self.required].join(",");
                notes.push(format!(
                    "with no header, took the first columns as {names} and ignored the rest"
                ));
            }
            if counts_up_after(0) {
                notes.push(format!(
                    "took {} as a row; if it is a header from pandas, name the columns {}",
                    quoted(line),
                    self.names[..self.required].join(",")
                ));
            }
            Ok(Opening::Row(Columns { split, roles, has_header: false }))
        } else if is_comment
            || has_word(line) && !opens_with_number && (is_prose || filled < self.required)
        {
            Ok(Opening::Title)
        } else if numbers == 0 && !is_prose && names.filter(names_an_axis).count() >= self.required
        {
            Ok(Opening::UnknownNames)
        } else {
            Ok(Opening::Junk)
        }
    }

    /// A remark may hold any separator, so the right one is that which lays bare the most coordinates or
    /// their names. If none gives more than half of them, it is the first that occurs.
    fn split(&self, line: &str) -> Split {
        let found = |split: Split| {
            let leading = split.cells(line).take(self.required);
            let names = split
                .cells(line)
                .filter(|name| self.role(name).is_some_and(|at| at < self.required));
            // Between spaces, the words of a title would pass for names.
            let names = if split == Split::Spaces { 0 } else { names.count() };
            names.max(leading.filter_map(|cell| coordinate(cell, split)).count())
        };
        let mut best = (self.required / 2, Split::of(line, |_| true).unwrap_or(Split::Spaces));
        for split in Split::all_in(line).chain([Split::Spaces]) {
            best = Some((found(split), split)).filter(|it| it.0 > best.0).unwrap_or(best);
        }
        best.1
    }

    /// `From X`, `fromX`, `from_x (m)` and `start_x` all name `from_x`.
    fn role(&self, name: &str) -> Option<usize> {
        let plain = |name: &str| -> String {
            let name = name.split(['(', '[', '（']).next().unwrap_or_default();
            name.chars()
                .filter(|c| c.is_alphanumeric())
                .take(20)
                .flat_map(char::to_lowercase)
                .collect()
        };
        let name = plain(name).replace("start", "from").replace("goal", "to");
        let name = ALIASES.iter().find(|alias| alias.0 == name).map_or(&name[..], |alias| alias.1);
        self.names.iter().position(|known| plain(known) == name)
    }

    fn roles<'a>(
        &self,
        names: impl Iterator<Item = &'a str>,
        line: &'a str,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Option<usize>>, Fault<'a>> {
        let (mut roles, mut ignored, mut seen) = (Vec::new(), Vec::new(), [false; MOST]);
        for name in names {
            let role = self.role(name);
            match role {
                Some(role) if std::mem::replace(&mut seen[role], true) => {
                    let cause = format!("the header has a second column {}", self.names[role]);
                    return Err((malformed(cause), name));
                }
                None if !name.is_empty() && ignored.len() < 10 => ignored.push(quoted(name)),
                _ => {}
            }
            roles.push(role);
        }
        if let Some(missing) = seen[..self.required].iter().position(|&seen| !seen) {
            let cause =
                format!("the header has no column {}; {}", self.names[missing], self.needs());
            return Err((malformed(cause), line));
        }
        if !ignored.is_empty() {
            let plural = if ignored.len() > 1 { "s" } else { "" };
            notes.push(format!("ignored the column{plural} {}", ignored.join(", ")));
        }
        Ok(roles)
    }

    pub(super) fn needs(&self) -> String {
        format!("the columns {} are needed", self.names[..self.required].join(","))
    }

    /// The columns to read a row by that says nothing about them.
    pub(super) fn fallback(&self, line: &str) -> Columns {
        Columns {
            split: self.split(line),
            roles: (0..self.required).map(Some).collect(),
            has_header: false,
        }
    }
}

/// A note, if a column's name ends with a unit that its numbers are not read in.
fn other_unit(name: &str, units: Units) -> Option<String> {
    let unit = name.split(['(', ')', '[', ']']).nth(1)?.trim().to_lowercase();
    let named = match &unit[..] {
        "m" | "metres" | "meters" => Some(Units::Metres),
        "px" | "pixels" | "cell" | "cells" => Some(Units::Cells),
        "mm" | "cm" | "km" | "in" | "ft" => None,
        _ => return None,
    };
    let read_as = if units == Units::Metres { "metres" } else { "cells" };
    (named != Some(units)).then(|| format!("the column {} is read as {read_as}", quoted(name)))
}

fn names_an_axis(name: &&str) -> bool {
    let name = name.to_lowercase();
    ["x", "y", "row", "col"].iter().any(|axis| name.contains(axis))
}

fn has_word(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() >= 3)
}

impl Columns {
    /// A row's cells in the schema's order. Those that it lacks are empty.
    #[inline]
    pub(super) fn pick<'a>(&self, line: &'a str) -> ([&'a str; MOST], Option<Fault<'a>>) {
        let mut picked = [&line[line.len()..]; MOST];
        let mut cells = self.split.cells(line).double_quotes_only();
        for (role, cell) in self.roles.iter().zip(&mut cells) {
            if let Some(role) = *role {
                picked[role] = cell;
            }
        }
        // A cell too many means that an unquoted separator has shifted the others.
        let extra = if self.has_header { cells.find(|cell| !cell.is_empty()) } else { None };
        let fault = extra.map(|cell| {
            let columns = counted(self.roles.len(), "column");
            (malformed(format!("this row has more than the header's {columns}")), cell)
        });
        (picked, fault)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(line: &str) -> Result<Opening, String> {
        let schema = Schema { names: &["x", "y", "id"], required: 2 };
        schema.open(line, Units::Cells, &mut Vec::new()).map_err(|(error, _)| error.to_string())
    }

    #[test]
    fn a_header_names_columns_in_any_order_and_spelling() {
        let Ok(Opening::Header(columns)) = open(";ID;Y (m);note;\"X\"") else { panic!() };
        assert_eq!(columns.pick("0;a;2;;1").0[..3], ["1", "2", "a"]);
        assert!(columns.pick("0;a;2;;1;;").1.is_none() && columns.pick("0;a;2;;1;5").1.is_some());
    }

    #[test]
    fn a_header_must_name_each_coordinate_once() {
        assert!(open("x,z").unwrap_err().contains("no column y"));
        assert!(open("x,y,X").unwrap_err().contains("second column x"));
    }

    #[test]
    fn other_first_lines() {
        for title in ["Docks of hall 3", "Hall 3,,", "# x is east", "sep=;", "Level 2"] {
            assert_eq!(open(title), Ok(Opening::Title), "{title}");
        }
        assert_eq!(open("row,col"), Ok(Opening::UnknownNames));
        assert!(matches!(open("#DIV/0!,0"), Ok(Opening::Row(_))));
        assert_eq!(open("7"), Ok(Opening::Junk));
        assert!(matches!(open("1,oops"), Ok(Opening::Row(_))));
    }
}
