//! One side's units and what they attack, as both evaluations survey them.

use board_core::{Bitboard, Color, Geometry, Rank, Square, UnitKind, Variant, attacks};

use super::weight::Weight;

/// The least worth of a heavy officer, which must give way when a light one attacks it.
pub(super) const HEAVY: i32 = 450;

/// What counts for an officer of some gait, besides its material.
pub(super) struct Officer {
    /// For each square that it reaches, unless a friend holds it or an enemy Pawn guards it.
    pub(super) mobility: Weight,
    /// For having no more than one such square.
    pub(super) cramped: Weight,
    /// For each step in from the nearest file and rank of the edge.
    pub(super) central: Weight,
    pub(super) at_home: Weight,
    /// On a file with no Pawn of its own side.
    pub(super) open_file: Weight,
    /// Guarded by a Pawn in the enemy's half.
    pub(super) outpost: Weight,
    /// For each square around the enemy King that it attacks.
    pub(super) menace: Weight,
}

/// One side. Its attacks are complete once every officer has been [enlisted](Self::enlist).
#[derive(Clone, Copy)]
pub(super) struct Camp<G: Geometry> {
    pub(super) color: Color,
    pub(super) king: Square<G>,
    pub(super) units: Bitboard<G>,
    pub(super) pawns: Bitboard<G>,
    pub(super) officers: Bitboard<G>,
    pub(super) heavy_officers: Bitboard<G>,
    /// The worth of the officers.
    pub(super) material: i32,
    pub(super) pawn_attacks: Bitboard<G>,
    pub(super) light_attacks: Bitboard<G>,
    /// What any unit but the King attacks.
    pub(super) attacks: Bitboard<G>,
    pub(super) king_attacks: Bitboard<G>,
    /// Where an officer can go to give check.
    pub(super) checks: Bitboard<G>,
    /// The officers that attack a square around the enemy King.
    pub(super) besiegers: usize,
}

impl<G: Geometry> Camp<G> {
    /// A side whose King and Pawns attack as in orthodox chess, with no officer enlisted yet.
    #[inline(always)]
    pub(super) fn new<V: Variant<Size = G>>(position: &V, color: Color, king: Square<G>) -> Self {
        let pawns = position.squares_of(V::Role::PAWN.of(color));
        let pawn_attacks = attacks::pawns(color, pawns);
        Self {
            color,
            king,
            units: position.occupied_by(color),
            pawns,
            officers: Bitboard::EMPTY,
            heavy_officers: Bitboard::EMPTY,
            material: 0,
            pawn_attacks,
            light_attacks: Bitboard::EMPTY,
            attacks: pawn_attacks,
            king_attacks: attacks::king(king),
            checks: Bitboard::EMPTY,
            besiegers: 0,
        }
    }

    /// Adds an officer of this `worth` that attacks `reach`, and returns what its post is worth.
    #[inline(always)]
    pub(super) fn enlist(
        &mut self,
        weights: &Officer,
        worth: i32,
        square: Square<G>,
        reach: Bitboard<G>,
        enemy: &Self,
    ) -> Weight {
        let is_heavy = worth >= HEAVY;
        let menaced = reach & attacks::king(enemy.king);
        self.material += worth;
        self.officers |= square;
        self.heavy_officers |= Bitboard::from(square).only_if(is_heavy);
        self.attacks |= reach;
        self.light_attacks |= reach.only_if(!is_heavy);
        self.besiegers += usize::from(menaced.any());

        let mobility = reach.without(self.units | enemy.pawn_attacks).len();
        let rank = square.rank().for_side(self.color);
        weights.mobility * mobility
            + weights.cramped * (mobility <= 1)
            + weights.central * centrality(square)
            + weights.at_home * (rank == Rank::FIRST)
            + weights.open_file * (self.pawns & square.file()).is_empty()
            + weights.outpost * (self.pawn_attacks.contains(square) & (rank.index() >= G::N / 2))
            + weights.menace * menaced.len()
    }

    /// Every square that the side attacks or guards.
    #[inline(always)]
    pub(super) fn cover(&self) -> Bitboard<G> {
        self.attacks | self.king_attacks
    }
}

/// How many files or ranks lie between the one with this index and the nearer edge.
#[inline(always)]
pub(super) fn inset<G: Geometry>(index: usize) -> usize {
    index.min(G::N - 1 - index)
}

/// From 0 in a corner to 6 in the centre.
#[inline(always)]
pub(super) fn centrality<G: Geometry>(square: Square<G>) -> usize {
    inset::<G>(square.file().index()) + inset::<G>(square.rank().index())
}
