//! Opening what a person pastes or uploads, and saving PGN.

use anyhow::{Context, Result};
use game_record::{GameText, Reader, Record};
use serde::Serialize;

use super::line::{Ply, Uci};
use super::tree::Tree;
use crate::game_files::rules_that_fit;
use crate::games::{AnyRules, with_game};

/// The most games in one answer. As trees they are many times the size of their text.
const BATCH: usize = 100;

#[derive(Serialize)]
pub(super) struct Batch {
    games: Vec<Imported>,
    /// How many games follow these.
    more: usize,
}

#[derive(Serialize)]
struct Imported {
    /// The game, up to the error if it has one.
    record: Option<Tree<Ply>>,
    error: Option<String>,
    warnings: Vec<String>,
}

/// Reads a FEN, or the games of a file after its first `skip`. `untagged` names the rules for a
/// text that does not.
pub(super) fn read(untagged: &str, bytes: &[u8], skip: usize) -> Result<Batch> {
    let untagged: AnyRules = untagged.parse()?;
    if let Some(fen) = lone_fen(bytes) {
        return Ok(Batch { games: vec![position(fen, untagged)?], more: 0 });
    }
    let mut texts = Reader::new(bytes).skip(skip);
    let games = texts.by_ref().take(BATCH).map(|text| Ok(game(&text?, untagged)));
    Ok(Batch { games: games.collect::<Result<_>>()?, more: texts.count() })
}

pub(super) fn pgn(tree: &Tree<Uci>) -> Result<String> {
    with_game!(tree.variant.parse::<AnyRules>()?, V, rules => {
        Ok(tree.record::<V>(rules)?.pgn().to_string())
    })
}

/// The text, if it is one line that starts with a board. A date or `1/2-1/2` has two slashes.
fn lone_fen(bytes: &[u8]) -> Option<&str> {
    let text = str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}').trim();
    let board = text.split_whitespace().next()?;
    (text.lines().count() == 1 && board.matches('/').count() > 2).then_some(text)
}

fn position(fen: &str, asked: AnyRules) -> Result<Imported> {
    let under = |any| {
        with_game!(any, V, rules => {
            let start = V::from_fen(rules, fen).with_context(|| format!("not a position of {rules}"))?;
            let record = Some(Tree::new(&Record::new(start)));
            anyhow::Ok(Imported { record, error: None, warnings: Vec::new() })
        })
    };
    under(asked).or_else(|error| {
        let fit =
            AnyRules::GAMES.into_iter().find_map(|any| Some(under(any).ok()?.instead(asked, any)));
        fit.ok_or(error)
    })
}

fn game(text: &GameText, untagged: AnyRules) -> Imported {
    let imported = match text.variant().map_or(Ok(untagged), str::parse) {
        Ok(rules) => parse(text, rules),
        Err(error) => {
            let error = Some(format!("{}: {error}", text.variant_place()));
            Imported { record: None, error, warnings: Vec::new() }
        }
    };
    let may_fit_another = imported.error.is_some() && text.variant().is_none();
    match may_fit_another.then(|| rules_that_fit(text)?.parse().ok()).flatten() {
        Some(rules) => {
            let mut fit = parse(text, rules).instead(untagged, rules);
            // The move may as well be a misprint, so say which it was.
            fit.warnings.extend(imported.error.map(|error| format!("In {untagged}, {error}")));
            fit
        }
        None => imported,
    }
}

fn parse(text: &GameText, any: AnyRules) -> Imported {
    with_game!(any, V, rules => match text.parse::<V>(rules) {
        Ok(reading) => Imported {
            record: Some(Tree::new(reading.record())),
            error: None,
            warnings: reading.warnings().iter().map(ToString::to_string).collect(),
        },
        Err(error) => Imported {
            record: error.read_so_far().filter(|record| record.plies() > 0).map(Tree::new),
            error: Some(error.to_string()),
            warnings: Vec::new(),
        },
    })
}

impl Imported {
    fn instead(mut self, asked: AnyRules, used: AnyRules) -> Self {
        self.warnings.insert(0, format!("Read as {used}, since it is not legal in {asked}."));
        self
    }
}
