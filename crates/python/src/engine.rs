//! `heterodox.Engine`

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use any_game::{AnyAnalysis, engine, with_root_moves};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::analysis::analysis;
use crate::arguments::{self, Int, within};
use crate::errors::of_game;
use crate::game::Game;
use crate::interrupt::{Interrupt, exclusive};
use crate::moves::Move;

/// How long a search takes when nobody has said.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// A player of any game, at a `level` from 1 to 8.
///
/// `seed` varies the lower levels' mistakes. `memory` is for its tables, in MiB. `network` is a file
/// from `heterodox train`, and is used in its own game. It remembers what it has searched; with one
/// thread and no limit on time, the same calls give the same answers on any machine.
#[pyclass(module = "heterodox", frozen)]
pub(crate) struct Engine(pub(crate) Mutex<engine::Engine>);

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (level = 8, *, seed = 0, threads = 1, memory = 32, network = None))]
    fn new(
        level: Int,
        seed: Int,
        threads: Int,
        memory: Int,
        network: Option<PathBuf>,
    ) -> PyResult<Self> {
        let engine = engine::Engine::new()
            .with_level(arguments::level("level", level)?)
            .with_seed(within("seed", seed, 0..=u64::MAX)?)
            .with_threads(within("threads", threads, 1..=engine::Engine::MAX_THREADS)?)
            .with_memory(within("memory", memory, 1..=engine::Engine::MAX_MEMORY)?);
        Ok(Self(Mutex::new(match network {
            Some(path) => arguments::network(&arguments::network_bytes(path)?)?.install(engine),
            None => engine,
        })))
    }

    /// Finds what to play. The search ends at the first of its limits, or with none after a second.
    ///
    /// `time` is in seconds, and `depth` in plies. It finds the best `lines`, and chooses among
    /// `root_moves` if those are given. `on_progress` gets an `Analysis` each time that it has looked
    /// deeper. Raises `GameError` if there is no legal move.
    #[pyo3(signature = (game, *, time = None, depth = None, nodes = None, lines = 1, root_moves = None, on_progress = None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn analyse<'py>(
        &self,
        game: &Bound<'py, Game>,
        time: Option<f64>,
        depth: Option<Int>,
        nodes: Option<Int>,
        lines: Int,
        root_moves: Option<Vec<Bound<'_, PyAny>>>,
        on_progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (game.py(), Game::snapshot(game)?);
        let limits = arguments::limits(time, depth, nodes)?;
        let limits = if limits.is_open() { limits.with_time(DEFAULT_TIME) } else { limits };
        let root_moves =
            root_moves.iter().flatten().map(|name| Move::named(&game.position(), name));
        let limits = with_root_moves(limits, &root_moves.collect::<PyResult<Vec<_>>>()?);
        let lines = within("lines", lines, 1..=engine::Engine::MAX_LINES)?;

        let engine = &mut *exclusive(&self.0, "engine")?;
        *engine = std::mem::take(engine).with_lines(lines);
        engine.reserve().map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        let found = Interrupt::run(py, |interrupt| {
            let limits = limits.with_stop(interrupt.stop());
            let Some(callback) = on_progress.as_ref() else { return game.analyse(engine, &limits) };
            game.analyse_reporting(engine, &limits, |progress: &AnyAnalysis| {
                interrupt.call(|py| callback.call1(py, (analysis(py, progress)?,)).map(drop));
            })
        });
        analysis(py, &found?.map_err(of_game)?)
    }

    /// Forgets every earlier search.
    fn clear(&self) -> PyResult<()> {
        exclusive(&self.0, "engine").map(|mut engine| engine.clear())
    }
}
