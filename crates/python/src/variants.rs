//! The variants by name, by definition, and in words.

use any_game::{AnyRules, Definitions, fairy::Definition};
use pyo3::prelude::*;

use crate::arguments::rules;
use crate::errors::of_rules;

/// The names of the rule sets and of the shipped definitions. Options may follow a rule set's, as
/// in `zero-relay+white=rookies`.
#[pyfunction]
pub(crate) fn variants() -> Vec<String> {
    AnyRules::names().collect()
}

/// The rules of a game by definition as sentences, or `None` for another game.
#[pyfunction]
pub(crate) fn to_words(variant: &str) -> PyResult<Option<Vec<String>>> {
    Ok(rules(variant)?.definition().map(Definition::to_words))
}

/// A game by definition as a section that needs no parent, or `None` for another game.
#[pyfunction]
pub(crate) fn to_ini(variant: &str) -> PyResult<Option<String>> {
    Ok(rules(variant)?.definition().map(Definition::to_ini))
}

/// A section's name, and its variant string or else its error.
type Section = (String, Option<String>, Option<PyErr>);

/// The sections of a file's text.
#[pyfunction]
pub(crate) fn sections(text: &str) -> PyResult<Vec<Section>> {
    let file = Definitions::read(text).map_err(of_rules)?;
    let sections = file.sections().map(|section| match section.rules() {
        Ok(rules) => (section.name().into(), Some(rules.to_string()), None),
        Err(error) => (section.name().into(), None, Some(of_rules(error))),
    });
    Ok(sections.collect())
}
