//! Static exchange evaluation: what a move wins or loses once the captures on its target run out.
//!
//! The captures come from the game's own generator, so pins, borrowed powers and Tornadoes all
//! count without a second copy of their rules.

use board_core::{Legal, Variant};

use super::profile::PieceValues;

/// The material that a move wins at once: all that it captures, and a promotion's gain.
#[inline]
pub(super) fn gain<V: Variant>(values: &PieceValues, mv: Legal<'_, V>) -> i32 {
    let promotion = mv.promotion().map_or(0, |role| values.of(role) - mover(values, mv));
    if !mv.is_capture() {
        return promotion;
    }
    promotion + mv.captured().map(|(_, unit)| values.of(unit.role())).sum::<i32>()
}

/// The worth of the unit that the move puts on its target.
#[inline]
pub(super) fn stake<V: Variant>(values: &PieceValues, mv: Legal<'_, V>) -> i32 {
    mv.promotion().map_or(mover(values, mv), |role| values.of(role))
}

#[inline(always)]
fn mover<V: Variant>(values: &PieceValues, mv: Legal<'_, V>) -> i32 {
    mv.role().map_or(0, |role| values.of(role))
}

/// Whether the move nets `threshold` or more, if each side recaptures with its cheapest unit for
/// as long as that pays.
pub(super) fn at_least<V: Variant>(values: &PieceValues, mv: Legal<'_, V>, threshold: i32) -> bool {
    let surplus = gain(values, mv) - threshold;
    if surplus < 0 {
        return false;
    }
    // A unit that captures stands alone on its target, but any other may have joined a crowd.
    if mv.is_capture() && surplus >= stake(values, mv) {
        return true;
    }
    let next = mv.play();
    if next.side() == mv.position().side() {
        return true;
    }
    let replies = next.legal_moves_to(mv.target().into());
    // Of one Pawn's promotions, the dearest is the one to fear.
    let cost = |reply: &Legal<'_, V>| (mover(values, *reply), -stake(values, *reply));
    let cheapest = replies.iter().filter(|reply| reply.is_capture()).min_by_key(cost);
    cheapest.is_none_or(|reply| !at_least(values, reply, surplus + 1))
}

#[cfg(test)]
mod tests {
    use board_core::UnitKind;

    use super::*;

    fn breaks_even<V: Variant>(rules: &str, fen: &str, mv: &str) -> bool {
        let position = V::from_fen(rules.parse().unwrap(), fen).unwrap();
        let value = |role: V::Role| match role.letter() {
            'P' => 100,
            'N' | 'B' => 325,
            'R' => 500,
            _ => 0,
        };
        let values = PieceValues::new(value);
        at_least(&values, position.parse_move(mv).unwrap(), 0)
    }

    #[test]
    fn a_second_rook_wins_a_pawn_that_is_guarded_once() {
        let breaks_even = |fen| breaks_even::<relay::Position>("different-armies", fen, "Rxd5");
        assert!(!breaks_even("3r2k1/8/8/3p4/8/8/3R4/6K1 w - - 0 1"));
        assert!(breaks_even("3r2k1/8/8/3p4/8/8/3R4/3R2K1 w - - 0 1"));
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
