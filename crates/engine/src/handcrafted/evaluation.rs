//! The trait of a game that has an evaluation written for it, and how its features become a score.

use board_core::cpu::{Cpu, Job, dispatch};
use board_core::{Geometry, Variant};
use search::{Evaluator, faded};

use super::army::{Army, HEAVY};
use super::weight::Weight;

/// A game that has an evaluation written for it.
pub(crate) trait Handcrafted: Variant {
    /// The worth of both sides' officers at the start.
    const FULL_MATERIAL: i32;

    /// What a unit counts for in an exchange, in centipawns. A King is never lost, so counts for 0.
    fn worth(role: Self::Role) -> i32;

    /// Mark it `#[inline(always)]`, so that it is compiled for each set of instructions.
    fn features(&self, cpu: impl Cpu) -> Features<Self::Size>;

    /// What the position is worth to the side to move, in centipawns.
    #[inline]
    fn evaluate(&self) -> i32 {
        faded(dispatch(Evaluation(self)), self)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct HandcraftedEvaluator;

impl<V: Handcrafted> Evaluator<V> for HandcraftedEvaluator {
    fn evaluate(&mut self, position: &V) -> i32 {
        position.evaluate()
    }
}

struct Evaluation<'p, V>(&'p V);

impl<V: Handcrafted> Job for Evaluation<'_, V> {
    type Output = i32;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> i32 {
        scaled(&self.0.features(cpu), V::FULL_MATERIAL)
    }
}

/// The two sides, and the weight of our features less theirs.
#[derive(Clone, Copy)]
pub(crate) struct Features<G: Geometry> {
    pub(crate) lead: Weight,
    pub(crate) us: Army<G>,
    pub(crate) them: Army<G>,
}

/// Turns a lead into centipawns, given the worth of both sides' officers at the start.
#[inline(always)]
pub(super) fn scaled<G: Geometry>(Features { lead, us, them }: &Features<G>, full: i32) -> i32 {
    let lead = lead.blend(us.material + them.material, full);
    let (strong, weak) = if lead >= 0 { (us, them) } else { (them, us) };
    let surplus = strong.material - weak.material;
    let prospects = if strong.pawns.is_empty() && surplus < HEAVY - 50 {
        // Without Pawns, a light officer more seldom wins.
        lead.abs() / 8
    } else if weak.pawns.is_empty() && surplus >= HEAVY - 50 {
        // The mate is too far off to be seen, so head for it: their King to a corner, ours beside it.
        let closeness = G::N - strong.king.distance(weak.king);
        lead.abs() + 20 * (6 - weak.grid.centrality(weak.king) as i32) + 12 * closeness as i32
    } else if strong.has_opposite_bishop(weak) {
        // Neither Bishop can contest a square of the other's.
        lead.abs() * (2 + strong.pawns.len().min(6) as i32) / 12
    } else if surplus < HEAVY - 50 {
        // With few Pawns left, the defender can give an officer for the last of them.
        lead.abs() * (6 + strong.pawns.len().min(4) as i32) / 10
    } else {
        lead.abs()
    };
    lead.signum() * prospects
}
