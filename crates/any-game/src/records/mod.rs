//! A record of any game.

mod evidence;
mod notes;
mod read;
mod tree;

use std::any::Any;

use board_core::Variant;
use game_record::{GameResult, Record, TagError};
pub use notes::{Note, NotedRecord};
pub use read::{AnyMainline, AnyReadError, AnyReader, AnyReading, AnyText, BadGame};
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
pub struct AnyRecord {
    rules: AnyRules,
    /// The [`Record`] of their game.
    record: Box<dyn Boxed>,
}

impl<V: Variant + Into<AnyPosition>> From<Record<V>> for AnyRecord {
    fn from(record: Record<V>) -> Self {
        Self { rules: record.start().clone().into().rules(), record: Box::new(record) }
    }
}

impl PartialEq for AnyRecord {
    fn eq(&self, other: &Self) -> bool {
        (*self.record).equals(&*other.record)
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
        <dyn Any>::downcast_ref(&*self.record)
    }

    /// The same, to change.
    pub fn downcast_mut<V: Variant>(&mut self) -> Option<&mut Record<V>> {
        <dyn Any>::downcast_mut(&mut *self.record)
    }

    /// As [`downcast`](Self::downcast), where `with_game!` has chosen `V` by this record's rules.
    fn of<V: Variant>(&self) -> &Record<V> {
        self.downcast().expect("the record is of these rules")
    }

    pub(crate) fn of_mut<V: Variant>(&mut self) -> &mut Record<V> {
        self.downcast_mut().expect("the record is of these rules")
    }

    /// The rules that the game is played by.
    pub fn rules(&self) -> AnyRules {
        self.rules.clone()
    }

    /// The position before the first move.
    pub fn start(&self) -> AnyPosition {
        with_game!(self.rules, V, _ => self.of::<V>().start().to_owned().into())
    }

    /// The position at the end of the main line.
    pub fn end(&self) -> AnyPosition {
        with_game!(self.rules, V, _ => self.of::<V>().end().to_owned().into())
    }

    /// The length of the main line.
    pub fn plies(&self) -> usize {
        with_game!(self.rules, V, _ => self.of::<V>().plies())
    }

    /// The number of moves in all its lines.
    pub fn total_plies(&self) -> usize {
        with_game!(self.rules, V, _ => self.of::<V>().total_plies())
    }

    /// The moves of the game itself.
    pub fn mainline(&self) -> impl Iterator<Item = AnyMove> {
        with_game!(self.rules, V, _ => {
            let moves = self.of::<V>().mainline().map(|ply| ply.legal().into());
            Box::new(moves) as Box<dyn Iterator<Item = AnyMove>>
        })
    }

    /// Whether it has any comment, glyph or variation, which a game has no room for.
    pub fn is_annotated(&self) -> bool {
        let Tree { comment, entries, .. } = self.tree_of_moves();
        let has_notes = |it: &Entry<_>| it.before.len() + it.comment.len() + it.nags.len() > 0;
        !comment.is_empty() || entries.len() > self.plies() || entries.iter().any(has_notes)
    }

    /// What the board says if the game is over, and else what the record says.
    pub fn result(&self) -> GameResult {
        with_game!(self.rules, V, _ => self.of::<V>().result())
    }

    /// Sets the result of a game that the board has not ended.
    pub fn set_result(&mut self, result: GameResult) {
        with_game!(self.rules, V, _ => self.of_mut::<V>().set_result(result));
    }

    /// The value of a tag, whose name may be in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        with_game!(self.rules, V, _ => self.of::<V>().tag(name))
    }

    /// The tags as names and values, but for `FEN`, `SetUp`, `Result`, `VariantDefinition`, and
    /// `Variant` unless it is one that orthodox chess or a game by definition came with.
    pub fn tags(&self) -> Vec<(&str, &str)> {
        with_game!(self.rules, V, _ => self.of::<V>().tags().collect())
    }

    /// Sets a tag. The value may be any text.
    ///
    /// # Errors
    ///
    /// If PGN does not allow the name, or the tag is one that [`tags`](Self::tags) leaves out.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        with_game!(self.rules, V, _ => self.of_mut::<V>().set_tag(name, value))
    }

    /// Removes a tag.
    pub fn remove_tag(&mut self, name: &str) {
        with_game!(self.rules, V, _ => self.of_mut::<V>().remove_tag(name));
    }

    /// The main line as a game, ended as the record says.
    ///
    /// # Errors
    ///
    /// If the record goes on after a repetition has won the game, which some defined games allow.
    pub fn to_game(&self) -> Result<AnyGame, AnyMoveError> {
        with_game!(self.rules, V, _ => Ok(self.of::<V>().to_game()?.into()))
    }

    /// The whole record as plain data.
    pub fn tree(&self) -> Tree {
        with_game!(self.rules, V, _ => Tree::new(self.of::<V>(), Ply::new))
    }

    /// The same with whole moves, which do not serialise.
    pub fn tree_of_moves(&self) -> Tree<AnyMove> {
        with_game!(self.rules, V, _ => Tree::new(self.of::<V>(), |mv| mv.into()))
    }

    /// The record in PGN's export format.
    pub fn pgn(&self) -> String {
        with_game!(self.rules, V, _ => self.of::<V>().pgn().to_string())
    }

    /// The record as the game's own players write it.
    pub fn sheet(&self) -> String {
        with_game!(self.rules, V, _ => self.of::<V>().sheet().to_string())
    }
}
