//! Static exchange evaluation: what a move wins or loses once the captures on its target run out.
//!
//! It is worked out on bitboards where the game names a square's [attackers](Variant::attackers).
//! Elsewhere the captures come from the game's own generator, so crowds and borrowed powers count
//! without a second copy of their rules.

use board_core::cpu::Cpu;
use board_core::{Bitboard, Legal, MoveKind, Variant};

use super::picker::Candidate;
use super::profile::PieceValues;
use super::value::Value;

/// What it takes to judge an exchange.
#[derive(Clone)]
pub(super) struct Exchanges<'a, V: Variant, C> {
    pub(super) cpu: C,
    pub(super) values: &'a PieceValues<V>,
}

impl<V: Variant, C: Copy> Copy for Exchanges<'_, V, C> {}

impl<V: Variant, C: Cpu> Exchanges<'_, V, C> {
    /// Whether the move nets `threshold` or more, if each side recaptures with its cheapest unit
    /// for as long as that pays.
    #[inline(always)]
    pub(super) fn nets_at_least(self, candidate: Candidate<'_, V>, threshold: Value) -> bool {
        self.keeps_surplus(candidate.mv, candidate.gain - threshold)
    }

    /// Whether the recaptures cost the mover at most the `surplus` that it has after the move.
    #[inline(always)]
    fn keeps_surplus(self, mv: Legal<'_, V>, surplus: Value) -> bool {
        if surplus < 0 {
            return false;
        }
        let at_stake = self.values.stake(mv) + self.values.joined(mv);
        surplus >= at_stake
            || self.cpu.outline(
                #[inline(always)]
                move || {
                    let on_bitboards = self.swap_off(mv, surplus, at_stake);
                    on_bitboards.unwrap_or_else(|| self.play_out(mv, surplus))
                },
            )
    }

    /// The swap algorithm. It knows nothing of pins.
    #[inline(always)]
    fn swap_off(self, mv: Legal<'_, V>, mut surplus: Value, mut at_stake: Value) -> Option<bool> {
        let (position, target, mover) = (mv.position(), mv.target(), mv.position().side());
        if !position.sides_alternate()
            || matches!(mv.kind(), MoveKind::EnPassant | MoveKind::Castle)
        {
            return None;
        }
        let vacated = Bitboard::from(mv.origin()).only_if(!position.holds_crowd(mv.origin()));
        let (mut occupied, mut side) = (position.occupied().without(vacated) | target, mover);
        // `side` has just moved, and has its way unless the other captures `at_stake`.
        while surplus < at_stake {
            let attackers = position.attackers(self.cpu, !side, target, occupied)?;
            let Some((from, value)) = self.values.cheapest(position, !side, attackers) else {
                break;
            };
            occupied = occupied.without(from);
            if position.kings(!side).contains(from)
                && position.attackers(self.cpu, side, target, occupied)?.any()
            {
                break;
            }
            (side, surplus, at_stake) = (!side, at_stake - surplus - 1, value);
        }
        Some(side == mover)
    }

    #[inline(never)]
    fn play_out(self, mv: Legal<'_, V>, surplus: Value) -> bool {
        let (next, values) = (mv.play(), self.values);
        if next.side() == mv.position().side() {
            return true;
        }
        let replies = next.legal_moves_to(mv.target().into());
        // Of one Pawn's promotions, the dearest is the one to fear.
        let cost = |reply: &Legal<'_, V>| (values.mover(*reply), -values.stake(*reply));
        let cheapest = replies.iter().filter(|reply| reply.is_capture()).min_by_key(cost);
        cheapest.is_none_or(|reply| !self.keeps_surplus(reply, values.gain(reply) - surplus - 1))
    }
}

#[cfg(test)]
mod tests {
    use board_core::UnitKind;
    use board_core::cpu::Portable;

    use super::*;

    fn breaks_even<V: Variant>(rules: &str, fen: &str, mv: &str) -> bool {
        let position = V::from_fen(rules.parse().unwrap(), fen).unwrap();
        let value = |role: V::Role| match role.letter() {
            'P' => 100,
            'N' | 'B' => 325,
            'R' => 500,
            _ => 0,
        };
        let values = &PieceValues::new(&position.rules(), value);
        let candidate = Candidate::of_table(position.parse_move(mv).unwrap(), values);
        Exchanges { cpu: Portable, values }.nets_at_least(candidate, 0)
    }

    #[test]
    fn a_second_rook_wins_a_pawn_that_is_guarded_once() {
        let breaks_even = |fen| breaks_even::<relay::Position>("different-armies", fen, "Rxd5");
        assert!(!breaks_even("3r2k1/8/8/3p4/8/8/3R4/6K1 w - - 0 1"));
        assert!(breaks_even("3r2k1/8/8/3p4/8/8/3R4/3R2K1 w - - 0 1"));
    }

    #[test]
    fn a_king_takes_back_only_what_is_not_guarded() {
        let breaks_even = |fen| breaks_even::<relay::Position>("different-armies", fen, "Rxd5");
        assert!(!breaks_even("8/8/4k3/3p4/8/8/3R4/6K1 w - - 0 1"));
        assert!(breaks_even("8/8/4k3/3p4/8/8/3R4/3R2K1 w - - 0 1"));
    }

    #[test]
    fn a_crowd_is_lost_whole() {
        // The Rook takes a Knight and is taken back, which pays only if a Bishop falls too.
        let breaks_even = |fen| breaks_even::<relay::Position>("zero-relay", fen, "Nd5");
        assert!(breaks_even("3r3k/8/8/8/4P3/2N5/8/6K1 w - - 0 1"));
        assert!(!breaks_even("3r3k/8/8/3B4/4P3/2N5/8/6K1 w - - 0 1"));
    }

    #[test]
    fn a_rook_on_the_road_guards_only_by_way_of_a_tornado() {
        let breaks_even = |fen| breaks_even::<oz_septimal::Position>("oz-septimal", fen, "Rxf4");
        assert!(breaks_even("k6/7/7/3r1p1/7/7/K4R1 w c4,d4,e3 - 0 1"));
        assert!(!breaks_even("k6/7/7/1p1r1p1/7/7/K4R1 w c4,d4,e3 - 0 1"));
    }
}
