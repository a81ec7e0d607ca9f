//! Random and damaged text. None may panic, and what loads must read back and play.

use fairy::{Betza, Position, Rules, SHIPPED};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |text| text.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

const NOISE: [&str; 24] = [
    "",
    "-",
    "*",
    "0",
    "1",
    "11",
    "255",
    "4294967296",
    "k",
    "p",
    "é",
    ":",
    "=",
    ";",
    "[",
    "]",
    "\n",
    " ",
    "+",
    "(",
    "/",
    ",",
    "a1",
    "\0",
];

/// A text with some stretches replaced by noise, or by other stretches of itself.
fn damaged(text: &str, edits: &[(Index, usize, Index, &str, bool)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (at, length, source, noise, copies)| {
        let mut text: Vec<char> = text.chars().chain([' ']).collect();
        let at = at.index(text.len());
        let copy: Vec<_> = text[source.index(text.len())..].iter().copied().take(*length).collect();
        text.splice(
            at..(at + length).min(text.len()),
            if *copies { copy } else { noise.chars().collect() },
        );
        text.into_iter().collect()
    })
}

fn edits() -> impl Strategy<Value = Vec<(Index, usize, Index, &'static str, bool)>> {
    proptest::collection::vec(
        (any::<Index>(), 0..3usize, any::<Index>(), select(&NOISE[..]), any::<bool>()),
        1..3,
    )
}

fn check(text: &str) {
    match text.parse::<Rules>() {
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error}"),
        Ok(rules) => {
            assert_eq!(rules.to_string().parse().as_ref(), Ok(&rules));
            assert!(!rules.to_words().is_empty());
            let (count, listed) = match rules {
                Rules::Small(rules) => (
                    Position::start(rules.clone()).perft(1),
                    Position::start(rules).legal_moves().len(),
                ),
                Rules::Large(rules) => (
                    Position::start(rules.clone()).perft(1),
                    Position::start(rules).legal_moves().len(),
                ),
            };
            assert_eq!(count, listed as u64);
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_damaged_definition_loads_or_is_refused(term in select(SHIPPED), edits in edits()) {
        check(&damaged(&term.name().parse::<Rules>().unwrap().to_ini(), &edits));
    }

    #[test]
    fn any_moves_load_or_are_refused(moves in "([mcinpgefblrvsh]{0,2}[WFDNAHCLZJGKRBQ]{1,2}[0-9]{0,1}){1,3}|\\PC{0,8}") {
        if let Ok(betza) = moves.parse::<Betza>() {
            prop_assert!(betza.to_words().ends_with('.'));
        }
        check(&format!("[mine:gardner]\ncustomPiece1 = n:{moves}"));
    }

    #[test]
    fn a_damaged_fen_reads_back_or_is_refused(series in select(&["none", "scottish"][..]), edits in edits()) {
        let rules = format!("[all:berolina]\nchess960=true\ncheckCounting=true\nroad=d4 c5\nroadShifts=true\nseries={series}");
        let rules: fairy::RulesOn<fairy::Small> = rules.parse().unwrap();
        let fen = damaged("r3k2r/8/8/3pP3/8/8/8/R3K2R w HAha d5e6 2+3 0 3 a4,b4/w", &edits);
        if let Ok(position) = Position::from_fen(rules.clone(), &fen) {
            prop_assert_eq!(Position::from_fen(rules, &position.fen()), Ok(position));
        }
    }
}
