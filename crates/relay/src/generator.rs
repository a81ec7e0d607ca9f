//! The legal moves, found a set at a time by check and pin masks.

use core::ops::ControlFlow;

use board_core::cpu::Cpu;
use board_core::{Color, MoveKind, MoveSet, Sink, Step, Wing, attacks};

use crate::board::{Census, Kinds};
use crate::check::Enemy;
use crate::lending::guarded;
use crate::officers::{Officers, Orthodox, View};
use crate::roster::Slot;
use crate::{Army, Bitboard, Captures, Position, Rank, Role, Rules, Square};

/// There is one generator, compiled three times: with the default game's switches as constants,
/// for any game between orthodox armies, and for any game at all.
#[inline(always)]
pub(crate) fn generate(
    position: &Position,
    cpu: impl Cpu,
    sink: &mut impl Sink<Position>,
) -> ControlFlow<()> {
    let rules = position.rules;
    if rules == Rules::DEFAULT {
        Generator::new(position, Rules::DEFAULT, Orthodox, cpu, sink).all_moves()
    } else if rules.has_orthodox_armies() {
        let rules = rules.with_armies(Army::Fide, Army::Fide);
        Generator::new(position, rules, Orthodox, cpu, sink).all_moves()
    } else {
        Generator::new(position, rules, rules.roster(), cpu, sink).all_moves()
    }
}

struct Generator<'a, O, C, S> {
    position: &'a Position,
    rules: Rules,
    officers: O,
    view: View<C>,
    census: Census,
    /// The squares on which a move may end: with crowds, all of them (R1).
    open: Bitboard,
    sink: &'a mut S,
}

/// What our units may borrow.
#[derive(Clone, Copy)]
struct Loans {
    /// For each power, the squares to which it is lent.
    powers: Kinds,
    /// The squares on which some unit may gain by that.
    borrowers: Bitboard,
}

impl<'a, O: Officers, C: Cpu, S: Sink<Position>> Generator<'a, O, C, S> {
    #[inline(always)]
    fn new(position: &'a Position, rules: Rules, officers: O, cpu: C, sink: &'a mut S) -> Self {
        let board = &position.board;
        let view = View { cpu, side: position.side, occupied: board.occupied() };
        let open = !board.ours.only_if(!rules.has_crowds());
        Self { position, rules, officers, view, census: board.census(officers), open, sink }
    }

    #[inline(always)]
    fn all_moves(&mut self) -> ControlFlow<()> {
        let (position, ours) = (self.position, self.position.board.ours);
        let king = position.board.king(ours);
        let threats = self.enemy(Bitboard::EMPTY).threats(king);
        self.king_moves(king, !threats.is_check())?;

        if let Some(target) = position.en_passant {
            for origin in position.en_passant_captors(target) {
                let capture = MoveSet::from_square(Role::Pawn, origin, target.into());
                self.sink.take(capture.of_kind(MoveKind::EnPassant))?;
            }
        }

        // A unit that leaves a crowd uncovers nothing, so only a lone one can be pinned.
        let pinned = (threats.screens & ours).without(self.census.crowds).without(king);
        let restricted = pinned | position.balanced_origin(self.rules);
        let loans = self.loans();

        // The free units move in one pass, and then each restricted square has a pass of its own.
        let (mut movers, mut allowed) = (ours.without(restricted), threats.parries);
        let mut waiting = (restricted & ours).into_iter();
        loop {
            self.unit_moves(movers, allowed & self.open, &loans)?;
            let Some(square) = waiting.next() else { return ControlFlow::Continue(()) };
            movers = square.into();
            allowed = position.threats(king, movers & pinned).parries;
            allowed = allowed.without(position.barred_for_balance(self.rules, square));
        }
    }

