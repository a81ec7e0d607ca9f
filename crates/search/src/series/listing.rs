//! Listing a player's choices in one position: a mate if there is one, and else the best ends.

use std::collections::HashSet;
use std::hint::black_box;

use board_core::{Key, Move, Variant};

use super::beam::{BYTES_PER_LINE, Beam, Noise, Shape};
use super::mates::{Killers, MateFinder, Sought};
use super::turn::{Start, after, is_planned_whole, plies_of, width_for};
use crate::{Budget, Evaluator, Limits, OutOfBudget, RootMoves, Score};

/// A glance that finds only losses looks no wider than this.
const WIDEST_GLANCE: usize = 1024;

/// A series, and the position that it leaves.
pub(super) struct End<V> {
    pub(super) line: Vec<Move<V>>,
    pub(super) key: Key,
    /// What the evaluation makes of it, for the player.
    pub(super) value: i32,
    /// The centipawns by which chance overrates it.
    pub(super) noise: i32,
}

/// A line to the end of the game, and what it is worth to the player.
pub(super) type Finish<V> = (Vec<Move<V>>, Score);

/// A piece of work for one thread.
pub(super) struct Job<'a, V> {
    pub(super) position: V,
    pub(super) moves: RootMoves<'a>,
    pub(super) noise: Noise,
    /// Whether the King's safety comes before all else.
    pub(super) is_wary: bool,
    /// The longest mate that the player sees, in plies. It is within the series.
    pub(super) sight: u32,
    /// What it may spend on the beam, and on looking for a mate. Either may be nothing.
    pub(super) beam_nodes: u64,
    pub(super) mate_nodes: u64,
    /// How many ends are wanted, besides those that have been `tried`.
    pub(super) wanted: usize,
    pub(super) tried: HashSet<Key>,
}

impl<V: Variant> Job<'_, V> {
    fn start(&self) -> Start<'_, V> {
        Start { position: &self.position, moves: self.moves }
    }

    /// The shape of its beam at this `width`.
    fn shape(&self, width: usize) -> Shape {
        let &Self { noise, is_wary, .. } = self;
        Shape { plies: plies_of(&self.position), width, noise, is_wary, lists_ends: true }
    }
}

/// What came of a [`Job`].
pub(super) struct Listing<V> {
    /// A win, or else any draw and the longest loss.
    pub(super) finishes: Vec<Finish<V>>,
    /// What the beam found, if there was one.
    pub(super) ends: Option<Ends<V>>,
    pub(super) has_no_mate: bool,
}

impl<V> Listing<V> {
    fn of_win(mate: Vec<Move<V>>) -> Self {
        let score = Score::Mate(mate.len() as i32);
        Self { finishes: vec![(mate, score)], ends: None, has_no_mate: false }
    }
}

/// The ends that a beam has listed.
pub(super) struct Ends<V> {
    /// The best last. None is known to lose.
    pub(super) untried: Vec<End<V>>,
    /// The share that lost to a known mate, and whether it had more than were wanted.
    pub(super) fallen_share: f32,
    pub(super) has_more: bool,
    /// Whether no beam can be wider, and whether that is since it followed every line to its end.
    pub(super) is_widest: bool,
    pub(super) is_exhaustive: bool,
}

impl<V> Ends<V> {
    pub(super) const NONE: Self = Self {
        untried: Vec::new(),
        fallen_share: 0.0,
        has_more: false,
        is_widest: false,
        is_exhaustive: false,
    };
}

/// One thread's means.
pub(super) struct Lister<V: Variant> {
    pub(super) evaluator: Box<dyn Evaluator<V>>,
    pub(super) finder: Box<dyn MateFinder<V>>,
    pub(super) killers: Killers<V>,
    pub(super) widest: usize,
}

impl<V: Variant> Lister<V> {
    pub(super) fn run(
        &mut self,
        job: &Job<'_, V>,
        budget: &mut Budget,
    ) -> Result<Listing<V>, OutOfBudget> {
        let (start, mut has_no_mate) = (job.start(), false);
        if job.mate_nodes > 0 {
            if let Some(mate) = self.killers.find(start.position, budget)? {
                return Ok(Listing::of_win(mate.to_vec()));
            }
            match self.finder.find(start, job.sight, job.mate_nodes, budget)? {
                Sought::Mate(mate) => return Ok(self.won(start.position, mate)),
                sought => has_no_mate = sought == Sought::NoMate,
            }
        }
        if job.beam_nodes == 0 {
            return Ok(Listing { finishes: Vec::new(), ends: None, has_no_mate });
        }
        let plies = plies_of(start.position);
        let width = self.width_within_memory(width_for(start.position, plies, job.beam_nodes));
        let mut beam = Beam::search(start, job.shape(width), &mut *self.evaluator, budget)?;
        if let Some(mate) = beam.win.take() {
            return Ok(self.won(start.position, mate));
        }
        if let Some(end) = beam.ends.first()
            && let Some(mate) = self.mate_on_the_way(job, &beam.line_to(end), budget)?
        {
            return Ok(Listing::of_win(mate));
        }
        let listing = self.sift(job, &beam, width, budget)?;
        Ok(Listing { has_no_mate: has_no_mate || beam.is_exhaustive, ..listing })
    }

