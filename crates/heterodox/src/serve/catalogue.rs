//! What can be played.

use board_core::{RuleSet, Term};
use engine::Level;
use serde::Serialize;

use super::guard::REQUEST_LIMIT;
use super::guide::Taught;
use super::line::names;
use crate::games::{AnyRules, with_game};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Catalogue {
    games: Vec<Offer>,
    levels: u8,
    request_limit: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Offer {
    family: &'static str,
    rule_sets: Vec<Choice>,
    /// The options that take no value.
    switches: Vec<Choice>,
    armies: &'static [&'static str],
    roads: Vec<Vec<String>>,
}

#[derive(Serialize)]
struct Choice {
    name: &'static str,
    about: &'static str,
}

pub(super) fn catalogue() -> Catalogue {
    Catalogue {
        games: AnyRules::GAMES.map(|game| with_game!(game, V, _ => offer::<V>())).into(),
        levels: Level::MAX.number(),
        request_limit: REQUEST_LIMIT,
    }
}

fn offer<V: Taught>() -> Offer {
    let choice = |term: &Term| Choice { name: term.name(), about: term.summary() };
    let options = V::Rules::OPTIONS;
    Offer {
        family: V::FAMILY,
        rule_sets: V::Rules::NAMES.iter().map(choice).collect(),
        switches: options.iter().filter(|term| term.values().is_empty()).map(choice).collect(),
        armies: options.iter().find(|term| term.name() == "white").map_or(&[], Term::values),
        roads: V::roads().into_iter().map(names).collect(),
    }
}
