//! A match's results, for people and as JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use any_game::engine::Level;
use any_game::engine::matches::{Ending, Estimate, Tally};
use any_game::{AnyRound, Color, Outcome};
use serde_json::{Value, json};

use crate::output;

#[derive(Default)]
pub(super) struct Report {
    tally: Tally,
    /// Where there are series, how many games ended in each series.
    last_series: BTreeMap<u32, u32>,
    /// How many games each version of the engine played.
    versions: BTreeMap<String, u32>,
}

impl Report {
    pub(super) fn add(&mut self, round: &AnyRound, version: &str) {
        *self.versions.entry(version.to_owned()).or_default() += 1;
        round.add_to(&mut self.tally);
        if let Some(series) = round.game().last_move().and_then(|mv| mv.position().series()) {
            *self.last_series.entry(series.number).or_default() += 1;
        }
    }

    /// White's wins, draws and losses so far.
    pub(super) fn running_score(&self) -> String {
        let [white, black] = Color::ALL.map(|player| self.tally.wins(player));
        format!("White +{white} ={} -{black}", self.tally.draws())
    }

    /// The cause of each kind of draw, and its games: of the adjudicated ones, or of the others.
    fn draws(&self, adjudicated: bool) -> BTreeMap<String, u32> {
        let cause = |(ending, games)| match ending {
            Ending::Played(Outcome::Draw(cause)) if !adjudicated => {
                Some((cause.to_string(), games))
            }
            Ending::Adjudicated(cause) if adjudicated => Some((cause.to_string(), games)),
            _ => None,
        };
        self.tally.endings().filter_map(cause).collect()
    }

    /// The shortest, the median and the longest game, in plies.
    fn lengths(&self) -> [usize; 3] {
        let last = (self.tally.games() as usize).saturating_sub(1);
        [0, last / 2, last].map(|index| self.tally.lengths().nth(index).unwrap_or(0))
    }

    pub(super) fn write(
        &self,
        out: &mut impl Write,
        title: &str,
        [level, opponent]: [Level; 2],
    ) -> io::Result<()> {
        let tally = &self.tally;
        let mut rows = vec![("Games".into(), tally.games().to_string())];
        let mut row = |label: &str, text: String| rows.push((label.to_owned(), text));
        if self.versions.len() > 1 {
            let shares =
                self.versions.iter().map(|(version, games)| format!("{games} by {version}"));
            row("Engines mixed", output::plain(shares.collect::<Vec<_>>().join(", ")));
        }
        for player in Color::ALL {
            row(&format!("{player} wins"), tally.wins(player).to_string());
        }
        for (label, adjudicated) in [("Draws by rule", false), ("Adjudicated draws", true)] {
            let draws = self.draws(adjudicated);
            let causes = draws.iter().map(|(cause, games)| format!("{cause} {games}"));
            let causes = causes.reduce(|all, next| format!("{all}, {next}"));
            let causes = causes.map(|all| format!(" ({all})")).unwrap_or_default();
            row(label, format!("{}{causes}", draws.values().sum::<u32>()));
        }
        row("Duplicate games", tally.duplicates().to_string());
        row(
            "White's score",
            interval(tally.white_score(), |share| format!("{:.1}%", 100.0 * share)),
        );
        if level != opponent {
            row(&format!("Level {level} wins"), tally.level_wins().to_string());
            row(&format!("Level {opponent} wins"), tally.opponent_wins().to_string());
            let elo = |points: f64| format!("{points:+.0}").replace("inf", "infinity");
            row(&format!("Level {level}'s Elo lead"), interval(tally.elo_difference(), elo));
        }
        let [shortest, median, longest] = self.lengths();
        row("Length in plies", format!("median {median}, from {shortest} to {longest}"));
        for (series, games) in &self.last_series {
            row(&format!("Ended in series {series}"), games.to_string());
        }

        writeln!(out, "{title}")?;
        rows.iter().try_for_each(|(label, text)| writeln!(out, "  {label:<20}{text}"))
    }

    /// An Elo difference is null between equal levels, and so is any part of it that is infinite.
    pub(super) fn json(&self, variant: &str, [level, opponent]: [Level; 2]) -> Value {
        let tally = &self.tally;
        let estimate = |estimate: Estimate| json!({ "value": estimate.value(), "low": estimate.low(), "high": estimate.high() });
        let [shortest, median, longest] = self.lengths();
        json!({
            "variant": variant,
            "games": tally.games(),
            "white_wins": tally.wins(Color::White),
            "black_wins": tally.wins(Color::Black),
            "draws": tally.draws(),
            "adjudicated": tally.adjudicated(),
            "duplicates": tally.duplicates(),
            "level_wins": tally.level_wins(),
            "opponent_wins": tally.opponent_wins(),
            "draws_by_rule": self.draws(false),
            "adjudications": self.draws(true),
            "white_score": estimate(tally.white_score()),
            "elo": (level != opponent).then(|| estimate(tally.elo_difference())),
            "plies": { "shortest": shortest, "median": median, "longest": longest },
            "last_series": self.last_series,
            "engines_mixed": self.versions.len() > 1,
            "versions": self.versions,
        })
    }
}

fn interval(estimate: Estimate, write: impl Fn(f64) -> String) -> String {
    let [value, low, high] = [estimate.value(), estimate.low(), estimate.high()].map(write);
    format!("{value} (95% interval {low} to {high})")
}
