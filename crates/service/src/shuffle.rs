//! A shuffled array, for a game that castles as Chess960 does.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use any_game::board_core::{Color, Rank, Square, UnitKind};
use any_game::fairy::{BoardSize, Large, Position, Role, RulesOn, Small};
use any_game::{AnyPosition, AnyRules};

/// One in five of the orthodox array's orders will do, so this many fail only if few or none would.
const ATTEMPTS: u32 = 1000;

pub(crate) fn can_shuffle(rules: &AnyRules) -> bool {
    shuffled(rules, 0).is_some()
}

/// The start with both end ranks in one new order. Each King keeps its castling, and so stays between
/// its Rooks, and a pair of Bishops is on both colours. Every such order is as likely as the others.
pub(crate) fn shuffled(rules: &AnyRules, seed: u64) -> Option<AnyPosition> {
    let small = rules.downcast::<Position<Small>>().and_then(|it| shuffle(it, seed));
    let large = || shuffle(rules.downcast::<Position<Large>>()?, seed).map(AnyPosition::from);
    small.map(AnyPosition::from).or_else(large)
}

fn shuffle<G: BoardSize>(rules: RulesOn<G>, seed: u64) -> Option<Position<G>> {
    let start = rules.is_chess960().then(|| Position::start(rules).setup())?;
    let (board, rights) = (start.dimensions(), start.state().castling(&start));
    let is_end =
        |at: &Square<G>| [Some(Rank::FIRST), board.ranks().last()].contains(&Some(at.rank()));
    let empty = board
        .squares()
        .into_iter()
        .filter(is_end)
        .fold(start.clone(), |all, at| all.without_pieces_at(at));
    let empty = empty.clone().with_state(start.state().with_castling(rights, &empty));
    let bishop = Role::from_letter('B')?.of(Color::White);

    (0..ATTEMPTS).find_map(|attempt| {
        let mut files = Vec::from_iter(board.files());
        files.sort_by_key(|it| {
            BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, attempt, it.index()))
        });
        let setup =
            start.pieces().filter(|(at, _)| is_end(at)).fold(empty.clone(), |all, (at, unit)| {
                all.with_piece(Square::new(files[at.file().index()], at.rank()), unit)
            });
        let colors =
            (setup.squares_of(bishop) & Rank::FIRST).into_iter().map(|at| at.file().index() % 2);
        let is_one_color = matches!(Vec::from_iter(colors)[..], [a, b] if a == b);
        setup.build().ok().filter(|position| !is_one_color && position.outcome().is_none())
    })
}
