//! Opening what a person pastes or uploads, and saving PGN.

use any_game::engine::Stop;
use any_game::game_record::{GameText, Place, Reader};
use any_game::{AnyPosition, AnyReadError, AnyReading, AnyRecord, AnyRules, BadGame, Family, Tree};
use serde::{Deserialize, Serialize};

use crate::misprints::{OtherReading, earlier_misprint, other_reading};
use crate::refusal::{Refusal, refusal};

/// The most games in one answer.
const GAME_LIMIT: usize = 20_000;
/// The most moves in one answer. As a tree, a move is some sixty times the size of its text.
const MOVE_LIMIT: usize = 500_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Batch {
    games: Vec<Imported>,
    /// How many games follow these.
    more: usize,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Imported {
    /// The game, up to the error if it has one.
    record: Option<Tree>,
    error: Option<String>,
    /// Where the error is.
    place: Option<Cursor>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Place"))]
pub(crate) struct Cursor {
    line: u64,
    column: u64,
}

/// All that is read of a move that the page sends back.
#[derive(Deserialize)]
pub(crate) struct Uci {
    uci: String,
}

impl AsRef<str> for Uci {
    fn as_ref(&self) -> &str {
        &self.uci
    }
}

/// Reads a FEN, or up to `count` games of a file after its first `skip`. `choice` is the user's
/// choice of rules, for a text that names none.
pub(crate) fn read(
    choice: Option<&AnyRules>,
    bytes: &[u8],
    skip: usize,
    count: usize,
    stop: &Stop,
) -> Result<Batch, Refusal> {
    if let Some(fen) = lone_fen(bytes) {
        let asked = choice.cloned().unwrap_or_else(AnyRules::chess);
        return Ok(Batch { games: vec![position(fen, &asked)?], more: 0 });
    }
    let mut texts = Reader::new(bytes).take_while(|_| !stop.is_raised()).skip(skip);
    let (mut batch, mut moves) = (Batch { games: Vec::new(), more: 0 }, 0);
    for text in texts.by_ref().take(count.min(GAME_LIMIT)) {
        let text = text.map_err(refusal)?;
        let (record, imported) = game(&text, choice);
        let size = record.as_ref().map_or(0, AnyRecord::total_plies);
        if size > MOVE_LIMIT {
            let error =
                format!("the game has {size} moves, past the board's limit of {MOVE_LIMIT}");
            batch.games.push(Imported::failure(text.place(), format!("{}: {error}", text.place())));
        } else if moves + size > MOVE_LIMIT || stop.is_raised() {
            batch.more = 1;
            break;
        } else {
            moves += size;
            batch.games.push(Imported { record: record.as_ref().map(AnyRecord::tree), ..imported });
        }
    }
    batch.more += texts.count();
    if stop.is_raised() { Err(refusal("the reading was stopped")) } else { Ok(batch) }
}

pub(crate) fn pgn(tree: &Tree<Uci>) -> Result<String, Refusal> {
    Ok(tree.to_record().map_err(refusal)?.pgn())
}

/// The text, if it is one line that starts with a board and has no moves. A date or `1/2-1/2` has
/// two slashes.
fn lone_fen(bytes: &[u8]) -> Option<&str> {
    let text = str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}').trim();
    let board = text.split_whitespace().next()?;
    let has_moves = || {
        let game = Reader::new(text.as_bytes()).next().and_then(Result::ok);
        game.is_some_and(|game| game.tag("FEN").is_some_and(|fen| fen != text))
    };
    (!text.contains(['\n', '\r']) && board.matches('/').count() > 2 && !has_moves()).then_some(text)
}

fn position(fen: &str, asked: &AnyRules) -> Result<Imported, Refusal> {
    let under = |rules: &AnyRules| {
        let record = AnyPosition::from_fen(rules.clone(), fen).map(AnyRecord::new);
        record.map(|record| Imported { record: Some(record.tree()), ..Imported::default() })
    };
    under(asked).or_else(|error| {
        let mut others = Family::compiled().map(Family::default_rules);
        let fit = others.find_map(|rules| Some(under(&rules).ok()?.instead(&asked.name(), rules)));
        fit.ok_or_else(|| refusal(error))
    })
}

/// The game, up to its error if it has one, and all else that is said of it.
fn game(text: &GameText, choice: Option<&AnyRules>) -> (Option<AnyRecord>, Imported) {
    match AnyReading::parse(text, choice.cloned()) {
        Ok(AnyReading { record, warnings, .. }) => {
            let warnings = warnings.iter().map(ToString::to_string).collect();
            (Some(record), Imported { warnings, ..Imported::default() })
        }
        Err(AnyReadError::Game(bad)) => match (bad.to_string(), *bad) {
            (error, BadGame { fits: Some(rules), variant, .. }) => {
                let (record, fit) = game(text, Some(&rules));
                let mut fit = fit.instead(&variant, rules);
                // The moves may yet be misprints, so say which was the first.
                fit.warnings.push(format!("In {variant}, {error}"));
                (record, fit)
            }
            (_, bad) => match other_reading(text, choice, &bad) {
                Some(OtherReading { rules, error, is_evident: true }) => {
                    let (record, imported) = up_to_error(text, error);
                    (record, imported.instead(&bad.variant, rules))
                }
                other => {
                    let (record, mut imported) = up_to_error(text, bad);
                    imported.warnings.extend(other.map(|OtherReading { rules, error, .. }| {
                        format!(
                            "{}: in {} the game reads as far as here, where {}",
                            error.place,
                            rules.name(),
                            error.problem
                        )
                    }));
                    (record, imported)
                }
            },
        },
        Err(error) => (None, Imported::failure(text.place(), format!("{}: {error}", text.place()))),
    }
}

fn up_to_error(text: &GameText, bad: BadGame) -> (Option<AnyRecord>, Imported) {
    let mut imported = Imported::failure(bad.place, bad.to_string());
    imported.warnings.extend(earlier_misprint(text, &bad));
    (bad.read_so_far.filter(|it| it.plies() > 0), imported)
}

impl Imported {
    fn failure(place: Place, error: String) -> Self {
        let place = Some(Cursor { line: place.line(), column: place.column() });
        Self { error: Some(error), place, ..Self::default() }
    }

    fn instead(mut self, asked: &str, used: AnyRules) -> Self {
        let used = used.name();
        self.warnings.insert(0, format!("Read as {used}, since it is not legal in {asked}."));
        self
    }
}

#[cfg(test)]
mod tests {
    use crate::{Call, Refusal};
    use any_game::engine::Stop;
    use serde_json::Value;

    fn ask(text: &str, skip: usize, stop: &Stop) -> Result<Value, Refusal> {
        let answer = Call::Read { variant: "progressive".into(), skip, count: 100 }
            .answer(text.as_bytes(), stop);
        answer.map(|json| serde_json::from_str(&json).unwrap())
    }

    #[test]
    fn a_game_past_the_limit_is_refused_and_the_next_is_read() {
        let text = format!("{}*\n1. e4 *", "Nf3 Nf6 Ng1 Ng8 ".repeat(125_001));
        let games = ask(&text, 0, &Stop::new()).unwrap()["games"].take();
        assert_eq!(
            games[0]["error"],
            "1:1: the game has 500004 moves, past the board's limit of 500000"
        );
        assert_eq!(games[1]["record"]["entries"][0]["ply"]["san"], "e4");
    }

    #[test]
    fn with_no_choice_of_rules_the_text_decides() {
        let call = Call::Read { variant: "auto".into(), skip: 0, count: 1 };
        for (text, variant) in [
            ("1. e4 e5", "chess"),
            ("1. e4 * e5", "progressive"),
            ("1. Qd1-c2", "zero-relay"),
            ("4k3/8/8/8/8/8/8/R3K3 w Q -", "chess"),
        ] {
            let answer = call.answer(text.as_bytes(), &Stop::new()).unwrap();
            let answer: Value = serde_json::from_str(&answer).unwrap();
            assert_eq!(answer["games"][0]["record"]["variant"], variant, "{text}");
        }
    }

    #[test]
    fn reading_stops_when_nobody_waits() {
        let stop = Stop::new();
        stop.raise();
        assert_eq!(ask("1. e4", 0, &stop).unwrap_err().to_string(), "the reading was stopped");
    }

    #[test]
    fn a_fen_may_have_moves_on_its_line() {
        let game =
            &ask("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1 1. Ra7", 0, &Stop::new()).unwrap()["games"][0];
        assert_eq!(game["record"]["entries"][0]["ply"]["san"], "Ra7");
    }
}
