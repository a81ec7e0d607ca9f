//! The endings against a bare King in Scottish and Italian Progressive Chess, solved exactly.
//!
//! It is retrograde analysis, a ply at a time, for all the bare King's squares at once. A position
//! is another in each series, so the tables are made when they are needed: for the first series in
//! which the attacker could mate, and then for each later one, which is the *horizon*.

mod graph;

use std::fmt;

use board_core::{Color, Legal, Move, OrthodoxMoves, Role, UnitKind};
use search::{Budget, OutOfBudget};

use self::graph::{Graph, Placement, Table};
use crate::board::Bitboard;

/// In a later series than this, a mate's line would be too long to show.
const LAST_SERIES: u32 = 250;
/// A table of so many placements counts as a node.
const PLACEMENTS_PER_NODE: usize = 256;

/// An ending in which one side has only its King, and the other a Pawn or up to two officers too.
///
/// The attacker is taken not to castle, and not to win once it has lost a unit. So every mate is
/// forced, and none is missed unless a Rook could castle, or one of two officers could win alone.
pub struct BareKing {
    attacker: Color,
    graph: Graph,
}

/// What comes of an ending, as far as the horizon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate<V: OrthodoxMoves> {
    /// The attacker mates. This line has the fewest series against the longest defence.
    Mate(Vec<Move<V>>),
    /// The bare King is to move, and these moves save it. They end at any capture.
    Escape(Vec<Move<V>>),
    /// The attacker is to move, and cannot force mate.
    NoMate,
}

/// Of the starts of a series of the attacker's, how many it wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The positions, of which mirror images count as one.
    pub positions: usize,
    /// Those in which it forces mate.
    pub won: usize,
}

/// The wins before each ply of one series, by the plies that are left of it.
struct Plies(Vec<Table>);

impl Plies {
    /// The tables end where they begin to repeat, as they do once a ply more is only a move to spare.
    fn at(&self, left: u32) -> &Table {
        let (left, last) = (left as usize, self.0.len() - 1);
        &self.0[if left <= last { left } else { last - (left - last) % 2 }]
    }
}

impl BareKing {
    /// The position's ending, if it is one of these.
    pub fn of<V: OrthodoxMoves>(position: &V) -> Option<Self> {
        Self::within(position, usize::MAX)
    }

    /// The same, unless it takes more than so many `bytes`: 1 MiB for an officer, 5 for a Pawn,
    /// and 30 for two officers.
    pub fn within<V: OrthodoxMoves>(position: &V, bytes: usize) -> Option<Self> {
        let attacker =
            Color::ALL.into_iter().find(|&side| !position.occupied_by(!side).several())?;
        if V::SIDES_ALTERNATE
            || position.occupied().len() > 4
            || position.series_number()? > LAST_SERIES
        {
            return None;
        }
        let roles: Vec<_> = placement(position, attacker)?.units.iter().map(|it| it.0).collect();
        let mebibytes = match roles[..] {
            [Role::Pawn] => 5,
            [_] => 1,
            [_, _] if !roles.contains(&Role::Pawn) => 30,
            _ => return None,
        };
        (mebibytes << 20 <= bytes)
            .then(|| Self { attacker, graph: Graph::new(&roles, position.is_italian()) })
    }

    /// The fate of a position of this ending within so many `series`, its own included.
    ///
    /// # Errors
    ///
    /// If the budget runs out first.
    pub fn solve<V: OrthodoxMoves>(
        &self,
        position: &V,
        series: u32,
        budget: &mut Budget,
    ) -> Result<Fate<V>, OutOfBudget> {
        let (first, is_defending) = (number(position), position.side() != self.attacker);
        let mut nearer = Vec::new();
        for mating in (first + u32::from(is_defending)..first + series).step_by(2) {
            let (ends, plies) = self.horizon(first, mating, budget)?;
            if self.is_won(plies.at(position.plies_left()), position) {
                drop(plies);
                return self.line(position, &ends, &nearer, budget).map(Fate::Mate);
            }
            nearer = ends;
        }
        if !is_defending {
            return Ok(Fate::NoMate);
        }
        let mut line = Vec::new();
        self.play_series(position, nearer.first(), &mut line, budget)?;
        Ok(Fate::Escape(line))
    }

    /// How the attacker fares from each start of the series with this number, if it has so many
    /// `series` of its own. A Pawn has not yet promoted, and two Bishops are of two colours.
    ///
    /// # Errors
    ///
    /// If the budget runs out first.
    pub fn census(
        &self,
        number: u32,
        series: u32,
        budget: &mut Budget,
    ) -> Result<Census, OutOfBudget> {
        let (_, plies) = self.horizon(number, number + 2 * series.saturating_sub(1), budget)?;
        let mut census = Census::default();
        for index in (0..self.graph.len()).filter(|&index| self.graph.is_usual(index)) {
            census.positions += self.graph.safe(index).len();
            census.won += plies.at(number)[index].len();
        }
        Ok(census)
    }

