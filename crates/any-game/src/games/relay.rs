//! What a front end tells of Zero Relay Chess and its family.

use std::collections::BTreeSet;

use relay::{
    Army, Bitboard, Captures, Color, Legal, Mildew, Position, Role, Rules, Square, UnitKind,
};

use super::{Presented, offsets, plain_guide};
use crate::data::{Guide, Introduction, Kind, Officer};

impl Presented for Position {
    const FAMILY: &str = "relay";
    const TITLE: &str = "Zero Relay Chess and its family";

    fn introduction(&rules: &Rules) -> Introduction {
        let (basics, credit) = match rules {
            Rules::CHESS => ("This is orthodox chess.", ""),
            _ => (
                "It is chess, but for what follows. An *officer* is any unit other than a King or a \
                 Pawn.",
                "Invented by Ralph Betza, on Mannis Charosh’s Relay Chess.",
            ),
        };
        Introduction {
            name: "Zero Relay".into(),
            summary: "Pieces share squares and borrow each other’s powers.".into(),
            emblem: "QP".into(),
            basics: vec![basics.into()],
            credit: credit.into(),
        }
    }

    fn guide(&rules: &Rules) -> Guide {
        let lends = rules.mates_lend() || rules.guards_lend();
        let captures = match rules.captures() {
            Captures::NotLonePawn => {
                "A Pawn may not use a borrowed power to take a Pawn that stands alone."
            }
            Captures::NotUnmovedPawn => {
                "A Pawn may not use a borrowed power to take a lone Pawn that has not yet moved."
            }
            Captures::NotByPawns => "A Pawn never captures with a borrowed power.",
            Captures::None => "A borrowed power moves, but never captures or checks.",
            _ => "A borrowed power captures and checks as well as moves.",
        };
        let notes = [
            (
                rules.has_crowds(),
                "Any unit may move onto a square of its own side, to make a crowd. Units leave \
                 one at a time: click the one that you want.",
            ),
            (rules.has_crowds(), "A capture takes a whole crowd, and no crowd shelters its King."),
            (rules.mates_lend(), "A unit may borrow the power of any officer on its square."),
            (rules.guards_lend(), "A unit may borrow the power of any officer that guards it."),
            (
                lends && !rules.is_wilder(),
                "Kings neither lend nor borrow. Pawns only borrow, and never to reach an end rank.",
            ),
            (
                rules.is_wilder(),
                "A King lends its step, but borrows nothing. Pawns only borrow. That may take one to \
                 its last rank, where it promotes, but never to its first.",
            ),
            (lends, captures),
            (
                rules.has_mildew(),
                "A square that stays a crowd for three of its owner’s turns gets a chip of mildew. \
                 No unit there lends, until the square has been empty.",
            ),
            (
                rules.is_wilder() || rules.has_mildew(),
                "The wilder and mildew rules are Peter Aronson’s.",
            ),
            (rules.is_balanced(), "White may not open with d1-c2."),
            (
                Color::ALL.map(|side| rules.army(side)).contains(&Army::Clobberers),
                "The Clobberers castle long with the King to the b-file and the Bede to the c-file.",
            ),
            (
                rules.army(Color::White) != rules.army(Color::Black),
                "A Pawn promotes to an officer of either army.",
            ),
        ];
        Guide {
            borrowing: lends,
            mildewed: rules.has_mildew(),
            officers: fairy_officers(rules),
            ..plain_guide::<Self>(&rules, strength, &notes)
        }
    }

    fn legend(&self) -> Vec<String> {
        let crowds = self.crowds().into_iter().map(|square| {
            let units: Vec<_> =
                self.pieces_at(square).map(|unit| unit.role().to_string()).collect();
            format!("{square} is a crowd: {}.", units.join(", "))
        });
        let mildew =
            self.mildew().squares().into_iter().map(|square| match self.mildew().count(square) {
                Mildew::CHIP => format!("{square} has a chip of mildew (*), and lends nothing."),
                count => format!(
                    "{square} has been a crowd for {count} of the 3 turns that bring a chip."
                ),
            });
        let officers = self.rules().officers().iter().filter(|&&role| is_fairy(role));
        let key =
            officers.map(|role| format!("{} is the {role}. {}", role.letter(), role.description()));
        crowds.chain(mildew).chain(key).collect()
    }

    fn is_borrowed(mv: Legal<'_>) -> bool {
        mv.position().is_borrowed(mv) == Ok(true)
    }
}

fn is_fairy(role: Role) -> bool {
    board_core::Role::from_letter(role.letter()).is_none()
}

fn strength(role: Role) -> usize {
    Square::all().map(|from| role.attacks(Color::White, from, Bitboard::EMPTY).len()).sum()
}

fn fairy_officers(rules: Rules) -> Vec<Officer> {
    let army = |side| rules.army(side).officers().map(|role| (role, side));
    let (officers, mut seen) = (Color::ALL.into_iter().flat_map(army), BTreeSet::new());
    let fairies = officers.filter(|&(role, _)| is_fairy(role) && seen.insert(role));
    fairies.map(|(role, side)| officer(rules, role, side)).collect()
}

fn officer(rules: Rules, role: Role, side: Color) -> Officer {
    Officer {
        kind: Kind::new::<Position>(&rules, role),
        side,
        description: role.description().into(),
        reach: offsets(Bitboard::FULL, |from| role.attacks(Color::White, from, Bitboard::EMPTY)),
        only_moves: BTreeSet::new(),
        only_captures: BTreeSet::new(),
        hops: BTreeSet::new(),
    }
}
