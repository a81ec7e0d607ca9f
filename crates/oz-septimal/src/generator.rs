//! The legal moves, found a set at a time.
//!
//! A Road unit's targets are the union of its second legs, so paths that share an end are one move
//! at no extra cost. A shift touches only empty squares, so it needs no test but that the King is
//! not in check now.

use core::ops::ControlFlow;

use board_core::attacks::Approaches;
use board_core::cpu::Cpu;
use board_core::{Color, MoveSet, Role, Sink, Step, attacks};

use crate::check::Threats;
use crate::tornado::Traveller;
use crate::{Bitboard, Position, Rank, Square, shift};

/// O2
const PROMOTIONS: [Role; 3] = [Role::Rook, Role::Knight, Role::Bishop];

#[inline(always)]
pub(crate) fn generate(
    position: &Position,
    cpu: impl Cpu,
    sink: &mut impl Sink<Position>,
) -> ControlFlow<()> {
    // One copy serves both colours. A copy for each is a little faster, but takes half as long
    // again to compile.
    Generator { position, side: position.side, cpu, sink }.all_moves()
}

/// Evaluates `$body` with `$role` the role on `$square`. Each arm gets its own copy of the inlined
/// code, in which the role is a constant, so that it is tested once and not at every leg.
macro_rules! by_role {
    ($board:expr, $square:expr, |$role:ident| $body:expr) => {
        if $board.pawns().contains($square) {
            let $role = Role::Pawn;
            $body
        } else if $board.knights().contains($square) {
            let $role = Role::Knight;
            $body
        } else if $board.diagonal().contains($square) {
            let $role = Role::Bishop;
            $body
        } else if $board.orthogonal().contains($square) {
            let $role = Role::Rook;
            $body
        } else {
            let $role = Role::King;
            $body
        }
    };
}

struct Generator<'a, C, S> {
    position: &'a Position,
    side: Color,
    cpu: C,
    sink: &'a mut S,
}

