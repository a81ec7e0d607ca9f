//! Our errors as the exceptions of `heterodox.errors`.

use std::fmt::Display;

use any_game::{AnyMoveError, MoveErrorKind, RulesError};
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, import_exception};
use service::files::StartError;

import_exception!(heterodox.errors, AmbiguousMoveError);
import_exception!(heterodox.errors, GameError);
import_exception!(heterodox.errors, IllegalMoveError);
import_exception!(heterodox.errors, InvalidMoveError);
import_exception!(heterodox.errors, PositionError);
import_exception!(heterodox.errors, RecordError);
import_exception!(heterodox.errors, VariantError);

pub(crate) fn of_move(error: AnyMoveError) -> PyErr {
    match error.kind() {
        MoveErrorKind::Syntax => InvalidMoveError::new_err(error.to_string()),
        MoveErrorKind::Ambiguous | MoveErrorKind::MissingPromotion => {
            AmbiguousMoveError::new_err(error.to_string())
        }
        _ => IllegalMoveError::new_err(error.to_string()),
    }
}

pub(crate) fn of_rules(error: impl Into<RulesError>) -> PyErr {
    let error = error.into();
    match (error.to_string(), error) {
        (message, RulesError::Definition { line, key, cause }) => {
            VariantError::new_err((message, line, key, cause))
        }
        (message, _) => VariantError::new_err(message),
    }
}

pub(crate) fn of_game(error: impl Display) -> PyErr {
    GameError::new_err(error.to_string())
}

pub(crate) fn of_start(error: StartError) -> PyErr {
    match error {
        StartError::File(error) => error.into(),
        StartError::GameOver(_) => of_game(error),
    }
}

pub(crate) fn of_position(error: impl Display) -> PyErr {
    PositionError::new_err(error.to_string())
}

pub(crate) fn of_value(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}
