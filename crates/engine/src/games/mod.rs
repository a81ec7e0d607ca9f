//! The games that the engine was taught. It learns any other from its generator.

use std::any::Any;
use std::sync::Arc;

use board_core::{ByColor, Rank, Variant};

use crate::evaluation::network::shipped::Shipped;
use crate::evaluation::{Handcrafted, HandcraftedEvaluator};
use crate::knowledge::{Knowledge, NewEvaluator, PieceValues, Profile};
use crate::{Solvable, alpha_beta, series};

type Recipe<V> = fn(<V as Variant>::Rules) -> Knowledge<V>;

/// The recipes are not generic, so these games' searches are compiled in this crate, at its level
/// of optimisation.
static TAUGHT: [&(dyn Any + Sync); 4] = [
    &(in_series as Recipe<progressive::Position>),
    &(in_series as Recipe<progressive::ordinary::Position>),
    &(handcrafted as Recipe<relay::Position>),
    &(handcrafted as Recipe<oz_septimal::Position>),
];

/// How the engine plays under these rules, unless it is given an evaluator.
pub(crate) fn knowledge<V: Variant>(rules: V::Rules) -> Knowledge<V> {
    let taught = TAUGHT.iter().find_map(|&recipe| (recipe as &dyn Any).downcast_ref::<Recipe<V>>());
    taught.map_or_else(|| Knowledge::derived(rules), |recipe| recipe(rules))
}

fn in_series<V: Solvable>(rules: V::Rules) -> Knowledge<V> {
    let base: NewEvaluator<V> = Arc::new(move || Box::new(crate::DerivedEvaluator::new(rules)));
    Knowledge {
        rules,
        search: |task, _| series::play(task),
        evaluator: base.clone(),
        base,
        profile: orthodox_profile(|_| 0, |_| None),
    }
}

fn handcrafted<V: Handcrafted + Shipped>(rules: V::Rules) -> Knowledge<V> {
    let base: NewEvaluator<V> = Arc::new(|| Box::new(HandcraftedEvaluator));
    Knowledge {
        rules,
        search: alpha_beta::search,
        evaluator: V::network(rules)
            .map_or_else(|| base.clone(), |network| network.over(base.clone())),
        base,
        profile: orthodox_profile(V::worth, V::pass),
    }
}

/// The profile of a game that promotes on the last rank, and ends only as orthodox chess does.
fn orthodox_profile<V: Variant>(
    value: fn(V::Role) -> i32,
    pass: fn(&V) -> Option<V>,
) -> Profile<V> {
    let promotion_zones = ByColor::from_fn(|side| Rank::LAST.for_side(side).into());
    Profile { values: PieceValues::new(value), promotion_zones, may_have_own_endings: false, pass }
}
