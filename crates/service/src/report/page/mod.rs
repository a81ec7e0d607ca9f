//! A report as one HTML file, which fetches nothing and runs no script.

mod charts;

use std::collections::BTreeSet;

use any_game::{AnyGame, AnyRound, numbered};
use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, PreEscaped, html};

use self::charts::Intervals;
use super::balance::{Strength, rule_name};
use super::numbers::{grouped, percent, share};
use super::verdict::FAIR;
use super::{PieceValue, Report};

/// How every report begins, by which one is known to be safe to replace.
pub(super) const PREAMBLE: &str = r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><meta name="generator" content="Heterodox report">"#;

impl Report {
    /// The report as a page that stands alone, with charts and diagrams.
    pub fn html(&self) -> String {
        let opening = &self.terms.opening;
        let mood = self.verdict.worth_playing.map(|is_good| if is_good { "good" } else { "bad" });
        let page = html! {
            (PreEscaped(PREAMBLE))
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (self.variant) ": is it worth playing?" }
            style { (PreEscaped(include_str!("style.css"))) }
            (PreEscaped("</head>"))
            body {
                h1 { (self.variant) }
                section class={ "verdict " (mood.unwrap_or_default()) } {
                    p { (self.verdict.headline) }
                    ul { @for reason in &self.verdict.reasons { li { (reason) } } }
                }
                (rules(opening))
                @if self.games > 0 {
                    (self.balance())
                    (self.endings())
                }
                (self.values())
                (self.first_moves())
                @if self.games > 0 {
                    (own_rules(self.main()))
                    h2 { "Typical games" }
                    @for round in &self.main().typical { (typical_game(round)) }
                }
                (self.method())
            }
            (PreEscaped("</html>"))
        };
        page.into_string()
    }

    fn balance(&self) -> Markup {
        let row = |it: &Strength| (format!("{} nodes", grouped(it.nodes)), it.white_score);
        let chart = Intervals {
            rows: self.strengths.iter().map(row).collect(),
            axis: "White's score",
            range: [0.0, 1.0],
            band: Some([1.0 - FAIR, FAIR]),
            label: percent,
        };
        let row = |it: &Strength| {
            let counts = [it.games, it.white_wins, it.draws, it.black_wins, it.openings];
            let counts = counts.map(|count| grouped(count.into()));
            [grouped(it.nodes), it.white_score.words(percent)].into_iter().chain(counts)
        };
        let heads = [
            "Nodes a turn",
            "White's score",
            "Games",
            "White wins",
            "Draws",
            "Black wins",
            "Openings",
        ];
        html! {
            h2 { "Who wins" }
            (chart.draw())
            (table(heads, self.strengths.iter().map(row)))
            p.note {
                "A bar or a bracket is a 95% interval, and the green band is what counts as fair. "
                "An opening is a game's first six plies."
            }
        }
    }

    fn endings(&self) -> Markup {
        let heads = self.strengths.iter().map(|it| format!("{} nodes", grouped(it.nodes)));
        let row = |name: String, games: &dyn Fn(&Strength) -> Option<u32>| {
            let cell = |it| format!("{:.1}%", 100.0 * share(games(it).unwrap_or(0), it.games));
            Vec::from_iter([name].into_iter().chain(self.strengths.iter().map(cell)))
        };
        let endings = BTreeSet::from_iter(self.strengths.iter().flat_map(|it| it.endings.keys()));
        let endings = endings
            .into_iter()
            .map(|name| row(capitalised(name), &|it| it.endings.get(name).copied()));
        let series =
            BTreeSet::from_iter(self.strengths.iter().flat_map(|it| it.last_series.keys()));
        let in_series =
            |number| row(format!("Series {number}"), &|it| it.last_series.get(number).copied());
        html! {
            h2 { "How games end" }
            (table(["Ending".into()].into_iter().chain(heads.clone()), endings))
            h3 { "Lengths at " (grouped(self.nodes)) " nodes" }
            (charts::lengths(&self.main().lengths))
            @if !series.is_empty() {
                details {
                    summary { "The series in which games end" }
                    (table(["Last series".into()].into_iter().chain(heads), series.iter().copied().map(in_series)))
                }
            }
        }
    }

    fn values(&self) -> Markup {
        let unit = self.value_unit.as_deref().unwrap_or_default();
        let axis = format!("Value, with the {unit} as 1");
        let bar = |piece: &PieceValue| Some((piece.name.clone(), piece.value?));
        let rows = Vec::from_iter(self.pieces.iter().filter_map(bar));
        let range = rows.iter().fold([0.0, 1.0_f64], |[least, most], (_, it)| {
            // A very wide interval is cut off, so that the values can still be told apart.
            let reach = it.value.abs().max(1.0);
            [it.low.max(it.value - reach).min(least), it.high.min(it.value + reach).max(most)]
        });
        let label = |value| format!("{value:.1}");
        let chart =
            Intervals { rows, axis: &axis, range: range.map(|end| 1.05 * end), band: None, label };
        let row = |piece: &PieceValue| {
            let value = match piece.value {
                Some(_) if piece.name == unit => "1".into(),
                value => value.map_or("not decided".into(), |it| it.words(label)),
            };
            [
                format!("{} ({})", piece.name, piece.letter),
                value,
                piece.elo.words(|elo| format!("{elo:.0}")),
            ]
        };
        let games = grouped(self.value_games.into());
        html! {
            h2 { "What the pieces are worth" }
            @if self.pieces.is_empty() {
                p { "The data do not decide: " (games) " games with unequal armies are too few, or too much alike." }
            } @else {
                @if chart.rows.is_empty() {
                    p { "The data do not show that one more " (unit) " is worth having, so it cannot measure the others." }
                } @else { (chart.draw()) }
                (table(["Piece", &axis, "Elo points for one more"], self.pieces.iter().map(row)))
                p.note {
                    "From " (games) " games at " (grouped(self.terms.weakest())) " nodes a turn. Each began with random "
                    "units missing from both armies, and the values are those that best predict the results from the quiet positions."
                }
            }
        }
    }

    fn first_moves(&self) -> Markup {
        let rows =
            self.openings.iter().map(|it| [it.turn.clone(), it.score_in_words(), it.line.clone()]);
        html! {
            h2 { "The best first moves" }
            @if let Some(best) = self.openings.first() {
                (table(["Move", "Score for White", "Line"], rows))
                p.note {
                    "From a search of up to " (grouped(self.search_nodes)) " nodes, " (best.depth) " plies deep. "
                    @if self.forced_win.is_none() { "Scores are in Pawns. It found no forced win." }
                }
            } @else { p { "No search ended in the time." } }
        }
    }

    fn method(&self) -> Markup {
        let terms = &self.terms;
        html! {
            h2 { "Method" }
            p.note {
                "Heterodox " (env!("CARGO_PKG_VERSION")) " played against itself with seed " (terms.seed)
                @if let Some(network) = &terms.network { " and the network " (format!("{:08x}", network.checksum())) }
                ". In the first ten plies it chose by chance among moves within " (terms.variety)
                " centipawns of the best. Such games show an edge that the engine can find. They can "
                "miss one that takes more skill, and they cannot tell whether a game is fun."
            }
        }
    }
}

