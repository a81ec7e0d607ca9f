//! The ways by which one unit can get to each square, and what each asks of the other units.
//!
//! A leg is a move on an empty board. What stands in its way is not avoided, but noted as cleared.
//! Of two routes to one stand, one *covers* the other if it asks no more in any respect. Only those
//! are kept that no other covers, so each real way is covered by a route here.

use board_core::{Color, Role, UnitKind, attacks};
use progressive::{Bitboard, Square};

use super::distance::{DISTANCES, Stand, moves_of, rays};

/// The most routes to one stand. The last of them asks nothing of other units, so it covers the rest.
const MOST_ROUTES: usize = 12;
/// Routes of this many legs and more are not told apart by [`Routes::ends`].
const MANY_LEGS: usize = 9;
const NONE: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Route {
    pub end: Stand,
    pub legs: u8,
    /// The units that have to leave their squares, or be taken there by some other unit.
    pub cleared: Bitboard,
    /// The squares to which an enemy has to come, for a Pawn to capture it.
    pub prey: Bitboard,
    /// No fewer than the squares on which a way of just so many legs can capture, before its last.
    pub stops: Bitboard,
    /// The same for a way of any length, if it has more than one leg.
    pub range: Bitboard,
    /// The next route to the same stand.
    sibling: u16,
}

impl Route {
    fn new(end: Stand, legs: u8, cleared: Bitboard, prey: Bitboard) -> Self {
        Self {
            end,
            legs,
            cleared,
            prey,
            stops: Bitboard::EMPTY,
            range: Bitboard::EMPTY,
            sibling: NONE,
        }
    }

    /// A route that covers this one and another like it, of no fewer legs.
    #[inline]
    pub(super) fn joined(self, other: &Self) -> Self {
        Self { cleared: self.cleared & other.cleared, prey: self.prey & other.prey, ..self }
    }

    /// Whether it asks no more of other units than `other` does.
    #[inline]
    pub(super) fn asks_no_more_than(&self, other: &Self) -> bool {
        (self.cleared.without(other.cleared) | self.prey.without(other.prey)).is_empty()
    }
}

/// What one colour's units meet on their way.
#[derive(Clone, Copy)]
pub(super) struct Terrain {
    pub color: Color,
    pub obstacles: Bitboard,
    /// The obstacles that can be captured.
    pub enemies: Bitboard,
    /// The squares to which one of those could come.
    pub lure: Bitboard,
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
    pub(super) fn new(start: Stand, terrain: Terrain) -> Self {
        let mut routes = Self { all: Vec::new(), first: [[NONE; 64]; 6], ends: Default::default() };
        let terrain = Terrain { obstacles: terrain.obstacles.without(start.square), ..terrain };
        routes.add(Route::new(start, 0, Bitboard::EMPTY, Bitboard::EMPTY));
        let mut next = 0;
        while let Some(&route) = routes.all.get(next).filter(|route| route.legs < terrain.plies) {
            routes.extend(&route, &terrain);
            next += 1;
        }
        let distances = &**DISTANCES;
        for route in routes.all.iter_mut().filter(|route| route.legs > 1) {
            let stops = |legs| distances.stops(terrain.color, start, route.end, legs);
            (route.stops, route.range) = (stops(route.legs), stops(terrain.plies));
        }
        for by_legs in &mut routes.ends {
            (0..MANY_LEGS).for_each(|legs| by_legs[legs + 1] |= by_legs[legs]);
        }
        routes
    }

    pub(super) fn all(&self) -> &[Route] {
        &self.all
    }

    /// No fewer than the squares that the unit reaches as a `role` within so many legs.
    #[inline]
    pub(super) fn ends(&self, role: Role, legs: u8) -> Bitboard {
        self.ends[role.index()][usize::from(legs).min(MANY_LEGS)]
    }

    /// The routes to one stand, the shortest first.
    #[inline]
    pub(super) fn to(&self, role: Role, square: Square) -> impl Iterator<Item = &Route> {
        let first = self.all.get(usize::from(self.first[role.index()][square.index()]));
        std::iter::successors(first, |route| self.all.get(usize::from(route.sibling)))
    }

    /// Tries each leg that can follow `route`.
    fn extend(&mut self, route: &Route, terrain: &Terrain) {
        let &Terrain { color, obstacles, enemies, lure, plies, enemy_plies } = terrain;
        let (Stand { role, square: from }, legs) = (route.end, route.legs + 1);
        let captures = rays(role, color, from);
        let hungry = captures.without(enemies).only_if(role == Role::Pawn);
        for square in moves_of(role, color, from).without(hungry.without(lure)) {
            let in_the_way = (attacks::between(from, square) | square) & obstacles;
            let cleared = route.cleared | in_the_way.without(enemies & captures & square);
            let prey = route.prey | (hungry & square);
            // Each cleared square is left by a ply of some other unit, and each prey makes a move.
            let is_affordable = cleared.len() <= usize::from(plies + enemy_plies - legs)
                && prey.len() <= enemy_plies.into();
            let promotes = role == Role::Pawn && Bitboard::end_ranks().contains(square);
            let roles: &[Role] = if promotes { &[Role::Queen, Role::Knight] } else { &[role] };
            for &role in roles.iter().filter(|_| is_affordable) {
                self.add(Route::new(Stand { role, square }, legs, cleared, prey));
            }
        }
    }

    /// Adds a route that is no shorter than any so far, unless one of them covers it.
    #[inline]
    fn add(&mut self, mut route: Route) {
        let Stand { role, square } = route.end;
        let (mut count, mut last, mut next) = (1, None, self.first[role.index()][square.index()]);
        while let Some(other) = self.all.get(usize::from(next)) {
            if other.asks_no_more_than(&route) {
                return;
            }
            (count, last, next) = (count + 1, Some(usize::from(next)), other.sibling);
        }
        if count == MOST_ROUTES {
            (route.cleared, route.prey) = (Bitboard::EMPTY, Bitboard::EMPTY);
        }
        let index = self.all.len() as u16;
        *last.map_or(&mut self.first[role.index()][square.index()], |last| {
            &mut self.all[last].sibling
        }) = index;
        self.ends[role.index()][usize::from(route.legs).min(MANY_LEGS)] |= square;
        self.all.push(route);
    }
}
