//! Text for people that keeps positions, lengths and option names as data, so that each front end
//! can print them in its own terms.

use std::borrow::Cow;
use std::fmt;

use super::cell::Cell;

/// How a program spells the positions, sizes, lengths and option names in a [`Message`].
///
/// Every method has a default, which is what `Display` uses.
///
/// ```
/// use rookpath::{Dialect, Grid};
///
/// struct RowFirst;
/// impl Dialect for RowFirst {
///     fn position(&self, x: i64, y: i64) -> String {
///         format!("[{y}][{x}]")
///     }
/// }
/// let error = Grid::new(3, 2)?.cell(7, 0).unwrap_err();
/// assert!(error.message().render(&RowFirst).contains("[0][7]"));
/// # Ok::<(), rookpath::Error>(())
/// ```
pub trait Dialect {
    /// The cell in column `x` and row `y`, which may lie outside the grid.
    fn position(&self, x: i64, y: i64) -> String {
        format!("{x},{y}")
    }

    /// A grid's size, as it reads after "a grid".
    fn size(&self, width: u64, height: u64) -> String {
        format!("{width} wide and {height} high")
    }

    /// A length given in cells.
    fn length(&self, cells: f64) -> String {
        Part::number(cells)
    }

    /// An option by its snake-case name, such as `turn_cost`, perhaps with a value.
    fn setting(&self, name: &str, value: Option<&str>) -> String {
        match value {
            Some(value) => format!("`{name}({value})`"),
            None => format!("`{name}`"),
        }
    }

    /// What has the reader that this build lacks, by the name of its Cargo feature.
    #[doc(hidden)]
    fn feature(&self, name: &str) -> String {
        format!("rookpath's Cargo feature `{name}`")
    }
}

struct Plain;

impl Dialect for Plain {}

/// The words of an error or of a note.
///
/// ```
/// let error = rookpath::Grid::new(0, 2).unwrap_err();
/// assert_eq!(error.message().to_string(), "a grid 0 wide and 2 high has no cells");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Message(pub(crate) Cow<'static, [Part]>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    Text(Cow<'static, str>),
    Position(i64, i64),
    Size(u64, u64),
    Length(f64),
    Setting(&'static str, Option<String>),
    Feature(String),
}

impl Part {
    /// A number as text, with an exponent if its digits would be noise.
    pub(crate) fn number(value: f64) -> String {
        let is_plain = value == 0.0 || (1e-9..1e16).contains(&value.abs());
        if is_plain { value.to_string() } else { format!("{value:e}") }
    }
}

/// As `1 turn` or `2 turns`.
#[doc(hidden)]
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `value` for people: to three decimals, or to as many more as tell a tenth of `unit`.
#[doc(hidden)]
pub fn rounded(value: f64, unit: f64) -> f64 {
    const MOST_DECIMALS: f64 = 9.0;
    let decimals = (1.0 - unit.log10()).ceil().clamp(3.0, MOST_DECIMALS);
    let parts = 10_f64.powf(decimals);
    // Adding zero takes the sign off a negative zero.
    (value * parts).round() / parts + 0.0
}

/// An option's snake-case name, as a part of a message.
pub(crate) struct Setting(pub(crate) &'static str);

impl Setting {
    pub(crate) fn with(self, value: impl ToString) -> Part {
        Part::Setting(self.0, Some(value.to_string()))
    }
}

/// Joins strings, cells, [`Setting`]s and [`Part`]s into a [`Message`].
macro_rules! message {
    ($($part:expr),+ $(,)?) => {
        $crate::geometry::Message(vec![$($crate::geometry::Part::from($part)),+].into())
    };
}
pub(crate) use message;

impl Message {
    /// The text in a program's own terms. [`Dialect`] has an example with one method changed.
    ///
    /// ```
    /// struct Defaults;
    /// impl rookpath::Dialect for Defaults {}
    /// let error = rookpath::Grid::new(0, 2).unwrap_err();
    /// assert_eq!(error.message().render(&Defaults), error.to_string());
    /// ```
    pub fn render(&self, dialect: &dyn Dialect) -> String {
        let spell = |part: &Part| match part {
            Part::Text(text) => text.to_string(),
            Part::Position(x, y) => dialect.position(*x, *y),
            Part::Size(width, height) => dialect.size(*width, *height),
            Part::Length(cells) => dialect.length(*cells),
            Part::Setting(name, value) => dialect.setting(name, value.as_deref()),
            Part::Feature(name) => dialect.feature(name),
        };
        self.0.iter().map(spell).collect()
    }

    pub(crate) fn and(mut self, rest: impl Into<Message>) -> Self {
        self.0.to_mut().extend(rest.into().0.into_owned());
        self
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Plain))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        message![text]
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        message![text]
    }
}

impl From<String> for Part {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<&str> for Part {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned().into())
    }
}

impl From<Cell> for Part {
    fn from(cell: Cell) -> Self {
        Self::Position(cell.x.into(), cell.y.into())
    }
}

impl From<Setting> for Part {
    fn from(setting: Setting) -> Self {
        Self::Setting(setting.0, None)
    }
}
