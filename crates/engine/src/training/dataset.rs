//! The quiet positions of some games, as a network's inputs.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use board_core::{Dimensions, RuleSet, UnitKind, Variant};
use search::network::bucket;
use search::network::inputs::{self, Input, MAX_TERMS, View};

use super::ScoredGame;
use super::label::{Label, quiet_positions};
use super::layout::BUCKETS;
use crate::{Base, Evaluator, games};

/// One game in this many is held out of training, to measure it by.
pub const HELD_OUT_EVERY: usize = 25;
/// A [`Sample::share`] of all the output.
pub(super) const WHOLE_SHARE: u8 = 200;

/// One position. Its numbers are for the side to move.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// Where its inputs are among all.
    start: usize,
    length: u16,
    /// That of the side to move, and the other's.
    pub(super) views: [View; 2],
    pub(super) bucket: u8,
    pub(super) label: Label,
    /// The evaluation that the network corrects, in centipawns.
    pub(super) base: i16,
    /// How much of the network's output counts.
    pub(super) share: u8,
}

impl Sample {
    #[inline(always)]
    pub(super) fn inputs(&self) -> Range<usize> {
        self.start..self.start + usize::from(self.length)
    }
}

/// What the positions of one rule set have in common.
struct Known<V: Variant> {
    /// The indices of its terms.
    terms: Vec<usize>,
    base: Option<Box<dyn Evaluator<V>>>,
}

/// The positions that a [`Trainer`](super::Trainer) learns from. Each takes about 80 bytes.
///
/// It keeps the quiet ones: those in which there is no check, and the best move neither captures
/// nor promotes. The search never trusts an evaluation in any other.
pub struct Dataset<V: Variant> {
    pub(super) base: Base,
    pub(super) board: Dimensions<V::Size>,
    pub(super) is_in_series: bool,
    pub(super) training: Vec<Sample>,
    pub(super) validation: Vec<Sample>,
    /// The games of `validation`, by which a network with other inputs can be measured.
    pub(super) held_out: Vec<ScoredGame<V>>,
    /// The inputs of every sample.
    pub(super) inputs: Vec<Input>,
    /// Whether each input is among those.
    occurs: Vec<bool>,
    pub(super) terms: Vec<String>,
    /// What each kind is worth, by its index.
    pub(super) values: Vec<i32>,
    pub(super) bucket_size: u8,
    known: HashMap<V::Rules, Known<V>>,
    games: usize,
    /// Of the games, to tell whether a checkpoint is of this data.
    pub(super) checksum: crc32fast::Hasher,
}

impl<V: Variant> Dataset<V> {
    /// No positions yet, for a network that corrects `base`.
    pub fn new(base: Base) -> Self {
        Self {
            base,
            board: Dimensions::FULL,
            is_in_series: false,
            training: Vec::new(),
            validation: Vec::new(),
            held_out: Vec::new(),
            inputs: Vec::new(),
            occurs: vec![false; inputs::nothing::<V>().into()],
            terms: Vec::new(),
            values: vec![0; V::Role::ALL.len()],
            bucket_size: 1,
            known: HashMap::new(),
            games: 0,
            checksum: crc32fast::Hasher::new(),
        }
    }

    /// Adds a game's quiet positions. Every game must be on the same board.
    pub fn add(&mut self, game: &ScoredGame<V>) {
        let mut bytes = Vec::new();
        game.write(&mut bytes);
        self.checksum.update(&bytes);
        self.games += 1;

        let rules = game.start.rules();
        let mut known = self.known.remove(&rules).unwrap_or_else(|| self.get_to_know(&rules));
        let right_half = inputs::right_half(self.board);
        let samples = if self.games.is_multiple_of(HELD_OUT_EVERY) {
            self.held_out.push(game.clone());
            &mut self.validation
        } else {
            &mut self.training
        };
        for (position, label) in quiet_positions(game) {
            let share = self.base.share_of(&position, || WHOLE_SHARE.into()) as u8;
            if share == 0 {
                continue;
            }
            let (side, start) = (position.side(), self.inputs.len());
            inputs::of_position(&position, &known.terms, |input| {
                self.inputs.push(input);
                self.occurs[usize::from(input)] = true;
            });
            let base = known.base.as_mut().map_or(0, |base| {
                base.reset(&position);
                base.evaluate(&position).clamp(i16::MIN.into(), i16::MAX.into()) as i16
            });
            samples.push(Sample {
                start,
                length: (self.inputs.len() - start) as u16,
                views: [side, !side].map(|side| View::of(&position, side, right_half)),
                bucket: bucket(position.occupied().len(), self.bucket_size, BUCKETS) as u8,
                label,
                base,
                share,
            });
        }
        self.known.insert(rules, known);
    }

    fn get_to_know(&mut self, rules: &V::Rules) -> Known<V> {
        if self.known.is_empty() {
            let start = V::start(rules.clone());
            self.board = start.dimensions();
            self.is_in_series = start.series_number().is_some();
            self.bucket_size = start.occupied().len().div_ceil(BUCKETS).max(1) as u8;
        }
        let knowledge = games::knowledge::<V>(rules.clone());
        V::kinds(rules).for_each(|role| self.values[role.index()] = knowledge.profile.value(role));
        let terms = inputs::terms_of(&rules.stable_id()).into_iter();
        Known {
            terms: terms.filter_map(|term| index_among(&mut self.terms, term)).collect(),
            base: knowledge.beneath(self.base).map(|base| base()),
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

    /// The inputs that any sample has.
    pub(super) fn occurring(&self) -> impl Iterator<Item = Input> {
        (0..).zip(&self.occurs).filter(|(_, occurs)| **occurs).map(|(input, _)| input)
    }
}

/// The place of `term` among a network's `terms`, to which it is added if there is room.
pub(super) fn index_among(terms: &mut Vec<String>, term: String) -> Option<usize> {
    let index = terms.iter().position(|known| *known == term).unwrap_or(terms.len());
    if index == terms.len() && index < MAX_TERMS {
        terms.push(term);
    }
    (index < MAX_TERMS).then_some(index)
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
