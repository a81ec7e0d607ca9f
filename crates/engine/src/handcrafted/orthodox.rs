//! The weights that hold in any game that is like orthodox chess.

use board_core::{Bitboard, Geometry};
use bytemuck::{AnyBitPattern, Pod};

use super::army::{Army, Officer};
use super::pawns::Pawns;
use super::safety::{KingSafety, Threats};
use super::weight::{Term, Weight, w};

/// Kinds that move in much the same way share their weights.
#[derive(Clone, Copy)]
pub(crate) enum Class {
    Leaper,
    Diagonal,
    Straight,
    Compound,
}

/// What counts for a side besides its material and its officers' placements.
#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
pub(crate) struct Orthodox<W = Weight>
where
    W: Pod,
{
    pub(crate) tempo: W,
    bishop_pair: W,
    /// For each Pawn on the colour of its side's only Bishop.
    bishop_hindrance: W,
    pawns: Pawns<W>,
    king: KingSafety<W>,
    /// Against the side to move, which can still save a unit, and against the other.
    threats: [Threats<W>; 2],
}

#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
struct Fitted([Officer; 4], Orthodox);

const FITTED: &Fitted = &bytemuck::must_cast(include!("orthodox.weights"));
/// By [`Class`].
pub(crate) const PLACEMENTS: &[Officer; 4] = &FITTED.0;
pub(crate) const ORTHODOX: &Orthodox = &FITTED.1;

impl<W: Term> Orthodox<W> {
    /// What counts for us, once both sides' attacks are known. `dark` is the dark squares.
    #[inline(always)]
    pub(crate) fn weigh<G: Geometry>(
        &self,
        (us, them): (&Army<G>, &Army<G>),
        is_to_move: bool,
        dark: Bitboard<G>,
    ) -> W {
        let bishop_squares = if (us.bishops & dark).any() { dark } else { !dark };
        self.bishop_pair * us.bishops.several()
            + self.bishop_hindrance
                * (us.pawns & bishop_squares).only_if(us.bishops.len() == 1).len()
            + self.pawns.weigh(us, them)
            + self.king.weigh(us, them)
            + self.threats[usize::from(!is_to_move)].weigh(us, them)
    }
}
