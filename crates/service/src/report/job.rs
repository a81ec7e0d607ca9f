//! The pieces of work that a report is made of. Each can be done anywhere, and in any order.

use std::sync::OnceLock;

use any_game::engine::Stop;
use any_game::{AnyGame, AnyMatch};
use serde::{Deserialize, Serialize};

use super::ReportTerms;
use super::openings::Search;

/// A game to play, or a search to run. It serialises, so that it can go to another machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job(pub(super) Task);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Task {
    /// The round of this number in one of the matches.
    Round(Contest, u32),
    /// A search of the opening, for so many nodes.
    Search(u64),
}

/// One of a report's matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Contest {
    /// That at so many nodes a turn.
    Balance(u64),
    Values,
}

/// What a [`Job`] has found. It serialises too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Done(pub(super) Found);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Found {
    Round(Contest, u32, AnyGame),
    Search(Search),
}

/// Does the jobs of one report. Threads can share it.
#[derive(Debug)]
pub struct Worker {
    terms: ReportTerms,
    balance: AnyMatch,
    values: OnceLock<AnyMatch>,
}

impl Worker {
    /// A worker for the report on these terms.
    pub fn new(terms: ReportTerms) -> Self {
        Self {
            balance: terms.balance_match(terms.weakest()).contest(),
            values: OnceLock::new(),
            terms,
        }
    }

    /// The same, with the match that measures the pieces, whose starts take a while to draw.
    pub(super) fn with_values(terms: ReportTerms, values: AnyMatch) -> Self {
        Self { values: values.into(), ..Self::new(terms) }
    }

    /// Does a job, unless `stop` is raised first.
    pub fn run(&self, Job(task): Job, stop: &Stop) -> Option<Done> {
        let (contest, number) = match task {
            _ if stop.is_raised() => return None,
            Task::Search(nodes) => {
                return Search::run(&self.terms, nodes, stop).map(|it| Done(Found::Search(it)));
            }
            Task::Round(contest, number) => (contest, number),
        };
        let players = match contest {
            Contest::Balance(nodes) => &self.balance.clone().with_nodes(nodes),
            Contest::Values => self.values.get_or_init(|| self.terms.value_match().contest()),
        };
        Some(Done(Found::Round(contest, number, players.play_unless(number, stop)?.game)))
    }
}
