//! Sliders that bear on a King: its checks and its pins.

use super::{between, bishop_rays, rook_rays};
use crate::{Bitboard, Geometry, Square};

/// What stands between a King and the enemy sliders on its lines.
#[derive(Clone, Copy, Debug)]
pub struct Screens<G: Geometry> {
    checkers: Bitboard<G>,
    lone: Bitboard<G>,
}

impl<G: Geometry> Screens<G> {
    /// Looks from `king` at the sliders that move as a Bishop, and those that move as a Rook.
    #[inline(always)]
    pub fn new(
        king: Square<G>,
        diagonal: Bitboard<G>,
        orthogonal: Bitboard<G>,
        occupied: Bitboard<G>,
    ) -> Self {
        let (mut checkers, mut lone) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for slider in (bishop_rays(king) & diagonal) | (rook_rays(king) & orthogonal) {
            let screen = between(king, slider) & occupied;
            checkers |= Bitboard::from(slider).only_if(screen.is_empty());
            lone |= screen.only_if(!screen.several());
        }
        Self { checkers, lone }
    }

    /// The sliders that nothing screens.
    #[inline(always)]
    pub fn checkers(self) -> Bitboard<G> {
        self.checkers
    }

    /// The squares, of either colour, that are alone between the King and a slider. The King's own
    /// units among them are pinned.
    #[inline(always)]
    pub fn lone(self) -> Bitboard<G> {
        self.lone
    }
}
