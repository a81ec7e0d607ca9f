//! `heterodox.Solver`

use std::sync::Mutex;

use any_game::engine::{self, Branch, Engine, Limits, Mates};
use any_game::{AnyMove, AnyProblem, ProblemError, Puzzle, Stipulation, Twin};
use pyo3::prelude::*;

use crate::arguments::{Int, limits, rules, within};
use crate::errors::{of_position, of_value};
use crate::game::Game;
use crate::interrupt::{Interrupt, exclusive};
use crate::moves::Move;

/// Solves problems, and finds the mates in a series, or proves that there are none.
///
/// `memory` is in MiB. It keeps what it has refuted, which helps with later problems from one game.
#[pyclass(module = "heterodox", frozen)]
pub(crate) struct Solver(Mutex<engine::Solver>);

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (*, threads = 1, memory = 256))]
    fn new(threads: Int, memory: Int) -> PyResult<Self> {
        let solver = engine::Solver::new()
            .with_threads(within("threads", threads, 1..=Engine::MAX_THREADS)?)
            .with_memory(within("memory", memory, 1..=Engine::MAX_MEMORY)?);
        Ok(Self(Mutex::new(solver)))
    }

    /// Looks for the player's shortest mates in what is left of the series, and lists up to `mates`.
    ///
    /// With `plies`, it looks for a helpmate in at most so many, by the colour that would play the
    /// last. It has no limit unless given `time` in seconds, or `nodes`.
    #[pyo3(signature = (game, *, plies = None, mates = 1, time = None, nodes = None))]
    fn solve<'py>(
        &self,
        game: &Bound<'py, Game>,
        plies: Option<Int>,
        mates: Int,
        time: Option<f64>,
        nodes: Option<Int>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let position = game.try_borrow()?.0.position();
        let problem = match plies {
            Some(plies) => {
                let plies = within("plies", plies, 1..=engine::MAX_PLIES)?;
                AnyProblem::helpmate(&position, plies)
            }
            None => AnyProblem::series(&position),
        };
        let wanted = if mates == 1 { Mates::One } else { Mates::Shortest };
        let problem = problem.map_err(of_problem)?.with_mates(wanted);
        self.list(game.py(), problem, mates, limits(time, None, nodes)?)
    }

    /// Lists up to `mates` solutions of a problem such as `"#2"`, `"s#3"`, `"h=2"` or `"ser-h#8*"`.
    ///
    /// `fen` is a `Game`, or a FEN of `variant`, which may be the board alone. A `twin` such as
    /// `"move a1 b2"` or `"rotate 90"` changes the diagram first.
    #[pyo3(signature = (stipulation, fen, *, variant = "progressive", twin = None, mates = 1000, time = None, nodes = None))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn solve_stipulation<'py>(
        &self,
        stipulation: &str,
        fen: &Bound<'py, PyAny>,
        variant: &str,
        twin: Option<&str>,
        mates: Int,
        time: Option<f64>,
        nodes: Option<Int>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let stipulation: Stipulation = stipulation.parse().map_err(of_value)?;
        let twin: Option<Twin> = twin.map(str::parse).transpose().map_err(of_value)?;
        let (rules, text) = match fen.cast::<Game>() {
            Ok(game) => game.try_borrow().map(|game| (game.0.rules(), game.0.fen()))?,
            Err(_) => (rules(variant)?, fen.extract()?),
        };
        let problem =
            AnyProblem::from_diagram(stipulation, &rules, &text, &twin.unwrap_or_default());
        self.list(fen.py(), problem.map_err(of_problem)?, mates, limits(time, None, nodes)?)
    }

    /// The best puzzle among a game's positions, if it has one: one turn alone mates there.
    fn find_puzzle<'py>(&self, game: &Bound<'py, Game>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let py = game.py();
        let (start, moves) = game.try_borrow().map(|game| (game.0.start(), game.0.moves()))?;
        let solver = &mut *exclusive(&self.0, "solver")?;
        let found =
            py.detach(|| Puzzle::best_in(&start, &moves, solver).map(|it| (it.level(), it)));
        let Some((level, Puzzle { position, line, turns, ideas, .. })) = found else {
            return Ok(None);
        };
        let (variant, level) = (position.rules().to_short_string(), level.map(|it| it.number()));
        let ideas = Vec::from_iter(ideas.iter().map(|idea| idea.name()));
        class(py, "Puzzle")?
            .call1((variant, position.fen(), Move::each(&line), turns, level, ideas))
            .map(Some)
    }
}

impl Solver {
    fn list<'py>(
        &self,
        py: Python<'py>,
        problem: AnyProblem,
        most: Int,
        limits: Limits,
    ) -> PyResult<Bound<'py, PyAny>> {
        /// So many mates of eight plies take about 1.5 GB.
        const MOST_MATES: usize = 1_000_000;
        let most = within("mates", most, 1..=MOST_MATES)?;
        let solver = &mut *exclusive(&self.0, "solver")?;
        let (text, lines, solution) = Interrupt::run(py, |interrupt| {
            let (lines, solution) =
                problem.list(solver, &limits.with_stop(interrupt.stop()), most, |_| {});
            (problem.write(&lines, &solution), lines, solution)
        })?;
        let (branch, tree) = (class(py, "Branch")?, &solution.tree);
        class(py, "Solution")?.call1((
            solution.verdict.status(),
            Vec::from_iter(lines.iter().map(|line| Move::each(line))),
            branches(&branch, &tree.keys)?,
            branches(&branch, &tree.tries)?,
            branches(&branch, &tree.set_play)?,
            solution.none_within,
            solution.is_exhaustive,
            solution.nodes,
            solution.time.as_secs_f64(),
            text,
        ))
    }
}

fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("heterodox.solutions")?.getattr(name)
}

fn branches<'py>(
    class: &Bound<'py, PyAny>,
    own: &[Branch<AnyMove>],
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let branch = |Branch { mv, threats, replies, refutation }: &Branch<AnyMove>| {
        let (threats, replies) = (branches(class, threats)?, branches(class, replies)?);
        class.call1((Move::from(mv.clone()), threats, replies, refutation.clone().map(Move::from)))
    };
    own.iter().map(branch).collect()
}

fn of_problem(error: ProblemError) -> PyErr {
    if matches!(error, ProblemError::Position(_)) { of_position(error) } else { of_value(error) }
}
