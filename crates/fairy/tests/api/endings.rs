use fairy::{Color, Draw, Outcome, Win};

use crate::game;

const WHITE: Option<Outcome> = Some(Outcome::Win(Color::White, Win::Rule));
const BLACK: Option<Outcome> = Some(Outcome::Win(Color::Black, Win::Rule));

#[test]
fn a_game_ends_by_its_own_rules() {
    let race = "8/k6K/8/8/8/8/8/8 w - -";
    let bared = "k7/1n6/8/8/8/8/8/1R5K w - -";
    for (rules, fen, moves, outcome) in [
        ("kingofthehill", "k7/8/8/8/8/4K3/8/8 w - -", "Ke4", WHITE),
        ("racingkings", race, "Kh8", None),
        ("racingkings", race, "Kh8 Ka8", Some(Outcome::Draw(Draw::Rule))),
        ("racingkings", race, "Kh8 Ka6", WHITE),
        ("racingkings", race, "Kh6 Ka8", BLACK),
        ("antichess", bared, "Rxb7 Kxb7", None),
        ("horde", "k7/1P6/8/8/8/8/8/8 b - -", "Kxb7", BLACK),
        ("shatranj", bared, "Rxb7", None),
        ("shatranj", bared, "Rxb7 Kxb7", None),
        ("shatranj", "7k/1n6/8/8/8/8/8/1R5K w - -", "Rxb7 Kg8", WHITE),
        ("misere", "", "f3 e5 g4 Qh4", WHITE),
        (
            "[hill:kingofthehill]\nseries = scottish",
            "k7/8/8/8/8/8/4K3/8 w - - 0 3",
            "Ke3 Ke4",
            WHITE,
        ),
        (
            "chess",
            "k7/1n6/8/8/8/8/6B1/7K w - -",
            "Bxb7",
            Some(Outcome::Draw(Draw::InsufficientMaterial)),
        ),
        ("3check", "k7/1n6/8/8/8/8/6B1/7K w - - 3+3", "Bxb7", None),
    ] {
        let game = game(rules, fen, moves);
        assert_eq!(game.outcome(), outcome, "{rules} {moves}");
        assert_eq!(
            game.position().has_moves(),
            !matches!(outcome, WHITE | BLACK | Some(Outcome::Draw(Draw::Rule)))
        );
    }
}

#[test]
fn repetition_and_the_clock_have_their_own_numbers() {
    let ends = |keys: &str, times: usize| {
        let game = game(&format!("[mine:chess]\n{keys}"), "", &"Nf3 Nf6 Ng1 Ng8 ".repeat(times));
        (game.claimable_draw(), game.outcome())
    };
    assert_eq!(ends("nFoldRule = 2", 1), (Some(Draw::Repetition), None));
    assert_eq!(ends("nFoldRule = 2", 3), (None, Some(Outcome::Draw(Draw::Repetition))));
    assert_eq!(ends("nFoldValue = loss", 2), (None, BLACK));
    assert_eq!(ends("nFoldRule = 0", 6), (None, None));
    assert_eq!(ends("nFoldRule = 0\nnMoveRule = 4", 2), (Some(Draw::NoProgress), None));
    assert_eq!(
        ends("nFoldRule = 0\nnMoveRule = 4", 3),
        (None, Some(Outcome::Draw(Draw::NoProgress)))
    );
}
