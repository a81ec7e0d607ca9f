//! The one way in to every game's search.

use std::any::Any;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use board_core::{Draw, Game, Outcome, Variant};
use search::alpha_beta::Tables;
use search::network::Network;
use search::{Analysis, Evaluator, Limits, NewEvaluator, OnProgress, Request, Seed, cloning};

use crate::knowledge::Knowledge;
use crate::task::Task;
use crate::{Level, games};

/// There is nothing to search, since the side to move has no legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over: {0}")]
pub struct NoMove(pub(crate) Outcome);

impl NoMove {
    /// How the game has ended.
    pub fn outcome(self) -> Outcome {
        self.0
    }
}

/// The system would not give the memory for an engine's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for a table of {0} MiB")]
pub struct OutOfMemory(usize);

/// What an engine is told, besides how to evaluate.
#[derive(Clone, Copy, Debug)]
struct Settings {
    level: Level,
    seed: u64,
    /// Centipawns by which a choice may be overrated at random, on top of the level's own errors.
    variety: u16,
    mebibytes: usize,
    threads: usize,
    lines: usize,
    /// Whether it may overlook a mate in reply, as the lower levels do, in order to see further.
    is_hasty: bool,
}

/// A player of any game. It searches on the calling thread, unless it is given more.
///
/// It remembers what it has searched, which helps with the next move of a game. Given the same
/// settings and calls since it was made or [cleared](Self::clear), one thread and no limit on time,
/// it gives the same answers. A clone has the same settings, and remembers no search.
#[derive(Debug)]
pub struct Engine {
    settings: Settings,
    /// An [`Override`], for one game.
    evaluation: OfSomeGame,
    /// The [`Knowledge`] of the rules last searched.
    knowledge: OfSomeGame,
    tables: Option<Tables>,
}

/// Turns what the engine knows of a game into the evaluator that it is to use instead.
type Override<V> = Box<dyn Fn(&Knowledge<V>) -> NewEvaluator<V> + Send + Sync>;

impl Engine {
    /// The memory that an engine's tables may take unless told otherwise, in MiB.
    pub const DEFAULT_MEMORY: usize = 32;
    /// The most that can be asked for, in MiB.
    pub const MAX_MEMORY: usize = 1024;
    /// The most threads that can be asked for.
    pub const MAX_THREADS: usize = 256;
    /// The most lines that can be asked for.
    pub const MAX_LINES: usize = 256;

    /// An engine at full strength, with seed 0. It takes its memory when it first searches.
    pub fn new() -> Self {
        let mebibytes = Self::DEFAULT_MEMORY;
        let settings = Settings {
            level: Level::MAX,
            seed: 0,
            variety: 0,
            mebibytes,
            threads: 1,
            lines: 1,
            is_hasty: false,
        };
        Self { settings, evaluation: OfSomeGame::NONE, knowledge: OfSomeGame::NONE, tables: None }
    }

