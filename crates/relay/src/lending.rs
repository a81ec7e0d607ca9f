//! Who lends a power to whom (R3 to R5, R15, R16), and what a borrowed power may not do (R6, R13).

use board_core::cpu::Cpu;
use board_core::{Color, MoveKind, UnitKind, Variant, attacks};

use crate::board::Kinds;
use crate::officers::Officers;
use crate::power::View;
use crate::roster::Slot;
use crate::{
    Bitboard, Captures, Legal, Move, MoveError, Piece, Position, Rank, Role, Rules, Square,
};

/// For each power that is lent, the squares that those among `lenders` guard with it (R4, R15).
///
/// It starts from the officers themselves, so a borrowed power is not lent on (R5).
#[inline(always)]
pub(crate) fn guarded(
    rules: Rules,
    officers: impl Officers,
    view: View<impl Cpu>,
    kinds: &Kinds,
    lenders: Bitboard,
) -> Kinds {
    let mut guarded = officers.map(
        #[inline(always)]
        |slot| officers.attacks_from_all(slot, view, kinds[slot] & lenders),
    );
    if rules.is_wilder() {
        guarded[Slot::King] = kings_steps(kinds[Slot::King] & lenders);
    }
    guarded
}

/// The squares that are a King's step from any of these.
#[inline(always)]
pub(crate) fn kings_steps(squares: Bitboard) -> Bitboard {
    squares.into_iter().map(attacks::king).collect()
}

/// The ranks to which no borrowed power takes a Pawn of `side` (R6, R15).
#[inline(always)]
pub(crate) fn barred_ranks(rules: Rules, side: Color) -> Bitboard {
    if rules.is_wilder() { Rank::FIRST.for_side(side).into() } else { Bitboard::end_ranks() }
}

/// Whether the mover's own power does not allow the move (R8).
pub(crate) fn borrows(mv: Legal<'_>) -> bool {
    let is_own = |role| mv.position().own_reach(role, mv.origin()).contains(mv.target());
    matches!(mv.kind(), MoveKind::Plain | MoveKind::Promotion(_)) && !mv.role().is_some_and(is_own)
}

impl Position {
    /// The officers that lend their power to a unit of this kind on `square`, and where each
    /// stands. Like officers on one square count once. In a [wilder](Rules::is_wilder) game, the
    /// King may be among them.
    ///
    /// There are none for a King, or if no such unit of either colour is there.
    ///
    /// ```
    /// use relay::{Color, Position, Role, Rules, Square, UnitKind};
    ///
    /// let position = Position::start(Rules::WILD);
    /// let lenders: Vec<_> = position.lenders(Square::A2, Role::Pawn).collect();
    /// assert_eq!(lenders, [(Square::A1, Role::Rook.of(Color::White))]);
    /// ```
    pub fn lenders(&self, square: Square, role: Role) -> impl Iterator<Item = (Square, Piece)> {
        let is_there = self.squares_of(role.of(self.color_at(square))).contains(square);
        self.offers(role, square).filter(move |_| is_there && role != Role::King)
    }

    /// Whether a move is made by a borrowed power.
    ///
    /// A move that the unit's own power allows counts as made by that power (R8).
    ///
    /// # Errors
    ///
    /// If the move is not legal here.
    pub fn is_borrowed(&self, mv: impl Into<Move>) -> Result<bool, MoveError> {
        self.legal(mv).map(borrows)
    }

    /// Those of the mover's [lenders](Self::lenders) whose power makes a move. There are none
    /// unless the move [is borrowed](Self::is_borrowed).
    ///
    /// # Errors
    ///
    /// If the move is not legal here.
    pub fn lenders_for(
        &self,
        mv: impl Into<Move>,
    ) -> Result<impl Iterator<Item = (Square, Piece)>, MoveError> {
        let mv = self.legal(mv)?;
        let borrower = mv.role().filter(|_| borrows(mv));
        let lenders = borrower.into_iter().flat_map(move |role| self.lenders(mv.origin(), role));
        Ok(lenders.filter(move |&(_, lender)| self.leads(lender, mv.origin(), mv.target())))
    }

    /// The units whose power is on offer on `square`, whether or not this kind may borrow.
    pub(crate) fn offers(
        &self,
        role: Role,
        square: Square,
    ) -> impl Iterator<Item = (Square, Piece)> {
        let chips = self.mildew.chips();
        self.offers_but_for_chips(role, square).filter(move |&(post, _)| !chips.contains(post))
    }

    pub(crate) fn offers_but_for_chips(
        &self,
        role: Role,
        square: Square,
    ) -> impl Iterator<Item = (Square, Piece)> {
        let (color, rules) = (self.color_at(square), self.rules);
        let king = rules.is_wilder().then_some(&Role::King);
        rules.officers().iter().chain(king).flat_map(move |&officer| {
            let mates = Bitboard::from(square).only_if(rules.mates_lend() && officer != role);
            let guards = officer.attacks(!color, square, self.occupied());
            let posts = mates | guards.only_if(rules.guards_lend());
            let lender = officer.of(color);
            (posts & self.squares_of(lender)).into_iter().map(move |post| (post, lender))
        })
    }

    /// Whether a unit's power attacks one square from another.
    pub(crate) fn leads(&self, unit: Piece, origin: Square, target: Square) -> bool {
        unit.role().attacks(unit.color(), origin, self.occupied()).contains(target)
    }

    /// Where a unit of ours goes by its own power, if neither checks nor its own side stop it.
    #[inline]
    pub(crate) fn own_reach(&self, role: Role, origin: Square) -> Bitboard {
        match role {
            Role::Pawn => self.board.pawn_reach(self.side, origin),
            _ => role.attacks(self.side, origin, self.occupied()),
        }
    }

    /// The squares whose units a Pawn of ours may not take with a borrowed power.
    #[inline(always)]
    pub(crate) fn safe_from_pawns(&self, rules: Rules, crowds: Bitboard) -> Bitboard {
        let lone_pawns = (self.board.kinds[Slot::Pawn] & self.board.theirs).without(crowds);
        // Comparisons compile to conditional moves, where a `match` would be an indirect jump.
        let (captures, theirs) = (rules.captures(), self.board.theirs);
        lone_pawns.only_if(captures == Captures::NotLonePawn)
            | (lone_pawns & self.unmoved).only_if(captures == Captures::NotUnmovedPawn)
            | theirs.only_if(matches!(captures, Captures::NotByPawns | Captures::None))
    }

    /// The squares with a chip. `rules` are the position's own, and may be a constant.
    #[inline(always)]
    pub(crate) fn chips(&self, rules: Rules) -> Bitboard {
        self.mildew.chips().only_if(rules.has_mildew())
    }

    /// The colour of the units on `square`, if it has any.
    #[inline(always)]
    pub(crate) fn color_at(&self, square: Square) -> Color {
        if self.board.ours.contains(square) { self.side } else { !self.side }
    }
}
