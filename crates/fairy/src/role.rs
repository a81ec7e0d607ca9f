//! Kinds of unit, known by their letters alone.

use core::fmt::{self, Write};

use board_core::UnitKind;

const LETTERS: u8 = 26;

/// A kind of unit: a letter of FEN, or the promoted form that FEN writes with `+` before it.
///
/// It displays as that text. What it is called and how it moves is up to the
/// [definition](crate::Definition::kinds).
///
/// ```
/// use fairy::{Role, UnitKind};
///
/// let pawn = Role::from_letter('p').unwrap();
/// assert_eq!((pawn, pawn.promoted().unwrap().to_string()), (Role::PAWN, "+P".into()));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Role(u8);

impl Role {
    pub(crate) const COUNT: usize = 2 * LETTERS as usize;
}

impl UnitKind for Role {
    const ALL: &'static [Self] = &{
        let (mut all, mut index) = ([Self(0); Self::COUNT], 0);
        while index < Self::COUNT {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };
    /// `K`. Which kind is royal, if any, is told by [`Variant::kings`](board_core::Variant::kings).
    const KING: Self = Self(b'K' - b'A');
    /// `P`, whose moves are written without a letter.
    const PAWN: Self = Self(b'P' - b'A');

    #[inline(always)]
    fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    fn letter(self) -> char {
        (b'A' + self.0 % LETTERS).into()
    }

    #[inline(always)]
    fn promoted(self) -> Option<Self> {
        Self::from_index(self.index() + usize::from(LETTERS))
    }

    #[inline(always)]
    fn is_promoted(self) -> bool {
        self.0 >= LETTERS
    }

    #[inline(always)]
    fn from_index(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index as u8))
    }

    #[inline]
    fn from_letter(letter: char) -> Option<Self> {
        letter.is_ascii_alphabetic().then(|| Self(letter.to_ascii_uppercase() as u8 - b'A'))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_promoted() {
            f.write_char('+')?;
        }
        f.write_char(self.letter())
    }
}

impl fmt::Debug for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
