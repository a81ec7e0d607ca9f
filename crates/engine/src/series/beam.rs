//! Finding good ends of a series, by following only the best lines at each ply.

use std::cmp::Reverse;
use std::collections::HashSet;

use board_core::{Color, Key, LegalMoves, Move, OrthodoxMoves, Variant};
use search::{Budget, OutOfBudget, RootMoves};

/// How many ends are kept for each line that is followed. The best few often fail to one mate.
const ENDS_PER_LINE: usize = 8;

/// More than the bytes that a search takes for each line of its width: 8 a ply, twice 88 for
/// positions, and 24 for each of twice its ends.
pub(super) const BYTES_PER_LINE: usize = 1024;

/// Where a series is played from, and the moves that it may begin with.
#[derive(Clone, Copy)]
pub(super) struct Root<'a, V> {
    pub position: &'a V,
    pub moves: RootMoves<'a>,
}

/// Rates a position, given whether the player moves on from it. Greater is better.
pub(super) trait Rater<V>: Fn(&V, bool) -> i32 {}
impl<V, F: Fn(&V, bool) -> i32> Rater<V> for F {}

/// A move, and the index of the line that it extends.
#[derive(Clone, Copy)]
struct Link<V> {
    parent: u32,
    mv: Move<V>,
}

/// A position that a line reaches.
#[derive(Clone, Copy)]
pub(super) struct End<V> {
    pub score: i32,
    pub key: Key,
    /// The plies of the line before its last.
    depth: u8,
    link: Link<V>,
}

/// What one search found.
pub(super) struct Beam<V> {
    start: V,
    /// The lines that were followed, ply by ply.
    links: Vec<Vec<Link<V>>>,
    /// The ends of whole series at which the game goes on, the best last.
    pub ends: Vec<End<V>>,
    /// A line that mates the opponent.
    pub win: Option<Vec<Move<V>>>,
    /// A line that ends in a draw.
    draw: Option<Vec<Move<V>>>,
    /// Whether no line was dropped, so that a wider search would find no more.
    pub is_exhaustive: bool,
}

impl<V: OrthodoxMoves> Beam<V> {
    /// A beam that has found nothing.
    pub(super) fn empty(start: &V) -> Self {
        let (links, ends) = (Vec::new(), Vec::new());
        Self { start: *start, links, ends, win: None, draw: None, is_exhaustive: false }
    }

    /// Follows `width` lines for `plies` plies, or until a check ends the series. Those in which the
    /// player is mated are dropped.
    pub(super) fn search(
        root: Root<'_, V>,
        plies: u32,
        width: usize,
        rater: &impl Rater<V>,
        budget: &mut Budget,
    ) -> Result<Self, OutOfBudget> {
        let start = root.position;
        let (mut beam, player) =
            (Self { is_exhaustive: true, ..Self::empty(start) }, start.player());
        let (mut front, mut ends) =
            (vec![(*start, start.repetition_key())], Shortlist::new(width * ENDS_PER_LINE));
        for depth in 0..plies as u8 {
            let mut best = Shortlist::new(width);
            for (parent, (position, key)) in (0..).zip(&front) {
                for mv in
                    position.legal_moves().iter().filter(|&mv| depth > 0 || root.moves.allows(*mv))
                {
                    budget.spend()?;
                    let (next, link) = (mv.play(), Link { parent, mv: mv.to_move() });
                    match Status::of(&next, player) {
                        Status::Open => {
                            let goes_on = u32::from(depth) + 1 < plies
                                && (V::SIDES_ALTERNATE || next.player() == player);
                            let end = End {
                                score: rater(&next, goes_on),
                                key: key.after(mv, &next),
                                depth,
                                link,
                            };
                            if goes_on { best.offer(end) } else { ends.offer(end) }
                        }
                        Status::Won => {
                            return Ok(Self { win: Some(beam.line_to(depth, link)), ..beam });
                        }
                        Status::Drawn if beam.draw.is_none() => {
                            beam.draw = Some(beam.line_to(depth, link))
                        }
                        Status::Drawn | Status::Lost => {}
                    }
                }
            }
            best.trim();
            beam.is_exhaustive &= best.floor.is_none();
            let reached =
                |end: &End<V>| (after(&front[end.link.parent as usize].0, &[end.link.mv]), end.key);
            front = best.ends.iter().map(reached).collect();
            beam.links.push(best.ends.iter().map(|end| end.link).collect());
        }
        ends.trim();
        ends.ends.reverse();
        Ok(Self {
            is_exhaustive: beam.is_exhaustive && ends.floor.is_none(),
            ends: ends.ends,
            ..beam
        })
    }

    /// The moves to one of the ends, and the position there.
    pub(super) fn follow(&self, end: End<V>) -> (Vec<Move<V>>, V) {
        self.play(self.line_to(end.depth, end.link))
    }

