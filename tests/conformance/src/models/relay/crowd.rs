//! The units on one square.

use anyhow::{Context, Result, ensure};

use super::officers::{Kind, Powers};
use crate::models::grid::Side;

/// The most units that a side may have.
pub(super) const ARMY_SIZE: usize = 16;

/// One or more units of one side, in FEN's order: King, officers by letter, Pawns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crowd {
    pub(super) side: Side,
    len: u8,
    units: [Kind; ARMY_SIZE],
}

impl Crowd {
    pub(super) fn read(letters: &str) -> Result<Self> {
        ensure!(letters.len() <= ARMY_SIZE, "more units than an army has");
        let mut crowd: Option<Self> = None;
        for letter in letters.chars() {
            ensure!(letter.is_ascii_alphabetic(), "`{letter}` is not a unit");
            let side = Side::owning(letter);
            ensure!(crowd.is_none_or(|crowd| crowd.side == side), "both colours on one square");
            crowd = Some(Self::joined(crowd, side, Kind(letter.to_ascii_uppercase() as u8)));
        }
        crowd.context("an empty crowd")
    }

    pub(super) fn write(&self, text: &mut String) {
        let is_crowd = self.len > 1;
        text.extend(is_crowd.then_some('('));
        text.extend(self.units().iter().map(|kind| self.side.spell(kind.letter())));
        text.extend(is_crowd.then_some(')'));
    }

    pub(super) fn units(&self) -> &[Kind] {
        &self.units[..usize::from(self.len)]
    }

    /// Each kind once. R8: like units make one move.
    pub(super) fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.units().chunk_by(|a, b| a == b).map(|like| like[0])
    }

    pub(super) fn holds(&self, side: Side, kind: Kind) -> bool {
        self.side == side && self.units().contains(&kind)
    }

    /// The own powers of the officers here, and of the King if that lends.
    pub(super) fn powers(&self, king_lends: bool) -> Powers {
        let lenders = self.units().iter().filter(|&&kind| king_lends || kind != Kind::KING);
        lenders.fold(Powers::NONE, |powers, kind| powers | kind.power())
    }

    /// What a square holds once a unit arrives. R1: it joins friends. R2: all enemies go.
    pub(super) fn joined(before: Option<Self>, side: Side, kind: Kind) -> Self {
        let nobody = Self { side, len: 0, units: [kind; ARMY_SIZE] };
        let mut crowd = before.filter(|crowd| crowd.side == side).unwrap_or(nobody);
        crowd.units[usize::from(crowd.len)] = kind;
        crowd.len += 1;
        crowd.units[..usize::from(crowd.len)]
            .sort_unstable_by_key(|&kind| (kind != Kind::KING, kind == Kind::PAWN, kind));
        crowd
    }

    /// What the square holds once one unit has gone. R1: the rest stay.
    pub(super) fn without(mut self, kind: Kind) -> Option<Self> {
        let at = self.units().iter().position(|&unit| unit == kind).expect("the unit is here");
        self.units.copy_within(at + 1.., at);
        self.len -= 1;
        (self.len > 0).then_some(self)
    }
}
