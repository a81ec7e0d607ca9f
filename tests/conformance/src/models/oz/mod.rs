//! Wizard of Oz Septimal Chess, rule by rule.

mod fen;

use std::fmt::{self, Write};

use crate::models::Model;
use crate::models::counters::Counters;
use crate::models::grid::{Grid, Side};

type Square = crate::models::grid::Square<7>;
type Board = Grid<Unit, 7>;
/// O3
type Road = [Square; 3];

/// O1: there is no Queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    King,
}

impl Kind {
    const ALL: [Self; 5] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::King];
    /// O2
    const PROMOTIONS: [Self; 3] = [Self::Rook, Self::Knight, Self::Bishop];

    fn letter(self) -> char {
        ['p', 'n', 'b', 'r', 'k'][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Unit {
    side: Side,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, Default)]
struct Options {
    no_round_trip: bool,
    rest_per_player: bool,
    contiguous_road: bool,
}

/// A position of Wizard of Oz Septimal Chess, with any options.
#[derive(Clone, Debug)]
pub struct Oz {
    options: Options,
    board: Board,
    side: Side,
    road: Road,
    /// By side: whether it may not shift on its next turn.
    barred: [bool; 2],
    counters: Counters,
}

/// O8: an origin, a target and a promotion. O10: or a shift.
#[derive(Clone, Copy, Debug)]
pub struct OzMove {
    from: Square,
    to: Square,
    promotion: Option<Kind>,
    is_shift: bool,
}

impl fmt::Display for OzMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_shift {
            f.write_char('Y')?;
        }
        self.from.fmt(f)?;
        self.to.fmt(f)?;
        self.promotion.map_or(Ok(()), |kind| f.write_char(kind.letter()))
    }
}

/// Whether a piece's pattern leads from one square to another, whatever stands on either.
fn piece_reaches(board: &Board, unit: Unit, from: Square, to: Square) -> bool {
    let (files, ranks) = from.step_to(to, unit.side);
    let ranks = ranks.abs();
    match unit.kind {
        Kind::King => from.touches(to),
        Kind::Knight => matches!((files, ranks), (1, 2) | (2, 1)),
        Kind::Bishop => files == ranks && files != 0 && board.is_clear_between(from, to),
        Kind::Rook => (files == 0) != (ranks == 0) && board.is_clear_between(from, to),
        Kind::Pawn => unreachable!("a Pawn's pattern depends on what stands on its target"),
    }
}

/// An orthodox move, to an empty square or capturing. O1: no double step, castling or en passant.
fn is_ordinary_move(board: &Board, unit: Unit, from: Square, to: Square) -> bool {
    match (unit.kind, board[to]) {
        (_, Some(other)) if other.side == unit.side => false,
        (Kind::Pawn, None) => from.step_to(to, unit.side) == (0, 1),
        (Kind::Pawn, Some(_)) => from.step_to(to, unit.side) == (1, 1),
        _ => piece_reaches(board, unit, from, to),
    }
}

/// O4 and O5: whether `tornado`, on `via`, can end the first leg.
fn is_first_leg(board: &Board, unit: Unit, from: Square, via: Square, tornado: Unit) -> bool {
    match (unit.kind, from.step_to(via, unit.side)) {
        (Kind::Pawn, (0, 1)) => true,
        (Kind::Pawn, (1, 1)) => tornado.side != unit.side && tornado.kind != Kind::King,
        (Kind::Pawn, _) => false,
        _ => piece_reaches(board, unit, from, via),
    }
}

/// O12
fn is_joined([a, b, c]: Road) -> bool {
    [a.touches(b), b.touches(c), c.touches(a)].into_iter().filter(|&link| link).count() >= 2
}

impl Oz {
    fn units_of(&self, side: Side) -> impl Iterator<Item = (Square, Unit)> {
        self.board.occupied().map(|(at, &unit)| (at, unit)).filter(move |(_, u)| u.side == side)
    }

