//! `heterodox.Move`

use std::sync::{Arc, Mutex, PoisonError};

use any_game::{AnyGame, AnyMove, AnyMoves, AnyPosition, AnyRules};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use crate::arguments::{color_name, rules};
use crate::errors::{IllegalMoveError, of_move, of_position, of_value};
use crate::game::Game;
use crate::values::Reduced;

/// A legal move, as a game lists or reads it. It prints as coordinates.
///
/// It remembers its position, so `san()` needs no board. Like moves from different positions are
/// equal, but not those of different definitions.
#[pyclass(module = "heterodox", frozen)]
pub(crate) struct Move(pub(crate) Source);

pub(crate) enum Source {
    Own(AnyMove),
    /// A place in a list of [`move_lists`](crate::move_lists), which keeps its moves while this is held.
    Listed(Arc<Mutex<AnyMoves>>, usize),
}

impl From<AnyMove> for Move {
    fn from(mv: AnyMove) -> Self {
        Self(Source::Own(mv))
    }
}

impl Move {
    pub(crate) fn each(moves: &[AnyMove]) -> Vec<Self> {
        moves.iter().cloned().map(Self::from).collect()
    }

    pub(crate) fn inner(&self) -> AnyMove {
        match &self.0 {
            Source::Own(mv) => mv.clone(),
            Source::Listed(moves, index) => {
                let mv = moves.lock().unwrap_or_else(PoisonError::into_inner).get(*index);
                mv.expect("only the places that have a move are handed out")
            }
        }
    }

    /// The move, unless these are rules of another game. A letter or a square may mean anything there.
    pub(crate) fn under(&self, rules: &AnyRules) -> PyResult<AnyMove> {
        let mv = self.inner();
        let own = mv.rules();
        if is_same_game(&own, rules) {
            return Ok(mv);
        }
        let reason = format!("{} is a move of another game, {}", mv.uci(), own.name());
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
        self.inner().uci()
    }

    /// The move in Standard Algebraic Notation, with its check or mate sign.
    fn san(&self) -> String {
        self.inner().san()
    }

    /// The move with its whole origin, and a hyphen or a colon: `Qd1-c2`.
    fn long(&self) -> String {
        self.inner().long()
    }

    /// The square that it leaves, such as `"e2"`.
    #[getter]
    fn origin(&self) -> String {
        self.inner().origin().to_string()
    }

    /// The square that it reaches.
    #[getter]
    fn target(&self) -> String {
        self.inner().target().to_string()
    }

    /// The capital letter of the kind that moves, or `None` for a shift of the Road.
    #[getter]
    fn letter(&self) -> Option<char> {
        self.inner().role().map(|kind| kind.letter)
    }

    /// The capital letter of what the unit becomes, if it promotes.
    #[getter]
    fn promotion(&self) -> Option<char> {
        self.inner().promotion().map(|kind| kind.letter)
    }

    /// The colour that moves.
    #[getter]
    fn side(&self) -> &'static str {
        color_name(self.inner().position().side())
    }

    /// The player who chooses it.
    #[getter]
    fn player(&self) -> &'static str {
        color_name(self.inner().position().player())
    }

    /// Whether it removes an enemy unit.
    fn is_capture(&self) -> bool {
        self.inner().is_capture()
    }

    /// Whether it is made by a borrowed power, as in Relay.
    fn is_borrowed(&self) -> bool {
        self.inner().is_borrowed()
    }

    /// Whether the other player chooses the next move.
    fn ends_turn(&self) -> bool {
        self.inner().ends_turn()
    }

    /// A game that starts from the position after it.
    fn _after(&self) -> Game {
        Game::from(AnyGame::from(self.inner().play()))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner().to_bits() == other.inner().to_bits()
            && is_same_game(&self.inner().rules(), &other.inner().rules())
    }

    fn __hash__(&self) -> u32 {
        self.inner().to_bits()
    }

    fn __str__(&self) -> String {
        self.inner().uci()
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.inner().san())
    }

    /// The pickles of release 2 name this.
    #[staticmethod]
    fn _load(position: &str, uci: &str) -> PyResult<Self> {
        let position: AnyPosition = serde_json::from_str(position).map_err(of_value)?;
        position.parse_move(uci).map(Self::from).map_err(of_move)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String, String, String)> {
        static LOAD: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let (mv, load) = (self.inner(), LOAD.import(py, "heterodox._native", "load_move")?);
        Ok((load.clone(), (mv.rules().to_string(), mv.position().fen(), mv.uci())))
    }
}

/// The move that a pickle holds.
#[pyfunction]
pub(crate) fn load_move(variant: &str, fen: &str, uci: &str) -> PyResult<Move> {
    let position = AnyPosition::from_fen(rules(variant)?, fen).map_err(of_position)?;
    position.parse_move(uci).map(Move::from).map_err(of_move)
}
