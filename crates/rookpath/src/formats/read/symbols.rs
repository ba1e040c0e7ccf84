//! What each character of a map stands for.

use super::fault::{malformed, quoted};
use super::options::{Empty, Options};
use crate::geometry::{Error, ErrorKind, Heading, MAX_AMOUNT, Result, Setting, message};
use crate::map::Terrain;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Blocked,
    Floor,
    Weight(f64),
    Lane(Heading),
    Start,
    Goal,
}

impl Meaning {
    /// The option that gives a symbol this meaning.
    pub(super) fn setting(self) -> &'static str {
        match self {
            Self::Blocked => "blocked",
            Self::Weight(_) => "weight",
            _ => "free",
        }
    }

    /// The option that gives a number this meaning.
    pub(super) fn value_setting(self) -> &'static str {
        match self {
            Self::Blocked => "blocked_value",
            Self::Weight(_) => "value_weight",
            _ => "free_value",
        }
    }

    /// Checks a meaning that the option `setting` gives to `name`, which may have an `old` one from another.
    pub(super) fn check(
        self,
        setting: &'static str,
        name: &str,
        old: Option<(Self, &'static str)>,
    ) -> Result<()> {
        if let Self::Weight(weight) = self
            && !(weight > 0.0 && weight <= MAX_AMOUNT)
        {
            let range = format!("above 0 and at most {MAX_AMOUNT}, not {weight:?}");
            let cause = message![Setting(setting), format!(" of {name} must be {range}")];
            return Err(Error::new(ErrorKind::InvalidValue, cause));
        }
        let Some((_, other)) = old.filter(|&(old, _)| old != self) else { return Ok(()) };
        let cause = message![
            Setting(other),
            " and ",
            Setting(setting),
            format!(" give {name} two meanings")
        ];
        Err(Error::new(ErrorKind::Conflict, cause))
    }

    #[inline]
    pub(super) fn terrain(self) -> Terrain {
        match self {
            Self::Blocked => Terrain::Blocked,
            Self::Weight(weight) => Terrain::Free(weight),
            _ => Terrain::Free(1.0),
        }
    }
}

/// The caller's symbols, over the defaults of typed grids.
#[derive(Default)]
pub(super) struct Symbols {
    given: Vec<(char, Meaning)>,
    /// Whether `+`, `-` and `|` draw walls.
    pub(super) line_art: bool,
    /// Whether `<`, `>`, `^` and `v` are lanes.
    arrows: bool,
    /// The meaning of every empty cell. Unlike one given to the space, it changes no row's cells.
    pub(super) empty: Option<Meaning>,
}

impl Symbols {
    pub(super) fn new(options: &Options) -> Result<Self> {
        let mut symbols = Self { arrows: options.arrows, ..Self::default() };
        for &(symbol, meaning) in &options.symbols {
            meaning.check(
                meaning.setting(),
                &quoted(&symbol.to_string()),
                symbols.origin(symbol),
            )?;
            symbols.given.push((symbol, meaning));
        }
        if let Some(empty) = options.empty {
            let meaning = if empty == Empty::Free { Meaning::Floor } else { Meaning::Blocked };
            meaning.check("empty", "the empty cells", symbols.origin(' '))?;
            symbols.empty = Some(meaning);
        }
        Ok(symbols)
    }

    #[inline]
    pub(super) fn given(&self, symbol: char) -> Option<Meaning> {
        self.given.iter().find(|(known, _)| *known == symbol).map(|&(_, meaning)| meaning)
    }

    /// The caller's meaning, and the option that gave it.
    fn origin(&self, symbol: char) -> Option<(Meaning, &'static str)> {
        self.given(symbol).map(|meaning| (meaning, meaning.setting()))
    }

    /// The caller's meaning for empty cells, by either option.
    pub(super) fn given_empty(&self) -> Option<Meaning> {
        self.empty.or(self.given(' '))
    }

    /// The meaning in a typed grid.
    pub(super) fn get(&self, symbol: char) -> Option<Meaning> {
        self.given(symbol).or(match symbol {
            '#' | 'x' | 'X' | '@' | '*' | '%' | 'W' | 'w' | '█' | '■' | '─'..='╿' => {
                Some(Meaning::Blocked)
            }
            '+' | '-' | '|' if self.line_art => Some(Meaning::Blocked),
            '.' | '·' => Some(Meaning::Floor),
            'A' | 'a' | 'S' | 's' => Some(Meaning::Start),
            'B' | 'b' | 'E' | 'e' | 'F' | 'f' | 'G' | 'g' => Some(Meaning::Goal),
            _ => arrow(symbol).filter(|_| self.arrows || !symbol.is_ascii()).map(Meaning::Lane),
        })
    }
}

/// Where an arrow points.
pub(super) fn arrow(symbol: char) -> Option<Heading> {
    match symbol {
        '↑' | '^' => Some(Heading::North),
        '→' | '>' => Some(Heading::East),
        '↓' | 'v' => Some(Heading::South),
        '←' | '<' => Some(Heading::West),
        _ => None,
    }
}

pub(super) fn unknown_symbol(symbol: &str) -> Error {
    let cause = format!("{} is no known symbol; give it a meaning with ", quoted(symbol));
    malformed(message![cause, Setting("blocked"), ", ", Setting("free"), " or ", Setting("weight")])
}
