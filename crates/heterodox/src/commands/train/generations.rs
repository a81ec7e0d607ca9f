//! Learning in generations: each network plays the games that the next one learns from.

use std::path::Path;
use std::time::{Duration, Instant};

use any_game::board_core::Variant;
use any_game::engine::training::{Dataset, HELD_OUT_EVERY, ScoredGame, SelfPlay, Trainer};
use any_game::engine::{Base, Network};
use anyhow::Result;

use super::Args;
use super::checkpoint::Checkpoint;
use super::game_file::GameFile;
use super::self_play::Players;
use crate::output;

/// A generation adds this share of the positions before it, within these bounds.
const GROWTH_PERCENT: u64 = 50;
const GENERATION: (u64, u64) = (200_000, 12_000_000);
/// A fit has this share of the run's own positions, the latest, within these bounds.
const WINDOW_PERCENT: u64 = 75;
const WINDOW: (u64, u64) = (2_000_000, 36_000_000);
/// With fewer positions than this, a network does better to correct the handcrafted evaluation.
const STANDS_ALONE_FROM: u64 = 2_000_000;
/// The passes over the positions for a network that goes on from the last.
const FURTHER_EPOCHS: u32 = 3;
/// What a fit is expected to take for each position, until one has been timed.
const FIRST_FIT_TIME: Duration = Duration::from_micros(10);

/// One run of `train`.
pub(super) struct Course<'a, V: Variant> {
    pub(super) args: &'a Args,
    pub(super) self_play: SelfPlay<V>,
    pub(super) players: Players,
    /// The games of `--games`, which every fit has.
    pub(super) given: Vec<ScoredGame<V>>,
    /// The run's own games, and their file.
    pub(super) own: Vec<ScoredGame<V>>,
    pub(super) file: Option<GameFile<'a>>,
    pub(super) state: Checkpoint<V>,
    pub(super) checkpoint: &'a Path,
}

impl<V: Variant> Course<'_, V> {
    /// Runs generations until the budget is spent, and gives `finish` the last one's trainer.
    pub(super) fn run<T>(
        mut self,
        finish: impl FnOnce(&Dataset<V>, &Trainer<'_, V>) -> Result<T>,
    ) -> Result<T> {
        let mut fit_time = FIRST_FIT_TIME;
        loop {
            self.state.write(self.checkpoint)?;
            let (games, is_last) = self.play(fit_time)?;
            let (started, learnt) = (Instant::now(), positions(&self.own[..games]));
            let dataset = self.dataset(&self.own[..games]);
            let trainer = self.fit(&dataset)?;
            if is_last {
                self.players.bar.finish_and_clear();
                return finish(&dataset, &trainer);
            }
            fit_time = started.elapsed().div_f64(self.fitted(learnt) as f64);
            self.state = Checkpoint { learnt, network: Some(trainer.network()), fit: Vec::new() };
        }
    }

    /// The network that plays the next generation's games, and that its fit goes on from.
    fn latest(&self) -> Option<&Network<V>> {
        self.state.network.as_ref().or(self.self_play.network())
    }

    /// Plays whatever the file lacks of the next generation. It returns the number of games up to
    /// that generation's end, and whether it is the last.
    fn play(&mut self, fit_time: Duration) -> Result<(usize, bool)> {
        let before =
            self.state.learnt + self.self_play.network().map_or(0, |it| it.weights().positions);
        let size = (before.saturating_mul(GROWTH_PERCENT) / 100).clamp(GENERATION.0, GENERATION.1);
        let self_play =
            self.state.network.iter().cloned().fold(self.self_play.clone(), SelfPlay::with_network);
        let given = positions(&self.given);
        let Some(file) = &mut self.file else { return Ok((0, true)) };

        let budget = self.args.play.positions();
        // A generation takes in the rest of the budget, if that is too little for another.
        let end =
            Some(self.state.learnt + size).filter(|end| end + size / 2 < budget).unwrap_or(budget);
        let reserve = |own| fit_time.mul_f64((given + window(own)) as f64);
        let has_time =
            self.players.fill(file, &self_play, end, reserve, |game| self.own.push(game))?;
        if !has_time || end == budget {
            return Ok((self.own.len(), true));
        }
        let mut total = 0;
        let is_begun = |game: &&ScoredGame<V>| {
            total += game.plies().len() as u64;
            total - (game.plies().len() as u64) < end
        };
        Ok((self.own.iter().take_while(is_begun).count(), false))
    }

    /// The positions of a fit, once the run has so many of its `own`.
    fn fitted(&self, own: u64) -> u64 {
        positions(&self.given) + window(own)
    }

    fn dataset(&self, own: &[ScoredGame<V>]) -> Dataset<V> {
        let (total, mut skipped) = (positions(own), 0);
        let is_old = |games: &&[ScoredGame<V>]| {
            skipped += positions(games);
            skipped + window(total) <= total
        };
        // Games are dropped in such numbers that those that were held out stay so.
        let old = HELD_OUT_EVERY * own.chunks(HELD_OUT_EVERY).take_while(is_old).count();
        let stands_alone = self.fitted(total) >= STANDS_ALONE_FROM
            || self.latest().is_some_and(|network| network.base() == Base::None);
        let mut dataset = Dataset::new(match stands_alone {
            _ if self.args.derived => Base::Derived,
            true => Base::None,
            false => Base::Handcrafted,
        });
        self.given.iter().chain(own.iter().skip(old)).for_each(|game| dataset.add(game));
        dataset
    }

    fn fit<'d>(&mut self, dataset: &'d Dataset<V>) -> Result<Trainer<'d, V>> {
        let args = self.args;
        let trainer =
            Trainer::new(dataset)?.with_seed(args.play.seed.wrapping_add(self.state.learnt));
        let trainer = args.result_percent.into_iter().fold(trainer, Trainer::with_result_percent);
        let mut trainer = args.width.into_iter().fold(trainer, Trainer::with_width);
        // A network that is too narrow for so many positions gives way to a new one.
        let is_wide_enough = |it: &&Network<V>| {
            args.width.map_or(it.width() >= trainer.width(), |width| it.width() == width)
        };
        if let Some(latest) =
            self.latest().filter(is_wide_enough).filter(|it| trainer.can_start_from(it))
        {
            trainer = trainer.starting_from(latest).with_epochs(FURTHER_EPOCHS);
        }
        let trainer = args.epochs.into_iter().fold(trainer, Trainer::with_epochs);
        let mut trainer = trainer.with_threads(self.players.threads());

        if !self.state.fit.is_empty() {
            self.players.bar.suspend(|| match trainer.resume(&self.state.fit) {
                Ok(()) => output::note(format_args!(
                    "resuming with {} epochs left",
                    trainer.epochs_left()
                )),
                Err(error) => output::note(format_args!("learning afresh: {error}")),
            });
        }
        while trainer.epochs_left() > 0 {
            self.players.bar.set_message(format!("learning from {} positions", dataset.len()));
            trainer.run_epoch();
            self.state.fit = trainer.checkpoint();
            self.state.write(self.checkpoint)?;
        }
        Ok(trainer)
    }
}

pub(super) fn positions<V: Variant>(games: &[ScoredGame<V>]) -> u64 {
    games.iter().map(|game| game.plies().len() as u64).sum()
}

/// How many of the run's `own` positions a fit has.
fn window(own: u64) -> u64 {
    (own * WINDOW_PERCENT / 100).clamp(WINDOW.0, WINDOW.1).min(own)
}
