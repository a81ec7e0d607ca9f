//! The endings against a bare King in Scottish and Italian, played out against exact defence.

use board_core::{Color, Game, Role, Setup, Square, UnitKind};
use engine::{Engine, Limits, Score};
use progressive::ordinary::{Position, Rules};
use search::{Random, Seed};

use Role::{Bishop, Knight, Pawn, Queen, Rook};

/// About what the engine visits in a second.
const ONE_SECOND: u64 = 1_000_000;

/// A position in series 10 to 20, whose player has these units against a bare King.
fn random_start(rules: Rules, units: &[Role], random: &mut Random) -> Option<Position> {
    let series = 10 + random.below(11);
    let side = Color::ALL[1 - series as usize % 2];
    let pieces =
        units.iter().map(|role| role.of(side)).chain(Color::ALL.map(|it| Role::King.of(it)));
    let fen = format!("8/8/8/8/8/8/8/8 {} - - 0 {series}", side.pick('w', 'b'));
    let setup = pieces.fold(Setup::from_fen(rules, &fen).unwrap(), |setup, piece| {
        setup.with_piece(Square::from_index(random.below(64) as usize).unwrap(), piece)
    });
    let start: Position = setup.build().ok()?;
    (start.occupied().len() == units.len() + 2 && start.outcome().is_none()).then_some(start)
}

/// Of so many starts, those in which a mate is announced. Each such game must end as announced.
fn won(rules: Rules, units: &[Role], starts: usize) -> usize {
    let mut random = Seed::new(1).stream();
    let analyse = |game: &Game<Position>| {
        Engine::new().analyse(game, &Limits::NONE.with_nodes(ONE_SECOND)).unwrap()
    };
    let is_won = |start: &Position| {
        let mut game = Game::new(*start);
        if !matches!(analyse(&game).score(), Score::Mate(1..)) {
            return false;
        }
        while game.outcome().is_none() {
            let found = analyse(&game);
            let is_defending = game.position().player() != start.player();
            assert!(!is_defending || game.claimable_draw().is_none(), "{start}");
            assert!(
                matches!(found.score(), Score::Mate(it) if (it < 0) == is_defending),
                "{start}"
            );
            found.best().iter().for_each(|&mv| game.play(mv).unwrap());
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(start.player()), "{start}");
        true
    };
    std::iter::repeat_with(|| random_start(rules, units, &mut random))
        .flatten()
        .take(starts)
        .filter(is_won)
        .count()
}

#[test]
fn the_queen_wins_from_any_start() {
    for rules in [Rules::SCOTTISH, Rules::ITALIAN] {
        assert_eq!(won(rules, &[Queen], 200), 200);
    }
}

#[test]
fn a_pawn_wins_where_it_can() {
    assert!(won(Rules::ITALIAN, &[Pawn], 10) > 5);
}

#[test]
#[ignore = "it takes minutes; `cargo xtask release` runs it"]
fn every_ending_that_is_won_is_won() {
    for rules in [Rules::SCOTTISH, Rules::ITALIAN] {
        for units in [&[Rook][..], &[Pawn], &[Bishop; 2], &[Bishop, Knight], &[Knight; 2]] {
            let won = won(rules, units, 40);
            println!("{rules}, {units:?}: {won} of 40 are won");
            assert!(won >= 10);
        }
    }
}
