//! Zero Relay Chess and its family, rule by rule.

mod crowd;
mod fen;
mod officers;
mod rules;

use std::fmt::{self, Write};

use crate::Model;
use crate::counters::Counters;
use crate::grid::{Grid, Side};
use crowd::Crowd;
use officers::{Cover, Kind, Powers};
use rules::{Army, Captures, Rules};

type Square = crate::grid::Square<8>;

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

/// Who can reach what.
impl Relay {
    fn holds(&self, square: Square, side: Side, kind: Kind) -> bool {
        self.board[square].as_ref().is_some_and(|crowd| crowd.holds(side, kind))
    }

    fn owner(&self, square: Square) -> Option<Side> {
        self.board[square].as_ref().map(|crowd| crowd.side)
    }

    fn crowds_of(&self, side: Side) -> impl Iterator<Item = (Square, &Crowd)> {
        self.board.occupied().filter(move |(_, crowd)| crowd.side == side)
    }

    /// The powers that lead from one square to another. R1: only a leap passes a unit.
    fn powers_leading(&self, side: Side, from: Square, to: Square) -> Powers {
        let Cover { leaping, sliding } = Cover::of(from.step_to(to, side));
        if sliding.any() && self.board.is_clear_between(from, to) {
            leaping | sliding
        } else {
            leaping
        }
    }

    /// Whether any of the `wanted` powers is lent to the crowd on `square`.
    fn is_lent(&self, wanted: Powers, square: Square, crowd: &Crowd) -> bool {
        // R3
        let by_mates = || (crowd.powers() & wanted).any();
        // R4. Pins are not looked at. R5: only an officer's own power is lent.
        let by_guards = || {
            self.crowds_of(crowd.side).any(|(post, guards)| {
                let offered = guards.powers() & wanted;
                offered.any() && (offered & self.powers_leading(crowd.side, post, square)).any()
            })
        };
        self.rules.mates_lend && by_mates() || self.rules.guards_lend && by_guards()
    }

    /// The fourth switch: whether a `kind` may take what is on `to` with a borrowed power.
    fn may_capture_by_loan(&self, kind: Kind, to: Square, victims: &Crowd) -> bool {
        // R13
        let takes_lone_pawn = kind == Kind::PAWN && victims.units() == [Kind::PAWN];
        let is_unmoved =
            to.rank_for(victims.side) == 2 && self.unmoved[victims.side as usize][to.file as usize];
        match self.rules.captures {
            Captures::All => true,
            Captures::NotLonePawn => !takes_lone_pawn,
            Captures::NotUnmovedPawn => !(takes_lone_pawn && is_unmoved),
            Captures::NotByPawns => kind != Kind::PAWN,
            Captures::None => false,
        }
    }

    /// R7, but for the promotion.
    fn pawn_can_step(&self, side: Side, from: Square, to: Square) -> bool {
        let captures = self.owner(to) == Some(!side);
        match from.step_to(to, side) {
            (0, 1) => !captures,
            (0, 2) => {
                !captures && from.rank_for(side) == 2 && self.board.is_clear_between(from, to)
            }
            (1, 1) => captures,
            _ => false,
        }
    }

    /// Whether a `kind` of the crowd on `from` can go to `to`, whatever becomes of its King.
    fn can_go(&self, kind: Kind, from: Square, crowd: &Crowd, to: Square) -> bool {
        let side = crowd.side;
        let victims = match &self.board[to] {
            // R1
            Some(friends) if friends.side == side && !self.rules.crowds => return false,
            others => others.as_ref().filter(|others| others.side != side),
        };
        // R5
        if kind == Kind::KING {
            return from.touches(to);
        }
        // R8: the own power comes first, so no limit on loans touches what it allows.
        let leading = self.powers_leading(side, from, to);
        if (kind.power() & leading).any()
            || kind == Kind::PAWN && self.pawn_can_step(side, from, to)
        {
            return true;
        }
        // R6
        if kind == Kind::PAWN && to.is_on_end_rank() {
            return false;
        }
        leading.any()
            && victims.is_none_or(|victims| self.may_capture_by_loan(kind, to, victims))
            && self.is_lent(leading, from, crowd)
    }

    /// R10
    fn is_in_check(&self, side: Side) -> bool {
        let king = self.kings[side as usize];
        self.crowds_of(!side).any(|(from, crowd)| {
            crowd.units().iter().any(|&kind| self.can_go(kind, from, crowd, king))
        })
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
            for kind in crowd.kinds() {
                for to in Square::all().filter(|&to| self.can_go(kind, from, crowd, to)) {
                    self.add_unit_moves(kind, from, to, &mut moves);
                }
            }
        }
        moves.extend((0..2).filter_map(|wing| self.castling(wing)));
        moves.retain(|&mv| !self.is_barred_for_balance(mv) && self.is_safe(mv));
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
        // R14
        let captures = self.owner(to) == Some(!self.side);
        next.counters.count_move(self.side, captures || kind == Kind::PAWN);
        next.side = !self.side;
        next
    }

    /// R14
    fn is_drawn_by_rule(&self) -> bool {
        let units = self.board.occupied().flat_map(|(_, crowd)| crowd.units());
        let mut others = units.filter(|&&kind| kind != Kind::KING).map(|kind| kind.letter());
        let is_dead = matches!((others.next(), others.next()), (None | Some('B' | 'N'), None));
        is_dead || self.counters.seventy_five_moves_passed()
    }
}
