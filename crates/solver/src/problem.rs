//! A question for the solver.

use std::any::TypeId;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use board_core::{Color, OrthodoxMoves, Variant};

use crate::order::Order;
use crate::orthodox::Shortcuts;
use crate::stipulation::{Aim, Play, Stipulation};
use crate::table::TableKey;

/// The most plies that the solver plans, and that it looks ahead in a game's own series.
pub const MAX_PLIES: u32 = 32;

/// A question for the solver: a [`Stipulation`], or a mate within the series of a game.
///
/// Any win counts as a mate. Draws by repetition, by the clock or by material do not apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem<V: Variant> {
    pub(crate) position: V,
    pub(crate) winner: Color,
    pub(crate) plies: u32,
    pub(crate) mates: Mates,
    pub(crate) aim: Aim,
    pub(crate) play: Play,
    pub(crate) order: Order,
    pub(crate) stipulation: Option<Stipulation>,
    pub(crate) shortcuts: Option<Shortcuts<V>>,
}

/// Which solutions [`solve_reporting`](crate::Solver::solve_reporting) goes through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mates {
    /// One of the shortest. It comes much sooner than the first of them all.
    One,
    /// All of the shortest.
    #[default]
    Shortest,
    /// All of every length that the problem allows, the shorter first. Only this gives a
    /// stipulation its [tree](crate::Solution::tree).
    All,
}

/// A helpmate of no plies, or of more than [`MAX_PLIES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a helpmate has from 1 to {} plies", MAX_PLIES)]
#[non_exhaustive]
pub struct PliesError;

/// A stipulation was set in a game in which one colour makes several moves running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a stipulation needs a game in which the colours move by turns")]
#[non_exhaustive]
pub struct NoTurns;

impl<V: OrthodoxMoves> Problem<V> {
    /// A mate in at most `plies` plies, by the colour that would play the last of them.
    ///
    /// # Errors
    ///
    /// If `plies` is 0, or more than [`MAX_PLIES`].
    pub fn helpmate(position: &V, plies: u32) -> Result<Self, PliesError> {
        Ok(Self::helpmate_in_any_game(position, plies)?.with_orthodox_units())
    }

    /// A mate by the player whose turn it is, in what is left of the series.
    pub fn rest_of_series(position: &V) -> Self {
        Self::rest_of_turn(position).with_orthodox_units()
    }

    /// Lets the solver use what it knows of orthodox units. The answer is the same, and comes much sooner.
    #[must_use]
    pub fn with_orthodox_units(self) -> Self {
        Self { shortcuts: Some(Shortcuts::new()), ..self }
    }
}

impl<V: Variant> Problem<V> {
    /// All the solutions of a stipulation. The side to move starts, whatever its colour.
    ///
    /// # Errors
    ///
    /// If the game's sides do not alternate.
    pub fn new(position: &V, stipulation: Stipulation) -> Result<Self, NoTurns> {
        let Stipulation { play, is_series, aim, plies, .. } = stipulation;
        let order = match (is_series, play) {
            (false, _) => Order::Game,
            (true, Play::Direct) => Order::Series,
            (true, _) => Order::SeriesAndReply,
        };
        let (winner, stipulation) = (order.last_mover(position, plies), Some(stipulation));
        let problem =
            Self { winner, plies, aim, play, order, stipulation, ..Self::rest_of_turn(position) };
        position.sides_alternate().then(|| problem.with_mates(Mates::All)).ok_or(NoTurns)
    }

    /// As [`rest_of_series`](Self::rest_of_series), in any game.
    pub fn rest_of_turn(position: &V) -> Self {
        Self {
            position: position.clone(),
            winner: position.player(),
            plies: position.plies_left(),
            mates: Mates::default(),
            aim: Aim::Mate,
            play: Play::Help,
            order: Order::Game,
            stipulation: None,
            shortcuts: None,
        }
    }

