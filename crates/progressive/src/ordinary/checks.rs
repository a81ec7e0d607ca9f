//! Which moves give check, found a set at a time. The Italian game bars them early in a series (S4).
//!
//! A sink between the generator and its caller drops them. It knows the squares from which each
//! kind would attack the King, and the units that screen a slider. Only en passant is tested by
//! playing it.

use core::ops::ControlFlow;

use board_core::attacks::{self, Screens};
use board_core::cpu::Cpu;
use board_core::{Castle, MoveKind, MoveSet, Role, Sink, UnitKind};

use super::{Bitboard, Move, Position, Rank, Square};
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

impl<S> WithoutChecks<'_, S> {
    /// Itself if no unit is a screen, with that as a constant for the generator to be compiled with.
    #[inline(always)]
    pub(super) fn unscreened(self) -> Result<Self, Self> {
        if self.screens.any() { Err(self) } else { Ok(Self { screens: Bitboard::EMPTY, ..self }) }
    }

    /// The targets of the moves that take a screen off its line.
    #[inline(always)]
    fn uncovering(&self, moves: MoveSet<Position>) -> Bitboard {
        let off_line = |screen| moves.targets_from(screen).without(self.line_through(screen));
        self.screens.into_iter().map(off_line).collect()
    }

    /// The targets from which a new officer checks, also through the square that its Pawn has left.
    #[inline(always)]
    fn promoting(&self, moves: MoveSet<Position>, officer: Role) -> Bitboard {
        let (posts, board) = (self.posts[officer.index()], &self.position.board);
        let in_sight = posts & board.pawns() & Rank::SECOND.for_side(!self.position.side);
        let on_line = |pawn| moves.targets_from(pawn) & self.line_through(pawn);
        posts | in_sight.into_iter().map(on_line).collect::<Bitboard>()
    }

    /// Whether the Rook checks: up its new file, or along the rank that its King has opened.
    #[inline(always)]
    fn castles_with_check(&self, target: Square) -> bool {
        let crate::Position { our_king, their_king, .. } = *self.position;
        let rook = Castle::of_king_move(our_king, target).partner_target();
        let opened = Bitboard::from(our_king) & their_king.rank();
        (self.posts[Role::Rook.index()] & (opened | rook)).any()
    }

    #[inline(always)]
    fn line_through(&self, square: Square) -> Bitboard {
        attacks::line(self.position.their_king, square)
    }
}

impl<S: Sink<Position>> Sink<Position> for WithoutChecks<'_, S> {
    #[inline(always)]
    fn take(&mut self, moves: MoveSet<Position>) -> ControlFlow<()> {
        let checks = match (moves.kind(), moves.role(), moves.targets().first()) {
            (MoveKind::Plain | MoveKind::DoubleStep, Some(role), _) => {
                self.posts[role.index()] | self.uncovering(moves)
            }
            (_, _, None) => Bitboard::EMPTY,
            (MoveKind::Promotion(officer), ..) => {
                self.promoting(moves, officer) | self.uncovering(moves)
            }
            (MoveKind::Castle, _, Some(target)) => {
                moves.targets().only_if(self.castles_with_check(target))
            }
            _ => tried(self.position, moves),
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

/// The targets of the checks among captures en passant. Those are rare, and each empties two squares.
#[inline(never)]
fn tried(position: &crate::Position, moves: MoveSet<Position>) -> Bitboard {
    moves.moves().filter(|&mv| play::after(position, mv).is_check()).map(Move::target).collect()
}
