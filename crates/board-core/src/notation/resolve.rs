//! Finding the legal move that a written move names.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::explain::explain;
use super::syntax::{Link, Path, Shape};
use crate::excerpt::excerpt;
use crate::{
    Bitboard, Castle, File, Geometry, Legal, MoveError, MoveKind, PawnStyle, Rank, Square,
    UnitKind, Variant, Wing, WrittenMove,
};

type Candidates<'p, V> = SmallVec<[Legal<'p, V>; 4]>;

impl WrittenMove<'_> {
    /// The legal move that the text names. A capture or check mark that the board contradicts is
    /// no error.
    ///
    /// # Errors
    ///
    /// If the text names no legal move, or several.
    pub fn resolve<'p, V: Variant>(&self, position: &'p V) -> Result<Legal<'p, V>, MoveError<V>> {
        let mut found = self.exact.map(|shape| candidates(position, shape)).unwrap_or_default();
        if found.is_empty() {
            found.extend(self.folded().flat_map(|shape| candidates(position, shape)));
            found.dedup();
        }
        let promotes = |shape| matches!(shape, Shape::Path(Path { promotion: Some(_), .. }));
        let shape = || self.exact.or_else(|| self.folded().next());
        let text = || excerpt(self.text);
        match found[..] {
            [] => Err(match shape() {
                Some(shape) => {
                    MoveError::Illegal { text: text(), reason: explain(position, shape) }
                }
                None => MoveError::syntax(self.text),
            }),
            [only] if only.promotion().is_none() || shape().is_some_and(promotes) => Ok(only),
            [first, ..] => {
                let mut candidates: Vec<_> = found.iter().map(|mv| mv.san()).collect();
                candidates.sort();
                let same_pawn =
                    |mv: &Legal<V>| mv.promotion().is_some() && mv.origin() == first.origin();
                Err(if found.iter().all(same_pawn) {
                    MoveError::MissingPromotion { text: text(), candidates }
                } else {
                    MoveError::Ambiguous { text: text(), candidates }
                })
            }
        }
    }
}

/// The legal moves that one reading may mean.
fn candidates<V: Variant>(position: &V, shape: Shape) -> Candidates<'_, V> {
    match shape {
        Shape::Castle(wing) => castles(position, wing),
        Shape::Path(path) => {
            let Some(target) = path.target_square() else { return Candidates::new() };
            let moves = position.legal_moves_to(target.into());
            let mut found: Candidates<V> = moves.iter().filter(|&mv| path.fits(mv)).collect();
            if found.len() > 1 {
                path.narrow(&mut found);
            }
            found
        }
    }
}

fn castles<V: Variant>(position: &V, wing: Wing) -> Candidates<'_, V> {
    let moves = position.legal_moves_to(Bitboard::end_ranks());
    let castles = moves.iter().filter(|mv| mv.kind() == MoveKind::Castle);
    castles.filter(|mv| Castle::of_king_move(mv.origin(), mv.target()).wing() == wing).collect()
}

impl Path {
    pub(super) fn target_square<G: Geometry>(self) -> Option<Square<G>> {
        let (file, rank) = self.target;
        Some(Square::new(File::from_index(file.into())?, Rank::from_index(rank.into())?))
    }

    /// The squares that fit what is written of the origin.
    pub(super) fn origins<G: Geometry>(self) -> Bitboard<G> {
        let file = |index: u8| File::from_index(index.into()).map_or(Bitboard::EMPTY, Into::into);
        let rank = |index: u8| Rank::from_index(index.into()).map_or(Bitboard::EMPTY, Into::into);
        self.origin_file.map_or(Bitboard::FULL, file)
            & self.origin_rank.map_or(Bitboard::FULL, rank)
    }

    pub(super) fn has_whole_origin(self) -> bool {
        self.origin_file.is_some() && self.origin_rank.is_some()
    }

    /// Whether a move to the right target agrees with the rest of the text.
    pub(super) fn fits<V: Variant>(self, mv: Legal<'_, V>) -> bool {
        let mover_fits = match (self.letter, mv.role()) {
            (Some(letter), Some(role)) => letter == role.letter(),
            (Some(letter), None) => Some(letter) == V::TERRAIN_LETTER,
            (None, Some(_)) if self.has_whole_origin() => true,
            // A bare square is a Pawn's quiet move, and never a capture with its origin left out.
            (None, Some(role)) => {
                let is_bare = self.origin_file.is_none() && self.link != Link::Capture;
                role == V::Role::PAWN && !(is_bare && mv.is_capture())
            }
            (None, None) => false,
        };
        mover_fits
            && self.origins().contains(mv.origin())
            && (mv.kind() != MoveKind::Castle || self.has_whole_origin())
            && (self.promotion.is_none() || self.promotion == mv.promotion().map(UnitKind::letter))
    }

    /// Applies the conventions that choose among several moves that fit.
    fn narrow<V: Variant>(self, found: &mut Candidates<'_, V>) {
        let mut prefer = |wanted: &dyn Fn(Legal<'_, V>) -> bool| {
            if found.iter().any(|&mv| wanted(mv)) {
                found.retain(|mv| wanted(*mv));
            }
        };
        if self.letter.is_none() {
            prefer(&|mv| mv.role() == Some(V::Role::PAWN));
        }
        // Moves to one square differ in capturing only where some are en passant.
        let captures = match self.link {
            Link::Capture => true,
            Link::Hyphen => false,
            Link::Nothing => self.letter.is_none() || self.has_whole_origin(),
        };
        prefer(&|mv| mv.is_capture() == captures);
        if self.letter.is_none() && !self.has_whole_origin() {
            prefer(&|mv| V::pawn_style(mv) == PawnStyle::Orthodox);
        }
    }
}
