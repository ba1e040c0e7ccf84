//! A chunk of keys, and the operations on all its lanes at once.
//!
//! Most searches have keys of 32 bits, so those are written on vectors. Wider ones are plain loops.

use std::array::from_fn;
use std::ops::Add;

use bytemuck::{Pod, cast};
use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

/// The cells that are relaxed together.
pub(super) const CHUNK: usize = u32::BITS as usize;
const HALF: usize = CHUNK / 2;

pub(super) type Chunk<K> = [K; CHUNK];

/// An unsigned integer that holds a key.
pub(super) trait Ticks: Pod + Ord + Add<Output = Self> + Into<u128> + TryFrom<u128> {
    /// Two of it add without overflow.
    const INFINITE: Self;

    /// `ticks`, or infinity if that is less.
    #[inline(always)]
    fn clamped(ticks: u128) -> Self {
        Self::try_from(ticks).map_or(Self::INFINITE, |ticks| ticks.min(Self::INFINITE))
    }

    #[inline(always)]
    fn plus(_: impl Simd, a: Chunk<Self>, b: Chunk<Self>) -> Chunk<Self> {
        from_fn(|lane| a[lane] + b[lane])
    }

    #[inline(always)]
    fn least(_: impl Simd, a: Chunk<Self>, b: Chunk<Self>) -> Chunk<Self> {
        from_fn(|lane| a[lane].min(b[lane]))
    }

    /// A bit for each lane in which `a` is below `b`.
    #[inline(always)]
    fn below(_: impl Simd, a: Chunk<Self>, b: Chunk<Self>) -> u32 {
        (0..CHUNK).fold(0, |lanes, lane| lanes | u32::from(a[lane] < b[lane]) << lane)
    }

    /// The `keys` in some `lanes`, and infinity in the others.
    #[inline(always)]
    fn only(_: impl Simd, keys: Chunk<Self>, lanes: u32) -> Chunk<Self> {
        from_fn(|lane| if lanes >> lane & 1 == 1 { keys[lane] } else { Self::INFINITE })
    }

    /// The `keys`, lowered by any steps toward the last lane or the first. A step into a lane costs its
    /// price, and `behind` is the key of the cell before them all.
    #[inline(always)]
    fn step_along<const RISING: bool>(
        _: impl Simd,
        mut keys: Chunk<Self>,
        prices: Chunk<Self>,
        mut behind: Self,
    ) -> Chunk<Self> {
        for lane in (0..CHUNK).map(|step| if RISING { step } else { CHUNK - 1 - step }) {
            behind = keys[lane].min(behind + prices[lane]);
            keys[lane] = behind;
        }
        keys
    }
}

impl Ticks for u64 {
    const INFINITE: Self = Self::MAX / 2;
}

impl Ticks for u128 {
    const INFINITE: Self = Self::MAX / 2;
}

impl Ticks for u32 {
    const INFINITE: Self = Self::MAX / 2;

    #[inline(always)]
    fn plus(simd: impl Simd, a: Chunk<Self>, b: Chunk<Self>) -> Chunk<Self> {
        let (a, b) = (halves(simd, a), halves(simd, b));
        whole([a[0] + b[0], a[1] + b[1]])
    }

    #[inline(always)]
    fn least(simd: impl Simd, a: Chunk<Self>, b: Chunk<Self>) -> Chunk<Self> {
        let (a, b) = (halves(simd, a), halves(simd, b));
        whole([a[0].min(b[0]), a[1].min(b[1])])
    }

    #[inline(always)]
    fn below(simd: impl Simd, a: Chunk<Self>, b: Chunk<Self>) -> u32 {
        let (a, b) = (halves(simd, a), halves(simd, b));
        (a[0].simd_lt(b[0]).to_bitmask() | a[1].simd_lt(b[1]).to_bitmask() << HALF) as u32
    }

    #[inline(always)]
    fn only(simd: impl Simd, keys: Chunk<Self>, lanes: u32) -> Chunk<Self> {
        let ([low, high], infinite) = (halves(simd, keys), u32x16::splat(simd, Self::INFINITE));
        whole([
            mask32x16::from_bitmask(simd, lanes.into()).select(low, infinite),
            mask32x16::from_bitmask(simd, (lanes >> HALF).into()).select(high, infinite),
        ])
    }

    #[inline(always)]
    fn step_along<const RISING: bool>(
        simd: impl Simd,
        keys: Chunk<Self>,
        prices: Chunk<Self>,
        behind: Self,
    ) -> Chunk<Self> {
        let (mut keys, prices) = (halves(simd, keys), halves(simd, prices));
        let (first, second, last_lane) = if RISING { (0, 1, HALF - 1) } else { (1, 0, 0) };
        keys[first] = scan::<_, RISING>([keys[first], prices[first]], behind);
        keys[second] = scan::<_, RISING>([keys[second], prices[second]], keys[first][last_lane]);
        whole(keys)
    }
}

#[inline(always)]
fn halves<S: Simd>(simd: S, keys: Chunk<u32>) -> [u32x16<S>; 2] {
    [u32x16::from_slice(simd, &keys[..HALF]), u32x16::from_slice(simd, &keys[HALF..])]
}

#[inline(always)]
fn whole<S: Simd>([low, high]: [u32x16<S>; 2]) -> Chunk<u32> {
    cast::<[[u32; HALF]; 2], _>([low.into(), high.into()])
}

/// [`Ticks::step_along`] for one vector of keys and one of prices, as a prefix scan.
#[inline(always)]
fn scan<S: Simd, const RISING: bool>(keys_and_prices: [u32x16<S>; 2], behind: u32) -> u32x16<S> {
    let spans = double::<S, RISING, 2>(double::<S, RISING, 1>(keys_and_prices));
    let [keys, prices] = double::<S, RISING, 8>(double::<S, RISING, 4>(spans));
    keys.min(prices + behind)
}

/// Each lane has the least key from a span of so many `LANES` that ends in it, and the price of crossing
/// that span. This doubles the spans.
#[inline(always)]
fn double<S: Simd, const RISING: bool, const LANES: usize>(
    [keys, prices]: [u32x16<S>; 2],
) -> [u32x16<S>; 2] {
    let (keys_behind, prices_behind) = if RISING {
        (keys.shift_elements_right::<LANES>(u32::INFINITE), prices.shift_elements_right::<LANES>(0))
    } else {
        (keys.shift_elements_left::<LANES>(u32::INFINITE), prices.shift_elements_left::<LANES>(0))
    };
    [keys.min(keys_behind + prices), (prices + prices_behind).min(u32::INFINITE)]
}
