//! The fewest moves between two squares, on an empty board where a Pawn always has something to capture.

use std::sync::LazyLock;

use board_core::{Color, Role, UnitKind, attacks};

use crate::board::{Bitboard, Rank, Square};

/// More moves than any problem has. A few of them still add up within a byte.
pub(super) const NEVER: u8 = 40;

/// A unit's role and square at some point of a line.
///
/// As a goal, a Queen stands for any slider that a Pawn becomes, since she does all that they do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PieceSquare {
    pub role: Role,
    pub square: Square,
}

/// Within so many moves, a King or an officer reaches all that it ever can.
const FAR: usize = 7;

type Table = [[[u8; 64]; 64]; 6];

pub(super) struct Distances {
    /// By role, origin and target.
    officers: Table,
    /// A White Pawn's, by its role at the end, its origin and its target.
    pawns: Table,
    /// By role, square and moves, where an officer or a King can be after no more.
    within: [[[Bitboard; FAR + 1]; 64]; 6],
}

pub(super) static DISTANCES: LazyLock<Box<Distances>> = LazyLock::new(Distances::new);

impl Distances {
    fn new() -> Box<Self> {
        let mut tables = Box::new(Self {
            officers: [[[NEVER; 64]; 64]; 6],
            pawns: [[[NEVER; 64]; 64]; 6],
            within: [[[Bitboard::EMPTY; FAR + 1]; 64]; 6],
        });
        for (&role, table) in Role::ALL.iter().zip(&mut tables.officers) {
            for (origin, moves) in Square::all().zip(table) {
                let (mut reached, mut front, mut count) =
                    (Bitboard::EMPTY, Bitboard::from(origin), 0);
                while front.any() {
                    front.into_iter().for_each(|square| moves[square.index()] = count);
                    reached |= front;
                    let next = front.into_iter().map(|from| moves_of(role, Color::White, from));
                    (front, count) = (next.collect::<Bitboard>().without(reached), count + 1);
                }
            }
        }
        let Self { officers, pawns, within } = &mut *tables;
        for (moves, areas) in officers.iter().flatten().zip(within.iter_mut().flatten()) {
            for square in Square::all() {
                areas
                    .iter_mut()
                    .skip(moves[square.index()].into())
                    .for_each(|area| *area |= square);
            }
        }
        for (origin, target) in
            Square::all().flat_map(|a| Square::all().map(move |b| (a.index(), b.index())))
        {
            let walk = &officers[Role::Pawn.index()][origin];
            pawns[Role::Pawn.index()][origin][target] = walk[target];
            for role in [Role::Knight, Role::Queen] {
                let by_way_of =
                    |at: Square| walk[at.index()] + officers[role.index()][at.index()][target];
                let fewest =
                    Bitboard::from(Rank::LAST).into_iter().map(by_way_of).fold(NEVER, u8::min);
                pawns[role.index()][origin][target] = fewest;
            }
        }
        tables
    }

    /// The moves that a unit of `color` needs to go from one role and square to another.
    #[inline]
    pub(super) fn between(&self, color: Color, from: PieceSquare, to: PieceSquare) -> u8 {
        let is_slider = matches!(from.role, Role::Bishop | Role::Rook);
        if from.role == Role::Pawn {
            let [origin, target] = [from, to].map(|stand| stand.square.for_side(color).index());
            self.pawns[to.role.index()][origin][target]
        } else if from.role == to.role || (is_slider && to.role == Role::Queen) {
            self.officers[from.role.index()][from.square.index()][to.square.index()]
        } else {
            NEVER
        }
    }

    /// A superset of the squares on which a unit can capture before its last move, if it takes at most
    /// `legs` moves.
    pub(super) fn stops(
        &self,
        color: Color,
        from: PieceSquare,
        to: PieceSquare,
        legs: u8,
    ) -> Bitboard {
        let within = |PieceSquare { role, square }, moves: u8| {
            self.within[role.index()][square.index()][usize::from(moves).min(FAR)]
        };
        match (from.role, to.role) {
            (Role::Pawn, Role::Pawn) => {
                let is_on_the_way =
                    |&square: &Square| self.between(color, PieceSquare { square, ..to }, to) < legs;
                let onwards = std::iter::successors(Some(Bitboard::from(from.square)), |&front| {
                    Some(attacks::pawns(color, front) | front.forward(color))
                });
                let captures: Bitboard = onwards
                    .take(legs.min(6).into())
                    .map(|front| attacks::pawns(color, front))
                    .collect();
                captures.into_iter().filter(is_on_the_way).collect()
            }
            (Role::Pawn, _) => Bitboard::FULL,
            _ => (1..legs).map(|made| within(from, made) & within(to, legs - made)).collect(),
        }
    }
}

/// What a unit of this role may be later on.
#[inline]
pub(super) fn later_roles(role: Role) -> &'static [Role] {
    match role {
        Role::Pawn => &[Role::Pawn, Role::Queen, Role::Knight],
        _ => &Role::ALL[role.index()..=role.index()],
    }
}

/// What a unit attacks on an empty board.
#[inline]
pub(super) fn rays(role: Role, color: Color, from: Square) -> Bitboard {
    match role {
        Role::Pawn => attacks::pawn(color, from),
        Role::Knight => attacks::knight(from),
        Role::Bishop => attacks::bishop_rays(from),
        Role::Rook => attacks::rook_rays(from),
        Role::Queen => attacks::bishop_rays(from) | attacks::rook_rays(from),
        Role::King => attacks::king(from),
    }
}

/// Where a unit can go in one move, if nothing is in its way and a Pawn has something to capture.
#[inline]
pub(super) fn moves_of(role: Role, color: Color, from: Square) -> Bitboard {
    rays(role, color, from) | pushes(color, from.into()).only_if(role == Role::Pawn)
}

/// Where these Pawns can step on an empty board.
#[inline]
pub(super) fn pushes(color: Color, pawns: Bitboard) -> Bitboard {
    let one = pawns.forward(color);
    one | (one & Rank::THIRD.for_side(color)).forward(color)
}
