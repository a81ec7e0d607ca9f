//! What stands behind the package's `Game`.

use any_game::board_core::excerpt;
use any_game::{AnyGame, AnyMoves, AnyPosition, AnyRecord, AnySquare, Color};
use heterodox_wasm::{Failure, Result, json, within};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::moves::{SQUARES_A_RANK, packed};
use crate::tree::Written;

/// A game, for as long as it is in WebAssembly's memory.
#[wasm_bindgen]
pub struct NativeGame(pub(crate) AnyGame);

#[wasm_bindgen]
impl NativeGame {
    pub fn start(variant: &str, fen: Option<String>, road: Option<String>) -> Result<Self> {
        let rules = variant.parse()?;
        let start = match (fen, road) {
            (Some(fen), _) => AnyPosition::from_fen(rules, &fen)?,
            (None, Some(road)) => AnyPosition::start_with_road(rules, &road)?,
            (None, None) => AnyPosition::start(rules),
        };
        Ok(Self(start.into()))
    }

    pub fn load(saved: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(saved)?))
    }

    pub fn save(&self) -> Result<String> {
        json(&self.0)
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn variant(&self) -> String {
        self.0.rules().to_short_string()
    }

    pub fn variant_name(&self) -> String {
        self.0.rules().name()
    }

    /// The address of its definition, which is the same for games that share their tables.
    pub fn tables(&self) -> Option<usize> {
        self.0.rules().definition().map(|definition| std::ptr::from_ref(definition).addr())
    }

    pub fn fen(&self) -> String {
        self.0.fen()
    }

    pub fn is_white_side(&self) -> bool {
        self.0.position().side() == Color::White
    }

    pub fn is_white_player(&self) -> bool {
        self.0.position().player() == Color::White
    }

    pub fn plies(&self) -> usize {
        self.0.plies()
    }

    pub fn moves(&self, from: Option<String>) -> Result<String> {
        let moves = AnyMoves::new(self.0.position());
        let Some(from) = from.map(|name| self.square(&name)).transpose()? else {
            return Ok(packed(moves.iter()));
        };
        Ok(packed(Vec::from_iter(moves.iter().filter(|mv| mv.origin() == from)).iter()))
    }

    pub fn history(&self) -> String {
        packed(self.0.moves().iter())
    }

    /// As in chess.js, play can go on past an automatic draw.
    pub fn play(&mut self, text: &str) -> Result<String> {
        match self.0.position().parse_move(text) {
            Ok(mv) if self.0.play_move_on(&mv).is_ok() => Ok(packed([mv].iter())),
            // This says best why it is refused.
            _ => Ok(self.0.play_on(text).map(|_| self.last())?),
        }
    }

    pub fn last(&self) -> String {
        packed(self.0.last_move().iter())
    }

    pub fn undo(&mut self) -> String {
        packed(self.0.undo().iter())
    }

    /// The code of what the square with this number holds, or -1 if it has none or is off the board.
    pub fn code_at(&self, number: usize) -> f64 {
        let position = self.0.position();
        let square = AnySquare::new(number % SQUARES_A_RANK, number / SQUARES_A_RANK);
        let code = square.filter(|&it| is_on(&position, it)).and_then(|it| position.code_at(it));
        code.map_or(-1.0, f64::from)
    }

    pub fn pieces_at(&self, square: &str) -> Result<String> {
        json(&self.0.position().pieces_at(self.square(square)?))
    }

    pub fn guide(&self) -> Result<String> {
        json(&self.0.rules().guide())
    }

    pub fn bare_view(&self) -> Result<String> {
        json(&self.0.bare_view())
    }

    pub fn svg(&self, viewer: &str) -> Result<String> {
        Ok(self.0.diagram().with_viewer(color(viewer)?).to_string())
    }

    pub fn ascii(&self) -> String {
        self.0.diagram().text().trim_end().into()
    }

    pub fn is_check(&self) -> bool {
        self.0.position().is_check()
    }

    pub fn is_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    pub fn outcome(&self) -> Result<Option<String>> {
        let Some(outcome) = self.0.outcome() else { return Ok(None) };
        let mut described = serde_json::to_value(outcome)?;
        described["winner"] = serde_json::to_value(outcome.winner())?;
        json(&described).map(Some)
    }

    pub fn can_claim_draw(&self) -> bool {
        self.0.draw_within_reach().is_some()
    }

    pub fn claim_draw(&mut self, text: Option<String>) -> Result<()> {
        let named = text.map(|text| self.0.position().parse_move(&text)).transpose()?;
        Ok(self.0.claim_draw_by(named).map(drop)?)
    }

    pub fn agree_draw(&mut self) -> Result<()> {
        Ok(self.0.agree_draw().map(drop)?)
    }

    pub fn resign(&mut self, player: &str) -> Result<()> {
        Ok(self.0.resign(color(player)?).map(drop)?)
    }

    pub fn reopen(&mut self) {
        self.0.reopen();
    }

    pub fn perft(&self, depth: f64) -> Result<f64> {
        let depth = within("depth", depth, 0..=AnyPosition::MAX_PERFT_DEPTH)?;
        Ok(self.0.position().perft(depth) as f64)
    }

    pub fn tree(&self) -> Result<String> {
        Written::new(&AnyRecord::from(&self.0))?.with(&[], None)
    }
}

impl NativeGame {
    fn square(&self, name: &str) -> Result<AnySquare> {
        let position = self.0.position();
        let square = name.parse().ok().filter(|&named| is_on(&position, named));
        square.ok_or_else(|| {
            Failure::range(format!(
                "\"{}\" is not a square of {}",
                excerpt(name),
                self.variant_name()
            ))
        })
    }
}

fn is_on(position: &AnyPosition, square: AnySquare) -> bool {
    square.file() < position.files() && square.rank() < position.ranks()
}

fn color(name: &str) -> Result<Color> {
    serde_json::from_value(name.into()).map_err(|_| {
        Failure::range(format!("a colour is \"white\" or \"black\", not \"{}\"", excerpt(name)))
    })
}
