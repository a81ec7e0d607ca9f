//! The search's tuned constants. Margins are in centipawns, and depths in plies.
//!
//! The shipped networks are made by this search, so a change here is a change to their recipe.

use super::value::Value;

/// Reductions are summed in parts of a ply, so many to the whole. A weight of history is in the
/// same parts.
pub(super) const PLY: i32 = 1024;

/// The distance from the root at which a mate in two moves is given. No pruning may hide one.
pub(super) const MATING_PLY: usize = 2;

/// The percentage of the soft time after which no depth is begun: if the best move has taken all
/// the nodes, and how much more if it has taken none.
pub(super) const SOFT_TIME_IF_CLEAR: u32 = 45;
pub(super) const SOFT_TIME_BY_DOUBT: u32 = 130;

/// Aspiration windows begin at this depth, this far to each side of the last value. The margin
/// doubles at each failure, and past its limit the window opens wholly.
pub(super) const ASPIRATION_DEPTH: u32 = 4;
pub(super) const ASPIRATION_MARGIN: Value = 16;
pub(super) const ASPIRATION_LIMIT: Value = 400;

/// Internal iterative reduction: from this depth, a node with no move in the table loses a ply.
pub(super) const IIR_DEPTH: i32 = 4;

/// Reverse futility pruning: up to this depth, with a margin for each ply that is less if improving.
pub(super) const RFP_DEPTH: i32 = 8;
pub(super) const RFP_MARGIN: Value = 60;
pub(super) const RFP_IMPROVING: Value = 60;
pub(super) const RFP_MIN_MARGIN: Value = 20;

/// Null-move pruning needs this depth and lead over beta, and from the second depth is verified.
pub(super) const NMP_DEPTH: i32 = 2;
pub(super) const NMP_LEAD: Value = 45;
pub(super) const NMP_VERIFICATION_DEPTH: i32 = 10;
/// Its reduction, in [`PLY`]ths, which grows with the depth and with the lead up to a limit.
pub(super) const NMP_BASE: i32 = 4100;
pub(super) const NMP_PER_PLY: i32 = 256;
pub(super) const NMP_PER_CENTIPAWN: i32 = 5;
pub(super) const NMP_MAX_LEAD: Value = 500;

/// ProbCut: from this depth, a capture must beat beta by this margin in a search so much shallower.
pub(super) const PROBCUT_DEPTH: i32 = 5;
pub(super) const PROBCUT_MARGIN: Value = 200;
pub(super) const PROBCUT_REDUCTION: i32 = 4;

/// Singular extensions begin at this depth, need an entry at most so much shallower, and ask the
/// other moves to fall short of it by this margin for each 16 plies.
pub(super) const SINGULAR_DEPTH: i32 = 5;
pub(super) const SINGULAR_ENTRY_SLACK: i32 = 3;
pub(super) const SINGULAR_MARGIN: Value = 42;
/// If they fall short by this much more, the extension is two plies.
pub(super) const DOUBLE_EXTENSION_MARGIN: Value = 20;

/// Late-move pruning tries a base plus a growth for the depth squared, in sixteenths of a move, or
/// twice that if improving.
pub(super) const LMP_BASE: i32 = 72;
pub(super) const LMP_GROWTH: i32 = 16;

/// Late-move reductions, in [`PLY`]ths: a base, and a growth for log₂(depth) × log₂(count).
pub(super) const LMR_BASE: i32 = 1300;
pub(super) const LMR_GROWTH: i32 = 230;
/// What adds to them.
pub(super) const LMR_NOT_IMPROVING: i32 = 400;
/// What takes from them.
pub(super) const LMR_HISTORY: i32 = 140;
pub(super) const LMR_BAD_NOISY: i32 = 1024;
pub(super) const LMR_PV: i32 = 700;
pub(super) const LMR_WAS_PV: i32 = 500;
pub(super) const LMR_CHECK: i32 = 1024;
/// A reduced move is searched again a ply deeper if it beats the best by more than the first, and
/// a ply shallower if by less than the second.
pub(super) const DEEPER_MARGIN: Value = 60;
pub(super) const SHALLOWER_MARGIN: Value = 8;

