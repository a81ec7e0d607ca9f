//! Learning in generations: each network plays the games that the next one learns from.

use std::path::Path;
use std::time::{Duration, Instant};

use any_game::board_core::{RuleSet, Variant};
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
const GENERATION: (u64, u64) = (200_000, 16_000_000);
/// The least in a game in series, whose positions take far longer to play.
const SERIES_GENERATION: u64 = 25_000;
/// A fit has at most so many of the run's own positions, the latest.
const WINDOW: u64 = 80_000_000;
/// With fewer positions than this, a network does better to correct the handcrafted evaluation. To
/// replace one that was given, it also needs this share of what that has learnt from.
const STANDS_ALONE_FROM: u64 = 2_000_000;
const REPLACING_PERCENT: u64 = 25;
/// The passes over the positions for a network that goes on from the last, and is not the run's last.
const FURTHER_EPOCHS: u32 = 3;
/// What an epoch is expected to take for each position, until one has been timed.
const FIRST_EPOCH_TIME: Duration = Duration::from_micros(1);

/// One run of `train`.
pub(super) struct Course<'a, V: Variant> {
    pub(super) args: &'a Args,
    pub(super) self_play: SelfPlay<V>,
    pub(super) is_in_series: bool,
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
        let mut epoch_time = FIRST_EPOCH_TIME;
        loop {
            self.state.write(self.checkpoint)?;
            let (games, is_last) = self.play(epoch_time)?;
            let (dataset, learnt) =
                (self.dataset(&self.own[..games]), positions(&self.own[..games]));
            let mut trainer = self.trainer(&dataset, is_last)?;
            let (started, epochs) = (Instant::now(), trainer.epochs_left());
            self.fit(&mut trainer, dataset.len())?;
            if is_last {
                self.players.bar.finish_and_clear();
                return finish(&dataset, &trainer);
            }
            if epochs > 0 {
                epoch_time = started.elapsed().div_f64(self.fitted(learnt) as f64) / epochs;
            }
            self.state = Checkpoint { learnt, network: Some(trainer.network()), fit: Vec::new() };
        }
    }

    /// The network that plays the next generation's games, and that its fit goes on from.
    fn latest(&self) -> Option<&Network<V>> {
        self.state.network.as_ref().or(self.self_play.network())
    }

    /// The positions that the network which the run began with has learnt from.
    fn inherited(&self) -> u64 {
        self.self_play.network().map_or(0, |network| network.weights().positions)
    }

    /// Plays whatever the file lacks of the next generation. It returns the number of games up to
    /// that generation's end, and whether it is the last.
    fn play(&mut self, epoch_time: Duration) -> Result<(usize, bool)> {
        let before = self.state.learnt.saturating_add(self.inherited());
        let least = if self.is_in_series { SERIES_GENERATION } else { GENERATION.0 };
        let size = (before.saturating_mul(GROWTH_PERCENT) / 100).clamp(least, GENERATION.1);
        let self_play =
            self.state.network.iter().cloned().fold(self.self_play.clone(), SelfPlay::with_network);
        let given = positions(&self.given);
        let Some(file) = &mut self.file else { return Ok((0, true)) };

        let budget = self.args.play.positions();
        // A generation takes in the rest of the budget, if that is too little for another.
        let end =
            Some(self.state.learnt + size).filter(|end| end + size / 2 < budget).unwrap_or(budget);
        let epochs = f64::from(self.args.epochs.unwrap_or(Trainer::<V>::DEFAULT_EPOCHS));
        let reserve = |own| epoch_time.mul_f64(epochs * (given + WINDOW.min(own)) as f64);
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
        positions(&self.given) + WINDOW.min(own)
    }

    fn dataset(&self, own: &[ScoredGame<V>]) -> Dataset<V> {
        let (total, mut skipped) = (positions(own), 0);
        let is_old = |games: &&[ScoredGame<V>]| {
            skipped += positions(games);
            skipped + WINDOW <= total
        };
        // Games are dropped in such numbers that those that were held out stay so.
        let old = HELD_OUT_EVERY * own.chunks(HELD_OUT_EVERY).take_while(is_old).count();
        let needed = STANDS_ALONE_FROM.max(self.inherited() / 100 * REPLACING_PERCENT);
        // The rule sets of a family share the games, so each has too few. So has a game in series.
        let is_shared = self.args.play.family && V::Rules::NAMES.len() > 1;
        let stands_alone = (self.fitted(total) >= needed && !is_shared && !self.is_in_series)
            || self.latest().is_some_and(|network| network.base() == Base::None);
        let mut dataset = Dataset::new(match stands_alone {
            _ if self.args.derived => Base::Derived,
            true => Base::None,
            false => Base::Handcrafted,
        });
        self.given.iter().chain(own.iter().skip(old)).for_each(|game| dataset.add(game));
        dataset
    }

    /// The trainer of a generation, as far as the checkpoint has got.
    fn trainer<'d>(&self, dataset: &'d Dataset<V>, is_last: bool) -> Result<Trainer<'d, V>> {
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
            let epochs = if is_last { trainer.epochs_left() } else { FURTHER_EPOCHS };
            trainer = trainer.starting_from(latest).with_epochs(epochs);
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
        Ok(trainer)
    }

    fn fit(&mut self, trainer: &mut Trainer<'_, V>, positions: usize) -> Result<()> {
        self.players.bar.set_message(format!("learning from {positions} positions"));
        while trainer.epochs_left() > 0 {
            trainer.run_epoch();
            self.state.fit = trainer.checkpoint();
            self.state.write(self.checkpoint)?;
        }
        Ok(())
    }
}

pub(super) fn positions<V: Variant>(games: &[ScoredGame<V>]) -> u64 {
    games.iter().map(|game| game.plies().len() as u64).sum()
}
