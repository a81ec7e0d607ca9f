//! Fitting a network to a dataset, an epoch at a time.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::{fmt, thread};

use board_core::Variant;
use search::Seed;
use search::network::inputs::{self, Input};
use search::network::{LANES, MAX_WIDTH, Weights};

use super::dataset::{Dataset, Sample, WHOLE_SHARE, index_among};
use super::label::{Objective, RESULT_PERCENT, fitted_scale, quiet_positions, sigmoid};
use super::layout::{BUCKETS, Layout};
use super::model::{Model, Numbers};
use super::optimiser::{Optimiser, Step};
use super::weights::{self, quantised};
use crate::{Base, Evaluator, Network, games};

/// A batch has this fraction of the positions, within these bounds, so a small set gets steps enough.
const MIN_BATCHES: usize = 256;
const MIN_BATCH_SIZE: usize = 256;
const MAX_BATCH_SIZE: usize = 8192;
/// A batch is cut into so many parts whatever the threads, so that those do not change its sum.
const SHARDS: usize = 4;
/// The learning rate rises for so many steps, and then falls in a straight line from this to zero.
const WARM_UP_STEPS: f32 = 100.0;
const LEARNING_RATE: f32 = 0.003;
/// At that rate, weight decay takes a factor of e off each weight so many times in a pass over the
/// positions. Without it a network learns its games' results by heart; counted so, it weakens as
/// data grows.
const DECAYS_PER_PASS: f32 = 1.8;
/// Unless told otherwise, a network that stands alone is this wide. One that corrects an evaluation
/// has a neuron for each so many positions, up to a limit.
const STANDALONE_WIDTH: usize = 256;
const POSITIONS_PER_NEURON: usize = 30_000;
const MAX_CORRECTING_WIDTH: usize = 128;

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

/// Fits a [`Network`] to a [`Dataset`], on the calling thread unless it is given more.
///
/// The same data and settings give the same network on any machine, however often training is
/// [resumed](Self::resume). Changing a setting starts it afresh.
pub struct Trainer<'d, V: Variant> {
    dataset: &'d Dataset<V>,
    settings: Settings<V>,
    threads: usize,
    /// Those of the dataset, and then any others of the network that it starts from.
    terms: Vec<String>,
    layout: Layout,
    epochs_done: u32,
    weights: Numbers,
    optimiser: Optimiser,
    /// The weights that have done best on the games that are held out, and their loss there.
    /// Until an epoch does better they are the first, whose loss is worked out when it is needed.
    best: (Numbers, f32),
    first_loss: OnceLock<f32>,
}

#[derive(Clone, Debug)]
struct Settings<V> {
    width: usize,
    epochs: u32,
    seed: u64,
    objective: Objective,
    /// The network that it starts from.
    origin: Option<Network<V>>,
}

impl<'d, V: Variant> Trainer<'d, V> {
    /// The passes over the data unless told otherwise.
    pub const DEFAULT_EPOCHS: u32 = 16;
    /// The share of the game's result in a position's target unless told otherwise.
    pub const DEFAULT_RESULT_PERCENT: u8 = RESULT_PERCENT;

    /// A trainer with seed 0, of a network whose width suits the size of the data.
    ///
    /// # Errors
    ///
    /// If there are too few games.
    pub fn new(dataset: &'d Dataset<V>) -> Result<Self, TooFewGames> {
        if dataset.training.is_empty() || dataset.validation.is_empty() {
            return Err(TooFewGames);
        }
        let width = match dataset.base {
            Base::None => STANDALONE_WIDTH,
            _ => (dataset.len() / POSITIONS_PER_NEURON).min(MAX_CORRECTING_WIDTH),
        };
        let objective =
            Objective::new(fitted_scale(dataset.training.iter().map(|sample| sample.label)));
        let settings =
            Settings { width, epochs: Self::DEFAULT_EPOCHS, seed: 0, objective, origin: None };
        Ok(Self::start(dataset, settings, 1))
    }

    /// Gives the network this many neurons for each side, rounded up to a multiple of 32, and at most 512.
    #[must_use]
    pub fn with_width(self, width: usize) -> Self {
        Self::start(self.dataset, Settings { width, ..self.settings }, self.threads)
    }

    /// Makes this many passes over the data.
    #[must_use]
    pub fn with_epochs(self, epochs: u32) -> Self {
        self.with_settings(|settings| settings.epochs = epochs)
    }

