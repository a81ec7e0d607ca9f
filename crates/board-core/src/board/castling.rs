//! Castling: who may, and which squares it involves.

use core::fmt::{self, Write};

use super::Word;
use crate::{Bitboard, Color, File, Geometry, Rank, Square};

/// The half of the board toward which a King castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wing {
    /// Away from the a-file: `O-O`.
    Short,
    /// Toward the a-file: `O-O-O`.
    Long,
}

impl Wing {
    /// Both wings, in the order of FEN.
    pub const ALL: [Self; 2] = [Self::Short, Self::Long];
}

impl fmt::Display for Wing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Short => "short",
            Self::Long => "long",
        })
    }
}

/// Which sides may still castle, and on which wings. It displays as in FEN.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CastlingRights(pub(crate) u8);

impl CastlingRights {
    /// No right.
    pub const NONE: Self = Self(0);
    /// All four rights.
    pub const ALL: Self = Self(0b1111);

    const LETTERS: &str = "KQkq";

    /// Whether `side` may castle on `wing`.
    #[inline(always)]
    pub const fn has(self, side: Color, wing: Wing) -> bool {
        self.0 & Self::bit(side, wing) != 0
    }

    /// The rights with this one added.
    #[must_use]
    #[inline(always)]
    pub const fn with(self, side: Color, wing: Wing) -> Self {
        Self(self.0 | Self::bit(side, wing))
    }

    /// The rights with this one taken away.
    #[must_use]
    #[inline(always)]
    pub const fn without(self, side: Color, wing: Wing) -> Self {
        Self(self.0 & !Self::bit(side, wing))
    }

    /// The rights that both sets have.
    #[must_use]
    #[inline(always)]
    pub const fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Each right that is held.
    pub fn iter(self) -> impl Iterator<Item = (Color, Wing)> {
        let all = Color::ALL.into_iter().flat_map(|side| Wing::ALL.map(|wing| (side, wing)));
        all.filter(move |&(side, wing)| self.has(side, wing))
    }

    /// The corners whose officers have these rights.
    pub fn corners<G: Geometry>(self) -> Bitboard<G> {
        self.iter().map(|(side, wing)| Castle::orthodox(side, wing).corner()).collect()
    }

    /// The rights with the colours swapped.
    pub const fn mirrored(self) -> Self {
        Self((self.0 >> 2 | self.0 << 2) & Self::ALL.0)
    }

    /// Reads FEN's `-`, or some of `KQkq` in any order, each once.
    pub fn from_fen(field: &str) -> Option<Self> {
        if field == "-" {
            return Some(Self::NONE);
        }
        field.chars().try_fold(Self::NONE, |rights, letter| {
            let bit = 1 << Self::LETTERS.find(letter)?;
            (rights.0 & bit == 0).then_some(Self(rights.0 | bit))
        })
    }

    #[inline(always)]
    const fn bit(side: Color, wing: Wing) -> u8 {
        1 << (2 * side as u8 + wing as u8)
    }
}

impl fmt::Display for CastlingRights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_char('-');
        }
        let mut held = Self::LETTERS.char_indices().filter(|(bit, _)| self.0 >> bit & 1 == 1);
        held.try_for_each(|(_, letter)| f.write_char(letter))
    }
}

impl fmt::Debug for CastlingRights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The squares of one castling move. The King goes toward a corner, and the partner from that
/// corner lands on the last square that the King crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Castle<G: Geometry> {
    origin: Square<G>,
    target: Square<G>,
}

impl<G: Geometry> Castle<G> {
    /// Orthodox castling: the King goes two squares from the file right of the middle.
    #[inline(always)]
    pub fn orthodox(side: Color, wing: Wing) -> Self {
        let (home, rank) = (G::SIDE / 2, Rank::FIRST.for_side(side));
        let file = match wing {
            Wing::Short => (home + 2).min(G::SIDE - 1),
            Wing::Long => home.saturating_sub(2),
        };
        Self::of_king_move(Square::new(File::at(home), rank), Square::new(File::at(file), rank))
    }

    /// The castling in which the King goes along its rank from `origin` to the file of `target`.
    #[inline(always)]
    pub fn of_king_move(origin: Square<G>, target: Square<G>) -> Self {
        Self { origin, target: Square::new(target.file(), origin.rank()) }
    }

    /// The wing toward which the King goes.
    #[inline(always)]
    pub fn wing(self) -> Wing {
        if self.target > self.origin { Wing::Short } else { Wing::Long }
    }

    /// Where the King starts.
    #[inline(always)]
    pub fn king_origin(self) -> Square<G> {
        self.origin
    }

    /// Where the King lands.
    #[inline(always)]
    pub fn king_target(self) -> Square<G> {
        self.target
    }

    /// Where the partner starts.
    #[inline(always)]
    pub fn corner(self) -> Square<G> {
        let file = if self.wing() == Wing::Short { G::SIDE - 1 } else { 0 };
        Square::new(File::at(file), self.origin.rank())
    }

    /// Where the partner lands.
    #[inline(always)]
    pub fn partner_target(self) -> Square<G> {
        let toward_home = self.origin.cmp(&self.target) as i8;
        Square::at((self.target.index() as u8).wrapping_add_signed(toward_home))
    }

    /// The squares between King and corner, which must be empty.
    #[inline(always)]
    pub fn gap(self) -> Bitboard<G> {
        self.up_to(self.corner())
    }

    /// The squares that the King crosses and lands on, which must be safe.
    #[inline(always)]
    pub fn walk(self) -> Bitboard<G> {
        self.up_to(self.target) | self.target
    }

    /// The squares strictly between the King and `end`, by arithmetic that folds to a constant.
    #[inline(always)]
    fn up_to(self, end: Square<G>) -> Bitboard<G> {
        let from = |square: Square<G>| !G::Word::ZERO << square.index() as u32;
        Bitboard(from(self.origin) ^ from(end)).without(self.origin).without(end)
    }
}
