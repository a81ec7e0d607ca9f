//! What a side has to fear, for its King and for its other units.

use board_core::{Bitboard, Geometry, attacks};

use super::camp::{Camp, inset};
use super::pawns::{ahead_of, beside};
use super::weight::Weight;

pub(super) struct KingSafety {
    /// By the files between the King and the nearer edge.
    pub(super) file: [Weight; 4],
    /// By its rank, the fourth standing for all beyond.
    pub(super) rank: [Weight; 4],
    /// For each Pawn on the three squares before it, and on the three before those.
    pub(super) shelter: [Weight; 2],
    /// For each of those three files with no Pawn before it.
    pub(super) open_file: Weight,
    /// By the enemy officers that attack a square around it.
    pub(super) besieged: [Weight; 4],
    /// For each attacked square around it that no other unit guards.
    pub(super) weak_square: Weight,
    /// For each unguarded square, up to three, from which an officer can give check.
    pub(super) safe_check: Weight,
}

impl KingSafety {
    #[inline(always)]
    pub(super) fn weigh<G: Geometry>(&self, us: &Camp<G>, them: &Camp<G>) -> Weight {
        let (color, king) = (us.color, us.king);
        let front = beside(Bitboard::from(king)) | king;
        let near = front.forward(color);
        let unsheltered = front.without(ahead_of(us.pawns, !color) | us.pawns);
        let weak = (attacks::king(king) & them.attacks).without(us.attacks);
        let safe_checks = them.checks.without(us.cover() | them.units);
        self.file[inset::<G>(king.file().index())]
            + self.rank[king.rank().for_side(color).index().min(3)]
            + self.shelter[0] * (near & us.pawns).len()
            + self.shelter[1] * (near.forward(color) & us.pawns).len()
            + self.open_file * unsheltered.len()
            + self.besieged[them.besiegers.min(3)]
            + self.weak_square * weak.len()
            + self.safe_check * safe_checks.len().min(3)
    }
}

/// What counts against a side for each of its units that is attacked.
pub(super) struct Threats {
    pub(super) officer_by_pawn: Weight,
    pub(super) heavy_by_light: Weight,
    pub(super) unguarded_officer: Weight,
    pub(super) unguarded_pawn: Weight,
}

impl Threats {
    #[inline(always)]
    pub(super) fn weigh<G: Geometry>(&self, us: &Camp<G>, them: &Camp<G>) -> Weight {
        let unguarded = them.cover().without(us.cover());
        self.officer_by_pawn * (us.officers & them.pawn_attacks).len()
            + self.heavy_by_light * (us.heavy_officers & them.light_attacks).len()
            + self.unguarded_officer * (us.officers & unguarded).len()
            + self.unguarded_pawn * (us.pawns & unguarded).len()
    }
}
