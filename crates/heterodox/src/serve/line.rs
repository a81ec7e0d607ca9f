//! How a request names a position, and how an answer names a move.

use anyhow::{Context, Result};
use board_core::{Bitboard, Game, Geometry, Legal, UnitKind, Variant};
use serde::{Deserialize, Serialize};

use super::guide::Taught;
use crate::games::{AnyRules, Playable};
use crate::output::color_name;
use crate::position_args::{play_past_draw, start};

/// A position with the moves that led to it, since repetition depends on them.
#[derive(Deserialize)]
pub(super) struct Line {
    pub variant: String,
    pub fen: Option<String>,
    pub road: Option<Vec<String>>,
    #[serde(default)]
    pub moves: Vec<String>,
}

impl Line {
    pub(super) fn rules(&self) -> Result<AnyRules> {
        Ok(self.variant.parse()?)
    }

    pub(super) fn game<V: Playable>(&self, rules: V::Rules) -> Result<Game<V>> {
        let road = self.road.as_ref().map(|squares| squares.join(","));
        let mut game = Game::new(start(rules, self.fen.as_deref(), road.as_deref())?);
        for (index, text) in self.moves.iter().enumerate() {
            play_past_draw(&mut game, text).with_context(|| format!("ply {}", index + 1))?;
        }
        Ok(game)
    }
}

/// The names of these squares.
pub(super) fn names<G: Geometry>(squares: Bitboard<G>) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}

/// All that is read of a move that the page sends back.
#[derive(Deserialize)]
pub(super) struct Uci {
    pub uci: String,
}

/// A move as a score sheet has it.
#[derive(Serialize)]
pub(super) struct Ply {
    uci: String,
    san: String,
    number: u32,
    side: &'static str,
    player: &'static str,
}

impl Ply {
    pub(super) fn new<V: Variant>(mv: Legal<'_, V>) -> Self {
        let position = mv.position();
        Self {
            uci: mv.uci(),
            san: mv.san(),
            number: position.counters().move_number(),
            side: color_name(position.side()),
            player: color_name(position.player()),
        }
    }
}

/// A move with all that a board needs to offer it and to show it.
#[derive(Serialize)]
pub(super) struct Move {
    #[serde(flatten)]
    ply: Ply,
    from: String,
    to: String,
    letter: Option<char>,
    promotion: Option<Kind>,
    capture: bool,
    borrowed: bool,
    tornadoes: Vec<String>,
}

impl Move {
    pub(super) fn new<V: Taught>(mv: Legal<'_, V>) -> Self {
        Self {
            ply: Ply::new(mv),
            from: mv.origin().to_string(),
            to: mv.target().to_string(),
            letter: mv.role().map(UnitKind::letter),
            promotion: mv.promotion().map(Kind::new),
            capture: mv.is_capture(),
            borrowed: V::is_borrowed(mv),
            tornadoes: names(V::tornadoes(mv)),
        }
    }
}

/// A kind of unit.
#[derive(Serialize)]
pub(super) struct Kind {
    letter: char,
    name: String,
}

impl Kind {
    pub(super) fn new(role: impl UnitKind) -> Self {
        Self { letter: role.letter(), name: role.to_string() }
    }
}
