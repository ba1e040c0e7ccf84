//! A line of sixteen keys in vector registers, and squares of sixteen such lines.

use bytemuck::{Pod, cast_slice};
use fearless_simd::prelude::*;
use fearless_simd::{SimdIntElement, i64x8, u32x4, u32x16};

use crate::model::Block;

pub(super) const SIDE: usize = Block::SIDE;
pub(super) const LAST: usize = SIDE - 1;
const AVX2_BYTES: usize = 32;

pub(super) type Line<W> = [W; SIDE];
pub(super) type Square<W> = [Line<W>; SIDE];

/// A square none of whose vectors straddles a line of the cache.
#[repr(align(64))]
pub(super) struct Aligned<W>(pub(super) Square<W>);

impl<W: Word> Aligned<W> {
    #[inline(always)]
    pub(super) fn infinite() -> Self {
        Self([[W::INFINITE; SIDE]; SIDE])
    }
}

/// The integer that holds a key.
pub(super) trait Word: SimdIntElement + Pod + Ord {
    /// Keys are below two to this power.
    const KEY_BITS: u32;
    /// For a state that is not reached, and a move that is not allowed. Two of it add without overflow,
    /// and it leaves room above the highest key for one more move.
    const INFINITE: Self;
    /// It holds a line, or half of one.
    type Vector<S: Simd>: SimdInt<S, Element = Self>;
    /// As wide as one of the processor's registers.
    type Register<S: Simd>: SimdBase<S, Element = Self>;

    /// Keeps the low bits.
    fn narrow(value: u64) -> Self;

    fn widen(self) -> u64;

    /// A line of 32-bit numbers as the two vectors of [`Lanes`].
    fn vectors<S: Simd>(line: u32x16<S>) -> [Self::Vector<S>; 2];
}

impl Word for u32 {
    const KEY_BITS: u32 = 30;
    const INFINITE: Self = 7 << (Self::KEY_BITS - 2);
    type Vector<S: Simd> = u32x16<S>;
    type Register<S: Simd> = S::u32s;

    #[inline(always)]
    fn narrow(value: u64) -> Self {
        value as Self
    }

    #[inline(always)]
    fn widen(self) -> u64 {
        self.into()
    }

    #[inline(always)]
    fn vectors<S: Simd>(line: u32x16<S>) -> [u32x16<S>; 2] {
        [line; 2]
    }
}

/// Signed, since AVX2 and WebAssembly compare only those.
impl Word for i64 {
    const KEY_BITS: u32 = 61;
    const INFINITE: Self = 7 << (Self::KEY_BITS - 2);
    type Vector<S: Simd> = i64x8<S>;
    type Register<S: Simd> = S::i64s;

    #[inline(always)]
    fn narrow(value: u64) -> Self {
        value as Self
    }

    #[inline(always)]
    fn widen(self) -> u64 {
        self as u64
    }

    #[inline(always)]
    fn vectors<S: Simd>(line: u32x16<S>) -> [i64x8<S>; 2] {
        let (low, high) = line.widen();
        [low.bitcast(), high.bitcast()]
    }
}

/// A [`Line`] in registers. Where one vector holds it all, the second is a copy that is compiled away.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd, W: Word>([W::Vector<S>; 2]);

/// Applies an operation to both vectors.
macro_rules! each {
    ($a:ident, $b:ident => $result:expr) => {{
        let ([$a, high_a], [$b, high_b]) = ($a.0, $b.0);
        let low = $result;
        let ($a, $b) = (high_a, high_b);
        Self([low, $result])
    }};
}

impl<S: Simd, W: Word> Lanes<S, W> {
    const LEN: usize = W::Vector::<S>::LEN;
    /// The first lane of the second vector.
    const HIGH: usize = SIDE - Self::LEN;
    const IS_SPLIT: bool = Self::HIGH > 0;

