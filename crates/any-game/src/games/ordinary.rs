//! What a front end tells of Scottish and Italian Progressive Chess.

use board_core::UnitKind;
use progressive::ordinary::{Position, Rules};

use super::{Presented, plain_guide};
use crate::data::{Guide, Introduction};

impl Presented for Position {
    const FAMILY: &str = "ordinary-progressive";
    const TITLE: &str = "Scottish and Italian Progressive Chess";

    fn introduction(_: &Rules) -> Introduction {
        Introduction {
            name: "Scottish and Italian".into(),
            summary: "Ever longer turns with your own pieces.".into(),
            emblem: "QN".into(),
            basics: [
                "Pieces move as in chess. White makes one move, Black two, White three, and so on. \
                 Each such run is a *series*.",
                "No move may leave your King in check, so a check must be answered by your *first \
                 move*.",
                "Only the first move may capture en passant, but it may take any Pawn that has just \
                 made a double step and stayed.",
                "With no legal move you lose if in check. Otherwise it is a draw, also in the middle \
                 of a series.",
                "After ten series with no capture and no Pawn move, a draw may be claimed. Repetition \
                 does not draw.",
            ].map(String::from).into(),
            credit: "A traditional game, whose inventor is not known.".into(),
        }
    }

    fn guide(&rules: &Rules) -> Guide {
        let is_italian = rules == Rules::ITALIAN;
        plain_guide::<Self>(
            &rules,
            UnitKind::index,
            &[
                (!is_italian, "A check ends your series. The next one still has its full length."),
                (is_italian, "Only the last move of a full series may give check."),
                (is_italian, "So you are mated if every escape from check would give check."),
            ],
        )
    }

    fn why_no_move(&self) -> Option<String> {
        let scottish = self.setup().with_rules(Rules::SCOTTISH).build().ok()?;
        let example = scottish.legal_moves().iter().next()?.san();
        let which = if self.is_check() { "escape from check" } else { "move" };
        Some(format!(
            "Every {which} would give check, as {example} does, and only the last move of a series may."
        ))
    }
}
