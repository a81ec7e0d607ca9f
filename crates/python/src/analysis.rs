//! `heterodox.Score` and `heterodox.Analysis`

use any_game::{AnyAnalysis, engine, numbered};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::{color, color_name};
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

/// What a search has found. It prints as its score and its line.
#[pyclass(module = "heterodox", frozen)]
pub(crate) struct Analysis(pub(crate) AnyAnalysis);

#[pymethods]
impl Analysis {
    /// What to play: one move, or the rest of a series. `Game.push` takes the whole list.
    #[getter]
    fn best(&self) -> Vec<Move> {
        Move::each(self.0.best())
    }

    /// The play that the search expects, from the best moves on.
    #[getter]
    fn line(&self) -> Vec<Move> {
        Move::each(self.0.line())
    }

    /// The player whose turn it is.
    #[getter]
    fn player(&self) -> &'static str {
        color_name(self.0.position().player())
    }

    /// What the position is worth to that player.
    #[getter]
    fn score(&self) -> Score {
        Score(self.0.score())
    }

    /// What the position is worth to one of the players.
    fn score_for(&self, player: &str) -> PyResult<Score> {
        Ok(Score(self.0.score_for(color(player)?)))
    }

    /// `"exact"`, or `"lower"` or `"upper"` if the search ended while the score was changing.
    #[getter]
    fn bound(&self) -> &'static str {
        self.0.bound_name()
    }

    /// How many plies ahead the search has looked.
    #[getter]
    fn depth(&self) -> u32 {
        self.0.depth()
    }

    /// How many positions it has visited.
    #[getter]
    fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    /// How many seconds it has run.
    #[getter]
    fn time(&self) -> f64 {
        self.0.time().as_secs_f64()
    }

    /// An analysis of each line that was asked for, the best first.
    #[getter]
    fn lines(&self) -> Vec<Self> {
        self.0.lines().cloned().map(Self).collect()
    }

    fn __str__(&self) -> String {
        format!("{}: {}", self.0.score(), numbered(self.0.line()))
    }

    fn __repr__(&self) -> String {
        format!("<Analysis {}>", self.__str__())
    }
}
