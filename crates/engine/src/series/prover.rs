//! The exact search for a helpmate of a given length.

use std::ops::ControlFlow::{self, Break, Continue};

use board_core::cpu::{Cpu, Job, dispatch};
use board_core::{Color, Key, Variant};
use progressive::{Bitboard, LegalMoves, Move, Position};

use super::net::Leads;
use super::refuted::Refuted;
use crate::budget::{Budget, Spent};

/// The legs of sketches that take about as long as a position, and count as a node.
const LEGS_PER_NODE: u32 = 16;

/// A part of a budget. A search that outruns it can be begun again, and skips what it had refuted.
pub(super) struct Ration<'a> {
    pub budget: &'a mut Budget,
    /// The budget's count of nodes at which the ration ends.
    pub until: u64,
}

impl Ration<'_> {
    #[inline(always)]
    fn spend(&mut self) -> Result<(), Spent> {
        if self.budget.nodes() >= self.until { Err(Spent) } else { self.budget.spend() }
    }
}

/// Finds helpmates, and remembers where there are none.
pub(super) struct Prover {
    refuted: Refuted,
    favourites: Favourites,
}

impl Prover {
    pub(super) fn new(memory: usize) -> Self {
        Self { refuted: Refuted::new(memory), favourites: Favourites::default() }
    }

    /// The first of [`each_mate`](Self::each_mate).
    pub(super) fn first_mate(
        &mut self,
        position: &Position,
        plies: u32,
        ration: Ration<'_>,
    ) -> Result<Option<Vec<Move>>, Spent> {
        let mut mate = None;
        self.each_mate(position, plies, ration, &mut |line| {
            mate = Some(line.to_vec());
            Break(())
        })?;
        mate.iter().flatten().for_each(|&mv| self.favourites.add(mv));
        Ok(mate)
    }

    /// Gives `found` each mate on the last of `plies` plies, until it breaks.
    ///
    /// The same colour must have no shorter mate. Then no position on the way has a shorter one
    /// either, so one that fails has none in *at most* the plies left, and is remembered so.
    pub(super) fn each_mate(
        &mut self,
        position: &Position,
        plies: u32,
        ration: Ration<'_>,
        found: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<(), Spent> {
        let attacker = if plies % 2 == 1 { position.side() } else { !position.side() };
        let Self { refuted, favourites } = self;
        let search =
            Search { refuted, favourites, ration, found, attacker, line: Vec::new(), mates: 0 };
        match dispatch(Root { search, position, plies }) {
            Err(Halt::Spent) => Err(Spent),
            Ok(()) | Err(Halt::Satisfied) => Ok(()),
        }
    }
}

/// The lengths up to `plies` of the lines that `attacker` ends, shortest first.
pub(super) fn lengths(
    position: &Position,
    attacker: Color,
    plies: u32,
) -> impl Iterator<Item = u32> + use<> {
    (if position.side() == attacker { 1 } else { 2 }..plies + 1).step_by(2)
}

/// The moves of the mates found so far. A like position often has a like mate, so they go first.
#[derive(Default)]
struct Favourites {
    /// By origin and target, the count of moves when each was last added. Empty until one is.
    stamps: Vec<[u32; 64]>,
    added: u32,
}

impl Favourites {
    fn add(&mut self, mv: Move) {
        self.stamps.resize(64, [0; 64]);
        self.added = self.added.saturating_add(1);
        self.stamps[mv.origin().index()][mv.target().index()] = self.added;
    }

    /// The index of the move to try next.
    #[inline(always)]
    fn first_of(&self, moves: &LegalMoves<'_>) -> usize {
        if self.stamps.is_empty() {
            return 0;
        }
        let stamps = moves.iter().map(|mv| self.stamps[mv.origin().index()][mv.target().index()]);
        stamps.enumerate().max_by_key(|&(_, stamp)| stamp).map_or(0, |(index, _)| index)
    }
}

enum Halt {
    Spent,
    Satisfied,
}

impl From<Spent> for Halt {
    fn from(_: Spent) -> Self {
        Self::Spent
    }
}

struct Search<'a> {
    refuted: &'a mut Refuted,
    favourites: &'a Favourites,
    ration: Ration<'a>,
    found: &'a mut dyn FnMut(&[Move]) -> ControlFlow<()>,
    attacker: Color,
    line: Vec<Move>,
    mates: u64,
}

struct Root<'a> {
    search: Search<'a>,
    position: &'a Position,
    plies: u32,
}

impl Job for Root<'_> {
    type Output = Result<(), Halt>;

    #[inline(always)]
    fn run(mut self, cpu: impl Cpu) -> Self::Output {
        // The ply is left out of the key: a helpmate does not depend on who chooses its moves.
        const ATTACKER: Key = Key::feature("attacker");
        let key = self.position.repetition_key() + ATTACKER.with_value(self.search.attacker as u64);
        self.search.visit(cpu, self.position, key, self.plies, Bitboard::FULL)
    }
}

impl Search<'_> {
    /// Every mate from here has its King on one of `graves`.
    #[inline(always)]
    fn visit(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        key: Key,
        plies: u32,
        graves: Bitboard,
    ) -> Result<(), Halt> {
        self.ration.spend()?;
        let is_worth_keeping = plies > 1;
        if is_worth_keeping && self.refuted.contains(key, plies) {
            return Ok(());
        }
        let mates = self.mates;
        cpu.outline(
            #[inline(always)]
            || self.expand(cpu, position, key, plies, graves),
        )?;
        if is_worth_keeping && self.mates == mates {
            self.refuted.insert(key, plies);
        }
        Ok(())
    }

    #[inline(always)]
    fn expand(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        key: Key,
        plies: u32,
        graves: Bitboard,
    ) -> Result<(), Halt> {
        let leads = Leads::find(cpu, position, self.attacker, plies, graves);
        (0..leads.effort / LEGS_PER_NODE).try_for_each(|_| self.ration.spend())?;
        if leads.graves.is_empty() {
            return Ok(());
        }
        let mut moves = position.legal_moves_to(leads.targets());
        moves.retain(|mv| leads.admits(mv));
        while let Some(mv) = moves.swap_remove(self.favourites.first_of(&moves)) {
            let next = mv.play();
            self.line.push(mv.to_move());
            if plies > 1 {
                self.visit(cpu, &next, key.after(mv, &next), plies - 1, leads.graves)?;
            } else if next.is_check() && !next.has_moves() {
                self.mates += 1;
                let Continue(()) = (self.found)(&self.line) else { return Err(Halt::Satisfied) };
            }
            self.line.pop();
        }
        Ok(())
    }
}
