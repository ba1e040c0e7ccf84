//! How numbers are spelled.

use super::fields::Split;

/// A cell's number, if it is one.
#[inline]
pub(super) fn parse(cell: &str, split: Split) -> Option<f64> {
    parse_short(cell, split).or_else(|| parse_spelled(cell, split))
}

/// Up to 15 digits and perhaps a decimal mark. Both sides of the division are exact, so it rounds
/// as the full parser does.
#[inline]
fn parse_short(cell: &str, split: Split) -> Option<f64> {
    if !(1..16).contains(&cell.len()) {
        return None;
    }
    let (mut digits, mut mark) = (0_i64, None);
    for (at, byte) in cell.bytes().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits * 10 + i64::from(byte - b'0'),
            b',' if split == Split::Separator(b',') => return None,
            b'.' | b',' if at > 0 && mark.is_none() => mark = Some(at),
            _ => return None,
        }
    }
    let divisor = |at| 10_i64.pow((cell.len() - 1 - at) as u32) as f64;
    Some(mark.map_or(digits as f64, |at| digits as f64 / divisor(at)))
}

fn parse_spelled(cell: &str, split: Split) -> Option<f64> {
    let number: f64 = match cell.parse() {
        Ok(number) => number,
        Err(_) if cell.len() > 400 => return None,
        Err(_) if boolean(cell).is_some() => return boolean(cell).map(f64::from),
        // Where commas also separate cells, "1,234" is more likely a thousand than a fraction.
        Err(_) if split == Split::Separator(b',') && may_group_thousands(cell, ',') => return None,
        Err(_) => from_code(cell).replace(',', ".").replace('−', "-").parse().ok()?,
    };
    // A number too large for a float must meet the limit on weights, and not pass for a wall.
    let overflowed = number == f64::INFINITY && cell.contains(|c: char| c.is_ascii_digit());
    Some(if overflowed { f64::MAX } else { number })
}

/// `TRUE` in any case, or NumPy's `np.True_`, and the like for false.
pub(super) fn boolean(cell: &str) -> Option<bool> {
    let word = cell.strip_prefix("np.").and_then(|word| word.strip_suffix('_')).unwrap_or(cell);
    let is_true = word.eq_ignore_ascii_case("true");
    (is_true || word.eq_ignore_ascii_case("false")).then_some(is_true)
}

/// The number inside `np.float64(1.5)`, `float('inf')` or `math.inf`.
fn from_code(cell: &str) -> &str {
    let Some(name) = ["np.", "math.", "float"].iter().find_map(|word| cell.strip_prefix(word))
    else {
        return cell;
    };
    let argument = name.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')'));
    argument.map_or(name, |argument| argument.trim_matches(['"', '\'']))
}

/// Whether a number reads as well with `mark` between thousands, as `1,234` does.
#[inline]
pub(super) fn may_group_thousands(cell: &str, mark: char) -> bool {
    match cell.strip_prefix('-').unwrap_or(cell).as_bytes() {
        [whole @ .., found, _, _, _] if char::from(*found) == mark => {
            matches!(whole, [b'1'..=b'9', rest @ ..] if rest.len() < 3)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings() {
        let tabs = Split::Separator(b'\t');
        for one in
            ["1", "1.", "+1.0", "1.000000e+00", "1,0", "1,000", "tRUE", "np.True_", "np.int64(1)"]
        {
            assert_eq!(parse(one, tabs), Some(1.0), "{one}");
        }
        for endless in ["inf", "Infinity", "math.inf", "float('inf')"] {
            assert_eq!(parse(endless, tabs), Some(f64::INFINITY), "{endless}");
        }
        for text in ["", ".", "e", "1,2,3", "1.234,5", "1 2", "0x10", "#N/A"] {
            assert_eq!(parse(text, tabs), None, "{text}");
        }
        assert_eq!(parse("−2", tabs), Some(-2.0));
        assert_eq!(parse("1e999", tabs), Some(f64::MAX));
        assert_eq!(["1,5", "1,500"].map(|n| parse(n, Split::Separator(b','))), [Some(1.5), None]);
    }

    #[test]
    fn short_numbers_round_as_long_ones_do() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let cell = format!("{:.*}", random.usize(..9), random.f64() * 999_999.0);
            assert_eq!(parse_short(&cell, Split::Spaces), cell.parse().ok(), "{cell}");
        }
    }
}
