//! A move as a score sheet has it, and as a board shows it.

use board_core::{Color, Legal, Variant};
use serde::Serialize;

use crate::{AnyMove, AnySquare, Kind};

/// A move as a score sheet has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ply {
    /// In coordinates.
    pub uci: String,
    /// In SAN.
    pub san: String,
    /// The move number.
    pub number: u32,
    /// Whether it is the first of the moves that share that number.
    pub first: bool,
    /// The colour that moves.
    pub side: Color,
    /// The player who chooses the move.
    pub player: Color,
}

/// A move with all that a board needs to offer it and to show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveView {
    /// Its names, and whose it is.
    #[serde(flatten)]
    pub ply: Ply,
    /// Its origin.
    pub from: AnySquare,
    /// Its target.
    pub to: AnySquare,
    /// The mover's capital letter. A shift of the Road has none.
    pub letter: Option<char>,
    /// What the Pawn becomes.
    pub promotion: Option<Kind>,
    /// Whether it removes an enemy unit.
    pub capture: bool,
    /// Whether it is made by a borrowed power.
    pub borrowed: bool,
    /// The Tornadoes by way of which it can be made.
    pub tornadoes: Vec<AnySquare>,
}

impl Ply {
    pub(crate) fn new<V: Variant>(mv: Legal<'_, V>) -> Self {
        let position = mv.position();
        Self {
            uci: mv.uci(),
            san: mv.san(),
            number: position.counters().move_number(),
            first: position.starts_move_number(),
            side: position.side(),
            player: position.player(),
        }
    }
}

impl AnyMove {
    /// The move as a board shows it.
    pub fn view(&self) -> MoveView {
        MoveView {
            ply: with!(&self.0, owned => Ply::new(owned.legal())),
            from: self.origin(),
            to: self.target(),
            letter: self.role().map(|kind| kind.letter),
            promotion: self.promotion(),
            capture: self.is_capture(),
            borrowed: self.is_borrowed(),
            tornadoes: self.tornadoes(),
        }
    }
}
