//! A small network that is updated move by move, in integers: an NNUE.
//!
//! Each side's [inputs] add up to its accumulator. The two accumulators, the side to move's
//! first, are clipped and squared, and their weighted sum corrects the evaluation beneath.

mod accumulators;
mod file;
pub mod inputs;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use board_core::{Color, RuleSet, Variant};

use self::accumulators::NetworkEvaluator;
pub use self::file::{NetworkError, variant_of};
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

type Block = [i16; LANES];

/// The evaluation that a [`Network`] corrects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Base {
    /// The one that was written for the game, if the engine has one, and else the derived one.
    #[default]
    Handcrafted,
    /// The [`DerivedEvaluator`](crate::DerivedEvaluator), in any game.
    Derived,
}

/// An evaluation of the game `V` that was learnt from its games.
///
/// It computes in integers, so it gives the same values on any machine. Clones share the weights.
#[derive(Clone, PartialEq, Eq)]
pub struct Network<V> {
    weights: Arc<Weights>,
    game: PhantomData<fn() -> V>,
}

/// A network's numbers. Every weight fits in a byte, and is widened so that inference need not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// The evaluation that it corrects.
    pub base: Base,
    /// The terms of variant strings that are inputs. The first is the name of a rule set.
    pub terms: Vec<String>,
    /// The neurons of one accumulator.
    pub width: usize,
    /// A row of `width` for each input.
    pub hidden: Vec<i16>,
    /// For the side to move's accumulator, and then for the other's.
    pub output: Vec<i16>,
    /// In centipawns.
    pub output_bias: i16,
}

impl<V: Variant> Network<V> {
    /// The network of these weights, if their shape is one that the game's inputs have.
    pub fn new(weights: Weights) -> Option<Self> {
        let Weights { terms, width, hidden, output, .. } = &weights;
        let fits = (LANES..=MAX_WIDTH).contains(width)
            && width % LANES == 0
            && (1..=inputs::MAX_TERMS).contains(&terms.len())
            && hidden.len() == inputs::count::<V>(terms.len()) * width
            && output.len() == 2 * width;
        fits.then(|| Self { weights: Arc::new(weights), game: PhantomData })
    }

    /// The neurons that it has for each side.
    pub fn width(&self) -> usize {
        self.weights.width
    }

    /// The evaluation that it corrects.
    pub fn base(&self) -> Base {
        self.weights.base
    }

    /// Whether it can judge these rules. That is any of a game that is written in Rust, but only a
    /// definition that it was learnt for, since a letter is another piece in the next.
    pub fn judges(&self, rules: &V::Rules) -> bool {
        let id = rules.stable_id();
        !id.starts_with('[') || self.weights.terms.contains(&id)
    }

    /// An evaluator that adds the network's output to `base`.
    pub fn over(&self, base: NewEvaluator<V>) -> NewEvaluator<V> {
        let weights = self.weights.clone();
        Arc::new(move || Box::new(NetworkEvaluator::new(weights.clone(), base())))
    }
}

/// As much of a network's `output` as counts in this position.
///
/// Against a bare King none does: all such positions are won alike, so it has learnt nothing of
/// them, and would only blur the way to the mate.
#[inline(always)]
pub fn share_of<V: Variant>(output: i32, position: &V) -> i32 {
    let is_bare = |side| !position.occupied_by(side).several();
    if is_bare(Color::White) || is_bare(Color::Black) { 0 } else { faded(output, position) }
}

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
