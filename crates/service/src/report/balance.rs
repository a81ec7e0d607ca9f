//! What the games at one strength show: who wins, how, how soon, and by which rules.

use std::collections::BTreeMap;

use any_game::engine::matches::Ending;
use any_game::{AnyPosition, AnyRound, Color, OwnRule};
use serde::Serialize;

use super::numbers::{Estimate, share};
use crate::files::{Lengths, Results};

/// Typical games are chosen among the first so many.
const KEPT_GAMES: usize = 60;

/// The sum of the engine's games against itself at one strength.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Strength {
    /// The nodes for a turn: a move, or a series.
    pub nodes: u64,
    /// The number of games.
    pub games: u32,
    /// The games that the White player won.
    pub white_wins: u32,
    /// The games that were drawn, the adjudicated ones among them.
    pub draws: u32,
    /// The games that the Black player won.
    pub black_wins: u32,
    /// The games that were called drawn before the rules ended them.
    pub adjudicated: u32,
    /// The games that repeat another move for move.
    pub duplicates: u32,
    /// In how many ways the first six plies went.
    pub openings: u32,
    /// White's share of the points, from 0 to 1.
    pub white_score: Estimate,
    /// How many games ended in each way, by the words for it.
    pub endings: BTreeMap<String, u32>,
    /// How long the games were.
    pub plies: Lengths,
    /// Where there are series, how many games ended in each.
    pub last_series: BTreeMap<u32, u32>,
    /// How often each rule that orthodox chess lacks came into play.
    pub own_rules: BTreeMap<OwnRule, RuleUse>,
    /// The plies of each game, the shortest first.
    #[serde(skip)]
    pub(super) lengths: Vec<usize>,
    /// For each result, a game of about the usual length.
    #[serde(skip)]
    pub(super) typical: Vec<AnyRound>,
}

/// How often a rule came into play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RuleUse {
    /// The games in which some move used it.
    pub games: u32,
    /// The moves that used it.
    pub moves: u32,
}

impl Strength {
    /// The share of the games that were drawn.
    pub fn draw_rate(&self) -> f64 {
        share(self.draws, self.games)
    }
}

/// What a [`Strength`] needs besides its match's results.
#[derive(Debug)]
pub(super) struct Balance {
    given_plies: usize,
    own_rules: BTreeMap<OwnRule, RuleUse>,
    kept: Vec<AnyRound>,
}

impl Balance {
    /// No games yet, of a match that begins at `start` after so many plies.
    pub(super) fn new(start: &AnyPosition, given_plies: usize) -> Self {
        let own_rules = rules_in_force(start).map(|rule| (rule, RuleUse::default())).collect();
        Self { given_plies, own_rules, kept: Vec::new() }
    }

    pub(super) fn add(&mut self, round: &AnyRound) {
        let mut moves_by_rule = BTreeMap::new();
        for rule in round.game.moves()[self.given_plies..].iter().flat_map(|mv| mv.own_rules()) {
            *moves_by_rule.entry(rule).or_insert(0) += 1;
        }
        for (rule, moves) in moves_by_rule {
            let used = self.own_rules.entry(rule).or_default();
            (used.games, used.moves) = (used.games + 1, used.moves + moves);
        }
        if self.kept.len() < KEPT_GAMES {
            self.kept.push(round.clone());
        }
    }

    pub(super) fn strength(&self, nodes: u64, results: &Results) -> Strength {
        let tally = &results.tally;
        Strength {
            nodes,
            games: tally.games(),
            white_wins: tally.wins(Color::White),
            draws: tally.draws(),
            black_wins: tally.wins(Color::Black),
            adjudicated: tally.adjudicated(),
            duplicates: tally.duplicates(),
            openings: tally.openings(),
            white_score: tally.white_score().into(),
            endings: tally.endings().map(|(ending, games)| (ending.to_string(), games)).collect(),
            plies: results.lengths(),
            last_series: results.last_series.clone(),
            own_rules: self.own_rules.clone(),
            lengths: tally.lengths().collect(),
            typical: Vec::from_iter(
                [Some(Color::White), Some(Color::Black), None]
                    .into_iter()
                    .filter_map(|winner| self.typical(winner)),
            ),
        }
    }

    /// Of the games with this result that ended in its commonest way, the one of median length.
    fn typical(&self, winner: Option<Color>) -> Option<AnyRound> {
        let ended = |ending: Ending| self.kept.iter().filter(move |round| round.ending == ending);
        let endings = self.kept.iter().map(|round| round.ending).filter(|it| it.winner() == winner);
        let mut rounds = Vec::from_iter(ended(endings.max_by_key(|&it| ended(it).count())?));
        rounds.sort_by_key(|round| round.game.plies());
        Some(rounds[rounds.len() / 2].clone())
    }
}

/// The rules that a game has and orthodox chess lacks, so that one which is never used shows too.
fn rules_in_force(start: &AnyPosition) -> impl Iterator<Item = OwnRule> {
    let guide = start.rules().guide();
    let rules = [
        (OwnRule::Crowd, guide.crowds),
        (OwnRule::Loan, guide.borrowing),
        (OwnRule::Tornado, !start.terrain().is_empty()),
        (OwnRule::Shift, start.terrain_letter().is_some()),
        (OwnRule::Help, guide.alternating && start.series().is_some()),
    ];
    rules.into_iter().filter_map(|(rule, is_in_force)| is_in_force.then_some(rule))
}

/// What a reader is told that the moves which use a rule are.
pub(super) fn rule_name(rule: OwnRule) -> &'static str {
    match rule {
        OwnRule::Crowd => "Moves into a crowd",
        OwnRule::Loan => "Moves by a borrowed power",
        OwnRule::Tornado => "Moves by way of a Tornado",
        OwnRule::Shift => "Shifts of the Road",
        OwnRule::Help => "Moves of the opponent's units",
        other => other.name(),
    }
}
