//! Opening what a person pastes or uploads, and saving PGN.

use game_record::{GameText, Place, Reader};
use serde::{Deserialize, Serialize};

use super::{Refusal, refusal};
use crate::{AnyPosition, AnyReadError, AnyReading, AnyRecord, AnyRules, BadGame, Family, Tree};

/// The most games in one answer. As trees they are many times the size of their text.
const BATCH: usize = 100;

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

/// Reads a FEN, or the games of a file after its first `skip`. `untagged` are the rules for a text
/// that names none.
pub(super) fn read(untagged: AnyRules, bytes: &[u8], skip: usize) -> Result<Batch, Refusal> {
    if let Some(fen) = lone_fen(bytes) {
        return Ok(Batch { games: vec![position(fen, untagged)?], more: 0 });
    }
    let mut texts = Reader::new(bytes).skip(skip);
    let games = texts.by_ref().take(BATCH).map(|text| Ok(game(&text.map_err(refusal)?, untagged)));
    Ok(Batch { games: games.collect::<Result<_, _>>()?, more: texts.count() })
}

pub(super) fn pgn(tree: &Tree<Uci>) -> Result<String, Refusal> {
    Ok(tree.to_record().map_err(refusal)?.pgn())
}

/// The text, if it is one line that starts with a board. A date or `1/2-1/2` has two slashes.
fn lone_fen(bytes: &[u8]) -> Option<&str> {
    let text = str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}').trim();
    let board = text.split_whitespace().next()?;
    (text.lines().count() == 1 && board.matches('/').count() > 2).then_some(text)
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

fn game(text: &GameText, untagged: AnyRules) -> Imported {
    match AnyReading::parse(text, untagged) {
        Ok(AnyReading { record, warnings }) => Imported {
            record: Some(record.tree()),
            warnings: warnings.iter().map(ToString::to_string).collect(),
            ..Imported::default()
        },
        Err(AnyReadError::Game(bad)) => match *bad {
            BadGame { fits: Some(rules), .. } => {
                let mut fit = game(text, rules).instead(untagged, rules);
                // The move may as well be a misprint, so say which it was.
                fit.warnings.push(format!("In {untagged}, {bad}"));
                fit
            }
            BadGame { place, ref read_so_far, .. } => Imported {
                record: read_so_far.as_ref().filter(|it| it.plies() > 0).map(AnyRecord::tree),
                ..Imported::failure(place, bad.to_string())
            },
        },
        Err(error) => Imported::failure(text.place(), format!("{}: {error}", text.place())),
    }
}

impl Imported {
    fn failure(place: Place, error: String) -> Self {
        let place = Some(Cursor { line: place.line(), column: place.column() });
        Self { error: Some(error), place, ..Self::default() }
    }

    fn instead(mut self, asked: AnyRules, used: AnyRules) -> Self {
        self.warnings.insert(0, format!("Read as {used}, since it is not legal in {asked}."));
        self
    }
}
