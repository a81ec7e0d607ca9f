//! The last position of a mate in outline, and whether the plies can pay for it.

use board_core::{ByColor, Color, Role, Size};
use progressive::{Bitboard, Square};

use super::distance::Stand;
use super::routes::Route;
use super::scene::Scene;

type Board = board_core::Board<Size<8>>;

/// What is settled about a mate's last position. A unit is *sent* once its last square is.
#[derive(Clone, Copy)]
pub(super) struct Sketch {
    /// The last position, if no other unit moves. It lacks those that go but are not yet sent.
    /// The attacker's units are "ours".
    pub board: Board,
    /// The plies that no route uses.
    pub spare: ByColor<u8>,
    pub sent: Bitboard,
    /// Where the sent units end.
    pub posts: Bitboard,
    /// The squares that end empty.
    pub empty: Bitboard,
    /// The units that have to leave their squares to some other unit, or to a line.
    pub evicted: Bitboard,
    /// The units that do not end on their squares, though a captor may.
    pub removed: Bitboard,
    /// The squares to which an enemy comes, for a Pawn of each colour to capture it.
    pub prey: ByColor<Bitboard>,
    /// The posts of the units that give check.
    pub checkers: Bitboard,
    /// The posts of promoted units, whose powers may be less than the board shows.
    pub promoted: Bitboard,
    /// The sent units whose routes have no leg.
    staying: Bitboard,
    /// Where each colour's routes can capture before their last legs, and how many times.
    stops: ByColor<Bitboard>,
    stop_count: ByColor<u8>,
    /// Where they can if spare plies lengthen them.
    range: ByColor<Bitboard>,
}

impl Sketch {
    pub(super) fn new(scene: &Scene) -> Self {
        let standing = scene.obstacles().without(scene.in_the_gap);
        let put = |board, unit| with(board, scene, unit, scene.start(unit).role, unit);
        Self {
            board: standing.into_iter().fold(Board::default(), put),
            spare: scene.plies,
            sent: Bitboard::EMPTY,
            posts: Bitboard::EMPTY,
            empty: Bitboard::EMPTY,
            evicted: scene.in_the_gap,
            removed: Bitboard::EMPTY,
            prey: ByColor::default(),
            checkers: Bitboard::EMPTY,
            promoted: Bitboard::EMPTY,
            staying: Bitboard::EMPTY,
            stops: ByColor::default(),
            stop_count: ByColor::default(),
            range: ByColor::default(),
        }
    }

    /// The units that are on the board for want of a reason to go.
    #[inline]
    pub(super) fn idle(&self) -> Bitboard {
        self.board.occupied().without(self.posts)
    }

    /// Whether `unit` might take `route`, by a quick count.
    #[inline]
    pub(super) fn allows(&self, scene: &Scene, unit: Square, route: &Route) -> bool {
        self.paying_for(scene, unit, route).is_affordable(scene)
    }

    /// The sketch in which `unit` ends where a route that it [allows](Self::allows) does.
    #[inline]
    pub(super) fn with_route(&self, scene: &Scene, unit: Square, route: &Route) -> Self {
        let (mut next, Stand { role, square }) = (self.paying_for(scene, unit, route), route.end);
        next.promoted |= Bitboard::from(square).only_if(role != scene.start(unit).role);
        let board = if self.idle().contains(unit) { self.board.without(unit) } else { self.board };
        Self { board: with(board, scene, unit, role, square), ..next }
    }

    #[inline(always)]
    fn paying_for(&self, scene: &Scene, unit: Square, route: &Route) -> Self {
        let (color, post) = (scene.color(unit), route.end.square);
        let mut next = Self { sent: self.sent | unit, posts: self.posts | post, ..*self };
        next.spare[color] -= route.legs;
        next.evicted |= route.cleared;
        next.prey[color] |= route.prey;
        next.staying |= Bitboard::from(unit).only_if(route.legs == 0);
        next.stops[color] |= route.stops;
        next.range[color] |= route.range;
        next.stop_count[color] += route.legs.saturating_sub(1);
        next
    }

