//! Fitting a network to a dataset, an epoch at a time.

use std::collections::HashMap;
use std::fmt;

use board_core::Variant;
use search::Seed;
use search::network::{LANES, MAX_WIDTH, Weights};

use super::dataset::{Dataset, Sample, WHOLE_SHARE};
use super::label::{fitted_scale, quiet_positions, sigmoid};
use super::layout::Layout;
use super::model::{Example, Parameters};
use super::optimiser::{Optimiser, Step};
use crate::{Network, games};

/// A batch has this fraction of the positions, within these bounds, so a small set gets steps enough.
const MIN_BATCHES: usize = 256;
const BATCH_SIZES: (usize, usize) = (256, 4096);
/// The learning rate falls in a straight line from this to zero.
const LEARNING_RATE: f32 = 0.003;
/// At the first rate, weight decay takes a factor of e off each weight so many times in an epoch.
/// Without it a network learns its games' results by heart; counted so, it weakens as data grows.
const DECAYS_PER_EPOCH: f32 = 1.5;
/// Unless told otherwise, a network has a neuron for each so many positions.
const POSITIONS_PER_NEURON: usize = 30_000;
const MAX_DEFAULT_WIDTH: usize = 128;

/// What every [checkpoint](Trainer::checkpoint) begins with, of any release.
pub const CHECKPOINT_MAGIC: &str = "heterodox checkpoint ";

/// The games hold too few quiet positions both to learn from and to measure the learning by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there are too few games to learn from: it takes at least 25 with quiet positions")]
#[non_exhaustive]
pub struct TooFewGames;

/// Bytes that are not a whole checkpoint of this data and these settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the checkpoint is of other games or settings, or is damaged")]
#[non_exhaustive]
pub struct OtherCheckpoint;

/// Fits a [`Network`] to a [`Dataset`], on the calling thread.
///
/// The same data and settings give the same network on any machine, however often training is
/// [resumed](Self::resume). Changing a setting starts it afresh.
pub struct Trainer<'d, V: Variant> {
    dataset: &'d Dataset<V>,
    /// The centipawns by which the odds of winning grow by a factor of e, in these games.
    scale: f32,
    layout: Layout,
    settings: Settings,
    epochs_done: u32,
    parameters: Parameters,
    optimiser: Optimiser,
    /// The parameters that have done best on the games that are held out, and their loss there.
    best: (Parameters, f32),
    base_loss: f32,
}

#[derive(Clone, Copy, Debug)]
struct Settings {
    width: usize,
    epochs: u32,
    seed: u64,
    result_percent: u8,
}

impl<'d, V: Variant> Trainer<'d, V> {
    /// The passes over the data unless told otherwise.
    pub const DEFAULT_EPOCHS: u32 = 8;
    /// The share of the game's result in a position's target unless told otherwise.
    pub const DEFAULT_RESULT_PERCENT: u8 = 5;

    /// A trainer with seed 0, of a network whose width suits the size of the data.
    ///
    /// # Errors
    ///
    /// If there are too few games.
    pub fn new(dataset: &'d Dataset<V>) -> Result<Self, TooFewGames> {
        if dataset.training.is_empty() || dataset.validation.is_empty() {
            return Err(TooFewGames);
        }
        let width = (dataset.len() / POSITIONS_PER_NEURON).min(MAX_DEFAULT_WIDTH);
        let (epochs, result_percent) = (Self::DEFAULT_EPOCHS, Self::DEFAULT_RESULT_PERCENT);
        let settings = Settings { width, epochs, seed: 0, result_percent };
        Ok(Self::start(
            dataset,
            fitted_scale(dataset.training.iter().map(|sample| sample.label)),
            settings,
        ))
    }

    /// Gives the network this many neurons for each side, rounded up to a multiple of 32, and at most 512.
    #[must_use]
    pub fn with_width(self, width: usize) -> Self {
        Self::start(self.dataset, self.scale, Settings { width, ..self.settings })
    }

    /// Makes this many passes over the data.
    #[must_use]
    pub fn with_epochs(self, epochs: u32) -> Self {
        Self::start(self.dataset, self.scale, Settings { epochs, ..self.settings })
    }

