//! A small network that is updated move by move, in integers: an NNUE.
//!
//! Each side's [inputs] add up to its accumulator. The two accumulators, the side to move's first,
//! are clipped, squared and weighted. Each input also has a worth of its own in the output.

mod accumulators;
mod evaluator;
mod file;
pub mod inputs;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use board_core::{Color, RuleSet, Variant};

pub use self::evaluator::NetworkEvaluator;
pub use self::file::{NetworkError, variant_of};
use self::inputs::Input;
use crate::{NewEvaluator, faded};

/// Neurons are worked on this many at a time, so a network's width is a multiple of it.
pub const LANES: usize = 32;
/// With weights of one byte, the output of this many neurons cannot overflow.
pub const MAX_WIDTH: usize = 512;
/// What stands for 1 in an accumulator.
pub const HIDDEN_ONE: i16 = 128;
/// What stands for 1 in an output weight.
pub const OUTPUT_ONE: i16 = 64;
/// The centipawns of an output of 1.
pub const SCALE: i32 = 200;

/// The evaluation that a [`Network`] corrects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Base {
    /// The one that was written for the game, if the engine has one, and else the derived one.
    #[default]
    Handcrafted,
    /// The [`DerivedEvaluator`](crate::DerivedEvaluator), in any game.
    Derived,
    /// None: the network stands alone. That is the fastest, and takes the most games to learn.
    None,
}

impl Base {
    /// As much of a network's `output` as counts in this position.
    ///
    /// The evaluation beneath is not corrected where it knows the way better: against a bare King,
    /// or in a game in series, within a series of one colour's moves.
    #[inline(always)]
    pub fn share_of<V: Variant>(self, position: &V, output: impl FnOnce() -> i32) -> i32 {
        let is_bare = |side| !position.occupied_by(side).several();
        let is_left_out = self != Self::None
            && match position.series_number() {
                None => is_bare(Color::White) || is_bare(Color::Black),
                Some(_) => !position.sides_alternate() && !position.starts_move_number(),
            };
        if is_left_out { 0 } else { faded(output(), position) }
    }
}

/// An evaluation of the game `V` that was learnt from its games.
///
/// It computes in integers, so it gives the same values on any machine. Clones share the weights.
#[derive(Clone)]
pub struct Network<V> {
    weights: Arc<Weights>,
    checksum: u32,
    game: PhantomData<fn() -> V>,
}

/// A network's numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// The evaluation that it corrects.
    pub base: Base,
    /// The terms of variant strings that are inputs. The first is the name of a rule set.
    pub terms: Vec<String>,
    /// The positions of its largest fit, or 0 if that is not known.
    pub positions: u64,
    /// Whether a side sees the board [mirrored](inputs::View) when its King is on the right.
    pub mirrors: bool,
    /// The neurons of one accumulator.
    pub width: usize,
    /// The inputs that have weights, in order.
    pub inputs: Vec<Input>,
    /// A row of `width` for each of those.
    pub hidden: Vec<i8>,
    /// What each of those is worth to the side that sees it, in centipawns.
    pub direct: Vec<i16>,
    /// For each bucket: the weights of the side to move's accumulator, and then the other's.
    pub output: Vec<i8>,
    /// The occupied squares that each bucket covers, but for the last, which has all the rest.
    pub bucket_size: u8,
    /// In centipawns.
    pub output_bias: i16,
}

impl Weights {
    fn fits<V: Variant>(&self) -> bool {
        let Self { terms, width, inputs, hidden, direct, output, bucket_size, .. } = self;
        (LANES..=MAX_WIDTH).contains(width)
            && width % LANES == 0
            && (1..=inputs::MAX_TERMS).contains(&terms.len())
            && inputs.is_sorted_by(|a, b| a < b)
            && inputs.last().is_none_or(|&last| last < inputs::nothing::<V>())
            && (hidden.len(), direct.len()) == (inputs.len() * width, inputs.len())
            && (1..=u8::MAX.into()).contains(&(output.len() / (2 * width)))
            && output.len() % (2 * width) == 0
            && *bucket_size > 0
    }
}

/// The bucket of a position with so many `occupied` squares, among `count` of this `size`.
#[inline(always)]
pub fn bucket(occupied: usize, size: u8, count: usize) -> usize {
    usize::from((occupied as u8).saturating_sub(1) / size).min(count - 1)
}

impl<V: Variant> Network<V> {
    /// The network of these weights, if their shape is one that the game's inputs have.
    pub fn new(weights: Weights) -> Option<Self> {
        let network = Self::with_checksum(weights, 0)?;
        let checksum = u32::from_le_bytes(*network.to_bytes().last_chunk()?);
        Some(Self { checksum, ..network })
    }

    fn with_checksum(weights: Weights, checksum: u32) -> Option<Self> {
        let fits = weights.fits::<V>();
        fits.then(|| Self { weights: Arc::new(weights), checksum, game: PhantomData })
    }

    /// Its numbers.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The neurons that it has for each side.
    pub fn width(&self) -> usize {
        self.weights.width
    }

    /// The evaluation that it corrects.
    pub fn base(&self) -> Base {
        self.weights.base
    }

    /// A number that tells it from other networks: its file's checksum.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// Whether it can judge these rules. That is any of a game that is written in Rust, but only a
    /// definition that it was learnt for, since a letter is another piece in the next.
    pub fn judges(&self, rules: &V::Rules) -> bool {
        let id = rules.stable_id();
        !id.starts_with('[') || self.weights.terms.contains(&id)
    }

    /// Makes evaluators for these rules, which add the network's output to that of any `base`.
    pub fn evaluators(
        &self,
        rules: &V::Rules,
        base: Option<NewEvaluator<V>>,
    ) -> impl Fn() -> NetworkEvaluator<V> + Send + Sync + use<V> {
        let prepared = Arc::new(evaluator::Prepared::new(&self.weights, rules));
        move || NetworkEvaluator::new(prepared.clone(), base.as_ref().map(|base| base()))
    }
}

impl<V> PartialEq for Network<V> {
    fn eq(&self, other: &Self) -> bool {
        self.weights == other.weights
    }
}

impl<V> Eq for Network<V> {}

impl<V> fmt::Debug for Network<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Weights { base, terms, width, .. } = &*self.weights;
        f.debug_struct("Network")
            .field("base", base)
            .field("terms", terms)
            .field("width", width)
            .finish_non_exhaustive()
    }
}