    /// Whether the unit on `from` can go to `to`, whatever becomes of its King.
    fn can_go(&self, unit: Unit, from: Square, to: Square) -> bool {
        if !self.road.contains(&from) {
            return is_ordinary_move(&self.board, unit, from, to);
        }
        // O7
        if from == to && self.options.no_round_trip {
            return false;
        }
        let mut others = self.board;
        others[from] = None;
        // O4
        let by_tornado = others.occupied().any(|(via, &tornado)| {
            is_first_leg(&others, unit, from, via, tornado)
                && is_ordinary_move(&others, unit, via, to)
        });
        // O6
        let along_road = unit.kind == Kind::King
            && self.road.contains(&to)
            && is_ordinary_move(&others, unit, from, to);
        by_tornado || along_road
    }

    /// O9: the enemy King is a unit like any other.
    fn is_in_check(&self, side: Side) -> bool {
        let king = self.units_of(side).find(|(_, unit)| unit.kind == Kind::King);
        let (king, _) = king.expect("no King is ever captured");
        self.units_of(!side).any(|(from, unit)| self.can_go(unit, from, king))
    }

    fn road_after(&self, from: Square, to: Square) -> Road {
        self.road.map(|square| if square == from { to } else { square })
    }

    /// O10 and O12
    fn can_shift(&self, from: Square, to: Square) -> bool {
        from.touches(to)
            && self.board[from].is_none()
            && self.board[to].is_none()
            && !self.road.contains(&to)
            && (!self.options.contiguous_road || is_joined(self.road_after(from, to)))
    }
}

impl Model for Oz {
    type Move = OzMove;

    fn read(variant: &str, fen: &str) -> anyhow::Result<Self> {
        fen::read(variant, fen)
    }

    fn fen(&self) -> String {
        fen::write(self)
    }

    fn is_check(&self) -> bool {
        self.is_in_check(self.side)
    }

    fn legal_moves(&self) -> Vec<OzMove> {
        let mut moves = Vec::with_capacity(64);
        for (from, unit) in self.units_of(self.side) {
            for to in Square::all().filter(|&to| self.can_go(unit, from, to)) {
                let mv = |promotion| OzMove { from, to, promotion, is_shift: false };
                if unit.kind == Kind::Pawn && to.rank_for(self.side) == 7 {
                    moves.extend(Kind::PROMOTIONS.map(Some).map(mv));
                } else {
                    moves.push(mv(None));
                }
            }
        }
        // O9
        moves.retain(|&mv| !self.after(mv).is_in_check(self.side));
        // O10 and O11
        if !self.barred[self.side as usize] && !self.is_check() {
            for from in self.road {
                let targets = Square::all().filter(|&to| self.can_shift(from, to));
                moves.extend(targets.map(|to| OzMove {
                    from,
                    to,
                    promotion: None,
                    is_shift: true,
                }));
            }
        }
        moves
    }

    fn after(&self, OzMove { from, to, promotion, is_shift }: OzMove) -> Self {
        let mut next = self.clone();
        next.barred[self.side as usize] = false;
        let mut resets_clock = false;
        if is_shift {
            next.road = self.road_after(from, to);
            // O11
            let resting = if self.options.rest_per_player { self.side } else { !self.side };
            next.barred[resting as usize] = true;
        } else {
            let unit = next.board[from].take().expect("a move starts from a unit");
            let victim =
                next.board[to].replace(Unit { kind: promotion.unwrap_or(unit.kind), ..unit });
            // O13
            resets_clock = victim.is_some() || unit.kind == Kind::Pawn;
        }
        next.counters.count_move(self.side, resets_clock);
        next.side = !self.side;
        next
    }

    /// O13: no material is insufficient.
    fn is_drawn_by_rule(&self) -> bool {
        self.counters.seventy_five_moves_passed()
    }
}
