//! Every parser, fed arbitrary and mutated text. The cases are seeded, so each run has the same.

use board_core::{Game, Variant, strategies};
use game_record::{Nag, Reader, Record};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{Progressive, assert_reads_back, reading, text, vectors};

/// Pieces of every notation, so that mutants stay close to what the parsers accept.
const PIECES: &str = "{|}|(|)|[|]|\"|\\|;|%|*|$|$1|.|...|…|:|:)|<--|**|`|_|<br>|&nbsp;|\t| and |-|–|=|+|++|#|!|?|/|,| | |\n|\n|\n\n|\r|\
    \u{a0}|\u{feff}|\x1b|é|♞|½|0|1|8|1.|2.|99999999999999999999|1-0|0-1|1/2|0-0|e.p.|a|b|h|x|K|P|Q|Y|w|\
    e4|e5|d4|Nf3|ed|00|--|Game 2: |he feared |resigns|COMMENTS|White: |RESULT |[Event \"a\"]|[FEN \"|+balanced|-----";

pub(crate) fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1997),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    };
    let holds = |value| {
        test(value);
        Ok(())
    };
    TestRunner::new(config).run(&strategy, holds).unwrap();
}

fn piece() -> impl Strategy<Value = &'static str> {
    select(PIECES.split('|').collect::<Vec<_>>())
}

fn noise() -> impl Strategy<Value = String> {
    prop_oneof![vec(piece(), 0..12).prop_map(|pieces| pieces.concat()), any::<String>()]
}

/// Each of `texts` with a few runs of characters replaced, or else noise.
fn mutants(texts: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let edits = vec((any::<Index>(), 0..3_usize, prop_oneof![Just(""), piece()]), 1..4);
    let mutated = (texts, edits).prop_map(|(text, edits)| {
        let mut characters: Vec<_> = text.chars().collect();
        for (at, removed, piece) in edits {
            let at = at.index(characters.len() + 1);
            characters.splice(at..characters.len().min(at + removed), piece.chars());
        }
        characters.into_iter().collect()
    });
    prop_oneof![4 => mutated, 1 => noise()]
}

fn positions<V: Variant>() -> impl Strategy<Value = V> {
    strategies::rules::<V::Rules>().prop_flat_map(strategies::positions)
}

fn assert_printable(message: impl ToString) {
    let message = message.to_string();
    assert!(!message.contains(char::is_control) && message.len() < 1500, "{message:?}");
}

fn variant_strings<V: Variant>() {
    let texts = mutants(strategies::rules::<V::Rules>().prop_map(|rules| rules.to_string()));
    check(300, texts, |text| match text.parse::<V::Rules>() {
        Ok(rules) => assert_eq!(rules.to_string().parse(), Ok(rules)),
        Err(error) => assert_printable(error),
    });
}

fn fens_and_moves<V: Variant>() {
    let cases = positions::<V>().prop_flat_map(|position| {
        let moves =
            position.legal_moves().into_iter().flat_map(|mv| [mv.san(), mv.uci(), mv.long()]);
        let moves: Vec<_> = moves.chain([String::new()]).collect();
        (
            Just(position.clone()),
            vec(mutants(Just(position.fen())), 20),
            vec(mutants(select(moves)), 20),
        )
    });
    check(60, cases, |(position, fens, moves)| {
        for fen in fens {
            match V::from_fen(position.rules(), &fen) {
                Ok(read) => assert_eq!(V::from_fen(read.rules(), &read.fen()), Ok(read)),
                Err(error) => assert_printable(error),
            }
        }
        for text in moves {
            match position.parse_move(&text) {
                Ok(mv) => assert_eq!(position.parse_move(&mv.san()), Ok(mv)),
                Err(error) => assert_printable(error),
            }
        }
    });
}

