//! A report's figures, as JSON has them.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::balance::Strength;
use super::openings::{ForcedWin, Opening, Search};
use super::values::{PieceValue, Values};
use super::{ReportTerms, Verdict};

/// The verdict goes by the highest strength whose interval reaches no further to each side.
const USEFUL_MARGIN: f64 = 0.07;

/// All that has been found out about a game. It displays as a few lines, with the verdict first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The name of its rules.
    pub variant: String,
    /// Whether it is worth playing.
    pub verdict: Verdict,
    /// The strength that the verdict goes by, as nodes for a turn.
    pub nodes: u64,
    /// The games at that strength.
    pub games: u32,
    /// White's share of the points in those games, from 0 to 1.
    pub white_score: f64,
    /// The ends of its 95% confidence interval.
    pub interval: [f64; 2],
    /// The share of those games that were drawn.
    pub draw_rate: f64,
    /// The games at each strength, the weakest first.
    pub strengths: Vec<Strength>,
    /// The worth of each kind by its letter, in the [`value_unit`](Self::value_unit). It is empty
    /// if the data do not decide.
    pub piece_values: BTreeMap<String, f64>,
    /// The name of the kind that counts as 1: the Pawn, if the game has one.
    pub value_unit: Option<String>,
    /// The same values with their intervals, the strongest kind first.
    pub pieces: Vec<PieceValue>,
    /// The games that they come from.
    pub value_games: u32,
    /// The best ways to begin, the best first.
    pub openings: Vec<Opening>,
    /// The limit of the search that found them.
    pub search_nodes: u64,
    /// A win that the search has proved, if there is one.
    pub forced_win: Option<ForcedWin>,
    #[serde(skip)]
    pub(super) terms: ReportTerms,
}

impl Report {
    /// There must be a strength, though it may have no games.
    pub(super) fn new(
        terms: &ReportTerms,
        mut strengths: Vec<Strength>,
        (values, value_games): (&Values, u32),
        search: &Search,
    ) -> Self {
        let played = strengths.iter().rposition(|strength| strength.games > 0);
        strengths.truncate(played.map_or(1, |last| last + 1));
        let margin = |index: &usize| strengths[*index].white_score.margin();
        let narrowest =
            || (0..strengths.len()).rev().min_by(|a, b| margin(a).total_cmp(&margin(b)));
        let useful = (0..strengths.len()).rfind(|index| margin(index) <= USEFUL_MARGIN);
        let index = useful.or_else(narrowest).unwrap_or(0);
        let (main, forced_win) = (&strengths[index], search.forced_win());

        let (mut pieces, value_unit) = values.measure();
        pieces.sort_by(|one, other| other.elo.value.total_cmp(&one.elo.value));
        let by_letter = |piece: &PieceValue| Some((piece.letter.clone(), piece.value?.value));
        Self {
            variant: terms.opening.rules().name(),
            verdict: Verdict::new(&strengths, index, forced_win),
            nodes: main.nodes,
            games: main.games,
            white_score: main.white_score.value,
            interval: [main.white_score.low, main.white_score.high],
            draw_rate: main.draw_rate(),
            piece_values: pieces.iter().filter_map(by_letter).collect(),
            value_unit,
            pieces,
            value_games,
            openings: search.openings.clone(),
            search_nodes: search.nodes,
            forced_win,
            strengths,
            terms: terms.clone(),
        }
    }

    /// The games at the strength that the verdict goes by.
    pub(super) fn main(&self) -> &Strength {
        let main = self.strengths.iter().find(|strength| strength.nodes == self.nodes);
        main.unwrap_or(&self.strengths[0])
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = |piece: &PieceValue| Some(format!("{} {:.1}", piece.name, piece.value?.value));
        let opening = |it: &Opening| format!("{} ({})", it.turn, it.score_in_words());
        let lists = [
            ("Values", Vec::from_iter(self.pieces.iter().filter_map(value))),
            ("Best first moves", Vec::from_iter(self.openings.iter().take(3).map(opening))),
        ];
        write!(f, "{}: {}", self.variant, self.verdict.headline)?;
        self.verdict.reasons.iter().try_for_each(|reason| write!(f, "\n  {reason}"))?;
        let mut lists = lists.iter().filter(|(_, items)| !items.is_empty());
        lists.try_for_each(|(title, items)| write!(f, "\n  {title}: {}.", items.join(", ")))
    }
}