    #[inline(always)]
    pub(super) fn splat(simd: S, value: W) -> Self {
        Self([W::Vector::<S>::splat(simd, value); 2])
    }

    #[inline(always)]
    pub(super) fn infinite(simd: S) -> Self {
        Self::splat(simd, W::INFINITE)
    }

    #[inline(always)]
    pub(super) fn load(simd: S, line: &Line<W>) -> Self {
        let (low, high) = (&line[..Self::LEN], &line[Self::HIGH..]);
        Self([W::Vector::<S>::from_slice(simd, low), W::Vector::<S>::from_slice(simd, high)])
    }

    #[inline(always)]
    pub(super) fn from_narrow(line: u32x16<S>) -> Self {
        Self(W::vectors(line))
    }

    #[inline(always)]
    pub(super) fn store(self, line: &mut Line<W>) {
        self.0[0].store_slice(&mut line[..Self::LEN]);
        if Self::IS_SPLIT {
            self.0[1].store_slice(&mut line[Self::HIGH..]);
        }
    }

    #[inline(always)]
    pub(super) fn to_line(self) -> Line<W> {
        let mut line = [W::INFINITE; SIDE];
        self.store(&mut line);
        line
    }

    #[inline(always)]
    pub(super) fn plus(self, b: Self) -> Self {
        let a = self;
        each!(a, b => a + b)
    }

    #[inline(always)]
    pub(super) fn times(self, b: Self) -> Self {
        let a = self;
        each!(a, b => a * b)
    }

    /// The least of its lanes.
    #[inline(always)]
    pub(super) fn least(self) -> W {
        if Self::IS_SPLIT { self.0[0].min(self.0[1]) } else { self.0[0] }.reduce_min()
    }

    #[inline(always)]
    pub(super) fn min(self, b: Self) -> Self {
        let a = self;
        each!(a, b => a.min(b))
    }

    #[inline(always)]
    pub(super) fn and(self, b: Self) -> Self {
        let a = self;
        each!(a, b => a & b)
    }

    #[inline(always)]
    pub(super) fn or(self, b: Self) -> Self {
        let a = self;
        each!(a, b => a | b)
    }

    #[inline(always)]
    pub(super) fn xor(self, b: Self) -> Self {
        let a = self;
        each!(a, b => a ^ b)
    }

    /// Its own lanes where they are below those of `b`, and `otherwise` elsewhere.
    #[inline(always)]
    pub(super) fn where_below(self, b: Self, otherwise: W) -> Self {
        let (a, otherwise) = (self, W::Vector::<S>::splat(self.0[0].token(), otherwise));
        each!(a, b => a.simd_lt(b).select(a, otherwise))
    }

    /// Its own lanes where `bits` are set, and infinity elsewhere.
    #[inline(always)]
    pub(super) fn only(self, bits: u16) -> Self {
        let (simd, [low, high]) = (self.0[0].token(), self.0);
        let infinite = W::Vector::<S>::splat(simd, W::INFINITE);
        let mask = <W::Vector<S> as SimdBase<S>>::Mask::from_bitmask;
        let [low_bits, high_bits] = [u64::from(bits), u64::from(bits >> Self::HIGH)];
        Self([
            mask(simd, low_bits).select(low, infinite),
            mask(simd, high_bits).select(high, infinite),
        ])
    }

    /// Whether any lane differs from `value`.
    #[inline(always)]
    pub(super) fn any_but(self, value: W) -> bool {
        let [low, high] = self.0;
        let same = low.simd_eq(value);
        if Self::IS_SPLIT { (same & high.simd_eq(value)).any_false() } else { same.any_false() }
    }

