//! Finding good ends of a series, by following only the best lines at each ply.

use std::cmp::Reverse;
use std::collections::HashSet;

use board_core::{Color, Key, Variant};
use progressive::{LegalMoves, Move, Position};

use super::Root;
use crate::budget::{Budget, Spent};

/// How many ends are kept for each line that is followed. The best few often fail to one mate.
const ENDS_PER_LINE: usize = 8;

/// More than the bytes that a search takes for each line of its width: 8 a ply, twice 72 for
/// positions, and 24 for each of twice its ends.
pub(super) const BYTES_PER_LINE: usize = 1024;

/// Rates a position, given the plies that remain after it. Greater is better.
pub(super) trait Judge: Fn(&Position, u32) -> i32 {}
impl<F: Fn(&Position, u32) -> i32> Judge for F {}

/// A move, and the index of the line that it extends.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    mv: Move,
}

/// A position that a line reaches.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub score: i32,
    pub key: Key,
    link: Link,
}

/// What one search found.
pub(super) struct Beam {
    start: Position,
    /// The lines that were followed, ply by ply.
    links: Vec<Vec<Link>>,
    /// The ends of full length at which the game goes on, the best last.
    pub ends: Vec<End>,
    /// A line that mates the opponent.
    pub win: Option<Vec<Move>>,
    /// A line that ends in stalemate.
    draw: Option<Vec<Move>>,
    /// Whether no line was dropped, so that a wider search would find no more.
    pub is_exhaustive: bool,
}

impl Beam {
    /// A beam that has found nothing.
    pub(super) fn empty(start: &Position) -> Self {
        let (links, ends) = (Vec::new(), Vec::new());
        Self { start: *start, links, ends, win: None, draw: None, is_exhaustive: false }
    }

    /// Follows `width` lines for `plies` plies. Those in which the player is mated are dropped.
    pub(super) fn search(
        root: Root<'_>,
        plies: u32,
        width: usize,
        judge: &impl Judge,
        budget: &mut Budget,
    ) -> Result<Self, Spent> {
        let start = root.position;
        let (mut beam, player) =
            (Self { is_exhaustive: true, ..Self::empty(start) }, start.player());
        let mut front = vec![(*start, start.repetition_key())];
        for left in (0..plies).rev() {
            let mut best = Shortlist::new(if left == 0 { width * ENDS_PER_LINE } else { width });
            for (parent, (position, key)) in (0..).zip(&front) {
                let is_allowed = |mv: Move| left + 1 < plies || root.moves.allows(mv);
                for mv in position.legal_moves().iter().filter(|&mv| is_allowed(*mv)) {
                    budget.spend()?;
                    let (next, link) = (mv.play(), Link { parent, mv: mv.to_move() });
                    match Fate::of(&next, player) {
                        Fate::Open => {
                            let key = key.after(mv, &next);
                            best.offer(End { score: judge(&next, left), key, link });
                        }
                        Fate::Won => return Ok(Self { win: Some(beam.line_to(link)), ..beam }),
                        Fate::Drawn if beam.draw.is_none() => beam.draw = Some(beam.line_to(link)),
                        Fate::Drawn | Fate::Lost => {}
                    }
                }
            }
            best.trim();
            beam.is_exhaustive &= best.floor.is_none();
            if left == 0 {
                beam.ends = best.ends;
                beam.ends.reverse();
                break;
            }
            let reached =
                |end: &End| (after(&front[end.link.parent as usize].0, end.link.mv), end.key);
            front = best.ends.iter().map(reached).collect();
            beam.links.push(best.ends.iter().map(|end| end.link).collect());
        }
        Ok(beam)
    }

    /// The moves to one of the ends, and the position there.
    pub(super) fn follow(&self, end: End) -> (Vec<Move>, Position) {
        self.play(self.line_to(end.link))
    }

    /// The moves to a stalemate, and the position there.
    pub(super) fn draw(&self) -> Option<(Vec<Move>, Position)> {
        self.draw.clone().map(|line| self.play(line))
    }

    fn play(&self, line: Vec<Move>) -> (Vec<Move>, Position) {
        let position = line.iter().fold(self.start, |position, &mv| after(&position, mv));
        (line, position)
    }

    fn line_to(&self, mut link: Link) -> Vec<Move> {
        let mut line = vec![link.mv];
        for ply in self.links.iter().rev() {
            link = ply[link.parent as usize];
            line.push(link.mv);
        }
        line.reverse();
        line
    }
}

pub(super) fn after(position: &Position, mv: Move) -> Position {
    position.legal(mv).expect("the move was generated here").play()
}

/// How the game stands for the player, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Lost,
    Drawn,
    Open,
    Won,
}

impl Fate {
    pub(super) fn of(position: &Position, player: Color) -> Self {
        match position.has_moves() {
            true => Self::Open,
            false if !position.is_check() => Self::Drawn,
            false if position.side() == player => Self::Lost,
            false => Self::Won,
        }
    }
}

/// The best ends among those offered, each position once.
struct Shortlist {
    ends: Vec<End>,
    length: usize,
    /// The best score that has been dropped.
    floor: Option<i32>,
}

impl Shortlist {
    fn new(length: usize) -> Self {
        Self { ends: Vec::with_capacity(2 * length), length, floor: None }
    }

    fn offer(&mut self, end: End) {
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
pub(super) fn greedy(root: Root<'_>, plies: u32, judge: &impl Judge) -> (Vec<Move>, Position) {
    let mut walk = Greedy { root, judge, lost: HashSet::new(), line: Vec::new() };
    let mut position = *root.position;
    if let Some(end) = walk.survive(&position, plies) {
        return (walk.line, end);
    }
    while let Some(mv) = walk.moves(&position).get(0).map(|mv| mv.to_move()) {
        walk.line.push(mv);
        position = after(&position, mv);
    }
    (walk.line, position)
}

struct Greedy<'a, J> {
    root: Root<'a>,
    judge: &'a J,
    /// The positions from which every line is a self-mate.
    lost: HashSet<Key>,
    line: Vec<Move>,
}

impl<J: Judge> Greedy<'_, J> {
    /// The moves that can extend the line, which has led to `position`.
    fn moves<'p>(&self, position: &'p Position) -> LegalMoves<'p> {
        let mut moves = position.legal_moves();
        moves.retain(|mv| !self.line.is_empty() || self.root.moves.allows(*mv));
        moves
    }

    fn survive(&mut self, position: &Position, plies: u32) -> Option<Position> {
        let player = self.root.position.player();
        let fate = Fate::of(position, player);
        if fate == Fate::Lost || self.lost.contains(&position.search_key()) {
            return None;
        }
        if fate != Fate::Open || plies == 0 {
            return Some(*position);
        }
        let moves = self.moves(position);
        let mut steps: Vec<_> = moves.iter().map(|mv| (mv.to_move(), mv.play())).collect();
        steps.sort_by_cached_key(|(_, next)| {
            Reverse((Fate::of(next, player), (self.judge)(next, plies - 1)))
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
