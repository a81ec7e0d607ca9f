//! What the engine knows of a game besides its rules, and what a search is given.

use std::sync::Arc;

use board_core::{Bitboard, ByColor, Game, UnitKind, Variant};

use crate::budget::Budget;
use crate::engine::Settings;
use crate::evaluation::Survey;
use crate::limits::RootMoves;
use crate::random::Seed;
use crate::{Analysis, DerivedEvaluator, Evaluator, alpha_beta};

/// All that one search is given.
pub(crate) struct Task<'a, V: Variant> {
    pub(crate) game: &'a Game<V>,
    pub(crate) root_moves: RootMoves<'a>,
    pub(crate) settings: Settings,
    /// Made from the engine's seed and the position.
    pub(crate) seed: Seed,
    pub(crate) budget: Budget,
    pub(crate) tables: &'a mut Option<alpha_beta::Tables>,
    pub(crate) report: Report<'a, V>,
}

/// Takes a search's progress, which is only put together if it is wanted.
pub(crate) type Report<'a, V> = &'a mut dyn FnMut(&dyn Fn() -> Analysis<V>);

/// Makes an evaluator for each thread of each search.
pub(crate) type NewEvaluator<V> = Arc<dyn Fn() -> Box<dyn Evaluator<V>> + Send + Sync>;

/// How the engine plays a game under one set of rules.
#[derive(Clone)]
pub(crate) struct Knowledge<V: Variant> {
    pub(crate) rules: V::Rules,
    /// Searches a position that has a legal move.
    pub(crate) search: fn(Task<'_, V>, &Self) -> Analysis<V>,
    pub(crate) evaluator: NewEvaluator<V>,
    /// The same without the shipped network.
    pub(crate) base: NewEvaluator<V>,
    pub(crate) profile: Profile<V>,
}

impl<V: Variant> Knowledge<V> {
    /// What can be learnt from the game's generator alone.
    pub(crate) fn derived(rules: V::Rules) -> Self {
        let survey = Survey::<V>::new(rules);
        let evaluator = DerivedEvaluator::from_survey(&survey);
        let is_in_series = V::start(rules).series_number().is_some();
        let profile = Profile {
            values: PieceValues::new(|role| evaluator.piece_value(role).unwrap_or(0)),
            promotion_zones: survey.promotion_zones(),
            may_have_own_endings: true,
            pass: if is_in_series { |_| None } else { pass },
        };
        let base: NewEvaluator<V> = Arc::new(move || Box::new(evaluator.clone()));
        Self { rules, search: alpha_beta::search, evaluator: base.clone(), base, profile }
    }

    /// The same, with another evaluator and whatever piece values it gives.
    pub(crate) fn with_evaluator(mut self, evaluator: NewEvaluator<V>) -> Self {
        let (judge, values) = (evaluator(), self.profile.values);
        self.profile.values =
            PieceValues::new(|role| judge.piece_value(role).unwrap_or(values.of(role)));
        Self { base: evaluator.clone(), evaluator, ..self }
    }
}

/// What the alpha-beta search needs to know of a game.
#[derive(Clone)]
pub(crate) struct Profile<V: Variant> {
    pub(crate) values: PieceValues,
    /// Where each side's promotions end.
    pub(crate) promotion_zones: ByColor<Bitboard<V::Size>>,
    /// Whether [`Variant::outcome`] must be asked at each node, since it may not be the orthodox one.
    pub(crate) may_have_own_endings: bool,
    /// The position with the other side to move, if that is one.
    pub(crate) pass: fn(&V) -> Option<V>,
}

impl<V: Variant> Profile<V> {
    /// The position after a null move, unless the side to move has only King and Pawns, and so may
    /// well be in zugzwang.
    pub(crate) fn null_move(&self, position: &V) -> Option<V> {
        let side = position.side();
        let has = |&role: &V::Role| {
            role != V::Role::KING
                && role != V::Role::PAWN
                && position.squares_of(role.of(side)).any()
        };
        V::Role::ALL.iter().any(has).then(|| (self.pass)(position)).flatten()
    }
}

fn pass<V: Variant>(position: &V) -> Option<V> {
    let (side, counters) = (position.side(), position.counters());
    position.setup().with_side(!side).with_counters(counters.after(side, false)).build().ok()
}

/// What each kind counts for in an exchange, in centipawns.
#[derive(Clone, Copy)]
pub(crate) struct PieceValues([i16; Self::KINDS]);

impl PieceValues {
    /// More than a game can have.
    const KINDS: usize = 128;
    /// Sums of such values stay far from overflow.
    const MAX: i32 = 10_000;

    pub(crate) fn new<R: UnitKind>(value: impl Fn(R) -> i32) -> Self {
        Self(std::array::from_fn(|index| {
            R::from_index(index).map_or(0, &value).clamp(0, Self::MAX) as i16
        }))
    }

    #[inline(always)]
    pub(crate) fn of(&self, role: impl UnitKind) -> i32 {
        self.0[role.index() % Self::KINDS].into()
    }
}