    /// For a mate by the series `mating`: the wins at the end of each series from `first` on, and
    /// those within the first.
    fn horizon(
        &self,
        first: u32,
        mating: u32,
        budget: &mut Budget,
    ) -> Result<(Vec<Table>, Plies), OutOfBudget> {
        let (mut ends, mut plies) = (Vec::new(), Plies(vec![self.no_wins(); 2]));
        for number in (first..=mating + 1).rev() {
            let at_end = plies.at(number + 1).clone();
            drop(plies);
            plies = self.plies(number, &at_end, budget)?;
            ends.insert(0, at_end);
        }
        Ok((ends, plies))
    }

    fn no_wins(&self) -> Table {
        vec![Bitboard::EMPTY; self.graph.len()]
    }

    /// The wins within the series with this number, from those `at_end` of it.
    fn plies(
        &self,
        number: u32,
        at_end: &Table,
        budget: &mut Budget,
    ) -> Result<Plies, OutOfBudget> {
        let is_attackers = self.attacker.pick(1, 0) == number % 2;
        let mut tables = vec![at_end.clone()];
        for left in 1..=number as usize {
            (0..self.graph.len() / PLACEMENTS_PER_NODE).try_for_each(|_| budget.spend())?;
            budget.poll()?;
            let before = match is_attackers {
                true => self.graph.before_attacker(&tables[left - 1], at_end, left == 1),
                false => self.graph.before_defender(&tables[left - 1]),
            };
            if left > 2 && before == tables[left - 2] {
                break;
            }
            tables.push(before);
        }
        Ok(Plies(tables))
    }

    fn is_won<V: OrthodoxMoves>(&self, table: &Table, position: &V) -> bool {
        let king =
            position.occupied_by(!self.attacker).first().map(|it| it.for_side(self.attacker));
        let wins = placement(position, self.attacker).map(|it| self.graph.look_up(table, &it));
        wins.zip(king).is_some_and(|(wins, king)| wins.contains(king))
    }

    /// The way to a mate at one horizon, with a defence that would do for the `nearer` one.
    fn line<V: OrthodoxMoves>(
        &self,
        start: &V,
        ends: &[Table],
        nearer: &[Table],
        budget: &mut Budget,
    ) -> Result<Vec<Move<V>>, OutOfBudget> {
        let (mut position, mut line) = (*start, Vec::new());
        for index in 0..ends.len() {
            let ends = if position.side() == self.attacker { ends } else { nearer };
            position = self.play_series(&position, ends.get(index), &mut line, budget)?;
        }
        Ok(line)
    }

    /// Adds to `line` the rest of a series that ends among the wins `at_end` if it is the attacker's,
    /// and else outside them. It returns the position there.
    fn play_series<V: OrthodoxMoves>(
        &self,
        start: &V,
        at_end: Option<&Table>,
        line: &mut Vec<Move<V>>,
        budget: &mut Budget,
    ) -> Result<V, OutOfBudget> {
        let plies = self.plies(number(start), at_end.unwrap_or(&self.no_wins()), budget)?;
        // The attacker goes straight to its goal, and has any moves to spare there.
        let cost = |mv: &Legal<'_, V>| {
            let next = mv.play();
            let left = if next.side() == start.side() { next.plies_left() } else { 0 };
            let is_won = |left| self.is_won(plies.at(left), &next);
            match start.side() == self.attacker {
                true => {
                    (!is_won(left), (0..left).take_while(|&fewer| !is_won(fewer)).count(), left)
                }
                false => (!mv.is_capture() && is_won(left), usize::from(!mv.is_capture()), 0),
            }
        };
        let mut position = *start;
        while position.side() == start.side() && position.outcome().is_none() {
            let Some(mv) = position.legal_moves().iter().min_by_key(cost) else { break };
            line.push(mv.to_move());
            position = mv.play();
            // The tables are not those of the ending that a capture leaves.
            if position.occupied().len() < start.occupied().len() {
                break;
            }
        }
        Ok(position)
    }
}

impl fmt::Debug for BareKing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BareKing").field("attacker", &self.attacker).finish_non_exhaustive()
    }
}

fn number(position: &impl OrthodoxMoves) -> u32 {
    position.series_number().unwrap_or(1)
}

/// The attacker's units, as it sees the board, if it has at most two besides its King.
fn placement(position: &impl OrthodoxMoves, attacker: Color) -> Option<Placement> {
    let squares = |role: Role| position.squares_of(role.of(attacker)).into_iter();
    let roles = Role::ALL.iter().filter(|&&role| role != Role::King);
    let units = roles.flat_map(|&role| squares(role).map(move |it| (role, it.for_side(attacker))));
    let king = squares(Role::King).next()?.for_side(attacker);
    Some(Placement { king, units: units.take(2).collect() })
}
