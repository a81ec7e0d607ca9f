//! Games that step together.

use std::sync::Arc;

use board_core::{Action, Outcome};

use super::encoding::AnyEncoding;
use crate::AnyGame;

/// Where a game of a [`Batch`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It goes on.
    Playing,
    /// It has ended so. A draw that can be claimed is.
    Ended(Outcome),
    /// It has reached the cap on its length.
    Truncated,
}

/// Why a [`Batch`] took no step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum StepError {
    /// There is not one action for each game.
    #[error("there are {games} games, but {actions} actions")]
    Count { games: usize, actions: usize },
    /// An action is no legal move, or its game is over.
    #[error("action {} is not legal in game {index}, at {fen}", .action.0)]
    Illegal { index: usize, action: Action, fen: String },
}

/// Games of one rule set, which each take a move at a step. Each has a start to go back to.
#[derive(Clone, Debug)]
pub struct Batch {
    starts: Vec<Arc<AnyGame>>,
    encoding: AnyEncoding,
    max_plies: usize,
    games: Vec<AnyGame>,
    statuses: Vec<Status>,
}

impl Batch {
    /// So many games, each to be cut off `max_plies` after `start`. There are none if that is over.
    pub fn new(start: AnyGame, games: usize, max_plies: usize) -> Option<Self> {
        let encoding = AnyEncoding::new(start.rules());
        let one = Self {
            starts: vec![Arc::new(start.clone())],
            encoding,
            max_plies,
            games: vec![start],
            statuses: vec![Status::Playing],
        };
        one.can_play(&one.games[0]).then(|| one.select(&vec![0; games]))?
    }

    /// Whether a game can be one of its own: it is of the same rules, and it goes on.
    pub fn can_play(&self, game: &AnyGame) -> bool {
        game.rules() == self.encoding.rules()
            && game.outcome().is_none()
            && game.claimable_draw().is_none()
    }

    /// A batch of copies of these games, with their starts. There is none if an index is out of range.
    pub fn select(&self, indices: &[usize]) -> Option<Self> {
        fn picked<T: Clone>(all: &[T], indices: &[usize]) -> Option<Vec<T>> {
            indices.iter().map(|&index| all.get(index).cloned()).collect()
        }
        Some(Self {
            starts: picked(&self.starts, indices)?,
            encoding: self.encoding.clone(),
            max_plies: self.max_plies,
            games: picked(&self.games, indices)?,
            statuses: picked(&self.statuses, indices)?,
        })
    }

    /// Puts another game in the place of one, with the start that it goes back to. It does nothing, and
    /// says so, unless there is such a place and the batch [can play](Self::can_play) both.
    #[must_use]
    pub fn replace(&mut self, index: usize, start: AnyGame, game: AnyGame) -> bool {
        let fits = index < self.games.len() && self.can_play(&start) && self.can_play(&game);
        if fits {
            (self.starts[index], self.games[index], self.statuses[index]) =
                (Arc::new(start), game, Status::Playing);
        }
        fits
    }

    /// The start that one game goes back to.
    pub fn start(&self, index: usize) -> Option<&AnyGame> {
        self.starts.get(index).map(Arc::as_ref)
    }

    /// The encoding of its rules.
    pub fn encoding(&self) -> &AnyEncoding {
        &self.encoding
    }

    /// The games as they stand.
    pub fn games(&self) -> &[AnyGame] {
        &self.games
    }

    /// Where each stands.
    pub fn statuses(&self) -> &[Status] {
        &self.statuses
    }

    /// Plays one action in each game, and says where each then stands.
    ///
    /// # Errors
    ///
    /// If any of them is not legal. No game is then changed.
    pub fn step(&mut self, actions: &[Action]) -> Result<&[Status], StepError> {
        if actions.len() != self.games.len() {
            return Err(StepError::Count { games: self.games.len(), actions: actions.len() });
        }
        let legal = |(index, (game, &action)): (usize, (&AnyGame, _))| {
            let mv = self.encoding.legal(&game.position(), action);
            let mv = mv.filter(|_| self.statuses[index] == Status::Playing);
            mv.ok_or_else(|| StepError::Illegal { index, action, fen: game.fen() })
        };
        let moves: Vec<_> =
            self.games.iter().zip(actions).enumerate().map(legal).collect::<Result<_, _>>()?;
        let games = self.games.iter_mut().zip(&self.starts).zip(&mut self.statuses);
        for (((game, start), status), mv) in games.zip(moves) {
            game.play_move_on(&mv)
                .unwrap_or_else(|error| unreachable!("the move was checked: {error}"));
            if game.claimable_draw().is_some() {
                _ = game.claim_draw();
            }
            *status = match game.outcome() {
                Some(outcome) => Status::Ended(outcome),
                None if game.plies().saturating_sub(start.plies()) >= self.max_plies => {
                    Status::Truncated
                }
                None => Status::Playing,
            };
        }
        Ok(&self.statuses)
    }

    /// Puts every game back to its start.
    pub fn restart(&mut self) {
        (0..self.games.len()).for_each(|index| self.restart_game(index));
    }

    /// Puts each game that is no longer being played back to its start.
    pub fn restart_finished(&mut self) {
        for index in 0..self.games.len() {
            if self.statuses[index] != Status::Playing {
                self.restart_game(index);
            }
        }
    }

    /// Puts one game back to its start, if there is such a game.
    pub fn restart_game(&mut self, index: usize) {
        if let Some(start) = self.starts.get(index) {
            (self.games[index], self.statuses[index]) = (AnyGame::clone(start), Status::Playing);
        }
    }
}
