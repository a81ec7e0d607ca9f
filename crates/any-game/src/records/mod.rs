//! A record of any game.

mod evidence;
mod read;
mod tree;

use board_core::Variant;
use game_record::{GameResult, Record, TagError};
pub use read::{AnyMainline, AnyReadError, AnyReader, AnyReading, BadGame};
pub use tree::{Entry, Tree, TreeError};

use crate::{AnyGame, AnyMove, AnyMoveError, AnyPosition, AnyRules};

/// A game of any variant with its tags, comments, glyphs and variations.
///
/// Its [`tree`](Self::tree) has them all as data, which can be edited and made a record again.
///
/// ```
/// use any_game::{AnyGame, AnyRecord};
///
/// let mut game = AnyGame::new("zero-relay".parse()?);
/// game.play_text("d1c2")?;
/// let mut record = AnyRecord::from(&game);
/// record.set_tag("Event", "Club night")?;
/// assert!(record.pgn().ends_with("1. Qc2 *\n\n"));
/// assert_eq!(record.to_game()?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyRecord(pub(crate) one_of!(Record));

/// The game's moves and result.
impl From<&AnyGame> for AnyRecord {
    fn from(game: &AnyGame) -> Self {
        Self(map!(&game.0, game => Record::from(game)))
    }
}

impl AnyRecord {
    /// A record with no moves.
    pub fn new(start: AnyPosition) -> Self {
        Self(map!(start.0, start => Record::new(start)))
    }

    /// The record as the game `V` has it, if it is that game's.
    pub fn downcast<V: Variant>(&self) -> Option<&Record<V>> {
        self.0.downcast()
    }

    /// The rules that the game is played by.
    pub fn rules(&self) -> AnyRules {
        self.start().rules()
    }

    /// The position before the first move.
    pub fn start(&self) -> AnyPosition {
        AnyPosition(map!(&self.0, record => *record.start()))
    }

    /// The position at the end of the main line.
    pub fn end(&self) -> AnyPosition {
        AnyPosition(map!(&self.0, record => *record.end()))
    }

    /// The length of the main line.
    pub fn plies(&self) -> usize {
        with!(&self.0, record => record.plies())
    }

    /// The number of moves in all its lines.
    pub fn total_plies(&self) -> usize {
        with!(&self.0, record => record.total_plies())
    }

    /// The moves of the game itself.
    pub fn mainline(&self) -> impl Iterator<Item = AnyMove> {
        with!(&self.0, record => {
            let moves = record.mainline().map(|ply| AnyMove::from(ply.legal()));
            Box::new(moves) as Box<dyn Iterator<Item = AnyMove>>
        })
    }

    /// Whether it has any comment, glyph or variation, which a game has no room for.
    pub fn is_annotated(&self) -> bool {
        with!(&self.0, record => {
            record.introduction().next().is_some()
                || record.mainline().map(|ply| ply.id()).any(|ply| {
                    record.comments(ply).chain(record.comments_before(ply)).next().is_some()
                        || !record.nags(ply).is_empty()
                        || record.variations(ply).next().is_some()
                })
        })
    }

    /// What the board says if the game is over, and else what the record says.
    pub fn result(&self) -> GameResult {
        with!(&self.0, record => record.result())
    }

    /// Sets the result of a game that the board has not ended.
    pub fn set_result(&mut self, result: GameResult) {
        with!(&mut self.0, record => record.set_result(result));
    }

    /// The value of a tag, whose name may be in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        with!(&self.0, record => record.tag(name))
    }

    /// The tags as names and values, but for `FEN`, `SetUp`, `Result`, and `Variant` unless it is
    /// one that orthodox chess came with.
    pub fn tags(&self) -> Vec<(&str, &str)> {
        with!(&self.0, record => record.tags().collect())
    }

    /// Sets a tag. The value may be any text.
    ///
    /// # Errors
    ///
    /// If PGN does not allow the name, or the tag is one that [`tags`](Self::tags) leaves out.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        with!(&mut self.0, record => record.set_tag(name, value))
    }

    /// Removes a tag.
    pub fn remove_tag(&mut self, name: &str) {
        with!(&mut self.0, record => record.remove_tag(name));
    }

    /// The main line as a game, ended as the record says.
    ///
    /// # Errors
    ///
    /// If the record goes on after an automatic draw, which ends a game.
    pub fn to_game(&self) -> Result<AnyGame, AnyMoveError> {
        with!(&self.0, record => Ok(record.to_game()?.into()))
    }

    /// The record in PGN's export format.
    pub fn pgn(&self) -> String {
        with!(&self.0, record => record.pgn().to_string())
    }

    /// The record as the game's own players write it.
    pub fn sheet(&self) -> String {
        with!(&self.0, record => record.sheet().to_string())
    }
}
