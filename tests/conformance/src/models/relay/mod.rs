//! Zero Relay Chess and its family, rule by rule.

mod crowd;
mod fen;
mod officers;
mod reach;
mod rules;

use std::fmt::{self, Write};

use crate::models::Model;
use crate::models::counters::Counters;
use crate::models::grid::{Grid, Side};
use crowd::Crowd;
use officers::Kind;
use rules::{Army, Rules};

type Square = crate::models::grid::Square<8>;

/// R16: the count that is a chip.
const CHIP: u8 = 3;
const KING_FILE: i8 = 4;
/// The files of the corners, in FEN's order: the King's wing, then the other.
const CORNER_FILES: [i8; 2] = [7, 0];

/// A position of any relay rule set.
#[derive(Clone, Debug)]
pub struct Relay {
    rules: Rules,
    board: Grid<Crowd, 8>,
    kings: [Square; 2],
    side: Side,
    /// By side, then as in [`CORNER_FILES`].
    castling: [[bool; 2]; 2],
    /// The square that a double step has just passed over.
    skipped: Option<Square>,
    /// By side, then by file.
    unmoved: [[bool; 8]; 2],
    /// R16: the turns that each square has stayed a crowd, if any.
    mildew: Grid<u8, 8>,
    counters: Counters,
}

/// R8: a kind of unit, an origin, a target and a promotion.
#[derive(Clone, Copy, Debug)]
pub struct RelayMove {
    kind: Kind,
    from: Square,
    to: Square,
    effect: Effect,
    /// Coordinates name the kind when the origin holds more than one.
    names_kind: bool,
    /// Coordinates mark the quiet one of R9's two moves, when both are legal.
    hyphenated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effect {
    Plain,
    DoubleStep,
    EnPassant,
    Promotion(Kind),
    Castling { corner: Square, corner_to: Square },
}

impl fmt::Display for RelayMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.names_kind {
            f.write_char(self.kind.letter())?;
        }
        self.from.fmt(f)?;
        if self.hyphenated {
            f.write_char('-')?;
        }
        self.to.fmt(f)?;
        match self.effect {
            Effect::Promotion(kind) => f.write_char(kind.letter().to_ascii_lowercase()),
            _ => Ok(()),
        }
    }
}

/// The moves that are tried.
impl Relay {
    fn new_move(&self, kind: Kind, from: Square, to: Square, effect: Effect) -> RelayMove {
        let names_kind = self.board[from].as_ref().is_some_and(|crowd| crowd.kinds().count() > 1);
        RelayMove { kind, from, to, effect, names_kind, hyphenated: false }
    }

    /// R10
    fn is_safe(&self, mv: RelayMove) -> bool {
        !self.after(mv).is_in_check(self.side)
    }

    /// R10 for many moves. Unless the King moves, only an enemy in range of it can give check.
    fn keep_safe(&self, moves: &mut Vec<RelayMove>) {
        let king = self.kings[self.side as usize];
        let in_range =
            self.crowds_of(!self.side).filter(|&(at, crowd)| self.range(at, crowd)(&king));
        let in_range: Vec<Square> = in_range.map(|(at, _)| at).collect();
        moves.retain(|&mv| match mv.kind {
            Kind::KING => self.is_safe(mv),
            _ if in_range.is_empty() => true,
            _ => {
                let next = self.after(mv);
                !in_range.iter().any(|&from| next.checks(from, self.side))
            }
        });
    }

    fn add_unit_moves(&self, kind: Kind, from: Square, to: Square, moves: &mut Vec<RelayMove>) {
        let mut add = |effect| moves.push(self.new_move(kind, from, to, effect));
        if kind != Kind::PAWN {
            add(Effect::Plain);
        } else if to.rank_for(self.side) == 8 {
            // R7
            self.rules.officers().map(Effect::Promotion).for_each(add);
        } else if from.step_to(to, self.side) == (0, 2) && self.pawn_can_step(self.side, from, to) {
            // R8: it is a double step even if a borrowed power also leads there.
            add(Effect::DoubleStep);
        } else {
            add(Effect::Plain);
        }
    }

    /// R9: the legal captures en passant.
    fn en_passant_captures(&self) -> impl Iterator<Item = RelayMove> {
        self.skipped.into_iter().flat_map(move |to| {
            Square::all()
                .filter(move |from| from.step_to(to, self.side) == (1, 1))
                .filter(|&from| self.holds(from, self.side, Kind::PAWN))
                .map(move |from| self.new_move(Kind::PAWN, from, to, Effect::EnPassant))
                .filter(|&mv| self.is_safe(mv))
        })
    }

    /// R11, but for the safety of the square that the King lands on.
    fn castling(&self, wing: usize) -> Option<RelayMove> {
        let home = |file| Square::seen_by(self.side, file, 1);
        let (from, corner) = (home(KING_FILE), home(CORNER_FILES[wing]));
        let (to, corner_to) = match corner.file_letter() {
            'h' => (home(6), home(5)),
            _ if self.rules.army(self.side) == Army::CLOBBERERS => (home(1), home(2)),
            _ => (home(2), home(3)),
        };
        let may_cross = |to| self.is_safe(self.new_move(Kind::KING, from, to, Effect::Plain));
        let allowed = self.castling[self.side as usize][wing]
            && self.board.is_clear_between(from, corner)
            && !self.is_check()
            && from.between(to).all(may_cross);
        allowed.then(|| self.new_move(Kind::KING, from, to, Effect::Castling { corner, corner_to }))
    }

