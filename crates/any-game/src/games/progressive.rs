//! What a front end tells of Progressive Orthodox Chess.

use board_core::UnitKind;
use progressive::{Position, Rules};

use super::{Presented, plain_guide};
use crate::data::{Guide, Introduction};

impl Presented for Position {
    const FAMILY: &str = "progressive";
    const TITLE: &str = "Progressive Orthodox Chess";

    fn introduction(_: &Rules) -> Introduction {
        Introduction {
            name: "Progressive".into(),
            summary: "Ever longer turns, in which you move both colours.".into(),
            emblem: "Nk".into(),
            basics: [
                "Pieces move as in chess, and White and Black pieces take turns as ever. What changes \
                 is *who chooses*.",
                "The first player chooses one move, the other the next two, the first the next three, \
                 and so on. Each such run is a *series*.",
                "In your series you *move both colours*, so steer your opponent’s pieces into \
                 trouble.",
                "Play the whole series. A check does not cut it short.",
                "If your King is mated you lose, whoever made the move. Stalemate draws; repetition \
                 does not.",
            ].map(String::from).into(),
            credit: "Invented by Edward Jackman, and again by Bill Taylor and João Pedro Neto.".into(),
        }
    }

    fn guide(&rules: &Rules) -> Guide {
        let note = Self::start(rules).player().pick(
            "The White player has the first series.",
            "The Black player has the first series, and so opens with a White piece.",
        );
        plain_guide::<Self>(&rules, UnitKind::index, &[(true, note)])
    }
}
