//! Costs with √2 in them as integers, and their one way back to floats.

use std::f64::consts::SQRT_2;

use crate::geometry::ONE;

/// The lengths of a straight and a diagonal step with diagonals. Their ratio is √2 to 17 digits, and
/// sums of them are exact in any order.
pub(crate) const WITH_DIAGONALS: [u32; 2] = [225_058_681, 318_281_039];

/// A cost times this is above what any of the library's roundings make of it.
pub(crate) const ROUNDING_MARGIN: f64 = 1.0 + 1e-9;

const STRAIGHT: u64 = WITH_DIAGONALS[0] as u64;
const DIAGONAL: u64 = WITH_DIAGONALS[1] as u64;
/// `DIAGONAL` times this is 1 modulo `STRAIGHT`.
const INVERSE: u64 = 131_836_323;
const _: () = assert!(DIAGONAL * INVERSE % STRAIGHT == 1);

/// The length of so many straight and diagonal steps.
#[inline]
pub(crate) fn length_of_steps([straight, diagonal]: [u64; 2]) -> f64 {
    straight as f64 + diagonal as f64 * SQRT_2
}

/// The cost of straight and diagonal steps whose prices sum to these thousandths.
#[inline]
pub(crate) fn cost_of_prices([straight, diagonal]: [u64; 2]) -> f64 {
    // Sums that the search cannot tell apart must give the same float.
    let (straight, diagonal) = (straight + diagonal / STRAIGHT * DIAGONAL, diagonal % STRAIGHT);
    straight as f64 / f64::from(ONE) + diagonal as f64 / f64::from(ONE) * SQRT_2
}

/// The same float, to the last bit, from the sum of each price times its length in
/// [`WITH_DIAGONALS`].
#[inline]
pub(crate) fn cost_of_ticks(ticks: u128) -> f64 {
    let (whole, part) = match u64::try_from(ticks) {
        Ok(ticks) => (ticks / STRAIGHT, ticks % STRAIGHT),
        Err(_) => ((ticks / u128::from(STRAIGHT)) as u64, (ticks % u128::from(STRAIGHT)) as u64),
    };
    let diagonal = part * INVERSE % STRAIGHT;
    cost_of_prices([whole - diagonal * DIAGONAL / STRAIGHT, diagonal])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_give_the_same_float() {
        let sums = [0, 1, 3000, STRAIGHT - 1, STRAIGHT, 7 * DIAGONAL + 5, 1 << 58];
        for (straight, diagonal) in sums.into_iter().flat_map(|a| sums.map(|b| (a, b))) {
            let ticks = u128::from(straight) * u128::from(STRAIGHT)
                + u128::from(diagonal) * u128::from(DIAGONAL);
            let cost = cost_of_prices([straight, diagonal]);
            assert_eq!(cost_of_ticks(ticks), cost);
            let plainly = (straight as f64 + diagonal as f64 * SQRT_2) / 1000.0;
            assert!((cost - plainly).abs() <= 1e-15 * plainly);
        }
    }
}
