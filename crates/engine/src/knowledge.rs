//! What the engine knows of a game besides its rules.

use std::iter::successors;

use board_core::Variant;
use search::alpha_beta::Profile;
use search::network::{Base, Network};
use search::series::guided_by;
use search::{Analysis, DerivedEvaluator, Endings, Evaluator, NewEvaluator, Seed, cloning};

use crate::Level;
use crate::handcrafted::general::{GeneralEvaluator, GeneralNetwork};
use crate::handcrafted::{GiveawayEvaluator, KingHunt, SeriesEvaluator};
use crate::task::Task;

const FIRST_LEVEL_WITH_NETWORK: u8 = 6;
/// The share of the nodes that go to a mate of the player's own, where only a beam looks for it.
const HUNT_PERCENT: u64 = 30;

/// Searches a position that has a legal move.
type Search<V> = fn(&Knowledge<V>, Task<'_, V>) -> Analysis<V>;

/// How the engine plays a game under one set of rules.
#[derive(Clone)]
pub(crate) struct Knowledge<V: Variant> {
    pub(crate) rules: V::Rules,
    pub(crate) search: Search<V>,
    pub(crate) evaluator: NewEvaluator<V>,
    /// The network that comes with the engine, and the evaluation without it.
    pub(crate) network: Option<Network<V>>,
    pub(crate) unaided: NewEvaluator<V>,
    /// That without the endings too. The lower levels judge by it.
    pub(crate) base: NewEvaluator<V>,
    pub(crate) profile: Profile<V>,
    pub(crate) endings: Endings<V>,
}

impl<V: Variant> Knowledge<V> {
    /// That of a game that `search` plays with this evaluator, but for its `endings`.
    fn new(
        search: Search<V>,
        rules: V::Rules,
        profile: Profile<V>,
        endings: Endings<V>,
        base: impl Evaluator<V> + Clone + Send + Sync + 'static,
    ) -> Self {
        let unaided = endings.around({
            let base = base.clone();
            move || base.clone()
        });
        let (evaluator, base) = (unaided.clone(), cloning(base));
        Self { rules, search, evaluator, network: None, unaided, base, profile, endings }
    }

    /// The same, with a network that comes with the engine.
    pub(crate) fn with_network(self, network: &Network<V>) -> Self {
        Self { evaluator: self.by_network(network), network: Some(network.clone()), ..self }
    }

    /// That of a game whose evaluation was written for it.
    #[cfg(any(feature = "relay", feature = "oz-septimal"))]
    pub(crate) fn handcrafted(rules: V::Rules) -> Self
    where
        V: crate::handcrafted::Handcrafted,
    {
        use board_core::UnitKind;

        let endings = Endings::new(&rules, |role| (role != V::Role::PAWN).then(|| V::worth(role)));
        let profile = Profile::new(&rules, V::worth);
        Self::new(
            Self::alpha_beta,
            rules,
            profile,
            endings,
            crate::handcrafted::HandcraftedEvaluator,
        )
    }

    /// What can be learnt from the game's generator alone.
    pub(crate) fn derived(rules: V::Rules) -> Self {
        let derived = DerivedEvaluator::new(rules.clone());
        let (profile, endings) = (Profile::derived(&derived), derived.endings());
        let has_series = has_long_series::<V>(&rules);
        if derived.is_won_by_losing_units() {
            let search = if has_series { Self::over_series } else { Self::alpha_beta };
            let profile = profile.valued_by(&rules, &GiveawayEvaluator);
            return Self::new(search, rules, profile, endings, GiveawayEvaluator);
        }
        let general = GeneralEvaluator::new(&rules, &derived, GeneralNetwork::SHIPPED);
        let profile = general.iter().fold(profile, |profile, it| profile.valued_by(&rules, it));
        match general {
            _ if has_series => Self::in_series(Self::over_series, rules, profile),
            Some(general) => Self::new(Self::alpha_beta, rules, profile, endings, general),
            None => Self::new(Self::alpha_beta, rules, profile, endings, derived),
        }
    }

    /// That of a game in series, where the usual way to mate a bare King is of no use.
    pub(crate) fn in_series(search: Search<V>, rules: V::Rules, profile: Profile<V>) -> Self {
        let (base, endings) =
            (SeriesEvaluator::new(&rules, &profile), Endings::new(&rules, |_| None));
        Self::new(search, rules, profile, endings, base)
    }

    /// The same, with another evaluator and whatever piece values it gives.
    pub(crate) fn with_evaluator(self, evaluator: NewEvaluator<V>) -> Self {
        let profile = self.profile.valued_by(&self.rules, &*evaluator());
        Self { base: evaluator.clone(), evaluator, profile, ..self }
    }

    /// The evaluation that a network with this base corrects.
    pub(crate) fn beneath(&self, base: Base) -> Option<NewEvaluator<V>> {
        match base {
            Base::Handcrafted => Some(self.base.clone()),
            Base::Derived => Some(cloning(DerivedEvaluator::new(self.rules.clone()))),
            Base::None => None,
        }
    }

    /// The evaluation by a network, but for the endings.
    pub(crate) fn by_network(&self, network: &Network<V>) -> NewEvaluator<V> {
        self.endings.around(network.evaluators(&self.rules, self.beneath(network.base())))
    }

    /// The evaluation that a level judges by.
    pub(crate) fn evaluator_at(&self, level: Level) -> &NewEvaluator<V> {
        if level.number() >= FIRST_LEVEL_WITH_NETWORK { &self.evaluator } else { &self.base }
    }

    fn alpha_beta(&self, task: Task<'_, V>) -> Analysis<V> {
        let evaluator = self.evaluator_at(task.level);
        task.alpha_beta(&self.profile, evaluator)
    }

    fn over_series(&self, task: Task<'_, V>) -> Analysis<V> {
        let hunt = KingHunt::new(&self.rules, &self.profile);
        let evaluator = self.evaluator_at(task.level);
        task.over_series(evaluator, &guided_by(cloning(hunt)), HUNT_PERCENT)
    }
}

/// Whether a few random games show a series that is too long for alpha-beta to see past.
fn has_long_series<V: Variant>(rules: &V::Rules) -> bool {
    const GAMES: usize = 8;
    const PLIES: usize = 16;
    const LONG: u32 = 4;
    let (start, mut random) = (V::start(rules.clone()), Seed::new(0).stream());
    let mut next = |position: &V| Some(random.legal_move(position)?.play());
    let mut has_one =
        || successors(Some(start.clone()), &mut next).take(PLIES).any(|it| it.plies_left() >= LONG);
    start.series_number().is_some() && (0..GAMES).any(|_| has_one())
}
