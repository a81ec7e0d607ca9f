//! Opening what a person pastes or uploads, and saving PGN.

use std::fmt::Display;

use engine::Stop;
use game_record::{GameText, Place, Reader};
use serde::{Deserialize, Serialize};

use super::misprints::{OtherReading, earlier_misprint, other_reading};
use super::{Refusal, refusal};
use crate::{AnyPosition, AnyReadError, AnyReading, AnyRecord, AnyRules, BadGame, Family, Tree};

/// The most games in one answer.
const GAME_LIMIT: usize = 20_000;
/// The most moves in one answer. As a tree, a move is some sixty times the size of its text.
const MOVE_LIMIT: usize = 500_000;

#[derive(Serialize)]
pub(super) struct Batch {
    games: Vec<Imported>,
    /// How many games follow these.
    more: usize,
}

#[derive(Default, Serialize)]
struct Imported {
    /// The game, up to the error if it has one.
    record: Option<Tree>,
    error: Option<String>,
    /// Where the error is.
    place: Option<Cursor>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Cursor {
    line: u64,
    column: u64,
}

/// All that is read of a move that the page sends back.
#[derive(Deserialize)]
pub(super) struct Uci {
    uci: String,
}

impl AsRef<str> for Uci {
    fn as_ref(&self) -> &str {
        &self.uci
    }
}

/// Reads a FEN, or up to `count` games of a file after its first `skip`. `choice` is the user's
/// choice of rules, for a text that names none.
pub(super) fn read(
    choice: Option<AnyRules>,
    bytes: &[u8],
    skip: usize,
    count: usize,
    stop: &Stop,
) -> Result<Batch, Refusal> {
    if let Some(fen) = lone_fen(bytes) {
        let asked = choice.unwrap_or_else(AnyRules::chess);
        return Ok(Batch { games: vec![position(fen, asked)?], more: 0 });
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

pub(super) fn pgn(tree: &Tree<Uci>) -> Result<String, Refusal> {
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

fn position(fen: &str, asked: AnyRules) -> Result<Imported, Refusal> {
    let under = |rules| {
        let record = AnyPosition::from_fen(rules, fen).map(AnyRecord::new);
        record.map(|record| Imported { record: Some(record.tree()), ..Imported::default() })
    };
    under(asked).or_else(|error| {
        let mut others = Family::all().map(Family::default_rules);
        let fit = others.find_map(|rules| Some(under(rules).ok()?.instead(asked, rules)));
        fit.ok_or_else(|| refusal(error))
    })
}

/// The game, up to its error if it has one, and all else that is said of it.
fn game(text: &GameText, choice: Option<AnyRules>) -> (Option<AnyRecord>, Imported) {
    match AnyReading::parse(text, choice) {
        Ok(AnyReading { record, warnings }) => {
            let warnings = warnings.iter().map(ToString::to_string).collect();
            (Some(record), Imported { warnings, ..Imported::default() })
        }
        Err(AnyReadError::Game(bad)) => match (bad.to_string(), *bad) {
            (error, BadGame { fits: Some(rules), variant, .. }) => {
                let (record, fit) = game(text, Some(rules));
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
                            "{}: in {rules} the game reads as far as here, where {}",
                            error.place, error.problem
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

    fn instead(mut self, asked: impl Display, used: AnyRules) -> Self {
        self.warnings.insert(0, format!("Read as {used}, since it is not legal in {asked}."));
        self
    }
}
