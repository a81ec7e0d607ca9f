//! Orthodox chess, by way of cozy-chess: the model of Progressive Orthodox Chess.

use anyhow::{Result, anyhow, bail, ensure};
use cozy_chess::util::display_uci_move;
use cozy_chess::{Board, Color, Move, Piece, Rank, Square};

use crate::models::Model;
use crate::models::counters::Counters;
use crate::models::grid::Side;

/// A position of Progressive Orthodox Chess, whose legal moves are the orthodox ones (P1).
#[derive(Clone, Debug)]
pub struct Orthodox {
    board: Board,
    /// Kept here because cozy-chess stops its clock at 100.
    counters: Counters,
}

impl Orthodox {
    fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.board.generate_moves(|some| {
            moves.extend(some);
            false
        });
        moves
    }

    /// cozy-chess keeps the square after every double step, capture or no capture.
    fn legal_en_passant(&self) -> Option<Square> {
        let side = self.board.side_to_move();
        let to = Square::new(self.board.en_passant()?, Rank::Sixth.relative_to(side));
        let mut pawns = self.board.colored_pieces(side, Piece::Pawn).into_iter();
        pawns.any(|from| self.board.is_legal(Move { from, to, promotion: None })).then_some(to)
    }
}

/// A move as cozy-chess plays it, with the King taking its Rook to castle, and as UCI writes it.
#[derive(Clone, Copy, Debug)]
pub struct OrthodoxMove(Move, Move);

impl std::fmt::Display for OrthodoxMove {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.1.fmt(f)
    }
}

impl Model for Orthodox {
    type Move = OrthodoxMove;

    /// cozy-chess also refuses some positions that no game leads to, such as nine Pawns.
    const JUDGES_SET_UPS: bool = false;

    fn read(variant: &str, fen: &str) -> Result<Self> {
        ensure!(matches!(variant, "progressive" | "progressive+black-starts"), "not {variant}");
        let [number, clock, rest] = fen.rsplitn(3, ' ').collect::<Vec<_>>()[..] else {
            bail!("a FEN has six fields");
        };
        let board = Board::from_fen(&format!("{rest} 0 1"), false).map_err(|e| anyhow!("{e:?}"))?;
        // Its generator takes anything but one or two checkers for no check at all.
        ensure!(board.checkers().len() <= 2, "cozy-chess knows no triple check");
        Ok(Self { board, counters: Counters::read(clock, number)? })
    }

    fn fen(&self) -> String {
        let fen = self.board.to_string();
        let start = fen.rsplitn(4, ' ').last().unwrap_or_default();
        let en_passant = self.legal_en_passant().map_or("-".into(), |square| square.to_string());
        format!("{start} {en_passant} {}", self.counters)
    }

    fn is_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    fn legal_moves(&self) -> Vec<OrthodoxMove> {
        let written = |mv: Move| {
            if self.board.colors(self.board.side_to_move()).has(mv.to) {
                display_uci_move(&self.board, mv).to_string().parse().expect("its own notation")
            } else {
                mv
            }
        };
        self.moves().into_iter().map(|mv| OrthodoxMove(mv, written(mv))).collect()
    }

    fn after(&self, mv: OrthodoxMove) -> Self {
        let mut next = self.clone();
        next.board.play(mv.0);
        let white = self.board.side_to_move() == Color::White;
        let mover = if white { Side::White } else { Side::Black };
        next.counters.count_move(mover, next.board.halfmove_clock() == 0);
        next
    }

    /// P6: nothing but stalemate and agreement draws.
    fn is_drawn_by_rule(&self) -> bool {
        false
    }
}
