//! What a grid's numbers mean: as the caller says, or else as the numbers themselves suggest.

use std::collections::BTreeMap;

use super::fault::{listed, malformed};
use super::options::{Options, Values};
use super::symbols::Meaning;
use crate::geometry::{Error, ErrorKind, Message, ONE, Part, Result, Setting, limits, message};
use crate::map::Terrain;

/// The number of a cell without a tile.
pub(super) const NO_TILE: f64 = -1.0;
/// The bits of a tile's number that are its id. Tiled keeps the flips in the others.
pub(super) const TILE_ID: u32 = 0x0fff_ffff;
/// Rounding a weight by more than this share of it gets a note.
const TOLERANCE: f64 = 0.01;

/// The meaning of one grid's numbers. [Count](Self::count) them all, [settle](Self::settle) it, and then
/// ask for the [terrain](Self::terrain) of each.
#[derive(Default)]
pub(super) struct Numbers {
    /// The caller's meanings, by [`key`].
    given: BTreeMap<u64, Meaning>,
    /// Those of the caller's numbers that have not been counted, by [`key`].
    absent: BTreeMap<u64, f64>,
    values: Option<Values>,
    scale: Option<f64>,
    census: Census,
    /// Whether a number that the caller made floor was counted.
    floor: bool,
    /// The first weight that rounding changes by more than [`TOLERANCE`].
    coarse: Option<f64>,
    guess: Option<Values>,
}

impl Numbers {
    pub(super) fn new(options: &Options) -> Result<Self> {
        Self::stored_as(options, |number| number)
    }

    /// For a file of narrow floats, in which the caller's 0.1 is `narrow(0.1)`.
    pub(super) fn stored_as(options: &Options, narrow: impl Fn(f64) -> f64) -> Result<Self> {
        if let Some(scale) = options.weight_scale.filter(|&it| !(it > 0.0 && it.is_finite())) {
            let range = format!(" must be a finite number above 0, not {}", Part::number(scale));
            let cause = message![Setting("weight_scale"), range];
            return Err(Error::new(ErrorKind::InvalidValue, cause));
        }
        // A meaning given to the symbol 1 also holds for 1.0.
        let digits = options.symbols.iter().filter_map(|&(symbol, meaning)| {
            Some((symbol.to_digit(10)?.into(), meaning, meaning.setting()))
        });
        let numbers =
            options.numbers.iter().map(|&(n, meaning)| (n, meaning, meaning.value_setting()));
        let (mut named, mut absent) = (BTreeMap::new(), BTreeMap::new());
        for (number, meaning, setting) in digits.chain(numbers) {
            let old = named.insert(key(narrow(number)), (meaning, setting));
            meaning.check(setting, &Part::number(number), old)?;
            if old.is_none() && setting == meaning.value_setting() {
                absent.insert(key(narrow(number)), number);
            }
        }
        let given = named.into_iter().map(|(key, (meaning, _))| (key, meaning)).collect();
        let (values, scale) = (options.values, options.weight_scale);
        Ok(Self { given, absent, values, scale, ..Self::default() })
    }

    /// The meaning that the caller gave this very number.
    #[inline]
    pub(super) fn given(&self, number: f64) -> Option<Meaning> {
        if self.given.is_empty() { None } else { self.look_up(number).map(|(_, &it)| it) }
    }

    fn look_up(&self, number: f64) -> Option<(&u64, &Meaning)> {
        let is_tile = self.values == Some(Values::Tiles) && number != NO_TILE && is_whole(number);
        let unflipped = || is_tile.then(|| f64::from(number as i64 as u32 & TILE_ID));
        let entry = |number| self.given.get_key_value(&key(number));
        entry(number).or_else(|| entry(unflipped()?))
    }

    #[inline(always)]
    pub(super) fn count(&mut self, number: f64) {
        if !self.given.is_empty()
            && let Some((&key, &meaning)) = self.look_up(number)
        {
            self.floor |= meaning == Meaning::Floor;
            self.absent.remove(&key);
            return;
        }
        self.census.add(number);
        if self.coarse.is_none() && rounded_far(self.scaled(number)).is_some() {
            self.coarse = Some(number);
        }
    }

    /// Booleans suggest walls, unless the caller has said what one of the two means.
    pub(super) fn count_boolean(&mut self) {
        self.census.booleans = self.given(0.0).or(self.given(1.0)).is_none();
    }

