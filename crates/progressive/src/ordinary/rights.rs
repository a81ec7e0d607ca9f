//! The fields of a FEN that tell of the past: castling, double steps and the series so far.

use core::fmt;

use board_core::{CastlingRights, Color, Counters, FenField, Key, State, StateFields};

use super::{Bitboard, File, Position, PositionError, Square};

/// Castling rights, the squares that double steps have skipped, and the moves made in this series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rights {
    castling: CastlingRights,
    en_passant: Bitboard,
    moves_made: u32,
}

impl Rights {
    /// These rights at the start of a series, with the squares on which a Pawn may be taken.
    #[inline]
    pub const fn new(castling: CastlingRights, en_passant: Bitboard) -> Self {
        Self { castling, en_passant, moves_made: 0 }
    }

    /// Says how many moves of the series have been made.
    #[must_use]
    #[inline]
    pub const fn with_moves_made(self, moves_made: u32) -> Self {
        Self { moves_made, ..self }
    }

    /// Who may still castle.
    #[inline]
    pub const fn castling(self) -> CastlingRights {
        self.castling
    }

    /// At a series' start, the squares on which a Pawn may capture en passant. Later in it, those
    /// that the mover's Pawns have skipped, for each Pawn that has not moved since (S5).
    #[inline]
    pub const fn en_passant(self) -> Bitboard {
        self.en_passant
    }

    /// The moves made in this series.
    #[inline]
    pub const fn moves_made(self) -> u32 {
        self.moves_made
    }
}

impl State<Position> for Rights {
    fn read(fields: &mut StateFields<'_>) -> Result<Self, PositionError> {
        let (third, fourth) = (fields.third(), fields.fourth());
        let castling = CastlingRights::from_fen(third)
            .ok_or_else(|| FenField::Third.error(third, "castling rights, or -"))?;
        let en_passant = read_squares(fourth).ok_or_else(|| {
            FenField::Fourth.error(fourth, "en passant squares with commas, or -")
        })?;
        let read = |field: &str| {
            let count = field.parse().ok().filter(|&count| count < Counters::LIMIT);
            let count = count.filter(|_| !field.starts_with('+'));
            count.ok_or_else(|| FenField::Extra.error(field, "the moves made in this series"))
        };
        Ok(Self { castling, en_passant, moves_made: fields.take_extra().map_or(Ok(0), read)? })
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.castling, if self.en_passant.is_empty() { "-" } else { "" })?;
        let squares = File::all().flat_map(|file| self.en_passant & file);
        squares.enumerate().try_for_each(|(index, square)| {
            write!(f, "{}{square}", if index > 0 { "," } else { "" })
        })
    }

    fn write_extra(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.moves_made > 0 { write!(f, " {}", self.moves_made) } else { Ok(()) }
    }

    fn marks(&self, _side: Color) -> impl Iterator<Item = (&'static str, Bitboard)> {
        [("castling", self.castling.corners()), ("en passant", self.en_passant)].into_iter()
    }

    #[inline]
    fn key(&self) -> Key {
        const EN_PASSANT: Key = Key::feature("en passant");
        const MOVES_MADE: Key = Key::feature("moves made");
        State::<Position>::key(&crate::Rights::new(self.castling, None))
            + EN_PASSANT.with_value(self.en_passant.bits())
            + MOVES_MADE.with_value(self.moves_made.into())
    }

    fn mirrored(self, _: board_core::Dimensions<board_core::Size<8>>) -> Self {
        Self { castling: self.castling.mirrored(), en_passant: self.en_passant.mirrored(), ..self }
    }
}

/// Reads `-`, or squares in any order, each once.
fn read_squares(field: &str) -> Option<Bitboard> {
    if field == "-" {
        return Some(Bitboard::EMPTY);
    }
    field.split(',').try_fold(Bitboard::EMPTY, |squares, name| {
        let square: Square = name.parse().ok()?;
        (!squares.contains(square)).then_some(squares | square)
    })
}
