//! Small values that a game hands out.

use any_game::{Color, Kind, Unit};
use pyo3::prelude::*;

use crate::arguments::{color, color_name};
use crate::errors::of_value;

/// A unit of one colour. It prints as its letter in FEN.
#[pyclass(module = "heterodox", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    side: Color,
    /// The capital letter of its kind.
    #[pyo3(get)]
    letter: char,
    /// The name of its kind, such as `Knight`.
    #[pyo3(get)]
    name: String,
    promoted: bool,
}

impl From<Unit> for Piece {
    fn from(unit: Unit) -> Self {
        let Kind { letter, name, promoted, .. } = unit.kind;
        Self { side: unit.side, letter, name, promoted }
    }
}

#[pymethods]
impl Piece {
    /// Whose it is: `"white"` or `"black"`.
    #[getter]
    fn color(&self) -> &'static str {
        color_name(self.side)
    }

    /// Its letter in FEN: capitals are White's. A promoted form has `+` before it.
    fn symbol(&self) -> String {
        let letter = self.side.pick(self.letter, self.letter.to_ascii_lowercase());
        format!("{}{letter}", if self.promoted { "+" } else { "" })
    }

    fn __str__(&self) -> String {
        self.symbol()
    }

    fn __repr__(&self) -> String {
        format!("<Piece {} {}>", self.side, self.name)
    }

    #[staticmethod]
    #[pyo3(signature = (side, letter, name, promoted = false))]
    fn _load(side: &str, letter: char, name: String, promoted: bool) -> PyResult<Self> {
        Ok(Self { side: color(side)?, letter, name, promoted })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (&'static str, char, String, bool)> {
        Ok((
            py.get_type::<Self>().getattr("_load")?,
            (self.color(), self.letter, self.name.clone(), self.promoted),
        ))
    }
}

/// How a game ended. It prints as a phrase, such as `White wins by checkmate`.
#[pyclass(module = "heterodox", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Outcome(pub(crate) any_game::Outcome);

#[pymethods]
impl Outcome {
    /// The player who won, or `None` for a draw.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.winner().map(color_name)
    }

    /// What ended it, such as `"checkmate"`, `"resignation"` or `"threefold-repetition"`.
    #[getter]
    fn ending(&self) -> PyResult<String> {
        let saved = serde_json::to_value(self.0).map_err(of_value)?;
        Ok(saved["ending"].as_str().unwrap_or_default().into())
    }

    /// `"1-0"`, `"0-1"` or `"1/2-1/2"`.
    fn result(&self) -> &'static str {
        self.0.result()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Outcome {}>", self.0)
    }

    #[staticmethod]
    fn _load(saved: &str) -> PyResult<Self> {
        serde_json::from_str(saved).map(Self).map_err(of_value)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        let saved = serde_json::to_string(&self.0).map_err(of_value)?;
        Ok((py.get_type::<Self>().getattr("_load")?, (saved,)))
    }
}

/// What pickle keeps of a value: a function that makes it again, and that function's arguments.
pub(crate) type Reduced<'py, Arguments> = PyResult<(Bound<'py, PyAny>, Arguments)>;
