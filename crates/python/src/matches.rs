//! The parts of `heterodox.match` that hold chess: its terms, a round, and the run that sums and saves them.

use std::path::PathBuf;

use any_game::{AnyMatch, AnyRound, Color};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use service::files::{self, MatchTerms};

use crate::arguments::{self, Int, level, within};
use crate::errors::{of_position, of_start, of_value};
use crate::game::Game;
use crate::interrupt::Interrupt;
use crate::records::Flat;

/// The attributes of `heterodox.matches.Terms`.
#[derive(FromPyObject)]
struct Terms<'py> {
    opening: Bound<'py, Game>,
    openings: Option<String>,
    levels: [Int; 2],
    networks: [Option<Vec<u8>>; 2],
    nodes: Option<Int>,
    time: Option<f64>,
    seed: Int,
    random_plies: Option<Int>,
    variety: Option<Int>,
}

/// A match that can play any of its rounds.
#[pyclass(module = "heterodox._native", frozen)]
pub(crate) struct Match {
    terms: MatchTerms,
    contest: AnyMatch,
}

#[pymethods]
impl Match {
    #[new]
    fn new(given: Terms<'_>) -> PyResult<Self> {
        let mut terms = MatchTerms::new(Game::snapshot(&given.opening)?);
        let rules = terms.opening.rules();
        terms.levels =
            [level("level", given.levels[0])?, level("opponent_level", given.levels[1])?];
        for (place, bytes) in terms.networks.iter_mut().zip(given.networks) {
            *place = bytes.as_deref().map(arguments::network).transpose()?;
            place.iter().try_for_each(|it| it.check(&rules)).map_err(of_value)?;
        }
        terms.nodes =
            given.nodes.map_or(Ok(terms.nodes), |nodes| within("nodes", nodes, 0..=u64::MAX))?;
        terms.time = given.time.map(arguments::duration).transpose()?;
        terms.seed = within("seed", given.seed, 0..=u64::MAX)?;
        terms.random_plies = given
            .random_plies
            .map(|plies| within("random_plies", plies, 0..=u8::MAX))
            .transpose()?;
        terms.variety = given.variety.map(|it| within("variety", it, 0..=1000)).transpose()?;
        if let Some(text) = given.openings {
            let refusal = |error| of_position(format_args!("cannot use the openings: {error}"));
            terms.starts = files::read_starts(&rules, &text).map_err(refusal)?;
        }
        Ok(Self { contest: terms.contest(), terms })
    }

    /// Plays a round, unless `is_cancelled` says so first.
    fn play(&self, py: Python<'_>, number: u32, is_cancelled: Py<PyAny>) -> PyResult<Option<Game>> {
        let round = Interrupt::run_unless(py, Some(is_cancelled), |interrupt| {
            self.contest.play_unless(number, &interrupt.stop())
        })?;
        Ok(round.map(|round| Game::from(round.game)))
    }

    /// A round that has been played, with its tags.
    fn record(&self, number: u32, game: &Game) -> PyResult<Flat> {
        Ok(Flat::from(&self.round(number, game)?.record()))
    }

    fn __str__(&self) -> String {
        format!("{}: {}", self.terms.opening.rules().name(), self.terms)
    }
}

impl Match {
    fn round(&self, number: u32, game: &Game) -> PyResult<AnyRound> {
        let round = self.contest.resume(number, &game.0);
        round.ok_or_else(|| {
            of_value(format_args!("game {number} is not a whole game of this match"))
        })
    }
}

/// A match in progress, as `heterodox match` runs it. Its methods hold the GIL throughout, so a fork
/// never finds one half done.
#[pyclass(module = "heterodox._native")]
pub(crate) struct MatchRun {
    contest: Py<Match>,
    run: files::MatchRun,
    resumed: Vec<AnyRound>,
}

#[pymethods]
impl MatchRun {
    #[new]
    fn new(
        py: Python<'_>,
        contest: Py<Match>,
        games: u32,
        path: Option<PathBuf>,
    ) -> PyResult<Self> {
        let (terms, mut resumed) = (&contest.get().terms, Vec::new());
        let keep = |round: &AnyRound| resumed.push(round.clone());
        let (counting, path) = (files::Counting::AtOnce, path.as_deref());
        let run = py.detach(|| files::MatchRun::start(terms, games, counting, path, keep));
        Ok(Self { run: run.map_err(of_start)?, contest, resumed })
    }

    /// The games that the file held, with their numbers.
    fn take_resumed(&mut self) -> Vec<(u32, Game)> {
        self.resumed.drain(..).map(|round| (round.number, Game::from(round.game))).collect()
    }

    /// The number of the next game to play, if any is left.
    fn next_round(&mut self) -> Option<u32> {
        self.run.next_round()
    }

    /// Counts a game and adds it to the file, unless there is one of that number already.
    fn add(&mut self, number: u32, game: &Game) -> PyResult<()> {
        Ok(self.run.add(self.contest.get().round(number, game)?, |_| {})?)
    }

    /// The sum so far, as the fields of a `MatchResult`.
    fn tally<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let tally = &self.run.results().tally;
        let counts = [
            ("white_wins", tally.wins(Color::White)),
            ("black_wins", tally.wins(Color::Black)),
            ("draws", tally.draws()),
            ("adjudicated", tally.adjudicated()),
            ("duplicates", tally.duplicates()),
            ("openings", tally.openings()),
            ("engine_wins", tally.engine_wins()),
            ("opponent_wins", tally.opponent_wins()),
        ];
        let fields = counts.into_py_dict(py)?;
        let estimate = py.import("heterodox.matches")?.getattr("Estimate")?;
        for (name, it) in [
            ("white_score", tally.white_score()),
            ("engine_score", tally.engine_score()),
            ("elo_difference", tally.elo_difference()),
        ] {
            fields.set_item(name, estimate.call1((it.value(), it.low(), it.high()))?)?;
        }
        Ok(fields)
    }

    /// The pairs of games so far, by the engine's points.
    fn pentanomial(&self) -> (u32, u32, u32, u32, u32) {
        self.run.results().tally.pentanomial().into()
    }

    /// What has been mended in the file since this was last asked.
    fn take_warnings(&mut self) -> Vec<String> {
        self.run.take_warnings()
    }

    /// Makes sure that the file holds every game.
    fn finish(&mut self) -> PyResult<()> {
        Ok(self.run.finish()?)
    }

    /// Lets go of the file, and writes nothing more.
    fn close(&mut self) {
        self.run.close();
    }
}
