//! What the solver has found, as JSON has it.

use std::ops::ControlFlow::{Break, Continue};

use any_game::engine::{Limits, Solver};
use any_game::{AnyFinding, AnyMove, AnyProblem, MoveView};
use serde::Serialize;

/// How a search for mates ended.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Solution {
    /// It is `none` if that is proved, and `unknown` if a limit came first.
    #[cfg_attr(test, ts(type = r#""mate" | "none" | "unknown""#))]
    pub status: &'static str,
    /// The moves of each mate.
    pub mates: Vec<Vec<MoveView>>,
    /// It is proved that there is no mate in this many plies or fewer.
    pub none_within: u32,
    /// Whether the search ran to its end, so that no mate is missing from the list.
    pub is_exhaustive: bool,
    /// How much work the search did, in positions or their worth.
    pub nodes: u64,
    /// How long it ran, in milliseconds.
    pub time: u64,
}

/// What the solver tells of while it runs.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Finding {
    /// There is no mate in this many plies or fewer.
    NoneWithin(u32),
    /// One of the mates.
    Mate(Vec<MoveView>),
}

impl Solution {
    /// Lists at most `most` of a problem's mates, and tells `report` of each step.
    pub fn find(
        problem: &AnyProblem,
        most: usize,
        limits: &Limits,
        mut report: impl FnMut(&Finding),
    ) -> Self {
        let mut mates = Vec::new();
        let solution = problem.solve_reporting(&mut Solver::new(), limits, |finding| {
            let finding = match finding {
                AnyFinding::Mate(_) if mates.len() == most => return Break(()),
                AnyFinding::Mate(line) => Finding::Mate(line.iter().map(AnyMove::view).collect()),
                AnyFinding::NoneWithin(plies) => Finding::NoneWithin(plies),
                _ => return Continue(()),
            };
            report(&finding);
            if let Finding::Mate(line) = finding {
                mates.push(line);
            }
            Continue(())
        });
        Self {
            status: solution.verdict.status(),
            mates,
            none_within: solution.none_within,
            is_exhaustive: solution.is_exhaustive,
            nodes: solution.nodes,
            time: solution.time.as_millis() as u64,
        }
    }
}
