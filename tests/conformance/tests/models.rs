//! The models are held to the vectors, which were made without them.

use conformance::models::{Model, Ordinary, Orthodox, Oz, Relay};
use serde_json::Value;

/// The models are slow, so deeper counts are left to the crates.
const MOST_NODES: u64 = 120_000;

fn check_positions<M: Model>(lines: &str) {
    for line in lines.lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let text = |key: &str| row[key].as_str().unwrap();
        let position = M::read(text("variant"), text("fen")).unwrap();
        let legal = position.legal_moves();
        let mut moves: Vec<String> = legal.iter().map(ToString::to_string).collect();
        moves.sort();
        assert_eq!(position.fen(), text("fen"), "{line}");
        assert_eq!(position.is_check(), row["check"], "{line}");
        assert_eq!(moves.join(" "), text("moves"), "{line}");
        assert_eq!(position.perft(2), row["perft2"], "{line}");
        for (written, fen) in row["after"].as_object().unwrap() {
            let mv = legal.iter().find(|mv| mv.to_string() == *written).unwrap();
            assert_eq!(position.after(*mv).fen(), *fen, "{written} in {line}");
        }
    }
}

fn check_counts<M: Model>(variant: &str, fen: &str, counts: &str) {
    let position = M::read(variant, fen).unwrap();
    let counts = counts.split(' ').map(|count| count.parse::<u64>().unwrap());
    for (depth, count) in (1..).zip(counts).take_while(|&(_, count)| count <= MOST_NODES) {
        assert_eq!(position.perft(depth), count, "{variant} {fen} at depth {depth}");
    }
}

#[test]
fn relay_positions() {
    check_positions::<Relay>(include_str!("../../vectors/relay.jsonl"));
    check_positions::<Relay>(include_str!("../../vectors/wilder-mildewed.jsonl"));
}

#[test]
fn scottish_and_italian_positions() {
    check_positions::<Ordinary>(include_str!("../../vectors/ordinary-progressive.jsonl"));
}

#[test]
fn oz_positions() {
    check_positions::<Oz>(include_str!("../../vectors/oz-septimal.jsonl"));
}

#[test]
fn perft_counts() {
    let tables = [include_str!("../../vectors/perft.tsv"), include_str!("../../vectors/bench.tsv")];
    for line in tables.iter().flat_map(|table| table.lines()).filter(|l| !l.starts_with('#')) {
        match line.split('\t').collect::<Vec<_>>()[..] {
            [v @ "progressive", fen, counts] => check_counts::<Orthodox>(v, fen, counts),
            [v, fen, counts] if v.ends_with("-progressive") => {
                check_counts::<Ordinary>(v, fen, counts)
            }
            [v, fen, counts] if v.starts_with("oz-") => check_counts::<Oz>(v, fen, counts),
            [v, fen, counts] => check_counts::<Relay>(v, fen, counts),
            _ => panic!("not three columns: {line}"),
        }
    }
}