    /// Draws the first weights, and the order of the positions, from this seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self::start(self.dataset, self.scale, Settings { seed, ..self.settings })
    }

    /// Makes the game's result this share of each position's target, up to 100, and the search's
    /// scores the rest. Results can teach what the search is blind to, but it takes many games.
    #[must_use]
    pub fn with_result_percent(self, percent: u8) -> Self {
        Self::start(
            self.dataset,
            self.scale,
            Settings { result_percent: percent.min(100), ..self.settings },
        )
    }

    fn start(dataset: &'d Dataset<V>, scale: f32, settings: Settings) -> Self {
        let width = settings.width.clamp(LANES, MAX_WIDTH).next_multiple_of(LANES);
        let layout = Layout::new::<V>(dataset.board, dataset.terms.len(), &dataset.occurs);
        let parameters = Parameters::new(width, &layout, &mut Seed::new(settings.seed).stream());
        let (optimiser, best) = (Optimiser::new(&parameters, &layout), (parameters.clone(), 0.0));
        let mut trainer = Self {
            dataset,
            scale,
            layout,
            settings: Settings { width, ..settings },
            epochs_done: 0,
            parameters,
            optimiser,
            best,
            base_loss: 0.0,
        };
        trainer.base_loss = trainer.validation_loss();
        trainer.best.1 = trainer.base_loss;
        trainer
    }

    /// The epochs that are still to be run.
    pub fn epochs_left(&self) -> u32 {
        self.settings.epochs - self.epochs_done
    }

    /// Makes one pass over the data in a new order, unless the last has been made.
    pub fn run_epoch(&mut self) {
        if self.epochs_left() == 0 {
            return;
        }
        let mut samples = self.dataset.training.clone();
        let mut random = Seed::new(self.settings.seed).branch(self.epochs_done.into()).stream();
        for last in (1..samples.len()).rev() {
            samples.swap(last, random.below(last as u32 + 1) as usize);
        }
        let batches =
            samples.chunks((samples.len() / MIN_BATCHES).clamp(BATCH_SIZES.0, BATCH_SIZES.1));
        let [done, all] = [self.epochs_done, self.settings.epochs]
            .map(|epochs| u64::from(epochs) * batches.len() as u64);
        let first_decay = DECAYS_PER_EPOCH / batches.len().max(MIN_BATCHES) as f32;
        let mut gradient = vec![0.0; self.parameters.values.len()];
        for (step, batch) in (done..).zip(batches) {
            let examples = self.examples(batch).zip([false, true].into_iter().cycle());
            let mut examples = examples.map(|(it, is_flipped)| Example { is_flipped, ..it });
            self.parameters.loss(&mut examples, &self.layout, Some(&mut gradient));
            drop(examples);
            let left = (all - step) as f32 / all as f32;
            let step =
                Step { number: step + 1, rate: LEARNING_RATE * left, decay: first_decay * left };
            self.optimiser.step(&mut self.parameters, &mut gradient, &self.layout, step);
        }
        self.epochs_done += 1;
        let loss = self.validation_loss();
        if loss < self.best.1 {
            self.best = (self.parameters.clone(), loss);
        }
    }

    /// Runs the epochs that are left, and gives the [network](Self::network).
    pub fn run(mut self) -> Network<V> {
        (0..self.epochs_left()).for_each(|_| self.run_epoch());
        self.network()
    }

    /// The network as it was after the epoch at which it did best on the games that are held out.
    pub fn network(&self) -> Network<V> {
        let ((hidden, output, output_bias), Dataset { base, terms, .. }) =
            (self.best.0.quantised(), self.dataset);
        Network::new(Weights {
            base: *base,
            terms: terms.clone(),
            width: self.parameters.width,
            hidden,
            output,
            output_bias,
        })
        .unwrap_or_else(|| unreachable!("the parameters were laid out for the game's inputs"))
    }

    /// That network's mean squared error in expected points, on the games that are held out.
    pub fn loss(&self) -> f64 {
        self.best.1.into()
    }

    /// The same error of the evaluation beneath, alone.
    pub fn base_loss(&self) -> f64 {
        self.base_loss.into()
    }

    /// The same error of any network, such as one that this trainer's is to replace.
    pub fn loss_of(&self, network: &Network<V>) -> f64 {
        let result_weight = f32::from(self.settings.result_percent) / 100.0;
        let (mut evaluators, mut sum) = (HashMap::new(), 0.0);
        for (position, label) in self.dataset.held_out.iter().flat_map(quiet_positions) {
            let evaluator = evaluators.entry(position.rules()).or_insert_with_key(|rules| {
                network.over(games::knowledge::<V>(rules.clone()).beneath(network.base()))()
            });
            evaluator.reset(&position);
            let expected = sigmoid(evaluator.evaluate(&position) as f32 / self.scale);
            sum += f64::from(expected - label.target(self.scale, result_weight)).powi(2);
        }
        sum / self.dataset.validation.len() as f64
    }

    /// All that has been learnt so far, for [`resume`](Self::resume) in the same release.
    pub fn checkpoint(&self) -> Vec<u8> {
        let mut bytes = self.header().into_bytes();
        bytes.extend(self.epochs_done.to_le_bytes());
        let Optimiser { mean, square } = &self.optimiser;
        let numbers =
            [&self.parameters.values, mean, square, &self.best.0.values].into_iter().flatten();
        bytes.extend(numbers.chain([&self.best.1]).flat_map(|number| number.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Goes on from a [checkpoint](Self::checkpoint).
    ///
    /// # Errors
    ///
    /// If it is not one of the same data and settings. The trainer is then as it was.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<(), OtherCheckpoint> {
        let whole = checkpoint
            .split_last_chunk()
            .filter(|(bytes, sum)| crc32fast::hash(bytes).to_le_bytes() == **sum);
        let words = whole.and_then(|(bytes, _)| bytes.strip_prefix(self.header().as_bytes()));
        let [epochs_done, numbers @ .., loss] = words.ok_or(OtherCheckpoint)?.as_chunks().0 else {
            return Err(OtherCheckpoint);
        };
        let Optimiser { mean, square } = &mut self.optimiser;
        let places = [&mut self.parameters.values, mean, square, &mut self.best.0.values];
        if numbers.len() != places.iter().map(|place| place.len()).sum::<usize>()
            || u32::from_le_bytes(*epochs_done) > self.settings.epochs
        {
            return Err(OtherCheckpoint);
        }
        places
            .into_iter()
            .flatten()
            .zip(numbers)
            .for_each(|(place, &bytes)| *place = f32::from_le_bytes(bytes));
        (self.epochs_done, self.best.1) =
            (u32::from_le_bytes(*epochs_done), f32::from_le_bytes(*loss));
        Ok(())
    }

    /// All that a checkpoint depends on. The base's loss stands for the base itself.
    fn header(&self) -> String {
        let (data, version) = (self.dataset.checksum.clone().finalize(), env!("CARGO_PKG_VERSION"));
        format!("{CHECKPOINT_MAGIC}{version}\n{data:08x} {} {:?}\n", self.base_loss, self.settings)
    }

    fn validation_loss(&self) -> f32 {
        let samples = &self.dataset.validation;
        (self.parameters.loss(&mut self.examples(samples), &self.layout, None)
            / samples.len() as f64) as f32
    }

    fn examples<'s>(&'s self, samples: &'s [Sample]) -> impl Iterator<Item = Example<'s>> {
        /// The inputs of shuffled samples are far apart, so they are fetched this far ahead.
        const LOOKAHEAD: usize = 4;
        let (dataset, scale) = (self.dataset, self.scale);
        let result_weight = f32::from(self.settings.result_percent) / 100.0;
        samples.iter().enumerate().map(move |(index, sample)| {
            if let Some([first, .., last]) =
                samples.get(index + LOOKAHEAD).map(|next| dataset.inputs_of(next))
            {
                [first, last].into_iter().for_each(board_core::cpu::prefetch);
            }
            Example {
                inputs: dataset.inputs_of(sample),
                is_flipped: false,
                logit: f32::from(sample.base) / scale,
                gain: f32::from(sample.share) / f32::from(WHOLE_SHARE) / scale,
                target: sample.label.target(scale, result_weight),
            }
        })
    }
}

impl<V: Variant> fmt::Debug for Trainer<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Trainer");
        fields
            .field("scale", &self.scale)
            .field("epochs_left", &self.epochs_left())
            .field("loss", &self.loss())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use oz_septimal::{Position, Rules};

    use super::*;
    use crate::training::SelfPlay;
    use crate::{Base, DerivedEvaluator, Evaluator};

    #[test]
    fn a_network_learns_what_the_evaluation_beneath_it_lacks() {
        let self_play = SelfPlay::<Position>::new(Rules::DEFAULT).unwrap().with_nodes(20);
        let mut derived = DerivedEvaluator::new(Rules::DEFAULT);
        let mut dataset = Dataset::new(Base::Derived);
        for mut game in (0..200).map(|number| self_play.play(number)) {
            // By these scores a unit on the Road is worth a Pawn more.
            let mut position = game.start;
            for (mv, score) in &mut game.plies {
                let on_road = |side| (position.occupied_by(side) & position.terrain()).len() as i32;
                let lead = on_road(position.side()) - on_road(!position.side());
                *score = (derived.evaluate(&position) + 100 * lead) as i16;
                position = position.legal(*mv).unwrap().play();
            }
            dataset.add(&game);
        }
        let mut trainer = Trainer::new(&dataset).unwrap().with_result_percent(0);
        (0..trainer.epochs_left()).for_each(|_| trainer.run_epoch());
        assert!(trainer.loss() < trainer.base_loss() / 3.0, "{trainer:?}, {}", trainer.base_loss());
    }

    #[test]
    fn the_network_in_integers_has_the_loss_of_the_one_that_was_trained() {
        let self_play = SelfPlay::<Position>::new(Rules::DEFAULT).unwrap().with_nodes(50);
        let played: Vec<_> = (0..150).map(|number| self_play.play(number)).collect();
        let mut dataset = Dataset::new(Base::Derived);
        played.iter().for_each(|game| dataset.add(game));
        let mut trainer = Trainer::new(&dataset).unwrap().with_width(2 * LANES).with_epochs(3);
        (0..3).for_each(|_| trainer.run_epoch());

        let loss = trainer.loss_of(&trainer.network());
        let gain = trainer.base_loss() - trainer.loss();
        assert!(
            (loss - trainer.loss()).abs() < gain / 10.0,
            "{loss} in {trainer:?}, which gains {gain}"
        );
    }
}
