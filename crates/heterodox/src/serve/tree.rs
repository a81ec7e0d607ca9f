//! A record as the page holds it: a flat list, in which each move names the one before.

use std::iter::successors;

use anyhow::{Context, Result, ensure};
use board_core::{Move, Variant};
use game_record::{GameResult, Nag, PlyId, Record};
use serde::{Deserialize, Serialize};

use super::line::{Ply, Uci};
use crate::games::Playable;
use crate::position_args::start;

/// `P` is what is said of a move: the page is told more than it needs to tell back.
#[derive(Serialize, Deserialize)]
pub(super) struct Tree<P> {
    pub variant: String,
    fen: Option<String>,
    tags: Vec<(String, String)>,
    comment: String,
    /// Parents come before their children, and a line's own move before its variations.
    entries: Vec<Entry<P>>,
    result: String,
}

#[derive(Serialize, Deserialize)]
struct Entry<P> {
    parent: Option<usize>,
    ply: P,
    before: String,
    comment: String,
    nags: Vec<u8>,
}

/// The entries that reply to the start, and then those that reply to each entry.
type Replies = Vec<Vec<usize>>;

fn joined<'c>(comments: impl Iterator<Item = &'c str>) -> String {
    Vec::from_iter(comments).join("\n")
}

impl Tree<Ply> {
    pub(super) fn new<V: Variant>(record: &Record<V>) -> Self {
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
                    ply: Ply::new(ply.legal()),
                    before: joined(record.comments_before(id)),
                    comment: joined(record.comments(id)),
                    nags: record.nags(id).iter().map(|nag| nag.number()).collect(),
                });
            }
        }
        Self {
            variant: record.start().rules().to_string(),
            fen: Some(record.start().fen()),
            tags: record.tags().map(|(name, value)| (name.into(), value.into())).collect(),
            comment: joined(record.introduction()),
            entries,
            result: record.result().to_string(),
        }
    }
}

impl Tree<Uci> {
    pub(super) fn record<V: Playable>(&self, rules: V::Rules) -> Result<Record<V>> {
        let mut record = Record::new(start::<V>(rules, self.fen.as_deref(), None)?);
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
            let ids: Vec<PlyId> = match instead_of {
                None => line.map(|mv| record.push(mv)).collect::<Result<_, _>>()?,
                Some(ply) => {
                    record.add_variation(ply, line)?;
                    let added = record.variations(ply).last().into_iter().flatten();
                    added.map(|ply| ply.id()).collect()
                }
            };
            for (index, id) in line_from(first).zip(ids) {
                let entry = &self.entries[index];
                entry.annotate(&mut record, id)?;
                let siblings = &replies[entry.parent.map_or(0, |parent| parent + 1)];
                if siblings[0] == index {
                    lines.extend(siblings[1..].iter().rev().map(|&other| (other, Some(id))));
                }
            }
        }
        Ok(record)
    }

    /// Each entry's move, and how the entries branch.
    fn moves<V: Variant>(&self, start: &V) -> Result<(Vec<Move<V>>, Replies)> {
        let (mut moves, mut positions) = (Vec::new(), vec![*start]);
        let mut replies = vec![Vec::new(); self.entries.len() + 1];
        for (index, Entry { parent, ply, .. }) in self.entries.iter().enumerate() {
            ensure!(
                parent.is_none_or(|parent| parent < index),
                "entry {index} precedes its parent"
            );
            let fork = parent.map_or(0, |parent| parent + 1);
            let position = positions[fork];
            let mv = position.parse_move(&ply.uci).with_context(|| format!("entry {index}"))?;
            replies[fork].push(index);
            moves.push(mv.to_move());
            positions.push(mv.play());
        }
        Ok((moves, replies))
    }

    fn result(&self) -> Result<GameResult> {
        use GameResult::{BlackWins, Draw, Unknown, WhiteWins};
        let known = [WhiteWins, BlackWins, Draw, Unknown];
        let result = known.into_iter().find(|result| result.as_str() == self.result);
        result.context("a result is 1-0, 0-1, 1/2-1/2 or *")
    }
}

impl Entry<Uci> {
    fn annotate<V: Variant>(&self, record: &mut Record<V>, id: PlyId) -> Result<()> {
        record.add_comment_before(id, &self.before)?;
        record.add_comment(id, &self.comment)?;
        Ok(self.nags.iter().try_for_each(|&nag| record.add_nag(id, Nag::new(nag)))?)
    }
}
