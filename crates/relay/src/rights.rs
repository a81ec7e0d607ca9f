//! The fields of a FEN that tell of the past: castling, en passant, unmoved Pawns and mildew.

use core::fmt::{self, Write};

use board_core::{CastlingRights, Color, FenField, Key, Size, State, StateFields};

use crate::{Bitboard, File, Mildew, Position, PositionError, Rank, Square};

type Orthodox = board_core::Rights<Size<8>>;

/// Castling rights, the en passant square and, where the rules ask, the unmoved home squares and
/// the mildew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rights {
    pub(crate) orthodox: Orthodox,
    pub(crate) unmoved: Option<Bitboard>,
    pub(crate) mildew: Option<Mildew>,
}

impl Rights {
    /// These castling rights, and the square that a double step has just skipped.
    ///
    /// Under rules that ask, every home square that holds a Pawn of its side counts as unmoved.
    #[inline]
    pub const fn new(castling: CastlingRights, en_passant: Option<Square>) -> Self {
        Self { orthodox: Orthodox::new(castling, en_passant), unmoved: None, mildew: None }
    }

    /// Says which home squares are unmoved, under
    /// [`Captures::NotUnmovedPawn`](crate::Captures::NotUnmovedPawn).
    #[must_use]
    pub const fn with_unmoved(self, squares: Bitboard) -> Self {
        Self { unmoved: Some(squares), ..self }
    }

    /// Gives the counts and chips, under rules that [have them](crate::Rules::has_mildew).
    #[must_use]
    pub const fn with_mildew(self, mildew: Mildew) -> Self {
        Self { mildew: Some(mildew), ..self }
    }

    /// Who may still castle.
    #[inline]
    pub const fn castling(self) -> CastlingRights {
        self.orthodox.castling()
    }

    /// The square on which a Pawn may capture en passant.
    #[inline]
    pub const fn en_passant(self) -> Option<Square> {
        self.orthodox.en_passant()
    }

    /// The home squares that have always held a Pawn of their side (R13), if they are recorded.
    #[inline]
    pub const fn unmoved(self) -> Option<Bitboard> {
        self.unmoved
    }

    /// The counts and chips (R16), if they are recorded.
    #[inline]
    pub const fn mildew(self) -> Option<Mildew> {
        self.mildew
    }
}

impl State<Position> for Rights {
    fn read(fields: &mut StateFields<'_>) -> Result<Self, PositionError> {
        let orthodox = State::<Position>::read(fields)?;
        // Either field may come alone, and only the mildew has digits.
        let (unmoved, mildew) = match (fields.take_extra(), fields.take_extra()) {
            (Some(only), None) if only.contains(char::is_numeric) => (None, Some(only)),
            both => both,
        };
        let unmoved = unmoved.map(|field| {
            let expected = "unmoved squares by file (some of ABCDEFGHabcdefgh), or -";
            read_unmoved(field).ok_or_else(|| FenField::Extra.error(field, expected))
        });
        let mildew = mildew.map(|field| {
            let expected = "counts of mildew from 1 to 3 (such as c2:1,e7:3), or -";
            Mildew::read(field).ok_or_else(|| FenField::Extra.error(field, expected))
        });
        Ok(Self { orthodox, unmoved: unmoved.transpose()?, mildew: mildew.transpose()? })
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        State::<Position>::write(&self.orthodox, f)
    }

    fn write_extra(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.unmoved.map_or(Ok(()), |squares| write_unmoved(squares, f))?;
        self.mildew.map_or(Ok(()), |mildew| write!(f, " {mildew}"))
    }

    fn marks(&self, side: Color) -> impl Iterator<Item = (&'static str, Bitboard)> {
        let [ones, twos] = self.mildew.unwrap_or_default().digits();
        State::<Position>::marks(&self.orthodox, side).chain([
            ("unmoved", self.unmoved.unwrap_or_default()),
            ("mildew 1", ones.without(twos)),
            ("mildew 2", twos.without(ones)),
            ("chip", ones & twos),
        ])
    }

    #[inline]
    fn key(&self) -> Key {
        const UNMOVED: Key = Key::feature("unmoved");
        let unmoved = self.unmoved.map_or(Key::ZERO, |squares| UNMOVED.with_value(squares.bits()));
        State::<Position>::key(&self.orthodox)
            + unmoved
            + self.mildew.map_or(Key::ZERO, Mildew::key)
    }

    fn mirrored(self, board: board_core::Dimensions<board_core::Size<8>>) -> Self {
        let orthodox = State::<Position>::mirrored(self.orthodox, board);
        let (unmoved, mildew) =
            (self.unmoved.map(Bitboard::mirrored), self.mildew.map(Mildew::mirrored));
        Self { orthodox, unmoved, mildew }
    }
}

/// Reads `-`, or file letters in any order, each once. Capitals are White's.
fn read_unmoved(field: &str) -> Option<Bitboard> {
    if field == "-" {
        return Some(Bitboard::EMPTY);
    }
    field.chars().try_fold(Bitboard::EMPTY, |squares, letter| {
        let side = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let file = File::from_letter(letter.to_ascii_lowercase())?;
        let square = Square::new(file, Rank::SECOND.for_side(side));
        (!squares.contains(square)).then_some(squares | square)
    })
}

fn write_unmoved(squares: Bitboard, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(if squares.is_empty() { " -" } else { " " })?;
    squares.into_iter().try_for_each(|square| {
        let letter = square.file().letter();
        let is_white = square.rank() == Rank::SECOND;
        f.write_char(if is_white { letter.to_ascii_uppercase() } else { letter })
    })
}
