//! The mating picture, which is what is settled of a mate's last position, and the plies it costs.

use board_core::{ByColor, Color, Role, Size};

use super::distance::PieceSquare;
use super::routes::Route;
use super::start::Start;
use crate::board::{Bitboard, Square};

type Board = board_core::Board<Size<8>>;

/// What is settled about a mate's last position. A unit is *sent* once its last square is.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    /// The last position, if no other unit moves. It lacks those that go but are not yet sent.
    /// The attacker's units are "ours".
    pub board: Board,
    /// The plies that no route uses.
    pub spare: ByColor<u8>,
    pub sent: Bitboard,
    /// Where the sent units end.
    pub destinations: Bitboard,
    /// The squares that end empty.
    pub empty: Bitboard,
    /// The units that have to leave their squares to some other unit, or to a line.
    pub evicted: Bitboard,
    /// The units that do not end on their squares, though a captor may.
    pub removed: Bitboard,
    /// The defenders that are captured at some time, which only a stalemate asks.
    pub doomed: Bitboard,
    /// The squares to which an enemy comes, for a Pawn of each colour to capture it.
    pub pawn_captures: ByColor<Bitboard>,
    /// The destinations of the units that give check.
    pub checkers: Bitboard,
    /// The destinations of promoted units, whose powers may be less than the board shows.
    pub promoted: Bitboard,
    /// The sent units whose routes have no leg.
    staying: Bitboard,
    /// Where each colour's routes can capture before their last legs, and how many times.
    stops: ByColor<Bitboard>,
    stop_count: ByColor<u8>,
    /// Where they can capture if spare plies lengthen them.
    range: ByColor<Bitboard>,
}

impl Picture {
    pub(super) fn new(start: &Start) -> Self {
        let standing = start.obstacles().without(start.in_the_gap);
        let put = |board, unit| with(board, start, unit, start.origin_of(unit).role, unit);
        Self {
            board: standing.into_iter().fold(Board::default(), put),
            spare: start.plies,
            sent: Bitboard::EMPTY,
            destinations: Bitboard::EMPTY,
            empty: Bitboard::EMPTY,
            evicted: start.in_the_gap,
            removed: Bitboard::EMPTY,
            doomed: Bitboard::EMPTY,
            pawn_captures: ByColor::default(),
            checkers: Bitboard::EMPTY,
            promoted: Bitboard::EMPTY,
            staying: Bitboard::EMPTY,
            stops: ByColor::default(),
            stop_count: ByColor::default(),
            range: ByColor::default(),
        }
    }

    /// The units that are still on their first squares, since nothing has required them to move.
    #[inline]
    pub(super) fn idle(&self) -> Bitboard {
        self.board.occupied().without(self.destinations)
    }

    /// Whether `unit` might take `route`, by a quick count.
    #[inline]
    pub(super) fn allows(&self, start: &Start, unit: Square, route: &Route) -> bool {
        self.paying_for(start, unit, route).is_affordable(start)
    }

    /// The picture in which `unit` ends where a route that it [allows](Self::allows) does.
    #[inline]
    pub(super) fn with_route(&self, start: &Start, unit: Square, route: &Route) -> Self {
        let (mut next, PieceSquare { role, square }) =
            (self.paying_for(start, unit, route), route.end);
        next.promoted |= Bitboard::from(square).only_if(role != start.origin_of(unit).role);
        let board = if self.idle().contains(unit) { self.board.without(unit) } else { self.board };
        Self { board: with(board, start, unit, role, square), ..next }
    }

    #[inline(always)]
    fn paying_for(&self, start: &Start, unit: Square, route: &Route) -> Self {
        let (color, destination) = (start.color(unit), route.end.square);
        let mut next =
            Self { sent: self.sent | unit, destinations: self.destinations | destination, ..*self };
        next.spare[color] -= route.legs;
        next.evicted |= route.cleared;
        next.pawn_captures[color] |= route.pawn_captures;
        next.staying |= Bitboard::from(unit).only_if(route.legs == 0);
        next.stops[color] |= route.stops;
        next.range[color] |= route.range;
        next.stop_count[color] += route.legs.saturating_sub(1);
        next
    }

    /// An upper bound on the units that can still be evicted, besides one that is sent next.
    #[inline]
    pub(super) fn room(&self) -> usize {
        let plies = |color| usize::from(self.spare[color] + self.stop_count[color]);
        let taken = self.evicted.without(self.sent | self.destinations).len();
        (plies(Color::White) + plies(Color::Black)).saturating_sub(taken)
    }

