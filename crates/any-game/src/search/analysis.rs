//! Expected play and its score, which can be followed forwards and extended backwards.

use std::time::Duration;

use board_core::{Color, Outcome, Variant};
use engine::{Analysis, Bound, Engine, Limits, Line, NoMove, Score};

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
/// analysis.best().iter().try_for_each(|mv| game.play(mv))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnyAnalysis {
    position: AnyPosition,
    line: Vec<AnyMove>,
    score: Score,
    bound: Bound,
    depth: u32,
    effort: Effort,
    /// The other lines that were asked for.
    others: Vec<Self>,
}

/// What the search spent, on all its lines together.
#[derive(Clone, Copy, Debug, Default)]
struct Effort {
    nodes: u64,
    time: Duration,
    selective_depth: u32,
    table_permille: u16,
}

fn erased<V: Variant + Into<AnyPosition>>(
    position: &AnyPosition,
    analysis: &Analysis<V>,
) -> AnyAnalysis {
    let effort = Effort {
        nodes: analysis.nodes(),
        time: analysis.time(),
        selective_depth: analysis.selective_depth(),
        table_permille: analysis.table_permille(),
    };
    let erased = |line: &Line<V>| {
        let (score, bound, depth) = (line.score(), line.bound(), line.depth());
        let (position, line) = (position.clone(), line.moves().map(AnyMove::from).collect());
        AnyAnalysis { position, line, score, bound, depth, effort, others: Vec::new() }
    };
    AnyAnalysis {
        others: analysis.lines()[1..].iter().map(erased).collect(),
        ..erased(&analysis.lines()[0])
    }
}

/// `limits`, for a search that chooses only among these moves of its position, if there are any.
pub fn with_root_moves(limits: Limits, moves: &[AnyMove]) -> Limits {
    let Some(first) = moves.first() else { return limits };
    with_game!(first.position().rules(), V, _ => limits.with_root_moves(moves.iter().filter_map(|mv| mv.to_move::<V>().ok())))
}

impl AnyGame {
    /// Finds what to play in the current position. The game's history counts for repetition.
    ///
    /// # Errors
    ///
    /// If there is no legal move. A game that has ended in any other way is still searched.
    pub fn analyse(&self, engine: &mut Engine, limits: &Limits) -> Result<AnyAnalysis, NoMove> {
        let position = self.position();
        with_game!(self.rules(), V, _ => Ok(erased(&position, &engine.analyse(self.of::<V>(), limits)?)))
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
        with_game!(self.rules(), V, _ => {
            let report = |so_far: &_| report(&erased(&position, so_far));
            Ok(erased(&position, &engine.analyse_reporting(self.of::<V>(), limits, report)?))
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
        Self {
            position,
            line,
            score,
            bound: Bound::Exact,
            depth,
            effort: Effort::default(),
            others: Vec::new(),
        }
    }

    /// The position that it is of.
    pub fn position(&self) -> AnyPosition {
        self.position.clone()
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
        let [first, reply, ..] = &self.line[..] else { return None };
        (first.ends_turn() && reply.ends_turn()).then(|| reply.clone())
    }

    /// What the position is worth to the player whose turn it is.
    pub fn score(&self) -> Score {
        self.score
    }

    /// What the position is worth to one of the players.
    pub fn score_for(&self, player: Color) -> Score {
        if player == self.position.player() { self.score } else { -self.score }
    }

    /// Whether [that score](Self::score_for) is exact, or the search ended while it was changing.
    pub fn bound_for(&self, player: Color) -> Bound {
        match self.bound {
            Bound::Lower if player != self.position.player() => Bound::Upper,
            Bound::Upper if player != self.position.player() => Bound::Lower,
            bound => bound,
        }
    }

    /// `exact`, or `lower` or `upper` if the true [score](Self::score) may be more or less.
    pub fn bound_name(&self) -> &'static str {
        match self.bound {
            Bound::Exact => "exact",
            Bound::Lower => "lower",
            Bound::Upper => "upper",
        }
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
        self.effort.nodes
    }

    /// How long it has run.
    pub fn time(&self) -> Duration {
        self.effort.time
    }

    /// How many plies ahead it has looked in its longest line.
    pub fn selective_depth(&self) -> u32 {
        self.effort.selective_depth.max(self.depth)
    }

    /// How much of the transposition table it has filled, in thousandths.
    pub fn table_permille(&self) -> u16 {
        self.effort.table_permille
    }

    /// This analysis, and then one of each other line that [was asked for](Engine::with_lines).
    pub fn lines(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.others)
    }

    /// What is left after the first move, if the same player has a planned move then.
    pub fn rest_of_turn(&self) -> Option<Self> {
        let [_, second, ..] = self.best() else { return None };
        Some(Self {
            position: second.position(),
            line: self.line[1..].to_vec(),
            score: delayed(self.score, -1),
            depth: self.depth.saturating_sub(1),
            bound: self.bound,
            effort: Effort::default(),
            others: Vec::new(),
        })
    }

    /// The analysis as seen from an earlier position, from which `moves` lead to its own.
    pub(super) fn seen_from(&self, position: &AnyPosition, moves: &[AnyMove]) -> Self {
        Self {
            position: position.clone(),
            line: [moves, &self.line].concat(),
            score: delayed(self.score_for(position.player()), moves.len() as i32),
            depth: self.depth + moves.len() as u32,
            bound: self.bound_for(position.player()),
            effort: self.effort,
            others: Vec::new(),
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
