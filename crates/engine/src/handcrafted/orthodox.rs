//! The weights that hold in any game that is like orthodox chess.

use board_core::{Bitboard, Geometry};
use bytemuck::{Pod, Zeroable};

use super::army::{Army, Officer};
use super::pawns::Pawns;
use super::safety::{KingSafety, Threats};
use super::weight::{Weight, w};

/// Kinds that move in much the same way share their weights.
#[derive(Clone, Copy)]
pub(crate) enum Class {
    Leaper,
    Diagonal,
    Straight,
    Compound,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Orthodox {
    /// By [`Class`].
    pub(crate) placements: [Officer; 4],
    pub(crate) tempo: Weight,
    bishop_pair: Weight,
    /// For each Pawn on the colour of its side's only Bishop.
    bishop_hindrance: Weight,
    pawns: Pawns,
    king: KingSafety,
    /// Against the side to move, which can still save a unit, and against the other.
    threats: [Threats; 2],
}

pub(crate) const ORTHODOX: &Orthodox = &bytemuck::must_cast(include!("orthodox.weights"));

impl Orthodox {
    /// What counts for us besides material and the officers' placements, once both sides' attacks
    /// are known. `dark` is the dark squares.
    #[inline(always)]
    pub(crate) fn weigh<G: Geometry>(
        &self,
        (us, them): (&Army<G>, &Army<G>),
        is_to_move: bool,
        dark: Bitboard<G>,
    ) -> Weight {
        let bishop_squares = if (us.bishops & dark).any() { dark } else { !dark };
        self.bishop_pair * us.bishops.several()
            + self.bishop_hindrance
                * (us.pawns & bishop_squares).only_if(us.bishops.len() == 1).len()
            + self.pawns.weigh(us, them)
            + self.king.weigh(us, them)
            + self.threats[usize::from(!is_to_move)].weigh(us, them)
    }
}
