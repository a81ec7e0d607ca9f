//! The quiet positions of some games, as a network's inputs.

use std::collections::HashMap;
use std::fmt;

use board_core::{Dimensions, RuleSet, Variant};
use search::network::inputs::{self, MAX_TERMS, Row};
use search::network::share_of;

use super::ScoredGame;
use super::label::{Label, quiet_positions};
use crate::{Base, Evaluator, games};

/// One game in this many is held out of training, to measure it by.
const VALIDATION_EVERY: u64 = 25;
/// A [`Sample::share`] of all the output.
pub(super) const WHOLE_SHARE: u8 = 200;

/// One position. Its numbers are in the view of the side to move.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// Where its inputs are among all.
    start: usize,
    length: u16,
    pub(super) label: Label,
    /// The evaluation that the network corrects, in centipawns.
    pub(super) base: i16,
    /// How much of the network's output counts.
    pub(super) share: u8,
}

/// The positions that a [`Trainer`](super::Trainer) learns from. Each takes about 70 bytes.
///
/// It keeps the quiet ones: those in which there is no check, and the best move neither captures
/// nor promotes. The search never trusts an evaluation in any other.
pub struct Dataset<V: Variant> {
    pub(super) base: Base,
    pub(super) board: Dimensions<V::Size>,
    pub(super) training: Vec<Sample>,
    pub(super) validation: Vec<Sample>,
    /// The games of `validation`, by which a network with other inputs can be measured.
    pub(super) held_out: Vec<ScoredGame<V>>,
    /// The inputs of every sample, in the view of the side to move.
    inputs: Vec<Row>,
    /// Whether each input is among those.
    pub(super) occurs: Vec<bool>,
    pub(super) terms: Vec<String>,
    /// The base, for each rule set that has occurred.
    pub(super) evaluators: HashMap<V::Rules, Box<dyn Evaluator<V>>>,
    games: u64,
    /// Of the games, to tell whether a checkpoint is of this data.
    pub(super) checksum: crc32fast::Hasher,
}

impl<V: Variant> Dataset<V> {
    /// No positions yet, for a network that corrects `base`.
    pub fn new(base: Base) -> Self {
        Self {
            base,
            board: Dimensions::FULL,
            training: Vec::new(),
            validation: Vec::new(),
            held_out: Vec::new(),
            inputs: Vec::new(),
            occurs: vec![false; inputs::count::<V>(MAX_TERMS)],
            terms: Vec::new(),
            evaluators: HashMap::new(),
            games: 0,
            checksum: crc32fast::Hasher::new(),
        }
    }

    /// Adds a game's quiet positions. Every game must be on the same board.
    pub fn add(&mut self, game: &ScoredGame<V>) {
        let mut bytes = Vec::new();
        game.write(&mut bytes);
        self.checksum.update(&bytes);
        (self.games, self.board) = (self.games + 1, game.start.dimensions());

        let (rules, base) = (game.start.rules(), self.base);
        let terms: Vec<_> = inputs::terms_of(&rules.stable_id())
            .into_iter()
            .filter_map(|term| self.index_of(term))
            .collect();
        let evaluator = self
            .evaluators
            .entry(rules.clone())
            .or_insert_with(|| games::knowledge::<V>(rules).beneath(base)());
        let samples = if self.games.is_multiple_of(VALIDATION_EVERY) {
            self.held_out.push(game.clone());
            &mut self.validation
        } else {
            &mut self.training
        };
        for (position, label) in quiet_positions(game) {
            let (side, start) = (position.side(), self.inputs.len());
            inputs::of_position(&position, &terms, |input| {
                self.inputs.push(input[side]);
                self.occurs[usize::from(input[side])] = true;
            });
            evaluator.reset(&position);
            let base = evaluator.evaluate(&position).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            let (length, share) =
                ((self.inputs.len() - start) as u16, share_of(WHOLE_SHARE.into(), &position) as u8);
            samples.push(Sample { start, length, label, base, share });
        }
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.training.len() + self.validation.len()
    }

    /// Whether there is no position.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn inputs_of(&self, sample: &Sample) -> &[Row] {
        &self.inputs[sample.start..][..sample.length.into()]
    }

    /// The term's place among the inputs, if there is room for it.
    fn index_of(&mut self, term: String) -> Option<usize> {
        let index = self.terms.iter().position(|known| *known == term).unwrap_or(self.terms.len());
        if index == self.terms.len() && index < MAX_TERMS {
            self.terms.push(term);
        }
        (index < MAX_TERMS).then_some(index)
    }
}

/// The positions of these games, for a network that corrects the default [`Base`].
impl<V: Variant> FromIterator<ScoredGame<V>> for Dataset<V> {
    fn from_iter<I: IntoIterator<Item = ScoredGame<V>>>(games: I) -> Self {
        let mut dataset = Self::new(Base::default());
        games.into_iter().for_each(|game| dataset.add(&game));
        dataset
    }
}

impl<V: Variant> fmt::Debug for Dataset<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dataset")
            .field("games", &self.games)
            .field("positions", &self.len())
            .finish_non_exhaustive()
    }
}
