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

#[test]
fn other_rules_are_suggested_on_evidence_and_never_for_one_misprint() {
    for (text, expected) in [
        ("1. Qd1-c2", Some("zero-relay")),
        ("1. Qc2 Bg7", Some("zero-relay")),
        ("1. Qc2 Qc8 2. Pxh7", Some("pure-zero-relay")),
        ("1. a3 Yd4-d5", Some("oz-septimal")),
        ("FEN: 4k3/8/8/8/8/8/(RP)7/4K3 w - - 0 1\n1. Kd1", Some("zero-relay")),
        ("1. d4 d5 2. Kd2 Kd7 3. g2", None),
        ("1. e4 e5 2. Qd2 Nc6 3. Nf3 Nf6", None),
        ("1. e2-e4 e7-e5 2. Ng1-f3 Nb8-c6 3. Bf1-g2 a7-a6", None),
        ("1. e2-e5", None),
        ("1. Ne3", None),
        ("1. e4 (1. Qc2) e5", None),
    ] {
        let [Err(AnyReadError::Game(bad))] = &read(text)[..] else { panic!("{text}") };
        assert_eq!(bad.fits.as_ref().map(|rules| rules.to_string()).as_deref(), expected, "{text}");
    }
}

#[test]
fn a_tree_may_have_many_tags_and_many_variations_on_one_move() {
    let tags: String = (0..20_000).map(|index| format!("[T{index} \"a\"]")).collect();
    let text = format!("{tags} 1. f3 e5 2. g4 (2. g4 Qh4#) {} 1-0", "(2. d4)".repeat(20_000));
    let record = read(&text).remove(0).unwrap();
    assert_eq!((record.plies(), record.total_plies()), (3, 20_005));
    assert!(record.tree().to_record() == Ok(record));
}
