//! Actions and planes are a format, so their numbers here are worked out from docs/learning.md.

use any_game::board_core::{MoveKind, Placement, Variant};
use any_game::learning::{Action, AnyEncoding, Batch, Status, StepError};
use any_game::{AnyGame, AnySquare, Color, Draw, Outcome, Win, progressive};

fn game(variant: &str, fen: &str, moves: &str) -> AnyGame {
    let rules = variant.parse().unwrap();
    let mut game =
        if fen.is_empty() { AnyGame::new(rules) } else { AnyGame::from_fen(rules, fen).unwrap() };
    moves.split_whitespace().for_each(|text| _ = game.play_text(text).unwrap());
    game
}

fn action(game: &AnyGame, text: &str) -> Action {
    AnyEncoding::new(game.rules()).action(game.position().parse_move(text).unwrap()).unwrap()
}

/// A plane's squares that are not 0, as the side to move sees them, each with its value.
fn plane(game: &AnyGame, name: &str) -> Vec<String> {
    let encoding = AnyEncoding::new(game.rules());
    let [size, _, planes] = encoding.shape();
    let mut cells = vec![9; size * size * planes];
    encoding.observe(game, game.position().player(), &mut cells);
    let index = encoding.plane_names().iter().position(|known| known == name).unwrap();
    let values = cells.chunks(planes).map(|square| square[index]).enumerate();
    let named = |(at, value)| format!("{}={value}", AnySquare::new(at % size, at / size).unwrap());
    values.filter(|&(_, value)| value != 0).map(named).collect()
}

#[test]
fn sizes_and_planes_are_those_of_version_1() {
    let sizes = |variant: &str| {
        let encoding = AnyEncoding::new(variant.parse().unwrap());
        (encoding.actions(), encoding.shape())
    };
    assert_eq!(AnyEncoding::VERSION, 1);
    assert_eq!(sizes("progressive"), (4096 + 6 * 512, [8, 8, 12 + 1 + 2 + 6]));
    assert_eq!(sizes("italian"), sizes("progressive"));
    assert_eq!(sizes("chess"), (4096 + 6 * 512, [8, 8, 12 + 1 + 6 + 6]));
    assert_eq!(sizes("zero-relay"), (6 * 4096 + 6 * 512, [8, 8, 25]));
    assert_eq!(sizes("zero-relay+white=clobberers"), (10 * 4096 + 10 * 512, [8, 8, 33]));
    assert_eq!(sizes("oz-septimal"), (2 * 2401 + 6 * 343, [7, 7, 12 + 1 + 2 + 6]));
    let names = AnyEncoding::new("zero-relay".parse().unwrap()).plane_names().join(", ");
    assert_eq!(
        names,
        "our Pawn, our Knight, our Bishop, our Rook, our Queen, our King, their Pawn, their Knight, \
         their Bishop, their Rook, their Queen, their King, terrain, castling, en passant, unmoved, \
         mildew 1, mildew 2, chip, black to move, viewer's side to move, plies left, series, clock, \
         repetitions"
    );
}

#[test]
fn each_kind_of_move_has_its_documented_number() {
    assert_eq!(action(&game("chess", "", ""), "e4"), Action(12 * 64 + 28));
    assert_eq!(action(&game("chess", "", "e4"), "e5"), Action(12 * 64 + 28));
    let special = game("chess", "r3k3/1P6/8/3pP3/8/8/8/4K2R w K d6 0 2", "");
    assert_eq!(action(&special, "exd6"), Action(4096 + 36 * 8 + 3));
    assert_eq!(action(&special, "bxa8=R"), Action(4096 + 3 * 512 + 49 * 8));
    assert_eq!(action(&special, "O-O"), Action(4096 + 5 * 512 + 4 * 8 + 6));
    let crowd = game("zero-relay", "", "Qc2 a6");
    assert_eq!(action(&crowd, "Pc2e4"), Action(10 * 64 + 28));
    assert_eq!(action(&crowd, "Qc2e4"), Action(4 * 4096 + 10 * 64 + 28));
    assert_eq!(action(&game("oz-septimal", "", ""), "Yd4-d5"), Action(2401 + 24 * 49 + 31));
}

