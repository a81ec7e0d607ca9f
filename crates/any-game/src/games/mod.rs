//! What a front end tells of each game, beyond its rules.

mod defined;
mod figures;
mod ordinary;
mod oz;
mod progressive;
mod relay;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use board_core::{
    Attempt, Bitboard, Geometry, Legal, Reason, RuleSet, Square, UnitKind, Variant, attacks,
};

pub(crate) use self::defined::key;
use crate::data::{Guide, Introduction, Kind};

/// What a front end tells of a game.
pub(crate) trait Presented: Variant {
    /// A word for the game with all its rule sets.
    const FAMILY: &str;
    const TITLE: &str;

    fn introduction(rules: &Self::Rules) -> Introduction;

    /// What is told of one rule set. A game adds its notes to [`plain_guide`].
    fn guide(rules: &Self::Rules) -> Guide;

    /// Lines that explain a drawing of this position in letters.
    fn legend(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether a move is made by a borrowed power.
    fn is_borrowed(_mv: Legal<'_, Self>) -> bool {
        false
    }

    /// The squares by way of which a move in two legs can be made.
    fn via(_mv: Legal<'_, Self>) -> Bitboard<Self::Size> {
        Bitboard::EMPTY
    }

    /// Why there is no legal move, where a rule of the game's own takes away one that seems open.
    fn why_no_move(&self) -> Option<String> {
        barred_step(self)
    }

    /// Whether its rules let the terrain move, in a game that has a letter for that.
    fn moves_terrain(&self) -> bool {
        true
    }

    /// The Roads to offer, in alphabetical order.
    fn roads() -> Vec<Bitboard<Self::Size>> {
        Vec::new()
    }

    /// The start with a Road given as text, or what is wrong with it, in a game that has a Road.
    fn with_road(_rules: &Self::Rules, _road: &str) -> Option<Result<Self, String>> {
        None
    }
}

/// A step of the King's that a rule of the game's own bars, and why.
fn barred_step<V: Variant>(position: &V) -> Option<String> {
    let origin = position.kings(position.side()).first()?;
    let role = position.pieces_at(origin).next()?.role();
    let steps = attacks::king(origin) & position.dimensions().squares();
    steps.without(position.occupied_by(position.side())).into_iter().find_map(|target| {
        match position.explain(Attempt::Unit { role, origin, target })? {
            Reason::Rule(rule) => Some(format!("The King cannot go to {target}: {rule}.")),
            _ => None,
        }
    })
}

/// The guide to rules with no borrowing and no fairy officers. Of two officers, the one with the
/// greater `strength` is listed first.
fn plain_guide<V: Presented>(
    rules: &V::Rules,
    strength: fn(V::Role) -> usize,
    notes: &[(bool, &str)],
) -> Guide {
    let start = V::start(rules.clone());
    let mut roles = Vec::from_iter(BTreeSet::from_iter(start.pieces().map(|(_, it)| it.role())));
    roles.sort_by_key(|&it| (it != V::Role::KING, it == V::Role::PAWN, Reverse(strength(it))));
    let kind = |role| Kind::new::<V>(rules, role);
    let in_play = V::Role::ALL.iter().copied().filter(|&role| V::is_in_play(rules, role)).map(kind);
    Guide {
        family: V::FAMILY.into(),
        title: V::TITLE.into(),
        notes: notes.iter().filter(|(holds, _)| *holds).map(|&(_, note)| note.into()).collect(),
        crowds: rules.has_crowds(),
        borrowing: false,
        mildewed: false,
        alternating: start.sides_alternate(),
        figures: in_play.map(|kind| (kind.name.clone(), figures::of_compiled(&kind))).collect(),
        kinds: roles.into_iter().map(kind).collect(),
        officers: Vec::new(),
        flags: Vec::new(),
    }
}

/// The files and ranks from each square of a board to each of its `targets`.
fn offsets<G: Geometry>(
    board: Bitboard<G>,
    targets: impl Fn(Square<G>) -> Bitboard<G>,
) -> BTreeSet<(i8, i8)> {
    let place = |at: Square<G>| (at.file().index() as i8, at.rank().index() as i8);
    let mut offsets = BTreeSet::new();
    for from in board {
        let (file, rank) = place(from);
        offsets.extend(targets(from).into_iter().map(place).map(|to| (to.0 - file, to.1 - rank)));
    }
    offsets
}
