//! The bound: which moves can still lead to a mate in the last few plies.
//!
//! A mate is a *net*. The defender's King stands in check on some square, its *grave*, and each
//! square beside it is attacked or holds a defender. With few plies left there are few ways to
//! build one, and they can be listed without playing them: a [`Sketch`](sketch::Sketch) sends
//! some units along routes, notes the squares that others must clear for them, and leaves the rest
//! of the plies *spare*. The order of the moves, and checks and pins on the way, are ignored.
//!
//! Call a sketch *true to* a real mate if the units that it routes move just so in that mate, and
//! every square that it wants cleared is empty at some time. The bound is sound because
//!
//! 1. the empty sketch of the mate's grave is true to it ([`grave`]);
//! 2. a true sketch is never found unaffordable ([`sketch`]) or parried ([`parry`]);
//! 3. of the ways in which an unfinished true sketch is extended, one is true ([`weaver`], [`routes`]);
//! 4. a finished true sketch admits the mate's first move ([`Leads`]).
//!
//! So a move that no finished sketch admits begins no mate.

mod forces;
mod grave;
mod parry;
mod routes;
mod sketch;
mod weaver;

use board_core::cpu::Cpu;
use board_core::{Color, MoveKind};
use progressive::{Bitboard, Legal, Position, Square};

use self::forces::Forces;
use self::weaver::Weaver;

/// With more plies than this left, nearly every move is admitted, and the bound is wasted work.
const MAX_PLIES: u32 = 6;

/// Where a mate may still happen, and the moves that may begin it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leads {
    /// The squares on which the King may be mated.
    pub graves: Bitboard,
    /// Units of which every move is admitted.
    free: Bitboard,
    /// Units whose moves are admitted if they end on one of `targets`.
    routed: Bitboard,
    targets: Bitboard,
    /// How many legs of routes were tried to learn this.
    pub effort: u32,
}

impl Leads {
    /// Bounds the mates by `attacker` on one of `graves`, in exactly `plies` plies.
    #[inline(always)]
    pub(super) fn find(
        cpu: impl Cpu,
        position: &Position,
        attacker: Color,
        plies: u32,
        graves: Bitboard,
    ) -> Self {
        if !has_mating_material(position, attacker) {
            return Self::default();
        }
        // A capture en passant now would empty two squares in one ply, which sketches rule out.
        // A later one does not matter: its victim's square was empty just before the double step.
        if plies > MAX_PLIES || position.state().en_passant().is_some() {
            return Self { graves, free: Bitboard::FULL, ..Self::default() };
        }
        Weaver::leads(cpu, &Forces::new(cpu, position, attacker, plies), graves)
    }

    /// The squares on which admitted moves end.
    #[inline(always)]
    pub(super) fn targets(&self) -> Bitboard {
        let castled = Bitboard::from(Square::C1) | Square::G1 | Square::C8 | Square::G8;
        if self.free.any() { Bitboard::FULL } else { self.targets | castled }
    }

    /// Whether the move may begin a mate. Sketches split castling in two, so it always may.
    #[inline(always)]
    pub(super) fn admits(&self, mv: Legal<'_>) -> bool {
        self.free.contains(mv.origin())
            || (self.routed.contains(mv.origin()) && self.targets.contains(mv.target()))
            || mv.kind() == MoveKind::Castle
    }
}

/// A bare King gives no check, and no move gives a side material that it lacks.
#[inline(always)]
fn has_mating_material(position: &Position, attacker: Color) -> bool {
    position.occupied_by(attacker).several() && !position.is_insufficient_material()
}
