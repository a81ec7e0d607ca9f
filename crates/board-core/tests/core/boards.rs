//! Every size against a ray walker that knows only files and ranks.

use board_core::cpu::{Cpu, Job, Path, dispatch};
use board_core::{
    Bitboard, Color, File, Geometry, Rank, Role, Size, Square, Step, UnitKind, attacks,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const ROOK: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const BISHOP: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const KNIGHT: [(i32, i32); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

fn next<G: Geometry>(from: Square<G>, (files, ranks): (i32, i32)) -> Option<Square<G>> {
    let file = File::from_index(usize::try_from(from.file().index() as i32 + files).ok()?)?;
    let rank = Rank::from_index(usize::try_from(from.rank().index() as i32 + ranks).ok()?)?;
    Some(Square::new(file, rank))
}

fn ray<G: Geometry>(from: Square<G>, step: (i32, i32)) -> Vec<Square<G>> {
    std::iter::successors(next(from, step), |&at| next(at, step)).collect()
}

fn walk<G: Geometry>(from: Square<G>, steps: &[(i32, i32)], occupied: Bitboard<G>) -> Bitboard<G> {
    let mut seen = Bitboard::EMPTY;
    for &step in steps {
        let mut at = from;
        while let Some(square) = next(at, step) {
            seen |= square;
            if occupied.contains(square) {
                break;
            }
            at = square;
        }
    }
    seen
}

fn naive<G: Geometry>(
    role: Role,
    color: Color,
    from: Square<G>,
    occupied: Bitboard<G>,
) -> Bitboard<G> {
    let (forward, all) = (color.pick(1, -1), [ROOK, BISHOP].concat());
    match role {
        Role::Pawn => walk(from, &[(-1, forward), (1, forward)], Bitboard::FULL),
        Role::Knight => walk(from, &KNIGHT, Bitboard::FULL),
        Role::Bishop => walk(from, &BISHOP, occupied),
        Role::Rook => walk(from, &ROOK, occupied),
        Role::Queen => walk(from, &all, occupied),
        Role::King => walk(from, &all, Bitboard::FULL),
    }
}

fn random_sets<G: Geometry>() {
    let sets = (0.0..1.0)
        .prop_flat_map(|density| prop::collection::vec(prop::bool::weighted(density), G::SQUARES));
    let config = Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let checked = TestRunner::new(config).run(&(sets, -12..=12i8, -12..=12i8), |(bits, dx, dy)| {
        let squares: Vec<_> = Square::<G>::all().filter(|square| bits[square.index()]).collect();
        let set: Bitboard<G> = squares.iter().copied().collect();
        prop_assert_eq!(set.into_iter().collect::<Vec<_>>(), squares.clone());
        prop_assert_eq!((set.len(), set.several()), (squares.len(), squares.len() > 1));
        prop_assert_eq!((!set).len(), G::SQUARES - squares.len());
        prop_assert_eq!(set.mirrored().mirrored(), set);

        for (dx, dy) in [(dx, dy), (dx % 3, dy % 3)] {
            let moved = squares.iter().map(|&square| next(square, (dx.into(), dy.into())));
            prop_assert_eq!(set.shift(Step::new(dx, dy)), moved.collect());
        }
        for color in Color::ALL {
            let union = |role| squares.iter().map(|&from| naive(role, color, from, set)).collect();
            prop_assert_eq!(attacks::pawns(color, set), union(Role::Pawn));
            prop_assert_eq!(attacks::knights(set), union(Role::Knight));
            for (from, &role) in
                Square::all().flat_map(|at| Role::ALL.iter().map(move |role| (at, role)))
            {
                prop_assert_eq!(attacks::of(role, color, from, set), naive(role, color, from, set));
            }
        }
        Ok(())
    });
    checked.unwrap();
}

fn every_pair<G: Geometry>() {
    for a in Square::<G>::all() {
        assert_eq!(a.to_string().parse(), Ok(a));
        assert_eq!(attacks::rook_rays(a), walk(a, &ROOK, Bitboard::EMPTY));
        assert_eq!(attacks::bishop_rays(a), walk(a, &BISHOP, Bitboard::EMPTY));
        let mut expected = vec![(Bitboard::EMPTY, Bitboard::EMPTY); G::SQUARES];
        for (dx, dy) in [ROOK, BISHOP].concat() {
            let out = ray(a, (dx, dy));
            let line = walk(a, &[(dx, dy), (-dx, -dy)], Bitboard::EMPTY) | a;
            for (distance, b) in out.iter().enumerate() {
                expected[b.index()] = (out[..distance].iter().copied().collect(), line);
                assert_eq!(a.distance(*b), distance + 1);
            }
        }
        for b in Square::all() {
            assert_eq!(
                (attacks::between(a, b), attacks::line(a, b)),
                expected[b.index()],
                "{a} {b}"
            );
        }
    }
}

fn approaches<G: Geometry>() {
    for king in Square::<G>::all() {
        let mut near = naive(Role::King, Color::White, king, Bitboard::EMPTY);
        if Bitboard::end_ranks().contains(king) && king.file().index() == G::N / 2 {
            near |=
                [(2, 0), (-2, 0)].into_iter().map(|step| next(king, step)).collect::<Bitboard<G>>();
        }
        let found = attacks::Approaches::to(king);
        for (role, found) in [
            (Role::King, found.step),
            (Role::Knight, found.knight),
            (Role::Bishop, found.diagonal),
            (Role::Rook, found.orthogonal),
        ] {
            let reach = |from| naive(role, Color::White, from, Bitboard::EMPTY);
            let expected = Square::all().filter(|&from| (reach(from) & near).any());
            assert_eq!(found, expected.collect(), "{role} to {king}");
        }
    }
}

macro_rules! sizes {
    ($($name:ident $n:literal),*) => {$(
        #[test]
        fn $name() {
            random_sets::<Size<$n>>();
            every_pair::<Size<$n>>();
            approaches::<Size<$n>>();
            assert_eq!(size_of::<Bitboard<Size<$n>>>(), if $n <= 8 { 8 } else { 16 });
        }
    )*};
}
sizes!(size_3 3, size_4 4, size_5 5, size_6 6, size_7 7, size_8 8, size_9 9, size_10 10, size_11 11);

/// Tries every arrangement of the blockers that matter, and so every entry of the tables.
struct EveryEntry<G>(G);

impl<G: Geometry> Job for EveryEntry<G> {
    type Output = ();

    fn run(self, cpu: impl Cpu) {
        for (from, steps) in Square::<G>::all().flat_map(|from| [(from, ROOK), (from, BISHOP)]) {
            let inner = steps.iter().flat_map(|&step| ray(from, step).into_iter().rev().skip(1));
            for set in arrangements(inner) {
                let found = if steps == ROOK { cpu.rook(from, set) } else { cpu.bishop(from, set) };
                assert_eq!(found, walk(from, &steps, set), "from {from} past {set:?}");
            }
        }
    }
}

/// Tries every arrangement of blockers on each line, with every square off that line filled.
struct EveryLine<G>(G);

impl<G: Geometry> Job for EveryLine<G> {
    type Output = ();

    fn run(self, cpu: impl Cpu) {
        let lines = [(1, 0), (0, 1), (1, 1), (1, -1)];
        for (from, (dx, dy)) in Square::<G>::all().flat_map(|from| lines.map(|it| (from, it))) {
            let line = [ray(from, (dx, dy)), ray(from, (-dx, -dy))].concat();
            for set in arrangements(line.into_iter()) {
                let occupied = !set;
                assert_eq!(cpu.rook(from, occupied), walk(from, &ROOK, occupied), "{from}");
                assert_eq!(cpu.bishop(from, occupied), walk(from, &BISHOP, occupied), "{from}");
            }
        }
    }
}

fn arrangements<G: Geometry>(squares: impl Iterator<Item = Square<G>>) -> Vec<Bitboard<G>> {
    let mut sets = vec![Bitboard::EMPTY];
    for square in squares {
        sets.extend(sets.clone().into_iter().map(|set| set | square));
    }
    sets
}

#[test]
fn every_table_entry_is_right_on_every_path() {
    for path in Path::supported() {
        path.select().unwrap();
        assert_eq!(Path::current(), path);
        dispatch(EveryEntry(Size::<7>));
        dispatch(EveryEntry(Size::<8>));
        dispatch(EveryLine(Size::<9>));
        dispatch(EveryLine(Size::<10>));
        dispatch(EveryLine(Size::<11>));
    }
}

#[test]
fn names_off_the_board_are_refused() {
    for name in ["", "a", "a0", "h1", "a8", "a01", "a10", "A1", "a1 ", "é1"] {
        assert!(name.parse::<Square<Size<7>>>().is_err(), "{name:?}");
    }
    assert!("k12".parse::<Square<Size<11>>>().is_err());
}