    /// No fewer than the units that can still be evicted, besides one that is sent next.
    #[inline]
    pub(super) fn room(&self) -> usize {
        let plies = |color| usize::from(self.spare[color] + self.stop_count[color]);
        let taken = self.evicted.without(self.sent | self.posts).len();
        (plies(Color::White) + plies(Color::Black)).saturating_sub(taken)
    }

    /// The sketch in which the route of a sent unit is longer, unless there are not the plies.
    pub(super) fn with_more_legs(mut self, unit: Square, color: Color, legs: u8) -> Option<Self> {
        if legs > 0 {
            self.spare[color] = self.spare[color].checked_sub(legs)?;
            self.staying = self.staying.without(unit);
            (self.stops[color], self.stop_count[color]) =
                (Bitboard::FULL, self.stop_count[color] + legs);
        }
        Some(self)
    }

    pub(super) fn with_checker(self, post: Square) -> Self {
        Self { checkers: self.checkers | post, ..self }
    }

    /// The sketch in which these squares end empty, unless that cannot be.
    #[inline]
    pub(super) fn with_empty(&self, scene: &Scene, squares: Bitboard) -> Option<Self> {
        if (squares & self.posts).any() {
            return None;
        }
        let units = squares & scene.obstacles();
        Self { empty: self.empty | squares, evicted: self.evicted | units, ..*self }
            .with_gone(scene, units)
    }

    /// The sketch in which these units do not end where they stand, unless that cannot be.
    #[inline]
    pub(super) fn with_gone(&self, scene: &Scene, units: Bitboard) -> Option<Self> {
        let board = (units & self.idle()).into_iter().fold(self.board, Board::without);
        let next = Self { board, removed: self.removed | units, ..*self };
        (units.is_empty() || next.is_affordable(scene)).then_some(next)
    }

    /// Whether the defender might have the plies to fill all these squares.
    #[inline]
    pub(super) fn can_block(&self, scene: &Scene, squares: Bitboard) -> bool {
        let plies = || squares.len() + squares.without(scene.near).len();
        squares.is_empty()
            || (squares.without(scene.far).is_empty()
                && plies() <= self.spare[!scene.attacker].into())
    }

    /// Whether the spare plies are enough for the units that are not sent, by two quick counts.
    ///
    /// First, one that goes makes a move, or is taken. With no spare ply, the enemy takes only on
    /// its routes' stops. With any, it may lengthen a route, and so change all of those. A unit that
    /// is sent to its own square, and yet evicted, goes and comes back.
    ///
    /// Second, a square that is to be empty is left by a ply of its own, even if a captor makes it.
    #[inline(always)]
    fn is_affordable(&self, scene: &Scene) -> bool {
        let going = (self.evicted | self.removed.without(self.posts)).without(self.sent);
        let mut plies = 0;
        for color in Color::ALL {
            let (own, enemy_spare) = (going & scene.units[color], self.spare[!color]);
            let stops = self.stops[!color] | self.range[!color].only_if(enemy_spare > 0);
            let on_the_way = usize::from(self.stop_count[!color]).min((own & stops).len());
            let leaving = own.len().saturating_sub(on_the_way + usize::from(enemy_spare));
            let lured =
                self.prey[!color].len().saturating_sub(scene.castles[color].is_some().into());
            let returning = (self.evicted & self.staying & scene.units[color]).len();
            if leaving.max(lured) + 2 * returning > self.spare[color].into() {
                return false;
            }
            plies += usize::from(enemy_spare)
                + usize::from(self.stop_count[!color]).min((going & stops).len());
        }
        (going & self.evicted).without(self.posts).len() <= plies
    }
}

/// The board with `unit` on `square` as a `role`, in the place of whatever is there.
#[inline]
fn with(board: Board, scene: &Scene, unit: Square, role: Role, square: Square) -> Board {
    if scene.color(unit) == scene.attacker {
        board.turned().with_theirs(square, role).turned()
    } else {
        board.with_theirs(square, role)
    }
}