impl<C: Cpu, S: Sink<Position>> Generator<'_, C, S> {
    #[inline(always)]
    fn all_moves(&mut self) -> ControlFlow<()> {
        let (position, board, side) = (self.position, &self.position.board, self.side);
        let Threats { checkers, allowed, bound } = Threats::new(position, side, Bitboard::EMPTY);
        if checkers.is_empty() && !position.we_are_barred {
            self.shifts()?;
        }
        if (bound & board.ours()).any() {
            // Out of line, so that this rare case costs the usual one no registers.
            let (cpu, sink) = (self.cpu, &mut *self.sink);
            cpu.outline(
                #[inline(always)]
                move || Generator { position, side, cpu, sink }.bound_moves(bound & board.ours()),
            )?;
        }
        let (free, road) = (board.ours().without(bound), position.road.squares());
        self.ordinary_moves(free.without(road), allowed)?;
        for from in (free & road).without(position.our_king) {
            by_role!(board, from, |role| self.road_moves(role, from, allowed))?;
        }
        self.king_moves()
    }

    /// Each bound unit has a mask of its own.
    #[inline(always)]
    fn bound_moves(&mut self, bound: Bitboard) -> ControlFlow<()> {
        let position = self.position;
        for from in bound.without(position.our_king) {
            let allowed = Threats::allowed_for(position, from);
            if position.road.contains(from) {
                by_role!(position.board, from, |role| self.road_moves(role, from, allowed))?;
            } else {
                self.ordinary_moves(from.into(), allowed)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The moves of units off the Road, other than the King.
    #[inline(always)]
    fn ordinary_moves(&mut self, movers: Bitboard, allowed: Bitboard) -> ControlFlow<()> {
        let board = &self.position.board;
        let (occupied, allowed) = (board.occupied(), allowed.without(board.ours()));
        // With the colour a constant, every Pawn step is one shift.
        match self.side {
            Color::White => self.pawn_moves(Color::White, board.pawns() & movers, allowed)?,
            Color::Black => self.pawn_moves(Color::Black, board.pawns() & movers, allowed)?,
        }
        for from in board.knights() & movers {
            let targets = attacks::knight(from) & allowed;
            self.sink.take(MoveSet::from_square(Role::Knight, from, targets))?;
        }
        for from in board.diagonal() & movers {
            let targets = self.cpu.bishop(from, occupied) & allowed;
            self.sink.take(MoveSet::from_square(Role::Bishop, from, targets))?;
        }
        for from in board.orthogonal() & movers {
            let targets = self.cpu.rook(from, occupied) & allowed;
            self.sink.take(MoveSet::from_square(Role::Rook, from, targets))?;
        }
        ControlFlow::Continue(())
    }

    /// All these Pawns move at once.
    #[inline(always)]
    fn pawn_moves(&mut self, side: Color, pawns: Bitboard, allowed: Bitboard) -> ControlFlow<()> {
        let occupied = self.position.board.occupied();
        let by_step =
            |step: Step, allowed| MoveSet::by_step(Role::Pawn, pawns, step.for_side(side), allowed);
        let [left, right] = Step::PAWN_CAPTURES;
        let steps = [
            by_step(Step::FORWARD, allowed.without(occupied)),
            by_step(left, allowed & occupied),
            by_step(right, allowed & occupied),
        ];
        self.sink.take_promoting(steps, Rank::LAST.for_side(side).into(), &PROMOTIONS)
    }

    /// The moves of a unit on the Road. Its targets are one set, so Tornadoes that lead to the same
    /// square make one move (O8).
    #[inline(always)]
    fn road_moves(&mut self, role: Role, from: Square, allowed: Bitboard) -> ControlFlow<()> {
        let moves = MoveSet::from_square(role, from, self.road_targets(role, from) & allowed);
        match role {
            Role::Pawn => self.sink.take_promoting([moves], Bitboard::end_ranks(), &PROMOTIONS),
            _ => self.sink.take(moves),
        }
    }

    #[inline(always)]
    fn road_targets(&self, role: Role, from: Square) -> Bitboard {
        let position = self.position;
        let round_trip = Bitboard::from(from).only_if(position.rules.has_round_trips());
        let targets = position.our_traveller(role, self.side, from).targets(self.cpu);
        targets.without(position.board.ours() ^ round_trip)
    }

    #[inline(always)]
    fn king_moves(&mut self) -> ControlFlow<()> {
        let (position, king) = (self.position, self.position.our_king);
        let targets = if position.road.contains(king) {
            self.road_targets(Role::King, king)
        } else {
            attacks::king(king).without(position.board.ours())
        };
        if self.sink.takes_candidates() {
            return self.sink.take(MoveSet::from_square(Role::King, king, targets));
        }
        // A King that cannot move needs no map of the attacks.
        if (targets & self.sink.wanted()).is_empty() {
            return ControlFlow::Continue(());
        }
        let safe = targets.without(danger(position, self.cpu));
        self.sink.take(MoveSet::from_square(Role::King, king, safe))
    }

    /// O10. A shift touches only empty squares, so it can neither give nor answer a check.
    #[inline(always)]
    fn shifts(&mut self) -> ControlFlow<()> {
        let (position, empty) = (self.position, !self.position.board.occupied());
        for origin in position.road.squares() & empty {
            let targets = shift::targets(position.rules, position.road, origin) & empty;
            self.sink.take(MoveSet::terrain(origin, targets))?;
        }
        ControlFlow::Continue(())
    }
}

/// Which of the squares that our King can go to are attacked, once it has left its own. So the King
/// neither shelters the squares behind it, nor is a Tornado.
#[inline(always)]
pub(crate) fn danger(position: &Position, cpu: impl Cpu) -> Bitboard {
    let (board, color, king) = (&position.board, !position.side, position.our_king);
    let (road, their_king) = (position.road, position.their_king);
    let near = if road.contains(king) { Approaches::ALL } else { Approaches::to(king) };
    let occupied = board.occupied().without(king);
    let off_road = board.theirs().without(road.squares());

    let mut danger = Bitboard::EMPTY;
    if (off_road & near.step).any() {
        danger = attacks::king(their_king).only_if(off_road.contains(their_king))
            | attacks::pawns(color, board.pawns() & off_road);
    }
    for from in board.knights() & off_road & near.knight {
        danger |= attacks::knight(from);
    }
    for from in board.diagonal() & off_road & near.diagonal {
        danger |= cpu.bishop(from, occupied);
    }
    for from in board.orthogonal() & off_road & near.orthogonal {
        danger |= cpu.rook(from, occupied);
    }
    for origin in board.theirs() & road.squares() {
        let others = occupied.without(origin);
        danger |= by_role!(board, origin, |role| {
            Traveller { others, ..position.their_traveller(role, color, origin) }.attacks(cpu, near)
        });
    }
    danger
}
