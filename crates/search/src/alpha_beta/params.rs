//! The search's tuned constants. Margins are in centipawns, and depths in plies.

use super::value::Value;

/// Aspiration windows begin at this depth, this far to each side of the last value. The margin
/// doubles at each failure, and past its limit the window opens wholly.
pub(super) const ASPIRATION_DEPTH: u32 = 4;
pub(super) const ASPIRATION_MARGIN: Value = 25;
pub(super) const ASPIRATION_LIMIT: Value = 400;

/// The distance from the root at which a mate in two moves is given. No pruning may hide one.
pub(super) const MATING_PLY: usize = 2;

/// Internal iterative reduction: from this depth, a node with no move in the table loses a ply.
pub(super) const IIR_DEPTH: i32 = 5;

/// Reverse futility pruning: up to this depth, and with this margin for each ply.
pub(super) const RFP_DEPTH: i32 = 7;
pub(super) const RFP_MARGIN: Value = 60;

/// Null-move pruning begins at this depth, and from the second is verified by a real move.
pub(super) const NMP_DEPTH: i32 = 2;
pub(super) const NMP_VERIFICATION_DEPTH: i32 = 10;
/// Its reduction: a base, a ply for each so many of depth, and a few for each such lead over beta.
pub(super) const NMP_BASE: i32 = 4;
pub(super) const NMP_DEPTH_DIVISOR: i32 = 4;
pub(super) const NMP_LEAD_DIVISOR: Value = 200;
pub(super) const NMP_MAX_LEAD_PLIES: i32 = 2;

/// Singular extensions begin at this depth, need an entry at most so much shallower, and ask the
/// other moves to fall short of it by this margin for each ply.
pub(super) const SINGULAR_DEPTH: i32 = 6;
pub(super) const SINGULAR_ENTRY_SLACK: i32 = 3;
pub(super) const SINGULAR_MARGIN: Value = 2;

/// Late-move pruning tries this many moves plus the depth squared, or twice that if improving.
pub(super) const LMP_BASE: i32 = 4;

/// Late-move reductions are about 0.8 + ln(depth) × ln(count) / 2.3, in fixed point, less a ply
/// for each so much history.
pub(super) const LMR_BASE: i32 = 245;
pub(super) const LMR_DIVISOR: i32 = 306;
pub(super) const LMR_HISTORY_DIVISOR: i32 = 6000;

/// Futility and SEE pruning apply up to this depth.
pub(super) const FUTILITY_DEPTH: i32 = 5;
pub(super) const FUTILITY_BASE: Value = 50;
pub(super) const FUTILITY_MARGIN: Value = 100;
/// What a quiet move, and a capture, may lose by SEE for each ply.
pub(super) const SEE_QUIET_MARGIN: Value = 60;
pub(super) const SEE_CAPTURE_MARGIN: Value = 100;
/// A capture that loses no more than this, such as a Bishop for a Knight, is ordered as a good one.
pub(super) const SEE_ORDERING_MARGIN: Value = 50;
/// MVV-LVA: the victim counts this many times as much as the attacker.
pub(super) const MVV_WEIGHT: i32 = 16;

/// History pruning: up to this depth, for a history this far below zero for each ply.
pub(super) const HISTORY_PRUNING_DEPTH: i32 = 3;
pub(super) const HISTORY_PRUNING_MARGIN: i32 = 3500;

/// History gravity: the nearer a score is to this limit, the less a bonus adds.
pub(super) const HISTORY_LIMIT: i32 = 8192;
/// The bonus of a move that causes a cutoff, and the malus of the quiet moves tried before it.
pub(super) const CUTOFF_BONUS: Bonus = Bonus { per_ply: 200, base: -100, max: HISTORY_LIMIT / 5 };
pub(super) const MAX_MALUS_MOVES: usize = 32;
/// The bonus of a move after which the opponent fails low.
pub(super) const FAIL_LOW_BONUS: Bonus = Bonus { per_ply: 60, base: 0, max: 800 };
/// A move also gains this multiple of what it adds to the evaluation, allowing for two tempi.
pub(super) const EVAL_BONUS_WEIGHT: i32 = 2;
pub(super) const EVAL_BONUS_TEMPI: Value = 50;
pub(super) const EVAL_BONUS_LIMIT: i32 = 300;

/// Correction history: the largest error that is taken to be the structure's and not a
/// combination's, and the weight of a new error, which is the depth up to a limit over a divisor.
pub(super) const CORRECTION_LIMIT: Value = 128;
pub(super) const CORRECTION_MAX_WEIGHT: i32 = 16;
pub(super) const CORRECTION_DIVISOR: i32 = 128;

/// Delta pruning: the most that a capture is taken to gain besides its material.
pub(super) const DELTA_MARGIN: Value = 180;
/// After this many plies of quiescence only recaptures are tried. It is a bound: where many units
/// hang at once, the orders in which to take them could use up any budget.
pub(super) const RECAPTURES_ONLY_FROM: u32 = 4;

/// An entry of the table counts as this many plies shallower for each search since its own.
pub(super) const TT_AGE_PENALTY: i32 = 4;
/// A bound does not replace an entry of the same search that is more than this much deeper.
pub(super) const TT_REPLACEMENT_SLACK: i32 = 3;
/// From this count of the fifty-move clock, the table's key includes it.
pub(super) const TT_CLOCK_FROM: u32 = 70;

/// A change to a move's history, which grows with the depth.
#[derive(Clone, Copy)]
pub(super) struct Bonus {
    per_ply: i32,
    base: i32,
    max: i32,
}

impl Bonus {
    #[inline(always)]
    pub(super) fn at(self, depth: i32) -> i32 {
        (self.per_ply * depth + self.base).min(self.max)
    }
}
