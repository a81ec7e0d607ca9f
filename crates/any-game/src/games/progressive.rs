//! What a front end tells of Progressive Orthodox Chess.

use progressive::{Position, Rules};

use super::Presented;

impl Presented for Position {
    const FAMILY: &str = "progressive";
    const TITLE: &str = "Progressive Orthodox Chess";

    fn notes(rules: Rules) -> Vec<&'static str> {
        vec![Self::start(rules).player().pick(
            "The White player has the first series.",
            "The Black player has the first series, and so opens with a White piece.",
        )]
    }
}
