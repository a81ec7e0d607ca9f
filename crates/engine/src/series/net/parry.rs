//! The defenders that would answer the last check, if they stayed where they are.

use board_core::attacks;
use board_core::cpu::Cpu;
use progressive::Bitboard;

use super::sketch::Sketch;
use super::weaver::{Weaver, sliders_in_line};

impl<C: Cpu> Weaver<'_, C> {
    /// Defenders that have to move, each by an unknown help, if the sketch is true to a mate.
    ///
    /// With no spare attack, every attacker's last square is known, and nothing is captured except
    /// where a route touches down. Each unknown help empties one square and fills another. A unit
    /// that stays, and bears on the checker or its line, then answers the check unless
    ///
    /// - the check is double. One of two checkers is a slider, and the other is taken as the
    ///   sketch's. So there is no double check if each other slider's screen outlasts the helps;
    /// - it is pinned, which it is not if each screen that it belongs to has a unit more than that;
    /// - its way is barred. If a help might do that, only leaps and single steps are counted.
    #[inline(always)]
    pub(super) fn parriers(&self, sketch: &Sketch) -> Bitboard {
        let (grave, forces, helps) = (&self.grave, self.forces, sketch.unknown_helps() as usize);
        if sketch.attacks > 0 || grave.is_castled {
            return Bitboard::EMPTY;
        }
        let (gone, arrived) = (sketch.cleared | sketch.vacated, sketch.posts | sketch.blocks);
        let surely_filled = grave.obstacles().without(gone) | arrived;
        let mut staying = grave.defenders.without(gone);
        let sliders = sliders_in_line(grave.square, sketch.diagonal, sketch.orthogonal);
        for slider in sliders.without(sketch.checker) {
            let screen = attacks::between(slider, grave.square) & surely_filled;
            if screen.len() <= helps {
                return Bitboard::EMPTY;
            }
            staying = staying.without(screen.only_if(screen.len() == helps + 1));
        }

        let kings = forces.castled | forces.attacker.king | grave.square;
        let maybe_filled = match helps {
            0 => forces.obstacles.without(gone) | arrived | kings,
            _ => Bitboard::FULL,
        };
        let (army, line) = (&forces.defender, attacks::between(sketch.checker, grave.square));
        let pawns = attacks::pawn(!army.color, sketch.checker) | line.forward(!army.color);
        let mut bearing =
            (pawns & army.pawns) | (attacks::knights(line | sketch.checker) & army.knights);
        for square in line | sketch.checker {
            bearing |= self.cpu.bishop(square, maybe_filled) & army.diagonal;
            bearing |= self.cpu.rook(square, maybe_filled) & army.orthogonal;
        }
        bearing & staying
    }
}
