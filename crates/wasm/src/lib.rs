//! What the WebAssembly modules share: our errors as JavaScript's, and the checks that give them.

#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "only the modules beside it see this crate"
)]

use std::fmt::Display;
use std::ops::RangeInclusive;

use any_game::fairy::DefinitionError;
use any_game::{AnyMoveError, AnyPositionError, GameError, MoveErrorKind, RulesError};
use serde::Serialize;
use wasm_bindgen::JsValue;

/// It is thrown as it is.
#[derive(Debug)]
pub struct Failure(js_sys::Error);

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(name: &'static str, reason: impl Display) -> Self {
        let error = js_sys::Error::new(&reason.to_string());
        error.set_name(name);
        Self(error)
    }

    pub fn range(reason: impl Display) -> Self {
        Self(js_sys::RangeError::new(&reason.to_string()).into())
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        error.into()
    }
}

impl From<AnyMoveError> for Failure {
    fn from(error: AnyMoveError) -> Self {
        let name = match error.kind() {
            MoveErrorKind::Syntax => "InvalidMoveError",
            MoveErrorKind::Ambiguous | MoveErrorKind::MissingPromotion => "AmbiguousMoveError",
            _ => "IllegalMoveError",
        };
        Self::new(name, error)
    }
}

impl From<AnyPositionError> for Failure {
    fn from(error: AnyPositionError) -> Self {
        Self::new("PositionError", error)
    }
}

impl From<RulesError> for Failure {
    fn from(error: RulesError) -> Self {
        let failure = Self::new("VariantError", &error);
        if let RulesError::Definition { line, key, cause } = error {
            let key = key.map_or(JsValue::NULL, JsValue::from);
            for (name, value) in [("line", line.into()), ("key", key), ("cause", cause.into())] {
                _ = js_sys::Reflect::set(&failure.0, &name.into(), &value);
            }
        }
        failure
    }
}

impl From<DefinitionError> for Failure {
    fn from(error: DefinitionError) -> Self {
        RulesError::from(error).into()
    }
}

impl From<GameError> for Failure {
    fn from(error: GameError) -> Self {
        Self::new("GameError", error)
    }
}

/// JSON is only ever at fault where it is a user's saved game or record.
impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::new("RecordError", error)
    }
}

pub fn json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}

/// One of JavaScript's numbers as a whole one, or an error that names the argument.
pub fn within<T>(name: &str, number: f64, range: RangeInclusive<T>) -> Result<T>
where
    T: TryFrom<i64> + PartialOrd + Display,
{
    let whole = (number.fract() == 0.0).then(|| T::try_from(number as i64).ok()).flatten();
    whole.filter(|whole| range.contains(whole)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        Failure::range(format!("{name} is a whole number from {least} to {most}, not {number}"))
    })
}
