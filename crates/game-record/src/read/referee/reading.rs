//! What is read from a game's text: all of it, or its main line.

use board_core::{Move, Variant};

use super::Warning;
use crate::{GameResult, Record};

/// A record, and what was doubtful in its text.
#[derive(Clone, Debug)]
pub struct Reading<V: Variant> {
    pub(crate) record: Record<V>,
    pub(crate) warnings: Vec<Warning>,
}

impl<V: Variant> Reading<V> {
    /// The game.
    pub fn record(&self) -> &Record<V> {
        &self.record
    }

    /// The game, to keep or change.
    pub fn into_record(self) -> Record<V> {
        self.record
    }

    /// The warnings, in the order of the text.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// A game without its tags, notes and variations, from [`GameText::mainline`].
///
/// [`GameText::mainline`]: crate::GameText::mainline
#[derive(Clone, Debug)]
pub struct Mainline<V: Variant> {
    pub(crate) start: V,
    pub(crate) moves: Vec<Move<V>>,
    pub(crate) end: V,
    pub(crate) result: GameResult,
    pub(crate) warnings: Vec<Warning>,
}

impl<V: Variant> Mainline<V> {
    /// The position before the first move.
    pub fn start(&self) -> &V {
        &self.start
    }

    /// The moves, each legal in its turn.
    pub fn moves(&self) -> &[Move<V>] {
        &self.moves
    }

    /// The position after the last move.
    pub fn end(&self) -> &V {
        &self.end
    }

    /// What the board says if the game is over, and else what the record says.
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// The warnings of the whole text, variations included, in its order.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
