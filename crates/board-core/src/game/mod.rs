//! A position with its history.

mod declare;
mod encoding;
mod endings;
mod everyday;
#[cfg(feature = "proptest")]
pub mod laws;
#[cfg(feature = "serde")]
pub(crate) mod saved;
mod serde_macros;
#[cfg(feature = "proptest")]
pub mod strategies;
#[cfg(feature = "serde")]
pub(crate) mod text_forms;

use alloc::collections::btree_map::{BTreeMap, Entry};
use alloc::string::ToString;
use alloc::vec::Vec;

pub use self::encoding::{Action, Encoding, SpecialMoves};
pub use self::endings::GameError;
use crate::excerpt::excerpt;
use crate::{Key, Legal, Move, MoveError, Outcome, Variant};

/// A game: a start, the moves played from it, and its ending.
///
/// A call that fails leaves the game as it was. Each move that it hands out displays as text that
/// reads back as that move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game<V: Variant> {
    position: V,
    key: Key,
    history: Vec<Played<V>>,
    /// How often each position has occurred. The clock cannot bound this, since in some games a
    /// Pawn can move back.
    occurrences: BTreeMap<Key, u32>,
    /// An ending that the players made, not the board.
    declared: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Played<V: Variant> {
    before: V,
    key: Key,
    mv: Move<V>,
}

/// Why a whole series was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum SeriesError<V: Variant> {
    /// One of its moves was refused. `index` counts from zero.
    #[error("ply {} of the series: {error}", .index + 1)]
    Move { index: usize, error: MoveError<V> },
    /// It stops before the player's turn does, and the game is not over.
    #[error("the series has {expected} plies left, but only {given} are given")]
    TooShort { given: usize, expected: usize },
    /// It runs into the other player's turn.
    #[error("the series has only {expected} plies left, but more are given")]
    TooLong { expected: usize },
    /// One of its moves ends the turn early, and is not the last. `index` counts from zero.
    #[error("ply {} ends the series, but more are given", .index + 1)]
    EndedEarly { index: usize },
}

impl<V: Variant> Game<V> {
    /// A game that starts from `position`.
    ///
    /// ```
    /// # use board_core::Game;
    /// # use los_alamos::{Position, Rules};
    /// let game = Game::new(Position::start(Rules));
    /// assert_eq!((game.moves().len(), game.outcome()), (0, None));
    /// ```
    pub fn new(position: V) -> Self {
        let key = position.repetition_key();
        Self { position, key, history: Vec::new(), occurrences: [(key, 1)].into(), declared: None }
    }

