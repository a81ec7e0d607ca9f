//! What a review finds, and how it is added to a record.

use board_core::Variant;
use engine::Score;
use game_record::{EditError, Nag, PlyId, Record};
use serde::Serialize;

use crate::AnyMove;

/// What the engine thinks of a game's main line. Plies are counted from its start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The White player's score after so many plies: at the start, and at the end of each turn.
    pub scores: Vec<(usize, Score)>,
    /// What there is to say, in order.
    pub marks: Vec<Mark>,
}

/// Something that a review says of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The plies up to that move, itself included. It is 0 in a game with no moves.
    pub ply: usize,
    /// What is the matter.
    pub kind: MarkKind,
    /// The same in words.
    pub comment: String,
    /// The glyph for the move, if it is at fault.
    pub nag: Option<Nag>,
    /// The White player's score before the turn and after it, if the turn is at fault.
    pub scores: Option<[Score; 2]>,
    /// How many of the game's plies come before a better line, and that line.
    pub better: Option<(usize, Vec<AnyMove>)>,
}

/// What a [`Mark`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum MarkKind {
    /// The player had a forced mate, and let it go.
    MissedMate,
    /// The turn lets the player be mated.
    AllowsMate,
    /// The turn throws away much of the player's chances.
    Blunder,
    /// The solver reached its limit, so a series may hold a mate.
    Unsolved,
    /// The game ends where a player has a forced mate.
    HasMate,
}

impl Mark {
    pub(super) fn new(ply: usize, kind: MarkKind, comment: String) -> Self {
        Self { ply, kind, comment, nag: None, scores: None, better: None }
    }

    pub(super) fn with_nag(self, nag: Nag) -> Self {
        Self { nag: Some(nag), ..self }
    }

    pub(super) fn with_better(self, plies_before: usize, line: &[AnyMove]) -> Self {
        Self { better: Some((plies_before, line.to_vec())), ..self }
    }

    /// Adds what the record lacks, so a second review changes nothing. A move that is already
    /// marked good or bad keeps that mark alone, as PGN allows only one.
    pub(super) fn add_to<V: Variant>(
        &self,
        record: &mut Record<V>,
        mainline: &[PlyId],
    ) -> Result<(), EditError<V>> {
        let is_said = |comment: &str| comment == self.comment;
        let Some(&ply) = mainline[..self.ply].last() else {
            if !record.introduction().any(is_said) {
                record.add_introduction(&self.comment);
            }
            return Ok(());
        };
        if !record.comments(ply).any(is_said) {
            record.add_comment(ply, &self.comment)?;
        }
        if let Some(nag) = self.nag
            && record.nags(ply).iter().all(|nag| nag.suffix().is_none())
        {
            record.add_nag(ply, nag)?;
        }
        if let Some((plies_before, line)) = &self.better {
            let fork = mainline[*plies_before];
            let line: Vec<_> = line.iter().map(AnyMove::to_move).collect::<Result<_, _>>()?;
            let is_line = |moves: game_record::Line<'_, V>| {
                moves.map(|ply| ply.to_move()).take(line.len()).eq(line.iter().copied())
            };
            if !record.variations(fork).any(is_line) {
                record.add_variation(fork, line)?;
            }
        }
        Ok(())
    }
}