fn rules(opening: &AnyGame) -> Markup {
    let (rules, moves) = (opening.rules(), opening.moves());
    let caption =
        if moves.is_empty() { "The start".into() } else { format!("After {}", numbered(&moves)) };
    html! {
        h2 { "The game" }
        .diagrams { (diagram(opening, &caption)) }
        @for officer in rules.guide().officers {
            p { b { (officer.kind.name) " (" (officer.kind.letter) ")." } " " (officer.description) }
        }
        @if let Some(definition) = rules.definition() {
            details {
                summary { "Its rules" }
                ul { @for sentence in definition.to_words() { li { (sentence) } } }
            }
            details { summary { "Its definition" } pre { (rules) } }
        } @else {
            p { (rules.introduction().summary) " " (rules.introduction().credit) }
            ul { @for note in rules.guide().notes { li { (note) } } }
        }
    }
}

fn own_rules(main: &Strength) -> Markup {
    let rows = main.own_rules.iter().map(|(&rule, used)| {
        let each = format!("{:.1}", share(used.moves, main.games));
        [rule_name(rule).into(), percent(share(used.games, main.games)), each]
    });
    html! {
        @if !main.own_rules.is_empty() {
            h2 { "The game's own rules" }
            (table(["Rule", "Games that have any", "Number in a game"], rows))
        }
    }
}

fn typical_game(round: &AnyRound) -> Markup {
    let (end, moves) = (&round.game, round.game.moves());
    let mut middle = end.clone();
    while middle.plies() > moves.len().div_ceil(3) {
        middle.undo();
    }
    let after = |game: &AnyGame| format!("After {}", numbered(&game.last_moves(1)));
    html! {
        h3 { (capitalised(&round.ending.to_string())) }
        .diagrams { (diagram(&middle, &after(&middle))) (diagram(end, &after(end))) }
        p.moves { (numbered(&moves)) }
    }
}

/// An image of its own, since the ids within two diagrams would clash.
fn diagram(game: &AnyGame, caption: &str) -> Markup {
    let svg = BASE64_STANDARD.encode(game.diagram().to_string());
    html! {
        figure {
            img src={ "data:image/svg+xml;base64," (svg) } alt=(game.fen());
            figcaption { (caption) }
        }
    }
}

fn table(
    heads: impl IntoIterator<Item = impl AsRef<str>>,
    rows: impl Iterator<Item = impl IntoIterator<Item = String>>,
) -> Markup {
    html! {
        .table {
            table {
                tr { @for head in heads { th { (head.as_ref()) } } }
                @for row in rows { tr { @for cell in row { td { (cell) } } } }
            }
        }
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
