//! A position as a board shows it: plain data, which serialises.

use board_core::{Color, Draw, Outcome};
use fairy::{Large, Position, Small};
use serde::{Serialize, Serializer};

use crate::games::key;
use crate::{
    AnyGame, AnyMove, AnyRules, AnySquare, Guide, Mildew, MoveView, Officer, Series, Unit,
};

/// All that a board needs to show a game's current position, and to offer its moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct View {
    /// The rules.
    pub variant: AnyRules,
    /// What a newcomer is told of them.
    #[serde(flatten)]
    pub guide: Guide,
    /// The number of files.
    pub files: usize,
    /// The number of ranks.
    pub ranks: usize,
    /// The greater of the two, which is the side of a square board.
    pub size: usize,
    /// The position as FEN.
    pub fen: String,
    /// The colour that moves next.
    #[cfg_attr(feature = "typescript", ts(type = "Color"))]
    pub side: Color,
    /// The player who chooses the move.
    #[cfg_attr(feature = "typescript", ts(type = "Color"))]
    pub player: Color,
    /// The square of the King that is in check.
    pub check: Option<AnySquare>,
    /// Every unit, in the order to draw them.
    pub units: Vec<Unit>,
    /// The marked squares: in Oz, the Road.
    pub terrain: Vec<AnySquare>,
    /// The squares that have mildew.
    pub mildew: Vec<Mildew>,
    /// Where a game that is played in series stands.
    pub series: Option<Series>,
    /// The checks that White and Black have yet to give to win, in a game that counts them.
    pub checks: Option<(u8, u8)>,
    /// The legal moves.
    pub moves: Vec<MoveView>,
    /// The move that led here.
    pub last: Option<MoveView>,
    /// How the game ended. It serialises as a `result` and a `reason` in words.
    #[serde(serialize_with = "ending_in_words")]
    #[cfg_attr(
        feature = "typescript",
        ts(type = "{ result: '1-0' | '0-1' | '1/2-1/2', reason: string } | null")
    )]
    pub ending: Option<Outcome>,
    /// The draw that may be claimed. It serialises in words.
    #[serde(serialize_with = "claim_in_words")]
    #[cfg_attr(feature = "typescript", ts(type = "string | null"))]
    pub claim: Option<Draw>,
}

impl AnyGame {
    /// The current position as a board shows it.
    pub fn view(&self) -> View {
        let position = self.position();
        View {
            guide: self.rules().guide(),
            units: position.pieces(),
            moves: position.legal_moves().iter().map(AnyMove::view).collect(),
            last: self.last_move().as_ref().map(AnyMove::view),
            ..self.bare_view()
        }
    }

    /// The view with an empty guide and no units or moves, for a caller that has those already.
    pub fn bare_view(&self) -> View {
        let position = self.position();
        View {
            variant: self.rules(),
            guide: Guide::default(),
            files: position.files(),
            ranks: position.ranks(),
            size: position.size(),
            fen: position.fen(),
            side: position.side(),
            player: position.player(),
            check: position.checked_king(),
            units: Vec::new(),
            terrain: position.terrain(),
            mildew: position.mildew(),
            series: position.series(),
            checks: position.checks_left(Color::White).zip(position.checks_left(Color::Black)),
            moves: Vec::new(),
            last: None,
            ending: self.outcome(),
            claim: self.claimable_draw(),
        }
    }
}

impl AnyRules {
    /// How each kind moves. A game by definition lists them all, and another only its fairy officers.
    pub fn key(&self) -> Vec<Officer> {
        let small = self.downcast::<Position<Small>>().map(|rules| key(&rules));
        let large = || self.downcast::<Position<Large>>().map(|rules| key(&rules));
        small.or_else(large).unwrap_or_else(|| self.guide().officers)
    }
}

fn ending_in_words<S: Serializer>(ending: &Option<Outcome>, to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Ending {
        result: &'static str,
        reason: String,
    }
    let reason = |outcome| match outcome {
        Outcome::Win(_, how) => how.to_string(),
        Outcome::Draw(how) => how.to_string(),
    };
    ending.map(|outcome| Ending { result: outcome.result(), reason: reason(outcome) }).serialize(to)
}

fn claim_in_words<S: Serializer>(claim: &Option<Draw>, to: S) -> Result<S::Ok, S::Error> {
    claim.map(|draw| draw.to_string()).serialize(to)
}
