//! The exact solver, for a game that is chosen at run time.

use std::any::Any;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use board_core::{Color, Move, Variant};
use engine::{Branch, Finding, Limits, Mates, Problem, SolutionTree, Solver, Stipulation};
use progressive::ordinary;

use super::diagram;
use super::error::ProblemError;
use super::twin::Twin;
use crate::{AnyMove, AnyPosition, AnyRules};

/// A question for the solver: a [`Stipulation`], or whether one colour can mate within so many plies.
///
/// ```
/// use any_game::engine::{Limits, Solver};
/// use any_game::{AnyPosition, AnyProblem, AnyVerdict};
///
/// let problem = AnyProblem::helpmate(&AnyPosition::start("progressive".parse()?), 4)?;
/// let solution = problem.solve(&mut Solver::new(), &Limits::NONE);
/// assert!(matches!(solution.verdict, AnyVerdict::Mate(line) if line[3].san() == "Qh4#"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyProblem {
    question: Question,
    position: AnyPosition,
    winner: Color,
    plies: u32,
    mates: Mates,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Question {
    RestOfSeries,
    Helpmate(u32),
    Stipulated(Stipulation),
}

/// The answer to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyVerdict {
    /// These moves reach the aim, and no fewer do. In direct and self play it is the key alone.
    Mate(Vec<AnyMove>),
    /// It is proved that there is no mate.
    None,
    /// The search ended before it knew.
    Unknown,
}

/// What the solver tells of while it runs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyFinding {
    /// There is no mate in this many plies or fewer.
    NoneWithin(u32),
    /// One of the solutions that are asked for. In direct and self play it is the key alone.
    Mate(Vec<AnyMove>),
}

/// How a search for a mate ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnySolution {
    /// The answer. A mate is the first that was found.
    pub verdict: AnyVerdict,
    /// It is proved that there is no mate in this many plies or fewer.
    pub none_within: u32,
    /// Whether the search ran to its end, so that every mate that was asked for was reported.
    pub is_exhaustive: bool,
    /// How many solutions were reported and taken.
    pub count: u64,
    /// How many of those were [shorter](AnyProblem::is_shorter) than the stipulation.
    pub shorter: u64,
    /// The keys, the tries and the set play of a stipulation.
    pub tree: SolutionTree<AnyMove>,
    /// How much work the search did, in positions or their worth.
    pub nodes: u64,
    /// How long it ran.
    pub time: Duration,
}

impl AnyVerdict {
    /// Its word in JSON: `mate`, `none` or `unknown`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Mate(_) => "mate",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }
}

impl AnyProblem {
    /// All the solutions of a stipulation. The side to move starts, whatever its colour.
    ///
    /// # Errors
    ///
    /// If the game's colours do not move by turns.
    pub fn new(position: &AnyPosition, stipulation: Stipulation) -> Result<Self, ProblemError> {
        Ok(Self::ask(position, Question::Stipulated(stipulation))?.with_mates(Mates::All))
    }

    /// The same for a diagram as problemists give it, after a [`Twin`]'s changes, which may be none.
    ///
    /// `fen` may be the board alone, and may have `S` for a Knight. Unless it says who may castle, a
    /// King and a Rook at home may. Who starts is the stipulation's to say in help play, and otherwise
    /// the FEN's if it does.
    ///
    /// ```
    /// use any_game::engine::{Limits, Solver};
    /// use any_game::{AnyProblem, AnyRules, Twin};
    ///
    /// let (board, twin) = ("1k6/8/1K6/8/8/8/8/2R5", "mirror".parse()?);
    /// let problem = AnyProblem::from_diagram("h#1".parse()?, &AnyRules::chess(), board, &twin)?;
    /// let (lines, solution) = problem.list(&mut Solver::new(), &Limits::NONE, 100, |_| {});
    /// assert_eq!(problem.write(&lines, &solution), "1. Kh8 Rf8#\nh#1: one solution.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game's colours do not move by turns, or the result is not a position.
    pub fn from_diagram(
        stipulation: Stipulation,
        rules: &AnyRules,
        fen: &str,
        twin: &Twin,
    ) -> Result<Self, ProblemError> {
        Self::new(&AnyPosition::start(rules.clone()), stipulation)?;
        Self::new(&diagram::position(stipulation, rules, fen, twin)?, stipulation)
    }

