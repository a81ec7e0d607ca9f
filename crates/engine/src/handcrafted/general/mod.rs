//! The evaluation of a game that the engine was not taught, with any officers on any board.
//!
//! It is the material, and a small network over the features that the handcrafted evaluations count.
//! That network learnt from thousands of invented games, so it knows an officer by its moves.

mod kinds;
mod network;
mod pressure;
mod row;
mod survey;

use std::sync::Arc;

use board_core::Variant;
use board_core::cpu::{Cpu, Job, dispatch};
use search::{DerivedEvaluator, Evaluator, faded};

use self::network::Neurons;
pub(crate) use self::network::{CLIP, Counts, GeneralNetwork, INPUTS, Inputs, NEURON_ONE, NEURONS};
pub(crate) use self::survey::Survey;

/// The evaluation of a game that has Kings, and says how its officers attack.
#[derive(Clone)]
pub(crate) struct GeneralEvaluator<V: Variant> {
    tables: Arc<Tables<V>>,
    /// It judges any position that lacks a King.
    derived: DerivedEvaluator<V>,
}

struct Tables<V: Variant> {
    survey: Survey<V, Neurons>,
    outputs: [Neurons; 2],
}

impl<V: Variant> GeneralEvaluator<V> {
    /// The evaluation under these rules, if the game is of that sort.
    pub(crate) fn new(
        rules: &V::Rules,
        derived: &DerivedEvaluator<V>,
        network: &GeneralNetwork,
    ) -> Option<Self> {
        let survey = Survey::new(rules, derived, &network.inputs)?;
        let tables = Arc::new(Tables { survey, outputs: network.outputs });
        Some(Self { tables, derived: derived.clone() })
    }
}

impl<V: Variant> Evaluator<V> for GeneralEvaluator<V> {
    fn evaluate(&mut self, position: &V) -> i32 {
        match dispatch(Evaluation { tables: &self.tables, position }) {
            Some(lead) => faded(lead, position),
            None => self.derived.evaluate(position),
        }
    }

    fn piece_value(&self, role: V::Role) -> Option<i32> {
        self.tables.survey.worth(role)
    }
}

struct Evaluation<'a, V: Variant> {
    tables: &'a Tables<V>,
    position: &'a V,
}

impl<V: Variant> Job for Evaluation<'_, V> {
    type Output = Option<i32>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Option<i32> {
        let Tables { survey, outputs } = self.tables;
        let (mut features, [ours, theirs]) = survey.of(cpu, self.position)?;
        features.lead += network::lead(outputs, ours, theirs);
        Some(survey.scaled(&features))
    }
}