    /// As [`helpmate`](Self::helpmate), in any game.
    ///
    /// # Errors
    ///
    /// If `plies` is 0, or more than [`MAX_PLIES`].
    pub fn helpmate_in_any_game(position: &V, plies: u32) -> Result<Self, PliesError> {
        let winner = Order::Game.last_mover(position, plies);
        let problem = Self { winner, plies, ..Self::rest_of_turn(position) };
        (1..=MAX_PLIES).contains(&plies).then_some(problem).ok_or(PliesError)
    }

    /// Asks for these solutions.
    #[must_use]
    pub fn with_mates(self, mates: Mates) -> Self {
        Self { mates, ..self }
    }

    /// Where the moves start from.
    pub fn position(&self) -> &V {
        &self.position
    }

    /// The colour that is to mate, or to stalemate.
    pub fn winner(&self) -> Color {
        self.winner
    }

    /// The most plies that a solution may take.
    pub fn plies(&self) -> u32 {
        self.plies
    }

    /// Whether the other colour [passes](Variant::pass) before the last `plies` plies of a solution,
    /// as it does within a stipulated series.
    pub fn has_pass_before(&self, plies: u32) -> bool {
        self.order.has_pass(plies)
    }

    pub(crate) fn is_forced(&self) -> bool {
        self.stipulation.is_some_and(Stipulation::is_forced)
    }

    /// The plies that a solution can have, the fewest first.
    pub(crate) fn lengths(&self) -> impl Iterator<Item = u32> {
        let is_italian = self.shortcuts.is_some_and(|it| (it.is_italian)(&self.position));
        let fewest = if is_italian { self.position.plies_left() } else { 1 };
        // Under rules that are not known, the loser's own move may end the game.
        let may_end_anywhere = self.stipulation.is_none() && self.shortcuts.is_none();
        let is_winners = |plies| self.order.last_mover(&self.position, plies) == self.winner;
        (fewest..=self.plies).filter(move |&plies| may_end_anywhere || is_winners(plies))
    }

    /// The set play of help or series play, if it is asked for: the side that starts leaves out its
    /// first move, or its whole series.
    pub(crate) fn set_play(&self) -> Option<Self> {
        self.stipulation.filter(|it| it.has_set_play)?;
        let plies = match self.order {
            Order::Game => self.plies - 1,
            Order::Series => 0,
            Order::SeriesAndReply => 1,
        };
        Some(Self { position: self.position.pass()?, plies, ..self.clone() })
    }

    /// If the game is over, whether it has ended as the problem asks.
    #[inline]
    pub(crate) fn ending(&self, position: &V) -> Option<bool> {
        if let Some(outcome) = position.own_outcome() {
            return Some(self.aim == Aim::Mate && outcome.winner() == Some(self.winner));
        }
        (!position.has_moves()).then(|| match self.aim {
            Aim::Mate => position.outcome().is_some_and(|it| it.winner() == Some(self.winner)),
            Aim::Stalemate => position.side() != self.winner && !position.is_check(),
        })
    }

    /// Whether the game has ended as the problem asks.
    #[inline]
    pub(crate) fn is_reached(&self, position: &V) -> bool {
        let needs_check = self.shortcuts.is_some() && self.aim == Aim::Mate;
        (!needs_check || position.is_check()) && self.ending(position) == Some(true)
    }

    /// Whether the winner, who is to move, has reached the aim or can with this move.
    #[inline]
    pub(crate) fn can_finish(&self, position: &V) -> bool {
        match self.shortcuts {
            Some(shortcuts) if self.aim == Aim::Mate => (shortcuts.has_mate)(position),
            _ => self.ending(position).unwrap_or_else(|| {
                position.legal_moves().iter().any(|mv| self.is_reached(&mv.play()))
            }),
        }
    }

    /// Gives each position its key in the table. Problems share keys if they ask the same of one game.
    pub(crate) fn keys(&self) -> impl Fn(&V) -> TableKey + Copy + Sync + use<V> {
        let game = (TypeId::of::<V>(), self.position.rules());
        let question = (self.winner, self.aim, self.play, self.order, self.stipulation.is_some());
        let search = BuildHasherDefault::<DefaultHasher>::default().hash_one((game, question));
        let key = self.shortcuts.map_or(TableKey::of_any_game as fn(&V, u64) -> _, |it| it.key);
        move |position| key(position, search)
    }
}
