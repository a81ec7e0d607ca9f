//! What the engine knows of a game besides its rules.

use board_core::Variant;
use search::alpha_beta::Profile;
use search::network::Base;
use search::{Analysis, DerivedEvaluator, NewEvaluator, cloning};

use crate::task::Task;

const FIRST_LEVEL_WITH_NETWORK: u8 = 6;

/// How the engine plays a game under one set of rules.
#[derive(Clone)]
pub(crate) struct Knowledge<V: Variant> {
    pub(crate) rules: V::Rules,
    /// Searches a position that has a legal move.
    pub(crate) search: fn(&Self, Task<'_, V>) -> Analysis<V>,
    pub(crate) evaluator: NewEvaluator<V>,
    /// The same without the shipped network.
    pub(crate) base: NewEvaluator<V>,
    pub(crate) profile: Profile<V>,
}

impl<V: Variant> Knowledge<V> {
    /// That of a game that alpha-beta plays with this evaluator.
    pub(crate) fn new(rules: V::Rules, profile: Profile<V>, base: NewEvaluator<V>) -> Self {
        Self { rules, search: Self::alpha_beta, evaluator: base.clone(), base, profile }
    }

    /// What can be learnt from the game's generator alone.
    pub(crate) fn derived(rules: V::Rules) -> Self {
        let evaluator = DerivedEvaluator::new(rules.clone());
        Self::new(rules, Profile::derived(&evaluator), cloning(evaluator))
    }

    /// The same, with another evaluator and whatever piece values it gives.
    pub(crate) fn with_evaluator(self, evaluator: NewEvaluator<V>) -> Self {
        let profile = self.profile.valued_by(&*evaluator());
        Self { base: evaluator.clone(), evaluator, profile, ..self }
    }

    /// The evaluation that a network with this base corrects.
    pub(crate) fn beneath(&self, base: Base) -> NewEvaluator<V> {
        match base {
            Base::Handcrafted => self.base.clone(),
            Base::Derived => cloning(DerivedEvaluator::new(self.rules.clone())),
        }
    }

    fn alpha_beta(&self, task: Task<'_, V>) -> Analysis<V> {
        let has_network = task.level.number() >= FIRST_LEVEL_WITH_NETWORK;
        task.alpha_beta(&self.profile, if has_network { &self.evaluator } else { &self.base })
    }
}
