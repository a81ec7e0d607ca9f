//! What the page's editor shows of a definition as it is typed.

use std::collections::BTreeMap;

use any_game::{AnyPosition, AnyRules, Figure, Officer, fairy};
use serde::Serialize;

use crate::shuffle::can_shuffle;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DefinitionReading"))]
#[serde(untagged)]
pub(crate) enum Reading {
    Game(Preview),
    Fault { line: usize, key: Option<String>, cause: String },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Preview {
    variant: AnyRules,
    /// The definition with a line for each key, and no parent.
    text: String,
    /// The start, as SVG.
    diagram: String,
    kinds: Vec<Officer>,
    figures: BTreeMap<String, Figure>,
    words: Vec<String>,
    can_shuffle: bool,
}

pub(crate) fn read(text: &str) -> Reading {
    match fairy::Rules::from_definition(text) {
        Ok(rules) => {
            let (text, words) = (rules.to_ini(), rules.to_words());
            let variant = AnyRules::from(rules);
            Reading::Game(Preview {
                text,
                diagram: AnyPosition::start(variant.clone()).diagram().to_string(),
                kinds: variant.key(),
                figures: variant.guide().figures,
                words,
                can_shuffle: can_shuffle(&variant),
                variant,
            })
        }
        Err(error) => Reading::Fault {
            line: error.line(),
            key: error.key().map(String::from),
            cause: error.cause().to_string(),
        },
    }
}
