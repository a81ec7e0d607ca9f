//! The Pawns' structure.

use board_core::{Bitboard, Color, Geometry, Square, Step, attacks};
use bytemuck::{AnyBitPattern, Pod, Zeroable};

use super::army::Army;
use super::grid::Grid;
use super::weight::{Term, Weight};

/// What counts for a Pawn besides its material. Each array starts at the second rank.
#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
pub(crate) struct Pawns<W = Weight>
where
    W: Pod,
{
    pub(crate) advanced: [W; 6],
    /// For each file between it and the nearer edge.
    pub(crate) central: [W; 6],
    /// Beside a friendly Pawn, or guarded by one.
    pub(crate) connected: [W; 6],
    pub(crate) passed: [W; 6],
    pub(crate) runner: Runner<W>,
    pub(crate) isolated: W,
    pub(crate) doubled: W,
    /// No friendly Pawn can come to guard it, and an enemy Pawn guards its next square.
    pub(crate) backward: W,
    /// Isolated or backward, with no enemy Pawn in front to screen it.
    pub(crate) exposed: W,
    /// For each empty square, off the two outer files, that is behind it and safe from Pawns.
    pub(crate) room: W,
    /// Within two steps of its own King, and of the enemy's.
    pub(crate) near_king: [W; 2],
    /// A unit stands on its next square.
    pub(crate) blocked: W,
}

/// What counts for a passed Pawn, the more so the nearer it is to promotion.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(crate) struct Runner<W = Weight> {
    /// Its next square is empty.
    pub(crate) unblocked: W,
    /// That square is not attacked either.
    pub(crate) free: W,
    /// Nor is any square beyond.
    pub(crate) clear: W,
    /// Its own side guards its next square.
    pub(crate) escorted: W,
    /// For each step from that square to its own King, and to the enemy's.
    pub(crate) from_king: [W; 2],
    /// Once, if the enemy has no officer and its King is too far away.
    pub(crate) unstoppable: W,
}

impl<W: Term> Pawns<W> {
    #[inline(always)]
    pub(crate) fn weigh<G: Geometry>(&self, us: &Army<G>, them: &Army<G>) -> W {
        let (color, pawns) = (us.color, us.pawns);
        let (in_front, opposed) = (ahead_of(pawns, color), ahead_of(them.pawns, !color));
        let files = in_front | pawns | ahead_of(pawns, !color);
        let isolated = pawns.without(beside(files));
        let guardable = us.pawn_span | beside(pawns);
        let backward = (pawns & them.pawn_attacks.forward(!color)).without(guardable | isolated);
        let centre =
            us.grid.squares.shift(Step::new(2, 0)) & us.grid.squares.shift(Step::new(-2, 0));
        let room = (ahead_of(pawns, !color) & centre).without(us.units | them.pawn_attacks);
        let mut total = self.isolated * isolated.len()
            + self.doubled * (pawns & in_front).len()
            + self.backward * backward.len()
            + self.exposed * (isolated | backward).without(opposed).len()
            + self.room * room.len()
            + self.near_king[0] * (pawns & vicinity(us.king_attacks)).len()
            + self.near_king[1] * (pawns & vicinity(them.king_attacks)).len()
            + self.blocked * (pawns.forward(color) & (us.units | them.units)).len();

        let advance = |square: Square<G>| us.grid.row(square, color).clamp(1, 6) - 1;
        let connected = beside(pawns) | attacks::pawns(color, pawns);
        for square in pawns {
            total += self.advanced[advance(square)]
                + self.central[advance(square)] * us.grid.inset(square)
                + self.connected[advance(square)] * connected.contains(square);
        }
        for square in pawns.without(opposed | them.pawn_span | ahead_of(pawns, !color)) {
            total += self.passed[advance(square)] + self.runner.weigh(square, us, them);
        }
        total
    }
}

impl<W: Term> Runner<W> {
    /// By the steps that the Pawn has left.
    const URGENCY: [usize; 5] = [0, 6, 4, 2, 1];

    #[inline(always)]
    fn weigh<G: Geometry>(&self, square: Square<G>, us: &Army<G>, them: &Army<G>) -> W {
        let Grid { board, squares, goal, .. } = us.grid;
        let path = ahead_of(square.into(), us.color) & squares;
        let steps = goal.saturating_sub(board.for_side(square, us.color).rank().index());
        let next = square.step(Step::FORWARD.for_side(us.color)).unwrap_or(square);
        let goal = Square::new(square.file(), board.back_rank(them.color));
        let occupied = us.units | them.units;
        let barred = occupied | them.cover();
        let prospects = self.unblocked * !occupied.contains(next)
            + self.free * !barred.contains(next)
            + self.clear * (barred & path).is_empty()
            + self.escorted * us.cover().contains(next)
            + self.from_king[0] * us.king.distance(next).min(5)
            + self.from_king[1] * them.king.distance(next).min(5);
        let is_unstoppable = them.material == 0 && them.king.distance(goal) > steps + 1;
        prospects * Self::URGENCY.get(steps).copied().unwrap_or(0)
            + self.unstoppable * is_unstoppable
    }
}

/// The squares in front of any of these, as far as the edge.
#[inline(always)]
pub(crate) fn ahead_of<G: Geometry>(squares: Bitboard<G>, color: Color) -> Bitboard<G> {
    let mut ahead = squares.forward(color);
    for ranks in [1, 2, 4, 8].into_iter().filter(|&ranks| ranks < G::N as i8) {
        ahead |= color.pick(ahead.shift(Step::new(0, ranks)), ahead.shift(Step::new(0, -ranks)));
    }
    ahead
}

/// The squares to the left and right of any of these.
#[inline(always)]
pub(crate) fn beside<G: Geometry>(squares: Bitboard<G>) -> Bitboard<G> {
    squares.shift(Step::new(-1, 0)) | squares.shift(Step::new(1, 0))
}

/// These squares, and all that are a King's step from one.
#[inline(always)]
fn vicinity<G: Geometry>(squares: Bitboard<G>) -> Bitboard<G> {
    let row = squares | beside(squares);
    row | row.forward(Color::White) | row.forward(Color::Black)
}
