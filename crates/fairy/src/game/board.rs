//! A position without its rules, and the moves that lead on from it.
//!
//! Everything here is given the game's [`Tables`], so that a walk of the tree copies no handle.

use board_core::{Bitboard, ByColor, Color, Counters, Geometry, Outcome};

use super::castling::Castlers;
use super::en_passant::DoubleSteps;
pub(crate) use super::units::Units;
use crate::tables::Tables;
use crate::{BoardSize, Position, Series};

pub(super) type Move<G> = board_core::Move<Position<G>>;
pub(super) type MoveSet<G> = board_core::MoveSet<Position<G>>;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board<G: Geometry> {
    pub units: Units<G>,
    pub side: Color,
    pub counters: Counters,
    /// The moves made so far in a series of one colour.
    pub moves_made: u32,
    pub castlers: ByColor<Castlers<G>>,
    /// Their squares.
    pub unmoved: Bitboard<G>,
    /// At the start of a turn, those that can be taken. Later in it, the mover's own.
    pub double_steps: DoubleSteps<G>,
    /// The checks that each side has yet to give, where they are counted.
    pub checks_left: ByColor<u8>,
    /// Whether the last move shifted the Road (O11).
    pub is_resting: bool,
    /// How a rule of the game's own has ended it. There is then no move.
    pub ending: Option<Outcome>,
}

/// Inlined, it copies with the widest instructions of the caller's CPU path.
impl<G: Geometry> Clone for Board<G> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { units: self.units.clone(), ..*self }
    }
}

impl<G: BoardSize> Board<G> {
    pub(crate) fn empty() -> Self {
        Self {
            units: Units::default(),
            side: Color::White,
            counters: Counters::START,
            moves_made: 0,
            castlers: ByColor::default(),
            unmoved: Bitboard::EMPTY,
            double_steps: DoubleSteps::NONE,
            checks_left: ByColor::default(),
            is_resting: false,
            ending: None,
        }
    }

    /// Whether the next move is the last of a full series of one colour.
    #[inline(always)]
    pub(super) fn is_last_of_series(&self) -> bool {
        self.moves_made + 1 >= self.counters.move_number()
    }

    /// Whether the next move may not give check.
    #[inline(always)]
    pub(crate) fn bars_checks(&self, game: &Tables<G>) -> bool {
        let game = game.settings();
        !game.checking || (game.series == Some(Series::Italian) && !self.is_last_of_series())
    }
}
