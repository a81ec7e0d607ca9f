//! A position as a board shows it: plain data, which serialises.

mod crowd;
mod guide;
mod moves;

use board_core::{Color, Draw, Geometry, Outcome, Piece, Square, UnitKind};
pub use crowd::Slot;
pub use guide::{Guide, Introduction, Officer};
pub use moves::{MoveView, Ply};
use serde::{Serialize, Serializer};

use crate::{AnyGame, AnyMove, AnyRules, AnySquare, Series};

/// All that a board needs to show a game's current position, and to offer its moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The rules.
    pub variant: AnyRules,
    /// What a newcomer is told of them.
    #[serde(flatten)]
    pub guide: Guide,
    /// The number of files, and of ranks.
    pub size: usize,
    /// The position as FEN.
    pub fen: String,
    /// The colour that moves next.
    pub side: Color,
    /// The player who chooses the move.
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
    /// The legal moves.
    pub moves: Vec<MoveView>,
    /// The move that led here.
    pub last: Option<MoveView>,
    /// How the game ended. It serialises as a `result` and a `reason` in words.
    #[serde(serialize_with = "ending_in_words")]
    pub ending: Option<Outcome>,
    /// The draw that may be claimed. It serialises in words.
    #[serde(serialize_with = "claim_in_words")]
    pub claim: Option<Draw>,
}

/// A kind of unit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Kind {
    /// Its capital letter in FEN and SAN.
    pub letter: char,
    /// Its name, such as `Knight`.
    pub name: String,
}

/// A unit on the board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Unit {
    /// Where it stands.
    pub square: AnySquare,
    /// Whose it is.
    pub side: Color,
    /// What it is.
    #[serde(flatten)]
    pub kind: Kind,
    /// Where on its square it is drawn.
    pub slot: Slot,
}

/// A square that has stayed a crowd, under the rules that count this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Mildew {
    /// The square.
    pub square: AnySquare,
    /// The turns that it has stayed a crowd, from 1 to 3.
    pub count: u8,
    /// Whether that has brought a chip, so that no unit there lends.
    pub chip: bool,
}

impl AnyGame {
    /// The current position as a board shows it.
    pub fn view(&self) -> View {
        let position = self.position();
        View {
            variant: self.rules(),
            guide: self.rules().guide(),
            size: position.size(),
            fen: position.fen(),
            side: position.side(),
            player: position.player(),
            check: position.checked_king(),
            units: position.pieces(),
            terrain: position.terrain(),
            mildew: position.mildew(),
            series: position.series(),
            moves: position.legal_moves().iter().map(AnyMove::view).collect(),
            last: self.last_move().as_ref().map(AnyMove::view),
            ending: self.outcome(),
            claim: self.claimable_draw(),
        }
    }
}

impl Kind {
    pub(crate) fn new(role: impl UnitKind) -> Self {
        Self { letter: role.letter(), name: role.to_string() }
    }
}

impl Unit {
    pub(crate) fn crowd<G: Geometry, R: UnitKind>(
        square: Square<G>,
        pieces: impl Iterator<Item = Piece<R>>,
    ) -> Vec<Self> {
        let pieces = Vec::from_iter(pieces);
        let slots = crowd::slots(pieces.len());
        let placed = pieces.into_iter().zip(slots).map(|(piece, slot)| Self {
            square: square.into(),
            side: piece.color(),
            kind: Kind::new(piece.role()),
            slot,
        });
        placed.collect()
    }

    /// Its FEN letter: capitals are White's.
    pub fn letter(&self) -> char {
        self.side.pick(self.kind.letter, self.kind.letter.to_ascii_lowercase())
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
