//! The records in `tests/vectors`: the inventors' own games, and what people paste and decorate.

use std::fs;
use std::path::Path;

use board_core::Variant;
use game_record::GameText;

use crate::{Progressive, assert_reads_back, texts};

pub(crate) fn file(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/vectors").join(name)).unwrap()
}

/// File, variant, game, plies, final FEN and, in some tables, the result.
pub(crate) fn rows() -> Vec<Vec<String>> {
    let of_folder = |folder| {
        let table = String::from_utf8(file(&format!("{folder}/expected.tsv"))).unwrap();
        let row = |line| format!("{folder}/{line}").split('\t').map(String::from).collect();
        table.lines().filter(|line| !line.starts_with('#')).map(row).collect::<Vec<_>>()
    };
    ["records", "pasted", "decorated"].into_iter().flat_map(of_folder).collect()
}

fn end<V: Variant>(text: &GameText, variant: &str) -> Option<Vec<String>> {
    let Ok(reading) = text.parse::<V>(variant.parse().ok()?) else {
        return Some(vec!["error".into(), "-".into()]);
    };
    // This one quotes a move that is due, and that is not played.
    let is_quoting = text.as_str().contains("he feared 2. f4");
    assert_eq!(
        reading.warnings().len(),
        usize::from(is_quoting),
        "{:?}",
        (reading.warnings(), text.as_str())
    );
    assert_reads_back(reading.record());
    let record = reading.record();
    Some(vec![record.plies().to_string(), record.end().fen(), record.result().to_string()])
}

#[test]
fn every_game_reaches_its_end() {
    let rows = rows();
    assert!(rows.len() > 60);
    for row in &rows {
        let [name, variant, number, expected @ ..] = &row[..] else { panic!("{row:?}") };
        let games = texts(file(name));
        assert_eq!(games.len(), rows.iter().filter(|row| row[0] == *name).count(), "{name}");
        let text = &games[number.parse::<usize>().unwrap() - 1];
        let end = end::<Progressive>(text, variant)
            .or_else(|| end::<relay::Position>(text, variant))
            .or_else(|| end::<progressive::ordinary::Position>(text, variant))
            .or_else(|| end::<oz_septimal::Position>(text, variant));
        assert_eq!(end.unwrap()[..expected.len()], *expected, "{name}, game {number}");
    }
}

#[test]
fn an_article_that_has_lost_its_line_breaks_gives_its_games() {
    let mut article =
        "Rules. 1. All is as in chess. 2. White starts; see game 13. ----- ".to_owned();
    for game in [6, 10, 11, 13] {
        let moves = String::from_utf8(file(&format!("records/poc-{game}.txt"))).unwrap();
        article +=
            &format!("POC game {game}: {moves} ---- . . k . r . . O . ---- A neat end. ---- ");
    }
    let plies = |text: &GameText| end::<Progressive>(text, "poc").unwrap()[0].clone();
    let games = texts(article.replace('\n', " "));
    assert_eq!(games.iter().map(plies).collect::<Vec<_>>(), ["36", "10", "45", "34"]);
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    // Long enough that characters and line ends straddle the blocks in which a stream is read.
    let clean = "[White \"René\"]\n\n1. c4 {déjà\nvu…} c5 2. Nf3 Zz9 *\n\n".repeat(6_000);
    let marked = format!("\u{feff}{clean}");
    let windows_1252 = clean.chars().map(|c| if c == '…' { 0x85 } else { c as u8 });
    let forms: [Vec<u8>; 6] = [
        marked.clone().into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        windows_1252.collect(),
        utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    let expected = texts(&clean);
    assert_eq!(expected.len(), 6_000);
    let error = expected[5_999].parse::<Progressive>(Default::default()).unwrap_err();
    assert_eq!(error.to_string(), "29999:16: \"Zz9\" is not a move");
    for (index, form) in forms.iter().enumerate() {
        assert!(texts(form) == expected, "form {index}");
    }
}

#[test]
fn an_older_encoding_is_guessed_wherever_it_first_shows() {
    let plain = "[White \"Ann\"]\n1. e4 *\n\n".repeat(4_000);
    for (bytes, name) in [
        (&b"\xca\xe0\xf1\xef\xe0\xf0\xee\xe2, \xc3\xe0\xf0\xf0\xe8"[..], "Каспаров, Гарри"),
        (b"Dvo\xf8\xe1k, Ji\xf8\xed", "Dvořák, Jiří"),
        (b"H\xfcbner", "Hübner"),
        (b"Ren\xe9", "René"),
    ] {
        let utf8 = "[White \"Zoë\"]\n1. d4 *\n";
        let file =
            [plain.as_bytes(), b"[White \"", bytes, b"\"]\n1. e4 *\n", utf8.as_bytes()].concat();
        let games = texts(file);
        let names: Vec<_> = games[4_000..].iter().map(|game| game.tag("White").unwrap()).collect();
        assert_eq!(names, [name, "Zoë"]);
    }
}

#[test]
fn the_signs_of_windows_1252_are_read_in_a_game_with_no_words() {
    for input in [
        &b"1. e4 e5 \xbd-\xbd"[..],
        b"1.\xa0e4\xa0e5 1/2",
        b"1. e4 1\x85 e5 1/2",
        b"\x95 1. e2\x96e4 e5 1/2",
        b"\x931. e4 e5\x94 \xbd\x96\xbd",
        b"1. e4 \xb1 e5 \xbd",
    ] {
        let read = crate::record(input);
        assert_eq!((read.plies(), read.result().as_str()), (2, "1/2-1/2"), "{}", read.pgn());
    }
}
