//! What a position of Relay or Oz is worth, at a glance.
//!
//! Each game surveys its two [`Camp`]s by its own rules of attack, and adds the features that only
//! it has. Pawn structure, safety and the [`verdict`] are shared, with each game's own weights.

mod camp;
mod oz;
mod pawns;
mod safety;
mod weight;

use board_core::cpu::{Cpu, Job, dispatch};
use board_core::{Geometry, Variant};

use self::camp::{Camp, HEAVY, centrality};
use self::weight::Weight;

/// What the alpha-beta search needs to know of a game besides its rules.
pub(crate) trait Evaluate: Variant {
    /// What a unit counts for in an exchange, in centipawns. A King is never lost, so counts for 0.
    fn worth(role: Self::Role) -> i32;

    /// The position with the other side to move, unless having to move may well be a burden.
    fn null_move(&self) -> Option<Self>;

    /// [`evaluate`](Self::evaluate), for one set of instructions. Mark it `#[inline(always)]`.
    fn evaluate_on(&self, cpu: impl Cpu) -> i32;

    /// What the position is worth to the side to move, in centipawns.
    #[inline]
    fn evaluate(&self) -> i32 {
        dispatch(Evaluation(self))
    }
}

struct Evaluation<'p, V>(&'p V);

impl<V: Evaluate> Job for Evaluation<'_, V> {
    type Output = i32;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> i32 {
        self.0.evaluate_on(cpu)
    }
}

/// Turns the weight of our features less theirs into centipawns, given the worth of both sides'
/// officers at the start, and the fifty-move clock.
#[inline(always)]
fn verdict<G: Geometry>(lead: Weight, us: &Camp<G>, them: &Camp<G>, full: i32, clock: u32) -> i32 {
    let lead = lead.blend(us.material + them.material, full);
    let (strong, weak) = if lead >= 0 { (us, them) } else { (them, us) };
    let surplus = strong.material - weak.material;
    let prospects = if strong.pawns.is_empty() && surplus < HEAVY - 50 {
        // Without Pawns, a light officer more seldom wins.
        lead.abs() / 8
    } else if weak.pawns.is_empty() && surplus >= HEAVY - 50 {
        // The mate is too far off to be seen, so head for it: their King to a corner, ours beside it.
        let closeness = G::N - strong.king.distance(weak.king);
        lead.abs() + 20 * (6 - centrality(weak.king) as i32) + 12 * closeness as i32
    } else {
        lead.abs()
    };
    // A lead fades as the fifty-move draw comes near, so the side that has it makes progress.
    lead.signum() * prospects * (200 - clock.min(100) as i32) / 200
}
