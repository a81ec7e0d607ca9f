//! A game as a tree of legal moves.

mod game;
pub(crate) mod notes;
pub(crate) mod numbering;
mod result;
pub(crate) mod tags;
mod termination;
pub(crate) mod walk;

use std::collections::HashMap;
use std::iter::successors;
use std::num::NonZeroU32;

use board_core::{Legal, Move, MoveError, RuleSet, Variant};

pub use self::notes::Nag;
use self::notes::{Comments, Notes};
pub use self::result::GameResult;
pub use self::tags::TagError;
use self::tags::{CHESS, Derived, Known, Tags, is_name_of, is_orthodox};
pub use self::walk::{Line, Ply};
use crate::NESTING_LIMIT;

/// The plies from the start of a line to its first landmark, and between two landmarks.
const LANDMARK_SPACING: u8 = 32;

/// A game with its tags, comments, glyphs and variations. Every move in it is legal.
///
/// Two records are equal when they have the same start, tags, moves, notes and result.
#[derive(Clone, Debug)]
pub struct Record<V: Variant> {
    start: V,
    end: V,
    /// The first move of the main line, and the last of its alternatives.
    first: Option<Replies>,
    last: Option<PlyId>,
    plies: usize,
    /// One flat list, so that no length of game makes a drop or a clone recurse.
    nodes: Vec<Node<V>>,
    /// The position before some of the moves, so that none is far from a known position.
    landmarks: HashMap<PlyId, V>,
    result: GameResult,
    pub(crate) tags: Tags,
    pub(crate) introduction: Comments,
    /// The `%` lines between it and the next game of its file. They are part of neither.
    pub(crate) escapes: String,
}

/// Names one move of the [`Record`] that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlyId(NonZeroU32);

impl PlyId {
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node<V: Variant> {
    pub mv: Move<V>,
    previous: Option<PlyId>,
    replies: Option<Replies>,
    /// The next move that is tried in the same position.
    pub alternative: Option<PlyId>,
    notes: Option<Box<Notes>>,
    /// How many variations it lies within.
    nesting: u16,
    /// The plies since its line began, or last had a landmark.
    run: u8,
}

/// The ends of a chain of alternatives. The first continues its line, and the rest are variations.
#[derive(Clone, Copy, Debug)]
struct Replies {
    first: PlyId,
    last: PlyId,
}

/// Why a record cannot be changed that way.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError<V: Variant> {
    /// The [`PlyId`] is another record's.
    #[error("the record has no such move")]
    NoSuchPly,
    /// A move is not legal where it would stand.
    #[error(transparent)]
    Move(#[from] MoveError<V>),
    /// A variation has no move.
    #[error("a variation needs a move")]
    EmptyVariation,
    /// The variation would be past [`NESTING_LIMIT`].
    #[error("variations nest deeper than the limit of {NESTING_LIMIT}")]
    TooDeep,
}

impl<V: Variant> Record<V> {
    /// A record with no moves yet.
    pub fn new(start: V) -> Self {
        Self {
            end: start.clone(),
            start,
            first: None,
            last: None,
            plies: 0,
            nodes: Vec::new(),
            landmarks: HashMap::new(),
            result: GameResult::Unknown,
            tags: Tags::default(),
            introduction: Comments::default(),
            escapes: String::new(),
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &V {
        &self.start
    }

    /// The position at the end of the main line.
    pub fn end(&self) -> &V {
        &self.end
    }

    /// The length of the main line.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// The number of moves in all its lines.
    pub fn total_plies(&self) -> usize {
        self.nodes.len()
    }

    /// What the board says if the game is over, and else what the record says.
    pub fn result(&self) -> GameResult {
        self.end.outcome().map_or(self.result, GameResult::from)
    }

    /// Sets the result of a game that the board has not ended.
    pub fn set_result(&mut self, result: GameResult) {
        self.result = result;
    }

    /// The value of a tag, whose name may be in any case. A `?` for "unknown" counts as no value.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// The tags as names and values. `Variant`, `VariantDefinition`, `FEN`, `SetUp` and `Result` are
    /// not among them: [`start`](Self::start) and [`result`](Self::result) hold what they say.
    ///
    /// But orthodox chess and games by definition keep a `Variant` tag that they came with, such as
    /// `Standard` or `King of the Hill`, so that the program which wrote it can read it again.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter()
    }

    /// Sets a tag. The value may be any text; a line break or a tab in it becomes a space.
    ///
    /// # Errors
    ///
    /// If PGN does not allow the name, or the tag is one that [`tags`](Self::tags) leaves out.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        let is_variant = Known::named(name) == Some(Known::Derived(Derived::Variant));
        if is_variant && self.keeps_spelling(value) {
            self.tags.replace("Variant", value);
            return Ok(());
        }
        self.tags.set(name, value)
    }

