//! Text that keeps to the PGN standard is read by it, and what is written keeps to export format.

use game_record::{Letters, Record};

use crate::remarks::check;
use crate::{Progressive, assert_reads_back, movetext, reading, record, text, texts};

#[test]
fn standard_text_is_read_by_the_standard_whatever_it_resembles() {
    check(&[
        ("1. e4 ;) c5 2. c3\ne5 *", "e4 e5"),
        ("[Event \"a\"] 1. e4 ;-) c5\ne5 *", "e4 e5"),
        (
            "[Event \"a\"] 1. e4 e5; 2. f4 [Event \"b\"] 1-0\n2. d4 *",
            "e4 e5 d4 [\"2. f4\" not played]",
        ),
        ("[\nEvent\n\n\"a\"\n]1.e4$1 1 ... e5*", "e4 e5"),
        ("[Event \"a\"]\n\n[Site\n\"b\"]\n1. e4 *", "e4"),
        ("[Event \"a\"] 1. e4 {\nWHITE: Bo\n1. d4 1-0\n; } e5 *", "e4 e5"),
        ("[Event \"a\"] 1. e4\n%e5 { (\nc5 *", "e4 c5"),
        ("[Event \"a\"] 1. e4 (\n1. d4 d5) (1. c4) e5 *", "e4 e5"),
        (
            "[Event \"a\"]\n[Event \"b\"] 1. e4 *",
            "e4 [[Event \"b\"] differs from an earlier tag, and is kept as a comment]",
        ),
    ]);
}

#[test]
fn an_escape_line_stays_between_its_games() {
    for first in ["[Event \"a\"] 1. e4 *", "1. e4 *", "1. e4", "1. e4 1-0\nThanks."] {
        for second in ["[Event \"b\"] 1. d4 *", "1. d4", "WHITE: Bo\n1. d4"] {
            let games = texts(format!("{first}\n\n% private\n%\n{second}"));
            assert_eq!(games.len(), 2);
            assert!(games.iter().all(|game| !game.as_str().contains('%')), "{games:?}");
            let pgn = games[0]
                .parse::<Progressive>(Default::default())
                .unwrap()
                .record()
                .pgn()
                .to_string();
            assert!(pgn.ends_with("\n\n% private\n%\n\n"), "{pgn}");
            assert_eq!(games[1].place().line(), 5 + first.matches('\n').count() as u64);
        }
    }
    assert_eq!(
        movetext(&record("%a\n[Event \"a\"]\n1. e4\n%b\n*\n%c")),
        "{ a } 1. e4 { b } { c } *"
    );
}

#[test]
fn tags_and_the_main_line_are_read_without_a_tree() {
    let game =
        text("[white \"A \\\"B\\\"\"] [ECO \"C20\"] [Result \"1-0\"] 1. e4+ (1. d4 Nxf6) e5 1-0");
    let tags: Vec<_> = game.tags().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(tags, ["White=A \"B\"", "ECO=C20", "Result=1-0"]);
    assert_eq!((game.tag("eco").as_deref(), game.tag("Site")), (Some("C20"), None));
    assert_eq!(text("BLACK: Bo\n1. Zz9").tag("Black").as_deref(), Some("Bo"));

    let line = game.mainline::<Progressive>(Default::default()).unwrap();
    let moves: Vec<_> = line.moves().iter().map(ToString::to_string).collect();
    assert_eq!((moves.join(" "), line.result().as_str()), ("e2e4 e7e5".into(), "1-0"));
    assert_eq!(line.warnings().len(), 2);
}

#[test]
fn other_letters_are_named_but_never_guessed() {
    let error = |input| text(input).parse::<Progressive>(Default::default()).unwrap_err();
    let german = error("1. e4 e5 2. Sf3 Sc6 3. Lb5");
    let expected = "1:24: Lb5 is illegal: no unit of this game has the letter L; \
        the game is legal in German letters";
    assert_eq!((german.to_string().as_str(), german.letters()), (expected, &[Letters::German][..]));
    assert!(
        error("1. e4 e5 2. Cf3 Cc6 3. Ab5").to_string().ends_with("in Spanish or Italian letters")
    );
    assert_eq!(error("1. e4 e5 2. Pf3 Pc6 3. Lb5").letters(), [Letters::Dutch]);
    // A Rook for a King is a misprint, in a game whose other letters are English.
    assert_eq!(error("1. e4 e5 2. Nf3 Re7").letters(), []);

    let french =
        text("[Event \"a\"] 1. e4 e5 2. Re2 Dh4 3. Cf3 Fc5 *").with_letters(Letters::French);
    let read = french.parse::<Progressive>(Default::default()).unwrap();
    assert_eq!(movetext(read.record()), "1. e4 e5 2. Ke2 Qh4 3. Nf3 Bc5 *");
}