    /// Some way to play the series, at no cost to any budget. It loses at once only if all do.
    pub(super) fn glance(&mut self, job: &Job<'_, V>) -> Listing<V> {
        let mut glance = |budget: &mut Budget| {
            let mut width = 1;
            loop {
                let mut beam =
                    Beam::search(job.start(), job.shape(width), &mut *self.evaluator, budget)?;
                if let Some(mate) = beam.win.take() {
                    return Ok(Listing::of_win(mate));
                }
                let is_lost = beam.ends.is_empty() && beam.draw.is_none();
                if !is_lost || beam.is_exhaustive || width >= WIDEST_GLANCE {
                    // At no width, so that a proper listing follows at any level.
                    return self.sift(job, &beam, 0, budget);
                }
                width *= 4;
            }
        };
        glance(&mut Budget::new(&Limits::NONE)).expect("the budget has no limit")
    }

    fn won(&mut self, start: &V, mate: Vec<Move<V>>) -> Listing<V> {
        self.killers.add(start, &mate);
        Listing::of_win(mate)
    }

    /// A beam's own allocations cannot fail gracefully, so the system is asked first.
    fn width_within_memory(&mut self, width: usize) -> usize {
        const ALWAYS: usize = 1024;
        let is_refused =
            |width| black_box(&mut Vec::<u8>::new()).try_reserve(width * BYTES_PER_LINE).is_err();
        while width.min(self.widest) > ALWAYS && is_refused(width.min(self.widest)) {
            self.widest = width.min(self.widest) / 2;
        }
        width.min(self.widest)
    }

    /// A player who cannot see to the end of the series still sees a mate once it is near enough.
    fn mate_on_the_way(
        &mut self,
        job: &Job<'_, V>,
        line: &[Move<V>],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move<V>>>, OutOfBudget> {
        let unseen = plies_of(&job.position).saturating_sub(job.sight) as usize;
        if !(1..line.len()).contains(&unseen) {
            return Ok(None);
        }
        let near =
            Start { position: &after(&job.position, &line[..unseen]), moves: RootMoves::ALL };
        Ok(match self.finder.find(near, job.sight, job.beam_nodes, budget)? {
            Sought::Mate(mate) => Some([&line[..unseen], &mate].concat()),
            _ => None,
        })
    }

    /// Lists the best new ends that no known mate refutes, of a beam of this `width`.
    fn sift(
        &mut self,
        job: &Job<'_, V>,
        beam: &Beam<V>,
        width: usize,
        budget: &mut Budget,
    ) -> Result<Listing<V>, OutOfBudget> {
        let (shape, player) = (job.shape(width), job.position.player());
        let mut loss = beam.loss.clone();
        let mut untried = beam.ends.iter().filter(|end| !job.tried.contains(&end.key));
        let (mut ends, mut fallen) = (Vec::new(), 0);
        while ends.len() < job.wanted
            && let Some(end) = untried.next()
        {
            let (line, noise) = (beam.line_to(end), job.noise.of(end.key));
            let position = after(&job.position, &line);
            let is_reply = position.player() != player;
            match self.killers.find(&position, budget)?.filter(|_| is_reply) {
                None => {
                    let most = if is_reply && position.claim(1).is_some() { 0 } else { i32::MAX };
                    let bias = shape.bias(&position, end.key, player);
                    ends.push(End { line, key: end.key, value: most.min(end.value - bias), noise });
                }
                Some(mate) => {
                    fallen += 1;
                    if loss.as_ref().is_none_or(|loss| loss.len() < line.len() + mate.len()) {
                        loss = Some([&line, mate].concat());
                    }
                }
            }
        }
        ends.reverse();
        ends.sort_by_key(|end| end.value + end.noise);
        let ends = Ends {
            fallen_share: fallen as f32 / (fallen + ends.len() + 1) as f32,
            untried: ends,
            has_more: untried.next().is_some(),
            is_widest: beam.is_exhaustive || width == self.widest,
            is_exhaustive: beam.is_exhaustive && is_planned_whole(&job.position),
        };
        let draw = beam.draw.clone().map(|line| (line, Score::Centipawns(0)));
        let loss = loss.map(|line| (line.clone(), Score::Mate(-(line.len() as i32))));
        Ok(Listing {
            finishes: draw.into_iter().chain(loss).collect(),
            ends: Some(ends),
            has_no_mate: false,
        })
    }
}
