//! The engine's part in a game: its moves, its hints and its view of a draw.

use std::sync::{Arc, Mutex, PoisonError};

use any_game::engine::{Engine, Level, Limits, Stop};
use any_game::{AnyAnalysis, AnyGame, Color};
use anyhow::{Context, Result};

use super::scorebook::Seats;

pub(super) struct Opponent {
    /// The player that the engine is, unless two people play.
    pub player: Option<Color>,
    engine: Engine,
    /// At full strength, whatever the level.
    adviser: Engine,
    limits: Limits,
    /// The flag of the latest search.
    stop: Arc<Mutex<Stop>>,
}

impl Opponent {
    pub(super) fn new(adviser: Engine, seats: Seats, seed: u64, limits: Limits) -> Self {
        let player = Color::ALL.into_iter().find(|&player| seats[player].is_some());
        let level = player.and_then(|player| seats[player]).unwrap_or_default();
        let engine = adviser.clone().with_level(level).with_seed(seed);
        Self { player, engine, adviser, limits, stop: Arc::default() }
    }

    pub(super) fn level(&self) -> Level {
        self.engine.level()
    }

    /// Makes Ctrl-C end a search, and not the process with its game.
    pub(super) fn hurry_on_interrupt(&self) -> Result<()> {
        let stop = Arc::clone(&self.stop);
        let hurry = move || stop.lock().unwrap_or_else(PoisonError::into_inner).raise();
        ctrlc::set_handler(hurry).context("cannot take Ctrl-C")
    }

    pub(super) fn choose(&mut self, game: &AnyGame) -> Result<AnyAnalysis> {
        let limits = self.fresh_limits();
        Ok(game.analyse(&mut self.engine, &limits)?)
    }

    pub(super) fn advise(&mut self, game: &AnyGame) -> Result<AnyAnalysis> {
        let limits = self.fresh_limits();
        Ok(game.analyse(&mut self.adviser, &limits)?)
    }

    /// Whether it takes a draw that the player to move offers.
    pub(super) fn accepts_draw(&mut self, game: &AnyGame) -> Result<bool> {
        Ok(self.advise(game)?.accepts_draw(game))
    }

    fn fresh_limits(&self) -> Limits {
        let mut stop = self.stop.lock().unwrap_or_else(PoisonError::into_inner);
        *stop = Stop::new();
        self.limits.clone().with_stop(stop.clone())
    }
}
