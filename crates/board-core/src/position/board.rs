//! Where orthodox units stand, seen from the side to move.

use crate::{Bitboard, Geometry, Role, Setup, Size, Square, UnitKind, Variant};

/// The units of a game that has the orthodox [`Role`]s and one unit a square.
///
/// They are "ours" and "theirs", so that a generator never indexes by colour. The sets of each way
/// of moving hold both colours. A Queen is in both sets of sliders, and a King in none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board<G: Geometry> {
    ours: Bitboard<G>,
    theirs: Bitboard<G>,
    kinds: Kinds<G>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Kinds<G: Geometry> {
    pawns: Bitboard<G>,
    knights: Bitboard<G>,
    diagonal: Bitboard<G>,
    orthogonal: Bitboard<G>,
}

impl<G: Geometry> Kinds<G> {
    /// For each role, a board full of it. Masking one places a unit without branching on its role.
    const FILLED: [Self; 6] = {
        let (o, x) = (Bitboard::EMPTY, Bitboard::FULL);
        [
            Self::new([x, o, o, o]),
            Self::new([o, x, o, o]),
            Self::new([o, o, x, o]),
            Self::new([o, o, o, x]),
            Self::new([o, o, x, x]),
            Self::new([o, o, o, o]),
        ]
    };

    const fn new([pawns, knights, diagonal, orthogonal]: [Bitboard<G>; 4]) -> Self {
        Self { pawns, knights, diagonal, orthogonal }
    }

    /// The sets with `cleared` emptied, and then a `role` put on `square`.
    #[inline(always)]
    fn with(self, cleared: Bitboard<G>, role: Role, square: Square<G>) -> Self {
        let filled = &Self::FILLED[role.index()];
        let update =
            |set: Bitboard<G>, filled: Bitboard<G>| set.without(cleared) | (filled & square);
        Self {
            pawns: update(self.pawns, filled.pawns),
            knights: update(self.knights, filled.knights),
            diagonal: update(self.diagonal, filled.diagonal),
            orthogonal: update(self.orthogonal, filled.orthogonal),
        }
    }
}

impl Board<Size<8>> {
    /// The orthodox array, with White to move.
    pub const START: Self = {
        type Units = Bitboard<Size<8>>;
        const fn on_end_ranks(files: u64) -> Units {
            Units::from_bits(files | files << 56)
        }
        let pawns = Units::from_bits(0xff << 8 | 0xff << 48);
        let [knights, diagonal, orthogonal] =
            [on_end_ranks(0b0100_0010), on_end_ranks(0b0010_1100), on_end_ranks(0b1000_1001)];
        let kinds = Kinds::new([pawns, knights, diagonal, orthogonal]);
        Self { ours: Units::from_bits(0xffff), theirs: Units::from_bits(0xffff << 48), kinds }
    };
}

impl<G: Geometry> Board<G> {
    /// The units of a set-up, as its side to move sees them. Of a crowd, only the last unit stays.
    pub fn new<V: Variant<Size = G, Role = Role>>(setup: &Setup<V>) -> Self {
        setup.pieces().fold(Self::default(), |board, (square, piece)| {
            if piece.color() == setup.side() {
                board.turned().with_theirs(square, piece.role()).turned()
            } else {
                board.with_theirs(square, piece.role())
            }
        })
    }

    /// The units of the side to move.
    #[inline(always)]
    pub fn ours(&self) -> Bitboard<G> {
        self.ours
    }

    /// The units of the other side.
    #[inline(always)]
    pub fn theirs(&self) -> Bitboard<G> {
        self.theirs
    }

    /// The units of both sides.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard<G> {
        self.ours | self.theirs
    }

    /// The Pawns.
    #[inline(always)]
    pub fn pawns(&self) -> Bitboard<G> {
        self.kinds.pawns
    }

    /// The Knights.
    #[inline(always)]
    pub fn knights(&self) -> Bitboard<G> {
        self.kinds.knights
    }

    /// The Bishops and Queens.
    #[inline(always)]
    pub fn diagonal(&self) -> Bitboard<G> {
        self.kinds.diagonal
    }

    /// The Rooks and Queens.
    #[inline(always)]
    pub fn orthogonal(&self) -> Bitboard<G> {
        self.kinds.orthogonal
    }

    /// The units of one role.
    #[inline(always)]
    pub fn squares_of(&self, role: Role) -> Bitboard<G> {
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

    /// The role of the unit on `square`, if there is one.
    #[inline]
    pub fn role_at(&self, square: Square<G>) -> Option<Role> {
        Role::ALL.iter().copied().find(|&role| self.squares_of(role).contains(square))
    }

    /// The board as the other side sees it.
    #[must_use]
    #[inline(always)]
    pub fn turned(self) -> Self {
        Self { ours: self.theirs, theirs: self.ours, ..self }
    }

    /// The [turned](Self::turned) board after our unit leaves `origin`, and arrives on `target` as
    /// a `role`. It takes no branch, whether or not that is a capture.
    #[must_use]
    #[inline(always)]
    pub fn after(&self, origin: Square<G>, target: Square<G>, role: Role) -> Self {
        let touched = Bitboard::from(origin) | target;
        Self {
            ours: self.theirs.without(touched),
            theirs: self.ours.without(touched) | target,
            kinds: self.kinds.with(touched, role, target),
        }
    }

    /// The board with a unit of theirs in the place of whatever is on `square`.
    #[must_use]
    #[inline(always)]
    pub fn with_theirs(self, square: Square<G>, role: Role) -> Self {
        self.turned().after(square, square, role)
    }

    /// The board with `square` emptied.
    #[must_use]
    #[inline(always)]
    pub fn without(self, square: Square<G>) -> Self {
        // A King is in no set of kinds, so it leaves no trace but its side.
        Self { theirs: self.theirs.without(square), ..self.with_theirs(square, Role::King) }
    }
}
