//! What the page tells a newcomer about a rule set. What holds for a whole game is in its HTML.

use std::collections::BTreeSet;

use board_core::{Bitboard, Color, Legal, Role, Square, UnitKind};
use relay::Captures;
use serde::Serialize;

use super::line::Kind;
use crate::games::Playable;
use crate::output::color_name;

/// A game as the page teaches it.
pub(super) trait Taught: Playable {
    /// The page's name for the game.
    const FAMILY: &str;

    /// A sentence for each rule that depends on the rule set.
    fn notes(rules: Self::Rules) -> Vec<&'static str>;

    /// The officers in play that orthodox chess lacks.
    fn officers(_rules: Self::Rules) -> Vec<Officer> {
        Vec::new()
    }

    /// Whether a move is made by a borrowed power.
    fn is_borrowed(_mv: Legal<'_, Self>) -> bool {
        false
    }

    /// The Roads to offer, the usual one first.
    fn roads() -> Vec<Bitboard<Self::Size>> {
        Vec::new()
    }
}

/// An entry in the key to the fairy officers.
#[derive(Serialize)]
pub(super) struct Officer {
    #[serde(flatten)]
    kind: Kind,
    side: &'static str,
    description: &'static str,
    /// The files, and ranks forward, that it can go on an empty board.
    reach: BTreeSet<(isize, isize)>,
}

impl Officer {
    fn new(role: relay::Role, side: Color) -> Self {
        let place = |at: relay::Square| (at.file().index() as isize, at.rank().index() as isize);
        let reach = Square::all().flat_map(|from| {
            let (file, rank) = place(from);
            let targets = role.attacks(Color::White, from, Bitboard::EMPTY).into_iter();
            targets.map(place).map(move |(to_file, to_rank)| (to_file - file, to_rank - rank))
        });
        Self {
            kind: Kind::new(role),
            side: color_name(side),
            description: role.description(),
            reach: reach.collect(),
        }
    }
}

/// The notes whose conditions hold.
fn those<const N: usize>(notes: [(bool, &'static str); N]) -> Vec<&'static str> {
    notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect()
}

impl Taught for progressive::Position {
    const FAMILY: &str = "progressive";

    fn notes(rules: Self::Rules) -> Vec<&'static str> {
        vec![Self::start(rules).player().pick(
            "The White player has the first series.",
            "The Black player has the first series, and so opens with a White piece.",
        )]
    }
}

impl Taught for relay::Position {
    const FAMILY: &str = "relay";

    fn notes(rules: Self::Rules) -> Vec<&'static str> {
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
        those([
            (
                rules.has_crowds(),
                "Any unit may move onto a square of its own side, to make a crowd. Units leave \
                 one at a time: click the one that you want.",
            ),
            (rules.has_crowds(), "A capture takes a whole crowd, and no crowd shelters its King."),
            (rules.mates_lend(), "A unit may borrow the power of any officer on its square."),
            (rules.guards_lend(), "A unit may borrow the power of any officer that guards it."),
            (
                lends,
                "Kings neither lend nor borrow. Pawns only borrow, and never to reach an end rank.",
            ),
            (lends, captures),
            (rules.is_balanced(), "White may not open with d1-c2."),
            (
                rules.army(Color::White) != rules.army(Color::Black),
                "A Pawn promotes to an officer of either army.",
            ),
        ])
    }

    fn officers(rules: Self::Rules) -> Vec<Officer> {
        let mut seen: BTreeSet<_> = Role::ALL.iter().map(|role| role.letter()).collect();
        let army = |side| rules.army(side).officers().map(|role| (role, side));
        let officers = Color::ALL.into_iter().flat_map(army);
        let fairies = officers.filter(|(role, _)| seen.insert(role.letter()));
        fairies.map(|(role, side)| Officer::new(role, side)).collect()
    }

    fn is_borrowed(mv: Legal<'_, Self>) -> bool {
        mv.position().is_borrowed(mv) == Ok(true)
    }
}

impl Taught for oz_septimal::Position {
    const FAMILY: &str = "oz-septimal";

    fn notes(rules: Self::Rules) -> Vec<&'static str> {
        those([
            (!rules.rests_per_player(), "A shift may not be answered by a shift."),
            (rules.rests_per_player(), "A player may not shift on two turns running."),
            (rules.has_contiguous_road(), "The three squares of the Road must stay joined."),
            (
                rules.has_round_trips(),
                "Two legs may end where they began. Such a round trip passes.",
            ),
            (!rules.has_round_trips(), "Two legs may not end where they began."),
        ])
    }

    fn roads() -> Vec<Bitboard<Self::Size>> {
        use oz_septimal::Road;
        let others = Road::recommended().filter(|&road| road != Road::DEFAULT);
        [Road::DEFAULT].into_iter().chain(others).map(Road::squares).collect()
    }
}
