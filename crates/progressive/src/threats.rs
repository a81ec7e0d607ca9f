//! What the side that is not to move attacks.

use board_core::Color;
use board_core::attacks;
use board_core::cpu::{Cpu, Portable};

use crate::{Bitboard, Board, Position, Square};

/// Their Pawns and Knights that attack `square`, when we are `side`.
#[inline(always)]
pub(crate) fn leapers(board: &Board, side: Color, square: Square) -> Bitboard {
    let pawns = attacks::pawn(side, square) & board.pawns();
    (pawns | (attacks::knight(square) & board.knights())) & board.theirs()
}

impl Position {
    /// Their units, other than the King, that would attack `square` past `occupied`.
    #[inline(always)]
    pub(crate) fn attackers(&self, cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
        let board = &self.board;
        let sliders = (cpu.bishop(square, occupied) & board.diagonal())
            | (cpu.rook(square, occupied) & board.orthogonal());
        (sliders & board.theirs()) | leapers(board, self.side, square)
    }

    /// Whether the other side attacks `square`.
    pub(crate) fn is_attacked(&self, square: Square) -> bool {
        attacks::king(self.their_king).contains(square)
            || self.attackers(Portable, square, self.occupied()).any()
    }
}
