//! What a review has found, as JSON has it.

#[cfg(test)]
use any_game::MoveView;
use any_game::{AnyMove, MarkKind};
use serde::Serialize;

use crate::analysis::Score;

/// What the engine thinks of a game. Plies are counted from its start, and scores are the White player's.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(M = MoveView)))]
#[non_exhaustive]
pub struct Review<M> {
    /// At the start, and at the end of each turn.
    pub scores: Vec<ScoreAt>,
    /// What there is to say, in order.
    pub marks: Vec<Mark<M>>,
}

/// The score after so many plies.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ScoreAt {
    /// The plies that have been played.
    pub ply: usize,
    /// The White player's.
    pub score: Score,
}

/// Something that a review says of a move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(M = MoveView)))]
#[non_exhaustive]
pub struct Mark<M> {
    /// The plies up to that move, itself included.
    pub ply: usize,
    /// What is the matter.
    pub kind: MarkKind,
    /// The same in words.
    pub comment: String,
    /// PGN's glyph for the move, if it is at fault: 2 for a mistake, and 4 for a blunder.
    pub nag: Option<u8>,
    /// The score before the turn and after it, if the turn is at fault.
    pub scores: Option<[Score; 2]>,
    /// What to play instead.
    pub better: Option<BetterLine<M>>,
}

/// A line that leaves the game's.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(M = MoveView)))]
#[non_exhaustive]
pub struct BetterLine<M> {
    /// The game's plies that come before it.
    pub ply: usize,
    /// Its moves.
    pub line: Vec<M>,
}

impl<M> Review<M> {
    /// The review, with each move as `say` gives it.
    pub fn new(review: &any_game::Review, say: fn(&AnyMove) -> M) -> Self {
        let better = |(ply, line): &(usize, Vec<AnyMove>)| BetterLine {
            ply: *ply,
            line: line.iter().map(say).collect(),
        };
        let mark = |mark: &any_game::Mark| Mark {
            ply: mark.ply,
            kind: mark.kind,
            comment: mark.comment.clone(),
            nag: mark.nag.map(|nag| nag.number()),
            scores: mark.scores.map(|scores| scores.map(Score::from)),
            better: mark.better.as_ref().map(better),
        };
        Self {
            scores: review
                .scores
                .iter()
                .map(|&(ply, score)| ScoreAt { ply, score: score.into() })
                .collect(),
            marks: review.marks.iter().map(mark).collect(),
        }
    }
}
