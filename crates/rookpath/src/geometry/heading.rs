//! Headings, and sets of them.

use std::fmt;

/// The way that the mover faces. North is up, toward row 0.
///
/// ```
/// use rookpath::Heading;
/// assert_eq!("ne".parse::<Heading>()?, Heading::NorthEast);
/// assert_eq!(Heading::West.to_string(), "W");
/// # Ok::<(), rookpath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    /// Up.
    North,
    /// Up and right.
    NorthEast,
    /// Right.
    East,
    /// Down and right.
    SouthEast,
    /// Down.
    South,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
    /// Up and left.
    NorthWest,
}

/// A `const` would be copied to the stack for each look into it.
static OFFSETS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
pub(super) const NAMES: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

impl Heading {
    /// All eight, clockwise from north.
    ///
    /// ```
    /// assert_eq!(rookpath::Heading::ALL[2], rookpath::Heading::East);
    /// ```
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// What one step adds to `x` and `y`.
    ///
    /// ```
    /// assert_eq!(rookpath::Heading::NorthEast.offset(), (1, -1));
    /// ```
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        OFFSETS[self as usize]
    }

    /// Radians anticlockwise from east, above −π and up to π.
    ///
    /// ```
    /// assert_eq!(rookpath::Heading::North.yaw(), std::f64::consts::FRAC_PI_2);
    /// ```
    pub fn yaw(self) -> f64 {
        let (dx, dy) = self.offset();
        f64::from(-dy).atan2(dx.into())
    }

    #[inline]
    pub(crate) const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// Whether it is east or west.
    #[inline]
    pub(crate) const fn is_horizontal(self) -> bool {
        self as usize % 4 == 2
    }

    /// The heading this many eighths of a circle clockwise from north.
    #[inline(always)]
    pub(crate) const fn from_eighths(eighths: usize) -> Self {
        // Unlike a look into `ALL`, this compiles to a mask.
        match eighths % 8 {
            0 => Self::North,
            1 => Self::NorthEast,
            2 => Self::East,
            3 => Self::SouthEast,
            4 => Self::South,
            5 => Self::SouthWest,
            6 => Self::West,
            _ => Self::NorthWest,
        }
    }

    /// The heading this many eighths of a circle clockwise.
    #[inline]
    pub(crate) const fn rotated(self, eighths: usize) -> Self {
        Self::from_eighths(self as usize + eighths)
    }

    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        self.rotated(4)
    }

    /// Eighths of a circle clockwise to `other`, from 0 to 7.
    #[inline]
    pub(crate) const fn clockwise_to(self, other: Self) -> u32 {
        (other as u32 + 8 - self as u32) % 8
    }

    /// Eighths of a circle to `other`, the short way round.
    #[inline]
    pub(crate) fn angle_to(self, other: Self) -> u32 {
        self.clockwise_to(other).min(other.clockwise_to(self))
    }

    pub(crate) fn is_perpendicular_to(self, other: Self) -> bool {
        const RIGHT_ANGLE: u32 = 2;
        self.angle_to(other) == RIGHT_ANGLE
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize])
    }
}

/// A set of headings. One heading or an array of them converts to it, and text such as `"N,S"` parses.
///
/// ```
/// use rookpath::{Heading, Headings};
/// assert_eq!("n, s".parse::<Headings>()?, [Heading::North, Heading::South].into());
/// # Ok::<(), rookpath::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Headings(u8);

impl Headings {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const STRAIGHT: Self = Self(0x55);
    pub(crate) const EVERY: Self = Self(0xff);

    /// Whether `heading` is in the set.
    ///
    /// ```
    /// use rookpath::{Heading, Headings};
    /// assert!(Headings::from(Heading::East).contains(Heading::East));
    /// ```
    #[inline]
    pub const fn contains(self, heading: Heading) -> bool {
        self.0 >> heading as u8 & 1 == 1
    }

    /// The headings, clockwise from north.
    ///
    /// ```
    /// use rookpath::{Heading::*, Headings};
    /// assert!(Headings::from([West, North]).iter().eq([North, West]));
    /// ```
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Heading> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let heading = *Heading::ALL.get(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(heading)
        })
    }

    pub(crate) const fn with(self, heading: Heading) -> Self {
        Self(self.0 | 1 << heading as u8)
    }

    /// A bit for each heading, from north in the lowest.
    pub(crate) const fn bits(self) -> u8 {
        self.0
    }

    /// Those for which `keep` holds.
    #[inline(always)]
    pub(crate) fn filter(self, mut keep: impl FnMut(Heading) -> bool) -> Self {
        self.iter().filter(|&heading| keep(heading)).collect()
    }

    pub(crate) const fn reversed(self) -> Self {
        Self(self.0.rotate_left(4))
    }

    /// The member that is the smallest bend from `heading`. The set must not be empty.
    #[inline]
    pub(crate) fn nearest_to(self, heading: Heading) -> Heading {
        if self.contains(heading) {
            return heading;
        }
        self.iter().min_by_key(|member| member.angle_to(heading)).unwrap_or(heading)
    }
}

impl fmt::Debug for Headings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl From<Heading> for Headings {
    fn from(heading: Heading) -> Self {
        Self(1 << heading as u8)
    }
}

impl<const N: usize> From<[Heading; N]> for Headings {
    fn from(headings: [Heading; N]) -> Self {
        headings.into_iter().collect()
    }
}

impl FromIterator<Heading> for Headings {
    fn from_iter<I: IntoIterator<Item = Heading>>(headings: I) -> Self {
        headings.into_iter().fold(Self::NONE, Self::with)
    }
}