/// Records with any text in their tags and comments, and variations of variations.
fn records<V: Variant>() -> impl Strategy<Value = Record<V>> {
    let edits = vec((any::<Index>(), any::<[Index; 2]>(), any::<u8>(), noise()), 0..6);
    let games = strategies::games(positions::<V>(), 12);
    (games, noise(), noise(), edits).prop_map(|(game, name, introduction, edits)| {
        let mut record = Record::from(&game);
        record.set_tag("White", &name).unwrap();
        record.add_introduction(&introduction);
        let mut plies: Vec<_> = record.mainline().collect();
        for (at, choices, nag, comment) in edits.into_iter().take(plies.len()) {
            let ply = at.get(&plies).clone();
            record.add_nag(ply.id(), Nag::new(nag % 12)).unwrap();
            record.add_comment(ply.id(), &comment).unwrap();
            let mut line = Game::new(ply.before().clone());
            for choice in choices {
                let moves: Vec<_> =
                    line.position().legal_moves().iter().map(|mv| mv.to_move()).collect();
                if line.outcome().is_none() {
                    line.play(*choice.get(&moves)).unwrap();
                }
            }
            record.add_variation(ply.id(), line.moves().map(|mv| mv.to_move())).unwrap();
            plies.extend(record.variations(ply.id()).last().unwrap());
        }
        record
    })
}

/// Whatever is read is written and read again unchanged, and whatever is not has a clean message.
pub(crate) fn read_anything<V: Variant>(input: &[u8]) {
    for text in Reader::new(input).flatten() {
        let line = text.mainline::<V>(Default::default());
        match text.parse::<V>(Default::default()) {
            Ok(reading) => {
                let (line, record) = (line.unwrap(), reading.record());
                assert!(
                    record.mainline().map(|ply| ply.to_move()).eq(line.moves().iter().copied())
                );
                assert_eq!((line.end(), line.result()), (record.end(), record.result()));
                assert_eq!(line.warnings(), reading.warnings());
                reading.warnings().iter().for_each(assert_printable);
                assert_reads_back(reading.record());
            }
            Err(error) => {
                assert_eq!(line.unwrap_err().to_string(), error.to_string());
                assert_printable(error);
            }
        }
    }
}

fn records_and_their_mutants<V: Variant>() {
    let cases = records::<V>().prop_flat_map(|record| {
        let written = vec![record.pgn().to_string(), record.sheet().to_string()];
        (Just(record), vec(mutants(select(written)), 4))
    });
    check(60, cases, |(record, mutants)| {
        assert_reads_back(&record);
        let pgn = record.pgn().to_string();
        let again = text(&pgn).parse::<V>(record.start().rules()).unwrap();
        assert_eq!(again.record().pgn().to_string(), pgn);
        assert_eq!(reading::<V>(record.sheet().to_string()).warnings(), []);
        mutants.iter().for_each(|text| read_anything::<V>(text.as_bytes()));
    });
}

fn saved_games<V: Variant>() {
    let cases = strategies::games(positions::<V>(), 12).prop_flat_map(|game| {
        let json = serde_json::to_string(&game).unwrap();
        (Just(game), Just(json.clone()), vec(mutants(Just(json)), 8))
    });
    check(30, cases, |(game, json, mutants)| {
        assert_eq!(serde_json::from_str::<Game<V>>(&json).unwrap(), game);
        for read in mutants.iter().flat_map(|json| serde_json::from_str::<Game<V>>(json)) {
            assert_eq!(serde_json::from_value::<Game<V>>(serde_json::json!(read)).unwrap(), read);
        }
    });
}

macro_rules! in_every_game {
    ($($property:ident),*) => {
        mod in_every_game {
            $(#[test]
            fn $property() {
                super::$property::<crate::Progressive>();
                super::$property::<progressive::ordinary::Position>();
                super::$property::<relay::Position>();
                super::$property::<oz_septimal::Position>();
            })*
        }
    };
}
in_every_game!(variant_strings, fens_and_moves, records_and_their_mutants, saved_games);

#[test]
fn mutants_of_real_records() {
    let file = |row: Vec<String>| String::from_utf8_lossy(&vectors::file(&row[0])).into_owned();
    let files: Vec<_> = vectors::rows().into_iter().map(file).collect();
    check(1500, mutants(select(files)), |text| {
        read_anything::<Progressive>(text.as_bytes());
        read_anything::<relay::Position>(text.as_bytes());
    });
}

#[test]
fn arbitrary_bytes() {
    let marks = select(vec![&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"1. e4 {"]);
    check(500, (marks, vec(any::<u8>(), 0..80)), |(mark, bytes)| {
        read_anything::<Progressive>(&[mark, &bytes].concat());
    });
}
