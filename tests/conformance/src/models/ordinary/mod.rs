//! Scottish and Italian Progressive Chess, rule by rule.

mod fen;

use std::fmt::{self, Write};

use crate::models::Model;
use crate::models::counters::{Counters, LIMIT};
use crate::models::grid::{Grid, Side};

type Square = crate::models::grid::Square<8>;

/// A position of the Scottish or the Italian game.
#[derive(Clone, Debug)]
pub struct Ordinary {
    is_italian: bool,
    /// FEN's letters.
    board: Grid<char, 8>,
    side: Side,
    /// FEN's letters.
    castling: Vec<char>,
    /// S5: at a series' start, the squares skipped in the one before. Later, those skipped in it.
    skipped: Vec<Square>,
    /// The move number is the series.
    counters: Counters,
    moves_made: u32,
}

/// An orthodox move.
#[derive(Clone, Copy, Debug)]
pub struct OrdinaryMove {
    from: Square,
    to: Square,
    promotion: Option<char>,
}

impl fmt::Display for OrdinaryMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |letter| f.write_char(letter))
    }
}

/// The orthodox moves.
impl Ordinary {
    fn owner(&self, square: Square) -> Option<Side> {
        self.board[square].map(Side::owning)
    }

    fn holds(&self, square: Square, side: Side, kind: char) -> bool {
        self.board[square] == Some(side.spell(kind))
    }

    fn attacks(&self, from: Square, unit: char, to: Square) -> bool {
        let (files, forward) = from.step_to(to, Side::owning(unit));
        let (is_straight, is_diagonal) = (files == 0 || forward == 0, files == forward.abs());
        let slides = |is_in_line| is_in_line && from != to && self.board.is_clear_between(from, to);
        match unit.to_ascii_uppercase() {
            'P' => (files, forward) == (1, 1),
            'N' => files * forward.abs() == 2,
            'B' => slides(is_diagonal),
            'R' => slides(is_straight),
            'Q' => slides(is_straight || is_diagonal),
            _ => from.touches(to),
        }
    }

    fn is_attacked(&self, square: Square, by: Side) -> bool {
        let mut units = self.board.occupied().filter(|&(_, &unit)| Side::owning(unit) == by);
        units.any(|(from, &unit)| self.attacks(from, unit, square))
    }

    fn is_in_check(&self, side: Side) -> bool {
        let mut kings = Square::all().filter(|&square| self.holds(square, side, 'K'));
        kings.any(|king| self.is_attacked(king, !side))
    }

    /// Whether the unit on `from` can go to `to`, whatever becomes of either King.
    fn can_go(&self, from: Square, unit: char, to: Square) -> bool {
        let (side, is_empty) = (self.side, self.board[to].is_none());
        match (unit.to_ascii_uppercase(), from.step_to(to, side)) {
            ('P', (0, 1)) => is_empty,
            ('P', (0, 2)) => {
                is_empty && from.rank_for(side) == 2 && self.board.is_clear_between(from, to)
            }
            // S5
            ('P', (1, 1)) if is_empty => self.moves_made == 0 && self.skipped.contains(&to),
            ('K', (2, 0)) => self.can_castle(from, to),
            _ => self.owner(to) != Some(side) && self.attacks(from, unit, to),
        }
    }

    fn can_castle(&self, from: Square, to: Square) -> bool {
        let (right, file) = if to.file > from.file { ('K', 7) } else { ('Q', 0) };
        self.castling.contains(&self.side.spell(right))
            && self.board.is_clear_between(from, Square { file, ..from })
            && from.between(to).chain([from]).all(|square| !self.is_attacked(square, !self.side))
    }

