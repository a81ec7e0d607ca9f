//! The laws pass a sound game, and each one catches a game that breaks it.

mod duel;
#[allow(dead_code, reason = "few of the inherent methods are used")]
mod hill;
mod own_games;

use board_core::laws::{self, Violation};
use board_core::{Variant, strategies};
use duel::{Duel, Fault};
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

/// The smallest position that breaks `law`, if a search finds one.
fn counterexample<V: Variant>(rules: V::Rules, law: fn(&V) -> Result<(), Violation>) -> Option<V> {
    let (cases, rng_seed) = (60, RngSeed::Fixed(1956));
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    match TestRunner::new(config).run(&strategies::positions(rules), |position| Ok(law(&position)?))
    {
        Ok(()) => None,
        Err(TestError::Fail(_, position)) => Some(position),
        Err(TestError::Abort(why)) => panic!("{why}"),
    }
}

fn mirror<V: Variant>(position: &V) -> Result<(), Violation> {
    laws::colors_mirror(position, position.rules())
}

#[test]
fn los_alamos_obeys_every_law() {
    assert_eq!(counterexample::<los_alamos::Position>(los_alamos::Rules, laws::all), None);
    assert_eq!(counterexample::<los_alamos::Position>(los_alamos::Rules, mirror), None);
}

#[test]
fn each_law_catches_its_fault() {
    let catches = |fault, law: fn(&Duel) -> _| {
        assert_eq!(counterexample(Fault::None, law), None, "{fault}");
        assert_ne!(counterexample(fault, law), None, "{fault}");
    };
    catches(Fault::WalksIntoCheck, laws::king_is_safe);
    catches(Fault::ListsTwice, laws::count_matches_list);
    catches(Fault::AlwaysPicksTheFirst, laws::random_move_matches_list);
    catches(Fault::AcceptsAnyMove, laws::checked_play_matches_list);
    catches(Fault::PassesToItself, laws::pass_moves_nothing);
    catches(Fault::ForgetsTheClock, laws::text_reads_back);
    catches(Fault::StaysPut, laws::keys_update);
    catches(Fault::StaysPut, laws::undo_restores);
    catches(Fault::BlackStaysOffTheEnds, mirror);
}

#[test]
fn a_false_check_is_caught_where_the_turn_cannot_simply_be_passed() {
    let violation = laws::king_is_safe(&Duel::start(Fault::CriesCheck)).unwrap_err();
    assert_eq!(violation.problem(), "validation disputes the check");
}

#[test]
fn a_violation_names_the_variant_the_position_and_the_move() {
    let position = counterexample::<Duel>(Fault::ListsTwice, laws::all).unwrap();
    let violation = laws::all(&position).unwrap_err();
    let uci = violation.uci().unwrap();
    assert!(position.legal_moves().iter().any(|mv| mv.uci() == uci));
    assert_eq!((violation.variant(), violation.fen()), ("ListsTwice", position.fen().as_str()));
    let expected = format!("the move is listed twice (ListsTwice, {}, {uci})", position.fen());
    assert_eq!(violation.to_string(), expected);
}
