//! How a question names a position.

use serde::Deserialize;

use super::{Refusal, refusal};
use crate::{AnyGame, AnyPosition, AnySquare, View};

/// A position with the moves that led to it, since repetition depends on them.
#[derive(Deserialize)]
pub(super) struct Line {
    variant: String,
    fen: Option<String>,
    road: Option<Vec<String>>,
    #[serde(default)]
    moves: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Question {
    #[serde(flatten)]
    line: Line,
    /// One more move, as a person gave it. Its refusal is for that person to read.
    typed: Option<String>,
}

impl Line {
    pub(super) fn game(&self) -> Result<AnyGame, Refusal> {
        let mut game = AnyGame::from(self.start()?);
        for (ply, text) in (1_u64..).zip(&self.moves) {
            game.play_on(text).map_err(|error| refusal(format_args!("ply {ply}: {error}")))?;
        }
        Ok(game)
    }

    fn start(&self) -> Result<AnyPosition, Refusal> {
        let rules = self.variant.parse().map_err(refusal)?;
        let with_road = |road: &[String]| AnyPosition::start_with_road(rules, &road.join(","));
        let Some(fen) = &self.fen else {
            let start = self.road.as_deref().map_or(Ok(AnyPosition::start(rules)), with_road);
            return start.map_err(refusal);
        };
        let position = AnyPosition::from_fen(rules, fen).map_err(refusal)?;
        if let Some(road @ [_, ..]) = self.road.as_deref()
            && let other = with_road(road).map_err(refusal)?
            && other.terrain() != position.terrain()
        {
            let [own, other] = [position, other].map(|it| named(it.terrain()));
            return Err(refusal(format_args!("the FEN has the Road {own}, and not {other}")));
        }
        Ok(position)
    }
}

pub(super) fn view(Question { line, typed }: &Question) -> Result<View, Refusal> {
    let mut game = line.game()?;
    if let Some(text) = typed {
        game.play_on(text).map_err(refusal)?;
    }
    Ok(game.view())
}

/// A Road as a FEN has it.
fn named(squares: Vec<AnySquare>) -> String {
    let mut names: Vec<_> = squares.iter().map(AnySquare::to_string).collect();
    names.sort();
    names.join(",")
}
