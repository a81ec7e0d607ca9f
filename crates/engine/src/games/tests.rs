//! The handcrafted evaluations, and where the networks are used.

use board_core::{RuleSet, Variant};
use oz_septimal::Position as Oz;
use relay::Position as Relay;
use search::Seed;
use search::network::inputs;

use crate::handcrafted::Handcrafted;

/// Calls `check` with each position of a few random games under each named rule set.
fn in_random_games<V: Handcrafted>(options: &str, check: impl Fn(V)) {
    let mut random = Seed::new(1).stream();
    for name in V::Rules::NAMES.iter().cycle().take(28) {
        let mut position = V::start(format!("{}{options}", name.name()).parse().unwrap());
        for _ in 0..150 {
            check(position.clone());
            let moves = position.legal_moves();
            let Some(mv) = moves.get(random.below(moves.len() as u32) as usize) else { break };
            let next = mv.play();
            drop(moves);
            position = next;
        }
    }
}

fn value<V: Handcrafted>(rules: &str, fen: &str) -> i32 {
    V::from_fen(rules.parse().unwrap(), fen).unwrap().evaluate()
}

#[test]
fn neither_colour_is_favoured() {
    fn check<V: Handcrafted>(position: V) {
        let mirrored = position.setup().mirrored().build().unwrap();
        assert_eq!(position.evaluate(), mirrored.evaluate(), "{position:?}");
    }
    in_random_games::<Oz>("", check);
    in_random_games::<Relay>("", check);
    in_random_games::<Relay>("+white=nutty-knights+black=nutty-knights", check);
}

#[test]
fn like_units_on_one_square_all_count() {
    let value = |fen| value::<Relay>("zero-relay", fen);
    assert!(
        value("4k3/pp6/8/8/8/8/PP6/(RR)3K3 w - -") > value("4k3/pp6/8/8/8/8/PP6/R3K3 w - -") + 350
    );
}

#[test]
fn a_power_counts_only_where_it_is_lent() {
    let fen = "4k3/5ppp/8/8/8/8/(RP)5PP/4K3 w - -";
    assert!(value::<Relay>("zero-relay", fen) > value::<Relay>("all-go-together", fen));
}

#[test]
fn a_unit_on_a_chip_lends_nothing() {
    let value = |mildew| {
        value::<Relay>(
            "zero-relay+mildew",
            &format!("4k3/5ppp/8/8/8/8/(RP)5PP/4K3 w - - 0 9 {mildew}"),
        )
    };
    assert!(value("a2:1") > value("a2:3"));
}

#[test]
fn a_rook_is_worth_less_stranded_on_the_road() {
    let value = |road| value::<Oz>("oz-septimal", &format!("k6/pp5/7/3R3/7/PP5/K6 w {road} -"));
    assert!(value("d4,g3,g4") < value("g3,g4,g5"));
}

#[test]
fn each_rule_set_has_a_network_that_has_learnt_it_or_the_game_that_it_limits() {
    const LIMITED: [&str; 5] = ["pure-", "balanced-", "unmoved-", "mild-", "very-mild-"];
    fn check<V: Variant>(options: &str) {
        for name in V::Rules::NAMES {
            let rules: V::Rules = format!("{}{options}", name.name()).parse().unwrap();
            let network = super::knowledge::<V>(rules.clone()).network.unwrap();
            let id = rules.stable_id();
            let is_limited = LIMITED.iter().any(|it| id == format!("{it}zero-relay"));
            let terms = inputs::terms_of(if is_limited { "zero-relay" } else { &id });
            assert!(terms.iter().all(|term| network.weights().terms.contains(term)), "{rules}");
        }
    }
    check::<::progressive::Position>("+black-starts");
    check::<::progressive::ordinary::Position>("");
    check::<Oz>("");
    check::<Oz>("+no-round-trip");
    check::<Relay>("");
    check::<Relay>("+white=rookies+black=clobberers");
}
