//! What a newcomer is told of a rule set.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use board_core::{Color, UnitKind};
use serde::Serialize;

use crate::games::Presented;
use crate::{AnyRules, Kind};

/// What a newcomer is told of a rule set. What holds for the whole game is on its rules page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Guide {
    /// The game's [name](crate::Family::name).
    pub family: &'static str,
    /// The game's title.
    pub title: &'static str,
    /// A sentence for each rule that depends on the rule set.
    pub notes: Vec<&'static str>,
    /// Whether units may share a square.
    pub crowds: bool,
    /// Every kind of unit in play: the King, the officers from the strongest down, and the Pawn.
    pub kinds: Vec<Kind>,
    /// The officers in play that orthodox chess lacks.
    pub officers: Vec<Officer>,
}

/// An entry in the key to the fairy officers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Officer {
    /// What it is.
    #[serde(flatten)]
    pub kind: Kind,
    /// The side whose army has it, and White if both have.
    pub side: Color,
    /// How it moves, in words.
    pub description: &'static str,
    /// The files, and ranks forward, that it can go on an empty board.
    pub reach: BTreeSet<(i8, i8)>,
}

impl AnyRules {
    /// What a newcomer is told of these rules.
    pub fn guide(&self) -> Guide {
        with!(self.0, V, rules => {
            Guide {
                family: V::FAMILY,
                title: V::TITLE,
                notes: V::notes(rules),
                crowds: V::has_crowds(rules),
                kinds: kinds::<V>(rules),
                officers: <V as Presented>::officers(rules),
            }
        })
    }
}

fn kinds<V: Presented>(rules: V::Rules) -> Vec<Kind> {
    let in_play: BTreeSet<_> = V::start(rules).pieces().map(|(_, unit)| unit.role()).collect();
    let mut roles = Vec::from_iter(in_play);
    roles.sort_by_key(|&role| {
        (role != V::Role::KING, role == V::Role::PAWN, Reverse(V::strength(role)))
    });
    roles.into_iter().map(Kind::new).collect()
}
