//! What can be played.

use std::collections::BTreeMap;

use any_game::board_core::Term;
use any_game::engine::Level;
use any_game::{AnyPosition, AnySquare, Family, Introduction};
use serde::Serialize;

use crate::REQUEST_LIMIT;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Catalogue {
    games: Vec<FamilyInfo>,
    levels: u8,
    request_limit: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct FamilyInfo {
    family: &'static str,
    title: &'static str,
    introduction: Introduction,
    rule_sets: Vec<Choice>,
    /// The options that take no value.
    switches: Vec<Choice>,
    armies: &'static [&'static str],
    army_titles: BTreeMap<&'static str, String>,
    files: usize,
    ranks: usize,
    /// The usual one first.
    roads: Vec<Vec<AnySquare>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Choice {
    name: &'static str,
    title: String,
    about: &'static str,
}

pub(crate) fn catalogue() -> Catalogue {
    Catalogue {
        games: Family::compiled().map(describe).collect(),
        levels: Level::MAX.number(),
        request_limit: REQUEST_LIMIT,
    }
}

fn describe(family: Family) -> FamilyInfo {
    let choice = |term: &Term| Choice {
        name: term.name(),
        title: title(term.name()),
        about: term.summary(),
    };
    let options = family.options();
    let armies = options.iter().find(|term| term.name() == "white").map_or(&[][..], Term::values);
    let start = AnyPosition::start(family.default_rules());
    let (usual, mut roads) = (start.terrain(), family.roads());
    roads.sort_by_key(|road| *road != usual);
    FamilyInfo {
        family: family.name(),
        title: family.title(),
        introduction: family.introduction(),
        rule_sets: family.names().iter().map(choice).collect(),
        switches: options.iter().filter(|term| term.values().is_empty()).map(choice).collect(),
        armies,
        army_titles: armies.iter().map(|&army| (army, title(army))).collect(),
        files: start.files(),
        ranks: start.ranks(),
        roads,
    }
}

/// A word of a variant string as a heading has it: `forward-fides` is `Forward FIDEs`.
fn title(name: &str) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    name.split('-').map(capitalised).collect::<Vec<_>>().join(" ").replace("Fide", "FIDE")
}
