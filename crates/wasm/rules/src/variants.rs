//! The variants by name, by definition, and in words.

use any_game::{AnyRules, Definitions, fairy::Definition};
use heterodox_wasm::{Failure, Result};
use js_sys::Array;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
pub fn variants() -> Vec<String> {
    AnyRules::names().collect()
}

#[wasm_bindgen]
pub fn to_words(variant: &str) -> Result<Option<Vec<String>>> {
    Ok(variant.parse::<AnyRules>()?.definition().map(Definition::to_words))
}

#[wasm_bindgen]
pub fn to_ini(variant: &str) -> Result<Option<String>> {
    Ok(variant.parse::<AnyRules>()?.definition().map(Definition::to_ini))
}

/// For each section of a file's text: its name, and its variant string or else its error.
#[wasm_bindgen]
pub fn sections(text: &str) -> Result<Vec<Array>> {
    let file = Definitions::read(text)?;
    let sections = file.sections().map(|section| {
        let (variant, error) = match section.rules() {
            Ok(rules) => (rules.to_string().into(), JsValue::NULL),
            Err(error) => (JsValue::NULL, Failure::from(error).into()),
        };
        Array::of3(&section.name().into(), &variant, &error)
    });
    Ok(sections.collect())
}
