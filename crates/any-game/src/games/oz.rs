//! What a front end tells of Wizard of Oz Septimal Chess.

use board_core::UnitKind;
use oz_septimal::{Bitboard, Color, Legal, Position, Road, Rules};

use super::{Presented, plain_guide};
use crate::data::{Guide, Introduction};

impl Presented for Position {
    const FAMILY: &str = "oz-septimal";
    const TITLE: &str = "Wizard of Oz Septimal Chess";

    fn introduction(_: &Rules) -> Introduction {
        Introduction {
            name: "Oz Septimal".into(),
            summary: "A yellow Road that is left only by Tornado.".into(),
            emblem: "r".into(),
            basics: [
                "Chess on 7×7, with no Queen, castling or double step. Pawns promote to Rook, Knight \
                 or Bishop.",
                "The three yellow squares are the *Road*. Units step onto it as usual.",
                "A unit *leaves in two legs*: one move onto any other unit, the *Tornado*, which is \
                 unharmed, then one move on from there. It checks that way too.",
                "A Pawn’s Tornado is straight ahead, or is an enemy it could take. A King may also \
                 step along the Road.",
                "Instead of moving, you may *shift* an empty Road square one step to an empty square: \
                 pick it up like a piece.",
            ].map(String::from).into(),
            credit: "Invented by George Duke.".into(),
        }
    }

    fn guide(&rules: &Rules) -> Guide {
        plain_guide::<Self>(
            &rules,
            UnitKind::index,
            &[
                (!rules.rests_per_player(), "A shift may not be answered by a shift."),
                (rules.rests_per_player(), "A player may not shift on two turns running."),
                (rules.has_contiguous_road(), "The three squares of the Road must stay joined."),
                (
                    rules.has_round_trips(),
                    "Two legs may end where they began. Such a round trip passes.",
                ),
                (!rules.has_round_trips(), "Two legs may not end where they began."),
            ],
        )
    }

    fn legend(&self) -> Vec<String> {
        let barred = Color::ALL.into_iter().filter(|&side| self.is_barred(side));
        let rests = barred.map(|side| format!("{side} may not shift the Road on its next turn."));
        [format!("[ ] is the Road: {}.", self.road())].into_iter().chain(rests).collect()
    }

    fn via(mv: Legal<'_>) -> Bitboard {
        mv.position().tornadoes_for(mv).unwrap_or_default()
    }

    fn roads() -> Vec<Bitboard> {
        Road::recommended().map(Road::squares).collect()
    }

    fn with_road(&rules: &Rules, road: &str) -> Option<Result<Self, String>> {
        let road = road.parse::<Road>().map_err(|error| error.to_string());
        let start = |road| Self::start_with_road(rules, road).map_err(|error| error.to_string());
        Some(road.and_then(start))
    }
}