    /// R12
    fn is_barred_for_balance(&self, mv: RelayMove) -> bool {
        let (d1, c2) = (Square { file: 3, rank: 0 }, Square { file: 2, rank: 1 });
        self.rules.balanced
            && (self.side, self.counters.move_number) == (Side::White, 1)
            && (mv.from, mv.to) == (d1, c2)
    }
}

/// What a move does.
impl Relay {
    fn lift(&mut self, square: Square, kind: Kind) {
        self.board[square] = self.board[square].and_then(|crowd| crowd.without(kind));
    }

    fn put(&mut self, square: Square, kind: Kind) {
        self.board[square] = Some(Crowd::joined(self.board[square], self.side, kind));
        if kind == Kind::KING {
            self.kings[self.side as usize] = square;
        }
    }

    /// R11: whether the King and the corner officer are at home.
    fn could_castle(&self, side: Side, wing: usize) -> bool {
        let corner = Square::seen_by(side, CORNER_FILES[wing], 1);
        self.kings[side as usize] == Square::seen_by(side, KING_FILE, 1)
            && self.holds(corner, side, self.rules.army(side).corner())
    }

    /// R13
    fn could_be_unmoved(&self, side: Side, file: usize) -> bool {
        self.holds(Square::seen_by(side, file as i8, 2), side, Kind::PAWN)
    }

    fn units_on(&self, square: Square) -> usize {
        self.board[square].as_ref().map_or(0, |crowd| crowd.units().len())
    }

    /// R16, for the move that has led here from `before`.
    fn gather_mildew(&mut self, before: &Self) {
        for square in Square::all() {
            let (count, was_crowd) = (before.mildew[square], before.units_on(square) > 1);
            self.mildew[square] = match count {
                _ if self.owner(square).is_none() || self.owner(square) != before.owner(square) => {
                    None
                }
                Some(CHIP) => count,
                _ if self.units_on(square) < 2 || !was_crowd => None,
                _ if self.owner(square) == Some(before.side) => Some(count.unwrap_or(0) + 1),
                _ => count,
            };
        }
    }

    fn drop_lapsed_rights(&mut self) {
        for side in Side::BOTH {
            let index = side as usize;
            for wing in 0..2 {
                if self.castling[index][wing] && !self.could_castle(side, wing) {
                    self.castling[index][wing] = false;
                }
            }
            for file in 0..8 {
                if self.unmoved[index][file] && !self.could_be_unmoved(side, file) {
                    self.unmoved[index][file] = false;
                }
            }
        }
    }
}

impl Model for Relay {
    type Move = RelayMove;

    fn read(variant: &str, fen: &str) -> anyhow::Result<Self> {
        fen::read(Rules::read(variant)?, fen)
    }

    fn fen(&self) -> String {
        fen::write(self)
    }

    fn is_check(&self) -> bool {
        self.is_in_check(self.side)
    }

    fn legal_moves(&self) -> Vec<RelayMove> {
        let mut moves = Vec::with_capacity(128);
        for (from, crowd) in self.crowds_of(self.side) {
            for to in Square::all().filter(self.range(from, crowd)) {
                for kind in crowd.kinds().filter(|&kind| self.can_go(kind, from, crowd, to)) {
                    self.add_unit_moves(kind, from, to, &mut moves);
                }
            }
        }
        moves.extend((0..2).filter_map(|wing| self.castling(wing)));
        moves.retain(|&mv| !self.is_barred_for_balance(mv));
        self.keep_safe(&mut moves);
        for capture in self.en_passant_captures() {
            let path = |mv: &RelayMove| (mv.kind, mv.from, mv.to);
            if let Some(quiet) = moves.iter_mut().find(|mv| path(mv) == path(&capture)) {
                quiet.hyphenated = true;
            }
            moves.push(capture);
        }
        moves
    }

    fn after(&self, RelayMove { kind, from, to, effect, .. }: RelayMove) -> Self {
        let mut next = self.clone();
        next.skipped = None;
        next.lift(from, kind);
        next.put(to, if let Effect::Promotion(officer) = effect { officer } else { kind });
        match effect {
            Effect::Plain | Effect::Promotion(_) => {}
            Effect::DoubleStep => next.skipped = from.between(to).next(),
            // R9: that one Pawn goes, and the crowd that it joined stays.
            Effect::EnPassant => next.lift(Square { file: to.file, rank: from.rank }, Kind::PAWN),
            Effect::Castling { corner, corner_to } => {
                let officer = self.rules.army(self.side).corner();
                next.lift(corner, officer);
                next.put(corner_to, officer);
            }
        }
        next.drop_lapsed_rights();
        if self.rules.mildew {
            next.gather_mildew(self);
        }
        // R14
        let captures = self.owner(to) == Some(!self.side);
        next.counters.count_move(self.side, captures || kind == Kind::PAWN);
        next.side = !self.side;
        next
    }

    /// R14
    fn is_drawn_by_rule(&self) -> bool {
        let others: Vec<_> = (self.board.occupied())
            .flat_map(|(square, crowd)| {
                crowd.units().iter().map(move |kind| (kind.letter(), square))
            })
            .filter(|&(letter, _)| letter != 'K')
            .map(|(letter, square)| (letter, (square.file + square.rank) % 2))
            .collect();
        let is_dead = match others[..] {
            [] | [('B' | 'N', _)] => true,
            [(_, colour), ..] => !self.rules.wilder && others.iter().all(|&it| it == ('B', colour)),
        };
        is_dead || self.counters.seventy_five_moves_passed()
    }
}
