//! Commas and points that may be decimal marks, or may group thousands.

use super::fault::{malformed, quoted};
use super::fields::Split;
use super::numbers::may_group_thousands;
use crate::geometry::{Error, Message};

/// The marks in some numbers: those of a row, or of a whole grid.
#[derive(Default)]
pub(super) struct Marks<'a> {
    /// The first number with a comma, and the first with a point.
    any: [Option<&'a str>; 2],
    /// The same, of the numbers in which the mark may group thousands.
    grouping: [Option<&'a str>; 2],
    /// Whether some mark can only be a decimal one.
    fraction: bool,
    numbers: u64,
    /// How many of them have a mark.
    marked: u64,
}

impl<'a> Marks<'a> {
    #[inline]
    pub(super) fn add(&mut self, number: &'a str) {
        self.numbers += 1;
        let Some(mark) = number.bytes().find(|byte| matches!(byte, b',' | b'.')) else { return };
        self.marked += 1;
        let index = usize::from(mark == b'.');
        self.any[index].get_or_insert(number);
        if may_group_thousands(number, mark.into()) {
            self.grouping[index].get_or_insert(number);
        } else {
            self.fraction = true;
        }
    }

    /// Adds the marks of a `later` row, for [`Self::check`].
    pub(super) fn join(&mut self, later: &Self) {
        for index in 0..2 {
            self.any[index] = self.any[index].or(later.any[index]);
            self.grouping[index] = self.grouping[index].or(later.grouping[index]);
        }
    }

    /// A number like `2.000`, if these are the marks of a row whose other numbers are written without a
    /// fraction. A row in which all have three decimals is a program's fixed format.
    pub(super) fn doubtful(&self, split: Split) -> Option<&'a str> {
        let [comma, point] = self.grouping;
        let is_from_spreadsheet = matches!(split, Split::Separator(b'\t' | b';'));
        let is_fixed_format = self.numbers > 1 && self.marked == self.numbers;
        comma
            .or(point.filter(|_| is_from_spreadsheet))
            .filter(|_| !self.fraction && !is_fixed_format)
    }

    /// Refuses a number that may hold thousands, if the other mark occurs too.
    pub(super) fn check(&self) -> Result<(), (Error, &'a str)> {
        let mixed = self.grouping[0].zip(self.any[1]).or(self.grouping[1].zip(self.any[0]));
        let Some((number, other)) = mixed else { return Ok(()) };
        let both = format!("{} beside {}", quoted(number), quoted(other));
        let cause = "may be thousands or a fraction; save the numbers with one decimal mark and no grouping";
        Err((malformed(format!("{both} {cause}")), number))
    }

    /// The first number whose comma may group thousands.
    pub(super) fn grouping_comma(&self) -> Option<&'a str> {
        self.grouping[0]
    }
}

/// Says that the mark in `number`, which is on `line`, was not taken to group thousands.
pub(super) fn decimal_note(number: &str, line: u64) -> Message {
    let mark = if number.contains(',') { "comma" } else { "point" };
    let taken = format!(
        "took the {mark} in numbers like {}, on line {line}, as a decimal mark",
        quoted(number)
    );
    (taken + "; if it groups thousands, save the numbers without it").into()
}
