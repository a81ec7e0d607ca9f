//! The features that only the general network has. Strong officers make them matter more.

use board_core::Geometry;
use bytemuck::{AnyBitPattern, Pod};

use crate::handcrafted::army::Army;
use crate::handcrafted::weight::Term;

/// How hard a side is pressed.
#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
pub(super) struct Pressure<W>
where
    W: Pod,
{
    /// For each square that its King can flee to, and if there is none.
    flight: W,
    no_flight: W,
    /// For each unguarded square, up to five, from which an officer can give check.
    safe_check: W,
    /// For each square of its King's zone that is attacked, that no unit guards then, or that two do.
    zone_attacked: W,
    zone_weak: W,
    zone_strong: W,
    /// For each of its units that is attacked, for each queenly one, and for each unguarded heavy one.
    attacked: W,
    queenly_attacked: W,
    heavy_hanging: W,
    /// For each officer that is unguarded, and if two must give way at once.
    loose: W,
    forked: W,
    /// For each two squares that it attacks and the enemy does not.
    control: W,
}

impl<W: Term> Pressure<W> {
    #[inline(always)]
    pub(super) fn weigh<G: Geometry>(&self, us: &Army<G>, them: &Army<G>) -> W {
        let flights = us.king_attacks.without(us.units | them.cover());
        let loose = us.officers.without(us.cover());
        let harried = (us.officers & them.pawn_attacks)
            | (loose & them.cover())
            | (us.heavy_officers & them.light_attacks)
            | (us.queenly_officers & them.lesser_attacks);
        self.flight * flights.len()
            + self.no_flight * flights.is_empty()
            + self.safe_check * them.checks.without(them.units | us.guarded_from(them)).len().min(5)
            + self.zone_attacked * (us.king_zone & them.attacks).len()
            + self.zone_weak * (us.king_zone & them.attacks).without(us.attacks).len()
            + self.zone_strong * (us.king_zone & us.double_attacks).len()
            + self.attacked * (us.units & them.cover()).len()
            + self.queenly_attacked * (us.queenly_officers & them.attacks).len()
            + self.heavy_hanging * (loose & us.heavy_officers & them.attacks).len()
            + self.loose * loose.len()
            + self.forked * harried.several()
            + self.control * (us.attacks.without(them.cover()).len() / 2)
    }
}
