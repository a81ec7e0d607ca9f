//! How far a value can be trusted, given the work that has gone into it.
//!
//! The search works on the end that may be the best, and answers with the one that surely is good.

/// Doubt halves once a position has had three times so many nodes.
const DOUBT_NODES: u64 = 4000;
/// What is taken off a value that has had no work, in centipawns. It was the best of many
/// estimates, and so is likely to be too high.
const CAUTION: f32 = 200.0;
/// What is taken off besides when a series is to be played, if its reply may hold a mate.
const WARINESS: f32 = 400.0;
/// What is added to a new value when the search chooses where to work, as in UCB.
const HOPE: f32 = 30.0;

/// The chance of a mate that the evaluation does not foresee, in a series of [`RISKIEST`] plies or
/// more. It falls to nothing at [`SAFEST`].
const RISK: f32 = 0.3;
const SAFEST: u32 = 3;
const RISKIEST: u32 = 8;
/// The same where every like end has lost to a known mate.
const CONTAGION: f32 = 0.7;
/// Those guesses count for as much as so many ends that were looked into.
const GUESS_WEIGHT: f32 = 2.0;
/// The centipawns by which the odds of winning grow by a factor of e.
const SCALE: f32 = 300.0;

/// From 1 down to 0.
fn doubt(work: u64) -> f32 {
    (DOUBT_NODES as f32 / (DOUBT_NODES + work) as f32).sqrt()
}

/// What a position may be worth, when it has had so much `work` and its parent so much.
pub(super) fn hoped(value: i32, work: u64, parents_work: u64) -> i32 {
    let patience = ((2 + parents_work / DOUBT_NODES).ilog2() as f32).sqrt();
    value + (HOPE * patience * doubt(work)) as i32
}

/// What it is surely worth, if the opponent has no mate there.
pub(super) fn trusted(value: i32, work: u64) -> i32 {
    value - (CAUTION * doubt(work)) as i32
}

/// What it is worth as the series to play, when so much `work` has not ruled out a mate in the reply.
pub(super) fn to_play(value: i32, work: u64) -> i32 {
    value - (WARINESS * doubt(work)) as i32
}

/// The chance that an end loses to a mate in a reply of so many `plies`. This `share` of its like
/// lost to a known mate, and of the others that were `tried`, so many were `refuted`.
pub(super) fn risk(plies: u32, share: f32, tried: usize, refuted: usize) -> f32 {
    let length = (plies.clamp(SAFEST, RISKIEST) - SAFEST) as f32 / (RISKIEST - SAFEST) as f32;
    let guess = (RISK * length).max(CONTAGION * share);
    (GUESS_WEIGHT * guess + refuted as f32) / (GUESS_WEIGHT + tried as f32)
}

/// What is left of a value that has this `risk`, once so much `work` has found no mate.
pub(super) fn at_risk(value: i32, risk: f32, work: u64) -> i32 {
    let odds_of_mate = doubt(work) * risk / (1.0 - risk);
    let odds_against = libm::expf(-value as f32 / SCALE);
    (-SCALE * libm::logf(odds_against + odds_of_mate * (1.0 + odds_against))).round() as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::series::turn::MOST;

    #[test]
    fn a_risk_costs_its_share_of_the_points() {
        // Even odds, less three tenths, are 35 to 65.
        assert_eq!(at_risk(0, 0.3, 0), (SCALE * (35.0_f32 / 65.0).ln()).round() as i32);
        for value in [-MOST, -1, 0, 900, MOST] {
            assert_eq!(at_risk(value, 0.0, 0), value);
            assert!(at_risk(value, 0.9, 0) < at_risk(value, 0.9, 1_000_000));
        }
    }
}