    /// A mate by the player whose turn it is, in what is left of the series.
    ///
    /// # Errors
    ///
    /// If the game is not played in series.
    pub fn series(position: &AnyPosition) -> Result<Self, ProblemError> {
        position.series().ok_or_else(|| ProblemError::NoSeries(position.rules()))?;
        Self::ask(position, Question::RestOfSeries)
    }

    /// A mate in at most `plies` plies, by the colour that would play the last of them.
    ///
    /// # Errors
    ///
    /// If the game's colours do not move by turns, or `plies` is not from 1 to 32.
    pub fn helpmate(position: &AnyPosition, plies: u32) -> Result<Self, ProblemError> {
        Self::ask(position, Question::Helpmate(plies))
    }

    fn ask(position: &AnyPosition, question: Question) -> Result<Self, ProblemError> {
        let (winner, plies) = with_game!(position.rules(), V, _ => {
            question.in_game::<V>(position).map(|it| (it.winner(), it.plies()))?
        });
        Ok(Self { question, position: position.clone(), winner, plies, mates: Mates::default() })
    }

    /// Asks for these mates, in [`solve_reporting`](Self::solve_reporting).
    #[must_use]
    pub fn with_mates(self, mates: Mates) -> Self {
        Self { mates, ..self }
    }

    /// Where the moves start from.
    pub fn position(&self) -> AnyPosition {
        self.position.clone()
    }

    /// The colour that is to mate.
    pub fn winner(&self) -> Color {
        self.winner
    }

    /// The most plies that the mate may take.
    pub fn plies(&self) -> u32 {
        self.plies
    }

    /// The stipulation, if it has one.
    pub fn stipulation(&self) -> Option<Stipulation> {
        if let Question::Stipulated(stipulation) = self.question { Some(stipulation) } else { None }
    }

    /// Whether it is of direct or self play, so that a solution is a key.
    pub fn is_forced(&self) -> bool {
        self.stipulation().is_some_and(Stipulation::is_forced)
    }

    pub(super) fn wants_one(&self) -> bool {
        self.mates == Mates::One
    }

    /// Finds a shortest mate, or proves that there is none.
    pub fn solve(&self, solver: &mut Solver, limits: &Limits) -> AnySolution {
        self.clone().with_mates(Mates::One).solve_reporting(solver, limits, |_| Continue(()))
    }

    /// As [`solve`](Self::solve), but goes through [the problem's mates](Mates) until `report` breaks.
    pub fn solve_reporting(
        &self,
        solver: &mut Solver,
        limits: &Limits,
        mut report: impl FnMut(AnyFinding) -> ControlFlow<()>,
    ) -> AnySolution {
        // Chess is Relay with no loans. Progressive Orthodox has the same moves, and the planner.
        let is_chess = self.position.rules() == AnyRules::chess();
        let orthodox = is_chess.then(|| self.position.fen().parse::<progressive::Position>());
        let position = orthodox.and_then(Result::ok).map_or_else(|| self.position(), Into::into);
        with_game!(position.rules(), V, _ => self.solve_in::<V>(&position, solver, limits, &mut report))
    }

    /// Keeps at most `most` of [the problem's mates](Mates), and tells `report` of each step.
    pub fn list(
        &self,
        solver: &mut Solver,
        limits: &Limits,
        most: usize,
        mut report: impl FnMut(&AnyFinding),
    ) -> (Vec<Vec<AnyMove>>, AnySolution) {
        let mut lines = Vec::new();
        let solution = self.solve_reporting(solver, limits, |finding| {
            if matches!(finding, AnyFinding::Mate(_)) && lines.len() == most {
                return Break(());
            }
            report(&finding);
            if let AnyFinding::Mate(line) = finding {
                lines.push(line);
            }
            Continue(())
        });
        (lines, solution)
    }

