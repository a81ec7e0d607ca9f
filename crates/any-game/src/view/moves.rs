//! A move as a score sheet has it, and as a board shows it.

use board_core::{Color, Legal, UnitKind, Variant};
use serde::Serialize;

use crate::games::Presented;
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

impl MoveView {
    fn new<V: Presented>(mv: Legal<'_, V>) -> Self {
        let plain = mv.to_move();
        Self {
            ply: Ply::new(mv),
            from: plain.origin().into(),
            to: plain.target().into(),
            letter: plain.role().map(UnitKind::letter),
            promotion: plain.promotion().map(Kind::new),
            capture: mv.is_capture(),
            borrowed: V::is_borrowed(mv),
            tornadoes: AnySquare::each(V::tornadoes(mv)),
        }
    }
}

impl AnyMove {
    /// The move as a board shows it.
    pub fn view(&self) -> MoveView {
        with!(&self.0, owned => MoveView::new(owned.legal()))
    }
}
