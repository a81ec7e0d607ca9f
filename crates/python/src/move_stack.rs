//! `heterodox.MoveStack`

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use any_game::{AnyGame, AnyMove};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice};

use crate::moves::Move;
use crate::values::Reduced;

/// A game's moves as far as they have been asked for, so that asking again costs only the new ones.
#[derive(Default)]
pub(crate) struct KnownMoves(Mutex<Known>);

#[derive(Default)]
struct Known {
    moves: Arc<Vec<AnyMove>>,
    /// How many of them are still the game's.
    valid: usize,
}

impl KnownMoves {
    fn lock(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The game has been taken back to so many plies.
    pub(crate) fn cut(&self, plies: usize) {
        let mut known = self.lock();
        known.valid = known.valid.min(plies);
    }

    pub(crate) fn stack(&self, game: &AnyGame) -> MoveStack {
        let (known, plies) = (&mut *self.lock(), game.plies());
        if (known.valid, known.moves.len()) != (plies, plies) {
            // It is copied only if an earlier stack is still held.
            let moves = Arc::make_mut(&mut known.moves);
            moves.truncate(known.valid);
            moves.extend(game.last_moves(plies - known.valid));
            known.valid = plies;
        }
        MoveStack(known.moves.clone())
    }
}

/// The moves that a game had when it was asked. It reads and compares as a list, but cannot be changed.
#[pyclass(module = "heterodox", frozen, sequence)]
pub(crate) struct MoveStack(Arc<Vec<AnyMove>>);

impl MoveStack {
    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, Move::each(&self.0))
    }
}

#[pymethods]
impl MoveStack {
    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = index.py();
        let at = |index: isize| {
            let place = if index < 0 {
                self.0.len().checked_add_signed(index)
            } else {
                Some(index as usize)
            };
            let mv = place.and_then(|place| self.0.get(place));
            mv.cloned()
                .map(Move::from)
                .ok_or_else(|| PyIndexError::new_err("there is no such move"))
        };
        let Ok(slice) = index.cast::<PySlice>() else {
            return Ok(Bound::new(py, at(index.extract()?)?)?.into_any());
        };
        let range = slice.indices(self.0.len() as isize)?;
        let moves = (0..range.slicelength as isize).map(|step| at(range.start + step * range.step));
        Ok(PyList::new(py, moves.collect::<PyResult<Vec<_>>>()?)?.into_any())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.list(other.py())?.eq(other)
    }

    fn __add__<'py>(&self, other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.list(other.py())?.add(other)
    }

    fn __radd__<'py>(&self, other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        other.add(self.list(other.py())?)
    }

    /// Where a move first comes. Raises `ValueError` if it does not.
    #[pyo3(signature = (value, /))]
    fn index(&self, value: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.list(value.py())?.index(value)
    }

    /// How often a move comes.
    #[pyo3(signature = (value, /))]
    fn count(&self, value: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.list(value.py())?.as_sequence().count(value)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.list(py)?.repr()?.to_string())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<Move>,)> {
        Ok((py.get_type::<PyList>().into_any(), (Move::each(&self.0),)))
    }
}
