//! `heterodox.Move`

use any_game::{AnyMove, AnyPosition, AnyRules};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::color_name;
use crate::errors::{IllegalMoveError, of_move, of_value};
use crate::game::Game;
use crate::values::Reduced;

/// A legal move, as a game lists or reads it. It prints as coordinates.
///
/// It remembers its position, so `san()` needs no board. Like moves from different positions are
/// equal, but not those of different definitions.
#[pyclass(module = "heterodox", frozen)]
#[derive(Clone)]
pub(crate) struct Move(pub(crate) AnyMove);

impl Move {
    pub(crate) fn each(moves: &[AnyMove]) -> Vec<Self> {
        moves.iter().cloned().map(Self).collect()
    }

    /// The move, unless these are rules of another game. A letter or a square may mean anything there.
    pub(crate) fn under(&self, rules: &AnyRules) -> PyResult<&AnyMove> {
        let own = self.0.position().rules();
        if is_same_game(&own, rules) {
            return Ok(&self.0);
        }
        let reason = format!("{} is a move of another game, {}", self.0.uci(), own.name());
        Err(IllegalMoveError::new_err(reason))
    }

    /// The legal move of `position` that a `Move` or its text names.
    pub(crate) fn named(position: &AnyPosition, name: &Bound<'_, PyAny>) -> PyResult<AnyMove> {
        if let Ok(mv) = name.cast::<Self>() {
            position.legal(mv.get().under(&position.rules())?).map_err(of_move)
        } else if let Ok(text) = name.cast::<PyString>() {
            position.parse_move(&text.to_string_lossy()).map_err(of_move)
        } else {
            let kind = name.get_type().name()?;
            Err(PyTypeError::new_err(format!("a move is a Move or its text, not {kind}")))
        }
    }
}

fn is_same_game(one: &AnyRules, other: &AnyRules) -> bool {
    one == other || (one.family() == other.family() && one.definition().is_none())
}

#[pymethods]
impl Move {
    /// The move in coordinates, with the mover's letter where its square holds several kinds.
    fn uci(&self) -> String {
        self.0.uci()
    }

    /// The move in Standard Algebraic Notation, with its check or mate sign.
    fn san(&self) -> String {
        self.0.san()
    }

    /// The move with its whole origin, and a hyphen or a colon: `Qd1-c2`.
    fn long(&self) -> String {
        self.0.long()
    }

    /// The square that it leaves, such as `"e2"`.
    #[getter]
    fn origin(&self) -> String {
        self.0.origin().to_string()
    }

    /// The square that it reaches.
    #[getter]
    fn target(&self) -> String {
        self.0.target().to_string()
    }

    /// The capital letter of the kind that moves, or `None` for a shift of the Road.
    #[getter]
    fn letter(&self) -> Option<char> {
        self.0.role().map(|kind| kind.letter)
    }

    /// The capital letter of what the unit becomes, if it promotes.
    #[getter]
    fn promotion(&self) -> Option<char> {
        self.0.promotion().map(|kind| kind.letter)
    }

    /// The colour that moves.
    #[getter]
    fn side(&self) -> &'static str {
        color_name(self.0.position().side())
    }

    /// The player who chooses it.
    #[getter]
    fn player(&self) -> &'static str {
        color_name(self.0.position().player())
    }

    /// Whether it removes an enemy unit.
    fn is_capture(&self) -> bool {
        self.0.is_capture()
    }

    /// Whether it is made by a borrowed power, as in Relay.
    fn is_borrowed(&self) -> bool {
        self.0.is_borrowed()
    }

    /// Whether the other player chooses the next move.
    fn ends_turn(&self) -> bool {
        self.0.ends_turn()
    }

    /// A game that starts from the position after it.
    fn _after(&self) -> Game {
        Game(self.0.play().into())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
            && is_same_game(&self.0.position().rules(), &other.0.position().rules())
    }

    fn __hash__(&self) -> u32 {
        self.0.to_bits()
    }

    fn __str__(&self) -> String {
        self.0.uci()
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.0.san())
    }

    #[staticmethod]
    fn _load(position: &str, uci: &str) -> PyResult<Self> {
        let position: AnyPosition = serde_json::from_str(position).map_err(of_value)?;
        position.parse_move(uci).map(Self).map_err(of_move)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String, String)> {
        let position = serde_json::to_string(&self.0.position()).map_err(of_value)?;
        Ok((py.get_type::<Self>().getattr("_load")?, (position, self.0.uci())))
    }
}
