//! Input at and past each limit.

use std::io::{self, Read};

use game_record::{EditError, GAME_LIMIT, NESTING_LIMIT, Problem, ReadError, Reader};

use crate::{Progressive, assert_reads_back, record, text};

fn problem(input: &str) -> Problem<Progressive> {
    text(input).parse::<Progressive>(Default::default()).unwrap_err().problem().clone()
}

#[test]
fn a_very_long_game_needs_no_stack() {
    let run = || {
        let long = record("Nf3 Nf6 Ng1 Ng8 ".repeat(25_000));
        assert_eq!(long.plies(), 100_000);
        assert!(record(long.pgn().to_string()) == long.clone());
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
#[ignore = "its text is very long; `cargo xtask release` runs it"]
fn a_long_game_can_have_a_remark_at_every_move() {
    let moves = ["Nf3", "Nf6", "Ng1", "Ng8"].into_iter().cycle().zip(2..40_002);
    let rows: String =
        moves.map(|(mv, ply)| format!("{}. {mv} so far so good\n", ply / 2)).collect();
    assert_eq!(record(rows).plies(), 40_000);
}

#[test]
fn a_long_game_can_have_a_variation_at_every_move() {
    let mut long = record("Nf3 Nf6 Ng1 Ng8 ".repeat(5_000));
    for ply in long.mainline().collect::<Vec<_>>() {
        assert_eq!(long.ply(ply.id()), Some(ply));
        let id = long.add_variation(ply.id(), [ply.to_move()]).unwrap();
        let opening = long.variations(ply.id()).flatten().next().unwrap();
        assert_eq!((opening.id(), opening.before()), (id, ply.before()));
    }
}

#[test]
fn variations_nest_up_to_the_limit() {
    // Each variation forks at its second move, so none is a mere sibling of the one outside.
    let nested = |depth: usize| {
        let shuffle = || ["Nf3", "Nf6", "Ng1", "Ng8"].into_iter().cycle();
        let levels = shuffle().zip(shuffle().skip(1)).take(depth);
        let opened: String = levels.map(|(first, second)| format!("({first} {second} ")).collect();
        format!("1. Nf3 {opened}{}", ")".repeat(depth))
    };
    let mut deepest = record(nested(NESTING_LIMIT));
    assert_reads_back(&deepest);
    assert_eq!(problem(&nested(NESTING_LIMIT + 1)), Problem::TooDeep);

    let mut ply = deepest.mainline().next().unwrap();
    while let Some(line) = { deepest.variations(ply.id()).next() } {
        ply = line.last().unwrap();
    }
    assert_eq!(deepest.add_variation(ply.id(), [ply.to_move()]), Err(EditError::TooDeep));
}

#[test]
fn tags_and_numbers_have_limits() {
    let long = " ".repeat(1024);
    assert!(problem(&format!("[FEN \"8{long}w\"]")).to_string().contains("limit of 1 KiB"));
    assert!(
        problem(&format!("[Variant \"poc{long}chess\"]")).to_string().contains("limit of 1 KiB")
    );
    assert_eq!(problem("1000000001. e4"), Problem::MoveNumber("1000000001.".into()));
    assert_reads_back(&record("[FEN \"4k3/8/8/8/8/8/8/4K3 w - - 0 1000000000\"] Kd1 Kd8 Kc1"));
}

#[test]
#[ignore = "its text is very long; `cargo xtask release` runs it"]
fn a_game_past_the_limit_is_refused_and_the_next_is_read() {
    let stream = |length: usize| {
        let (head, tail) = ("[Round \"1\"] 1. e4 {", "} *\n");
        let comment = io::repeat(b'a').take((length - head.len() - tail.len()) as u64);
        let next = &b"[Round \"2\"] 1. d4 d5 *"[..];
        Reader::new(head.as_bytes().chain(comment).chain(tail.as_bytes()).chain(next))
    };
    for length in [GAME_LIMIT, GAME_LIMIT + 1, GAME_LIMIT + (1 << 20)] {
        let [first, second] = stream(length).collect::<Vec<_>>().try_into().unwrap();
        match first {
            Ok(text) => assert_eq!(text.as_str().len(), GAME_LIMIT),
            Err(error) => {
                assert!(length > GAME_LIMIT);
                assert_eq!(
                    error.to_string(),
                    "1:1: the game's text is longer than the limit of 16 MiB"
                );
            }
        }
        let second = second.unwrap();
        assert_eq!((second.place().line(), second.as_str()), (2, "[Round \"2\"] 1. d4 d5 *"));
    }
}

#[test]
#[ignore = "its text is very long; `cargo xtask release` runs it"]
fn an_endless_stream_is_not_read_to_its_end() {
    assert!(matches!(Reader::new(io::repeat(b'a')).next(), Some(Err(ReadError::TooLong(_)))));
    assert!(matches!(Reader::new(io::repeat(0)).next(), Some(Err(ReadError::NotText))));

    let games = "1. e4 e5 *\n".repeat(100_000);
    let mut unread = games.as_bytes();
    assert_eq!(Reader::new(&mut unread).take(3).flatten().count(), 3);
    assert!(games.len() - unread.len() <= 128 << 10);
}
