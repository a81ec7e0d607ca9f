//! Walking, changing and writing a record.

use board_core::{Color, Variant};
use game_record::{EditError, Line, Nag, Record, TagError};
use progressive::Game;

use crate::{Progressive, assert_reads_back, movetext, reading, record};

fn sans(line: Line<'_, Progressive>) -> Vec<String> {
    line.map(|ply| ply.legal().san()).collect()
}

#[test]
fn the_tree_is_walked() {
    let record = record("{a} 1. d4 d5! {b} {c} ({d} 1... Nf6 2. c4 (2. Nf3)) (1... f5) 2. c4");
    assert_eq!(record.introduction().collect::<Vec<_>>(), ["a"]);
    assert_eq!(sans(record.mainline()), ["d4", "d5", "c4"]);

    let d5 = record.mainline().nth(1).unwrap().id();
    assert_eq!(
        (record.nags(d5), record.comments(d5).collect()),
        (&[Nag::GOOD][..], vec!["b", "c"])
    );
    assert_eq!(
        record.variations(d5).map(sans).collect::<Vec<_>>(),
        [vec!["Nf6", "c4"], vec!["f5"]]
    );

    let indian: Vec<_> = record.variations(d5).next().unwrap().collect();
    assert_eq!(record.comments_before(indian[0].id()).collect::<Vec<_>>(), ["d"]);
    assert_eq!(record.variations(indian[1].id()).map(sans).collect::<Vec<_>>(), [["Nf3"]]);
    assert_eq!(record.ply(indian[1].id()), Some(indian[1]));
}

#[test]
fn records_differ_in_any_part() {
    let inputs = [
        "1. e4 e5",
        "1. e4 e6",
        "1. e4",
        "1. e4 e5 1-0",
        "1. e4! e5",
        "1. e4 {a} e5",
        "{a} 1. e4 e5",
        "1. e4 (1. e4 e5)",
        "1. e4 (1. e4) e5",
        "1. e4 ({a} 1. e4) e5",
        "WHITE: A\n1. e4 e5",
        "VARIANT: progressive+black-starts\n1. e4 e5",
    ];
    for a in inputs {
        for b in inputs {
            assert_eq!(record(a) == record(b), a == b, "{a} and {b}");
        }
    }
}

#[test]
fn a_refused_change_leaves_the_record_as_it_was() {
    let longer = record("1. d4 d5 2. c4");
    let [d4, _, c4] = longer.mainline().collect::<Vec<_>>().try_into().unwrap();
    let mut changed = record("1. e4");
    let e4 = changed.mainline().next().unwrap().id();

    assert!(changed.push(c4.to_move()).is_err());
    assert!(matches!(
        changed.add_variation(e4, [d4.to_move(), c4.to_move()]),
        Err(EditError::Move(_))
    ));
    assert_eq!(changed.add_variation(e4, []), Err(EditError::EmptyVariation));
    assert_eq!(changed.add_variation(c4.id(), [d4.to_move()]), Err(EditError::NoSuchPly));
    assert_eq!(changed.add_comment(c4.id(), "a"), Err(EditError::NoSuchPly));
    assert_eq!(changed.variations(c4.id()).count(), 0);
    assert_eq!(changed.set_tag("a b", ""), Err(TagError::Name("a b".into())));
    assert_eq!(changed.set_tag("fen", ""), Err(TagError::Derived("fen".into())));
    assert_eq!(changed, record("1. e4"));
}

#[test]
fn text_cannot_break_out_of_a_tag_or_a_comment() {
    let mut record = record("1. e4");
    record.set_tag("White", "\"]\n[Result \"1-0").unwrap();
    record.add_comment(record.mainline().next().unwrap().id(), "} e5 {\n1-0").unwrap();
    assert_eq!(movetext(&record), "1. e4 { ｝ e5 ｛ 1-0 } *");
    assert_reads_back(&record);
}

#[test]
fn pgn_is_in_export_format() {
    let input = "[ECO \"?\"] [Black \"B\"] [FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 9\"] [Variant \"From Position\"]";
    let record = record(format!("{input}\n{} 1-0", "Kd7 Ra2 Ke8 Ra1 ".repeat(3)));
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "B"]
[Result "1-0"]
[ECO "?"]
[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 9"]
[SetUp "1"]
[Variant "progressive"]

9... Kd7 10. Ra2 Ke8 11. Ra1 Kd7 12. Ra2 Ke8 13. Ra1 Kd7 14. Ra2 Ke8 15. Ra1
1-0

"#;
    assert_eq!(record.pgn().to_string(), expected);
}

#[test]
fn sheets_are_in_the_players_forms() {
    let progressive = record("[White \"A\"] b3 e5 c3 Ba3 Bxa3 f6?? f4 f5 g4 Qh4");
    let expected = "VARIANT: progressive
WHITE: A
RESULT: 0-1

1.    b3       * e5
2.  * c3         Ba3
3.    Bxa3       f6??
4.  * f4       * f5
5.  * g4       * Qh4++

";
    assert_eq!(progressive.sheet().to_string(), expected);

    let relay = reading::<relay::Position>("[Variant \"pure-zero-relay\"] Qc2 Qc8 Pxh7");
    let expected = "VARIANT: pure-zero-relay\n\n1.  Qd1-c2     Qd8-c8\n2.  Pc2:h7\n\n";
    assert_eq!(relay.record().sheet().to_string(), expected);
}

fn assert_survives<V: Variant>(game: &board_core::Game<V>) {
    let pgn = Record::from(game).pgn().to_string();
    assert_eq!(reading::<V>(&pgn).record().to_game().as_ref(), Ok(game), "{pgn}");
}

#[test]
fn every_ending_of_a_game_survives_pgn() {
    let mut repeated = relay::Game::default();
    for text in "Nf3 Nf6 Ng1 Ng8 ".repeat(2).split_whitespace() {
        repeated.play_text(text).unwrap();
    }
    assert_survives(&repeated);
    let endings: [fn(&mut relay::Game) -> _; 4] = [
        |game| game.resign(Color::White),
        |game| game.forfeit(Color::Black),
        |game| game.agree_draw(),
        |game| game.claim_draw(),
    ];
    for end in endings {
        let mut game = repeated.clone();
        end(&mut game).unwrap();
        assert_survives(&game);
    }
    assert_survives(&Game::default());
}