    /// Moved by -1, 0 or 1 lanes toward the last, with infinity in the lane that is left open.
    #[inline(always)]
    pub(super) fn shifted(self, by: i32) -> Self {
        let [low, high] = self.0;
        let infinite = W::Vector::<S>::splat(low.token(), W::INFINITE);
        match (by, Self::IS_SPLIT) {
            (0, _) => self,
            (1, false) => Self([infinite.slide::<LAST>(low); 2]),
            (_, false) => Self([low.slide::<1>(infinite); 2]),
            (1, true) => {
                Self([infinite.slide::<{ LAST / 2 }>(low), low.slide::<{ LAST / 2 }>(high)])
            }
            (_, true) => Self([low.slide::<1>(high), high.slide::<1>(infinite)]),
        }
    }
}

/// Makes whole squares infinite.
#[inline(always)]
pub(super) fn clear<S: Simd, W: Word>(simd: S, lines: &mut [Line<W>]) {
    for square in lines.as_chunks_mut::<SIDE>().0 {
        for line in square {
            Lanes::<S, W>::infinite(simd).store(line);
        }
    }
}

#[inline(always)]
pub(super) fn lower<S: Simd, W: Word>(simd: S, keys: &mut Line<W>, offers: &Line<W>) {
    Lanes::<S, W>::load(simd, keys).min(Lanes::load(simd, offers)).store(keys);
}

#[inline(always)]
pub(super) fn least_of<S: Simd, W: Word>(
    simd: S,
    a: &Square<W>,
    b: &Square<W>,
    least: &mut Square<W>,
) {
    for line in 0..SIDE {
        Lanes::<S, W>::load(simd, &a[line])
            .min(Lanes::load(simd, &b[line]))
            .store(&mut least[line]);
    }
}

/// Swaps rows and columns.
#[inline(never)]
pub(super) fn transpose<S: Simd, W: Word>(simd: S, from: &Square<W>, to: &mut Square<W>) {
    simd.vectorize(
        #[inline(always)]
        || transpose_inline(simd, from, to),
    );
}

/// Interleaving the two halves of n registers, log₂ n times over, transposes n × n lanes. AVX2 is slow to
/// move lanes between the two parts of a register, so there each part is a square of its own.
#[inline(always)]
pub(super) fn transpose_inline<S: Simd, W: Word>(simd: S, from: &Square<W>, to: &mut Square<W>) {
    let len = W::Register::<S>::LEN;
    let part = if len * size_of::<W>() == AVX2_BYTES { len / 2 } else { len };
    for top in (0..SIDE / len).map(|block| block * len) {
        for left in (0..SIDE / part).map(|block| block * part) {
            let mut block = [W::Register::<S>::splat(simd, W::INFINITE); SIDE];
            for (row, register) in block[..part].iter_mut().enumerate() {
                let lanes = |row: usize| &from[top + row][left..][..part];
                *register = if part < len {
                    let half = |row| u32x4::from_slice(simd, cast_slice(lanes(row)));
                    let both = half(row).combine(half(row + part));
                    SimdBase::from_slice(simd, cast_slice(both.as_slice()))
                } else {
                    SimdBase::from_slice(simd, lanes(row))
                };
            }
            block = interleave_halves(block, part);
            block = if part > 2 { interleave_halves(block, part) } else { block };
            block = if part > 4 { interleave_halves(block, part) } else { block };
            block = if part > 8 { interleave_halves(block, part) } else { block };
            for row in 0..part {
                block[row].store_slice(&mut to[left + row][top..][..len]);
            }
        }
    }
}

/// Interleaves within each `part` of so many lanes. Only as many registers count.
#[inline(always)]
fn interleave_halves<S: Simd, V: SimdBase<S>>(registers: [V; SIDE], part: usize) -> [V; SIDE] {
    let mut mixed = registers;
    for pair in 0..part / 2 {
        let (mut low, mut high) = registers[pair].interleave(registers[pair + part / 2]);
        if part < V::LEN {
            // This undoes the step that crosses the parts, and the compiler leaves out both.
            low.as_mut_slice()[part..].swap_with_slice(&mut high.as_mut_slice()[..part]);
        }
        (mixed[2 * pair], mixed[2 * pair + 1]) = (low, high);
    }
    mixed
}
