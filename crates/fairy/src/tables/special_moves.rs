//! The moves that a learner's encoding cannot number by their squares.

use alloc::vec::Vec;

use board_core::{Color, File, MoveKind, SpecialMoves};

use super::Tables;
use crate::Role;
use crate::size::Bits;

impl<G: Bits> Tables<G> {
    pub(crate) fn special_moves(&self) -> SpecialMoves<Role> {
        let (game, mut sorts, mut ranks) = (self.settings(), Vec::new(), 1);
        for color in Color::ALL {
            let army = &self.armies[color];
            let zone = || army.promotion_zone.into_iter().map(|square| square.rank().index());
            for (slot, kind) in army.kinds.iter().enumerate() {
                let takes = army.takers.has(slot) && !self.armies[!color].steppers.is_empty();
                let castles = army.castling_king.has(slot) && army.castling_rank.any();
                let promotions = kind.promotions.iter().map(|it| MoveKind::Promotion(it.role));
                let others =
                    [takes.then_some(MoveKind::EnPassant), castles.then_some(MoveKind::Castle)];
                for sort in promotions.chain(others.into_iter().flatten()) {
                    let sort = (game.crowds.then_some(kind.role), sort);
                    if !sorts.contains(&sort) {
                        sorts.push(sort);
                    }
                }

                let takes_twice_on_a_file = |from| {
                    File::all().any(|file| (kind.movement.pattern(from).capture & file).several())
                };
                if kind.promotions.iter().any(|it| it.leaves_zone)
                    || (takes && self.board.into_iter().any(takes_twice_on_a_file))
                {
                    ranks = self.dimensions.height();
                } else if let (Some(first), Some(last)) = (zone().min(), zone().max()) {
                    ranks = ranks.max(last - first + 1);
                }
            }
        }
        SpecialMoves { sorts, ranks, moves_terrain: game.has_shifts() }
    }
}
