//! Reading and writing records, as the flat trees that `package/tree.js` nests.

use std::io::{self, Read};

use any_game::game_record::Place;
use any_game::{AnyReadError, AnyReader, AnyRecord, BadGame, Tree};
use js_sys::Uint8Array;
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result, json};
use crate::game::NativeGame;

/// The most moves in a record. As a tree, a move is some sixty times the size of its text.
const MOVE_LIMIT: usize = 500_000;

/// Bytes that stay in JavaScript's memory, which unlike WebAssembly's can shrink again.
struct Source(Uint8Array);

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (left, count) = (self.0.length(), self.0.length().min(buffer.len() as u32));
        self.0.subarray(0, count).copy_to(&mut buffer[..count as usize]);
        self.0 = self.0.subarray(count, left);
        Ok(count as usize)
    }
}

/// One game of a text.
#[derive(Serialize)]
struct Item {
    /// All that was read of it.
    tree: Option<Tree>,
    warnings: Vec<Note>,
    error: Option<Note>,
}

#[derive(Serialize)]
struct Note {
    line: u64,
    column: u64,
    message: String,
}

impl Note {
    fn new(place: Place, message: String) -> Self {
        Self { line: place.line(), column: place.column(), message }
    }
}

/// The games of a text.
#[wasm_bindgen]
pub struct Reader(AnyReader<Source>);

#[wasm_bindgen]
impl Reader {
    #[wasm_bindgen(constructor)]
    pub fn new(
        bytes: Uint8Array,
        variant: Option<String>,
        letters: Option<String>,
    ) -> Result<Self> {
        let letters = letters.map(|name| name.parse()).transpose();
        let letters = letters.map_err(|error| Failure::new("RangeError", error))?;
        let choice = variant.map(|name| name.parse()).transpose()?;
        let reader = AnyReader::with_choice(Source(bytes), choice);
        Ok(Self(letters.into_iter().fold(reader, AnyReader::with_letters)))
    }

    pub fn read(&mut self) -> Result<String> {
        let item = self.0.next().map(|reading| match reading {
            Ok(reading) => {
                let warnings = reading.warnings.iter();
                let warnings = warnings.map(|it| Note::new(it.place(), it.doubt().to_string()));
                let tree = Some(tree(&reading.record)?);
                Ok(Item { tree, warnings: warnings.collect(), error: None })
            }
            Err(AnyReadError::Game(bad)) => Ok(Item {
                tree: bad.read_so_far.as_ref().and_then(|record| tree(record).ok()),
                warnings: Vec::new(),
                error: Some(Note::new(bad.place, advised(&bad))),
            }),
            Err(error) => Err(Failure::new("RecordError", error)),
        });
        json(&item.transpose()?)
    }
}

fn tree(record: &AnyRecord) -> Result<Tree> {
    check_size(record.total_plies()).map(|()| record.tree())
}

fn check_size(moves: usize) -> Result<()> {
    let reason = format!("a game has {moves} moves, past the limit of {MOVE_LIMIT}");
    if moves > MOVE_LIMIT { Err(Failure::new("RecordError", reason)) } else { Ok(()) }
}

/// The problem, and the option that would mend it.
fn advised(BadGame { problem, fits, letters, .. }: &BadGame) -> String {
    match (fits, letters.first()) {
        (Some(rules), _) => format!("{problem}; the game is legal with variant: '{rules}'"),
        (_, Some(letters)) => format!("{problem}; the game is legal with letters: '{letters}'"),
        _ => problem.clone(),
    }
}

fn record(tree: &str) -> Result<AnyRecord> {
    let tree: Tree<String> = serde_json::from_str(tree)?;
    check_size(tree.entries.len())?;
    tree.to_record().map_err(|error| Failure::new("RecordError", error))
}

/// A tree's main line.
#[wasm_bindgen]
pub fn game_of(tree: &str) -> Result<NativeGame> {
    Ok(NativeGame(record(tree)?.to_game()?))
}

/// A tree as PGN.
#[wasm_bindgen]
pub fn pgn_of(tree: &str) -> Result<String> {
    Ok(record(tree)?.pgn())
}

/// A tree as a score sheet.
#[wasm_bindgen]
pub fn sheet_of(tree: &str) -> Result<String> {
    Ok(record(tree)?.sheet())
}
