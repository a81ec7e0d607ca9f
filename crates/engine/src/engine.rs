//! The one way in to every game's search.

use board_core::{Game, Outcome, Variant};

use crate::alpha_beta;
use crate::budget::Budget;
use crate::random::Seed;
use crate::{Analysis, Level, Limits};

/// A game that the [`Engine`] plays: the `Position` of `progressive`, `relay` or `oz_septimal`.
pub trait Searchable: Variant + Search {}

/// Seals [`Searchable`]. Its implementations are not generic, so each search is compiled once, in
/// this crate and at this crate's optimisation level.
pub trait Search: Variant {
    /// Searches a position that has a legal move.
    fn search(task: Task<'_, Self>) -> Analysis<Self>;
}

/// All that one search is given.
#[allow(missing_debug_implementations, reason = "no user can name it")]
pub struct Task<'a, V: Variant> {
    pub(crate) game: &'a Game<V>,
    pub(crate) level: Level,
    /// Centipawns by which a choice may be overrated at random, on top of the level's own errors.
    pub(crate) variety: u32,
    /// Made from the engine's seed and the position.
    pub(crate) seed: Seed,
    pub(crate) budget: Budget,
    /// The most that the search's tables may take, in bytes.
    pub(crate) memory: usize,
    pub(crate) alpha_beta: &'a mut Option<alpha_beta::Memory>,
    pub(crate) report: &'a mut dyn FnMut(&Analysis<V>),
}

/// There is nothing to search, since the side to move has no legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over: {0}")]
pub struct NoMove(Outcome);

impl NoMove {
    /// How the game has ended.
    pub fn outcome(self) -> Outcome {
        self.0
    }
}

/// A player of all three games. It searches on the calling thread.
///
/// It remembers what it has searched, which helps with the next move of a game. Given the same
/// settings and calls since it was made or [cleared](Self::clear), and no limit on time, it gives
/// the same answers.
#[derive(Debug)]
pub struct Engine {
    level: Level,
    seed: u64,
    variety: u16,
    memory: usize,
    alpha_beta: Option<alpha_beta::Memory>,
}

impl Engine {
    /// The memory that an engine's tables may take unless told otherwise, in MiB.
    pub const DEFAULT_MEMORY: usize = 32;
    /// The most that can be asked for, in MiB.
    pub const MAX_MEMORY: usize = 1024;

    /// An engine at full strength, with seed 0. It takes its memory when it first searches.
    pub fn new() -> Self {
        let memory = Self::DEFAULT_MEMORY;
        Self { level: Level::MAX, seed: 0, variety: 0, memory, alpha_beta: None }
    }

    /// Plays at this level.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Draws its chance, such as the lower levels' mistakes, from this seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Lets the seed choose among moves that are within this many centipawns of the best, so that
    /// games differ even at full strength. More than 1,000 counts as 1,000.
    #[must_use]
    pub fn with_variety(self, centipawns: u16) -> Self {
        Self { variety: centipawns.min(1000), ..self }
    }

    /// Keeps its tables within this many MiB: at least 1, and at most [`Self::MAX_MEMORY`].
    #[must_use]
    pub fn with_memory(self, mebibytes: usize) -> Self {
        Self { memory: mebibytes.clamp(1, Self::MAX_MEMORY), alpha_beta: None, ..self }
    }

    /// The level that it plays at.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The most that one search's tables may take.
    pub(crate) fn table_bytes(&self) -> usize {
        self.memory << 20
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        self.alpha_beta = None;
    }

    /// Finds what to play in the game's current position. Its history counts for repetition.
    ///
    /// # Errors
    ///
    /// If there is no legal move. A game that has ended in any other way is still searched.
    pub fn analyse<V: Searchable>(
        &mut self,
        game: &Game<V>,
        limits: &Limits,
    ) -> Result<Analysis<V>, NoMove> {
        self.analyse_reporting(game, limits, |_| {})
    }

    /// As [`analyse`](Self::analyse), and calls `report` each time that it has looked deeper.
    ///
    /// # Errors
    ///
    /// If there is no legal move.
    pub fn analyse_reporting<V: Searchable>(
        &mut self,
        game: &Game<V>,
        limits: &Limits,
        mut report: impl FnMut(&Analysis<V>),
    ) -> Result<Analysis<V>, NoMove> {
        let position = game.position();
        if let Some(outcome) = position.outcome().filter(|_| !position.has_moves()) {
            return Err(NoMove(outcome));
        }
        Ok(V::search(Task {
            game,
            level: self.level,
            variety: self.variety.into(),
            seed: Seed::new(self.seed).for_text(&position.fen()),
            budget: Budget::new(limits),
            memory: self.table_bytes(),
            alpha_beta: &mut self.alpha_beta,
            report: &mut report,
        }))
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
