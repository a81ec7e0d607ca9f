//! One side's units and what they attack, as every evaluation sees them.

use board_core::{Bitboard, Color, Geometry, Square, Variant, attacks};
use bytemuck::{Pod, Zeroable};

use super::grid::Grid;
use super::pawns::{ahead_of, beside};
use super::weight::{Term, Weight};

/// The least worth of a heavy officer, which must give way when a light one attacks it.
pub(crate) const HEAVY: i32 = 450;
/// The least worth of a queenly officer, which must give way to any other.
pub(crate) const QUEENLY: i32 = 700;

/// What counts for an officer of some class, besides its material.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(crate) struct Officer<W = Weight> {
    /// For each square that it reaches, unless a friend holds it or an enemy Pawn guards it.
    pub(crate) mobility: W,
    /// For each such square that it lacks of four.
    pub(crate) cramped: W,
    /// By the files between it and the nearer edge.
    pub(crate) file: [W; 4],
    pub(crate) rank: [W; 8],
    /// On a file with no Pawn of its own side, and again on one with none at all.
    pub(crate) open_file: [W; 2],
    /// Guarded by a Pawn, where no enemy Pawn can come to attack it.
    pub(crate) outpost: W,
    /// Straight behind a Pawn of either side.
    pub(crate) shielded: W,
    /// For each square that it reaches in the enemy's half.
    pub(crate) space: W,
    /// For each square around the enemy King that it attacks.
    pub(crate) king_attack: W,
    /// For each step to its own King, and to the enemy's.
    pub(crate) from_king: [W; 2],
    /// For each Pawn on the board beyond the tenth, or against it for each one short of that.
    pub(crate) with_pawns: W,
}

/// One side. Its attacks are complete once every officer has been [added](Self::add_officer).
#[derive(Clone, Copy)]
pub(crate) struct Army<G: Geometry> {
    pub(crate) grid: Grid<G>,
    pub(crate) color: Color,
    pub(crate) king: Square<G>,
    pub(crate) units: Bitboard<G>,
    pub(crate) pawns: Bitboard<G>,
    pub(crate) bishops: Bitboard<G>,
    pub(crate) officers: Bitboard<G>,
    pub(crate) heavy_officers: Bitboard<G>,
    pub(crate) queenly_officers: Bitboard<G>,
    /// The worth of the officers.
    pub(crate) material: i32,
    pub(crate) pawn_attacks: Bitboard<G>,
    /// What the Pawns attack, or could once they have advanced.
    pub(crate) pawn_span: Bitboard<G>,
    pub(crate) light_attacks: Bitboard<G>,
    /// What the officers that are not queenly attack.
    pub(crate) lesser_attacks: Bitboard<G>,
    /// What any unit but the King attacks.
    pub(crate) attacks: Bitboard<G>,
    /// What two such units attack.
    pub(crate) double_attacks: Bitboard<G>,
    pub(crate) king_attacks: Bitboard<G>,
    /// The squares around the King, and those in front of them.
    pub(crate) king_zone: Bitboard<G>,
    /// Where an officer can go to give check.
    pub(crate) checks: Bitboard<G>,
    /// The officers that attack the enemy's king_zone.
    pub(crate) king_attackers: usize,
}

impl<G: Geometry> Army<G> {
    /// A side whose King and Pawns attack as in orthodox chess. No officer is added yet.
    #[inline(always)]
    pub(crate) fn new<V: Variant<Size = G>>(
        position: &V,
        grid: Grid<G>,
        (color, king): (Color, Square<G>),
        pawns: Bitboard<G>,
        bishops: Bitboard<G>,
    ) -> Self {
        let pawn_attacks = attacks::pawns(color, pawns) & grid.squares;
        let king_attacks = attacks::king(king) & grid.squares;
        Self {
            grid,
            color,
            king,
            units: position.occupied_by(color),
            pawns,
            bishops,
            officers: Bitboard::EMPTY,
            heavy_officers: Bitboard::EMPTY,
            queenly_officers: Bitboard::EMPTY,
            material: 0,
            pawn_attacks,
            pawn_span: beside(ahead_of(pawns, color)),
            light_attacks: Bitboard::EMPTY,
            lesser_attacks: Bitboard::EMPTY,
            attacks: pawn_attacks,
            double_attacks: Bitboard::EMPTY,
            king_attacks,
            king_zone: king_attacks | king_attacks.forward(color),
            checks: Bitboard::EMPTY,
            king_attackers: 0,
        }
    }

    /// Adds an officer of this `worth` that attacks `reach`, and returns what its placement is worth.
    #[inline(always)]
    pub(crate) fn add_officer<W: Term>(
        &mut self,
        weights: &Officer<W>,
        worth: i32,
        square: Square<G>,
        reach: Bitboard<G>,
        enemy: &Self,
    ) -> W {
        self.material += worth;
        self.officers |= square;
        self.heavy_officers |= Bitboard::from(square).only_if(worth >= HEAVY);
        self.queenly_officers |= Bitboard::from(square).only_if(worth >= QUEENLY);
        self.double_attacks |= self.attacks & reach;
        self.attacks |= reach;
        self.light_attacks |= reach.only_if(worth < HEAVY);
        self.lesser_attacks |= reach.only_if(worth < QUEENLY);
        self.king_attackers += usize::from((reach & enemy.king_zone).any());

        let mobility = reach.without(self.units | enemy.pawn_attacks).len();
        let outposts = self.pawn_attacks.without(enemy.pawn_span);
        weights.mobility * mobility
            + weights.cramped * 4usize.saturating_sub(mobility)
            + weights.file[self.grid.inset(square)]
            + weights.rank[self.grid.row(square, self.color)]
            + weights.open_file[0] * (self.pawns & square.file()).is_empty()
            + weights.open_file[1] * ((self.pawns | enemy.pawns) & square.file()).is_empty()
            + weights.outpost * outposts.contains(square)
            + weights.shielded * (self.pawns | enemy.pawns).forward(!self.color).contains(square)
            + weights.space
                * (reach & self.grid.halves[enemy.color]).without(enemy.pawn_attacks).len()
            + weights.king_attack * (reach & attacks::king(enemy.king)).len()
            + weights.from_king[0] * square.distance(self.king)
            + weights.from_king[1] * square.distance(enemy.king)
            + (weights.with_pawns * (self.pawns | enemy.pawns).len() - weights.with_pawns * 10)
    }

    /// Whether each side's one officer is a Bishop, and the two are on squares of different colours.
    #[inline(always)]
    pub(crate) fn has_opposite_bishop(&self, enemy: &Self) -> bool {
        let colour = |army: &Self| {
            army.bishops.first().filter(|_| army.material < HEAVY).map(Square::is_dark)
        };
        colour(self).zip(colour(enemy)).is_some_and(|(ours, theirs)| ours != theirs)
    }

    /// The squares on which it can take an officer. The King cannot where a second one attacks.
    #[inline(always)]
    pub(crate) fn guarded_from(&self, enemy: &Self) -> Bitboard<G> {
        self.attacks | self.king_attacks.without(enemy.double_attacks)
    }

    /// Every square that the side attacks or guards.
    #[inline(always)]
    pub(crate) fn cover(&self) -> Bitboard<G> {
        self.attacks | self.king_attacks
    }
}
