//! What a review adds to a record.

use board_core::Variant;
use game_record::{EditError, Nag, PlyId, Record};

use crate::AnyMove;

pub(super) struct Remark {
    /// The move that it follows. There is none in a game with no moves.
    ply: Option<PlyId>,
    comment: String,
    nag: Option<Nag>,
    /// A move of the game, and a line to play instead.
    variation: Option<(PlyId, Vec<AnyMove>)>,
}

impl Remark {
    pub(super) fn new(ply: impl Into<Option<PlyId>>, comment: String) -> Self {
        Self { ply: ply.into(), comment, nag: None, variation: None }
    }

    pub(super) fn with_nag(self, nag: Nag) -> Self {
        Self { nag: Some(nag), ..self }
    }

    pub(super) fn with_variation(self, instead_of: PlyId, line: &[AnyMove]) -> Self {
        Self { variation: Some((instead_of, line.to_vec())), ..self }
    }

    /// Adds what the record lacks, so a second review changes nothing. A move that is already
    /// marked good or bad keeps that mark alone, as PGN allows only one.
    pub(super) fn add_to<V: Variant>(self, record: &mut Record<V>) -> Result<(), EditError<V>> {
        let is_said = |comment: &str| comment == self.comment;
        let Some(ply) = self.ply else {
            if !record.introduction().any(is_said) {
                record.add_introduction(&self.comment);
            }
            return Ok(());
        };
        if !record.comments(ply).any(is_said) {
            record.add_comment(ply, &self.comment)?;
        }
        if let Some(nag) = self.nag
            && record.nags(ply).iter().all(|nag| nag.suffix().is_none())
        {
            record.add_nag(ply, nag)?;
        }
        if let Some((fork, line)) = self.variation {
            let line: Vec<_> = line.iter().map(AnyMove::to_move).collect::<Result<_, _>>()?;
            let is_line = |moves: game_record::Line<'_, V>| {
                moves.map(|ply| ply.to_move()).take(line.len()).eq(line.iter().copied())
            };
            if !record.variations(fork).any(is_line) {
                record.add_variation(fork, line)?;
            }
        }
        Ok(())
    }
}
