//! Engine matches in any game.

use std::fmt::Debug;
use std::time::Duration;

use board_core::{Color, Game, Variant};
use dyn_clone::DynClone;
use engine::matches::{Ending, Failure, Match, Player, PlayerError, Round, Tally, Turn};
use engine::{Engine, Level, Limits, Score, Stop};
use game_record::GameResult;

use crate::play::Boxed;
use crate::{AnyGame, AnyMove, AnyPosition, AnyRecord};

/// What a record calls the engine, before its level.
pub const ENGINE_NAME: &str = "Heterodox level ";

/// The terms on which engine games are played. A round depends only on them and on its number.
///
/// ```
/// use any_game::engine::matches::Tally;
/// use any_game::{AnyGame, AnyMatch, Color};
///
/// let ending = AnyGame::from_fen("oz-septimal".parse()?, "6k/7/7/7/7/7/KRR4 w c4,d4,e3 -")?;
/// let (contest, mut tally) = (AnyMatch::new(ending).with_nodes(2_000), Tally::default());
/// (1..=2).for_each(|number| contest.play(number).add_to(&mut tally));
/// assert_eq!(tally.wins(Color::White), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnyMatch(Box<dyn DynMatch>);

/// One finished game of an [`AnyMatch`].
#[derive(Clone, Debug)]
pub struct AnyRound(Box<dyn DynRound>);

impl PartialEq for AnyRound {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0)
    }
}

impl Eq for AnyRound {}

/// A [`Player`] of any game.
pub trait AnyPlayer {
    /// What to play in a game that goes on, when it is this player's turn.
    ///
    /// # Errors
    ///
    /// If it cannot answer. The round is then given up.
    fn choose(&mut self, game: &AnyGame, limits: &Limits) -> Result<AnyTurn, Failure>;
}

/// What an [`AnyPlayer`] plays, and what it thinks the position before that is worth to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnyTurn {
    /// One move, or in a series at most as many as are left.
    pub moves: Vec<AnyMove>,
    /// The score, if the player has one.
    pub score: Option<Score>,
}

impl AnyTurn {
    /// These moves, with no score.
    pub fn new(moves: impl IntoIterator<Item = AnyMove>) -> Self {
        Self { moves: moves.into_iter().collect(), score: None }
    }
}

struct Adapter<'a>(&'a mut dyn AnyPlayer);

impl<V: Variant + Into<AnyPosition>> Player<V> for Adapter<'_> {
    fn choose(&mut self, game: &Game<V>, limits: &Limits) -> Result<Turn<V>, Failure> {
        let AnyTurn { moves, score } = self.0.choose(&game.clone().into(), limits)?;
        let moves: Result<Vec<_>, _> = moves.iter().map(AnyMove::to_move::<V>).collect();
        Ok(score.into_iter().fold(Turn::new(moves?), Turn::with_score))
    }
}

impl AnyMatch {
    /// A match at full strength, with seed 0, whose games all go on from `opening`.
    pub fn new(opening: AnyGame) -> Self {
        with_game!(opening.rules(), V, _ => Self(Box::new(Match::new(opening.of::<V>().clone()))))
    }

    /// Varies the games by this seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self(self.0.with(Setting::Seed(seed)))
    }

    /// Allows this many nodes for each turn.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self(self.0.with(Setting::Nodes(nodes)))
    }

    /// Sets the engine's level and its opponent's. The engine is White in the odd rounds.
    #[must_use]
    pub fn with_levels(self, level: Level, opponent: Level) -> Self {
        Self(self.0.with(Setting::Levels(level, opponent)))
    }

    /// Allows this long for each turn, in the place of nodes.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self(self.0.with(Setting::Time(time)))
    }

    /// Sets the engine and its opponent, with their levels, evaluations and threads.
    #[must_use]
    pub fn with_engines(self, engine: Engine, opponent: Engine) -> Self {
        Self(self.0.with(Setting::Engines(Box::new([engine, opponent]))))
    }

    /// Begins each pair of rounds with the same random plies, which leave the game roughly even.
    #[must_use]
    pub fn with_random_plies(self, plies: u8) -> Self {
        Self(self.0.with(Setting::RandomPlies(plies)))
    }

    /// Lets the engines' first ten plies be up to so many centipawns worse than the best.
    #[must_use]
    pub fn with_variety(self, centipawns: u16) -> Self {
        Self(self.0.with(Setting::Variety(centipawns)))
    }

    /// The game that every round goes on from.
    pub fn opening(&self) -> AnyGame {
        self.0.opening()
    }

    /// Plays the round with this number.
    pub fn play(&self, number: u32) -> AnyRound {
        self.0.play(number)
    }

    /// As [`play`](Self::play), but gives up as soon as `stop` is raised.
    pub fn play_unless(&self, number: u32, stop: &Stop) -> Option<AnyRound> {
        self.0.play_unless(number, stop)
    }

    /// Plays the round with this number between the match's engine and a player of your own.
    ///
    /// # Errors
    ///
    /// If that player fails, or plays what is not legal.
    pub fn play_against(
        &self,
        number: u32,
        opponent: &mut dyn AnyPlayer,
    ) -> Result<AnyRound, PlayerError> {
        self.0.play_against(number, opponent)
    }

    /// Takes up a round that was played earlier, for instance one read from a file.
    ///
    /// There is none if `game` does not go on from this match's opening, or has not ended.
    pub fn resume(&self, number: u32, game: &AnyGame) -> Option<AnyRound> {
        self.0.resume(number, game)
    }
}