    /// Whether there are numbers, or the caller expects some.
    pub(super) fn are_present(&self) -> bool {
        !self.census.is_empty() || !self.given.is_empty()
    }

    /// Whether the numbers so far can be read two ways.
    #[inline]
    pub(super) fn are_doubtful(&self) -> bool {
        self.census.zero && self.census.second.is_some()
    }

    /// Whether there is no number but 1 and those that the caller made something else than floor.
    pub(super) fn may_only_mark_walls(&self) -> bool {
        !self.floor && self.census.only_ones()
    }

    /// Chooses the meaning, and gives the notes on it. `floor` says whether some cells are floor without a
    /// number.
    pub(super) fn settle(&mut self, floor: bool) -> Result<Vec<Message>> {
        let (floor, mut notes) = (floor || self.floor, Vec::new());
        if self.values.is_none() && !self.census.is_empty() {
            let (guess, note) =
                self.census.guess(floor).map_err(|it| it.and(self.offer_tiles()))?;
            notes.push(note.and(self.offer_tiles()));
            self.guess = Some(guess);
        } else if self.values.is_some() && !self.are_present() {
            notes.push(message![Setting("values"), " changes nothing, as the grid has no numbers"]);
        }
        notes.extend(self.absence_note());
        let scale = || Setting("weight_scale");
        if self.scale.is_some() && !self.are_weights() {
            notes.push(message![scale(), " changes nothing, as no number in the file is a weight"]);
        } else if self.scale.is_some() && floor {
            notes.push(message![scale(), " multiplies numbers only, so floor keeps the weight 1"]);
        }
        let coarse = self.coarse.filter(|_| self.are_weights());
        notes.extend(coarse.and_then(|number| rounding_note(self.scaled(number), "")).map(
            |note| {
                let more = if self.scale.is_some() { "; a larger " } else { "; " };
                message![note, more, scale(), " multiplies the file's weights before that"]
            },
        ));
        Ok(notes)
    }

    /// Says which of the caller's numbers no cell holds, if there are any.
    pub(super) fn absence_note(&self) -> Option<Message> {
        let numbers = listed(self.absent.values().map(|&number| Part::number(number)));
        let note = format!("a meaning was given to {numbers}, which no cell holds");
        (!self.absent.is_empty()).then(|| note.into())
    }

    /// The meaning, if the caller gave none.
    pub(super) fn guess(&self) -> Option<Values> {
        self.guess
    }

    pub(super) fn are_weights(&self) -> bool {
        self.values.or(self.guess) == Some(Values::Weights) && !self.census.is_empty()
    }

    #[inline(always)]
    pub(super) fn terrain(&self, number: f64) -> Terrain {
        let free_if = |is_free| if is_free { Terrain::Free(1.0) } else { Terrain::Blocked };
        match (self.given(number), self.values.or(self.guess)) {
            (Some(meaning), _) => meaning.terrain(),
            (None, Some(Values::Walls)) => free_if(number == 0.0),
            (None, Some(Values::Tiles)) => free_if(number == NO_TILE),
            (None, Some(Values::Weights) | None) => Terrain::Free(self.scaled(number)),
        }
    }

    /// Adds the remedies to the error for a weight over the limit.
    #[cold]
    pub(super) fn explain(&self, error: Error) -> Error {
        if error.kind() != ErrorKind::TooLarge {
            return error;
        }
        let (scale, blocked) = (Setting("weight_scale"), Setting("blocked_value"));
        let remedies =
            message!["; ", scale, " multiplies the weights, and ", blocked, " blocks one"];
        error.and(remedies).and(self.offer_tiles())
    }

    /// A weight stays one however it is scaled: neither 0 nor infinity, which are walls.
    #[inline]
    fn scaled(&self, number: f64) -> f64 {
        match self.scale {
            Some(scale) if number > 0.0 && number.is_finite() => {
                (number * scale).clamp(f64::MIN_POSITIVE, f64::MAX)
            }
            _ => number,
        }
    }

    /// The end of a note or an error on numbers that look like a layer from Tiled. Else no words.
    fn offer_tiles(&self) -> Message {
        match self.values.is_none() && self.census.no_tile && !self.census.fractions {
            true => message![
                "; for tile ids, where only -1 is free, use ",
                Setting("values").with(Values::Tiles)
            ],
            false => "".into(),
        }
    }
}

