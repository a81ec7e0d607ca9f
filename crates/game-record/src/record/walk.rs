//! Walking a record's tree. Few positions are stored: the rest are played out on the way.

use std::iter::{FusedIterator, from_fn, successors};

use board_core::{Legal, Move, Variant};

use super::numbering::Numbering;
use crate::{PlyId, Record};

/// A move of a record, with the position in which it is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply<V: Variant> {
    id: PlyId,
    before: V,
    mv: Move<V>,
}

impl<V: Variant> Ply<V> {
    /// The name by which the record knows the move.
    pub fn id(&self) -> PlyId {
        self.id
    }

    /// The position before the move.
    pub fn before(&self) -> &V {
        &self.before
    }

    /// The position after the move.
    pub fn after(&self) -> V {
        self.legal().play()
    }

    /// The move.
    pub fn to_move(&self) -> Move<V> {
        self.mv
    }

    /// The move in its position, which can write it in any notation.
    #[allow(clippy::missing_panics_doc, reason = "a record takes only legal moves")]
    pub fn legal(&self) -> Legal<'_, V> {
        self.before.legal(self.mv).expect("a record holds only legal moves")
    }
}

/// The moves of the main line, or of one variation, in order.
#[derive(Clone, Debug)]
pub struct Line<'r, V: Variant> {
    record: &'r Record<V>,
    next: Option<PlyId>,
    position: V,
}

impl<V: Variant> Iterator for Line<'_, V> {
    type Item = Ply<V>;

    fn next(&mut self) -> Option<Ply<V>> {
        let id = self.next?;
        let ply = Ply { id, before: self.position.clone(), mv: self.record.node(id).mv };
        (self.next, self.position) = (self.record.reply(Some(id)), ply.after());
        Some(ply)
    }
}

impl<V: Variant> FusedIterator for Line<'_, V> {}

/// What a record's text is made of, in the order in which it is written.
pub(crate) enum Step<V: Variant> {
    Move(Ply<V>, Numbering),
    Open,
    Close,
}

/// A line that is being walked.
struct Frame<'r, V: Variant> {
    line: Line<'r, V>,
    /// Before a variation's first move, whose alternatives the line outside has: its number.
    replaces: Option<Numbering>,
    /// The move just made.
    last: Option<(Ply<V>, Numbering)>,
    /// Its next variation.
    variation: Option<PlyId>,
}

impl<V: Variant> Record<V> {
    /// The moves of the game itself.
    pub fn mainline(&self) -> Line<'_, V> {
        Line { record: self, next: self.reply(None), position: self.start().clone() }
    }

    /// The lines that are given instead of a move, after it.
    pub fn variations(&self, ply: PlyId) -> impl Iterator<Item = Line<'_, V>> {
        let first = self.check(ply).ok().and_then(|()| self.node(ply).alternative);
        first.and_then(|id| self.ply(id)).into_iter().flat_map(move |first| {
            successors(Some(first.id), |&id| self.node(id).alternative).map(move |id| Line {
                record: self,
                next: Some(id),
                position: first.before.clone(),
            })
        })
    }

    /// The line from this move on, such as the variation that [`add_variation`] has returned.
    ///
    /// [`add_variation`]: Self::add_variation
    pub fn line_from(&self, first: PlyId) -> Option<Line<'_, V>> {
        Some(Line { record: self, next: Some(first), position: self.ply(first)?.before })
    }

    /// The move of this name.
    pub fn ply(&self, id: PlyId) -> Option<Ply<V>> {
        self.check(id).ok()?;
        let (known, path) = self.approach(id);
        path.into_iter().rev().fold(None, |previous: Option<Ply<V>>, id| {
            let before = previous.map_or_else(|| known.clone(), |ply| ply.after());
            Some(Ply { id, before, mv: self.node(id).mv })
        })
    }

    /// The whole tree, without recursion.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Step<V>> {
        let frame = |line, replaces| Frame { line, replaces, last: None, variation: None };
        let mut frames = vec![frame(self.mainline(), None)];
        from_fn(move || {
            let top = frames.last_mut()?;
            if let (Some(id), Some((ply, numbering))) = (top.variation, &top.last) {
                top.variation = self.node(id).alternative;
                let line = Line { record: self, next: Some(id), position: ply.before.clone() };
                let variation = frame(line, Some(*numbering));
                frames.push(variation);
                return Some(Step::Open);
            }
            let Some(ply) = top.line.next() else {
                frames.pop();
                return (!frames.is_empty()).then_some(Step::Close);
            };
            let numbering = top.replaces.take().unwrap_or_else(|| {
                top.variation = self.node(ply.id).alternative;
                Numbering::new(top.last.as_ref().map(|(last, _)| &last.before), &ply.before)
            });
            top.last = Some((ply.clone(), numbering));
            Some(Step::Move(ply, numbering))
        })
    }
}

impl<V: Variant> PartialEq for Record<V> {
    fn eq(&self, other: &Self) -> bool {
        let (mut ours, mut theirs) = (self.steps(), other.steps());
        (self.start(), self.result(), &self.tags, &self.introduction)
            == (other.start(), other.result(), &other.tags, &other.introduction)
            && ours.all(|step| match (step, theirs.next()) {
                (Step::Move(a, _), Some(Step::Move(b, _))) => {
                    a.mv == b.mv && self.notes(a.id) == other.notes(b.id)
                }
                (Step::Open, Some(Step::Open)) | (Step::Close, Some(Step::Close)) => true,
                _ => false,
            })
            && theirs.next().is_none()
    }
}

impl<V: Variant> Eq for Record<V> {}
