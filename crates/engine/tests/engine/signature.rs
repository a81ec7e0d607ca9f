//! The signature: what each search finds in fixed positions, and how many nodes that takes.
//!
//! docs/engine.md says when and how to renew it.

use std::ops::ControlFlow;

use board_core::{Game, Variant};
use engine::{Engine, Finding, Level, Limits, Problem, Solver};
use oz_septimal::Position as Oz;
use progressive::Position as Progressive;
use progressive::ordinary::Position as Ordinary;
use relay::Position as Relay;

use crate::game;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const ROOK_ENDING: &str = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1";

/// A row for each search of a game in which one engine plays `turns` turns, and keeps its tables.
fn rows<V: Variant>(mut game: Game<V>, level: u8, limits: &Limits, turns: usize) -> String {
    let mut engine = Engine::new().with_memory(2).with_level(Level::new(level).unwrap());
    let mut text =
        format!("{}, level {level}: {}\n", game.position().rules(), game.position().fen());
    for _ in 0..turns {
        let found = engine.analyse(&game, limits).unwrap();
        let line = found.line().map(|mv| mv.uci()).collect::<Vec<_>>().join(" ");
        let (nodes, depth, score) = (found.nodes(), found.depth(), found.score());
        text += &format!("  {nodes} nodes, depth {depth}, {score}: {line}\n");
        found.best().iter().for_each(|&mv| game.play(mv).unwrap());
    }
    text
}

fn alpha_beta() -> String {
    let to_depth = |plies| Limits::NONE.with_depth(plies);
    let relay = |rules, fen, plies| rows(game::<Relay>(rules, fen, ""), 8, &to_depth(plies), 2);
    let oz = |rules, fen, plies| rows(game::<Oz>(rules, fen, ""), 8, &to_depth(plies), 2);
    [
        relay("zero-relay", "", 9),
        relay("wild-zero-relay", KIWIPETE, 6),
        relay("relay+white=clobberers+black=nutty-knights", "", 8),
        relay("unmoved-zero-relay+white=rookies+black=forward-fides", "", 8),
        relay("different-armies", KIWIPETE, 9),
        relay("different-armies", ROOK_ENDING, 14),
        relay("different-armies", "8/8/4k3/8/8/3RK3/8/8 w - - 84 90", 12),
        oz("oz-septimal", "", 11),
        oz(
            "oz-septimal+rest-per-player",
            "r2k2r/pp2bpp/2np3/4p2/1PN1B2/P2P1PP/R1K3R w c4,d4,e3 - 0 9",
            10,
        ),
        rows(game::<Relay>("zero-relay", "", ""), 1, &Limits::NONE, 4),
        rows(game::<Oz>("oz-septimal", "", ""), 4, &Limits::NONE, 4),
    ]
    .concat()
}

const SERIES_8: &str = "rnb1kbnr/pppp1ppp/8/8/8/8/PPPP1PPP/RNB1KBNR w KQkq - 0 15";

fn series_player() -> String {
    let from = |fen| game::<Progressive>("progressive", fen, "");
    [
        rows(from(""), 8, &Limits::NONE.with_nodes(30_000), 4),
        rows(from(""), 4, &Limits::NONE, 4),
        rows(from(SERIES_8), 8, &Limits::NONE.with_nodes(100_000), 1),
        rows(game::<Ordinary>("scottish", "", ""), 8, &Limits::NONE.with_nodes(30_000), 4),
        rows(game::<Ordinary>("italian", "", ""), 5, &Limits::NONE, 4),
    ]
    .concat()
}

fn solver() -> String {
    let row = |(fen, plies)| {
        let position = *game::<Progressive>("progressive", fen, "").position();
        let mut mates = 0;
        let count_mates = |finding: Finding<'_, Progressive>| {
            mates += u32::from(matches!(finding, Finding::Mate(_)));
            ControlFlow::Continue(())
        };
        let problem = Problem::helpmate(&position, plies).unwrap();
        let nodes = Solver::new()
            .with_memory(Engine::DEFAULT_MEMORY)
            .solve_reporting(&problem, &Limits::NONE, count_mates)
            .nodes();
        format!("helpmate in {plies} plies: {position}\n  {nodes} nodes, {mates} mates\n")
    };
    [("", 5), (KIWIPETE, 5), (ROOK_ENDING, 7), (SERIES_8, 6)].map(row).concat()
}

#[test]
fn signature() {
    insta::assert_snapshot!([alpha_beta(), series_player(), solver()].join("\n"));
}
