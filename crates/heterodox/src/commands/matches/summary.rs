//! A match's results, for people and as JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use any_game::engine::matches::{Ending, Estimate, Sprt};
use any_game::{Color, Outcome};
use serde_json::{Value, json};
use service::files::{Lengths, Results};

use crate::output;

pub(super) struct Summary<'a> {
    pub(super) results: &'a Results,
    pub(super) sprt: Option<Sprt>,
}

impl Summary<'_> {
    /// The wins, draws and losses so far: the engine's if it has a rival, and else White's.
    pub(super) fn running_score(&self, rivals: Option<&[String; 2]>) -> String {
        let tally = &self.results.tally;
        let (name, wins, losses) = match rivals {
            Some([engine, _]) => (engine.as_str(), tally.engine_wins(), tally.opponent_wins()),
            None => ("White", tally.wins(Color::White), tally.wins(Color::Black)),
        };
        let llr = self.sprt.map(|sprt| format!(", LLR {:+.2}", sprt.log_likelihood_ratio(tally)));
        format!("{name} +{wins} ={} -{losses}{}", tally.draws(), llr.unwrap_or_default())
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
        self.results.tally.endings().filter_map(cause).collect()
    }

    pub(super) fn write(
        &self,
        out: &mut impl Write,
        title: &str,
        rivals: Option<&[String; 2]>,
    ) -> io::Result<()> {
        let tally = &self.results.tally;
        let mut rows = vec![("Games".into(), tally.games().to_string())];
        let mut row = |label: &str, text: String| rows.push((label.to_owned(), text));
        if self.results.versions.len() > 1 {
            let shares = self
                .results
                .versions
                .iter()
                .map(|(version, games)| format!("{games} by {version}"));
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
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        row("White's score", interval(tally.white_score(), percent));
        if let Some([engine, opponent]) = rivals {
            row(&format!("{engine} wins"), tally.engine_wins().to_string());
            row(&format!("{opponent} wins"), tally.opponent_wins().to_string());
            let pairs = tally.pentanomial().map(|pairs| pairs.to_string()).join(", ");
            row("Pairs by points", format!("{pairs} (0 to 2 for {engine})"));
            let elo = |points: f64| format!("{points:+.0}").replace("inf", "infinity");
            row(&format!("{engine}'s Elo lead"), interval(tally.elo_difference(), elo));
        }
        if let Some(sprt) = self.sprt {
            let ([elo0, elo1], llr) = (sprt.elo(), sprt.log_likelihood_ratio(tally));
            let verdict =
                sprt.verdict(tally).map_or("undecided".into(), |it| format!("{it:?} accepted"));
            row(
                "SPRT",
                format!(
                    "{verdict} (H0 {elo0} Elo, H1 {elo1}; LLR {llr:+.2} of ±{:.2})",
                    sprt.bound()
                ),
            );
        }
        let Lengths { shortest, median, longest, .. } = self.results.lengths();
        row("Length in plies", format!("median {median}, from {shortest} to {longest}"));
        for (series, games) in &self.results.last_series {
            row(&format!("Ended in series {series}"), games.to_string());
        }

        writeln!(out, "{title}")?;
        rows.iter().try_for_each(|(label, text)| writeln!(out, "  {label:<20}{text}"))
    }

    /// An Elo difference is null between like players, and so is any part of it that is infinite.
    pub(super) fn json(&self, variant: &str, has_rivals: bool) -> Value {
        let tally = &self.results.tally;
        let estimate = service::report::Estimate::from;
        json!({
            "variant": variant,
            "games": tally.games(),
            "white_wins": tally.wins(Color::White),
            "black_wins": tally.wins(Color::Black),
            "draws": tally.draws(),
            "adjudicated": tally.adjudicated(),
            "duplicates": tally.duplicates(),
            "openings": tally.openings(),
            "engine_wins": tally.engine_wins(),
            "opponent_wins": tally.opponent_wins(),
            "pentanomial": tally.pentanomial(),
            "draws_by_rule": self.draws(false),
            "adjudications": self.draws(true),
            "white_score": estimate(tally.white_score()),
            "elo": has_rivals.then(|| estimate(tally.elo_difference())),
            "engine_score": has_rivals.then(|| estimate(tally.engine_score())),
            "sprt": self.sprt.map(|sprt| json!({
                "elo": sprt.elo(),
                "llr": sprt.log_likelihood_ratio(tally),
                "bound": sprt.bound(),
                "verdict": sprt.verdict(tally).map(|verdict| format!("{verdict:?}")),
            })),
            "plies": self.results.lengths(),
            "last_series": self.results.last_series,
            "engines_mixed": self.results.versions.len() > 1,
            "versions": self.results.versions,
        })
    }
}

fn interval(estimate: Estimate, write: impl Fn(f64) -> String) -> String {
    let [value, low, high] = [estimate.value(), estimate.low(), estimate.high()].map(write);
    format!("{value} (95% interval {low} to {high})")
}
