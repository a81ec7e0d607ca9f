//! `heterodox.Solver` and `heterodox.Solution`

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;

use any_game::engine::{self, Engine, Limits, Mates};
use any_game::{
    AnyFinding, AnyProblem, AnyRules, AnySolution, ProblemError, Stipulation, numbered,
};
use pyo3::prelude::*;

use crate::arguments::{Int, limits, within};
use crate::errors::{of_position, of_value};
use crate::game::Game;
use crate::interrupt::{Interrupt, exclusive};
use crate::moves::Move;

/// Finds the mates in a series, and helpmates, or proves that there are none.
///
/// `memory` is in MiB. It keeps what it has refuted, which helps with later problems from one game.
#[pyclass(module = "heterodox", frozen)]
pub(crate) struct Solver(Mutex<engine::Solver>);

/// How a search for mates ended.
#[pyclass(module = "heterodox", frozen, get_all)]
pub(crate) struct Solution {
    /// `"mate"`, `"none"` if it is proved that there is none, or `"unknown"` if a limit came first.
    status: &'static str,
    /// The moves of each mate.
    mates: Vec<Vec<Move>>,
    /// It is proved that there is no mate in this many plies or fewer.
    none_within: u32,
    /// Whether the search ran to its end, so that no mate is missing from the list.
    is_exhaustive: bool,
    /// How much work the search did, in positions or their worth.
    nodes: u64,
    /// How many seconds it ran.
    time: f64,
}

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
    fn solve(
        &self,
        game: &Bound<'_, Game>,
        plies: Option<Int>,
        mates: Int,
        time: Option<f64>,
        nodes: Option<Int>,
    ) -> PyResult<Solution> {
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

    /// Lists up to `mates` solutions of a problem such as `"h#3"`, after any that are shorter.
    ///
    /// The stipulation says who starts, so `fen` may be the board alone.
    #[pyo3(signature = (stipulation, fen, *, mates = 1000, time = None, nodes = None))]
    fn solve_stipulation(
        &self,
        py: Python<'_>,
        stipulation: &str,
        fen: &str,
        mates: Int,
        time: Option<f64>,
        nodes: Option<Int>,
    ) -> PyResult<Solution> {
        let stipulation: Stipulation = stipulation.parse().map_err(of_value)?;
        let problem = stipulation.problem(AnyRules::default(), fen).map_err(of_problem)?;
        self.list(py, problem, mates, limits(time, None, nodes)?)
    }
}

impl Solver {
    fn list(
        &self,
        py: Python<'_>,
        problem: AnyProblem,
        most: Int,
        limits: Limits,
    ) -> PyResult<Solution> {
        /// So many mates of eight plies take about 1.5 GB.
        const MOST_MATES: usize = 1_000_000;
        let (most, mut mates) = (within("mates", most, 1..=MOST_MATES)?, Vec::new());
        let solver = &mut *exclusive(&self.0, "solver")?;
        let AnySolution { verdict, none_within, is_exhaustive, nodes, time, .. } =
            Interrupt::run(py, |interrupt| {
                problem.solve_reporting(solver, &limits.with_stop(interrupt.stop()), |finding| {
                    match finding {
                        AnyFinding::Mate(_) if mates.len() == most => return Break(()),
                        AnyFinding::Mate(line) => mates.push(line.into_iter().map(Move).collect()),
                        _ => {}
                    }
                    Continue(())
                })
            })?;
        let (status, time) = (verdict.status(), time.as_secs_f64());
        Ok(Solution { status, mates, none_within, is_exhaustive, nodes, time })
    }
}

fn of_problem(error: ProblemError) -> PyErr {
    if matches!(error, ProblemError::Position(_)) { of_position(error) } else { of_value(error) }
}

#[pymethods]
impl Solution {
    fn __repr__(&self) -> String {
        match self.mates.first() {
            Some(line) => format!(
                "<Solution {}>",
                numbered(&Vec::from_iter(line.iter().map(|mv| mv.0.clone())))
            ),
            None => format!("<Solution {}>", self.status),
        }
    }
}
