//! Reading and writing records.

use std::io::{self, Read};

use any_game::{AnyReader, Definitions};
use heterodox_wasm::{Failure, Result, json};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::game::NativeGame;
use crate::tree::{self, Written};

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
        let report = self.0.next_noted(|name, value| format!("{name}: '{value}'"));
        let report = report.map_err(|error| Failure::new("RecordError", error))?;
        let Some((record, warnings, error)) = report else { return Ok(None) };
        let written = record.as_ref().map(Written::new).transpose();
        // A game's own error matters more than its length.
        let written = if error.is_some() { written.unwrap_or(None) } else { written? };
        written.unwrap_or_default().with(&warnings, error).map(Some)
    }

    /// The next game's tags, for which no move is read.
    pub fn read_tags(&mut self) -> Result<Option<String>> {
        let tags =
            self.0.next_tags().transpose().map_err(|error| Failure::new("RecordError", error))?;
        tags.as_ref().map(json).transpose()
    }
}

/// A tree's main line.
#[wasm_bindgen]
pub fn game_of(tree: &str) -> Result<NativeGame> {
    Ok(NativeGame(tree::read(tree)?.to_game()?))
}

/// A tree as PGN, or as a score sheet.
#[wasm_bindgen]
pub fn write_tree(tree: &str, as_sheet: bool) -> Result<String> {
    tree::read(tree).map(|record| if as_sheet { record.sheet() } else { record.pgn() })
}
