//! Files of mixed games, and records as trees.

use any_game::{AnyReadError, AnyReader, AnyRecord, AnyRules, TreeError};

fn read(text: &str) -> Vec<Result<AnyRecord, AnyReadError>> {
    let readings = AnyReader::new(text.as_bytes(), AnyRules::default());
    readings.map(|reading| Ok(reading?.record)).collect()
}

#[test]
fn reading_goes_on_after_a_bad_game_and_says_where_it_is() {
    let text = "[Variant \"draughts\"]\n\n1. e4 *\n\n[Variant \"oz-septimal\"]\n\n1. Ne3 Ke5 *\n\n\
                [Event \"Last\"]\n\n1. e4 *\n";
    let [Err(AnyReadError::Game(unknown)), Err(AnyReadError::Game(illegal)), Ok(last)] =
        &read(text)[..]
    else {
        panic!("{:?}", read(text));
    };
    assert_eq!((unknown.place.line(), unknown.variant.as_str()), (1, "draughts"));
    assert!(illegal.to_string().starts_with("7:8: Ke5 is illegal"), "{illegal}");
    assert_eq!(illegal.read_so_far.as_ref().map(AnyRecord::plies), Some(1));
    assert_eq!((last.rules(), last.tag("Event")), (AnyRules::default(), Some("Last")));
}

#[test]
fn a_tree_is_edited_and_made_a_record_again() {
    let text = "[Variant \"zero-relay\"]\n\n{Before} 1. Qc2 $1 a6 (1... Qc8 {Alike} 2. Qc3) 1-0";
    let record = read(text).remove(0).unwrap();
    let mut tree = record.tree();
    assert!(tree.entries.iter().map(|it| it.parent).eq([None, Some(0), Some(0), Some(2)]));
    assert_eq!(tree.to_record(), Ok(record));

    tree.entries[1].comment = "Slow".into();
    assert!(tree.to_record().unwrap().pgn().contains("a6 { Slow }"));
    tree.entries[3].parent = Some(3);
    assert_eq!(tree.to_record(), Err(TreeError::Order(3)));
    tree.entries[3].parent = None;
    assert!(matches!(tree.to_record(), Err(TreeError::Entry { index: 3, .. })));
}