    /// The current position.
    ///
    /// ```
    /// # use board_core::Game;
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// game.play_text("d3")?;
    /// assert_eq!(game.position().fen(), "rnqknr/pppppp/6/3P2/PPP1PP/RNQKNR b - - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position(&self) -> &V {
        &self.position
    }

    /// The position that the game started from.
    ///
    /// ```
    /// # use board_core::Game;
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// game.play_text("d3")?;
    /// assert_eq!(*game.start(), Position::default());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> &V {
        self.history.first().map_or(&self.position, |played| &played.before)
    }

    /// The moves played, each with the position that it was played in.
    ///
    /// ```
    /// # use board_core::Game;
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// game.play_text("b1c3")?;
    /// game.play_text("d5d4")?;
    /// assert!(game.moves().map(|mv| mv.san()).eq(["Nc3", "d4"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Legal<'_, V>> + ExactSizeIterator {
        self.history.iter().map(|played| Legal::trusted(&played.before, played.mv))
    }

    /// Plays a move.
    ///
    /// ```
    /// # use board_core::Game;
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// let mv = game.position().parse_move("Nc3")?.to_move();
    /// game.play(mv)?;
    /// assert!(game.play(mv).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the move is not legal, or the game is over.
    pub fn play(&mut self, mv: Move<V>) -> Result<(), MoveError<V>> {
        if let Some(outcome) = self.outcome() {
            return Err(MoveError::GameOver { text: mv.to_string(), outcome });
        }
        let position = self.position.clone();
        self.push(position.legal(mv)?);
        Ok(())
    }

    /// As [`play`](Self::play), but goes on past an automatic draw, as records and engines' clients do.
    ///
    /// # Errors
    ///
    /// If the move is not legal, or the game is [closed](Self::closing_outcome).
    pub fn play_on(&mut self, mv: Move<V>) -> Result<(), MoveError<V>> {
        let position = self.position.clone();
        let legal = position.legal(mv);
        // A position that has a legal move is neither mate nor stalemate.
        let closing =
            if legal.is_ok() { self.closed_despite_moves() } else { self.closing_outcome() };
        if let Some(outcome) = closing {
            return Err(MoveError::GameOver { text: mv.to_string(), outcome });
        }
        self.push(legal?);
        Ok(())
    }

    /// Reads a move as people write it, plays it, and returns it.
    ///
    /// ```
    /// # use board_core::Game;
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// assert_eq!(game.play_text("Nc3")?.to_string(), "b1c3");
    /// let error = game.play_text("Kd5").unwrap_err();
    /// assert_eq!(error.to_string(), "Kd5 is illegal: the King on d6 cannot reach d5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text does not name exactly one legal move, or the game is over.
    pub fn play_text(&mut self, text: &str) -> Result<Move<V>, MoveError<V>> {
        if let Some(outcome) = self.outcome() {
            return Err(MoveError::GameOver { text: excerpt(text), outcome });
        }
        let position = self.position.clone();
        Ok(self.push(position.parse_move(text)?))
    }

    /// Plays the rest of the player's turn, or none of it.
    ///
    /// ```
    /// # use board_core::Game;
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// // Where the players alternate, a turn is one move.
    /// assert!(game.play_series(["Nc3", "d4"]).is_err());
    /// game.play_series(["Nc3"])?;
    /// assert_eq!(game.moves().len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a move is refused, if there are too many, or if there are too few and the game goes on.
    pub fn play_series(
        &mut self,
        moves: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), SeriesError<V>> {
        let (before, expected) = (self.history.len(), self.position.plies_left() as usize);
        let player = self.position.player();
        let mut played = moves.into_iter().enumerate().try_for_each(|(index, text)| {
            if index == expected {
                return Err(SeriesError::TooLong { expected });
            } else if self.position.player() != player {
                return Err(SeriesError::EndedEarly { index: index - 1 });
            }
            let played = self.play_text(text.as_ref());
            played.map(drop).map_err(|error| SeriesError::Move { index, error })
        });
        let given = self.history.len() - before;
        let goes_on = given < expected && self.position.player() == player;
        if played.is_ok() && goes_on && self.outcome().is_none() {
            played = Err(SeriesError::TooShort { given, expected });
        }
        while played.is_err() && self.history.len() > before {
            self.undo();
        }
        played
    }

    fn push(&mut self, mv: Legal<'_, V>) -> Move<V> {
        let named = mv.disambiguated();
        let before = core::mem::replace(&mut self.position, mv.play());
        self.history.push(Played { before, key: self.key, mv: named });
        self.key = self.key.after(mv, &self.position);
        *self.occurrences.entry(self.key).or_default() += 1;
        named
    }

    /// Takes back a resignation, forfeit, claim or agreement, and no move. Returns that ending.
    ///
    /// ```
    /// # use board_core::{Color, Game};
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// game.play_text("d3")?;
    /// let resigned = game.resign(Color::Black)?;
    /// assert_eq!(game.reopen(), Some(resigned));
    /// assert_eq!((game.outcome(), game.moves().len()), (None, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reopen(&mut self) -> Option<Outcome> {
        self.declared.take()
    }

    /// Takes back the last move, if there is one, and any resignation, claim or agreement.
    ///
    /// ```
    /// # use board_core::Game;
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// let mv = game.play_text("d3")?;
    /// assert_eq!((game.undo(), game.undo()), (Some(mv), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Move<V>> {
        self.reopen();
        let Played { before, key, mv } = self.history.pop()?;
        if let Entry::Occupied(mut count) = self.occurrences.entry(self.key) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
        (self.position, self.key) = (before, key);
        Some(mv)
    }

    /// How often the current position has occurred, this time included.
    ///
    /// ```
    /// # use board_core::Game;
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// for text in ["Na3", "Na4", "Nb1", "Nb6"].repeat(2) {
    ///     game.play_text(text)?;
    /// }
    /// assert_eq!(game.repetitions(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn repetitions(&self) -> u32 {
        self.occurrences.get(&self.key).copied().unwrap_or(1)
    }

    /// The [repetition keys](Variant::repetition_key) of the positions that have occurred twice or more.
    pub fn repeated_keys(&self) -> impl Iterator<Item = Key> {
        self.occurrences.iter().filter(|&(_, &times)| times >= 2).map(|(&key, _)| key)
    }
}

/// A game from the start, under the default rules.
impl<V: Variant> Default for Game<V> {
    fn default() -> Self {
        Self::new(V::start(V::Rules::default()))
    }
}
