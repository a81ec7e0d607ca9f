//! A small network that is updated move by move, in integers: an NNUE.
//!
//! Each side's [inputs](inputs) add up to its accumulator. The two accumulators, the side to move's
//! first, are clipped and squared, and their weighted sum corrects the evaluation beneath.

mod accumulators;
mod file;
pub(crate) mod inputs;
pub(crate) mod shipped;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use board_core::{Color, Variant};

use self::accumulators::NetworkEvaluator;
pub use self::file::NetworkError;
use super::faded;
use crate::knowledge::{Knowledge, NewEvaluator};
use crate::{DerivedEvaluator, Engine};

/// Neurons are worked on this many at a time, so a network's width is a multiple of it.
pub(crate) const LANES: usize = 32;
/// With weights of one byte, the output of this many neurons cannot overflow.
pub(crate) const MAX_WIDTH: usize = 512;
/// What stands for 1 in an accumulator, and in an output weight.
pub(crate) const HIDDEN_ONE: i16 = 128;
pub(crate) const OUTPUT_ONE: i16 = 64;
/// The centipawns of an output of 1.
pub(crate) const SCALE: i32 = 200;

type Block = [i16; LANES];

/// The evaluation that a [`Network`] corrects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Base {
    /// The one that was written for the game, if the engine has one, and else the derived one.
    #[default]
    Handcrafted,
    /// The [`DerivedEvaluator`], in any game.
    Derived,
}

impl Base {
    pub(crate) fn evaluator<V: Variant>(self, knowledge: &Knowledge<V>) -> NewEvaluator<V> {
        match self {
            Self::Handcrafted => knowledge.base.clone(),
            Self::Derived => {
                let derived = DerivedEvaluator::new(knowledge.rules);
                Arc::new(move || Box::new(derived.clone()))
            }
        }
    }
}

/// An evaluation of the game `V` that was [learnt](crate::training), for [`Engine::with_network`].
///
/// It computes in integers, so it gives the same values on any machine. Clones share the weights.
#[derive(Clone, PartialEq, Eq)]
pub struct Network<V> {
    weights: Arc<Weights>,
    game: PhantomData<fn() -> V>,
}

/// Every weight fits in a byte. They are widened so that inference need not.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Weights {
    pub(crate) base: Base,
    /// The terms of variant strings that are inputs. The first is the name of a rule set.
    pub(crate) terms: Vec<String>,
    /// The neurons of one accumulator.
    pub(crate) width: usize,
    /// A row of `width` for each input.
    pub(crate) hidden: Vec<i16>,
    /// For the side to move's accumulator, and then for the other's.
    pub(crate) output: Vec<i16>,
    /// In centipawns.
    pub(crate) output_bias: i16,
}

impl<V: Variant> Network<V> {
    pub(crate) fn new(weights: Weights) -> Self {
        Self { weights: Arc::new(weights), game: PhantomData }
    }

    /// The neurons that it has for each side.
    pub fn width(&self) -> usize {
        self.weights.width
    }

    /// The evaluation that it corrects.
    pub fn base(&self) -> Base {
        self.weights.base
    }

    /// An evaluator that adds the network's output to `base`.
    pub(crate) fn over(&self, base: NewEvaluator<V>) -> NewEvaluator<V> {
        let weights = self.weights.clone();
        Arc::new(move || Box::new(NetworkEvaluator::new(weights.clone(), base())))
    }
}

/// As much of a network's `output` as counts in this position.
///
/// Against a bare King none does: all such positions are won alike, so it has learnt nothing of
/// them, and would only blur the way to the mate.
#[inline(always)]
pub(crate) fn share_of<V: Variant>(output: i32, position: &V) -> i32 {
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

impl Engine {
    /// Judges the positions of the game `V` by this network, in the place of any
    /// [evaluator](Self::with_evaluator) that it was given before.
    #[must_use]
    pub fn with_network<V: Variant>(self, network: Network<V>) -> Self {
        self.with_override(move |knowledge| network.over(network.base().evaluator(knowledge)))
    }
}
