//! The legal moves (P1, S1), found a set at a time by check and pin masks.
//!
//! One pass over the enemy sliders on the King's lines gives both checkers and pins. A check
//! becomes a mask of allowed targets, and pinned units, which are rare, have a loop of their own.
//! The generator is compiled for each colour, so that all Pawns move by four constant shifts. The
//! enemy's attacks are mapped only if the King has somewhere to step. Only en passant is tested by
//! trying it.

use core::marker::PhantomData;
use core::ops::ControlFlow;

use board_core::attacks::{self, Approaches, Screens};
use board_core::cpu::Cpu;
use board_core::{Castle, Color, MoveKind, MoveSet, OrthodoxBoard, Role, Sink, Step, Wing};

use crate::position::Orthodox;
use crate::{Bitboard, Position, Rank, threats};

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

#[inline(always)]
pub(crate) fn generate<V: Orthodox>(
    position: &Position,
    cpu: impl Cpu,
    sink: &mut impl Sink<V>,
) -> ControlFlow<()> {
    if let Some((role, target)) = sink.sought()
        && let board = position.orthodox_board()
        && board.is_ordinary(role, target)
    {
        return board.arrivals(role, target, role, sink);
    }
    // With the colour a constant, every Pawn step is one shift and castling's squares are literals.
    let game = PhantomData;
    match position.side {
        Color::White => Generator { position, side: Color::White, cpu, sink, game }.all_moves(),
        Color::Black => Generator { position, side: Color::Black, cpu, sink, game }.all_moves(),
    }
}

impl Position {
    #[inline(always)]
    fn orthodox_board(&self) -> OrthodoxBoard {
        let Self { ref board, side, our_king, their_king, en_passant, .. } = *self;
        OrthodoxBoard {
            side,
            ours: board.ours(),
            theirs: board.theirs(),
            our_king,
            their_king,
            pawns: board.pawns(),
            knights: board.knights(),
            diagonal: board.diagonal(),
            orthogonal: board.orthogonal(),
            en_passant,
        }
    }
}

struct Generator<'a, V, C, S> {
    position: &'a Position,
    side: Color,
    cpu: C,
    sink: &'a mut S,
    /// Whose moves they are.
    game: PhantomData<V>,
}