/// Says what rounding makes of a weight, if that is far from it. `owner` follows the weight.
pub(super) fn rounding_note(weight: f64, owner: &str) -> Option<String> {
    let rounded = rounded_far(weight)?;
    // A product has noise in its last digits.
    let weight = Part::number(format!("{weight:.9e}").parse().unwrap_or(weight));
    Some(format!("weights are rounded to thousandths, so {weight}{owner} becomes {rounded}"))
}

#[inline]
fn rounded_far(weight: f64) -> Option<f64> {
    /// Half a thousandth is within the tolerance of any weight from here on.
    const SAFE: f64 = 0.5 / ONE as f64 / TOLERANCE;
    if !((weight > 0.0) & (weight < SAFE)) {
        return None;
    }
    let rounded = f64::from(limits::weight_in_thousandths(weight).ok()??) / f64::from(ONE);
    ((rounded - weight).abs() > TOLERANCE * weight).then_some(rounded)
}

/// The same for both zeros, and for every NaN.
#[inline]
fn key(number: f64) -> u64 {
    if number.is_nan() { f64::NAN.to_bits() } else { (number + 0.0).to_bits() }
}

#[inline]
fn is_whole(number: f64) -> bool {
    number as i64 as f64 == number
}

/// As much about a grid's numbers as it takes to guess their meaning.
#[derive(Default)]
struct Census {
    booleans: bool,
    zero: bool,
    no_tile: bool,
    fractions: bool,
    /// The first two different numbers other than 0.
    first: Option<f64>,
    second: Option<f64>,
}

impl Census {
    #[inline]
    fn add(&mut self, number: f64) {
        let same = |other: f64| other == number || other.is_nan() && number.is_nan();
        self.no_tile |= number == NO_TILE;
        self.fractions |= !is_whole(number);
        if number == 0.0 {
            self.zero = true;
        } else if self.second.is_none() && !same(*self.first.get_or_insert(number)) {
            self.second = Some(number);
        }
    }

    fn is_empty(&self) -> bool {
        !self.zero && self.first.is_none()
    }

    /// Whether there is no number but 1.
    fn only_ones(&self) -> bool {
        !self.zero && self.second.is_none() && self.first.is_none_or(|number| number == 1.0)
    }

    /// The meaning and a note on it.
    fn guess(&self, floor: bool) -> Result<(Values, Message)> {
        let [walls, weights] = [Values::Walls, Values::Weights].map(|v| Setting("values").with(v));
        if self.second.is_none() && (self.zero || self.booleans) || floor && self.only_ones() {
            let reading = match self.first {
                Some(wall) => format!("0 is free and {} is blocked", Part::number(wall)),
                None => "0 is free".to_owned(),
            };
            let note = format!("took the numbers as walls: {reading}; ");
            Ok((Values::Walls, message![note, weights, " makes 0 blocked instead"]))
        } else if let (true, Some(first), Some(second)) = (self.zero, self.first, self.second) {
            let (first, second) = (Part::number(first), Part::number(second));
            Err(malformed(message![
                format!("the grid holds 0, {first} and {second}, which can be read two ways; use "),
                walls,
                " if only 0 is free, or ",
                weights,
                " if 0 is blocked and the others are weights",
            ]))
        } else {
            let note = "took the numbers as weights; ";
            Ok((Values::Weights, message![note, walls, " makes them blocked instead"]))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses() {
        let guess = |numbers: &[f64], floor| {
            let mut census = Census::default();
            numbers.iter().for_each(|&number| census.add(number));
            census.guess(floor).ok().map(|(values, _)| values)
        };
        assert_eq!(guess(&[0.0], false), Some(Values::Walls));
        assert_eq!(guess(&[255.0, 0.0, 255.0], false), Some(Values::Walls));
        assert_eq!(guess(&[0.0, f64::NAN, f64::NAN], false), Some(Values::Walls));
        assert_eq!(guess(&[1.0], true), Some(Values::Walls));
        assert_eq!(guess(&[1.0], false), Some(Values::Weights));
        assert_eq!(guess(&[1.0, -1.0], true), Some(Values::Weights));
        assert_eq!(guess(&[0.0, 1.0, 2.0], false), None);
    }
}