    /// Draws the first weights, and the order of the positions, from this seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        self.with_settings(|settings| settings.seed = seed)
    }

    /// Makes the game's result this share of each position's target, up to 100, and the search's
    /// scores the rest. Results can teach what the search is blind to, but it takes many games.
    #[must_use]
    pub fn with_result_percent(self, percent: u8) -> Self {
        self.with_settings(|it| it.objective.result_weight = f32::from(percent.min(100)) / 100.0)
    }

    /// Goes on from what `network` has learnt, and takes its width, if it [can](Self::can_start_from).
    /// Another width starts it afresh.
    #[must_use]
    pub fn starting_from(self, network: &Network<V>) -> Self {
        if !self.can_start_from(network) {
            return self;
        }
        self.with_settings(|it| (it.width, it.origin) = (network.width(), Some(network.clone())))
    }

    /// Whether a network has the dataset's base, and the shape that this trainer gives one.
    pub fn can_start_from(&self, network: &Network<V>) -> bool {
        let Weights { base, mirrors, width, output, bucket_size, .. } = network.weights();
        (*base, *bucket_size) == (self.dataset.base, self.dataset.bucket_size)
            && *mirrors
            && output.len() == BUCKETS * 2 * width
    }

    /// The neurons that the network has for each side.
    pub fn width(&self) -> usize {
        self.settings.width
    }

    /// Works on this many threads. More than four are of no use, and the network is the same.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, SHARDS), ..self }
    }

    fn with_settings(mut self, change: impl FnOnce(&mut Settings<V>)) -> Self {
        change(&mut self.settings);
        Self::start(self.dataset, self.settings, self.threads)
    }

    fn start(dataset: &'d Dataset<V>, mut settings: Settings<V>, threads: usize) -> Self {
        settings.width = settings.width.clamp(LANES, MAX_WIDTH).next_multiple_of(LANES);
        settings.origin.take_if(|origin| origin.width() != settings.width);
        let (origin, mut terms) =
            (settings.origin.as_ref().map(Network::weights), dataset.terms.clone());

        let its_terms = origin.iter().flat_map(|origin| origin.terms.clone());
        let places: Vec<_> = its_terms.map(|term| index_among(&mut terms, term)).collect();
        let of_terms = inputs::of_terms::<V>();
        let renamed = |input: Input| match input.checked_sub(of_terms.start) {
            Some(offset) if input < of_terms.end => Some(
                of_terms.start + 2 * (*places.get(usize::from(offset / 2))?)? as Input + offset % 2,
            ),
            _ => Some(input),
        };
        let its_inputs =
            origin.iter().flat_map(|origin| &origin.inputs).filter_map(|&it| renamed(it));
        let occurring = dataset.occurring().chain(its_inputs);
        let layout =
            Layout::new::<V>(dataset.board, settings.width, dataset.is_in_series, occurring);
        let mut weights =
            weights::initial(dataset, &layout, &mut Seed::new(settings.seed).stream());
        origin.inspect(|origin| weights::adopt(&mut weights, &layout, origin, renamed));

        let (optimiser, best) = (Optimiser::new(&layout), (weights.clone(), f32::NAN));
        Self {
            dataset,
            settings,
            threads,
            terms,
            layout,
            epochs_done: 0,
            weights,
            optimiser,
            best,
            first_loss: OnceLock::new(),
        }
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
        let best_loss = self.loss() as f32;
        let mut samples = self.dataset.training.clone();
        let mut random = Seed::new(self.settings.seed).branch(self.epochs_done.into()).stream();
        random.shuffle(&mut samples);
        let size = (samples.len() / MIN_BATCHES).clamp(MIN_BATCH_SIZE, MAX_BATCH_SIZE);
        let batches = samples.chunks(size);
        let [done, all] = [self.epochs_done, self.settings.epochs]
            .map(|epochs| u64::from(epochs) * batches.len() as u64);
        // A few positions may not undo what many have taught.
        let rate = LEARNING_RATE * self.dataset.len() as f32 / self.positions() as f32;
        let batches_in_all = (self.positions() as f32 / size as f32).max(MIN_BATCHES as f32);
        let decay = DECAYS_PER_PASS / batches_in_all * rate / LEARNING_RATE;
        let mut gradients = vec![Numbers::zeros(&self.layout); SHARDS];
        for (number, batch) in (done + 1..).zip(batches) {
            self.add_gradients(batch, &mut gradients);
            let share = ((all + 1 - number) as f32 / all as f32).min(number as f32 / WARM_UP_STEPS);
            let step = Step { number, rate: rate * share, decay: decay * share };
            self.optimiser.step(&mut self.weights, &mut gradients, &self.layout, step);
        }
        self.epochs_done += 1;
        let loss = self.validation_loss();
        if loss < best_loss {
            self.best = (self.weights.clone(), loss);
        }
    }

    /// Adds that of each shard of the batch to one of `gradients`.
    fn add_gradients(&self, batch: &[Sample], gradients: &mut [Numbers]) {
        let model = self.model();
        let mut shards: Vec<_> =
            batch.chunks(batch.len().div_ceil(SHARDS)).zip(gradients).collect();
        let work = |shards: &mut [(&[Sample], &mut Numbers)]| {
            shards
                .iter_mut()
                .for_each(|(samples, gradient)| _ = model.loss(samples, Some(gradient)));
        };
        thread::scope(|scope| {
            let mut shares = shards.chunks_mut(SHARDS.div_ceil(self.threads));
            let own = shares.next();
            shares.for_each(|share| _ = scope.spawn(|| work(share)));
            own.map(work);
        });
    }

    /// The positions of this fit, or of a larger one that the network has had before.
    fn positions(&self) -> u64 {
        let before = self.settings.origin.as_ref().map_or(0, |it| it.weights().positions);
        before.max(self.dataset.len() as u64)
    }

    /// Runs the epochs that are left, and gives the [network](Self::network).
    pub fn run(mut self) -> Network<V> {
        (0..self.epochs_left()).for_each(|_| self.run_epoch());
        self.network()
    }

    /// The network as it was after the epoch at which it did best on the games that are held out.
    pub fn network(&self) -> Network<V> {
        let (weights, layout) = (&self.best.0, &self.layout);
        let (inputs, byte) = (0..layout.inputs.len(), |weight| weight as i8);
        let hidden_rows = inputs.clone().flat_map(|input| layout.hidden_rows(input));
        Network::new(Weights {
            base: self.dataset.base,
            terms: self.terms.clone(),
            positions: self.positions(),
            mirrors: true,
            width: self.settings.width,
            inputs: layout.inputs.clone(),
            hidden: quantised(weights, &layout.hidden, hidden_rows).map(byte).collect(),
            direct: quantised(weights, &layout.direct, inputs).collect(),
            output: quantised(weights, &layout.output, 0..BUCKETS).map(byte).collect(),
            bucket_size: self.dataset.bucket_size,
            output_bias: quantised(weights, &layout.bias, 0..1).sum(),
        })
        .unwrap_or_else(|| unreachable!("the weights were laid out for the game's inputs"))
    }

    /// That network's mean squared error in expected points, on the games that are held out.
    pub fn loss(&self) -> f64 {
        if self.best.1.is_nan() { self.base_loss() } else { self.best.1.into() }
    }

    /// The same error before any epoch: that of the network that it starts from, or else of the
    /// evaluation beneath, or else of the material.
    pub fn base_loss(&self) -> f64 {
        (*self.first_loss.get_or_init(|| self.validation_loss())).into()
    }

    /// The same error of any network, such as one that this trainer's is to replace.
    pub fn loss_of(&self, network: &Network<V>) -> f64 {
        let (Dataset { held_out, base, validation, .. }, objective) =
            (self.dataset, self.settings.objective);
        let (mut evaluators, mut sum) = (HashMap::new(), 0.0);
        let positions = held_out.iter().flat_map(quiet_positions);
        for (position, label) in
            positions.filter(|(it, _)| base.share_of(it, || WHOLE_SHARE.into()) > 0)
        {
            let evaluator =
                evaluators.entry(position.rules()).or_insert_with_key(|rules| {
                    network.evaluators(
                        rules,
                        games::knowledge::<V>(rules.clone()).beneath(network.base()),
                    )()
                });
            evaluator.reset(&position);
            let expected = sigmoid(evaluator.evaluate(&position) as f32 / objective.scale);
            sum += f64::from(expected - objective.target(label)).powi(2);
        }
        sum / validation.len() as f64
    }

    /// All that has been learnt so far, for [`resume`](Self::resume) in the same release.
    pub fn checkpoint(&self) -> Vec<u8> {
        let mut bytes = self.header().into_bytes();
        bytes.extend(self.epochs_done.to_le_bytes());
        let Optimiser { mean, square } = &self.optimiser;
        let numbers = [&self.weights[..], mean, square, &self.best.0].into_iter().flatten();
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
        let places = [&mut self.weights[..], mean, square, &mut self.best.0];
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

    /// All that a checkpoint depends on. The first loss stands for the base and the first weights.
    fn header(&self) -> String {
        let (data, version) = (self.dataset.checksum.clone().finalize(), env!("CARGO_PKG_VERSION"));
        format!(
            "{CHECKPOINT_MAGIC}{version}\n{data:08x} {} {:?}\n",
            self.base_loss(),
            self.settings
        )
    }

    fn validation_loss(&self) -> f32 {
        let samples = &self.dataset.validation;
        (self.model().loss(samples, None) / samples.len() as f64) as f32
    }

    fn model(&self) -> Model<'_> {
        let Self { dataset, layout, weights, settings, .. } = self;
        Model { layout, weights, inputs: &dataset.inputs, objective: settings.objective }
    }
}

impl<V: Variant> fmt::Debug for Trainer<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Trainer");
        fields
            .field("scale", &self.settings.objective.scale)
            .field("epochs_left", &self.epochs_left())
            .field("loss", &self.loss())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use oz_septimal::{Position, Rules};

    use super::*;
    use crate::DerivedEvaluator;
    use crate::training::SelfPlay;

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
        let self_play = SelfPlay::<Position>::new(Rules::DEFAULT).unwrap().with_nodes(20);
        let mut dataset = Dataset::new(Base::Derived);
        (0..750).for_each(|number| dataset.add(&self_play.play(number)));
        let mut trainer = Trainer::new(&dataset).unwrap().with_width(2 * LANES);
        (0..trainer.epochs_left()).for_each(|_| trainer.run_epoch());

        let loss = trainer.loss_of(&trainer.network());
        let gain = trainer.base_loss() - trainer.loss();
        assert!(
            (loss - trainer.loss()).abs() < gain / 10.0,
            "{loss} in {trainer:?}, which gains {gain}"
        );
    }
}
