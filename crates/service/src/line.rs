//! How a question names a position, and what the page is told of one.

use any_game::{
    AnyGame, AnyMove, AnyPosition, AnyProblem, AnyRules, AnySquare, Introduction, Ply, View,
    split_moves,
};
use serde::{Deserialize, Serialize};

use crate::catalogue::title_of_definition;
use crate::refusal::{Refusal, refusal};
use crate::shuffle::shuffled;
use crate::words::moves;

/// A position with the moves that led to it, since repetition depends on them.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct Line {
    variant: String,
    fen: Option<String>,
    road: Option<Vec<String>>,
    /// The seed of a shuffled array, for a game that has those and is given no FEN.
    shuffle: Option<u64>,
    #[serde(default)]
    moves: Vec<String>,
}

#[derive(Deserialize)]
pub(crate) struct Question {
    #[serde(flatten)]
    line: Line,
    /// More moves, as a person typed them.
    typed: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "View"))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Answer {
    #[serde(flatten)]
    view: View,
    introduction: Introduction,
    /// The letter that starts a written move of the terrain.
    terrain_letter: Option<char>,
    /// Whether the solver can look for a mate in this series.
    has_solver: bool,
    /// What a player might not see, such as why this is mate.
    explanation: Option<String>,
    /// The moves that the question's `typed` text stands for.
    typed: Vec<Ply>,
}

impl Line {
    pub(crate) fn game(&self) -> Result<AnyGame, Refusal> {
        let mut game = AnyGame::from(self.start()?);
        for (ply, text) in (1_u64..).zip(&self.moves) {
            game.play_on(text).map_err(|error| refusal(format_args!("ply {ply}: {error}")))?;
        }
        Ok(game)
    }

    fn start(&self) -> Result<AnyPosition, Refusal> {
        let rules: AnyRules = self.variant.parse().map_err(refusal)?;
        let with_road =
            |road: &[String]| AnyPosition::start_with_road(rules.clone(), &road.join(","));
        let Some(fen) = &self.fen else {
            let start = self.shuffle.and_then(|seed| shuffled(&rules, seed));
            let start = start.unwrap_or_else(|| AnyPosition::start(rules.clone()));
            return self.road.as_deref().map_or(Ok(start), with_road).map_err(refusal);
        };
        let position = AnyPosition::from_fen(rules.clone(), fen).map_err(refusal)?;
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

pub(crate) fn view(Question { line, typed }: &Question) -> Result<Answer, Refusal> {
    let mut game = line.game()?;
    let typed = typed.as_ref().map_or(Ok(Vec::new()), |text| play_typed(&mut game, text))?;
    let (position, mut view) = (game.position(), game.view());
    if let Some(definition) = view.variant.definition() {
        view.guide.title = title_of_definition(definition.name());
    }
    Ok(Answer {
        view,
        introduction: game.rules().introduction(),
        terrain_letter: position.terrain_letter(),
        has_solver: AnyProblem::series(&position).is_ok(),
        explanation: explanation(&game),
        typed: typed.iter().map(|mv| mv.view().ply).collect(),
    })
}

/// Plays one move, whose signs may stand apart from it, or else each move of a line.
fn play_typed(game: &mut AnyGame, text: &str) -> Result<Vec<AnyMove>, Refusal> {
    let mut words = Vec::from_iter(split_moves(text));
    if words.is_empty() || game.position().parse_move(text).is_ok() {
        words = vec![text];
    }
    let unplayed = if words.len() > 1 { ", so none of the moves was made" } else { "" };
    let mut play = |(index, word)| {
        let mv = game.position().parse_move(word);
        // Analysis may go on from an automatic draw, but one line must not pass it unseen.
        if index == 0 { game.play_on(word).and(mv) } else { game.play_text(word) }
    };
    let played: Result<_, _> = words.into_iter().enumerate().map(&mut play).collect();
    played.map_err(|error| refusal(format_args!("{error}{unplayed}")))
}

/// What has happened that the board does not show.
fn explanation(game: &AnyGame) -> Option<String> {
    let position = game.position();
    if !position.has_moves() {
        return position.why_no_move();
    }
    let before = game.last_move()?.position();
    let unused = before.plies_left() - 1;
    let is_cut_short = unused > 0 && before.player() != position.player() && position.is_check();
    is_cut_short.then(|| {
        format!("The check ended {}’s series, with {} unused.", before.player(), moves(unused))
    })
}

/// A Road as a FEN has it.
fn named(squares: Vec<AnySquare>) -> String {
    let mut names: Vec<_> = squares.iter().map(AnySquare::to_string).collect();
    names.sort();
    names.join(",")
}
