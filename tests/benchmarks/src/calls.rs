//! The everyday calls of Rust beside those of cozy-chess, as rows for `cargo xtask bench --calls`.

use std::hint::black_box;

use anyhow::{Context, Result};
use cozy_chess::util;

use crate::cozy;
use crate::race::{Clock, Contestant, best_times};

/// So many calls are timed at once.
const CALLS: u32 = 100_000;
/// The size of each position, its FEN, and one of its moves in SAN.
const POSITIONS: [(&str, &str, &str); 2] = [
    ("an ending", "8/5k2/3p4/1p1Pp2p/pP2Pp1P/P4P1K/8/2N3N1 w - - 0 50", "Nce2"),
    (
        "a middlegame",
        "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9",
        "Na5",
    ),
];

pub(crate) fn run(rounds: u32) -> Result<()> {
    for (size, fen, san) in POSITIONS {
        let (rules, board) = (relay::Rules::CHESS, cozy::board(fen)?);
        let position = relay::Position::from_fen(rules, fen)?;
        let (mv, theirs) =
            (position.parse_move(san)?, util::parse_san_move(&board, san).ok().context(san)?);
        let uci = mv.uci();
        macro_rules! race {
            ($($name:literal: $ours:expr, $theirs:expr;)+) => {$(
                let times = best_times(Clock::Thread, rounds, &mut [often(|| $ours), often(|| $theirs)])?;
                let [ours, theirs] = [times[0], times[1]].map(|time| time.as_secs_f64() / f64::from(CALLS));
                println!("{}\t{size}\tcozy-chess\t{ours}\t{theirs}", $name);
            )+};
        }
        race! {
            "reading a FEN": relay::Position::from_fen(rules, black_box(fen)), cozy_chess::Board::from_fen(black_box(fen), false);
            "writing a FEN": black_box(&position).fen(), black_box(&board).to_string();
            "reading SAN": position.parse_move(black_box(san)), util::parse_san_move(&board, black_box(san));
            "writing SAN": black_box(mv).san(), util::display_san_move(&board, black_box(theirs)).to_string();
            "reading coordinates": position.parse_move(black_box(&uci)), util::parse_uci_move(&board, black_box(&uci)).map(|it| board.is_legal(it));
            "writing coordinates": black_box(mv).uci(), util::display_uci_move(&board, black_box(theirs)).to_string();
            "listing the moves": black_box(&position).legal_moves().len(), cozy::list(black_box(&board));
            "the outcome": black_box(&position).outcome(), black_box(&board).status();
        }
    }
    Ok(())
}

fn often<'a, T>(call: impl Fn() -> T + 'a) -> Contestant<'a> {
    Box::new(move || {
        (0..CALLS).for_each(|_| _ = black_box(&call()));
        Ok(())
    })
}
