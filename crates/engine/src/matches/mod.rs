//! Engine games, and what they say about a game's balance or a player's strength.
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
mod pairs;
mod player;
mod round;
#[cfg(test)]
mod simulation;
mod sprt;
mod tally;

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use board_core::{ByColor, Color, Game, Variant};
use search::Seed;

pub use self::ending::{Adjudication, Ending};
pub use self::estimate::Estimate;
pub use self::player::{Failure, Player, PlayerError, Turn};
pub use self::round::Round;
pub use self::sprt::{Hypothesis, Sprt};
pub use self::tally::Tally;
use crate::openings::Openings;
use crate::{Engine, Level, Limits, Stop};

/// The nodes that a [`Match`] allows for each turn unless told otherwise.
pub const DEFAULT_NODES: u64 = 100_000;
/// Its [variety](Match::with_variety) unless told otherwise, in centipawns.
pub const DEFAULT_VARIETY: u16 = 40;

/// For this many plies the engines choose at random among moves that are nearly best. Moves that
/// were simply random would throw away the very initiative that a balance match is meant to measure.
const OPENING_PLIES: usize = 10;

/// A random opening is drawn again if a search of so many nodes finds a player further ahead.
const RANDOM_OPENING_NODES: u64 = 2000;
const RANDOM_OPENING_MAX_LEAD: i32 = 200;

const LARGE_PRIME: u64 = 2_654_435_761;

/// A table much larger than a few turns can fill would only cost time.
const NODES_PER_MEBIBYTE: u64 = 20_000;

/// The terms on which an engine and its opponent play. The engine is White in the odd rounds.
#[derive(Clone, Debug)]
pub struct Match<V: Variant> {
    opening: Game<V>,
    /// Any positions that take its place.
    starts: Arc<[V]>,
    seed: u64,
    limits: Limits,
    random_plies: u8,
    variety: u16,
    /// The engine and its opponent. Each round has clones of them.
    engines: [Engine; 2],
    /// It judges the random openings, so that those do not depend on who plays.
    referee: Engine,
}

impl<V: Variant> Match<V> {
    /// A match at full strength, with seed 0, whose games all go on from `opening`.
    pub fn new(opening: Game<V>) -> Self {
        let engine = Engine::new().prepared_for(opening.position());
        let (limits, referee) =
            (Limits::NONE.with_nodes(DEFAULT_NODES), engine.clone().with_memory(1));
        Self {
            opening,
            starts: Arc::new([]),
            seed: 0,
            limits,
            random_plies: 0,
            variety: DEFAULT_VARIETY,
            engines: [engine.clone(), engine],
            referee,
        }
    }

