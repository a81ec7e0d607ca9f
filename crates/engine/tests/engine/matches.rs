//! Matches and their tallies.

use board_core::{Color, Draw, Game, Move, Outcome, Variant};
use engine::matches::{Adjudication, Ending, Failure, Match, Player, Tally, Turn};
use engine::{Level, Limits, Score};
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
    assert_eq!((tally.engine_wins(), tally.opponent_wins()), (0, 8));
    assert_eq!(Color::ALL.map(|player| tally.wins(player)), [4, 4]);
    assert_eq!(tally.pentanomial(), [4, 0, 0, 0, 0]);
    assert!(tally.elo_difference().high() < 0.0);
}

#[test]
fn a_game_that_is_played_twice_as_a_pair_is_one_sample() {
    // The engine meets itself with no variety, so each opening gives the same game twice.
    let contest = Match::new(Game::<Oz>::default()).with_nodes(50).with_random_plies(6);
    let rounds: Vec<_> = (1..=40).map(|number| contest.play(number)).collect();
    let pairs: Tally = rounds.iter().cloned().collect();
    assert_eq!((pairs.duplicates(), pairs.pentanomial()), (20, [0, 0, 20, 0, 0]));
    assert_eq!(rounds.iter().rev().cloned().collect::<Tally>(), pairs);

    let halves: Tally = rounds.into_iter().step_by(2).collect();
    let width = |tally: &Tally| tally.white_score().high() - tally.white_score().low();
    assert!((width(&pairs) / width(&halves) - 1.0).abs() < 0.05, "{pairs:?}");
    assert_eq!(halves.pentanomial(), [0; 5]);
}

#[test]
fn rounds_of_two_matches_are_not_paired_with_each_other() {
    let contest = Match::new(Game::<Oz>::default()).with_nodes(50).with_random_plies(6);
    let tally: Tally = [contest.play(1), contest.with_seed(1).play(2)].into_iter().collect();
    assert_eq!((tally.games(), tally.pentanomial()), (2, [0; 5]));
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
fn more_variety_gives_more_openings() {
    let contest = Match::new(game::<Oz>("oz-septimal", "", "Ne3 a5")).with_nodes(100);
    let tally = |variety| -> Tally {
        (1..=6).map(|number| contest.clone().with_variety(variety).play(number)).collect()
    };
    assert_eq!([0, 1000].map(|variety| tally(variety).openings()), [1, 6]);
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

/// Answers with the moves that a function gives it.
struct Scripted<F>(F);

impl<V: Variant, F: FnMut(&V) -> Result<Vec<Move<V>>, Failure>> Player<V> for Scripted<F> {
    fn choose(&mut self, game: &Game<V>, _: &Limits) -> Result<Turn<V>, Failure> {
        self.0(game.position()).map(Turn::new)
    }
}

fn any_move<V: Variant>(position: &V) -> Result<Vec<Move<V>>, Failure> {
    Ok(vec![position.legal_moves().get(0).unwrap().to_move()])
}

#[test]
fn a_round_keeps_the_scores_that_its_players_give() {
    let contest = Match::new(game::<Oz>("oz-septimal", "", "Ne3")).with_nodes(300);
    let round = contest.play_against(1, &mut Scripted(any_move)).unwrap();
    assert_eq!(
        (round.ending().winner(), round.scores().len()),
        (Some(Color::White), round.game().moves().len())
    );
    for (ply, score) in round.scores().iter().enumerate() {
        assert_eq!(score.is_some(), ply > 0 && ply % 2 == 0, "ply {ply}");
    }
    assert_eq!(round.scores().last(), Some(&Some(Score::Mate(1))));
}

#[test]
fn a_player_may_give_a_series_a_ply_at_a_time() {
    let contest = Match::new(Game::<Progressive>::default()).with_nodes(3_000);
    let round = contest.play_against(2, &mut Scripted(any_move)).unwrap();
    assert_eq!(round.ending().winner(), Some(Color::Black));
}

#[test]
fn a_player_that_fails_or_cheats_ends_the_round_with_an_error() {
    let start = Oz::default();
    let [white, black] =
        [start, start.parse_move("a3").unwrap().play()].map(|at| any_move(&at).unwrap()[0]);
    for (answer, cause) in [
        (Err("asleep"), "asleep"),
        (Ok(vec![]), "it gave no move"),
        (Ok(vec![black]), &black.to_string()),
        (Ok(vec![white, black]), "it gave more moves than its turn has"),
    ] {
        let mut player = Scripted(|_: &Oz| answer.clone().map_err(Failure::from));
        let error = Match::new(Game::new(start)).play_against(2, &mut player).unwrap_err();
        assert_eq!(error.player(), Color::White);
        assert!(error.to_string().contains(cause), "{error}");
        assert!(error.into_cause().to_string().contains(cause));
    }
}

#[test]
fn a_pair_of_rounds_shares_its_random_opening() {
    let contest = Match::new(Game::<Oz>::default()).with_nodes(50).with_random_plies(6);
    let opening = |number| {
        let round = contest.play(number);
        assert_eq!(round.scores().iter().position(Option::is_some), Some(6));
        *round.game().moves().nth(6).unwrap().position()
    };
    assert!(opening(1) == opening(2) && opening(2) != opening(3) && opening(3) == opening(4));
}
