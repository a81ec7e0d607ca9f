//! What can be played.

use std::collections::BTreeMap;

use any_game::board_core::Term;
use any_game::engine::Level;
use any_game::{AnyPosition, AnySquare, Family, Introduction, fairy};
use serde::Serialize;

use crate::REQUEST_LIMIT;

/// The shipped definitions come in runs. These are the first of each, and its heading.
const GROUPS: [(&str, &str); 6] = [
    ("chess", "Other castling and Pawns"),
    ("fairy", "Other pieces"),
    ("kingofthehill", "Other ways to win"),
    ("losalamos", "Smaller and larger boards"),
    ("jesonmor", "Games with no King"),
    ("zero-relay", "Crowds, Roads and series"),
];

/// The titles that a name does not spell.
const TITLES: [(&str, &str); 19] = [
    ("fischerandom", "Chess960"),
    ("nocastle", "No Castling"),
    ("pawnsideways", "Pawn Sideways"),
    ("pawnback", "Pawn Back"),
    ("hoppelpoppel", "Hoppel-Poppel"),
    ("newzealand", "New Zealand"),
    ("sortofalmost", "Sort of Almost"),
    ("kingofthehill", "King of the Hill"),
    ("racingkings", "Racing Kings"),
    ("3check", "Three-check"),
    ("5check", "Five-check"),
    ("misere", "Misère"),
    ("threekings", "Three Kings"),
    ("losalamos", "Los Alamos"),
    ("caparandom", "Capablanca Random"),
    ("tencubed", "TenCubed"),
    ("jesonmor", "Jeson Mor"),
    ("clobber10", "Clobber 10×10"),
    ("fox-and-hounds", "Fox and Hounds"),
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Catalogue {
    games: Vec<FamilyInfo>,
    definitions: Vec<Shipped>,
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Shipped {
    #[serde(flatten)]
    choice: Choice,
    group: &'static str,
    /// Whether one of the `games` is played in its place. It is then only a start for other definitions.
    is_compiled: bool,
}

impl From<&Term> for Choice {
    fn from(term: &Term) -> Self {
        Self { name: term.name(), title: title(term.name()), about: term.summary() }
    }
}

pub(crate) fn catalogue() -> Catalogue {
    let free = Family::all().filter(|family| family.is_defined()).flat_map(Family::names);
    let mut group = "";
    let shipped = |term: &Term| {
        group = lookup(&GROUPS, term.name()).unwrap_or(group);
        let is_compiled = free.clone().all(|it| it.name() != term.name());
        Shipped { choice: term.into(), group, is_compiled }
    };
    Catalogue {
        games: Family::compiled().map(describe).collect(),
        definitions: fairy::SHIPPED.iter().map(shipped).collect(),
        levels: Level::MAX.number(),
        request_limit: REQUEST_LIMIT,
    }
}

fn describe(family: Family) -> FamilyInfo {
    let options = family.options();
    let armies = options.iter().find(|term| term.name() == "white").map_or(&[][..], Term::values);
    let start = AnyPosition::start(family.default_rules());
    let (usual, mut roads) = (start.terrain(), family.roads());
    roads.sort_by_key(|road| *road != usual);
    FamilyInfo {
        family: family.name(),
        title: family.title(),
        introduction: family.introduction(),
        rule_sets: family.names().iter().map(Choice::from).collect(),
        switches: options
            .iter()
            .filter(|term| term.values().is_empty())
            .map(Choice::from)
            .collect(),
        armies,
        army_titles: armies.iter().map(|&army| (army, title(army))).collect(),
        files: start.files(),
        ranks: start.ranks(),
        roads,
    }
}

fn lookup(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

/// A name that is not a shipped one stays as its author wrote it.
pub(crate) fn title_of_definition(name: &str) -> String {
    if fairy::SHIPPED.iter().any(|term| term.name() == name) { title(name) } else { name.into() }
}

/// A word of a variant string as a heading has it: `forward-fides` is `Forward FIDEs`.
fn title(name: &str) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    let spelt = name.split('-').map(capitalised).collect::<Vec<_>>().join(" ");
    lookup(&TITLES, name).unwrap_or(&spelt).replace("Fide", "FIDE")
}