    /// The picture in which the route of a sent unit is longer, unless there are not the plies.
    pub(super) fn with_more_legs(mut self, unit: Square, color: Color, legs: u8) -> Option<Self> {
        if legs > 0 {
            self.spare[color] = self.spare[color].checked_sub(legs)?;
            self.staying = self.staying.without(unit);
            (self.stops[color], self.stop_count[color]) =
                (Bitboard::FULL, self.stop_count[color] + legs);
        }
        Some(self)
    }

    pub(super) fn with_checker(self, destination: Square) -> Self {
        Self { checkers: self.checkers | destination, ..self }
    }

    /// The picture in which these squares end empty, unless that cannot be.
    #[inline]
    pub(super) fn with_empty(&self, start: &Start, squares: Bitboard) -> Option<Self> {
        if (squares & self.destinations).any() {
            return None;
        }
        let units = squares & start.obstacles();
        Self { empty: self.empty | squares, evicted: self.evicted | units, ..*self }
            .with_gone(start, units)
    }

    /// The picture in which these units do not end where they stand, unless that cannot be.
    #[inline]
    pub(super) fn with_gone(&self, start: &Start, units: Bitboard) -> Option<Self> {
        let board = (units & self.idle()).into_iter().fold(self.board, Board::without);
        let next = Self { board, removed: self.removed | units, ..*self };
        (units.is_empty() || next.is_affordable(start)).then_some(next)
    }

    /// The picture in which a defender is captured, unless that cannot be.
    pub(super) fn with_doomed(&self, start: &Start, unit: Square) -> Option<Self> {
        let doomed = self.doomed | unit;
        let has_captures = doomed.len() <= start.plies[start.attacker].into();
        // A Rook that castles has left its square by that.
        let standing = start.obstacles() & unit;
        Self { doomed, ..*self }.with_gone(start, standing).filter(|_| has_captures)
    }

    /// The picture whose board shows the defender on `square` as a `role`.
    pub(super) fn with_defender(&self, square: Square, role: Role) -> Self {
        Self { board: self.board.with_theirs(square, role), ..*self }
    }

    /// Whether the defender might have the plies to fill all these squares.
    #[inline]
    pub(super) fn can_block(&self, start: &Start, squares: Bitboard) -> bool {
        let plies = || squares.len() + squares.without(start.near).len();
        squares.is_empty()
            || (squares.without(start.far).is_empty()
                && plies() <= self.spare[!start.attacker].into())
    }

    /// Whether the spare plies are enough for the units that are not sent, by two quick counts.
    ///
    /// First, each unit that must leave its square costs its side a ply, unless it is captured. An
    /// enemy with no spare ply can capture only on its routes' stops; with one, anywhere in their
    /// range. A unit that ends where it started, but is evicted meanwhile, costs two plies.
    ///
    /// Second, each square that ends empty costs some side a ply: the unit's own, or its captor's.
    #[inline(always)]
    fn is_affordable(&self, start: &Start) -> bool {
        let going = (self.evicted | self.removed.without(self.destinations)).without(self.sent);
        let mut plies = 0;
        for color in Color::ALL {
            let (own, enemy_spare) = (going & start.units[color], self.spare[!color]);
            let stops = self.stops[!color] | self.range[!color].only_if(enemy_spare > 0);
            let on_the_way = usize::from(self.stop_count[!color]).min((own & stops).len());
            let leaving = own.len().saturating_sub(on_the_way + usize::from(enemy_spare));
            let lured = self.pawn_captures[!color]
                .len()
                .saturating_sub(start.castles[color].is_some().into());
            let returning = (self.evicted & self.staying & start.units[color]).len();
            if leaving.max(lured) + 2 * returning > self.spare[color].into() {
                return false;
            }
            plies += usize::from(enemy_spare)
                + usize::from(self.stop_count[!color]).min((going & stops).len());
        }
        (going & self.evicted).without(self.destinations).len() <= plies
    }
}

/// The board with `unit` on `square` as a `role`, in the place of whatever is there.
#[inline]
fn with(board: Board, start: &Start, unit: Square, role: Role, square: Square) -> Board {
    if start.color(unit) == start.attacker {
        board.turned().with_theirs(square, role).turned()
    } else {
        board.with_theirs(square, role)
    }
}
