//! The files of `vectors/records`, which hold the inventors' own games, and of `vectors/pasted`.

use std::fs;
use std::path::Path;

use board_core::Variant;
use game_record::GameText;

use crate::{Progressive, assert_reads_back, texts};

pub(crate) fn file(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("vectors").join(name)).unwrap()
}

/// File, variant, game, plies and final FEN.
pub(crate) fn rows() -> Vec<[String; 5]> {
    let of_folder = |folder| {
        let table = String::from_utf8(file(&format!("{folder}/expected.tsv"))).unwrap();
        let row = |line| {
            let fields =
                format!("{folder}/{line}").split('\t').map(String::from).collect::<Vec<_>>();
            fields.try_into().unwrap()
        };
        table.lines().filter(|line| !line.starts_with('#')).map(row).collect::<Vec<_>>()
    };
    ["records", "pasted"].into_iter().flat_map(of_folder).collect()
}

fn end<V: Variant>(text: &GameText, variant: &str) -> Option<[String; 2]> {
    let Ok(reading) = text.parse::<V>(variant.parse().ok()?) else {
        return Some(["error".into(), "-".into()]);
    };
    assert_eq!(reading.warnings(), [], "{}", text.as_str());
    assert_reads_back(reading.record());
    Some([reading.record().plies().to_string(), reading.record().end().fen()])
}

#[test]
fn every_game_reaches_its_end() {
    let rows = rows();
    assert!(rows.len() > 45);
    for [name, variant, number, plies, fen] in &rows {
        let games = texts(file(name));
        assert_eq!(games.len(), rows.iter().filter(|row| row[0] == *name).count(), "{name}");
        let text = &games[number.parse::<usize>().unwrap() - 1];
        let end = end::<Progressive>(text, variant)
            .or_else(|| end::<relay::Position>(text, variant))
            .or_else(|| end::<oz_septimal::Position>(text, variant));
        assert_eq!(end, Some([plies.clone(), fen.clone()]), "{name}, game {number}");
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
    let forms: [Vec<u8>; 8] = [
        marked.clone().into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        windows_1252.collect(),
        utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&clean, u16::to_le_bytes),
        utf16(&clean, u16::to_be_bytes),
    ];
    let expected = texts(&clean);
    assert_eq!(expected.len(), 6_000);
    let error = expected[5_999].parse::<Progressive>(Default::default()).unwrap_err();
    assert_eq!(error.to_string(), "29999:16: \"Zz9\" is not a move");
    for (index, form) in forms.iter().enumerate() {
        assert!(texts(form) == expected, "form {index}");
    }
}