impl<V: Orthodox, C: Cpu, S: Sink<V>> Generator<'_, V, C, S> {
    #[inline(always)]
    fn all_moves(&mut self) -> ControlFlow<()> {
        let (board, king) = (&self.position.board, self.position.our_king);
        let (ours, theirs) = (board.ours(), board.theirs());
        let screens = Screens::new(
            king,
            board.diagonal() & theirs,
            board.orthogonal() & theirs,
            ours | theirs,
        );
        let checkers = screens.checkers() | threats::leapers(board, self.side, king);
        let pinned = screens.lone() & ours;

        self.king_moves(checkers.is_empty())?;
        let allowed = match checkers.first() {
            None => {
                if pinned.any() {
                    self.pinned_moves(pinned)?;
                }
                !ours
            }
            Some(_) if checkers.several() => return ControlFlow::Continue(()),
            // A pinned unit never answers a check: its line meets the check's only at the King.
            Some(checker) => attacks::between(king, checker) | checker,
        };
        let free = ours.without(pinned);
        self.officer_moves(free, allowed)?;
        self.pawn_moves(free & board.pawns(), allowed)?;

        if let Some(target) = self.position.en_passant {
            self.position.en_passant_captures(self.cpu, target, self.sink)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn king_moves(&mut self, may_castle: bool) -> ControlFlow<()> {
        let (board, king) = (&self.position.board, self.position.our_king);
        let steps = attacks::king(king).without(board.ours());
        // A King that cannot step cannot castle either, and then no attack matters.
        if steps.is_empty() {
            return ControlFlow::Continue(());
        }
        let danger = self.danger();
        self.sink.take(MoveSet::from_square(Role::King, king, steps.without(danger)))?;

        for wing in Wing::ALL {
            let castle = Castle::orthodox(self.side, wing);
            if self.position.castling.has(self.side, wing)
                && may_castle
                && ((castle.gap() & board.occupied()) | (castle.walk() & danger)).is_empty()
            {
                let castles = MoveSet::from_square(Role::King, king, castle.king_target().into());
                self.sink.take(castles.of_kind(MoveKind::Castle))?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Which squares near our King the other side attacks. It does not shelter those behind it.
    #[inline(always)]
    fn danger(&self) -> Bitboard {
        let board = &self.position.board;
        let (theirs, occupied) = (board.theirs(), board.occupied() ^ self.position.our_king);
        let near = Approaches::to(self.position.our_king);
        let mut danger = attacks::king(self.position.their_king)
            | attacks::pawns(!self.side, board.pawns() & theirs);
        for from in board.knights() & theirs & near.knight {
            danger |= attacks::knight(from);
        }
        for from in board.diagonal() & theirs & near.diagonal {
            danger |= self.cpu.bishop(from, occupied);
        }
        for from in board.orthogonal() & theirs & near.orthogonal {
            danger |= self.cpu.rook(from, occupied);
        }
        danger
    }

    /// A Queen gives two sets, one as a Bishop and one as a Rook, which saves a loop.
    #[inline(always)]
    fn officer_moves(&mut self, movers: Bitboard, allowed: Bitboard) -> ControlFlow<()> {
        let board = &self.position.board;
        let (diagonal, orthogonal, occupied) =
            (board.diagonal(), board.orthogonal(), board.occupied());
        for from in board.knights() & movers {
            let targets = attacks::knight(from) & allowed;
            self.sink.take(MoveSet::from_square(Role::Knight, from, targets))?;
        }
        for from in diagonal & movers {
            let role = if orthogonal.contains(from) { Role::Queen } else { Role::Bishop };
            let targets = self.cpu.bishop(from, occupied) & allowed;
            self.sink.take(MoveSet::from_square(role, from, targets))?;
        }
        for from in orthogonal & movers {
            let role = if diagonal.contains(from) { Role::Queen } else { Role::Rook };
            let targets = self.cpu.rook(from, occupied) & allowed;
            self.sink.take(MoveSet::from_square(role, from, targets))?;
        }
        ControlFlow::Continue(())
    }

    /// All these Pawns move at once, by four shifts.
    #[inline(always)]
    fn pawn_moves(&mut self, pawns: Bitboard, allowed: Bitboard) -> ControlFlow<()> {
        let (board, side) = (&self.position.board, self.side);
        let (empty, prey) = (!board.occupied(), board.theirs() & allowed);
        let last_rank = Rank::LAST.for_side(side).into();
        let by_step = |pawns, step: Step, allowed| {
            MoveSet::by_step(Role::Pawn, pawns, step.for_side(side), allowed)
        };

        let at_home = pawns & Rank::SECOND.for_side(side) & empty.forward(!side);
        let double_steps = by_step(at_home, Step::new(0, 2), empty & allowed);
        self.sink.take(double_steps.of_kind(MoveKind::DoubleStep))?;

        let [left, right] = Step::PAWN_CAPTURES;
        let steps = [
            by_step(pawns, Step::FORWARD, empty & allowed),
            by_step(pawns, left, prey),
            by_step(pawns, right, prey),
        ];
        self.sink.take_promoting(steps, last_rank, &PROMOTIONS)
    }

    /// A pinned unit may move along the line of its pin.
    #[inline(always)]
    fn pinned_moves(&mut self, pinned: Bitboard) -> ControlFlow<()> {
        let (board, side) = (&self.position.board, self.side);
        let (king, occupied) = (self.position.our_king, board.occupied());
        let sliders = (board.diagonal() & attacks::bishop_rays(king))
            | (board.orthogonal() & attacks::rook_rays(king));
        for from in pinned & sliders {
            let role = board.role_at(from).unwrap_or(Role::Queen);
            let reach = self.cpu.bishop(from, occupied) | self.cpu.rook(from, occupied);
            let targets = (reach & attacks::line(king, from)).without(king);
            self.sink.take(MoveSet::from_square(role, from, targets))?;
        }
        for from in pinned & board.pawns() {
            let line = attacks::line(king, from);
            let one = (Bitboard::from(from).forward(side) & line).without(occupied);
            let two = (one & Rank::THIRD.for_side(side)).forward(side).without(occupied);
            let captures = attacks::pawn(side, from) & board.theirs() & line;
            let moves = |targets| MoveSet::from_square(Role::Pawn, from, targets);
            self.sink.take(moves(two).of_kind(MoveKind::DoubleStep))?;
            self.sink.take_promoting(
                [moves(one | captures)],
                Bitboard::end_ranks(),
                &PROMOTIONS,
            )?;
        }
        ControlFlow::Continue(())
    }
}
