//! A record as plain data: a flat list, in which each move names the one before.

use std::iter::successors;

use board_core::{Legal, Move, Variant};
use game_record::{EditError, GameResult, Nag, PlyId, Record, TagError};
use serde::{Deserialize, Serialize};

use crate::{AnyPosition, AnyPositionError, AnyRecord, AnyRules, Ply};

/// A record as plain data, which serialises. `P` is what is said of each move.
///
/// It is flat, so that no length of game makes a reader of it recurse.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Tree<P = Ply> {
    /// The rules.
    pub variant: AnyRules,
    /// The position before the first move. None stands for the game's start.
    pub fen: Option<String>,
    /// The tags, as names and values.
    pub tags: Vec<(String, String)>,
    /// The comment before the first move.
    pub comment: String,
    /// Parents come before their children, and a line's own move before its variations.
    pub entries: Vec<Entry<P>>,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: String,
}

/// One move of a [`Tree`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Entry<P = Ply> {
    /// The index of the move that it follows, unless it is a first move.
    pub parent: Option<usize>,
    /// The move.
    pub ply: P,
    /// The comment before it.
    pub before: String,
    /// The comment after it.
    pub comment: String,
    /// The numbers of its glyphs.
    pub nags: Vec<u8>,
}

/// Why a [`Tree`] is not a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum TreeError {
    /// The start is not a position.
    #[error(transparent)]
    Start(#[from] AnyPositionError),
    /// A tag is not allowed.
    #[error(transparent)]
    Tag(#[from] TagError),
    /// The result is none of PGN's.
    #[error("a result is 1-0, 0-1, 1/2-1/2 or *")]
    Result,
    /// An entry does not come after the one that it follows.
    #[error("entry {0} precedes its parent")]
    Order(usize),
    /// An entry's move is illegal, or nested too deeply.
    #[error("entry {index}: {reason}")]
    Entry { index: usize, reason: String },
}

impl TreeError {
    fn entry(index: usize, reason: impl ToString) -> Self {
        Self::Entry { index, reason: reason.to_string() }
    }
}

/// The move in coordinates.
impl AsRef<str> for Ply {
    fn as_ref(&self) -> &str {
        &self.uci
    }
}

/// The entries that reply to the start, and then those that reply to each entry.
type Replies = Vec<Vec<usize>>;

fn joined<'c>(comments: impl Iterator<Item = &'c str>) -> String {
    Vec::from_iter(comments).join("\n")
}

impl<P> Tree<P> {
    /// One line of moves from the game's start, with no tags, notes or result.
    pub fn of_line(variant: AnyRules, moves: impl IntoIterator<Item = P>) -> Self {
        let entry = |(index, ply): (usize, P)| {
            let (before, comment, nags) = Default::default();
            Entry { parent: index.checked_sub(1), ply, before, comment, nags }
        };
        let (fen, tags, comment) = Default::default();
        let entries = moves.into_iter().enumerate().map(entry).collect();
        Self { variant, fen, tags, comment, entries, result: GameResult::Unknown.to_string() }
    }

    pub(super) fn new<V: Variant + Into<AnyPosition>>(
        record: &Record<V>,
        say: fn(Legal<'_, V>) -> P,
    ) -> Self {
        let mut entries = Vec::new();
        // Each line, the entry that it follows, and whether it is a variation.
        let mut lines = vec![(record.mainline(), None, false)];
        while let Some((line, mut parent, is_variation)) = lines.pop() {
            for (index, ply) in line.enumerate() {
                let id = ply.id();
                // The alternatives to a variation's first move were found with the variation.
                if index > 0 || !is_variation {
                    let variations = Vec::from_iter(record.variations(id));
                    lines.extend(variations.into_iter().rev().map(|line| (line, parent, true)));
                }
                let parent = parent.replace(entries.len());
                entries.push(Entry {
                    parent,
                    ply: say(ply.legal()),
                    before: joined(record.comments_before(id)),
                    comment: joined(record.comments(id)),
                    nags: record.nags(id).iter().map(|nag| nag.number()).collect(),
                });
            }
        }
        Self {
            variant: record.start().clone().into().rules(),
            fen: Some(record.start().fen()),
            tags: record.tags().map(|(name, value)| (name.into(), value.into())).collect(),
            comment: joined(record.introduction()),
            entries,
            result: record.result().to_string(),
        }
    }
}

impl<P: AsRef<str>> Tree<P> {
    /// Checks the tree, and makes a record of it. Each move may be in any form that is read.
    ///
    /// # Errors
    ///
    /// If the start, a tag, the result or an entry is not valid.
    pub fn to_record(&self) -> Result<AnyRecord, TreeError> {
        let start = match &self.fen {
            Some(fen) => AnyPosition::from_fen(self.variant.clone(), fen)?,
            None => AnyPosition::start(self.variant.clone()),
        };
        let mut record = AnyRecord::new(start);
        with_game!(self.variant, V, _ => self.fill(record.of_mut::<V>()))?;
        Ok(record)
    }

