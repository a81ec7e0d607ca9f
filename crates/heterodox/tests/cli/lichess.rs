//! Records of the variants of Lichess, with its tags and spellings.

use serde_json::{Value, json};

use crate::heterodox;

/// The `Variant` tag, the `FEN` tag, the moves, the last position and the result.
const RECORDS: &str = "\
Chess960 | 1r4kr/7p/8/8/8/8/7P/1R4KR w KQkq - 0 1 | 1. O-O-O O-O | 1r3rk1/7p/8/8/8/8/7P/2KR3R w - - 2 2 | *
Chess960 | rr2k3/8/8/8/8/8/8/RR2K3 w Bb - 0 1 | 1. O-O-O Ke7 | rr6/4k3/8/8/8/8/8/R1KR4 w - - 2 2 | *
Horde | 4k3/8/8/8/1p6/8/8/P7 w - - 0 1 | 1. a3 bxa3# | 4k3/8/8/8/8/p7/8/8 w - - 0 2 | 0-1
Antichess | 8/P7/8/8/8/8/8/1r6 w - - 0 1 | 1. a8=K Rb8 2. Kxb8# | 1K6/8/8/8/8/8/8/8 b - - 0 2 | 0-1
King of the Hill | k7/8/8/8/8/3K4/8/8 w - - 0 1 | 1. Kd4# | k7/8/8/8/3K4/8/8/8 b - - 1 1 | 1-0
Racing Kings | 8/k6K/8/8/8/8/8/8 w - - 0 1 | 1. Kh8 Ka8 | k6K/8/8/8/8/8/8/8 w - - 2 2 | 1/2-1/2
Racing Kings | 8/7K/k7/8/8/8/8/8 w - - 0 1 | 1. Kh8# | 7K/8/k7/8/8/8/8/8 b - - 1 1 | 1-0
Three-check | 4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +1+0 | 1. Ra8+ Kd7 2. Ra7# | 8/R2k4/8/8/8/8/8/4K3 b - - 0+3 3 2 | 1-0
Three-check | 4k3/8/8/8/8/8/8/R3K3 w - - 0 1 | 1. Ra8+ Kd7 2. Ra7+ | 8/R2k4/8/8/8/8/8/4K3 b - - 1+3 3 2 | *";

#[test]
fn each_variant_replays_to_the_result_on_its_board() {
    for row in RECORDS.lines() {
        let cells: Vec<_> = row.split(" | ").collect();
        let [variant, start, moves, end, result] = cells[..] else { panic!("{row}") };
        let text = format!("[Variant \"{variant}\"]\n[FEN \"{start}\"]\n\n{moves} *\n");
        let run = heterodox(&["replay", "--json", "-"]).write_stdin(text).assert().success();
        let game: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
        let found = json!([game["fen"], game["result"], game["warnings"]]);
        assert_eq!(found, json!([end, result, []]), "{row}");
    }
}
