//! Which moves give check, found a set at a time. The Italian game bars them early in a series (S4).

use core::ops::ControlFlow;

use board_core::attacks::{self, Screens};
use board_core::cpu::Cpu;
use board_core::{MoveKind, MoveSet, Role, Sink, UnitKind};

use super::{Bitboard, Move, Position, Square};
use crate::play;

/// A sink that passes on only the moves that give no check.
pub(super) struct WithoutChecks<'a, S> {
    position: &'a crate::Position,
    /// For each role, the squares from which it would attack their King.
    posts: [Bitboard; 6],
    /// Our units that alone stand between their King and a slider of ours.
    screens: Bitboard,
    sink: &'a mut S,
}

impl<'a, S: Sink<Position>> WithoutChecks<'a, S> {
    #[inline(always)]
    pub(super) fn new(position: &'a crate::Position, cpu: impl Cpu, sink: &'a mut S) -> Self {
        let (board, king) = (&position.board, position.their_king);
        let (ours, occupied) = (board.ours(), board.occupied());
        let (bishop, rook) = (cpu.bishop(king, occupied), cpu.rook(king, occupied));
        let (pawn, knight) = (attacks::pawn(!position.side, king), attacks::knight(king));
        let posts = [pawn, knight, bishop, rook, bishop | rook, Bitboard::EMPTY];
        let screens =
            Screens::new(king, board.diagonal() & ours, board.orthogonal() & ours, occupied);
        Self { position, posts, screens: screens.lone() & ours, sink }
    }
}

impl<S: Sink<Position>> Sink<Position> for WithoutChecks<'_, S> {
    #[inline(always)]
    fn take(&mut self, moves: MoveSet<Position>) -> ControlFlow<()> {
        let checks = match (moves.kind(), moves.role()) {
            (MoveKind::Plain | MoveKind::DoubleStep, Some(role)) if self.screens.any() => {
                self.posts[role.index()] | uncovering(self.position, self.screens, moves)
            }
            (MoveKind::Plain | MoveKind::DoubleStep, Some(role)) => self.posts[role.index()],
            _ if moves.targets().any() => tried(self.position, moves),
            _ => Bitboard::EMPTY,
        };
        self.sink.take(moves.within(!checks))
    }

    #[inline(always)]
    fn wanted(&self) -> Bitboard {
        self.sink.wanted()
    }

    #[inline(always)]
    fn wanted_origins(&self) -> Bitboard {
        self.sink.wanted_origins()
    }

    #[inline(always)]
    fn sought(&self) -> Option<(Role, Square)> {
        self.sink.sought()
    }
}

/// The targets of the moves that take one of `screens` off its line.
#[inline(always)]
fn uncovering(position: &crate::Position, screens: Bitboard, moves: MoveSet<Position>) -> Bitboard {
    let off_line =
        |screen| moves.targets_from(screen).without(attacks::line(position.their_king, screen));
    screens.into_iter().map(off_line).collect()
}

/// The targets of the checks among moves that change more than a unit's square. Those are few, and
/// each can open a line that no mask describes.
#[inline(never)]
fn tried(position: &crate::Position, moves: MoveSet<Position>) -> Bitboard {
    moves.moves().filter(|&mv| play::after(position, mv).is_check()).map(Move::target).collect()
}