    fn solve_in<V: Variant>(
        &self,
        position: &AnyPosition,
        solver: &mut Solver,
        limits: &Limits,
        report: &mut dyn FnMut(AnyFinding) -> ControlFlow<()>,
    ) -> AnySolution {
        let problem = self.question.in_game::<V>(position).expect("it was asked before");
        let line = |moves: &[Move<V>]| {
            let mut position = self.position();
            let moves = (0..moves.len() as u32).rev().zip(moves).map(|(plies_after, &mv)| {
                let mv = any_move(&position, mv);
                position = mv.play();
                if plies_after > 0 && problem.has_pass_before(plies_after) {
                    position = passed(&position);
                }
                mv
            });
            Vec::from_iter(moves)
        };
        let (mut count, mut shorter) = (0, 0);
        let wanted = problem.clone().with_mates(self.mates);
        let solution = solver.solve_reporting(&wanted, limits, |finding| match finding {
            Finding::Mate(moves) => {
                let line = line(moves);
                let is_shorter = self.is_shorter(&line);
                report(AnyFinding::Mate(line))?;
                (count, shorter) = (count + 1, shorter + u64::from(is_shorter));
                Continue(())
            }
            Finding::NoneWithin(plies) => report(AnyFinding::NoneWithin(plies)),
            _ => Continue(()),
        });
        let SolutionTree { set_play, tries, keys, is_whole } = solution.tree();
        AnySolution {
            verdict: match solution.verdict() {
                engine::Verdict::Mate(moves) => AnyVerdict::Mate(line(moves)),
                engine::Verdict::None => AnyVerdict::None,
                engine::Verdict::Unknown => AnyVerdict::Unknown,
            },
            none_within: solution.none_within(),
            is_exhaustive: solution.is_exhaustive(),
            count,
            shorter,
            tree: SolutionTree {
                set_play: after_pass(&self.position, set_play),
                tries: branches(&self.position, tries),
                keys: branches(&self.position, keys),
                is_whole: *is_whole,
            },
            nodes: solution.nodes(),
            time: solution.time(),
        }
    }

    /// Whether a line of help or series play has fewer plies than are stipulated.
    pub fn is_shorter(&self, line: &[AnyMove]) -> bool {
        self.stipulation().is_some_and(|it| !it.is_forced() && line.len() < it.plies() as usize)
    }
}

impl Question {
    /// The problem in the position's own game, with the planner if that game has one.
    fn in_game<V: Variant>(self, any: &AnyPosition) -> Result<Problem<V>, ProblemError> {
        let position: &V = any.downcast().expect("the position is of its own game");
        let no_turns = || ProblemError::NoTurns(any.rules());
        let mut problem = match self {
            Self::RestOfSeries => Problem::rest_of_turn(position),
            Self::Helpmate(_) if !position.sides_alternate() => return Err(no_turns()),
            Self::Helpmate(plies) => Problem::helpmate_in_any_game(position, plies)?,
            Self::Stipulated(it) => Problem::new(position, it).map_err(|_| no_turns())?,
        };
        let erased: &mut dyn Any = &mut problem;
        if let Some(it) = erased.downcast_mut::<Problem<progressive::Position>>() {
            *it = it.with_orthodox_units();
        } else if let Some(it) = erased.downcast_mut::<Problem<ordinary::Position>>() {
            *it = it.with_orthodox_units();
        }
        Ok(problem)
    }
}

/// The solver's move in a position of the problem's game. In chess it is one of another game's.
fn any_move<V: Variant>(position: &AnyPosition, mv: Move<V>) -> AnyMove {
    match position.downcast::<V>() {
        Some(_) => position.move_of_bits(mv.to_bits()),
        None => position.parse_move(&mv.to_string()).expect("the solver's moves are legal"),
    }
}

fn passed(position: &AnyPosition) -> AnyPosition {
    position.pass().expect("the solver has passed there")
}

fn branches<V: Variant>(position: &AnyPosition, own: &[Branch<Move<V>>]) -> Vec<Branch<AnyMove>> {
    let branch = |own: &Branch<Move<V>>| {
        let mv = any_move(position, own.mv);
        let next = mv.play();
        Branch {
            mv,
            threats: after_pass(&next, &own.threats),
            replies: branches(&next, &own.replies),
            refutation: own.refutation.map(|mv| any_move(&next, mv)),
        }
    };
    own.iter().map(branch).collect()
}

fn after_pass<V: Variant>(position: &AnyPosition, own: &[Branch<Move<V>>]) -> Vec<Branch<AnyMove>> {
    if own.is_empty() { Vec::new() } else { branches(&passed(position), own) }
}