impl AnyRound {
    /// Its number in the match.
    pub fn number(&self) -> u32 {
        self.0.number()
    }

    /// The game, with the moves of the match's opening.
    pub fn game(&self) -> AnyGame {
        self.0.game()
    }

    /// How it ended.
    pub fn ending(&self) -> Ending {
        self.0.ending()
    }

    /// The level that a player played at.
    pub fn level(&self, player: Color) -> Level {
        self.0.level(player)
    }

    /// The colour of the match's first engine: White in the odd rounds.
    pub fn engine_color(&self) -> Color {
        self.0.engine_color()
    }

    /// For each ply of the game, what its player thought the position before it was worth.
    pub fn scores(&self) -> &[Option<Score>] {
        self.0.scores()
    }

    /// Counts it in a tally.
    pub fn add_to(&self, tally: &mut Tally) {
        self.0.add_to(tally);
    }

    /// The game as a record, with its round, its players and any adjudication.
    #[allow(clippy::missing_panics_doc, reason = "the tags' names are the standard's")]
    pub fn record(&self) -> AnyRecord {
        let mut record = AnyRecord::from(&self.game());
        let player = |color: Color| format!("{ENGINE_NAME}{}", self.level(color));
        let mut tags = vec![
            ("Round", self.number().to_string()),
            ("White", player(Color::White)),
            ("Black", player(Color::Black)),
        ];
        if let ending @ Ending::Adjudicated(_) = self.ending() {
            record.set_result(GameResult::Draw);
            tags.push(("Termination", ending.to_string()));
        }
        for (name, value) in tags {
            record.set_tag(name, &value).expect("the tag may be set");
        }
        record
    }
}

enum Setting {
    Seed(u64),
    Nodes(u64),
    Levels(Level, Level),
    Time(Duration),
    Engines(Box<[Engine; 2]>),
    RandomPlies(u8),
    Variety(u16),
}

trait DynMatch: DynClone + Debug + Send + Sync {
    fn with(self: Box<Self>, setting: Setting) -> Box<dyn DynMatch>;
    fn opening(&self) -> AnyGame;
    fn play(&self, number: u32) -> AnyRound;
    fn play_unless(&self, number: u32, stop: &Stop) -> Option<AnyRound>;
    fn play_against(&self, number: u32, other: &mut dyn AnyPlayer)
    -> Result<AnyRound, PlayerError>;
    fn resume(&self, number: u32, game: &AnyGame) -> Option<AnyRound>;
}

dyn_clone::clone_trait_object!(DynMatch);

impl<V: Variant + Into<AnyPosition>> DynMatch for Match<V> {
    fn with(self: Box<Self>, setting: Setting) -> Box<dyn DynMatch> {
        Box::new(match setting {
            Setting::Seed(seed) => self.with_seed(seed),
            Setting::Nodes(nodes) => self.with_nodes(nodes),
            Setting::Levels(level, opponent) => self.with_levels(level, opponent),
            Setting::Time(time) => self.with_time(time),
            Setting::Engines(engines) => {
                let [engine, opponent] = *engines;
                self.with_engines(engine, opponent)
            }
            Setting::RandomPlies(plies) => self.with_random_plies(plies),
            Setting::Variety(centipawns) => self.with_variety(centipawns),
        })
    }
    fn opening(&self) -> AnyGame {
        self.opening().clone().into()
    }
    fn play(&self, number: u32) -> AnyRound {
        AnyRound(Box::new(self.play(number)))
    }
    fn play_unless(&self, number: u32, stop: &Stop) -> Option<AnyRound> {
        Some(AnyRound(Box::new(self.play_unless(number, stop)?)))
    }
    fn play_against(
        &self,
        number: u32,
        other: &mut dyn AnyPlayer,
    ) -> Result<AnyRound, PlayerError> {
        Ok(AnyRound(Box::new(self.play_against(number, &mut Adapter(other))?)))
    }
    fn resume(&self, number: u32, game: &AnyGame) -> Option<AnyRound> {
        Some(AnyRound(Box::new(self.resume(number, game.downcast()?.clone())?)))
    }
}

trait DynRound: Boxed {
    fn number(&self) -> u32;
    fn game(&self) -> AnyGame;
    fn ending(&self) -> Ending;
    fn level(&self, player: Color) -> Level;
    fn engine_color(&self) -> Color;
    fn scores(&self) -> &[Option<Score>];
    fn add_to(&self, tally: &mut Tally);
}

dyn_clone::clone_trait_object!(DynRound);

impl<V: Variant + Into<AnyPosition>> DynRound for Round<V> {
    fn number(&self) -> u32 {
        self.number()
    }
    fn game(&self) -> AnyGame {
        self.game().clone().into()
    }
    fn ending(&self) -> Ending {
        self.ending()
    }
    fn level(&self, player: Color) -> Level {
        self.level(player)
    }
    fn engine_color(&self) -> Color {
        self.engine_color()
    }
    fn scores(&self) -> &[Option<Score>] {
        self.scores()
    }
    fn add_to(&self, tally: &mut Tally) {
        tally.add(self);
    }
}
