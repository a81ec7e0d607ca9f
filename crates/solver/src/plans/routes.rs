//! The ways by which one unit can get to each square, and what each asks of the other units.
//!
//! A route's moves, its legs, are made on an empty board. It does not avoid what stands in its way,
//! but notes that those squares must be cleared. A route is dropped when another to the same square
//! dominates it, so each real way is dominated by a route here.

use board_core::{Color, Role, UnitKind, attacks};

use super::distance::{DISTANCES, PieceSquare, moves_of, rays};
use crate::board::{Bitboard, Square};

/// The most routes to one square. The last of them needs nothing of other units, so it dominates
/// any that are left out.
const MOST_ROUTES: usize = 12;
/// Routes of this many legs and more are not told apart by [`Routes::ends`].
const MANY_LEGS: usize = 9;
const NONE: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Route {
    pub end: PieceSquare,
    pub legs: u8,
    /// The units that have to leave their squares, or be taken there by some other unit.
    pub cleared: Bitboard,
    /// The squares to which an enemy has to come, for a Pawn to capture it.
    pub pawn_captures: Bitboard,
    /// A superset of the squares on which a route of this length can capture before its last leg.
    pub stops: Bitboard,
    /// The same for a way of any length, if it has more than one leg.
    pub range: Bitboard,
    /// The next route to the same square.
    sibling: u16,
}

impl Route {
    fn new(end: PieceSquare, legs: u8, cleared: Bitboard, pawn_captures: Bitboard) -> Self {
        Self {
            end,
            legs,
            cleared,
            pawn_captures,
            stops: Bitboard::EMPTY,
            range: Bitboard::EMPTY,
            sibling: NONE,
        }
    }

    /// A route that dominates this one and another to the same square, of no fewer legs.
    #[inline]
    pub(super) fn joined(self, other: &Self) -> Self {
        Self {
            cleared: self.cleared & other.cleared,
            pawn_captures: self.pawn_captures & other.pawn_captures,
            ..self
        }
    }

    /// Whether it needs nothing of other units that `other` does not.
    #[inline]
    pub(super) fn dominates(&self, other: &Self) -> bool {
        (self.cleared.without(other.cleared) | self.pawn_captures.without(other.pawn_captures))
            .is_empty()
    }
}

/// What one colour's units meet on their way.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    pub color: Color,
    pub obstacles: Bitboard,
    /// The obstacles that can be captured.
    pub enemies: Bitboard,
    /// The squares to which one of those could come.
    pub enemy_reach: Bitboard,
    pub plies: u8,
    pub enemy_plies: u8,
}

/// One unit's routes.
pub(super) struct Routes {
    /// The shortest first.
    all: Vec<Route>,
    /// By role and square, the first route that ends there.
    first: [[u16; 64]; 6],
    /// By role and legs, where the routes of no more legs end.
    ends: [[Bitboard; MANY_LEGS + 1]; 6],
}

impl Routes {
    pub(super) fn new(start: PieceSquare, surroundings: Surroundings) -> Self {
        let mut routes = Self { all: Vec::new(), first: [[NONE; 64]; 6], ends: Default::default() };
        let surroundings = Surroundings {
            obstacles: surroundings.obstacles.without(start.square),
            ..surroundings
        };
        routes.add(Route::new(start, 0, Bitboard::EMPTY, Bitboard::EMPTY));
        let mut next = 0;
        while let Some(&route) =
            routes.all.get(next).filter(|route| route.legs < surroundings.plies)
        {
            routes.extend(&route, &surroundings);
            next += 1;
        }
        let distances = &**DISTANCES;
        for route in routes.all.iter_mut().filter(|route| route.legs > 1) {
            let stops = |legs| distances.stops(surroundings.color, start, route.end, legs);
            (route.stops, route.range) = (stops(route.legs), stops(surroundings.plies));
        }
        for by_legs in &mut routes.ends {
            (0..MANY_LEGS).for_each(|legs| by_legs[legs + 1] |= by_legs[legs]);
        }
        routes
    }

    pub(super) fn all(&self) -> &[Route] {
        &self.all
    }

    /// A superset of the squares that the unit reaches as a `role` within so many legs.
    #[inline]
    pub(super) fn ends(&self, role: Role, legs: u8) -> Bitboard {
        self.ends[role.index()][usize::from(legs).min(MANY_LEGS)]
    }

    /// The routes to one square, the shortest first.
    #[inline]
    pub(super) fn to(&self, role: Role, square: Square) -> impl Iterator<Item = &Route> {
        let first = self.all.get(usize::from(self.first[role.index()][square.index()]));
        std::iter::successors(first, |route| self.all.get(usize::from(route.sibling)))
    }

    /// Tries each leg that can follow `route`.
    fn extend(&mut self, route: &Route, surroundings: &Surroundings) {
        let &Surroundings { color, obstacles, enemies, enemy_reach, plies, enemy_plies } =
            surroundings;
        let (PieceSquare { role, square: from }, legs) = (route.end, route.legs + 1);
        let captures = rays(role, color, from);
        let unsupplied = captures.without(enemies).only_if(role == Role::Pawn);
        for square in moves_of(role, color, from).without(unsupplied.without(enemy_reach)) {
            let in_the_way = (attacks::between(from, square) | square) & obstacles;
            let cleared = route.cleared | in_the_way.without(enemies & captures & square);
            let pawn_captures = route.pawn_captures | (unsupplied & square);
            // Each cleared square is left by a ply of some other unit, and each unit that comes to be
            // captured makes a move.
            let is_affordable = cleared.len() <= usize::from(plies + enemy_plies - legs)
                && pawn_captures.len() <= enemy_plies.into();
            let promotes = role == Role::Pawn && Bitboard::end_ranks().contains(square);
            let roles: &[Role] = if promotes { &[Role::Queen, Role::Knight] } else { &[role] };
            for &role in roles.iter().filter(|_| is_affordable) {
                self.add(Route::new(PieceSquare { role, square }, legs, cleared, pawn_captures));
            }
        }
    }

    /// Adds a route that is no shorter than any so far, unless one of them dominates it.
    #[inline]
    fn add(&mut self, mut route: Route) {
        let PieceSquare { role, square } = route.end;
        let (mut count, mut last, mut next) = (1, None, self.first[role.index()][square.index()]);
        while let Some(other) = self.all.get(usize::from(next)) {
            if other.dominates(&route) {
                return;
            }
            (count, last, next) = (count + 1, Some(usize::from(next)), other.sibling);
        }
        if count == MOST_ROUTES {
            (route.cleared, route.pawn_captures) = (Bitboard::EMPTY, Bitboard::EMPTY);
        }
        let index = self.all.len() as u16;
        *last.map_or(&mut self.first[role.index()][square.index()], |last| {
            &mut self.all[last].sibling
        }) = index;
        self.ends[role.index()][usize::from(route.legs).min(MANY_LEGS)] |= square;
        self.all.push(route);
    }
}
