//! The proof of a forced aim: a depth-first search that deepens at each of the attacker's moves.

use std::cmp::Reverse;
use std::sync::atomic::AtomicUsize;

use board_core::{Legal, LegalMoves, Move, UnitKind, Variant};

use crate::halt::Halt;
use crate::problem::Problem;
use crate::table::{Bounds, Table, TableKey};
use crate::worker::{TaskClaims, Worker};

/// From this many plies on, it pays to play each move and count the answers before any is searched.
const FEWEST_SORTED: u32 = 4;

/// One thread's search. The side that starts the problem is the attacker, in self play too.
pub(crate) struct Forced<'a, 'w, V: Variant> {
    pub(super) problem: &'a Problem<V>,
    table: &'a Table,
    key: &'a dyn Fn(&V) -> TableKey,
    worker: &'a mut Worker<'w, V>,
    /// By the plies that are left, the last two moves that won the argument there, the latest first.
    killers: Vec<[Option<Move<V>>; 2]>,
}

impl<V: Variant> Forced<'_, '_, V> {
    /// Runs `work` with a search on the calling thread.
    pub(super) fn with<T>(
        problem: &Problem<V>,
        table: &Table,
        worker: &mut Worker<'_, V>,
        work: impl FnOnce(&mut Forced<'_, '_, V>) -> T,
    ) -> T {
        let killers = vec![[None; 2]; problem.plies as usize + 1];
        work(&mut Forced { problem, table, key: &problem.keys(), worker, killers })
    }

