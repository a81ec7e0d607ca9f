//! Expected play and its score, which can be followed forwards and extended backwards.

use std::time::Duration;

use board_core::{Color, Outcome};
use engine::{Engine, Limits, NoMove, Score};

use crate::{AnyGame, AnyMove, AnyPosition};

/// What a search of any game has found: at its end, or so far in a progress report.
///
/// ```
/// use any_game::AnyGame;
/// use any_game::engine::{Engine, Limits, Score};
///
/// let mut game = AnyGame::from_fen("chess".parse()?, "k7/8/K7/8/8/8/8/7R w - -")?;
/// let analysis = game.analyse(&mut Engine::new(), &Limits::NONE.with_nodes(1_000))?;
/// assert_eq!((analysis.score(), analysis.best()[0].san()), (Score::Mate(1), "Rh8#".into()));
/// analysis.best().iter().try_for_each(|&mv| game.play(mv))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnyAnalysis {
    position: AnyPosition,
    line: Vec<AnyMove>,
    score: Score,
    depth: u32,
    pub(super) nodes: u64,
    pub(super) time: Duration,
}

/// An [`engine::Analysis`] of the listed game that it is of, as an [`AnyAnalysis`].
macro_rules! erased {
    ($position:expr, $analysis:expr) => {
        AnyAnalysis {
            position: $position,
            line: $analysis.line().map(AnyMove::from).collect(),
            score: $analysis.score(),
            depth: $analysis.depth(),
            nodes: $analysis.nodes(),
            time: $analysis.time(),
        }
    };
}

impl AnyGame {
    /// Finds what to play in the current position. The game's history counts for repetition.
    ///
    /// # Errors
    ///
    /// If there is no legal move. A game that has ended in any other way is still searched.
    pub fn analyse(&self, engine: &mut Engine, limits: &Limits) -> Result<AnyAnalysis, NoMove> {
        with!(&self.0, game => engine.analyse(game, limits).map(|it| erased!(self.position(), it)))
    }

    /// As [`analyse`](Self::analyse), and calls `report` each time that it has looked deeper.
    ///
    /// # Errors
    ///
    /// If there is no legal move.
    pub fn analyse_reporting(
        &self,
        engine: &mut Engine,
        limits: &Limits,
        mut report: impl FnMut(&AnyAnalysis),
    ) -> Result<AnyAnalysis, NoMove> {
        let position = self.position();
        with!(&self.0, game => {
            let found = engine.analyse_reporting(game, limits, |it| report(&erased!(position, it)));
            found.map(|it| erased!(position, it))
        })
    }
}

impl AnyAnalysis {
    /// What needs no search: that `line` ends the game so. With no moves, a mate has no sign.
    pub fn of_ending(position: AnyPosition, line: &[AnyMove], outcome: Outcome) -> Self {
        let plies = line.len() as i32;
        let score = outcome.winner().map_or(Score::Centipawns(0), |winner| {
            Score::Mate(if winner == position.player() { plies } else { -plies })
        });
        let (line, depth) = (line.to_vec(), plies as u32);
        Self { position, line, score, depth, nodes: 0, time: Duration::ZERO }
    }

    /// The position that it is of.
    pub fn position(&self) -> AnyPosition {
        self.position
    }

    /// What the player should play: the line, as far as this turn goes.
    pub fn best(&self) -> &[AnyMove] {
        let last = self.line.iter().position(AnyMove::ends_turn);
        &self.line[..last.map_or(self.line.len(), |last| last + 1)]
    }

    /// The play that the search expects, from the [best](Self::best) moves on.
    pub fn line(&self) -> &[AnyMove] {
        &self.line
    }

    /// The reply to think about on the opponent's time, where this turn and the next are each one
    /// ply. One ply of a series would be nothing to ponder on.
    pub fn ponder(&self) -> Option<AnyMove> {
        let [first, reply, ..] = *self.line else { return None };
        (first.ends_turn() && reply.ends_turn()).then_some(reply)
    }

    /// What the position is worth to the player whose turn it is.
    pub fn score(&self) -> Score {
        self.score
    }

    /// What the position is worth to one of the players.
    pub fn score_for(&self, player: Color) -> Score {
        if player == self.position.player() { self.score } else { -self.score }
    }

    /// Whether the player mates before this turn is over.
    pub fn mates_this_turn(&self) -> bool {
        matches!(self.score, Score::Mate(plies @ 1..) if plies as u32 <= self.position.plies_left())
    }

    /// How many plies ahead the search has looked.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// How many positions it has visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long it has run.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// What is left after the first move, if the same player has a planned move then.
    pub fn rest_of_turn(&self) -> Option<Self> {
        let [_, second, ..] = *self.best() else { return None };
        Some(Self {
            position: second.position(),
            line: self.line[1..].to_vec(),
            score: delayed(self.score, -1),
            depth: self.depth.saturating_sub(1),
            nodes: 0,
            time: Duration::ZERO,
        })
    }

    /// The analysis as seen from an earlier position, from which `moves` lead to its own.
    pub(super) fn seen_from(&self, position: AnyPosition, moves: &[AnyMove]) -> Self {
        Self {
            position,
            line: [moves, &self.line].concat(),
            score: delayed(self.score_for(position.player()), moves.len() as i32),
            depth: self.depth + moves.len() as u32,
            ..*self
        }
    }
}

/// `score` with its mate, if it has one, this many plies further off.
fn delayed(score: Score, plies: i32) -> Score {
    match score {
        Score::Mate(distance) => Score::Mate(distance + distance.signum() * plies),
        estimate => estimate,
    }
}
