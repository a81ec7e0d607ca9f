//! How near the player of a series has come to a mate. It guides the search for one.

use std::sync::Arc;

use board_core::Variant;
use search::Evaluator;
use search::alpha_beta::Profile;

use super::{Muster, Tables};

/// For each square beside the enemy King that is attacked, against each that it can step to, and
/// against each step from an officer to it.
const COVER: i32 = 30;
const ESCAPE: i32 = 60;
const STEP: i32 = 6;
/// How much each side's material counts.
const HUNTERS_PERCENT: i32 = 30;
const GUARDS_PERCENT: i32 = 10;

#[derive(Clone)]
pub(crate) struct KingHunt<V: Variant>(Arc<Tables<V>>);

impl<V: Variant> KingHunt<V> {
    pub(crate) fn new(rules: &V::Rules, profile: &Profile<V>) -> Self {
        Self(Arc::new(Tables::new(rules, profile)))
    }
}

impl<V: Variant> Evaluator<V> for KingHunt<V> {
    fn evaluate(&mut self, position: &V) -> i32 {
        let muster = Muster::of(&self.0, position);
        let (us, them) = (&muster.armies[muster.player], &muster.armies[!muster.player]);
        let covered = them.king_zone & (us.attacks | us.king_zone);
        let flights = them.king_zone.without(covered | position.occupied_by(!muster.player));
        let hunters = us.material + muster.runner(muster.player, muster.left - 1);
        let net = COVER * covered.len() as i32 - ESCAPE * flights.len() as i32 - STEP * us.distance;
        muster.for_side(net + (HUNTERS_PERCENT * hunters - GUARDS_PERCENT * them.material) / 100)
    }
}