#[test]
fn planes_hold_all_that_a_fen_does() {
    let relay = game("wilder-mildewed-zero-relay", "", "Qc2 a6 Pcd2 a5 h3 a4 b4");
    assert_eq!(plane(&relay, "their Queen"), ["c7=1"]);
    assert!(plane(&relay, "their Pawn").contains(&"d7=2".into()));
    assert_eq!(plane(&relay, "mildew 2"), ["d7=1"]);
    assert_eq!(plane(&relay, "en passant"), ["b6=1"]);
    assert_eq!(plane(&relay, "castling"), ["a1=1", "h1=1", "a8=1", "h8=1"]);
    assert_eq!(plane(&relay, "black to move").len(), 64);

    let series = game("progressive", "", "e4 e5");
    assert_eq!(plane(&series, "viewer's side to move"), [""; 0]);
    assert_eq!([&plane(&series, "series")[0], &plane(&series, "plies left")[0]], ["a1=2", "a1=1"]);
    assert_eq!(plane(&game("scottish", "", "e4 d5"), "en passant"), ["d3=1"]);

    let oz = game("oz-septimal", "", "Yd4-d5");
    assert_eq!(plane(&oz, "terrain"), ["d3=1", "c4=1", "e5=1"]);
    assert_eq!(plane(&oz, "we may not shift").len() + plane(&oz, "they may not shift").len(), 49);
    assert_eq!(plane(&game("chess", "k7/8/8/8/8/8/8/KR6 w - - 140 99", ""), "clock")[0], "a1=140");
}

#[test]
fn a_batch_steps_all_its_games_or_none() {
    let start = game("chess", "k7/8/K7/8/8/8/8/1R5R w - - 98 99", "");
    let [mate, quiet] = ["Rh8#", "Rbc1"].map(|text| action(&start, text));
    let mut batch = Batch::new(start.clone(), 2, 10).unwrap();
    assert!(matches!(batch.step(&[mate, Action(0)]), Err(StepError::Illegal { index: 1, .. })));
    assert_eq!(batch.step(&[mate]), Err(StepError::Count { games: 2, actions: 1 }));
    assert_eq!(batch.games(), [start.clone(), start.clone()]);

    let won = Status::Ended(Outcome::Win(Color::White, Win::Checkmate));
    assert_eq!(batch.step(&[mate, quiet]).unwrap(), [won, Status::Playing]);
    batch.restart_finished();
    let reply = action(&batch.games()[1], "Kb8");
    let claimed = Status::Ended(Outcome::Draw(Draw::FiftyMoves));
    assert_eq!(batch.step(&[quiet, reply]).unwrap(), [Status::Playing, claimed]);
}

#[test]
fn a_placement_follows_every_kind_of_move() {
    let fen = "r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 2";
    let start: progressive::Position = fen.parse().unwrap();
    let units = |position: &progressive::Position| Placement::<_, _, 6>::new(&position.setup());
    let mut kinds = Vec::new();
    for position in start.legal_moves().iter().map(|mv| mv.play()).chain([start]) {
        for mv in Variant::legal_moves(&position) {
            assert_eq!(units(&position).after(mv), units(&mv.play()), "{mv:?}");
            kinds.push(mv.kind());
        }
    }
    assert!(kinds.contains(&MoveKind::Castle) && kinds.contains(&MoveKind::EnPassant));
}

#[test]
fn an_encoding_knows_no_other_definition() {
    let [own, other] = ["gardner", "losalamos"].map(|name| AnyGame::new(name.parse().unwrap()));
    let encoding = AnyEncoding::new(own.rules());
    let known = |game: &AnyGame| {
        let (mut mask, mut planes) = (vec![0; encoding.actions()], [0; 4096]);
        encoding.mark_legal(&game.position(), &mut mask);
        encoding.observe(game, game.position().player(), &mut planes);
        let is_legal = |action| encoding.legal(&game.position(), Action(action)).is_some();
        let has_action = encoding.action(&game.legal_moves()[0]).is_some();
        [mask.contains(&1), planes.contains(&1), (0..mask.len()).any(is_legal), has_action]
    };
    assert_eq!([known(&own), known(&other)], [[true; 4], [false; 4]]);
}
