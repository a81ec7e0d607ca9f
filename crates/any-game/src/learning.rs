//! Games as a reinforcement learner takes them: numbered moves, planes, and many games at a step.
//!
//! ```
//! use any_game::AnyGame;
//! use any_game::learning::{Batch, Status};
//!
//! let start = AnyGame::new("zero-relay".parse()?);
//! let mut batch = Batch::new(start.clone(), 2, 1).expect("the game goes on");
//! let action = batch.encoding().action(start.position().parse_move("Qc2")?).expect("it is this game's");
//! assert_eq!(batch.step(&[action; 2])?, [Status::Truncated; 2]);
//! batch.restart_finished();
//! assert_eq!(batch.games()[1], start);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::any::Any;
use std::borrow::Borrow;
use std::sync::Arc;

pub use board_core::Action;
use board_core::{Color, Encoding, Outcome, Variant};

use crate::{AnyGame, AnyMove, AnyPosition, AnyRules};

/// The [`Encoding`] of any rule set. It knows no move and no position under other rules.
#[derive(Clone, Debug)]
pub struct AnyEncoding {
    rules: AnyRules,
    /// The [`Encoding`] of their game.
    encoding: Arc<dyn Any + Send + Sync>,
}

impl PartialEq for AnyEncoding {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Eq for AnyEncoding {}

impl AnyEncoding {
    /// The version of the numbering and the planes.
    pub const VERSION: u32 = Encoding::<progressive::Position>::VERSION;

    /// The encoding of these rules.
    pub fn new(rules: AnyRules) -> Self {
        with_game!(rules, V, own => Self { rules, encoding: Arc::new(Encoding::<V>::new(own)) })
    }

    fn of<V: Variant>(&self) -> &Encoding<V> {
        self.encoding.downcast_ref().expect("the encoding is of these rules")
    }

    /// The rules that it is of.
    pub fn rules(&self) -> AnyRules {
        self.rules.clone()
    }

    /// The number of actions.
    pub fn actions(&self) -> usize {
        with_game!(self.rules, V, _ => self.of::<V>().actions())
    }

    /// The ranks, files and planes of an observation.
    pub fn shape(&self) -> [usize; 3] {
        with_game!(self.rules, V, rules => {
            let board = V::dimensions_of(&rules);
            [board.height(), board.width(), self.of::<V>().planes()]
        })
    }

    /// What each plane holds.
    pub fn plane_names(&self) -> Vec<String> {
        with_game!(self.rules, V, _ => self.of::<V>().plane_names())
    }

    /// The number of a move.
    pub fn action(&self, mv: impl Borrow<AnyMove>) -> Option<Action> {
        with_game!(self.rules, V, rules => {
            let mv = mv.borrow().downcast::<V>().filter(|mv| mv.position().rules() == rules)?;
            Some(self.of::<V>().action(mv))
        })
    }

    /// The legal move that has this number, if there is one.
    pub fn legal(&self, position: &AnyPosition, action: Action) -> Option<AnyMove> {
        with_game!(self.rules, V, rules => {
            Some(self.of::<V>().legal(under(&rules, position)?, action)?.into())
        })
    }

    /// Writes what the player `viewer` observes of a game.
    pub fn observe(&self, game: &AnyGame, viewer: Color, observation: &mut [u8]) {
        with_game!(self.rules, V, rules => {
            if let Some(game) = game.downcast::<V>().filter(|game| game.position().rules() == rules) {
                self.of::<V>().observe(game, viewer, observation);
            }
        });
    }

    /// Writes 1 for the action of each legal move, and leaves the rest of `mask` as it is.
    pub fn mark_legal(&self, position: &AnyPosition, mask: &mut [i8]) {
        with_game!(self.rules, V, rules => {
            let encoding = self.of::<V>();
            for mv in under::<V>(&rules, position).iter().flat_map(|at| at.legal_moves()) {
                mask.get_mut(encoding.action(mv).0).into_iter().for_each(|flag| *flag = 1);
            }
        });
    }
}

fn under<'p, V: Variant>(rules: &V::Rules, position: &'p AnyPosition) -> Option<&'p V> {
    position.downcast::<V>().filter(|position| position.rules() == *rules)
}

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

/// Games from one start, which each take a move at a step.
#[derive(Clone, Debug)]
pub struct Batch {
    start: AnyGame,
    encoding: AnyEncoding,
    max_plies: usize,
    games: Vec<AnyGame>,
    statuses: Vec<Status>,
}

impl Batch {
    /// So many games, each to be cut off `max_plies` after `start`. There are none if that is over.
    pub fn new(start: AnyGame, games: usize, max_plies: usize) -> Option<Self> {
        (start.outcome().is_none() && start.claimable_draw().is_none()).then(|| Self {
            encoding: AnyEncoding::new(start.rules()),
            max_plies: start.plies().saturating_add(max_plies),
            games: vec![start.clone(); games],
            statuses: vec![Status::Playing; games],
            start,
        })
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
        for ((game, status), mv) in self.games.iter_mut().zip(&mut self.statuses).zip(moves) {
            game.play(mv).unwrap_or_else(|error| unreachable!("the move was checked: {error}"));
            if game.claimable_draw().is_some() {
                _ = game.claim_draw();
            }
            *status = match game.outcome() {
                Some(outcome) => Status::Ended(outcome),
                None if game.plies() >= self.max_plies => Status::Truncated,
                None => Status::Playing,
            };
        }
        Ok(&self.statuses)
    }

    /// Puts every game back to the start.
    pub fn restart(&mut self) {
        self.statuses.fill(Status::Truncated);
        self.restart_finished();
    }

    /// Puts each game that is no longer being played back to the start.
    pub fn restart_finished(&mut self) {
        for (game, status) in self.games.iter_mut().zip(&mut self.statuses) {
            if std::mem::replace(status, Status::Playing) != Status::Playing {
                game.clone_from(&self.start);
            }
        }
    }
}
