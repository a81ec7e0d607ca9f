//! Engine games, and what they say about a game's balance or a level's strength.
//!
//! A [`Match`] plays any of its rounds on request, and a [`Tally`] adds them up. A round depends on
//! nothing but the match and its number, so rounds can be played in any order, on any thread.
//!
//! ```
//! use engine::matches::{Match, Tally};
//! use oz_septimal::{Color, Game, Position, Rules};
//!
//! let ending = Position::from_fen(Rules::DEFAULT, "6k/7/7/7/7/7/KRR4 w c4,d4,e3 - 0 1")?;
//! let contest = Match::new(Game::new(ending)).with_seed(7).with_nodes(2_000);
//! let tally: Tally = (1..=10).map(|number| contest.play(number)).collect();
//!
//! assert_eq!(tally.wins(Color::White), 10);
//! let score = tally.white_score();
//! assert!(score.value() == 1.0 && score.low() < 1.0);
//! # Ok::<(), oz_septimal::PositionError>(())
//! ```

mod ending;
mod estimate;
mod tally;

use board_core::{ByColor, Color, Game, Variant};

pub use self::ending::{Adjudication, Ending};
pub use self::estimate::Estimate;
pub use self::tally::Tally;
use crate::random::Seed;
use crate::{Engine, Level, Limits, Searchable};

/// The nodes that a [`Match`] allows for each turn unless told otherwise.
pub const DEFAULT_NODES: u64 = 100_000;

/// For this many plies the engines choose at random among moves that are nearly best. Moves that
/// were simply random would throw away the very initiative that a match is meant to measure.
const OPENING_PLIES: usize = 10;
/// How much worse than the best such a move can be, in centipawns.
const OPENING_VARIETY: u16 = 40;

/// The terms on which engine games are played.
#[derive(Clone, Debug)]
pub struct Match<V: Variant> {
    opening: Game<V>,
    seed: u64,
    nodes: u64,
    level: Level,
    opponent: Level,
}

impl<V: Searchable> Match<V> {
    /// A match at full strength, with seed 0, whose games all go on from `opening`.
    pub fn new(opening: Game<V>) -> Self {
        let level = Level::MAX;
        Self { opening, seed: 0, nodes: DEFAULT_NODES, level, opponent: level }
    }

    /// Varies the games by this seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Allows this many nodes for each turn: a move, or in Progressive a series.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Sets the engine's level and its opponent's. The engine is White in the odd rounds.
    #[must_use]
    pub fn with_levels(self, level: Level, opponent: Level) -> Self {
        Self { level, opponent, ..self }
    }

    /// The game that every round goes on from.
    pub fn opening(&self) -> &Game<V> {
        &self.opening
    }

    /// Plays the round with this number.
    pub fn play(&self, number: u32) -> Round<V> {
        let mut random = Seed::new(self.seed).branch(number.into()).stream();
        let limits = Limits::NONE.with_nodes(self.nodes);
        // A table much larger than a few turns can fill would only cost time.
        let mebibytes = (self.nodes / 20_000).clamp(1, Engine::DEFAULT_MEMORY as u64) as usize;
        let mut engines = ByColor::from_fn(|player| {
            let engine = Engine::new().with_level(self.level_of(player, number));
            engine.with_seed(random.bits()).with_memory(mebibytes)
        });

        let mut game = self.opening.clone();
        let mut plan = Vec::new().into_iter();
        loop {
            if let Some(ending) = self.ending(&game) {
                return self.round(number, game, ending);
            }
            if let Some(mv) = plan.next() {
                game.play(mv).unwrap_or_else(|_| unreachable!("the engine's moves are legal"));
                continue;
            }
            let variety =
                if self.plies_played(&game) < OPENING_PLIES { OPENING_VARIETY } else { 0 };
            let engine = &mut engines[game.position().player()];
            *engine = std::mem::take(engine).with_variety(variety);
            let analysis = engine.analyse(&game, &limits);
            let analysis = analysis.unwrap_or_else(|_| unreachable!("the game has not ended"));
            plan = Vec::from(analysis.best()).into_iter();
        }
    }

    /// Takes up a round that was played earlier, for instance one read from a file.
    ///
    /// There is none if `game` does not go on from this match's opening, or has not ended.
    pub fn resume(&self, number: u32, game: Game<V>) -> Option<Round<V>> {
        let opening = self.opening.moves();
        let follows =
            game.start() == self.opening.start() && game.moves().take(opening.len()).eq(opening);
        let ending = follows.then(|| self.ending(&game)).flatten()?;
        Some(self.round(number, game, ending))
    }

    fn plies_played(&self, game: &Game<V>) -> usize {
        game.moves().len() - self.opening.moves().len()
    }

    fn ending(&self, game: &Game<V>) -> Option<Ending> {
        Ending::of(game, self.plies_played(game))
    }

    fn level_of(&self, player: Color, number: u32) -> Level {
        if player == engine_color(number) { self.level } else { self.opponent }
    }

    fn round(&self, number: u32, mut game: Game<V>, ending: Ending) -> Round<V> {
        // It fails, and changes nothing, unless the ending is such a claim.
        let _ = game.claim_draw();
        let levels = ByColor::from_fn(|player| self.level_of(player, number));
        Round { number, game, ending, levels }
    }
}

/// The colour that the engine plays in a round. Its opponent has the other.
fn engine_color(number: u32) -> Color {
    if number % 2 == 1 { Color::White } else { Color::Black }
}

/// One finished game of a [`Match`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round<V: Variant> {
    number: u32,
    game: Game<V>,
    ending: Ending,
    levels: ByColor<Level>,
}

impl<V: Variant> Round<V> {
    /// Its number in the match.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The game, with the moves of the match's opening.
    pub fn game(&self) -> &Game<V> {
        &self.game
    }

    /// How it ended.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The level that a player played at.
    pub fn level(&self, player: Color) -> Level {
        self.levels[player]
    }
}