    /// Plays at this level.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { settings: Settings { level, ..self.settings }, ..self }
    }

    /// Draws its chance, such as the lower levels' mistakes, from this seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { settings: Settings { seed, ..self.settings }, ..self }
    }

    /// Lets the seed choose among moves that are within this many centipawns of the best, so that
    /// games differ even at full strength. More than 1,000 counts as 1,000.
    #[must_use]
    pub fn with_variety(self, centipawns: u16) -> Self {
        Self { settings: Settings { variety: centipawns.min(1000), ..self.settings }, ..self }
    }

    /// Keeps its tables within this many MiB: at least 1, and at most [`Self::MAX_MEMORY`].
    ///
    /// A search that cannot have so much makes do with less. To learn of that, [`reserve`](Self::reserve) it.
    #[must_use]
    pub fn with_memory(self, mebibytes: usize) -> Self {
        let mebibytes = mebibytes.clamp(1, Self::MAX_MEMORY);
        Self { settings: Settings { mebibytes, ..self.settings }, tables: None, ..self }
    }

    /// Searches on this many threads, from 1 to [`Self::MAX_THREADS`], each with 0.3 MiB of its own.
    ///
    /// With more than one, a search cannot be repeated. The lower levels use one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            settings: Settings { threads: threads.clamp(1, Self::MAX_THREADS), ..self.settings },
            ..self
        }
    }

    /// Finds this many [lines](Analysis::lines), from 1 to [`Self::MAX_LINES`]: those of the best
    /// moves, or in a series game of the best series that end in different positions.
    ///
    /// ```
    /// use engine::{Engine, Limits};
    ///
    /// let (game, limits) = (relay::Game::default(), Limits::NONE.with_depth(3));
    /// let analysis = Engine::new().with_lines(3).analyse(&game, &limits)?;
    /// let [first, second, third] = analysis.lines() else { panic!() };
    /// assert!(first.score() >= second.score() && second.best() != third.best());
    /// # Ok::<(), engine::NoMove>(())
    /// ```
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Self {
        Self {
            settings: Settings { lines: lines.clamp(1, Self::MAX_LINES), ..self.settings },
            ..self
        }
    }

    /// Judges the positions of the game `V` by this evaluator, in the place of any that it was given
    /// before. Other games are judged as ever. In a game in series it is asked within a series too.
    ///
    /// Each thread of each search works on a clone of it.
    #[must_use]
    pub fn with_evaluator<V: Variant>(
        self,
        evaluator: impl Evaluator<V> + Clone + Send + Sync + 'static,
    ) -> Self {
        let evaluator = cloning(evaluator);
        self.with_override(move |_| evaluator.clone())
    }

    /// Judges the positions of the game `V` by this network, in the place of any
    /// [evaluator](Self::with_evaluator) that it was given before. Rules that it
    /// [cannot judge](Network::judges) are judged as ever.
    #[must_use]
    pub fn with_network<V: Variant>(self, network: Network<V>) -> Self {
        self.with_override(move |knowledge| match network.judges(&knowledge.rules) {
            true => knowledge.by_network(&network),
            false => knowledge.evaluator.clone(),
        })
    }

    /// Spends no nodes on ruling out a mate in reply. Self-play has too few for that.
    pub(crate) fn hasty(self) -> Self {
        Self { settings: Settings { is_hasty: true, ..self.settings }, ..self }
    }

    /// Judges the game `V` without the network that the engine comes with.
    pub(crate) fn without_network<V: Variant>(self) -> Self {
        self.with_override(|knowledge: &Knowledge<V>| knowledge.unaided.clone())
    }

    fn with_override<V: Variant>(
        self,
        evaluator: impl Fn(&Knowledge<V>) -> NewEvaluator<V> + Send + Sync + 'static,
    ) -> Self {
        let evaluation = OfSomeGame::new(Box::new(evaluator) as Override<V>);
        Self { evaluation, knowledge: OfSomeGame::NONE, tables: None, ..self }
    }

    /// The level that it plays at.
    pub fn level(&self) -> Level {
        self.settings.level
    }

    /// The most that one search's tables may take.
    pub(crate) fn table_bytes(&self) -> usize {
        self.settings.mebibytes << 20
    }

    /// Takes the memory for its tables now, and keeps it until it is [cleared](Self::clear).
    ///
    /// # Errors
    ///
    /// If the system will not give so much.
    pub fn reserve(&mut self) -> Result<(), OutOfMemory> {
        if self.tables.is_none() {
            self.tables =
                Some(Tables::new(self.table_bytes()).ok_or(OutOfMemory(self.settings.mebibytes))?);
        }
        Ok(())
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        self.tables = None;
    }

    /// Finds what to play in the game's current position. Its history counts for repetition.
    ///
    /// # Errors
    ///
    /// If there is no legal move. A game that has ended in any other way is still searched.
    pub fn analyse<V: Variant>(
        &mut self,
        game: &Game<V>,
        limits: &Limits,
    ) -> Result<Analysis<V>, NoMove> {
        self.search(game, limits, &mut |_| {})
    }

    /// As [`analyse`](Self::analyse), and calls `report` each time that it has looked deeper.
    ///
    /// # Errors
    ///
    /// If there is no legal move.
    pub fn analyse_reporting<V: Variant>(
        &mut self,
        game: &Game<V>,
        limits: &Limits,
        mut report: impl FnMut(&Analysis<V>),
    ) -> Result<Analysis<V>, NoMove> {
        self.search(game, limits, &mut |progress| report(&progress()))
    }

    fn search<V: Variant>(
        &mut self,
        game: &Game<V>,
        limits: &Limits,
        report: OnProgress<'_, V>,
    ) -> Result<Analysis<V>, NoMove> {
        let position = game.position();
        if !position.has_moves() {
            return Err(NoMove(position.outcome().unwrap_or(Outcome::Draw(Draw::Stalemate))));
        }
        let Settings { level, seed, variety, threads, lines, is_hasty, .. } = self.settings;
        let guards_reply = level == Level::MAX && !is_hasty;
        let seed = Seed::new(seed).for_text(&position.fen());
        let request = Request { seed, threads, lines, ..Request::new(game, limits, report) };
        let (knowledge, table_bytes) = (self.knowledge::<V>(position.rules()), self.table_bytes());
        let task =
            Task { request, level, variety, guards_reply, table_bytes, tables: &mut self.tables };
        Ok((knowledge.search)(&knowledge, task))
    }

    /// Learns the position's game now, so that its clones need not.
    pub(crate) fn prepared_for<V: Variant>(mut self, position: &V) -> Self {
        self.knowledge::<V>(position.rules());
        self
    }

    /// How it plays under these rules. It keeps the answer.
    pub(crate) fn knowledge<V: Variant>(&mut self, rules: V::Rules) -> Arc<Knowledge<V>> {
        if let Some(known) =
            self.knowledge.get::<Knowledge<V>>().filter(|known| known.rules == rules)
        {
            return known;
        }
        let mut knowledge = games::knowledge::<V>(rules);
        if let Some(evaluation) = self.evaluation.get::<Override<V>>() {
            let evaluator = evaluation(&knowledge);
            knowledge = knowledge.with_evaluator(evaluator);
        }
        let knowledge = Arc::new(knowledge);
        self.knowledge = OfSomeGame(Some(AssertUnwindSafe(knowledge.clone())));
        knowledge
    }
}

impl Clone for Engine {
    fn clone(&self) -> Self {
        let (evaluation, knowledge) = (self.evaluation.clone(), self.knowledge.clone());
        Self { settings: self.settings, evaluation, knowledge, tables: None }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// A value whose type depends on the game, which an engine's own type does not. It is never
/// changed, so no panic can leave it half done.
struct OfSomeGame(Option<AssertUnwindSafe<Arc<dyn Any + Send + Sync>>>);

impl OfSomeGame {
    const NONE: Self = Self(None);

    fn new(value: impl Any + Send + Sync) -> Self {
        Self(Some(AssertUnwindSafe(Arc::new(value))))
    }

    fn get<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        Arc::clone(self.0.as_ref()?).downcast().ok()
    }
}

impl Clone for OfSomeGame {
    fn clone(&self) -> Self {
        Self(self.0.as_ref().map(|value| AssertUnwindSafe(Arc::clone(value))))
    }
}

impl fmt::Debug for OfSomeGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Some(..)" } else { "None" })
    }
}
