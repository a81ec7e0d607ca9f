//! Lists of legal moves whose `Move` objects are used again.
//!
//! Making and freeing thirty objects takes longer than all the chess of a move. So a few sets of them
//! are kept, and a set that Python has let go of is given the next position's moves.

use std::sync::{Arc, Mutex, PoisonError};

use any_game::AnyMoves;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::moves::{Move, Source};

/// A loop holds on to its last move or two, and so to their sets.
const MOST_SETS: usize = 4;

/// The oldest first.
static SETS: Mutex<Vec<Set>> = Mutex::new(Vec::new());

struct Set {
    moves: Arc<Mutex<AnyMoves>>,
    /// The object for each place in `moves`, and perhaps more.
    objects: Vec<Py<Move>>,
}

impl Set {
    #[expect(deprecated, reason = "what is to replace it needs unsafe code")]
    fn is_free(&self, py: Python<'_>) -> bool {
        self.objects.iter().all(|object| object.get_refcnt(py) == 1)
    }
}

pub(crate) fn list_of(py: Python<'_>, moves: AnyMoves) -> PyResult<Bound<'_, PyList>> {
    // Making an object may run Python's collector, and so any code. No lock is held meanwhile.
    let sets = || SETS.lock().unwrap_or_else(PoisonError::into_inner);
    let (count, free) = (moves.iter().len(), {
        let mut sets = sets();
        sets.iter().position(|set| set.is_free(py)).map(|index| sets.remove(index))
    });
    let mut set = match free {
        Some(set) => {
            *set.moves.lock().unwrap_or_else(PoisonError::into_inner) = moves;
            set
        }
        None => Set { moves: Arc::new(Mutex::new(moves)), objects: Vec::new() },
    };
    for index in set.objects.len()..count {
        set.objects.push(Py::new(py, Move(Source::Listed(set.moves.clone(), index)))?);
    }
    let list = PyList::new(py, &set.objects[..count]);
    let mut sets = sets();
    sets.push(set);
    if sets.len() > MOST_SETS {
        sets.remove(0);
    }
    list
}
