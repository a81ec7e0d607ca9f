//! Each stipulation against a search with no pruning and no table. `PROPTEST_CASES` makes it longer.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::Continue;

use board_core::{Color, Legal, Move, Outcome, UnitKind, Variant};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use search::Limits;

use super::compositions::compositions;
use super::{after, check};
use crate::stipulation::{Aim, Play};
use crate::{Branch, Finding, Problem, Solution, Solver, Stipulation};

const STIPULATIONS: [&str; 12] = [
    "#2*", "=2*", "s#2*", "s=2", "h#1.5", "h=1.5", "ser-#3", "ser-=3", "ser-h#2", "ser-h=2",
    "ser-s#2", "ser-s=2",
];

/// The rules of problems, written as plainly as they can be.
struct Plain {
    stipulation: Stipulation,
    attacker: Color,
    loser: Color,
}

impl Plain {
    fn new(position: &impl Variant, stipulation: Stipulation) -> Self {
        let is_own_loss = match stipulation.play {
            Play::Direct => false,
            Play::Selfmate => true,
            Play::Help => stipulation.is_series || stipulation.plies.is_multiple_of(2),
        };
        let attacker = position.side();
        Self { stipulation, attacker, loser: if is_own_loss { attacker } else { !attacker } }
    }

    fn moves<V: Variant>(position: &V) -> Vec<Legal<'_, V>> {
        position.legal_moves().iter().filter(|_| position.own_outcome().is_none()).collect()
    }

    fn is_reached(&self, position: &impl Variant) -> bool {
        let is_stuck = position.own_outcome().is_none() && !position.has_moves();
        match self.stipulation.aim {
            Aim::Mate => {
                matches!(position.outcome(), Some(Outcome::Win(winner, _)) if winner != self.loser)
            }
            Aim::Stalemate => is_stuck && position.side() == self.loser && !position.is_check(),
        }
    }

    fn is_forced<V: Variant>(&self, position: &V, plies: u32) -> bool {
        let moves = Self::moves(position);
        if plies == 0 || moves.is_empty() {
            return self.is_reached(position);
        }
        let mut results = moves.iter().map(|mv| self.is_forced(&mv.play(), plies - 1));
        if position.side() == self.attacker { results.any(|it| it) } else { results.all(|it| it) }
    }

    /// The defences that refute a first move.
    fn refutations<V: Variant>(&self, mv: Legal<'_, V>) -> Vec<Move<V>> {
        let next = mv.play();
        let refutes =
            |defence: &Legal<'_, V>| !self.is_forced(&defence.play(), self.stipulation.plies - 2);
        Self::moves(&next).into_iter().filter(refutes).map(|mv| *mv).collect()
    }

    /// Every line of help or series play that goes on from `line`, and has just so many more plies.
    fn lines<V: Variant>(&self, position: &V, plies: u32, line: &[u32]) -> Vec<Vec<u32>> {
        let Stipulation { play, is_series, .. } = self.stipulation;
        let (moves, longer) =
            (Self::moves(position), |mv: &Legal<'_, V>| [line, &[mv.to_bits()]].concat());
        if plies == 1 {
            let ends =
                Vec::from_iter(moves.iter().filter(|mv| self.is_reached(&mv.play())).map(longer));
            let is_all = ends.len() == moves.len();
            return ends
                .into_iter()
                .take(if play == Play::Selfmate { is_all.into() } else { usize::MAX })
                .collect();
        }
        let passes = is_series && (play == Play::Direct || plies > 2);
        let sequels = moves.iter().filter_map(|mv| {
            let next = if passes { mv.play().pass()? } else { mv.play() };
            Some(self.lines(&next, plies - 1, &longer(mv)))
        });
        sequels.flatten().collect()
    }

    fn solutions<V: Variant>(&self, position: &V) -> BTreeSet<Vec<u32>> {
        let plies = self.stipulation.plies;
        if self.stipulation.is_forced() {
            let is_key = |mv: &Legal<'_, V>| self.is_forced(&mv.play(), plies - 1);
            return Self::moves(position)
                .into_iter()
                .filter(is_key)
                .map(|mv| vec![mv.to_bits()])
                .collect();
        }
        let is_length = |&length: &u32| match self.stipulation.is_series {
            true => length > u32::from(self.stipulation.has_reply()),
            false => length % 2 == plies % 2,
        };
        (1..=plies).filter(is_length).flat_map(|length| self.lines(position, length, &[])).collect()
    }

    /// Every move of the attacker's in a key's play forces the aim, and every defence is there or
    /// fails to a threat.
    fn assert_complete<V: Variant>(&self, position: &V, branch: &Branch<Move<V>>, plies: u32) {
        let next = after(position, &[branch.mv]);
        assert!(self.is_forced(&next, plies - 1));
        for threat in &branch.threats {
            self.assert_complete(&next.pass().unwrap(), threat, plies - 2);
        }
        for defence in Self::moves(&next) {
            let defended = defence.play();
            let works = |threat: &Branch<_>| {
                Legal::new(&defended, threat.mv)
                    .is_some_and(|mv| self.is_forced(&mv.play(), plies - 3))
            };
            match branch.replies.iter().find(|reply| reply.mv == *defence) {
                Some(reply) if reply.replies.is_empty() => assert!(self.is_reached(&defended)),
                Some(reply) => reply
                    .replies
                    .iter()
                    .for_each(|it| self.assert_complete(&defended, it, plies - 2)),
                None => assert!(branch.threats.iter().any(works), "{defence:?} is missing"),
            }
        }
    }
}

