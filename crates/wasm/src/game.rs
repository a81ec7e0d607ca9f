//! What stands behind the package's `Game`.

use any_game::board_core::excerpt;
use any_game::{AnyGame, AnyPosition, AnyRecord, AnySquare, Color};
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result, json, within};
use crate::moves::packed;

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

    pub fn side(&self) -> Result<String> {
        json(&self.0.position().side())
    }

    pub fn player(&self) -> Result<String> {
        json(&self.0.position().player())
    }

    pub fn plies(&self) -> usize {
        self.0.plies()
    }

    pub fn moves(&self, from: Option<String>) -> Result<String> {
        let mut moves = self.0.legal_moves();
        if let Some(from) = from {
            let from = self.square(&from)?;
            moves.retain(|mv| mv.origin() == from);
        }
        Ok(packed(moves))
    }

    pub fn history(&self) -> String {
        packed(self.0.moves())
    }

    pub fn play(&mut self, text: &str) -> Result<String> {
        Ok(packed([self.0.play_text(text)?]))
    }

    pub fn undo(&mut self) -> String {
        packed(self.0.undo())
    }

    pub fn pieces_at(&self, square: &str) -> Result<String> {
        json(&self.0.position().pieces_at(self.square(square)?))
    }

    pub fn view(&self) -> Result<String> {
        json(&self.0.view())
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

    pub fn outcome(&self) -> Result<String> {
        let Some(outcome) = self.0.outcome() else { return json(&Value::Null) };
        let mut described = serde_json::to_value(outcome)?;
        described["winner"] = serde_json::to_value(outcome.winner())?;
        json(&described)
    }

    pub fn can_claim_draw(&self) -> bool {
        self.0.claimable_draw().is_some()
    }

    pub fn claim_draw(&mut self) -> Result<()> {
        Ok(self.0.claim_draw().map(drop)?)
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
        json(&AnyRecord::from(&self.0).tree())
    }
}

impl NativeGame {
    fn square(&self, name: &str) -> Result<AnySquare> {
        let position = self.0.position();
        let square = name.parse().ok().filter(|&named| position.squares().any(|it| it == named));
        square.ok_or_else(|| {
            Failure::range(format!(
                "\"{}\" is not a square of {}",
                excerpt(name),
                self.variant_name()
            ))
        })
    }
}

fn color(name: &str) -> Result<Color> {
    serde_json::from_value(name.into()).map_err(|_| {
        Failure::range(format!("a colour is \"white\" or \"black\", not \"{}\"", excerpt(name)))
    })
}
