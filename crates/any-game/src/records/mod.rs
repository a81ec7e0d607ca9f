//! A record of any game.

mod evidence;
mod read;
mod report;
mod tree;

use std::any::Any;

use board_core::Variant;
use game_record::{GameResult, Record, TagError};
pub use read::{AnyMainline, AnyReadError, AnyReader, AnyReading, BadGame};
pub use report::{Note, Report};
pub use tree::{Entry, Tree, TreeError};

use crate::play::Boxed;
use crate::{AnyGame, AnyMove, AnyMoveError, AnyPosition, AnyRules, Ply};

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
#[derive(Clone, Debug)]
pub struct AnyRecord(Box<dyn DynRecord>);

impl<V: Variant + Into<AnyPosition>> From<Record<V>> for AnyRecord {
    fn from(record: Record<V>) -> Self {
        Self(Box::new(record))
    }
}

impl PartialEq for AnyRecord {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0)
    }
}

impl Eq for AnyRecord {}

/// The game's moves and result.
impl From<&AnyGame> for AnyRecord {
    fn from(game: &AnyGame) -> Self {
        with_game!(game.rules(), V, _ => Record::from(game.of::<V>()).into())
    }
}

impl AnyRecord {
    /// A record with no moves.
    pub fn new(start: AnyPosition) -> Self {
        Self::from(&AnyGame::from(start))
    }

    /// The record as the game `V` has it, if it is that game's.
    pub fn downcast<V: Variant>(&self) -> Option<&Record<V>> {
        <dyn Any>::downcast_ref(&*self.0)
    }

    /// The same, to change.
    pub fn downcast_mut<V: Variant>(&mut self) -> Option<&mut Record<V>> {
        <dyn Any>::downcast_mut(&mut *self.0)
    }

    /// The rules that the game is played by.
    pub fn rules(&self) -> AnyRules {
        self.start().rules()
    }

    /// The position before the first move.
    pub fn start(&self) -> AnyPosition {
        self.0.start()
    }

    /// The position at the end of the main line.
    pub fn end(&self) -> AnyPosition {
        self.0.end()
    }

    /// The length of the main line.
    pub fn plies(&self) -> usize {
        self.0.plies()
    }

    /// The number of moves in all its lines.
    pub fn total_plies(&self) -> usize {
        self.0.total_plies()
    }

    /// The moves of the game itself.
    pub fn mainline(&self) -> impl Iterator<Item = AnyMove> {
        self.0.mainline()
    }

    /// Whether it has any comment, glyph or variation, which a game has no room for.
    pub fn is_annotated(&self) -> bool {
        let Tree { comment, entries, .. } = self.tree_of_moves();
        let has_notes = |it: &Entry<_>| it.before.len() + it.comment.len() + it.nags.len() > 0;
        !comment.is_empty() || entries.len() > self.plies() || entries.iter().any(has_notes)
    }

    /// What the board says if the game is over, and else what the record says.
    pub fn result(&self) -> GameResult {
        self.0.result()
    }

    /// Sets the result of a game that the board has not ended.
    pub fn set_result(&mut self, result: GameResult) {
        self.0.set_result(result);
    }

    /// The value of a tag, whose name may be in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.0.tag(name)
    }

    /// The tags as names and values, but for `FEN`, `SetUp`, `Result`, `VariantDefinition`, and
    /// `Variant` unless it is one that orthodox chess or a game by definition came with.
    pub fn tags(&self) -> Vec<(&str, &str)> {
        self.0.tags()
    }

    /// Sets a tag. The value may be any text.
    ///
    /// # Errors
    ///
    /// If PGN does not allow the name, or the tag is one that [`tags`](Self::tags) leaves out.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        self.0.set_tag(name, value)
    }

    /// Removes a tag.
    pub fn remove_tag(&mut self, name: &str) {
        self.0.remove_tag(name);
    }

    /// The main line as a game, ended as the record says.
    ///
    /// # Errors
    ///
    /// If the record goes on after an automatic draw, which ends a game.
    pub fn to_game(&self) -> Result<AnyGame, AnyMoveError> {
        self.0.to_game()
    }

    /// The whole record as plain data.
    pub fn tree(&self) -> Tree {
        self.0.tree()
    }

    /// The same with whole moves, which do not serialise.
    pub fn tree_of_moves(&self) -> Tree<AnyMove> {
        self.0.tree_of_moves()
    }

    /// The record in PGN's export format.
    pub fn pgn(&self) -> String {
        self.0.pgn()
    }

    /// The record as the game's own players write it.
    pub fn sheet(&self) -> String {
        self.0.sheet()
    }
}

trait DynRecord: Boxed {
    fn start(&self) -> AnyPosition;
    fn end(&self) -> AnyPosition;
    fn plies(&self) -> usize;
    fn total_plies(&self) -> usize;
    fn mainline(&self) -> Box<dyn Iterator<Item = AnyMove> + '_>;
    fn result(&self) -> GameResult;
    fn set_result(&mut self, result: GameResult);
    fn tag(&self, name: &str) -> Option<&str>;
    fn tags(&self) -> Vec<(&str, &str)>;
    fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError>;
    fn remove_tag(&mut self, name: &str);
    fn to_game(&self) -> Result<AnyGame, AnyMoveError>;
    fn tree(&self) -> Tree;
    fn tree_of_moves(&self) -> Tree<AnyMove>;
    fn pgn(&self) -> String;
    fn sheet(&self) -> String;
}

dyn_clone::clone_trait_object!(DynRecord);

impl<V: Variant + Into<AnyPosition>> DynRecord for Record<V> {
    fn start(&self) -> AnyPosition {
        self.start().clone().into()
    }
    fn end(&self) -> AnyPosition {
        self.end().clone().into()
    }
    fn plies(&self) -> usize {
        self.plies()
    }
    fn total_plies(&self) -> usize {
        self.total_plies()
    }
    fn mainline(&self) -> Box<dyn Iterator<Item = AnyMove> + '_> {
        Box::new(self.mainline().map(|ply| ply.legal().into()))
    }
    fn result(&self) -> GameResult {
        self.result()
    }
    fn set_result(&mut self, result: GameResult) {
        self.set_result(result);
    }
    fn tag(&self, name: &str) -> Option<&str> {
        self.tag(name)
    }
    fn tags(&self) -> Vec<(&str, &str)> {
        self.tags().collect()
    }
    fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        self.set_tag(name, value)
    }
    fn remove_tag(&mut self, name: &str) {
        self.remove_tag(name);
    }
    fn to_game(&self) -> Result<AnyGame, AnyMoveError> {
        Ok(self.to_game()?.into())
    }
    fn tree(&self) -> Tree {
        Tree::new(self, Ply::new)
    }
    fn tree_of_moves(&self) -> Tree<AnyMove> {
        Tree::new(self, |mv| mv.into())
    }
    fn pgn(&self) -> String {
        self.pgn().to_string()
    }
    fn sheet(&self) -> String {
        self.sheet().to_string()
    }
}
