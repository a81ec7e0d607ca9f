//! Where the units stand, seen from the side to move.

use board_core::cpu::Cpu;
use board_core::{Color, Role, UnitKind, attacks};

use crate::{Bitboard, Square};

/// The units, as "ours" and "theirs", so that the generator never indexes by colour.
///
/// A Queen is in both sets of sliders, and a King in no set of [`Kinds`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub ours: Bitboard,
    pub theirs: Bitboard,
    pub kinds: Kinds,
}

/// The squares of each way of moving, for both colours.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Kinds {
    pub pawns: Bitboard,
    pub knights: Bitboard,
    pub diagonal: Bitboard,
    pub orthogonal: Bitboard,
}

impl Kinds {
    /// For each role, a board full of it. Masking one places a unit without branching on its role.
    const FILLED: [Self; 6] = {
        const fn filled([pawns, knights, diagonal, orthogonal]: [Bitboard; 4]) -> Kinds {
            Kinds { pawns, knights, diagonal, orthogonal }
        }
        let (o, x) = (Bitboard::EMPTY, Bitboard::FULL);
        [
            filled([x, o, o, o]),
            filled([o, x, o, o]),
            filled([o, o, x, o]),
            filled([o, o, o, x]),
            filled([o, o, x, x]),
            filled([o, o, o, o]),
        ]
    };

    /// The sets with `cleared` emptied, and then a `role` put on `square`.
    #[inline(always)]
    pub(crate) fn with(self, cleared: Bitboard, role: Role, square: Square) -> Self {
        let filled = &Self::FILLED[role.index()];
        let update = |set: Bitboard, filled: Bitboard| set.without(cleared) | (filled & square);
        Self {
            pawns: update(self.pawns, filled.pawns),
            knights: update(self.knights, filled.knights),
            diagonal: update(self.diagonal, filled.diagonal),
            orthogonal: update(self.orthogonal, filled.orthogonal),
        }
    }
}

impl Board {
    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.ours | self.theirs
    }

    /// The squares of a role, for both colours.
    #[inline(always)]
    pub(crate) fn squares_of(&self, role: Role) -> Bitboard {
        let Kinds { pawns, knights, diagonal, orthogonal } = self.kinds;
        match role {
            Role::Pawn => pawns,
            Role::Knight => knights,
            Role::Bishop => diagonal.without(orthogonal),
            Role::Rook => orthogonal.without(diagonal),
            Role::Queen => diagonal & orthogonal,
            Role::King => self.occupied().without(pawns | knights | diagonal | orthogonal),
        }
    }

    #[inline]
    pub(crate) fn role_at(&self, square: Square) -> Option<Role> {
        Role::ALL.iter().copied().find(|&role| self.squares_of(role).contains(square))
    }

    /// Their Pawns and Knights that attack `square`, when we are `side`.
    #[inline(always)]
    pub(crate) fn leapers_attacking(&self, side: Color, square: Square) -> Bitboard {
        let pawns = attacks::pawn(side, square) & self.kinds.pawns;
        (pawns | (attacks::knight(square) & self.kinds.knights)) & self.theirs
    }

    /// Their units, other than the King, that would attack `square` past `occupied`.
    #[inline(always)]
    pub(crate) fn attackers(
        &self,
        cpu: impl Cpu,
        side: Color,
        square: Square,
        occupied: Bitboard,
    ) -> Bitboard {
        let sliders = (cpu.bishop(square, occupied) & self.kinds.diagonal)
            | (cpu.rook(square, occupied) & self.kinds.orthogonal);
        (sliders & self.theirs) | self.leapers_attacking(side, square)
    }

    /// The board as the other side sees it.
    pub(crate) fn turned(self) -> Self {
        Self { ours: self.theirs, theirs: self.ours, ..self }
    }
}
