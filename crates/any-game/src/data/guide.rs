//! What a newcomer is told of a rule set.

use std::collections::{BTreeMap, BTreeSet};

use board_core::Color;
use serde::Serialize;

use super::{AnySquare, Figure, Kind};

/// What a newcomer is told of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Introduction {
    /// A short form of its title.
    pub name: String,
    /// The game in one sentence.
    pub summary: String,
    /// The FEN letters of a unit or two that stand for it.
    pub emblem: String,
    /// How to play. Words between asterisks are stressed.
    pub basics: Vec<String>,
    /// A sentence on who invented it.
    pub credit: String,
}

/// What a newcomer is told of a rule set, after its game's introduction.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Guide {
    /// The name of the game's family, such as `relay`.
    pub family: String,
    /// The game's title.
    pub title: String,
    /// A sentence for each rule that depends on the rule set.
    pub notes: Vec<String>,
    /// Whether units may share a square.
    pub crowds: bool,
    /// Whether units can borrow powers.
    pub borrowing: bool,
    /// Whether squares can gather mildew.
    pub mildewed: bool,
    /// Whether the other colour moves after every ply.
    pub alternating: bool,
    /// Every kind of unit in play: the King, the officers from the strongest down, and the Pawn.
    pub kinds: Vec<Kind>,
    /// The officers in play that orthodox chess lacks.
    pub officers: Vec<Officer>,
    /// How each of the kinds is drawn, by its name.
    pub figures: BTreeMap<String, Figure>,
    /// The squares that one side or both win by reaching.
    pub flags: Vec<AnySquare>,
}

/// An entry in the key to the fairy officers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Officer {
    /// What it is.
    #[serde(flatten)]
    pub kind: Kind,
    /// The side whose army has it, and White if both have.
    #[cfg_attr(feature = "typescript", ts(type = "Color"))]
    pub side: Color,
    /// How it moves, in words.
    pub description: String,
    /// The files, and ranks forward, that it can go on an empty board.
    pub reach: BTreeSet<(i8, i8)>,
    /// Those of them where it cannot capture.
    pub only_moves: BTreeSet<(i8, i8)>,
    /// Those of them where it can only capture.
    pub only_captures: BTreeSet<(i8, i8)>,
    /// Where it can go with a unit to hop over.
    pub hops: BTreeSet<(i8, i8)>,
}
