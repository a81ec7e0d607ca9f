//! The legal moves, found a set at a time by check and pin masks.
//!
//! It is compiled three times: with the default game's switches as constants, for orthodox armies
//! with neither `+wilder` nor `+mildew`, and for any game at all. Where a square borrows, its
//! powers are joined into one set, so no move is given twice. Only en passant, and a King's capture
//! of a possible lender, are tested by playing them.

use core::ops::ControlFlow;

use board_core::cpu::Cpu;
use board_core::{Color, MoveKind, MoveSet, OrthodoxBoard, Sink, attacks};

use crate::board::{Board, Census, Kinds};
use crate::check::Enemy;
use crate::lending::{barred_ranks, guarded};
use crate::officers::{Officers, Orthodox};
use crate::power::View;
use crate::roster::Slot;
use crate::{Bitboard, Captures, Position, Rank, Role, Rules, Square};

/// There is one generator, compiled three times: with the default game's switches as constants,
/// for orthodox armies with neither R15 nor R16, and for any game at all.
#[inline(always)]
pub(crate) fn generate(
    position: &Position,
    cpu: impl Cpu,
    sink: &mut impl Sink<Position>,
) -> ControlFlow<()> {
    let rules = position.rules;
    if let Some((role, target)) = sink.sought().filter(|_| rules == Rules::CHESS)
        && let Some(kind) = orthodox_kind(role)
        && let board = position.orthodox_board()
        && board.is_ordinary(kind, target)
    {
        return board.arrivals(kind, target, role, sink);
    }
    if rules == Rules::DEFAULT {
        Generator::new(position, Rules::DEFAULT, Orthodox, cpu, sink).all_moves()
    } else if rules == rules.simplified() {
        Generator::new(position, rules.simplified(), Orthodox, cpu, sink).all_moves()
    } else {
        Generator::new(position, rules, rules.roster(), cpu, sink).all_moves()
    }
}

#[inline(always)]
fn orthodox_kind(role: Role) -> Option<board_core::Role> {
    use board_core::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    const BY_SLOT: [board_core::Role; Slot::COUNT] =
        [King, Bishop, Knight, Queen, Rook, Pawn, Pawn, Pawn, Pawn, Pawn];
    Some(BY_SLOT[Rules::CHESS.roster().slot(role)? as usize])
}

impl Position {
    /// The board of a game of [`Rules::CHESS`].
    #[inline(always)]
    fn orthodox_board(&self) -> OrthodoxBoard {
        let Board { ours, theirs, ref kinds, .. } = self.board;
        let [bishops, knights, queens, rooks] =
            [Slot::First, Slot::Second, Slot::Third, Slot::Fourth].map(|slot| kinds[slot]);
        OrthodoxBoard {
            side: self.side,
            ours,
            theirs,
            our_king: kinds.king(ours),
            their_king: kinds.king(theirs),
            pawns: kinds[Slot::Pawn],
            knights,
            diagonal: bishops | queens,
            orthogonal: rooks | queens,
            en_passant: self.en_passant,
        }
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
        let king = position.board.kinds.king(ours);
        if self.sink.takes_candidates() {
            return self.candidates(king);
        }
        let threats = self.enemy(Bitboard::EMPTY).threats(king);
        let wanted = self.sink.wanted_origins();
        if wanted.contains(king) {
            self.king_moves(king, !threats.is_check())?;
        }
        self.en_passant()?;

        // A unit that leaves a crowd uncovers nothing, so only a lone one can be pinned.
        let pinned = (threats.screens & ours).without(self.census.crowds).without(king);
        let restricted = pinned | position.balanced_origin(self.rules);
        let loans = self.loans();

        // The free units move in one pass, and then each restricted square has a pass of its own.
        let (mut movers, mut allowed) = (ours.without(restricted) & wanted, threats.parries);
        let mut waiting = (restricted & ours & wanted).into_iter();
        loop {
            self.unit_moves(movers, allowed & self.open, &loans)?;
            let Some(square) = waiting.next() else { return ControlFlow::Continue(()) };
            movers = square.into();
            allowed = position.threats(king, movers & pinned).parries;
            allowed = allowed.without(position.barred_for_balance(self.rules, square));
        }
    }

    /// The moves that there would be if our King could not be taken.
    #[inline(always)]
    fn candidates(&mut self, king: Square) -> ControlFlow<()> {
        let (position, army) = (self.position, self.rules.army(self.view.side));
        self.sink.take(MoveSet::from_square(Role::King, king, attacks::king(king) & self.open))?;
        if (position.unmoved & position.board.ours & Bitboard::end_ranks()).any() {
            let targets = position.castling_targets(army, Bitboard::EMPTY);
            self.sink
                .take(MoveSet::from_square(Role::King, king, targets).of_kind(MoveKind::Castle))?;
        }
        self.en_passant()?;
        let loans = self.loans();
        if self.rules.guards_lend() && self.rules.captures() != Captures::None {
            self.moves_with_all_loans(&loans)
        } else {
            self.unit_moves(position.board.ours, self.open, &loans)
        }
    }

