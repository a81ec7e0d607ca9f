//! What the figures say, in plain words.

use any_game::Color;
use serde::Serialize;

use super::balance::{Strength, rule_name};
use super::numbers::{Estimate, grouped, percent, share};
use super::openings::ForcedWin;
use crate::words::plies;

/// A game is fair if neither player scores more than this. White scores about 55% in chess.
pub(super) const FAIR: f64 = 0.6;
/// With fewer games, a strength's figures decide nothing.
const ENOUGH_GAMES: u32 = 30;
/// A game is flawed if more than this share is drawn.
const DRAWISH: f64 = 0.7;
/// Or if half of its games are over within so many plies.
const SHORT: usize = 10;
/// A rule that comes into play in a smaller share of the games is remarked on.
const SELDOM: f64 = 0.2;

/// Whether a game is worth playing, so far as the engine can tell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// None if the data do not decide.
    pub worth_playing: Option<bool>,
    /// The verdict in one sentence.
    pub headline: String,
    /// The findings that it rests on, each in a sentence or two.
    pub reasons: Vec<String>,
}

impl Verdict {
    /// It goes by the strength at `index`, and the one next to that shows the trend.
    pub(super) fn new(strengths: &[Strength], index: usize, win: Option<ForcedWin>) -> Self {
        let main = &strengths[index];
        let stronger = strengths.get(index + 1).filter(|it| index == 0 || it.games >= ENOUGH_GAMES);
        let other = stronger.or_else(|| strengths[..index].last());
        let trend = other.map(|other| Trend::between(main, other));
        let (worth_playing, headline) = match win {
            Some(ForcedWin { winner, .. }) => (Some(false), format!("{winner} wins by force.")),
            None => by_games(main, trend),
        };
        let mut reasons = Vec::from_iter(win.map(|ForcedWin { winner, plies: count }| {
            format!("The search proves a win for {winner} within {}.", plies(count))
        }));
        if main.games > 0 {
            reasons.push(score(main));
            reasons.extend(other.zip(trend).map(|(other, trend)| trend.in_words(other)));
            reasons.push(course(main));
            reasons.extend(remarks(main));
        }
        Self { worth_playing, headline, reasons }
    }
}

/// The player whose score surely passes `limit`, if either's does.
fn ahead(white_score: Estimate, limit: f64) -> Option<Color> {
    let least = |player: Color| player.pick(white_score.low, 1.0 - white_score.high);
    Color::ALL.into_iter().find(|&player| least(player) > limit)
}

fn by_games(main: &Strength, trend: Option<Trend>) -> (Option<bool>, String) {
    let undecided = |why: &str| (None, format!("The data do not decide: {why}."));
    let score = main.white_score;
    let draw_rate = main.draw_rate();
    let draw_margin = 2.0 * (draw_rate * (1.0 - draw_rate) / f64::from(main.games.max(1))).sqrt();
    if main.games < ENOUGH_GAMES {
        undecided("there are too few games")
    } else if let Some(player) = ahead(score, FAIR) {
        match trend {
            Some(Trend::Towards(other)) if other != player => {
                undecided(&format!("{player} has a large edge, but stronger play favours {other}"))
            }
            _ => (Some(false), format!("{player} has too large an edge.")),
        }
    } else if draw_rate - draw_margin > DRAWISH {
        (Some(false), "Too many games are drawn.".into())
    } else if main.plies.median <= SHORT {
        (Some(false), "Games are over too soon.".into())
    } else if score.high > FAIR || score.low < 1.0 - FAIR {
        undecided(&match ahead(score, 0.5) {
            Some(player) => format!("{player} has an edge, which may be too large"),
            None => "the game may be fair, but that takes more games to show".into(),
        })
    } else if draw_rate + draw_margin > DRAWISH {
        undecided("the game is fair, but too many games may be drawn")
    } else if let Some(Trend::Towards(player)) = trend
        && ahead(score, 0.5) != Some(!player)
    {
        undecided(&format!("the game is fair at this strength, but stronger play favours {player}"))
    } else {
        let edge = ahead(score, 0.5).map(|player| format!(", with a small edge for {player}"));
        let fair = format!("it is fair{}", edge.unwrap_or_default());
        (Some(true), format!("Worth playing, so far as the engine can tell: {fair}."))
    }
}