    /// The moves to a draw, and the position there.
    pub(super) fn draw(&self) -> Option<(Vec<Move<V>>, V)> {
        self.draw.clone().map(|line| self.play(line))
    }

    fn play(&self, line: Vec<Move<V>>) -> (Vec<Move<V>>, V) {
        let position = after(&self.start, &line);
        (line, position)
    }

    fn line_to(&self, depth: u8, mut link: Link<V>) -> Vec<Move<V>> {
        let mut line = vec![link.mv];
        for ply in self.links[..depth.into()].iter().rev() {
            link = ply[link.parent as usize];
            line.push(link.mv);
        }
        line.reverse();
        line
    }
}

pub(super) fn after<V: OrthodoxMoves>(position: &V, line: &[Move<V>]) -> V {
    line.iter()
        .fold(*position, |at, &mv| at.legal(mv).expect("the move was generated there").play())
}

/// How the game stands for the player, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Lost,
    Drawn,
    Open,
    Won,
}

impl Status {
    pub(super) fn of(position: &impl Variant, player: Color) -> Self {
        match position.outcome().map(|outcome| outcome.winner()) {
            None => Self::Open,
            Some(None) => Self::Drawn,
            Some(Some(winner)) if winner == player => Self::Won,
            Some(Some(_)) => Self::Lost,
        }
    }
}

/// The best ends among those offered, each position once.
struct Shortlist<V> {
    ends: Vec<End<V>>,
    length: usize,
    /// The best score that has been dropped.
    floor: Option<i32>,
}

impl<V> Shortlist<V> {
    fn new(length: usize) -> Self {
        Self { ends: Vec::with_capacity(2 * length), length, floor: None }
    }

    fn offer(&mut self, end: End<V>) {
        if Some(end.score) > self.floor {
            self.ends.push(end);
            if self.ends.len() == 2 * self.length {
                self.trim();
            }
        }
    }

    /// Transpositions have one score, so sorting brings them together.
    fn trim(&mut self) {
        self.ends.sort_unstable_by_key(|end| (Reverse(end.score), end.key));
        self.ends.dedup_by_key(|end| end.key);
        self.floor = self.floor.max(self.ends.get(self.length).map(|end| end.score));
        self.ends.truncate(self.length);
    }
}

/// The line that takes the best-looking move at each ply, and how the game stands after it.
///
/// It backs out of a self-mate, and ends in one only if every line does. It costs no budget, so
/// that there is an answer however small that is: one line takes some microseconds a ply.
pub(super) fn greedy<V: OrthodoxMoves>(
    root: Root<'_, V>,
    plies: u32,
    rater: &impl Rater<V>,
) -> (Vec<Move<V>>, V) {
    let mut walk = Greedy { root, rater, lost: HashSet::new(), line: Vec::new() };
    let mut position = *root.position;
    if let Some(end) = walk.survive(&position, plies) {
        return (walk.line, end);
    }
    while let Some(mv) = walk.moves(&position).get(0).map(|mv| mv.to_move()) {
        walk.line.push(mv);
        position = after(&position, &[mv]);
    }
    (walk.line, position)
}

struct Greedy<'a, V: OrthodoxMoves, J> {
    root: Root<'a, V>,
    rater: &'a J,
    /// The positions from which every line is a self-mate.
    lost: HashSet<Key>,
    line: Vec<Move<V>>,
}

impl<V: OrthodoxMoves, J: Rater<V>> Greedy<'_, V, J> {
    /// The moves that can extend the line, which has led to `position`.
    fn moves<'p>(&self, position: &'p V) -> LegalMoves<'p, V> {
        let mut moves = position.legal_moves();
        moves.retain(|mv| !self.line.is_empty() || self.root.moves.allows(*mv));
        moves
    }

    fn survive(&mut self, position: &V, plies: u32) -> Option<V> {
        let player = self.root.position.player();
        // A game that a rule has drawn is still searched.
        let status = if self.line.is_empty() { Status::Open } else { Status::of(position, player) };
        if status == Status::Lost || self.lost.contains(&position.search_key()) {
            return None;
        }
        if status != Status::Open || plies == 0 || position.player() != player {
            return Some(*position);
        }
        let moves = self.moves(position);
        let mut steps: Vec<_> = moves.iter().map(|mv| (mv.to_move(), mv.play())).collect();
        steps.sort_by_cached_key(|(_, next)| {
            Reverse((
                Status::of(next, player),
                (self.rater)(next, plies > 1 && next.player() == player),
            ))
        });
        for (mv, next) in steps {
            self.line.push(mv);
            if let Some(end) = self.survive(&next, plies - 1) {
                return Some(end);
            }
            self.line.pop();
        }
        self.lost.insert(position.search_key());
        None
    }
}
