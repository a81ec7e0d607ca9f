//! A position as the page shows it.

use anyhow::Result;
use board_core::{File, Game, Outcome};
use serde::{Deserialize, Serialize};

use super::guide::{Officer, Taught};
use super::line::{Kind, Line, Move, names};
use crate::diagram::checked_king;
use crate::diagram::crowd::{self, Slot};
use crate::games::with_game;
use crate::output::color_name;
use crate::position_args::play_past_draw;

#[derive(Deserialize)]
pub(super) struct Question {
    #[serde(flatten)]
    line: Line,
    /// One more move, as a person gave it. Its refusal is for that person to read.
    typed: Option<String>,
}

#[derive(Serialize)]
pub(super) struct View {
    variant: String,
    family: &'static str,
    title: &'static str,
    notes: Vec<&'static str>,
    officers: Vec<Officer>,
    size: usize,
    fen: String,
    side: &'static str,
    player: &'static str,
    check: Option<String>,
    units: Vec<Unit>,
    road: Vec<String>,
    series: Option<Series>,
    moves: Vec<Move>,
    last: Option<Move>,
    ending: Option<Ending>,
    claim: Option<String>,
}

#[derive(Serialize)]
struct Unit {
    square: String,
    side: &'static str,
    #[serde(flatten)]
    kind: Kind,
    slot: Slot,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Series {
    number: u32,
    plies_left: u32,
}

#[derive(Serialize)]
struct Ending {
    result: &'static str,
    reason: String,
}

pub(super) fn view(Question { line, typed }: &Question) -> Result<View> {
    with_game!(line.rules()?, V, rules => {
        let mut game = line.game::<V>(rules)?;
        if let Some(text) = typed {
            play_past_draw(&mut game, text)?;
        }
        Ok(View::new(&game))
    })
}

impl View {
    fn new<V: Taught>(game: &Game<V>) -> Self {
        let position = game.position();
        let rules = position.rules();
        let units = crowd::units(position).map(|(square, piece, slot)| Unit {
            square: square.to_string(),
            side: color_name(piece.color()),
            kind: Kind::new(piece.role()),
            slot,
        });
        let series = position
            .series_number()
            .map(|number| Series { number, plies_left: position.plies_left() });
        Self {
            variant: rules.to_string(),
            family: V::FAMILY,
            title: V::TITLE,
            notes: V::notes(rules),
            officers: V::officers(rules),
            size: File::<V::Size>::all().len(),
            fen: position.fen(),
            side: color_name(position.side()),
            player: color_name(position.player()),
            check: checked_king(position).map(|square| square.to_string()),
            units: units.collect(),
            road: names(position.road_squares()),
            series,
            moves: position.legal_moves().iter().map(Move::new).collect(),
            last: game.moves().next_back().map(Move::new),
            ending: game.outcome().map(Ending::new),
            claim: game.claimable_draw().map(|draw| draw.to_string()),
        }
    }
}

impl Ending {
    fn new(outcome: Outcome) -> Self {
        let reason = match outcome {
            Outcome::Win(_, how) => how.to_string(),
            Outcome::Draw(how) => how.to_string(),
        };
        Self { result: outcome.result(), reason }
    }
}
