//! The kinds of unit, and how each moves.

use core::fmt;

use board_core::cpu::Portable;
use board_core::{Color, UnitKind};

use crate::power::{Movement, Power, View};
use crate::{Bitboard, Square};

/// Declares [`Role`] from one row for each kind: letter, name, description and movement.
macro_rules! roles {
    ($($role:ident $letter:literal $name:literal $description:literal $movement:expr;)*) => {
        /// A kind of unit: the King, the Pawn, or an *officer* of one of the [armies](crate::Army).
        ///
        /// It displays as its name. "Forward" is toward the other side's back rank.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Role {
            $(#[doc = concat!("`", $letter, "`. ", $description)] $role,)*
        }

        impl Role {
            pub(crate) const COUNT: usize = [$($letter),*].len();
            const EACH: [Self; Self::COUNT] = [$(Self::$role),*];
            pub(crate) const LETTERS: [char; Self::COUNT] = [$($letter),*];
            const NAMES: [&str; Self::COUNT] = [$($name),*];
            const DESCRIPTIONS: [&str; Self::COUNT] = [$($description),*];
        }

        /// Unlike a look-up in a table, these comparisons compile to the index itself.
        #[inline(always)]
        fn role_at(index: usize) -> Option<Role> {
            $(if index == Role::$role as usize {
                return Some(Role::$role);
            })*
            None
        }

        static POWERS: [Power; Role::COUNT] = [$(Power::of($movement)),*];
    };
}

// Steps are (files, ranks forward), and each stands for its left-right reflection too.
const STRAIGHT: &[(i8, i8)] = &[(0, 1), (1, 0), (0, -1)];
const DIAGONAL: &[(i8, i8)] = &[(1, 1), (1, -1)];
const KNIGHT: &[(i8, i8)] = &[(1, 2), (2, 1), (2, -1), (1, -2)];
const TWO_STRAIGHT: &[(i8, i8)] = &[(0, 2), (2, 0), (0, -2)];
const TWO_DIAGONAL: &[(i8, i8)] = &[(2, 2), (2, -2)];
const THREE_STRAIGHT: &[(i8, i8)] = &[(0, 3), (3, 0), (0, -3)];
const CHARGE: &[(i8, i8)] = &[(0, 1), (1, 0)];
const RETREAT: &[(i8, i8)] = &[(0, -1), (1, -1)];
const KNIGHT_FORWARD: &[(i8, i8)] = &[(1, 2), (2, 1)];
const KNIGHT_BACK: &[(i8, i8)] = &[(1, -2), (2, -1)];

