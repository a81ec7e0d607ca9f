//! Matches and their tallies.

use board_core::{Color, Draw, Game, Outcome};
use engine::Level;
use engine::matches::{Adjudication, Ending, Match, Tally};
use oz_septimal::Position as Oz;
use progressive::Position as Progressive;
use relay::Position as Relay;

use crate::game;

fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

#[test]
fn a_round_depends_on_the_seed_and_its_number_alone() {
    let contest = Match::new(Game::<Oz>::default()).with_nodes(200);
    let rounds = [1, 2, 3].map(|number| contest.play(number));
    assert_eq!(contest.play(2), rounds[1]);
    assert_ne!(contest.with_seed(1).play(2).game(), rounds[1].game());
    assert_eq!(rounds.into_iter().collect::<Tally>().duplicates(), 0);
}

#[test]
fn two_levels_swap_colours_and_the_stronger_wins() {
    let contest = Match::new(Game::<Relay>::default()).with_levels(level(1), level(4));
    let rounds: Vec<_> = (1..=8).map(|number| contest.play(number)).collect();
    assert_eq!([0, 1].map(|index| rounds[index].level(Color::White)), [level(1), level(4)]);

    let tally: Tally = rounds.into_iter().collect();
    assert_eq!((tally.level_wins(), tally.opponent_wins()), (0, 8));
    assert_eq!(Color::ALL.map(|player| tally.wins(player)), [4, 4]);
    assert!(tally.elo_difference().high() < 0.0);
}

#[test]
fn duplicates_do_not_narrow_the_interval() {
    let mate_in_one = game::<Relay>("different-armies", "", "f3 e5 g4");
    let contest = Match::new(mate_in_one);
    let tally = |games| (1..=games).map(|number| contest.play(number)).collect::<Tally>();
    let (one, many) = (tally(1), tally(64));
    assert_eq!((many.games(), many.duplicates(), many.wins(Color::Black)), (64, 63, 64));
    assert_eq!(many.white_score(), one.white_score());
    assert!(many.lengths().eq([4; 64]));
}

#[test]
fn a_draw_that_can_be_claimed_is_claimed() {
    let contest = Match::new(game::<Oz>("oz-septimal", "k6/7/7/7/7/7/K5R w c4,d4,e3 - 99 80", ""));
    let round = contest.with_nodes(100).play(1);
    let draw = Outcome::Draw(Draw::FiftyMoves);
    assert_eq!((round.ending(), round.game().outcome()), (Ending::Played(draw), Some(draw)));
}

#[test]
fn a_progressive_game_that_cannot_end_is_adjudicated() {
    let adjudication = |fen| {
        let round = Match::new(game::<Progressive>("progressive", fen, "")).with_nodes(100).play(1);
        let tally: Tally = [round.clone()].into_iter().collect();
        assert_eq!((tally.draws(), tally.adjudicated(), round.game().outcome()), (1, 1, None));
        (round.ending(), round.game().moves().len())
    };
    let [bare, endless] =
        [Adjudication::NoMatingMaterial, Adjudication::TooLong].map(Ending::Adjudicated);
    // White's only move takes the last unit that could mate.
    assert_eq!(adjudication("7k/8/8/8/8/8/1q6/K7 w - - 0 1"), (bare, 1));
    // Neither King can cross the wall of Pawns.
    let wall = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1";
    assert_eq!(adjudication(wall), (endless, Adjudication::MAX_PLIES));
}

#[test]
fn only_a_finished_game_from_the_same_opening_is_resumed() {
    let contest = |opening| Match::new(game::<Relay>("zero-relay", "", opening)).with_nodes(100);
    let round = contest("Qc2").play(5);
    assert_eq!(contest("Qc2").resume(5, round.game().clone()).as_ref(), Some(&round));
    assert_eq!(contest("Qd2").resume(5, round.game().clone()), None);

    let mut unfinished = round.game().clone();
    unfinished.undo();
    assert_eq!(contest("Qc2").resume(5, unfinished), None);
}
