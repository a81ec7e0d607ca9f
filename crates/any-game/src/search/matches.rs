//! Engine matches in any game.

use std::any::Any;
use std::sync::Arc;

use board_core::{ByColor, Color, Game, Variant};
use engine::matches::{Ending, Failure, Match, Player, PlayerError, Round, Tally, Turn};
use engine::{Level, Limits, Stop};
use game_record::GameResult;

use crate::{AnyGame, AnyMove, AnyPosition, AnyRecord, AnyRules};

/// What a record calls the engine, before its level.
pub const ENGINE_NAME: &str = "Heterodox level ";

/// A [`Match`] of any game. A round depends only on its terms and on its number.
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
pub struct AnyMatch {
    rules: AnyRules,
    /// The [`Match`] of their game.
    contest: Arc<dyn Any + Send + Sync>,
}

/// One finished game of an [`AnyMatch`].
#[derive(Clone, Debug)]
pub struct AnyRound {
    /// Its number in the match.
    pub number: u32,
    /// The game, with the moves of the match's opening.
    pub game: AnyGame,
    /// How it ended.
    pub ending: Ending,
    /// The colour of the match's first engine: White in the odd rounds.
    pub engine_color: Color,
    levels: ByColor<Level>,
    /// The game's own [`Round`].
    round: Arc<dyn Any + Send + Sync>,
}

/// A player of your own: it is given the game and its limits, and answers with a move.
type Choose<'a> = &'a mut dyn FnMut(&AnyGame, &Limits) -> Result<AnyMove, Failure>;

struct Opponent<'a>(Choose<'a>);

impl<V: Variant + Into<AnyPosition>> Player<V> for Opponent<'_> {
    fn choose(&mut self, game: &Game<V>, limits: &Limits) -> Result<Turn<V>, Failure> {
        Ok(Turn::new([self.0(&game.clone().into(), limits)?.to_move::<V>()?]))
    }
}

impl<V: Variant + Into<AnyPosition>> From<Match<V>> for AnyMatch {
    fn from(contest: Match<V>) -> Self {
        let rules = contest.opening().start().clone().into().rules();
        Self { rules, contest: Arc::new(contest) }
    }
}

impl AnyMatch {
    /// A match at full strength, with seed 0, whose games all go on from `opening`. For other
    /// terms, convert a [`Match`].
    pub fn new(opening: AnyGame) -> Self {
        with_game!(opening.rules(), V, _ => Match::new(opening.of::<V>().clone()).into())
    }

    /// Allows this many nodes for each turn.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        with_game!(self.rules, V, _ => self.of::<V>().clone().with_nodes(nodes).into())
    }

    /// Plays the round with this number.
    pub fn play(&self, number: u32) -> AnyRound {
        with_game!(self.rules, V, _ => AnyRound::new(self.of::<V>().play(number)))
    }

    /// As [`play`](Self::play), but gives up as soon as `stop` is raised.
    pub fn play_unless(&self, number: u32, stop: &Stop) -> Option<AnyRound> {
        with_game!(self.rules, V, _ => self.of::<V>().play_unless(number, stop).map(AnyRound::new))
    }

    /// Plays the round with this number between the match's engine and a player of your own.
    ///
    /// # Errors
    ///
    /// If that player fails, or plays what is not legal.
    pub fn play_against(&self, number: u32, choose: Choose<'_>) -> Result<AnyRound, PlayerError> {
        let opponent = &mut Opponent(choose);
        with_game!(self.rules, V, _ => self.of::<V>().play_against(number, opponent).map(AnyRound::new))
    }

    /// Takes up a round that was played earlier, for instance one read from a file.
    ///
    /// There is none if `game` does not go on from this match's opening, or has not ended.
    pub fn resume(&self, number: u32, game: &AnyGame) -> Option<AnyRound> {
        with_game!(self.rules, V, _ => self.of::<V>().resume(number, game.downcast()?.clone()).map(AnyRound::new))
    }

    fn of<V: Variant>(&self) -> &Match<V> {
        self.contest.downcast_ref().expect("the match is of these rules")
    }
}

impl AnyRound {
    fn new<V: Variant + Into<AnyPosition>>(round: Round<V>) -> Self {
        Self {
            number: round.number(),
            game: round.game().clone().into(),
            ending: round.ending(),
            engine_color: round.engine_color(),
            levels: ByColor::from_fn(|player| round.level(player)),
            round: Arc::new(round),
        }
    }

    /// The round as the game `V` has it, with its scores, if it is that game's.
    pub fn downcast<V: Variant>(&self) -> Option<&Round<V>> {
        self.round.downcast_ref()
    }

    /// Counts it in a tally.
    pub fn add_to(&self, tally: &mut Tally) {
        with_game!(self.game.rules(), V, _ => self.downcast::<V>().into_iter().for_each(|it| tally.add(it)));
    }

    /// The game as a record, with its round, its players and any adjudication.
    #[allow(clippy::missing_panics_doc, reason = "the tags' names are the standard's")]
    pub fn record(&self) -> AnyRecord {
        let mut record = AnyRecord::from(&self.game);
        let player = |color: Color| format!("{ENGINE_NAME}{}", self.levels[color]);
        let mut tags = vec![
            ("Round", self.number.to_string()),
            ("White", player(Color::White)),
            ("Black", player(Color::Black)),
        ];
        if let Ending::Adjudicated(_) = self.ending {
            record.set_result(GameResult::Draw);
            tags.push(("Termination", self.ending.to_string()));
        }
        for (name, value) in tags {
            record.set_tag(name, &value).expect("the tag may be set");
        }
        record
    }
}
