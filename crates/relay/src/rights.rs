//! The fields of a FEN that tell of the past: castling, en passant and unmoved Pawns.

use core::fmt::{self, Write};

use board_core::{CastlingRights, Color, FenField, Key, Size, State, StateFields};

use crate::{Bitboard, File, Position, PositionError, Rank, Square};

type Orthodox = board_core::Rights<Size<8>>;

/// Castling rights, the en passant square and, where the rules ask, the unmoved home squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rights {
    pub(crate) orthodox: Orthodox,
    pub(crate) unmoved: Option<Bitboard>,
}

impl Rights {
    /// These castling rights, and the square that a double step has just skipped.
    ///
    /// Under rules that ask, every home square that holds a Pawn of its side counts as unmoved.
    #[inline]
    pub const fn new(castling: CastlingRights, en_passant: Option<Square>) -> Self {
        Self { orthodox: Orthodox::new(castling, en_passant), unmoved: None }
    }

    /// Says which home squares are unmoved, under
    /// [`Captures::NotUnmovedPawn`](crate::Captures::NotUnmovedPawn).
    #[must_use]
    pub const fn with_unmoved(self, squares: Bitboard) -> Self {
        Self { unmoved: Some(squares), ..self }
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
}

impl State<Position> for Rights {
    fn read(fields: &mut StateFields<'_>) -> Result<Self, PositionError> {
        let orthodox = State::<Position>::read(fields)?;
        let read = |field| {
            let expected = "unmoved squares by file (some of ABCDEFGHabcdefgh), or -";
            read_unmoved(field).ok_or_else(|| FenField::Extra.error(field, expected))
        };
        Ok(Self { orthodox, unmoved: fields.take_extra().map(read).transpose()? })
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        State::<Position>::write(&self.orthodox, f)
    }

    fn write_extra(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(unmoved) = self.unmoved else { return Ok(()) };
        f.write_str(if unmoved.is_empty() { " -" } else { " " })?;
        unmoved.into_iter().try_for_each(|square| {
            let letter = square.file().letter();
            let is_white = square.rank() == Rank::SECOND;
            f.write_char(if is_white { letter.to_ascii_uppercase() } else { letter })
        })
    }

    #[inline]
    fn key(&self) -> Key {
        const UNMOVED: Key = Key::feature("unmoved");
        let unmoved = self.unmoved.map_or(Key::ZERO, |squares| UNMOVED.with_value(squares.bits()));
        State::<Position>::key(&self.orthodox) + unmoved
    }

    fn mirrored(self) -> Self {
        let orthodox = State::<Position>::mirrored(self.orthodox);
        Self { orthodox, unmoved: self.unmoved.map(Bitboard::mirrored) }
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
