//! `heterodox.Score` and `heterodox.Analysis`

use any_game::{AnyAnalysis, engine, numbered};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::color_name;
use crate::moves::Move;
use crate::values::Reduced;

/// What a position is worth to a player: `cp` centipawns, or a `mate` in so many plies.
///
/// Scores can be compared, and greater is better. `-score` is the other player's view.
#[pyclass(module = "heterodox", frozen, eq, ord, hash)]
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Score(engine::Score);

#[pymethods]
impl Score {
    #[new]
    #[pyo3(signature = (cp = None, mate = None))]
    fn new(cp: Option<i32>, mate: Option<i32>) -> PyResult<Self> {
        let score = cp.map(engine::Score::Centipawns).xor(mate.map(engine::Score::Mate));
        score.map(Self).ok_or_else(|| PyTypeError::new_err("a score has either cp or mate"))
    }

    /// The estimate in hundredths of a Pawn, or `None` for a mate.
    #[getter]
    fn cp(&self) -> Option<i32> {
        if let engine::Score::Centipawns(value) = self.0 { Some(value) } else { None }
    }

    /// The plies to a mate, negative for a loss, or `None` for an estimate.
    #[getter]
    fn mate(&self) -> Option<i32> {
        if let engine::Score::Mate(plies) = self.0 { Some(plies) } else { None }
    }

    fn __neg__(&self) -> Self {
        Self(-self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        match self.0 {
            engine::Score::Centipawns(value) => format!("Score(cp={value})"),
            engine::Score::Mate(plies) => format!("Score(mate={plies})"),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Option<i32>, Option<i32>)> {
        Ok((py.get_type::<Self>().into_any(), (self.cp(), self.mate())))
    }
}

/// A `heterodox.Analysis`.
pub(crate) fn analysis<'py>(py: Python<'py>, found: &AnyAnalysis) -> PyResult<Bound<'py, PyAny>> {
    let others = found.lines().skip(1).map(|other| analysis(py, other));
    py.import("heterodox.analysis")?.getattr("Analysis")?.call1((
        Move::each(found.best()),
        Move::each(found.line()),
        color_name(found.position().player()),
        Score(found.score()),
        found.bound_name(),
        found.depth(),
        found.nodes(),
        found.time().as_secs_f64(),
        others.collect::<PyResult<Vec<_>>>()?,
        format!("{}: {}", found.score(), numbered(found.line())),
    ))
}
