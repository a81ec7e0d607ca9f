//! The player's search for a mate of its own.
//!
//! The solver works through the lengths in order, and finds a shortest mate if it gets that far. A
//! long series also has a *hunt*: a beam brings the King and its attackers together, and the solver
//! tries the last few plies. A hunt that fails proves nothing.

use std::ops::ControlFlow::{self, Break, Continue};

use board_core::{Color, Role, UnitKind, Variant, attacks};
use progressive::{Bitboard, Move, Position, Square};

use super::beam::{Beam, Fate, after};
use super::{Root, noise};
use crate::budget::{Budget, Spent};
use crate::random::Seed;
use crate::series::prover::{Prover, Ration, lengths};

/// The solver reaches mates that are shorter than this soon enough.
const SHORTEST_HUNT: u32 = 8;
/// The plies at the end of a hunt that are left to the solver.
const TAIL: u32 = 4;
/// About how many moves a position has.
const BRANCHING: u64 = 25;
/// Chance in a hunt's ratings, so that each one goes a different way.
const LUCK: u32 = 8;

/// What the solver may spend on further mates, once there is one and several lines are wanted.
const NODES_FOR_MORE_MATES: u64 = 1_000_000;

/// A search for a mate that can be left and taken up again.
pub(super) struct Attack<'a> {
    root: Root<'a>,
    /// The lengths that are not yet refuted, the shortest last.
    untried: Vec<u32>,
    max_width: usize,
    seed: Seed,
}

impl<'a> Attack<'a> {
    pub(super) fn new(root: Root<'a>, plies: u32, max_width: usize, seed: Seed) -> Self {
        let mut untried: Vec<_> = lengths(root.position, root.position.player(), plies).collect();
        untried.reverse();
        Self { root, untried, max_width, seed }
    }

    /// Whether it is proved that there is no mate.
    pub(super) fn is_hopeless(&self) -> bool {
        self.untried.is_empty()
    }

    /// Gives the solver `nodes`, and a hunt about as many.
    pub(super) fn work(
        &mut self,
        prover: &mut Prover,
        budget: &mut Budget,
        nodes: u64,
    ) -> Result<Option<Vec<Move>>, Spent> {
        let until = budget.nodes() + nodes;
        while let Some(&length) = self.untried.last() {
            match self.first_mate(length, prover, Ration { budget, until }) {
                Ok(None) => self.untried.pop(),
                Ok(mate) => return Ok(mate),
                Err(Spent) => break,
            };
        }
        match self.untried.first() {
            Some(&plies @ SHORTEST_HUNT..) => self.hunt(plies, prover, budget, nodes),
            _ => Ok(None),
        }
    }

    fn first_mate(
        &self,
        plies: u32,
        prover: &mut Prover,
        ration: Ration<'_>,
    ) -> Result<Option<Vec<Move>>, Spent> {
        if self.root.moves.is_all() {
            return prover.first_mate(self.root.position, plies, ration);
        }
        let mut mate = None;
        self.each_mate(plies, prover, ration, |line| {
            mate = Some(line);
            Break(())
        })?;
        Ok(mate)
    }

    /// `first`, and as many mates of its length as the solver soon finds, up to `count` in all. No
    /// two end in the same position.
    pub(super) fn mates_like(
        &self,
        first: Vec<Move>,
        count: usize,
        prover: &mut Prover,
        budget: &mut Budget,
    ) -> Vec<Vec<Move>> {
        let end = |line: &[Move]| {
            line.iter().fold(*self.root.position, |at, &mv| after(&at, mv)).repetition_key()
        };
        let (plies, mut ends, mut mates) = (first.len() as u32, vec![end(&first)], vec![first]);
        if count > 1 {
            let ration = Ration { until: budget.nodes() + NODES_FOR_MORE_MATES, budget };
            // When the ration runs out, those that were found stand.
            let _ = self.each_mate(plies, prover, ration, |line| {
                let end = end(&line);
                if !ends.contains(&end) {
                    ends.push(end);
                    mates.push(line);
                }
                if mates.len() < count { Continue(()) } else { Break(()) }
            });
        }
        mates
    }

    /// Gives `found` each mate of this length that begins with one of the root moves.
    fn each_mate(
        &self,
        plies: u32,
        prover: &mut Prover,
        Ration { budget, until }: Ration<'_>,
        mut found: impl FnMut(Vec<Move>) -> ControlFlow<()>,
    ) -> Result<(), Spent> {
        let Root { position, moves } = self.root;
        for mv in position.legal_moves().iter().filter(|&mv| moves.allows(*mv)) {
            let (next, mut flow) = (mv.play(), Continue(()));
            if plies > 1 {
                prover.each_mate(&next, plies - 1, Ration { budget, until }, &mut |rest| {
                    flow = found([&[*mv], rest].concat());
                    flow
                })?;
            } else if Fate::of(&next, position.player()) == Fate::Won {
                flow = found(vec![*mv]);
            }
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn hunt(
        &self,
        plies: u32,
        prover: &mut Prover,
        budget: &mut Budget,
        nodes: u64,
    ) -> Result<Option<Vec<Move>>, Spent> {
        let (player, until, approach) =
            (self.root.position.player(), budget.nodes() + nodes, plies - TAIL);
        let width = (nodes / 2 / BRANCHING / u64::from(approach)).clamp(1, self.max_width as u64);
        let seed = self.seed.branch(nodes);
        let judge =
            |position: &Position, _| closeness(position, player) + noise(seed, position, LUCK);
        let mut beam = Beam::search(self.root, approach, width as usize, &judge, budget)?;
        while let Some(end) = beam.ends.pop() {
            let (line, position) = beam.follow(end);
            for length in lengths(&position, player, TAIL) {
                match prover.first_mate(&position, length, Ration { budget, until }) {
                    Ok(Some(mate)) => return Ok(Some([line, mate].concat())),
                    Ok(None) => {}
                    Err(Spent) => return Ok(None),
                }
            }
        }
        Ok(beam.win)
    }
}

/// How much the position looks like a mate by `attacker`.
fn closeness(position: &Position, attacker: Color) -> i32 {
    let king = position.king(!attacker);
    let occupied = position.occupied().without(king);
    let (mut guarded, mut force, mut best_pawn) = (Bitboard::EMPTY, 0, 0);
    for (role, worth) in
        [(Role::Queen, 90), (Role::Rook, 50), (Role::Bishop, 25), (Role::Knight, 25)]
    {
        for from in position.squares_of(role.of(attacker)) {
            guarded |= attacks::of(role, attacker, from, occupied);
            force +=
                worth + (8 - from.distance(king) as i32) * if role == Role::Knight { 2 } else { 1 };
        }
    }
    let pawns = position.squares_of(Role::Pawn.of(attacker));
    for pawn in pawns {
        best_pawn = best_pawn.max(pawn.rank().for_side(attacker).index() as i32);
    }
    let own_king = position.king(attacker);
    guarded |= attacks::pawns(attacker, pawns) | attacks::king(own_king);
    let flights = attacks::king(king).without(guarded | position.occupied_by(!attacker));
    // With enough force already, a Pawn's advance and the King's help are wasted moves.
    let need = if force < 100 { 4 } else { 1 };
    force + need * (3 * best_pawn - own_king.distance(king) as i32)
        - 8 * flights.len() as i32
        - 6 * steps_to_edge(king)
}

fn steps_to_edge(square: Square) -> i32 {
    let (file, rank) = (square.file().index() as i32, square.rank().index() as i32);
    file.min(7 - file).min(rank).min(7 - rank)
}