/// The solver's solutions, in order.
fn lines_of<V: Variant>(problem: &Problem<V>) -> (Vec<Vec<u32>>, Solution<V>) {
    let mut found = Vec::new();
    let solution =
        Solver::new().with_memory(8).solve_reporting(problem, &Limits::NONE, |finding| {
            if let Finding::Mate(line) = finding {
                found.push(Vec::from_iter(line.iter().map(|mv| mv.to_bits())));
            }
            Continue(())
        });
    found.sort();
    (found, solution)
}

/// Holds the solver to the plain search, and counts the problems that had a solution.
#[derive(Default)]
struct Referee(RefCell<BTreeMap<&'static str, u32>>);

impl Referee {
    fn compare<V: Variant>(
        &self,
        position: &V,
        text: &'static str,
        prepare: impl Fn(Problem<V>) -> Problem<V>,
    ) {
        let stipulation: Stipulation = text.parse().unwrap();
        let plain = Plain::new(position, stipulation);
        let (found, solution) = lines_of(&prepare(Problem::new(position, stipulation).unwrap()));
        let context = format!("{text} in {}", position.fen());
        assert_eq!(found, Vec::from_iter(plain.solutions(position)), "{context}");
        assert!(solution.is_exhaustive(), "{context}");
        *self.0.borrow_mut().entry(text).or_default() += u32::from(!found.is_empty());
        if !stipulation.is_forced() || !solution.tree().is_whole {
            return;
        }
        let tree = solution.tree();
        tree.keys.iter().for_each(|key| plain.assert_complete(position, key, stipulation.plies));
        let tries =
            Plain::moves(position).into_iter().filter_map(|mv| match plain.refutations(mv)[..] {
                [only] if mv.play().count_moves() > 1 => Some((*mv, Some(only))),
                _ => None,
            });
        assert!(tree.tries.iter().map(|it| (it.mv, it.refutation)).eq(tries), "{context}");
        let passed = position.pass().filter(|_| stipulation.has_set_play);
        let set_play = passed.iter().flat_map(Plain::moves);
        let set_play = set_play.filter(|mv| plain.is_forced(&mv.play(), stipulation.plies - 2));
        assert!(tree.set_play.iter().map(|it| it.mv).eq(set_play.map(|mv| *mv)), "{context}");
    }

    /// A stipulation that never had a solution would pass for no good reason.
    fn assert_all_were_solved(self) {
        let counts = self.0.into_inner();
        assert!(counts.values().all(|&solved| solved > 0), "{counts:?}");
    }
}

/// Random diagrams seldom have a selfmate or a stalemate, so these are problems with up to two
/// units taken away, and after up to two random plies.
fn near<V: Variant>(rules: V::Rules, fens: &[&str]) -> impl Strategy<Value = V> + use<V> {
    let diagrams = Vec::from_iter(fens.iter().map(|fen| V::from_fen(rules.clone(), fen).unwrap()));
    let choices = || vec(any::<Index>(), 0..=2);
    (select(diagrams), choices(), choices()).prop_map(|(diagram, removals, plies)| {
        let remove = |position: V, index: &Index| {
            let units = position.pieces().filter(|(_, unit)| unit.role() != V::Role::KING);
            let units = Vec::from_iter(units.map(|(square, _)| square));
            let square = units.get(index.index(units.len() + 4));
            square
                .and_then(|&it| position.setup().without_pieces_at(it).build().ok())
                .unwrap_or(position)
        };
        let play = |position: V, index: &Index| {
            let moves = Plain::moves(&position);
            moves.get(index.index(2 * moves.len() + 1)).map(|mv| mv.play()).unwrap_or(position)
        };
        plies.iter().fold(removals.iter().fold(diagram, remove), play)
    })
}

fn holds_near<V: Variant>(rules: V::Rules, fens: &[&str], prepare: fn(Problem<V>) -> Problem<V>) {
    let referee = Referee::default();
    let compare =
        |position| STIPULATIONS.iter().for_each(|it| referee.compare(&position, it, prepare));
    fens.iter().for_each(|fen| compare(V::from_fen(rules.clone(), fen).unwrap()));
    check(0.25, near::<V>(rules, fens), |position| {
        compare(position);
        Ok(())
    });
    referee.assert_all_were_solved();
}

const DIAGRAMS: [&str; 8] = [
    "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1",
    "7k/5K2/8/6P1/8/8/8/1B6 w - - 0 1",
    "8/8/8/8/p7/p7/P1k5/K7 w - - 0 1",
    "8/8/8/8/8/pp6/2P4P/K1k5 w - - 0 1",
    "8/8/8/8/2R5/kp6/N1p5/K7 w - - 0 1",
    "8/8/8/8/8/kp6/p2R4/K7 w - - 0 1",
    "8/8/8/8/2p5/8/2rN4/K1kb4 w - - 0 1",
    "8/8/8/8/k7/8/1Qq5/K7 w - - 0 1",
];

const OZ_DIAGRAMS: [&str; 6] = [
    "kbK4/pp5/1P5/7/7/7/R6 w c4,d4,e3 - 0 1",
    "6k/4K2/7/5P1/7/7/1B5 w c4,d4,e3 - 0 1",
    "7/7/7/p6/p6/P1k4/K6 w c4,d4,e3 - 0 1",
    "7/7/7/2k4/P6/p6/K6 w c4,d4,e3 - 0 1",
    "7/7/7/2P4/r6/nR5/K1kr3 w c4,d4,e3 - 0 1",
    "5bk/4p1p/4P1P/7/p1p3P/P1P4/KB5 w c4,d4,e3 - 0 1",
];

#[test]
fn each_stipulation_is_exact_in_chess() {
    holds_near::<progressive::Position>(
        Default::default(),
        &DIAGRAMS,
        Problem::with_orthodox_units,
    );
}

#[test]
fn each_stipulation_is_exact_in_zero_relay() {
    holds_near::<relay::Position>("zero-relay".parse().unwrap(), &DIAGRAMS, |it| it);
}

#[test]
fn each_stipulation_is_exact_in_oz() {
    holds_near::<oz_septimal::Position>(Default::default(), &OZ_DIAGRAMS, |it| it);
}

/// A King that reaches the far corner wins too.
#[test]
fn each_stipulation_is_exact_in_a_defined_game() {
    let text = "[race:chess]\nflagPiece = k\nflagRegionWhite = h8\nflagRegionBlack = h1";
    holds_near::<fairy::Position<fairy::Small>>(text.parse().unwrap(), &DIAGRAMS, |it| it);
}

/// The planner and the mate in one have cases of their own: castling, en passant and batteries.
#[test]
fn the_orthodox_shortcuts_lose_no_solution() {
    let referee = Referee::default();
    check(1.0, compositions(7), |position| {
        for text in ["#2*", "ser-#3", "ser-h#3", "ser-=3", "ser-h=3", "h=2"] {
            referee.compare(&position, text, Problem::with_orthodox_units);
        }
        Ok(())
    });
    referee.assert_all_were_solved();
}

fn plans_lose_no_stalemate(positions: impl Strategy<Value = progressive::Position>) {
    let solved = Cell::new(0);
    let stipulations = select(&["h=2", "h=2.5", "h=3", "ser-h=5", "ser-=5"][..]);
    check(0.5, (positions, stipulations), |(position, text)| {
        let problem = Problem::new(&position, text.parse().unwrap()).unwrap();
        let [searched, planned] =
            [problem, problem.with_orthodox_units()].map(|it| lines_of(&it).0);
        prop_assert_eq!(&planned, &searched, "{} in {}", text, position);
        solved.set(solved.get() + u32::from(!planned.is_empty()));
        Ok(())
    });
    assert!(solved.get() >= 10, "{solved:?}");
}

/// Few units leave few moves, so here the plans of stalemates have pins, blocks and promotions.
#[test]
fn the_planner_loses_no_stalemate() {
    plans_lose_no_stalemate(compositions(4));
}

/// The Rook is taken where castling puts it, or is pinned there, or it is the attacker's.
#[test]
fn the_planner_loses_no_stalemate_with_castling() {
    let diagrams = [
        "4k2r/8/4K1P1/8/8/8/8/8 b k - 0 1",
        "r3k3/8/1P2K3/8/8/8/8/8 b q - 0 1",
        "r3k3/8/1K6/8/8/8/8/7R b q - 0 1",
        "4k2r/8/8/8/8/8/3Q4/4K2R b Kk - 0 1",
        "8/8/8/8/8/7k/7p/R3K3 b Q - 0 1",
        "8/8/8/8/8/8/kp6/4K2R w K - 0 1",
    ];
    plans_lose_no_stalemate(near(Default::default(), &diagrams));
}

/// Neither side has a ply to spare for the Rook's leaving its corner, nor needs one.
#[test]
fn a_rook_that_castles_may_be_taken_where_it_lands() {
    let position: progressive::Position = "r3k3/7p/3Pb3/2N5/8/8/8/R3K2R b q - 0 1".parse().unwrap();
    let problem = Problem::new(&position, "h=3".parse().unwrap()).unwrap();
    let mut game = board_core::Game::new(position);
    let line = ["O-O-O", "Rxh7", "Kb8", "Rh8", "Bc8", "Rxd8"].map(|text| {
        let mv = game.position().parse_move(text).unwrap().to_move();
        game.play(mv).map(|()| mv.to_bits()).unwrap()
    });
    assert!(lines_of(&problem.with_orthodox_units()).0.contains(&line.to_vec()));
}

/// From three moves on, the table comes into play.
#[test]
fn longer_problems_are_exact_too() {
    let referee = Referee::default();
    check(0.2, near::<progressive::Position>(Default::default(), &DIAGRAMS), |position| {
        for text in ["#3*", "s#3", "h=2.5", "ser-h=4", "ser-s#4"]
            .into_iter()
            .filter(|_| position.count_moves() < 16)
        {
            referee.compare(&position, text, Problem::with_orthodox_units);
        }
        Ok(())
    });
    referee.assert_all_were_solved();
}