/// How White's score changes with the players' strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Trend {
    Towards(Color),
    WithinChance,
}

impl Trend {
    fn between(one: &Strength, other: &Strength) -> Self {
        let by_nodes = if one.nodes < other.nodes { [one, other] } else { [other, one] };
        let [before, after] = by_nodes.map(|strength| strength.white_score);
        match after.value - before.value {
            change if change.abs() <= before.margin().hypot(after.margin()) => Self::WithinChance,
            change => Self::Towards(if change > 0.0 { Color::White } else { Color::Black }),
        }
    }

    fn in_words(self, other: &Strength) -> String {
        let (nodes, score) = (grouped(other.nodes), other.white_score.words(percent));
        let meaning = match self {
            Self::Towards(player) => format!("so stronger play favours {player}"),
            Self::WithinChance => "which shows no trend beyond chance".into(),
        };
        format!("At {nodes} nodes White scores {score}, {meaning}.")
    }
}

fn score(main: &Strength) -> String {
    let (games, nodes) = (grouped(main.games.into()), grouped(main.nodes));
    let score = main.white_score.words(percent);
    format!("White scores {score} in {games} games at {nodes} nodes a turn.")
}

fn course(main: &Strength) -> String {
    let (draws, median) = (percent(main.draw_rate()), plies(main.plies.median as u32));
    format!("{draws} of the games are drawn, and the median game has {median}.")
}

fn remarks(main: &Strength) -> impl Iterator<Item = String> {
    let of_games = |count| share(count, main.games);
    let often = |count, what: &str| {
        (of_games(count) > SELDOM)
            .then(|| format!("{} of the games {what}.", percent(of_games(count))))
    };
    let seldom = main.own_rules.iter().filter(move |(_, used)| of_games(used.games) < SELDOM);
    let seldom = seldom.map(move |(&rule, used)| {
        format!("{} occur in only {} of the games.", rule_name(rule), percent(of_games(used.games)))
    });
    let remarks = [
        often(main.adjudicated, "were called drawn, since the rules did not end them"),
        often(main.duplicates, "repeat another, so there are few good ways to play"),
    ];
    remarks.into_iter().flatten().chain(seldom)
}

#[cfg(test)]
mod tests {
    use any_game::{AnyPosition, AnyRules};

    use super::super::balance::Balance;
    use super::*;

    /// 400 games of 80 plies, with White's score to within five points.
    fn strength(nodes: u64, white_percent: u8, draws: u32) -> Strength {
        let value = f64::from(white_percent) / 100.0;
        let mut strength = Balance::new(&AnyPosition::start(AnyRules::chess()), 0)
            .strength(nodes, &Default::default());
        strength.white_score = Estimate { value, low: value - 0.05, high: value + 0.05 };
        (strength.games, strength.draws, strength.plies.median) = (400, draws, 80);
        strength
    }

    #[test]
    fn it_decides_only_what_the_intervals_do() {
        let cases = [
            (52, 50, 100, Some(true), "it is fair."),
            (40, 53, 100, None, "stronger play favours White"),
            (52, 58, 100, None, "White has an edge, which may be too large"),
            (60, 70, 100, Some(false), "White has too large an edge"),
            (35, 30, 100, Some(false), "Black has too large an edge"),
            (85, 70, 100, None, "stronger play favours Black"),
            (50, 50, 340, Some(false), "Too many games are drawn"),
            (50, 50, 275, None, "too many games may be drawn"),
        ];
        for (weaker, main, draws, worth_playing, words) in cases {
            let verdict =
                Verdict::new(&[strength(1, weaker, 0), strength(10, main, draws)], 1, None);
            assert_eq!(verdict.worth_playing, worth_playing, "{verdict:?}");
            assert!(verdict.headline.contains(words), "{verdict:?}");
        }
    }

    #[test]
    fn a_few_games_decide_nothing_but_a_proof_does() {
        let few = [Strength { games: 10, ..strength(1, 90, 0) }];
        assert_eq!(Verdict::new(&few, 0, None).worth_playing, None);
        let win = ForcedWin { winner: Color::Black, plies: 4 };
        assert_eq!(Verdict::new(&few, 0, Some(win)).headline, "Black wins by force.");
    }
}