    /// The position with the units moved, and nothing else changed.
    fn moved(&self, OrdinaryMove { from, to, promotion }: OrdinaryMove) -> Self {
        let (mut next, side) = (self.clone(), self.side);
        if self.is_en_passant(from, to) {
            next.board[Square { rank: from.rank, ..to }] = None;
        } else if self.holds(from, side, 'K') && from.step_to(to, side).0 == 2 {
            next.board[Square { file: if to.file > from.file { 7 } else { 0 }, ..from }] = None;
            next.board[Square { file: (from.file + to.file) / 2, ..from }] = Some(side.spell('R'));
        }
        let unit = next.board[from].take();
        next.board[to] = promotion.map(|letter| side.spell(letter)).or(unit);
        next
    }

    fn is_en_passant(&self, from: Square, to: Square) -> bool {
        self.holds(from, self.side, 'P') && from.file != to.file && self.board[to].is_none()
    }

    /// Whether the King and the Rook of one of FEN's castling letters are at home.
    fn could_castle(&self, right: char) -> bool {
        let (side, file) =
            (Side::owning(right), if right.eq_ignore_ascii_case(&'K') { 7 } else { 0 });
        self.holds(Square::seen_by(side, 4, 1), side, 'K')
            && self.holds(Square::seen_by(side, file, 1), side, 'R')
    }

    /// S1
    fn is_last_move(&self) -> bool {
        self.moves_made + 1 == self.counters.move_number
    }

    fn is_legal(&self, mv: OrdinaryMove) -> bool {
        let next = self.moved(mv);
        // S4
        let may_check = !self.is_italian || self.is_last_move();
        // S1, S2
        !next.is_in_check(self.side) && (may_check || !next.is_in_check(!self.side))
    }
}

impl Model for Ordinary {
    type Move = OrdinaryMove;

    fn read(variant: &str, fen: &str) -> anyhow::Result<Self> {
        fen::read(variant, fen)
    }

    fn fen(&self) -> String {
        fen::write(self)
    }

    fn is_check(&self) -> bool {
        self.is_in_check(self.side)
    }

    fn legal_moves(&self) -> Vec<OrdinaryMove> {
        let mut moves = Vec::new();
        for (from, &unit) in self.board.occupied().filter(|it| Side::owning(*it.1) == self.side) {
            for to in Square::all().filter(|&to| self.can_go(from, unit, to)) {
                let mv = |promotion| OrdinaryMove { from, to, promotion };
                if self.holds(from, self.side, 'P') && to.is_on_end_rank() {
                    moves.extend("qrbn".chars().map(Some).map(mv));
                } else {
                    moves.push(mv(None));
                }
            }
        }
        moves.retain(|&mv| self.is_legal(mv));
        moves
    }

    fn after(&self, mv: OrdinaryMove) -> Self {
        let (mut next, side, OrdinaryMove { from, to, .. }) = (self.moved(mv), self.side, mv);
        let is_pawn = self.holds(from, side, 'P');
        next.castling =
            self.castling.iter().copied().filter(|&right| next.could_castle(right)).collect();

        // S5
        next.skipped.retain(|square| self.moves_made > 0 && square.step_to(from, side) != (0, 1));
        if is_pawn && from.step_to(to, side) == (0, 2) {
            next.skipped.extend(from.between(to));
        }
        // S7
        if is_pawn || self.board[to].is_some() {
            next.counters.clock = 0;
        } else if self.moves_made == 0 {
            next.counters.clock = LIMIT.min(self.counters.clock + 1);
        }
        // S1, S3
        if self.is_last_move() || next.is_in_check(!side) {
            next.counters.move_number = LIMIT.min(self.counters.move_number + 1);
            (next.side, next.moves_made) = (!side, 0);
        } else {
            next.moves_made += 1;
        }
        next
    }

    /// S7
    fn is_drawn_by_rule(&self) -> bool {
        let kinds = self.board.occupied().map(|(_, unit)| unit.to_ascii_uppercase());
        let mut others = kinds.filter(|&kind| kind != 'K');
        matches!((others.next(), others.next()), (None | Some('B' | 'N'), None))
    }
}
