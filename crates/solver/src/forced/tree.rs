//! The variations of a forced aim, once its keys are known.

use board_core::{Legal, Move, Variant};

use super::Forced;
use crate::halt::Halt;
use crate::problem::Problem;
use crate::table::Table;
use crate::tree::{Branch, MOST_MOVES, SolutionTree};
use crate::worker::Worker;

/// Tries have variations in a problem of at most this many plies, which is a two-mover.
const MOST_FOR_TRIED_PLAY: u32 = 4;

/// Gives a tree of bare keys its variations, tries and set play. What is done stays if it halts.
pub(crate) fn grow<V: Variant>(
    tree: &mut SolutionTree<Move<V>>,
    problem: &Problem<V>,
    (table, threads): (&Table, usize),
    worker: &mut Worker<'_, V>,
) -> Result<(), Halt> {
    let (start, plies) = (&problem.position, problem.plies);
    let mut room = MOST_MOVES;
    let mut grow_each = |branches: &mut [Branch<Move<V>>], worker: &mut Worker<'_, V>| {
        Forced::with(problem, table, worker, |search| {
            let mut grower = Grower { search, room: &mut room };
            branches.iter_mut().try_for_each(|branch| grower.first_move(branch))
        })
    };
    grow_each(&mut tree.keys, worker)?;

    let is_key = |mv| tree.keys.iter().any(|key| key.mv == mv);
    tree.tries = Forced::judge_first_moves(problem, (table, threads), worker, |search, mv| {
        let refutation = if is_key(*mv) { None } else { only_refutation(search, mv, plies)? };
        Ok(refutation.map(|_| Branch { refutation, ..Branch::new(*mv) }))
    })?;
    if plies <= MOST_FOR_TRIED_PLAY {
        grow_each(&mut tree.tries, worker)?;
    }

    if let Some(passed) =
        start.pass().filter(|_| problem.stipulation.is_some_and(|it| it.has_set_play))
    {
        tree.set_play = Forced::with(problem, table, worker, |search| {
            Grower { search, room: &mut room }.defences(&passed, plies - 1, &Continuations::none())
        })?;
    }
    tree.is_whole = room > 0;
    Ok(())
}

fn only_refutation<V: Variant>(
    search: &mut Forced<'_, '_, V>,
    mv: Legal<'_, V>,
    plies: u32,
) -> Result<Option<Move<V>>, Halt> {
    let (next, mut refutation) = (mv.play(), None);
    let defences = next.legal_moves();
    // A move that leaves no choice tempts nobody.
    if plies == 1 || defences.len() == 1 || next.own_outcome().is_some() {
        return Ok(None);
    }
    for defence in defences.iter() {
        if !search.fails(defence, plies - 1)? && refutation.replace(*defence).is_some() {
            return Ok(None);
        }
    }
    Ok(refutation)
}

/// The attacker's quickest moves in a position, and the plies that they take.
struct Continuations<V> {
    plies: u32,
    branches: Vec<Branch<Move<V>>>,
}

impl<V> Continuations<V> {
    fn none() -> Self {
        Self { plies: 0, branches: Vec::new() }
    }
}

struct Grower<'s, 'a, 'w, V: Variant> {
    search: &'s mut Forced<'a, 'w, V>,
    /// How many more moves the tree may have.
    room: &'s mut usize,
}

impl<V: Variant> Grower<'_, '_, '_, V> {
    fn first_move(&mut self, branch: &mut Branch<Move<V>>) -> Result<(), Halt> {
        let problem = self.search.problem;
        if let Some(mv) = Legal::new(&problem.position, branch.mv) {
            *branch = Branch { refutation: branch.refutation, ..self.attack(mv, problem.plies)? };
        }
        Ok(())
    }

    /// The attacker's move, as the first of at most `plies` plies.
    fn attack(&mut self, mv: Legal<'_, V>, plies: u32) -> Result<Branch<Move<V>>, Halt> {
        let (next, mut branch) = (mv.play(), Branch::new(*mv));
        *self.room = self.room.saturating_sub(1);
        if plies > 1 && *self.room > 0 && self.search.problem.ending(&next).is_none() {
            let threat = next.pass().map(|passed| self.continuations(&passed, plies - 2));
            let threat = threat.transpose()?.flatten().unwrap_or_else(Continuations::none);
            branch.replies = self.defences(&next, plies - 1, &threat)?;
            branch.threats = threat.branches;
        }
        Ok(branch)
    }

    /// The defences that fail, but for those after which a threat is carried out all the same.
    fn defences(
        &mut self,
        position: &V,
        plies: u32,
        threat: &Continuations<V>,
    ) -> Result<Vec<Branch<Move<V>>>, Halt> {
        let mut defences = Vec::new();
        'defences: for defence in position.legal_moves().iter().filter(|_| plies > 0) {
            let next = defence.play();
            for mv in threat.branches.iter().filter_map(|branch| Legal::new(&next, branch.mv)) {
                if self.search.forces(mv, threat.plies)? {
                    continue 'defences;
                }
            }
            if *self.room > 0
                && let Some(replies) = self.continuations(&next, plies - 1)?
            {
                *self.room = self.room.saturating_sub(1);
                defences.push(Branch { replies: replies.branches, ..Branch::new(*defence) });
            }
        }
        Ok(defences)
    }

    /// The attacker's quickest moves, if the aim can be forced. There are none if it is reached.
    fn continuations(
        &mut self,
        position: &V,
        plies: u32,
    ) -> Result<Option<Continuations<V>>, Halt> {
        if let Some(is_reached) = self.search.problem.ending(position) {
            return Ok(is_reached.then(Continuations::none));
        }
        let Some(plies) = self.search.shortest(position, plies)? else { return Ok(None) };
        let mut branches = Vec::new();
        for mv in position.legal_moves().iter() {
            if self.search.forces(mv, plies)? {
                branches.push(self.attack(mv, plies)?);
            }
        }
        Ok(Some(Continuations { plies, branches }))
    }
}
