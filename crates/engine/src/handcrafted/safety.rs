//! What a side has to fear, for its King and for its other units.

use board_core::{Bitboard, Geometry, attacks};
use bytemuck::{AnyBitPattern, Pod, Zeroable};

use super::army::Army;
use super::pawns::{ahead_of, beside};
use super::weight::{Term, Weight};

#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
pub(crate) struct KingSafety<W = Weight>
where
    W: Pod,
{
    /// By the files between the King and the nearer edge.
    pub(crate) file: [W; 4],
    /// By its rank, the fifth standing for all beyond.
    pub(crate) rank: [W; 5],
    /// For each Pawn on the three squares before it, and on the three before those.
    pub(crate) shelter: [W; 2],
    /// For each of those three files with no Pawn before it.
    pub(crate) open_file: W,
    /// For each enemy Pawn on those files, within three ranks, that no Pawn blocks.
    pub(crate) storm: W,
    /// By the enemy officers that attack its king_zone.
    pub(crate) besieged: [W; 5],
    /// The dangers as they are, and again for each besieger if the enemy has a queenly officer.
    pub(crate) dangers: [Dangers<W>; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(crate) struct Dangers<W = Weight> {
    /// For each attacked square around the King that no other unit guards.
    pub(crate) weak_square: W,
    /// For each square of its king_zone that is attacked twice.
    pub(crate) crossfire: W,
    /// For each unguarded square, up to two, from which an officer can give check.
    pub(crate) safe_check: W,
    /// For each other such square, up to two.
    pub(crate) check: W,
    /// For each Pawn that it lacks of three in its king_zone.
    pub(crate) bare: W,
}

impl<W: Term> KingSafety<W> {
    #[inline(always)]
    pub(crate) fn weigh<G: Geometry>(&self, us: &Army<G>, them: &Army<G>) -> W {
        let (color, king) = (us.color, us.king);
        let front = (beside(Bitboard::from(king)) | king) & us.grid.squares;
        let near = front.forward(color);
        let far = near.forward(color);
        let unsheltered = front.without(ahead_of(us.pawns, !color) | us.pawns);
        let storm = (them.pawns & (far | far.forward(color))).without(us.pawns.forward(color));
        let king_attackers = them.king_attackers.min(4);
        let siege = if them.queenly_officers.any() { king_attackers } else { 0 };
        self.file[us.grid.inset(king)]
            + self.rank[us.grid.row(king, color).min(4)]
            + self.shelter[0] * (near & us.pawns).len()
            + self.shelter[1] * (far & us.pawns).len()
            + self.open_file * unsheltered.len()
            + self.storm * storm.len()
            + self.besieged[king_attackers]
            + self.dangers[0].weigh(us, them)
            + self.dangers[1].weigh(us, them) * siege
    }
}

impl<W: Term> Dangers<W> {
    #[inline(always)]
    fn weigh<G: Geometry>(&self, us: &Army<G>, them: &Army<G>) -> W {
        let weak = (attacks::king(us.king) & them.attacks).without(us.attacks);
        let checks = them.checks.without(them.units);
        let guarded = us.guarded_from(them);
        self.weak_square * weak.len()
            + self.crossfire * (us.king_zone & them.double_attacks).len()
            + self.safe_check * checks.without(guarded).len().min(2)
            + self.check * (checks & guarded).len().min(2)
            + self.bare * 3usize.saturating_sub((us.king_zone & us.pawns).len())
    }
}

/// What counts against a side for each of its units that is attacked.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(crate) struct Threats<W = Weight> {
    pub(crate) officer_by_pawn: W,
    pub(crate) heavy_by_light: W,
    pub(crate) mighty_by_lesser: W,
    pub(crate) light_by_light: W,
    pub(crate) unguarded_officer: W,
    pub(crate) unguarded_pawn: W,
    /// An officer that an enemy Pawn can attack by one safe step.
    pub(crate) officer_by_push: W,
    /// Any square that the side attacks, and the enemy too, with no Pawn to back it.
    pub(crate) contested: W,
}

impl<W: Term> Threats<W> {
    #[inline(always)]
    pub(crate) fn weigh<G: Geometry>(&self, us: &Army<G>, them: &Army<G>) -> W {
        let outnumbered = them.double_attacks.without(us.double_attacks | us.pawn_attacks);
        let unguarded = them.cover().without(us.cover()) | outnumbered;
        let unsafe_squares = us.units | them.units | us.pawn_attacks;
        let pushes = them.pawns.forward(them.color).without(unsafe_squares);
        let light_officers = us.officers.without(us.heavy_officers);
        self.officer_by_pawn * (us.officers & them.pawn_attacks).len()
            + self.heavy_by_light * (us.heavy_officers & them.light_attacks).len()
            + self.mighty_by_lesser * (us.queenly_officers & them.lesser_attacks).len()
            + self.light_by_light * (light_officers & them.light_attacks).len()
            + self.unguarded_officer * (us.officers & unguarded).len()
            + self.unguarded_pawn * (us.pawns & unguarded).len()
            + self.officer_by_push * (us.officers & attacks::pawns(them.color, pushes)).len()
            + self.contested * (us.attacks & them.attacks).without(us.pawn_attacks).len()
    }
}
