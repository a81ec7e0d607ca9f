//! A move as a score sheet has it, and as a board shows it.

use board_core::{Color, Legal, Variant};
use serde::Serialize;

use super::{AnySquare, Kind};

/// Where a game that is played in series stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Series {
    /// The series' number, from 1, which is also its length.
    pub number: u32,
    /// The plies still to be played in it, the next one included, unless a check ends it early.
    pub plies_left: u32,
}

/// A rule that a move may use, and that orthodox chess lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum OwnRule {
    /// It joins a friend on a square.
    Crowd,
    /// It is made by a borrowed power.
    Loan,
    /// It leaves the Road by way of a Tornado.
    Tornado,
    /// It shifts the Road.
    Shift,
    /// The player moves a unit of the opponent's.
    Help,
}

/// A move as a score sheet has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Ply {
    /// In coordinates, with the mover's letter where its square holds several kinds.
    pub uci: String,
    /// In SAN.
    pub san: String,
    /// The move number, which in a series is that of the series.
    pub number: u32,
    /// Whether it is the first of the moves that share that number.
    pub first: bool,
    /// The colour that moves.
    #[cfg_attr(feature = "typescript", ts(type = "Color"))]
    pub side: Color,
    /// The player who chooses the move.
    #[cfg_attr(feature = "typescript", ts(type = "Color"))]
    pub player: Color,
}

/// A move with all that a board needs to offer it and to show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Move"))]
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

impl OwnRule {
    /// Its word in JSON and in tags, such as `loan`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crowd => "crowd",
            Self::Loan => "loan",
            Self::Tornado => "tornado",
            Self::Shift => "shift",
            Self::Help => "help",
        }
    }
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
