//! Game records and saved games, in every game.

mod as_saved;
mod decorated;
mod errors;
mod limits;
mod moves;
mod ordinary;
mod properties;
mod remarks;
mod saved;
mod standard;
mod surroundings;
mod toy;
mod tree;
mod vectors;
mod warnings;

use board_core::Variant;
use game_record::{GameText, Reader, Reading, Record};
use progressive::Position as Progressive;

fn texts(input: impl AsRef<[u8]>) -> Vec<GameText> {
    Reader::new(input.as_ref()).map(Result::unwrap).collect()
}

/// The text of a file that must hold one game.
#[track_caller]
fn text(input: impl AsRef<[u8]>) -> GameText {
    let mut games = texts(input);
    assert_eq!(games.len(), 1, "{games:#?}");
    games.remove(0)
}

#[track_caller]
fn reading<V: Variant>(input: impl AsRef<[u8]>) -> Reading<V> {
    let text = text(input);
    text.parse(Default::default()).unwrap_or_else(|error| panic!("{error} in\n{}", text.as_str()))
}

/// A Progressive game that must be read with no warning.
#[track_caller]
fn record(input: impl AsRef<[u8]>) -> Record<Progressive> {
    let reading = reading(&input);
    assert_eq!(reading.warnings(), [], "in {}", String::from_utf8_lossy(input.as_ref()));
    reading.into_record()
}

/// A record's PGN after the tags, on one line.
fn movetext<V: Variant>(record: &Record<V>) -> String {
    let pgn = record.pgn().to_string();
    pgn.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Both written forms read back as the same record, also from a file of several games.
#[track_caller]
fn assert_reads_back<V: Variant>(record: &Record<V>) {
    for written in [record.pgn().to_string(), record.sheet().to_string()] {
        let games = texts(written.repeat(2));
        assert_eq!(games.len(), 2, "{written}");
        for game in games {
            let read = game.parse::<V>(record.start().rules());
            let read = read.unwrap_or_else(|error| panic!("{error} in\n{written}")).into_record();
            assert!(read == *record, "{written}reads back as\n{}", read.pgn());
        }
    }
}
