//! The two colours.

use core::fmt;
use core::ops::{Index, IndexMut, Not};

/// White or Black: a side of the board, or the player who owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Color {
    /// The side that starts on the first rank.
    White,
    /// The side that starts on the last rank.
    Black,
}

impl Color {
    /// Both colours, White first.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// Picks the value that belongs to this colour.
    ///
    /// ```
    /// # use board_core::Color;
    /// assert_eq!(Color::Black.pick('w', 'b'), 'b');
    /// ```
    #[inline(always)]
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("White", "Black"))
    }
}

/// One value for each colour, indexed by [`Color`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByColor<T>([T; 2]);

impl<T> ByColor<T> {
    /// White's value and Black's.
    ///
    /// ```
    /// # use board_core::{ByColor, Color};
    /// let mut clocks = ByColor::new(300, 180);
    /// clocks[Color::Black] -= 5;
    /// assert_eq!((clocks[Color::White], clocks[Color::Black]), (300, 175));
    /// ```
    #[inline(always)]
    pub const fn new(white: T, black: T) -> Self {
        Self([white, black])
    }

    /// Computes each colour's value.
    #[inline(always)]
    pub fn from_fn(value: impl FnMut(Color) -> T) -> Self {
        Self(Color::ALL.map(value))
    }

    /// One colour's value, also in a constant.
    #[inline(always)]
    pub const fn get(&self, color: Color) -> &T {
        &self.0[color as usize]
    }

    /// Gives each colour the other's value.
    #[must_use]
    #[inline(always)]
    pub fn swapped(self) -> Self {
        let [white, black] = self.0;
        Self([black, white])
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, color: Color) -> &T {
        self.get(color)
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    #[inline(always)]
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self.0[color as usize]
    }
}