    /// Shares out the first moves, the most forcing first. It returns those of which `judge` has
    /// something to say, in the generator's order.
    pub(super) fn judge_first_moves<T: Send>(
        problem: &Problem<V>,
        (table, threads): (&Table, usize),
        worker: &mut Worker<'_, V>,
        judge: impl Fn(&mut Forced<'_, '_, V>, Legal<'_, V>) -> Result<Option<T>, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        let next = AtomicUsize::new(0);
        let search = |search: &mut Forced<'_, '_, V>| {
            let (start, mut claims) = (problem.position.for_thread(), TaskClaims::new(&next));
            let mut moves = Vec::from_iter(start.legal_moves().iter().enumerate());
            moves.retain(|_| start.own_outcome().is_none());
            moves.sort_by_cached_key(|(_, mv)| mv.play().count_moves());
            let mut judged = Vec::new();
            for (index, mv) in moves.into_iter().filter(|_| claims.claim()) {
                judged.extend(judge(search, mv)?.map(|it| (index, it)));
            }
            Ok(judged)
        };
        let judged =
            worker.share(threads, |worker| Forced::with(problem, table, worker, search))?;
        let mut judged = Vec::from_iter(judged.into_iter().flatten());
        judged.sort_by_key(|&(index, _)| index);
        Ok(judged.into_iter().map(|(_, it)| it).collect())
    }

    /// Gives the worker each key that takes `plies` plies, but for those that are `known`.
    pub(crate) fn each_key(
        problem: &Problem<V>,
        plies: u32,
        known: &[Move<V>],
        (table, threads): (&Table, usize),
        worker: &mut Worker<'_, V>,
    ) -> Result<(), Halt> {
        let threads = if plies > FEWEST_SORTED { threads } else { 1 };
        Self::judge_first_moves(problem, (table, threads), worker, |search, mv| {
            if !known.contains(&mv) && search.forces(mv, plies)? {
                search.worker.report(&[*mv])?;
            }
            Ok(None::<()>)
        })
        .map(drop)
    }

    /// Whether the attacker's move, as the first of `plies` plies, reaches the aim whatever the defence.
    #[inline]
    pub(super) fn forces(&mut self, mv: Legal<'_, V>, plies: u32) -> Result<bool, Halt> {
        self.worker.spend_node()?;
        let next = mv.play();
        if plies == 1 || next.own_outcome().is_some() {
            return Ok(self.problem.is_reached(&next));
        }
        let defences = next.legal_moves();
        if defences.is_empty() {
            return Ok(self.problem.is_reached(&next));
        }
        let refutes = |search: &mut Self, mv: Legal<'_, V>| Ok(!search.fails(mv, plies - 1)?);
        Ok(!self.any_move(&defences, plies - 1, refutes)?)
    }

    /// Whether the aim is reached in spite of a defence, which is the first of `plies` plies.
    #[inline]
    pub(super) fn fails(&mut self, defence: Legal<'_, V>, plies: u32) -> Result<bool, Halt> {
        let next = defence.play();
        match plies - 1 {
            0 => Ok(self.problem.is_reached(&next)),
            1 => Ok(self.problem.can_finish(&next)),
            left => Ok(self.proof(&next, left)?.is_some()),
        }
    }

    /// The fewest plies, up to `plies`, in which the attacker to move can force the aim.
    pub(super) fn shortest(&mut self, position: &V, plies: u32) -> Result<Option<u32>, Halt> {
        for length in lengths(plies) {
            if let Some(proved) = self.proof(position, length)? {
                return Ok(Some(proved));
            }
        }
        Ok(None)
    }

    /// Some number of plies, up to `plies`, in which the attacker to move can force the aim.
    fn proof(&mut self, position: &V, plies: u32) -> Result<Option<u32>, Halt> {
        let key = (self.key)(position);
        let known = self.table.get(key);
        if (1..=plies).contains(&known.proved.into()) {
            return Ok(Some(known.proved.into()));
        } else if u32::from(known.refuted) >= plies {
            return Ok(None);
        } else if let Some(is_reached) = self.problem.ending(position) {
            return Ok(is_reached.then_some(0));
        }
        // Most defences lose quickly, so the short lengths come first.
        let moves = position.legal_moves();
        for length in lengths(plies).filter(|&length| length > known.refuted.into()) {
            let is_forced = match length {
                1 => self.problem.can_finish(position),
                _ => self.any_move(&moves, length, |search, mv| search.forces(mv, length))?,
            };
            if is_forced {
                let refuted = length.saturating_sub(2) as u8;
                self.table.insert(key, Bounds { refuted, proved: length as u8 });
                return Ok(Some(length));
            }
        }
        self.table.insert(key, Bounds { refuted: plies as u8, ..known });
        Ok(None)
    }

    /// Whether one of the moves is good, for whichever side has them. The likeliest are tried first.
    #[inline]
    fn any_move(
        &mut self,
        moves: &LegalMoves<'_, V>,
        plies: u32,
        mut is_good: impl FnMut(&mut Self, Legal<'_, V>) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        let killers = self.killers[plies as usize];
        let mut try_move = |mv: Legal<'_, V>| {
            let is_good = is_good(self, mv)?;
            if is_good && killers[0] != Some(*mv) {
                self.killers[plies as usize] = [Some(*mv), killers[0]];
            }
            Ok(is_good)
        };
        let mut first_good = |moves: &mut dyn Iterator<Item = Legal<'_, V>>| {
            moves.map(&mut try_move).find(|tried| tried != &Ok(false))
        };
        let mut others = moves.iter().filter(|mv| !killers.contains(&Some(**mv)));
        let found = first_good(&mut killers.iter().filter_map(|&killer| moves.find(killer?)));
        let found = found.or_else(|| {
            if plies < FEWEST_SORTED {
                return first_good(&mut others);
            }
            let mut others = Vec::from_iter(others);
            others.sort_by_cached_key(|&mv| Reverse(promise(mv)));
            first_good(&mut others.into_iter())
        });
        found.unwrap_or(Ok(false))
    }
}

/// The lengths that the attacker's play can have, up to `plies`.
fn lengths(plies: u32) -> impl Iterator<Item = u32> {
    (2 - plies % 2..=plies).step_by(2)
}

/// A move that leaves few answers is soon proved, and often right.
fn promise<V: Variant>(mv: Legal<'_, V>) -> i32 {
    let is_king = mv.role() == Some(V::Role::KING);
    4 * i32::from(mv.is_capture()) + i32::from(is_king) - mv.play().count_moves() as i32
}