    /// Whether a `Variant` tag that other programs wrote is to go back to them as it came.
    fn keeps_spelling(&self, variant: &str) -> bool {
        match self.definition() {
            Some(_) => is_name_of(&self.start.rules(), variant),
            None => is_orthodox(variant) && self.is_chess(),
        }
    }

    /// The text of its rules, if that is more than their name.
    pub(crate) fn definition(&self) -> Option<String> {
        let rules = self.start.rules();
        Some(rules.to_string()).filter(|text| *text != rules.name())
    }

    pub(crate) fn is_chess(&self) -> bool {
        self.start.rules().to_string() == CHESS
    }

    /// Removes a tag.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.remove(name);
    }

    /// The comments before the first move.
    pub fn introduction(&self) -> impl Iterator<Item = &str> {
        self.introduction.iter()
    }

    /// Adds a comment before the first move.
    pub fn add_introduction(&mut self, text: &str) {
        self.introduction.add(text);
    }

    /// The comments after a move.
    pub fn comments(&self, ply: PlyId) -> impl Iterator<Item = &str> {
        self.notes(ply).after.iter()
    }

    /// The comments before a move: those after its number, and any that open its variation.
    pub fn comments_before(&self, ply: PlyId) -> impl Iterator<Item = &str> {
        self.notes(ply).before.iter()
    }

    /// A move's glyphs.
    pub fn nags(&self, ply: PlyId) -> &[Nag] {
        &self.notes(ply).nags
    }

    /// Adds a comment after a move. PGN cannot hold a brace in one, so that becomes `｛` or `｝`,
    /// and a tab becomes a space.
    ///
    /// # Errors
    ///
    /// If the record has no such move.
    pub fn add_comment(&mut self, ply: PlyId, text: &str) -> Result<(), EditError<V>> {
        self.check(ply).map(|()| self.notes_mut(ply).after.add(text))
    }

    /// Adds a comment before a move.
    ///
    /// # Errors
    ///
    /// If the record has no such move.
    pub fn add_comment_before(&mut self, ply: PlyId, text: &str) -> Result<(), EditError<V>> {
        self.check(ply).map(|()| self.notes_mut(ply).before.add(text))
    }

    /// Adds a glyph to a move.
    ///
    /// # Errors
    ///
    /// If the record has no such move.
    pub fn add_nag(&mut self, ply: PlyId, nag: Nag) -> Result<(), EditError<V>> {
        self.check(ply).map(|()| self.notes_mut(ply).nags.push(nag))
    }

    /// Adds a move to the end of the main line.
    ///
    /// # Errors
    ///
    /// If the move is not legal there.
    pub fn push(&mut self, mv: Move<V>) -> Result<PlyId, MoveError<V>> {
        let end = self.end.clone();
        Ok(self.extend_mainline(end.legal(mv)?))
    }