    fn fill<V: Variant>(&self, record: &mut Record<V>) -> Result<(), TreeError> {
        self.tags.iter().try_for_each(|(name, value)| record.set_tag(name, value))?;
        record.add_introduction(&self.comment);
        record.set_result(self.result()?);

        let (moves, replies) = self.moves(record.start())?;
        let line_from =
            |first: usize| successors(Some(first), |&at| replies[at + 1].first().copied());
        // The first entry of each line to add, and the move that it is played instead of.
        let mut lines = Vec::from_iter(replies[0].first().map(|&first| (first, None)));
        while let Some((first, instead_of)) = lines.pop() {
            let line = line_from(first).map(|index| moves[index]);
            let ids = add_line(record, instead_of, line);
            let ids = ids.map_err(|error| TreeError::entry(first, error))?;
            for (index, id) in line_from(first).zip(ids) {
                let entry = &self.entries[index];
                entry.annotate(record, id).map_err(|error| TreeError::entry(index, error))?;
                let siblings = &replies[entry.parent.map_or(0, |parent| parent + 1)];
                if siblings[0] == index {
                    lines.extend(siblings[1..].iter().rev().map(|&other| (other, Some(id))));
                }
            }
        }
        Ok(())
    }

    /// Each entry's move, and how the entries branch.
    fn moves<V: Variant>(&self, start: &V) -> Result<(Vec<Move<V>>, Replies), TreeError> {
        let (mut moves, mut positions) = (Vec::new(), vec![start.clone()]);
        let mut replies = vec![Vec::new(); self.entries.len() + 1];
        for (index, Entry { parent, ply, .. }) in self.entries.iter().enumerate() {
            if parent.is_some_and(|parent| parent >= index) {
                return Err(TreeError::Order(index));
            }
            let fork = parent.map_or(0, |parent| parent + 1);
            let position = positions[fork].clone();
            let mv = position
                .parse_move(ply.as_ref())
                .map_err(|error| TreeError::entry(index, error))?;
            replies[fork].push(index);
            moves.push(mv.to_move());
            positions.push(mv.play());
        }
        Ok((moves, replies))
    }

    fn result(&self) -> Result<GameResult, TreeError> {
        use GameResult::{BlackWins, Draw, Unknown, WhiteWins};
        let known = [WhiteWins, BlackWins, Draw, Unknown];
        let result = known.into_iter().find(|result| result.as_str() == self.result);
        result.ok_or(TreeError::Result)
    }
}

/// Adds a line to the end of the game, or instead of a move, and returns its moves' names.
fn add_line<V: Variant>(
    record: &mut Record<V>,
    instead_of: Option<PlyId>,
    line: impl Iterator<Item = Move<V>>,
) -> Result<Vec<PlyId>, EditError<V>> {
    let Some(ply) = instead_of else { return line.map(|mv| Ok(record.push(mv)?)).collect() };
    let first = record.add_variation(ply, line)?;
    Ok(record.line_from(first).into_iter().flatten().map(|ply| ply.id()).collect())
}

impl<P> Entry<P> {
    fn annotate<V: Variant>(&self, record: &mut Record<V>, id: PlyId) -> Result<(), EditError<V>> {
        record.add_comment_before(id, &self.before)?;
        record.add_comment(id, &self.comment)?;
        self.nags.iter().try_for_each(|&nag| record.add_nag(id, Nag::new(nag)))
    }
}