    #[inline(always)]
    fn enemy(&self, vacated: Bitboard) -> Enemy<'a, O, C> {
        let (board, View { cpu, side, occupied }) = (&self.position.board, self.view);
        let view = View { cpu, side: !side, occupied: occupied ^ vacated };
        let (rules, officers) = (self.rules, self.officers);
        Enemy { rules, officers, view, kinds: &board.kinds, units: board.theirs }
    }

    #[inline(always)]
    fn king_moves(&mut self, king: Square, may_castle: bool) -> ControlFlow<()> {
        let (position, board) = (self.position, &self.position.board);
        let steps = attacks::king(king) & self.open;
        let steps = steps.without(position.barred_for_balance(self.rules, king));
        // A King does not shelter the squares behind it, but a crowd that it leaves does.
        let enemy = self.enemy(Bitboard::from(king).without(self.census.crowds));
        let danger = enemy.danger(board.king(board.theirs));
        let mut safe = steps.without(danger);
        if enemy.captures_by_guards() {
            // An officer that the King takes no longer lends to those who would avenge it.
            for target in steps & danger & self.census.officers & board.theirs {
                safe |= Bitboard::from(target).only_if(!position.is_attacked(target));
            }
        }
        self.sink.take(MoveSet::from_square(Role::King, king, safe))?;

        match self.view.side {
            _ if !may_castle => ControlFlow::Continue(()),
            Color::White => self.castles(Color::White, danger),
            Color::Black => self.castles(Color::Black, danger),
        }
    }

    /// With the colour a constant, the squares of castling are literals.
    #[inline(always)]
    fn castles(&mut self, side: Color, danger: Bitboard) -> ControlFlow<()> {
        for wing in Wing::ALL {
            let castle = self.rules.army(side).castle(side, wing);
            let obstacles = (castle.gap() & self.view.occupied) | (castle.walk() & danger);
            if self.position.unmoved.contains(castle.corner()) && obstacles.is_empty() {
                let (origin, target) = (castle.king_origin(), castle.king_target());
                let castles = MoveSet::from_square(Role::King, origin, target.into());
                self.sink.take(castles.of_kind(MoveKind::Castle))?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn loans(&self) -> Loans {
        let (board, officers) = (&self.position.board, self.officers);
        let from_mates = Bitboard::FULL.only_if(self.rules.mates_lend());
        let mut borrowers = self.census.mixed & from_mates;
        let mut powers = officers.map(
            #[inline(always)]
            |slot| board.kinds[slot] & from_mates,
        );
        if self.rules.guards_lend() {
            let lent = guarded(officers, self.view, &board.kinds, board.ours);
            officers.each(
                #[inline(always)]
                |slot| {
                    powers[slot] |= lent[slot];
                    borrowers |= lent[slot];
                },
            );
            borrowers &= self.census.officers | board.kinds[Slot::Pawn];
        }
        Loans { powers: officers.merged(powers), borrowers }
    }

    /// The moves of all but the King from `movers` to `allowed`.
    #[inline(always)]
    fn unit_moves(
        &mut self,
        movers: Bitboard,
        allowed: Bitboard,
        loans: &Loans,
    ) -> ControlFlow<()> {
        let (kinds, officers, view) = (&self.position.board.kinds, self.officers, self.view);
        let unaided = movers.without(loans.borrowers);
        officers.try_each(
            #[inline(always)]
            |slot| {
                for from in kinds[slot] & unaided {
                    let targets = officers.attacks(slot, view, from) & allowed;
                    self.sink.take(MoveSet::from_square(officers.role(slot), from, targets))?;
                }
                ControlFlow::Continue(())
            },
        )?;
        for from in movers & loans.borrowers {
            self.borrowers_moves(from, allowed, loans)?;
        }
        let pawns = kinds[Slot::Pawn] & movers;
        match view.side {
            Color::White => self.pawn_moves(Color::White, pawns, allowed),
            Color::Black => self.pawn_moves(Color::Black, pawns, allowed),
        }
    }

    /// All that the officers on `from` can do, and what a Pawn there can do only by borrowing.
    ///
    /// The powers are joined into one set of targets, so that several make one move (R8).
    #[inline(always)]
    fn borrowers_moves(
        &mut self,
        from: Square,
        allowed: Bitboard,
        loans: &Loans,
    ) -> ControlFlow<()> {
        let (board, officers, view) = (&self.position.board, self.officers, self.view);
        let lent = officers.union(
            #[inline(always)]
            |slot| match loans.powers[slot].contains(from) {
                true => officers.attacks(slot, view, from),
                false => Bitboard::EMPTY,
            },
        ) & allowed;

        if board.kinds[Slot::Pawn].contains(from) {
            let barred = self.position.safe_from_pawns(self.rules, self.census.crowds)
                | Bitboard::end_ranks();
            let targets = lent.without(barred | board.pawn_reach(view.side, from));
            self.sink.take(MoveSet::from_square(Role::Pawn, from, targets))?;
        }
        if !self.census.officers.contains(from) {
            return ControlFlow::Continue(());
        }
        let may_capture = self.rules.captures() != Captures::None;
        let lent = lent.without(board.theirs.only_if(!may_capture));
        // Where square-mates lend, an officer's own power is among those on its square.
        let includes_own = self.rules.mates_lend() && may_capture;
        officers.try_each(
            #[inline(always)]
            |slot| {
                if !board.kinds[slot].contains(from) {
                    return ControlFlow::Continue(());
                }
                let mut targets = lent;
                if !includes_own {
                    targets |= officers.attacks(slot, view, from) & allowed;
                }
                self.sink.take(MoveSet::from_square(officers.role(slot), from, targets))
            },
        )
    }

    /// All these Pawns move at once, by four shifts (R7).
    #[inline(always)]
    fn pawn_moves(&mut self, side: Color, pawns: Bitboard, allowed: Bitboard) -> ControlFlow<()> {
        let theirs = self.position.board.theirs;
        let (quiet, prey) = (allowed.without(theirs), allowed & theirs);
        let by_step = |pawns, step: Step, allowed| {
            MoveSet::by_step(Role::Pawn, pawns, step.for_side(side), allowed)
        };

        let at_home =
            (pawns & Rank::SECOND.for_side(side)).without(self.view.occupied.forward(!side));
        self.sink.take(by_step(at_home, Step::new(0, 2), quiet).of_kind(MoveKind::DoubleStep))?;

        let [left, right] = Step::PAWN_CAPTURES;
        let steps = [
            by_step(pawns, Step::FORWARD, quiet),
            by_step(pawns, left, prey),
            by_step(pawns, right, prey),
        ];
        self.sink.take_promoting(steps, Rank::LAST.for_side(side).into(), self.officers.roles())
    }
}
