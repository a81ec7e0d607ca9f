//! Kinds of unit, and units with a colour.

use core::fmt::{self, Debug, Display};
use core::hash::Hash;

use crate::Color;

/// The kinds of unit that a game has. [`Role`] holds the orthodox six.
///
/// A kind displays as its name, such as `Knight`.
pub trait UnitKind: Copy + Debug + Display + Ord + Hash + Send + Sync + 'static {
    /// Every kind, at most 100, in the order of [`index`](Self::index).
    const ALL: &'static [Self];
    /// The unit that must not be left in check.
    const KING: Self;
    /// The unit whose moves are written without a letter.
    const PAWN: Self;

    /// The kind's place in [`ALL`](Self::ALL).
    fn index(self) -> usize;

    /// The kind's capital letter in FEN and SAN.
    fn letter(self) -> char;

    /// The kind's promoted form, in a game that has such forms, as shogi does.
    ///
    /// It has the same letter. FEN puts `+` before that, and coordinates end a promotion with `+`.
    #[inline(always)]
    fn promoted(self) -> Option<Self> {
        None
    }

    /// Whether this is a [promoted form](Self::promoted).
    #[inline(always)]
    fn is_promoted(self) -> bool {
        false
    }

    /// The kind at this place in [`ALL`](Self::ALL).
    #[inline(always)]
    fn from_index(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }

    /// The kind with this letter, in either case.
    #[inline]
    fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }

    /// A unit of this kind and that colour.
    ///
    /// ```
    /// # use board_core::{Color, Role, UnitKind};
    /// assert_eq!(Role::Knight.of(Color::Black).to_string(), "Black Knight");
    /// ```
    #[inline(always)]
    fn of(self, color: Color) -> Piece<Self> {
        Piece::new(color, self)
    }
}

/// The six kinds of unit in orthodox chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// Steps forward, captures diagonally forward, and promotes.
    Pawn,
    /// Leaps one square one way and two the other.
    Knight,
    /// Slides diagonally.
    Bishop,
    /// Slides along files and ranks.
    Rook,
    /// Slides as a Bishop or a Rook.
    Queen,
    /// Steps one square in any direction.
    King,
}

impl UnitKind for Role {
    const ALL: &'static [Self] =
        &[Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
    const KING: Self = Self::King;
    const PAWN: Self = Self::Pawn;

    #[inline(always)]
    fn index(self) -> usize {
        self as usize
    }

    #[inline]
    fn letter(self) -> char {
        ['P', 'N', 'B', 'R', 'Q', 'K'][self.index()]
    }

    // Unlike a look-up in `ALL`, this match compiles to the index itself.
    #[inline(always)]
    fn from_index(index: usize) -> Option<Self> {
        match index {
            0 => Some(Self::Pawn),
            1 => Some(Self::Knight),
            2 => Some(Self::Bishop),
            3 => Some(Self::Rook),
            4 => Some(Self::Queen),
            5 => Some(Self::King),
            _ => None,
        }
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Pawn", "Knight", "Bishop", "Rook", "Queen", "King"][self.index()])
    }
}

/// A unit: a kind with a colour. It displays as `White Knight`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece<R> {
    color: Color,
    role: R,
}

impl<R: UnitKind> Piece<R> {
    /// A unit of this colour and kind.
    #[inline(always)]
    pub const fn new(color: Color, role: R) -> Self {
        Self { color, role }
    }

    /// The unit that a FEN letter stands for: capitals are White's.
    ///
    /// ```
    /// # use board_core::{Color, Piece, Role, UnitKind};
    /// assert_eq!(Piece::from_letter('q'), Some(Role::Queen.of(Color::Black)));
    /// ```
    pub fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        R::from_letter(letter).map(|role| Self::new(color, role))
    }

    /// Whose unit it is.
    #[inline(always)]
    pub const fn color(self) -> Color {
        self.color
    }

    /// What kind of unit it is.
    #[inline(always)]
    pub const fn role(self) -> R {
        self.role
    }

    /// The unit's FEN letter.
    ///
    /// ```
    /// # use board_core::{Color, Role, UnitKind};
    /// assert_eq!(Role::Knight.of(Color::Black).letter(), 'n');
    /// ```
    pub fn letter(self) -> char {
        let capital = self.role.letter();
        self.color.pick(capital, capital.to_ascii_lowercase())
    }
}

impl<R: UnitKind> Display for Piece<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.color, self.role)
    }
}
