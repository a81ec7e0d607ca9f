//! The Pawns' structure.

use board_core::{Bitboard, Color, Geometry, Step, attacks};

use super::camp::{Camp, inset};
use super::weight::Weight;

/// What counts for a Pawn besides its material. Each array starts at the second rank.
pub(super) struct Pawns<const RANKS: usize> {
    pub(super) advanced: [Weight; RANKS],
    /// For each file between it and the nearer edge.
    pub(super) central: [Weight; RANKS],
    /// Beside a friendly Pawn, or guarded by one.
    pub(super) connected: [Weight; RANKS],
    pub(super) passed: [Weight; RANKS],
    /// The next three are for each rank that a passed Pawn has advanced: its next square is empty
    /// and not attacked, and for each step from there to its own King and to the enemy's.
    pub(super) free: Weight,
    pub(super) from_own_king: Weight,
    pub(super) from_enemy_king: Weight,
    pub(super) isolated: Weight,
    pub(super) doubled: Weight,
}

impl<const RANKS: usize> Pawns<RANKS> {
    #[inline(always)]
    pub(super) fn weigh<G: Geometry>(&self, us: &Camp<G>, them: &Camp<G>) -> Weight {
        let (color, pawns) = (us.color, us.pawns);
        let in_front = ahead_of(pawns, color);
        let files = in_front | pawns | ahead_of(pawns, !color);
        let mut total = self.isolated * pawns.without(beside(files)).len()
            + self.doubled * (pawns & in_front).len();

        let connected = beside(pawns) | attacks::pawns(color, pawns);
        for square in pawns {
            let advance = square.rank().for_side(color).index() - 1;
            total += self.advanced[advance]
                + self.central[advance] * inset::<G>(square.file().index())
                + self.connected[advance] * connected.contains(square);
        }

        let opposed = ahead_of(them.pawns, !color);
        for square in pawns.without(opposed | beside(opposed)) {
            let advance = square.rank().for_side(color).index() - 1;
            let next = square.step(Step::FORWARD.for_side(color)).unwrap_or(square);
            let is_free = !(us.units | them.units | them.cover()).contains(next);
            let prospects = self.free * is_free
                + self.from_own_king * us.king.distance(next)
                + self.from_enemy_king * them.king.distance(next);
            total += self.passed[advance] + prospects * advance;
        }
        total
    }
}

/// The squares in front of any of these, as far as the edge.
#[inline(always)]
pub(super) fn ahead_of<G: Geometry>(squares: Bitboard<G>, color: Color) -> Bitboard<G> {
    let mut ahead = squares.forward(color);
    for ranks in [1, 2, 4] {
        ahead |= color.pick(ahead.shift(Step::new(0, ranks)), ahead.shift(Step::new(0, -ranks)));
    }
    ahead
}

/// The squares to the left and right of any of these.
#[inline(always)]
pub(super) fn beside<G: Geometry>(squares: Bitboard<G>) -> Bitboard<G> {
    squares.shift(Step::new(-1, 0)) | squares.shift(Step::new(1, 0))
}
