//! The mates of a bare King, against the engine's own best defence.

use board_core::{Color, Game, Variant};
use engine::matches::Match;
use engine::{Engine, Limits, Score};
use relay::Position as Relay;

use crate::game;

fn wins<V: Variant>(start: Game<V>, nodes: u64) -> bool {
    Match::new(start).with_variety(0).with_nodes(nodes).play(1).ending().winner()
        == Some(Color::White)
}

#[test]
fn the_orthodox_mates_are_won() {
    for (fen, nodes) in [
        ("8/8/8/4k3/8/8/8/1Q2K3 w - - 0 1", 3_000),
        ("8/8/8/4k3/8/8/8/R3K3 w - - 0 1", 3_000),
        ("8/8/8/4k3/8/8/8/2B1KB2 w - - 0 1", 10_000),
        // The King is in a corner that the Bishop cannot reach.
        ("7k/8/5K2/8/8/8/8/1N3B2 w - - 0 1", 250_000),
    ] {
        assert!(wins(game::<Relay>("chess", fen, ""), nodes), "{fen}");
    }
}

#[test]
fn a_defined_games_officers_mate_on_its_own_board() {
    type Large = fairy::Position<fairy::Large>;
    assert!(wins(game::<Large>("capablanca", "10/10/10/4k5/10/10/10/C3K5 w - - 0 1", ""), 5_000));
}

#[test]
fn only_material_that_can_mate_counts_as_a_won_ending() {
    let is_won = |units: &str| {
        let game = game::<Relay>("chess", &format!("8/8/8/4k3/8/8/8/{units} b - - 0 1"), "");
        Engine::new().analyse(&game, &Limits::NONE.with_depth(1)).unwrap().score()
            < Score::Centipawns(-1500)
    };
    assert!(is_won("1N2KB2") && is_won("2B1KB2") && is_won("R3K3") && is_won("NN2K1N1"));
    assert!(!is_won("1N2K1N1"));
}
