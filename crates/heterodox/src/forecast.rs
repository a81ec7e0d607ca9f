//! Expected play and its score, which can be followed forwards and extended backwards.

use board_core::{Legal, Move, Outcome, Variant};
use engine::{Analysis, Score};

/// The play that is expected from a position, and what it is worth to the player there.
#[derive(Clone, Debug)]
pub(crate) struct Forecast<V: Variant> {
    pub start: V,
    /// Legal moves, one after another.
    pub line: Vec<Move<V>>,
    pub score: Score,
    /// How many plies ahead the search looked.
    pub depth: u32,
}

impl<V: Variant> From<&Analysis<V>> for Forecast<V> {
    fn from(analysis: &Analysis<V>) -> Self {
        let first = analysis.line().next().expect("an analysis has a move");
        let line = analysis.line().map(Legal::to_move).collect();
        Self { start: *first.position(), line, score: analysis.score(), depth: analysis.depth() }
    }
}

impl<V: Variant> Forecast<V> {
    /// The forecast that `moves` end the game. With no moves, a mate has no sign.
    pub(crate) fn ending(start: V, moves: &[Move<V>], outcome: Outcome) -> Self {
        let plies = moves.len() as i32;
        let score = outcome.winner().map_or(Score::Centipawns(0), |winner| {
            Score::Mate(if winner == start.player() { plies } else { -plies })
        });
        Self { start, line: moves.to_vec(), score, depth: plies as u32 }
    }

    /// This forecast as seen from an earlier position, from which `moves` lead to its start.
    pub(crate) fn seen_from(&self, start: V, moves: &[Move<V>]) -> Self {
        let score = if start.player() == self.start.player() { self.score } else { -self.score };
        Self {
            start,
            line: [moves, &self.line].concat(),
            score: delayed(score, moves.len() as i32),
            depth: self.depth + moves.len() as u32,
        }
    }

    /// What is left after the first move, if the same player has a planned move then.
    pub(crate) fn rest_of_turn(&self) -> Option<Self> {
        let [first, _, ..] = *self.best() else { return None };
        Some(Self {
            start: self.start.legal(first).ok()?.play(),
            line: self.line[1..].to_vec(),
            score: delayed(self.score, -1),
            depth: self.depth.saturating_sub(1),
        })
    }

    /// The moves of the line that the player chooses in this turn.
    pub(crate) fn best(&self) -> &[Move<V>] {
        &self.line[..self.line.len().min(self.start.plies_left() as usize)]
    }

    /// Whether the player mates before this turn is over.
    pub(crate) fn mates_this_turn(&self) -> bool {
        matches!(self.score, Score::Mate(plies @ 1..) if plies as u32 <= self.start.plies_left())
    }
}

/// `score` with its mate, if it has one, this many plies further off.
fn delayed(score: Score, plies: i32) -> Score {
    match score {
        Score::Mate(distance) => Score::Mate(distance + distance.signum() * plies),
        estimate => estimate,
    }
}