roles! {
    Pawn 'P' "Pawn" "Steps forward, captures diagonally forward, and promotes."
        Movement::new(&[], &[&[(1, 1)]]);
    Knight 'N' "Knight" "Leaps one square one way and two the other."
        Movement::new(&[], &[KNIGHT]);
    Bishop 'B' "Bishop" "Slides diagonally."
        Movement::new(&[DIAGONAL], &[]);
    Rook 'R' "Rook" "Slides along files and ranks."
        Movement::new(&[STRAIGHT], &[]);
    Queen 'Q' "Queen" "Slides as a Bishop or a Rook."
        Movement::new(&[DIAGONAL, STRAIGHT], &[]);
    King 'K' "King" "Steps one square in any direction."
        Movement::new(&[], &[DIAGONAL, STRAIGHT]);
    Chancellor 'C' "Chancellor" "Slides as a Rook, or leaps as a Knight."
        Movement::new(&[STRAIGHT], &[KNIGHT]);
    Cardinal 'A' "Cardinal" "Slides as a Bishop, or leaps as a Knight."
        Movement::new(&[DIAGONAL], &[KNIGHT]);
    Bede 'D' "Bede" "Slides as a Bishop, or leaps two squares straight."
        Movement::new(&[DIAGONAL], &[TWO_STRAIGHT]);
    Waffle 'W' "Waffle" "Steps one square straight, or leaps two diagonally."
        Movement::new(&[], &[STRAIGHT, TWO_DIAGONAL]);
    Fad 'F' "FAD" "Steps one square diagonally, or leaps two squares straight or diagonally."
        Movement::new(&[], &[DIAGONAL, TWO_DIAGONAL, TWO_STRAIGHT]);
    ShortRook 'S' "Short Rook" "Slides as a Rook, up to four squares."
        Movement::new(&[STRAIGHT], &[]).up_to(4);
    WoodyRook 'T' "Woody Rook" "Steps one square straight, or leaps two."
        Movement::new(&[], &[STRAIGHT, TWO_STRAIGHT]);
    HalfDuck 'U' "Half Duck" "Steps one square diagonally, or leaps two or three straight."
        Movement::new(&[], &[DIAGONAL, TWO_STRAIGHT, THREE_STRAIGHT]);
    ChargingRook 'G' "Charging Rook" "Slides forward or sideways, or steps back as a King."
        Movement::new(&[CHARGE], &[RETREAT]);
    Fibnif 'I' "Fibnif" "Steps one square diagonally, or leaps as a Knight to a neighbouring file."
        Movement::new(&[], &[DIAGONAL, &[(1, 2), (1, -2)]]);
    ChargingKnight 'H' "Charging Knight"
        "Leaps forward as a Knight, or steps sideways or back as a King."
        Movement::new(&[], &[KNIGHT_FORWARD, &[(1, 0)], RETREAT]);
    Colonel 'L' "Colonel"
        "Slides forward or sideways, leaps forward as a Knight, or steps as a King."
        Movement::new(&[CHARGE], &[KNIGHT_FORWARD, &[(1, 1)], RETREAT]);
    Knishop 'J' "Knishop" "Leaps forward as a Knight, or slides back as a Bishop."
        Movement::new(&[&[(1, -1)]], &[KNIGHT_FORWARD]);
    Bishight 'V' "Bishight" "Slides forward as a Bishop, or leaps back as a Knight."
        Movement::new(&[&[(1, 1)]], &[KNIGHT_BACK]);
    Forequeen 'E' "Forequeen"
        "Slides forward or sideways as a Queen, or goes back as a King or a Knight."
        Movement::new(&[CHARGE, &[(1, 1)]], &[RETREAT, KNIGHT_BACK]);
}

impl Role {
    /// Whether the kind is neither King nor Pawn. Only officers lend their power, but for R15.
    #[inline]
    pub const fn is_officer(self) -> bool {
        !matches!(self, Self::King | Self::Pawn)
    }

    /// A sentence that says how the kind moves.
    pub const fn description(self) -> &'static str {
        Self::DESCRIPTIONS[self as usize]
    }

    /// The squares that a unit of this kind and colour attacks from `from`, by its own power.
    ///
    /// A slide includes the first `occupied` square on each line, whoever stands there.
    ///
    /// ```
    /// use relay::{Bitboard, Color, Role, Square};
    ///
    /// assert_eq!(
    ///     Role::Bishight.attacks(Color::White, Square::D4, Square::F6.into()).to_string(),
    ///     ". . . . . . . .\n\
    ///      x . . . . . . .\n\
    ///      . x . . . x . .\n\
    ///      . . x . x . . .\n\
    ///      . . . . . . . .\n\
    ///      . x . . . x . .\n\
    ///      . . x . x . . .\n\
    ///      . . . . . . . .\n"
    /// );
    /// ```
    #[inline]
    pub fn attacks(self, color: Color, from: Square, occupied: Bitboard) -> Bitboard {
        self.power().attacks(View { cpu: Portable, side: color, occupied }, from)
    }

    #[inline(always)]
    pub(crate) const fn power(self) -> &'static Power {
        &POWERS[self as usize]
    }
}

impl UnitKind for Role {
    const ALL: &'static [Self] = &Self::EACH;
    const KING: Self = Self::King;
    const PAWN: Self = Self::Pawn;

    #[inline(always)]
    fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    fn from_index(index: usize) -> Option<Self> {
        role_at(index)
    }

    #[inline]
    fn letter(self) -> char {
        Self::LETTERS[self as usize]
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}