    /// Varies the games by this seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Allows this many nodes for each turn: a move, or a series.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { limits: Limits::NONE.with_nodes(nodes), ..self }
    }

    /// Allows this long for each turn, in the place of nodes. Rounds cannot then be repeated.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { limits: Limits::NONE.with_time(time), ..self }
    }

    /// Sets the engine's level and its opponent's.
    #[must_use]
    pub fn with_levels(self, level: Level, opponent: Level) -> Self {
        let [first, second] = self.engines;
        Self { engines: [first.with_level(level), second.with_level(opponent)], ..self }
    }

    /// Sets the engine and its opponent, with their levels, evaluations and threads. The match
    /// gives them their seeds and variety.
    #[must_use]
    pub fn with_engines(self, engine: Engine, opponent: Engine) -> Self {
        Self {
            engines: [engine, opponent].map(|engine| engine.prepared_for(self.opening.position())),
            ..self
        }
    }

    /// Begins each pair of rounds with the same random plies, which leave the game roughly even.
    ///
    /// That is the fair way to compare two players, since each has each opening with both colours.
    /// With none, the engines vary their own first moves, which is the way to measure balance.
    #[must_use]
    pub fn with_random_plies(self, plies: u8) -> Self {
        Self { random_plies: plies, ..self }
    }

    /// Begins each pair of rounds at one of these positions, in the place of the opening. They are
    /// taken in an order that the seed chooses, and none again before all have been.
    #[must_use]
    pub fn with_starts(self, starts: impl IntoIterator<Item = V>) -> Self {
        Self { starts: starts.into_iter().collect(), ..self }
    }

    /// Lets the engines' first ten plies be up to so many centipawns worse than the best, unless there
    /// are random plies. More gives more [openings](Tally::openings), and worse ones.
    #[must_use]
    pub fn with_variety(self, centipawns: u16) -> Self {
        Self { variety: centipawns, ..self }
    }

    /// The game that every round goes on from, unless there are [starts](Self::with_starts).
    pub fn opening(&self) -> &Game<V> {
        &self.opening
    }

    /// Plays the round with this number.
    pub fn play(&self, number: u32) -> Round<V> {
        let [mut engine, mut opponent] = self.engines_for(number);
        let round = self.play_between(number, &mut engine, &mut opponent);
        round.unwrap_or_else(|error| unreachable!("an engine always has a legal move: {error}"))
    }

    /// As [`play`](Self::play), but gives up as soon as `stop` is raised.
    pub fn play_unless(&self, number: u32, stop: &Stop) -> Option<Round<V>> {
        let stoppable =
            Self { limits: self.limits.clone().with_stop(stop.clone()), ..self.clone() };
        let [mut engine, mut opponent] = self.engines_for(number);
        stoppable.play_between(number, &mut engine, &mut opponent).ok()
    }

    /// Plays the round with this number between the match's engine and a player of your own.
    ///
    /// # Errors
    ///
    /// If that player fails, or plays what is not legal.
    pub fn play_against(
        &self,
        number: u32,
        opponent: &mut dyn Player<V>,
    ) -> Result<Round<V>, PlayerError> {
        let [mut engine, _] = self.engines_for(number);
        self.play_between(number, &mut engine, opponent)
    }

    /// Plays the round with this number between two players of your own.
    ///
    /// # Errors
    ///
    /// If one of them fails, or plays what is not legal.
    pub fn play_between(
        &self,
        number: u32,
        engine: &mut dyn Player<V>,
        opponent: &mut dyn Player<V>,
    ) -> Result<Round<V>, PlayerError> {
        let mut game = self.opening_of(number);
        let mut scores = Vec::new();
        loop {
            scores.resize(game.moves().len(), None);
            if let Some(ending) = self.ending(&game) {
                return Ok(Round { scores, ..self.round(number, game, ending) });
            }
            let player = game.position().player();
            let turn = match player == engine_color(number) {
                true => engine.choose(&game, &self.limits),
                false => opponent.choose(&game, &self.limits),
            };
            let played =
                turn.and_then(|turn| self.play_turn(&mut game, &turn).map(|()| turn.score));
            scores.push(played.map_err(|cause| PlayerError {
                player,
                ply: game.moves().len() + 1,
                cause,
            })?);
        }
    }

    /// Takes up a round that was played earlier, for instance one read from a file.
    ///
    /// There is none if `game` does not go on from this match's opening, or has not ended.
    pub fn resume(&self, number: u32, game: Game<V>) -> Option<Round<V>> {
        let given = self.given(number);
        let opening = given.moves();
        let follows = game.start() == given.start() && game.moves().take(opening.len()).eq(opening);
        let ending = follows.then(|| self.ending(&game)).flatten()?;
        Some(self.round(number, game, ending))
    }

    /// The game that a round goes on from, before any random plies.
    fn given(&self, number: u32) -> Cow<'_, Game<V>> {
        let count = self.starts.len() as u64;
        if count == 0 {
            return Cow::Borrowed(&self.opening);
        }
        // Steps of a prime that is larger than the count pass through every start.
        let first = Seed::new(self.seed).for_text("start").stream().bits() % count;
        let index = (first + u64::from(number.div_ceil(2)) * LARGE_PRIME) % count;
        Cow::Owned(Game::new(self.starts[index as usize].clone()))
    }

    fn given_plies(&self) -> usize {
        if self.starts.is_empty() { self.opening.moves().len() } else { 0 }
    }

    fn opening_of(&self, number: u32) -> Game<V> {
        let limits = &Limits::NONE.with_nodes(RANDOM_OPENING_NODES);
        let openings = Openings {
            plies: self.random_plies.into(),
            extra_plies: 0,
            limits,
            max_lead: RANDOM_OPENING_MAX_LEAD,
        };
        let pair = Seed::new(self.seed).for_text("opening").branch(number.div_ceil(2).into());
        openings.draw(&self.given(number), &mut self.referee.clone(), &mut pair.stream())
    }

    fn engines_for(&self, number: u32) -> [VariedEngine; 2] {
        let mut random = Seed::new(self.seed).branch(number.into()).stream();
        let seeds = ByColor::from_fn(|_| random.bits());
        let varied_plies = if self.random_plies == 0 { OPENING_PLIES } else { 0 };
        [engine_color(number), !engine_color(number)].map(|player| {
            let engine = self.engine_of(player, number);
            let useful = self.limits.nodes().map_or(u64::MAX, |nodes| nodes / NODES_PER_MEBIBYTE);
            let mebibytes = useful.min(engine.table_bytes() as u64 >> 20) as usize;
            let engine = engine.clone().with_seed(seeds[player]).with_memory(mebibytes);
            let varied_until = self.given_plies() + varied_plies;
            VariedEngine { engine, variety: self.variety, varied_until }
        })
    }

    /// Plays the moves as far as the match lets the game go on.
    fn play_turn(&self, game: &mut Game<V>, turn: &Turn<V>) -> Result<(), Failure> {
        let player = game.position().player();
        if turn.moves.is_empty() {
            return Err("it gave no move".into());
        }
        for &mv in &turn.moves {
            if self.ending(game).is_some() {
                break;
            } else if game.position().player() != player {
                return Err("it gave more moves than its turn has".into());
            }
            game.play(mv).map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    fn ending(&self, game: &Game<V>) -> Option<Ending> {
        Ending::of(game, game.moves().len() - self.given_plies())
    }

    fn engine_of(&self, player: Color, number: u32) -> &Engine {
        &self.engines[usize::from(player != engine_color(number))]
    }

    fn round(&self, number: u32, mut game: Game<V>, ending: Ending) -> Round<V> {
        // It fails, and changes nothing, unless the ending is such a claim.
        let _ = game.claim_draw();
        let levels = ByColor::from_fn(|player| self.engine_of(player, number).level());
        let scores = vec![None; game.moves().len()];
        let is_paired = self.random_plies > 0
            || !self.starts.is_empty()
            || levels[Color::White] != levels[Color::Black];
        let (seed, given_plies) = (self.seed, self.given_plies());
        Round { number, seed, is_paired, game, given_plies, ending, levels, scores }
    }
}

/// The colour that the engine plays in a round. Its opponent has the other.
fn engine_color(number: u32) -> Color {
    if number % 2 == 1 { Color::White } else { Color::Black }
}

/// An engine that plays with variety until the game has so many plies.
struct VariedEngine {
    engine: Engine,
    variety: u16,
    varied_until: usize,
}

impl<V: Variant> Player<V> for VariedEngine {
    fn choose(&mut self, game: &Game<V>, limits: &Limits) -> Result<Turn<V>, Failure> {
        let variety = if game.moves().len() < self.varied_until { self.variety } else { 0 };
        self.engine = std::mem::take(&mut self.engine).with_variety(variety);
        let turn = self.engine.choose(game, limits)?;
        if limits.is_stopped() { Err("it was stopped".into()) } else { Ok(turn) }
    }
}
