//! Reading and writing records, as the flat trees that `package/tree.js` nests.

use std::io::{self, Read};

use any_game::{AnyReader, AnyRecord, Definitions, Tree};
use js_sys::Uint8Array;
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
        definitions: Option<String>,
    ) -> Result<Self> {
        let letters = letters.map(|name| name.parse()).transpose().map_err(Failure::range)?;
        let file = definitions.as_deref().map_or(Ok(Definitions::default()), Definitions::read)?;
        let choice = variant.map(|text| file.parse(&text)).transpose()?;
        let reader = AnyReader::with_choice(Source(bytes), choice).with_definitions(file);
        Ok(Self(letters.into_iter().fold(reader, AnyReader::with_letters)))
    }

    /// The next game's tree, warnings and error.
    pub fn read(&mut self) -> Result<Option<String>> {
        let report = self.0.next_report(|name, value| format!("{name}: '{value}'"));
        let report = report.map_err(|error| Failure::new("RecordError", error))?;
        let Some((record, warnings, error)) = report else { return Ok(None) };
        let tree = record.as_ref().map(tree).transpose();
        // A game's own error matters more than its length.
        let tree = if error.is_some() { tree.unwrap_or(None) } else { tree? };
        json(&(tree, warnings, error)).map(Some)
    }
}

fn tree(record: &AnyRecord) -> Result<Tree> {
    check_size(record.total_plies()).map(|()| record.tree())
}

fn check_size(moves: usize) -> Result<()> {
    let reason = format!("a game has {moves} moves, past the limit of {MOVE_LIMIT}");
    if moves > MOVE_LIMIT { Err(Failure::new("RecordError", reason)) } else { Ok(()) }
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

/// A tree as PGN, or as a score sheet.
#[wasm_bindgen]
pub fn write_tree(tree: &str, as_sheet: bool) -> Result<String> {
    record(tree).map(|record| if as_sheet { record.sheet() } else { record.pgn() })
}
