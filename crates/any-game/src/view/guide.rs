//! What a newcomer is told of a rule set.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use board_core::{Color, UnitKind, Variant};
use serde::Serialize;

use crate::games::Presented;
use crate::{AnyRules, Kind};

/// What a newcomer is told of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Introduction {
    /// A short form of its title.
    pub name: &'static str,
    /// The game in one sentence.
    pub summary: &'static str,
    /// The FEN letters of a unit or two that stand for it.
    pub emblem: &'static str,
    /// How to play. Words between asterisks are stressed.
    pub basics: &'static [&'static str],
    /// A sentence on who invented it.
    pub credit: &'static str,
}

/// What a newcomer is told of a rule set, after its game's [`Introduction`].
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
    /// Whether units can borrow powers.
    pub borrowing: bool,
    /// Whether squares can gather [`Mildew`](crate::Mildew).
    pub mildewed: bool,
    /// Whether the other colour moves after every ply.
    pub alternating: bool,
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
    /// What a newcomer is told of the game that these rules make.
    pub fn introduction(&self) -> Introduction {
        with!(self.0, V, rules => V::introduction(rules))
    }

    /// What a newcomer is told of these rules.
    pub fn guide(&self) -> Guide {
        with!(self.0, V, rules => {
            Guide {
                family: V::FAMILY,
                title: V::TITLE,
                notes: V::notes(rules),
                crowds: board_core::RuleSet::has_crowds(rules),
                borrowing: V::has_borrowing(rules),
                mildewed: V::has_mildew(rules),
                alternating: V::SIDES_ALTERNATE,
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