fn tags_after_roster(record: &Record<Progressive>) -> String {
    let pgn = record.pgn().to_string();
    pgn.lines().skip(7).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

#[test]
fn other_tags_are_written_in_ascii_order_and_once() {
    let input =
        "[b \"1\"] [Zed \"2\"] [ECO \"3\"] [Annotator \"A\"] [eco \"3\"] [Annotator \"B\"] 1. e4 *";
    let record = record(input);
    let expected = "[Annotator \"A\"] [ECO \"3\"] [Variant \"progressive\"] [Zed \"2\"] [b \"1\"]";
    assert_eq!(tags_after_roster(&record), expected);
    assert_eq!(movetext(&record), "{ [Annotator \"B\"] } 1. e4 *");
    assert_reads_back(&record);
}

#[test]
fn termination_has_a_value_of_the_standard_and_keeps_its_words() {
    for (words, value) in [
        ("White wins by resignation", "normal"),
        ("Black wins by forfeit", "time forfeit"),
        ("Timeo won by checkmate", "normal"),
        ("Bo won on time", "time forfeit"),
        ("adjudicated drawn: no mating material", "adjudication"),
        ("Ann won - game abandoned", "abandoned"),
    ] {
        let record = record(format!("[Termination \"{words}\"] 1. e4 1-0"));
        let expected = format!("[Termination \"{value}\"] [TerminationDetails \"{words}\"]");
        assert_eq!(tags_after_roster(&record), format!("{expected} [Variant \"progressive\"]"));
        let again = reading::<Progressive>(record.pgn().to_string()).into_record();
        assert_eq!(again.tags().collect::<Vec<_>>(), [("Termination", words)]);
    }
    let lichess = record("[Termination \"Time forfeit\"] 1. e4 1-0");
    assert_eq!(
        tags_after_roster(&lichess),
        "[Termination \"time forfeit\"] [Variant \"progressive\"]"
    );
}

#[test]
fn a_comment_is_broken_only_where_a_line_is_too_long() {
    let words = "é word  %here\tand there,".repeat(12);
    let comments = [words.clone(), format!("a\n\n  b\n{words}"), "x".repeat(200), "%".repeat(100)];
    for comment in comments.into_iter().chain((70..83).map(|length| "y".repeat(length))) {
        let mut game = record("1. e4 (1. d4) e5");
        let e4 = game.mainline().next().unwrap().id();
        let d4 = game.variations(e4).flatten().next().unwrap().id();
        game.add_comment(e4, &comment).unwrap();
        game.add_comment_before(d4, &comment).unwrap();

        let pgn = game.pgn().to_string();
        assert!(pgn.lines().all(|line| line.chars().count() < 80 && !line.contains('\t')), "{pgn}");
        assert!(!pgn.contains("\n%"), "{pgn}");
        let again = record(&pgn);
        assert_eq!(again.pgn().to_string(), pgn);
        let read = again.comments(e4).collect::<String>();
        let letters = |text: &str| text.replace(char::is_whitespace, "");
        assert_eq!(letters(&read), letters(&comment));
        assert!(comment.len() > 79 || read == comment);
    }
}

#[test]
fn a_comment_after_a_number_belongs_to_the_move_after_it() {
    const MOVES: &str = "{ a } 1. { b } e4 { c } 1... { d } { e } e5 ({ f } 1... { g } c5 2. { h } c3) 2. { i } Nf3";
    for input in [format!("{MOVES} *"), MOVES.into()] {
        let record = record(input);
        assert_eq!(movetext(&record), format!("{MOVES} *"));
        let before: Vec<String> =
            record.mainline().map(|ply| record.comments_before(ply.id()).collect()).collect();
        assert_eq!(before, ["b", "de", "i"]);
        assert_reads_back(&record);
    }
    assert_eq!(
        movetext(&record("1. e4 e5 2. {enough} resigns")),
        "1. e4 e5 { enough } { resigns } 1-0"
    );
}

#[test]
fn no_line_of_a_comment_is_written_as_an_escape() {
    let mut game = record("1. e4");
    let e4 = game.mainline().next().unwrap().id();
    game.add_comment(e4, "% of wins:\n%60\n  %40").unwrap();
    for written in [game.pgn().to_string(), game.sheet().to_string()] {
        assert!(!written.contains("\n%"), "{written}");
        assert!(record(written).comments(e4).eq(game.comments(e4)));
    }
}
