//! The parts of `heterodox.report` that hold chess. Jobs and what they find travel as JSON.

use std::path::PathBuf;

use pyo3::prelude::*;
use service::report::{self, ReportBudget, ReportTerms, Worker};

use crate::arguments::{self, Int, within};
use crate::errors::{of_start, of_value};
use crate::game::Game;
use crate::interrupt::Interrupt;

/// The attributes of `heterodox.reports._Terms`.
#[derive(FromPyObject)]
struct Terms<'py> {
    opening: Bound<'py, Game>,
    network: Option<Vec<u8>>,
    nodes: Vec<Int>,
    seed: Int,
    variety: Option<Int>,
}

impl Terms<'_> {
    fn checked(self) -> PyResult<ReportTerms> {
        let mut terms = ReportTerms::new(Game::snapshot(&self.opening)?);
        terms.network = self.network.as_deref().map(arguments::network).transpose()?;
        let rules = terms.opening.rules();
        terms.network.iter().try_for_each(|it| it.check(&rules)).map_err(of_value)?;
        within("the number of strengths", self.nodes.len() as Int, 0..=ReportTerms::MAX_STRENGTHS)?;
        let nodes = self.nodes.into_iter().map(|nodes| within("nodes", nodes, 1..=u64::MAX));
        terms.nodes = nodes.collect::<PyResult<_>>()?;
        terms.seed = within("seed", self.seed, 0..=u64::MAX)?;
        terms.variety =
            self.variety.map_or(Ok(terms.variety), |it| within("variety", it, 0..=1000))?;
        Ok(terms)
    }
}

/// Does the jobs of one report.
#[pyclass(module = "heterodox._native", frozen)]
pub(crate) struct ReportWorker(Worker);

#[pymethods]
impl ReportWorker {
    #[new]
    fn new(given: Terms<'_>) -> PyResult<Self> {
        Ok(Self(Worker::new(given.checked()?)))
    }

    /// Does a job, unless `is_cancelled` says so first.
    fn run(&self, py: Python<'_>, job: &str, is_cancelled: Py<PyAny>) -> PyResult<Option<String>> {
        let job = serde_json::from_str(job).map_err(of_value)?;
        let done = Interrupt::run_unless(py, Some(is_cancelled), |it| self.0.run(job, &it.stop()))?;
        done.as_ref().map(serde_json::to_string).transpose().map_err(of_value)
    }
}

/// A report in progress. Its methods hold the GIL throughout, so a fork never finds one half done.
#[pyclass(module = "heterodox._native")]
pub(crate) struct ReportRun(report::ReportRun);

#[pymethods]
impl ReportRun {
    #[new]
    fn new(
        py: Python<'_>,
        given: Terms<'_>,
        minutes: Option<f64>,
        games: Option<Int>,
        value_games: Option<Int>,
        out: Option<PathBuf>,
    ) -> PyResult<Self> {
        let time = |minutes: f64| {
            let refusal = |_| of_value(format_args!("minutes is a number from 0, not {minutes}"));
            arguments::duration(60.0 * minutes).map_err(refusal)
        };
        let budget = ReportBudget {
            time: minutes.map(time).transpose()?,
            games: games.map(|it| within("games", it, 1..=u32::MAX)).transpose()?,
            value_games: value_games
                .map(|it| within("value_games", it, 0..=u32::MAX))
                .transpose()?,
        };
        let terms = given.checked()?;
        let run = py.detach(|| report::ReportRun::start(terms, budget, out.as_deref()));
        run.map(Self).map_err(of_start)
    }

    /// The next job, unless all have been handed out or the time is up.
    fn next_job(&mut self) -> PyResult<Option<String>> {
        let job = self.0.next_job().map_err(of_start)?;
        job.as_ref().map(serde_json::to_string).transpose().map_err(of_value)
    }

    /// Counts and saves what a job has found.
    fn add(&mut self, done: &str) -> PyResult<()> {
        Ok(self.0.add(serde_json::from_str(done).map_err(of_value)?)?)
    }

    fn seconds_left(&self) -> f64 {
        self.0.time_left().as_secs_f64()
    }

    /// The share of the budget that is spent, and the games so far.
    fn progress(&self) -> (f64, u64) {
        (self.0.progress(), self.0.games())
    }

    /// What has been mended in the files since this was last asked.
    fn take_warnings(&mut self) -> Vec<String> {
        self.0.take_warnings()
    }

    /// The report so far as JSON, as text and as HTML. It writes the page too.
    fn finish(&mut self) -> PyResult<(String, String, String)> {
        let report = self.0.finish()?;
        Ok((serde_json::to_string(&report).map_err(of_value)?, report.to_string(), report.html()))
    }

    /// Lets go of the files, and writes nothing more.
    fn close(&mut self) {
        self.0.close();
    }
}
