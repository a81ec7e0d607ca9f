//! What the solver has found, as JSON has it.

use any_game::engine::{self, Limits, Solver};
use any_game::{AnyFinding, AnyMove, AnyProblem, MoveView};
use serde::Serialize;

/// How a search for solutions ended.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Solution {
    /// It is `mate` if there is a solution, `none` if it is proved that there is none, and `unknown`
    /// if a limit came first.
    #[cfg_attr(test, ts(type = r#""mate" | "none" | "unknown""#))]
    pub status: &'static str,
    /// The position that the solutions start from.
    pub fen: String,
    /// The moves of each solution. In direct and self play that is the key alone.
    pub mates: Vec<Vec<MoveView>>,
    /// The keys, the tries and the set play of a stipulation.
    pub tree: SolutionTree<MoveView>,
    /// The whole answer, as problemists write it.
    pub text: String,
    /// It is proved that there is no solution in this many plies or fewer.
    pub none_within: u32,
    /// Whether the search ran to its end, so that no solution is missing from the list.
    pub is_exhaustive: bool,
    /// How much work the search did, in positions or their worth.
    pub nodes: u64,
    /// How long it ran, in milliseconds.
    pub time: u64,
}

/// The play of a problem. Help and series play have only set play here.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(M = MoveView)))]
#[non_exhaustive]
pub struct SolutionTree<M> {
    /// What would follow if the other side started.
    pub set: Vec<Branch<M>>,
    /// The first moves that fail to one defence alone.
    pub tries: Vec<Branch<M>>,
    /// The first moves that solve the problem.
    pub keys: Vec<Branch<M>>,
    /// Whether nothing is left out, as it is after 10,000 moves or when a limit is reached.
    pub whole: bool,
}

/// A move of a problem's play, and what follows it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(M = MoveView)))]
#[non_exhaustive]
pub struct Branch<M> {
    /// The move.
    #[serde(rename = "move")]
    pub mv: M,
    /// The attacker's quickest moves if the defender could pass.
    pub threats: Vec<Branch<M>>,
    /// The defences that meet the threats, or after a defence the attacker's quickest moves.
    pub replies: Vec<Branch<M>>,
    /// The defence that a try fails to.
    pub refutation: Option<M>,
}

/// What the solver tells of while it runs.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Finding {
    /// There is no solution in this many plies or fewer.
    NoneWithin(u32),
    /// One of the solutions.
    Mate(Vec<MoveView>),
}

impl Solution {
    /// Lists at most `most` of a problem's solutions, and tells `report` of each step.
    pub fn find(
        problem: &AnyProblem,
        most: usize,
        limits: &Limits,
        mut report: impl FnMut(&Finding),
    ) -> Self {
        let views = |line: &Vec<AnyMove>| line.iter().map(AnyMove::view).collect();
        let (lines, solution) =
            problem.list(&mut Solver::new(), limits, most, |finding| match finding {
                AnyFinding::Mate(line) => report(&Finding::Mate(views(line))),
                AnyFinding::NoneWithin(plies) => report(&Finding::NoneWithin(*plies)),
                _ => {}
            });
        Self {
            status: solution.verdict.status(),
            fen: problem.position().fen(),
            mates: lines.iter().map(views).collect(),
            tree: SolutionTree::new(&solution.tree, AnyMove::view),
            text: problem.write(&lines, &solution),
            none_within: solution.none_within,
            is_exhaustive: solution.is_exhaustive,
            nodes: solution.nodes,
            time: solution.time.as_millis() as u64,
        }
    }
}

impl<M> SolutionTree<M> {
    /// The solver's tree, with each move as `say` gives it.
    pub fn new(tree: &engine::SolutionTree<AnyMove>, say: fn(&AnyMove) -> M) -> Self {
        let [set, tries, keys] =
            [&tree.set_play, &tree.tries, &tree.keys].map(|it| branches(it, say));
        Self { set, tries, keys, whole: tree.is_whole }
    }
}

fn branches<M>(own: &[engine::Branch<AnyMove>], say: fn(&AnyMove) -> M) -> Vec<Branch<M>> {
    let branch = |own: &engine::Branch<AnyMove>| Branch {
        mv: say(&own.mv),
        threats: branches(&own.threats, say),
        replies: branches(&own.replies, say),
        refutation: own.refutation.as_ref().map(say),
    };
    own.iter().map(branch).collect()
}