    /// Where guards lend, most officers borrow. Then one set for each takes the fewest branches.
    #[inline(always)]
    fn moves_with_all_loans(&mut self, loans: &Loans) -> ControlFlow<()> {
        let (board, officers) = (&self.position.board, self.officers);
        officers.try_each(
            #[inline(always)]
            |slot| {
                let (mut powers, own) = (loans.powers, officers.merged(*Kinds::only(slot)));
                officers.each(
                    #[inline(always)]
                    |power| powers[power] |= own[power],
                );
                for from in board.kinds[slot] & board.ours {
                    let targets = self.lent_reach(from, &powers) & self.open;
                    self.sink.take(MoveSet::from_square(officers.role(slot), from, targets))?;
                }
                ControlFlow::Continue(())
            },
        )?;
        for from in board.kinds[Slot::Pawn] & board.ours & loans.borrowers {
            self.borrowed_pawn_moves(from, self.lent_reach(from, &loans.powers) & self.open)?;
        }
        self.pawn_moves(board.ours, self.open)
    }

    #[inline(always)]
    fn en_passant(&mut self) -> ControlFlow<()> {
        if let Some(target) = self.position.en_passant {
            for origin in self.position.en_passant_captors(target) {
                let capture = MoveSet::from_square(Role::Pawn, origin, target.into());
                self.sink.take(capture.of_kind(MoveKind::EnPassant))?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn enemy(&self, vacated: Bitboard) -> Enemy<'a, O, C> {
        let (board, View { cpu, side, occupied }) = (&self.position.board, self.view);
        let view = View { cpu, side: !side, occupied: occupied ^ vacated };
        let (rules, officers) = (self.rules, self.officers);
        let chips = self.position.chips(rules);
        Enemy { rules, officers, view, kinds: &board.kinds, units: board.theirs, chips }
    }

    #[inline(always)]
    fn king_moves(&mut self, king: Square, may_castle: bool) -> ControlFlow<()> {
        let (position, board) = (self.position, &self.position.board);
        let steps = attacks::king(king) & self.open & self.sink.wanted();
        let has_corner = (position.unmoved & board.ours & Bitboard::end_ranks()).any();
        let may_castle = may_castle && has_corner && (self.sink.wanted() & king.rank()).any();
        if steps.is_empty() && !may_castle {
            return ControlFlow::Continue(());
        }
        let steps = steps.without(position.barred_for_balance(self.rules, king));
        // A King does not shelter the squares behind it, but a crowd that it leaves does.
        let enemy = self.enemy(Bitboard::from(king).without(self.census.crowds));
        let danger = enemy.danger(king);
        let mut safe = steps.without(danger);
        if enemy.checks_by_loan() {
            // An officer that the King takes no longer lends to those who would avenge it.
            for target in steps & danger & self.census.officers & board.theirs {
                safe |= Bitboard::from(target).only_if(!position.is_attacked(target));
            }
        }
        self.sink.take(MoveSet::from_square(Role::King, king, safe))?;

        if !may_castle {
            return ControlFlow::Continue(());
        }
        let targets = position.castling_targets(self.rules.army(self.view.side), danger);
        self.sink.take(MoveSet::from_square(Role::King, king, targets).of_kind(MoveKind::Castle))
    }

    #[inline(always)]
    fn loans(&self) -> Loans {
        let (board, officers) = (&self.position.board, self.officers);
        let from_mates = self.pooling_squares();
        let mut borrowers = self.census.mixed & from_mates;
        let mut powers = officers.map(
            #[inline(always)]
            |slot| board.kinds[slot] & from_mates,
        );
        if self.rules.is_wilder() {
            powers[Slot::King] = board.kinds[Slot::King] & self.census.crowds & from_mates;
            borrowers |= powers[Slot::King];
        }
        if self.rules.guards_lend() {
            let lenders = board.ours.without(self.position.chips(self.rules));
            let lent = guarded(self.rules, officers, self.view, &board.kinds, lenders);
            powers[Slot::King] |= lent[Slot::King];
            borrowers |= lent[Slot::King];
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
        let unaided = if O::ARE_DISJOINT { movers } else { movers.without(loans.borrowers) };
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
        let borrowers = movers & loans.borrowers;
        if !O::ARE_DISJOINT {
            for from in borrowers {
                self.borrowers_moves(from, allowed, &loans.powers)?;
            }
        } else if borrowers.any() {
            self.moves_by_each_loan(borrowers, allowed, &loans.powers)?;
        }
        self.pawn_moves(movers, allowed)
    }

    /// What the Pawns among `movers` can do by their own power.
    #[inline(always)]
    fn pawn_moves(&mut self, movers: Bitboard, allowed: Bitboard) -> ControlFlow<()> {
        let (board, view) = (&self.position.board, self.view);
        let pawns = board.kinds[Slot::Pawn] & movers;
        // With the colour a constant, every Pawn step is one shift.
        let (double_steps, steps) = match view.side {
            Color::White => board.pawn_moves(Color::White, pawns, allowed),
            Color::Black => board.pawn_moves(Color::Black, pawns, allowed),
        };
        self.sink.take(double_steps)?;
        let last_rank = Rank::LAST.for_side(view.side).into();
        self.sink.take_promoting(steps, last_rank, self.position.rules.officers())
    }

    /// What `borrowers` can do only by borrowing, where no two powers make the same move (R8).
    #[inline(always)]
    fn moves_by_each_loan(
        &mut self,
        borrowers: Bitboard,
        allowed: Bitboard,
        powers: &Kinds,
    ) -> ControlFlow<()> {
        let (board, officers, view) = (&self.position.board, self.officers, self.view);
        let allowed =
            allowed.without(board.theirs.only_if(self.rules.captures() == Captures::None));
        officers.try_each(
            #[inline(always)]
            |power| {
                let borrowers = borrowers & powers[power];
                for from in borrowers & board.kinds[Slot::Pawn] {
                    self.borrowed_pawn_moves(from, officers.attacks(power, view, from) & allowed)?;
                }
                officers.try_each(
                    #[inline(always)]
                    |slot| {
                        let has_it = officers.merged(*Kinds::only(slot))[power];
                        for from in (borrowers & board.kinds[slot]).without(has_it) {
                            let targets = officers.attacks(power, view, from) & allowed;
                            self.sink.take(MoveSet::from_square(
                                officers.role(slot),
                                from,
                                targets,
                            ))?;
                        }
                        ControlFlow::Continue(())
                    },
                )
            },
        )
    }

    /// All that the officers on `from` can do, and what a Pawn there can do only by borrowing.
    ///
    /// The powers are joined into one set of targets, so that several make one move (R8).
    #[inline(always)]
    fn borrowers_moves(
        &mut self,
        from: Square,
        allowed: Bitboard,
        powers: &Kinds,
    ) -> ControlFlow<()> {
        let (board, officers, view) = (&self.position.board, self.officers, self.view);
        let lent = self.lent_reach(from, powers) & allowed;
        if board.kinds[Slot::Pawn].contains(from) {
            self.borrowed_pawn_moves(from, lent)?;
        }
        // Most of a guard's borrowers are Pawns with no officer.
        if !self.census.officers.contains(from) {
            return ControlFlow::Continue(());
        }

        let may_capture = self.rules.captures() != Captures::None;
        let lent = lent.without(board.theirs.only_if(!may_capture));
        // Where it can, an officer's own power rides along with the loans and saves a look-up.
        let includes_own = self.pooling_squares().contains(from) && may_capture;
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

    /// Those moves to `lent` that the rules allow a Pawn (R6, R13, R15), and that are not its own (R8).
    #[inline(always)]
    fn borrowed_pawn_moves(&mut self, from: Square, lent: Bitboard) -> ControlFlow<()> {
        let spared = self.position.safe_from_pawns(self.rules, self.census.crowds);
        let own = self.position.board.pawn_reach(self.view.side, from);
        let targets = lent.without(spared | barred_ranks(self.rules, self.view.side) | own);
        let moves = MoveSet::from_square(Role::Pawn, from, targets);
        if self.rules.is_wilder() {
            self.sink.take_promoting([moves], Bitboard::end_ranks(), self.position.rules.officers())
        } else {
            self.sink.take(moves)
        }
    }

    /// Where all the powers that are lent to `from` lead.
    #[inline(always)]
    fn lent_reach(&self, from: Square, powers: &Kinds) -> Bitboard {
        let has_kings_step = self.rules.is_wilder() && powers[Slot::King].contains(from);
        self.officers.joint_attacks(powers, self.view, from)
            | attacks::king(from).only_if(has_kings_step)
    }

    /// The squares on which every unit has the powers of all the officers there.
    #[inline(always)]
    fn pooling_squares(&self) -> Bitboard {
        let pools = self.rules.mates_lend() || !self.rules.has_crowds();
        (!self.position.chips(self.rules)).only_if(pools)
    }
}
