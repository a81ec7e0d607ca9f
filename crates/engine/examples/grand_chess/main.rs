//! Grand Chess, from its rules to a trained network, by the public API alone. docs/inventing.md
//! walks through it: `cargo run --release --example grand_chess`.

mod game;

use std::error::Error;

use board_core::{Game, laws, strategies};
use engine::matches::{Match, Round, Tally};
use engine::training::{Dataset, SelfPlay, Trainer};
use engine::{DerivedEvaluator, Engine, Network};
use game_record::{Reader, Record};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rayon::prelude::*;

use self::game::{Position, Rules};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    check_rules()?;
    println!("The rules keep the laws. Values: {:?}", DerivedEvaluator::<Position>::new(Rules));

    let contest = Match::new(Game::<Position>::default()).with_nodes(1_000);
    println!("\n{}", pgn(&contest.play(1))?);
    let white = play(&contest, 100).white_score();
    println!(
        "White scores {:.2}, or from {:.2} to {:.2}.",
        white.value(),
        white.low(),
        white.high()
    );

    let network = learn(2_000)?;
    let contest = contest.with_engines(Engine::new().with_network(network), Engine::new());
    let lead = play(&contest.with_random_plies(8), 200).elo_difference();
    println!(
        "The network leads by {:.0} Elo, or from {:.0} to {:.0}.",
        lead.value(),
        lead.low(),
        lead.high()
    );
    Ok(())
}

/// Counts the first moves, and tries the laws that every game must keep on random positions.
fn check_rules() -> Result {
    assert_eq!([1, 2, 3].map(|depth| Position::default().perft(depth)), [65, 4_225, 259_514]);
    let positions = strategies::positions::<Position>(Rules);
    let config =
        Config { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() };
    let lawful = TestRunner::new(config).run(&positions, |position| Ok(laws::all(&position)?));
    Ok(lawful.map_err(|error| error.to_string())?)
}

/// Writes a game as PGN, and checks that it reads back.
fn pgn(round: &Round<Position>) -> Result<String> {
    let text = Record::from(round.game()).pgn().to_string();
    let read = Reader::new(text.as_bytes()).next().ok_or("no game")??.parse::<Position>(Rules)?;
    assert_eq!(&read.record().to_game()?, round.game());
    Ok(text)
}

fn play(contest: &Match<Position>, games: u32) -> Tally {
    let rounds: Vec<_> = (1..=games).into_par_iter().map(|number| contest.play(number)).collect();
    rounds.into_iter().collect()
}

/// Learns a network from this many games of self-play.
fn learn(games: u64) -> Result<Network<Position>> {
    let self_play = SelfPlay::new(Rules)?.with_nodes(200);
    let games: Vec<_> = (0..games).into_par_iter().map(|number| self_play.play(number)).collect();
    let dataset: Dataset<_> = games.into_iter().collect();
    Ok(Trainer::new(&dataset)?.run())
}

#[cfg(test)]
mod tests {
    use board_core::Variant;

    use super::*;

    #[test]
    fn the_rules_keep_the_laws_and_a_game_reads_back() -> Result {
        check_rules()?;
        let round = Match::new(Game::default()).with_nodes(100).play(1);
        assert!(pgn(&round)?.contains("[Variant \"grand\"]"));
        Ok(())
    }

    #[test]
    fn a_network_is_learnt_and_plays() -> Result {
        let engine = Engine::new().with_network(learn(30)?);
        let contest =
            Match::new(Game::default()).with_nodes(50).with_engines(engine, Engine::new());
        assert_eq!(play(&contest, 2).games(), 2);
        Ok(())
    }

    #[test]
    fn a_pawn_promotes_only_to_what_was_lost() -> Result {
        let moves_from = |fen: &str, from: &str| -> Result<Vec<String>> {
            let position = Position::from_fen(Rules, fen)?;
            let moves =
                position.legal_moves().into_iter().filter(|mv| mv.origin().to_string() == from);
            Ok(moves.map(|mv| mv.san()).collect())
        };
        let fen = |army| format!("9k/1P8/10/P9/10/10/10/10/10/{army} w - - 0 1");
        assert_eq!(moves_from(&fen("RNBQK1CBRN"), "a7")?, ["a8", "a8=M"]);
        assert_eq!(moves_from(&fen("RNBQK1CBN1"), "b9")?, ["b10=R+", "b10=M+"]);
        assert_eq!(moves_from(&fen("RNBQKMCBRN"), "b9")?, [""; 0]);
        Ok(())
    }

    #[test]
    fn a_double_step_can_be_taken_en_passant() -> Result {
        let mut game = Game::<Position>::default();
        for text in ["e5", "a7", "e6", "d6", "exd7"] {
            game.play_text(text)?;
        }
        assert_eq!(Variant::occupied(game.position()).len(), 39);
        Ok(())
    }
}