/// A quiet move is pruned by the depth that is left after its base reduction and these.
pub(super) const PRUNING_HISTORY: i32 = 175;
pub(super) const PRUNING_NOT_IMPROVING: i32 = 700;

/// Futility pruning: up to this depth, with a base and a margin for each ply.
pub(super) const FUTILITY_DEPTH: i32 = 6;
pub(super) const FUTILITY_BASE: Value = 30;
pub(super) const FUTILITY_MARGIN: Value = 85;

/// SEE pruning: up to this depth, a move may lose a margin for each ply, and a quiet one a growth
/// for the depth squared too.
pub(super) const SEE_PRUNING_DEPTH: i32 = 10;
pub(super) const SEE_QUIET_MARGIN: Value = 75;
pub(super) const SEE_QUIET_GROWTH: Value = 8;
pub(super) const SEE_NOISY_MARGIN: Value = 115;

/// History pruning: up to this depth, for a history this far below zero for each ply.
pub(super) const HISTORY_PRUNING_DEPTH: i32 = 3;
pub(super) const HISTORY_PRUNING_MARGIN: i32 = 3500;

/// A capture that loses no more than this, such as a Bishop for a Knight, is ordered as a good one.
/// Its history moves the line.
pub(super) const SEE_ORDERING_MARGIN: Value = 50;
pub(super) const SEE_ORDERING_HISTORY: i32 = 16;
/// MVV-LVA: the victim counts this many times as much as the attacker, and the history so many
/// sixteenths.
pub(super) const MVV_WEIGHT: i32 = 16;
pub(super) const NOISY_HISTORY_WEIGHT: i32 = 10;

/// History gravity: the nearer a score is to this limit, the less a bonus adds.
pub(super) const HISTORY_LIMIT: i32 = 8192;
/// The bonus of a move that causes a cutoff, and the malus of the first so many tried before it.
pub(super) const CUTOFF_BONUS: Bonus = Bonus { per_ply: 200, base: -100, max: 1600 };
pub(super) const CUTOFF_MALUS: Bonus = Bonus { per_ply: 280, base: -100, max: 2100 };
pub(super) const MAX_MALUS_MOVES: usize = 32;
/// The bonus of a move after which the opponent fails low.
pub(super) const FAIL_LOW_BONUS: Bonus = Bonus { per_ply: 90, base: 0, max: 800 };
/// A move also gains what it adds to the evaluation, up to a limit and allowing for two tempi.
pub(super) const EVAL_BONUS_LIMIT: i32 = 200;
pub(super) const TWO_TEMPI: Value = 50;

/// Correction history: the most that each likeness adds to an evaluation.
pub(super) const CORRECTION_BY_PAWNS: Value = 54;
pub(super) const CORRECTION_BY_OFFICERS: Value = 54;
/// Its bonus is so many sixteenths of the error times the depth, up to a limit.
pub(super) const CORRECTION_RATE: i32 = 20;
pub(super) const CORRECTION_STEP: i32 = 2048;

/// Delta pruning: the most that a capture is taken to gain besides its material.
pub(super) const DELTA_MARGIN: Value = 200;
/// Quiescence tries so many moves besides recaptures, and none that loses more than this by SEE.
pub(super) const QUIESCENCE_MOVES: i32 = 3;
pub(super) const QUIESCENCE_SEE_MARGIN: Value = 20;
/// After this many plies of quiescence only recaptures are tried. It is a bound: where many units
/// hang at once, the orders in which to take them could use up any budget.
pub(super) const RECAPTURES_ONLY_FROM: i32 = 4;

/// An entry of the table counts as this many plies shallower for each search since its own.
pub(super) const TT_AGE_PENALTY: i32 = 4;
/// A bound does not replace an entry of the same search that is more than this much deeper.
pub(super) const TT_REPLACEMENT_SLACK: i32 = 3;
/// An entry's value holds while the fifty-move clock differs from its own by less than this.
pub(super) const TT_CLOCK_SLACK: i32 = 16;
/// Within so many plies of that clock's limit, the table's key includes the clock.
pub(super) const TT_CLOCK_IN_SIGHT: u32 = 30;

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