    /// Adds a line that is played instead of a move, and returns the line's first move.
    ///
    /// # Errors
    ///
    /// If the record has no such move, or the line is empty, illegal or nested too deeply. The
    /// record is then as it was.
    pub fn add_variation(
        &mut self,
        instead_of: PlyId,
        moves: impl IntoIterator<Item = Move<V>>,
    ) -> Result<PlyId, EditError<V>> {
        let branch = self.ply(instead_of).ok_or(EditError::NoSuchPly)?;
        let fork = self.node(instead_of).previous;
        if fork.map_or(0, |id| usize::from(self.node(id).nesting)) >= NESTING_LIMIT {
            return Err(EditError::TooDeep);
        }
        let moves: Vec<_> = moves.into_iter().collect();
        moves.iter().try_fold(branch.before().clone(), |at, &mv| at.legal(mv).map(Legal::play))?;

        let (mut position, mut previous, mut first) = (branch.before().clone(), fork, None);
        for mv in moves {
            let mv = position.legal(mv)?;
            previous = Some(self.attach(previous, mv));
            (position, first) = (mv.play(), first.or(previous));
        }
        first.ok_or(EditError::EmptyVariation)
    }

    /// Adds a move that is legal at the end of the main line.
    pub(crate) fn extend_mainline(&mut self, mv: Legal<'_, V>) -> PlyId {
        let id = self.attach(self.last, mv);
        (self.end, self.last, self.plies) = (mv.play(), Some(id), self.plies + 1);
        id
    }

    /// Adds a move that is legal after `previous`, behind any that are there already.
    pub(crate) fn attach(&mut self, previous: Option<PlyId>, mv: Legal<'_, V>) -> PlyId {
        let (nesting, run) =
            previous.map_or((0, 0), |id| (self.node(id).nesting, self.node(id).run));
        let (nesting, run) = match self.reply(previous) {
            None => (nesting, (run + 1) % LANDMARK_SPACING),
            Some(_) => (nesting + 1, 1),
        };
        let (replies, alternative, notes) = (None, None, None);
        self.nodes.push(Node { mv: *mv, previous, replies, alternative, notes, nesting, run });
        let count = u32::try_from(self.nodes.len()).ok().and_then(NonZeroU32::new);
        let id = PlyId(count.expect("memory ends before 2^32 moves do"));
        if run == 0 {
            self.landmarks.insert(id, mv.position().clone());
        }
        let replies = match previous {
            Some(previous) => &mut self.nodes[previous.index()].replies,
            None => &mut self.first,
        };
        match replies {
            None => *replies = Some(Replies { first: id, last: id }),
            Some(Replies { last, .. }) => {
                let before = std::mem::replace(last, id);
                self.nodes[before.index()].alternative = Some(id);
            }
        }
        id
    }

    pub(crate) fn check(&self, ply: PlyId) -> Result<(), EditError<V>> {
        if ply.index() < self.nodes.len() { Ok(()) } else { Err(EditError::NoSuchPly) }
    }

    pub(crate) fn node(&self, ply: PlyId) -> &Node<V> {
        &self.nodes[ply.index()]
    }

    /// The move that continues the line after `previous`, or from the start.
    pub(crate) fn reply(&self, previous: Option<PlyId>) -> Option<PlyId> {
        previous.map_or(self.first, |id| self.node(id).replies).map(|replies| replies.first)
    }

    /// The nearest known position on the way to a move, and the moves from there, the last first.
    pub(crate) fn approach(&self, ply: PlyId) -> (&V, Vec<PlyId>) {
        let mut path = Vec::new();
        for id in successors(Some(ply), |&id| self.node(id).previous) {
            path.push(id);
            if self.node(id).run == 0 {
                return (&self.landmarks[&id], path);
            }
        }
        (&self.start, path)
    }

    pub(crate) fn notes(&self, ply: PlyId) -> &Notes {
        self.nodes.get(ply.index()).and_then(|node| node.notes.as_deref()).unwrap_or(Notes::NONE)
    }

    pub(crate) fn notes_mut(&mut self, ply: PlyId) -> &mut Notes {
        self.nodes[ply.index()].notes.get_or_insert_default()
    }
}
